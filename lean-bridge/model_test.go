package bridge

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
)

// These are some forms, as a manifest has them.
const (
	intForm      = `{"kind": "int"}`
	natForm      = `{"kind": "int", "min": "0"}`
	noneForm     = `{"kind": "none"}`
	stateForm    = `{"kind": "state"}`
	natsForm     = `{"kind": "list", "parts": [` + natForm + `]}`
	optionalForm = `{"kind": "optional", "parts": [` + intForm + `]}`
)

// bufferModel makes an object. Its method read takes an optional int, and its method size observes it.
const bufferModel = `"callable": "io.BytesIO", "arguments": [` + natsForm + `], "options": {"signature": "bytes"},
	"result": ` + stateForm + `, "methods": [
	{"name": "read", "callable": "io.BytesIO.read", "hasState": true, "options": {"signature": "int -> bytes"},
		"arguments": [` + stateForm + `, ` + optionalForm + `], "result": ` + natsForm + `},
	{"name": "size", "callable": "len", "options": {"call": "len"},
		"arguments": [` + stateForm + `], "result": ` + natForm + `}]`

// modelSource is the text of the file to which the manifests here belong.
const modelSource = "/-- From `f`. -/\ndef f (n : Int) :=\n  if n < 0 then -n else n\n"

func formOf(kind string, parts ...string) string {
	return fmt.Sprintf(`{"kind": %q, "parts": [%s]}`, kind, strings.Join(parts, ", "))
}

func taking(forms ...string) string { return `"arguments": [` + strings.Join(forms, ", ") + `]` }

// newTree writes some files, and returns their directory and a Bridge that can read them but has no Lean.
func newTree(t testing.TB, texts map[string]string) (*Bridge, string) {
	t.Helper()
	root := t.TempDir()
	for name, text := range texts {
		testenv.Write(t, root, name, text)
	}
	builder, err := build.New(build.Config{Sources: fstest.MapFS{}, Root: root})
	testenv.Check(t, err)
	return &Bridge{builder: builder}, root
}

// readModels returns the models of a manifest that has these fields for each. A model is named f unless they say so.
func readModels(t testing.TB, fields ...string) ([]*Model, error) {
	t.Helper()
	b, root := newTree(t, map[string]string{"Model.lean": modelSource})
	module, err := b.builder.Read(t.Context(), filepath.Join(root, "Model.lean"))
	testenv.Check(t, err)
	var own manifest
	for _, text := range fields {
		described := modelDescription{Name: "f", Callable: "abs", Line: 2}
		testenv.Check(t, json.Unmarshal([]byte("{"+text+"}"), &described))
		own.Models = append(own.Models, described)
	}
	return b.modelsOf(module, own)
}

func mustModel(t testing.TB, fields string) *Model {
	t.Helper()
	models, err := readModels(t, fields)
	testenv.Check(t, err)
	return models[0]
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want an error with %q", err, want)
	}
}

func num(n int64) value.Value         { return value.NewInt(n) }
func str(text string) value.Value     { return value.NewText(value.Str, text) }
func bytesOf(text string) value.Value { return value.NewText(value.Bytes, text) }

var none = value.NewNone()

func TestAParameterHoldsWhatItsLeanTypeAndDomainDo(t *testing.T) {
	surrogate := value.NewStr([]rune{0xD800})
	iterator := func(end value.Value) value.Value { return value.NewObject(value.Iterator, newTuple(newList(), end)) }
	tests := map[string]struct {
		fields          string
		member, outside value.Value
	}{
		"Nat":     {fields: taking(natForm), member: num(0), outside: num(-1)},
		"Char":    {fields: taking(formOf("char")), member: str("é"), outside: str("ab")},
		"String":  {fields: taking(formOf("str")), member: str(""), outside: surrogate},
		"PyStr":   {fields: taking(`{"kind": "str", "surrogates": true}`), member: surrogate, outside: bytesOf("")},
		"a label": {fields: taking(`{"kind": "label", "text": "dot"}`), member: str("dot"), outside: str("box")},
		"Option":  {fields: taking(formOf("union", noneForm, natForm)), member: none, outside: num(-1)},
		"a product": {
			fields: taking(formOf("tuple", intForm, noneForm)),
			member: newTuple(num(1), none), outside: newTuple(num(1)),
		},
		"PyIter": {
			fields: taking(formOf("iterator", intForm)),
			member: iterator(newTuple(str("ValueError"), str(""))), outside: iterator(num(1)),
		},
		"a bound on a number": {
			fields: taking(natForm) + `, "bounds": [{"max": "5"}]`,
			member: num(5), outside: num(6),
		},
		"a bound on a length, with a signature": {
			fields: taking(natsForm) + `, "bounds": [{"max": "1"}], "options": {"signature": "bytes"}`,
			member: bytesOf("a"), outside: bytesOf("ab"),
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			param := mustModel(t, test.fields).Params[0]
			if !param.Contains(test.member) || param.Contains(test.outside) {
				t.Errorf("%s must hold %v, and not %v", param, test.member, test.outside)
			}
		})
	}
}

func TestAModelThatCannotBeTestedIsRefusedWithItsPlaceAndCause(t *testing.T) {
	method := `{"name": "m", "callable": "A.m", ` + taking(stateForm) + `}`
	tests := []struct{ fields, want string }{
		{fields: `"options": {"call": ""}`, want: "Model.lean:2: model f: its option call is empty"},
		{fields: taking(intForm, formOf("list", formOf("self"))), want: "it has a PySelf inside a container"},
		{fields: taking(formOf("self")), want: "a PySelf stands for its first argument"},
		{fields: `"options": {"stateAt": "2"}, ` + taking(intForm), want: "stateAt gives the position"},
		{fields: taking(formOf("list", optionalForm)), want: "argument 1 has a PyOptional inside it"},
		{fields: taking(formOf("set", natsForm)), want: "has keys of type list[int], which Python cannot hash"},
		{fields: taking(formOf("union", intForm, natForm)), want: "is either int or int"},
		{fields: taking(formOf("union", noneForm, formOf("any"))), want: "is either None or object"},
		{fields: taking(formOf("dict")), want: "lacks a part"},
		{fields: `"result": ` + stateForm, want: "its result is a PyObject"},
		{fields: taking(intForm) + `, "options": {"signature": "str"}`, want: "int cannot stand for str"},
		{fields: taking(intForm) + `, "options": {"terminal": "true"}`, want: "has the terminal as its state"},
		{fields: taking(optionalForm) + `, "methods": [` + method + `]`, want: "makes an object has no PyOptional"},
		{fields: `"methods": [` + method + `, ` + method + `]`, want: "its method m: another method makes the same"},
		{fields: `"methods": [{"callable": "len", ` + taking(stateForm) + `}]`, want: `"len" names no method`},
		{fields: `"methods": [{"name": "m"}]`, want: "its method m: it does not take the object"},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			_, err := readModels(t, test.fields)
			wantError(t, err, test.want)
		})
	}
}

func TestBranchesAndMutantsQuoteTheSource(t *testing.T) {
	spanOf := func(text string) string {
		start := strings.Index(modelSource, text)
		return fmt.Sprintf(`{"start": %d, "stop": %d}`, start, start+len(text))
	}
	m := mustModel(t, `"branches": [
		{"site": 3, "span": {"start": 9000, "stop": -1}},
		{"site": 1, "outcome": true, "span": `+spanOf("-n")+`, "condition": `+spanOf("n < 0")+`},
		{"site": 2, "span": `+spanOf(":=\n  if")+`}],
		"mutants": [{"number": 1, "span": `+spanOf("<")+`, "replacement": "≤"}],
		"constants": [["int", "-5"], ["int", "five"], ["float", "0.5"], ["str", "a"]]`)
	branches := []Branch{
		{Site: 2, File: "Model.lean", Line: 2, Text: "`:= if` is never reached"},
		{Site: 1, Outcome: true, File: "Model.lean", Line: 3, Text: "`n < 0` is never true"},
		{Site: 3, File: "Model.lean", Line: 4, Text: "`` is never reached"},
	}
	if diff := cmp.Diff(branches, m.Branches); diff != "" {
		t.Error(diff)
	}
	if diff := m.Mutants[0].Diff; diff != "-  if n < 0 then -n else n\n+  if n ≤ 0 then -n else n" {
		t.Errorf("the mutant's diff is %q", diff)
	}
	if !slices.Equal(m.Constants, []value.Value{num(-5), value.NewFloat(0.5), str("a")}) {
		t.Errorf("the constants are %v", m.Constants)
	}
}

// sketchedModel has one of each thing that goes into a Sketch.
const sketchedModel = bufferModel + `, "digest": "d", "grounds": "g", "interface": "i", "examples": ["b'a'"],
	"options": {"grammar": "a.ebnf", "twin": "true", "promisedBy": "Doc"},
	"doubts": [{"cause": "extern", "subject": "f"}],
	"parts": [{"name": "f", "first": 1, "last": 3, "doc": "From ` + "`f`" + `."}, {"name": "g", "first": 8, "last": 9}]`

// Reviews and evidence are tied to these. They are a release's own values.
func TestAnOutlineStaysAsItWasReleased(t *testing.T) {
	models, err := readModels(t, sketchedModel, sketchedModel)
	testenv.Check(t, err)
	claims := []claim{{Digest: "c", IsMarked: true, About: []moduleItem{{Module: "A", Name: "f"}}}}
	sketch := models[1].Sketch
	sketch.Expressions, sketch.ExampleTexts = nil, nil // The release had neither field.
	got, err := json.Marshal(Outline{Key: "k", Models: []Sketch{sketch}, Claims: claims})
	testenv.Check(t, err)
	want := `{"Key":"k","Models":[{"ID":"io.BytesIO f Model.lean'","Name":"f","Callable":"io.BytesIO",` +
		`"File":"Model.lean","Line":2,"Homes":[{"File":"Model.lean","Name":"f"},` +
		`{"File":"Model.lean","Name":"read"},{"File":"Model.lean","Name":"size"}],` +
		`"Methods":["io.BytesIO.read","len"],"IsPromise":true,"IsTwin":true,"Grammar":"a.ebnf",` +
		"\"Doc\":\"From `f`.\",\"Citing\":\"From `f`.;\\n\"," +
		`"Digest":"21ff2f36f36970a1792f1b94592a5fdc","Inputs":"4f91569b0455167ebf54e18309c4a71b","Grounds":"g"}],` +
		`"Claims":[{"Digest":"c","IsMarked":true,"About":[{"Module":"A","Name":"f"}],"Calls":null}]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestAModelIsTestedLikeOneWithOtherCodeAlone(t *testing.T) {
	own := mustModel(t, sketchedModel)
	for change, want := range map[string]bool{
		`"digest": "other", "c": "int a;"`: true,
		`"interface": "other"`:             false,
		`"name": "g"`:                      false,
		`"examples": []`:                   false,
		`"options": {"call": "bytes"}`:     false,
	} {
		if got := own.IsTestedLike(mustModel(t, sketchedModel+", "+change)); got != want {
			t.Errorf("with %s it gives %v", change, got)
		}
	}
}
