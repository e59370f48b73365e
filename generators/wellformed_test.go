package generators_test

import (
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/generators/internal/gentest"
	"github.com/leandiff/leandiff/value"
)

// subject is a callable's parameters, with its examples.
type subject struct {
	params   []value.Type
	examples []value.Input
	// isMistyped says that the examples are not of the parameters' types, so their children need not be.
	isMistyped bool
}

// subjects has every kind of type and of example, each also with wrong types and with hostile objects.
func subjects() map[string]subject {
	all := declaredSubjects()
	for name, examples := range exampleCalls() {
		all[name] = subject{params: generators.TypesOf(examples), examples: examples}
	}
	for name, s := range maps.Clone(all) {
		wrong, hostile := s, s
		wrong.params = generators.WithWrongTypes(s.params)
		hostile.params = generators.WithHostiles(s.params)
		all[name+", wrong types"] = wrong
		all[name+", hostile"] = hostile
	}
	return all
}

func exampleCalls() map[string][]value.Input {
	date := expression("datetime.date(\x00, \x00, \x00)", integer(2020), integer(1), integer(2))
	decimal := expression("decimal.Decimal(\x00)", str("1.5"))
	return map[string][]value.Input{
		"an object":            {value.Call(date)},
		"an object of no part": {value.Call(expression("1 + 2j"), integer(2))},
		"objects and texts":    {value.Call(decimal, str("a"), tuple(str("b"), str("c"))), value.Call(date)},
		"nested objects":       {value.Call(list(expression("collections.deque(\x00)", list(decimal, date))))},
		"an observed object":   {value.Call(value.NewObject("complex", tuple(value.NewFloat(1), value.NewFloat(2))))},
		"plain containers": {value.Call(
			value.NewContainer(value.Dict, str("k"), tuple(integer(1), str("v"))),
			value.NewContainer(value.Set, value.NewFloat(0.5)),
		)},
	}
}

func declaredSubjects() map[string]subject {
	raises := recordOf(only(str("ValueError")), anyStr)
	iterator := value.ObjectType(value.Iterator, listOf(anyInt), unionOf(noneType, raises))
	answer := unionOf(recordOf(only(value.NewBool(false)), anyInt), recordOf(only(value.NewBool(true)), anyStr))
	callback := value.ObjectType(value.Function, listOf(recordOf(recordOf(anyInt), answer)), answer)
	sequence := value.SequenceType([]value.Type{
		value.CodeType(value.Statement, "obj.clear()"),
		value.CodeType(value.Statement, "obj.write(\x00)", anyStr),
		value.CodeType(value.Statement, "obj[\x00] = \x00", anyInt, value.CodeType(value.Expression, "obj")),
	})
	shortText := value.Type{Kind: value.Str, NoSurrogates: true, MinLen: 1, MaxLen: new(5)}
	return map[string]subject{
		"any values":  {params: params(anyValue, anyValue)},
		"bounds":      {params: params(between(-3, 1<<40), shortText, anyFloat, optional(anyBytes))},
		"an iterator": {params: params(iterator, anyValue)},
		"a callback":  {params: params(callback, listOf(anyInt))},
		"a sequence":  {params: params(anyBytes, sequence)},
		"an index":    {params: params(listOf(anyInt), value.HostileType("__index__", []string{"clear"}, anyInt))},
		"mistyped examples": {
			params: params(anyInt, anyValue),
			examples: []value.Input{
				value.Call(list(integer(1), list(str("a"))), value.NewCode(value.Statement, "f(\x00)", str("b"))),
				value.Call(integer(1), str("a"), str("one too many")),
				value.Call(),
			},
			isMistyped: true,
		},
	}
}

// hashOf gives fake sides something to go by that depends on all of an input.
func hashOf(args []value.Value) uint32 { return crc32.ChecksumIEEE([]byte(tuple(args...).Wire())) }

// erratic is a side that returns, raises and fails without a pattern, so that all kinds of input are mutated.
func erratic(args []value.Value) generators.Observation {
	hash := hashOf(args)
	seen := returning(str(strings.Repeat("a", int(hash%40))))
	if hash%3 == 0 && len(args) > 0 {
		seen = raising("ValueError", "it is over 12")
	}
	seen.Failed = hash%11 == 0
	return seen
}

func raising(class, message string) generators.Observation {
	exception := value.Exception{Class: class, Message: str(message)}
	return generators.Observation{Result: &value.Result{Status: value.Raised, Exception: exception}}
}

// checker holds an input to what its subject allows.
type checker struct {
	*gentest.Checker
	subject
	t *testing.T
}

func newChecker(t *testing.T, s subject) *checker {
	return &checker{Checker: gentest.NewChecker(s.params, s.examples...), subject: s, t: t}
}

func (c *checker) check(args []value.Value) {
	c.t.Helper()
	if err := c.WellFormed(args); err != nil {
		c.t.Fatal(err)
	}
	if !c.isMistyped && !value.Accepts(c.params, args) {
		c.t.Fatalf("%v is not of its types", args)
	}
}

func TestEveryDrawnMutatedAndShrunkInputIsWellFormed(t *testing.T) {
	all, wanted := subjects(), sized(400, 50)
	for seed, name := range slices.Sorted(maps.Keys(all))[:sized(len(all), 3)] {
		t.Run(name, func(t *testing.T) {
			c := newChecker(t, all[name])
			config := generators.Config{Params: c.params, Examples: c.examples, Seed: uint64(seed), Wanted: wanted}
			config.Boundaries = !strings.Contains(name, ", ") // A model's types are never widened.
			config.Constants = []value.Value{integer(40), str("0123456789abcdef")}
			inputs, _ := drawAll(config, func(args []value.Value) generators.Observation {
				c.check(args)
				return erratic(args)
			})
			// Few candidates fail, so that every pass gets its turn. Long inputs would only be slower.
			fails := failingIf(func(args []value.Value) bool {
				c.check(args)
				return hashOf(args)%200 == 0
			})
			short := where(inputs, func(args []value.Value) bool { return len(tuple(args...).Wire()) < 120 })
			for _, from := range slices.Concat(c.examples, short[max(len(short)-1, 0):]) {
				if _, err := generators.Shrink(t.Context(), c.params, from, fails); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// A workspace may hold such values, as the inputs of its findings.
func TestMalformedStoredInputsDoNotPanic(t *testing.T) {
	for _, class := range []string{value.Expression, value.Statement, value.Hostile, value.Function, value.Iterator} {
		for _, observed := range []value.Value{tuple(), integer(1), tuple(str("f(\x00)")), tuple(integer(1))} {
			in := value.Call(value.NewObject(class, observed))
			if len(generators.Traits(in)) == 0 {
				t.Errorf("%v has no trait", in.Literals())
			}
			types := generators.WithWrongTypes(generators.WithHostiles(generators.TypesOf([]value.Input{in})))
			always := failingIf(func([]value.Value) bool { return true })
			smallest, err := generators.Shrink(t.Context(), types, in, always)
			if err != nil || smallest.Args()[0] != value.NewNone() {
				t.Errorf("%v shrinks to %v: %v", in.Literals(), smallest.Literals(), err)
			}
		}
	}
}
