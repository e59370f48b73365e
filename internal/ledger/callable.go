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
	// Owner and Qualified are the module and the name that all its spellings share. They are empty if it was not found.
	Owner     string `json:"owner"`
	Qualified string `json:"qualified"`
	// Kind is "class", "exception", or empty for a function or a method.
	Kind      string `json:"kind,omitempty"`
	Signature string `json:"signature,omitempty"`
	IsPython  bool   `json:"python,omitempty"`
	// Code is its Python function, or a class's constructor, unless that serves other callables too.
	Code    *Helper `json:"code,omitempty"`
	EndLine int     `json:"endLine,omitempty"`
	// IsTwin is set if it was looked up with the C module blocked.
	IsTwin bool `json:"twin,omitempty"`
}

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

// Distinct returns each callable once, under its most usual name, in the order of those names.
func Distinct(callables []Callable) []Callable {
	best := map[string]Callable{}
	for _, c := range callables {
		if old, ok := best[c.key()]; !ok || cmp.Or(slices.Compare(c.oddities(), old.oddities()), cmp.Compare(c.Name, old.Name)) < 0 {
			best[c.key()] = c
		}
	}
	return slices.SortedFunc(maps.Values(best), func(a, b Callable) int { return cmp.Compare(a.Name, b.Name) })
}

// oddities measures how unusual a spelling is, by the weightiest sign first.
func (c Callable) oddities() []int {
	family := func(module string) string {
		root, _, _ := strings.Cut(strings.TrimLeft(module, "_"), ".")
		return root
	}
	return []int{
		oneIf(c.Module != "builtins" && c.Module != "os.path"),
		oneIf(family(c.Module) != family(c.Owner)),
		oneIf(!strings.HasSuffix("."+c.Name, "."+c.Qualified)),
		strings.Count(c.Name, "."),
	}
}
