//go:build !quick

package watch_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

const tables = `
import re
class Row:
    __slots__ = ("name",)
    def __init__(self, name): self.name = name
ROWS = [Row("of-a-row")]
is_header = frozenset({"of-a-set"}).__contains__
match = re.compile("of a (method|pattern)").match
def f(text, _table={"of-a-default": 1}):
    from html.entities import name2codepoint
    is_header(text)
    match(text)
    re.match("of a (call|text)", text)
    _table.get(text)
    name2codepoint.get(text)
    sorted(ROWS, reverse=False)
    return "this is only a message"
`

func TestLeadsHaveWhatALineOfPythonNames(t *testing.T) {
	t.Parallel()
	const define = "exec(compile(%v, os.path.dirname(os.__file__) + '/tables.py', 'exec'), vars(types))"
	config := oracle.Config{
		Callable:   "lambda text: vars(types)['f'](text)",
		Companions: []string{"html.entities", fmt.Sprintf(define, value.NewText(value.Str, tables))},
		Examples:   []string{"'the input',"},
	}
	var got []string
	for _, lead := range start(t, config, watch.Config{Named: []string{"types.f"}}).run()[0].Feedback.Leads() {
		for _, constant := range lead.Constants {
			if lead.Distance == int(watch.Own) {
				got = append(got, constant.Text())
			}
		}
	}
	for _, want := range []string{"of-a-row", "of-a-set", "of a pattern", "of a text", "of-a-default", "zwnj"} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is missing", want)
		}
	}
	for _, unwanted := range []string{"the input", "reverse", "this is only a message"} {
		if slices.Contains(got, unwanted) {
			t.Errorf("%q is taken for a constant", unwanted)
		}
	}
}
