package watch

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
)

// These sources decide which lines get breakpoints. A change to one has the cached choices made anew.
var (
	//go:embed breakpoints.go
	breakpointsSource string
	//go:embed plumbing.go
	plumbingSource string
)

// chooseBreakpoints gives an image its choiceFile, unless it has one, and reports whether that has worked.
//
// Most of the lines that a worker runs are plumbing, which gives no feedback and is left out of the measure. So it gets
// no breakpoints, unless its file holds the callable or a model cites that file.
func (s *Session) chooseBreakpoints(image *image) bool {
	if image.choiceFile != "" {
		return true
	}
	stems := s.wantedStems()
	basis := fmt.Sprint(breakpointsSource, plumbingSource, stems)
	// The functions come file by file. So these are worked out once for each.
	var file string
	var isPlumbing, isWanted bool
	choiceFile, err := image.table.WriteChoices(basis, func(f *native.Function) bool {
		if f.File != file {
			file = f.File
			isPlumbing = distanceOfC(key{file: file}, nil) == Plumbing
			isWanted = slices.Contains(stems, stemOf(file))
		}
		return isWanted || !isPlumbing && !isPlumbingName(f.Name())
	})
	if err != nil {
		s.watch.hasLostBreakpoints = true
		s.watch.addUnmeasured("lines of C are not all watched, since the cache cannot be written: " + err.Error())
		return false
	}
	image.choiceFile = choiceFile
	return true
}

// wantedStems returns those of the files that are to be measured even if they are plumbing, in order.
func (s *Session) wantedStems() (stems []string) {
	for _, entry := range s.entries {
		stems = append(stems, stemOf(entry.file))
	}
	for _, file := range s.watch.config.CitedFiles {
		stems = append(stems, stemOf(file))
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// stemOf returns the same for a file and for the header that Argument Clinic has made from it.
func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), ".h") }
