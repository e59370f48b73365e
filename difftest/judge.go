package difftest

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// fault is how an input failed. The zero fault is none.
type fault struct {
	kind   Kind
	cause  string
	aspect value.Aspect
	// where names the operation of a sequence that showed it, or the function of a Source.
	where string
}

// String returns the words that name a finding's cause.
func (f fault) String() string {
	if f.where != "" {
		return "in " + f.where + ", " + f.cause
	}
	return f.cause
}

// stall is the kind for a model that did not answer a large input that CPython
// did. That may be an endless loop or mere slowness, so it is no finding and no pass.
const stall Kind = "stall"

// The causes that are told by waiting, and so need a longer wait to be sure of.
const (
	causeHang  = "CPython does not return"
	causeLoop  = "the model does not return"
	causeStall = "the model does not answer a large input"
)

const (
	causeWrongType   = "the twins differ on an argument of a wrong type or size"
	causeSystemError = "CPython raises SystemError"
)

func (f fault) isWait() bool {
	return f.cause == causeHang || f.cause == causeLoop || f.cause == causeStall
}

var panicSite = regexp.MustCompile(`^PANIC at (\S+)`)

// Agrees reports whether two answers to an input show no fault.
func (t *Target) Agrees(in value.Input, model, python value.Result) bool {
	t.forgiveConsumption(in, &python)
	return t.judge(in, &model, &python) == fault{}
}

// judge is the one comparator.
func (t *Target) judge(in value.Input, model, python *value.Result) fault {
	hasModel := t.Against.hasModel()
	switch {
	case t.Against == AgainstStatement && python.Value == value.NewBool(false):
		return fault{kind: Property, cause: "the statement is false", aspect: value.AspectResult}
	case python.Status == value.Declined:
		return fault{}
	case model.Status == value.Declined:
		return fault{kind: ModelFault, cause: "the model declines the input"}
	case model.Status == value.Garbled:
		return fault{kind: ModelFault, cause: "the model's answer is malformed"}
	case model.Status == value.Panicked:
		return fault{kind: ModelFault, cause: "the model panics" + strings.Replace(panicSite.FindString(model.Detail), "PANIC at", " in", 1)}
	case model.Status == value.Crashed && hasModel:
		return fault{kind: ModelFault, cause: "the model crashes"}
	case model.Status == value.Crashed && t.Against == AgainstAllocator:
		return fault{kind: Crash, cause: "CPython dies with " + model.Detail}
	case python.Status == value.Crashed:
		return fault{kind: Crash, cause: "CPython dies with " + python.Detail}
	case python.Status == value.TimedOut && t.shouldReturn(in, python):
		return fault{kind: Hang, cause: causeHang}
	case python.Status == value.Raised && python.Exception.Class == "SystemError":
		return fault{kind: Leak, cause: causeSystemError}
	case python.Status == value.Raised && python.Detail != "" && t.leaks(in, python):
		return fault{kind: Leak, cause: python.Detail + " runs into " + python.Exception.Class}
	case hasModel && python.Status.Answered() && (model.Status == value.TimedOut || model.Status == value.OutOfMemory):
		if isSmall(in.Steps[0].Args) {
			return fault{kind: ModelFault, cause: causeLoop}
		}
		return fault{kind: stall, cause: causeStall}
	}
	return t.compare(in, model, python)
}

// shouldReturn reports whether a timeout may be a hang. Only a model can say so of a call that waits, as sleep and acquire do.
func (t *Target) shouldReturn(in value.Input, python *value.Result) bool {
	return !t.FailAllocations && !t.KnownToHang && isSmall(in.Steps[0].Args) && (!t.Sequence || staysSmall(in)) &&
		(t.Against.hasModel() || python.Detail != value.Asleep)
}

func (t *Target) isExpected(in value.Input) bool {
	return t.Expected != nil && value.Accepts(t.Expected, in.Args())
}

// leaks reports whether an exception that Python code ran into is its own fault. With no
// examples to say which types are expected, only a mistake in a name surely is.
func (t *Target) leaks(in value.Input, python *value.Result) bool {
	class := python.Exception.Class
	return t.isExpected(in) || t.Sequence && t.Against != AgainstAllocator && (class == "UnboundLocalError" || class == "NameError")
}

// comparisons has the kind of a difference, and what the two sides are called.
var comparisons = map[Against]struct {
	kind  Kind
	names [2]string
}{
	AgainstMirror:    {Divergence, [2]string{"CPython", "the model"}},
	AgainstPromise:   {Promise, [2]string{"CPython", "the model"}},
	AgainstTwin:      {Twin, [2]string{"C", "the twin"}},
	AgainstVersion:   {Divergence, [2]string{"this interpreter", "the other"}},
	AgainstAllocator: {Allocator, [2]string{"the debug allocator", "the usual one"}},
}

func (t *Target) compare(in value.Input, model, python *value.Result) fault {
	if t.Against == AgainstNothing || t.OnlyWrongTypes && t.isExpected(in) {
		return fault{}
	}
	twin := model
	if t.Against == AgainstTwin || t.Against == AgainstVersion {
		// They may word a message or a warning as they like.
		model, python = new(*model), new(*python)
		model.Exception.Message, model.Warnings, python.Warnings = value.NewNone(), nil, nil
	}
	if t.FailAllocations {
		allowed := model.Value.Items()
		if model.Status != value.Returned || !slices.ContainsFunc(python.Value.Items(), func(state value.Value) bool { return !slices.Contains(allowed, state) }) {
			return fault{}
		}
		return fault{kind: comparisons[t.Against].kind, cause: "a failed allocation leaves a state that the model does not allow", aspect: value.AspectResult}
	}
	aspect, cause := difference(model, python, t.Against)
	switch {
	case cause == "":
		return fault{}
	case t.Against == AgainstTwin && (refines(twin, python) || refines(python, twin)):
		return fault{}
	case t.Against == AgainstTwin && t.isWrongType(in, twin, python):
		return fault{kind: Twin, cause: causeWrongType, aspect: value.AspectResult}
	}
	return fault{kind: comparisons[t.Against].kind, cause: cause, aspect: aspect}
}

// bases has the classes that the twinned modules' exceptions are special cases of.
var bases = map[string][]string{
	"UnsupportedOperation": {"OSError", "ValueError"}, "JSONDecodeError": {"ValueError"}, "StatisticsError": {"ValueError"},
	"UnicodeEncodeError": {"ValueError"}, "UnicodeDecodeError": {"ValueError"}, "BlockingIOError": {"OSError"},
}

// refines reports whether a raises a subclass of what b does, which the same handler catches.
func refines(a, b *value.Result) bool {
	return slices.Contains(bases[a.Exception.Class], b.Exception.Class)
}

// isWrongType reports whether twins differ only in how they take an argument that is not
// for them. A number that C cannot hold is one, and so is a text that it cannot encode.
func (t *Target) isWrongType(in value.Input, twin, c *value.Result) bool {
	isRefusal := func(r *value.Result) bool {
		return r.Exception.Class == "TypeError" || r.Exception.Class == "AttributeError"
	}
	return t.Expected != nil && !t.isExpected(in) || isRefusal(twin) || isRefusal(c) ||
		c.Exception.Class == "UnicodeEncodeError" && twin.Status == value.Raised || isOverSize(c) || isOverSize(twin) ||
		(c.Status == value.Raised || twin.Exception.Class == "OverflowError") && !isBelow(in.Steps[0].Args, math.MaxInt32, tenDigits)
}

// isOverSize reports whether a result refuses a number that a C type cannot hold, or that has too many digits.
func isOverSize(r *value.Result) bool {
	return r.Status == value.Raised && (r.Exception.Class == "OverflowError" && strings.Contains(r.Exception.Message.Text(), "convert") ||
		strings.HasPrefix(r.Exception.Message.Text(), "Exceeds the limit"))
}

// isSmall reports whether every length and finite number in a value is under 1,000. A numeral
// in a text counts, since it may be a width or an exponent.
func isSmall(v value.Value) bool { return isBelow(v, 1000, fourDigits) }

var fourDigits, tenDigits = regexp.MustCompile(`\p{Nd}[\p{Nd}_]{3}`), regexp.MustCompile(`[1-9][\p{Nd}_]{9}`)

func isBelow(v value.Value, bound int64, longNumeral *regexp.Regexp) bool {
	switch v.Kind() {
	case value.Int:
		n, ok := v.Int64()
		return ok && -bound < n && n < bound
	case value.Float:
		return math.IsInf(v.Float(), 0) || math.IsNaN(v.Float()) || math.Abs(v.Float()) < float64(bound)
	case value.Str, value.Bytes:
		if longNumeral.MatchString(v.Text()) {
			return false
		}
	}
	return int64(v.Len()) < bound && !slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !isBelow(item, bound, longNumeral) })
}
