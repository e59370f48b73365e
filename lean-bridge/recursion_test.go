package bridge

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func plainForm(kind string, parts ...form) form { return form{Kind: kind, Parts: parts} }

func namedForm(name string) form { return form{Kind: "named", Text: name} }

// recursiveForm returns the form of a type that has some alternatives, and is alone in its block.
func recursiveForm(name string, alternatives ...form) form {
	definition := plainForm("union", alternatives...)
	return form{Kind: "recursive", Text: name, Names: []string{name}, Parts: []form{definition}}
}

func TestRecursiveFormsThatPythonCannotHoldAreRefused(t *testing.T) {
	self, none, number := namedForm("T"), plainForm("none"), plainForm("int")
	perhapsSelf := plainForm("union", none, self)
	// Its members are 0, ((0,),) and so on, and those of odd are (None,), (((None,),),) and so on.
	twice := func(name string) form { return plainForm("tuple", plainForm("tuple", namedForm(name))) }
	even := recursiveForm("Even", number, twice("Even"))
	odd := plainForm("tuple", recursiveForm("Odd", none, twice("Odd")))
	tests := map[string]struct {
		form form
		want string
	}{
		"no end":           {recursiveForm("T", plainForm("tuple", self, self)), "every value would hold another"},
		"no container":     {recursiveForm("T", perhapsSelf), "holds itself with no list"},
		"through another":  {recursiveForm("T", recursiveForm("U", self, none)), "holds itself with no list"},
		"None twice":       {recursiveForm("T", none, plainForm("list", perhapsSelf)), "cannot tell"},
		"a list as a key":  {recursiveForm("T", plainForm("list", self), plainForm("set", self)), "cannot hash"},
		"no definition":    {plainForm("list", self), "lacks its definition"},
		"a tuple as a key": {plainForm("set", recursiveForm("T", number, plainForm("tupleOf", self))), ""},
		"disjoint cycles":  {plainForm("union", even, odd), ""},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := test.form.pythonType()
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestAnInnerDefinitionHidesAnOuterOne(t *testing.T) {
	tree := func(label form) form {
		return recursiveForm("Tree", plainForm("tuple", label, plainForm("list", namedForm("Tree"))))
	}
	trees, err := tree(tree(plainForm("none"))).pythonType()
	if err != nil {
		t.Fatal(err)
	}
	node := func(label value.Value, children ...value.Value) value.Value {
		return newTuple(label, newList(children...))
	}
	leaf := node(value.NewNone())
	if good := node(node(value.NewNone(), leaf), node(leaf)); !trees.Contains(good) {
		t.Errorf("%v lacks %v", trees, good)
	}
	if bad := node(node(value.NewNone(), node(leaf))); trees.Contains(bad) {
		t.Errorf("%v has %v", trees, bad)
	}
}
