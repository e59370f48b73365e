package finder

import (
	"slices"

	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/parameter"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Callee is a callable that a target names, with each way in which it calls it.
type Callee struct {
	Name      string
	Signature parameter.Signature
	Uses      []parameter.Use
	// IsMethod is set if it is called on the object of a sequence, which may have another method of that name.
	IsMethod bool
}

// Signatures returns that of a callable, given its dotted name.
type Signatures func(name string) parameter.Signature

// HasCall reports whether an expression is called in its place.
func (c Callee) HasCall() bool {
	return slices.ContainsFunc(c.Uses, func(use parameter.Use) bool { return use.Call != "" })
}

// HasOperator reports whether it is one like operator.add, and a `call` has the + that it is the same as.
func (c Callee) HasOperator() bool {
	return slices.ContainsFunc(c.Uses, func(use parameter.Use) bool { return c.Signature.Calls[use.Call].HasOperator })
}

// CalleesOfModel returns a model's callable, and then those of its methods.
func CalleesOfModel(model *bridge.Model, signatureOf Signatures) []Callee {
	own := model.Plan.Use(model.Call, len(model.Params))
	if model.Terminal || model.Lazy || model.Methods != nil {
		own.Arguments-- // What is typed is not passed, and neither is a number of steps or the call sequence.
	}
	callees := []Callee{{Name: model.Callable, Signature: signatureOf(model.Callable), Uses: []parameter.Use{own}}}
	for _, method := range model.Methods {
		i := slices.IndexFunc(callees, func(c Callee) bool { return c.Name == method.Callable })
		if i < 0 {
			i = len(callees)
			added := Callee{Name: method.Callable, Signature: signatureOf(method.Callable), IsMethod: true}
			callees = append(callees, added)
		}
		use := method.Plan.Use(method.Call, len(method.Params))
		if method.Call != "" || callees[i].Signature.TakesSelf {
			use.Arguments++ // The object comes first.
		}
		callees[i].Uses = append(callees[i].Uses, use)
	}
	return callees
}

// CalleesOfHunt returns the callable of a hunt, given its evaluated examples. The hunt of an object names none.
func CalleesOfHunt(spec *hunt.Spec, examples []value.Input, signatureOf Signatures) []Callee {
	if spec.Name == "" {
		return nil
	}
	use := parameter.Use{Call: spec.Call}
	for _, example := range examples {
		use.Arguments = max(use.Arguments, len(example.Args()))
	}
	if spec.Terminal {
		use.Arguments-- // The first is typed, and not passed.
	}
	return []Callee{{Name: spec.Name, Signature: signatureOf(spec.Name), Uses: []parameter.Use{use}}}
}
