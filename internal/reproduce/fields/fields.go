// Package fields is what a reproducer tells leandiff, beside what it prints for people.
//
// Where the environment variable named by Variable is set, a generated reproducer writes one JSON object to the file
// that it names. For a promise that math.isqrt(2) is 2, the object is:
//
//	{"version": 1, "status": 0, "check": "value", "aspect": "result", "expected": "2",
//	 "function": "math.isqrt", "modules": ["math", "sys", "warnings"], "calls": [], "at_making": false,
//	 "answers": [{"raised": "", "result": "1"}]}
//
// Go reads only the status. The rest is for the drafter of internal/bugreport, whose record.py describes each field.
//
// Stored records keep their reproducers for ever, so a field may be added, and none may change its meaning. The
// earliest reproducers write no fields. What is read from their wording instead is in phrases.go, and in the drafter's
// phrases.py.
package fields

import (
	"encoding/json"
	"strings"
)

// Variable is the environment variable that names the file for the fields.
const Variable = "LEANDIFF_FIELDS"

// gone is the status, and the exit code, of a reproducer whose fault is gone.
const gone = 1

// AreWrittenBy reports whether a reproducer is one that writes fields.
func AreWrittenBy(reproducer string) bool {
	return strings.Contains(reproducer, Variable)
}

// SayGone reports whether the fields that a reproducer wrote say that its fault is gone.
func SayGone(written string) bool {
	var said struct {
		Status int `json:"status"`
	}
	if err := json.Unmarshal([]byte(written), &said); err != nil {
		return false
	}
	return said.Status == gone
}
