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
// comparison of several bytes, so a number whose bytes are all printable is given as a text too.
type decoder struct {
	memory *memory
	// settings has, for each general register, how it was last set.
	settings [registerCount]setting
	// clock counts the instructions so far.
	clock int
	found []value.Value
}

const registerCount = 16

// setting says that a register was loaded with a number, or had one added, at some time by the decoder's clock.
type setting struct {
	number  int64
	isAdded bool
	time    int
}

// settingLife is for how many instructions a setting is trusted, since the decoder does not see most writes.
const settingLife = 3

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
	case op == x86asm.LEA && operand.Index == 0:
		d.set(target, setting{number: displacement, isAdded: true})
	case op == x86asm.ADD && isNumber:
		d.set(target, setting{number: int64(number), isAdded: true})
	case op == x86asm.SUB && isNumber:
		d.set(target, setting{number: -int64(number), isAdded: true})
	case op == x86asm.MOV && isNumber:
		d.set(target, setting{number: int64(number)})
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
	if s := d.settingOf(left); s.isAdded && s.number < 0 {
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
	d.found = append(d.found, value.NewInt(number))
	asBytes := binary.LittleEndian.AppendUint64(nil, uint64(number))
	if text := printable(append(asBytes, 0)); len(text) > 1 && len(text) == len(bytes.TrimRight(asBytes, "\x00")) {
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
