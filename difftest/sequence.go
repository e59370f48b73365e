package difftest

import (
	"math"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// statementsOf returns the arguments of a call sequence that make its object, and its statements.
func statementsOf(in value.Input) (args, statements []value.Value) {
	args = in.Args()
	return args[:len(args)-1], args[len(args)-1].Items()
}

func sequenceOf(args, statements []value.Value) value.Input {
	return value.Call(append(args, value.NewContainer(value.List, statements...))...)
}

// observed returns an input as the sides run it: with the observers after each statement.
func (t *Target) observed(in value.Input) value.Input {
	if len(t.Observers) == 0 {
		return in
	}
	args, statements := statementsOf(in)
	var all []value.Value
	for _, statement := range statements {
		all = append(append(all, statement), t.Observers...)
	}
	return sequenceOf(args, all)
}

// upTo returns a sequence that ends in the statement which has this step in its outcome.
func (t *Target) upTo(in value.Input, step int) value.Input {
	args, statements := statementsOf(in)
	each := 1 + len(t.Observers)
	if step == 0 || step > each*len(statements) {
		return in // It failed as the object was made, or freed.
	}
	statements = statements[:(step-1)/each+1]
	if observer := (step - 1) % each; observer > 0 {
		statements = append(statements, t.Observers[observer-1])
	}
	return sequenceOf(args, statements)
}

// settle judges the first step at which two outcomes differ, or else their last steps.
func (r *run) settle(t *trial, model, python value.Outcome) {
	t.model, t.python, t.step = model.Last(), python.Last(), len(python.Steps)-1
	if !r.Sequence {
		r.forgiveConsumption(t.input, t.python)
		if t.fault = r.judge(t.input, t.model, t.python); r.Source != nil {
			r.settleSourced(t)
		}
		return
	}
	for i := range min(len(model.Steps), len(python.Steps)) {
		a, b := &model.Steps[i], &python.Steps[i]
		if r.Against.hasModel() && i > 0 && b.After != (value.Value{}) {
			// The worker shows a statement's arguments afterwards whether they changed or not.
			_, statements := statementsOf(r.observed(t.input))
			_, parts := statements[i-1].Code()
			r.forgiveConsumption(value.Call(parts...), b)
			if b.After == value.NewContainer(value.Tuple, parts...) {
				b.After = value.Value{}
			}
		}
		if a.Status.Answered() && b.Status.Answered() && r.judge(t.input, a, b) != (fault{}) {
			t.model, t.python, t.step = a, b, i
			break
		}
	}
	if t.model.Status == value.Crashed {
		t.step = len(model.Steps) - 1
	}
	if t.fault = r.judge(t.input, t.model, t.python); t.fault.kind == Twin && isLeftOpen(t.input, t.step) {
		t.fault = fault{}
	}
	if t.fault != (fault{}) && t.fault.cause != causeWrongType && t.fault.kind != ModelFault {
		t.fault.where = r.operationAt(t.input, t.step)
	}
}

// isLeftOpen reports whether the documentation leaves open what a step does: it is on an object
// that has been closed, or takes from an iterator whose object has been used since it was made.
func isLeftOpen(in value.Input, step int) bool {
	_, statements := statementsOf(in)
	isStale, takes, last := false, false, ""
	for _, statement := range statements[:min(step, len(statements))] {
		if last == "obj.close()" {
			return true
		}
		last, _ = statement.Code()
		takes = !strings.Contains(last, "obj") && strings.Contains(last, "it)")
		isStale = !strings.HasPrefix(last, "it = ") && (isStale || strings.Contains(last, "obj"))
	}
	return isStale && takes
}

// operationAt names what a sequence did at a step.
func (t *Target) operationAt(in value.Input, step int) string {
	_, statements := statementsOf(t.observed(in))
	switch {
	case t.FailAllocations:
		step = len(statements)
	case step == 0:
		return "the making of the object"
	case step > len(statements):
		return "the freeing of the object"
	}
	return operationOf(statements[step-1])
}

// operationOf names a statement, whatever its arguments and their number.
func operationOf(statement value.Value) string {
	text, _ := statement.Code()
	if at := strings.LastIndexByte(text, '('); at > 0 && strings.Contains(text[:at], "obj.") && !strings.Contains(text, " = ") {
		return text[:at]
	}
	return strings.ReplaceAll(text, value.Hole, "_")
}

// isEchoOf reports whether a new finding of a sequence only shows an old one's cause in another
// statement: both need a character beyond ASCII, or the same several steps; or the old one's
// steps, if it has any, lead both to one exception.
func isEchoOf(old, finding *Finding) bool {
	history := func(f *Finding) (operations []string) {
		_, statements := statementsOf(f.Input)
		for _, statement := range statements[:max(len(statements)-1, 0)] {
			operations = append(operations, operationOf(statement))
		}
		return operations
	}
	if old.Kind != finding.Kind || old.IsMinor || finding.IsMinor || old.Aspect == 0 {
		return false
	}
	if len(history(old)) == 0 {
		return old.Model.Status == value.Raised && old.Model.Exception == finding.Model.Exception && old.CPython.Status == finding.CPython.Status
	}
	if isBeyondASCII(old.Input.Steps[0].Args) && isBeyondASCII(finding.Input.Steps[0].Args) {
		return true
	}
	sameSide := func(a, b value.Result) bool {
		return a.Status == value.Raised && a.Exception.Class == b.Exception.Class
	}
	later := history(finding)
	if len(later) > 1 && slices.Equal(later, history(old)) {
		return true
	}
	// Memory that one step leaves unset shows in any step that reads it.
	return (old.Kind == Allocator || sameSide(old.CPython, finding.CPython) || sameSide(old.Model, finding.Model) && old.Model.Exception == finding.Model.Exception) &&
		!slices.ContainsFunc(history(old), func(operation string) bool { return !slices.Contains(later, operation) })
}

func isBeyondASCII(v value.Value) bool {
	if v.Kind() == value.Str {
		return len(v.Text()) > v.Len()
	}
	return slices.ContainsFunc(v.Items(), isBeyondASCII)
}

// staysSmall reports whether a sequence cannot make its object huge, as a few small repeats in a row can.
func staysSmall(in value.Input) bool {
	var growth func(v value.Value) float64
	growth = func(v value.Value) float64 {
		switch {
		case v.Class() == value.Hostile:
			return math.Inf(1) // It may lie, or repeat the step.
		case v.Kind() == value.Int:
			n, _ := v.BigInt().Float64()
			return max(math.Abs(n), 1)
		}
		product := 1.0
		for _, item := range v.Items() {
			product *= growth(item)
		}
		return product
	}
	return growth(in.Steps[0].Args) < 1000
}

// dropEchoes counts to the findings so far the failures that only repeat them, and reports whether none is left.
func (r *run) dropEchoes(p *pile) bool {
	p.failures = slices.DeleteFunc(p.failures, func(f *failure) bool {
		echo := Finding{Kind: p.fault.kind, Input: r.upTo(f.input, f.step)}
		i := slices.IndexFunc(r.report.Findings, func(old Finding) bool { return isEchoOf(&old, &echo) })
		if i >= 0 {
			r.report.Findings[i].Count++
		}
		return i >= 0
	})
	return len(p.failures) == 0
}
