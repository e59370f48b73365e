package findings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/leandiff/leandiff/findings/internal/document"
)

// DecisionFiles returns the paths of the records or dismissals in a directory, which need not exist.
func DecisionFiles(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		isYAML := strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
		// Editors and archivers leave hidden files with the names of others.
		isHidden := strings.HasPrefix(name, ".")
		if isYAML && !isHidden && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// readLimited reads a file up to one byte past the limit of a document, so that the parser refuses a larger one.
func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// A buffer of the right size spares thousands of records the copying of a growing one.
	text := bytes.NewBuffer(make([]byte, 0, min(info.Size(), document.MaxSize)+bytes.MinRead))
	_, err = text.ReadFrom(io.LimitReader(file, document.MaxSize+1))
	return text.Bytes(), err
}

// writeDecision writes the file of a decision with an id, and returns its path. write is create or replace.
func writeDecision(write func(path string, text []byte) error, dir, id string, content any) (string, error) {
	path := filepath.Join(dir, id+".yaml")
	text, err := document.Encode(content)
	if err != nil {
		return "", writeError(path, err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", writeError(path, err)
	}
	if err := write(path, []byte(text)); err != nil {
		return "", writeError(path, err)
	}
	return path, nil
}

func writeError(path string, err error) error {
	if errors.Is(err, os.ErrExist) {
		return fmt.Errorf("write %s: %w\n  mend that file, or move it away", path, err)
	}
	return fmt.Errorf("write %s: %w\n  check that the disk has room and that you may write there", path, err)
}

// replace writes a file whole or not at all. It writes through a symbolic link, and keeps the file's permissions.
func replace(path string, text []byte) error {
	// A new file has no target.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return renameio.WriteFile(path, text, 0o644)
}

// create writes a new file whole or not at all. It fails with fs.ErrExist if there is one.
func create(path string, text []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return os.ErrExist
	}
	return renameio.WriteFile(path, text, 0o644)
}
