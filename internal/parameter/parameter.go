// Package parameter works out which of a callable's parameters a target never gives. The worker's signatures.py says
// what they are, and what each `call` passes.
package parameter

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Signature has the parameters of a callable. The zero value is that of one whose parameters are not known.
type Signature struct {
	// Positional starts with self, if the callable is a method that is named through its class. The first
	// PositionalOnly of them cannot be given by keyword.
	Positional     []string
	PositionalOnly int
	KeywordOnly    []string
	// MorePositional and MoreKeywords are the names of *args and **kwargs, or are empty.
	MorePositional, MoreKeywords string
	// TakesSelf is set if a call on an instance passes that instance first.
	TakesSelf bool
	// Calls says how each of the target's expressions uses the callable, by the expression's text.
	Calls map[string]Call
}

// Call is what the text of a `call` shows of its use of one callable.
type Call struct {
	// Sites is empty if the text does not show all that is passed, as with an operator.
	Sites []Site
	// HasOperator is set if the callable is one like operator.add, and the text has the + that it is the same as.
	HasOperator bool
}

// Site is one place where a callable is called.
type Site struct {
	Positional int
	Keywords   []string
	// Forwards is set if it also passes the input's arguments, apart from the first Kept of them. That is what
	// lambda a, *rest: f(*rest) does.
	Forwards bool
	Kept     int
	// AnyPositional and AnyKeyword are set by a * or a ** whose contents are not known.
	AnyPositional, AnyKeyword bool
}

// Use is one way in which a target calls a callable.
type Use struct {
	// Call is the expression that is called in its place, or is empty.
	Call string
	// Arguments is the most that an input has.
	Arguments int
}

// Ungiven returns the parameters that none of some uses gives. It returns none where that cannot be told.
func (s Signature) Ungiven(uses []Use) []string {
	// With (*args, **kwargs) a callable only hides its signature.
	isHidden := s.MorePositional != "" && s.MoreKeywords != "" && len(s.KeywordOnly) == 0 &&
		(len(s.Positional) == 0 || s.TakesSelf && len(s.Positional) == 1)
	given, isKnown := s.given(uses)
	if isHidden || !isKnown {
		return nil
	}
	byKeyword := slices.Concat(s.Positional[s.PositionalOnly:], s.KeywordOnly)
	var ungiven []string
	for i, name := range slices.Concat(s.Positional, s.KeywordOnly) {
		isByPosition := i < len(s.Positional) && (i < given.Positional || given.AnyPositional)
		isByKeyword := i >= s.PositionalOnly && (slices.Contains(given.Keywords, name) || given.AnyKeyword)
		// A private one, as in _len=len, is not for callers.
		if !isByPosition && !isByKeyword && !strings.HasPrefix(name, "_") {
			ungiven = append(ungiven, name)
		}
	}
	if s.MorePositional != "" && given.Positional <= len(s.Positional) && !given.AnyPositional {
		ungiven = append(ungiven, "*"+s.MorePositional)
	}
	isExtra := func(keyword string) bool { return !slices.Contains(byKeyword, keyword) }
	if s.MoreKeywords != "" && !slices.ContainsFunc(given.Keywords, isExtra) && !given.AnyKeyword {
		ungiven = append(ungiven, "**"+s.MoreKeywords)
	}
	return ungiven
}

// given returns a site that passes all that any of some uses does.
func (s Signature) given(uses []Use) (all Site, isKnown bool) {
	for _, use := range uses {
		sites := []Site{{Forwards: true}}
		if use.Call != "" {
			sites = s.Calls[use.Call].Sites
		}
		if len(sites) == 0 {
			return Site{}, false
		}
		for _, site := range sites {
			if site.Forwards {
				site.Positional += max(use.Arguments-site.Kept, 0)
			}
			all.Positional = max(all.Positional, site.Positional)
			all.Keywords = append(all.Keywords, site.Keywords...)
			all.AnyPositional = all.AnyPositional || site.AnyPositional
			all.AnyKeyword = all.AnyKeyword || site.AnyKeyword
		}
	}
	return all, true
}

// ReadSignatures returns those in a worker's greeting, by the dotted names of their callables.
func ReadSignatures(greeting protocol.Fields) map[string]Signature {
	signatures := map[string]Signature{}
	for name, dict := range protocol.FieldsOf(greeting["signatures"]) {
		signatures[strings.Clone(name)] = readSignature(protocol.FieldsOf(dict))
	}
	return signatures
}

func readSignature(fields protocol.Fields) Signature {
	s := Signature{
		Positional:     textsOf(fields.Items("positional")),
		KeywordOnly:    textsOf(fields.Items("keyword_only")),
		MorePositional: fields.Text("more_positional"),
		MoreKeywords:   fields.Text("more_keywords"),
		TakesSelf:      fields.Bool("takes_self"),
		Calls:          map[string]Call{},
	}
	s.PositionalOnly = min(max(fields.Int("positional_only"), 0), len(s.Positional))
	for text, dict := range protocol.FieldsOf(fields["calls"]) {
		s.Calls[strings.Clone(text)] = readCall(protocol.FieldsOf(dict))
	}
	return s
}

func readCall(fields protocol.Fields) Call {
	call := Call{HasOperator: fields.Bool("has_operator")}
	for _, dict := range fields.Items("sites") {
		site := protocol.FieldsOf(dict)
		call.Sites = append(call.Sites, Site{
			Positional: site.Int("positional"), Keywords: textsOf(site.Items("keywords")),
			Forwards: site.Bool("forwards"), Kept: site.Int("kept"),
			AnyPositional: site.Bool("any_positional"), AnyKeyword: site.Bool("any_keyword"),
		})
	}
	return call
}

func textsOf(items []value.Value) (texts []string) {
	for _, item := range items {
		texts = append(texts, protocol.Text(item))
	}
	return texts
}
