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
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	// A developer's own settings for Temporal must not reach the tests.
	if err := os.Setenv("TEMPORAL_CONFIG_FILE", os.DevNull); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"leandiff": main})
}

// belongs shares out a list between two tests: every nth item goes to the plain one, and the rest to the one of `make test-long`.
func belongs(t *testing.T, i, n int) bool {
	return (i%n == 0) != strings.HasPrefix(t.Name(), "TestLong")
}

func TestScripts(t *testing.T)     { runScripts(t, "testdata/script") }
func TestLongScripts(t *testing.T) { runScripts(t, "testdata/long") }

// runScripts runs the scripts of a directory. Besides testscript's own commands, a script has:
//
//	exits CODE PROGRAM ARGS...  run a program, which must exit with CODE
//	json CHECK...               check the one JSON document that it printed
//	model GLOB CHECK...         check each target whose model matches; one must
//	agrees GLOB                 check that nothing but too few inputs keeps each from a pass
//	save NAME PATH              set a variable to a part of the document
//	library FILE...             copy files of the model library
//	refused CAUSE REMEDY ARGS...  check that leandiff exits 2 with one message, as text and as JSON
//
// A CHECK is PATH=TEXT, PATH~REGEXP or PATH>NUMBER. A PATH is keys and indices
// joined by dots, and may end in len.
func runScripts(t *testing.T, dir string) {
	t.Parallel()
	cache := testenv.Cache(t)
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("LEANDIFF_CACHE", cache)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": positive(exits), "json": positive(checkDocument), "model": positive(checkModels),
			"agrees": positive(agrees), "save": positive(save), "refused": positive(refused), "library": positive(library),
		},
	})
}

func positive(command func(*testscript.TestScript, []string)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, negated bool, args []string) {
		if negated || len(args) == 0 {
			ts.Fatalf("this command takes arguments, and no !")
		}
		command(ts, args)
	}
}

func exits(ts *testscript.TestScript, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func library(ts *testscript.TestScript, args []string) {
	for _, name := range args {
		text, err := os.ReadFile(path.Join(repository, "models", name))
		ts.Check(errors.Join(err, os.MkdirAll(path.Dir(ts.MkAbs(name)), 0o755), os.WriteFile(ts.MkAbs(name), text, 0o644)))
	}
}

func printed(ts *testscript.TestScript) (document any) {
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &document))
	ts.Check(check(document, "schema=1"))
	return document
}

// at returns the part of a document at a path, or "<absent>".
func at(document any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		fields, _ := document.(map[string]any)
		items, isList := document.([]any)
		if field, ok := fields[key]; ok {
			document = field
		} else if i, err := strconv.Atoi(key); err == nil && i < len(items) {
			document = items[i]
		} else if isList && key == "len" {
			document = len(items)
		} else {
			return "<absent>"
		}
	}
	return document
}

// textAt returns a string as it is, and anything else as JSON.
func textAt(document any, path string) string {
	if text, ok := at(document, path).(string); ok {
		return text
	}
	text, _ := json.Marshal(at(document, path))
	return string(text)
}

func check(document any, checks ...string) (err error) {
	for _, c := range checks {
		i := strings.IndexAny(c, "=~>")
		got, want := textAt(document, c[:i]), c[i+1:]
		holds := got == want
		switch c[i] {
		case '~':
			holds = regexp.MustCompile(want).MatchString(got)
		case '>':
			n, gotErr := strconv.Atoi(got)
			bound, wantErr := strconv.Atoi(want)
			holds = gotErr == nil && wantErr == nil && n > bound
		}
		if !holds {
			err = errors.Join(err, fmt.Errorf("want %s, got %s", c, got))
		}
	}
	return err
}

func checkDocument(ts *testscript.TestScript, args []string) { ts.Check(check(printed(ts), args...)) }

func eachModel(ts *testscript.TestScript, glob string, look func(target any) error) {
	targets, _ := at(printed(ts), "targets").([]any)
	var errs []error
	for _, target := range targets {
		if matches, _ := path.Match(glob, textAt(target, "model")); matches {
			err := look(target)
			if err != nil {
				err = fmt.Errorf("%s: %w\n  findings %s\n  problems %s\n  error %s", at(target, "model"), err,
					textAt(target, "findings"), textAt(target, "problems"), at(target, "error"))
			}
			errs = append(errs, err)
		}
	}
	if len(errs) == 0 {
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
		return check(target, "verdict=concerns", "findings.len=0", "problems.len=1", "problems.0.procedure=too-few-inputs", "returned>0")
	})
}

func save(ts *testscript.TestScript, args []string) {
	text := textAt(printed(ts), args[1])
	if text == "<absent>" {
		ts.Fatalf("the document has no %s", args[1])
	}
	ts.Setenv(args[0], text)
}

func refused(ts *testscript.TestScript, args []string) {
	cause, remedy := regexp.MustCompile(args[0]), regexp.MustCompile(`\n\s+.*`+args[1])
	exits(ts, append([]string{"2", "leandiff"}, args[2:]...))
	message := ts.ReadFile("stderr")
	if len(cause.FindAllString(message, -1)) != 1 || !remedy.MatchString(message) || strings.Contains(message, "Traceback") {
		ts.Fatalf("want the cause %q once, and then the remedy %q", args[0], args[1])
	}
	exits(ts, append([]string{"2", "leandiff", "--json"}, args[2:]...))
	document := printed(ts)
	if message = textAt(document, "error") + textAt(document, "targets.0.error"); !cause.MatchString(message) || !remedy.MatchString(message) {
		ts.Fatalf("the document lacks the cause or the remedy")
	}
	_, _ = fmt.Fprint(ts.Stdout(), message)
}
