package protocol_test

import (
	"maps"
	"testing"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

func TestFields(t *testing.T) {
	sent := protocol.Fields{
		"text":  value.NewStr([]rune{'a', 0xD800}),
		"bytes": value.NewText(value.Bytes, "\xff"),
		"int":   value.NewInt(-1),
		"bool":  value.NewBool(true),
	}
	got := protocol.FieldsOf(sent.Dict())
	if !maps.Equal(got, sent) {
		t.Fatalf("got %v", got)
	}
	if got.Text("text") != "a?" || got.Bytes("bytes") != "\xff" || got.Int("int") != -1 || !got.Bool("bool") {
		t.Errorf("a field of %v is read wrongly", got)
	}
	for _, name := range []string{"bool", "missing"} {
		if got.Text(name) != "" || got.Bytes(name) != "" || got.Int(name) != 0 || len(got.Items(name)) > 0 {
			t.Errorf("%s is read as another type", name)
		}
	}
	if list := value.NewContainer(value.List, sent.Dict().Items()...); len(protocol.FieldsOf(list)) > 0 {
		t.Error("a list has fields")
	}
}

func TestWhatADetailMeansDependsOnTheStatus(t *testing.T) {
	type meaning struct {
		diedOfMemory, diedOfFault, wasAsleep bool
		leakedIn                             string
	}
	tests := []struct {
		status value.Status
		detail string
		want   meaning
	}{
		{status: value.OutOfMemory, detail: "MemoryError"},
		{status: value.OutOfMemory, detail: "RecursionError"},
		{status: value.OutOfMemory, detail: "SIGKILL", want: meaning{diedOfMemory: true}},
		{status: value.OutOfMemory, detail: "SIGFPE", want: meaning{diedOfMemory: true}},
		{status: value.Crashed, detail: "SIGSEGV", want: meaning{diedOfFault: true}},
		{status: value.Crashed, detail: "exit code 1"},
		{status: value.TimedOut},
		{status: value.TimedOut, detail: value.Asleep, want: meaning{wasAsleep: true}},
		{status: value.Declined, detail: value.Asleep},
		{status: value.Raised, detail: "m.f", want: meaning{leakedIn: "m.f"}},
	}
	for _, test := range tests {
		r := &value.Result{Status: test.status, Detail: test.detail}
		got := meaning{
			diedOfMemory: protocol.DiedOfMemory(r),
			diedOfFault:  protocol.DiedOfFault(r),
			wasAsleep:    protocol.WasAsleep(r),
			leakedIn:     protocol.LeakedIn(r),
		}
		if got != test.want {
			t.Errorf("status %d with %q: got %+v", test.status, test.detail, got)
		}
	}
}
