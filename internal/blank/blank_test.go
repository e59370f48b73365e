package blank

import (
	"math"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/value"
)

func typed(name string, arguments ...pythonType) pythonType { return pythonType{name, arguments} }

func TestParametersBecomeArguments(t *testing.T) {
	defaulted := func(p parameter, v value.Value) parameter {
		p.isOptional = true
		p.hasDefault = true
		p.defaultValue = v
		return p
	}
	plain := parameter{name: "x"}
	number := parameter{name: "x", annotation: typed("int")}
	text := typed("|", typed("str"), typed("NoneType"))
	for want, parameters := range map[string][]parameter{
		"(x : PyVal)":                {plain},
		"(«end» : PyVal := .none)":   {defaulted(parameter{name: "end"}, value.NewNone())},
		"(x : Option Int := none)":   {defaulted(number, value.NewNone())},
		"(x : PyVal := .float 0.5)":  {defaulted(number, value.NewFloat(0.5))},
		"(x : Float := -2.0)":        {defaulted(plain, value.NewFloat(-2))},
		`(x : PyStr := "\"\u0000é")`: {defaulted(plain, value.NewStr([]rune("\"\x00é")))},
		"(x : PyStr := ⟨[55296]⟩)":   {defaulted(plain, value.NewStr([]rune{0xD800}))},

		"(x : Float := Float.ofBits 0x7ff0000000000000)": {defaulted(plain, value.NewFloat(math.Inf(1)))},
		"(x : PyDict Int (Option PyStr))":                {{name: "x", annotation: typed("dict", typed("int"), text)}},

		"(x : PyArgs PyVal)": {{name: "x", kind: morePositional}, {name: "more", kind: moreKeywords}},
		"(a : PyOptional PyVal := .omitted) (b : PyOptional Bool := .omitted)": {
			{name: "a", kind: positionalOnly, isOptional: true},
			defaulted(parameter{name: "b", kind: positionalOnly}, value.NewBool(true)),
		},
	} {
		c := &callable{name: "f", signature: signature{isKnown: true, parameters: parameters}}
		if got := fileFor(c).String(); !strings.Contains(got, "\ndef f "+want+" : Py PyVal :=\n") {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

func TestSourceStaysInComments(t *testing.T) {
	function := source.Listing{Text: "-/ a\rdef b := 1\n/- c\n"}
	function.Function = source.Function{Name: "f", File: "odd-/mine.py", Line: 1}
	text := fileFor(&callable{name: "mine.f", functions: []source.Listing{function}}).String()
	for line := range strings.Lines(text) {
		isSource := strings.Contains(line, "odd") || strings.Contains(line, "def b") || strings.Contains(line, "/- c")
		if isSource && !strings.HasPrefix(line, "-- ") || strings.Contains(line, "\r") {
			t.Errorf("%q is no comment", line)
		}
	}
	if !strings.Contains(text, "--   -/ a def b := 1\n--   /- c\n") {
		t.Errorf("the source is missing from\n%s", text)
	}
}
