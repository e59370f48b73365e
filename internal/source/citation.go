package source

// This file says which names a docstring may use for a function.

import (
	"slices"
	"strings"
)

// Cited returns the functions that a citation stands for, of those that a report marks as cited. A class stands for its
// methods. It returns none for a helper that never ran.
func (r Report) Cited(file, name string) []Function {
	return slices.DeleteFunc(Named(r.Functions, file, name), func(f Function) bool { return !f.IsCited })
}

// Named returns those of some functions that a name in a file stands for. If none has the very name, it returns those
// that may go by it.
func Named(functions []Function, file, name string) []Function {
	var exact, loose []Function
	for _, f := range functions {
		switch {
		case f.HasName(file, name):
			exact = append(exact, f)
		case f.MayGoBy(file, name):
			loose = append(loose, f)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

// HasName reports whether a name in a file is that of the function, or of the class or function that it is defined in.
func (f *Function) HasName(file, name string) bool {
	return file == f.File && (strings.HasPrefix(f.Name, name+".") || slices.Contains(Spellings(f.File, f.Name), name))
}

// MayGoBy reports whether a name stands for the function, provided that nothing in the file has that very name.
//
// A method may go without its class. Argument Clinic calls a function f or f_impl, depending on its arguments and on
// the version of CPython, so each of those may go by the other.
func (f *Function) MayGoBy(file, name string) bool {
	if file != f.File {
		return false
	}
	if strings.HasSuffix(file, ".py") {
		return strings.Contains(f.Name+".", "."+name+".")
	}
	return f.HasName(file, name+"_impl") || f.HasName(file, strings.TrimSuffix(name, "_impl"))
}

// templatePrefixes are what the macro STRINGLIB puts before a name, for each width of character.
var templatePrefixes = []string{"stringlib_", "asciilib_", "ucs1lib_", "ucs2lib_", "ucs4lib_"}

// Spellings returns the ways to write the name of a function in a file, starting with that name. Only a template has
// several: STRINGLIB(find) is also find and ucs2lib_find, and STRINGLIB(fastsearch) is defined as FASTSEARCH.
func Spellings(file, name string) []string {
	spellings := []string{name}
	bare, isTemplate := strings.CutPrefix(strings.TrimSuffix(name, ")"), "STRINGLIB(")
	if !isTemplate || !strings.HasPrefix(file, "Objects/stringlib/") {
		return spellings
	}
	spellings = append(spellings, bare, strings.ToUpper(bare))
	for _, prefix := range templatePrefixes {
		spellings = append(spellings, prefix+bare)
	}
	return spellings
}
