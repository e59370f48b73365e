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
//
// A value starts with a tag. Every number has its low byte first. This is (7, "a"):
//
//	( 02 00 00 00    i 07 00 00 00    u 01 00 00 00 a
const (
	// These stand alone.
	tagNone  = 'N'
	tagTrue  = 'T'
	tagFalse = 'F'

	tagInt   = 'i' // 32 bits
	tagLong  = 'l' // a count that has the number's sign, and that many digits of 15 bits in 16
	tagFloat = 'g' // 64 bits

	// These have a count, and that many bytes.
	tagStr   = 'u'
	tagBytes = 's'

	// These have a count, and that many values.
	tagTuple     = '('
	tagList      = '['
	tagSet       = '<'
	tagFrozenSet = '>'

	// A dict has keys and values in turn, and then its end.
	tagDict    = '{'
	tagDictEnd = '0'
)

const (
	// headerSize covers a tag and the 32-bit number that follows most tags.
	headerSize = 5
	// floatSize covers a float and its tag, and longDigitSize one digit of a long.
	floatSize     = 9
	longDigitSize = 2
	// objectPrefix opens the tuple (..., class, observed).
	objectPrefix = "(\x03\x00\x00\x00."
	canonicalNaN = 0x7FF8_0000_0000_0000
	// maxDepth is above the 100 levels at which both workers stop.
	maxDepth = 400
	// noEnd is the position that scanning gives for bytes that are no value.
	noEnd = -1
)

var (
	little   = binary.LittleEndian
	kindTags = [...]byte{
		Str: tagStr, Bytes: tagBytes, Tuple: tagTuple, List: tagList, Set: tagSet, FrozenSet: tagFrozenSet,
	}
	tagKinds = [256]Kind{
		tagNone: None, tagTrue: Bool, tagFalse: Bool, tagInt: Int, tagLong: Int, tagFloat: Float, tagStr: Str,
		tagBytes: Bytes, tagTuple: Tuple, tagList: List, tagDict: Dict, tagSet: Set, tagFrozenSet: FrozenSet,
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
	if end == noEnd {
		return Value{}, "", errMalformed
	}
	v = Value{wire: wire[:end]}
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
		return Value{wire: wire[:headerSize]}
	}
	var s scanner
	end := s.skip(wire, 0, 0)
	return Value{wire: wire[:end]}
}

// canonical returns the one encoding that equal values share: each set is sorted, and all NaNs are the same.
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

// scanner finds where values end, and notes what it passes.
type scanner struct {
	// ambiguous is set on a set or a NaN, which have several encodings.
	ambiguous bool
	// kinds has a bit for each kind that was passed.
	kinds uint
	// deepest is the most containers that were around a value.
	deepest int
}

// skip returns where the value at i ends, or noEnd if there is none.
func (s *scanner) skip(wire string, i, depth int) int {
	if i == noEnd || i >= len(wire) || depth > maxDepth {
		return noEnd
	}
	tag := wire[i]
	s.kinds |= 1 << tagKinds[tag]
	s.deepest = max(s.deepest, depth)
	switch tag {
	case tagNone, tagTrue, tagFalse:
		return i + 1
	case tagDict:
		return s.skipDict(wire, i, depth)
	}
	end := i + headerSize
	if end > len(wire) {
		return noEnd
	}
	count := int(uint32At(wire, i+1))
	switch tag {
	case tagInt:
	case tagLong:
		digits := int(int32(count))
		end += longDigitSize * max(digits, -digits)
	case tagFloat:
		end = i + floatSize
		if end <= len(wire) && math.IsNaN(math.Float64frombits(uint64At(wire, i+1))) {
			s.ambiguous = true
		}
	case tagStr, tagBytes:
		end += count
	case tagTuple, tagList, tagSet, tagFrozenSet:
		return s.skipItems(wire, i, count, depth)
	default:
		return noEnd
	}
	if end > len(wire) {
		return noEnd
	}
	return end
}

// skipItems is skip for a container that has a count.
func (s *scanner) skipItems(wire string, i, count, depth int) int {
	end := i + headerSize
	tag := wire[i]
	switch {
	case tag == tagSet, tag == tagFrozenSet:
		s.ambiguous = true
	case tag == tagTuple && strings.HasPrefix(wire[i:], objectPrefix+string(tagStr)):
		// The ellipsis is no value anywhere else, so it is passed here.
		s.kinds |= 1 << Object
		end = i + len(objectPrefix)
		count--
	}
	for ; count > 0 && end != noEnd; count-- {
		end = s.skip(wire, end, depth+1)
	}
	return end
}

// skipDict is skip for a dict.
func (s *scanner) skipDict(wire string, i, depth int) int {
	end := i + 1
	for end != noEnd && end < len(wire) {
		if wire[end] == tagDictEnd {
			return end + 1
		}
		keyEnd := s.skip(wire, end, depth+1)
		end = s.skip(wire, keyEnd, depth+1)
	}
	return noEnd
}

func appendHeader(out []byte, tag byte, n int) []byte {
	return little.AppendUint32(append(out, tag), uint32(n))
}

func uint32At(s string, i int) uint32 {
	_ = s[i+3] // This one check of the bounds spares the compiler four.
	return uint32(s[i]) | uint32(s[i+1])<<8 | uint32(s[i+2])<<16 | uint32(s[i+3])<<24
}

func uint64At(s string, i int) uint64 {
	return uint64(uint32At(s, i)) | uint64(uint32At(s, i+4))<<32
}
