package watch

import (
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
)

// Distance says how near a function is to the callable. The nearer it is, the more effort its lines are worth.
type Distance int

// The distances.
const (
	// Own is the callable itself, with what is defined in it.
	Own Distance = iota
	// Near is a function in the callable's file or package, or in an extension module.
	Near
	// Far is any other function that does the callable's work, such as int() for a parser.
	Far
	// Plumbing is what nearly any call runs, such as the allocator and the evaluation loop.
	Plumbing
)

// plumbingFiles matches the files that are plumbing, unless they hold the callable.
//
// Some are here because their paths depend on addresses, as those of the allocator and of a hash table do. Feedback
// from them would make two runs with one seed differ.
var plumbingFiles = regexp.MustCompile(`^(` + strings.Join([]string{
	`Include/`,
	`.*/clinic/`,
	`Objects/stringlib/eq\.h`,
	`Objects/(mimalloc/|obmalloc|object\.c|call\.c|abstract\.c|exceptions\.c|unicode_writer\.c)`,
	`Objects/(bool|cell|class|code|descr|dict|frame|func|gen|method|module|set|tuple|type|weakref)object\.c`,
	`Python/(_warnings|brc|bytecodes|ceval|context|critical_section|errors|executor|frame|gc|generated_cases|getargs)`,
	`Python/(hamt|hashtable|import|instrumentation|intrinsics|jit|lock|marshal|modsupport|object_stack|optimizer)`,
	`Python/(parking_lot|pyhash|pystate|pytime|qsbr|specialize|stackrefs|structmember|sysmodule|thread|traceback)`,
	`Modules/(_abc|_threadmodule|_weakref)\.c`,
	`Lib/(importlib/|re/_|(abc|enum|warnings|_py_warnings)\.py)`,
}, "|") + `)`)

// These match the functions that search a hash table, which are plumbing even beside the callable. The worker and the
// interpreter keep tables of objects, and a cache of types' attributes, whose collisions depend on addresses.
var (
	hashTables   = regexp.MustCompile(`^Objects/(dict|set|type)object\.c$`)
	probingNames = regexp.MustCompile(`(?i)look|compare_|knownhash|_get_hash|_get_index|find_empty_slot` +
		`|find_name_in_mro|build_indices|insert_clean|update_cache|keys_object`)
)

// givesFeedback reports whether a function's lines may guide the drawing.
//
// Beside a method of dict, set or type, even a function that is measured may not. The interpreter changes tables of its
// own at times that depend on addresses, as when its cache of attributes drops an interned name.
func (c *code) givesFeedback() bool {
	if c.distance == Near && hashTables.MatchString(c.file) {
		return false
	}
	return c.distance != Plumbing
}

// isPlumbingName reports whether a function of C, in any file, only manages memory, makes a plain object, formats a
// message or finds a module's state. It is asked of thousands at each start, which is too many for a pattern.
func isPlumbingName(name string) bool {
	name = strings.ToLower(name)
	has := func(part string) bool { return strings.Contains(name, part) }
	switch name {
	case "pylist_new", "pylong_fromlong", "pylong_fromssize_t", "get_small_int", "_pylong_frommedium":
		return true
	case "_pyunicode_has_utf8_memory", "_pyunicode_utf8", "unicode_is_singleton", "get_interned_dict", "unicode_hash":
		// The cache of types' attributes hashes and frees names at times that depend on addresses.
		return true
	}
	return slices.ContainsFunc([]string{"dealloc", "traverse", "finalize", "freelist", "fromformat"}, has) ||
		strings.HasSuffix(name, "_free") || strings.HasSuffix(name, "_alloc") ||
		strings.HasPrefix(name, "get_") && strings.HasSuffix(name, "state")
}

// distanceOfPython returns that of a function of Python. IsNear is set if it is in the callable's package.
func distanceOfPython(file string, isOwn, isNear bool) Distance {
	switch {
	case isOwn:
		return Own
	case isNear:
		return Near
	case plumbingFiles.MatchString(file):
		return Plumbing
	}
	return Far
}

// distanceOfC returns that of a function of C, given the functions at which the callables begin.
func distanceOfC(function key, entries []key) Distance {
	isIt := func(entry key) bool {
		// Argument Clinic makes f, which parses the arguments and calls f_impl.
		return function == entry || function.name == entry.name+"_impl" && function.file == native.HomeOf(entry.file)
	}
	isBeside := func(entry key) bool { return function.file == native.HomeOf(entry.file) }
	switch {
	case slices.ContainsFunc(entries, isIt):
		return Own
	case isPlumbingName(function.name):
		return Plumbing
	case hashTables.MatchString(function.file) && probingNames.MatchString(function.name):
		return Plumbing
	case slices.ContainsFunc(entries, isBeside):
		return Near
	case plumbingFiles.MatchString(function.file):
		return Plumbing
	case strings.HasPrefix(function.file, "Objects/stringlib/") && len(entries) > 0:
		return Near
	case strings.HasPrefix(function.file, "Modules/") && !strings.HasPrefix(function.file, "Modules/_sre/"):
		// A module in Python is often a thin layer over one of these. A pattern's matcher says little of its caller.
		return Near
	}
	return Far
}
