package script

import (
	"testing"
	"unicode/utf8"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

func textValue(s string) value.Value { return value.NewText(value.Str, s) }

// addReplies seeds a fuzz target with a greeting, each sort of draw, some outcomes, and bytes that are none of them.
func addReplies(f *testing.F) {
	drawn := protocol.Fields{"mod": textValue("m"), "fn": textValue("f")}.Dict()
	identity := value.NewText(value.Bytes, "digest")
	for _, fields := range []protocol.Fields{
		{"version": textValue("3.15.1"), "line": value.NewInt(7), "cases": value.NewInt(0)},
		{"case": drawn, "identity": identity},
		{"case": value.NewNone(), "identity": identity},
		{"fault": textValue("ValueError")},
		{},
	} {
		f.Add(fields.Dict().Wire())
	}
	f.Add("!" + value.NewContainer(value.Tuple, textValue("ValueError"), value.NewNone()).Wire())
	f.Add("-" + textValue("KeyError").Wire())
	f.Add("+N")
	f.Add("[\x01\x00\x00\x00")
}

// A greeting with a fault is an error, and so is one that is no value.
func FuzzGreeting(f *testing.F) {
	addReplies(f)
	f.Fuzz(func(t *testing.T, wire string) {
		var s Script
		err := s.readGreeting([]string{wire})

		dict, _, malformed := value.Cut(wire)
		isSound := malformed == nil && !protocol.FieldsOf(dict).Has("fault")
		if isSound != (err == nil) || !utf8.ValidString(s.Version+s.Build) {
			t.Fatalf("%q gave %v, and the version %q", wire, err, s.Version)
		}
	})
}

// A draw is never both a case and a fault, and a case has a function that can be printed.
func FuzzDraw(f *testing.F) {
	addReplies(f)
	f.Fuzz(func(t *testing.T, reply string) {
		source := &Source{bookkeeping: value.NewContainer(value.Tuple, textValue("key"))}
		seed := value.NewInt(1)
		d := source.readDraw(process.Answer{Reply: reply}, seed)
		if !d.isCase() {
			return
		}
		args := d.input.Args()
		if d.fault != "" || len(args) != 2 || args[1] != source.recipe(seed) {
			t.Fatalf("%q gave the input %v, and the fault %q", reply, args, d.fault)
		}
		if function := source.Function(d.input); function == "" || !utf8.ValidString(function) {
			t.Fatalf("%q gave the function %q", reply, function)
		}
	})
}

// Every reply gives a result, and one that cannot be read is never taken for an answer.
func FuzzOutcome(f *testing.F) {
	addReplies(f)
	f.Fuzz(func(t *testing.T, reply string) {
		outcomes := value.NewOutcomes(2)
		readReply(reply, &outcomes[0])

		status := outcomes[0].Last().Status
		isMalformed := outcomes[1].UnmarshalWire(reply) != nil
		if status == value.Skipped || isMalformed && status.Answered() {
			t.Fatalf("%q gave %v", reply, outcomes[0].Last())
		}
	})
}
