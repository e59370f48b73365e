//go:build !quick

package parameter_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

var uses = []struct {
	name, call string
	arguments  int
	want       string
}{
	{name: "math.isqrt", arguments: 1},
	{name: "round", arguments: 1, want: "ndigits"},
	{name: "sorted", arguments: 1, want: "key reverse"},
	{name: "int.to_bytes", arguments: 2, want: "byteorder signed"},
	{name: "int.from_bytes", arguments: 2, want: "signed"},
	{name: "bytes.hex", arguments: 1, want: "sep bytes_per_sep"},
	{name: "math.gcd", arguments: 2},
	{name: "max", arguments: 1},
	{name: "int.__init__", arguments: 1},
	{name: "posixpath.join", arguments: 1, want: "*p"},
	{name: "textwrap.wrap", arguments: 1, want: "width **kwargs"},
	{name: "fractions.Fraction", arguments: 1, want: "denominator"},
	{name: "fractions.Fraction.limit_denominator", arguments: 1, want: "max_denominator"},
	{name: "random.randrange", arguments: 2, want: "step"},
	{name: "re.RegexFlag", arguments: 1},
	{name: "no_such_name", call: "abs", arguments: 1},

	{name: "sorted", call: "lambda xs, r: sorted(xs, reverse=r)", arguments: 2, want: "key"},
	{name: "sorted", call: "lambda xs, options: sorted(xs, **options)", arguments: 2},
	{name: "sorted", call: "lambda xs: sorted(xs, key=abs) + sorted(xs, reverse=True)", arguments: 1},
	{name: "textwrap.wrap", call: "lambda t: textwrap.wrap(t, width=3)", arguments: 1, want: "**kwargs"},
	{name: "textwrap.wrap", call: "lambda t: textwrap.wrap(t, tabsize=3)", arguments: 1, want: "width"},
	{name: "posixpath.join", call: "lambda a, rest: os.path.join(a, *rest)", arguments: 2},
	{name: "str.encode", call: "lambda s: s.encode('ascii')", arguments: 1, want: "errors"},
	{name: "str.encode", call: "lambda s: str.encode(s, errors='ignore')", arguments: 1, want: "encoding"},
	{name: "str.encode", call: "lambda s, *rest: s.encode(*rest)", arguments: 2, want: "errors"},
	{name: "str.encode", call: "lambda s, *rest: s.encode(*rest)", arguments: 3},
	{name: "int.from_bytes", call: "lambda b: (1).from_bytes(b)", arguments: 1, want: "byteorder signed"},
	{name: "str.maketrans", call: "lambda a, b: ''.maketrans(a, b)", arguments: 2, want: "z"},
	{name: "int.__pow__", call: "lambda a, b: a ** b", arguments: 2, want: "mod"},
	{name: "int.__pow__", call: "lambda a, b: pow(a, b, 7)", arguments: 2},
	{name: "round", call: "round", arguments: 1, want: "ndigits"},
	{name: "round", call: "lambda xs: list(map(round, xs, xs))", arguments: 1},
}

func TestUngivenParametersOfRealCallables(t *testing.T) {
	var names, calls []string
	for _, use := range uses {
		names = append(names, use.name)
		calls = append(calls, cmp.Or(use.call, use.name))
	}
	watched := watch.New(watch.Config{Named: names})
	python, err := oracle.Start(t.Context(), oracle.Config{
		Python: testenv.Tool(t, "python3"), Cache: testenv.Cache(t), Memory: 512 << 20,
		Callable: "abs", Companions: calls, Watch: watched,
	})
	testenv.Check(t, err)
	defer python.Close()
	for _, use := range uses {
		ungiven := watched.Signature(use.name).Ungiven([]parameter.Use{{Call: use.call, Arguments: use.arguments}})
		if got := strings.Join(ungiven, " "); got != use.want {
			t.Errorf("%s as %q with %d arguments: got %q, want %q", use.name, use.call, use.arguments, got, use.want)
		}
	}
}
