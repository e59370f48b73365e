package bridge

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// Find returns the Lean files under dir that may attach a model whose callable or Lean name is name. An empty name
// stands for any. It passes over hidden directories and other Lake packages.
//
// It looks at text alone. A file too many costs a build, but a file too few would leave a model untested.
func Find(dir, name string) (files []string, err error) {
	word := []byte(lastWord(name))
	return findFiles(dir, func(text []byte) bool {
		return mayAttachModel(text) && bytes.Contains(withoutNULs(text), word)
	})
}

// FindProofs returns the Lean files under dir that may state or settle a property.
func FindProofs(dir string) ([]string, error) {
	return findFiles(dir, func(text []byte) bool {
		text = withoutNULs(text)
		return bytes.Contains(text, []byte("property")) || bytes.Contains(text, []byte("theorem"))
	})
}

// findFiles returns the Lean files under dir whose text matches.
func findFiles(dir string, matches func(text []byte) bool) ([]string, error) {
	var files []string
	// The separator has WalkDir enter dir even if it is a symbolic link.
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		isHidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			isTop := filepath.Clean(path) == dir
			if !isTop && (isHidden || build.IsPackage(path)) {
				return filepath.SkipDir
			}
			return nil
		}
		if isHidden || filepath.Ext(path) != ".lean" {
			return nil
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if matches(text) {
			files = append(files, path)
		}
		return nil
	})
	return files, err
}

// modelAttribute matches the word model, then white space or comments, and then the start of a string. It is applied
// from the byte before the word, which must not belong to a longer word.
var modelAttribute = regexp.MustCompile(`^\W?model(\s|--.*\n|/-(?s:.*?)-/)*(r#*)?"`)

// mayAttachModel reports whether a source may use the attribute @[model "…"].
func mayAttachModel(text []byte) bool {
	// A plain search for the word is many times as fast as the pattern, which so runs at few places.
	word := []byte("model")
	for from := 0; ; {
		offset := bytes.Index(text[from:], word)
		if offset < 0 {
			break
		}
		start := from + offset
		if modelAttribute.Match(text[max(start-1, 0):]) {
			return true
		}
		from = start + len(word)
	}
	// A file that was saved as UTF-16 is let through, so that its build refuses it by name.
	return bytes.Contains(text, []byte("m\x00o\x00d\x00e\x00l\x00"))
}

// withoutNULs makes the ASCII words of a file searchable even if it was saved as UTF-16.
func withoutNULs(text []byte) []byte {
	return bytes.ReplaceAll(text, []byte{0}, nil)
}

// lastWord returns what follows the last dot of a name, such as "pop" for "list.pop".
func lastWord(name string) string {
	return name[strings.LastIndexByte(name, '.')+1:]
}
