package watch

import (
	"path"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
)

// chooseBreakpoints gives an image its modeFile, unless it has one, and reports whether that has worked.
//
// Most of the lines that a worker runs are plumbing, which gives no feedback and is left out of the measure. So a file
// of plumbing gets no breakpoints, unless it holds the callable or a model cites it.
func (s *Session) chooseBreakpoints(image *image) bool {
	if image.modeFile != "" {
		return true
	}
	// The functions come file by file. Most files need one decision, which saves matching thousands of names.
	var file string
	var isPlumbing, isWanted bool
	modeFile, err := image.table.WriteModes(func(f *native.Function) native.Mode {
		if f.File != file {
			file = f.File
			isPlumbing = distanceOfC(key{file: file}, nil) == Plumbing
			isWanted = s.isWanted(file)
		}
		switch {
		case !isPlumbing:
			return native.Plain
		case !isWanted:
			return native.None
		case distanceOfC(keyOfNative(f), s.entries) == Plumbing:
			return native.Quiet
		}
		return native.Plain
	})
	if err != nil {
		s.watch.hasLostBreakpoints = true
		s.watch.addUnmeasured("lines of C are not all watched, since the cache cannot be written: " + err.Error())
		return false
	}
	image.modeFile = modeFile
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
