package statement_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/statement"
	"github.com/leandiff/leandiff/value"
)

// holes lets a test write "?" for a hole.
func holes(text string) string { return strings.ReplaceAll(text, "?", value.Hole) }

func methods(names ...string) []statement.Member {
	var members []statement.Member
	for _, name := range names {
		members = append(members, statement.Member{Name: name, IsCallable: true})
	}
	return members
}

func TestOperations(t *testing.T) {
	// A text that starts with "!" is one that twins need not agree on.
	tests := map[string]struct {
		class statement.Class
		want  []string
	}{
		"operators come before methods, and private names are left out": {
			class: statement.Class{Members: methods("_hidden", "__getitem__", "__hash__", "__iadd__", "pop")},
			want:  []string{"obj[?]", "obj[?:?]", "obj.__iadd__(", "obj.pop("},
		},
		"an iterator brings its uses": {
			class: statement.Class{Members: methods("keys")},
			want: []string{
				"it = iter(obj.keys())", "next(it)", "[item for _, item in zip(range(100), it)]", "obj.keys(",
			},
		},
		"a view brings its uses": {
			class: statement.Class{Members: methods("__buffer__")},
			want: []string{
				"view = memoryview(obj)", "bytes(view)", "view[?]", "view[?] = ?", "view.release()", "del view",
			},
		},
		"an attribute is read and set": {
			class: statement.Class{Members: []statement.Member{{Name: "maxlen"}, {Name: "raw"}}},
			want:  []string{"obj.maxlen", "!obj.maxlen = ?", "!obj.raw", "!obj.raw = ?"},
		},
		"a binary stream": {
			class: statement.Class{Members: methods("__repr__", "peek", "tell")},
			want:  []string{"!obj.__repr__(", "!obj.peek(", "obj.tell("},
		},
		"a text stream": {
			class: statement.Class{Members: methods("tell"), IsTextStream: true},
			want:  []string{"!obj.tell("},
		},
		"the methods of bases": {
			class: statement.Class{Overridden: []statement.Overridden{
				{Name: "__setitem__", Builtin: "dict", Depth: 1},
				{Name: "__init__", Builtin: "dict", Depth: 1},
				{Name: "read", Depth: 2},
			}},
			want: []string{"!dict.__setitem__(obj, ", "!type(obj).__mro__[2].read(obj, "},
		},
	}
	for name, test := range tests {
		var got []string
		for _, operation := range test.class.Operations() {
			text := strings.ReplaceAll(operation.Text, value.Hole, "?")
			if !operation.Shared {
				text = "!" + text
			}
			got = append(got, text)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestTexts(t *testing.T) {
	tests := map[string]string{
		"len(obj)":       "len(obj)",
		"obj.pop(":       "obj.pop(); obj.pop(?); obj.pop(?, ?); obj.pop(?, ?, ?)",
		"list.pop(obj, ": "list.pop(obj); list.pop(obj, ?); list.pop(obj, ?, ?); list.pop(obj, ?, ?, ?)",
	}
	for operation, want := range tests {
		if got := strings.Join(statement.Texts(operation), "; "); got != holes(want) {
			t.Errorf("%s: got %q", operation, got)
		}
	}
}

// The names are hashed into findings' ids.
func TestNamesAndEffects(t *testing.T) {
	tests := []struct {
		text, name string
		effect     statement.Effect
	}{
		{text: "obj.insert(?, ?)", name: "obj.insert", effect: statement.UsesObject},
		{text: "obj[?] = ?", name: "obj[_] = _", effect: statement.UsesObject},
		{text: "dict.pop(obj, ?)", name: "dict.pop(obj, _)", effect: statement.UsesObject},
		{text: "next(obj)", name: "next(obj)", effect: statement.UsesObject},
		{text: "obj.close()", name: "obj.close", effect: statement.ClosesObject},
		{text: "it = iter(obj.keys())", name: "it = iter(obj.keys())", effect: statement.MakesIterator},
		{text: "next(it)", name: "next(it)", effect: statement.UsesIterator},
		{text: "view = obj.getbuffer()", name: "view = obj.getbuffer()", effect: statement.MakesView},
		{text: "view[?]", name: "view[_]", effect: statement.UsesView},
	}
	for _, test := range tests {
		if got := statement.Name(holes(test.text)); got != test.name {
			t.Errorf("%s has the name %s", test.text, got)
		}
		if got := statement.EffectOf(holes(test.text)); got != test.effect {
			t.Errorf("%s has the effect %d, and not %d", test.text, got, test.effect)
		}
	}
}

// Stored inputs can be edited, so any text may come as a statement.
func FuzzStatement(f *testing.F) {
	for _, text := range []string{"obj.pop(", "list.pop(obj, ", "obj[?] = ?", "it = obj.iter()", "del view", "(", ""} {
		f.Add(holes(text))
	}
	f.Fuzz(func(t *testing.T, operation string) {
		for added, text := range statement.Texts(operation) {
			if strings.Count(text, value.Hole) != strings.Count(operation, value.Hole)+added {
				t.Fatalf("%q stands for %q", operation, text)
			}
			// A name is the start of the text, though it may show the holes.
			shown := strings.NewReplacer(value.Hole, "_")
			if name := statement.Name(text); !strings.HasPrefix(shown.Replace(text), shown.Replace(name)) {
				t.Fatalf("%q has the name %q", text, name)
			}
			effect := statement.EffectOf(text)
			makesVariable := effect == statement.MakesIterator || effect == statement.MakesView
			if makesVariable && !strings.Contains(text, " = ") {
				t.Fatalf("%q has the effect %d", text, effect)
			}
		}
	})
}
