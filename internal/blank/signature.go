package blank

// This file decides what a file declares: the model's arguments and shape, and a structure for its class.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// file is what is to be written.
type file struct {
	*callable
	// structure is nil unless the callable's class needs one.
	structure *structure
	// maker is the model that makes an object with a hidden state. It is nil for any other class.
	maker *definition
	model definition
	notes []string
}

// structure stands for the instances of a class.
type structure struct {
	name string
	// fields are empty if the state is hidden.
	fields []binder
}

// definition is a model without its body.
type definition struct {
	callable, name string
	// pythonTypes is its signature option, or is empty.
	pythonTypes string
	binders     []binder
	shape       string
}

// binder is an argument or a field. Its value is its default, or is empty.
type binder struct{ name, leanType, value string }

func (b binder) String() string {
	if b.value == "" {
		return identifier(b.name) + " : " + b.leanType
	}
	return identifier(b.name) + " : " + b.leanType + " := " + b.value
}

// receiver says how self is passed to the methods of a class.
type receiver struct {
	leanType string
	// pythonType is for the signature option, where the Lean type stands for another class by itself.
	pythonType string
	// isState is set if methods may change it.
	isState bool
}

// builtInReceivers has those that leanType does not give, or that may change.
var builtInReceivers = map[string]receiver{
	"list":      {leanType: "List PyVal", isState: true},
	"dict":      {leanType: "PyDict PyVal PyVal", isState: true},
	"set":       {leanType: "PySet PyVal", isState: true},
	"bytearray": {leanType: "ByteArray", pythonType: "bytearray", isState: true},
	"frozenset": {leanType: "List PyVal", pythonType: "frozenset"},
	"object":    {leanType: anyValue},
}

// specialResults are what Python requires of some special methods.
var specialResults = map[string]string{
	"__len__": "Int", "__hash__": "Int", "__index__": "Int", "__int__": "Int", "__float__": "Float", "__bool__": "Bool",
	"__contains__": "Bool", "__repr__": "PyStr", "__str__": "PyStr", "__format__": "PyStr",
}

func fileFor(c *callable) *file {
	f := &file{callable: c, model: definition{callable: c.name, name: lowerCamel(c.name)}}
	self := f.addClass()
	classes := map[string]string{}
	if f.structure != nil && f.structure.fields != nil {
		classes[c.class.typeName] = f.structure.name
	}
	result := leanType(c.returns, classes)
	if special := specialResults[lastPart(c.name)]; c.takesSelf && special != "" {
		result = special
	}

	if c.returns.name == value.Steps {
		f.note("Give each iterable the type `PyIter α`, so that its pulls are compared. See docs/iterators.md.")
	}

	parameters := c.parameters
	selfName := "self"
	if c.takesSelf && len(parameters) > 0 && parameters[0].kind != morePositional {
		selfName = parameters[0].name
		parameters = parameters[1:]
	}
	f.model.binders = f.bindersFor(c.isKnown, parameters, classes)
	f.model.shape = "Py " + parenthesised(result)
	if !c.takesSelf {
		return f
	}

	if self.pythonType != "" {
		f.model.pythonTypes = self.pythonType + strings.Repeat(", object", len(f.model.binders))
	}
	if self.isState {
		f.model.shape = "PyM " + parenthesised(self.leanType) + " " + parenthesised(result)
	} else {
		f.model.binders = slices.Insert(f.model.binders, 0, binder{name: selfName, leanType: self.leanType})
	}
	return f
}

// addClass gives the callable's class a structure if it needs one, and returns how its instances are passed.
//
// A class that keeps its constructor's arguments as attributes suits @[pyclass]. Any other has a hidden state, which
// only its methods need a structure for.
func (f *file) addClass() receiver {
	c := f.class
	if c == nil {
		return receiver{}
	}
	if self, isBuiltIn := builtInReceivers[c.typeName]; isBuiltIn {
		return self
	}
	if name := leanType(pythonType{name: c.typeName}, nil); name != anyValue {
		return receiver{leanType: name}
	}

	name := structureName(c.name)
	if fields := fieldsOf(c.constructor); fields != nil {
		f.structure = &structure{name: name, fields: fields}
		f.note("The fields of %s are guessed from the constructor. Each must be an attribute too.", name)
		if f.takesSelf {
			f.note("If the method changes self, drop that argument and return `PyM %s …`.", name)
		}
		return receiver{leanType: name}
	}
	if !f.takesSelf {
		return receiver{}
	}
	f.structure = &structure{name: name}
	f.note("%s has a hidden state. Give it fields, and add the methods that show that state.", name)
	if !c.constructor.isKnown {
		f.note("Python gives no signature for %s. Give the model that makes it the documented parameters.", c.name)
	}
	// The model that makes an object may leave nothing out but for a default.
	parameters := lists.Filter(c.constructor.parameters, func(p parameter) bool {
		return (p.hasDefault || !p.isOptional) && p.kind != morePositional && p.kind != moreKeywords
	})
	f.maker = &definition{callable: c.name, name: "new" + name, shape: "Py " + name}
	f.maker.binders = f.bindersFor(true, parameters, nil)
	return receiver{leanType: name, isState: true}
}

// structureName returns a name that hides none of the types that the file may use.
func structureName(class string) string {
	name := upperCamel(lastPart(class))
	used := strings.Fields("Unit Bool Int Float ByteArray Rat List Option")
	if slices.Contains(used, name) || strings.HasPrefix(name, "Py") || identifier(name) != name {
		return identifier("Own" + name)
	}
	return name
}

// fieldsOf returns a field for each parameter that a constructor keeps. It returns nil unless those make an instance.
func fieldsOf(constructor signature) (fields []binder) {
	for _, p := range constructor.parameters {
		switch {
		case p.kind == morePositional, p.kind == moreKeywords:
		case p.isKept && p.kind != positionalOnly:
			fields = append(fields, binderFor(p, nil))
		case !p.isOptional:
			return nil
		}
	}
	return fields
}

func binderFor(p parameter, classes map[string]string) binder {
	b := binder{name: p.name, leanType: leanType(p.annotation, classes)}
	if p.hasDefault {
		b.leanType, b.value = withDefault(b.leanType, p.defaultValue)
	}
	return b
}

// bindersFor returns a model's arguments.
func (f *file) bindersFor(isKnown bool, parameters []parameter, classes map[string]string) (binders []binder) {
	if !isKnown {
		f.note("Python gives no signature for %s. Replace args by the parameters that its documentation has.", f.name)
		return []binder{{name: "args", leanType: "PyArgs " + anyValue}}
	}
	hasStar := slices.ContainsFunc(parameters, func(p parameter) bool { return p.kind == morePositional })
	// Once an argument is left out, those after it go by keyword. One that cannot must then be left out too.
	followsOptional := false
	for _, p := range parameters {
		b := binderFor(p, classes)
		lacksValue := p.isOptional && !p.hasDefault
		switch {
		case p.kind == moreKeywords:
			f.note("Add an argument for each keyword that **%s should be given.", p.name)
			continue
		case p.kind == morePositional:
			b.leanType = "PyArgs " + parenthesised(b.leanType)
		case lacksValue && hasStar && p.kind != keywordOnly:
			f.note("Give %s its default, which is no plain value.", p.name)
		case lacksValue, followsOptional && p.kind == positionalOnly:
			b.leanType = "PyOptional " + parenthesised(b.leanType)
			b.value = ".omitted"
			followsOptional = true
		}
		binders = append(binders, b)
	}
	return binders
}

func (f *file) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}
