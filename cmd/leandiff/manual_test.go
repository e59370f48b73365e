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
	// fenced matches a block of Lean or of commands, with its language, its text and its indent.
	fenced = regexp.MustCompile("(?s)```(lean|console)\n(.*?)\n( *)```")
	// named matches the first line of an example that a page's commands use, as in "-- Abs.lean".
	named = regexp.MustCompile(`^-- (\S+\.lean)\n`)
	// varied matches what differs from run to run, in a line of output that regexp.QuoteMeta has quoted.
	varied = regexp.MustCompile(`\d+\\\.\d+ s|--seed \d+|\d\d,000 inputs`)
)

func manualPages(t *testing.T) []string {
	pages := glob(t, repository, "docs", "*.md")
	return append(pages, filepath.Join(repository, "README.md"), filepath.Join(repository, "AGENTS.md"))
}

// codeBlock is an example on a page of the manual.
type codeBlock struct {
	language, text, indent string
	// file is the name that its first line gives it, or empty.
	file string
}

func codeBlocks(page string) (blocks []codeBlock) {
	for _, match := range fenced.FindAllStringSubmatch(page, -1) {
		block := codeBlock{language: match[1], text: match[2], indent: match[3]}
		if name := named.FindStringSubmatch(block.text); name != nil {
			block.file = name[1]
		}
		blocks = append(blocks, block)
	}
	return blocks
}

func TestTheModelsInTheDocsPass(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, dir, "leandiff.toml", "")
	for i, page := range manualPages(t) {
		for j, block := range codeBlocks(testenv.Read(t, page)) {
			if block.language != "lean" || block.file != "" {
				continue
			}
			unindented := regexp.MustCompile("(?m)^"+block.indent).ReplaceAllString(block.text, "")
			testenv.Write(t, dir, fmt.Sprintf("Page%dBlock%d.lean", i, j), unindented)
		}
	}
	expect(t, leandiff(t, dir, "run", "--json", "--seed", "1").exits(0), "targets.len>4")
}

// Each page is followed from top to bottom. A command must print the lines that the page shows, in their order.
func TestTheCommandsInTheDocsDoWhatTheyShow(t *testing.T) {
	t.Parallel()
	for _, page := range manualPages(t) {
		text := testenv.Read(t, page)
		if !strings.Contains(text, "```console") {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range codeBlocks(text) {
				if block.file != "" {
					testenv.Write(t, dir, block.file, block.text+"\n")
				}
				for _, step := range strings.Split("\n"+block.text, "\n$ ")[1:] {
					follow(t, dir, step)
				}
			}
		})
	}
}

// follow runs one step of a page: a command line, and below it the output that the page shows.
func follow(t *testing.T, dir, step string) {
	line, shown, _ := strings.Cut(step, "\n")
	run := command(t, dir, "sh", "-c", line)
	run.Env = append(os.Environ(),
		"GIT_AUTHOR_NAME=first-agent", "GIT_AUTHOR_EMAIL=first@example.com",
		"GIT_COMMITTER_NAME=first-agent", "GIT_COMMITTER_EMAIL=first@example.com")
	run.exits(exitCodeShown(shown))
	pattern := "(?s)"
	for line := range strings.Lines(shown) {
		pattern += varied.ReplaceAllString(regexp.QuoteMeta(strings.TrimSpace(line)), `[^\n]*`) + ".*"
	}
	if !regexp.MustCompile(pattern).Match(run.stdout.Bytes()) {
		t.Errorf("$ %s\nprints\n%s\nand the page shows\n%s", line, &run.stdout, shown)
	}
}

// exitCodeShown returns the exit code of the first verdict in some output that is not a pass.
func exitCodeShown(output string) int {
	switch regexp.MustCompile(`FAIL|DIFFER|CONCERNS`).FindString(output) {
	case "FAIL", "DIFFER":
		return 1
	case "CONCERNS":
		return 3
	}
	return 0
}
