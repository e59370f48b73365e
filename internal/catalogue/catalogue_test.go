//go:build !quick

package catalogue

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/testenv"
)

var neverListed = []string{"antigravity", "this", "idlelib", "turtledemo", "test"}

func TestTheInterpretersCallables(t *testing.T) {
	for _, python := range []string{"python3", "python3.11"} {
		w := bareWorkspace(t, python)
		public, err := List(t.Context(), w)
		if err != nil || len(public.Unlisted) > 0 {
			t.Fatal(python, err, public.Unlisted)
		}
		for _, c := range public.Callables {
			if slices.Contains(neverListed, strings.Split(c.Module, ".")[0]) || strings.Contains("."+c.Module, "._") {
				t.Errorf("%s lists %s", python, c.Name)
			}
		}
		if python == "python3" {
			checkPlaces(t, public.Callables)
		}
		// Each spelling is listed under this name, or under none.
		listed := map[string]string{
			"math.isqrt":                      "math.isqrt",
			"str.expandtabs":                  "str.expandtabs",
			"builtins.int":                    "int",
			"io.open":                         "open",
			"IOError":                         "OSError",
			"posixpath.join":                  "os.path.join",
			"ntpath.join":                     "ntpath.join",
			"_bisect.bisect_left":             "bisect.bisect_left",
			"bisect.bisect":                   "bisect.bisect_right",
			"json.decoder.JSONDecoder.decode": "json.JSONDecoder.decode",
			"datetime.datetime.weekday":       "datetime.date.weekday",
			"fractions.Fraction.__add__":      "fractions.Fraction.__add__",
			"fractions.Fraction.__sub__":      "fractions.Fraction.__sub__",
			"random.randint":                  "random.randint",
			"textwrap.TextWrapper._split":     "",
			"math.pi":                         "",
			"math.nope":                       "",
			"antigravity.geohash":             "",
			"(lambda: len)()":                 "",
		}
		located, err := Locate(t.Context(), w, slices.Sorted(maps.Keys(listed)), false)
		testenv.Check(t, err)
		for spelling, want := range listed {
			subjects := []ledger.Subject{
				{Model: ledger.Model{Step: ledger.Copied}, Callables: []ledger.Callable{located[spelling]}},
			}
			got := ""
			for _, f := range ledger.Compute(ledger.InterpreterScope(public.Callables), subjects).Functions {
				if f.Step == ledger.Copied && f.Scope == ledger.Inside {
					got += f.Name
				}
			}
			if got != want {
				t.Errorf("%s lists %s as %q, want %q", python, spelling, got, want)
			}
		}
	}
}

func checkPlaces(t *testing.T, callables []ledger.Callable) {
	places := map[string]string{}
	for _, c := range callables {
		if c.Native != nil {
			places[c.Name] = c.Native.Name + " in " + c.Native.File
		}
	}
	for name, want := range map[string]string{
		"str.expandtabs":   "unicode_expandtabs_impl in Objects/unicodeobject.c",
		"bytes.expandtabs": "STRINGLIB(expandtabs_impl) in Objects/stringlib/transmogrify.h",
		"int.from_bytes":   "int_from_bytes_impl in Objects/longobject.c",
		"int.__lt__":       "long_richcompare in Objects/longobject.c",
		"int":              "long_new_impl in Objects/longobject.c",
		"io.BytesIO":       "_io_BytesIO___init___impl in Modules/_io/bytesio.c",
		"math.isqrt":       "math_integer_isqrt in Modules/mathintegermodule.c",
		"operator.pos":     "_operator_pos in Modules/_operator.c",
		"textwrap.wrap":    "",
		"binascii.Error":   "",
	} {
		if places[name] != want {
			t.Errorf("%s is placed at %q, want %q", name, places[name], want)
		}
	}
}
