package findings

import (
	"errors"
	"regexp"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// The questions that a reproducer can ask. The templates and the drafter of internal/bugreport use these names, and
// stored reproducers report them as the field check.
const (
	checkValue     = "value"     // Is the result the model's?
	checkException = "exception" // Is the exception's class the model's?
	checkMessage   = "message"   // Is its message the model's?
	checkWarnings  = "warnings"  // Are the warnings the model's?
	checkArgument  = "argument"  // Are the arguments left as the model leaves them?
	checkStates    = "states"    // Does each failed allocation leave a state that the model allows?
	checkAnswer    = "answer"    // Does a call still answer as it did when it made a statement false?

	checkAttributes = "attributes" // Is the exception of the model's class, with the model's attributes?

	// These have the names of their kinds of finding.
	checkCrash     = "crash"
	checkHang      = "hang"
	checkLeak      = "leak"
	checkTwin      = "twin"
	checkAllocator = "allocator"
)

// argumentAfter is what a call should leave in one of its arguments.
type argumentAfter struct {
	Index int
	After value.Value
}

// chooseCheck decides what the reproducer asks, or says why the finding can have none.
func (r *reproducer) chooseCheck() error {
	switch {
	case r.Kind == "model-fault":
		return errors.New("a model-fault is in the model, so CPython has nothing to reproduce\n" +
			"  mend the model, and run it again")
	case r.Script:
		r.Check = r.Kind
		return r.checkCaseFits()
	case r.Falsehood != nil:
		return r.addCallChecks()
	case r.Kind == "property":
		r.Check = checkAnswer
		if r.Observed.After != (value.Value{}) {
			r.Arguments = []argumentAfter{{Index: 0, After: r.Observed.After.Items()[0]}}
		}
	case r.Aspect == 0, r.Kind == checkTwin, r.Kind == checkAllocator:
		r.Check = r.Kind
	case r.FailAllocations:
		r.Check = checkStates
	case r.Expected.Status == value.TooLarge:
		return errors.New("the model's answer is too large to write into a reproducer\n" +
			"  narrow its domain, and run it again")
	case r.Aspect == value.AspectMessage:
		r.Check = checkMessage
	case r.Aspect == value.AspectWarnings:
		r.Check = checkWarnings
	case r.Aspect == value.AspectArguments:
		r.Check = checkArgument
		r.Arguments = r.argumentsToCheck()
	case r.Expected.Exception.Instance != value.Value{}:
		r.Check = checkAttributes
	case r.Expected.Status == value.Raised:
		r.Check = checkException
	default:
		r.Check = checkValue
	}
	return nil
}

var laterLineStart = regexp.MustCompile(`\n(.)`)

// addCallChecks writes a check for each call that made a statement false.
func (r *reproducer) addCallChecks() error {
	if len(r.Falsehood.Answers) == 0 {
		return errors.New("no answer of CPython's is known to make the statement false\n" +
			"  put the statement back, and run `leandiff audit`")
	}
	for _, answer := range r.Falsehood.Answers {
		call := &Finding{
			ID:     r.ID,
			Target: Target{Name: answer.Name, Model: r.Model},
			Kind:   r.Kind,
			Input:  answer.Input,
			Details: Details{
				Call:       answer.Call,
				Convention: answer.Convention,
				Modules:    answer.Modules,
				Stage:      Stage{OnTwin: answer.OnTwin, Sequence: answer.Sequence, Lazy: answer.Lazy},
				Observed:   answer.Result,
			},
		}
		// A careful sequence goes on after a statement that raises, as the audit's did.
		body, err := render(callTemplate, call, answer.Sequence)
		if err != nil {
			return err
		}
		r.CallsMade = append(r.CallsMade, call.byPosition())
		r.CallChecks = append(r.CallChecks, laterLineStart.ReplaceAllString(body, "\n    $1"))
	}
	return nil
}

// argumentsToCheck returns the arguments that must be right for the fault to be gone. Those that CPython left right
// count too, unless the reproducer cannot expect to see them as they were stored: a call may use up an iterator, and a
// terminal's screen depends on when the keys arrive.
func (r *reproducer) argumentsToCheck() []argumentAfter {
	expected := r.argumentsAfter(r.Expected)
	observed := r.argumentsAfter(r.Observed)
	given := r.argumentsAfter(value.Result{})
	var checked []argumentAfter
	for i, after := range expected {
		differs := i >= len(observed) || after != observed[i]
		isScreen := r.Terminal && i == 0
		isPlain := i < len(given) && !isMadeByCode(given[i])
		if differs || isPlain && !isScreen {
			checked = append(checked, argumentAfter{Index: i, After: after})
		}
	}
	return checked
}

// isMadeByCode reports whether a value is, or holds, an iterator or another argument that is more than its data.
func isMadeByCode(v value.Value) bool {
	switch v.Class() {
	case value.Iterator, value.Expression, value.Hostile, value.Function:
		return true
	}
	return hasObject(v) && slices.ContainsFunc(v.Items(), isMadeByCode)
}

// argumentsAfter returns the arguments as one side left them. For the zero Result, that is as they were given.
func (r *reproducer) argumentsAfter(result value.Result) []value.Value {
	if result.After != (value.Value{}) {
		return result.After.Items()
	}
	args := r.Input.Args()
	if !r.Sequence || args[len(args)-1].Len() == 0 {
		return args
	}
	// The call that shows the fault is the sequence's last statement.
	statements := args[len(args)-1].Items()
	_, args = statements[len(statements)-1].Code()
	return args
}
