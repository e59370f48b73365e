package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// releaseDir has what the release of commit 7adee33 stored and printed. Its README.md describes it.
const releaseDir = "testdata/release"

var update = flag.Bool("update", false, "add this build's commands, flags and JSON fields to the released ones")

// keepsReleased checks that each line of a list in releaseDir is among the facts that hold of this build.
// A fact that the list lacks is an addition, which is allowed. With -update it joins the list. No line ever leaves.
func keepsReleased(t *testing.T, list string, facts []string) {
	t.Helper()
	text := testenv.Read(t, filepath.Join(releaseDir, list))
	released := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	if *update {
		released = append(released, facts...)
		slices.Sort(released)
		released = slices.Compact(released)
		testenv.Write(t, releaseDir, list, strings.Join(released, "\n")+"\n")
	}
	if len(released) == 0 {
		t.Fatalf("%s is empty", list)
	}
	slices.Sort(facts)
	for _, line := range released {
		if _, holds := slices.BinarySearch(facts, line); !holds {
			t.Errorf("this was released, and does not hold: %s", line)
		}
	}
}

func TestReleasedCommandsAndFlagsAreKept(t *testing.T) {
	root := (&app{}).rootCommand()
	// Cobra adds these only as it runs a command.
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	keepsReleased(t, "commands.txt", commandFacts(root))
}

// commandFacts describes a command and those under it, with the flags that each accepts.
func commandFacts(cmd *cobra.Command) []string {
	path := cmd.CommandPath()
	facts := []string{path}
	describe := func(f *pflag.Flag) {
		name := path + " --" + f.Name
		facts = append(facts, name+" takes "+f.Value.Type())
		if f.Shorthand != "" {
			facts = append(facts, name+" is also -"+f.Shorthand)
		}
		// The default of --jobs is the machine's number of processors.
		if f.Name != "jobs" {
			facts = append(facts, fmt.Sprintf("%s defaults to %q", name, f.DefValue))
		}
	}
	cmd.LocalFlags().VisitAll(describe)
	cmd.InheritedFlags().VisitAll(func(f *pflag.Flag) { facts = append(facts, path+" inherits --"+f.Name) })
	for _, sub := range cmd.Commands() {
		facts = append(facts, commandFacts(sub)...)
	}
	return facts
}

func TestReleasedExitCodesAreKept(t *testing.T) {
	facts := []string{fmt.Sprint("an interrupt exits ", exitInterrupted)}
	for verdict, code := range exitCodes {
		facts = append(facts, fmt.Sprintf("the verdict %s exits %d", verdict, code))
	}
	for conclusion, code := range callCodes {
		facts = append(facts, fmt.Sprintf("the call's conclusion %s exits %d", conclusion, code))
	}
	for status, code := range verifyCodes {
		facts = append(facts, fmt.Sprintf("the reproducer's status %s exits %d", status, code))
	}
	keepsReleased(t, "exit-codes.txt", facts)
}

func TestReleasedJSONFieldsAreKept(t *testing.T) {
	var facts []string
	for command, document := range documents {
		for _, fact := range fieldFacts(t, document) {
			facts = append(facts, command+": "+fact)
		}
	}
	keepsReleased(t, "json-fields.txt", facts)
}
