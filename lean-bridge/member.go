package bridge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// In an audit, an object's hidden state travels as a value, which is the tuple of its fields. Each of its makers and
// methods is then a model of a function: a maker returns a state, and a method takes one as its first argument. For a
// deque with the fields items and maxlen, one call of append is:
//
//	(([1], None), 2)  returns None, and leaves ([1, 2], None)

// Member is a maker or a method of the object that statements are about.
type Member struct {
	// Model is its index in Proofs.Models, and Call is the clause that makes one call of it.
	Model int
	Call  *Clause
	// IsMaker is set for a maker. Sequences is then the index of the model of the call sequences that it starts.
	IsMaker   bool
	Sequences int

	// A method is the one at this index among the Methods of its object.
	object *Model
	method int
}

// addMembers adds those of the first model, if it makes an object. Their plain calls are the first clauses.
func (p *Proofs) addMembers(described []memberDescription) error {
	var models []*Model
	var members []Member
	for i, d := range described {
		model, err := newMemberModel(d)
		if err != nil {
			return fmt.Errorf("its object's state cannot be run: in %s, %w", d.Name, err)
		}
		member := Member{Model: len(p.Models) + i, Call: model.plainCall(), IsMaker: d.IsMaker}
		member.Call.index = i
		if d.IsMaker {
			member.Sequences = slices.IndexFunc(p.Models, func(m *Model) bool { return m.Name == d.Name })
		} else {
			member.object = p.Models[0]
			member.method = slices.IndexFunc(member.object.Methods, func(m *Model) bool { return m.Name == d.Name })
		}
		model.Sketch = p.Models[member.Sequences].Sketch
		models = append(models, model)
		members = append(members, member)
	}
	p.Models = append(p.Models, models...)
	p.Members = members
	return nil
}

// newMemberModel returns a member as the model of a function. Its signature, if it has one, is made to cover the state.
func newMemberModel(d memberDescription) (*Model, error) {
	if signature := d.Options["signature"]; signature != "" {
		d.Options["signature"] = signatureWithState(signature, d.IsMaker)
	}
	d.isMethod = !d.IsMaker
	return newModel(d.modelDescription)
}

// signatureWithState leaves a maker's result as Lean has it, and gives a method one more argument that is left so.
func signatureWithState(signature string, isMaker bool) string {
	arguments, result, hasResult := strings.Cut(strings.ReplaceAll(signature, "→", "->"), "->")
	arguments = strings.TrimSpace(arguments)
	if isMaker {
		return arguments + " -> object"
	}
	if strings.HasPrefix(arguments, "(") && strings.HasSuffix(arguments, ")") {
		arguments = arguments[1 : len(arguments)-1]
	}
	arguments = strings.TrimSuffix("object, "+strings.TrimSpace(arguments), ", ")
	if !hasResult {
		return arguments
	}
	return arguments + " ->" + result
}

// Statements returns the types of the statements that call a method, and leave no argument to its default.
func (m Member) Statements() (types []value.Type) {
	if m.object == nil {
		return nil
	}
	anyStatement := m.object.Params[len(m.object.Params)-1].Parts[0]
	for _, t := range anyStatement.Parts {
		call := m.object.methodCalls[t.Parts[0].Parts[0].Only.Text()]
		if call.method == m.method && !m.object.Methods[m.method].usesDefaults(call.layout) {
			types = append(types, t)
		}
	}
	return types
}

// Statement returns the one that calls a method on some arguments. It reports false if Python has no such call.
func (m Member) Statement(args []value.Value) (value.Value, bool) {
	text, call, err := m.object.methodCall(m.method, layoutOf(args))
	known := m.object.methodCalls[text]
	if err != nil || !slices.Equal(known.layout, call.layout) {
		return value.Value{}, false
	}
	return value.NewCode(value.Statement, text, inHoles(call, args)...), true
}

// Arguments undoes Statement.
func (m Member) Arguments(statement value.Value) []value.Value {
	text, parts := statement.Code()
	return m.object.methodCalls[text].arguments(parts)
}

// subjects returns the models whose calls the clauses' patterns describe: an object's members, or else the first model.
func (p *Proofs) subjects() []*Model {
	if len(p.Members) == 0 {
		return p.Models[:1]
	}
	return p.Models[p.Members[0].Model:]
}
