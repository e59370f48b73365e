package bridge

import (
	"fmt"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// recursiveType returns the type of a "recursive" form, whose parts are the definitions of a mutual block.
//
// It converts the definitions twice. The first time, those that they mention are not all known yet, so only the second
// can tell whether two alternatives overlap, or whether a key can be hashed.
func (f form) recursiveType() (value.Type, error) {
	block := map[string]*value.Recursion{}
	for _, name := range f.Names {
		block[name] = &value.Recursion{Name: name}
	}
	if len(f.Names) != len(f.Parts) || block[f.Text] == nil {
		return value.Type{}, fmt.Errorf("is described as a %s that lacks its definition", f.Text)
	}
	for range 2 {
		for i, name := range f.Names {
			if err := define(block[name], f.Parts[i].boundTo(block)); err != nil {
				return value.Type{}, err
			}
		}
	}
	own := value.Type{Recursion: block[f.Text]}
	var endless *value.Type
	hasEndless := own.Mentions(func(t *value.Type) bool {
		endless = t
		return t.Recursion != nil && t.LeastHeight() == value.Endless
	})
	if hasEndless {
		return value.Type{}, fmt.Errorf("has the type %s, in which every value would hold another", endless)
	}
	return own, nil
}

// define sets the alternatives of a recursive type to those of a form.
func define(r *value.Recursion, definition form) error {
	t, err := definition.pythonType()
	if err != nil {
		return err
	}
	if isAlternativeOf(r, t) {
		return fmt.Errorf("has the type %s, which holds itself with no list, tuple or dict around it", r.Name)
	}
	r.Alternatives = []value.Type{t}
	if t.Kind == value.Invalid && len(t.Parts) > 0 {
		r.Alternatives = t.Parts
	}
	return nil
}

// isAlternativeOf reports whether t is r, or a union that has r among its alternatives at any remove.
func isAlternativeOf(r *value.Recursion, t value.Type) bool {
	return t.Recursion == r || slices.ContainsFunc(t.Alternatives(), func(alternative value.Type) bool {
		return isAlternativeOf(r, alternative)
	})
}

// boundTo returns a copy of a form in which each "named" one that a block defines knows its type.
func (f form) boundTo(block map[string]*value.Recursion) form {
	if r := block[f.Text]; r != nil && f.Kind == "named" {
		f.recursion = r
	}
	if f.Kind == "recursive" {
		// In Tree (Tree Int), the inner definition hides the outer one.
		block = maps.Clone(block)
		maps.DeleteFunc(block, func(name string, _ *value.Recursion) bool { return slices.Contains(f.Names, name) })
	}
	f.Parts = slices.Clone(f.Parts)
	for i, part := range f.Parts {
		f.Parts[i] = part.boundTo(block)
	}
	return f
}

// namedType returns the type of a "named" form.
func (f form) namedType() (value.Type, error) {
	if f.recursion == nil {
		return value.Type{}, fmt.Errorf("is described as a %s that lacks its definition", f.Text)
	}
	return value.Type{Recursion: f.recursion}, nil
}
