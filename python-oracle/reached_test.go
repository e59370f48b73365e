package oracle_test

import (
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func TestReached(t *testing.T) {
	t.Parallel()
	text, number := func(s string) value.Value { return value.NewText(value.Str, s) }, value.NewInt
	for name, c := range map[string]struct {
		callable, example, python string
		isTwin                    bool
		args                      []value.Value
		want                      string
	}{
		"helpers": {callable: "calendar.monthrange", args: []value.Value{number(2000), number(1)},
			want: "Lib/calendar.py weekday _validate_month monthrange"},
		"not the worker's str() of an error": {callable: "calendar.monthrange", args: []value.Value{number(2000), number(13)},
			want: "Lib/calendar.py IllegalMonthError.__init__ _validate_month monthrange"},
		"not the worker's repr() of a result": {callable: "fractions.Fraction", args: []value.Value{number(1)}, want: "Lib/fractions.py Fraction.__new__"},
		"not an example":                      {callable: "calendar.isleap", example: "calendar.leapdays(1, 9)", args: []value.Value{number(4)}, want: "Lib/calendar.py isleap"},
		"not an import":                       {callable: "lambda: (email.message_from_string, __import__('email.charset'), 0)[2]"},
		"a frozen module, and no other file":  {callable: "os.path.splitext", args: []value.Value{text("a.b")}, want: "Lib/posixpath.py splitext"},
		"a package":                           {callable: "json.dumps", args: []value.Value{text("a")}, want: "Lib/json/__init__.py dumps Lib/json/encoder.py JSONEncoder.encode"},
		"a generator":                         {callable: "lambda: calendar.Calendar.iterweekdays(types.SimpleNamespace(firstweekday=0))", want: "Lib/calendar.py Calendar.iterweekdays"},
		"C":                                   {callable: "operator.neg", args: []value.Value{number(1)}},
		"a twin":                              {callable: "operator.neg", isTwin: true, args: []value.Value{number(1)}, want: "Lib/operator.py neg"},
		"3.11":                                {callable: "calendar.isleap", python: "python3.11", args: []value.Value{number(4)}},
	} {
		t.Run(name, func(t *testing.T) {
			config := config(t, c.callable, c.example)
			if config.Twin = c.isTwin; c.python != "" {
				config.Python = testenv.Tool(t, c.python)
			}
			o, err := oracle.Start(t.Context(), config)
			testenv.Check(t, err)
			defer o.Close()
			for lane := range 2 {
				request := value.Request{Inputs: []value.Input{value.Call(c.args...)}, Timeout: 5 * time.Second, Lane: lane, Variant: value.Variant{Feedback: true}}
				outcomes, err := o.Answer(t.Context(), request)
				if err != nil || outcomes[0].Last().Status != value.Returned && outcomes[0].Last().Status != value.Raised {
					t.Fatalf("got %v, %v", outcomes, err)
				}
			}
			var words []string
			file := ""
			for _, f := range o.Reached() {
				if f.File != file {
					file, words = f.File, append(words, f.File)
				}
				words = append(words, f.Name)
			}
			if got := strings.Join(words, " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestNoValueIsTakenForAListOfFunctions(t *testing.T) {
	t.Parallel()
	o, err := oracle.Start(t.Context(), config(t, "lambda x: x", "None, True, False, 1, 2**70, 1.5, 'a', b'a', (), [], {}, set(), frozenset()"))
	testenv.Check(t, err)
	defer o.Close()
	for _, v := range o.Examples[0].Args() {
		outcomes, err := o.Answer(t.Context(), value.Request{Inputs: []value.Input{value.Call(v)}, Timeout: 5 * time.Second})
		if err != nil || outcomes[0].Last().Value != v {
			t.Errorf("%v came back as %v, %v", v, outcomes, err)
		}
	}
}
