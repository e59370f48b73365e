package survey

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/catalogue"
	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/ledger"
)

// ledgerOf puts models into the scope of the tables, or of the interpreter if they are nil.
func (s *Survey) ledgerOf(
	ctx context.Context, status *Status, tables *coverage.Tables, models []ledger.Model,
) (*ledger.Ledger, error) {
	subjects, err := s.subjects(ctx, models)
	if err != nil {
		return nil, err
	}
	var public catalogue.Catalogue
	if tables == nil || ledger.NeedsCallables(tables) {
		key := catalogue.Key(s.w, s.Python)
		public, err = remember(ctx, s.Store, "catalogue", key, func() (catalogue.Catalogue, error) {
			s.request.Observer.Building("the list of CPython " + s.Python.Version + "'s callables, once")
			return catalogue.List(ctx, s.w)
		})
		if err != nil {
			return nil, err
		}
	}
	status.Warnings = public.Unlisted
	if tables == nil {
		return ledger.Compute(ledger.InterpreterScope(public.Callables), subjects), nil
	}
	return ledger.Compute(ledger.TableScope(tables, public.Callables), subjects), nil
}

// subjects finds out what each model's callable and methods are.
func (s *Survey) subjects(ctx context.Context, models []ledger.Model) ([]ledger.Subject, error) {
	// A twin takes the place of its module in a worker, so twins are looked up apart.
	usual, err := s.locate(ctx, models, false)
	if err != nil {
		return nil, err
	}
	twins, err := s.locate(ctx, models, true)
	if err != nil {
		return nil, err
	}
	subjects := make([]ledger.Subject, len(models))
	for i, model := range models {
		located := usual
		if model.IsTwin {
			located = twins
		}
		subjects[i].Model = model
		for _, name := range callablesOf(model) {
			subjects[i].Callables = append(subjects[i].Callables, located[name])
		}
		for _, name := range model.Callees {
			subjects[i].Assumed = append(subjects[i].Assumed, usual[name])
		}
	}
	return subjects, nil
}

func callablesOf(model ledger.Model) []string {
	return append([]string{model.Callable}, model.Methods...)
}

// locate looks up the callables of the models that are of twins, or of those that are not. No callee is a twin.
func (s *Survey) locate(ctx context.Context, models []ledger.Model, asTwin bool) (map[string]ledger.Callable, error) {
	var names []string
	for _, model := range models {
		if model.IsTwin == asTwin {
			names = append(names, callablesOf(model)...)
		}
		if !asTwin {
			names = append(names, model.Callees...)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	memo := fmt.Sprint("located, twins: ", asTwin)
	key := catalogue.Key(s.w, s.Python, names...)
	return remember(ctx, s.Store, memo, key, func() (map[string]ledger.Callable, error) {
		return catalogue.Locate(ctx, s.w, names, asTwin)
	})
}

// remember keeps a costly result in the database under a name, for as long as key stays the same.
func remember[T any](
	ctx context.Context, store *findings.Store, name, key string, compute func() (T, error),
) (T, error) {
	var result T
	memos, err := store.Memos(ctx, name)
	if err != nil {
		return result, err
	}
	for _, memo := range memos {
		if memo.Name == name && memo.Key == key && json.Unmarshal(memo.Value, &result) == nil {
			return result, nil
		}
	}
	if result, err = compute(); err != nil {
		return result, err
	}
	text, err := json.Marshal(result)
	if err != nil {
		return result, err
	}
	return result, store.Remember(ctx, findings.Memo{Name: name, Key: key, Value: text})
}
