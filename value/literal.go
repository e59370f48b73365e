package value

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// maxDecimalBits keeps a decimal literal far below CPython's limit of 4,300 digits.
const maxDecimalBits = 256

// String returns the value as a Python expression, in ASCII and on one line.
// Of objects, only those that can be arguments evaluate back to themselves; some
// need the reproducers' helpers iterate, hostile and table.
//
// Ints and bools are stored as this text, and it is part of what users have
// stored and hashed, so it stays as it is, to the byte.
func (v Value) String() string {
	switch v.Kind() {
	case None:
		return "None"
	case Bool:
		if v.Bool() {
			return "True"
		}
		return "False"
	case Int:
		return intLiteral(v.BigInt())
	case Float:
		return floatLiteral(v.Float())
	case Str:
		return textLiteral("", v.Runes())
	case Bytes:
		return textLiteral("b", v.Runes())
	case Object:
		return objectLiteral(v.Class(), v.observed())
	case Invalid:
		return "<no value>"
	}
	return containerLiteral(v.Kind(), v.Items())
}

func containerLiteral(kind Kind, items []Value) string {
	switch {
	case kind == Tuple && len(items) == 1:
		return "(" + items[0].String() + ",)"
	case kind == Tuple:
		return "(" + joined(items) + ")"
	case kind == List:
		return "[" + joined(items) + "]"
	case kind == Dict:
		pairs := make([]string, 0, len(items)/2)
		for i := 0; i+1 < len(items); i += 2 {
			pairs = append(pairs, items[i].String()+": "+items[i+1].String())
		}
		return "{" + strings.Join(pairs, ", ") + "}"
	case len(items) == 0:
		return kind.String() + "()"
	case kind == FrozenSet:
		return "frozenset({" + joined(items) + "})"
	}
	return "{" + joined(items) + "}"
}

// joined returns the literals of some values, with commas between them.
func joined(items []Value) string { return strings.Join(literalsOf(items), ", ") }

func literalsOf(items []Value) []string {
	literals := make([]string, len(items))
	for i, item := range items {
		literals[i] = item.String()
	}
	return literals
}

func intLiteral(n *big.Int) string {
	if n.BitLen() > maxDecimalBits {
		return fmt.Sprintf("%#x", n)
	}
	return n.String()
}

// floatLiteral takes to an exponent at the sizes where Python's repr does.
func floatLiteral(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "float('nan')"
	case math.IsInf(x, 1):
		return "float('inf')"
	case math.IsInf(x, -1):
		return "float('-inf')"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(x, 'e', -1, 64)
	case x == math.Trunc(x):
		return strconv.FormatFloat(x, 'f', 1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

var escapes = map[rune]string{'\\': `\\`, '\'': `\'`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func textLiteral(prefix string, runes []rune) string {
	out := []byte(prefix + "'")
	for _, r := range runes {
		escape, hasEscape := escapes[r]
		switch {
		case hasEscape:
			out = append(out, escape...)
		case ' ' <= r && r <= '~':
			out = append(out, byte(r))
		case r <= 0xFF:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= 0xFFFF:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return string(out) + "'"
}

func objectLiteral(class string, observed Value) string {
	if outcomes, pulls, ok := splitSteps(observed); ok && class == Steps {
		return stepsText(outcomes, pulls)
	}
	parts := observed.Items()
	isPair := observed.Kind() == Tuple && len(parts) == 2
	isCode := class == Expression || class == Statement
	pyclass, isInstance := ParsePyclass(class)
	switch {
	case isInstance && len(parts) == len(pyclass.Fields):
		return pyclass.Making(literalsOf(parts))
	case isCode && len(parts) > 0 && parts[0].Kind() == Str:
		return fillHoles(parts[0].Text(), parts[1:])
	case class == Hostile:
		return "hostile(" + joined(parts) + ")"
	case class == Function:
		return "table(" + joined(parts) + ")"
	case class == Iterator && isPair && parts[1].Kind() == None:
		return "iter(" + parts[0].String() + ")"
	case class == Iterator && isPair:
		return "iterate(" + joined(parts) + ")"
	case isPair && (class == "array.array" || class == "complex"):
		return class + "(" + joined(parts) + ")"
	case class == "bytearray" || class == "collections.deque":
		return class + "(" + observed.String() + ")"
	}
	name := strconv.QuoteToASCII(class)
	return "<" + name[1:len(name)-1] + " " + observed.String() + ">"
}

// fillHoles puts the literal of each part in its Hole. A hole or a part that has no match is left out.
func fillHoles(text string, parts []Value) string {
	pieces := strings.Split(text, Hole)
	holes := len(pieces) - 1
	for i := range min(holes, len(parts)) {
		pieces[i] += parts[i].String()
	}
	return strings.Join(pieces, "")
}
