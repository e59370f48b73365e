package fields

import (
	"regexp"
	"strings"
)

// This file has all that Go reads from wording. Each phrase is in users' stored records, so none may change.

// IsFieldless reports whether a reproducer has the frame that leandiff gave to those that write no fields.
func IsFieldless(reproducer string) bool {
	return !AreWrittenBy(reproducer) &&
		strings.HasPrefix(reproducer, "# If the fault is there, this exits 0") &&
		strings.Contains(reproducer, "\nraise SystemExit(status)\n")
}

// FieldlessSaysGone reports whether the output of a reproducer that writes no fields says that its fault is gone.
func FieldlessSaysGone(stdout string) bool {
	return strings.HasSuffix(stdout, "\nThe fault is gone.\n")
}

// operation matches the start of a cause in a call sequence. A cause is hashed into its finding's id, which fixes its
// wording, and nothing else that is stored says where a sequence failed.
var operation = regexp.MustCompile(`^in ([^\s,]+), `)

// OperationIn returns the operation at which a call sequence failed: "obj.find" for the cause "in obj.find, the result
// differs". It is empty if the cause names none in one word.
func OperationIn(cause string) string {
	match := operation.FindStringSubmatch(cause)
	if match == nil {
		return ""
	}
	return match[1]
}

// IsAtMaking reports whether a cause is that of a call sequence that failed before its first statement.
func IsAtMaking(cause string) bool {
	return strings.HasPrefix(cause, "in the making of")
}
