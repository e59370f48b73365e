package signature

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

// These are the types that some of Lean's stand for.
var (
	pyVal    = value.Type{}
	intType  = value.Type{Kind: value.Int}
	noneType = value.Type{Kind: value.None}
	strType  = value.Type{Kind: value.Str}
	ints     = listOf(intType)
	chars    = listOf(value.Type{Kind: value.Str, MinLen: 1, MaxLen: new(1), NoSurrogates: true})
	none     = value.NewNone()
)

func listOf(item value.Type) value.Type {
	return value.Type{Kind: value.List, Parts: []value.Type{item}}
}

func product(fields ...value.Type) value.Type {
	return value.Type{Kind: value.Tuple, Fixed: true, Parts: fields}
}

func either(alternatives ...value.Type) value.Type { return value.Type{Parts: alternatives} }

func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func str(text string) value.Value            { return value.NewText(value.Str, text) }

// viewCase has a value of one of Lean's types, and the same value as an annotation shows it.
type viewCase struct {
	annotation   string
	leanType     value.Type
	lean, python value.Value
}

func viewCases() map[string]viewCase {
	n := value.NewInt(97)
	bytes := value.NewText(value.Bytes, "a")
	dict := func(items ...value.Value) value.Value { return value.NewContainer(value.Dict, items...) }
	iterator := func(item value.Value) value.Value { return value.NewObject(value.Iterator, tuple(list(item), none)) }
	numbers := func(annotation string, python value.Value) viewCase {
		return viewCase{annotation: annotation, leanType: ints, lean: list(n), python: python}
	}
	return map[string]viewCase{
		"as it is":           numbers("object", list(n)),
		"bytes":              numbers("bytes", bytes),
		"code points":        numbers("str", str("a")),
		"bytearray":          numbers("bytearray", value.NewObject("bytearray", bytes)),
		"a tuple":            numbers("tuple[int, ...]", tuple(n)),
		"a tuple, with less": numbers("Tuple[int]", tuple(n)),
		"a frozenset":        numbers("frozenset", value.NewContainer(value.FrozenSet, n)),
		"a deque":            numbers("collections.deque[int]", value.NewObject("collections.deque", list(n))),
		"an array":           numbers("array['B']", value.NewObject("array.array", tuple(str("B"), list(n)))),
		"an iterator":        numbers("Iterable[int]", iterator(n)),
		"the first of three": numbers("bytes | str | tuple", bytes),
		"characters":         {annotation: "str", leanType: chars, lean: list(str("é")), python: str("é")},
		"a PyVal":            {annotation: "list[bytes]", leanType: pyVal, lean: list(bytes), python: list(bytes)},
		"an Option's value":  {annotation: "bytes", leanType: either(noneType, ints), lean: list(n), python: bytes},
		"an Option's None":   {annotation: "bytes", leanType: either(noneType, ints), lean: none, python: none},
		"a product": {
			annotation: "tuple[bytes, int]", leanType: product(ints, intType),
			lean: tuple(list(n), n), python: tuple(bytes, n),
		},
		"an empty product": {annotation: "tuple", leanType: product(), lean: tuple(), python: tuple()},
		"a list of pairs": {
			annotation: "dict[bytes, int]", leanType: listOf(product(ints, intType)),
			lean: list(tuple(list(n), n)), python: dict(bytes, n),
		},
		"a PyDict": {
			annotation: "dict[int, str]", leanType: value.Type{Kind: value.Dict, Parts: []value.Type{intType, ints}},
			lean: dict(n, list(n)), python: dict(n, str("a")),
		},
		"a PyIter": {
			annotation: "Iterator[bytes]", leanType: value.ObjectType(value.Iterator, listOf(ints), noneType),
			lean: iterator(list(n)), python: iterator(bytes),
		},
	}
}

// signatureOf returns the signature of a model from a type to itself, with one annotation for both.
func signatureOf(t *testing.T, annotation string, lean value.Type) *Signature {
	t.Helper()
	s, err := New(annotation+" -> "+annotation, []value.Type{lean}, lean)
	testenv.Check(t, err)
	return s
}

func TestAValueGoesThereAndBack(t *testing.T) {
	for name, test := range viewCases() {
		t.Run(name, func(t *testing.T) {
			s := signatureOf(t, test.annotation, test.leanType)
			if !s.Params[0].Contains(test.python) || !s.Returns.Contains(test.python) {
				t.Errorf("%s does not hold %v", s.Params[0], test.python)
			}
			if got := s.ToLean(value.Call(test.python)).Args()[0]; got != test.lean {
				t.Errorf("Lean gets %v; want %v", got, test.lean)
			}
			if got := s.Result(test.lean); got != test.python {
				t.Errorf("Python gets %v; want %v", got, test.python)
			}
		})
	}
}

func TestAnyReplyAtAllBecomesAWellFormedValue(t *testing.T) {
	var signatures []*Signature
	for _, test := range viewCases() {
		signatures = append(signatures, signatureOf(t, test.annotation, test.leanType))
	}
	rapid.Check(t, func(r *rapid.T) {
		reply := testenv.Values().Draw(r, "reply")
		for _, s := range signatures {
			converted := s.Result(reply)
			if _, rest, err := value.Cut(converted.Wire()); err != nil || rest != "" {
				r.Fatalf("as %s it is malformed: %v", s.Returns, err)
			}
		}
	})
}

// A result that was made to fit could agree with CPython's by accident.
func TestAResultThatDoesNotFitStaysAsItIs(t *testing.T) {
	s := signatureOf(t, "bytes", ints)
	for _, result := range []value.Value{list(value.NewInt(256)), list(value.NewInt(-1)), list(none), none} {
		if got := s.Result(result); got != result {
			t.Errorf("%v became %v", result, got)
		}
	}
}

func TestAnArrayHoldsWhatItsTypeCodeDoes(t *testing.T) {
	for code, bounds := range map[string][2]int64{"b": {-128, 127}, "B": {0, 255}, "i": {-1 << 31, 1<<31 - 1}} {
		param := signatureOf(t, "array["+code+"]", ints).Params[0]
		for _, n := range []int64{bounds[0] - 1, bounds[0], bounds[1], bounds[1] + 1} {
			array := value.NewObject("array.array", tuple(str(code), list(value.NewInt(n))))
			if want := bounds[0] <= n && n <= bounds[1]; param.Contains(array) != want {
				t.Errorf("array[%s] holds %d: %v", code, n, !want)
			}
		}
	}
}

func TestSpellingsOfOneSignatureAgree(t *testing.T) {
	params := []value.Type{ints, {Parts: []value.Type{noneType, strType}, Optional: true}}
	for _, text := range []string{
		"bytes, str | None -> tuple[int, ...]",
		"(bytes, Optional[str]) → typing.Tuple[int, ...]",
		"Bytes,\n  Union[str, NoneType] -> tuple",
		"bytes, str -> tuple[Any]",
	} {
		s, err := New(text, params, ints)
		testenv.Check(t, err)
		got := s.Params[0].String() + ", " + s.Params[1].String() + " -> " + s.Returns.String()
		if got != "bytes, str | None -> tuple[int, ...]" || !s.Params[1].Optional {
			t.Errorf("%q gives %s, with Optional %v", text, got, s.Params[1].Optional)
		}
	}
}

func TestAWrongSignatureIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"bytes, int":                     "it has 2 arguments, and the model has 1",
		"bytes ->":                       "one type must follow ->",
		"bytes -> int, int":              "one type must follow ->",
		"list[":                          "is not a list of Python types",
		"(int)(bytes)":                   "is not a list of Python types",
		"int + str":                      "int + str is not a Python type",
		"Decimal":                        "argument 1: decimal is not a type that leandiff knows",
		"float":                          "argument 1: list[int] cannot stand for float",
		"tuple[int, int]":                "list[int] cannot stand for tuple[int, int]",
		"dict":                           "list[int] cannot stand for dict",
		"array[u]":                       "an array needs one of the type codes",
		"bytes -> str":                   "the result: int cannot stand for str",
		strings.Repeat(" ", maxLength+1): "it is longer than",
	} {
		_, err := New(text, []value.Type{ints}, intType)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v; want %q", text, err, want)
		}
	}
}

// hasUnknownName reports whether an annotation has a name that is not ours. A name in quotes can be any text at all.
func hasUnknownName(a annotation) bool {
	const ours = "object None bool int float str bytes bytearray list tuple set frozenset dict deque iterator array " +
		"Ellipsis b B h H i I l L q Q d"
	isUnion := a.name == unionName && len(a.parts) > 0
	isKnown := isUnion || slices.Contains(strings.Fields(ours), a.name)
	return !isKnown || slices.ContainsFunc(a.parts, hasUnknownName)
}

func printSignature(params []annotation, result *annotation) string {
	var texts []string
	for _, param := range params {
		texts = append(texts, param.String())
	}
	if result == nil {
		return strings.Join(texts, ", ")
	}
	return strings.Join(texts, ", ") + "->" + result.String()
}

func FuzzSignature(f *testing.F) {
	for _, test := range viewCases() {
		f.Add(test.annotation + ", int -> Optional[" + test.annotation + "]")
	}
	f.Add("(int)(str) → ...")
	f.Fuzz(func(t *testing.T, text string) {
		params, result, err := parse(text)
		_, refusal := New(text, make([]value.Type, len(params)), pyVal)
		if err != nil {
			if refusal == nil || refusal.Error() == "" {
				t.Fatalf("it does not parse, and New says %v", refusal)
			}
			return
		}
		printed := printSignature(params, result)
		isOurs := !slices.ContainsFunc(params, hasUnknownName) && (result == nil || !hasUnknownName(*result))
		if !isOurs || len(printed) > maxLength {
			return
		}
		params, result, err = parse(printed)
		if again := printSignature(params, result); err != nil || again != printed {
			t.Fatalf("%q was read back as %q, %v", printed, again, err)
		}
	})
}
