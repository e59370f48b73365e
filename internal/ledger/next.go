package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// maxSuggestions keeps the list to a screen.
const maxSuggestions = 10

// Suggestion is something to do next.
type Suggestion struct {
	// Name is a callable's or a function's, and Model is the Lean name of its model, if it has one.
	Name      string `json:"name"`
	Model     string `json:"model,omitempty"`
	Step      Step   `json:"step"`
	IsFailing bool   `json:"failing,omitempty"`
	Why       string `json:"why"`
	// Next is the command that goes on. A function with no model has none.
	Next string `json:"next,omitempty"`
}

// Next returns what is most worth doing: the failing models, then the others from the furthest on, then new functions.
func (l *Ledger) Next() []Suggestion {
	unfinished := map[*Model]bool{}
	for _, f := range l.Functions {
		for _, model := range f.deciding {
			unfinished[model] = model.Step != Reviewed
		}
	}
	models := slices.DeleteFunc(slices.Clone(l.Models), func(m *Model) bool { return !unfinished[m] })
	slices.SortStableFunc(models, func(a, b *Model) int {
		return cmp.Or(oneIf(b.IsFailing)-oneIf(a.IsFailing), b.Step.place()-a.Step.place())
	})
	suggestions := []Suggestion{}
	for _, m := range models {
		suggestions = append(suggestions, Suggestion{m.Callable, m.Name, m.Step, m.IsFailing, m.Why, m.Next})
	}
	if len(suggestions) < maxSuggestions {
		suggestions = append(suggestions, l.newWork()...)
	}
	return suggestions[:min(len(suggestions), maxSuggestions)]
}

// newWork returns the functions that suit a first model, with those beside the most modelled ones first.
func (l *Ledger) newWork() (suggestions []Suggestion) {
	// perFamily keeps one large class from filling the list.
	const perFamily = 3
	done := map[string][]string{}
	var candidates []*Function
	for i := range l.Functions {
		if f := &l.Functions[i]; len(f.all) > 0 {
			done[f.family()] = append(done[f.family()], f.Name)
		} else if f.Scope == Inside && f.isPlainFunction() {
			candidates = append(candidates, f)
		}
	}
	ranks := make(map[*Function][]int, len(candidates))
	for _, f := range candidates {
		ranks[f] = []int{f.purity() / len(pureModules), -len(done[f.family()]), -len(f.Through), f.purity(), f.awkwardness()}
	}
	slices.SortStableFunc(candidates, func(a, b *Function) int { return slices.Compare(ranks[a], ranks[b]) })
	taken := map[string]int{}
	var spare []Suggestion
	for _, f := range candidates {
		s := Suggestion{Name: f.Name, Step: f.Step, Why: f.appeal(done[f.family()])}
		if taken[f.family()]++; taken[f.family()] <= perFamily {
			suggestions = append(suggestions, s)
		} else if len(spare) < maxSuggestions {
			spare = append(spare, s)
		}
		if len(suggestions) == maxSuggestions {
			break
		}
	}
	return append(suggestions, spare...)
}

// appeal says why a function with no model is suggested.
func (f *Function) appeal(beside []string) string {
	why := "no model yet"
	if len(f.Through) > 0 {
		why += "; tested only through " + f.Through[0]
	} else if len(beside) > 0 {
		why += "; beside " + beside[0]
	}
	if f.File != "" {
		why += fmt.Sprintf("; %s:%d", f.File, f.Line)
	}
	return why
}

// family returns the class or the module that a function is in.
func (f *Function) family() string {
	if i := strings.LastIndexByte(f.Name, '.'); i >= 0 {
		return f.Name[:i]
	}
	return f.Module
}

// isPlainFunction reports whether a model could name it: it is public, and in C it is one that Python calls.
func (f *Function) isPlainFunction() bool {
	if f.callable != nil {
		if f.callable.Kind != "" {
			return false
		}
	} else if !isPython(f.File) {
		return strings.HasSuffix(f.Name, "_impl") && !strings.Contains(f.Name, "___")
	}
	return !strings.Contains("."+f.Name, "._") && !strings.HasSuffix(f.Name, ".main")
}

// pureModules answer from their arguments alone, on values that Lean has. The easiest come first.
var pureModules = strings.Fields(`int str bytes list unicode long bisect heapq math binascii base64 textwrap calendar posixpath os.path shlex colorsys
	bytearray float tuple range slice dict set frozenset operator itertools string html urllib.parse fnmatch statistics fractions
	datetime json struct ipaddress difflib quopri array collections functools cmath decimal`)

// pureBuiltins are the built-in functions of which the same is true.
var pureBuiltins = strings.Fields("abs all any ascii bin chr divmod format hex len max min oct ord pow round sorted sum")

// purity returns a function's place in pureModules, or their number if it is in none.
func (f *Function) purity() int {
	module := f.Module
	switch {
	case module == "builtins" && slices.Contains(pureBuiltins, f.Name):
		return 0
	case module == "builtins":
		module = f.family()
	case f.File != "" && !isPython(f.File):
		module = stemOf(f.File)
	}
	if i := slices.Index(pureModules, module); i >= 0 {
		return i
	}
	return len(pureModules)
}

// awkwardness is how far its source is from a size that is quick to copy and still has branches to get wrong.
func (f *Function) awkwardness() int {
	const handyLines = 20
	lines := f.endLine - f.Line
	if f.File == "" {
		return 0
	}
	return max(lines-handyLines, handyLines-lines)
}
