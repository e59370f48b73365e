package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// scriptCommands returns what a script has besides testscript's own commands:
//
//	exits CODE PROGRAM ARGS...    run a program, which must exit with CODE
//	json CHECK...                 check the one JSON document that it printed
//	model GLOB CHECK...           check each target whose model matches; one must
//	agrees GLOB                   check that nothing but too few inputs keeps each from a pass
//	save NAME PATH                set a variable to a part of the document
//	library FILE...               copy files of the model library
//	refused CAUSE REMEDY ARGS...  check that leandiff exits 2 with one message, as text and as JSON
//
// A CHECK is PATH=TEXT, PATH~REGEXP or PATH>NUMBER. A PATH is keys and indices joined by dots, and may end in len.
func scriptCommands() map[string]scriptCommand {
	return map[string]scriptCommand{
		"exits":   positive(exits),
		"json":    positive(checkDocument),
		"model":   positive(checkModels),
		"agrees":  positive(agrees),
		"save":    positive(save),
		"library": positive(library),
		"refused": positive(refused),
	}
}

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

// positive makes a command that needs arguments, and that a script cannot negate.
func positive(command func(*testscript.TestScript, []string)) scriptCommand {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) == 0 {
			ts.Fatalf("this command takes arguments, and no !")
		}
		command(ts, args)
	}
}

func exits(ts *testscript.TestScript, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func library(ts *testscript.TestScript, args []string) {
	for _, name := range args {
		text, err := os.ReadFile(path.Join(repository, "models", name))
		ts.Check(err)
		ts.Check(os.MkdirAll(path.Dir(ts.MkAbs(name)), 0o755))
		ts.Check(os.WriteFile(ts.MkAbs(name), text, 0o644))
	}
}

// printed returns the JSON document that the last program printed.
func printed(ts *testscript.TestScript) (document any) {
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &document))
	ts.Check(check(document, "schema=1"))
	return document
}

func checkDocument(ts *testscript.TestScript, args []string) {
	ts.Check(check(printed(ts), args...))
}

// eachModel checks each printed target whose model matches a glob. There must be one.
func eachModel(ts *testscript.TestScript, glob string, checkTarget func(target any) error) {
	targets, _ := at(printed(ts), "targets").([]any)
	var errs []error
	hasMatch := false
	for _, target := range targets {
		matches, err := path.Match(glob, textAt(target, "model"))
		ts.Check(err)
		if !matches {
			continue
		}
		hasMatch = true
		if err := checkTarget(target); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w\n  findings %s\n  problems %s\n  error %s",
				at(target, "model"), err, textAt(target, "findings"), textAt(target, "problems"), at(target, "error")))
		}
	}
	if !hasMatch {
		ts.Fatalf("no model matches %s", glob)
	}
	ts.Check(errors.Join(errs...))
}

func checkModels(ts *testscript.TestScript, args []string) {
	eachModel(ts, args[0], func(target any) error { return check(target, args[1:]...) })
}

func agrees(ts *testscript.TestScript, args []string) {
	eachModel(ts, args[0], func(target any) error {
		if at(target, "verdict") == "pass" {
			return check(target, "findings.len=0", "problems.len=0", "returned>0")
		}
		return check(target, "verdict=concerns", "findings.len=0", "returned>0",
			"problems.len=1", "problems.0.procedure=too-few-inputs")
	})
}

func save(ts *testscript.TestScript, args []string) {
	text := textAt(printed(ts), args[1])
	if text == absent {
		ts.Fatalf("the document has no %s", args[1])
	}
	ts.Setenv(args[0], text)
}

// refused leaves the message as the standard output, for the script to look at.
func refused(ts *testscript.TestScript, args []string) {
	cause := regexp.MustCompile(args[0])
	remedy := regexp.MustCompile(`\n\s+.*` + args[1])

	exits(ts, append([]string{"2", "leandiff"}, args[2:]...))
	message := ts.ReadFile("stderr")
	hasCauseOnce := len(cause.FindAllString(message, -1)) == 1
	if !hasCauseOnce || !remedy.MatchString(message) || strings.Contains(message, "Traceback") {
		ts.Fatalf("want the cause %q once, and then the remedy %q", args[0], args[1])
	}

	exits(ts, append([]string{"2", "leandiff", "--json"}, args[2:]...))
	document := printed(ts)
	message = textAt(document, "error") + textAt(document, "targets.0.error")
	if !cause.MatchString(message) || !remedy.MatchString(message) {
		ts.Fatalf("the document lacks the cause or the remedy")
	}
	_, err := fmt.Fprint(ts.Stdout(), message)
	ts.Check(err)
}
