package binding

// This file matches a model's arguments with the parameters of its callable.

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func withMethods(model *bridge.Model) []*bridge.Model {
	return slices.Concat([]*bridge.Model{model}, model.Methods)
}

// called returns what is called for a model, and then for each of its methods.
func called(model *bridge.Model) (expressions []string) {
	for _, m := range withMethods(model) {
		expressions = append(expressions, cmp.Or(m.Call, m.Callable))
	}
	return expressions
}

// bind gives a model its plan, and has CPython follow that.
func bind(model *bridge.Model, python *stage.Python) error {
	signatures := python.Described.Signatures
	if signatures == nil {
		signatures = make([]parameter.Signature, 1+len(model.Methods)) // A side need not know any.
	}
	if err := model.Bind(signatures); err != nil {
		return Errorf(model, "%w", err)
	}
	Follow(python, model.Plan.Convention())
	return nil
}

// Follow makes an interpreter pass the arguments of every input by a convention.
func Follow(python *stage.Python, convention parameter.Convention) {
	if convention != "" {
		python.Side = following{Side: python.Side, convention: convention}
	}
}

type following struct {
	difftest.Side
	convention parameter.Convention
}

func (f following) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	request.Convention = string(f.convention)
	return f.Side.Answer(ctx, request)
}

// Starter returns what starts further interpreters for a model, once Start has started the first.
func Starter(start stage.Starter, model *bridge.Model) stage.Starter {
	return func(ctx context.Context, config oracle.Config) (*stage.Python, error) {
		python, err := start(ctx, config)
		if err != nil {
			return nil, err
		}
		Follow(python, model.Plan.Convention())
		return python, nil
	}
}

// Notes says which of a model's defaults cannot be tested as it stands.
func Notes(model *bridge.Model) (notes []string) {
	for _, m := range withMethods(model) {
		if names := m.Plan.AlwaysPassed; len(names) > 0 {
			notes = append(notes, m.Callable+" has no signature, so no call left out "+strings.Join(names, " or ")+
				"; if it has the model's defaults, say so with (keywords := [...]), which may be empty")
		}
	}
	return notes
}

// keywordComplaint matches the ways in which CPython refuses a keyword, and that keyword if it is named.
var keywordComplaint = regexp.MustCompile(
	`unexpected keyword argument '(\w+)'|'(\w+)' is an invalid keyword argument|takes no keyword arguments`)

// CheckKeywords returns an error if a message of CPython's, on which the model fails, refuses one of the model's
// keywords. Only a call can show that for a callable that has no signature, or that hands its **kwargs on.
func CheckKeywords(model *bridge.Model, message string) error {
	match := keywordComplaint.FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	refused := match[1] + match[2]
	for _, m := range withMethods(model) {
		names := m.Plan.Names()
		isItsOwn := slices.Contains(names, refused) || refused == "" && len(names) > 0
		if isItsOwn && m.Plan.Convention() != "" {
			return Errorf(model, "CPython refuses one of its keywords: %s\n"+
				"  give the argument the name of Python's keyword, or remove it", message)
		}
	}
	return nil
}
