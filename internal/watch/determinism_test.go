//go:build !quick

package watch_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/source"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// steadyCases has callables with an example. Most use hash tables, or are in the file of one.
var steadyCases = map[string]string{
	"dict.pop":            "{'a': 1, 2: 'b'}, 'a'",
	"dict.update":         "{'a': 1}, {'b': [2]}",
	"set.union":           "{1, 2}, {'a', 3}",
	"set.add":             "{1, 'a'}, 2",
	"sorted":              "[3, 1.5, 2]",
	"re.compile":          "'[a-c]+(d|e)'",
	"decimal.Decimal":     "'1.5e3'",
	"shlex.split":         `"a 'b c'"`,
	"json.loads":          `'{"a": [1, null]}'`,
	"collections.Counter": "['a', 'b', 'a']",
	"textwrap.wrap":       "'a bc', 3",
	"repr":                "[1, {'a': (2.5,)}]",
}

// guide is an input's probes, with the lines that some of them stand for.
type guide struct {
	probes []value.Probe
	places []source.Place
}

// without returns the lines that one input has and another lacks.
func (g guide) without(other guide) []source.Place {
	isInOther := func(p source.Place) bool { return slices.Contains(other.places, p) }
	return slices.DeleteFunc(slices.Clone(g.places), isInOther)
}

// guidedRun draws some rounds of inputs, each guided by the feedback on those before, and returns that feedback.
func guidedRun(t *testing.T, name string, rounds int) (inputs []value.Input, feedback []guide) {
	config := oracle.Config{Callable: name, Examples: []string{steadyCases[name]}, Hunt: true}
	w := start(t, config, watchConfig(t, name))
	defer w.oracle.Close()
	examples := w.oracle.Examples
	inputSource := generators.New(generators.Config{
		Params: generators.TypesOf(examples), Examples: examples, Wanted: 50_000,
	})
	for round := range rounds {
		drawn := inputSource.Draw(500)
		request := value.Request{Inputs: drawn, Lane: round % 2, Variant: value.Variant{Feedback: true}}
		for i, outcome := range w.ask(request) {
			observation := &generators.Observation{Input: drawn[i], Feedback: [2]value.Feedback{1: outcome.Feedback}}
			if outcome.Last().Status.Answered() {
				observation.Result = outcome.Last()
			}
			inputSource.Learn(observation)
			feedback = append(feedback, guide{slices.Collect(outcome.Feedback.Probes()), w.Places(outcome.Feedback)})
		}
		inputs = append(inputs, drawn...)
	}
	return inputs, feedback
}

// Each worker has other addresses, so this finds feedback that depends on them.
func checkSteady(t *testing.T, name string, rounds, repeats int) {
	inputs, first := guidedRun(t, name, rounds)
	if len(first[0].probes) == 0 {
		t.Errorf("%s gave no feedback", name)
	}
	for range repeats {
		_, again := guidedRun(t, name, rounds)
		for i := range min(len(first), len(again)) {
			if !slices.Equal(first[i].probes, again[i].probes) {
				t.Errorf("%s: input %d, %.100q, had %v once, and %v another time", name, i, inputs[i].Literals(),
					first[i].without(again[i]), again[i].without(first[i]))
				return
			}
		}
	}
}

func TestOneSeedGivesTheSameFeedback(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"dict.pop", "set.union", "json.loads"} {
		checkSteady(t, name, 3, 1)
	}
}

func TestLongOneSeedGivesTheSameFeedback(t *testing.T) {
	for name := range steadyCases {
		t.Run(name, func(t *testing.T) { checkSteady(t, name, 6, 3) })
	}
}
