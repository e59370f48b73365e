package statement

import (
	"fmt"
	"slices"
	"strings"
)

// Class is what the Python worker sees of an object's class.
type Class struct {
	// Members are its attributes, but for those that it has unchanged from object.
	Members []Member
	// Overridden are the methods of its bases that it hides with its own.
	Overridden []Overridden
	// IsTextStream is set if it has an encoding.
	IsTextStream bool
}

// Member is an attribute of a class.
type Member struct {
	Name       string
	IsCallable bool
}

// Overridden is a method of a base class.
type Overridden struct {
	Name string
	// Builtin is the name of the base, if that is a built-in class. Depth is its index in __mro__.
	Builtin string
	Depth   int
}

// Operation is something that can be done to an object.
type Operation struct {
	// Text is that of a statement, or the start of a call. Texts tells them apart.
	Text string
	// Shared is set if twins should agree on it.
	Shared bool
}

var (
	// calledByName are the special methods that are called as any other method is.
	calledByName = []string{
		"__iadd__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__", "__copy__", "__enter__",
	}
	// Twins differ in the internals by design, or promise nothing of them.
	internals = []string{"__init__", "__repr__", "__sizeof__", "__reduce__", "__getstate__", "__setstate__"}
	// How much of a stream is buffered is left open, so twins may differ in these too.
	buffering = []string{"peek", "read1", "readinto1", "raw", "buffer", "detach"}
	// A position in a text stream is an opaque number.
	positions = []string{"tell", "seek", "truncate"}
)

// Operations lists what can be done to an instance. The order decides which sequences a seed gives.
func (c Class) Operations() []Operation {
	operations := c.byForm()
	for _, member := range c.Members {
		operations = append(operations, c.byName(member)...)
	}
	for _, method := range c.Overridden {
		if isPublic(method.Name) || isOperator(method.Name) || slices.Contains(calledByName, method.Name) {
			operations = append(operations, Operation{Text: method.base() + "." + method.Name + "(obj, "})
		}
	}
	return operations
}

// byForm lists the operators and accessors that the class has, and the uses of what they make.
func (c Class) byForm() []Operation {
	var texts []string
	has := map[Effect]bool{}
	for _, f := range forms {
		if slices.ContainsFunc(c.Members, func(m Member) bool { return m.Name == f.member }) {
			texts = append(texts, f.text)
			has[f.effect] = true
		}
	}
	if has[MakesIterator] {
		texts = append(texts, iteratorUses...)
	}
	if has[MakesView] {
		texts = append(texts, viewUses...)
	}
	var operations []Operation
	for _, text := range texts {
		operations = append(operations, Operation{Text: text, Shared: true})
	}
	return operations
}

// byName lists the call of a method, or the reading and the setting of any other attribute.
func (c Class) byName(member Member) []Operation {
	name := member.Name
	isInternal := slices.Contains(internals, name)
	if !isPublic(name) && !isInternal && !slices.Contains(calledByName, name) {
		return nil
	}
	isBuffering := slices.Contains(buffering, name)
	if !member.IsCallable {
		return []Operation{{Text: "obj." + name, Shared: !isBuffering}, {Text: "obj." + name + " = " + hole}}
	}
	isOpaque := c.IsTextStream && slices.Contains(positions, name)
	return []Operation{{Text: "obj." + name + "(", Shared: !isInternal && !isBuffering && !isOpaque}}
}

// base returns an expression for the class that has the method.
func (o Overridden) base() string {
	if o.Builtin != "" {
		return o.Builtin
	}
	return fmt.Sprintf("type(obj).__mro__[%d]", o.Depth)
}

func isPublic(name string) bool { return !strings.HasPrefix(name, "_") }

func isOperator(name string) bool {
	return slices.ContainsFunc(operators, func(f form) bool { return f.member == name })
}
