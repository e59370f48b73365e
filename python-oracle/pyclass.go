package oracle

import (
	"errors"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Pyclass is a class whose instances are made from their fields, and are read as those.
type Pyclass struct {
	// Class is the text of a value.Pyclass.
	Class string
	// IsRaised is set if it must be an exception.
	IsRaised bool
}

// PyclassError is the error for a class that is not as its Pyclass says. That a field is missing may show only once a
// call has returned an instance.
type PyclassError struct{ Class, Reason string }

func (e *PyclassError) Error() string { return e.Reason }

// markLack starts the reply that has a PyclassError. worker/protocol.py calls it LACKING.
const markLack = "\\"

// pyclassSetting returns a class as worker/instances.py reads it: the literal of a dict. isRead is set if the worker
// has to tell from an instance which Pyclass it belongs to.
func pyclassSetting(c Pyclass, isRead bool) string {
	class, _ := value.ParsePyclass(c.Class)
	var names []value.Value
	var parameters []string
	for i, field := range class.Fields {
		names = append(names, value.NewText(value.Str, field))
		parameters = append(parameters, "_"+strconv.Itoa(i))
	}
	maker := "lambda " + strings.Join(parameters, ", ") + ": " + class.Making(parameters)
	return protocol.Fields{
		"text":      value.NewText(value.Str, c.Class),
		"name":      value.NewText(value.Str, class.Name),
		"fields":    value.NewContainer(value.Tuple, names...),
		"maker":     value.NewText(value.Str, maker),
		"is_raised": value.NewBool(c.IsRaised),
		"is_read":   value.NewBool(isRead),
	}.Dict().String()
}

// pyclassErrorIn returns the error in a greeting or in a reply's fields, if it is about a class.
func pyclassErrorIn(fields protocol.Fields) error {
	if fields.Text("pyclass") == "" {
		return nil
	}
	return &PyclassError{Class: fields.Text("pyclass"), Reason: fields.Text("fault")}
}

// lackIn returns the error in a reply, if it says that an instance lacked a field.
func lackIn(reply string) error {
	rest, isLack := strings.CutPrefix(reply, markLack)
	if !isLack {
		return nil
	}
	dict, _, err := value.Cut(rest)
	return errors.Join(err, pyclassErrorIn(protocol.FieldsOf(dict)))
}
