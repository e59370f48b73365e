package parameter

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// Argument is what a target says of one of its arguments.
type Argument struct {
	// Name is what it goes by if it goes by keyword. It may be empty.
	Name string
	// HasDefault is set if the target has a value for it where it is left out.
	HasDefault bool
	// IsOptional is set if it must sometimes be left out, whatever the callable makes of that.
	IsOptional bool
	// IsStarred is set if its items are passed, and MayBeSelf if it may be value.Self.
	IsStarred, MayBeSelf bool
}

// Arguments are those of a target, in the order of its inputs.
type Arguments struct {
	List []Argument
	// Keywords names those that go by keyword whatever the signature says. If the signature is not known, and this is
	// not nil, the callable is taken to have a default wherever the target has one.
	Keywords []string
	// FirstAt is the position in the call of the first of them, from 0.
	FirstAt int
	// ReturnsSelf is set if the result may be value.Self.
	ReturnsSelf bool
}

// Plan says how a target's arguments are passed, and which may be left out. The zero Plan passes all by position.
type Plan struct {
	arguments Arguments
	// steps are in the order of the call: by position first, and then by keyword.
	steps []step
	// AlwaysPassed names the arguments whose defaults go untested only because the signature is not known.
	AlwaysPassed []string
}

// step is the plan for one argument.
type step struct {
	passing
	// isOmissible and omittedWith are as in value.Type.
	isOmissible bool
	omittedWith int
}

// NewPlan matches a target's arguments with a callable's parameters.
//
// An argument goes by keyword if its name is that of a keyword-only parameter. The others take the positions in
// turn, whatever their names. Those that find none left go into *args, or else by their names into **kwargs.
func NewPlan(arguments Arguments, s Signature) (Plan, error) {
	if s.isHidden() {
		s = Signature{}
	}
	positional, keywords, err := arguments.split(s)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{arguments: arguments}
	for position, index := range positional {
		plan.addPositional(s, position, index)
	}
	if err := plan.linkOmissions(); err != nil {
		return Plan{}, err
	}
	for _, index := range keywords {
		if err := plan.addKeyword(s, index); err != nil {
			return Plan{}, err
		}
	}
	return plan, nil
}

// split returns the indices of the arguments that go by position, in the order of the call, and of the others.
func (a Arguments) split(s Signature) (positional, keywords []int, err error) {
	names := lists.Map(a.List, func(argument Argument) string { return argument.Name })
	for _, name := range a.Keywords {
		if name == "" || !slices.Contains(names, name) {
			return nil, nil, fmt.Errorf("keywords names %s, and it has no such argument%s\n"+
				"  give its arguments the names of Python's keywords, and list those", name, suggestion(name, names))
		}
	}
	followsStar := false
	for i, argument := range a.List {
		// A name that is a keyword's by chance must not leave a required parameter with no argument.
		isNeeded := len(positional)+len(a.List)-i <= len(s.Positional)-s.Defaults
		isKeywordOnly := slices.Contains(s.KeywordOnly, argument.Name) && !isNeeded
		isSurplus := len(positional) >= len(s.Positional) && s.MorePositional == "" && s.takesOtherKeywords()
		isKeyword := followsStar || isKeywordOnly || isSurplus || slices.Contains(a.Keywords, argument.Name)
		if isKeyword && !argument.IsStarred {
			keywords = append(keywords, i)
			continue
		}
		positional = append(positional, i)
		followsStar = followsStar || argument.IsStarred
	}
	if a.FirstAt == 0 {
		return positional, keywords, nil
	}
	isStarred := func(i int) bool { return a.List[i].IsStarred }
	if a.FirstAt >= len(positional) || slices.ContainsFunc(positional[:a.FirstAt+1], isStarred) {
		return nil, nil, fmt.Errorf("stateAt is %d, and it has no argument at that position\n"+
			"  count Python's positional arguments from 1", a.FirstAt+1)
	}
	return slices.Insert(slices.Clone(positional[1:]), a.FirstAt, positional[0]), keywords, nil
}

func (p *Plan) addPositional(s Signature, position, index int) {
	argument := p.arguments.List[index]
	added := step{passing: passing{index: index}}
	switch {
	case argument.IsStarred:
		added.way = starred
	case position < len(s.Positional):
		if position >= s.PositionalOnly && isKeyword(s.Positional[position]) {
			added.name = s.Positional[position]
		}
		added.isOmissible = argument.HasDefault && s.hasDefault(s.Positional[position])
	case !s.IsKnown && p.arguments.Keywords != nil:
		added.isOmissible = argument.HasDefault
	case !s.IsKnown && argument.HasDefault:
		p.AlwaysPassed = append(p.AlwaysPassed, argument.Name)
	}
	p.steps = append(p.steps, added)
}

// linkOmissions says when each positional argument may be left out. Those after it then go by keyword, so the first
// that cannot must be left out too, or be an empty *args.
func (p *Plan) linkOmissions() error {
	list := p.arguments.List
	var nameless *step
	for i := range slices.Backward(p.steps) {
		own := &p.steps[i]
		switch {
		case nameless == nil:
		case list[own.index].IsOptional && !p.areOptional(own.index, nameless.index):
			return fmt.Errorf("argument %d cannot be a PyOptional, since argument %d follows it and cannot go by "+
				"keyword\n  make both a PyOptional, or give both a default", own.index+1, nameless.index+1)
		case nameless.isOmissible, nameless.way == starred, list[nameless.index].IsOptional:
			own.omittedWith = nameless.index
		default:
			own.isOmissible = false
		}
		if own.name == "" {
			nameless = own
		}
	}
	return nil
}

// areOptional reports whether the arguments from one index to a later one are all optional.
func (p *Plan) areOptional(first, last int) bool {
	isOptional := func(argument Argument) bool { return argument.IsOptional }
	return first < last && lists.All(p.arguments.List[first:last+1], isOptional)
}

func (p *Plan) addKeyword(s Signature, index int) error {
	argument := p.arguments.List[index]
	name := argument.Name
	isTaken := func(name string) bool {
		return slices.ContainsFunc(p.steps, func(earlier step) bool { return earlier.name == name })
	}
	isDeclared := slices.Contains(s.byKeyword(), name)
	switch {
	case !isKeyword(name):
		return fmt.Errorf("argument %d has to go by keyword, and %q cannot be one\n"+
			"  give it the name of Python's keyword, or remove it", index+1, name)
	case isTaken(name):
		return fmt.Errorf("argument %d goes by the keyword %s, and another argument is that parameter already\n"+
			"  put the positional arguments in Python's order", index+1, name)
	case s.IsKnown && !isDeclared && s.MoreKeywords == "":
		free := lists.Filter(s.byKeyword(), func(name string) bool { return !isTaken(name) })
		return fmt.Errorf("argument %d has to go by keyword, and Python has no keyword %s%s\n"+
			"  give it the name of Python's keyword, or remove it", index+1, name, suggestion(name, free))
	}
	p.steps = append(p.steps, step{
		passing:     passing{index: index, way: byKeyword, name: name},
		isOmissible: argument.HasDefault && (!isDeclared || s.hasDefault(name)),
	})
	return nil
}

var (
	identifier    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	reservedWords = strings.Fields("False None True and as assert async await break class continue def del elif else " +
		"except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield")
)

// isKeyword reports whether a name can stand before = in a call.
func isKeyword(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(reservedWords, name)
}

// Convention returns how the arguments are passed. It is empty if that is all by position, which is the fastest.
func (p Plan) Convention() Convention {
	isPlain := !p.arguments.ReturnsSelf
	var items []string
	for position, s := range p.steps {
		items = append(items, s.String())
		mayBeMarker := s.isOmissible || p.arguments.List[s.index].MayBeSelf || p.isInnerOptional(s.index)
		isPlain = isPlain && s.way == byPosition && s.index == position && !mayBeMarker
	}
	if isPlain {
		return ""
	}
	if p.arguments.ReturnsSelf {
		items = append(items, returnsSelf)
	}
	return Convention(strings.Join(items, separator))
}

// isInnerOptional reports whether an argument is optional, and one after it is not. It is then left out as a marker.
func (p Plan) isInnerOptional(index int) bool {
	last := len(p.arguments.List) - 1
	return p.arguments.List[index].IsOptional && index < last && !p.areOptional(index, last)
}

// Omitting returns the types of the arguments, with those marked that may be left out for their defaults.
func (p Plan) Omitting(params []value.Type) []value.Type {
	params = slices.Clone(params)
	for _, s := range p.steps {
		if s.isOmissible {
			params[s.index].Omissible = true
			params[s.index].OmittedWith = s.omittedWith
		}
	}
	return params
}

// Names returns the keywords by which an argument may go.
func (p Plan) Names() (names []string) {
	for _, s := range p.steps {
		if s.name != "" {
			names = append(names, s.name)
		}
	}
	return names
}

// Use returns what an input of this many arguments passes at the most, to a callable or to the call in its place.
func (p Plan) Use(call string, count int) Use {
	use := Use{Call: call, Arguments: count}
	for _, s := range p.steps {
		switch s.way {
		case byKeyword:
			use.Arguments--
			use.Keywords = append(use.Keywords, s.name)
		case starred:
			use.IsStarred = true
		case byPosition:
		}
	}
	return use
}
