//go:build !quick

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/wrongcopy"
)

// These tests take a sample of the library. `make sweep` and `make tasks` take the rest.

func libraryCopy(t *testing.T) string {
	dir := t.TempDir()
	testenv.Check(t, wrongcopy.CopyWorkspace(dir, filepath.Join(repository, "models")))
	return dir
}

func TestPromisesKeepTheirRecords(t *testing.T) {
	t.Parallel()
	dir := libraryCopy(t)
	records := textAt(leandiff(t, dir, "bugs", "verify", "--json").exits(0), "records.len")
	promises := []string{"Models/Itertools.lean", "Models/Formats.lean", "Models/Array.lean"}
	document := leandiff(t, dir, append([]string{"run", "--json", "--seed", "1"}, promises...)...).exits(1)
	expect(t, document, "targets.len>3")
	for _, target := range at(document, "targets").([]any) {
		expect(t, target, "role=promise", "verdict=fail", "findings.0.state=confirmed")
	}
	expect(t, leandiff(t, dir, "bugs", "list", "--json").exits(0), "records.len="+records)
}

func TestAMirrorIsReviewedOnceItPassesItsAudit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	models := filepath.Join(repository, "models")
	files := []string{"leandiff.toml", "lakefile.toml", "Models/Slice.lean", "Models/Properties/Slice.lean"}
	for _, file := range files {
		testenv.Write(t, dir, file, testenv.Read(t, filepath.Join(models, file)))
	}
	testenv.Check(t, os.CopyFS(filepath.Join(dir, "reviews"), os.DirFS(filepath.Join(models, "reviews"))))
	expect(t, leandiff(t, dir, "audit", "--json", "--seed", "1").exits(0),
		"targets.0.properties.len>2", "targets.0.coverage.caught>5", "targets.0.coverage.sampled>30")
	// A stored review must go on counting in every later release.
	expect(t, leandiff(t, dir, "status", "--json", "slice.indices").exits(0), "models.0.step=reviewed")
}

func TestLongACaseOfTheLibraryHasAReferenceWithFullMarks(t *testing.T) {
	t.Parallel()
	tasks := command(t, libraryCopy(t), "sh", "tasks.sh", testenv.Tool(t, "leandiff"), t.TempDir(), "slices")
	tasks.exits(0)
	tasks.hasPrinted(`(?s)slices-proofs.*PASS  5 of 5.*FAIL  0 of 5.*slices-code.*PASS  6 of 6.*FAIL  0 of 6`)
}

func TestWrongCopiesFailOnTheirSmallestInputs(t *testing.T)     { catchWrongCopies(t) }
func TestLongWrongCopiesFailOnTheirSmallestInputs(t *testing.T) { catchWrongCopies(t) }

func catchWrongCopies(t *testing.T) {
	t.Parallel()
	copies, err := wrongcopy.Read(filepath.Join(repository, "models"))
	testenv.Check(t, err)
	for i, c := range copies {
		if !belongs(t, i, 4) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			dir := t.TempDir()
			_, err := c.Plant(dir)
			testenv.Check(t, err)
			smallest, err := json.Marshal(c.Smallest)
			testenv.Check(t, err)
			expect(t, leandiff(t, dir, "run", "--json", "--seed", "1", c.Model).exits(1),
				"targets.0.findings~"+regexp.QuoteMeta(`"args":`+string(smallest)))
		})
	}
}

func TestTheDemo(t *testing.T) {
	t.Parallel()
	demo := command(t, repository, "sh", "demo/run.sh", testenv.Tool(t, "leandiff"))
	demo.exits(0)
	demo.hasPrinted(`(?s)PASS.*FAIL.*operator.mod\(1, -2\).*FAIL.*promise.*\nREPRODUCED \w+`)
}

func TestLongAParserMostlyGetsTextThatParses(t *testing.T) {
	t.Parallel()
	copies, err := wrongcopy.Read(filepath.Join(repository, "bench", "catch"))
	testenv.Check(t, err)
	i := slices.IndexFunc(copies, func(c wrongcopy.Copy) bool { return c.Name == "int-digit-limit-off-by-one" })
	dir := t.TempDir()
	_, err = copies[i].Plant(dir)
	testenv.Check(t, err)
	expect(t, leandiff(t, dir, "run", "--json", "--seed", "1", "int").exits(1),
		"targets.0.returned>12500", "targets.0.findings.0.expected~value has 4300 digits")
}
