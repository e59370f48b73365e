package native

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

// assembled returns the table of two functions. The second is inlined into the first, and begins at its second line.
func assembled() *Table {
	at := func(line int) position { return position{file: "Modules/m.c", line: line} }
	rows := []row{
		{address: 100, position: at(11), isStatement: true},
		{address: 104, position: at(12), isStatement: true},
		{address: 104, position: at(21), isStatement: true},
		{address: 108, position: at(13)},
		{address: 112, position: at(11), isStatement: true},
	}
	a := &assembler{table: &Table{Variables: map[string][]string{"Modules/m.c": {"digits"}}}}
	a.addFunctions(map[position][]string{at(10): {"outer"}, at(20): {"inner"}})
	a.addLines(rows)
	a.addAddresses(rows)
	a.table.Constants = value.NewInt(7).Wire()
	end := uint32(len(a.table.Constants))
	a.table.ConstantStarts = []uint32{0, end, end, end}
	a.table.AllocationTests = []uint32{1}
	return a.table
}

func TestAnAddressHasTheStatementsThatBeginThere(t *testing.T) {
	table := assembled()
	if !slices.Equal(table.Addresses, []uint32{100, 104, 112}) {
		t.Fatalf("the addresses are %v", table.Addresses)
	}
	for breakpoint, want := range map[int][]Place{0: {{0, 0}}, 1: {{0, 1}, {1, 0}}, 2: {{0, 0}}, 3: nil, -1: nil} {
		if got := table.PlacesAt(breakpoint); !slices.Equal(got, want) {
			t.Errorf("breakpoint %d: got %v, want %v", breakpoint, got, want)
		}
	}
}

func TestOnlyAWantedFunctionsAddressesAreChosen(t *testing.T) {
	table := assembled()
	table.prefix = filepath.Join(t.TempDir(), "m")
	var path string
	check := func(key, name, want string) {
		t.Helper()
		var err error
		path, err = table.WriteChoices(key, func(f *Function) bool { return f.Name() == name })
		testenv.Check(t, err)
		if got := testenv.Read(t, path)[numberSize:]; got != want {
			t.Errorf("%s under the key %s: got %q, want %q", name, key, got, want)
		}
	}
	check("a", "inner", "\x00\x01\x00")
	check("b", "outer", "\x01\x01\x01")
	check("a", "cached", "\x00\x01\x00")
	testenv.Check(t, os.WriteFile(path, []byte("damaged"), 0o644))
	check("a", "inner", "\x00\x01\x00")
}

func TestALineHasTheLargeNumbersOfAHeadersFunctionThatItCalls(t *testing.T) {
	caller, inlined := position{file: "Modules/m.c", line: 11}, position{file: "Include/h.h", line: 21}
	rows := []row{
		{address: 100, position: caller, isStatement: true},
		{address: 100, position: inlined, isStatement: true},
		{address: 108, position: caller},
	}
	text := section{data: []byte("\x3d\x00\xd8\x00\x00\x83\xf8\x04")} // cmp eax, 0xD800; cmp eax, 4
	text.Name, text.Addr = ".text", 100
	a := &assembler{table: &Table{}}
	a.addFunctions(map[position][]string{{file: caller.file, line: 10}: {"f"}, {file: inlined.file, line: 20}: {"h"}})
	a.addLines(rows)
	a.addConstants(rows, &memory{sections: []section{text}})
	if got := a.table.Lines(1)[0].Constants; !slices.Equal(got, []value.Value{value.NewInt(0xD800)}) {
		t.Errorf("got %v", got)
	}
}

func TestALineRightAfterTheAllocatorIsAnAllocationTestUnlessItHasAConstant(t *testing.T) {
	at := func(line int) position { return position{file: "Modules/m.c", line: line} }
	allocator := position{file: allocatorFile, line: 21}
	var rows []row
	for i, position := range []position{at(11), allocator, at(12), at(13), allocator, at(14)} {
		rows = append(rows, row{address: uint64(100 + i), position: position, isStatement: true})
	}
	a := &assembler{table: &Table{Constants: value.NewInt(7).Wire()}}
	a.addFunctions(map[position][]string{at(10): {"f"}, {file: allocatorFile, line: 20}: {"allocate"}})
	a.addLines(rows)
	end := uint32(len(a.table.Constants))
	a.table.ConstantStarts = []uint32{0, 0, 0, 0, end, end}
	a.addAllocationTests(rows)
	var got []int
	for _, line := range a.table.Lines(0) {
		if line.IsAllocationTest {
			got = append(got, line.Number)
		}
	}
	if !slices.Equal(got, []int{12}) {
		t.Errorf("got lines %v, want 12 alone", got)
	}
}

func TestAStoredTableComesBackUnlessItIsDamaged(t *testing.T) {
	for _, suffix := range []string{tableSuffix, addressSuffix} {
		table := assembled()
		table.prefix = filepath.Join(t.TempDir(), "m")
		testenv.Check(t, table.store(table.prefix))
		loaded, err := loadStored(table.prefix)
		testenv.Check(t, err)
		if !reflect.DeepEqual(loaded, table) {
			t.Errorf("got %+v, want %+v", loaded, table)
		}

		damaged := []byte(testenv.Read(t, table.prefix+suffix))
		damaged[8]++
		testenv.Check(t, os.WriteFile(table.prefix+suffix, damaged, 0o644))
		if _, err := loadStored(table.prefix); err == nil {
			t.Errorf("damage to the %s was not noticed", suffix)
		}
	}
}

func TestTheRowsOfADiscardedFunctionAreDropped(t *testing.T) {
	info := &debugInfo{rows: []row{{address: 0x1100}, {address: 0x1110}}}
	info.endSequence(0, 0x1110)
	info.rows = append(info.rows, row{address: 0}, row{address: 0x1103})
	info.endSequence(1, 0x1200)
	if !slices.Equal(info.rows, []row{{address: 0x1100}}) {
		t.Errorf("got %v", info.rows)
	}
}

func TestTreePath(t *testing.T) {
	for compiled, want := range map[string]string{
		"/build/Python/cpython/Objects/stringlib/find.h": "Objects/stringlib/find.h",
		"./Modules/_io/../_json.c":                       "Modules/_json.c",
		"/usr/include/ctype.h":                           "",
		"/home/me/extension.c":                           "extension.c",
	} {
		if got := treePath(compiled); got != want {
			t.Errorf("%s: got %q, want %q", compiled, got, want)
		}
	}
}

func TestConstantsInMachineCode(t *testing.T) {
	const textAddress, dataAddress = 0x1000, 0x2000
	number := value.NewInt
	word := func(s string) value.Value { return value.NewText(value.Str, s) }
	for assembly, c := range map[string]struct {
		code string
		want []value.Value
	}{
		"cmp eax, 48611":                   {"3de3bd0000", []value.Value{number(48611)}},
		"cmp al, 0xE9":                     {"3ce9", []value.Value{number(0xE9)}},
		"cmp eax, -1":                      {"83f8ff", nil},
		"endbr64; cmp eax, 77":             {"f30f1efa83f84d", []value.Value{number(77)}},
		"lea edx, [rax-48]; cmp edx, 9":    {"8d50d083fa09", []value.Value{number(48), number(57)}},
		"cmp eax, 'true'":                  {"3d74727565", []value.Value{number(0x65757274), word("true")}},
		"mov rax, 1 << 40; cmp rdi, rax":   {"48b800000000000100004839c7", []value.Value{number(1 << 40)}},
		"lea rsi, [a word]":                {"488d35f90f0000", []value.Value{word("ignore")}},
		"lea rsi, [a message]":             {"488d3500100000", []value.Value{word("little"), word("big")}},
		"an instruction that is cut short": {"3de3", nil},
	} {
		code, err := hex.DecodeString(c.code)
		testenv.Check(t, err)
		text, data := section{data: code}, section{data: []byte("ignore\x00must be either 'little' or 'big'\x00")}
		text.Name, text.Addr = ".text", textAddress
		data.Name, data.Addr = ".rodata", dataAddress
		d := &decoder{memory: &memory{sections: []section{text, data}}}
		if got := d.constantsIn(textAddress, textAddress+uint64(len(code))); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", assembly, got, c.want)
		}
	}
}

func TestACopyThatHasLostItsMarksGetsThemBack(t *testing.T) {
	at := func(line int) position { return position{file: "Modules/m.c", line: line} }
	// The function is compiled by itself at 100, with a moved instruction. Its copy at 200 has a mark on one line.
	var rows []row
	for i, isMarked := range []bool{true, true, false, true, true, false, false, false} {
		rows = append(rows, row{address: uint64(100*(1+i/4) + i%4), position: at(11 + i%4), isStatement: isMarked})
	}
	a := &assembler{table: &Table{Starts: []uint32{100, 200}}}
	a.addFunctions(map[position][]string{at(10): {"f"}})
	a.restoreMarks(rows)
	a.addLines(rows)
	a.addAddresses(rows)
	if want := []uint32{100, 101, 103, 200, 201, 202, 203}; !slices.Equal(a.table.Addresses, want) {
		t.Errorf("got %v, want %v", a.table.Addresses, want)
	}
}
