package judge

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Twin returns the comparison of C code with its pure-Python twin, which may word messages and warn as it likes.
// The expected types, if not nil, are those that the callable is for. A difference on others is minor.
func Twin(expected []value.Type) Comparison { return twins{expected: expected} }

type twins struct {
	watch
	expected []value.Type
}

func (twins) Profile() Profile { return Profile{kind: KindTwin} }

func (t twins) difference(in value.Input, twin, c *value.Result) Fault {
	wording := comparator{kind: KindTwin, pythonName: "C", modelName: "the twin"}
	fault := wording.compareLoosely(twin, c)
	switch {
	case !fault.Found(), raisesSubclass(twin, c), raisesSubclass(c, twin):
		return Fault{}
	case t.isWrongType(in, twin, c), isWrongSize(in, twin, c):
		return Fault{Kind: KindTwin, Cause: causeWrongType, Aspect: value.AspectResult}
	}
	return fault
}

// baseClasses has the classes that the twinned modules' exceptions are special cases of.
var baseClasses = map[string][]string{
	"BlockingIOError":      {"OSError"},
	"JSONDecodeError":      {"ValueError"},
	"StatisticsError":      {"ValueError"},
	"UnicodeDecodeError":   {"ValueError"},
	"UnicodeEncodeError":   {"ValueError"},
	"UnsupportedOperation": {"OSError", "ValueError"},
}

// raisesSubclass reports whether a raises a subclass of what b does, which the same handler catches.
func raisesSubclass(a, b *value.Result) bool {
	return slices.Contains(baseClasses[a.Exception.Class], b.Exception.Class)
}

// isWrongType reports whether an argument has a type that the callable is not for,
// by the examples or by either side's word. A text that C cannot encode counts.
func (t twins) isWrongType(in value.Input, twin, c *value.Result) bool {
	isUnexpected := t.expected != nil && !isExpected(t.expected, in)
	cannotEncode := c.Exception.Class == "UnicodeEncodeError" && twin.Status == value.Raised
	return isUnexpected || refusesType(twin) || refusesType(c) || cannotEncode
}

func refusesType(result *value.Result) bool {
	return result.Exception.Class == "TypeError" || result.Exception.Class == "AttributeError"
}

// isWrongSize reports whether a side refused a number for its size. One that does not say
// so is taken to have, if the input has a number that does not fit C's int.
func isWrongSize(in value.Input, twin, c *value.Result) bool {
	if refusesSize(c) || refusesSize(twin) {
		return true
	}
	mayBeRefusal := c.Status == value.Raised || twin.Exception.Class == "OverflowError"
	return mayBeRefusal && !fitsCInt(in)
}

// refusesSize reports whether CPython's own message says that a C type cannot hold a
// number, or that the number has too many digits.
func refusesSize(result *value.Result) bool {
	if result.Status != value.Raised {
		return false
	}
	message := result.Exception.Message.Text()
	cannotConvert := result.Exception.Class == "OverflowError" && strings.Contains(message, "convert")
	return cannotConvert || strings.HasPrefix(message, "Exceeds the limit")
}
