package native

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"regexp"
	"strings"
)

// memory is a file's code and data, at the addresses that its code uses for them.
type memory struct {
	sections []section
	// isFixed is set if the file is always loaded at those addresses, so that its code may hold them as numbers.
	isFixed bool
}

type section struct {
	elf.SectionHeader
	data []byte
}

func readMemory(file *elf.File) (*memory, error) {
	m := &memory{isFixed: file.Type == elf.ET_EXEC}
	for _, s := range file.Sections {
		if s.Type != elf.SHT_PROGBITS || s.Flags&elf.SHF_ALLOC == 0 {
			continue
		}
		data, err := s.Data()
		if err != nil {
			return nil, err
		}
		m.sections = append(m.sections, section{SectionHeader: s.SectionHeader, data: data})
	}
	return m, m.relocate(file)
}

// relocate fills in the pointers that the loader would. Some linkers leave them as zeros in the file.
func (m *memory) relocate(file *elf.File) error {
	const entrySize = 24
	relocations := file.Section(".rela.dyn")
	if relocations == nil {
		return nil
	}
	entries, err := relocations.Data()
	if err != nil {
		return err
	}
	for ; len(entries) >= entrySize; entries = entries[entrySize:] {
		// An entry has an address, a kind and the pointer, in eight bytes each.
		data, _ := m.from(binary.LittleEndian.Uint64(entries))
		if elf.R_X86_64(binary.LittleEndian.Uint32(entries[8:])) == elf.R_X86_64_RELATIVE {
			copy(data, entries[16:entrySize])
		}
	}
	return nil
}

// from returns the bytes from an address to the end of its section, and that section's name.
func (m *memory) from(address uint64) (data []byte, name string) {
	for _, s := range m.sections {
		if address >= s.Addr && address-s.Addr < uint64(len(s.data)) {
			return s.data[address-s.Addr:], s.Name
		}
	}
	return nil, ""
}

func (m *memory) isCode(address uint64) bool {
	_, name := m.from(address)
	return name == ".text"
}

// word returns the eight bytes at an address as a number, or 0.
func (m *memory) word(address uint64) uint64 {
	data, _ := m.from(address)
	if len(data) < 8 {
		return 0
	}
	return binary.LittleEndian.Uint64(data)
}

// textsAt returns the texts that an address stands for: a C string, a static str, or a table of C strings.
func (m *memory) textsAt(address uint64) []string {
	if text := m.cString(address); text != "" {
		return wordsOf(text)
	}
	if text := m.staticStr(address); text != "" {
		return wordsOf(text)
	}
	return m.table(address)
}

// maxText is the length above which bytes are taken for no string.
const maxText = 200

// printable returns the text at the start of some bytes, if it is printable ASCII and ends in a NUL.
func printable(data []byte) string {
	text, _, ends := bytes.Cut(data[:min(len(data), maxText)], []byte{0})
	isOdd := func(r rune) bool { return r > '~' || r < ' ' && !strings.ContainsRune("\t\n\r", r) }
	if !ends || bytes.ContainsFunc(text, isOdd) {
		return ""
	}
	return string(text)
}

func (m *memory) cString(address uint64) string {
	data, name := m.from(address)
	if name != ".rodata" {
		return ""
	}
	return printable(data)
}

// staticStr returns the text of an ASCII str that is compiled in, as those that the macro _Py_ID names are.
func (m *memory) staticStr(address uint64) string {
	const lengthOffset = 16
	data, name := m.from(address)
	length := m.word(address + lengthOffset)
	// The characters follow the header, which is 48 bytes long in CPython 3.11 and 40 since.
	for _, header := range []int{40, 48} {
		if name != ".data" || len(data) < header {
			break
		}
		if text := printable(data[header:]); uint64(len(text)) == length {
			return text
		}
	}
	return ""
}

// table returns the strings of an array that starts with a pointer to one. Its rows may have other fields too.
func (m *memory) table(address uint64) (texts []string) {
	// A table is taken to end at the first row with no string. These bounds are above the usual row and table.
	const maxRowWords, maxWords = 4, 256
	sinceString := maxRowWords - 1
	for i := uint64(0); i < maxWords && sinceString < maxRowWords; i++ {
		pointer := m.word(address + 8*i)
		text := m.cString(pointer)
		sinceString++
		if text != "" {
			texts = append(texts, wordsOf(text)...)
			sinceString = 0
		}
		// With a null where a row should start, this table ends and an unrelated one may follow.
		if pointer == 0 && m.word(address+8*i+8) == 0 {
			break
		}
	}
	return texts
}

var quotedWord = regexp.MustCompile(`['"]([^'" %]+)['"]`)

// wordsOf returns a text itself, unless it is a message. Then it returns the words that the message quotes, since
// "byteorder must be either 'little' or 'big'" tells what an argument has to be.
func wordsOf(text string) (words []string) {
	const longestWithSpace, longest = 12, 70
	// A prefix such as "HANGUL SYLLABLE " has spaces too, but no sentence is all in capitals.
	isProse := strings.Contains(text, " ") && text != strings.ToUpper(text)
	isMessage := len(text) > longest || len(text) > longestWithSpace && isProse
	if !isMessage {
		return []string{text}
	}
	for _, match := range quotedWord.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1])
	}
	return words
}
