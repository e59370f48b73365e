package ledger

import (
	"cmp"
	"path"
	"strings"
)

// namesInC has what C calls those built-ins that it does not call by their own names.
var namesInC = map[string]string{"str": "unicode", "int": "long", "memoryview": "memory"}

// conventions returns the names that a callable may have in C, and the stems of the files that it may be in.
//
// They are for where the interpreter cannot say. CPython names its functions regularly: a prefix for the module,
// the class, the member, and "_impl" where Argument Clinic wrote the wrapper.
//
//	math.isqrt        math_isqrt               Modules/mathmodule.c
//	io.BytesIO.read   _io_BytesIO_read_impl    Modules/_io/bytesio.c
//	str.expandtabs    unicode_expandtabs_impl  Objects/unicodeobject.c
//	divmod            builtin_divmod_impl      Python/bltinmodule.c
func conventions(c Callable) (names, stems []string) {
	if c.Owner == "" {
		return nil, nil
	}
	// head is a class, or a function's whole name.
	head, member, isMethod := strings.Cut(c.Qualified, ".")
	isClass := c.Kind != ""
	prefixes, stems := prefixesAndStems(c.Owner, head, isMethod || isClass)
	heads := []string{head}
	if c.Owner == "builtins" {
		heads = append(heads, cmp.Or(namesInC[head], head))
	}
	suffixes := []string{""}
	switch {
	case isClass:
		suffixes = []string{"_new", "_init", "___init__"}
	case isMethod:
		suffixes = []string{"_" + member}
	}
	for _, prefix := range prefixes {
		for _, head := range heads {
			for _, suffix := range suffixes {
				names = append(names, prefix+head+suffix, prefix+head+suffix+"_impl")
			}
		}
	}
	return names, stems
}

// prefixesAndStems returns how the C names of a module's function or class may start, and the stems of their files.
func prefixesAndStems(owner, head string, isOfClass bool) (prefixes, stems []string) {
	switch {
	case owner == "builtins" && isOfClass:
		return []string{""}, []string{normalise(head), namesInC[head]}
	case owner == "builtins":
		return []string{"builtin_"}, []string{"bltin"}
	}
	module := strings.ReplaceAll(strings.TrimLeft(owner, "_"), ".", "_")
	prefixes = []string{module + "_", "_" + module + "_"}
	stems = []string{normalise(module)}
	if isOfClass {
		prefixes = append(prefixes, "")
		stems = append(stems, normalise(head))
	}
	return prefixes, stems
}

// stemOf returns what a C file is about: "bisect" for Modules/_bisectmodule.c, and "long" for Objects/longobject.c.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(path.Base(file), ".")
	return normalise(strings.TrimSuffix(strings.TrimSuffix(stem, "module"), "object"))
}

// normalise drops case and underscores, in which the names of files and of classes differ.
func normalise(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
