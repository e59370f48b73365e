package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxDecimalBits keeps a decimal literal far below CPython's limit of 4,300 digits.
const maxDecimalBits = 256

// String returns the value as a Python expression, in ASCII and on one line.
// Of objects, only those that can be arguments evaluate back to themselves; some
// need the reproducers' helpers iterate, hostile and table.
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
		if n := v.BigInt(); n.BitLen() > maxDecimalBits {
			return fmt.Sprintf("%#x", n)
		}
		return v.BigInt().String()
	case Float:
		return floatLiteral(v.Float())
	case Str:
		return textLiteral("", v.Runes())
	case Bytes:
		return textLiteral("b", v.Runes())
	case Object:
		return objectLiteral(v.Class(), v.Items()[0])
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
		for i := 0; i < len(items); i += 2 {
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

func joined(items []Value) string {
	literals := make([]string, len(items))
	for i, item := range items {
		literals[i] = item.String()
	}
	return strings.Join(literals, ", ")
}

func floatLiteral(x float64) string {
	switch size := math.Abs(x); {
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
		switch escape, ok := escapes[r]; {
		case ok:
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
	parts := observed.Items()
	isPair := observed.Kind() == Tuple && len(parts) == 2
	switch {
	case (class == Expression || class == Statement) && len(parts) > 0 && parts[0].Kind() == Str:
		pieces := strings.Split(parts[0].Text(), Hole)
		for i := range min(len(pieces), len(parts)) - 1 {
			pieces[i] += parts[i+1].String()
		}
		return strings.Join(pieces, "")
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
