// Package document reads a YAML mapping that people keep, and changes single
// keys of it in place, so that its comments, layout and other keys stay.
//
// Encoding a parsed document again would reflow all of it. So a change is a splice: the parser says on which lines a
// key stands, and only those lines are replaced. To set b to "new" in
//
//	a: 1
//	b:   old  # why
//	# about c
//	c: 3
//
// the second line is replaced by "b:   new  # why". YAML has too many forms for such an edit to be trusted, so the
// result is parsed again, and kept only if that key has its new value and every other key means what it did.
//
// There is one exception. A file whose last line has no break is read as if it had one, so a block of text that ends
// such a file gains that break when a new key is put after it.
package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// MaxSize is far above any record, even one whose values are as large as outcomes can be.
	MaxSize = 16 << 20
	// maxDepth is far above the four levels of a list of issues.
	maxDepth = 64
	// maxKeys bounds the library's search for a repeated key, which is quadratic.
	maxKeys = 1000
)

// Error is a mistake in a document. Line is 0 if it is in no one place.
type Error struct {
	Line   int
	Reason string
}

func (e *Error) Error() string { return e.Reason }

// Errorf returns an Error.
func Errorf(line int, format string, args ...any) *Error {
	return &Error{Line: line, Reason: fmt.Sprintf(format, args...)}
}

var (
	libraryMessage = regexp.MustCompile(`^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+): )?(.*)`)
	wrongType      = regexp.MustCompile(`^cannot unmarshal !!(\w+).* into (\S+)$`)
)

// Explain turns an error of the YAML library into an Error.
func Explain(err error) *Error {
	parts := libraryMessage.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1]) // with none, it is 0
	reason := parts[2]
	types := wrongType.FindStringSubmatch(reason)
	switch {
	case types != nil && types[2] == "string":
		reason = "text is expected here, and not a list or a map; quote it if it starts with [ or {"
	case types != nil:
		reason = "the value has the wrong type"
	case strings.Contains(reason, "exceeded max depth"):
		reason = fmt.Sprintf("it nests deeper than the limit of %d levels", maxDepth)
	case strings.Contains(reason, "mapping values are not allowed"):
		reason += "; quote text that has a colon and a space"
	case strings.Contains(reason, "UTF-8"):
		reason += "; save it as UTF-8"
	}
	return &Error{Line: line, Reason: reason}
}

// Parse returns a document's mapping, with its own keys in lower case.
func Parse(text []byte) (*yaml.Node, *Error) {
	if len(text) > MaxSize {
		return nil, Errorf(0, "it is over the limit of %d MB", MaxSize>>20)
	}
	var root *yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var next yaml.Node
		err := decoder.Decode(&next)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, Errorf(0, "it is empty")
		case errors.Is(err, io.EOF):
			return root, normalize(root)
		case err != nil:
			return nil, Explain(err)
		case next.Content[0].Tag == "!!null":
			// An empty document, as after a last "---", is no second one.
		case root != nil:
			return nil, Errorf(next.Line, "a second document starts here; keep one in each file")
		default:
			root = next.Content[0]
		}
	}
}

// normalize checks that a document is a mapping of modest size, and puts its keys in lower case.
func normalize(root *yaml.Node) *Error {
	if root.Kind != yaml.MappingNode {
		return Errorf(root.Line, "it is not a map of keys to values")
	}
	lines := map[string]int{}
	for i := 0; i < len(root.Content); i += 2 {
		key := root.Content[i]
		key.Value = strings.ToLower(key.Value)
		if lines[key.Value] > 0 {
			return Errorf(key.Line, "the key %s is on line %d too", key.Value, lines[key.Value])
		}
		lines[key.Value] = key.Line
	}
	return checkSize(root, 1)
}

func checkSize(node *yaml.Node, depth int) *Error {
	if depth > maxDepth {
		return Errorf(node.Line, "it nests deeper than the limit of %d levels", maxDepth)
	}
	if node.Kind == yaml.MappingNode && len(node.Content) > 2*maxKeys {
		return Errorf(node.Line, "a map has more keys than the limit of %d", maxKeys)
	}
	for _, child := range node.Content {
		if err := checkSize(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// Encode returns a value as YAML, indented by two spaces.
func Encode(value any) (string, error) {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	err := encoder.Close()
	return text.String(), err
}
