// Package statement writes the statements of a hunted object's call sequences, and says what each one does.
//
// A statement is a line of Python with a value.Hole for each argument. It works on three variables: obj is the object,
// it is an iterator over it, and view is a view of its buffer. For example:
//
//	it = iter(obj)
//	obj.append(_)
//	next(it)
//
// The texts are stored in inputs, and Name's are hashed into findings' ids. So they stay as they are.
package statement

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Effect is what a statement does with the variables of a sequence.
type Effect int

// The effects. A statement has exactly one.
const (
	UsesObject    Effect = iota // it reads or changes obj
	ClosesObject                // it closes obj
	MakesIterator               // it sets it to an iterator over obj
	UsesIterator                // it takes items from it
	MakesView                   // it sets view to a view of obj
	UsesView                    // it reads, changes or releases view
)

const (
	hole = value.Hole
	// closeCall is the call of the method close with no arguments.
	closeCall = "obj.close()"
	// maxArguments is the most arguments with which a method is tried.
	maxArguments = 3
)

// form is a statement that an object supports if its class has a certain member.
type form struct {
	member, text string
	effect       Effect
}

// operators are the statements that reach a special method by Python's syntax or by a built-in function.
var operators = []form{
	{member: "__len__", text: "len(obj)"},
	{member: "__bool__", text: "bool(obj)"},
	{member: "__getitem__", text: "obj[" + hole + "]"},
	{member: "__setitem__", text: "obj[" + hole + "] = " + hole},
	{member: "__delitem__", text: "del obj[" + hole + "]"},
	{member: "__contains__", text: hole + " in obj"},
	{member: "__next__", text: "next(obj)"},
	{member: "__add__", text: "obj + " + hole},
	{member: "__sub__", text: "obj - " + hole},
	{member: "__mul__", text: "obj * " + hole},
	{member: "__or__", text: "obj | " + hole},
	{member: "__and__", text: "obj & " + hole},
	{member: "__xor__", text: "obj ^ " + hole},
	{member: "__mod__", text: "obj % " + hole},
	{member: "__eq__", text: "obj == " + hole},
	{member: "__lt__", text: "obj < " + hole},
	{member: "__neg__", text: "-obj"},
	{member: "__call__", text: "obj(" + hole + ")"},
	{member: "__iter__", text: "it = iter(obj)", effect: MakesIterator},
	{member: "__reversed__", text: "it = reversed(obj)", effect: MakesIterator},
	{member: "__getitem__", text: "obj[" + hole + ":" + hole + "]"},
	{member: "__setitem__", text: "obj[" + hole + ":" + hole + "] = " + hole},
	{member: "__delitem__", text: "del obj[" + hole + ":" + hole + "]"},
}

// accessors are safe to call on any object, and give something that stays tied to it.
var accessors = []form{
	{member: "keys", text: "it = iter(obj.keys())", effect: MakesIterator},
	{member: "values", text: "it = iter(obj.values())", effect: MakesIterator},
	{member: "items", text: "it = iter(obj.items())", effect: MakesIterator},
	{member: "iter", text: "it = obj.iter()", effect: MakesIterator},
	{member: "getbuffer", text: "view = obj.getbuffer()", effect: MakesView},
	{member: "__buffer__", text: "view = memoryview(obj)", effect: MakesView},
}

var (
	iteratorUses = []string{"next(it)", "[item for _, item in zip(range(100), it)]"}
	viewUses     = []string{
		"bytes(view)", "view[" + hole + "]", "view[" + hole + "] = " + hole, "view.release()", "del view",
	}
	forms = slices.Concat(operators, accessors)
)

// EffectOf returns what the statement with this text does.
func EffectOf(text string) Effect {
	switch {
	case text == closeCall:
		return ClosesObject
	case slices.Contains(iteratorUses, text):
		return UsesIterator
	case slices.Contains(viewUses, text):
		return UsesView
	}
	for _, f := range forms {
		if f.text == text {
			return f.effect
		}
	}
	return UsesObject
}

// Name names a statement whatever its arguments and their number: "obj.insert" for the call of a method, and else
// the text with "_" in each hole, such as "obj[_] = _".
func Name(text string) string {
	open := strings.LastIndexByte(text, '(')
	isMethodCall := open > 0 && strings.Contains(text[:open], "obj.")
	isAssignment := strings.Contains(text, " = ")
	if isMethodCall && !isAssignment {
		return text[:open]
	}
	return strings.ReplaceAll(text, hole, "_")
}

// Texts returns the statements that an operation's text stands for. The start of a call, such as "obj.pop(" or
// "list.pop(obj, ", stands for one with each number of arguments up to three. Any other text stands for itself.
func Texts(operation string) []string {
	isOpenCall := strings.HasSuffix(operation, "(") || strings.HasSuffix(operation, ", ")
	if !isOpenCall {
		return []string{operation}
	}
	var texts []string
	for count := range maxArguments + 1 {
		call := operation + strings.Repeat(hole+", ", count)
		texts = append(texts, strings.TrimSuffix(call, ", ")+")")
	}
	return texts
}
