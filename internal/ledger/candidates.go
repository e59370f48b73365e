package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// candidates suggests functions that have no model yet, the most suitable first.
//
// A group is a class or a module. Only the first few of a group keep their turn, and its others come last.
func (l *Ledger) candidates() []Suggestion {
	// perGroup keeps one large class from filling the list.
	const perGroup = 3
	// modelled has the names of the functions with models, by group.
	modelled := map[string][]string{}
	var functions []*Function
	for i := range l.Functions {
		f := &l.Functions[i]
		switch {
		case len(f.all) > 0:
			modelled[f.group()] = append(modelled[f.group()], f.Name)
		case f.Scope == Inside && f.isPlainFunction():
			functions = append(functions, f)
		}
	}
	keys := make(map[*Function][]int, len(functions))
	for _, f := range functions {
		keys[f] = f.sortKey(len(modelled[f.group()]))
	}
	slices.SortStableFunc(functions, func(a, b *Function) int { return slices.Compare(keys[a], keys[b]) })

	var first, last []Suggestion
	taken := map[string]int{}
	for _, f := range functions {
		s := Suggestion{Name: f.Name, Step: f.Step, Why: f.whySuggested(modelled[f.group()])}
		taken[f.group()]++
		if taken[f.group()] <= perGroup {
			first = append(first, s)
		} else if len(last) < maxSuggestions {
			last = append(last, s)
		}
		if len(first) == maxSuggestions {
			break
		}
	}
	return append(first, last...)
}

// sortKey is less for a function that is better to model next. An earlier entry outweighs all later ones.
func (f *Function) sortKey(modelledInGroup int) []int {
	difficulty := f.difficulty()
	return []int{
		oneIf(difficulty == len(pureModules)),
		// The models beside it have definitions that it can use.
		-modelledInGroup,
		// A proof about each of its callers would gain from it.
		-len(f.Through),
		difficulty,
		f.distanceFromIdealSize(),
	}
}

// whySuggested explains a candidate. Beside are the functions of its group that have models.
func (f *Function) whySuggested(beside []string) string {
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

// group returns the class or the module that a function is in.
func (f *Function) group() string {
	if i := strings.LastIndexByte(f.Name, '.'); i >= 0 {
		return f.Name[:i]
	}
	return f.Module
}

// isPlainFunction reports whether a model could name it: it is public, and in C it is one that Python calls.
func (f *Function) isPlainFunction() bool {
	switch {
	case f.callable != nil && f.callable.Kind != "":
		return false
	case f.callable == nil && !isPython(f.File):
		// Three underscores mark a special method, as in list___init___impl.
		return strings.HasSuffix(f.Name, "_impl") && !strings.Contains(f.Name, "___")
	}
	return !strings.Contains("."+f.Name, "._") && !strings.HasSuffix(f.Name, ".main")
}

// pureModules answer from their arguments alone, on values that Lean has. The easiest come first.
var pureModules = strings.Fields(`
	int str bytes list unicode long bisect heapq math binascii base64 textwrap calendar posixpath os.path shlex colorsys
	bytearray float tuple range slice dict set frozenset operator itertools string html urllib.parse fnmatch statistics
	fractions datetime json struct ipaddress difflib quopri array collections functools cmath decimal`)

// pureBuiltins are the built-in functions of which the same is true.
var pureBuiltins = strings.Fields(`
	abs all any ascii bin chr divmod format hex len max min oct ord pow round sorted sum`)

// difficulty returns the index in pureModules of a function's module, or their number if it is not among them.
func (f *Function) difficulty() int {
	module := f.Module
	switch {
	case module == "builtins" && slices.Contains(pureBuiltins, f.Name):
		return 0
	case module == "builtins":
		module = f.group()
	case f.isKnownByCName():
		module = stemOf(f.File)
	}
	if i := slices.Index(pureModules, module); i >= 0 {
		return i
	}
	return len(pureModules)
}

// distanceFromIdealSize is in lines. It is 0 if the size is not known.
func (f *Function) distanceFromIdealSize() int {
	// A function of this size is quick to copy, and still has branches to get wrong.
	const idealLines = 20
	if f.File == "" || f.endLine == 0 {
		return 0
	}
	lines := f.endLine - f.Line
	return max(lines-idealLines, idealLines-lines)
}
