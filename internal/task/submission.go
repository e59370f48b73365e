package task

import (
	"errors"
	"fmt"
)

// submission is a task's fixed text, with what a solver put in its holes.
type submission struct {
	// sources are what is built. They have the same pieces as the reference's, but for the text in the holes.
	sources []source
	// given has the solver's own files, whose lines messages name. One that could not be read has no pieces.
	given []source
	// refusals says why a hole was left blank, or made blank again.
	refusals map[place]string
	// notes tell the solver of what was left out, where no mark does.
	notes []string
}

// place is a piece of a submission, by the index of its source and its own index in that.
type place struct{ source, piece int }

// readSubmission takes the holes of the submission in a directory. It reads only the files that the task has.
func (t *task) readSubmission(dir string) (*submission, error) {
	s := &submission{sources: t.blankSources(), given: make([]source, len(t.sources)), refusals: map[place]string{}}
	var unreadable []error
	for i, own := range t.sources {
		given, err := readSource(dir, own.path)
		if err != nil {
			s.refuseFile(i, err)
			unreadable = append(unreadable, err)
			continue
		}
		s.given[i] = given
		s.fillFile(i)
	}
	if len(unreadable) == len(t.sources) {
		const remedy = "name the directory that the solver worked in"
		cause := errors.Join(unreadable...)
		return nil, fmt.Errorf("%s has no file of the task that can be read: %w\n  %s", dir, cause, remedy)
	}
	return s, nil
}

// refuseFile leaves every hole of a source blank, because the solver's file cannot be read.
func (s *submission) refuseFile(index int, err error) {
	for j, p := range s.sources[index].pieces {
		if !p.isFixed() {
			s.refusals[place{source: index, piece: j}] = err.Error()
		}
	}
}

// fillFile copies the solver's text into each hole of a source, or refuses it.
func (s *submission) fillFile(index int) {
	own := s.sources[index]
	for j, p := range own.pieces {
		if p.isFixed() {
			continue
		}
		at := place{source: index, piece: j}
		text, refusal := s.givenText(at)
		if refusal != "" {
			s.refuse(at, refusal)
			continue
		}
		s.piece(at).text = text
	}
	if !sameWords(s.given[index].blanked().String(), own.blanked().String()) {
		s.notes = append(s.notes, own.path+" was edited outside its holes, and those edits were left out")
	}
}

// givenText returns what the solver has in a hole, or why that is refused.
func (s *submission) givenText(at place) (text, refusal string) {
	own := s.sources[at.source]
	given := s.given[at.source]
	h := s.piece(at).hole
	index := given.index(h)
	if index < 0 {
		return "", fmt.Sprintf("%s has no BEGIN %s", own.path, h)
	}
	text = given.pieces[index].text
	if word := forbiddenIn(text); word != "" {
		return "", "it uses " + word
	}
	// The edit would be left out anyway. The refusal tells the solver why a proof of another statement does not count.
	if h.isBody() && !sameWords(given.pieces[index-1].text, own.pieces[at.piece-1].text) {
		return "", fmt.Sprintf("%s:%d: its signature was edited", own.path, given.lineOf(index-1))
	}
	return text, ""
}

func (s *submission) piece(at place) *piece { return &s.sources[at.source].pieces[at.piece] }

// refuse makes a hole blank. The first reason for that is the one that is kept.
func (s *submission) refuse(at place, reason string) {
	p := s.piece(at)
	p.text = p.blank()
	if s.refusals[at] != "" {
		return
	}
	s.refusals[at] = reason
	// Helpers get no mark that could show the reason.
	if p.kind == helpersHole {
		s.notes = append(s.notes, fmt.Sprintf("%s was left out: %s", p.hole, reason))
	}
}
