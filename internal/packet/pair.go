package packet

// This file sets CPython's source beside the Lean that copies it. The dashboard shows the same pairs.

import (
	"slices"

	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/source"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Pair is a Lean definition, with the functions of CPython's that it stands for.
type Pair struct {
	Lean    Excerpt          `json:"lean"`
	CPython []source.Listing `json:"cpython"`
}

// Subject is a model whose pairs are wanted.
type Subject struct {
	// Name is its Lean name. File and Line say where it is attached.
	Name, File string
	Line       int
	// Parts are the definitions that it uses. Those that cite nothing may be left out, apart from its own.
	Parts []bridge.Part
	// Places say where its callables start in Python, for the case that no run has seen that.
	Places []ledger.Place
}

// Pairs returns one for each definition that cites something. The model's own comes first, and also gets those of the
// callable's own functions that no definition cites.
func (s Subject) Pairs(lister *source.Lister) []Pair {
	// A model may be a definition of Lean's own library, which is no part.
	pairs := []Pair{{Lean: Excerpt{File: s.File, Line: s.Line}}}
	var shown []source.Listing
	for _, part := range s.Parts {
		pair := Pair{Lean: Excerpt{File: part.File, Line: part.First, Text: part.Text}}
		for _, cited := range evidence.Cited(part.Doc) {
			pair.CPython = append(pair.CPython, lister.Cited(cited.File, cited.Name)...)
		}
		pair.CPython = outermost(pair.CPython)
		shown = append(shown, pair.CPython...)
		if part.Name == s.Name {
			pairs[0] = pair
		} else {
			pairs = append(pairs, pair)
		}
	}
	for _, own := range outermost(ownListings(lister, s.Places)) {
		if !isAmong(own, shown) {
			pairs[0].CPython = append(pairs[0].CPython, own)
		}
	}
	return slices.DeleteFunc(pairs, func(pair Pair) bool { return len(pair.CPython) == 0 })
}

func ownListings(lister *source.Lister, places []ledger.Place) []source.Listing {
	listings := lister.Own()
	for _, place := range places {
		listings = append(listings, lister.At(place.File, place.Line)...)
	}
	for i := range listings {
		listings[i].IsOwn = true
	}
	return listings
}

func isAmong(listing source.Listing, others []source.Listing) bool {
	return slices.ContainsFunc(others, func(other source.Listing) bool { return other.Holds(listing) })
}

// outermost leaves out each listing that another holds, and keeps the first of equal ones.
func outermost(listings []source.Listing) (kept []source.Listing) {
	for _, listing := range listings {
		if !isAmong(listing, kept) {
			kept = append(slices.DeleteFunc(kept, listing.Holds), listing)
		}
	}
	return kept
}
