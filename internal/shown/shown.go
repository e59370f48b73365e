// Package shown writes values, outcomes and calls as people read them: f(10**4300, key=y). The texts of package value
// are stored and hashed, so they stay as they are. These are free to get better.
package shown

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/value"
)

// Value returns a Python expression for a value, or for a statement of a call sequence.
func Value(v value.Value) string { return abbreviated(v).String() }

// abbreviated returns a value whose huge numbers are the expressions that stand for them.
func abbreviated(v value.Value) value.Value {
	switch {
	case v == value.Self():
		return code("its first argument")
	case v.Kind() == value.Int:
		if text, ok := asPower(v); ok {
			return code(text)
		}
		return v
	case v.Class() == value.Statement, v.Class() == value.Expression:
		return code(filled(v))
	}
	if text, ok := made(v); ok {
		return code(text)
	}
	items := v.Items()
	if len(items) == 0 {
		return v
	}
	for i, item := range items {
		items[i] = abbreviated(item)
	}
	return v.WithItems(items)
}

// Script returns the expression that makes a value in a script. It is Value.String, but for the huge numbers outside
// objects and sets: the order in which a set is written decides how CPython lays it out.
func Script(v value.Value) string { return withPowers(v).String() }

func withPowers(v value.Value) value.Value {
	kind := v.Kind()
	if kind == value.Tuple || kind == value.List || kind == value.Dict {
		return v.WithItems(lists.Map(v.Items(), withPowers))
	}
	if kind == value.Int {
		return abbreviated(v)
	}
	return v
}

func code(text string) value.Value { return value.NewCode(value.Expression, text) }

// filled returns a Statement or an Expression with its parts in its holes.
func filled(v value.Value) string {
	text, parts := v.Code()
	pieces := strings.Split(text, value.Hole)
	if len(pieces) != len(parts)+1 {
		return v.String()
	}
	out := pieces[0]
	for i, part := range parts {
		literal := Value(part)
		isPower := part.Kind() == value.Int && literal != part.String()
		if isPower && !isDelimited(out, pieces[i+1]) {
			literal = "(" + literal + ")"
		}
		out += literal + pieces[i+1]
	}
	return out
}

// Result returns an outcome on one line. The arguments afterwards are in the order of the call.
func Result(r value.Result, convention parameter.Convention) string {
	r.Value = abbreviated(byFields(r.Value))
	if r.After != (value.Value{}) {
		var after []value.Value
		for _, text := range texts(arguments(convention, byFields(r.After).Items(), Value)) {
			after = append(after, code(text))
		}
		r.After = value.NewContainer(value.Tuple, after...)
	}
	return r.String()
}

// argument is one argument in the text of a call.
type argument struct {
	keyword, text string
	// isMutable is set if two copies of the text would not behave as one object does.
	isMutable bool
}

// selfName is the variable by which a call passes its first argument again.
const selfName = "same"

// arguments returns those that an input's call has. Those of *args stand each by itself.
func arguments(convention parameter.Convention, args []value.Value, literal func(value.Value) string) []argument {
	var list []argument
	isShared := slices.Contains(args, value.Self())
	isNamed := false
	for _, passed := range convention.Pass(args) {
		arg := args[passed.Index]
		switch {
		case passed.IsStarred:
			for _, item := range arg.Items() {
				list = append(list, argument{text: literal(item), isMutable: isMutable(item)})
			}
		case isShared && (passed.Index == 0 || arg == value.Self()):
			text := selfName
			if !isNamed {
				text = "(" + selfName + " := " + literal(args[0]) + ")"
			}
			isNamed = true
			list = append(list, argument{keyword: passed.Keyword, text: text, isMutable: true})
		default:
			list = append(list, argument{keyword: passed.Keyword, text: literal(arg), isMutable: isMutable(arg)})
		}
	}
	return list
}

func isMutable(v value.Value) bool {
	const mutableKinds = 1<<value.List | 1<<value.Dict | 1<<value.Set | 1<<value.Object
	return v.Kinds()&mutableKinds != 0
}

func texts(list []argument) []string {
	all := []string{}
	for _, a := range list {
		all = append(all, parameter.Passed{Keyword: a.keyword}.Text(a.text))
	}
	return all
}

// Literals returns each argument of an input's call, with its keyword. Numbers are written out, for programs to read.
func Literals(convention parameter.Convention, args []value.Value) []string {
	return texts(arguments(convention, args, value.Value.String))
}

// Call returns the call that an input makes. Name is the callable, and call, unless empty, the expression that is
// called in its place. A lambda gives way to its body where that means the same.
func Call(name, call string, convention parameter.Convention, args []value.Value) string {
	list := arguments(convention, args, Value)
	call = strings.TrimSpace(call)
	if call == "" {
		return name + "(" + strings.Join(texts(list), ", ") + ")"
	}
	if text, ok := attributeRead(name, call, args); ok {
		return text
	}
	if body, ok := inline(call, list); ok && !slices.Contains(args, value.Self()) {
		return body
	}
	if !dottedName.MatchString(call) {
		call = "(" + call + ")"
	}
	return call + "(" + strings.Join(texts(list), ", ") + ")"
}

// Statement returns one of a call sequence. If it calls a method through a lambda, that gives way as in Call.
func Statement(v value.Value) string {
	text, parts := v.Code()
	holes := strings.Repeat(", "+value.Hole, len(parts))
	lambda, isCall := strings.CutSuffix(text, ")(obj"+holes+")")
	if !isCall || !strings.HasPrefix(lambda, "(lambda") {
		return Value(v)
	}
	list := append([]argument{{text: "obj"}}, arguments("", parts, Value)...)
	if body, ok := inline(lambda[1:], list); ok {
		return body
	}
	return Value(v)
}
