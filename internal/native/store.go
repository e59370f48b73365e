package native

// This file keeps a table in the cache. Each trial needs the interpreter's, which has 5 MB, so its large arrays are
// stored as they lie in memory, and are mapped and not read. The file has
//
//   - a checksum of all that follows;
//   - the arrays, and then the constants, each after its length;
//   - the other fields, in gob's form.
//
// Every number has four bytes, in the machine's own order.

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"syscall"
	"unsafe"

	"github.com/google/renameio/v2"
)

const (
	tableSuffix   = ".table"
	addressSuffix = ".addresses"
	numberSize    = 4
)

func (t *Table) arrays() []*[]uint32 {
	return []*[]uint32{&t.Numbers, &t.ConstantStarts, &t.Addresses, &t.LineStarts, &t.LineIDs}
}

func appendNumbers(data []byte, numbers ...uint32) []byte {
	for _, number := range numbers {
		data = binary.NativeEndian.AppendUint32(data, number)
	}
	return data
}

// store writes the table, and the file of its addresses.
func (t *Table) store(prefix string) error {
	if err := renameio.WriteFile(prefix+addressSuffix, appendNumbers(nil, t.Addresses...), 0o644); err != nil {
		return err
	}
	data := make([]byte, numberSize)
	others := *t
	for _, array := range others.arrays() {
		data = appendNumbers(data, uint32(len(*array)))
		data = appendNumbers(data, *array...)
		*array = nil
	}
	data = appendNumbers(data, uint32(len(t.Constants)))
	data = append(data, t.Constants...)
	others.Constants = ""

	file := bytes.NewBuffer(data)
	if err := gob.NewEncoder(file).Encode(&others); err != nil {
		return err
	}
	data = file.Bytes()
	binary.NativeEndian.PutUint32(data, crc32.ChecksumIEEE(data[numberSize:]))
	return renameio.WriteFile(prefix+tableSuffix, data, 0o644)
}

// loadStored returns the table that store has written. Its arrays cannot be written to.
func loadStored(prefix string) (*Table, error) {
	data, err := mapFile(prefix + tableSuffix)
	if err != nil {
		return nil, err
	}
	if len(data) < numberSize || binary.NativeEndian.Uint32(data) != crc32.ChecksumIEEE(data[numberSize:]) {
		return nil, errors.Join(fmt.Errorf("%s is damaged", prefix+tableSuffix), syscall.Munmap(data))
	}
	data = data[numberSize:]
	// cut takes the next part off the data, given the size of its items.
	cut := func(itemSize int) (first *byte, count int) {
		count = int(binary.NativeEndian.Uint32(data))
		first = &data[numberSize]
		data = data[numberSize+count*itemSize:]
		return first, count
	}
	table := &Table{prefix: prefix}
	for _, array := range table.arrays() {
		first, count := cut(numberSize)
		*array = unsafe.Slice((*uint32)(unsafe.Pointer(first)), count)
	}
	table.Constants = unsafe.String(cut(1))
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(table); err != nil {
		return nil, err
	}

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
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
}
