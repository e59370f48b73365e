package native

import (
	"slices"
	"sort"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Table has the functions, lines and addresses of one executable or shared object.
//
// An interpreter has some 200,000 addresses, and each trial reads its table from the cache. So the table is a few
// flat arrays, which store.go maps into memory. Use those by its methods.
type Table struct {
	// Functions are sorted by file and line. Their lines follow each other in Numbers, in the same order.
	Functions []Function
	// Variables has the names of the static variables in each file.
	Variables map[string][]string
	// Starts are sorted addresses. The machine code of Functions[StartFunctions[i]] starts at Starts[i].
	Starts, StartFunctions []uint32

	// Numbers has the number in its file of each line that has code. An index into it is called a line's id.
	Numbers []uint32
	// The constants of the line with id i are the wire forms in Constants[ConstantStarts[i]:ConstantStarts[i+1]].
	ConstantStarts []uint32
	Constants      string
	// AllocationTests has the sorted ids of the lines for which Line.IsAllocationTest is set.
	AllocationTests []uint32

	// Addresses are sorted, and are relative to where the file is loaded. An index into them is called a breakpoint.
	Addresses []uint32
	// The ids of the lines that begin at breakpoint i are LineIDs[LineStarts[i]:LineStarts[i+1]].
	LineStarts, LineIDs []uint32

	// prefix is the start of the paths of its files in the cache.
	prefix string
}

// Function is a function as its source has it, however often it was inlined.
type Function struct {
	// Names has several where the text is a template, which is included once for each width of character.
	Names []string
	// File is its path in CPython's tree, or the base name of a file outside it. Line is that of its name.
	File string
	Line int
	// FirstID and EndID bound the ids of its lines. They are equal if it has no code, as when it is never called.
	FirstID, EndID uint32
}

// Line is a line that has code.
type Line struct {
	Number int
	// Constants are the numbers and texts that its code compares with, or passes on.
	Constants []value.Value
	// IsAllocationTest is set if it seems only to look at what an inlined allocator has returned.
	IsAllocationTest bool
}

// Place is a line of one of a table's functions, each given by its index.
type Place struct{ Function, Line int }

// AddressFile returns the path of the file from which the trap module reads the addresses.
func (t *Table) AddressFile() string { return t.prefix + addressSuffix }

// Lines returns those of the function at an index, in order.
func (t *Table) Lines(function int) []Line {
	f := &t.Functions[function]
	lines := make([]Line, 0, f.EndID-f.FirstID)
	for id := f.FirstID; id < f.EndID; id++ {
		line := Line{Number: int(t.Numbers[id]), Constants: t.constantsOf(id)}
		_, line.IsAllocationTest = slices.BinarySearch(t.AllocationTests, id)
		lines = append(lines, line)
	}
	return lines
}

func (t *Table) constantsOf(id uint32) (constants []value.Value) {
	wire := t.Constants[t.ConstantStarts[id]:t.ConstantStarts[id+1]]
	for wire != "" {
		constant, rest, err := value.Cut(wire)
		if err != nil {
			break
		}
		constants = append(constants, constant)
		wire = rest
	}
	return constants
}

// PlacesAt returns the lines that begin at a breakpoint. It returns none for a number that is no breakpoint.
func (t *Table) PlacesAt(breakpoint int) []Place {
	if breakpoint < 0 || breakpoint >= len(t.Addresses) {
		return nil
	}
	ids := t.LineIDs[t.LineStarts[breakpoint]:t.LineStarts[breakpoint+1]]
	places := make([]Place, len(ids))
	for i, id := range ids {
		function := sort.Search(len(t.Functions), func(f int) bool { return t.Functions[f].EndID > id })
		places[i] = Place{Function: function, Line: int(id - t.Functions[function].FirstID)}
	}
	return places
}

// FunctionAt returns the index of the function whose machine code starts at an address.
func (t *Table) FunctionAt(address uint32) (function int, ok bool) {
	if i, ok := slices.BinarySearch(t.Starts, address); ok {
		return int(t.StartFunctions[i]), true
	}
	// GCC gives no start for some functions of a few instructions, so their lines have to tell.
	breakpoint, ok := slices.BinarySearch(t.Addresses, address)
	if !ok {
		return 0, false
	}
	// The lines are in the order of execution, so the function's own first line precedes any that were inlined.
	places := t.PlacesAt(breakpoint)
	first := slices.IndexFunc(places, func(p Place) bool { return p.Line == 0 })
	return places[max(first, 0)].Function, true
}

// Name returns what the function is called. For a template it is written as in the source: STRINGLIB(find).
func (f *Function) Name() string {
	if !f.isTemplate() {
		return f.Names[0]
	}
	return "STRINGLIB(" + withoutWidth(f.Names[0]) + ")"
}

func (f *Function) isTemplate() bool {
	return strings.HasPrefix(f.File, "Objects/stringlib/") && withoutWidth(f.Names[0]) != f.Names[0]
}

// withoutWidth takes off what the macro STRINGLIB puts before a name.
func withoutWidth(name string) string {
	for _, prefix := range []string{"stringlib_", "asciilib_", "ucs1lib_", "ucs2lib_", "ucs4lib_"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return rest
		}
	}
	return name
}
