package workspace

import (
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/ledger"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
)

// citation matches "`f` in `Objects/x.c`", or "`f`, `g` and `h` in `Lib/x.py`".
var citation = regexp.MustCompile("((?:`[\\w.()]+`(?:, |,? and ))*`[\\w.()]+`) in `([\\w/.-]+\\.(?:c|h|py))`")

// cited returns the functions of CPython's that a docstring names with their file.
func cited(doc string) (functions []ledger.Helper) {
	for _, match := range citation.FindAllStringSubmatch(strings.Join(strings.Fields(doc), " "), -1) {
		for i, name := range strings.Split(match[1], "`") {
			if i%2 == 1 {
				functions = append(functions, ledger.Helper{File: match[2], Name: name})
			}
		}
	}
	return functions
}

// helpersOf returns the functions that a run's inputs reached: in Python as the interpreter saw it,
// and in C as the definitions that were reached say.
func helpersOf(model *bridge.Model, python *oracle.Oracle, report *difftest.Report) (helpers []ledger.Helper) {
	for _, function := range python.Reached() {
		helpers = append(helpers, ledger.Helper{File: function.File, Name: function.Name, Line: function.Line})
	}
	for _, part := range model.Parts {
		// A method with no branch has no probe to tell.
		isReached := part.Name == model.Name || slices.ContainsFunc(model.Methods, func(m *bridge.Model) bool { return m.Name == part.Name && m.Domain == "" })
		for site := part.Sites[0]; site < part.Sites[1] && !isReached; site++ {
			isReached = report.Took(site, true) || report.Took(site, false)
		}
		for _, function := range cited(part.Doc) {
			if isReached && !strings.HasSuffix(function.File, ".py") && !slices.Contains(helpers, function) {
				helpers = append(helpers, function)
			}
		}
	}
	return helpers
}
