package document

import (
	"bytes"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// textOf decodes a file as Open does, from whichever encoding its byte order mark names.
func textOf(saved []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved) // Open has accepted it.
	return string(text)
}

// otherKeys returns what a text means, without the key k.
func otherKeys(text string) map[string]any {
	meaning := meaningOf(text)
	delete(meaning, "k")
	return meaning
}

// FuzzSplice changes the key k of any document. Either every other key keeps its meaning and k gets the one that was
// asked for, or there is an error and the document is as it was.
func FuzzSplice(f *testing.F) {
	for _, text := range []string{
		"a: 1\nk: v # c\nz: [1, 2]\n",
		"k: |\n  x\n  # code\n\n# next\nz: 1",
		"K:\n  - x # 1\n  - y: 1\n    z: 2\nz: .nan\n",
		"k: &x one\nz: *x\n",
		"\uFEFF---\r\n  z: >-\r\n    a\r\n...\r\n",
		"? k\n: v\n<<: {z: 1}\n",
		"z: |\n  open",
	} {
		for change := range uint8(4) {
			f.Add([]byte(text), "p: q\n#r\n", change)
			f.Add([]byte(text), " #\n", change)
		}
	}
	f.Fuzz(func(t *testing.T, saved []byte, text string, change uint8) {
		d, err := Open(saved)
		if err != nil || !utf8.ValidString(text) {
			return
		}
		unchanged := d.Bytes()
		isRight, err := changeK(d, text, change)
		if err != nil {
			if err.Error() == "" || !bytes.Equal(d.Bytes(), unchanged) {
				t.Fatalf("after the error %q, the document is %q", err, d.Bytes())
			}
			return
		}

		before := textOf(saved)
		after := textOf(d.Bytes())
		if k := meaningOf(after)["k"]; !isRight(k) {
			t.Errorf("k is %#v in %q", k, after)
		}
		// The one exception that the package allows: a last line with no break gets one, if a new key follows it.
		if _, hadK := meaningOf(before)["k"]; !hadK && d.openEnd != "" && !bytes.Equal(d.Bytes(), unchanged) {
			before += d.eol
		}
		if !isSame(otherKeys(before), otherKeys(after)) {
			t.Errorf("the other keys were %#v, and are %#v in %q", otherKeys(before), otherKeys(after), after)
		}
	})
}

// changeK makes one of four changes, and returns the check of the value that k should then have.
func changeK(d *Document, text string, change uint8) (isRight func(any) bool, err error) {
	items := d.items("k")
	switch change % 4 {
	case 0:
		// A number that is set to the text of a number stays one.
		var typed any
		_ = yaml.Unmarshal([]byte(text), &typed) // Any other text stays text.
		return func(k any) bool { return k == any(text) || typed != nil && isSame(k, typed) }, d.Set("k", text)
	case 1:
		return func(k any) bool { return isSame(k, append(items, text)) }, d.Append("k", text)
	case 2:
		if len(items) > 1 {
			return func(k any) bool { return isSame(k, items[1:]) }, d.Remove("k", 0)
		}
	}
	return func(k any) bool { return k == nil }, d.Unset("k")
}
