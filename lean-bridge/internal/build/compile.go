package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/process"
)

const manifestName = "manifest.json"

// Manifest compiles a module, and returns the JSON in which the library
// describes its models.
func (b *Builder) Manifest(ctx context.Context, m *Module) ([]byte, error) {
	dir, err := b.compile(ctx, m)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, manifestName))
}

// compile returns the directory of what Lean makes of a module.
func (b *Builder) compile(ctx context.Context, m *Module) (string, error) {
	return b.cache.obtain(ctx, m.Key, func(dir string) error {
		library, err := b.library(ctx)
		if err != nil {
			return err
		}
		imports := filepath.Join(dir, "imports")
		defer os.RemoveAll(imports)
		if err := b.gather(ctx, m.imports, imports); err != nil {
			return err
		}
		root, path := m.home.dir, m.path
		if m.isMadeUp {
			root, path = dir, filepath.Join(dir, string(m.name)+".lean")
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(m.source), 0o644)); err != nil {
				return err
			}
		}
		b.notify(m.File)
		// A closed term is computed once, so a panic in it would show for one input only.
		args := slices.Concat(m.home.options, []string{
			"--json", "-Dcompiler.extract_closed=false", "--plugin=" + filepath.Join(library, "libLeanDiff.so"),
			"-R", root, "-o", filepath.Join(dir, "module.olean"), "-c", filepath.Join(dir, "module.c"), "--", path,
		})
		env := append(os.Environ(), "LEAN_BACKTRACE=0", "LEANDIFF_OUTPUT="+dir,
			"LEAN_PATH="+filepath.Join(library, "lean")+string(filepath.ListSeparator)+imports)
		if m.mentionsCsimp {
			env = append(env, "LEANDIFF_CSIMP=1")
		}
		if m.withMutants {
			env = append(env, "LEANDIFF_MUTANTS=1")
		}
		if m.audited != "" {
			env = append(env, "LEANDIFF_AUDIT="+m.audited)
		}
		exit, err := b.runLean(ctx, b.root, args, env)
		if err != nil {
			return err
		}
		if exit.Code != 0 {
			return diagnose(m.File, exit)
		}
		if now, err := b.readSource(path); err != nil || now != m.source {
			return fmt.Errorf("%s changed while it was being built\n  run the command again", m.File)
		}
		return nil
	})
}

// runLean runs Lean within the builder's limits.
func (b *Builder) runLean(ctx context.Context, dir string, args, env []string) (process.Exit, error) {
	if b.Memory > 0 {
		// The limit counts each thread's whole stack, which Lean would make 1 GB, for a thread on each core.
		args, env = append([]string{"--threads=4"}, args...), append(env, "LEAN_STACK_SIZE_KB=65536")
	}
	return process.Run(ctx, process.Spec{Path: b.toolchain.program("lean"), Args: args, Env: env, Dir: dir, Memory: b.Memory}, cmp.Or(b.Time, toolTimeout))
}

// gather links the products of modules under dir, by the names that Lean looks for.
func (b *Builder) gather(ctx context.Context, modules []*Module, dir string) error {
	for _, m := range modules {
		built, err := b.compile(ctx, m)
		if err != nil {
			return err
		}
		stem := filepath.Join(dir, string(m.name))
		if err := os.MkdirAll(filepath.Dir(stem), 0o755); err != nil {
			return err
		}
		entries, err := os.ReadDir(built)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if extension, ok := strings.CutPrefix(entry.Name(), "module"); ok {
				if err := os.Symlink(filepath.Join(built, entry.Name()), stem+extension); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// Error is Lean's refusal of a file.
type Error struct {
	File     string
	Messages []Message
	// Ending says how Lean ended, if that was not by reporting errors.
	Ending string
}

// Message is one of Lean's errors.
type Message struct {
	Line, Column int
	Text         string
}

// Error words it as Lean does.
func (e *Error) Error() string {
	var lines []string
	for _, m := range e.Messages {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: error: %s", e.File, m.Line, m.Column, m.Text))
	}
	if e.Ending != "" {
		lines = append(lines, e.File+": "+e.Ending)
	}
	return strings.Join(lines, "\n")
}

func diagnose(file string, exit process.Exit) error {
	refusal := &Error{File: file}
	for line := range strings.Lines(exit.Stdout) {
		var message struct {
			Severity, Data string
			Pos            struct{ Line, Column int }
		}
		if json.Unmarshal([]byte(line), &message) == nil && message.Severity == "error" {
			refusal.Messages = append(refusal.Messages, Message{message.Pos.Line, message.Pos.Column, strings.TrimSpace(message.Data)})
		}
	}
	if refusal.Messages == nil {
		refusal.Ending = strings.TrimSpace(fmt.Sprintf("lean failed (%s)\n%s", exit, strings.TrimSpace(exit.Stderr)))
	}
	return refusal
}
