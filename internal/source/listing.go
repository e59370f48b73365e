package source

// This file makes listings: the text of a function, with what a run reached of it.

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Listing is a definition of CPython's, as a reviewer reads it. Its counts and unreached lines include those of the
// functions that are defined in it. Its Line is 0 if it could not be found.
type Listing struct {
	Function
	// First and Last are the lines that Text has, or would have.
	First int    `json:"first"`
	Last  int    `json:"last"`
	Text  string `json:"text,omitempty"`
	// Unshown says why there is no Text.
	Unshown string `json:"unshown,omitempty"`
	// Uncounted says why there are no counts, in which case no line is marked.
	Uncounted string `json:"uncounted,omitempty"`
	// Link is the address of those lines at the version's tag, if it has one.
	Link string `json:"link,omitempty"`
}

// MarkedLine is a line of a listing, with its indentation.
type MarkedLine struct {
	Number      int
	Text        string
	IsUnreached bool
}

// Marked returns the lines of its text.
func (l Listing) Marked() (lines []MarkedLine) {
	number := l.First
	for text := range strings.Lines(l.Text) {
		isUnreached := slices.ContainsFunc(l.Unreached, func(line Line) bool { return line.Line == number })
		lines = append(lines, MarkedLine{Number: number, Text: strings.TrimRight(text, "\n"), IsUnreached: isUnreached})
		number++
	}
	return lines
}

// Place returns its file and lines, as in Objects/longobject.c:10-20.
func (l Listing) Place() string {
	switch l.First {
	case 0:
		return l.File
	case l.Last:
		return fmt.Sprintf("%s:%d", l.File, l.First)
	}
	return fmt.Sprintf("%s:%d-%d", l.File, l.First, l.Last)
}

// Caption says why it is shown, and what the inputs reached of it.
func (l Listing) Caption() string {
	role := "cited"
	if l.IsOwn {
		role = "the callable's own"
	}
	if l.Uncounted != "" {
		return role + ": " + l.Uncounted
	}
	return fmt.Sprintf("%s: %d of %d lines reached", role, l.Reached, l.Lines)
}

// UnreachedNumbers lists those of its unreached lines, for a reader who has no text.
func (l Listing) UnreachedNumbers() string {
	numbers := make([]string, len(l.Unreached))
	for i, line := range l.Unreached {
		numbers[i] = strconv.Itoa(line.Line)
	}
	return strings.Join(numbers, ", ")
}

// Holds reports whether all of another listing lies in it.
func (l Listing) Holds(other Listing) bool {
	if l.First == 0 || other.First == 0 {
		return l.File == other.File && l.Name == other.Name
	}
	return l.File == other.File && l.First <= other.First && other.Last <= l.Last
}

type kind int

const (
	functionKind kind = iota
	classKind
	// dataKind is that of a variable or a macro.
	dataKind
)

// definition is a stretch of a file that has a name.
type definition struct {
	file, name string
	kind       kind
	// first is the line of its decorators or its type, and line that of its name. body is set only for Python.
	first, line, body, last int
}

func (d definition) holds(line int) bool { return d.first <= line && line <= d.last }

// Lister makes the listings of one run.
type Lister struct {
	tree    *Tree
	report  *Report
	version string
	// found remembers the definitions of each file.
	found map[string][]definition
}

// NewLister returns one that reads a tree, whose Starts it takes from a report. That is nil if there is no run to go
// by. Version is the interpreter's, such as 3.15.1.
func NewLister(tree Tree, report *Report, version string) *Lister {
	if report != nil {
		tree.Starts = func(file string) []Start { return report.Starts[file] }
	}
	return &Lister{tree: &tree, report: report, version: version, found: map[string][]definition{}}
}

// Cited returns the listings that a citation stands for. If it stands for nothing, that is one which says so.
func (l *Lister) Cited(file, name string) (listings []Listing) {
	for _, d := range l.named(file, name) {
		listings = append(listings, l.list(d)...)
	}
	for i := range listings {
		listings[i].IsCited = true
	}
	if listings != nil {
		return listings
	}
	missing := Listing{Function: Function{Name: name, File: file, Unreached: []Line{}, IsCited: true}}
	missing.Link = l.link(missing)
	_, err := l.tree.Read(file)
	switch {
	case !IsPython(file) && l.report == nil:
		missing.Unshown = "only a run can say where a function of C is"
	case err != nil && l.tree.startsIn(file) == nil && !IsPython(file):
		missing.Unshown = "the run saw no function of that file in the interpreter"
	case err != nil:
		missing.Unshown = err.Error()
	default:
		missing.Unshown = "no definition of that name was found in the file"
	}
	missing.Uncounted = "it was not found"
	return []Listing{missing}
}

// Own returns the listings of the callable's own functions, as the run saw them.
func (l *Lister) Own() (listings []Listing) {
	for _, f := range l.functions() {
		if f.IsOwn {
			listings = append(listings, l.listing(l.definitionOf(f)))
		}
	}
	return listings
}

// At returns the listings of the function or class that starts on a line.
func (l *Lister) At(file string, line int) []Listing {
	for _, d := range l.definitions(file) {
		if d.first == line || d.line == line {
			return l.list(d)
		}
	}
	return nil
}

func (l *Lister) functions() []Function {
	if l.report == nil {
		return nil
	}
	return l.report.Functions
}

func (l *Lister) definitions(file string) []definition {
	switch {
	case l.found[file] != nil:
	case IsPython(file):
		l.found[file] = pythonDefinitions(file, l.tree.Lines(file))
	default:
		l.found[file] = cFunctions(file, l.tree.Lines(file), l.tree.startsIn(file))
	}
	return l.found[file]
}

// named returns the outermost definitions that a name in a file stands for.
func (l *Lister) named(file, name string) (found []definition) {
	definitions := l.definitions(file)
	candidates := make([]Function, len(definitions))
	for i, d := range definitions {
		// Line is lent to the index.
		candidates[i] = Function{File: file, Name: d.name, Line: i}
	}
	for _, f := range Named(candidates, file, name) {
		if d := definitions[f.Line]; found == nil || !found[len(found)-1].holds(d.line) {
			found = append(found, d)
		}
	}
	if found != nil {
		return found
	}
	// A function that ran has a place, even if its file is not at hand.
	for _, f := range Named(l.functions(), file, name) {
		found = append(found, l.definitionOf(f))
	}
	if found == nil && !IsPython(file) {
		return cData(file, l.tree.Lines(file), name)
	}
	return found
}

// definitionOf returns that of a watched function. For a lambda, it is the statement that holds it.
func (l *Lister) definitionOf(f Function) definition {
	for _, d := range slices.Backward(l.definitions(f.File)) {
		if d.holds(f.Line) && d.kind != classKind {
			return d
		}
	}
	d := definition{file: f.File, name: f.Name, first: f.Line, line: f.Line, last: f.Line}
	for _, line := range f.Unreached {
		d.last = max(d.last, line.Line)
	}
	return d
}

// list returns the listing of a definition. A class may have a thousand lines, so it gets one for each of its methods
// that the run saw, if there are any.
func (l *Lister) list(d definition) (listings []Listing) {
	if d.kind == classKind {
		for _, f := range l.watchedIn(d) {
			method := l.listing(l.definitionOf(f))
			if listings == nil || !listings[len(listings)-1].Holds(method) {
				listings = append(listings, method)
			}
		}
	}
	if listings == nil {
		return []Listing{l.listing(d)}
	}
	return listings
}

// watchedIn returns the run's functions that start in a definition, in the order of their lines.
func (l *Lister) watchedIn(d definition) (functions []Function) {
	for _, f := range l.functions() {
		if f.File == d.file && d.holds(f.Line) {
			functions = append(functions, f)
		}
	}
	slices.SortStableFunc(functions, func(a, b Function) int { return a.Line - b.Line })
	return functions
}

func (l *Lister) listing(d definition) Listing {
	listing := Listing{First: d.first, Last: d.last}
	listing.Function = Function{Name: d.name, File: d.file, Line: d.line, Unreached: []Line{}}
	listing.Link = l.link(listing)
	lines, err := l.tree.Read(d.file)
	switch {
	case err != nil:
		listing.Unshown = err.Error()
	case d.first < 1 || d.last > len(lines):
		listing.Unshown = "the file has changed since the run"
	default:
		listing.Text = strings.Join(lines[d.first-1:d.last], "\n") + "\n"
	}
	watched := l.watchedIn(d)
	switch {
	case watched != nil:
		l.count(&listing, d, watched)
	case d.kind == dataKind:
		listing.Uncounted = "it is data or a macro, which has no lines to reach"
	case l.report == nil:
		listing.Uncounted = "no line is marked, for want of a current run"
	case l.report.Unmeasured != "":
		listing.Uncounted = "it was not seen to run, and not all lines were watched"
	default:
		listing.Uncounted = "no input ran it"
	}
	return listing
}

// count adds up the watched functions in a definition.
func (l *Lister) count(listing *Listing, d definition, watched []Function) {
	var unreached []int
	for _, f := range watched {
		listing.Reached += f.Reached
		listing.IsOwn = listing.IsOwn || f.IsOwn
		listing.IsCited = listing.IsCited || f.IsCited
		for _, line := range f.Unreached {
			unreached = append(unreached, line.Line)
		}
	}
	if IsPython(d.file) {
		unreached = append(unreached, l.neverEntered(d, watched)...)
	}
	slices.Sort(unreached)
	for _, line := range slices.Compact(unreached) {
		listing.Unreached = append(listing.Unreached, Line{Line: line, Text: l.tree.Text(d.file, line)})
	}
	listing.Lines = listing.Reached + len(listing.Unreached)
}

// neverEntered returns the statements of the functions in a definition that the run did not see. A report has no word
// of those, and with no mark they would look reached.
func (l *Lister) neverEntered(outer definition, watched []Function) (lines []int) {
	statements := statementsOf(l.tree.Lines(outer.file))
	for _, d := range l.definitions(outer.file) {
		isIt := func(f Function) bool { return d.holds(f.Line) }
		if d.kind != functionKind || !outer.holds(d.line) || slices.ContainsFunc(watched, isIt) {
			continue
		}
		for _, s := range statements {
			if s.first >= d.body && s.last <= d.last {
				lines = append(lines, s.first)
			}
		}
	}
	return lines
}

// released matches the versions that CPython's repository has a tag for. One that ends in + lies between two tags.
var released = regexp.MustCompile(`^\d+\.\d+\.\d+((a|b|rc)\d+)?$`)

// link returns "" for a version with no tag, and for a file outside CPython's tree, such as the user's own.
func (l *Lister) link(listing Listing) string {
	if IsPython(listing.File) && !strings.HasPrefix(listing.File, "Lib/") {
		return ""
	}
	if !released.MatchString(l.version) || !strings.Contains(listing.File, "/") || !filepath.IsLocal(listing.File) {
		return ""
	}
	path := "/python/cpython/blob/v" + l.version + "/" + listing.File
	link := url.URL{Scheme: "https", Host: "github.com", Path: path}
	if listing.First > 0 {
		link.Fragment = fmt.Sprintf("L%d-L%d", listing.First, listing.Last)
	}
	return link.String()
}
