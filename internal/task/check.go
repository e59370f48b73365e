package task

import (
	"context"
	_ "embed"
	"fmt"
)

//go:embed lean/Check.lean
var checkProgram string

// checkRequest is what checkProgram is given.
type checkRequest struct {
	Modules  []checkedModule `json:"modules"`
	Models   []string        `json:"models"`
	WithCode bool            `json:"withCode"`
}

// checkedModule is one source of a task.
type checkedModule struct {
	// Reference and Submission have the compiled files of its imports and of itself.
	Reference  []string `json:"reference"`
	Submission []string `json:"submission"`
	// Asked names the declarations whose bodies are holes.
	Asked []string `json:"asked"`
}

// declaration is a model or a statement whose body a task asks for.
type declaration struct{ file, name string }

// kernelReport is what checkProgram says of a declaration.
type kernelReport struct {
	Name string
	// Refusal is empty if the declaration is accepted.
	Refusal string
	// HasSignature is set if it says what the reference's says, whatever its body.
	HasSignature bool
	Disputes     []dispute
}

// dispute is a theorem of the solver's that a statement is wrong. Its Refusal is empty if it is accepted.
type dispute struct{ Kind, Refusal string }

// check compares a build's declarations with the reference's, and has the kernel replay them. It returns a report for
// every hole for code or a proof.
func (t *task) check(ctx context.Context, reference, submitted *build) (map[declaration]kernelReport, error) {
	request := checkRequest{Models: t.modelNames(), WithCode: t.Mode == Code}
	var asked []declaration
	for i, s := range t.sources {
		names := s.holeNames(proofHole, codeHole)
		module := checkedModule{Reference: reference.oleans[i], Submission: submitted.oleans[i], Asked: names}
		request.Modules = append(request.Modules, module)
		for _, name := range names {
			asked = append(asked, declaration{file: s.path, name: name})
		}
	}
	var reply []kernelReport
	if err := submitted.lean.Ask(ctx, checkProgram, nil, request, &reply); err != nil {
		return nil, fmt.Errorf("the kernel's replay did not finish: %w\n  raise --timeout or --memory-mb", err)
	}
	// A missing report would read as an acceptance.
	if len(reply) != len(asked) {
		return nil, fmt.Errorf("the kernel's replay told of %d declarations, of %d", len(reply), len(asked))
	}
	reports := map[declaration]kernelReport{}
	for i, d := range asked {
		reports[d] = reply[i]
	}
	return reports, nil
}
