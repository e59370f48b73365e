package task

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The kinds of holes. Exported tasks have these words in their markers, so they never change.
const (
	helpersHole = "helpers" // any definitions and lemmas
	codeHole    = "code"    // the body of a model
	proofHole   = "proof"   // the proof of a statement
)

// hole names a place that a submission fills. The zero hole stands for fixed text.
type hole struct{ kind, name string }

func (h hole) String() string { return h.kind + " " + h.name }

func (h hole) isFixed() bool { return h.kind == "" }

// isBody reports whether it holds the body of a declaration, whose signature is then the fixed text before it.
func (h hole) isBody() bool { return h.kind == codeHole || h.kind == proofHole }

// blank returns what a hole has until it is filled.
func (h hole) blank() string {
	if h.kind == helpersHole {
		return ""
	}
	return "  := sorry\n"
}

// piece is some whole lines of a source: fixed text, or what is in a hole.
type piece struct {
	hole
	text string
}

func (p piece) isFilled() bool { return !p.isFixed() && !sameWords(p.text, p.blank()) }

// leavesCommentOpen reports whether it is a hole that opens more block comments than it closes.
func (p piece) leavesCommentOpen() bool {
	return !p.isFixed() && strings.Count(p.text, "/-") > strings.Count(p.text, "-/")
}

// String returns the piece as a file has it, with the markers of a hole.
func (p piece) String() string {
	if p.isFixed() {
		return p.text
	}
	return fmt.Sprintf("-- BEGIN %s\n%s-- END %s\n", p.hole, p.text, p.hole)
}

// sameWords reports whether two texts differ only in white space, which an editor may change by itself.
func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// source is a Lean file of a task. Its pieces are fixed text and holes by turns, with fixed text at both ends.
// Fixed text may be empty.
type source struct {
	// path is from the task's root, with slashes.
	path   string
	pieces []piece
}

// String returns the text of the file.
func (s source) String() string {
	var text strings.Builder
	for _, p := range s.pieces {
		text.WriteString(p.String())
	}
	return text.String()
}

// blanked returns a copy of the source with no hole filled.
func (s source) blanked() source {
	s.pieces = slices.Clone(s.pieces)
	for i, p := range s.pieces {
		if !p.isFixed() {
			s.pieces[i].text = p.blank()
		}
	}
	return s
}

// holeNames returns the names of the holes of some kinds. It is never nil, so that its JSON is a list.
func (s source) holeNames(kinds ...string) []string {
	names := []string{}
	for _, p := range s.pieces {
		if slices.Contains(kinds, p.kind) {
			names = append(names, p.name)
		}
	}
	return names
}

// index returns the index of a hole's piece, or -1.
func (s source) index(h hole) int {
	return slices.IndexFunc(s.pieces, func(p piece) bool { return p.hole == h })
}

// lineOf returns the first line of the piece at an index. For a hole that is the line of its BEGIN.
func (s source) lineOf(index int) int {
	before := source{pieces: s.pieces[:index]}
	return 1 + strings.Count(before.String(), "\n")
}

// pieceAt returns the index of the piece that holds a line, or else of the last piece.
func (s source) pieceAt(line int) int {
	lastLine := 0
	for i, p := range s.pieces {
		lastLine += strings.Count(p.String(), "\n")
		if line <= lastLine {
			return i
		}
	}
	return len(s.pieces) - 1
}

// marker matches a line such as "-- BEGIN proof total_append". Its groups are the keyword, the kind and the name.
var marker = regexp.MustCompile(`^\s*--\s*(BEGIN|END)\s+(helpers|code|proof)\s+(\S.*?)\s*$`)

// parseSource cuts a text into pieces at its markers.
func parseSource(path, text string) (source, error) {
	s := source{path: path}
	// The lines since the last marker belong to the hole that is open, or are fixed text if none is.
	var open hole
	var lines strings.Builder
	number := 0
	for line := range strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")) {
		number++
		match := marker.FindStringSubmatch(line)
		if match == nil {
			lines.WriteString(line)
			continue
		}
		isBegin := match[1] == "BEGIN"
		marked := hole{kind: match[2], name: match[3]}
		switch {
		case !isBegin && marked != open:
			return source{}, fmt.Errorf("%s:%d: END %s has no BEGIN before it", path, number, marked)
		case isBegin && !open.isFixed():
			return source{}, fmt.Errorf("%s:%d: BEGIN %s has no END before this line", path, number, open)
		case isBegin && s.index(marked) >= 0:
			return source{}, fmt.Errorf("%s:%d: BEGIN %s is there twice", path, number, marked)
		}
		s.pieces = append(s.pieces, piece{hole: open, text: lines.String()})
		lines.Reset()
		open = hole{}
		if isBegin {
			open = marked
		}
	}
	if !open.isFixed() {
		return source{}, fmt.Errorf("%s:%d: BEGIN %s has no END", path, number, open)
	}
	s.pieces = append(s.pieces, piece{text: lines.String()})
	return s, nil
}
