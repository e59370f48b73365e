package generators

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/scanner"
	"unicode/utf8"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
	"golang.org/x/exp/ebnf"
)

const (
	// maxGrammarNesting is how deep the brackets of a production may nest, since the parser recurses on them.
	maxGrammarNesting = 200
	// endless is the cost of an expression that derives no text of a useful size.
	endless = 100_000
)

// Grammar draws texts from an EBNF grammar, in the notation of Go's specification.
//
// Random choices alone may never finish a text. So a derivation makes a limited
// number of free choices, and from then on takes the cheapest way to an end. The
// cost of a production is the fewest productions that it must expand, itself
// included. In the grammar
//
//	Sum  = Term | Sum "+" Sum .
//	Term = "1" .
//
// Term costs 1 and Sum costs 2, so each Sum that is left open becomes a Term.
type Grammar struct {
	productions ebnf.Grammar
	start       *ebnf.Production
	// costs has the cost of each production, by its name.
	costs map[string]int
}

// ParseGrammar reads a grammar whose first production is its start. Errors name file.
func ParseGrammar(file, text string) (*Grammar, error) {
	if err := checkNesting(file, text); err != nil {
		return nil, err
	}
	productions, err := ebnf.Parse(file, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	if len(productions) == 0 {
		return nil, fmt.Errorf("%s: it has no production", file)
	}
	byOffset := func(a, b *ebnf.Production) int { return a.Pos().Offset - b.Pos().Offset }
	ordered := slices.SortedFunc(maps.Values(productions), byOffset)
	g := &Grammar{productions: productions, start: ordered[0], costs: map[string]int{}}
	if err := ebnf.Verify(productions, g.start.Name.String); err != nil {
		return nil, err
	}
	g.findCosts(ordered)
	for _, production := range ordered {
		name := production.Name.String
		if g.costs[name] == endless {
			return nil, fmt.Errorf("%s: %s never ends, or not within %d steps", production.Pos(), name, endless)
		}
	}
	return g, nil
}

func checkNesting(file, text string) error {
	lexer := new(scanner.Scanner).Init(strings.NewReader(text))
	lexer.Error = func(*scanner.Scanner, string) {} // The parser reports them.
	depth := 0
	for token := lexer.Scan(); token != scanner.EOF; token = lexer.Scan() {
		switch token {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > maxGrammarNesting {
			return fmt.Errorf("%s:%d: brackets nest more than %d deep", file, lexer.Line, maxGrammarNesting)
		}
	}
	return nil
}

// findCosts starts every production at endless, and lowers the costs until none changes.
func (g *Grammar) findCosts(ordered []*ebnf.Production) {
	for name := range g.productions {
		g.costs[name] = endless
	}
	for changed := true; changed; {
		changed = false
		// A production mostly uses later ones, so going backwards takes the fewest rounds.
		for _, production := range slices.Backward(ordered) {
			name := production.Name.String
			cost := 1 + g.cost(production.Expr)
			if cost < g.costs[name] {
				g.costs[name] = cost
				changed = true
			}
		}
	}
}

// cost returns the fewest productions that an expression must expand.
func (g *Grammar) cost(e ebnf.Expression) int {
	switch e := e.(type) {
	case ebnf.Alternative:
		least := endless
		for _, choice := range e {
			least = min(least, g.cost(choice))
		}
		return least
	case ebnf.Sequence:
		total := 0
		for _, part := range e {
			total = min(total+g.cost(part), endless)
		}
		return total
	case *ebnf.Name:
		return g.costs[e.String]
	case *ebnf.Group:
		return g.cost(e.Body)
	}
	return 0 // It is a token or a range, or it may be left out.
}

// TextParam returns the index and kind of the first parameter that may be a str or bytes, or -1.
func TextParam(params []value.Type) (int, value.Kind) {
	for i := range params {
		choices := params[i : i+1]
		if domain.IsUnion(&params[i]) {
			choices = domain.Alternatives(&params[i])
		}
		for _, choice := range choices {
			if domain.IsText(choice.Kind) {
				return i, choice.Kind
			}
		}
	}
	return -1, value.Invalid
}

// derive draws a str or bytes from the grammar.
func (g *Grammar) derive(drawer *draw.Drawer, kind value.Kind) value.Value {
	d := &derivation{Drawer: drawer, grammar: g, kind: kind, freeChoices: 16 << drawer.Intn(5)}
	d.expand(g.start.Expr)
	if kind == value.Str {
		// A token may hold bytes that are not UTF-8, which a str cannot.
		return value.NewStr([]rune(string(d.text)))
	}
	return value.NewText(kind, string(d.text))
}

// derivation is one text being drawn.
type derivation struct {
	*draw.Drawer
	grammar     *Grammar
	kind        value.Kind
	text        []byte
	freeChoices int
}

// takeFreeChoice uses up a free choice, and reports whether there was one.
func (d *derivation) takeFreeChoice() bool {
	d.freeChoices--
	return d.freeChoices >= 0
}

// expand appends a text that the expression derives.
func (d *derivation) expand(e ebnf.Expression) {
	switch e := e.(type) {
	case ebnf.Alternative:
		d.expand(d.choose(e))
	case ebnf.Sequence:
		for _, part := range e {
			d.expand(part)
		}
	case *ebnf.Name:
		d.expand(d.grammar.productions[e.String].Expr)
	case *ebnf.Group:
		d.expand(e.Body)
	case *ebnf.Option:
		if d.takeFreeChoice() && d.RandBool() {
			d.expand(e.Body)
		}
	case *ebnf.Repetition:
		oddsOfStopping := 2 + d.Intn(4)
		for d.takeFreeChoice() && !d.OneIn(oddsOfStopping) {
			d.expand(e.Body)
		}
	case *ebnf.Token:
		d.text = append(d.text, e.String...)
	case *ebnf.Range:
		d.appendChar(e)
	}
}

// choose returns any of the choices while it is free to, and after that one of the cheapest.
func (d *derivation) choose(choices ebnf.Alternative) ebnf.Expression {
	choice := draw.Pick(d.Drawer, choices)
	if d.takeFreeChoice() {
		return choice
	}
	least := d.grammar.cost(choices)
	for d.grammar.cost(choice) > least {
		choice = draw.Pick(d.Drawer, choices)
	}
	return choice
}

// appendChar appends a character of a range. In bytes, a range that ends by 0xFF stands for single bytes.
func (d *derivation) appendChar(r *ebnf.Range) {
	first, _ := utf8.DecodeRuneInString(r.Begin.String)
	last, _ := utf8.DecodeRuneInString(r.End.String)
	char := first + rune(d.Position(int(last-first)))
	if d.kind == value.Bytes && last <= 0xFF {
		d.text = append(d.text, byte(char))
	} else {
		d.text = utf8.AppendRune(d.text, char)
	}
}
