package value_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/value"
)

// storedCall returns the stored form of a call, given that of its arguments.
func storedCall(args string) string {
	return `{"version":1,"steps":[{"args":{"kind":"tuple","items":[` + args + `]}}]}`
}

// storedInputs have either the literals that they stand for, or a part of the error that they give.
var storedInputs = []struct{ name, text, want string }{
	{"plain values", storedCall(`{"kind":"int","text":"-5"},{"kind":"str","text":"eda080"}`), `-5, '\ud800'`},
	{"a float and a bool", storedCall(`{"kind":"float","text":"NaN"},{"kind":"bool","text":"True"}`), "nan'), True"},
	{
		"code with no text",
		storedCall(`{"kind":"object","text":"<expression>","items":[{"kind":"tuple"}]}`), "<<expression> ()>",
	},
	{"a later version", `{"version":99,"steps":[]}`, "version 99"},
	{"no step", `{"version":1,"steps":[]}`, "not one call"},
	{"an unknown kind", storedCall(`{"kind":"quaternion"}`), `"quaternion" is malformed`},
	{"a str that is not UTF-8", storedCall(`{"kind":"str","text":"ff"}`), `"str" is malformed`},
	{"a key with no value", storedCall(`{"kind":"dict","items":[{"kind":"None"}]}`), `"dict" is malformed`},
	{"an empty object", storedCall(`{"kind":"object","text":"C"}`), `"object" is malformed`},
	{
		"deep nesting",
		storedCall(strings.Repeat(`{"kind":"list","items":[`, 401) + strings.Repeat(`]}`, 401)), "400 deep",
	},
}

func TestStoredInputs(t *testing.T) {
	for _, c := range storedInputs {
		var in value.Input
		err := json.Unmarshal([]byte(c.text), &in)
		got := strings.Join(in.Literals(), ", ")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// An input that opens can be printed, sent to a worker and stored again, and is still the same.
func FuzzStoredInput(f *testing.F) {
	for _, c := range storedInputs {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var in value.Input
		if err := in.UnmarshalJSON([]byte(text)); err != nil {
			return
		}
		if len(in.Literals()) != in.Steps[0].Args.Len() {
			t.Errorf("the literals are %q", in.Literals())
		}
		sent, rest, err := value.Cut(in.Wire())
		if err != nil || rest != "" || sent != in.Steps[0].Args {
			t.Errorf("its bytes read as %v, with %q left: %v", sent, rest, err)
		}
		stored, err := json.Marshal(in)
		if err != nil {
			t.Fatal(err)
		}
		var again value.Input
		err = json.Unmarshal(stored, &again)
		if err != nil || again.Wire() != in.Wire() {
			t.Errorf("%s opens as %q: %v", stored, again.Literals(), err)
		}
	})
}
