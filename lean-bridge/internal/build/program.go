package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Compiled is a module that Lean has accepted.
type Compiled struct {
	// Name is the module's name as a path. Path is that of its source, and Olean that of its declarations.
	Name, Path, Olean string
	// Options are the -D flags that its package gives Lean.
	Options []string
}

// Compile builds a module, and returns the user's modules that it imports and then itself.
func (b *Builder) Compile(ctx context.Context, m *Module) (all []Compiled, err error) {
	for _, needed := range m.Closure() {
		dir, err := b.compile(ctx, needed)
		if err != nil {
			return nil, err
		}
		all = append(all, Compiled{needed.Name(), needed.path, filepath.Join(dir, "module.olean"), needed.home.options})
	}
	return all, nil
}

// programMain gives a program its request, and writes down its reply or its refusal.
const programMain = `
def main (args : List String) : IO Unit := do
  let dir : System.FilePath := args[0]!
  try IO.FS.writeFile (dir / "reply") (← answer (← IO.ofExcept (Lean.Json.parse (← IO.FS.readFile (dir / "request"))))).compress
  catch error => IO.FS.writeFile (dir / "refusal") (toString error)
`

// Ask runs a Lean source that defines `answer : Json → IO Json`, and that may import some modules while it runs.
func (b *Builder) Ask(ctx context.Context, source string, modules []Compiled, request []byte) ([]byte, error) {
	unlimited := *b
	unlimited.Time, unlimited.Memory = 0, 0
	program, err := unlimited.Compile(ctx, &Module{
		Key: keyOf("program", b.libraryKey, source, programMain), File: "a part of leandiff, once for this version", name: "LeanDiffProgram", source: source + programMain, isMadeUp: true,
	})
	if err != nil {
		return nil, err
	}
	library, err := b.library(ctx)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "leandiff-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	err = errors.Join(os.WriteFile(filepath.Join(dir, "request"), request, 0o644), os.WriteFile(filepath.Join(dir, "Main.lean"), []byte("import LeanDiffProgram\n"), 0o644))
	for _, m := range append(program, modules...) {
		link := filepath.Join(dir, "imports", m.Name+".olean")
		err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(m.Olean, link))
	}
	if err != nil {
		return nil, err
	}
	exit, err := b.runLean(ctx, dir, []string{"--plugin=" + filepath.Join(library, "libLeanDiff.so"), "--run", "Main.lean", dir},
		append(os.Environ(), "LEAN_BACKTRACE=0", "LEAN_PATH="+filepath.Join(library, "lean")+string(filepath.ListSeparator)+filepath.Join(dir, "imports")))
	if err != nil {
		return nil, err
	}
	if refusal, err := os.ReadFile(filepath.Join(dir, "refusal")); err == nil {
		return nil, errors.New(string(refusal))
	}
	if exit.Code != 0 {
		return nil, fmt.Errorf("lean failed (%s)\n%s", exit, strings.TrimSpace(exit.Stderr+exit.Stdout))
	}
	return os.ReadFile(filepath.Join(dir, "reply"))
}
