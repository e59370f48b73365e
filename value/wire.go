package value

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

// Values travel to workers in the part of CPython's marshal format, version 2,
// that covers plain values, because CPython reads and writes that in C. The
// format is not promised to last, so it is never stored.
const (
	tagInt     = 'i'
	tagLong    = 'l'
	tagFloat   = 'g'
	tagStr     = 'u'
	tagBytes   = 's'
	tagTuple   = '('
	tagDict    = '{'
	tagDictEnd = '0'

	// headerSize covers a tag and the 32-bit number that follows most tags.
	headerSize = 5
	// objectPrefix opens the tuple (..., class, observed).
	objectPrefix = "(\x03\x00\x00\x00."
	canonicalNaN = 0x7FF8_0000_0000_0000
	// maxDepth is above the 100 levels at which both workers stop.
	maxDepth = 400
)

var (
	little   = binary.LittleEndian
	kindTags = [...]byte{Str: tagStr, Bytes: tagBytes, Tuple: tagTuple, List: '[', Set: '<', FrozenSet: '>'}
	tagKinds = [256]Kind{
		'N': None, 'T': Bool, 'F': Bool, tagInt: Int, tagLong: Int, tagFloat: Float,
		tagStr: Str, tagBytes: Bytes, tagTuple: Tuple, '[': List, tagDict: Dict, '<': Set, '>': FrozenSet,
	}
	errMalformed = errors.New("malformed value from a worker")
)

// Wire returns the bytes in which the value travels to a worker. They may
// change from release to release: store MarshalJSON instead.
func (v Value) Wire() string { return v.wire }

// Cut reads the value at the start of a worker's bytes, and returns the rest.
func Cut(wire string) (v Value, rest string, err error) {
	var s scanner
	end := s.skip(wire, 0, 0)
	if end < 0 {
		return Value{}, "", errMalformed
	}
	v = Value{wire[:end]}
	if s.ambiguous {
		v = canonical(v)
	}
	return v, wire[end:], nil
}

// Kinds returns a mask with the bit 1<<k for each kind k in v, at any depth.
func (v Value) Kinds() uint {
	var s scanner
	s.skip(v.wire, 0, 0)
	return s.kinds
}

// first returns the value at the start of bytes known to be well formed.
func first(wire string) Value {
	if wire[0] == tagInt {
		return Value{wire[:headerSize]}
	}
	var s scanner
	return Value{wire[:s.skip(wire, 0, 0)]}
}

func canonical(v Value) Value {
	if v.Kind() == Float {
		return NewFloat(v.Float())
	}
	items := v.Items()
	if len(items) == 0 {
		return v
	}
	for i, item := range items {
		items[i] = canonical(item)
	}
	return v.WithItems(items)
}

type scanner struct {
	// ambiguous is set on a set or a NaN, which have several encodings.
	ambiguous bool
	// kinds has a bit for each kind that was passed.
	kinds uint
}

// skip returns where the value at i ends, or -1 if there is none.
func (s *scanner) skip(wire string, i, depth int) int {
	if i < 0 || i >= len(wire) || depth > maxDepth {
		return -1
	}
	s.kinds |= 1 << tagKinds[wire[i]]
	switch wire[i] {
	case 'N', 'T', 'F':
		return i + 1
	case tagDict:
		for i++; i >= 0 && i < len(wire); {
			if wire[i] == tagDictEnd {
				return i + 1
			}
			i = s.skip(wire, s.skip(wire, i, depth+1), depth+1)
		}
		return -1
	}
	if i+headerSize > len(wire) {
		return -1
	}
	count, end := int(uint32At(wire, i+1)), i+headerSize
	switch tag := wire[i]; tag {
	case tagInt:
	case tagLong:
		digits := int(int32(count))
		end += 2 * max(digits, -digits)
	case tagFloat:
		if end += 4; end <= len(wire) && math.IsNaN(Value{wire[i:end]}.Float()) {
			s.ambiguous = true
		}
	case tagStr, tagBytes:
		end += count
	case tagTuple, '[', '<', '>':
		s.ambiguous = s.ambiguous || tag == '<' || tag == '>'
		if tag == tagTuple && strings.HasPrefix(wire[i:], objectPrefix+string(tagStr)) {
			count, end = 2, i+len(objectPrefix)
			s.kinds |= 1 << Object
		}
		for ; count > 0 && end >= 0; count-- {
			end = s.skip(wire, end, depth+1)
		}
	default:
		return -1
	}
	if end > len(wire) {
		return -1
	}
	return end
}

func appendHeader(out []byte, tag byte, n int) []byte {
	return little.AppendUint32(append(out, tag), uint32(n))
}

func uint32At(s string, i int) uint32 {
	_ = s[i+3]
	return uint32(s[i]) | uint32(s[i+1])<<8 | uint32(s[i+2])<<16 | uint32(s[i+3])<<24
}
