package generators

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/scanner"
	"unicode/utf8"

	"github.com/leandiff/leandiff/value"
	"golang.org/x/exp/ebnf"
)

const (
	// maxGrammarNesting is how deep the brackets of a production may nest.
	maxGrammarNesting = 200
	// endless is the cost of an expression that derives no text of a useful size.
	endless = 100_000
)

// Grammar draws texts from an EBNF grammar, in the notation of Go's specification.
type Grammar struct {
	productions ebnf.Grammar
	start       *ebnf.Production
	// costs has the fewest steps in which each production gives a text.
	costs map[string]int
}

// ParseGrammar reads a grammar whose first production is its start. Errors name file.
func ParseGrammar(file, text string) (*Grammar, error) {
	for depth, lex := 0, newLexer(text); lex.Scan() != scanner.EOF; {
		if depth += map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}[lex.TokenText()]; depth > maxGrammarNesting {
			return nil, fmt.Errorf("%s:%d: brackets nest more than %d deep", file, lex.Line, maxGrammarNesting)
		}
	}
	productions, err := ebnf.Parse(file, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	if len(productions) == 0 {
		return nil, fmt.Errorf("%s: it has no production", file)
	}
	ordered := slices.SortedFunc(maps.Values(productions), func(a, b *ebnf.Production) int { return a.Pos().Offset - b.Pos().Offset })
	g := &Grammar{productions, ordered[0], map[string]int{}}
	if err := ebnf.Verify(productions, g.start.Name.String); err != nil {
		return nil, err
	}
	for changed := true; changed; {
		changed = false
		for _, production := range slices.Backward(ordered) {
			if cost := 1 + g.cost(production.Expr); cost < g.cost(production.Name) {
				g.costs[production.Name.String], changed = cost, true
			}
		}
	}
	for _, production := range ordered {
		if g.cost(production.Name) == endless {
			return nil, fmt.Errorf("%s: %s never ends, or not within %d steps", production.Pos(), production.Name.String, endless)
		}
	}
	return g, nil
}

func newLexer(text string) *scanner.Scanner {
	lex := new(scanner.Scanner).Init(strings.NewReader(text))
	lex.Error = func(*scanner.Scanner, string) {} // the parser reports them
	return lex
}

func (g *Grammar) cost(e ebnf.Expression) (cost int) {
	switch e := e.(type) {
	case ebnf.Alternative:
		cost = endless
		for _, choice := range e {
			cost = min(cost, g.cost(choice))
		}
	case ebnf.Sequence:
		for _, part := range e {
			cost = min(cost+g.cost(part), endless)
		}
	case *ebnf.Name:
		return cmp.Or(g.costs[e.String], endless)
	case *ebnf.Group:
		return g.cost(e.Body)
	}
	return cost
}

// TextParam returns the index and kind of the first parameter that may be a str or bytes, or -1.
func TextParam(params []value.Type) (int, value.Kind) {
	for i := range params {
		choices := []value.Type{params[i]}
		if params[i].Kind == value.Invalid {
			choices = alternatives(&params[i])
		}
		if at := slices.IndexFunc(choices, func(t value.Type) bool { return isText(t.Kind) }); at >= 0 {
			return i, choices[at].Kind
		}
	}
	return -1, value.Invalid
}

// derivation is one text being drawn.
type derivation struct {
	*Grammar
	*stream
	kind value.Kind
	text []byte
	// fuel is how many more choices are free. After those, each takes the shortest way.
	fuel int
}

func (g *Grammar) draw(s *stream, kind value.Kind) value.Value {
	d := &derivation{Grammar: g, stream: s, kind: kind, fuel: 16 << s.Intn(5)}
	d.derive(g.start.Expr)
	if kind == value.Str {
		return value.NewStr([]rune(string(d.text)))
	}
	return value.NewText(kind, string(d.text))
}

func (d *derivation) free() bool {
	d.fuel--
	return d.fuel >= 0
}

func (d *derivation) derive(e ebnf.Expression) {
	switch e := e.(type) {
	case ebnf.Alternative:
		choice := pick(d.stream, e)
		for isFree, least := d.free(), d.cost(e); !isFree && d.cost(choice) > least; {
			choice = pick(d.stream, e)
		}
		d.derive(choice)
	case ebnf.Sequence:
		for _, part := range e {
			d.derive(part)
		}
	case *ebnf.Name:
		d.derive(d.productions[e.String].Expr)
	case *ebnf.Group:
		d.derive(e.Body)
	case *ebnf.Option:
		if d.free() && d.RandBool() {
			d.derive(e.Body)
		}
	case *ebnf.Repetition:
		for stop := 2 + d.Intn(4); d.free() && !d.oneIn(stop); {
			d.derive(e.Body)
		}
	case *ebnf.Token:
		d.text = append(d.text, e.String...)
	case *ebnf.Range:
		first, _ := utf8.DecodeRuneInString(e.Begin.String)
		last, _ := utf8.DecodeRuneInString(e.End.String)
		if r := first + rune(d.position(int(last-first))); d.kind == value.Bytes && last <= 0xFF {
			d.text = append(d.text, byte(r))
		} else {
			d.text = utf8.AppendRune(d.text, r)
		}
	}
}
