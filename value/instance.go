package value

import (
	"slices"
	"strings"
)

// Pyclass is a Python class as a model sees it: by some of its attributes, which are its fields.
//
// An instance is an Object of which the tuple of its fields is observed. Its Class is the text of its Pyclass, so a
// value says by itself how it is made and read. That text is stored, and never changes:
//
//	fractions.Fraction(numerator, denominator)
//	range(start, stop) lambda a, b: range(a, b)
type Pyclass struct {
	// Name is the dotted name of the class.
	Name   string
	Fields []string
	// Make is a Python function of the fields that makes an instance. If it is empty, the class is called.
	Make string
}

// ParsePyclass reads the class of an Object, and reports whether that is an instance of a Pyclass.
func ParsePyclass(class string) (Pyclass, bool) {
	name, rest, _ := strings.Cut(class, "(")
	fields, maker, isClosed := strings.Cut(rest, ")")
	if !isClosed {
		return Pyclass{}, false
	}
	return Pyclass{Name: name, Fields: identifiersIn(fields), Make: strings.TrimSpace(maker)}, true
}

func identifiersIn(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '=' })
}

// Making returns the Python that makes an instance, given an expression for each field.
func (c Pyclass) Making(fields []string) string {
	switch {
	case c.Name == "types.NotImplementedType":
		return "NotImplemented"
	case c.IsEnum():
		return c.Name + "[" + strings.Join(fields, ", ") + "]"
	case c.Make == "":
		return c.Name + "(" + c.keywords(fields) + ")"
	case c.makeTakesKeywords():
		return "(" + c.Make + ")(" + c.keywords(fields) + ")"
	}
	return "(" + c.Make + ")(" + strings.Join(fields, ", ") + ")"
}

// IsEnum reports whether the instances are the members of an enum, each known by its name.
func (c Pyclass) IsEnum() bool { return c.Make == "lambda name: "+c.Name+"[name]" }

// keywords returns the fields as keyword arguments. A name or an expression that has no match is left out.
func (c Pyclass) keywords(fields []string) string {
	pairs := make([]string, min(len(fields), len(c.Fields)))
	for i := range pairs {
		pairs[i] = c.Fields[i] + "=" + fields[i]
	}
	return strings.Join(pairs, ", ")
}

// makeTakesKeywords reports whether Make is a lambda that names all the fields, or that takes any keyword.
func (c Pyclass) makeTakesKeywords() bool {
	head, _, _ := strings.Cut(c.Make, ":")
	parameters, isLambda := strings.CutPrefix(head, "lambda")
	if !isLambda || strings.Contains(parameters, "/") {
		return false
	}
	names := identifiersIn(parameters)
	isUnnamed := func(field string) bool { return !slices.Contains(names, field) }
	return strings.Contains(parameters, "**") || !slices.ContainsFunc(c.Fields, isUnnamed)
}

// Pyclasses returns the Class of each instance in the value, at any depth.
func (v Value) Pyclasses() []string {
	if !strings.Contains(v.wire, objectPrefix) {
		return nil
	}
	var classes []string
	if class := v.Class(); strings.Contains(class, ")") {
		classes = append(classes, class)
	}
	for _, item := range v.Items() {
		classes = append(classes, item.Pyclasses()...)
	}
	return classes
}

// Size returns the bytes of data in the value. The text of an instance's class is none, however long it is.
func (v Value) Size() int {
	// It is asked of every input, so it searches the bytes and takes nothing apart. Data that looks like the start of
	// an instance only makes the answer a little too small.
	size := len(v.wire)
	for rest := v.wire; ; {
		_, rest, _ = strings.Cut(rest, objectPrefix)
		if len(rest) < headerSize {
			return size
		}
		class := rest[headerSize:min(headerSize+int(uint32At(rest, 1)), len(rest))]
		if strings.Contains(class, ")") {
			size -= len(class)
			rest = rest[headerSize+len(class):]
		}
	}
}

// Size returns the bytes of data in the input, as Value.Size counts them.
func (in Input) Size() (size int) {
	for _, step := range in.Steps {
		size += step.Args.Size()
	}
	return size
}

// attributesOf returns the fields of an instance as keyword arguments.
func attributesOf(instance Value) string {
	class, isInstance := ParsePyclass(instance.Class())
	if !isInstance {
		return ""
	}
	return class.keywords(literalsOf(instance.observed().Items()))
}
