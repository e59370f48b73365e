package watch

// This file reads the report of worker/watch.py.

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"slices"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

var errReport = errors.New("a worker sent a malformed report of lines")

// code is a function of either language, as one table or one report describes it.
type code struct {
	key
	distance Distance
	// lines are in order.
	lines []native.Line
	// native is nil for Python.
	native *native.Function
	// tally is nil for Python that has no file in CPython's tree, such as a model's `call`.
	tally *tally
}

// hit says that a case was the first in its worker to run a line, or to run one more copy of it.
type hit struct {
	// number is that of the case in its frame, from 1.
	number int
	code   *code
	// line is an index into the code's lines.
	line int
	// isBySample is BY_SAMPLE in trap.c. Such a hit gives no feedback.
	isBySample bool
}

// TakeIn counts the lines of a worker's report on a request. It returns more parts for the replies that came with the
// report, by their index from 0. Those parts are the feedback.
func (s *Session) TakeIn(ctx context.Context, report protocol.Fields, request value.Request) (map[int]string, error) {
	var loaded []int
	if s.trap != "" {
		loaded = s.addImages(ctx, pathsOf(report.Items("extensions")))
	}
	s.watch.mu.Lock()
	defer s.watch.mu.Unlock()
	for _, id := range loaded {
		s.late[request.Lane] = appendNew(s.late[request.Lane], id)
	}
	if reason := report.Text("unwatched"); reason != "" {
		s.watch.hasLostBreakpoints = true
		s.watch.addUnmeasured("lines of C are not all watched, since " + reason)
	}

	pythonHits, err := s.readPython(report.Items("python"))
	if err != nil {
		return nil, err
	}
	// These come before the hits in C, whose distances are measured from them.
	s.readEntries(protocol.FieldsOf(report["entries"]))
	nativeHits, err := s.readNative(report.Items("native"))
	if err != nil {
		return nil, err
	}
	hits := slices.Concat(pythonHits, nativeHits)
	for _, h := range hits {
		if t := h.code.tally; t != nil {
			t.isReached[h.code.lines[h.line].Number] = true
		}
	}
	// A whole path is all of one input's way through Python, and must have nothing that depends on earlier inputs.
	if request.WholePath || s.watch.config.IsSilent {
		return nil, nil
	}
	return s.watch.feedbackFor(s.news(hits, request)), nil
}

// news returns the hits that are to guide the drawing: in each lane, the first of each line.
//
// A compiler makes several copies of some lines, such as one after each way through an inlined allocator. Which of
// them runs may depend on addresses, so a further copy must be no news, or one seed would not repeat a run. For the
// same reason, the test of what such an allocator has returned is never news.
func (s *Session) news(hits []hit, request value.Request) (first []hit) {
	if s.told[request.Lane] == nil {
		s.told[request.Lane] = map[place]bool{}
	}
	told := s.told[request.Lane]
	if request.Alone {
		told = map[place]bool{}
	}
	for _, h := range hits {
		if h.code.lines[h.line].IsAllocationTest {
			continue
		}
		line := place{function: h.code.key, line: h.code.lines[h.line].Number}
		// Two lambdas on one line share a key, so Python is left to the worker, which tells of each line once.
		if h.code.native == nil || !h.isBySample && !told[line] {
			told[line] = true
			first = append(first, h)
		}
	}
	return first
}

func keyOf(tuple value.Value) (key, bool) {
	parts := tuple.Items()
	if len(parts) != 3 {
		return key{}, false
	}
	return key{file: protocol.Text(parts[0]), name: protocol.Text(parts[1]), line: protocol.Int(parts[2])}, true
}

// pairsOf returns the first and the second item of each of some tuples.
func pairsOf(tuples []value.Value) (pairs [][2]value.Value) {
	for _, tuple := range tuples {
		if items := tuple.Items(); len(items) == 2 {
			pairs = append(pairs, [2]value.Value(items))
		}
	}
	return pairs
}

func (s *Session) readPython(functions []value.Value) (hits []hit, err error) {
	if !s.seesPython {
		return nil, nil
	}
	for _, function := range functions {
		fields := protocol.FieldsOf(function)
		c, err := s.readCode(fields)
		if err != nil {
			return nil, err
		}
		for _, pair := range pairsOf(fields.Items("hits")) {
			isIt := func(line native.Line) bool { return line.Number == protocol.Int(pair[1]) }
			if line := slices.IndexFunc(c.lines, isIt); line >= 0 {
				hits = append(hits, hit{number: protocol.Int(pair[0]), code: c, line: line})
			}
		}
	}
	return hits, nil
}

func (s *Session) readCode(fields protocol.Fields) (*code, error) {
	key, ok := keyOf(fields["key"])
	if !ok {
		return nil, errReport
	}
	c := &code{key: key, distance: distanceOfPython(key.file, fields.Bool("own"), fields.Bool("near"))}
	for _, pair := range pairsOf(fields.Items("lines")) {
		c.lines = append(c.lines, native.Line{Number: protocol.Int(pair[0]), Constants: pair[1].Items()})
	}
	if fields.Bool("has_file") {
		c.tally = s.watch.tallyOf(c)
	}
	return c, nil
}

// readEntries takes in where each named callable begins. Every worker says the same.
func (s *Session) readEntries(byName protocol.Fields) {
	type nativeEntry struct {
		image    *image
		function int
	}
	var natives []nativeEntry
	for name, dict := range byName {
		fields := protocol.FieldsOf(dict)
		for _, tuple := range fields.Items("python") {
			if entry, _ := keyOf(tuple); s.watch.tallies[entry] != nil {
				s.watch.entries[name] = appendNew(s.watch.entries[name], entry)
			}
		}
		for _, pair := range pairsOf(fields.Items("native")) {
			image := s.imageAt(protocol.Bytes(pair[0]))
			if image == nil {
				continue
			}
			address := uint32(protocol.Int(pair[1]))
			function, ok := image.table.FunctionAt(address)
			if !ok {
				continue
			}
			image.entryAddresses = appendNew(image.entryAddresses, address)
			entry := keyOfNative(&image.table.Functions[function])
			s.watch.entries[name] = appendNew(s.watch.entries[name], entry)
			s.entries = appendNew(s.entries, entry)
			natives = append(natives, nativeEntry{image: image, function: function})
		}
	}
	// They are listed even if they never run.
	for _, entry := range natives {
		s.codeOf(entry.image, entry.function)
	}
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// imageAt returns the image that the loader knows by a path, or nil.
func (s *Session) imageAt(path string) *image {
	wanted, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, image := range s.images {
		if known, err := os.Stat(image.path); err == nil && os.SameFile(known, wanted) {
			return image
		}
	}
	return nil
}

func keyOfNative(f *native.Function) key { return key{file: f.File, name: f.Name(), line: f.Line} }

func (s *Session) codeOf(image *image, function int) *code {
	if known := image.codes[function]; known != nil {
		return known
	}
	f := &image.table.Functions[function]
	c := &code{key: keyOfNative(f), lines: image.table.Lines(function), native: f}
	c.distance = distanceOfC(c.key, s.entries)
	c.tally = s.watch.tallyOf(c)
	image.codes[function] = c
	return c
}

// readNative reads pairs of an image's id and its hits. A hit is a `struct hit` of trap.c.
func (s *Session) readNative(images []value.Value) (hits []hit, err error) {
	const hitSize, bySample = 8, 1 << 31
	for _, pair := range pairsOf(images) {
		id, data := protocol.Int(pair[0]), []byte(protocol.Bytes(pair[1]))
		if id < 0 || id >= len(s.images) || len(data)%hitSize != 0 {
			return nil, errReport
		}
		image := s.images[id]
		for record := range slices.Chunk(data, hitSize) {
			number, index := binary.LittleEndian.Uint32(record), binary.LittleEndian.Uint32(record[4:])
			breakpoint := index &^ bySample
			h := hit{number: int(number), isBySample: index&bySample != 0}
			for _, place := range image.table.PlacesAt(int(breakpoint)) {
				h.code, h.line = s.codeOf(image, place.Function), place.Line
				hits = append(hits, h)
			}
		}
	}
	return hits, nil
}
