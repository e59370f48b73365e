package ledger

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// find returns the function that a callable is, or -1. Source is what its model's docstring names, or nil.
// A docstring is only a claim, so it counts where the interpreter cannot say better: for C.
func (s *Scope) find(c Callable, source *Helper) int {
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
		if i := s.onlyC([]string{source.Name}, func(file string) bool { return source.File == "" || file == source.File }); i >= 0 {
			return i
		}
	}
	names, stems := conventions(c)
	return s.onlyC(names, func(file string) bool { return slices.Contains(stems, stemOf(file)) })
}

// at returns the Python function at a place, or -1. Lines move between versions, so they only part namesakes, such as a getter and its setter.
func (s *Scope) at(place Helper) int {
	// The interpreter gives the line of the first decorator, and a table that of the def.
	const maxDecorators = 2
	found := slices.DeleteFunc(slices.Clone(s.byName[place.Name]), func(i int) bool { return s.functions[i].File != place.File })
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(i int) bool { below := s.functions[i].Line - place.Line; return below < 0 || below > maxDecorators })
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

func only(found []int) int {
	if len(found) != 1 {
		return -1
	}
	return found[0]
}

// namesInC has what C calls those built-ins that it does not call by their own names.
var namesInC = map[string]string{"str": "unicode", "int": "long", "memoryview": "memory"}

// conventions returns the names that C's habits would give a callable, and the stems of the files that it could be in.
func conventions(c Callable) (names, stems []string) {
	if c.Owner == "" {
		return nil, nil
	}
	class, member, isMethod := strings.Cut(c.Qualified, ".")
	module := strings.ReplaceAll(strings.TrimLeft(c.Owner, "_"), ".", "_")
	prefixes := []string{module + "_", "_" + module + "_"}
	switch {
	case c.Owner != "builtins":
		stems = []string{squeeze(module)}
		if isMethod || c.Kind != "" {
			prefixes, stems = append(prefixes, ""), append(stems, squeeze(class))
		}
	case isMethod || c.Kind != "":
		prefixes, stems = []string{""}, []string{squeeze(class), namesInC[class]}
	default:
		prefixes, stems = []string{"builtin_"}, []string{"bltin"}
	}
	members := []string{"_" + member}
	if c.Kind != "" {
		members = []string{"_new", "_init", "___init__"}
	} else if !isMethod {
		members = []string{""}
	}
	classes := []string{class}
	if c.Owner == "builtins" {
		classes = append(classes, cmp.Or(namesInC[class], class))
	}
	for _, prefix := range prefixes {
		for _, class := range classes {
			for _, member := range members {
				names = append(names, prefix+class+member, prefix+class+member+"_impl")
			}
		}
	}
	return names, stems
}

// stemOf returns what a C file is about: "bisect" for Modules/_bisectmodule.c, and "long" for Objects/longobject.c.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return squeeze(strings.TrimSuffix(strings.TrimSuffix(stem, "module"), "object"))
}

func squeeze(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
