// Package citation holds what a model's docstrings claim against what its inputs were seen to run.
//
// A citation is a name with a file, as in "from `k_mul` in `Objects/longobject.c`". Each has one of these ends:
//
//   - It ran. Its functions are marked as cited, and the ledger counts them as tested.
//   - It is a table, a constant or a macro. Those cannot run, so it earns no credit and draws no warning.
//   - It never ran, or the interpreter lacks it. That draws a warning.
//   - Its lines could not be watched. One warning names all such citations, which earn no credit either.
//
// Package evidence finds the citations in a docstring, and package source knows how a name may be spelt.
package citation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/source"
)

// Citation is a name that a docstring gives with its file.
type Citation struct {
	File, Name string
	// Where is the place of the docstring, such as Models/Int.lean:12.
	Where string
}

func (c Citation) String() string { return c.Name + " in " + c.File }

func (c Citation) isPython() bool { return source.IsPython(c.File) }

// Measure is what was seen of one model's inputs.
type Measure struct {
	// Functions has all that were seen, plumbing too.
	Functions []source.Function
	// Tables and Tree say what else the interpreter has, in the C that it has loaded and in its Python.
	Tables []*native.Table
	Tree   *source.Tree
	// SeesPython and SeesC are set if every line of that language was watched.
	SeesPython, SeesC bool
	// Unrun has the citations of functions that were watched, and that no input ran. Check sets it.
	Unrun []Citation
}

// Check marks those of the measure's functions that are cited, and returns the warnings.
func (m *Measure) Check(citations []Citation) (warnings []string) {
	var unwatched []string
	isChecked := map[string]bool{}
	for _, c := range citations {
		if isChecked[c.String()] {
			continue
		}
		isChecked[c.String()] = true
		d := m.define(c)
		hasRun := m.mark(c, d)
		switch {
		case hasRun, d.kind == data:
		case d.kind == missing:
			warnings = append(warnings, fmt.Sprintf("%s cites %s, %s%s", c.Where, c, d.why, m.elsewhere(c)))
		case !m.sees(c), d.kind == lineless:
			unwatched = append(unwatched, c.String())
		case d.kind == unloaded:
			const format = "%s cites %s, which never ran: the inputs loaded no code of that file%s"
			warnings = append(warnings, fmt.Sprintf(format, c.Where, c, m.elsewhere(c)))
		default:
			m.Unrun = append(m.Unrun, c)
			warnings = append(warnings, fmt.Sprintf("%s cites %s, which no input was seen to run", c.Where, c))
		}
	}
	if unwatched != nil {
		warnings = append(warnings, "no credit as a helper for what was not watched: "+strings.Join(unwatched, ", "))
	}
	return warnings
}

func (m *Measure) sees(c Citation) bool {
	if c.isPython() {
		return m.SeesPython
	}
	return m.SeesC
}

// mark sets IsCited in the functions that a citation stands for, and reports whether one of them ran.
func (m *Measure) mark(c Citation, d definition) (hasRun bool) {
	for i := range m.Functions {
		f := &m.Functions[i]
		// A function that never ran must not borrow the run of one with a like name.
		if f.HasName(c.File, c.Name) || !d.isExact && f.MayGoBy(c.File, c.Name) {
			f.IsCited = true
			hasRun = hasRun || f.Reached > 0
		}
	}
	return hasRun
}

// elsewhere returns the end of a warning that names the other files which have a function of the cited name. It is
// empty if there are none.
func (m *Measure) elsewhere(c Citation) string {
	// A name that more files have than this is too common to point anywhere.
	const maxFiles = 3
	var files []string
	for _, f := range slices.Concat(m.Functions, m.compiled(c.Name)) {
		isNamed := f.HasName(f.File, c.Name) || f.MayGoBy(f.File, c.Name)
		// Argument Clinic's wrapper is not what a model copies.
		if isNamed && f.File != c.File && !strings.Contains(f.File, "/clinic/") {
			files = append(files, f.File)
		}
	}
	slices.Sort(files)
	files = slices.Compact(files)
	if len(files) == 0 || len(files) > maxFiles {
		return ""
	}
	return "; there is one in " + strings.Join(files, " and in ")
}
