package judge_test

import (
	"testing"

	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

func sequence(texts ...string) value.Input {
	var statements []value.Value
	for _, text := range texts {
		statements = append(statements, value.NewCode(value.Statement, text))
	}
	return value.Call(list(statements...))
}

var observers = []value.Value{value.NewCode(value.Statement, "len(obj)")}

func TestSequences(t *testing.T) {
	mirror := judge.Sequences(judge.Mirror(true), observers)
	twins := judge.Sequences(judge.Twin(nil), nil)
	twoCalls := sequence("obj.a()", "obj.b()")
	repeat := value.NewCode(value.Statement, "obj *= "+value.Hole, value.NewInt(99))
	tests := map[string]struct {
		judge judge.Judge
		in    value.Input
		// python is CPython's steps. The other side returns 1 at each of them.
		python []value.Result
		// wantTrimmed is the input as a finding would show it.
		want, wantTrimmed string
	}{
		"no difference": {judge: mirror, in: twoCalls, python: []value.Result{one, one, one, one, one}},
		"the first difference is judged": {
			judge: mirror, in: twoCalls, python: []value.Result{one, two, one, two, one},
			want: "divergence: in obj.a, the result differs", wantTrimmed: "[obj.a()]",
		},
		"an observer shows it": {
			judge: mirror, in: twoCalls, python: []value.Result{one, one, two, one, one},
			want: "divergence: in len(obj), the result differs", wantTrimmed: "[obj.a(), len(obj)]",
		},
		"as the object is made": {
			judge: twins, in: twoCalls, python: []value.Result{crashed},
			want: "crash: in the making of the object, CPython dies with SIGSEGV", wantTrimmed: "[obj.a(), obj.b()]",
		},
		"as it is freed": {
			judge: twins, in: twoCalls, python: []value.Result{one, one, one, crashed},
			want: "crash: in the freeing of the object, CPython dies with SIGSEGV", wantTrimmed: "[obj.a(), obj.b()]",
		},
		"a mistake in a name": {
			judge: twins, in: twoCalls, python: []value.Result{one, leaks("NameError"), one},
			want: "leak: in obj.a, parse runs into NameError", wantTrimmed: "[obj.a()]",
		},
		"twins may differ once the object is closed": {
			judge: twins, in: sequence("obj.close()", "obj.a()"), python: []value.Result{one, one, two},
		},
		"and on a stale iterator": {
			judge: twins, in: sequence("it = iter(obj)", "obj.a()", "next(it)"),
			python: []value.Result{one, one, one, two},
		},
		"but not on a fresh one": {
			judge: twins, in: sequence("it = iter(obj)", "next(it)"), python: []value.Result{one, one, two},
			want: "twin: in next(it), the result differs", wantTrimmed: "[it = iter(obj), next(it)]",
		},
		"small repeats make an object huge, and a timeout no hang": {
			judge: twins, in: value.Call(list(repeat, repeat)), python: []value.Result{one, one, timedOut},
		},
		"a statement's arguments may be shown unchanged": {
			judge: mirror, in: value.Call(list(repeat)), python: []value.Result{one, leaves(value.NewInt(99)), one},
		},
		"allocations fail in the last statement": {
			judge: judge.Sequences(judge.FailingAllocations(judge.Watch()), nil),
			in:    twoCalls, python: []value.Result{crashed},
			want: "crash: in obj.b, CPython dies with SIGSEGV", wantTrimmed: "[obj.a(), obj.b()]",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var model value.Outcome
			for range test.python {
				model.Steps = append(model.Steps, fakeside.Int(1))
			}
			judgement := test.judge.Judge(test.in, model, outcome(test.python...))
			if got := words(judgement.Fault); got != test.want {
				t.Fatalf("got %q, want %q", got, test.want)
			}
			trimmed := test.judge.Trim(test.in, judgement.Step).Literals()[0]
			if judgement.Fault.Found() && trimmed != test.wantTrimmed {
				t.Errorf("it is trimmed to %s, want %s", trimmed, test.wantTrimmed)
			}
		})
	}
}

func TestObserversFollowEachStatement(t *testing.T) {
	inputs := []value.Input{sequence("obj.a()", "obj.b()")}
	request := judge.Sequences(judge.Mirror(true), observers).Prepare(value.Request{Inputs: inputs})
	if got := request.Inputs[0].Literals()[0]; got != "[obj.a(), len(obj), obj.b(), len(obj)]" {
		t.Errorf("the sides get %s", got)
	}
	if got := inputs[0].Literals()[0]; got != "[obj.a(), obj.b()]" {
		t.Errorf("the caller's input has become %s", got)
	}
}
