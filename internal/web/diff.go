package web

import (
	"regexp"
	"strings"
)

// span is a part of an outcome's text.
type span struct {
	Text string
	// IsDifferent is set if the other outcome lacks it, and IsGap if it stands for text that is left out.
	IsDifferent, IsGap bool
}

// token matches an escape, a word, a number or one character.
var token = regexp.MustCompile(`(?s)\\(?:x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8}|.)|[\pL\pN_]{1,40}|.`)

// maxTable bounds the work of aligning two outcomes. Beyond it, all between their first and last difference is marked.
const maxTable = 250_000

// markDifference splits two texts into what they share, by a longest common subsequence of tokens, and what they do
// not. Of each part it keeps at most room bytes at each end.
//
// For "[1, 2, 3]" and "[1, 7, 3]", it first sets aside the common start "[1, " and the common end ", 3]". Only what
// is between them, "2" and "7", has to be aligned, which is what keeps long outcomes cheap.
func markDifference(a, b string, room int) (left, right []span) {
	x, y := token.FindAllString(a, -1), token.FindAllString(b, -1)
	inX, inY := make([]bool, len(x)), make([]bool, len(y))
	start, endX, endY := 0, len(x), len(y)
	for ; start < endX && start < endY && x[start] == y[start]; start++ {
		inX[start], inY[start] = true, true
	}
	for ; start < endX && start < endY && x[endX-1] == y[endY-1]; endX, endY = endX-1, endY-1 {
		inX[endX-1], inY[endY-1] = true, true
	}
	if (endX-start)*(endY-start) <= maxTable {
		align(x[start:endX], y[start:endY], inX[start:], inY[start:])
	}
	return spansOf(x, inX, room), spansOf(y, inY, room)
}

// align sets inX and inY for the tokens of a longest common subsequence.
func align(x, y []string, inX, inY []bool) {
	width := len(y) + 1
	// longest[i*width+j] is the length of the longest common subsequence of x[i:] and y[j:].
	longest := make([]int32, (len(x)+1)*width)
	for i := len(x) - 1; i >= 0; i-- {
		for j := len(y) - 1; j >= 0; j-- {
			if x[i] == y[j] {
				longest[i*width+j] = longest[(i+1)*width+j+1] + 1
			} else {
				longest[i*width+j] = max(longest[(i+1)*width+j], longest[i*width+j+1])
			}
		}
	}
	// Outcomes that share only stray punctuation read better as wholly different.
	if 2*int(longest[0]) < min(len(x), len(y)) {
		return
	}
	for i, j := 0, 0; i < len(x) && j < len(y); {
		switch {
		case x[i] == y[j]:
			inX[i], inY[j] = true, true
			i++
			j++
		case longest[(i+1)*width+j] >= longest[i*width+j+1]:
			i++
		default:
			j++
		}
	}
}

// spansOf joins neighbouring tokens that are all shared or all different, and leaves out the middle of a long span.
func spansOf(tokens []string, isShared []bool, room int) (spans []span) {
	for start, end := 0, 0; start < len(tokens); start = end {
		for end < len(tokens) && isShared[end] == isShared[start] {
			end++
		}
		text, isDifferent := strings.Join(tokens[start:end], ""), !isShared[start]
		if len(text) > 3*room {
			head := span{Text: strings.ToValidUTF8(text[:room], ""), IsDifferent: isDifferent}
			spans = append(spans, head, span{Text: " … ", IsGap: true})
			text = strings.ToValidUTF8(text[len(text)-room:], "")
		}
		spans = append(spans, span{Text: text, IsDifferent: isDifferent})
	}
	return spans
}
