package task

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// buildWhatCompiles makes holes blank until Lean accepts the rest, so that one error does not cost every point.
//
// Say that a lemma among the helpers has an error, and that one of two proofs uses it. The first build blames the
// helpers. The second blames the proof that has lost its lemma. The third succeeds, with the other proof still there.
// Each round makes a filled hole blank, so the rounds come to an end.
func (s *submission) buildWhatCompiles(compile func([]source) (*build, error)) (*build, error) {
	for {
		built, err := compile(s.sources)
		buildErr, isRejected := errors.AsType[*bridge.BuildError](err)
		if !isRejected {
			return built, err
		}
		faults := s.blame(buildErr)
		if len(faults) == 0 {
			const remedy = "raise --timeout or --memory-mb, or export it again"
			return nil, fmt.Errorf("the task does not build with its holes blank: %w\n  %s", err, remedy)
		}
		for _, f := range faults {
			s.refuse(f.at, f.reason)
		}
	}
}

// fault is a filled hole that may have made a build fail.
type fault struct {
	at     place
	reason string
}

// blame returns the filled holes that may have made Lean reject a source.
func (s *submission) blame(buildErr *bridge.BuildError) []fault {
	index := slices.IndexFunc(s.sources, func(own source) bool { return own.path == buildErr.File })
	if index < 0 {
		return nil
	}
	if len(buildErr.Messages) == 0 {
		return s.blameWholeFile(index, buildErr.Error())
	}
	own := s.sources[index]
	openComment := slices.IndexFunc(own.pieces, piece.leavesCommentOpen)
	var faults []fault
	for _, message := range buildErr.Messages {
		// Lean reports this error at the end of the file, wherever the comment starts.
		if openComment >= 0 && strings.Contains(message.Text, "unterminated comment") {
			return []fault{{at: place{source: index, piece: openComment}, reason: message.Text}}
		}
		reported := place{source: index, piece: own.pieceAt(message.Line)}
		if at := s.holeFor(reported); s.piece(at).isFilled() {
			reason := fmt.Sprintf("%s:%d: %s", own.path, s.givenLine(at, message.Line), message.Text)
			faults = append(faults, fault{at: at, reason: reason})
			continue
		}
		// The solver did not write this text, so an earlier hole has broken it. The nearest is tried first, and alone,
		// since the errors after this one may only follow from it.
		earlier := s.filledBefore(reported)
		if len(faults) == 0 && len(earlier) > 0 {
			reason := "the text that the task fixes does not build after it: " + message.Text
			return []fault{{at: earlier[len(earlier)-1], reason: reason}}
		}
	}
	return faults
}

// blameWholeFile serves for a limit or a crash, which names no line. It blames every filled hole of a source, or else
// those of the nearest source before it that has one.
func (s *submission) blameWholeFile(index int, reason string) []fault {
	filled := s.filledBefore(place{source: index, piece: len(s.sources[index].pieces)})
	var faults []fault
	for _, at := range filled {
		if at.source == filled[len(filled)-1].source {
			faults = append(faults, fault{at: at, reason: reason})
		}
	}
	return faults
}

// holeFor returns the piece that answers for an error at a place. Lean reports some errors in a body at the name of
// its declaration, so the body answers for its signature. Any other piece answers for itself.
func (s *submission) holeFor(reported place) place {
	next := place{source: reported.source, piece: reported.piece + 1}
	hasNext := next.piece < len(s.sources[next.source].pieces)
	if hasNext && s.piece(next).isBody() {
		return next
	}
	return reported
}

// givenLine returns the line of the solver's file for a line, in or near a filled hole, of the file that was built.
func (s *submission) givenLine(at place, builtLine int) int {
	given := s.given[at.source]
	givenStart := given.lineOf(given.index(s.piece(at).hole))
	builtStart := s.sources[at.source].lineOf(at.piece)
	return givenStart + builtLine - builtStart
}

// filledBefore returns the filled holes that come before a place, in its source and the earlier ones, in order.
func (s *submission) filledBefore(end place) []place {
	var places []place
	for i, own := range s.sources[:end.source+1] {
		for j, p := range own.pieces {
			isBefore := i < end.source || j < end.piece
			if isBefore && p.isFilled() {
				places = append(places, place{source: i, piece: j})
			}
		}
	}
	return places
}
