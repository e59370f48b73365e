package native

import (
	"cmp"
	"debug/elf"
	"errors"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// readTable makes the table of a file. Its error says why the file's lines cannot be watched.
func readTable(path string) (*Table, error) {
	file, err := elf.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if err := checkWatchable(file); err != nil {
		return nil, err
	}
	info, err := readDebugInfo(file)
	if err != nil {
		return nil, err
	}
	memory, err := readMemory(file)
	if err != nil {
		return nil, err
	}
	info.rows = slices.DeleteFunc(info.rows, func(r row) bool { return !memory.isCode(r.address) })

	a := &assembler{table: &Table{Variables: info.variables}}
	a.addFunctions(info.functions)
	a.addStarts(info, memory)
	a.restoreMarks(info.rows)
	a.addLines(info.rows)
	a.addAddresses(info.rows)
	a.addConstants(info.rows, memory)
	a.addAllocationTests(info.rows)
	if len(a.table.Addresses) == 0 {
		return nil, errStripped
	}
	return a.table, nil
}

var errStripped = errors.New("it has no debug information")

func checkWatchable(file *elf.File) error {
	text := file.Section(".text")
	switch {
	case file.Machine != elf.EM_X86_64:
		return errors.New("it is not for an x86-64 processor")
	case file.Section(".debug_line") == nil || text == nil:
		return errStripped
	case file.Section(".note.bolt_info") != nil:
		// A breakpoint in the middle of an instruction would change what the interpreter computes.
		return errors.New("BOLT has moved its code, so its debug information may be out of date")
	case text.Addr+text.Size > math.MaxUint32:
		return errors.New("its code lies above 4 GB")
	}
	return nil
}

// assembler fills in a table, one part after another.
type assembler struct{ table *Table }

func comparePositions(a, b position) int {
	return cmp.Or(strings.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
}

func (a *assembler) addFunctions(names map[position][]string) {
	for _, at := range slices.SortedFunc(maps.Keys(names), comparePositions) {
		function := Function{Names: slices.Sorted(slices.Values(names[at])), File: at.file, Line: at.line}
		a.table.Functions = append(a.table.Functions, function)
	}
}

// addStarts notes where each function's machine code starts. The rows at that address may not tell, since they can
// all be of something that was inlined there.
func (a *assembler) addStarts(info *debugInfo, memory *memory) {
	t := a.table
	for _, address := range slices.Sorted(maps.Keys(info.starts)) {
		at, ok := info.definitionOf(info.starts[address])
		if !ok || !memory.isCode(address) {
			continue
		}
		function, _ := slices.BinarySearchFunc(t.Functions, at, func(f Function, at position) int {
			return comparePositions(position{file: f.File, line: f.Line}, at)
		})
		t.Starts = append(t.Starts, uint32(address))
		t.StartFunctions = append(t.StartFunctions, uint32(function))
	}
}

// functionOf returns the function that a line lies in, or nil. That is the last in its file to start at or before it,
// which holds wherever the line was inlined.
func (a *assembler) functionOf(at position) *Function {
	functions := a.table.Functions
	after := sort.Search(len(functions), func(i int) bool {
		return comparePositions(position{file: functions[i].File, line: functions[i].Line}, at) > 0
	})
	if after == 0 || functions[after-1].File != at.file {
		return nil
	}
	return &functions[after-1]
}

// restoreMarks takes every row for a statement's in the copies of functions that have lost their marks.
//
// GCC drops the marks from some inlined copies. Such a copy has code for several lines, and a mark on one at most.
// It would look wholly reached after one call, or never reached at all.
func (a *assembler) restoreMarks(rows []row) {
	// A copy with code for fewer lines may just be a short function.
	const severalLines = 4
	// compiledCopy is the code of one function within the machine code of one, which is given by its index in Starts.
	type compiledCopy struct {
		function *Function
		start    int
	}
	rowsOf := map[compiledCopy][]*row{}
	for i := range rows {
		start, _ := slices.BinarySearch(a.table.Starts, uint32(rows[i].address)+1)
		c := compiledCopy{function: a.functionOf(rows[i].position), start: start}
		rowsOf[c] = append(rowsOf[c], &rows[i])
	}
	for _, rows := range rowsOf {
		lines, marked := map[int]bool{}, map[int]bool{}
		for _, r := range rows {
			lines[r.line] = true
			if r.isStatement {
				marked[r.line] = true
			}
		}
		if len(lines) < severalLines || len(marked) > 1 {
			continue
		}
		for _, r := range rows {
			r.isStatement = true
		}
	}
}

// addLines gives an id to each line at which a statement begins.
func (a *assembler) addLines(rows []row) {
	statements := map[position]bool{}
	for _, r := range rows {
		if r.isStatement {
			statements[r.position] = true
		}
	}
	numbers := map[*Function][]uint32{}
	for at := range statements {
		function := a.functionOf(at)
		numbers[function] = append(numbers[function], uint32(at.line))
	}
	for i := range a.table.Functions {
		function := &a.table.Functions[i]
		slices.Sort(numbers[function])
		function.FirstID = uint32(len(a.table.Numbers))
		a.table.Numbers = append(a.table.Numbers, numbers[function]...)
		function.EndID = uint32(len(a.table.Numbers))
	}
}

// idOf returns the id of a line. If no statement begins there, it is that of the statement which the line continues.
func (a *assembler) idOf(at position) (id uint32, ok bool) {
	function := a.functionOf(at)
	if function == nil {
		return 0, false
	}
	numbers := a.table.Numbers[function.FirstID:function.EndID]
	after, _ := slices.BinarySearch(numbers, uint32(at.line)+1)
	if after == 0 {
		return 0, false
	}
	return function.FirstID + uint32(after-1), true
}

func (a *assembler) addAddresses(rows []row) {
	t := a.table
	for _, r := range rows {
		if !r.isStatement {
			continue
		}
		id, ok := a.idOf(r.position)
		if !ok {
			continue
		}
		if len(t.Addresses) == 0 || t.Addresses[len(t.Addresses)-1] != uint32(r.address) {
			t.Addresses = append(t.Addresses, uint32(r.address))
			t.LineStarts = append(t.LineStarts, uint32(len(t.LineIDs)))
		}
		if here := t.LineIDs[t.LineStarts[len(t.LineStarts)-1]:]; !slices.Contains(here, id) {
			t.LineIDs = append(t.LineIDs, id)
		}
	}
	t.LineStarts = append(t.LineStarts, uint32(len(t.LineIDs)))
}

// addConstants decodes the code from each row to the next, and gives what it finds to the row's line.
//
// A header's function is inlined at hundreds of places, and its own lines guide nothing. So the line that calls it gets
// its large numbers too, as 0xD800 of Py_UNICODE_IS_HIGH_SURROGATE. The small ones are about the layout of objects.
func (a *assembler) addConstants(rows []row, memory *memory) {
	constants := make([][]value.Value, len(a.table.Numbers))
	add := func(at position, constant value.Value) {
		if id, ok := a.idOf(at); ok {
			constants[id] = appendNew(constants[id], constant)
		}
	}
	decoder := &decoder{memory: memory}
	// caller is the last line that was in no header.
	var caller position
	for i := 0; i+1 < len(rows); i++ {
		at := rows[i].position
		isInHeader := at.file == "" || strings.HasPrefix(at.file, "Include/")
		if !isInHeader {
			caller = at
		}
		for _, constant := range decoder.constantsIn(rows[i].address, rows[i+1].address) {
			add(at, constant)
			if n, _ := constant.Int64(); isInHeader && n > math.MaxUint8 {
				add(caller, constant)
			}
		}
	}
	var wire strings.Builder
	for _, ofLine := range constants {
		a.table.ConstantStarts = append(a.table.ConstantStarts, uint32(wire.Len()))
		for _, constant := range ofLine {
			wire.WriteString(constant.Wire())
		}
	}
	a.table.ConstantStarts = append(a.table.ConstantStarts, uint32(wire.Len()))
	a.table.Constants = wire.String()
}

// allocatorFile has CPython's allocator, which is inlined at many of its calls.
const allocatorFile = "Objects/obmalloc.c"

// addAllocationTests notes each line that has no constant, and begins where some code of the allocator ends.
//
// The allocator's quick path cannot fail, so a compiler keeps `if (keys == NULL)` only on the path that takes a new
// pool. Which call first needs a new pool depends on addresses, and not on the inputs.
func (a *assembler) addAllocationTests(rows []row) {
	t := a.table
	// end is the address of the first row after the latest of the allocator's.
	var end uint64
	for i, r := range rows {
		if i > 0 && rows[i-1].file == allocatorFile {
			end = r.address
		}
		if r.address != end || !r.isStatement || r.file == allocatorFile {
			continue
		}
		id, ok := a.idOf(r.position)
		if ok && len(t.constantsOf(id)) == 0 {
			t.AllocationTests = append(t.AllocationTests, id)
		}
	}
	slices.Sort(t.AllocationTests)
	t.AllocationTests = slices.Compact(t.AllocationTests)
}
