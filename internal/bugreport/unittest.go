package bugreport

import (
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
	head := []string{"import unittest"}
	var methods, names []string
	for _, b := range bugs {
		test := b.draft.Test
		if test == nil {
			test = b.fallback()
		}
		head = append(head, test.Head...)
		title := strings.ReplaceAll(oneLine(b.plainTitle()), "`", "")
		name := testName(title, names)
		names = append(names, name)
		methods = append(methods, fmt.Sprintf("    def %s(self):\n        # %s\n%s", name, title, test.Body))
	}
	return fmt.Sprintf(testModule, layOutHead(head), strings.Join(methods, "\n\n"))
}

const testModule = `%s


class RegressionTests(unittest.TestCase):

%s


if __name__ == '__main__':
    unittest.main()
`

// testName returns a name for a test from the first words of its title. It is none of those that are taken.
func testName(title string, taken []string) string {
	words := nameWord.FindAllString(strings.ReplaceAll(strings.ToLower(title), "'s ", " "), maxNameWords)
	name := danglingWords.ReplaceAllString("test_"+strings.Join(words, "_"), "")
	for slices.Contains(taken, name) {
		name += fmt.Sprint("_", len(taken)+1)
	}
	return name
}

// layOutHead returns the top of a module, with each statement once: plain imports, other imports, and then the rest.
func layOutHead(statements []string) string {
	var imports, fromImports, definitions []string
	for _, statement := range distinct(statements) {
		switch {
		case strings.HasPrefix(statement, "import "):
			imports = append(imports, statement)
		case strings.HasPrefix(statement, "from "):
			fromImports = append(fromImports, statement)
		default:
			definitions = append(definitions, statement)
		}
	}
	slices.Sort(imports)
	slices.Sort(fromImports)
	allImports := strings.Join(append(imports, fromImports...), "\n")
	return strings.Join(append([]string{allImports}, definitions...), "\n\n")
}

func literal(text string) string { return value.NewStr([]rune(text)).String() }

// fallbackBody takes the literals of a reproducer and of its marker.
const fallbackBody = `        code = %s
        with tempfile.TemporaryDirectory() as cwd:
            child = subprocess.run([sys.executable, '-I', '-c', code], cwd=cwd, timeout=120,
                                   capture_output=True, text=True, errors='replace')
        lines = [line.strip() for line in f'{child.stdout}\n{child.stderr}'.splitlines()]
        self.assertNotIn(%s, lines)
        # A reproducer that breaks, or cannot tell, shows no fix.
        self.assertIn(child.returncode, (0, 1), child.stdout)
        self.assertNotIn('File "', child.stderr)`

// fallback returns the test that runs the record's own reproducer in a child.
func (b *Bug) fallback() *testCase {
	return &testCase{
		Head: []string{"import subprocess", "import sys", "import tempfile"},
		Body: fmt.Sprintf(fallbackBody, codeLiteral(b.record.Reproducer), literal("REPRODUCED "+b.ID)),
	}
}

// codeLiteral returns a script as a Python string: a raw one if that can hold it, and else one piece for each line.
func codeLiteral(code string) string {
	fitsRaw := !strings.Contains(code, "'''") && strings.HasSuffix(code, "\n") && printable(code) == code
	if fitsRaw {
		return "r'''" + code + "'''"
	}
	const margin = "            "
	var pieces strings.Builder
	for piece := range strings.Lines(code) {
		pieces.WriteString(margin + literal(piece) + "\n")
	}
	return "(\n" + pieces.String() + margin + "'')"
}

// checkFallback warns if that test does not fail on an interpreter that has the fault.
func (b *Bug) checkFallback(ctx context.Context, python string) error {
	files := map[string]string{"test_report.py": Unittest([]*Bug{b})}
	exit, _, err := pythonRun{python: python, files: files}.run(ctx, "-I", "test_report.py")
	if err != nil {
		return err
	}
	if !strings.Contains(exit.Stderr, "FAILED (failures=1)") {
		b.warnf("its test does not fail as it should, though the fault is there")
	}
	return nil
}
