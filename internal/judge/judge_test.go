package judge_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

// The wanted faults are spelt out because ids are hashed from them. If one of these tests fails
// on a change of wording, it is the wording that must go back.

var (
	one      = fakeside.Int(1)
	two      = fakeside.Int(2)
	timedOut = fakeside.Ends(value.TimedOut, "")
	asleep   = fakeside.Ends(value.TimedOut, value.Asleep)
	crashed  = fakeside.Ends(value.Crashed, "SIGSEGV")
	tooLarge = fakeside.Ends(value.TooLarge, "")
	declined = fakeside.Ends(value.Declined, "")

	small = value.Call(value.NewInt(999))
	large = value.Call(value.NewInt(1000))
	ints  = []value.Type{{Kind: value.Int}}
)

func str(text string) value.Value { return value.NewText(value.Str, text) }

func list(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

func nest(depth int) value.Value {
	if depth == 1 {
		return list()
	}
	return list(nest(depth - 1))
}

func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }

func iterator(end value.Value, items ...value.Value) value.Value {
	return value.NewObject(value.Iterator, tuple(list(items...), end))
}

func raises(class string) value.Result { return fakeside.Raises(class, "a") }

func raisesAny(class string) value.Result {
	result := raises(class)
	result.Exception.Message = value.NewNone()
	return result
}

func leaks(class string) value.Result {
	result := raises(class)
	result.Detail = "parse"
	return result
}

func warns(class, message string) value.Result {
	result := one
	result.Warnings = []value.Exception{{Class: class, Message: str(message)}}
	return result
}

func leaves(args ...value.Value) value.Result {
	result := one
	result.After = tuple(args...)
	return result
}

func outcome(steps ...value.Result) value.Outcome { return value.Outcome{Steps: slices.Clone(steps)} }

func words(fault judge.Fault) string {
	if !fault.Found() {
		return ""
	}
	return string(fault.Kind) + ": " + fault.String()
}

// pair is two results, and the words of the fault that they show. Without an input, it has a small one.
type pair struct {
	in            value.Input
	model, python value.Result
	want          string
}

func check(t *testing.T, j judge.Judge, tests map[string]pair) {
	t.Helper()
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if test.in.Steps == nil {
				test.in = small
			}
			if got := words(j.Judge(test.in, outcome(test.model), outcome(test.python)).Fault); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestComparator(t *testing.T) {
	const differs = "divergence: the result differs"
	returns := fakeside.Returns
	object := value.NewObject("bytearray", value.NewText(value.Bytes, ""))
	endsIn := func(class string, message value.Value) value.Result {
		return returns(list(iterator(tuple(str(class), message))))
	}
	check(t, judge.Calls(judge.Mirror(false)), map[string]pair{
		"equal values": {model: one, python: one},
		"other values": {model: one, python: two, want: differs},
		"True is not 1": {
			model: returns(value.NewBool(true)), python: one,
			want: "divergence: the type of the result differs",
		},
		"a list is not a tuple, even around an object": {
			model: returns(list(list(object))), python: returns(list(tuple(object))),
			want: differs,
		},
		"only one raises": {
			model: one, python: raises("KeyError"),
			want: "divergence: CPython raises KeyError, the model returns",
		},
		"a class without its module":     {model: raises("Error"), python: raises("_csv.Error")},
		"a class with its public module": {model: raises("csv.Error"), python: raises("_csv.Error")},
		"a class with another module": {
			model: raises("re.Error"), python: raises("_csv.Error"),
			want: "divergence: CPython raises _csv.Error, the model raises re.Error",
		},
		"other messages": {
			model: fakeside.Raises("KeyError", "b"), python: raises("KeyError"),
			want: "divergence: the message of KeyError differs",
		},
		"an unchecked message": {model: raisesAny("KeyError"), python: raises("KeyError")},
		"other arguments afterwards": {
			model: one, python: leaves(list()),
			want: "divergence: the arguments differ afterwards",
		},
		"a missing warning": {model: one, python: warns("UserWarning", "a"), want: "divergence: the warnings differ"},
		"an iterator's unchecked message": {
			model: endsIn("KeyError", value.NewNone()), python: endsIn("KeyError", str("a")),
		},
		"an iterator's other class": {
			model: endsIn("TypeError", value.NewNone()), python: endsIn("KeyError", str("a")),
			want: differs,
		},
		"an iterator's other items": {
			model: returns(iterator(value.NewNone())), python: returns(iterator(value.NewNone(), str(""))),
			want: differs,
		},
		"a huge value and a small one": {
			model: one, python: tooLarge,
			want: "divergence: one side returns far more than the other",
		},
		"a huge value and a large one":      {model: returns(str(strings.Repeat("a", 1<<16))), python: tooLarge},
		"an argument too deep to send back": {in: value.Call(nest(118)), model: one, python: tooLarge},
		"an argument too long to send back": {
			in: value.Call(list(str(strings.Repeat("a", value.MaxOutcome)))), model: one, python: tooLarge,
		},
		"a huge value from an argument that can be sent back": {
			in: value.Call(nest(90)), model: one, python: tooLarge,
			want: "divergence: one side returns far more than the other",
		},
	})
}

func TestMirror(t *testing.T) {
	const hang = "hang: CPython does not return"
	check(t, judge.Calls(judge.Mirror(false)), map[string]pair{
		"it panics": {
			model: fakeside.Ends(value.Panicked, "PANIC at f Models.F:1:2: oops"), python: one,
			want: "model-fault: the model panics in f",
		},
		"it panics nowhere": {
			model: fakeside.Ends(value.Panicked, ""), python: one,
			want: "model-fault: the model panics",
		},
		"both crash":   {model: crashed, python: crashed, want: "model-fault: the model crashes"},
		"it declines":  {model: declined, python: one, want: "model-fault: the model declines the input"},
		"it loops":     {model: timedOut, python: one, want: "model-fault: the model does not return"},
		"it gives up":  {model: fakeside.Ends(value.GaveUp, ""), python: one},
		"script error": {model: crashed, python: declined},
		"it stalls": {
			in: large, model: timedOut, python: one,
			want: "stall: the model does not answer a large input",
		},
		"CPython crashes":             {model: one, python: crashed, want: "crash: CPython dies with SIGSEGV"},
		"CPython hangs":               {model: one, python: timedOut, want: hang},
		"CPython sleeps":              {model: one, python: asleep, want: hang},
		"CPython is slow on a number": {in: large, model: one, python: timedOut},
		"CPython is slow on a width":  {in: value.Call(str("%1000d")), model: one, python: timedOut},
		"both raise SystemError": {
			model: raises("SystemError"), python: raises("SystemError"),
			want: "leak: CPython raises SystemError",
		},
	})
}

func TestOnlyAModelsStateMustShowHowFarAnIteratorGot(t *testing.T) {
	in := value.Call(iterator(value.NewNone(), str("a")))
	usedUp := leaves(iterator(value.NewNone()))
	if !judge.Calls(judge.Mirror(false)).Agrees(in, one, usedUp) {
		t.Error("using up an iterator counts as a change to the arguments")
	}
	if judge.Calls(judge.Mirror(true)).Agrees(in, one, usedUp) {
		t.Error("a stateful model need not say how far its iterator got")
	}
}

func TestTwin(t *testing.T) {
	const minor = "twin: the twins differ on an argument of a wrong type or size"
	check(t, judge.Calls(judge.Twin(ints)), map[string]pair{
		"other classes": {
			model: raises("KeyError"), python: raises("ValueError"),
			want: "twin: C raises ValueError, the twin raises KeyError",
		},
		"other messages":     {model: fakeside.Raises("KeyError", "b"), python: raises("KeyError")},
		"other warnings":     {model: one, python: warns("UserWarning", "a")},
		"a subclass":         {model: raises("JSONDecodeError"), python: raises("ValueError")},
		"a TypeError":        {model: one, python: raises("TypeError"), want: minor},
		"an unexpected type": {in: value.Call(str("")), model: one, python: two, want: minor},
		"too large for C": {
			in: value.Call(value.NewInt(1 << 31)), model: one, python: raises("OSError"),
			want: minor,
		},
		"the twin crashes": {model: crashed, python: one},
		"the twin is slow": {model: timedOut, python: one},
		"C sleeps":         {model: one, python: asleep},
	})
}

func TestAllocator(t *testing.T) {
	check(t, judge.Calls(judge.Allocator()), map[string]pair{
		"other endings": {
			model: one, python: raises("KeyError"),
			want: "allocator: the debug allocator raises KeyError, the usual one returns",
		},
		"the usual one crashes": {model: crashed, python: one, want: "crash: CPython dies with SIGSEGV"},
	})
}

func TestExpecting(t *testing.T) {
	check(t, judge.Calls(judge.Expecting(judge.Watch(), ints)), map[string]pair{
		"a leak on an expected type": {python: leaks("IndexError"), want: "leak: parse runs into IndexError"},
		"a leak on another type":     {in: value.Call(str("")), python: leaks("IndexError")},
		"an exception that is meant": {python: raises("IndexError")},
	})
}

func TestFailingAllocations(t *testing.T) {
	j := judge.Calls(judge.FailingAllocations(judge.Promise(true)))
	allowed := fakeside.Returns(list(str("old"), str("new")))
	check(t, j, map[string]pair{
		"an allowed state": {model: allowed, python: fakeside.Returns(list(str("old")))},
		"another state": {
			model: allowed, python: fakeside.Returns(list(str("old"), str("half"))),
			want: "promise: a failed allocation leaves a state that the model does not allow",
		},
		"a timeout": {model: allowed, python: timedOut},
		"a crash":   {model: allowed, python: crashed, want: "crash: CPython dies with SIGSEGV"},
	})
	request := j.Prepare(value.Request{Variant: value.Variant{Feedback: true}})
	if !request.FailAllocations || request.Feedback {
		t.Errorf("got %+v, want failing allocations and no feedback", request.Variant)
	}
}

func TestScripts(t *testing.T) {
	check(t, judge.Scripts(judge.Mirror(false), func(value.Input) string { return "m.f" }), map[string]pair{
		"a difference": {model: one, python: two, want: "divergence: in m.f, the result differs"},
		"a limit":      {model: one, python: raises("RecursionError")},
		"a foretold MemoryError with another message": {
			model: fakeside.Raises("MemoryError", "b"), python: raises("MemoryError"),
			want: "divergence: in m.f, the message of MemoryError differs",
		},
	})
}

func TestRecurs(t *testing.T) {
	three := fakeside.Int(3)
	tests := map[string]struct {
		comparison    judge.Comparison
		model, python value.Result
		want          bool
	}{
		"the same answers":           {comparison: judge.Twin(nil), model: one, python: two, want: true},
		"no fault":                   {comparison: judge.Twin(nil), model: two, python: two},
		"the twin varies":            {comparison: judge.Twin(nil), model: three, python: two},
		"the usual allocator varies": {comparison: judge.Allocator(), model: three, python: two, want: true},
		"the debug allocator varies": {comparison: judge.Allocator(), model: one, python: three},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			j := judge.Calls(test.comparison)
			first := j.Judge(small, outcome(one), outcome(two))
			again := j.Judge(small, outcome(test.model), outcome(test.python))
			if got := j.Recurs(first, again); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestDiffersBeyondMessages(t *testing.T) {
	tests := map[string]struct {
		right, wrong value.Result
		want         bool
	}{
		"the same":                  {right: one, wrong: one},
		"another value":             {right: one, wrong: two, want: true},
		"another class":             {right: raises("KeyError"), wrong: raises("ValueError"), want: true},
		"another message":           {right: raisesAny("KeyError"), wrong: raises("KeyError")},
		"another warning":           {right: warns("UserWarning", "a"), wrong: warns("Warning", "a"), want: true},
		"another warning's message": {right: warns("UserWarning", "a"), wrong: warns("UserWarning", "b")},
		"other arguments":           {right: one, wrong: leaves(list()), want: true},
		"no answer from the copy":   {right: one, wrong: timedOut},
		"an answer from it alone":   {right: timedOut, wrong: one, want: true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := judge.DiffersBeyondMessages(test.right, test.wrong); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}
