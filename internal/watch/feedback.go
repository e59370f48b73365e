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

	// A test with no constant of its own is given those of the nearest line that has some, up to guardReach lines
	// before it. Code often looks a value up on one line, and tests it on a later one.
	guardReach = 4
	// A lead's nearby constants are those of up to nearbyCount lines on each side, out of nearbyReach. That takes in
	// the rest of a long condition, and the tests that an input must pass next.
	nearbyCount = 5
	nearbyReach = 25
	// A table gives all its members to its own lead, and sampleSize of them for any other use.
	sampleSize = 12

	// remote is the distance of a lead in far C, if the callable is Python. Such a line is of some str or int that the
	// callable happens to use, and no copy of the callable follows it.
	remote = Far + 1
)

// feedbackFor returns the parts to add to each reply that has hits, by the reply's index.
func (w *Watch) feedbackFor(hits []hit) map[int]string {
	byReply := map[int][]hit{}
	for _, h := range hits {
		if h.code.givesFeedback() {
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
		site := h.code.site(h.line)
		if !isHit[site] {
			isHit[site] = true
			firstHits = append(firstHits, h)
			probes = appendProbe(probes, site)
		}
	}
	isAllPython := !w.hasNativeEntry()
	nearest, nearestSite := remote, uint32(0)
	for _, h := range firstHits {
		line, site := h.code.lines[h.line], h.code.site(h.line)
		if h.code.tally != nil {
			w.places[site] = place{function: h.code.key, line: line.Number}
		}
		distance := h.code.distance
		if distance == Far && h.code.native != nil && isAllPython {
			distance = remote
		} else {
			constants = append(constants, sampleOf(line.Constants)...)
		}
		if distance <= nearest {
			nearest, nearestSite = distance, site
		}
		if lead, ok := h.code.leadFrom(h.line, distance, isHit); ok {
			leads = append(leads, lead)
		}
	}
	// This one has no constants, and only says how near the input's news is.
	leads = append(leads, newLead(nearestSite, nearest, nil, nil))
	return markProbes + value.NewText(value.Bytes, string(probes)).Wire() +
		markConstants + value.NewContainer(value.List, constants...).Wire() +
		markLeads + value.NewContainer(value.List, leads...).Wire()
}

func appendProbe(probes []byte, site uint32) []byte {
	probes = binary.LittleEndian.AppendUint32(probes, site)
	return binary.LittleEndian.AppendUint64(probes, passedOnce)
}

// site returns that of one of the code's lines. It is the same in every worker and run.
func (c *code) site(line int) uint32 { return c.siteOfNumber(c.lines[line].Number) }

func (c *code) siteOfNumber(number int) uint32 {
	bytes := binary.LittleEndian.AppendUint32([]byte(c.file+c.name), uint32(number))
	return crc32.ChecksumIEEE(bytes) | siteBit
}

// hasNativeEntry reports whether a named callable begins in C.
func (w *Watch) hasNativeEntry() bool {
	for _, entries := range w.entries {
		if slices.ContainsFunc(entries, func(entry key) bool { return w.tallies[entry].code.native != nil }) {
			return true
		}
	}
	return false
}

// leadFrom returns the lead from a line that was reached to the next, unless no effort should be spent on that.
func (c *code) leadFrom(line int, distance Distance, isHit map[uint32]bool) (lead value.Value, ok bool) {
	// The last line may have a table or a branch within it. Its lead has a site that no probe has.
	site := c.siteOfNumber(0)
	isSkipped := false
	if line+1 < len(c.lines) {
		site = c.site(line + 1)
		isSkipped = !isHit[site]
	}
	constants := c.lines[line].Constants
	// In C, a line right after a test with no constant is most often for an allocation that has failed.
	if len(constants) == 0 && (c.native != nil || !isSkipped) {
		return value.Value{}, false
	}
	for guard := line - 1; len(constants) == 0 && guard >= max(0, line-guardReach); guard-- {
		constants = c.lines[guard].Constants
	}
	return newLead(site, distance, constants, c.nearby(line)), true
}

func newLead(site uint32, distance Distance, constants, nearby []value.Value) value.Value {
	return value.NewContainer(value.Tuple, value.NewInt(int64(site)), value.NewInt(int64(distance)),
		value.NewContainer(value.List, constants...), value.NewContainer(value.List, nearby...))
}

// nearby returns the constants of a line and of those around it, in order.
func (c *code) nearby(line int) (constants []value.Value) {
	// bound returns the furthest line to take, in one direction.
	bound := func(step int) int {
		at := line
		for taken := 0; taken < nearbyCount && at+step >= 0 && at+step < len(c.lines); {
			at += step
			if len(c.lines[at].Constants) > 0 {
				taken++
			}
			if at == line+step*nearbyReach {
				break
			}
		}
		return at
	}
	for _, near := range c.lines[bound(-1) : bound(1)+1] {
		constants = append(constants, sampleOf(near.Constants)...)
	}
	return constants
}

// sampleOf returns up to sampleSize constants, evenly spread.
func sampleOf(constants []value.Value) []value.Value {
	if len(constants) <= sampleSize {
		return constants
	}
	sample := make([]value.Value, sampleSize)
	for i := range sample {
		sample[i] = constants[i*len(constants)/sampleSize]
	}
	return sample
}
