package kit

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/trial"
)

// A text is refused with one of its lines and a remedy, or else it gives a procedure that can be checked.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add(strings.ReplaceAll(sample, "~~~", "```") + "## Before\r\n````lean\r\n```\r\n````\r\n")
	f.Add("---\n---\n")
	f.Add("---\nversion: &v 1\ntitle: *v\ncovers: [a, {b: c}]\n---\n")
	f.Add("---\n\u2028\u2028\u0085\u2029\u2029a: b\n---")
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(lineEnds.Replace(text), "\n")
		p, fault := parse("mine", text)
		if fault != nil {
			// What is missing may be reported just past the last line.
			if fault.line < 1 || fault.line > len(lines)+1 || fault.cause == "" || fault.remedy == "" {
				t.Fatalf("got %+v for %d lines", fault, len(lines))
			}
			return
		}
		expectsAFault := p.Defective.Verdict == trial.Fail || p.Defective.Verdict == trial.Concerns
		if p.Version < 1 || p.Title == "" || p.Command == "" || !expectsAFault || p.Defective.Procedure == "" {
			t.Fatalf("the front matter gave %+v", p)
		}
		if p.examples[defective] == "" || p.examples[clean] == "" {
			t.Fatalf("an example is missing from %q", p.examples)
		}
		for section, example := range p.examples {
			for i, line := range strings.Split(example, "\n") {
				if line != "" && line != lines[i] {
					t.Fatalf("line %d is %q in the example of %s, and %q in the file", i+1, line, section, lines[i])
				}
			}
		}
	})
}
