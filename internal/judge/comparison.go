package judge

import (
	"regexp"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Comparison holds the rules for one pair of results. A Judge asks it for a misbehaviour first,
// and for a difference only if there is none.
type Comparison interface {
	Profile() Profile
	// forgive takes out of CPython's result the effects that the other side need not have.
	forgive(in value.Input, python *value.Result)
	// misbehaviour finds what is wrong with how one side ended, whatever the other answered: a crash, a hang, a leak.
	misbehaviour(in value.Input, model, python *value.Result) Fault
	// difference finds a way in which the two answers should agree, and do not.
	difference(in value.Input, model, python *value.Result) Fault
}

// Profile is what a run needs to know of a Comparison.
type Profile struct {
	// CPythonAlone is set if there is no other side to ask.
	CPythonAlone bool
	// HasModel is set if the other side is a Lean model, which has probes, and says what is to be tested.
	HasModel bool
	// FailsAllocations is set if the sides answer with the states that failed allocations can leave.
	FailsAllocations bool

	// kind is that of a difference.
	kind Kind
	// modelMayVary and pythonMayVary are set if that side may answer otherwise each time that one fault shows.
	modelMayVary, pythonMayVary bool
}

// Watch returns the comparison with nothing: CPython must only not crash, hang or raise SystemError.
// The other comparisons embed it, and add their own rules.
func Watch() Comparison { return watch{} }

type watch struct{}

func (watch) Profile() Profile { return Profile{CPythonAlone: true} }

func (watch) forgive(value.Input, *value.Result) {}

func (watch) difference(value.Input, *value.Result, *value.Result) Fault { return Fault{} }

func (watch) misbehaviour(in value.Input, model, python *value.Result) Fault {
	switch {
	case python.Status == value.Declined:
		return Fault{} // The script is broken, so the input says nothing of the model.
	case model.Status == value.Declined:
		return Fault{Kind: KindModelFault, Cause: "the model declines the input"}
	case model.Status == value.Garbled:
		return Fault{Kind: KindModelFault, Cause: "the model's answer is malformed"}
	case model.Status == value.Panicked:
		return Fault{Kind: KindModelFault, Cause: panicCause(model)}
	case python.Status == value.Crashed:
		return crashOf(python)
	case mayHang(in, python) && !protocol.WasAsleep(python):
		// Only a model can say that a call which waits, as sleep and acquire do, should have returned.
		return Fault{Kind: KindHang, Cause: causeHang}
	case python.Status == value.Raised && python.Exception.Class == "SystemError":
		return Fault{Kind: KindLeak, Cause: causeSystemError}
	}
	return Fault{}
}

// mayHang reports whether CPython timed out on an input too small to be merely slow.
func mayHang(in value.Input, python *value.Result) bool {
	return python.Status == value.TimedOut && isSmall(in)
}

func crashOf(interpreter *value.Result) Fault {
	return Fault{Kind: KindCrash, Cause: "CPython dies with " + interpreter.Detail}
}

// panicSite finds the definition's name in the line that Lean's runtime prints for a panic.
var panicSite = regexp.MustCompile(`^PANIC at (\S+)`)

func panicCause(model *value.Result) string {
	if match := panicSite.FindStringSubmatch(model.Detail); match != nil {
		return "the model panics in " + match[1]
	}
	return "the model panics"
}

// Statement returns the comparison with a statement. The one side tests the statement on
// CPython's answers, and returns False where it is false.
func Statement() Comparison { return falsification{} }

type falsification struct{ watch }

func (f falsification) misbehaviour(in value.Input, model, python *value.Result) Fault {
	if python.Value == value.NewBool(false) {
		return Fault{Kind: KindProperty, Cause: "the statement is false", Aspect: value.AspectResult}
	}
	return f.watch.misbehaviour(in, model, python)
}

// Version returns the comparison with another interpreter, which may word messages and warn as it likes.
func Version() Comparison { return version{} }

type version struct{ watch }

func (version) Profile() Profile { return Profile{kind: KindDivergence} }

func (version) difference(_ value.Input, other, python *value.Result) Fault {
	wording := comparator{kind: KindDivergence, pythonName: "this interpreter", modelName: "the other"}
	return wording.compareLoosely(other, python)
}

// Allocator returns the comparison of CPython under the debug allocator with itself under the usual one.
// The debug allocator overwrites freed memory, so a use after free changes the answer.
func Allocator() Comparison { return allocator{} }

type allocator struct{ watch }

// Profile lets the usual allocator's answer vary, since it shows whatever the freed memory happens to hold.
func (allocator) Profile() Profile { return Profile{kind: KindAllocator, modelMayVary: true} }

func (a allocator) misbehaviour(in value.Input, usual, debug *value.Result) Fault {
	if usual.Status == value.Crashed && debug.Status != value.Declined {
		return crashOf(usual)
	}
	return a.watch.misbehaviour(in, usual, debug)
}

func (allocator) difference(_ value.Input, usual, debug *value.Result) Fault {
	wording := comparator{kind: KindAllocator, pythonName: "the debug allocator", modelName: "the usual one"}
	return wording.compare(usual, debug)
}
