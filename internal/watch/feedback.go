package watch

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// The marks of a reply's parts, as value/reply.go reads them.
const (
	markProbes    = "&"
	markConstants = "$"
	markLeads     = "/"
)

const (
	// siteBit keeps CPython's sites apart from a model's.
	siteBit = 1 << 31
	// passedOnce is the marks of a probe that went the true way once.
	passedOnce = 1 << 8

	// A lead has the constants of up to guardCount lines, out of the guardReach before the line that it leads to. A
	// condition often has several tests, or looks a value up on one line and tests it on a later one.
	guardCount = 3
	guardReach = 6
)

// feedbackFor returns the parts to add to each reply that has hits, by the reply's index.
func (w *Watch) feedbackFor(hits []hit) map[int]string {
	byReply := map[int][]hit{}
	for _, h := range hits {
		if h.code.distance != Plumbing {
			byReply[h.number-1] = append(byReply[h.number-1], h)
		}
	}
	parts := map[int]string{}
	for index, hits := range byReply {
		parts[index] = w.feedbackOfOne(hits)
	}
	return parts
}

// feedbackOfOne encodes the probes, constants and leads of one input's hits.
func (w *Watch) feedbackOfOne(hits []hit) string {
	var probes []byte
	var constants, leads []value.Value
	// firstHits has one hit for each line, and isHit their sites.
	var firstHits []hit
	isHit := map[uint32]bool{}
	for _, h := range hits {
		site := h.code.site(h.line, 0)
		if !isHit[site] {
			isHit[site] = true
			firstHits = append(firstHits, h)
			probes = appendProbe(probes, site)
		}
		if h.copy != 0 {
			// Another copy of a line is another path: a template for a wider character, or another caller's.
			probes = appendProbe(probes, h.code.site(h.line, h.copy))
		}
	}
	for _, h := range firstHits {
		line := h.code.lines[h.line]
		constants = append(constants, line.Constants...)
		if h.code.tally != nil {
			w.places[h.code.site(h.line, 0)] = place{function: h.code.key, line: line.Number}
		}
		next := h.line + 1
		if next == len(h.code.lines) || isHit[h.code.site(next, 0)] {
			continue
		}
		if lead, ok := h.code.leadTo(next); ok {
			leads = append(leads, lead)
		}
	}
	return markProbes + value.NewText(value.Bytes, string(probes)).Wire() +
		markConstants + value.NewContainer(value.List, constants...).Wire() +
		markLeads + value.NewContainer(value.List, leads...).Wire()
}

func appendProbe(probes []byte, site uint32) []byte {
	probes = binary.LittleEndian.AppendUint32(probes, site)
	return binary.LittleEndian.AppendUint64(probes, passedOnce)
}

// site returns that of one of the code's lines, or of one copy of the line. It is the same in every worker and run.
func (c *code) site(line int, copy uint32) uint32 {
	var numbers [8]byte
	binary.LittleEndian.PutUint32(numbers[:], uint32(c.lines[line].Number))
	binary.LittleEndian.PutUint32(numbers[4:], copy)
	return crc32.Update(crc32.ChecksumIEEE([]byte(c.file+c.name)), crc32.IEEETable, numbers[:]) | siteBit
}

// leadTo returns a value.Lead to one of the code's lines, as a tuple, unless no effort should be spent on that line.
func (c *code) leadTo(line int) (lead value.Value, ok bool) {
	var constants []value.Value
	guards := 0
	for _, before := range slices.Backward(c.lines[max(0, line-guardReach):line]) {
		if len(before.Constants) > 0 && guards < guardCount {
			constants = append(constants, before.Constants...)
			guards++
		}
	}
	// In C, a line right after a test with no constant is most often for an allocation that has failed.
	if c.native != nil && len(c.lines[line-1].Constants) == 0 {
		return value.Value{}, false
	}
	site, distance := value.NewInt(int64(c.site(line, 0))), value.NewInt(int64(c.distance))
	return value.NewContainer(value.Tuple, site, distance, value.NewContainer(value.List, constants...)), true
}
