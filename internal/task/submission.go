package task

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// submission is a task's fixed text, with what a solver put in its holes.
type submission struct {
	sources []source
	// given has the solver's own files, whose lines messages name.
	given []source
	// refusals says why a hole was made blank again.
	refusals map[place]string
	notes    []string
}

// place is a piece, by the indexes of its source and of itself.
type place struct{ source, piece int }

var (
	// forbidden has the words that part the code that runs from its definition or skip the kernel, and then those by which
	// a program in a hole would act on Lean or on files, and could disguise the others. What Lean made of the text is checked too.
	forbidden = regexp.MustCompile(`\b(implemented_by|extern|csimp|skipKernelTC|` +
		`unsafe|initialize|macro(_rules)?|(\w+_)?(elab|delab|parser|simproc|dsimproc)(_\w+)?|run_(cmd|meta|tac|conv)|include_str|verso)\b|#eval|` +
		`(@\[|attribute\s*\[)[^]]*\b(tactic|init|\w+_code_action|\w+_handler)\b`)
	// comment matches none that could close a string or a name, or open an interpolation, so code never passes for one.
	comment = regexp.MustCompile(`(?m)^\s*/-[^"»{]*?-/|(^|\s)--[^"»{/\n]*$`)
)

func forbiddenIn(text string) string {
	return forbidden.FindString(comment.ReplaceAllString(text, " "))
}

// take reads the holes of the submission in a directory.
func (t *task) take(dir string) (*submission, error) {
	s := &submission{refusals: map[place]string{}}
	var missing error
	found := 0
	for i, own := range t.sources {
		given, err := readSource(dir, own.path)
		s.sources, s.given = append(s.sources, own.blanked()), append(s.given, given)
		if err == nil {
			s.fill(i)
			found++
			continue
		}
		missing = errors.Join(missing, err)
		for j, p := range own.pieces {
			if !p.isFixed() {
				s.refusals[place{i, j}] = err.Error()
			}
		}
	}
	if found == 0 {
		return nil, fmt.Errorf("%s has no file of the task that can be read: %w\n  name the directory that the solver worked in", dir, missing)
	}
	return s, nil
}

func (s *submission) fill(i int) {
	own, given := s.sources[i], s.given[i]
	for j, p := range own.pieces {
		if p.isFixed() {
			continue
		}
		at := given.index(p.hole)
		if at < 0 {
			s.refuse(place{i, j}, fmt.Sprintf("%s has no BEGIN %s", own.path, p.hole))
			continue
		}
		text := given.pieces[at].text
		if word := forbiddenIn(text); word != "" {
			s.refuse(place{i, j}, "it uses "+word)
		} else if p.kind != helpersHole && !sameWords(given.pieces[at-1].text, own.pieces[j-1].text) {
			s.refuse(place{i, j}, fmt.Sprintf("%s:%d: its signature was edited", own.path, given.lineOf(at-1)))
		} else {
			own.pieces[j].text = text
		}
	}
	if !sameWords(given.blanked().String(), own.blanked().String()) {
		s.notes = append(s.notes, own.path+" was edited outside its holes, and those edits were left out")
	}
}

func (s *submission) refuse(at place, reason string) {
	p := &s.sources[at.source].pieces[at.piece]
	if p.text = p.blank(); s.refusals[at] != "" {
		return
	}
	if s.refusals[at] = reason; p.kind == helpersHole {
		s.notes = append(s.notes, fmt.Sprintf("%s was left out: %s", p.hole, reason))
	}
}

// build makes holes blank until Lean accepts the rest, so that one error does not cost every point.
func (s *submission) build(ctx context.Context, t *task, lean Lean, dir string) (*build, error) {
	for {
		b, err := t.build(ctx, lean, dir, s.sources)
		refusal, isRefused := errors.AsType[*bridge.BuildError](err)
		if !isRefused {
			return b, err
		}
		blamed := s.blame(slices.Index(t.Sources, refusal.File), refusal)
		if len(blamed) == 0 {
			return nil, fmt.Errorf("the task does not build with its holes blank: %w\n  raise --timeout or --memory-mb, or export it again", err)
		}
		for _, b := range blamed {
			s.refuse(b.place, b.reason)
		}
	}
}

type blame struct {
	place
	reason string
}

// blame returns the filled holes that may have made Lean refuse a source.
func (s *submission) blame(i int, refusal *bridge.BuildError) (blamed []blame) {
	if i < 0 {
		return nil
	}
	own := s.sources[i]
	for _, message := range refusal.Messages {
		j := own.pieceAt(message.Line)
		// Lean reports this one at the end of the file.
		if open := slices.IndexFunc(own.pieces, piece.leavesCommentOpen); open >= 0 && strings.Contains(message.Text, "unterminated comment") {
			return []blame{{place{i, open}, message.Text}}
		}
		// Some errors in a body are reported at its name.
		at := j
		if own.pieces[j].isFixed() && j+1 < len(own.pieces) && own.pieces[j+1].kind != helpersHole {
			at++
		}
		if own.pieces[at].isFilled() {
			line := s.given[i].lineOf(s.given[i].index(own.pieces[at].hole)) + message.Line - own.lineOf(at)
			blamed = append(blamed, blame{place{i, at}, fmt.Sprintf("%s:%d: %s", own.path, line, message.Text)})
		} else if before := s.filledBefore(place{i, j}); blamed == nil && len(before) > 0 {
			// The errors after one in fixed text may be its echoes.
			return []blame{{before[len(before)-1], "the text that the task fixes does not build after it: " + message.Text}}
		}
	}
	if len(refusal.Messages) > 0 {
		return blamed
	}
	// A limit or a crash names no line.
	before := s.filledBefore(place{i, len(own.pieces)})
	for _, at := range before {
		if at.source == before[len(before)-1].source {
			blamed = append(blamed, blame{at, refusal.Error()})
		}
	}
	return blamed
}

// filledBefore returns the filled holes that come before a piece, in order.
func (s *submission) filledBefore(end place) (places []place) {
	for i, own := range s.sources[:end.source+1] {
		for j, p := range own.pieces {
			if p.isFilled() && (i < end.source || j < end.piece) {
				places = append(places, place{i, j})
			}
		}
	}
	return places
}
