// Package testenv has what the tests of several packages share: files, drawn Python values, and the real tools.
// A missing tool fails the test, so a file that calls Tool or Temporal has the build constraint !quick.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/leandiff/leandiff/internal/toolchain"
)

// Tool returns the path of a program on PATH.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("%v\n  use `make test`, which puts the toolchain on PATH", err)
	}
	return path
}

// Cache returns the user's cache, which spares each test a build of the library.
func Cache(t testing.TB) string {
	t.Helper()
	cache, err := toolchain.Cache()
	Check(t, err)
	return cache
}

// Check fails the test at once on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write writes a file under dir, and returns its path.
func Write(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	Check(t, err)
	return string(text)
}
