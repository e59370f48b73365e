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
	// maxSharing is how many records a term may be in and still suggest them. It keeps the work for one record constant.
	maxSharing = 40
	maxAlike   = 5
	// The least likeness of words for records of one function, and for any two. They were set by eye on the library's records.
	leastInFunction = 0.25
	leastElsewhere  = 0.6
)

// Likeness says that a record may tell of the same fault as another.
type Likeness struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Reason string `json:"reason"`

	score float64
}

// Index finds likely duplicates, by the cosine of the words of titles, with each word weighed by its rarity.
type Index struct {
	entries map[*findings.Decision]*entry
	// having lists the entries that have a word or a function.
	having map[string][]*entry
}

type entry struct {
	record           *findings.Decision
	words, functions []string
	// weights go with the words, and have a length of 1.
	weights []float64
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

func wordsOf(text string) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	for i, word := range words {
		words[i] = cmp.Or(strings.TrimSuffix(strings.TrimSuffix(word, "s"), "e"), word)
	}
	return distinct(words)
}

// NewIndex indexes records.
func NewIndex(records []*findings.Decision) *Index {
	x := &Index{make(map[*findings.Decision]*entry, len(records)), map[string][]*entry{}}
	for _, d := range records {
		e := &entry{record: d, words: wordsOf(d.Title)}
		for _, name := range d.Field("functions").Items() {
			e.functions = append(e.functions, strings.TrimSuffix(strings.TrimLeft(name, "_"), "()")+"()")
		}
		e.functions, x.entries[d] = distinct(e.functions), e
		for _, term := range slices.Concat(e.words, e.functions) {
			x.having[term] = append(x.having[term], e)
		}
	}
	for _, e := range x.entries {
		length := 0.0
		for _, word := range e.words {
			// The constant keeps a small folder's words from all seeming common.
			weight := math.Log(float64(len(records)+maxSharing) / float64(len(x.having[word])))
			e.weights, length = append(e.weights, weight), math.Hypot(length, weight)
		}
		for i := range e.weights {
			e.weights[i] /= length
		}
	}
	return x
}

func (e *entry) cosine(other *entry) (sum float64) {
	for i, j := 0, 0; i < len(e.words) && j < len(other.words); {
		order := strings.Compare(e.words[i], other.words[j])
		if order == 0 {
			sum += e.weights[i] * other.weights[j]
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
	return sum
}

// Alike returns the records that may be duplicates of one, the likeliest first. Those that are marked as such are left out.
func (x *Index) Alike(d *findings.Decision) []Likeness {
	e, found := x.entries[d], []Likeness{}
	if e == nil || StateOf(d) == Duplicate {
		return found
	}
	seen := map[*entry]bool{e: true}
	for _, term := range slices.Concat(e.functions, e.words) {
		if len(x.having[term]) > maxSharing {
			continue
		}
		for _, other := range x.having[term] {
			if !seen[other] && StateOf(other.record) != Duplicate && !areSplit(d, other.record) {
				found = e.compare(other, found)
			}
			seen[other] = true
		}
	}
	slices.SortFunc(found, func(a, b Likeness) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.ID, b.ID)) })
	return found[:min(len(found), maxAlike)]
}

// SplitKey names the record that one was split from, and so is known not to be a duplicate of.
const SplitKey = "split_from"

func areSplit(a, b *findings.Decision) bool {
	return a.Field(SplitKey).Text() == b.ID || b.Field(SplitKey).Text() == a.ID
}

func (e *entry) compare(other *entry, found []Likeness) []Likeness {
	score := e.cosine(other)
	shared := slices.IndexFunc(e.functions, func(name string) bool { return slices.Contains(other.functions, name) })
	switch {
	case shared >= 0 && score >= leastInFunction:
		return append(found, Likeness{other.record.ID, other.record.Title, "both are in " + strings.TrimSuffix(e.functions[shared], "()") + ", with titles alike", 1 + score})
	case score >= leastElsewhere:
		return append(found, Likeness{other.record.ID, other.record.Title, "their titles are much alike", score})
	}
	return found
}
