package findings

import (
	"compress/zlib"
	_ "embed" // for the template
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// caseSource is the part of a reproducer that runs one case of a differential script.
//
//go:embed case.py.tmpl
var caseSource string

const (
	// maxPlainFiles keeps a reproducer under the 128 KB that Linux allows the argument of `python -c`.
	maxPlainFiles = 100 << 10
	packedLine    = 100
)

func (s *script) checkCase() error {
	switch s.Check = s.Kind; {
	case len(s.Sources) == 0:
		return errors.New("the reproducer of a script's case needs the script")
	case s.Aspect != 0 && (!s.Expected.Status.Answered() || !s.Observed.Status.Answered()):
		return errors.New("an answer is too large to write into a reproducer\n  make gen_case keep to smaller cases, and run it again")
	}
	return nil
}

// Files returns the items of a dict that has the bytes of each of the Sources. They are compressed only if they must be.
func (s script) Files() string {
	files := s.files(func(text string) []string {
		lines := []string{`(b""`}
		for line := range strings.Lines(text) {
			lines = append(lines, value.NewText(value.Bytes, line).String())
		}
		return lines
	})
	if len(files) <= maxPlainFiles {
		return files
	}
	return s.files(func(text string) []string {
		var packed strings.Builder
		encoder := base64.NewEncoder(base64.StdEncoding, &packed)
		compressor := zlib.NewWriter(encoder)
		_, _ = compressor.Write([]byte(text)) // A Builder takes all that is written.
		_, _ = compressor.Close(), encoder.Close()
		lines := []string{"unpack("}
		for line := range slices.Chunk([]byte(packed.String()), packedLine) {
			lines = append(lines, `"`+string(line)+`"`)
		}
		return lines
	})
}

// files writes each file as the lines that open gives, and closes their parenthesis.
func (s script) files(open func(text string) []string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(s.Sources)) {
		items = append(items, literal(name)+": "+strings.Join(open(s.Sources[name]), "\n            ")+"),")
	}
	return indented(items, 8)
}

// outcomeLiteral returns a result in the form that run_python returns. A message that goes unchecked is None.
func outcomeLiteral(result value.Result) string {
	if result.Status == value.Raised {
		return "{'exc': " + literal(result.Exception.Class) + ", 'msg': " + result.Exception.Message.String() + "}"
	}
	if parts := result.Value.Items(); result.Value.Kind() == value.Tuple {
		return "{'ok': " + parts[0].String() + ", **" + parts[1].String() + "}"
	}
	return "{'ok': " + result.Value.String() + "}"
}

// caseField returns the text that a script's case has under a key.
func (f *Finding) caseField(key string) string {
	for pair := range slices.Chunk(f.Input.Args()[0].Items(), 2) {
		if pair[0] == value.NewText(value.Str, key) {
			return strings.ToValidUTF8(pair[1].Text(), "?")
		}
	}
	return ""
}
