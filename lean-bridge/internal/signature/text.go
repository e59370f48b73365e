package signature

import (
	"math/big"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// viewAsText shows a list of numbers or of characters as a str or as bytes.
func viewAsText(a annotation, lean value.Type) (view, error) {
	if lean.Kind != value.List {
		return view{}, mismatch(lean, a)
	}
	kind := scalarKinds[a.name]
	item := lean.Parts[0]
	isChar := item.Kind == value.Str && item.MaxLen != nil
	if item.Kind != value.Int && !isChar {
		return view{}, mismatch(lean, kind)
	}
	python := value.Type{Kind: kind}
	if kind == value.Str {
		python.NoSurrogates = isChar
		if item.Max != nil && item.Max.Cmp(big.NewInt(unicode.MaxRune)) < 0 {
			python.Max = item.Max
		}
	}
	return view{
		python:   python,
		toLean:   func(text value.Value) value.Value { return textToList(text, isChar) },
		toPython: func(list value.Value) value.Value { return listToText(list, kind) },
	}, nil
}

// textToList returns the code points of a str or the numbers in a bytes, as ints or as characters.
func textToList(text value.Value, asChars bool) value.Value {
	runes := text.Runes()
	items := make([]value.Value, len(runes))
	for i, r := range runes {
		if asChars {
			items[i] = value.NewStr(runes[i : i+1])
		} else {
			items[i] = value.NewInt(int64(r))
		}
	}
	return value.NewContainer(value.List, items...)
}

// listToText undoes textToList. A list with an item that such a text cannot hold stays as it is.
func listToText(list value.Value, kind value.Kind) value.Value {
	if list.Kind() != value.List {
		return list
	}
	most := int64(unicode.MaxRune)
	if kind == value.Bytes {
		most = 0xFF
	}
	items := list.Items()
	runes := make([]rune, len(items))
	for i, item := range items {
		n, ok := numberOf(item)
		if !ok || n < 0 || n > most {
			return list
		}
		runes[i] = rune(n)
	}
	return value.NewText(kind, "").WithRunes(runes)
}

// numberOf returns the number in a small int, or the code point of a character. It reports false for any other value.
func numberOf(item value.Value) (int64, bool) {
	switch {
	case item.Kind() == value.Int:
		return item.Int64()
	case item.Kind() == value.Str && item.Len() == 1:
		return int64(item.Runes()[0]), true
	}
	return 0, false
}
