//go:build !quick

package oracle_test

import (
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// reachedCases has calls, each with the functions that it enters, by file.
var reachedCases = map[string]struct {
	callable, example, python string
	isTwin                    bool
	args                      []value.Value
	want                      string
}{
	"helpers": {
		callable: "calendar.monthrange", args: []value.Value{value.NewInt(2000), value.NewInt(1)},
		want: "Lib/calendar.py weekday _validate_month monthrange",
	},
	"not the worker's str() of an error": {
		callable: "calendar.monthrange", args: []value.Value{value.NewInt(2000), value.NewInt(13)},
		want: "Lib/calendar.py IllegalMonthError.__init__ _validate_month monthrange",
	},
	"not the worker's repr() of a result": {
		callable: "fractions.Fraction", args: []value.Value{value.NewInt(1)},
		want: "Lib/fractions.py Fraction.__new__",
	},
	"not an example": {
		callable: "calendar.isleap", example: "calendar.leapdays(1, 9)", args: []value.Value{value.NewInt(4)},
		want: "Lib/calendar.py isleap",
	},
	"not an import": {callable: "lambda: (email.message_from_string, __import__('email.charset'), 0)[2]"},
	"a frozen module, and no other file": {
		callable: "os.path.splitext", args: []value.Value{str("a.b")},
		want: "Lib/posixpath.py splitext",
	},
	"a package": {
		callable: "json.dumps", args: []value.Value{str("a")},
		want: "Lib/json/__init__.py dumps Lib/json/encoder.py JSONEncoder.encode",
	},
	"a generator": {
		callable: "lambda: calendar.Calendar.iterweekdays(types.SimpleNamespace(firstweekday=0))",
		want:     "Lib/calendar.py Calendar.iterweekdays",
	},
	"C": {callable: "operator.neg", args: []value.Value{value.NewInt(1)}},
	"a twin": {
		callable: "operator.neg", isTwin: true, args: []value.Value{value.NewInt(1)},
		want: "Lib/operator.py neg",
	},
	"3.11": {callable: "calendar.isleap", python: "python3.11", args: []value.Value{value.NewInt(4)}},
}

func TestReached(t *testing.T) {
	t.Parallel()
	for name, c := range reachedCases {
		t.Run(name, func(t *testing.T) {
			config := config(t, c.callable, c.example)
			config.Twin = c.isTwin
			if c.python != "" {
				config.Python = testenv.Tool(t, c.python)
			}
			o, err := oracle.Start(t.Context(), config)
			testenv.Check(t, err)
			defer o.Close()
			request := value.Request{Inputs: []value.Input{value.Call(c.args...)}, Timeout: 5 * time.Second}
			request.Feedback = true
			// Two workers report the same functions.
			for lane := range 2 {
				request.Lane = lane
				outcomes, err := o.Answer(t.Context(), request)
				if err != nil || !outcomes[0].Last().Status.Answered() {
					t.Fatalf("got %v, %v", outcomes, err)
				}
			}
			if got := namesByFile(o.Reached()); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func namesByFile(functions []oracle.Function) string {
	var words []string
	file := ""
	for _, f := range functions {
		if f.File != file {
			file = f.File
			words = append(words, file)
		}
		words = append(words, f.Name)
	}
	return strings.Join(words, " ")
}

func TestNoValueIsTakenForAListOfFunctions(t *testing.T) {
	t.Parallel()
	const everyKind = "None, True, False, 1, 2**70, 1.5, 'a', b'a', (), [], {}, set(), frozenset()"
	o, err := oracle.Start(t.Context(), config(t, "lambda x: x", everyKind))
	testenv.Check(t, err)
	defer o.Close()
	for _, v := range o.Examples[0].Args() {
		request := value.Request{Inputs: []value.Input{value.Call(v)}, Timeout: 5 * time.Second}
		outcomes, err := o.Answer(t.Context(), request)
		if err != nil || outcomes[0].Last().Value != v {
			t.Errorf("%v came back as %v, %v", v, outcomes, err)
		}
	}
}
