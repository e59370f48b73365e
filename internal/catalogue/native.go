package catalogue

// This file places callables that are written in C. A worker gives the address of each, and the debug information of
// the file that holds it gives the function.

import (
	"context"
	"encoding/json"
	"runtime"
	"sync"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"golang.org/x/sync/errgroup"
)

// address is what the worker says of a callable. File is empty if it does not know.
type address struct {
	File    string `json:"file"`
	Address uint32 `json:"address"`
}

// placeInC sets Native in those of some callables that are C. It leaves those whose C cannot be read as they are.
func placeInC(ctx context.Context, w *workspace.Workspace, callables []ledger.Callable) error {
	var inC []*ledger.Callable
	var names []string
	for i, c := range callables {
		if c.Owner != "" && !c.IsPython && !c.IsTwin {
			inC = append(inC, &callables[i])
			names = append(names, c.Name)
		}
	}
	if len(inC) == 0 {
		return nil
	}
	addresses, err := addressesOf(ctx, w, names)
	if err != nil {
		return err
	}
	tables := loadTables(ctx, w.Cache, addresses)
	for i, at := range addresses {
		if table := tables[at.File]; table != nil {
			inC[i].Native = placeAt(table, at.Address)
		}
	}
	// What an interruption has left unplaced must not be remembered.
	return ctx.Err()
}

// addressesOf returns that of each dotted name, or none at all if the interpreter's C cannot be watched.
func addressesOf(ctx context.Context, w *workspace.Workspace, names []string) ([]address, error) {
	lines := watch.New(w.WatchConfig())
	python, err := w.StartPython(ctx, oracle.Config{Callable: protocol.Address, Watch: lines})
	if err != nil {
		return nil, err
	}
	defer python.Close()
	trap := lines.TrapModule()
	if trap == "" {
		return nil, nil
	}
	questions := make([]string, len(names))
	for i, name := range names {
		question, _ := json.Marshal([]string{trap, name}) // strings always encode
		questions[i] = string(question)
	}
	outcomes, err := python.Answer(ctx, requestFor(questions))
	if err != nil {
		return nil, err
	}
	addresses := make([]address, len(names))
	for i, outcome := range outcomes {
		if decode(outcome, &addresses[i]) != nil {
			addresses[i] = address{}
		}
	}
	return addresses, nil
}

// loadTables returns the table of each file that has one of the addresses. It is nil for a file that cannot be read.
func loadTables(ctx context.Context, cache string, addresses []address) map[string]*native.Table {
	files := map[string]bool{}
	for _, at := range addresses {
		if at.File != "" {
			files[at.File] = true
		}
	}
	tables := map[string]*native.Table{}
	var mu sync.Mutex
	var loading errgroup.Group
	loading.SetLimit(runtime.GOMAXPROCS(0))
	for file := range files {
		loading.Go(func() error {
			table, _ := native.Load(ctx, cache, file) // A run says why a file cannot be read.
			mu.Lock()
			defer mu.Unlock()
			tables[file] = table
			return nil
		})
	}
	_ = loading.Wait() // None returns an error.
	return tables
}

// placeAt returns the place of the function that starts at an address, or nil.
func placeAt(table *native.Table, address uint32) *ledger.Place {
	index, ok := table.FunctionAt(address)
	if !ok {
		return nil
	}
	f := table.Implementation(index)
	return &ledger.Place{File: f.File, Name: f.Name(), Line: f.Line}
}
