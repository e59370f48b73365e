package difftest

import (
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/judge"
)

// This file turns a Target's flags into the three parts that differ between runs: a judge, a supply and a purpose.
// The rest of the package asks those parts, and does not test the flags.

func judgeFor(target *Target) judge.Judge {
	comparison := comparisonFor(target)
	if target.Expected != nil {
		comparison = judge.Expecting(comparison, target.Expected)
	}
	if target.KnownToHang {
		comparison = judge.KnownToHang(comparison)
	}
	if target.FailAllocations {
		comparison = judge.FailingAllocations(comparison)
	}
	if target.OnlyWrongTypes {
		comparison = judge.OnlyWrongTypes(comparison, target.Expected)
	}
	switch {
	case target.Sequence:
		return judge.Sequences(comparison, target.Observers)
	case target.Source != nil:
		return judge.Scripts(comparison, target.Source.Function)
	}
	return judge.Calls(comparison)
}

func comparisonFor(target *Target) judge.Comparison {
	switch target.Against {
	case AgainstPromise:
		return judge.Promise(target.Stateful)
	case AgainstTwin:
		return judge.Twin(target.Expected)
	case AgainstVersion:
		return judge.Version()
	case AgainstAllocator:
		return judge.Allocator()
	case AgainstNothing:
		return judge.Watch()
	case AgainstStatement:
		return judge.Statement()
	}
	return judge.Mirror(target.Stateful)
}

// supplyFor returns where a target's inputs come from, and the mutants to try on them.
func supplyFor(target *Target, options Options) (supply, mutation) {
	if target.Source != nil {
		return &scripted{source: target.Source, functions: map[string]*FunctionCounts{}}, mutation{}
	}
	generator := generators.New(generators.Config{
		Params:    target.Params,
		Examples:  target.Examples,
		Corpus:    target.Corpus,
		Constants: target.Constants,
		Grammar:   target.Grammar,
		// They are made from what a model names, and a search has no verdict that their absence would falsify.
		Boundaries: !target.IsSearch && judgeFor(target).Profile().HasModel,
		CharRuns:   target.CharRuns,
		Blind:      options.Blind,
		Seed:       options.Seed,
		Wanted:     options.Cases,
	})
	mutants := mutation{mutants: target.Mutants, wantsDifferences: target.WantsDifferences, focus: generator.Focus}
	return &generated{
		generator: generator, params: target.Params, constants: target.Constants,
		valid: target.Instances.Source(generator, target.Params, options.Cases), instances: target.Instances,
	}, mutants
}

func purposeFor(target *Target) purpose {
	switch {
	case !target.IsSearch:
		return forVerdict{}
	case target.Against == AgainstMirror, target.Against == AgainstPromise:
		return forModel{}
	case target.Against == AgainstStatement:
		return forStatement{}
	case target.FailAllocations:
		return forFailedAllocations{}
	}
	return forFindings{}
}
