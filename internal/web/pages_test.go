package web

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/determined"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/packet"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// exampleStatus returns a ledger with a module that is begun, one that is not, and one that is outside the scope.
func exampleStatus() *survey.Status {
	totals := ledger.Totals{
		Module: "math", InScope: 4, Failing: 1,
		AtLeast: map[ledger.Step]int{ledger.Copied: 2, ledger.Tested: 1},
		Partial: map[ledger.Step]int{ledger.Copied: 1},
	}
	return &survey.Status{
		Python:  workspace.Interpreter{Version: "3.15.1"},
		Unbuilt: []string{"New.lean"},
		Ledger: &ledger.Ledger{
			Totals:  totals,
			Modules: []ledger.Totals{totals, {Module: "os", InScope: 9}, {Module: "mine", Outside: 1}},
			Functions: []ledger.Function{
				{Name: "math.gcd", Module: "math", Step: ledger.Copied, Scope: "in", Through: []string{"lcm"},
					IsPartial: true},
				{Name: "math.isqrt", Module: "math", Step: ledger.Tested, Scope: ledger.Excluded, Exclusion: "why"},
			},
			Models: []*ledger.Model{
				{Name: "isqrt", Callable: "math.isqrt", Step: ledger.Tested, Why: "it has no statement"},
				{Name: "gcd", Callable: "math.gcd", Step: ledger.Copied},
				{Name: "comb", Callable: "math.comb", Step: ledger.Settled, IsFailing: true},
			},
		},
	}
}

// withLedger calls act with a visit that has exampleStatus, since a real status needs Lean and CPython.
func withLedger(t *testing.T, act func(*visit)) {
	t.Helper()
	testenv.Check(t, newSite(t).visit(t.Context(), false, func(v *visit) error {
		v.status = func() (*survey.Status, error) { return exampleStatus(), nil }
		act(v)
		return nil
	}))
}

func rendered(t *testing.T, v *visit, p *page) string {
	t.Helper()
	html, err := v.render(p)
	testenv.Check(t, err)
	return string(html)
}

func expectInOrder(t *testing.T, html string, texts ...string) {
	t.Helper()
	rest := html
	for _, text := range texts {
		var isThere bool
		_, rest, isThere = strings.Cut(rest, text)
		if !isThere {
			t.Fatalf("%q is missing or out of order:\n%s", text, html)
		}
	}
}

func TestTheLedgerListsFailingModelsFirstAndThenTheLeastAdvanced(t *testing.T) {
	withLedger(t, func(v *visit) {
		for copied := range 2 {
			totals := ledger.Totals{InScope: 4, AtLeast: map[ledger.Step]int{ledger.Copied: copied + 1}}
			testenv.Check(t, v.reader.Store.AddPoint(t.Context(), "interpreter", totals))
		}
		p, err := v.page("index.html")
		testenv.Check(t, err)
		expectInOrder(t, rendered(t, v, p),
			"New.lean", "50.0%", "As a table", "CPython 3.15.1", "module-math.html", "2 of 4, 1 partial, 1 failing",
			"Not begun: 1", "module-os.html", "Begun only outside the scope: 1", "module-mine.html",
			">math.comb<", ">math.gcd<", ">math.isqrt<", "it has no statement")
	})
}

func TestAModuleListsItsMostAdvancedFunctionsFirst(t *testing.T) {
	withLedger(t, func(v *visit) {
		p, err := v.page("module-math.html")
		testenv.Check(t, err)
		expectInOrder(t, rendered(t, v, p),
			"1 partial", "<code>math.isqrt", "badge excluded", "why",
			"<code>math.gcd", "badge partial", "through lcm")
	})
}

func TestAModelsPagePutsAnnotationsBesideTheirLines(t *testing.T) {
	report := &trial.Report{
		Verdict: trial.Concerns, Counts: difftest.Counts{Distinct: 50000},
		Branches: trial.Branches{Total: 3}, Mutants: &trial.Mutants{Total: 5},
		Coverage: &hollow.Coverage{Caught: 1, WrongCopies: 2},
		Findings: []decision.FindingView{{ID: "3f9c21ab", Kind: "divergence", Call: "isqrt(4)"}},
		Problems: []difftest.Problem{{Procedure: "hollow", Witness: "a wrong copy"}},
	}
	model := &survey.AnnotatedModel{
		Model: &ledger.Model{
			Name: "isqrt", Callable: "math.isqrt", File: "Z.lean", Line: 1, Why: "it is hollow", Next: "audit it",
			Review:    &ledger.Review{Reviewer: "Ann", IsModelLabelled: true},
			IsPartial: true, Gaps: []gap.Gap{{Kind: gap.Domain, Text: "n < 9"}},
		},
		Run: report, Mutated: report, Audit: report,
		Files: map[string][]string{"Z.lean": {"def isqrt", "if n < 0"}, "A.lean": {"theorem bound"}},
		Annotations: []trial.Annotation{
			{Kind: "mutant", Title: "on a lost line", File: "Z.lean"},
			{Kind: "proven", Title: "isqrt_bound", Text: "the statement", File: "A.lean", Line: 1},
			{Kind: "unreached", Title: "negative", File: "Z.lean", Line: 2},
		},
	}
	withLedger(t, func(v *visit) {
		expectInOrder(t, rendered(t, v, annotatedPage(model)),
			"badge partial", "audit it", "domain: n &lt; 9",
			"50,000 inputs", "0 of 3", "Surviving: 0 of 5", "catch 1 of 2",
			"Rejected by Ann (model-labelled)", "finding-3f9c21ab.html", "a wrong copy", "on a lost line",
			"def isqrt", "isqrt_bound", "if n &lt; 0", "negative",
			"theorem bound", "isqrt_bound", "Statements", "the statement")
	})
}

func TestADeterminedModelsPageNamesItsProof(t *testing.T) {
	report := &trial.Report{
		Verdict: trial.Pass, Coverage: &hollow.Coverage{}, Determined: new(true),
		Determination: &determined.Report{By: &determined.Theorem{Name: "isqrt_determined"}},
	}
	model := &survey.AnnotatedModel{
		Model: &ledger.Model{Name: "isqrt", Callable: "math.isqrt", File: "Z.lean", Line: 1, IsDetermined: true},
		Run:   report, Audit: report,
	}
	withLedger(t, func(v *visit) {
		html := rendered(t, v, annotatedPage(model))
		expectInOrder(t, html, "badge determined", "allow no other function", "isqrt_determined")
		if strings.Contains(html, "wrong copies") {
			t.Errorf("it counts wrong copies that were never tried:\n%s", html)
		}
	})
}

func TestAFindingsPageShowsItsLinesAsText(t *testing.T) {
	place := source.Place{Function: "sign", File: "Lib/sign.py", Line: source.Line{Line: 7, Text: "if a <b:"}}
	f := &records.FindingDetail{}
	f.OnlyFailing = &source.Contrast{Passes: 1500, Total: 1, Lines: []source.Place{place}}
	withLedger(t, func(v *visit) {
		expectInOrder(t, rendered(t, v, findingPage(f)), "none of 1,500", "sign  Lib/sign.py:7  if a &lt;b:")
	})
}

func TestAModelsPageHasCPythonBesideItsLean(t *testing.T) {
	shown := source.Listing{First: 7, Last: 8, Text: "if (a < b)\n  <script>\n", Link: "https://example.com/a.c"}
	shown.Function = source.Function{Name: "f", File: "a.c", Lines: 2, Reached: 1, Unreached: []source.Line{{Line: 8}}}
	unshown := source.Listing{Function: shown.Function, First: 7, Last: 8, Unshown: "there is <no> checkout"}
	model := &survey.AnnotatedModel{
		Model: &ledger.Model{Name: "f", File: "A.lean"},
		Pairs: []packet.Pair{{
			Lean:    packet.Excerpt{File: "A.lean", Line: 3, Text: "def f := <b>"},
			CPython: []source.Listing{shown, unshown},
		}},
	}
	withLedger(t, func(v *visit) {
		expectInOrder(t, rendered(t, v, annotatedPage(model)),
			"its last one is outdated", "A.lean:3", "def f := &lt;b&gt;", `href="https://example.com/a.c"`, "a.c:7-8",
			"1 of 2 lines reached", "if (a &lt; b)", `class="missed"`, "&lt;script&gt;",
			"since there is &lt;no&gt; checkout. Unreached: 8.")
	})
}

func TestAnExportReplacesOnlyItsOwnPages(t *testing.T) {
	s := newSite(t)
	s.w.Configured = false // so that it goes on with no ledger
	dir := t.TempDir()
	notes := testenv.Write(t, dir, "notes.txt", "mine")
	if _, err := s.Export(t.Context(), dir); err == nil {
		t.Fatal("it wrote into a directory that is no export")
	}
	testenv.Write(t, dir, exportMarker, "")
	outdated := testenv.Write(t, dir, "record-gone.html", "")
	count, err := s.Export(t.Context(), dir)
	testenv.Check(t, err)
	if workspace.Exists(outdated) || !workspace.Exists(notes) {
		t.Error("it must remove the outdated page, and only that")
	}
	pages, err := filepath.Glob(filepath.Join(dir, "*.html"))
	testenv.Check(t, err)
	if len(pages) != count || !slices.Contains(pages, filepath.Join(dir, href("record", recordID))) {
		t.Errorf("it counts %d pages, and wrote %v", count, pages)
	}
	link := regexp.MustCompile(`(?:href|src)="([^"#:]+)"`)
	for _, path := range pages {
		html := testenv.Read(t, path)
		if strings.Contains(html, "<form") {
			t.Errorf("%s has a form", path)
		}
		for _, match := range link.FindAllStringSubmatch(html, -1) {
			if !workspace.Exists(filepath.Join(dir, match[1])) {
				t.Errorf("%s links to %s, which is missing", path, match[1])
			}
		}
	}
}

func TestEveryNameGetsAPlainPageOfItsOwn(t *testing.T) {
	plain := regexp.MustCompile(`^record-[a-z0-9_.~-]{1,100}\.html$`)
	seen := map[string]bool{}
	for _, name := range []string{"a", "A", "", "../a", "a b", "a_b", "é?#", strings.Repeat("a", 300)} {
		page := href("record", name)
		if !plain.MatchString(page) || seen[page] {
			t.Errorf("%q has the page %q", name, page)
		}
		seen[page] = true
	}
}

func TestAPageNumberOutOfRangeGivesTheNearestPage(t *testing.T) {
	first := pager{Total: 5, First: 1, Last: 2, Next: "records-2.html?q=x"}
	for number, want := range map[int]pager{
		-1: first,
		2:  {Total: 5, First: 3, Last: 4, Previous: "records.html?q=x", Next: "records-3.html?q=x"},
		9:  {Total: 5, First: 5, Last: 5, Previous: "records-2.html?q=x"},
	} {
		items, got := pageOf([]int{1, 2, 3, 4, 5}, 2, "records", number, url.Values{"q": {"x"}})
		if got != want || items[0] != want.First || items[len(items)-1] != want.Last {
			t.Errorf("page %d has %v and %+v, want %+v", number, items, got, want)
		}
	}
}
