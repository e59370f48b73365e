package ledger

import (
	"slices"

	"github.com/leandiff/leandiff/internal/source"
)

// find returns the index of the function that a callable is, or -1. Cited is what its model's docstring names, or nil.
// That comes first for C, where a callable such as round only chooses the function that a model copies.
func (s *Scope) find(c Callable, cited *Place) int {
	if i, ok := s.byKey[c.key()]; ok {
		return i
	}
	switch {
	case c.Code != nil && (s.tables != nil || c.IsTwin):
		return s.at(*c.Code)
	case c.IsPython || c.IsTwin || s.tables == nil:
		return -1
	}
	if cited != nil {
		isCitedFile := func(file string) bool { return cited.File == "" || file == cited.File }
		if i := s.onlyC(source.Spellings(cited.File, cited.Name), isCitedFile); i >= 0 {
			return i
		}
	}
	if c.ownsNative() {
		if i := s.at(*c.Native); i >= 0 {
			return i
		}
	}
	// The tables may be of another version, in which the function had another name or file.
	names, stems := conventions(c)
	return s.onlyC(names, func(file string) bool { return slices.Contains(stems, stemOf(file)) })
}

// at returns the index of the function at a place, or -1. Lines move between versions of CPython, so they only tell
// apart functions of one name and file, such as a getter and its setter.
func (s *Scope) at(place Place) int {
	// The interpreter gives the line of the first decorator, and a table that of the def.
	const maxDecorators = 2
	var found []int
	for _, name := range source.Spellings(place.File, place.Name) {
		found = append(found, s.byName[name]...)
	}
	found = slices.DeleteFunc(found, func(i int) bool { return s.functions[i].File != place.File })
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(i int) bool {
			below := s.functions[i].Line - place.Line
			return below < 0 || below > maxDecorators
		})
	}
	return only(found)
}

// onlyC returns the one function outside Python's library that has one of some names and a fitting file, or -1.
func (s *Scope) onlyC(names []string, fits func(file string) bool) int {
	var found []int
	for _, name := range names {
		for _, i := range s.byName[name] {
			if file := s.functions[i].File; !isPython(file) && fits(file) && !slices.Contains(found, i) {
				found = append(found, i)
			}
		}
	}
	return only(found)
}

// only returns the one index that was found, or -1. To guess among several could credit the wrong function.
func only(found []int) int {
	if len(found) != 1 {
		return -1
	}
	return found[0]
}
