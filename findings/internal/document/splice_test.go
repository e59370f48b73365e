package document

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func TestAChangeTouchesOnlyItsOwnLines(t *testing.T) {
	set := func(key string, value any) func(*Document) error {
		return func(d *Document) error { return d.Set(key, value) }
	}
	appendW := func(d *Document) error { return d.Append("a", "w") }
	removeFirst := func(d *Document) error { return d.Remove("a", 0) }
	unsetB := func(d *Document) error { return d.Unset("b") }
	for name, c := range map[string]struct {
		before string
		change func(*Document) error
		after  string
	}{
		"plain": {
			before: "# top\na: 1\n\nb:   old  # why\n# about c\nc: 3\n",
			change: set("b", "new"),
			after:  "# top\na: 1\n\nb:   new  # why\n# about c\nc: 3\n",
		},
		"quotes": {
			before: "a: \"x # y\" # z\n",
			change: set("a", "w"),
			after:  "a: \"w\" # z\n",
		},
		"letter case": {
			before: "Title: x\n",
			change: set("title", "z"),
			after:  "Title: z\n",
		},
		"empty": {
			before: "a:\nb: 1\n",
			change: set("a", "x"),
			after:  "a: x\nb: 1\n",
		},
		"same value": {
			before: "a: >-\n  x\n  y\n",
			change: set("a", "x y"),
			after:  "a: >-\n  x\n  y\n",
		},
		"new key": {
			before: "a: |\n  x\n  # code\n\n# end\n",
			change: set("b", "yes"),
			after:  "a: |\n  x\n  # code\nb: \"yes\"\n\n# end\n",
		},
		"block": {
			before: "a: | # note\n  x\n  # code\n\n# next\nb: 1\n",
			change: set("a", "p\nq\n"),
			after:  "a: | # note\n  p\n  q\n\n# next\nb: 1\n",
		},
		"kept blanks": {
			before: "a: |+\n  x\n\nb: 1\n",
			change: set("a", "y"),
			after:  "a: \"y\"\nb: 1\n",
		},
		"comment under": {
			before: "a: x\n  # more\nb: 1\n",
			change: set("a", "p\nq\n"),
			after:  "a: \"p\\nq\\n\"\n  # more\nb: 1\n",
		},
		"folded plain": {
			before: "a: one\n  two\nb: 1\n",
			change: set("a", "k: v"),
			after:  "a: 'k: v'\nb: 1\n",
		},
		"mark and CRLF": {
			before: "\uFEFFa: 1\r\nb: x\r\n",
			change: set("a", "p\nq\n"),
			after:  "\uFEFFa: |\r\n  p\r\n  q\r\nb: x\r\n",
		},
		"no last break": {
			before: "a: x",
			change: set("b", "z"),
			after:  "a: x\nb: z",
		},
		"open last block": {
			before: "b: x\na: |\n  code",
			change: set("b", "z"),
			after:  "b: z\na: |\n  code",
		},
		"after open block": {
			before: "a: |\n  code",
			change: set("b", "z"),
			after:  "a: |\n  code\nb: z",
		},
		"markers": {
			before: "---\n  a: 1\n...\n",
			change: set("b", "z"),
			after:  "---\n  a: 1\n  b: z\n...\n",
		},
		"line separator": {
			before: "a: \"x\u2028y\"\nb: 1\nc: 2\n",
			change: set("b", "z"),
			after:  "a: \"x\u2028y\"\nb: z\nc: 2\n",
		},
		"flow list": {
			before: "a: [x, # first\n    z] # last\nb: 1\n",
			change: appendW,
			after:  "a: [x, z, w] # first\n# last\nb: 1\n",
		},
		"block list": {
			before: "a:\n- x # first\n\nb: 1\n",
			change: appendW,
			after:  "a:\n- x # first\n- w\n\nb: 1\n",
		},
		"odd block": {
			before: "a: 1\n",
			change: set("a", "p \n\U0001F600\n"),
			after:  "a: |\n  p \n  \U0001F600\n",
		},
		"same type": {
			before: "a: true\n",
			change: set("a", "false"),
			after:  "a: false\n",
		},
		"some items": {
			before: "a:\n  - x # 1\n  - z # 2\n",
			change: set("a", []string{"z", "w"}),
			after:  "a:\n  - z # 2\n  - w\n",
		},
		"remove item": {
			before: "a:\n  - k: 1\n    l: 2\n  # z\n  - z\n",
			change: removeFirst,
			after:  "a:\n  # z\n  - z\n",
		},
		"unset": {
			before: "a: 1\nb:\n  c: .nan\n\n# d\nd: .nan\n",
			change: unsetB,
			after:  "a: 1\n\n# d\nd: .nan\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, err := Open([]byte(c.before))
			if err == nil {
				err = c.change(d)
			}
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.after, string(d.Bytes())); diff != "" {
				t.Fatal(diff)
			}
		})
	}
}

func TestAChangeThatWouldReachOtherKeysIsRefused(t *testing.T) {
	const text = "a: &x one\nb: *x\n"
	d, err := Open([]byte(text))
	if err != nil || d.Set("a", "two") == nil || d.Unset("a") == nil || string(d.Bytes()) != text {
		t.Fatal(err, string(d.Bytes()))
	}
}

// pieces are those of texts that YAML could take for something else.
var pieces = rapid.SampledFrom([]string{
	"\n", " ", "\t", "#", ": ", "'", `"`, "|", "- ", "---", "a", "id: x",
	"\r", "\u2028", "\x00", "é", "&a", "*a", "null", "1",
})

func TestAnyTextStaysTextInAList(t *testing.T) {
	documents := rapid.SampledFrom([]string{"k: v\nz: 1\n", "k: [v]\nz: 1\n", "k:\n  - v\nz: 1\n"})
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(r, "pieces"), "")
		d, _ := Open([]byte(documents.Draw(r, "before")))
		var err error
		if rapid.Bool().Draw(r, "appends") {
			err = d.Append("k", text)
		} else {
			err = d.Set("k", []string{"v", text})
		}
		if err != nil {
			r.Fatal(err)
		}
		after := string(d.Bytes())
		if diff := cmp.Diff(map[string]any{"k": []any{"v", text}, "z": 1}, meaningOf(after)); diff != "" {
			r.Fatal(after, diff)
		}
	})
}

func TestAnyTextStaysText(t *testing.T) {
	documents := rapid.SampledFrom([]string{
		"k: v # c\nz: 1\n", "k: 'v'\r\nz: 1\r\n", "z: 1\nk: |\n  v\n\n# c\n", "z: 1", "  z: 1\n",
	})
	rapid.Check(t, func(r *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(r, "pieces"), "")
		before := documents.Draw(r, "before")
		d, _ := Open([]byte(before))
		if err := d.Set("k", text); err != nil {
			r.Fatal(err)
		}
		after := string(d.Bytes())
		if diff := cmp.Diff(map[string]any{"k": text, "z": 1}, meaningOf(after)); diff != "" {
			r.Fatal(after, diff)
		}
		if strings.Contains(before, "# c") && !strings.Contains(after, "# c") {
			r.Fatalf("the comment is lost: %q", after)
		}
	})
}

func TestWhatIsTooLargeOrAmbiguousIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"a: " + strings.Repeat("[", 100) + strings.Repeat("]", 100): "limit of 64 levels",
		"a: " + strings.Repeat("[", 1<<20):                          "limit of 64 levels",
		strings.Repeat("#", MaxSize+1):                              "limit of 16 MB",
		"a: {" + strings.Repeat("k, ", 100_000) + "}":               "limit of 1000",
		"id: a\nID: b\n":    "on line 1 too",
		"a: 1\n---\na: 2\n": "second document",
		"a: b: c\n":         "quote text",
		"a: caf\xe9\n":      "save it as UTF-8",
		"- a\n":             "not a map",
		"# nothing\n":       "empty",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Reason, want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func TestLiftingABlockChangesNothing(t *testing.T) {
	lines := rapid.SampledFrom([]string{
		"k: |\n", "k: |\n  x\n", "  x\n", "    y # z\n", "\n", "  \n", "    \n", " w\n", "# c\n",
		"a: 1\n", "b: \"\n", "\"\n", "  é\n", "  \t\n", "\u2028  u\n", "  v", "---\n", "\r\n",
	})
	comments := cmpopts.IgnoreFields(yaml.Node{}, "HeadComment", "FootComment")
	rapid.Check(t, func(r *rapid.T) {
		text := []byte("z: 0\n" + strings.Join(rapid.SliceOfN(lines, 0, 8).Draw(r, "lines"), ""))
		want, wantErr := Parse(text)
		got, gotErr := ParseAround(text, "k")
		if diff := cmp.Diff([]any{want, wantErr}, []any{got, gotErr}, comments); diff != "" {
			r.Fatal(diff)
		}
	})
}
