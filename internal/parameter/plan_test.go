package parameter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/value"
)

// headed returns the signature that has a header such as "a / b= * c= **kw".
func headed(header string) parameter.Signature {
	s := parameter.Signature{IsKnown: header != "?"}
	isKeywordOnly := false
	for word := range strings.FieldsSeq(strings.TrimPrefix(header, "?")) {
		name, hasDefault := strings.CutSuffix(word, "=")
		switch {
		case word == "/":
			s.PositionalOnly = len(s.Positional)
		case strings.HasPrefix(word, "**"):
			s.MoreKeywords = word[2:]
		case strings.HasPrefix(word, "*"):
			s.MorePositional = word[1:]
			isKeywordOnly = true
		case isKeywordOnly:
			s.KeywordOnly = append(s.KeywordOnly, name)
			if hasDefault {
				s.KeywordDefaults = append(s.KeywordDefaults, name)
			}
		default:
			s.Positional = append(s.Positional, name)
			if hasDefault {
				s.Defaults++
			}
		}
	}
	return s
}

// taking returns arguments such as "a b= c? *d": one with a default, an optional one and a starred one.
func taking(words string) parameter.Arguments {
	var arguments parameter.Arguments
	for word := range strings.FieldsSeq(words) {
		arguments.List = append(arguments.List, parameter.Argument{
			Name: strings.Trim(word, "*=?"), IsStarred: word[0] == '*',
			HasDefault: strings.HasSuffix(word, "="), IsOptional: strings.HasSuffix(word, "?"),
		})
	}
	return arguments
}

// summary returns a plan's convention, and then each argument that may be left out, with the one that it needs.
func summary(arguments parameter.Arguments, header string) string {
	plan, err := parameter.NewPlan(arguments, headed(header))
	if err != nil {
		return err.Error()
	}
	text := string(plan.Convention()) + " |"
	for i, t := range plan.Omitting(make([]value.Type, len(arguments.List))) {
		if t.Omissible {
			text += strings.TrimSuffix(fmt.Sprintf(" %d>%d", i, t.OmittedWith), ">0")
		}
	}
	return text
}

func TestArgumentsAreMatchedWithParameters(t *testing.T) {
	tests := []struct{ name, lean, python, want string }{
		{"no feature", "x y", "a b=", " |"},
		{"a default in Lean alone", "x y=", "a b", " |"},
		{"Python's names", "x y= z= s=", "n / a= b= * s=", "0, 1:a, 2:b, s=3 | 1 2 3"},
		{"a keyword first, with no default", "s x", "n / * s=", "1, s=0 |"},
		{"a required argument after a default", "x= y", "a= b=", "0:a, 1:b | 0"},
		{"only by position", "x y= z=", "a b= c= /", "0, 1, 2 | 1>2 2"},
		{"only by position, and the last is given", "x y= z", "a b= c= /", " |"},
		{"into **kwargs", "x y= tab=", "a b= **kw", "0:a, 1:b, tab=2 | 1 2"},
		{"into *args", "x y z=", "*args", " |"},
		{"starred", "x= *ys k=", "a= *args k=", "0:a, *1, k=2 | 0>1 2"},
		{"a keyword's name by chance", "k", "a * k=", " |"},
		{"a hidden signature", "x y=", "*args **kw", " |"},
		{"no signature", "x y=", "?", " |"},
		{"an optional argument before a keyword", "x? k", "a= * k=", "0:a, k=1 |"},
		{"optional arguments at the end", "x? y?", "a= b= /", " |"},
	}
	for _, test := range tests {
		if got := summary(taking(test.lean), test.python); got != test.want {
			t.Errorf("%s: the plan is %q, and not %q", test.name, got, test.want)
		}
	}
}

func TestOptionsSayWhatASignatureDoesNot(t *testing.T) {
	arguments := taking("x y= key=")
	arguments.Keywords = []string{"key"}
	if got := summary(arguments, "?"); got != "0, 1, key=2 | 1 2" {
		t.Errorf("with keywords, the plan is %q", got)
	}
	arguments = taking("state format offset *values")
	arguments.FirstAt = 1
	if got := summary(arguments, "f b o / *v"); got != "1, 0, 2, *3 |" {
		t.Errorf("with the state second, the plan is %q", got)
	}
}

func TestAMistakenArgumentIsRefused(t *testing.T) {
	tests := []struct{ lean, python, want string }{
		{"x sortKeys", "a * indent= sort_keys=", "no keyword sortKeys (did you mean sort_keys?)"},
		{"x from", "a **kw", `"from" cannot be one`},
		{"x a", "a **kw", "another argument is that parameter already"},
		{"x? y", "a= b= /", "argument 1 cannot be a PyOptional"},
	}
	for _, test := range tests {
		if got := summary(taking(test.lean), test.python); !strings.Contains(got, test.want) {
			t.Errorf("(%s) for (%s) gives %q", test.lean, test.python, got)
		}
	}
}

func TestAnExampleIsArrangedAsAnInput(t *testing.T) {
	plan, err := parameter.NewPlan(taking("x y= z= s="), headed("n / a= b= * s="))
	if err != nil {
		t.Fatal(err)
	}
	params := make([]value.Type, 4)
	values := []value.Value{value.NewInt(1), value.NewInt(2), value.NewInt(3)}
	args, err := plan.Arrange(params, values, parameter.Spelling{Keywords: []string{"s", "b"}})
	if want := value.Call(values[0], value.Omitted(), values[2], values[1]); value.Call(args...).Wire() != want.Wire() {
		t.Errorf("it gives %v, and the error %v", args, err)
	}
	for keyword, want := range map[string]string{"a": "a is given twice", "ss": "did you mean s?"} {
		_, err := plan.Arrange(params, values, parameter.Spelling{Keywords: []string{keyword}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the keyword %s gives the error %v", keyword, err)
		}
	}
}
