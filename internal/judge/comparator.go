package judge

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// comparator is the one comparator. Its fields only word the fault; they do not change what counts as a difference.
type comparator struct {
	kind                  Kind
	pythonName, modelName string
}

// compare returns the first way in which two results differ. It finds none if either is no answer.
func (c comparator) compare(model, python *value.Result) Fault {
	differs := func(aspect value.Aspect, cause string) Fault {
		return Fault{Kind: c.kind, Cause: cause, Aspect: aspect}
	}
	raised := model.Status == value.Raised
	stepsCause := c.stepsCause(model.Value, python.Value)
	switch {
	case !model.Status.Answered() || !python.Status.Answered():
		return Fault{}
	case model.Status != python.Status, raised && !sameClass(model.Exception, python.Exception):
		return differs(value.AspectResult, c.pythonName+" "+ending(python)+", "+c.modelName+" "+ending(model))
	case hasInstance(model.Exception) && !sameValue(model.Exception.Instance, python.Exception.Instance):
		return differs(value.AspectResult, "the attributes of "+python.Exception.Class+" differ")
	case raised && !sameMessage(model.Exception, python.Exception):
		return differs(value.AspectMessage, "the message of "+python.Exception.Class+" differs")
	case stepsCause != "":
		return differs(value.AspectResult, stepsCause)
	case model.Value.Kind() != python.Value.Kind():
		return differs(value.AspectResult, "the type of the result differs")
	case !sameValue(model.Value, python.Value):
		return differs(value.AspectResult, "the result differs")
	case !sameValue(model.After, python.After):
		return differs(value.AspectArguments, "the arguments differ afterwards")
	case !slices.EqualFunc(model.Warnings, python.Warnings, sameException):
		return differs(value.AspectWarnings, "the warnings differ")
	}
	return Fault{}
}

// compareLoosely is compare for two implementations of Python, whose messages and warnings need not agree.
func (c comparator) compareLoosely(model, python *value.Result) Fault {
	looseModel := *model
	looseModel.Exception.Message = value.NewNone()
	looseModel.Warnings = nil
	loosePython := *python
	loosePython.Warnings = nil
	return c.compare(&looseModel, &loosePython)
}

// DiffersBeyondMessages reports whether a wrong copy gave an answer that differs from the right
// result in more than the message of an exception or a warning. Of an iterator's first steps, only the last counts.
func DiffersBeyondMessages(right, wrong value.Result) bool {
	if !wrong.Status.Answered() {
		return false
	}
	if !right.Status.Answered() {
		return true
	}
	right.Value = lastStep(right.Value)
	wrong.Value = lastStep(wrong.Value)
	wrong.Exception.Message = value.NewNone()
	wrong.Warnings = slices.Clone(wrong.Warnings)
	for i := range wrong.Warnings {
		wrong.Warnings[i].Message = value.NewNone()
	}
	return comparator{}.compare(&wrong, &right).Found()
}

func ending(result *value.Result) string {
	if result.Status == value.Raised {
		return "raises " + result.Exception.Class
	}
	return "returns"
}

// hasInstance reports whether an exception is of a class that the model has a type for.
func hasInstance(e value.Exception) bool { return e.Instance != value.Value{} }

// sameClass reports whether a model raises the class that CPython does. If the model raises an instance, the worker
// has compared the classes themselves, under whatever names.
func sameClass(model, python value.Exception) bool {
	if hasInstance(model) {
		return model.Instance.Class() == python.Instance.Class()
	}
	return namesClass(model.Class, python.Class)
}

// namesClass reports whether a model's name stands for CPython's class. It may
// leave out the module, or give the public one: json.JSONDecodeError for
// json.decoder.JSONDecodeError, and csv.Error for _csv.Error.
func namesClass(name, class string) bool {
	if name == class || strings.HasSuffix(class, "."+name) || name == "builtins."+class {
		return true
	}
	module, shortName, _ := strings.Cut(name, ".")
	sameName := shortName != "" && strings.HasSuffix(class, "."+shortName)
	sameModule := strings.HasPrefix(strings.TrimPrefix(class, "_"), module+".")
	return sameName && sameModule
}

func sameMessage(model, python value.Exception) bool {
	return model.Message.Kind() == value.None || model.Message == python.Message
}

func sameException(model, python value.Exception) bool {
	return namesClass(model.Class, python.Class) && sameMessage(model, python)
}

// sameValue is ==, but for the exception that ends an iterator, which is compared as any other is.
func sameValue(model, python value.Value) bool {
	if model == python {
		return true
	}
	if !holdsObject(model) || model.Kind() != python.Kind() || model.Class() != python.Class() {
		return false
	}
	if model.Class() == value.Iterator {
		return sameIterator(model, python)
	}
	if model.Class() == value.RaisedStep {
		return sameRaisedStep(model, python)
	}
	items := model.Items()
	return len(items) > 0 && slices.EqualFunc(items, python.Items(), sameValue)
}

func sameIterator(model, python value.Value) bool {
	modelItems, modelEnd, modelOK := splitIterator(model)
	pythonItems, pythonEnd, pythonOK := splitIterator(python)
	if !modelOK || !pythonOK || !sameValue(modelItems, pythonItems) {
		return false
	}
	if modelEnd == pythonEnd {
		return true
	}
	modelException, modelRaises := exceptionIn(modelEnd)
	pythonException, pythonRaises := exceptionIn(pythonEnd)
	return modelRaises && pythonRaises && sameException(modelException, pythonException)
}

// splitIterator returns what is observed of an iterator: its items, and its end, which is None or (class, message).
func splitIterator(v value.Value) (items, end value.Value, ok bool) {
	if v.Kind() != value.Object || v.Class() != value.Iterator {
		return items, end, false
	}
	observed := v.Items()[0].Items()
	if len(observed) != 2 {
		return items, end, false
	}
	return observed[0], observed[1], true
}

// exceptionIn reads the end of an iterator as an exception.
func exceptionIn(end value.Value) (value.Exception, bool) {
	pair := end.Items()
	if len(pair) != 2 || pair[0].Kind() != value.Str {
		return value.Exception{}, false
	}
	return value.Exception{Class: pair[0].Text(), Message: pair[1]}, true
}

// holdsObject reports whether there is an Object in a value, at any depth. Most values have none, and this is quick.
func holdsObject(v value.Value) bool { return v.Kinds()&(1<<value.Object) != 0 }
