package signature

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// maxLength bounds a signature, and with it the depth of its types.
const maxLength = 2000

// annotation is a Python type as it is written: a name, and the parts in its brackets. dict[str, int | None] has the
// name "dict" and two parts, the second of which is a union.
type annotation struct {
	name  string
	parts []annotation
}

// The names of the annotations that Python writes with no name.
const (
	unionName    = "|"
	ellipsisName = "Ellipsis"
)

// synonyms maps the other spellings that people use, in lower case, to ours.
var synonyms = map[string]string{
	"any":      "object",
	"none":     "None",
	"nonetype": "None",
	"ellipsis": ellipsisName,
	"union":    unionName,
	"iter":     "iterator",
	"iterable": "iterator",
	"sequence": "list",
}

// toGoSyntax prepares a signature for Go's parser. But for these, Python's annotations are Go expressions.
var toGoSyntax = strings.NewReplacer("...", ellipsisName, "→", "->", "\n", " ", "\r", " ")

// In brackets, Go takes only a type after a comma, and int | None is none. So the parts in brackets are parsed as the
// arguments of a call: dict[str, int | None] becomes dict[_(str, int | None)].
var (
	wrapParts   = strings.NewReplacer("[", "[_(", "]", ")]")
	unwrapParts = strings.NewReplacer("[_(", "[", ")]", "]")
)

// parse reads "bytes, int -> str". The arguments may be in parentheses. The result is nil where there is no arrow.
func parse(text string) (params []annotation, result *annotation, err error) {
	if len(text) > maxLength {
		return nil, nil, fmt.Errorf("it is longer than %d bytes", maxLength)
	}
	left, right, hasResult := strings.Cut(toGoSyntax.Replace(text), "->")
	left = strings.TrimSpace(left)
	if strings.HasPrefix(left, "(") && strings.HasSuffix(left, ")") {
		left = left[1 : len(left)-1]
	}
	params, err = parseList(left)
	if err != nil {
		return nil, nil, err
	}
	if !hasResult {
		return params, nil, nil
	}
	results, err := parseList(right)
	if err != nil {
		return nil, nil, err
	}
	if len(results) != 1 {
		return nil, nil, errors.New("one type must follow ->")
	}
	return params, &results[0], nil
}

// parseList reads types with commas between them, by parsing them as the arguments of a call in Go.
func parseList(text string) ([]annotation, error) {
	tree, err := parser.ParseExpr("f(" + wrapParts.Replace(text) + ")")
	call, isCall := tree.(*ast.CallExpr)
	// A text such as "int)(str" makes a call too, but not one of f.
	if err != nil || !isCall || types.ExprString(call.Fun) != "f" {
		return nil, fmt.Errorf("%q is not a list of Python types", strings.TrimSpace(text))
	}
	return annotationsOf(call.Args...)
}

func annotationsOf(trees ...ast.Expr) ([]annotation, error) {
	list := make([]annotation, len(trees))
	for i, tree := range trees {
		a, err := annotationOf(tree)
		if err != nil {
			return nil, err
		}
		list[i] = a
	}
	return list, nil
}

func annotationOf(tree ast.Expr) (annotation, error) {
	switch tree := tree.(type) {
	case *ast.Ident:
		return annotation{name: normalName(tree.Name)}, nil
	case *ast.BasicLit: // the type code in array['b']
		return annotation{name: strings.Trim(tree.Value, `'"`)}, nil
	case *ast.SelectorExpr: // typing.List
		return annotationOf(tree.Sel)
	case *ast.IndexExpr: // dict[_(str, int)]
		parts, isCall := tree.Index.(*ast.CallExpr)
		if isCall && types.ExprString(parts.Fun) == "_" && len(parts.Args) > 0 {
			return subscripted(tree.X, parts.Args...)
		}
	case *ast.BinaryExpr:
		if tree.Op == token.OR {
			parts, err := annotationsOf(tree.X, tree.Y)
			return annotation{name: unionName, parts: parts}, err
		}
	}
	return annotation{}, fmt.Errorf("%s is not a Python type", unwrapParts.Replace(types.ExprString(tree)))
}

// normalName returns our spelling of a name, such as "list" for List or Sequence.
func normalName(name string) string {
	lower := strings.ToLower(name)
	if synonym, ok := synonyms[lower]; ok {
		return synonym
	}
	if len(lower) == 1 {
		return name // It is an array's type code, in which case matters.
	}
	return lower
}

// subscripted returns the annotation for base[indices...].
func subscripted(base ast.Expr, indices ...ast.Expr) (annotation, error) {
	generic, err := annotationOf(base)
	if err != nil {
		return annotation{}, err
	}
	parts, err := annotationsOf(indices...)
	if err != nil {
		return annotation{}, err
	}
	if generic.name == "optional" {
		return annotation{name: unionName, parts: append(parts, annotation{name: "None"})}, nil
	}
	return annotation{name: generic.name, parts: parts}, nil
}

// String returns the annotation as Python writes it.
func (a annotation) String() string {
	parts := make([]string, len(a.parts))
	for i, part := range a.parts {
		parts[i] = part.String()
	}
	switch {
	case a.name == unionName:
		return strings.Join(parts, " | ")
	case a.name == ellipsisName:
		return "..."
	case len(parts) == 0:
		return a.name
	}
	return a.name + "[" + strings.Join(parts, ", ") + "]"
}

// part returns one of the parts, or object where it is left out.
func (a annotation) part(i int) annotation {
	if i < len(a.parts) {
		return a.parts[i]
	}
	return annotation{name: "object"}
}

// isFixedTuple reports whether it is a tuple with a type for each field, and not tuple[int, ...] or a bare tuple.
func (a annotation) isFixedTuple() bool {
	return a.name == "tuple" && len(a.parts) > 0 && a.part(1).name != ellipsisName
}
