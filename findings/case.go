package findings

import (
	"compress/zlib"
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// This file has what a reproducer needs to run one case of a differential script.

const (
	// maxPlainFiles keeps a reproducer under the 128 KB that Linux allows the argument of `python -c`.
	maxPlainFiles = 100 << 10
	// packedLine is the length of a line of a compressed file.
	packedLine = 100
)

// checkCaseFits says why a script's case can have no reproducer, if it cannot.
func (r *reproducer) checkCaseFits() error {
	if len(r.Sources) == 0 {
		return errors.New("the reproducer of a script's case needs the script")
	}
	hasBothAnswers := r.Expected.Status.Answered() && r.Observed.Status.Answered()
	if r.Aspect != 0 && !hasBothAnswers {
		return errors.New("an answer is too large to write into a reproducer\n" +
			"  make gen_case keep to smaller cases, and run it again")
	}
	return nil
}

// Files returns the items of a dict that has the bytes of each of the Sources. They are compressed only if they must
// be, since people read reproducers.
func (r *reproducer) Files() string {
	files := r.filesAs(plainFile)
	if len(files) <= maxPlainFiles {
		return files
	}
	return r.filesAs(packedFile)
}

// filesAs returns the items of that dict, with the expression that a function gives for each file.
func (r *reproducer) filesAs(expression func(text string) string) string {
	var items []string
	for _, name := range slices.Sorted(maps.Keys(r.Sources)) {
		items = append(items, literal(name)+": "+expression(r.Sources[name])+",")
	}
	return indented(items, 4)
}

// plainFile returns an expression for a file's bytes, with a line for each of its lines.
func plainFile(text string) string {
	lines := []string{`(b""`}
	for line := range strings.Lines(text) {
		lines = append(lines, value.NewText(value.Bytes, line).String())
	}
	return strings.Join(lines, "\n        ") + ")"
}

// packedFile returns an expression that decompresses a file's bytes.
func packedFile(text string) string {
	var packed strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &packed)
	compressor := zlib.NewWriter(encoder)
	// A Builder takes all that is written, so none of these can fail.
	_, _ = compressor.Write([]byte(text))
	_ = compressor.Close()
	_ = encoder.Close()

	lines := []string{"unpack("}
	for line := range slices.Chunk([]byte(packed.String()), packedLine) {
		lines = append(lines, `"`+string(line)+`"`)
	}
	return strings.Join(lines, "\n        ") + ")"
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
