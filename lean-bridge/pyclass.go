package bridge

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
)

// Pyclass is a Python class that one of a model's types stands for.
type Pyclass struct {
	// Type is that of its instances. Its Class is the text of a value.Pyclass.
	Type value.Type
	// File and Line say where @[pyclass] is written. For a type of the library's, that is where the model is attached.
	File string
	Line int
	// IsDrawn is set if an argument may hold an instance, and IsRaised if the model may raise one.
	IsDrawn, IsRaised bool
}

// pyclassDescription is a type with the attribute @[pyclass], whose values cross to Python in a model.
type pyclassDescription struct {
	Form     form
	Module   string
	Line     int
	IsRaised bool
}

// instanceType returns the type of the instances of a class, given the types of its fields.
func instanceType(class string, fields []value.Type) value.Type {
	t := value.ObjectType(class, fields...)
	if len(fields) == 0 {
		t.Only = value.NewObject(class, newTuple())
	}
	return t
}

// addPyclasses sets Pyclasses. Those with the attribute come first, since only they have a place of their own.
func (m *Model) addPyclasses(d modelDescription, module *build.Module) error {
	for _, described := range d.Pyclasses {
		home := Pyclass{File: module.ImportNamed(described.Module).File, Line: described.Line}
		home.IsRaised = described.IsRaised
		if err := m.addPyclass(described.Form, home); err != nil {
			return err
		}
	}
	var forms []form
	for _, described := range d.Pyclasses {
		forms = append(forms, described.Form)
	}
	var drawn []form
	for _, callable := range append([]modelDescription{d}, d.Methods...) {
		forms = append(forms, callable.Result)
		drawn = append(drawn, callable.Arguments...)
	}
	for _, f := range pyclassesIn(drawn) {
		if err := m.addPyclass(f, Pyclass{File: m.File, Line: m.Line, IsDrawn: true}); err != nil {
			return err
		}
	}
	for _, f := range pyclassesIn(forms) {
		if err := m.addPyclass(f, Pyclass{File: m.File, Line: m.Line}); err != nil {
			return err
		}
	}
	return nil
}

// addPyclass adds a class with the type of a form. If the model has that class already, it only adds to its uses.
func (m *Model) addPyclass(f form, class Pyclass) (err error) {
	if class.Type, err = f.pythonType(); err != nil {
		return fmt.Errorf("%s:%d: a field of %s %w\n  see docs/classes.md", class.File, class.Line, f.Text, err)
	}
	if class.IsDrawn && f.holds("iterator") {
		return fmt.Errorf("%s:%d: a field of %s is an iterator, which reading it back would use up\n"+
			"  make it a list, and see docs/classes.md", class.File, class.Line, f.Text)
	}
	i := slices.IndexFunc(m.Pyclasses, func(old Pyclass) bool { return old.Type.Class == f.Text })
	if i < 0 {
		m.Pyclasses = append(m.Pyclasses, class)
		return nil
	}
	m.Pyclasses[i].IsRaised = m.Pyclasses[i].IsRaised || class.IsRaised
	if class.IsDrawn {
		m.Pyclasses[i].IsDrawn = true
		m.Pyclasses[i].Type = class.Type
	}
	return nil
}

// pyclassesIn returns the forms of instances that some forms are or hold, the inner ones first.
func pyclassesIn(forms []form) []form {
	var found []form
	for _, f := range forms {
		found = append(found, pyclassesIn(f.Parts)...)
		if f.Kind == "pyclass" {
			found = append(found, f)
		}
	}
	return found
}

// holds reports whether a form is of a kind, or has a part that is.
func (f form) holds(kind string) bool {
	return f.Kind == kind || slices.ContainsFunc(f.Parts, func(part form) bool { return part.holds(kind) })
}
