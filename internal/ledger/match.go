package ledger

import "slices"

// find returns the index of the function that a callable is, or -1. Source is what its model's docstring names, or nil.
// A docstring is only a claim, so it counts where the interpreter cannot say better: for C.
func (s *Scope) find(c Callable, source *Place) int {
	if i, ok := s.byKey[c.key()]; ok {
		return i
	}
	switch {
	case c.Code != nil && (s.tables != nil || c.IsTwin):
		return s.at(*c.Code)
	case c.IsPython || c.IsTwin || s.tables == nil:
		return -1
	}
	if source != nil {
		isCitedFile := func(file string) bool { return source.File == "" || file == source.File }
		if i := s.onlyC([]string{source.Name}, isCitedFile); i >= 0 {
			return i
		}
	}
	names, stems := conventions(c)
	return s.onlyC(names, func(file string) bool { return slices.Contains(stems, stemOf(file)) })
}

// at returns the index of the function at a place, or -1. Lines move between versions of CPython, so they only tell
// apart functions of one name and file, such as a getter and its setter.
func (s *Scope) at(place Place) int {
	// The interpreter gives the line of the first decorator, and a table that of the def.
	const maxDecorators = 2
	found := slices.Clone(s.byName[place.Name])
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
