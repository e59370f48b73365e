package oracle

import (
	"errors"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

func text(s string) value.Value { return value.NewText(value.Str, s) }

func listOf(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

// A greeting is taken only if it has a version and no fault, and its examples are then calls.
func FuzzGreeting(f *testing.F) {
	member := protocol.Fields{"name": text("pop"), "is_callable": value.NewBool(true), "depth": value.NewInt(1)}.Dict()
	f.Add(protocol.Fields{
		"version":  text("3.15.1"),
		"modules":  listOf(text("math")),
		"examples": listOf(value.NewContainer(value.Tuple, text("a"))),
		"class":    protocol.Fields{"members": listOf(member), "overridden": listOf(member)}.Dict(),
	}.Dict().Wire())
	f.Add(protocol.Fields{"version": value.NewNone(), "examples": listOf(text("a")), "class": listOf()}.Dict().Wire())
	f.Add(protocol.Fields{"fault": text("why"), "example": value.NewInt(-1)}.Dict().Wire())
	f.Add("N")
	f.Add("{")
	f.Fuzz(func(t *testing.T, wire string) {
		var o Oracle
		err := o.readGreeting([]string{wire})

		dict, _, _ := value.Cut(wire)
		fields := protocol.FieldsOf(dict)
		_, isFault := errors.AsType[*ExpressionError](err)
		isSound := fields.Has("version") && !fields.Has("fault")
		if isFault != fields.Has("fault") || isSound != (err == nil) {
			t.Fatalf("%v gave %v", dict, err)
		}
		for _, example := range o.Examples {
			if example.Steps[0].Args.Kind() != value.Tuple {
				t.Fatalf("%v gave the example %v", dict, example)
			}
		}
	})
}

// The list of functions is taken off the start of a reply, and what is left is an outcome, an error or nothing.
func FuzzFirstReply(f *testing.F) {
	function := protocol.Fields{"file": text("Lib/a.py"), "name": text("f"), "line": value.NewInt(3)}.Dict()
	input := value.Call(listOf())
	f.Add(markEntered + listOf(function, function).Wire() + "N")
	f.Add(markEntered + listOf(text("no fields")).Wire() + "N")
	f.Add(markEntered)
	f.Add("N@" + input.Wire())
	f.Add("N;T;?N")
	f.Fuzz(func(t *testing.T, reply string) {
		var o Oracle
		rest, err := o.reached.takeFrom(reply)
		if err != nil {
			return
		}
		if !strings.HasSuffix(reply, rest) || !strings.HasPrefix(reply, markEntered) && rest != reply {
			t.Fatalf("%q is left of %q", rest, reply)
		}
		for _, entered := range o.Reached() {
			if entered.File == "" || entered.Name == "" {
				t.Fatalf("%q gave %+v", reply, entered)
			}
		}

		outcome := &value.NewOutcomes(1)[0]
		if readAnswer(input, process.Answer{Reply: rest}, outcome) != nil {
			return
		}
		result := outcome.Last()
		isSkipped := result.Status == value.Skipped
		if isSkipped != (rest == "") || result.After == input.Steps[0].Args {
			t.Fatalf("%q gave %v", rest, result)
		}
	})
}
