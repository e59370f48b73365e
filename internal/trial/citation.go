package trial

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/watch"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// citationsOf returns those in the docstrings of a model and of all that it uses.
func citationsOf(model *bridge.Model) (citations []citation.Citation) {
	for _, part := range model.Parts {
		where := fmt.Sprint(part.File, ":", part.First)
		for _, cited := range evidence.Cited(part.Doc) {
			citations = append(citations, citation.Citation{File: cited.File, Name: cited.Name, Where: where})
		}
	}
	return citations
}

// checkCitations marks those of the watched functions that are cited, and warns of each citation that did not run.
func (t *trial) checkCitations(citations []citation.Citation, functions []watch.Function, tree *source.Tree) {
	measure := citation.Measure{Tables: t.watch.Tables(), Tree: tree}
	measure.SeesPython, measure.SeesC = t.watch.Sees()
	for _, f := range functions {
		measure.Functions = append(measure.Functions, f.Function)
	}
	t.report.Warnings = append(t.report.Warnings, measure.Check(citations)...)
	t.unrun = measure.Unrun
	for i, f := range measure.Functions {
		functions[i].IsCited = f.IsCited
	}
}

// helpersIn returns the functions that a pass counts as tested: those that the model cites, and that its inputs ran.
func helpersIn(report source.Report) (helpers []ledger.Place) {
	for _, f := range report.Functions {
		// A lambda or a generator expression has a name such as <lambda>, and is no function of the ledger's.
		if f.IsCited && f.Reached > 0 && !strings.HasSuffix(f.Name, ">") {
			helpers = append(helpers, ledger.Place{File: f.File, Name: f.Name, Line: f.Line})
		}
	}
	return helpers
}
