package native

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

// position is a line of a file, which is named as Function.File is.
type position struct {
	file string
	line int
}

// row says that the code from an address on belongs to a line.
type row struct {
	address uint64
	position
	// isStatement is set where the compiler holds that a statement begins. The other rows are for instructions that
	// it has moved about, which may run even if their line's statement does not.
	isStatement bool
}

// debugInfo is what a table needs of a file's DWARF.
type debugInfo struct {
	// rows are sorted by address, and then in the order of execution.
	rows []row
	// functions has the names that are defined at each position.
	functions map[position][]string
	variables map[string][]string
	// starts has the entry of the function whose machine code starts at each address.
	starts map[uint64]dwarf.Offset
	// definitions has the position of each entry that defines a function. An entry for a compiled copy of a function
	// has none, and origins has the entry that it is a copy of.
	definitions map[dwarf.Offset]position
	origins     map[dwarf.Offset]dwarf.Offset

	// treePaths remembers what treePath said of each file.
	treePaths map[*dwarf.LineFile]string
}

func readDebugInfo(file *elf.File) (*debugInfo, error) {
	data, err := file.DWARF()
	if err != nil {
		return nil, err
	}
	info := &debugInfo{
		functions:   map[position][]string{},
		variables:   map[string][]string{},
		starts:      map[uint64]dwarf.Offset{},
		definitions: map[dwarf.Offset]position{},
		origins:     map[dwarf.Offset]dwarf.Offset{},
		treePaths:   map[*dwarf.LineFile]string{},
	}
	entries := data.Reader()
	// files are those of the compilation unit that is being read.
	var files []*dwarf.LineFile
	for {
		entry, err := entries.Next()
		if err != nil {
			return nil, err
		}
		if entry == nil {
			break
		}
		if entry.Tag != dwarf.TagCompileUnit {
			info.addDefinition(entry, files)
			info.addStart(data, entry)
			entries.SkipChildren()
			continue
		}
		if files, err = info.addRows(data, entry); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(info.rows, func(a, b row) int { return cmp.Compare(a.address, b.address) })
	return info, nil
}

// addRows reads the line table of a compilation unit, and returns its files.
func (info *debugInfo) addRows(data *dwarf.Data, unit *dwarf.Entry) ([]*dwarf.LineFile, error) {
	lines, err := data.LineReader(unit)
	if err != nil || lines == nil {
		return nil, err
	}
	clear(info.treePaths)
	var entry dwarf.LineEntry
	// sequence is the index of the first row of the stretch of code that is being read.
	sequence := len(info.rows)
	for {
		err := lines.Next(&entry)
		if errors.Is(err, io.EOF) {
			return lines.Files(), nil
		}
		if err != nil {
			return nil, err
		}
		if entry.EndSequence {
			info.endSequence(sequence, entry.Address)
			sequence = len(info.rows)
			continue
		}
		at := position{file: info.treePath(entry.File), line: entry.Line}
		info.rows = append(info.rows, row{address: entry.Address, position: at, isStatement: entry.IsStmt})
	}
}

// endSequence takes back those rows, from an index on, that are not at an instruction of their stretch of code.
func (info *debugInfo) endSequence(first int, end uint64) {
	// A function that the linker has discarded keeps its rows, counted from 0. Those of a long one would fall in the
	// middle of other functions' instructions.
	if first < len(info.rows) && info.rows[first].address == 0 {
		info.rows = info.rows[:first]
	}
	// At the end of the stretch, another function may begin.
	for len(info.rows) > first && info.rows[len(info.rows)-1].address == end {
		info.rows = info.rows[:len(info.rows)-1]
	}
}

// addDefinition takes in an entry at the top level of a unit, if it defines a function or a variable.
func (info *debugInfo) addDefinition(entry *dwarf.Entry, files []*dwarf.LineFile) {
	name, _ := entry.Val(dwarf.AttrName).(string)
	index, hasFile := entry.Val(dwarf.AttrDeclFile).(int64)
	line, _ := entry.Val(dwarf.AttrDeclLine).(int64)
	if name == "" || !hasFile || index < 0 || int(index) >= len(files) {
		return
	}
	file := info.treePath(files[index])
	isDeclaration := entry.Val(dwarf.AttrDeclaration) != nil
	switch {
	case file == "":
	case entry.Tag == dwarf.TagSubprogram && !isDeclaration:
		at := position{file: file, line: int(line)}
		info.functions[at] = appendNew(info.functions[at], name)
		info.definitions[entry.Offset] = at
	case entry.Tag == dwarf.TagVariable:
		info.variables[file] = appendNew(info.variables[file], name)
	}
}

// addStart takes in where an entry's machine code starts, if it is a function's.
func (info *debugInfo) addStart(data *dwarf.Data, entry *dwarf.Entry) {
	if entry.Tag != dwarf.TagSubprogram {
		return
	}
	if origin, ok := entry.Val(dwarf.AttrAbstractOrigin).(dwarf.Offset); ok {
		info.origins[entry.Offset] = origin
	}
	// A function that is split into a hot and a cold part starts in the first.
	if ranges, err := data.Ranges(entry); err == nil && len(ranges) > 0 {
		info.starts[ranges[0][0]] = entry.Offset
	}
}

// definitionOf returns the position of the function that an entry defines, or is a copy of.
func (info *debugInfo) definitionOf(entry dwarf.Offset) (at position, ok bool) {
	// Link-time optimisation makes a copy of a copy. The bound is for a damaged file, whose origins may form a circle.
	const maxCopies = 8
	for range maxCopies {
		if at, ok := info.definitions[entry]; ok {
			return at, true
		}
		entry = info.origins[entry]
	}
	return position{}, false
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

func (info *debugInfo) treePath(file *dwarf.LineFile) string {
	if file == nil {
		return ""
	}
	known, ok := info.treePaths[file]
	if !ok {
		known = treePath(file.Name)
		info.treePaths[file] = known
	}
	return known
}

// treeFolders are those at the top of CPython's tree that hold C.
var treeFolders = []string{"Include", "Modules", "Objects", "Parser", "Programs", "Python"}

// treePath returns a source file's path in CPython's tree, given its path on the machine that compiled it. For a file
// outside that tree it returns the base name, or "" if the file is an installed header.
func treePath(compiled string) string {
	parts := strings.Split(path.Clean(compiled), "/")
	// The search is from the right, since the tree itself may lie in a folder called Python.
	for i, part := range slices.Backward(parts[:len(parts)-1]) {
		if slices.Contains(treeFolders, part) {
			return path.Join(parts[i:]...)
		}
	}
	if slices.Contains(parts, "include") {
		return ""
	}
	return path.Base(compiled)
}
