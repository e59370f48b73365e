package mutate

import (
	"iter"
	"strconv"
)

// A token is a run of ASCII digits, a run of ASCII letters, or any other one
// character. So 'GMT+10' has the tokens 'GMT', '+' and '10'. A numeral is a token of digits.

func isDigit(r rune) bool  { return '0' <= r && r <= '9' }
func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// tokenAt returns the range of the token that has this index in it.
func tokenAt(text []rune, at int) (from, to int) {
	from, to = at, at+1
	isAlike := isLetter
	if isDigit(text[at]) {
		isAlike = isDigit
	}
	if !isAlike(text[at]) {
		return from, to
	}
	for from > 0 && isAlike(text[from-1]) {
		from--
	}
	for to < len(text) && isAlike(text[to]) {
		to++
	}
	return from, to
}

// tokens yields the index at which each token of a text starts, and the token.
func tokens(text []rune) iter.Seq2[int, []rune] {
	return func(yield func(int, []rune) bool) {
		for at := 0; at < len(text); {
			_, end := tokenAt(text, at)
			if !yield(at, text[at:end]) {
				return
			}
			at = end
		}
	}
}

// maxNumeralDigits is the most digits that are sure to fit in an int64.
const maxNumeralDigits = 18

// numberIn returns the number that a token spells, if it is a numeral and not too long.
func numberIn(token []rune) (int64, bool) {
	if !isDigit(token[0]) || len(token) > maxNumeralDigits {
		return 0, false
	}
	n, err := strconv.ParseInt(string(token), 10, 64)
	return n, err == nil
}
