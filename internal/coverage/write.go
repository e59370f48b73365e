package coverage

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/renameio/v2"
)

// stampName is a file with a hash of the tables as they were written. While they still
// have that hash, nobody's work is lost by replacing them.
const stampName = ".leandiff-export"

// Write writes the tables to dir. Unless that is where they were read from, it replaces
// the tables of an earlier Write, and refuses to touch any others.
func (t *Tables) Write(dir string) error {
	files := t.files()
	old, err := filesIn(dir)
	if err != nil {
		return unwritable(err)
	}
	if t.Dir != "" && isSameFile(t.Dir, dir) {
		return unwritable(update(dir, old, files))
	}
	stamp, _ := os.ReadFile(filepath.Join(dir, stampName)) // a missing one matches nothing
	isUntouchedExport := string(stamp) == stampOf(old)
	if len(old) > 0 && !isUntouchedExport && !maps.Equal(old, files) {
		return fmt.Errorf("%s holds tables that leandiff did not write, or that have been edited since\n"+
			"  add --tables %[1]s to update them in place, or export to another directory", dir)
	}
	return unwritable(replace(dir, old, files))
}

// files returns the text of each table, by its path from the tables' directory.
func (t *Tables) files() map[string]string {
	files := map[string]string{}
	for sub, tables := range map[string][]*Table{methodsDir: t.methods, reviewDir: t.reviews} {
		for _, table := range tables {
			files[filepath.Join(sub, table.Name)] = table.text()
		}
	}
	return files
}

// replace leaves files as the only tables in dir, and stamps them.
func replace(dir string, old, files map[string]string) error {
	if err := update(dir, old, files); err != nil {
		return err
	}
	for name := range old {
		if _, isKept := files[name]; isKept {
			continue
		}
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return renameio.WriteFile(filepath.Join(dir, stampName), []byte(stampOf(files)), 0o644)
}

func unwritable(err error) error {
	if err != nil {
		return fmt.Errorf("export: %w\n  name a directory that you can write to", err)
	}
	return nil
}

// update writes those of files that differ from the old ones.
func update(dir string, old, files map[string]string) error {
	for _, sub := range []string{methodsDir, reviewDir} {
		if err := os.MkdirAll(filepath.Join(dir, sub), 0o755); err != nil {
			return err
		}
	}
	for name, text := range files {
		if old[name] != text {
			if err := renameio.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// filesIn returns the text of each table in dir, by its path from there.
func filesIn(dir string) (map[string]string, error) {
	files := map[string]string{}
	for _, sub := range []string{methodsDir, reviewDir} {
		names, err := tableNames(filepath.Join(dir, sub))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			path := filepath.Join(sub, name)
			if files[path], err = readText(filepath.Join(dir, path), maxSize); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func stampOf(files map[string]string) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash.Write(fmt.Appendf(nil, "%q %d %s", name, len(files[name]), files[name]))
	}
	return fmt.Sprintf("%x\n", hash.Sum(nil))
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
