package workspace

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The sizes past which a file is refused. Each is far above real use.
const (
	// MaxTextSize is for the configuration, a grammar, and the text of one key of a record.
	MaxTextSize = 1 << 20
	// MaxSourceSize is for a Lean file.
	MaxSourceSize = 64 << 20
)

// IsLeanFile reports whether an argument names a file, and not a model.
func IsLeanFile(arg string) bool { return strings.HasSuffix(arg, ".lean") }

// Exists reports whether there is a file or a folder at path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Display returns a path as the user would type it from the current directory.
func Display(path string) string {
	cwd, _ := os.Getwd() // without it, the path is shown as it is
	relative, err := filepath.Rel(cwd, path)
	if err != nil || strings.HasPrefix(relative, "../../../") {
		return path
	}
	return relative
}

// Path returns a path under the root as the user would type it. Files are opened by such paths, so that errors show
// them too.
func (w *Workspace) Path(parts ...string) string { return Display(w.Absolute(filepath.Join(parts...))) }

// Relative returns a path from the root, where it is under the root. Reports name files so.
func (w *Workspace) Relative(path string) string {
	relative, err := filepath.Rel(w.Root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}

// Absolute undoes Relative.
func (w *Workspace) Absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(w.Root, path)
}

// Resolve returns the absolute path of a file that the user names. One in the workspace has one path, whatever links
// lead to its folder.
func (w *Workspace) Resolve(arg string) string {
	path, _ := filepath.Abs(arg) // Open has read the current directory
	dir, dirErr := filepath.EvalSymlinks(filepath.Dir(path))
	root, rootErr := filepath.EvalSymlinks(w.Root)
	inside, err := filepath.Rel(root, dir)
	if errors.Join(dirErr, rootErr, err) != nil || !filepath.IsLocal(inside) {
		return path
	}
	return filepath.Join(w.Root, inside, filepath.Base(path))
}

// Checkout returns the absolute path of the checkout of CPython that the configuration names, or "". A machine that
// only has a copy of the workspace may lack that folder.
func (w *Workspace) Checkout() string {
	if w.Config.CPythonSource == "" {
		return ""
	}
	return w.Absolute(w.Config.CPythonSource)
}

// GrammarPath returns where the grammar is that a model's file names: beside that file, or else under the root.
func (w *Workspace) GrammarPath(file, grammar string) string {
	beside := filepath.Join(filepath.Dir(w.Absolute(file)), grammar)
	underRoot := w.Absolute(grammar)
	if !Exists(beside) && Exists(underRoot) {
		return underRoot
	}
	return beside
}

// SizeError is the error for a file that is over a limit.
type SizeError struct {
	Path  string
	Limit int64
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("%s is over the limit of %d MB", e.Path, e.Limit>>20)
}

// ReadText returns a file that a person saved, as UTF-8. It refuses one of over limit bytes with a SizeError.
func ReadText(path string, limit int64) ([]byte, error) {
	file, err := os.Open(Display(path))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, limit+1))
	if int64(len(text)) > limit {
		return nil, &SizeError{Path: Display(path), Limit: limit}
	}
	return text, err
}

// Lines returns those of a Lean file, named as reports name it. One that cannot be read has none.
func (w *Workspace) Lines(file string) []string {
	text, err := ReadText(w.Absolute(file), MaxSourceSize)
	if err != nil {
		return nil
	}
	plain := strings.ReplaceAll(string(text), "\r\n", "\n")
	return strings.Split(strings.TrimRight(plain, "\n"), "\n")
}

// Attaches reports whether a file has a callable's name in quotes, as one that attaches a model of it does.
func (w *Workspace) Attaches(file, callable string) bool {
	text, _ := os.ReadFile(w.Absolute(file)) // a file that is gone attaches nothing
	return strings.Contains(string(text), strconv.Quote(callable))
}

var plainWord = regexp.MustCompile(`^[\w./][\w./-]*$`)

// CommandLine returns a use of leandiff with one argument, which a shell takes as it is.
func CommandLine(command, arg string) string {
	if !plainWord.MatchString(arg) {
		arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return "leandiff " + command + " " + arg
}
