//go:build !quick

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

var (
	fenced = regexp.MustCompile("(?s)```(lean|console)\n(.*?)\n( *)```")
	// named matches the first line of an example that a page's commands use.
	named  = regexp.MustCompile(`^-- (\S+\.lean)\n`)
	varied = regexp.MustCompile(`\d+\\\.\d+ s|--seed \d+|\d\d,000 inputs`)
)

func manualPages() []string {
	pages, _ := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	return append(pages, filepath.Join(repository, "README.md"), filepath.Join(repository, "AGENTS.md"))
}

func TestTheModelsInTheDocsPass(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, "leandiff.toml", "")
	for i, page := range manualPages() {
		for j, block := range fenced.FindAllStringSubmatch(testenv.Read(t, page), -1) {
			if block[1] == "lean" && !named.MatchString(block[2]) {
				testenv.Write(t, dir, fmt.Sprintf("Page%dBlock%d.lean", i, j), regexp.MustCompile("(?m)^"+block[3]).ReplaceAllString(block[2], ""))
			}
		}
	}
	expect(t, leandiff(t, dir, "run", "--json", "--seed", "1").exits(0), "targets.len>4")
}

// Each page is followed from top to bottom. A command must print the lines that the page shows, in their order.
func TestTheCommandsInTheDocsDoWhatTheyShow(t *testing.T) {
	t.Parallel()
	for _, page := range manualPages() {
		text := testenv.Read(t, page)
		if !strings.Contains(text, "```console") {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range fenced.FindAllStringSubmatch(text, -1) {
				if name := named.FindStringSubmatch(block[2]); name != nil {
					testenv.Write(t, dir, name[1], block[2]+"\n")
				}
				for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
					follow(t, dir, step)
				}
			}
		})
	}
}

func follow(t *testing.T, dir, step string) {
	line, shown, _ := strings.Cut(step, "\n")
	run := command(t, dir, "sh", "-c", line)
	run.Env = append(os.Environ(), "GIT_AUTHOR_NAME=first-agent", "GIT_AUTHOR_EMAIL=first@example.com", "GIT_COMMITTER_NAME=first-agent", "GIT_COMMITTER_EMAIL=first@example.com")
	run.exits(map[string]int{"FAIL": 1, "CONCERNS": 3}[regexp.MustCompile(`FAIL|CONCERNS`).FindString(shown)])
	pattern := "(?s)"
	for line := range strings.Lines(shown) {
		pattern += varied.ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(line)), `[^\n]*`) + ".*"
	}
	if !regexp.MustCompile(pattern).Match(run.stdout.Bytes()) {
		t.Errorf("$ %s\nprints\n%s\nand the page shows\n%s", line, &run.stdout, shown)
	}
}
