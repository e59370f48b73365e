package watch

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/value"
)

// Config says what a Watch watches.
type Config struct {
	// Named has the dotted names of the callables that are tested. Their code is the target's own.
	Named []string
	// CitedFiles are the files of CPython that a model cites. Their lines are measured even if they are plumbing.
	CitedFiles []string
	// Cache, unless empty, is where tables of C's lines may be kept. Without one, only Python is watched.
	Cache string
	// Compiler is the path of a C compiler, or is empty if there is none.
	Compiler string
	// SkipsC is set if the user has turned off the watching of C.
	SkipsC bool
	// IsSilent keeps lines from giving feedback, so that a benchmark can measure what that is worth.
	IsSilent bool
}

// Watch gathers what the workers of one trial have reached. It is safe for concurrent use.
type Watch struct {
	config Config

	// mu guards all that follows, and the state of every Session.
	mu      sync.Mutex
	tallies map[key]*tally
	// entries has, for each named callable, the functions of which a call must enter one.
	entries map[string][]key
	// places has the line of each probe that has been given out for one.
	places map[uint32]place
	tables []*native.Table
	// unmeasured has each reason why some lines are not watched.
	unmeasured []string
	// hasLostBreakpoints is set if a worker could not set its breakpoints, or had to remove them.
	hasLostBreakpoints bool
	// library is the folder of the interpreter's Lib.
	library string
	// trap is the path of the trap module, once one has been built.
	trap string
	// signatures has those of the named callables that exist.
	signatures map[string]parameter.Signature
}

// key names a function by its file, its name and its first line.
type key struct {
	file, name string
	line       int
}

type place struct {
	function key
	line     int
}

// tally is what is known of one function.
type tally struct {
	// code is the description of it that is nearest to the callable.
	code *code
	// isReached has an entry for each of its lines. Two files may have compiled different lines of one header.
	isReached map[int]bool
}

// New returns a Watch that has seen nothing.
func New(config Config) *Watch {
	return &Watch{config: config, tallies: map[key]*tally{}, entries: map[string][]key{}, places: map[uint32]place{}}
}

// tallyOf returns that of a function, and adds it if it is new.
func (w *Watch) tallyOf(c *code) *tally {
	t := w.tallies[c.key]
	if t == nil {
		t = &tally{code: c, isReached: map[int]bool{}}
		w.tallies[c.key] = t
	}
	if c.distance < t.code.distance {
		t.code = c
	}
	for _, line := range c.lines {
		if !t.isReached[line.Number] {
			t.isReached[line.Number] = false
		}
	}
	return t
}

func (w *Watch) addUnmeasured(reason string) {
	if !slices.Contains(w.unmeasured, reason) {
		w.unmeasured = append(w.unmeasured, reason)
	}
}

// Unmeasured says why some or all lines could not be watched, or is empty.
func (w *Watch) Unmeasured() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return strings.Join(slices.Sorted(slices.Values(w.unmeasured)), "; ")
}

// pythonUnwatched is the only reason in Unmeasured that is not about C.
const pythonUnwatched = "lines of Python are not watched, since that takes CPython 3.12 or later"

// Sees reports whether all lines of Python, and all those of C, have been watched so far.
func (w *Watch) Sees() (python, c bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	isAboutC := func(reason string) bool { return reason != pythonUnwatched }
	python = w.library != "" && !slices.Contains(w.unmeasured, pythonUnwatched)
	c = w.trap != "" && !slices.ContainsFunc(w.unmeasured, isAboutC)
	return python, c
}

// TrapModule returns the path of the interpreter's trap module. It is empty if C is not watched.
func (w *Watch) TrapModule() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.trap
}

// Function is a function that was seen to run, or that is the callable's own.
type Function struct {
	source.Function
	// Distance says how near it is to the callable.
	Distance Distance
	// Native is its entry in a table, or nil if it is Python.
	Native *native.Function
}

// Functions returns all that have been seen, plumbing too: the nearest first, and then by file and line.
// Their lines have no text.
func (w *Watch) Functions() []Function {
	w.mu.Lock()
	defer w.mu.Unlock()
	functions := make([]Function, 0, len(w.tallies))
	for _, t := range w.tallies {
		functions = append(functions, t.function())
	}
	slices.SortFunc(functions, func(a, b Function) int {
		return cmp.Or(
			cmp.Compare(a.Distance, b.Distance),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return functions
}

func (t *tally) function() Function {
	c := t.code
	f := source.Function{
		Name: c.name, File: c.file, Line: c.line,
		Lines: len(t.isReached), Unreached: []source.Line{}, IsOwn: c.distance == Own,
	}
	for _, number := range slices.Sorted(maps.Keys(t.isReached)) {
		if !t.isReached[number] {
			f.Unreached = append(f.Unreached, source.Line{Line: number})
		}
	}
	f.Reached = f.Lines - len(f.Unreached)
	return Function{Function: f, Distance: c.distance, Native: c.native}
}

// Entry reports whether a call has entered one of Config.Named, and whether that could have been seen at all.
func (w *Watch) Entry(name string) (isEntered, isWatched bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, entry := range w.entries[name] {
		isEntered = isEntered || w.tallies[entry].function().Reached > 0
	}
	// Breakpoints that have been removed prove nothing by not being hit.
	isLost := func(entry key) bool { return w.tallies[entry].code.native != nil && w.hasLostBreakpoints }
	return isEntered, isEntered || len(w.entries[name]) > 0 && !slices.ContainsFunc(w.entries[name], isLost)
}

// Signature returns that of one of Config.Named. It is the zero value until an interpreter is attached.
func (w *Watch) Signature(name string) parameter.Signature {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.signatures[name]
}

// Beginnings returns the functions at which one of Config.Named begins. It returns none if that is not known.
func (w *Watch) Beginnings(name string) (functions []Function) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, entry := range w.entries[name] {
		functions = append(functions, w.tallies[entry].function())
	}
	return functions
}

// Places returns the lines that an outcome's feedback has probes for, in the order in which they were first run within
// each language. Those are all of its lines if it was the first input of a worker, as in a request that is Alone.
func (w *Watch) Places(feedback value.Feedback) (places []source.Place) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for probe := range feedback.Probes() {
		if p, ok := w.places[probe.Site]; ok {
			line := source.Line{Line: p.line}
			places = append(places, source.Place{Function: p.function.name, File: p.function.file, Line: line})
		}
	}
	return places
}

// Tables returns those of the interpreter and of the extension modules that it has loaded.
func (w *Watch) Tables() []*native.Table {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.tables)
}

// Library returns the folder that holds the files of the interpreter's Lib. It is empty until one is attached.
func (w *Watch) Library() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.library
}
