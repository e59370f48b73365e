package findings

import (
	"testing"

	"github.com/leandiff/leandiff/value"
)

// The wanted ids are those that the first release gave, and users' files are named by them. If this test fails, mend
// the code and not the test.
func TestIDsAreThoseOfTheRelease(t *testing.T) {
	list := func(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }
	zero := value.NewInt(0)
	for want, f := range map[string]Finding{
		"444be110": {
			Target: Target{Name: "operator.floordiv", Model: "confirmed"},
			Kind:   "divergence",
			Cause:  "CPython raises ZeroDivisionError, the model raises ValueError",
			Input:  value.Call(zero, zero),
		},
		"d201c6ee": {
			Target: Target{Name: "sorted", Model: "promised"},
			Kind:   "promise",
			Cause:  "the result differs",
			Input:  value.Call(list(zero, value.NewInt(-1))),
		},
		"8352058c": {
			Target:  Target{Name: "abort"},
			Kind:    "crash",
			Cause:   "CPython dies with SIGABRT",
			Input:   value.Call(value.NewInt(7)),
			Details: Details{Call: "lambda n: os.abort() if type(n) is int and n == 7 else 0"},
		},
	} {
		if got := f.NewID(); got != want {
			t.Errorf("%s: got %s, want %s", f.Name, got, want)
		}
		// Nothing of the run or the machine is hashed.
		f.Count = 9
		f.Original = value.Call(list())
		f.File = "Moved.lean"
		f.Python = "cpython 3.11.0"
		if got := f.NewID(); got != want {
			t.Errorf("%s, in another run: got %s, want %s", f.Name, got, want)
		}
	}

	falsehood := Falsehood{Meaning: "8ae47017bb785bf5"}
	if got, want := falsehood.ID(Target{Name: "operator.pos", Model: "same"}), "6b2ed1d0"; got != want {
		t.Errorf("a false statement: got %s, want %s", got, want)
	}
}
