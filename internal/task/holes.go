package task

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The kinds of holes.
const (
	helpersHole = "helpers"
	codeHole    = "code"
	proofHole   = "proof"
)

// hole names a place that a submission fills. The zero hole stands for text that the task fixes.
type hole struct{ kind, name string }

func (h hole) String() string { return h.kind + " " + h.name }

// blank returns what a hole has until it is filled.
func (h hole) blank() string {
	if h.kind == helpersHole {
		return ""
	}
	return "  := sorry\n"
}

// piece is some whole lines of a source. The piece before a hole for code or a proof is its signature.
type piece struct {
	hole
	text string
}

func (p piece) isFixed() bool { return p.kind == "" }

func (p piece) isFilled() bool { return !p.isFixed() && !sameWords(p.text, p.blank()) }

func (p piece) leavesCommentOpen() bool {
	return !p.isFixed() && strings.Count(p.text, "/-") > strings.Count(p.text, "-/")
}

func (p piece) String() string {
	if p.isFixed() {
		return p.text
	}
	return fmt.Sprintf("-- BEGIN %s\n%s-- END %[1]s\n", p.hole, p.text)
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// source is a Lean file of a task. Its pieces are fixed text and holes by turns, with fixed text at both ends.
type source struct {
	// path is from the task's root, with slashes.
	path   string
	pieces []piece
}

func (s source) String() string {
	var text strings.Builder
	for _, p := range s.pieces {
		text.WriteString(p.String())
	}
	return text.String()
}

// blanked returns the source with no hole filled.
func (s source) blanked() source {
	s.pieces = slices.Clone(s.pieces)
	for i, p := range s.pieces {
		if !p.isFixed() {
			s.pieces[i].text = p.blank()
		}
	}
	return s
}

func (s source) index(h hole) int {
	return slices.IndexFunc(s.pieces, func(p piece) bool { return p.hole == h })
}

// lineOf returns the first line of a piece.
func (s source) lineOf(index int) int {
	return 1 + strings.Count(source{pieces: s.pieces[:index]}.String(), "\n")
}

// pieceAt returns the index of the piece that holds a line, or of the last.
func (s source) pieceAt(line int) int {
	for i, p := range s.pieces {
		if line -= strings.Count(p.String(), "\n"); line <= 0 {
			return i
		}
	}
	return len(s.pieces) - 1
}

var marker = regexp.MustCompile(`^\s*--\s*(BEGIN|END)\s+(helpers|code|proof)\s+(\S.*?)\s*$`)

// parse cuts a text at its markers.
func parse(path, text string) (source, error) {
	s, number := source{path: path}, 0
	var open hole
	var lines strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")) {
		number++
		match := marker.FindStringSubmatch(line)
		if match == nil {
			lines.WriteString(line)
			continue
		}
		switch marked := (hole{match[2], match[3]}); {
		case match[1] == "END" && marked != open:
			return s, fmt.Errorf("%s:%d: END %s has no BEGIN before it", path, number, marked)
		case match[1] == "END":
			s.pieces, open = append(s.pieces, piece{open, lines.String()}), hole{}
		case open != hole{}:
			return s, fmt.Errorf("%s:%d: BEGIN %s has no END before this line", path, number, open)
		case s.index(marked) >= 0:
			return s, fmt.Errorf("%s:%d: BEGIN %s is there twice", path, number, marked)
		default:
			s.pieces, open = append(s.pieces, piece{text: lines.String()}), marked
		}
		lines.Reset()
	}
	if open != (hole{}) {
		return s, fmt.Errorf("%s:%d: BEGIN %s has no END", path, number, open)
	}
	s.pieces = append(s.pieces, piece{text: lines.String()})
	return s, nil
}
