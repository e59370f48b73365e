package difftest

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// forgiveConsumption undoes in CPython's result the using up of iterators, which
// is what they are passed for. A model that has one as its state must say how far it got.
func (t *Target) forgiveConsumption(in value.Input, python *value.Result) {
	if !t.Against.hasModel() || python.After == (value.Value{}) || in.Steps[0].Args.Kinds()&(1<<value.Object) == 0 {
		return
	}
	after := python.After.Items()
	for i, arg := range in.Args() {
		if i > 0 || !t.Stateful {
			after[i] = withIteratorsOf(arg, after[i])
		}
	}
	if python.After = value.NewContainer(value.Tuple, after...); python.After == in.Steps[0].Args {
		python.After = value.Value{}
	}
}

func withIteratorsOf(before, after value.Value) value.Value {
	if before.Class() == value.Iterator && after.Class() == value.Iterator {
		return before
	}
	old, items := before.Items(), after.Items()
	if len(items) == 0 || len(items) != len(old) {
		return after
	}
	for i := range items {
		items[i] = withIteratorsOf(old[i], items[i])
	}
	return after.WithItems(items)
}

// difference says how two results differ. The cause is empty if they agree, or cannot be compared.
func difference(model, python *value.Result, against Against) (aspect value.Aspect, cause string) {
	switch {
	case against.hasModel() && (model.Status == value.TooLarge && isModest(python) || python.Status == value.TooLarge && isModest(model)):
		return value.AspectResult, "one side returns far more than the other"
	case !model.Status.Answered() || !python.Status.Answered():
		return 0, ""
	case model.Status != python.Status,
		model.Status == value.Raised && !namesClass(model.Exception.Class, python.Exception.Class):
		names := comparisons[against].names
		return value.AspectResult, names[0] + " " + ending(python) + ", " + names[1] + " " + ending(model)
	case model.Status == value.Raised && !sameMessage(model.Exception.Message, python.Exception.Message):
		return value.AspectMessage, "the message of " + python.Exception.Class + " differs"
	case model.Value.Kind() != python.Value.Kind():
		return value.AspectResult, "the type of the result differs"
	case !sameValue(model.Value, python.Value):
		return value.AspectResult, "the result differs"
	case model.After != python.After && !sameValue(model.After, python.After):
		return value.AspectArguments, "the arguments differ afterwards"
	case !slices.EqualFunc(model.Warnings, python.Warnings, sameException):
		return value.AspectWarnings, "the warnings differ"
	}
	return 0, ""
}

// isModest reports whether a result is so far below the size limit that it cannot equal one above it.
func isModest(r *value.Result) bool {
	return r.Status.Answered() && len(r.Value.Wire())+len(r.After.Wire())+len(r.Exception.Message.Wire()) < value.MaxOutcome/32
}

func ending(r *value.Result) string {
	if r.Status == value.Raised {
		return "raises " + r.Exception.Class
	}
	return "returns"
}

// namesClass reports whether a model's name stands for CPython's class. It may
// leave out the module, or give the public one: json.JSONDecodeError for
// json.decoder.JSONDecodeError, and csv.Error for _csv.Error.
func namesClass(name, class string) bool {
	if name == class || strings.HasSuffix(class, "."+name) || name == "builtins."+class {
		return true
	}
	module, short, _ := strings.Cut(name, ".")
	return short != "" && strings.HasSuffix(class, "."+short) && strings.HasPrefix(strings.TrimPrefix(class, "_"), module+".")
}

func sameMessage(model, python value.Value) bool {
	return model.Kind() == value.None || model == python
}

func sameException(model, python value.Exception) bool {
	return namesClass(model.Class, python.Class) && sameMessage(model.Message, python.Message)
}

// sameValue is ==, but for the exception that ends an iterator, which is compared as any other is.
func sameValue(model, python value.Value) bool {
	if model == python {
		return true
	}
	if model.Kinds()&(1<<value.Object) == 0 || model.Class() != python.Class() {
		return false
	}
	a, b := model.Items(), python.Items()
	if model.Class() != value.Iterator {
		return len(a) > 0 && slices.EqualFunc(a, b, sameValue)
	}
	if a, b = a[0].Items(), b[0].Items(); len(a) != 2 || !sameValue(a[0], b[0]) {
		return false
	}
	endA, endB := a[1].Items(), b[1].Items()
	return a[1] == b[1] || len(endA) == 2 && len(endB) == 2 && endA[0].Kind() == value.Str &&
		sameException(value.Exception{Class: endA[0].Text(), Message: endA[1]}, value.Exception{Class: endB[0].Text(), Message: endB[1]})
}

// leavesUnchecked reports whether a model's result has a message that is not compared.
func leavesUnchecked(model *value.Result) bool {
	if model.Value.Kind() == value.Object && model.Value.Class() == value.Iterator {
		if parts := model.Value.Items()[0].Items(); len(parts) == 2 && parts[1].Len() == 2 && parts[1].Kind() == value.Tuple {
			return parts[1].Items()[1].Kind() == value.None
		}
	}
	return model.Exception.Message.Kind() == value.None ||
		slices.ContainsFunc(model.Warnings, func(w value.Exception) bool { return w.Message.Kind() == value.None })
}
