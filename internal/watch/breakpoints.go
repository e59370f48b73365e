package watch

import (
	"path"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
)

// chooseBreakpoints gives an image its choiceFile, unless it has one, and reports whether that has worked.
//
// Most of the lines that a worker runs are plumbing, which gives no feedback and is left out of the measure. So it gets
// no breakpoints, unless its file holds the callable or a model cites that file.
func (s *Session) chooseBreakpoints(image *image) bool {
	if image.choiceFile != "" {
		return true
	}
	// The functions come file by file. So these are worked out once for each.
	var file string
	var isPlumbing, isWanted bool
	choiceFile, err := image.table.WriteChoices(func(f *native.Function) bool {
		if f.File != file {
			file = f.File
			isPlumbing = distanceOfC(key{file: file}, nil) == Plumbing
			isWanted = s.isWanted(file)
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

// isWanted reports whether a file is to be measured even if it is plumbing. A file and the header that Argument Clinic
// has made from it go together.
func (s *Session) isWanted(file string) bool {
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), ".h") }
	isIt := func(other string) bool { return stem(other) == stem(file) }
	holdsEntry := slices.ContainsFunc(s.entries, func(entry key) bool { return isIt(entry.file) })
	return holdsEntry || slices.ContainsFunc(s.watch.config.CitedFiles, isIt)
}
