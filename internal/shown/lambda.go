package shown

import (
	"regexp"
	"slices"
	"strings"
)

// This file puts a call's arguments into the body of its lambda. For `lambda y, m: date(y, m, 1).weekday()` on 5 and 2,
// that gives date(5, 2, 1).weekday(). It goes by tokens, and gives up wherever those cannot show that the meaning stays
// the same: where the body binds a name, hides one in an f-string, or would copy an argument that can change.

var (
	dottedName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	// lambdaHead matches a lambda on one line whose parameters have no defaults.
	lambdaHead = regexp.MustCompile(`^lambda\b([\w\s,*/]*):\s*(.*)$`)
	// token matches a string with its prefix, a name or a number, a comparison or :=, or any other character.
	token = regexp.MustCompile(`\w*(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|[\pL\pN_]+|[=!<>:]=|.`)
	// obstacle matches a token after which a name may not be what it seems.
	obstacle = regexp.MustCompile(`^(lambda|for|:=|#|\\|['"]|eval|exec|locals|vars|is)$|^(?i:r?[ft]r?)['"]`)
	// number matches the literals that an operator or a dot beside them could take apart.
	number = regexp.MustCompile(`^[-\d]`)
	// unsigned matches those of them that only a dot could.
	unsigned = regexp.MustCompile(`^\d[\w.]*$`)
)

// inline returns the body of a lambda with some arguments in the place of its parameters, if that is safe.
func inline(lambda string, list []argument) (string, bool) {
	match := lambdaHead.FindStringSubmatch(lambda)
	if match == nil || strings.Contains(lambda, `'''`) || strings.Contains(lambda, `"""`) {
		return "", false
	}
	bound, ok := bind(match[1], list)
	tokens := token.FindAllString(match[2], -1)
	if !ok || slices.ContainsFunc(tokens, obstacle.MatchString) {
		return "", false
	}
	out := ""
	isUsed := map[string]bool{}
	for i, name := range tokens {
		after := strings.Join(tokens[i+1:], "")
		given, isParameter := bound[name]
		if !isParameter || isAttributeOrKeyword(out, after) {
			out += name
			continue
		}
		if isUsed[name] && given.isMutable {
			return "", false
		}
		isUsed[name] = true
		out = withOperand(out, given, after)
	}
	return out, true
}

// binding is what a parameter stands for.
type binding struct {
	argument
	// items are the arguments in *args, or nil for any other parameter.
	items []string
}

// bind gives each of a lambda's parameters its argument. It reports false unless each has one, and none is left over.
func bind(parameters string, list []argument) (map[string]binding, bool) {
	bound := map[string]binding{}
	for name := range strings.SplitSeq(parameters, ",") {
		name = strings.TrimSpace(name)
		if name == "" || name == "/" || name == "*" {
			continue
		}
		if rest, isStarred := strings.CutPrefix(name, "*"); isStarred {
			bound[rest], list = gather(list)
			continue
		}
		at := slices.IndexFunc(list, func(a argument) bool { return a.keyword == "" || a.keyword == name })
		if at < 0 {
			return nil, false
		}
		bound[name] = binding{argument: list[at]}
		list = slices.Delete(slices.Clone(list), at, at+1)
	}
	return bound, len(list) == 0 && !strings.Contains(parameters, "**")
}

// gather returns the tuple of the positional arguments, and the others.
func gather(list []argument) (tuple binding, others []argument) {
	tuple.items = []string{}
	for _, a := range list {
		if a.keyword != "" {
			others = append(others, a)
			continue
		}
		tuple.items = append(tuple.items, a.text)
		tuple.isMutable = tuple.isMutable || a.isMutable
	}
	tuple.text = "(" + strings.Join(tuple.items, ", ") + ")"
	if len(tuple.items) == 1 {
		tuple.text = "(" + tuple.items[0] + ",)"
	}
	return tuple, others
}

// isAttributeOrKeyword reports whether a name that stands between two texts is no variable.
func isAttributeOrKeyword(before, after string) bool {
	after = strings.TrimSpace(after)
	isKeyword := strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==")
	return isKeyword || strings.HasSuffix(strings.TrimSpace(before), ".")
}

// withOperand returns a text with an argument after it, in parentheses if what is on either side calls for them.
func withOperand(before string, given binding, after string) string {
	unstarred, isStarred := strings.CutSuffix(before, "*")
	endsCall := isStarred && isDelimited(unstarred, after) && strings.HasPrefix(after, ")")
	switch {
	case given.items != nil && endsCall && len(given.items) > 0:
		return unstarred + strings.Join(given.items, ", ")
	case !number.MatchString(given.text) || isDelimited(before, after):
		return before + given.text
	case unsigned.MatchString(given.text) && !strings.HasPrefix(strings.TrimSpace(after), "."):
		return before + given.text
	}
	return before + "(" + given.text + ")"
}

// isDelimited reports whether any expression can stand between two texts as it is.
func isDelimited(before, after string) bool {
	before = strings.TrimSpace(before)
	after = strings.TrimSpace(after)
	opens := before == "" || strings.ContainsAny(before[len(before)-1:], "([{,:=")
	closes := after == "" || strings.ContainsAny(after[:1], ")]},:")
	return opens && closes
}
