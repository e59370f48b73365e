package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// programModule is the name under which a program is compiled.
const programModule moduleName = "LeanDiffProgram"

// programMain is put at the end of each program. It reads the file "request" in the directory that it is given, and
// writes the file "reply" there, or "refusal" if the program throws.
const programMain = `
def main (args : List String) : IO Unit := do
  let dir : System.FilePath := args[0]!
  try IO.FS.writeFile (dir / "reply") (← answer (← IO.ofExcept ` +
	`(Lean.Json.parse (← IO.FS.readFile (dir / "request"))))).compress
  catch error => IO.FS.writeFile (dir / "refusal") (toString error)
`

// Ask runs a Lean source that defines `answer : Json → IO Json`, and that may import some modules while it runs.
// The request and the reply are JSON. What the program throws is the error.
func (b *Builder) Ask(ctx context.Context, source string, modules []Compiled, request []byte) ([]byte, error) {
	program, err := b.compileProgram(ctx, source)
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
	if err := prepareProgramDir(dir, append(program, modules...), request); err != nil {
		return nil, err
	}
	args := []string{library.pluginFlag(), "--run", "Main.lean", dir}
	env := []string{leanPath(library.modules(), filepath.Join(dir, importsDirName))}
	exit, err := b.runLean(ctx, dir, args, env)
	if err != nil {
		return nil, err
	}
	if refusal, err := os.ReadFile(filepath.Join(dir, "refusal")); err == nil {
		return nil, errors.New(string(refusal))
	}
	if exit.Code != 0 {
		return nil, toolFailure("lean", exit)
	}
	return os.ReadFile(filepath.Join(dir, "reply"))
}

// compileProgram builds a program if need be. It is our own code, so the limits on the user's do not apply.
func (b *Builder) compileProgram(ctx context.Context, source string) ([]Compiled, error) {
	unlimited := *b
	unlimited.limits = Limits{}
	return unlimited.Compile(ctx, &Module{
		Key:         keyOf("program", b.libraryKey, source, programMain),
		File:        "a part of leandiff, once for this version",
		name:        programModule,
		source:      source + programMain,
		isGenerated: true,
	})
}

// prepareProgramDir gives dir the request, a Main.lean that imports the program, and links to some compiled modules.
func prepareProgramDir(dir string, modules []Compiled, request []byte) error {
	if err := writeFile(filepath.Join(dir, "request"), string(request)); err != nil {
		return err
	}
	if err := writeFile(filepath.Join(dir, "Main.lean"), programModule.importLine()); err != nil {
		return err
	}
	for _, m := range modules {
		if err := symlink(m.Olean, filepath.Join(dir, importsDirName, m.Name+".olean")); err != nil {
			return err
		}
	}
	return nil
}
