//go:build !quick

package reproduce_test

import (
	"encoding/json"
	"flag"
	"math"
	"math/big"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// A reproducer's exit codes.
const (
	present = 0
	gone    = 1
)

// A reproducer judges with a comparison of its own, in Python. Where that is stricter than the comparator, a fault
// that has been mended is still reported. Where it is laxer, a fault that is still there is called gone.
//
// Each case is a model's result, and two of CPython's that are equal to it or nearly so. The first of those makes a
// finding. Its reproducer must show that fault, and must call the second gone exactly if the comparator accepts it.
func TestTheReproducerAgreesWithTheComparator(t *testing.T) {
	seedRapid(t)
	python := startRunner(t)
	for name, draw := range map[string]func(*rapid.T) comparison{
		"values":     drawValues,
		"exceptions": drawExceptions,
		"messages":   drawMessages,
		"warnings":   drawWarnings,
		"arguments":  drawArguments,
	} {
		t.Run(name, func(t *testing.T) {
			agreements := map[bool]int{}
			rapid.Check(t, func(r *rapid.T) {
				agreements[python.check(r, draw(r))]++
			})
			if !t.Failed() && (agreements[true] == 0 || agreements[false] == 0) {
				t.Errorf("the cases are all of one sort: %v", agreements)
			}
		})
	}
}

// seedRapid fixes the seed and the number of cases, unless the command line gives them.
func seedRapid(t *testing.T) {
	defaults := map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(defaults, given.Name) })
	for name, text := range defaults {
		testenv.Check(t, flag.Lookup(name).Value.Set(text))
	}
}

// comparison has three results of one call, which differ in no more than one aspect.
type comparison struct {
	aspect value.Aspect
	args   []value.Value
	// model is the model's result, found CPython's when the finding was made, and later CPython's since.
	model, found, later value.Result
	// wrong surely differs from model. It takes the place of found, if that turns out to agree.
	wrong value.Result
}

// act is an expression for the callable in testdata/runner.py.
const act = "__import__('__main__').act"

// runner is testdata/runner.py, running.
type runner struct {
	orders  *json.Encoder
	answers *json.Decoder
}

func startRunner(t *testing.T) runner {
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "python3"), "-I", "testdata/runner.py")
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	testenv.Check(t, err)
	stdout, err := cmd.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // The end of the test kills it.
	return runner{orders: json.NewEncoder(stdin), answers: json.NewDecoder(stdout)}
}

// check holds a reproducer to the comparator on one comparison, and returns whether the later result is right.
func (a runner) check(r *rapid.T, c comparison) bool {
	input := value.Call(c.args...)
	comparator := difftest.Target{Against: difftest.AgainstPromise}
	if comparator.Agrees(input, c.model, c.found) {
		c.found = c.wrong
	}
	f := &findings.Finding{ID: "id", Target: findings.Target{Name: "act"}, Kind: "promise", Input: input}
	f.Details = findings.Details{Call: act, Aspect: c.aspect, Expected: c.model, Observed: c.found}
	reproducer, err := findings.Reproducer(f, false)
	if err != nil {
		r.Fatal(err)
	}

	if code, printed := a.run(r, reproducer, c.found); code != present {
		r.Fatalf("model:   %s\nCPython: %s\nThe comparator finds a fault, and the reproducer says:\n%s",
			c.model, c.found, printed)
	}
	agrees := comparator.Agrees(input, c.model, c.later)
	if code, printed := a.run(r, reproducer, c.later); agrees != (code == gone) {
		r.Fatalf("model:   %s\nfound:   %s\nCPython: %s\nThe comparator agrees: %v. The reproducer says:\n%s",
			c.model, c.found, c.later, agrees, printed)
	}
	return agrees
}

// run runs a reproducer whose call has a result.
func (a runner) run(r *rapid.T, reproducer string, result value.Result) (code int, printed string) {
	pair := func(e value.Exception) string { return tuple(str(e.Class), e.Message).String() }
	warnings := []string{}
	for _, warning := range result.Warnings {
		warnings = append(warnings, pair(warning))
	}
	after := []string{}
	for _, arg := range result.After.Items() {
		after = append(after, arg.String())
	}
	order := map[string]any{"reproducer": reproducer, "after": after, "warnings": warnings, "exception": ""}
	if result.Status == value.Raised {
		order["exception"] = pair(result.Exception)
	} else {
		order["value"] = result.Value.String()
	}

	if err := a.orders.Encode(order); err != nil {
		r.Fatal(err)
	}
	var answer struct {
		Code    int
		Printed string
	}
	if err := a.answers.Decode(&answer); err != nil {
		r.Fatal(err)
	}
	return answer.Code, answer.Printed
}

func str(text string) value.Value            { return value.NewText(value.Str, text) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func returns(v value.Value) value.Result     { return value.Result{Status: value.Returned, Value: v} }
func raises(e value.Exception) value.Result  { return value.Result{Status: value.Raised, Exception: e} }

func iterator(items, end value.Value) value.Value {
	return value.NewObject(value.Iterator, tuple(items, end))
}

func drawValues(r *rapid.T) comparison {
	v := drawVariants(r, rapid.IntRange(1, 3).Draw(r, "depth"))
	return comparison{
		aspect: value.AspectResult,
		model:  returns(v[0]),
		found:  returns(v[1]),
		later:  returns(v[2]),
		wrong:  returns(str("wrong")),
	}
}

func drawExceptions(r *rapid.T) comparison {
	e := drawExceptionVariants(r)
	e[0].Message = none
	return comparison{
		aspect: value.AspectResult,
		model:  raises(e[0]),
		found:  raises(e[1]),
		later:  raises(e[2]),
		wrong:  returns(none),
	}
}

func drawMessages(r *rapid.T) comparison {
	saying := func(message value.Value) value.Result {
		return raises(value.Exception{Class: "ValueError", Message: message})
	}
	m := drawFrom(r, messages)
	return comparison{
		aspect: value.AspectMessage,
		model:  saying(m[0]),
		found:  saying(m[1]),
		later:  saying(m[2]),
		wrong:  saying(str("wrong")),
	}
}

func drawWarnings(r *rapid.T) comparison {
	results := [3]value.Result{returns(none), returns(none), returns(none)}
	for range rapid.IntRange(0, 2).Draw(r, "warnings") {
		for i, warning := range drawExceptionVariants(r) {
			if !deviates(r) {
				results[i].Warnings = append(results[i].Warnings, warning)
			}
		}
	}
	wrong := returns(none)
	wrong.Warnings = []value.Exception{{Class: "Wrong", Message: str("")}}
	return comparison{
		aspect: value.AspectWarnings,
		model:  results[0],
		found:  results[1],
		later:  results[2],
		wrong:  wrong,
	}
}

// drawArguments draws a call that fills two lists, and uses up an iterator, which is no fault.
func drawArguments(r *rapid.T) comparison {
	fresh := iterator(list(none), none)
	leaving := func(first, second, rest value.Value) value.Result {
		return value.Result{Status: value.Returned, Value: none, After: tuple(list(first), list(second), rest)}
	}
	first := drawVariants(r, 1)
	second := drawVariants(r, 1)
	return comparison{
		aspect: value.AspectArguments,
		args:   []value.Value{list(), list(), fresh},
		model:  leaving(first[0], second[0], fresh),
		found:  leaving(first[1], second[1], fresh),
		later:  leaving(first[2], second[2], iterator(list(), none)),
		wrong:  leaving(first[0], str("wrong"), fresh),
	}
}

// variants are the model's value, and two of CPython's.
type variants = [3]value.Value

var (
	none = value.NewNone()
	huge = new(big.Int).Lsh(big.NewInt(1), 15_000)

	// The values of a family are easily taken for each other. Those of two families are never equal, even as keys.
	keyFamilies = [][]value.Value{
		{value.NewInt(0), value.NewBool(false), value.NewFloat(0), value.NewFloat(math.Copysign(0, -1))},
		{
			value.NewInt(1), value.NewBool(true), value.NewFloat(1),
			value.NewObject("complex", tuple(value.NewFloat(1), value.NewFloat(0))),
		},
		{value.NewFloat(math.NaN()), value.NewFloat(math.Inf(1)), str("nan")},
		{value.NewBigInt(huge), value.NewBigInt(new(big.Int).Neg(huge))},
		{value.NewStr([]rune{0xD83D, 0xDE00}), value.NewStr([]rune{0x1F600}), value.NewStr([]rune{0xD83D})},
		{none, tuple(), str("")},
		// 8, 16 and 24 share a slot in a small set, so the order of filling decides how each of these is written.
		{frozenInts(8, 24), tuple(value.NewInt(8), value.NewInt(24))},
		{frozenInts(16, 32), frozenInts(16)},
	}
	families = append(slices.Clone(keyFamilies), []value.Value{
		value.NewText(value.Bytes, "a"), value.NewObject("bytearray", value.NewText(value.Bytes, "a")), str("a"),
	})

	messages = []value.Value{str("no"), str("no "), str(""), str("<x at 0x...>"), value.NewStr([]rune{0xD800})}
	// classFamilies have classes as CPython names them, each with the names that a model might give.
	classFamilies = []struct{ classes, names []string }{
		{[]string{"ValueError", "m.ValueError"}, []string{"ValueError", "builtins.ValueError", "Error"}},
		{[]string{"zlib.error", "struct.error"}, []string{"error", "zlib.error", "lib.error"}},
		{[]string{"_csv.Error", "binascii.Error"}, []string{"csv.Error", "_csv.Error", "Error"}},
		{[]string{"json.decoder.JSONDecodeError", "ValueError"}, []string{"json.JSONDecodeError", "x.JSONDecodeError"}},
	}
)

func frozenInts(numbers ...int64) value.Value {
	var items []value.Value
	for _, n := range numbers {
		items = append(items, value.NewInt(n))
	}
	return value.NewContainer(value.FrozenSet, items...)
}

// deviates decides whether one variant departs from the others at one place. It is rare, so that many agree.
func deviates(r *rapid.T) bool {
	return rapid.IntRange(0, 7).Draw(r, "deviates") == 4
}

// drawFrom draws a member of a family three times: mostly the same one.
func drawFrom[T any](r *rapid.T, family []T) (drawn [3]T) {
	usual := rapid.SampledFrom(family).Draw(r, "usual")
	for i := range drawn {
		drawn[i] = usual
		if deviates(r) {
			drawn[i] = rapid.SampledFrom(family).Draw(r, "other")
		}
	}
	return drawn
}

// drawExceptionVariants draws an exception three times. The model may shorten its class, and leave its message out.
func drawExceptionVariants(r *rapid.T) (drawn [3]value.Exception) {
	family := rapid.SampledFrom(classFamilies).Draw(r, "classes")
	classes := drawFrom(r, family.classes)
	classes[0] = rapid.SampledFrom(family.names).Draw(r, "name")
	for i, message := range drawFrom(r, messages) {
		drawn[i] = value.Exception{Class: classes[i], Message: message}
	}
	if rapid.Bool().Draw(r, "unchecked") {
		drawn[0].Message = none
	}
	return drawn
}

func drawVariants(r *rapid.T, depth int) variants {
	shape := "leaf"
	if depth > 0 {
		shape = rapid.SampledFrom([]string{"sequence", "set", "dict", "iterator", "leaf"}).Draw(r, "shape")
	}
	switch shape {
	case "sequence":
		return drawContainers(r, []value.Kind{value.List, value.Tuple}, drawItems(r, depth-1))
	case "set":
		return drawContainers(r, []value.Kind{value.Set, value.FrozenSet}, drawKeys(r))
	case "dict":
		return drawDicts(r, depth-1)
	case "iterator":
		return drawIterators(r, depth-1)
	}
	return drawFrom(r, rapid.SampledFrom(families).Draw(r, "family"))
}

func drawItems(r *rapid.T, depth int) (items []variants) {
	for range rapid.IntRange(0, 2).Draw(r, "length") {
		items = append(items, drawVariants(r, depth))
	}
	return items
}

func drawKeys(r *rapid.T) (keys []variants) {
	indices := rapid.SliceOfNDistinct(rapid.IntRange(0, len(keyFamilies)-1), 0, 4, rapid.ID)
	for _, i := range indices.Draw(r, "keys") {
		keys = append(keys, drawFrom(r, keyFamilies[i]))
	}
	return keys
}

// drawContainers puts items into containers, one of which may be of the other kind, or lack an item.
func drawContainers(r *rapid.T, kinds []value.Kind, items []variants) (drawn variants) {
	for i, kind := range drawFrom(r, kinds) {
		var own []value.Value
		for _, item := range items {
			own = append(own, item[i])
		}
		if len(own) > 0 && deviates(r) {
			own = own[1:]
		}
		drawn[i] = value.NewContainer(kind, own...)
	}
	return drawn
}

// drawDicts draws dicts, one of which may be in the other order.
func drawDicts(r *rapid.T, depth int) (drawn variants) {
	var pairs [3][][]value.Value
	for _, key := range drawKeys(r) {
		for i, v := range drawVariants(r, depth) {
			pairs[i] = append(pairs[i], []value.Value{key[i], v})
		}
	}
	for i := range drawn {
		if deviates(r) {
			slices.Reverse(pairs[i])
		}
		drawn[i] = value.NewContainer(value.Dict, slices.Concat(pairs[i]...)...)
	}
	return drawn
}

func drawIterators(r *rapid.T, depth int) (drawn variants) {
	items := drawContainers(r, []value.Kind{value.List}, drawItems(r, depth))
	errors := drawExceptionVariants(r)
	for i, endsInError := range drawFrom(r, []bool{true, false}) {
		end := none
		if endsInError {
			end = tuple(str(errors[i].Class), errors[i].Message)
		}
		drawn[i] = iterator(items[i], end)
	}
	return drawn
}
