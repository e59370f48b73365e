package parameter

// suggestion returns words that offer the nearest of some names in the place of a mistaken one, if there are any.
func suggestion(mistaken string, names []string) string {
	nearest := ""
	for _, name := range names {
		isNearer := nearest == "" || editDistance(mistaken, name) < editDistance(mistaken, nearest)
		if name != "" && isNearer {
			nearest = name
		}
	}
	if nearest == "" {
		return ""
	}
	return " (did you mean " + nearest + "?)"
}

// editDistance returns how many bytes must be inserted, deleted or replaced to turn a into b.
func editDistance(a, b string) int {
	// row[j] is the distance from as much of a as has been read to b[:j].
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replaced := diagonal
			if a[i] != b[j] {
				replaced++
			}
			diagonal = row[j+1]
			row[j+1] = min(replaced, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
