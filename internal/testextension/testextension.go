// Package testextension builds a small extension module of our own, for tests and benchmarks of the watching of C.
// Unlike CPython's modules, it comes with its source, and can be compiled with any flags.
package testextension

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	// Module is the name by which it is imported, as in "winsound.classify". A worker only resolves the names of
	// standard modules, so it has that of one which Linux lacks.
	Module = "winsound"
	// File is the path of its source in a tree such as CPython's.
	File = "Modules/sample.c"
)

// Source is the text of File.
//
//go:embed Modules/sample.c
var Source string

// Extension is one build of the module.
type Extension struct {
	// Tree is the folder that holds File, as a checkout of CPython would. The compiler ran there.
	Tree string
	// Path is that of the shared object.
	Path string
	// Python is a script that starts the interpreter with the module on its path.
	Python string
}

// Build compiles the module for an interpreter with gcc, in an empty folder. Flags are gcc's, such as -g and -O2.
func Build(ctx context.Context, folder, python string, flags ...string) (*Extension, error) {
	e := &Extension{
		Tree:   folder,
		Path:   filepath.Join(folder, "lib", Module+".so"),
		Python: filepath.Join(folder, "python"),
	}
	script := fmt.Sprintf("#!/bin/sh\nPYTHONPATH=%s exec %s \"$@\"\n", quote(filepath.Dir(e.Path)), quote(python))
	source := filepath.Join(folder, File)
	err := errors.Join(
		os.MkdirAll(filepath.Dir(e.Path), 0o755),
		os.MkdirAll(filepath.Dir(source), 0o755),
		os.WriteFile(source, []byte(Source), 0o644),
		os.WriteFile(e.Python+".txt", []byte(script), 0o644))
	if err != nil {
		return nil, err
	}
	// Another process writes the script. A file that this one has written may still be open in a child that some
	// other goroutine has forked, and could then not be run.
	if _, err := e.run(ctx, "install", e.Python+".txt", e.Python); err != nil {
		return nil, err
	}
	headers, err := e.run(ctx, python, "-I", "-S", "-c", "import sysconfig; print(sysconfig.get_path('include'))")
	if err != nil {
		return nil, err
	}
	args := []string{"-shared", "-fPIC", "-I", strings.TrimSpace(headers), "-o", e.Path, File}
	_, err = e.run(ctx, "gcc", append(args, flags...)...)
	return e, err
}

// run returns what a program prints.
func (e *Extension) run(ctx context.Context, program string, args ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = e.Tree
	cmd.Stderr = &complaint
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, &complaint)
	}
	return string(output), nil
}

// quote makes a text one word for the shell.
func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// LineOf returns the number of the line of Source that ends in a comment, such as "rare". It returns 0 if none does.
func LineOf(comment string) int {
	before, _, ok := strings.Cut(Source, "/* "+comment+" */\n")
	if !ok {
		return 0
	}
	return strings.Count(before, "\n") + 1
}
