package parameter

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Convention says how the arguments of an input are passed to a callable. It is sent to workers, and stored with
// findings, so its form never changes. The empty one passes every argument by position, in order.
//
// It lists the arguments in the order of the call, each by its index in the input. That of int.to_bytes is
//
//	0, 1:length, 2:byteorder, signed=3
//
// Argument 0 goes by position. So do 1 and 2, unless one before them is left out: they then go by the name after the
// colon. Argument 3 always goes by keyword. An item such as *2 passes the items of an argument. A last item "self"
// asks whether the result is the very object that is argument 0.
type Convention string

const (
	separator   = ", "
	returnsSelf = "self"
)

// way is how an argument is passed.
type way int

const (
	byPosition way = iota
	byKeyword
	starred
)

// passing is one item of a Convention. One that goes by position has a name only if it may go by that too.
type passing struct {
	index int
	way   way
	name  string
}

func (p passing) String() string {
	switch {
	case p.way == starred:
		return fmt.Sprintf("*%d", p.index)
	case p.way == byKeyword:
		return fmt.Sprintf("%s=%d", p.name, p.index)
	case p.name != "":
		return fmt.Sprintf("%d:%s", p.index, p.name)
	}
	return strconv.Itoa(p.index)
}

// parsePassing undoes passing.String. A convention may come from a file, and its names go into scripts, so this
// reports false for anything else.
func parsePassing(item string) (passing, bool) {
	var p passing
	var number string
	if rest, isStarred := strings.CutPrefix(item, "*"); isStarred {
		p.way, number = starred, rest
	} else if name, rest, isKeyword := strings.Cut(item, "="); isKeyword {
		p.way, p.name, number = byKeyword, name, rest
	} else {
		number, p.name, _ = strings.Cut(item, ":")
	}
	index, err := strconv.ParseUint(number, 10, 16)
	p.index = int(index)
	needsName := p.name != "" || p.way == byKeyword
	return p, err == nil && (!needsName || isKeyword(p.name))
}

func (c Convention) passings(count int) []passing {
	var passings []passing
	if c == "" {
		for i := range count {
			passings = append(passings, passing{index: i})
		}
		return passings
	}
	for item := range strings.SplitSeq(string(c), separator) {
		if p, ok := parsePassing(item); ok {
			passings = append(passings, p)
		}
	}
	return passings
}

// ReturnsSelf reports whether a result that is the input's first argument is given as value.Self.
func (c Convention) ReturnsSelf() bool { return strings.HasSuffix(string(c), separator+returnsSelf) }

// Passed is one argument in the text of a call.
type Passed struct {
	// Index is its place in the input.
	Index int
	// Keyword is empty if it goes by position. IsStarred is set if its items do.
	Keyword   string
	IsStarred bool
}

// Text returns the argument as a call has it, given an expression for its value.
func (p Passed) Text(expression string) string {
	switch {
	case p.IsStarred:
		return "*" + expression
	case p.Keyword != "":
		return p.Keyword + "=" + expression
	}
	return expression
}

// Pass returns the arguments that the call of an input has, in order. The worker's convention.py does the same.
func (c Convention) Pass(args []value.Value) []Passed {
	var passed []Passed
	followsOmitted := false
	for _, p := range c.passings(len(args)) {
		switch {
		case p.index >= len(args) || args[p.index] == value.Omitted():
			followsOmitted = true
		case p.way == starred:
			passed = append(passed, Passed{Index: p.index, IsStarred: true})
		case p.way == byKeyword || followsOmitted:
			passed = append(passed, Passed{Index: p.index, Keyword: p.name})
		default:
			passed = append(passed, Passed{Index: p.index})
		}
	}
	return passed
}
