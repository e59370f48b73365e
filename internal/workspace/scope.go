package workspace

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/ledger"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// catalogue is an interpreter's public callables.
type catalogue struct {
	Callables []ledger.Callable `json:"callables"`
	// Unlisted has a message for each module that could not be listed.
	Unlisted []string `json:"unlisted"`
}

// catalogueKey names all that the catalogue's answers to some questions depend on.
func catalogueKey(python Interpreter, questions ...string) string {
	code := oracle.HelperSource("catalogue") + oracle.HelperSource("places") + oracle.HelperSource("resolve") + oracle.HelperSource("twin")
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", python.Build, code, questions)))
}

// listCallables imports each public module in a worker. That takes seconds, so the caller remembers the result.
func (w *Workspace) listCallables(ctx context.Context) (c catalogue, err error) {
	var modules []string
	outcomes, err := w.question(ctx, "__import__('catalogue').modules", "")
	if err == nil {
		err = decodeAnswer(outcomes[0], &modules)
	}
	if err == nil {
		outcomes, err = w.question(ctx, "__import__('catalogue').callables", modules...)
	}
	if err != nil {
		return c, fmt.Errorf("list the interpreter's callables: %w", err)
	}
	for i, outcome := range outcomes {
		var callables []ledger.Callable
		if err := decodeAnswer(outcome, &callables); err != nil {
			c.Unlisted = append(c.Unlisted, fmt.Sprintf("%s is left out of the scope: %v", modules[i], err))
		}
		c.Callables = append(c.Callables, callables...)
	}
	c.Callables = ledger.Distinct(c.Callables)
	return c, nil
}

// locate returns what each dotted name stands for. One that stands for no callable has only its name.
func (w *Workspace) locate(ctx context.Context, names []string, asTwin bool) (map[string]ledger.Callable, error) {
	located := map[string]ledger.Callable{}
	if len(names) == 0 {
		return located, nil
	}
	outcomes, err := w.question(ctx, fmt.Sprintf("lambda name: __import__('catalogue').locate(name, %s)", value.NewBool(asTwin)), names...)
	for i, outcome := range outcomes {
		c := ledger.Callable{Name: names[i], IsTwin: asTwin}
		if err == nil && outcome.Last().Status == value.Returned {
			err = decodeAnswer(outcome, &c)
		}
		located[names[i]] = c
	}
	return located, err
}

// subjects finds out what each model's callable and methods are.
func (w *Workspace) subjects(ctx context.Context, python Interpreter, models []ledger.Model) ([]ledger.Subject, error) {
	subjects := make([]ledger.Subject, len(models))
	// A twin takes the place of its module in a worker, so twins are looked up apart.
	for _, asTwin := range []bool{false, true} {
		var names []string
		for _, model := range models {
			if model.IsTwin == asTwin {
				names = append(append(names, model.Callable), model.Methods...)
			}
		}
		names = slices.Compact(slices.Sorted(slices.Values(names)))
		located, err := remember(ctx, w, fmt.Sprint("located, twins: ", asTwin), catalogueKey(python, names...), func() (map[string]ledger.Callable, error) {
			return w.locate(ctx, names, asTwin)
		})
		if err != nil {
			return nil, err
		}
		for i, model := range models {
			if model.IsTwin == asTwin {
				subjects[i].Model = model
				for _, name := range append([]string{model.Callable}, model.Methods...) {
					subjects[i].Callables = append(subjects[i].Callables, located[name])
				}
			}
		}
	}
	return subjects, nil
}
