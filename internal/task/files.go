package task

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFile is the size of the largest file of a task or a submission that is read. It keeps a submission from filling
// the grader's memory.
const maxFile = 8 << 20

// readFile reads a plain file under a directory, as UTF-8 if it has a byte-order mark. A submission is not trusted,
// so it follows no link out of the directory, and opens no pipe or device.
func readFile(dir, path string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	file, err := root.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFile+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s is over the limit of %d MB", path, maxFile>>20)
	}
	return text, nil
}

func readSource(dir, path string) (source, error) {
	text, err := readFile(dir, path)
	if err != nil {
		return source{}, err
	}
	return parseSource(path, string(text))
}

// writeFile writes a file under a directory, and makes the directories that it needs.
func writeFile(dir, path string, text []byte) error {
	path = filepath.Join(dir, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}

// write makes dir a Lake package with some version of the task's sources: the reference's, blank, or a submission's.
func (t *task) write(dir string, sources []source) error {
	for path, text := range t.support {
		if err := writeFile(dir, path, text); err != nil {
			return err
		}
	}
	for _, s := range sources {
		if err := writeFile(dir, s.path, []byte(s.String())); err != nil {
			return err
		}
	}
	return nil
}

// Lean returns a bridge whose messages name files from a directory.
type Lean func(root string) (*bridge.Bridge, error)

// build is a version of a task's sources that Lean has accepted.
type build struct {
	dir  string
	lean *bridge.Bridge
	// oleans has, for each source, the compiled files of its imports and of itself.
	oleans [][]string
}

// build writes some version of the task's sources to dir, and compiles them.
func (t *task) build(ctx context.Context, newLean Lean, dir string, sources []source) (*build, error) {
	if err := t.write(dir, sources); err != nil {
		return nil, err
	}
	lean, err := newLean(dir)
	if err != nil {
		return nil, err
	}
	b := &build{dir: dir, lean: lean, oleans: make([][]string, len(sources))}
	for i, s := range sources {
		modules, err := lean.Compile(ctx, filepath.Join(dir, s.path))
		if err != nil {
			return nil, err
		}
		for _, m := range modules {
			b.oleans[i] = append(b.oleans[i], m.Olean)
		}
	}
	return b, nil
}

// models returns the models that one of the build's files attaches.
func (b *build) models(ctx context.Context, file string) ([]*bridge.Model, error) {
	return b.lean.Load(ctx, filepath.Join(b.dir, file))
}
