// Package parameter matches a target's arguments with its callable's parameters. A Plan says which go by keyword and
// which may be left out, a Convention passes them, and Ungiven tells which parameters are never given. The worker's
// signatures.py says what the parameters are, and what each `call` passes.
package parameter

import (
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Signature has the parameters of a callable. The zero value is that of one whose parameters are not known.
type Signature struct {
	IsKnown bool
	// HasGroups is set if it is written with brackets, as in (sub[, start[, end]]). That makes no promise to be whole.
	HasGroups bool
	// Positional starts with self, if the callable is a method that is named through its class. The first
	// PositionalOnly of them cannot be given by keyword.
	Positional     []string
	PositionalOnly int
	KeywordOnly    []string
	// Defaults is how many of the last Positional have a default. KeywordDefaults are the KeywordOnly that have one.
	Defaults        int
	KeywordDefaults []string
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
	// ForwardsKeywords is set if the expression is the callable itself, which so gets the input's keywords.
	ForwardsKeywords bool
	// AnyPositional and AnyKeyword are set by a * or a ** whose contents are not known.
	AnyPositional, AnyKeyword bool
}

// Use is one way in which a target calls a callable.
type Use struct {
	// Call is the expression that is called in its place, or is empty.
	Call string
	// Arguments is the most that an input passes by position, and Keywords are those that it may pass besides.
	Arguments int
	Keywords  []string
	// IsStarred is set if it may pass any number more by position.
	IsStarred bool
}

// isHidden reports whether it is (*args, **kwargs), with which a callable only hides its signature.
func (s Signature) isHidden() bool {
	namesNone := len(s.Positional) == 0 || s.TakesSelf && len(s.Positional) == 1
	return s.MorePositional != "" && s.MoreKeywords != "" && len(s.KeywordOnly) == 0 && namesNone
}

// byKeyword returns the parameters that can be given by keyword.
func (s Signature) byKeyword() []string {
	return slices.Concat(s.Positional[s.PositionalOnly:], s.KeywordOnly)
}

// takesOtherKeywords reports whether it has keywords beyond its positional parameters.
func (s Signature) takesOtherKeywords() bool { return s.MoreKeywords != "" || len(s.KeywordOnly) > 0 }

func (s Signature) hasDefault(name string) bool {
	defaulted := s.Positional[len(s.Positional)-s.Defaults:]
	return slices.Contains(defaulted, name) || slices.Contains(s.KeywordDefaults, name)
}

// WithoutFirst returns the signature that is left once the first argument is given, as a method's object is.
func (s Signature) WithoutFirst() Signature {
	if len(s.Positional) > 0 {
		s.Positional = s.Positional[1:]
		s.PositionalOnly = max(s.PositionalOnly-1, 0)
		s.Defaults = min(s.Defaults, len(s.Positional))
		s.TakesSelf = false
	}
	return s
}

// Ungiven returns the parameters that none of some uses gives. It returns none where that cannot be told.
func (s Signature) Ungiven(uses []Use) []string {
	given, isKnown := s.given(uses)
	if s.isHidden() || s.HasGroups || !isKnown {
		return nil
	}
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
	isExtra := func(keyword string) bool { return !slices.Contains(s.byKeyword(), keyword) }
	if s.MoreKeywords != "" && !slices.ContainsFunc(given.Keywords, isExtra) && !given.AnyKeyword {
		ungiven = append(ungiven, "**"+s.MoreKeywords)
	}
	return ungiven
}

// given returns a site that passes all that any of some uses does.
func (s Signature) given(uses []Use) (all Site, isKnown bool) {
	for _, use := range uses {
		sites := []Site{{Forwards: true, ForwardsKeywords: true}}
		if use.Call != "" {
			sites = s.Calls[use.Call].Sites
		}
		if len(sites) == 0 {
			return Site{}, false
		}
		for _, site := range sites {
			if site.Forwards {
				site.Positional += max(use.Arguments-site.Kept, 0)
				site.AnyPositional = site.AnyPositional || use.IsStarred
			}
			if site.ForwardsKeywords {
				all.Keywords = append(all.Keywords, use.Keywords...)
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
		IsKnown:         fields.Has("positional"),
		HasGroups:       fields.Bool("has_groups"),
		KeywordDefaults: textsOf(fields.Items("keyword_defaults")),
		Positional:      textsOf(fields.Items("positional")),
		KeywordOnly:     textsOf(fields.Items("keyword_only")),
		MorePositional:  fields.Text("more_positional"),
		MoreKeywords:    fields.Text("more_keywords"),
		TakesSelf:       fields.Bool("takes_self"),
		Calls:           map[string]Call{},
	}
	s.PositionalOnly = min(max(fields.Int("positional_only"), 0), len(s.Positional))
	s.Defaults = min(max(fields.Int("defaults"), 0), len(s.Positional))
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
			ForwardsKeywords: site.Bool("forwards_keywords"),
			AnyPositional:    site.Bool("any_positional"), AnyKeyword: site.Bool("any_keyword"),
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
