package value_test

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func strWire(text string) string { return value.NewText(value.Str, text).Wire() }

func pairWire(first, second string) string { return "(\x02\x00\x00\x00" + first + second }

func readReply(reply string) (value.Outcome, error) {
	outcome := value.NewOutcomes(1)[0]
	err := outcome.UnmarshalWire(reply)
	return outcome, err
}

var (
	keyError = pairWire(strWire("KeyError"), strWire("k"))
	warning  = pairWire(strWire("W"), strWire(""))
)

// replies has each sort of reply, with how its steps are shown.
var replies = map[string]struct{ reply, want string }{
	"a value":              {reply: "T", want: "True"},
	"an exception":         {reply: "!" + keyError, want: "raises KeyError('k')"},
	"an unchecked message": {reply: "!" + pairWire(strWire("E"), "N"), want: "raises E (any message)"},
	"two warnings":         {reply: "N#" + warning + "#" + warning, want: "None, warns W(''), warns W('')"},
	"changed arguments":    {reply: "N@" + pairWire("T", "F"), want: "None, leaves the arguments as (True, False)"},
	"a panic":              {reply: "%" + strWire("at\n  f"), want: "panicked: at f"},
	"a lack of memory":     {reply: "^" + strWire("MemoryError"), want: "ran out of memory: MemoryError"},
	"outside the domain":   {reply: "?N", want: "is outside the domain"},
	"a refusal":            {reply: "*" + strWire("open"), want: "was refused: open"},
	"a declined case":      {reply: "-" + strWire("why"), want: "gave no outcome: why"},
	"a garbled answer":     {reply: "=" + strWire("why"), want: "gave a malformed answer: why"},
	"the later status":     {reply: "T+N", want: "returned a value too large to compare"},
	"a sequence":           {reply: "N;T;!" + keyError, want: "None; True; raises KeyError('k')"},
	"feedback":             {reply: "T&s\x00\x00\x00\x00$[\x00\x00\x00\x00", want: "True"},
}

func TestReplies(t *testing.T) {
	for name, test := range replies {
		outcome, err := readReply(test.reply)
		var steps []string
		for _, step := range outcome.Steps {
			steps = append(steps, step.String())
		}
		if got := strings.Join(steps, "; "); got != test.want || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestALeakIsTheDetailOfItsException(t *testing.T) {
	outcome, err := readReply("!" + keyError + "~" + strWire("m.f"))
	if last := outcome.Last(); last.Status != value.Raised || last.Detail != "m.f" || err != nil {
		t.Errorf("got %#v, %v", last, err)
	}
}

var malformedReplies = map[string]string{
	"nothing":                 "",
	"an unknown mark":         "T|N",
	"a mark with no value":    "T@",
	"only a warning":          "#" + keyError,
	"a last step with no end": "N;",
	"an exception of no pair": "!" + strWire("E"),
	"a class that is no text": "!" + pairWire("N", "N"),
}

func TestMalformedRepliesAreErrors(t *testing.T) {
	for name, reply := range malformedReplies {
		if outcome, err := readReply(reply); err == nil {
			t.Errorf("%s was read as %v", name, outcome.Steps)
		}
	}
}

func TestAFurtherStepLeavesTheNextOutcomeAlone(t *testing.T) {
	outcomes := value.NewOutcomes(2)
	err := outcomes[0].UnmarshalWire("N;T")
	if got := outcomes[1].Last(); got.Status != value.Skipped || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAStatusOfALaterReleaseIsShownByItsDetail(t *testing.T) {
	if got := (value.Result{Status: 200, Detail: "why"}).String(); !strings.HasSuffix(got, "why") {
		t.Errorf("got %q", got)
	}
}

// A reply that is accepted ends in a status, and is read alike as the later steps of a sequence.
func FuzzReply(f *testing.F) {
	for _, test := range replies {
		f.Add(test.reply)
	}
	for _, reply := range malformedReplies {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		outcome, err := readReply(reply)
		later, laterErr := readReply("N;" + reply)
		if (err == nil) != (laterErr == nil) {
			t.Fatalf("it gives %v by itself, and %v after a step", err, laterErr)
		}
		if err != nil {
			return
		}
		if outcome.Last().Status == value.Skipped {
			t.Fatal("its last step has no status")
		}
		if !reflect.DeepEqual(outcome.Steps, later.Steps[1:]) {
			t.Fatal("it is read otherwise after a step")
		}
		for _, step := range outcome.Steps {
			if step.Status == value.Returned && step.Value.Kind() == value.Invalid {
				t.Fatal("a step returned no value")
			}
			if !reflect.DeepEqual(step.Clone(), step) {
				t.Fatal("a step's clone differs from it")
			}
		}
	})
}

// hasOperands is the mark of a probe that is followed by two operands.
const hasOperands = 1 << 63

// probesWire writes probes as lean-bridge/host/probe.c does.
func probesWire(probes ...value.Probe) string {
	var out []byte
	little := binary.LittleEndian
	for _, p := range probes {
		out = little.AppendUint32(out, p.Site)
		if p.Left == 0 && p.Right == 0 {
			out = little.AppendUint64(out, p.Marks)
			continue
		}
		out = little.AppendUint64(out, p.Marks|hasOperands)
		out = little.AppendUint64(out, uint64(p.Left))
		out = little.AppendUint64(out, uint64(p.Right))
	}
	return string(out)
}

func readProbes(t *testing.T, wire string) []value.Probe {
	t.Helper()
	outcome, err := readReply("N&" + value.NewText(value.Bytes, wire).Wire())
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(outcome.Feedback.Clone().Probes())
}

func TestTheMarksOfAProbe(t *testing.T) {
	type seen struct{ wentFalse, wentTrue, tied bool }
	tests := map[uint64]seen{
		1 << 7:        {wentFalse: true},
		1 << 8:        {wentTrue: true},
		1<<15 | 1<<39: {wentTrue: true, tied: true},
		1<<16 | 1<<40: {},
	}
	for marks, want := range tests {
		p := value.Probe{Marks: marks}
		if got := (seen{wentFalse: p.Went(false), wentTrue: p.Went(true), tied: p.Tied()}); got != want {
			t.Errorf("%#x: got %+v", marks, got)
		}
	}
}

func TestWithheldProbesAndConstants(t *testing.T) {
	outcome, err := readReply("N&N$[\x01\x00\x00\x00" + strWire("a"))
	feedback := outcome.Feedback
	if !feedback.Withheld() || len(slices.Collect(feedback.Probes())) > 0 || err != nil {
		t.Errorf("the probes are not withheld: %v", err)
	}
	if got := feedback.Constants(); !slices.Equal(got, []value.Value{value.NewText(value.Str, "a")}) {
		t.Errorf("the constants are %v", got)
	}
}

// A probe is read back as it was written, whatever follows it, and no probe is made of too few bytes.
func FuzzFeedback(f *testing.F) {
	f.Add(uint32(1), uint64(1<<8), int64(0), int64(0), "")
	f.Add(uint32(1<<31), uint64(1<<39), int64(-1), int64(7), probesWire(value.Probe{Site: 2, Marks: 1}))
	f.Add(uint32(0), uint64(0), int64(0), int64(1), probesWire(value.Probe{Left: 1})[:20])
	f.Fuzz(func(t *testing.T, site uint32, marks uint64, left, right int64, rest string) {
		const leastSize = 12
		first := value.Probe{Site: site, Marks: marks &^ hasOperands, Left: left, Right: right}
		others := readProbes(t, rest)
		if len(others)*leastSize > len(rest) {
			t.Fatalf("%d probes were read from %d bytes", len(others), len(rest))
		}
		got := readProbes(t, probesWire(first)+rest)
		if want := append([]value.Probe{first}, others...); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
