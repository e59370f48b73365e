// Package gentest has what the tests of drawing, mutation and shrinking share:
// random parameter types, and the check that an input is well formed.
package gentest

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Checker says whether inputs are well formed.
type Checker struct {
	// texts has each text that may be run as code.
	texts map[string]bool
}

// NewChecker returns a Checker that allows the code in these types and examples, and no other.
func NewChecker(params []value.Type, examples ...value.Input) *Checker {
	c := &Checker{texts: map[string]bool{}}
	c.allowCodeOf(params)
	for _, example := range examples {
		for _, text := range codeTexts(example.Steps[0].Args) {
			c.texts[text] = true
		}
	}
	return c
}

func (c *Checker) allowCodeOf(types []value.Type) {
	for _, t := range types {
		t.Mentions(func(part *value.Type) bool {
			c.texts[part.Only.Text()] = true
			return false
		})
	}
}

// codeTexts returns the texts of the code in a value, and the hooks of its hostile objects.
func codeTexts(v value.Value) (texts []string) {
	switch v.Class() {
	case value.Expression, value.Statement, value.Hostile:
		text, _ := v.Code()
		texts = append(texts, text)
	}
	for _, item := range v.Items() {
		texts = append(texts, codeTexts(item)...)
	}
	return texts
}

// WellFormed returns an error unless a worker could read and run these arguments, whatever their types.
func (c *Checker) WellFormed(args []value.Value) error {
	call := value.NewContainer(value.Tuple, args...)
	read, _, err := value.Cut(call.Wire())
	if err != nil || read != call {
		return fmt.Errorf("%q does not read back", call.Wire())
	}
	var anyValue value.Type
	if !anyValue.Contains(call) {
		return fmt.Errorf("%v is malformed", call)
	}
	if call.Kinds()&(1<<value.Object) == 0 {
		return nil
	}
	for _, text := range codeTexts(call) {
		if !c.texts[text] {
			return fmt.Errorf("%v runs the code %q, which nobody wrote", call, text)
		}
	}
	if literal := call.String(); strings.ContainsAny(literal, value.Hole+"\n") {
		return fmt.Errorf("%q is no literal", literal)
	}
	return nil
}

// WellTyped is WellFormed, and the parameters must accept the arguments too.
func (c *Checker) WellTyped(params []value.Type, args []value.Value) error {
	if !value.Accepts(params, args) {
		return fmt.Errorf("%v is not of the types %v", args, params)
	}
	return c.WellFormed(args)
}
