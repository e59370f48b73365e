package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// outsiders has the indices of the functions that are not in the scope. A model knows its function by a callable's
// key, and a run knows its helpers by their places, so a key here is a string or a Place with no line.
type outsiders map[any]int

// Compute works out each function's step.
func Compute(scope *Scope, subjects []Subject) *Ledger {
	l := &Ledger{Functions: slices.Clone(scope.functions), Models: []*Model{}, scope: scope}
	outside := outsiders{}
	for i := range subjects {
		l.attach(&subjects[i], outside)
	}
	for i := range l.Functions {
		l.Functions[i].decide()
	}
	for _, subject := range subjects {
		if subject.isTested() {
			l.creditHelpers(subject, outside)
		}
	}
	l.markPartialHelpers()
	noteAssumptions(subjects)
	l.count()
	return l
}

// attach gives a model to its callable's function, and to those of its methods.
func (l *Ledger) attach(subject *Subject, outside outsiders) {
	model := &subject.Model
	l.Models = append(l.Models, model)
	source := subject.trustedSource()
	for _, c := range subject.Callables {
		i := l.scope.find(c, source)
		source = nil // The docstring speaks of the model's own callable, which is the first.
		if i < 0 || model.IsUsers {
			i = l.outsiderOf(c, outside)
		}
		if f := &l.Functions[i]; !slices.Contains(f.all, model) {
			f.all = append(f.all, model)
		}
	}
}

// outsiderOf returns the index of the function of a callable that is not in the scope.
func (l *Ledger) outsiderOf(c Callable, outside outsiders) int {
	f := Function{Name: c.Name, Module: cmp.Or(c.Module, strings.Split(c.Name, ".")[0]), callable: &c}
	if c.IsTwin {
		f.Name += " (twin)"
	}
	f.placeInC()
	i := l.outsider(f, c.key(), outside)
	// A run that reaches its code must find this function, and not add a second.
	if c.ownsCode() {
		outside[Place{File: c.Code.File, Name: c.Code.Name}] = i
	}
	if c.ownsNative() {
		outside[Place{File: c.Native.File, Name: c.Native.Name}] = i
	}
	return i
}

// outsider returns the index of the function outside the scope that has a key. If there is none, it adds f as that one.
func (l *Ledger) outsider(f Function, key any, outside outsiders) int {
	if _, ok := outside[key]; !ok {
		f.Step = Todo
		f.Scope = Outside
		outside[key] = len(l.Functions)
		l.Functions = append(l.Functions, f)
	}
	return outside[key]
}

// decide gives a function the step of its least advanced mirror. With no mirror, its promises decide in the same way.
func (f *Function) decide() {
	f.deciding = slices.DeleteFunc(slices.Clone(f.all), func(m *Model) bool { return m.Role != "mirror" })
	if len(f.deciding) == 0 {
		f.deciding = f.all
	}
	f.IsDetermined = len(f.deciding) > 0
	for i, model := range f.deciding {
		if i == 0 || model.Step.rank() < f.Step.rank() {
			f.Step = model.Step
		}
		f.Models = append(f.Models, model.Name)
		f.IsFailing = f.IsFailing || model.IsFailing
		f.IsPartial = f.IsPartial || model.IsPartial
		f.IsDetermined = f.IsDetermined && model.IsDetermined
	}
}

// creditHelpers counts as tested a model's helpers, but for those with models of their own.
func (l *Ledger) creditHelpers(model Subject, outside outsiders) {
	for _, helper := range model.Helpers {
		i := l.scope.at(helper)
		if i < 0 {
			isNested := strings.Contains(helper.Name, "<locals>")
			if isNested || model.beginsAt(helper) {
				continue // It is a part of the function around it, or the model's own under another name.
			}
			i = l.outsider(functionAt(helper), Place{File: helper.File, Name: helper.Name}, outside)
		}
		if f := &l.Functions[i]; len(f.all) == 0 && !slices.Contains(f.Through, model.Callable) {
			f.Step = Tested
			f.Through = append(f.Through, model.Callable)
		}
	}
}
