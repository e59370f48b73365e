package web

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func marked(spans []span, open, end string) (text string) {
	for _, s := range spans {
		if s.IsDifferent {
			s.Text = open + s.Text + end
		}
		text += s.Text
	}
	return text
}

func TestOnlyTheDifferenceIsMarked(t *testing.T) {
	long := strings.Repeat("1, ", 1000)
	for _, c := range [][4]string{
		{"-1", "1", "«-»1", "1"},
		{"[1, 2, 3, 4, 5]", "[1, 7, 3, 4]", "[1, «2», 3, 4«, 5»]", "[1, «7», 3, 4]"},
		{`'a\x00'`, `'a\x01'`, `'a«\x00»'`, `'a«\x01»'`},
		{long + "2", long + "3",
			"1, 1, 1, 1, 1, 1, 1, 1, 1, 1,  … 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, «2»",
			"1, 1, 1, 1, 1, 1, 1, 1, 1, 1,  … 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, «3»"},
	} {
		left, right := markDifference(c[0], c[1], 30)
		if a, b := marked(left, "«", "»"), marked(right, "«", "»"); a != c[2] || b != c[3] {
			t.Errorf("got %s and %s, want %s and %s", a, b, c[2], c[3])
		}
	}
}

func TestMarksLoseNothingAndShowEveryDifference(t *testing.T) {
	texts := rapid.StringOf(rapid.SampledFrom([]rune("ab1 ,\\\né<")))
	rapid.Check(t, func(r *rapid.T) {
		a, b := texts.Draw(r, "a"), texts.Draw(r, "b")
		left, right := markDifference(a, b, 1000)
		isMarked := strings.Contains(marked(left, "«", "")+marked(right, "«", ""), "«")
		if marked(left, "", "") != a || marked(right, "", "") != b || isMarked == (a == b) {
			r.Fatal(left, right)
		}
	})
}
