package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/process"
)

// Name returns the module's name as a path.
func (m *Module) Name() string { return string(m.name) }

// Auditing returns a module that imports m and others, and compiles the statements about m's target with this index.
func (m *Module) Auditing(index int, others []*Module) *Module {
	audit := &Module{
		File: "the statements about " + m.File, name: "LeanDiffAudit", isMadeUp: true, withMutants: true, audited: fmt.Sprint(index, ":", m.Name()),
	}
	parts := []string{audit.audited}
	for _, imported := range append([]*Module{m}, others...) {
		for _, needed := range imported.Closure() {
			if !slices.ContainsFunc(audit.imports, func(old *Module) bool { return old.Key == needed.Key }) {
				audit.imports, parts = append(audit.imports, needed), append(parts, needed.Key)
				audit.source += "import «" + strings.ReplaceAll(needed.Name(), "/", "».«") + "»\n"
			}
		}
		audit.importsLean, audit.mentionsCsimp = audit.importsLean || imported.importsLean, audit.mentionsCsimp || imported.mentionsCsimp
	}
	// The library is called at the end of a file's commands, so there must be one.
	audit.source += "section\nend\n"
	audit.Key = keyOf("audit", parts...)
	return audit
}

// With returns the module as it would be with a text at its end.
func (m Module) With(text string) *Module {
	m.File, m.Key, m.source, m.isMadeUp = "a refutation in "+m.File, keyOf("module", m.Key, text), m.source+"\n"+text, true
	return &m
}

// Replay has the kernel check a module's declarations afresh. It returns the complaint, if there is one.
func (b *Builder) Replay(ctx context.Context, m *Module) (string, error) {
	const name = "complaint"
	dir, err := b.cache.obtain(ctx, keyOf("replay", m.Key), func(dir string) error {
		library, err := b.library(ctx)
		if err != nil {
			return err
		}
		built, err := b.compile(ctx, m)
		if err != nil {
			return err
		}
		imports := filepath.Join(dir, "imports")
		defer os.RemoveAll(imports)
		if err := b.gather(ctx, m.imports, imports); err != nil {
			return err
		}
		// leanchecker passes over links, so the module goes by the name of its product.
		path := strings.Join([]string{built, filepath.Join(library, "lean"), imports}, string(filepath.ListSeparator))
		exit, err := process.Run(ctx, process.Spec{
			Path: b.toolchain.program("leanchecker"), Args: []string{"module"}, Dir: dir,
			Env: append(os.Environ(), "LEAN_SYSROOT="+b.toolchain.prefix, "LEAN_PATH="+path),
		}, toolTimeout)
		complaint := strings.TrimSpace(exit.Stderr + exit.Stdout)
		switch {
		case err != nil:
			return err
		case exit.Code == 0:
			complaint = ""
		case !strings.Contains(complaint, "found a problem") || !strings.Contains(complaint, "while replaying"):
			return fmt.Errorf("%s: leanchecker failed (%s)\n%s", m.File, exit, complaint)
		}
		_, complaint, _ = strings.Cut(complaint, "uncaught exception: ")
		if exit.Code != 0 && complaint == "" {
			complaint = exit.String()
		}
		return os.WriteFile(filepath.Join(dir, name), []byte(complaint), 0o644)
	})
	if err != nil {
		return "", err
	}
	complaint, err := os.ReadFile(filepath.Join(dir, name))
	return string(complaint), err
}
