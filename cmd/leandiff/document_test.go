package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

// absent is what a JSON document has at a path that leads nowhere.
const absent = "<absent>"

// at returns the part of a document at a path. A path is keys and indices joined by dots, and may end in len.
func at(document any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		document = partOf(document, key)
	}
	return document
}

// partOf takes one step of a path.
func partOf(document any, key string) any {
	switch document := document.(type) {
	case map[string]any:
		if part, ok := document[key]; ok {
			return part
		}
	case []any:
		if key == "len" {
			return len(document)
		}
		if i, err := strconv.Atoi(key); err == nil && i < len(document) {
			return document[i]
		}
	}
	return absent
}

// textAt returns a string as it is, and anything else as JSON.
func textAt(document any, path string) string {
	part := at(document, path)
	if text, ok := part.(string); ok {
		return text
	}
	text, _ := json.Marshal(part) // It was decoded from JSON.
	return string(text)
}

// check returns an error for each check that a document fails. A check is PATH=TEXT, PATH~REGEXP or PATH>NUMBER.
func check(document any, checks ...string) error {
	var errs []error
	for _, c := range checks {
		i := strings.IndexAny(c, "=~>")
		got := textAt(document, c[:i])
		if !holds(got, c[i], c[i+1:]) {
			errs = append(errs, fmt.Errorf("want %s, got %s", c, got))
		}
	}
	return errors.Join(errs...)
}

func holds(got string, operator byte, want string) bool {
	switch operator {
	case '~':
		return regexp.MustCompile(want).MatchString(got)
	case '>':
		n, gotErr := strconv.Atoi(got)
		bound, wantErr := strconv.Atoi(want)
		return gotErr == nil && wantErr == nil && n > bound
	}
	return got == want
}

// expect ends the test unless a document passes all the checks.
func expect(t *testing.T, document any, checks ...string) {
	t.Helper()
	testenv.Check(t, check(document, checks...))
}
