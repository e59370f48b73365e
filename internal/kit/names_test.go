package kit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

func TestEveryNameInTheSourceHasAProcedure(t *testing.T) {
	kit, names := builtIns(t), map[string]bool{}
	for _, nodes := range packages(t, "../..") {
		for _, name := range namesIn(nodes) {
			names[name] = true
		}
	}
	for name := range names {
		if _, err := kit.Find(name); err != nil {
			t.Error(err)
		}
	}
	// This also shows that the search finds them.
	for _, p := range kit {
		for _, name := range append(p.Covers, p.Defective.Procedure) {
			if !names[name] {
				t.Errorf("%s speaks of %s, which nothing reports", p.ID, name)
			}
		}
	}
}

func TestProceduresReferToOnesThatExist(t *testing.T) {
	kit := builtIns(t)
	for _, p := range kit {
		for _, match := range regexp.MustCompile("`([a-z]+(?:-[a-z]+)+)`").FindAllStringSubmatch(p.Text, -1) {
			if _, err := kit.Find(match[1]); err != nil && match[1] != "model-fault" {
				t.Errorf("%s: %v", p.ID, err)
			}
		}
	}
}

// packages returns every node of each package's source, but for tests and the kit itself.
func packages(t *testing.T, root string) map[string][]ast.Node {
	nodes := map[string][]ast.Node{}
	testenv.Check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && (entry.Name()[0] == '.' || entry.Name() == "kit") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			nodes[filepath.Dir(path)] = slices.AppendSeq(nodes[filepath.Dir(path)], ast.Preorder(file))
		}
		return err
	}))
	return nodes
}

// namesIn returns the strings that a package puts in a field, variable or parameter called procedure,
// directly or through a constant or a table.
func namesIn(nodes []ast.Node) (names []string) {
	declared, parameters := map[string]ast.Expr{}, map[string]int{}
	for _, node := range nodes {
		switch n := node.(type) {
		case *ast.ValueSpec:
			for i, v := range n.Values {
				declared[n.Names[i].Name] = v
			}
		case *ast.FuncDecl:
			var all []*ast.Ident
			for _, field := range n.Type.Params.List {
				all = append(all, field.Names...)
			}
			if i := slices.IndexFunc(all, func(name *ast.Ident) bool { return isProcedure(name) }); i >= 0 {
				parameters[n.Name.Name] = i
			}
		}
	}
	var collect func(ast.Expr)
	collect = func(e ast.Expr) {
		switch e := e.(type) {
		case *ast.BasicLit:
			name, _ := strconv.Unquote(e.Value)
			names = append(names, name)
		case *ast.Ident:
			collect(declared[e.Name])
		case *ast.IndexExpr:
			collect(e.X)
		case *ast.KeyValueExpr:
			collect(e.Value)
		case *ast.CompositeLit:
			for _, element := range e.Elts {
				collect(element)
			}
		}
	}
	for _, node := range nodes {
		switch n := node.(type) {
		case *ast.KeyValueExpr:
			if isProcedure(n.Key) {
				collect(n.Value)
			}
		case *ast.AssignStmt:
			if i := slices.IndexFunc(n.Lhs, isProcedure); i >= 0 && i < len(n.Rhs) {
				collect(n.Rhs[i])
			}
		case *ast.CallExpr:
			if i, ok := parameters[lastName(n.Fun)]; ok && i < len(n.Args) {
				collect(n.Args[i])
			}
		}
	}
	return names
}

func isProcedure(e ast.Expr) bool { return strings.EqualFold(lastName(e), "procedure") }

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
