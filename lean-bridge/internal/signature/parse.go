// Package signature reads a model's `signature` option, and converts between
// the Python values that it names and those that the model's Lean types stand for.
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

// annotation is a Python type: a name and its parameters. A union is named "|".
type annotation struct {
	name  string
	parts []annotation
}

const ellipsis = "Ellipsis"

// synonyms maps the other spellings that people use, in lower case, to ours.
var synonyms = map[string]string{
	"any": "object", "none": "None", "nonetype": "None", "ellipsis": ellipsis, "union": "|",
	"iter": "iterator", "iterable": "iterator", "sequence": "list",
}

// parse reads "bytes, int -> str". The result is nil where there is no arrow.
func parse(text string) (params []annotation, result *annotation, err error) {
	if len(text) > maxLength {
		return nil, nil, fmt.Errorf("it is longer than %d bytes", maxLength)
	}
	// Python's annotations are Go expressions, but for these.
	text = strings.NewReplacer("...", ellipsis, "→", "->", "\n", " ", "\r", " ").Replace(text)
	left, right, hasResult := strings.Cut(text, "->")
	if left = strings.TrimSpace(left); strings.HasPrefix(left, "(") && strings.HasSuffix(left, ")") {
		left = left[1 : len(left)-1]
	}
	if params, err = parseList(left); err != nil || !hasResult {
		return params, nil, err
	}
	results, err := parseList(right)
	if err == nil && len(results) != 1 {
		err = errors.New("one type must follow ->")
	}
	if err != nil {
		return nil, nil, err
	}
	return params, &results[0], nil
}

func parseList(text string) ([]annotation, error) {
	tree, err := parser.ParseExpr("f(" + text + ")")
	call, ok := tree.(*ast.CallExpr)
	if err != nil || !ok {
		return nil, fmt.Errorf("%q is not a list of Python types", strings.TrimSpace(text))
	}
	return convertAll(call.Args...)
}

func convertAll(trees ...ast.Expr) ([]annotation, error) {
	list := make([]annotation, len(trees))
	for i, tree := range trees {
		var err error
		if list[i], err = convert(tree); err != nil {
			return nil, err
		}
	}
	return list, nil
}

func convert(tree ast.Expr) (annotation, error) {
	switch tree := tree.(type) {
	case *ast.Ident:
		name := strings.ToLower(tree.Name)
		if synonym, ok := synonyms[name]; ok {
			name = synonym
		} else if len(name) == 1 {
			name = tree.Name // an array's type code
		}
		return annotation{name: name}, nil
	case *ast.BasicLit:
		return annotation{name: strings.Trim(tree.Value, `'"`)}, nil
	case *ast.SelectorExpr:
		return convert(tree.Sel)
	case *ast.IndexExpr:
		return subscript(tree.X, tree.Index)
	case *ast.IndexListExpr:
		return subscript(tree.X, tree.Indices...)
	case *ast.BinaryExpr:
		if tree.Op == token.OR {
			return subscript(ast.NewIdent("union"), tree.X, tree.Y)
		}
	}
	return annotation{}, fmt.Errorf("%s is not a Python type", types.ExprString(tree))
}

func subscript(base ast.Expr, indices ...ast.Expr) (annotation, error) {
	a, err := convert(base)
	if err != nil {
		return a, err
	}
	if a.parts, err = convertAll(indices...); a.name == "optional" {
		a = annotation{"|", append(a.parts, annotation{name: "None"})}
	}
	return a, err
}

func (a annotation) String() string {
	parts := make([]string, len(a.parts))
	for i, part := range a.parts {
		parts[i] = part.String()
	}
	switch {
	case a.name == "|":
		return strings.Join(parts, " | ")
	case a.name == ellipsis:
		return "..."
	case len(parts) == 0:
		return a.name
	}
	return a.name + "[" + strings.Join(parts, ", ") + "]"
}

// part returns a parameter of the type, or object where it is left out.
func (a annotation) part(i int) annotation {
	if i < len(a.parts) {
		return a.parts[i]
	}
	return annotation{name: "object"}
}
