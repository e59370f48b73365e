package oracle

import (
	"errors"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/watch"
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
		o := Oracle{watch: watch.New(watch.Config{})}
		err := o.readGreeting(t.Context(), []string{wire})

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

// The report of lines is taken off the start of a reply, and what is left is an outcome, an error or nothing.
func FuzzFirstReply(f *testing.F) {
	key := listOf(text("Lib/a.py"), text("f"), value.NewInt(3))
	function := protocol.Fields{
		"key": key, "has_file": value.NewBool(true), "near": value.NewBool(true),
		"lines": listOf(listOf(value.NewInt(4), listOf(text("word"))), listOf(value.NewInt(5), listOf())),
		"hits":  listOf(listOf(value.NewInt(1), value.NewInt(4))),
	}.Dict()
	entries := protocol.Fields{"a.f": protocol.Fields{"python": listOf(key)}.Dict()}.Dict()
	input := value.Call(listOf())
	f.Add(markReached + protocol.Fields{"python": listOf(function, function), "entries": entries}.Dict().Wire() + "N")
	f.Add(markReached + protocol.Fields{"python": listOf(text("no fields"))}.Dict().Wire() + "N")
	f.Add(markReached + protocol.Fields{"native": listOf(listOf(value.NewInt(0), text("")))}.Dict().Wire() + "N")
	f.Add(markReached)
	f.Add("N@" + input.Wire())
	f.Add("N;T;?N")
	f.Fuzz(func(t *testing.T, reply string) {
		lines := watch.New(watch.Config{})
		session := lines.Attach(t.Context(), protocol.Fields{"sees_python": value.NewBool(true)})
		answers := []process.Answer{{Reply: reply}}
		if takeReports(t.Context(), session, value.Request{}, answers) != nil {
			return
		}
		rest := answers[0].Reply
		if !strings.HasPrefix(reply, markReached) && rest != reply {
			t.Fatalf("%q is left of %q", rest, reply)
		}
		for _, function := range lines.Functions() {
			if function.Reached+len(function.Unreached) != function.Lines {
				t.Fatalf("%q gave %+v", reply, function)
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
