package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Callable is what the interpreter says of a dotted name.
type Callable struct {
	// Name is that name, and Module the module that it is spelled with.
	Name   string `json:"name"`
	Module string `json:"module"`
	// Owner and Qualified are the module and the name that all its spellings share. They are empty if it is unknown.
	Owner     string `json:"owner"`
	Qualified string `json:"qualified"`
	// Kind is "class", "exception", or empty for a function or a method.
	Kind      string `json:"kind,omitempty"`
	Signature string `json:"signature,omitempty"`
	IsPython  bool   `json:"python,omitempty"`
	// Code is its Python function, or a class's constructor, unless that serves other callables too.
	Code    *Place `json:"code,omitempty"`
	EndLine int    `json:"endLine,omitempty"`
	// Native is the function of C at which it begins, if the interpreter's C can be read. That may serve others too.
	Native *Place `json:"native,omitempty"`
	// IsTwin is set if it was looked up with the C module blocked.
	IsTwin bool `json:"twin,omitempty"`
}

// key is the same for all spellings of one callable, such as os.path.join and posixpath.join.
func (c Callable) key() string {
	key := c.Owner + ":" + cmp.Or(c.Qualified, c.Name)
	if c.IsTwin {
		return "twin of " + key
	}
	return key
}

// ownsCode reports whether entering its code is calling it. A method that is bound to one object does not.
func (c Callable) ownsCode() bool {
	return c.Code != nil && (c.Kind != "" || c.Code.Name == c.Qualified)
}

// sharedSlots are the special methods of which several begin at one function of C.
var sharedSlots = strings.Fields(`
	__eq__ __ne__ __lt__ __le__ __gt__ __ge__ __setitem__ __delitem__ __setattr__ __delattr__ __set__ __delete__`)

// ownsNative reports whether a model of it is a model of its whole function of C. One of int.__lt__ is not, since that
// function has every comparison. Most exceptions share a constructor too.
func (c Callable) ownsNative() bool {
	method := c.Qualified[strings.LastIndexByte(c.Qualified, '.')+1:]
	return c.Native != nil && c.Kind != "exception" && !slices.Contains(sharedSlots, method)
}

// Distinct returns each callable once, under its most usual name, in the order of those names.
func Distinct(callables []Callable) []Callable {
	best := map[string]Callable{}
	for _, c := range callables {
		if old, ok := best[c.key()]; !ok || c.isMoreUsualThan(old) {
			best[c.key()] = c
		}
	}
	return slices.SortedFunc(maps.Values(best), func(a, b Callable) int { return cmp.Compare(a.Name, b.Name) })
}

// isMoreUsualThan compares two spellings of one callable. The alphabet breaks a tie.
func (c Callable) isMoreUsualThan(other Callable) bool {
	return cmp.Or(slices.Compare(c.penalties(), other.penalties()), cmp.Compare(c.Name, other.Name)) < 0
}

// penalties measures how unusual a spelling is. An earlier entry outweighs all later ones.
func (c Callable) penalties() []int {
	return []int{
		// People write open and os.path.join, though io and posixpath define them.
		oneIf(c.Module != "builtins" && c.Module != "os.path"),
		// Another package has only imported it.
		oneIf(topPackage(c.Module) != topPackage(c.Owner)),
		// It is an alias, as bisect is of bisect_right.
		oneIf(!strings.HasSuffix("."+c.Name, "."+c.Qualified)),
		// json.JSONDecoder is more usual than json.decoder.JSONDecoder.
		strings.Count(c.Name, "."),
	}
}

// topPackage returns "json" for json.decoder, and for the C module _json.
func topPackage(module string) string {
	top, _, _ := strings.Cut(strings.TrimLeft(module, "_"), ".")
	return top
}
