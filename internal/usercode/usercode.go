// Package usercode describes the user's own Python that a target needs: files in the workspace, and installed packages.
//
// Only the interpreter can say which those are, and Workspace.UserCode asks it. Most targets need none, and MayName
// spares them the question.
package usercode

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
)

// Folder is that of a workspace's own modules.
const Folder = "python"

// Code is all that some expressions need, at any depth of imports.
type Code struct {
	Files    []File    `json:"files"`
	Packages []Package `json:"packages"`
	// Err says why the rest is not known.
	Err error `json:"-"`
}

// File is a module beside a Lean file, or in the workspace's Folder.
type File struct {
	// Name is its path from that folder, such as shapes/circle.py, and Path is absolute.
	Name string `json:"name"`
	Path string `json:"path"`
	// Data is what it holds, as it was saved.
	Data []byte `json:"-"`
}

// Package is a top package that is installed for the interpreter.
type Package struct {
	Module string `json:"module"`
	// Requirement is its name and version, as in attrs==25.1.0. It is empty if no installer has recorded those.
	Requirement string `json:"requirement"`
	// IsDirect is set if an expression or one of the Files names it. Only other packages import the rest.
	IsDirect bool `json:"direct"`
	// Digest covers all its files.
	Digest string `json:"digest"`
}

// String returns what to install.
func (p Package) String() string { return cmp.Or(p.Requirement, p.Module) }

// IsEmpty reports whether the expressions are known to need nothing but CPython.
func (c Code) IsEmpty() bool { return len(c.Files)+len(c.Packages) == 0 && c.Err == nil }

// Direct returns the packages that the user's expressions and files name.
func (c Code) Direct() (packages []Package) {
	for _, p := range c.Packages {
		if p.IsDirect {
			packages = append(packages, p)
		}
	}
	return packages
}

// Paths returns those of the files.
func (c Code) Paths() (paths []string) {
	for _, f := range c.Files {
		paths = append(paths, f.Path)
	}
	return paths
}

// Key names all of it, for the key of a piece of evidence.
func (c Code) Key() string { return c.digest(c.Packages) }

// Covers names what a reviewer answers for. It leaves out what packages import, since that is often optional, and
// differs between machines. Reviews store it, so the text that it is hashed from never changes.
func (c Code) Covers() string { return c.digest(c.Direct()) }

func (c Code) digest(packages []Package) string {
	var text []byte
	for _, f := range c.Files {
		text = fmt.Appendf(text, "%q %q\n", f.Name, f.Text())
	}
	for _, p := range packages {
		text = fmt.Appendf(text, "%q %q %q\n", p.Module, p.Requirement, p.Digest)
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(text))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text returns what it holds, without the differences that Python ignores and that a checkout or an editor may bring:
// a byte-order mark, and the form of line ends.
func (f File) Text() string {
	return lineEnds.Replace(string(bytes.TrimPrefix(f.Data, []byte("\uFEFF"))))
}

// OfExamples returns an expression for each of some argument lists.
func OfExamples(examples []string) (expressions []string) {
	for _, example := range examples {
		expressions = append(expressions, "print(\n"+example+"\n)") // The line breaks let it end in a comment.
	}
	return expressions
}
