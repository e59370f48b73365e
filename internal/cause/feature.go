// Package cause tells apart the causes of failures, and decides when two failures have one cause.
//
// Telling apart is spectrum-based fault localisation: each input has Features, and the failures of one cause share a
// feature that passing inputs mostly lack. A Spectrum finds that feature.
//
// The rules for merging are all in merge.go, in the order in which a failure meets them.
package cause

import (
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// Feature is something that an input did or has. Its range says which sort it is:
//
//	0                  Always
//	below 1<<29        an event at a probe of the model: the site, and then two bits for the event
//	1<<29 up to 1<<30  the line of Python code at which an exception began
//	1<<30 up to 1<<31  a line or a branch of Python code
//	1<<31 and above    a generators.Trait of an argument, such as a minus sign
//
// Where two features explain failures equally well, the lower is blamed, so code goes before traits.
type Feature uint32

const (
	// Always is the feature that every input has. Blaming it says that no other tells the failures from the passes.
	Always Feature = 0

	firstOrigin Feature = 1 << 29
	firstPath   Feature = 1 << 30
	firstTrait  Feature = 1 << 31
)

// The events at a probe of the model. None is 0, so that site 0 does not give Always.
const (
	wentFalse Feature = iota + 1
	wentTrue
	tied

	eventBits = 2
)

// pythonSiteBit is set in the sites of Python code, whose other 31 bits are a hash. Shifting such a site right by one
// moves that bit to firstPath, and shifting it by two moves it to firstOrigin.
const pythonSiteBit = 1 << 31

// Features are those of one input, sorted, with none twice.
type Features []Feature

// FeaturesOf returns the features of an input, given each side's feedback. Python code counts only if wholePath is
// set. Its usual feedback has just what an input was the first to reach, which says nothing of the input.
func FeaturesOf(in value.Input, wholePath bool, feedback ...value.Feedback) Features {
	const usualCount = 32
	features := make(Features, 0, usualCount)
	features = append(features, Always)
	for _, side := range feedback {
		for probe := range side.Probes() {
			if probe.Site&pythonSiteBit == 0 {
				features = appendEvents(features, probe)
			} else if wholePath {
				features = append(features, pythonFeature(probe))
			}
		}
	}
	for _, trait := range generators.Traits(in) {
		features = append(features, firstTrait|Feature(trait))
	}
	slices.Sort(features)
	return slices.Compact(features)
}

func appendEvents(features Features, probe value.Probe) Features {
	site := Feature(probe.Site << eventBits)
	if probe.Went(false) {
		features = append(features, site|wentFalse)
	}
	if probe.Went(true) {
		features = append(features, site|wentTrue)
	}
	if probe.Tied() {
		features = append(features, site|tied)
	}
	return features
}

func pythonFeature(probe value.Probe) Feature {
	// The Python worker compares no operands, and uses that mark for the line where an exception began.
	if probe.Tied() {
		return Feature(probe.Site >> 2)
	}
	return Feature(probe.Site >> 1)
}

// Has reports whether a feature is among them.
func (fs Features) Has(feature Feature) bool {
	_, found := slices.BinarySearch(fs, feature)
	return found
}

// Origin returns the feature that says where Python code began to raise, or Always if none did.
func (fs Features) Origin() Feature {
	i, _ := slices.BinarySearch(fs, firstOrigin)
	if i < len(fs) && fs[i] < firstPath {
		return fs[i]
	}
	return Always
}

// inCode returns those that are not traits.
func (fs Features) inCode() Features {
	end, _ := slices.BinarySearch(fs, firstTrait)
	return fs[:end]
}
