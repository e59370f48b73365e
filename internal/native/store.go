package native

// This file keeps a table in the cache. Each trial needs the interpreter's, which has 6 MB, so it is stored as it
// lies in memory, and is mapped and not read. The file has
//
//   - a checksum of all that follows;
//   - the arrays of numbers, and then the texts, each after its length.
//
// Every number has four bytes, in the machine's own order.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"github.com/google/renameio/v2"
)

const (
	tableSuffix   = ".table"
	addressSuffix = ".addresses"
	numberSize    = 4
)

// flatTable is a Table whose Functions and Variables have been turned into numbers and one text.
type flatTable struct {
	Table
	// names has each function's file and names, and then each file's name and variables, with a NUL between them.
	names string
	// functions has, for each, the number of its names, its Line, its FirstID and its EndID.
	functions []uint32
	// variables has the number of them in each file.
	variables []uint32
}

const numbersPerFunction = 4

func (f *flatTable) arrays() []*[]uint32 {
	return []*[]uint32{
		&f.Starts, &f.StartFunctions, &f.Numbers, &f.ConstantStarts, &f.Addresses, &f.LineStarts, &f.LineIDs,
		&f.AllocationTests, &f.functions, &f.variables,
	}
}

func (f *flatTable) texts() []*string { return []*string{&f.Constants, &f.names} }

func flatten(t *Table) *flatTable {
	flat := &flatTable{Table: *t}
	var names []string
	for _, f := range t.Functions {
		names = append(append(names, f.File), f.Names...)
		flat.functions = append(flat.functions, uint32(len(f.Names)), uint32(f.Line), f.FirstID, f.EndID)
	}
	for _, file := range slices.Sorted(maps.Keys(t.Variables)) {
		names = append(append(names, file), t.Variables[file]...)
		flat.variables = append(flat.variables, uint32(len(t.Variables[file])))
	}
	flat.names = strings.Join(names, "\x00")
	return flat
}

// table undoes flatten. It copies no text.
func (f *flatTable) table() *Table {
	names := strings.Split(f.names, "\x00")
	take := func(count uint32) (file string, inFile []string) {
		file, inFile = names[0], names[1:1+count:1+count]
		names = names[1+count:]
		return file, inFile
	}
	t := f.Table
	t.Functions = make([]Function, 0, len(f.functions)/numbersPerFunction)
	for numbers := range slices.Chunk(f.functions, numbersPerFunction) {
		function := Function{Line: int(numbers[1]), FirstID: numbers[2], EndID: numbers[3]}
		function.File, function.Names = take(numbers[0])
		t.Functions = append(t.Functions, function)
	}
	t.Variables = make(map[string][]string, len(f.variables))
	for _, count := range f.variables {
		file, variables := take(count)
		t.Variables[file] = variables
	}
	return &t
}

func appendNumbers(data []byte, numbers ...uint32) []byte {
	for _, number := range numbers {
		data = binary.NativeEndian.AppendUint32(data, number)
	}
	return data
}

// withChecksum returns some data after its checksum.
func withChecksum(data []byte) []byte {
	return append(appendNumbers(nil, crc32.ChecksumIEEE(data)), data...)
}

// isIntact reports whether a file's contents are as withChecksum returned them.
func isIntact(file []byte) bool {
	return len(file) >= numberSize && binary.NativeEndian.Uint32(file) == crc32.ChecksumIEEE(file[numberSize:])
}

// store writes the table, and the file of its addresses.
func (t *Table) store(prefix string) error {
	if err := renameio.WriteFile(prefix+addressSuffix, appendNumbers(nil, t.Addresses...), 0o644); err != nil {
		return err
	}
	flat := flatten(t)
	var data []byte
	for _, array := range flat.arrays() {
		data = appendNumbers(data, uint32(len(*array)))
		data = appendNumbers(data, *array...)
	}
	for _, text := range flat.texts() {
		data = appendNumbers(data, uint32(len(*text)))
		data = append(data, *text...)
	}
	return renameio.WriteFile(prefix+tableSuffix, withChecksum(data), 0o644)
}

// loadStored returns the table that store has written. Its arrays cannot be written to.
func loadStored(prefix string) (*Table, error) {
	data, err := mapFile(prefix + tableSuffix)
	if err != nil {
		return nil, err
	}
	if !isIntact(data) {
		return nil, errors.Join(fmt.Errorf("%s is damaged", prefix+tableSuffix), syscall.Munmap(data))
	}
	data = data[numberSize:]
	// cut takes the next part off the data, given the size of its items.
	cut := func(itemSize int) (first *byte, count int) {
		count = int(binary.NativeEndian.Uint32(data))
		if count > 0 {
			first = &data[numberSize]
		}
		data = data[numberSize+count*itemSize:]
		return first, count
	}
	flat := &flatTable{Table: Table{prefix: prefix}}
	for _, array := range flat.arrays() {
		first, count := cut(numberSize)
		*array = unsafe.Slice((*uint32)(unsafe.Pointer(first)), count)
	}
	for _, text := range flat.texts() {
		*text = unsafe.String(cut(1))
	}
	table := flat.table()

	// A breakpoint at a wrong address would change what the interpreter computes.
	addresses, err := mapFile(table.AddressFile())
	if err != nil {
		return nil, err
	}
	defer syscall.Munmap(addresses) //nolint:errcheck // It was just mapped.
	wanted := unsafe.Slice((*byte)(unsafe.Pointer(&table.Addresses[0])), numberSize*len(table.Addresses))
	if !bytes.Equal(addresses, wanted) {
		return nil, fmt.Errorf("%s is damaged", table.AddressFile())
	}
	return table, nil
}

// mapFile returns the contents of a file. The cache's files are replaced and never changed, so they stay as they are.
func mapFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// All of it is about to be read, for its checksum.
	const flags = syscall.MAP_PRIVATE | syscall.MAP_POPULATE
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, flags)
}
