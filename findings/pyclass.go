package findings

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// pyclass is a class whose instances a reproducer reads by their fields, as the worker did.
type pyclass struct {
	value.Pyclass
	// Text is what stands for it in a value.
	Text string
}

// Pyclasses returns the classes of the instances in the finding's calls and results.
func (r *reproducer) Pyclasses() []pyclass {
	texts := pyclassesOf(r.Input, r.Expected, r.Observed)
	if r.Falsehood != nil {
		for _, answer := range r.Falsehood.Answers {
			texts = append(texts, pyclassesOf(answer.Input, answer.Result)...)
		}
	}
	slices.Sort(texts)
	var classes []pyclass
	for _, text := range slices.Compact(texts) {
		// The name is pasted into the script as it is.
		if class, ok := value.ParsePyclass(text); ok && dottedName.MatchString(class.Name) {
			classes = append(classes, pyclass{Pyclass: class, Text: text})
		}
	}
	return classes
}

func pyclassesOf(in value.Input, results ...value.Result) []string {
	values := in.Args()
	for _, result := range results {
		values = append(values, result.Value, result.After, result.Exception.Instance)
	}
	var texts []string
	for _, v := range values {
		texts = append(texts, v.Pyclasses()...)
	}
	return texts
}
