package value

import (
	"fmt"
	"slices"
	"strings"
)

// The classes that the result of a lazy model is made of. CPython's iterator is seen in the same way for such a model.
const (
	// Steps is the first steps of an iterator, as (outcomes, pulls). There is an outcome for each call of next. The
	// pulls have one list more, since they start with the call that made the iterator. Each list says how often each
	// iterator among that call's arguments had been asked for an item by then.
	Steps = "<steps>"
	// RaisedStep is (class, message): the outcome of a step that raised. That of any other step is its item.
	RaisedStep = "<raised>"
)

// NewSteps returns a value of the class Steps.
func NewSteps(outcomes, pulls []Value) Value {
	return NewObject(Steps, NewContainer(Tuple, NewContainer(List, outcomes...), NewContainer(List, pulls...)))
}

// Steps undoes NewSteps. It reports false for any other value.
func (v Value) Steps() (outcomes, pulls []Value, ok bool) {
	if v.Kind() != Object || v.Class() != Steps {
		return nil, nil, false
	}
	return splitSteps(v.observed())
}

func splitSteps(observed Value) (outcomes, pulls []Value, ok bool) {
	fields := fieldsOf(observed)
	if len(fields) != 2 || fields[0].Kind() != List || fields[1].Len() != fields[0].Len()+1 {
		return nil, nil, false
	}
	return fields[0].Items(), fields[1].Items(), fields[1].Kind() == List
}

// NewRaisedStep returns the outcome of a step that raised.
func NewRaisedStep(e Exception) Value {
	return NewObject(RaisedStep, NewContainer(Tuple, NewText(Str, e.Class), e.Message))
}

// RaisedStep undoes NewRaisedStep. It reports false for any other value.
func (v Value) RaisedStep() (Exception, bool) {
	if v.Kind() != Object || v.Class() != RaisedStep {
		return Exception{}, false
	}
	fields := fieldsOf(v.observed())
	if len(fields) != 2 || !isStr(fields[0]) {
		return Exception{}, false
	}
	return Exception{Class: fields[0].Text(), Message: fields[1]}, true
}

// Stop returns the outcome of a step that met the iterator's end.
func Stop() Value { return NewRaisedStep(Exception{Class: "StopIteration", Message: NewText(Str, "")}) }

// Of more than mostShownSteps, only the first and the last are shown. A finding's fault is in its last.
const (
	mostShownSteps  = 16
	firstShownSteps = 2
	lastShownSteps  = 3
)

// stepsText returns the first steps of an iterator as people read them. Where no argument is an iterator, it leaves out
// the pulls:
//
//	<step 0: pulls [0]; step 1: yields 5, pulls [1]; step 2: stops, pulls [2]>
//	<step 1: yields 5; step 2: raises ValueError('bad')>
func stepsText(outcomes, pulls []Value) string {
	var steps []string
	if pulls[0].Len() > 0 {
		steps = append(steps, "step 0: pulls "+pulls[0].String())
	}
	for i, outcome := range outcomes {
		text := fmt.Sprintf("step %d: %s", i+1, outcomeText(outcome))
		if pulls[i+1].Len() > 0 {
			text += ", pulls " + pulls[i+1].String()
		}
		steps = append(steps, text)
	}
	if len(steps) == 0 {
		return "<step 0: pulls []>"
	}
	if len(steps) > mostShownSteps {
		steps = slices.Replace(steps, firstShownSteps, len(steps)-lastShownSteps, "...")
	}
	return "<" + strings.Join(steps, "; ") + ">"
}

func outcomeText(outcome Value) string {
	if outcome == Stop() {
		return "stops"
	}
	if exception, ok := outcome.RaisedStep(); ok {
		return "raises " + exception.String()
	}
	return "yields " + outcome.String()
}
