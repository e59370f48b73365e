package native

import (
	"bytes"
	"encoding/binary"
	"math"

	"github.com/leandiff/leandiff/value"
	"golang.org/x/arch/x86/x86asm"
)

// decoder finds the constants in x86-64 code, which it is given in the order of its addresses.
//
// It takes the numbers that are compared with, and the texts that are pointed to. A compiler seldom leaves a comparison
// as it was written. It turns `c >= '0' && c <= '9'` into
//
//	lea  edx, [rax-48]
//	cmp  edx, 9
//
// so the decoder remembers what was last added to a register, and gives 48 and 57. It turns a short memcmp into one
// comparison of several bytes, so a number whose bytes are all printable is given as a text too. cases.go
// reads the switches that have no comparison for each case.
type decoder struct {
	memory *memory
	// settings has, for each general register, how it was last set.
	settings [registerCount]setting
	// clock counts the instructions so far.
	clock int
	// addresses has the last that each was loaded with. That of a jump table is often loaded before a long loop.
	addresses [registerCount]uint64
	// lastRange is what was last compared with a bound. A switch does that before it jumps or tests a bit.
	lastRange caseRange
	found     []value.Value
}

const (
	registerCount = 16
	// maxModulus is above the seconds in a day. A larger factor is for a hash, or stands for a division.
	maxModulus = 1_000_000
	maxSize    = 1 << 59
)

// setting says that a register was loaded with a number, or had one added, at some time by the decoder's clock.
type setting struct {
	number  int64
	isAdded bool
	time    int
}

// settingLife is for how many instructions a setting is trusted, since the decoder does not see most writes.
const settingLife = 4

// endbr64 may start any function. It does nothing, and x86asm does not know it.
var endbr64 = []byte{0xF3, 0x0F, 0x1E, 0xFA}

// constantsIn returns those of the instructions from one address up to another. The next call reuses the slice.
func (d *decoder) constantsIn(from, to uint64) []value.Value {
	// A longer stretch with no row is code that has no debug information.
	const longest = 512
	d.found = d.found[:0]
	code, _ := d.memory.from(from)
	code = code[:min(uint64(len(code)), to-from, longest)]
	end := from + uint64(len(code))
	code = bytes.TrimPrefix(code, endbr64)
	for len(code) > 0 {
		instruction, err := x86asm.Decode(code, 64)
		if err != nil || instruction.Op == 0 {
			break
		}
		code = code[instruction.Len:]
		d.clock++
		d.takeIn(&instruction, end-uint64(len(code)))
	}
	return d.found
}

// takeIn looks at one instruction. Next is the address of the one after it, which a relative operand counts from.
func (d *decoder) takeIn(instruction *x86asm.Inst, next uint64) {
	target := instruction.Args[0]
	number, isNumber := instruction.Args[1].(x86asm.Imm)
	operand, isMemory := instruction.Args[1].(x86asm.Mem)
	// x86asm gives a displacement of 32 bits without its sign.
	displacement := int64(int32(operand.Disp))
	isStatic := isMemory && operand.Base == x86asm.RIP
	address := next + uint64(displacement)

	switch op := instruction.Op; {
	case op == x86asm.CMP:
		d.addComparison(instruction)
	case op == x86asm.LEA && isStatic:
		d.addTexts(address)
		if register, ok := registerOf(target); ok {
			d.addresses[register] = address
		}
	case op == x86asm.MOVSXD && isMemory && operand.Scale == relativeEntry:
		if register, ok := registerOf(operand.Base); ok {
			d.addCases(d.addresses[register], relativeEntry)
		}
	case op == x86asm.JMP:
		// Code that is loaded at a fixed address jumps through a table of addresses.
		if table, ok := target.(x86asm.Mem); ok && table.Base == 0 && table.Scale == absoluteEntry {
			d.addCases(uint64(table.Disp), absoluteEntry)
		}
	case op == x86asm.BT, op == x86asm.SHR && instruction.Args[1] == x86asm.CL:
		if mask := d.settingOf(target); !mask.isAdded {
			d.addBits(uint64(mask.number))
		}
	case op == x86asm.SHL && instruction.Args[1] == x86asm.CL && d.settingOf(target).number == 1:
		d.lastRange.isShifted = true
	case op == x86asm.TEST && d.lastRange.isShifted:
		d.addBits(uint64(number) | uint64(d.settingOf(instruction.Args[1]).number|d.settingOf(target).number))
	case op == x86asm.XOR && isNumber:
		// It is how some compilers compare several bytes at once.
		d.addPackedText(int64(number))
	case op == x86asm.IMUL:
		// A remainder is found by multiplying back, so this is often a modulus.
		if factor, ok := instruction.Args[2].(x86asm.Imm); ok && factor > 0 && factor <= maxModulus {
			d.addNumber(int64(factor))
		}
	case op == x86asm.LEA && operand.Index == 0:
		d.set(target, setting{number: displacement, isAdded: true})
	case op == x86asm.ADD && isNumber:
		d.set(target, setting{number: int64(number), isAdded: true})
	case op == x86asm.SUB && isNumber:
		d.set(target, setting{number: -int64(number), isAdded: true})
	case op == x86asm.MOV && isNumber:
		d.set(target, setting{number: int64(number)})
		// The second argument of a call is the character that memchr, strchr and their like search for.
		if target == x86asm.ESI && number > ' ' && number <= '~' {
			d.addNumber(int64(number))
		}
		if d.memory.isFixed {
			d.addTexts(uint64(number))
		}
	case op == x86asm.MOV, op == x86asm.MOVZX:
		d.set(target, setting{})
	case isStatic && (op == x86asm.COMISD || op == x86asm.UCOMISD || op == x86asm.MOVSD_XMM):
		d.addFloat(address)
	}
}

func (d *decoder) set(target x86asm.Arg, s setting) {
	if register, ok := registerOf(target); ok {
		s.time = d.clock
		d.settings[register] = s
	}
}

// settingOf returns how an operand was just set. It is zero if that is not known.
func (d *decoder) settingOf(operand x86asm.Arg) setting {
	register, ok := registerOf(operand)
	if !ok || d.clock-d.settings[register].time > settingLife {
		return setting{}
	}
	return d.settings[register]
}

// registerOf returns the same index for AL, AX, EAX and RAX, and so on for each general register.
func registerOf(operand x86asm.Arg) (index int, ok bool) {
	r, _ := operand.(x86asm.Reg)
	switch {
	case r >= x86asm.AL && r <= x86asm.BL:
		return int(r - x86asm.AL), true
	case r >= x86asm.SPB && r <= x86asm.R15B:
		return int(r - x86asm.AH), true
	case r >= x86asm.AX && r <= x86asm.R15:
		return int(r-x86asm.AX) % registerCount, true
	}
	return 0, false
}

func (d *decoder) addComparison(instruction *x86asm.Inst) {
	left := instruction.Args[0]
	immediate, isNumber := instruction.Args[1].(x86asm.Imm)
	if !isNumber {
		// A number of over 32 bits has to be loaded before it is compared with.
		for _, operand := range instruction.Args[:2] {
			if s := d.settingOf(operand); !s.isAdded {
				d.addNumber(s.number)
			}
		}
		return
	}
	number := int64(immediate)
	register, _ := left.(x86asm.Reg)
	if instruction.MemBytes == 1 || register >= x86asm.AL && register <= x86asm.R15B {
		number &= math.MaxUint8
	}
	d.lastRange = caseRange{count: number + 1, time: d.clock}
	if s := d.settingOf(left); s.isAdded && s.number < 0 {
		d.lastRange.first = -s.number
		d.addNumber(-s.number)
		number -= s.number
	}
	d.addNumber(number)
}

func (d *decoder) addNumber(number int64) {
	// These are the results of calls and the tests for null, which are everywhere.
	if number >= -1 && number <= 1 {
		return
	}
	// Larger ones guard the size of an allocation against overflow.
	if number < maxSize && number > -maxSize {
		d.found = append(d.found, value.NewInt(number))
	}
	d.addPackedText(number)
}

// addPackedText adds the bytes of a number as a text, if there are several and all are printable.
func (d *decoder) addPackedText(number int64) {
	asBytes := binary.LittleEndian.AppendUint64(nil, uint64(number))
	text := printable(append(asBytes, 0))
	// With a space as its high byte, it is a character from U+2000 on, where Unicode has its blanks.
	isChar := len(text) == 2 && text[1] == ' '
	if len(text) > 1 && len(text) == len(bytes.TrimRight(asBytes, "\x00")) && !isChar {
		d.found = append(d.found, value.NewText(value.Str, text))
	}
}

func (d *decoder) addFloat(address uint64) {
	_, section := d.memory.from(address)
	x := math.Float64frombits(d.memory.word(address))
	if section == ".rodata" && x != 0 && !math.IsNaN(x) {
		d.found = append(d.found, value.NewFloat(x))
	}
}

func (d *decoder) addTexts(address uint64) {
	for _, text := range d.memory.textsAt(address) {
		d.found = append(d.found, value.NewText(value.Str, text))
	}
}
