package judge

// This file finds the messages that a model leaves unchecked, wherever the comparator lets one pass.

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// LeavesUnchecked reports whether a model's result has a message that is not compared.
func LeavesUnchecked(model *value.Result) bool {
	return isUnchecked(model.Exception) || slices.ContainsFunc(model.Warnings, isUnchecked) ||
		holdsUnchecked(model.Value) || holdsUnchecked(model.After)
}

// isUnchecked reports whether a model's exception or warning stands for any of its class, as one with no fields does.
func isUnchecked(model value.Exception) bool {
	hasFields := hasInstance(model) && model.Instance.Items()[0].Len() > 0
	return model.Message.Kind() == value.None && !hasFields
}

// holdsUnchecked reports whether a value holds an iterator that raises such an exception, at its end or at a step.
func holdsUnchecked(v value.Value) bool {
	if !holdsObject(v) {
		return false
	}
	if exception, hasRaised := v.RaisedStep(); hasRaised {
		return isUnchecked(exception)
	}
	if items, end, isIterator := splitIterator(v); isIterator {
		exception, hasRaised := exceptionIn(end)
		return hasRaised && isUnchecked(exception) || holdsUnchecked(items)
	}
	return slices.ContainsFunc(v.Items(), holdsUnchecked)
}
