package ledger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/coverage"
)

// Standing says whether a function counts in the shares.
type Standing string

// Only a function that is Inside counts. One that is Outside is known only from a model or its run.
const (
	Inside   Standing = "in"
	Excluded Standing = "excluded"
	Outside  Standing = "outside"
)

// Function is a line of the ledger.
type Function struct {
	Name   string `json:"name"`
	Module string `json:"module"`
	// File and Line are its place in CPython's source, if that is known.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Step Step   `json:"step"`
	// IsFailing is set if a model that decides its step is failing.
	IsFailing bool     `json:"failing,omitempty"`
	Scope     Standing `json:"scope"`
	// Exclusion is the note of a table that excludes it.
	Exclusion string `json:"exclusion,omitempty"`
	// IsClaimed is set if a table calls it modelled. That is no evidence.
	IsClaimed bool `json:"claimed,omitempty"`
	// Models are the Lean names of those that decide its step.
	Models []string `json:"models,omitempty"`
	// Through, for a function with no model, are the callables whose passing runs reached it.
	Through []string `json:"through,omitempty"`

	// all are its models, and deciding those of them that count.
	all, deciding []*Model
	endLine       int
	// callable and method are what put it in the scope, if they did.
	callable *Callable
	method   *coverage.Method
}

// AllModels returns its models, with those that do not decide its step.
func (f *Function) AllModels() []*Model { return f.all }

// Subject is a model with what the interpreter says of its callable, and then of each of its methods.
type Subject struct {
	Model
	Callables []Callable
}

// Ledger is the step of every function.
type Ledger struct {
	Totals Totals `json:"totals"`
	// Modules are in the order of their names, and Functions in that of the scope, with those outside it last.
	Modules   []Totals   `json:"modules"`
	Functions []Function `json:"functions"`
	Models    []*Model   `json:"models"`

	scope *Scope
}

var stepOrder = []Step{Todo, Copied, Tested, Settled, Reviewed}

func (s Step) place() int { return slices.Index(stepOrder, s) }

// Compute works out each function's step.
func Compute(scope *Scope, subjects []Subject) *Ledger {
	l := &Ledger{Functions: slices.Clone(scope.functions), Models: []*Model{}, scope: scope}
	// outsiders has the functions that are not in the scope: by a callable's key, or by a place.
	outsiders := map[any]int{}
	for i := range subjects {
		l.attach(&subjects[i], outsiders)
	}
	for i := range l.Functions {
		l.Functions[i].decide()
	}
	for _, subject := range subjects {
		if subject.Step.place() >= Tested.place() {
			l.credit(subject, outsiders)
		}
	}
	l.count()
	return l
}

// attach gives a model to its callable's function, and to those of its methods.
func (l *Ledger) attach(subject *Subject, outsiders map[any]int) {
	model, source := &subject.Model, subject.Source
	l.Models = append(l.Models, model)
	for _, c := range subject.Callables {
		i := l.scope.find(c, source)
		if source = nil; i < 0 {
			f := Function{Name: c.Name, Module: cmp.Or(c.Module, strings.Split(c.Name, ".")[0]), callable: &c}
			if c.IsTwin {
				f.Name += " (twin)"
			}
			if i = l.outsider(f, c.key(), outsiders); c.ownsCode() {
				outsiders[Helper{File: c.Code.File, Name: c.Code.Name}] = i
			}
		}
		if f := &l.Functions[i]; !slices.Contains(f.all, model) {
			f.all = append(f.all, model)
		}
	}
}

// outsider returns the function outside the scope that has a key, and adds f as that one if there is none.
func (l *Ledger) outsider(f Function, key any, outsiders map[any]int) int {
	if _, ok := outsiders[key]; !ok {
		f.Step, f.Scope = Todo, Outside
		outsiders[key], l.Functions = len(l.Functions), append(l.Functions, f)
	}
	return outsiders[key]
}

// decide gives a function the step of its least advanced mirror, or of its least advanced promise if it has no mirror.
func (f *Function) decide() {
	if f.deciding = slices.DeleteFunc(slices.Clone(f.all), func(m *Model) bool { return m.Role != "mirror" }); len(f.deciding) == 0 {
		f.deciding = f.all
	}
	for i, model := range f.deciding {
		if i == 0 || model.Step.place() < f.Step.place() {
			f.Step = model.Step
		}
		f.Models, f.IsFailing = append(f.Models, model.Name), f.IsFailing || model.IsFailing
	}
}

// credit counts as tested the functions that a model's run reached, but for those with models of their own.
func (l *Ledger) credit(model Subject, outsiders map[any]int) {
	for _, helper := range model.Helpers {
		if model.Callables[0].IsTwin && !isPython(helper.File) {
			continue // A twin runs none of the C that its docstring may name.
		}
		i := l.scope.at(helper)
		if i < 0 && (strings.Contains(helper.Name, "<locals>") || model.Source != nil && helper == *model.Source) {
			continue // It is a part of the function around it, or the model's own under another name.
		}
		if i < 0 {
			i = l.outsider(functionAt(helper), Helper{File: helper.File, Name: helper.Name}, outsiders)
		}
		if f := &l.Functions[i]; len(f.all) == 0 && !slices.Contains(f.Through, model.Callable) {
			f.Step, f.Through = Tested, append(f.Through, model.Callable)
		}
	}
}
