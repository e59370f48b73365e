package value

import (
	"slices"
	"strings"
)

// Iterator is the class of every iterator. What is observed of one is the pair
// of its items and its end, which is None or (class, message).
const Iterator = "<iterator>"

// The classes of the arguments that are made by code, each with the tuple that is observed of it.
const (
	// Expression is (text, parts...): Python with a Hole for each part.
	Expression = "<expression>"
	// Statement is the same, for one step of a call sequence on the variable obj.
	Statement = "<statement>"
	// Hostile is (hook, actions, value): an object that stands for the value, and whose hook takes the actions.
	Hostile = "<hostile>"
	// Function is (rows, otherwise). A row is (arguments, answer), and an answer
	// is (False, value) to return or (True, message) to raise.
	Function = "<function>"
)

// Hole marks where a part goes in an Expression or a Statement.
const Hole = "\x00"

// NewObject returns an instance of class, of which observed can be seen.
func NewObject(class string, observed Value) Value {
	return Value{wire: objectPrefix + NewText(Str, class).wire + observed.wire}
}

// NewCode returns an Expression or a Statement.
func NewCode(class, text string, parts ...Value) Value {
	fields := append([]Value{NewText(Str, text)}, parts...)
	return NewObject(class, NewContainer(Tuple, fields...))
}

// Code returns the text and the parts of an Expression or a Statement. For a
// value that is no object with a text in its first field, it returns neither.
func (v Value) Code() (text string, parts []Value) {
	if v.Kind() != Object {
		return "", nil
	}
	fields := fieldsOf(v.observed())
	if len(fields) == 0 || fields[0].Kind() != Str {
		return "", nil
	}
	return fields[0].Text(), fields[1:]
}

// observed returns what can be seen of a value that is known to be an Object.
func (v Value) observed() Value {
	rest := v.wire[len(objectPrefix):]
	classEnd := headerSize + int(uint32At(rest, 1))
	return Value{wire: rest[classEnd:]}
}

// fieldsOf returns the items of a Tuple, and none for any other value.
func fieldsOf(v Value) []Value {
	if v.Kind() != Tuple {
		return nil
	}
	return v.Items()
}

// hasFieldsOfClass reports whether what is observed of an object has the form
// that its class calls for. Any form will do for a class of Python's own.
func hasFieldsOfClass(object Value) bool {
	fields := fieldsOf(object.observed())
	switch object.Class() {
	case Expression, Statement:
		text, parts := object.Code()
		return text != "" && strings.Count(text, Hole) == len(parts)
	case omittedClass, selfClass:
		return false // These stand for no value.
	case Hostile:
		return len(fields) == 3 && isStr(fields[0]) && isListOf(fields[1], isStr)
	case Function:
		return len(fields) == 2 && isListOf(fields[0], isRow) && isAnswer(fields[1])
	case Iterator:
		return len(fields) == 2 && fields[0].Kind() == List && isIteratorEnd(fields[1])
	}
	return true
}

func isStr(v Value) bool { return v.Kind() == Str }

func isListOf(v Value, isItem func(Value) bool) bool {
	isStray := func(item Value) bool { return !isItem(item) }
	return v.Kind() == List && !slices.ContainsFunc(v.Items(), isStray)
}

func isRow(v Value) bool {
	fields := fieldsOf(v)
	return len(fields) == 2 && fields[0].Kind() == Tuple && isAnswer(fields[1])
}

func isAnswer(v Value) bool {
	fields := fieldsOf(v)
	return len(fields) == 2 && fields[0].Kind() == Bool
}

func isIteratorEnd(v Value) bool {
	if v.Kind() == None {
		return true
	}
	fields := fieldsOf(v)
	return len(fields) == 2 && isStr(fields[0])
}

// only returns the type whose one member is this str.
func only(text string) Type { return Type{Kind: Str, Only: NewText(Str, text)} }

// ObjectType returns the type of the objects of a class of which a tuple of these fields is observed.
func ObjectType(class string, fields ...Type) Type {
	return Type{Kind: Object, Class: class, Parts: []Type{{Kind: Tuple, Fixed: true, Parts: fields}}}
}

// CodeType returns the type of the Expressions or Statements that have this text.
func CodeType(class, text string, parts ...Type) Type {
	return ObjectType(class, append([]Type{only(text)}, parts...)...)
}

// HostileType returns the type of the Hostile objects whose hook takes up to two of these actions.
func HostileType(hook string, actions []string, stoodFor Type) Type {
	var action Type
	for _, name := range actions {
		action.Parts = append(action.Parts, only(name))
	}
	taken := Type{Kind: List, Parts: []Type{action}, MaxLen: new(2)}
	return ObjectType(Hostile, only(hook), taken, stoodFor)
}

// SequenceType returns the type of the last argument of a call sequence, which is a list of these statements.
func SequenceType(statements []Type) Type {
	const longest = 12
	anyStatement := Type{Parts: statements}
	return Type{Kind: List, Parts: []Type{anyStatement}, MinLen: 1, MaxLen: new(longest)}
}
