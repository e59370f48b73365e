package bridge

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// The library raises an instance of a pyclass as an exception whose class is instanceMark and a series of numbers. Each
// value is its value.Kind, and then its number, or its length and its items: (-7, 'a') is 7 2 3 -7 5 1 97.
// lean/LeanDiff/Class.lean is the other end.
const instanceMark = "<instance>"

// exceptionToPython reads the instance that an exception of the library's spells out. It leaves any other as it is.
func exceptionToPython(e value.Exception) value.Exception {
	numbers, isInstance := strings.CutPrefix(e.Class, instanceMark)
	if !isInstance {
		return e
	}
	reader := speller{words: strings.Fields(numbers)}
	instance := reader.value(0)
	class, isPyclass := value.ParsePyclass(instance.Class())
	if reader.isMalformed || !isPyclass {
		return e
	}
	return value.Exception{Class: class.Name, Message: value.NewNone(), Instance: instance}
}

// exceptionToLean undoes exceptionToPython.
func exceptionToLean(e value.Exception) value.Exception {
	if !isValue(e.Instance) {
		return e
	}
	return value.Exception{Class: string(spell([]byte(instanceMark), e.Instance)), Message: value.NewNone()}
}

func spell(text []byte, v value.Value) []byte {
	text = fmt.Appendf(text, " %d", v.Kind())
	items := v.Items()
	switch v.Kind() {
	case value.None:
		return text
	case value.Bool:
		if v.Bool() {
			return append(text, " 1"...)
		}
		return append(text, " 0"...)
	case value.Int:
		return fmt.Appendf(text, " %d", v.BigInt())
	case value.Float:
		return fmt.Appendf(text, " %d", math.Float64bits(v.Float()))
	case value.Str, value.Bytes:
		runes := v.Runes()
		text = fmt.Appendf(text, " %d", len(runes))
		for _, r := range runes {
			text = fmt.Appendf(text, " %d", r)
		}
		return text
	case value.Object:
		items = []value.Value{value.NewText(value.Str, v.Class()), items[0]}
	}
	text = fmt.Appendf(text, " %d", len(items))
	for _, item := range items {
		text = spell(text, item)
	}
	return text
}

// maxSpelledDepth is as deep as a host sends any other value.
const maxSpelledDepth = 100

// speller reads what spell writes. A model can put any text there, so it trusts nothing.
type speller struct {
	words       []string
	isMalformed bool
	// last is the number that was read last.
	last big.Int
}

// number returns the next number, which is good until the one after it is read.
func (s *speller) number() *big.Int {
	if len(s.words) == 0 {
		s.isMalformed = true
		return s.last.SetInt64(0)
	}
	_, isNumber := s.last.SetString(s.words[0], 10)
	s.words = s.words[1:]
	if !isNumber {
		s.isMalformed = true
		return s.last.SetInt64(0)
	}
	return &s.last
}

// length returns the next number as a count of items, each of which takes a word or more.
func (s *speller) length() int {
	n := s.number()
	if n.Sign() < 0 || n.Cmp(big.NewInt(int64(len(s.words)))) > 0 {
		s.isMalformed = true
		return 0
	}
	return int(n.Int64())
}

func (s *speller) value(depth int) value.Value {
	kind := value.Kind(s.number().Uint64())
	switch {
	case kind == value.None:
		return value.NewNone()
	case kind == value.Bool:
		return value.NewBool(s.number().Sign() != 0)
	case kind == value.Int:
		return value.NewBigInt(s.number())
	case kind == value.Float:
		return value.NewFloat(math.Float64frombits(s.number().Uint64()))
	case kind == value.Str, kind == value.Bytes:
		runes := make([]rune, s.length())
		for i := range runes {
			runes[i] = rune(s.number().Int64())
		}
		return value.NewText(kind, "").WithRunes(runes)
	case value.Tuple <= kind && kind <= value.Object && depth < maxSpelledDepth && !s.isMalformed:
		return s.container(kind, depth)
	}
	s.isMalformed = true
	return value.NewNone()
}

func (s *speller) container(kind value.Kind, depth int) value.Value {
	items := make([]value.Value, s.length())
	for i := range items {
		items[i] = s.value(depth + 1)
	}
	switch {
	case kind == value.Object && len(items) == 2:
		return value.NewObject(items[0].Text(), items[1])
	case kind == value.Object, kind == value.Dict && len(items)%2 == 1:
		s.isMalformed = true
		return value.NewNone()
	}
	return value.NewContainer(kind, items...)
}
