package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/wrongcopy"
)

const repository = "../.."

func TestMirrorsPassAndPromisesHaveTheirRecords(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, wrongcopy.CopyWorkspace(dir, filepath.Join(repository, "models")))
	records := textAt(command(t, dir, "leandiff", "bugs", "verify", "--json").exits(0), "records.len")
	document := command(t, dir, "leandiff", "run", "--json", "--seed", "1").exits(1)
	expect(t, document, "targets.len>11")
	for _, target := range at(document, "targets").([]any) {
		checks := []string{"verdict=pass", "distinct>49999"}
		if at(target, "role") == "promise" {
			checks = []string{"verdict=fail", "findings.0.state=confirmed"}
		}
		if err := check(target, checks...); err != nil {
			t.Errorf("%s: %v", at(target, "model"), err)
		}
	}
	expect(t, command(t, dir, "leandiff", "bugs", "list", "--json").exits(0), "records.len="+records)
}

func TestTheFirstMirrorsPassTheirAudits(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, wrongcopy.CopyWorkspace(dir, filepath.Join(repository, "models")))
	files, _ := filepath.Glob(filepath.Join(dir, "Models", "Properties", "*.lean"))
	document := command(t, dir, append([]string{"leandiff", "audit", "--json", "--seed", "1"}, files...)...).exits(0)
	expect(t, document, "targets.len=11")
	for _, target := range at(document, "targets").([]any) {
		expect(t, target, "properties.len>2", "coverage.caught>5", "coverage.sampled>30")
	}
}

func TestWrongCopiesFailOnTheirSmallestInputs(t *testing.T) {
	copies, err := wrongcopy.Read(filepath.Join(repository, "models"))
	testenv.Check(t, err)
	for _, c := range copies {
		t.Run(c.Name, func(t *testing.T) {
			dir := t.TempDir()
			_, err := c.Plant(dir)
			testenv.Check(t, err)
			smallest, _ := json.Marshal(c.Smallest)
			expect(t, command(t, dir, "leandiff", "run", "--json", "--seed", "1", c.Model).exits(1),
				"targets.0.findings~"+regexp.QuoteMeta(`"args":`+string(smallest)))
		})
	}
}

func TestTheDemo(t *testing.T) {
	demo := command(t, repository, "sh", "demo/run.sh", testenv.Tool(t, "leandiff"))
	demo.exits(0)
	if !regexp.MustCompile(`(?s)PASS.*FAIL.*operator.mod\(1, -2\).*FAIL.*promise.*\nREPRODUCED \w+`).Match(demo.stdout.Bytes()) {
		t.Error(&demo.stdout)
	}
}

func TestAParserMostlyGetsTextThatParses(t *testing.T) {
	copies, err := wrongcopy.Read(filepath.Join(repository, "bench", "catch"))
	testenv.Check(t, err)
	wrong := copies[slices.IndexFunc(copies, func(c wrongcopy.Copy) bool { return c.Name == "int-digit-limit-off-by-one" })]
	dir := t.TempDir()
	_, err = wrong.Plant(dir)
	testenv.Check(t, err)
	expect(t, command(t, dir, "leandiff", "run", "--json", "--seed", "1", "int").exits(1),
		"targets.0.returned>12500", "targets.0.findings.0.expected~value has 4300 digits")
}
