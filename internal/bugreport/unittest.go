package bugreport

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// maxNameWords is how many words of a title name its test.
const maxNameWords = 8

var (
	nameWord      = regexp.MustCompile(`[a-z0-9]+`)
	danglingWords = regexp.MustCompile(`(_(a|an|the|its|in|on|at|to|of|for|and|but|when|that|with|where|while))+$`)
)

// testCase is one method of a test module.
type testCase struct {
	// Head has the imports and other statements that it needs at the top. Body is indented.
	Head []string
	Body string
}

// Unittest returns a module with a test for each bug, which fails while the fault is there.
func Unittest(bugs []*Bug) string {
	imports, fromImports, definitions := []string{"import unittest"}, []string(nil), []string(nil)
	var methods, names []string
	for _, b := range bugs {
		test := cmp.Or(b.draft.Test, b.fallback())
		for _, statement := range test.Head {
			switch {
			case strings.HasPrefix(statement, "import "):
				imports = append(imports, statement)
			case strings.HasPrefix(statement, "from "):
				fromImports = append(fromImports, statement)
			default:
				definitions = append(definitions, statement)
			}
		}
		title := strings.ReplaceAll(oneLine(b.plainTitle()), "`", "")
		words := nameWord.FindAllString(strings.ReplaceAll(strings.ToLower(title), "'s ", " "), maxNameWords)
		name := danglingWords.ReplaceAllString("test_"+strings.Join(words, "_"), "")
		for slices.Contains(names, name) {
			name += fmt.Sprint("_", len(names)+1)
		}
		names = append(names, name)
		methods = append(methods, fmt.Sprintf("    def %s(self):\n        # %s\n%s", name, title, test.Body))
	}
	slices.Sort(imports)
	slices.Sort(fromImports)
	head := append([]string{strings.Join(slices.Compact(append(imports, fromImports...)), "\n")}, distinct(definitions)...)
	return strings.Join(head, "\n\n") + "\n\n\nclass RegressionTests(unittest.TestCase):\n\n" + strings.Join(methods, "\n\n") +
		"\n\n\nif __name__ == '__main__':\n    unittest.main()\n"
}

func literal(text string) string { return value.NewStr([]rune(text)).String() }

// fallback returns the test that runs the record's own reproducer in a child.
func (b *Bug) fallback() *testCase {
	code := "r'''" + b.record.Reproducer + "'''"
	if text := b.record.Reproducer; strings.Contains(text, "'''") || !strings.HasSuffix(text, "\n") || printable(text) != text {
		code = "(\n"
		for piece := range strings.Lines(text) {
			code += "            " + literal(piece) + "\n"
		}
		code += "            '')"
	}
	return &testCase{[]string{"import subprocess", "import sys", "import tempfile"}, `        code = ` + code + `
        with tempfile.TemporaryDirectory() as cwd:
            child = subprocess.run([sys.executable, '-I', '-c', code], cwd=cwd, timeout=120,
                                   capture_output=True, text=True, errors='replace')
        lines = [line.strip() for line in f'{child.stdout}\n{child.stderr}'.splitlines()]
        self.assertNotIn(` + literal("REPRODUCED "+b.ID) + `, lines)
        # A reproducer that breaks, or cannot tell, shows no fix.
        self.assertIn(child.returncode, (0, 1), child.stdout)
        self.assertNotIn('File "', child.stderr)`}
}

// checkFallback warns if that test does not fail on an interpreter that has the fault.
func (b *Bug) checkFallback(ctx context.Context, python string) error {
	exit, err := runPython(ctx, python, map[string]string{"test_report.py": Unittest([]*Bug{b})}, nil, "-I", "test_report.py")
	if err == nil && !strings.Contains(exit.Stderr, "FAILED (failures=1)") {
		b.warnf("its test does not fail as it should, though the fault is there")
	}
	return err
}
