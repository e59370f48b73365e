package bridge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// popModel takes bytes as its state, and returns bytes. To Lean both are lists.
const popModel = `"hasState": true, "arguments": [` + natsForm + `], "result": ` + natsForm + `,
	"options": {"signature": "bytes -> bytes"}`

// fakeHosts answers each batch, which has one case, with the next of its answers.
type fakeHosts struct {
	answers []process.Answer
	batches []process.Batch
}

func (f *fakeHosts) Run(_ context.Context, batch process.Batch) ([]process.Answer, error) {
	if len(f.batches) == len(f.answers) {
		return nil, errors.New("a batch too many")
	}
	f.batches = append(f.batches, batch)
	return []process.Answer{f.answers[len(f.batches)-1]}, nil
}

func (f *fakeHosts) Close() {}

func fakeSide(m *Model, answers ...process.Answer) (*Side, *fakeHosts) {
	hosts := &fakeHosts{answers: answers}
	return &Side{model: m, hosts: hosts}, hosts
}

func replying(reply string) process.Answer { return process.Answer{Reply: reply} }

func ending(exit process.Exit) process.Answer { return process.Answer{Exit: &exit} }

// answerOne returns the steps of a side's outcome for one input, as text.
func answerOne(side *Side, input value.Input, variant value.Variant) (string, error) {
	outcomes, err := side.Answer(context.Background(), value.Request{Inputs: []value.Input{input}, Variant: variant})
	if err != nil {
		return "", err
	}
	var steps []string
	for _, step := range outcomes[0].Steps {
		steps = append(steps, step.String())
	}
	return strings.Join(steps, "; "), nil
}

func TestAReplyBecomesAnOutcomeInPythonsTerms(t *testing.T) {
	a := newList(num('a')).Wire()
	raising := func(class string) process.Answer { return replying("!" + newTuple(str(class), none).Wire()) }
	tests := map[string]struct {
		answer  process.Answer
		variant value.Variant
		header  string
		want    string
	}{
		"a value":         {answer: replying(a + "@" + a), want: "b'a'"},
		"a new state":     {answer: replying(a + "@" + newList().Wire()), want: "b'a', leaves the arguments as (b'')"},
		"an exception":    {answer: raising("IndexError"), want: "raises IndexError (any message)"},
		"a limit":         {answer: raising("<limit>"), want: "gave up (PyErr.limit)"},
		"undefined":       {answer: raising("<undefined>"), want: "predicts undefined behaviour"},
		"not run":         {want: "was not run"},
		"a timeout":       {answer: ending(process.Exit{TimedOut: true, Signal: "SIGKILL"}), want: "did not return"},
		"a mutant":        {answer: replying(a), variant: value.Variant{Mutant: 7}, header: "7", want: "b'a'"},
		"with its probes": {answer: replying(a), variant: value.Variant{Feedback: true}, header: "t", want: "b'a'"},
		"allowed states": {
			answer: replying(newList(newList(), newList(num('a'))).Wire()), header: "a",
			variant: value.Variant{FailAllocations: true}, want: "[b'', b'a']",
		},
		"a deep recursion": {
			answer: ending(process.Exit{Code: -1, Signal: "SIGSEGV"}),
			want:   "crashed: stack overflow or bad memory access (SIGSEGV)",
		},
		"a number that is too large": {
			answer: ending(process.Exit{Code: 1, Stderr: "overflow in mpz type"}),
			want:   "ran out of memory",
		},
	}
	m := mustModel(t, popModel)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			side, hosts := fakeSide(m, test.answer)
			got, err := answerOne(side, value.Call(bytesOf("a")), test.variant)
			got, _, _ = strings.Cut(got, ": overflow")
			if err != nil || got != test.want {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
			sent := hosts.batches[0]
			if sent.Header != test.header || sent.Cases[0] != value.Call(newList(num('a'))).Wire() {
				t.Errorf("the host was sent %+v", sent)
			}
		})
	}
}

func TestAFaultOfTheCopyIsNotTheModels(t *testing.T) {
	right := replying(newList().Wire())
	crash := ending(process.Exit{Signal: "SIGSEGV", Stage: 1})
	timeout := ending(process.Exit{TimedOut: true, Stage: 1})
	tests := map[string]struct {
		answers    []process.Answer
		isMeasured bool
	}{
		"it crashes":   {answers: []process.Answer{crash, right}},
		"it is slow":   {answers: []process.Answer{timeout, right}, isMeasured: true},
		"it disagrees": {answers: []process.Answer{replying(right.Reply + "&N")}},
	}
	m := mustModel(t, popModel)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			side, hosts := fakeSide(m, test.answers...)
			got, err := answerOne(side, value.Call(bytesOf("")), value.Variant{Feedback: true})
			if err != nil || got != "b''" {
				t.Errorf("got %q, %v", got, err)
			}
			if (side.Unmeasured() == "") != test.isMeasured {
				t.Errorf("Unmeasured is %q", side.Unmeasured())
			}
			if len(hosts.batches) > 1 && hosts.batches[1].Header != headerModel {
				t.Error("the copy was run again")
			}
		})
	}
}

// readThrice is an input of bufferModel.
var readThrice = value.Call(bytesOf("a"), newList(
	value.NewCode(value.Statement, "obj.read("+value.Hole+")", num(5)),
	value.NewCode(value.Statement, "(len)(obj)"),
	value.NewCode(value.Statement, "obj.read()"),
))

func TestACallSequenceHasAStepForEachStatementUntilOneGivesUp(t *testing.T) {
	m := mustModel(t, bufferModel)
	if !value.Accepts(m.Params, readThrice.Args()) || len(m.Observers) != 1 {
		t.Fatalf("it takes %v, and has the observers %v", m.Params, m.Observers)
	}
	side, hosts := fakeSide(m, replying(newList(
		newTuple(newList(num('a')), none, newList(newTuple(str("Warning"), str("w")))),
		newTuple(none, newTuple(str("<limit>"), none), newList()),
		newTuple(newList(), none, newList()),
	).Wire()))
	got, err := answerOne(side, readThrice, value.Variant{})
	if want := "None; b'a', warns Warning('w'); gave up (PyErr.limit)"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	calls := newList(newTuple(num(0), num(5)), newTuple(num(1)), newTuple(num(0)))
	if sent := hosts.batches[0].Cases[0]; sent != value.Call(newList(num('a')), calls).Wire() {
		t.Errorf("the host was sent %q", sent)
	}
}

func TestAMalformedReplyToASequenceIsAnError(t *testing.T) {
	m := mustModel(t, bufferModel)
	for name, reply := range map[string]value.Value{
		"no list":           none,
		"a result too few":  newList(newTuple(none, none, newList())),
		"a field too few":   newList(newTuple(none, none)),
		"no pair is raised": newList(newTuple(none, num(1), newList())),
		"no class":          newList(newTuple(none, none, newList(newTuple(none, none)))),
	} {
		side, _ := fakeSide(m, replying(reply.Wire()))
		if got, err := answerOne(side, readThrice, value.Variant{}); !errors.Is(err, errMalformedReply) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

// checkOne runs the plain call of a model on b'a', with a stand-in, in a host that sends a reply.
func checkOne(m *Model, standIn *StandIn, reply string) (Check, process.Batch, error) {
	side, hosts := fakeSide(m, replying(reply))
	proofs := &Proofs{Models: []*Model{m}}
	cases := []Case{{Clause: m.plainCall(), Input: value.Call(bytesOf("a")), StandIn: standIn}}
	checks, err := proofs.Check(context.Background(), side, cases, value.Request{})
	if err != nil {
		return Check{}, process.Batch{}, err
	}
	return checks[0], hosts.batches[0], nil
}

// popCall is the call of popModel that takes the b'a' out of b'a', as the library sends it and reads it.
var popCall = newTuple(
	num(0),
	newTuple(newList(num('a'))),
	newTuple(newList(num('a')), none, newList(newList()), newList()),
)

// falseClause is the reply for a clause that makes popCall, is false, and takes 1,000 heartbeats.
var falseClause = newTuple(value.NewBool(false), value.NewBool(true), newList(popCall), newList(str("[97]")), num(1000))

func TestTheCallsOfAClauseGoThereAndBack(t *testing.T) {
	m := mustModel(t, popModel)
	check, _, err := checkOne(m, nil, falseClause.Wire())
	testenv.Check(t, err)
	if !check.IsFalse || !check.IsMet || !slices.Equal(check.Assignment, []string{"[97]"}) {
		t.Errorf("got %+v", check)
	}
	call := check.Calls[0]
	if call.Input.Args()[0] != bytesOf("a") || call.Result.String() != "b'a', leaves the arguments as (b'')" {
		t.Errorf("the call is %v, %v", call.Input.Args(), call.Result)
	}
	_, sent, err := checkOne(m, &StandIn{Calls: check.Calls}, falseClause.Wire())
	testenv.Check(t, err)
	if sent.Header != "s0" || !strings.Contains(sent.Cases[0], newList(popCall).Wire()) {
		t.Errorf("the host was sent %+v", sent)
	}
}

// damage returns a value in which one part, at any depth, has been replaced or removed.
func damage(r *rapid.T, v value.Value) value.Value {
	items := v.Items()
	if len(items) == 0 || rapid.IntRange(0, 4).Draw(r, "stop") == 0 {
		return testenv.Values().Draw(r, "replacement")
	}
	i := rapid.IntRange(0, len(items)-1).Draw(r, "index")
	if rapid.IntRange(0, 4).Draw(r, "remove") == 0 {
		return v.WithItems(slices.Delete(items, i, i+1))
	}
	items[i] = damage(r, items[i])
	return v.WithItems(items)
}

func TestADamagedReplyToAClauseIsAnErrorOrNamesAModel(t *testing.T) {
	m := mustModel(t, popModel)
	rapid.Check(t, func(r *rapid.T) {
		check, _, err := checkOne(m, nil, damage(r, falseClause).Wire())
		if err != nil && !errors.Is(err, errMalformedReply) {
			r.Fatalf("got %v", err)
		}
		for _, call := range check.Calls {
			if call.Model != 0 || len(call.Input.Args()) > len(m.Params) {
				r.Fatalf("got the call %+v", call)
			}
		}
	})
}

// FuzzReply has a host send any text as its reply to a call, to a call sequence and to a clause. Each must give an
// error, or else an outcome that the rest of leandiff can use.
func FuzzReply(f *testing.F) {
	a := newList(num('a'))
	step := newTuple(a, none, newList(newTuple(str("Warning"), str("w"))))
	f.Add(a.Wire() + "@" + newList().Wire())
	f.Add(a.Wire() + "&N")
	f.Add("!" + newTuple(str("<limit>"), none).Wire())
	f.Add(newList(step, step, step).Wire())
	f.Add(falseClause.Wire())
	pop := mustModel(f, popModel)
	buffer := mustModel(f, bufferModel)
	f.Fuzz(func(t *testing.T, reply string) {
		checkSteps := func(m *Model, input value.Input, variant value.Variant, maxSteps int) {
			side, _ := fakeSide(m, replying(reply))
			outcomes, err := side.Answer(t.Context(), value.Request{Inputs: []value.Input{input}, Variant: variant})
			if err != nil {
				return
			}
			steps := outcomes[0].Steps
			if len(steps) == 0 || len(steps) > maxSteps {
				t.Fatalf("the outcome of %s has %d steps", m.Callable, len(steps))
			}
			for _, step := range steps {
				if step.String() == "" {
					t.Fatalf("the step %#v of %s prints as nothing", step, m.Callable)
				}
			}
		}
		checkSteps(pop, value.Call(bytesOf("a")), value.Variant{Feedback: true}, 1)
		checkSteps(pop, value.Call(bytesOf("a")), value.Variant{FailAllocations: true}, 1)
		checkSteps(buffer, readThrice, value.Variant{}, 4) // one to make the object, and one for each statement

		check, _, err := checkOne(pop, nil, reply)
		if err != nil {
			return
		}
		for _, call := range check.Calls {
			if call.Model != 0 || len(call.Input.Args()) > len(pop.Params) {
				t.Fatalf("got the call %+v", call)
			}
		}
	})
}
