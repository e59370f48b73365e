package source

// This file reads the text of CPython's source.

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is ten times that of CPython's largest file of C.
const maxFileSize = 32 << 20

// errNoCheckout is why a tree has no C if the user has named no checkout.
var errNoCheckout = errors.New("leandiff.toml has no cpython_source, which names a checkout of CPython")

// Tree reads the files of CPython's source that are at hand. Python comes from the interpreter's own library. C comes
// from a checkout, and only from those of its files that the interpreter was built from.
//
// It is not safe for concurrent use.
type Tree struct {
	// Library is the interpreter's folder that has the files of Lib.
	Library string
	// Root, unless empty, is the folder from which the paths of the user's own Python start.
	Root string
	// Checkout, unless empty, is the folder that the user says has CPython's source. It need not exist.
	Checkout string
	// Starts returns those of the interpreter's functions in a file of C, in order. It is nil if none are known.
	Starts func(file string) []Start

	files map[string]reading
}

// reading is the lines of a file, or why there are none.
type reading struct {
	lines []string
	err   error
}

// Read returns the lines of a file, given its path in CPython's tree. Its error says why that file is not at hand.
func (t *Tree) Read(file string) ([]string, error) {
	r, isKnown := t.files[file]
	if isKnown {
		return r.lines, r.err
	}
	if IsPython(file) {
		r.lines, r.err = t.readPython(file)
	} else {
		r.lines, r.err = t.readC(file)
	}
	if t.files == nil {
		t.files = map[string]reading{}
	}
	t.files[file] = r
	return r.lines, r.err
}

// Lines returns what Read does, for a caller that needs no reason.
func (t *Tree) Lines(file string) []string {
	lines, _ := t.Read(file)
	return lines
}

// Text returns one line of a file without its indentation, or "".
func (t *Tree) Text(file string, line int) string {
	lines := t.Lines(file)
	if line < 1 || line > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[line-1])
}

// IsPython reports whether a file is Python. Any other is C.
func IsPython(file string) bool { return strings.HasSuffix(file, ".py") }

func (t *Tree) readPython(file string) ([]string, error) {
	name, isInLibrary := strings.CutPrefix(file, "Lib/")
	if !isInLibrary && t.Root != "" {
		return t.readUsers(file)
	}
	if !isInLibrary || t.Library == "" {
		return nil, fmt.Errorf("the interpreter's library has no %s", file)
	}
	lines, err := readLines(t.Library, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the interpreter's library has no %s", file)
	}
	return lines, err
}

// readUsers reads a file of the user's. Its path is absolute if it is installed outside the workspace.
func (t *Tree) readUsers(file string) ([]string, error) {
	folder, name := t.Root, file
	if filepath.IsAbs(file) {
		folder, name = filepath.Split(file)
	}
	lines, err := readLines(folder, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the interpreter's library has no %s", file)
	}
	return lines, err
}

func (t *Tree) readC(file string) ([]string, error) {
	if err := t.CheckFolder(); err != nil {
		return nil, err
	}
	lines, err := readLines(t.Checkout, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the checkout has no %s", file)
	}
	if err != nil {
		return nil, err
	}
	if err := checkStarts(file, lines, t.startsIn(file)); err != nil {
		return nil, err
	}
	return lines, nil
}

func (t *Tree) startsIn(file string) []Start {
	if t.Starts == nil {
		return nil
	}
	return t.Starts(file)
}

// CheckFolder returns an error unless the checkout is a folder on this machine.
func (t *Tree) CheckFolder() error {
	if t.Checkout == "" {
		return errNoCheckout
	}
	info, err := os.Stat(t.Checkout)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cpython_source in leandiff.toml names %s, which does not exist", t.Checkout)
	case err != nil:
		return fmt.Errorf("cpython_source in leandiff.toml cannot be read: %w", err)
	case !info.IsDir():
		return fmt.Errorf("cpython_source in leandiff.toml names %s, which is no folder", t.Checkout)
	}
	return nil
}

// readLines reads a file under a folder. A docstring may have given its name, so one that leads out is not there.
func readLines(folder, name string) ([]string, error) {
	if !filepath.IsLocal(name) {
		return nil, fs.ErrNotExist
	}
	path := filepath.Join(folder, name)
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is no plain file of at most %d MB", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	return splitLines(string(data)), nil
}

// lineEnds counts lines as Python and C compilers do. A form feed ends none.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "")

func splitLines(text string) []string {
	text = lineEnds.Replace(strings.ToValidUTF8(text, "\uFFFD"))
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}
