package native

// This file knows Argument Clinic, which writes the code that parses a function's arguments. For f_impl in
// Objects/x.c, it writes the wrapper f in Objects/clinic/x.c.h.

import (
	"path"
	"sort"
	"strings"
)

// HomeOf returns the file that a header of Argument Clinic was made from. Any other file is its own home.
func HomeOf(file string) string {
	folder, name := path.Split(file)
	above, isClinic := strings.CutSuffix(folder, "/clinic/")
	if !isClinic {
		return file
	}
	return path.Join(above, strings.TrimSuffix(name, ".h"))
}

// Implementation returns the function at an index, or the one that it calls if it is a wrapper.
func (t *Table) Implementation(function int) *Function {
	wrapper := &t.Functions[function]
	home := HomeOf(wrapper.File)
	if home == wrapper.File {
		return wrapper
	}
	first := sort.Search(len(t.Functions), func(i int) bool { return t.Functions[i].File >= home })
	for i := first; i < len(t.Functions) && t.Functions[i].File == home; i++ {
		if name, ok := strings.CutSuffix(t.Functions[i].Names[0], "_impl"); ok && name == wrapper.Names[0] {
			return &t.Functions[i]
		}
	}
	return wrapper
}
