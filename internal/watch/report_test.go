package watch

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func number(n int) value.Value               { return value.NewInt(int64(n)) }
func text(s string) value.Value              { return value.NewText(value.Str, s) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }

func attach(t *testing.T, config Config) (*Watch, *Session) {
	w := New(config)
	return w, w.Attach(t.Context(), protocol.Fields{"sees_python": value.NewBool(true)})
}

// guessScheme returns a report on the example in the package comment, with hits that are each a case and a line.
func guessScheme(hits ...value.Value) protocol.Fields {
	key := tuple(text("Lib/wsgiref/util.py"), text("guess_scheme"), number(26))
	function := protocol.Fields{
		"key": key, "has_file": value.NewBool(true), "own": value.NewBool(true), "hits": list(hits...),
		"lines": list(tuple(number(29), list(text("HTTPS"))), tuple(number(30), list()), tuple(number(32), list())),
	}
	entries := protocol.Fields{"guess_scheme": protocol.Fields{"python": list(key)}.Dict()}
	return protocol.Fields{"python": list(function.Dict()), "entries": entries.Dict()}
}

func TestAReportIsMeasuredAndGivesFeedback(t *testing.T) {
	w, s := attach(t, Config{})
	_, err := s.TakeIn(t.Context(), guessScheme(), value.Request{})
	testenv.Check(t, err)
	if isEntered, isWatched := w.Entry("guess_scheme"); isEntered || !isWatched {
		t.Errorf("before any hit: entered %v, watched %v", isEntered, isWatched)
	}

	report := guessScheme(tuple(number(2), number(29)), tuple(number(2), number(32)))
	parts, err := s.TakeIn(t.Context(), report, value.Request{})
	testenv.Check(t, err)
	outcome := value.NewOutcomes(1)[0]
	testenv.Check(t, outcome.UnmarshalWire(value.NewNone().Wire()+parts[1]))
	places, constants := w.Places(outcome.Feedback), outcome.Feedback.Constants()
	if len(parts) != 1 || len(places) != 2 || places[1].Line.Line != 32 || !slices.Contains(constants, text("HTTPS")) {
		t.Errorf("%d inputs have feedback, and the second has %v and %v", len(parts), places, constants)
	}
	f := w.Functions()[0]
	if f.Lines != 3 || f.Reached != 2 || !slices.Equal(f.Unreached, []source.Line{{Line: 30}}) {
		t.Errorf("got %+v", f)
	}
	if isEntered, _ := w.Entry("guess_scheme"); !isEntered {
		t.Error("it was not entered")
	}
}

// withImage adds one that has a function of two lines. The first line is at two addresses.
func withImage(s *Session) {
	table := &native.Table{
		Functions: []native.Function{{Names: []string{"f"}, File: "Modules/m.c", Line: 9, EndID: 2}},
		Numbers:   []uint32{10, 11}, ConstantStarts: []uint32{0, 0, 0},
		Addresses: []uint32{100, 200, 300}, LineStarts: []uint32{0, 1, 2, 3}, LineIDs: []uint32{0, 0, 1},
	}
	s.idOf("m.so", table)
}

func nativeHits(id int, records string) protocol.Fields {
	return protocol.Fields{"native": list(tuple(number(id), protocol.NewBytes(records)))}
}

func TestALineOfCIsNewsOnceInEachLane(t *testing.T) {
	const (
		firstCopy  = "\x01\x00\x00\x00\x00\x00\x00\x00"
		secondCopy = "\x02\x00\x00\x00\x01\x00\x00\x00"
		bySample   = "\x03\x00\x00\x00\x02\x00\x00\x80"
	)
	w, s := attach(t, Config{})
	withImage(s)
	for i, step := range []struct {
		request value.Request
		hits    string
		want    []int
	}{
		{value.Request{}, firstCopy + secondCopy + bySample, []int{0}},
		{value.Request{}, secondCopy, nil},
		{value.Request{Lane: 1}, secondCopy, []int{1}},
		{value.Request{Alone: true}, firstCopy, []int{0}},
		{value.Request{Lane: 2, Variant: value.Variant{WholePath: true}}, firstCopy, nil},
	} {
		parts, err := s.TakeIn(t.Context(), nativeHits(0, step.hits), step.request)
		testenv.Check(t, err)
		if got := slices.Sorted(maps.Keys(parts)); !slices.Equal(got, step.want) {
			t.Errorf("report %d: the inputs with feedback are %v, want %v", i, got, step.want)
		}
	}
	if f := w.Functions()[0]; f.Reached != 2 {
		t.Errorf("the line that a sample showed is not measured: %+v", f)
	}
}

func TestAMalformedReportIsAnError(t *testing.T) {
	for name, report := range map[string]protocol.Fields{
		"no such image":          nativeHits(1, ""),
		"part of a hit":          nativeHits(0, "\x01"),
		"a function with no key": {"python": list(protocol.Fields{}.Dict())},
	} {
		_, s := attach(t, Config{})
		withImage(s)
		if _, err := s.TakeIn(t.Context(), report, value.Request{}); !errors.Is(err, errReport) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDistancesInC(t *testing.T) {
	entries := []key{{file: "Objects/clinic/dictobject.c.h", name: "dict_pop"}}
	for function, want := range map[key]Distance{
		entries[0]: Own,
		{file: "Objects/dictobject.c", name: "dict_pop_impl"}:   Own,
		{file: "Objects/dictobject.c", name: "delitem_common"}:  Near,
		{file: "Objects/dictobject.c", name: "_Py_dict_lookup"}: Plumbing,
		{file: "Objects/setobject.c", name: "set_pop_impl"}:     Plumbing,
		{file: "Objects/longobject.c", name: "long_hash"}:       Far,
		{file: "Objects/longobject.c", name: "long_dealloc"}:    Plumbing,
		{file: "Python/codecs.c", name: "_PyCodec_Lookup"}:      Far,
	} {
		if got := distanceOfC(function, entries); got != want {
			t.Errorf("%v: got %d, want %d", function, got, want)
		}
	}
}
