package triage

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/leandiff/leandiff/findings"
)

const (
	// maxSharing is how many records a term may be in and still suggest them. It keeps the work for one record
	// constant.
	maxSharing = 40
	// maxAlike is how many are suggested for one record: few enough that a person reads them all.
	maxAlike = 5
	// The least cosine for two records of one function, and for any two. They were set by eye on the library's records.
	leastInFunction = 0.25
	leastElsewhere  = 0.6
)

// Likeness says that a record may be of the same fault as another.
type Likeness struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`

	score float64
}

// Index finds likely duplicates.
//
// Each title is a vector with a weight for each of its words. The fewer titles have a word, the more it weighs (inverse
// document frequency), so "crashes" says little and "truncate" much. Two titles are alike by the cosine of their
// vectors, which is 1 for the same words and 0 for none in common. A record is compared only with those that share a
// rare term with it: a word of its title, or one of its functions.
type Index struct {
	entries map[*findings.Decision]*entry
	// byTerm lists the entries that have a word or a function.
	byTerm map[string][]*entry
}

// entry is a record's terms.
type entry struct {
	record *findings.Decision
	// Both are sorted. Each function ends in functionSuffix.
	words, functions []string
	// weights go with the words. As a vector, they have a length of 1.
	weights []float64
}

// functionSuffix keeps a function apart from a word of the same spelling.
const functionSuffix = "()"

// NewIndex indexes records.
func NewIndex(records []*findings.Decision) *Index {
	x := &Index{entries: make(map[*findings.Decision]*entry, len(records)), byTerm: map[string][]*entry{}}
	for _, d := range records {
		e := &entry{record: d, words: wordsOf(d.Title), functions: functionsOf(d)}
		x.entries[d] = e
		for _, term := range slices.Concat(e.words, e.functions) {
			x.byTerm[term] = append(x.byTerm[term], e)
		}
	}
	for _, e := range x.entries {
		e.weights = x.weigh(e.words)
	}
	return x
}

// wordsOf drops a last s and then a last e from each word, so that "crashes" is "crash".
func wordsOf(title string) []string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	for i, word := range words {
		stem := strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e")
		words[i] = cmp.Or(stem, word)
	}
	return sortedSet(words)
}

// functionsOf drops leading underscores, so that _io.BytesIO.read is io.BytesIO.read.
func functionsOf(d *findings.Decision) []string {
	var functions []string
	for _, name := range d.Field("functions").Items() {
		name = strings.TrimSuffix(strings.TrimLeft(name, "_"), functionSuffix)
		functions = append(functions, name+functionSuffix)
	}
	return sortedSet(functions)
}

func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

func (x *Index) weigh(words []string) []float64 {
	// The added records keep the words of a small folder from all seeming common.
	records := float64(len(x.entries) + maxSharing)
	weights := make([]float64, len(words))
	length := 0.0
	for i, word := range words {
		weights[i] = math.Log(records / float64(len(x.byTerm[word])))
		length = math.Hypot(length, weights[i])
	}
	for i := range weights {
		weights[i] /= length
	}
	return weights
}

// Alike returns the records that may be duplicates of one, the likeliest first. Those that are marked as such are left
// out.
func (x *Index) Alike(d *findings.Decision) []Likeness {
	found := []Likeness{}
	e := x.entries[d]
	if e == nil || StateOf(d) == Duplicate {
		return found
	}
	for _, other := range x.candidates(e) {
		if StateOf(other.record) == Duplicate || areSplit(d, other.record) {
			continue
		}
		if likeness, isAlike := e.compare(other); isAlike {
			found = append(found, likeness)
		}
	}
	slices.SortFunc(found, func(a, b Likeness) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.ID, b.ID))
	})
	return found[:min(len(found), maxAlike)]
}

// candidates returns the other entries that share a rare term with one.
func (x *Index) candidates(e *entry) []*entry {
	var others []*entry
	seen := map[*entry]bool{e: true}
	for _, term := range slices.Concat(e.functions, e.words) {
		if len(x.byTerm[term]) > maxSharing {
			continue
		}
		for _, other := range x.byTerm[term] {
			if !seen[other] {
				seen[other] = true
				others = append(others, other)
			}
		}
	}
	return others
}

func areSplit(a, b *findings.Decision) bool {
	return a.Field(SplitKey).Text() == b.ID || b.Field(SplitKey).Text() == a.ID
}

func (e *entry) compare(other *entry) (likeness Likeness, isAlike bool) {
	likeness = Likeness{ID: other.record.ID, Title: other.record.Title, score: e.cosine(other)}
	shared := slices.IndexFunc(e.functions, func(name string) bool { return slices.Contains(other.functions, name) })
	if shared >= 0 && likeness.score >= leastInFunction {
		function := strings.TrimSuffix(e.functions[shared], functionSuffix)
		likeness.Reason = "both are in " + function + ", with titles alike"
		likeness.score++ // No cosine is over 1, so this puts it before all that share no function.
		return likeness, true
	}
	likeness.Reason = "their titles are much alike"
	return likeness, likeness.score >= leastElsewhere
}

// cosine walks the two sorted lists of words in step.
func (e *entry) cosine(other *entry) float64 {
	sum := 0.0
	for i, j := 0, 0; i < len(e.words) && j < len(other.words); {
		switch strings.Compare(e.words[i], other.words[j]) {
		case -1:
			i++
		case 1:
			j++
		default:
			sum += e.weights[i] * other.weights[j]
			i++
			j++
		}
	}
	return sum
}
