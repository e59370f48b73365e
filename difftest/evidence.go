package difftest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// requiredValues is how many of the inputs must return a value for a pass.
const requiredValues = 1000

const remedyForLimits = "bound the large arguments with an option such as (domain := fun n => n ≤ 5000)"

// maxWitness is how much of an input or a result a problem shows.
const maxWitness = 300

// addProblem notes a problem, with the trial that shows it, if there is one.
func (r *run) addProblem(procedure string, shown *trial, witness, remedy string) {
	if slices.ContainsFunc(r.report.Problems, func(p Problem) bool { return p.Procedure == procedure }) {
		return
	}
	if shown != nil {
		witness += "; on (" + clip(strings.Join(shown.input.Literals(), ", ")) + ") "
		if r.Against.hasModel() {
			witness += "the model " + clip(phrase(shown.model)) + ", and "
		}
		witness += "CPython " + clip(phrase(shown.python))
	}
	// A search gives no verdict, but a crash that does not recur is still worth a look.
	if r.IsSearch && procedure != "interrupted" && (shown == nil || shown.fault.kind != Crash) {
		if !slices.ContainsFunc(r.report.Notes, func(note string) bool { return strings.HasPrefix(note, procedure) }) {
			r.report.Notes = append(r.report.Notes, procedure+": "+witness)
		}
		return
	}
	r.report.Problems = append(r.report.Problems, Problem{Procedure: procedure, Witness: witness, Remedy: remedy})
}

func phrase(result *value.Result) string {
	if result.Status == value.Returned {
		return "returns " + result.String()
	}
	return result.String()
}

func clip(text string) string {
	if len(text) > maxWitness {
		return strings.ToValidUTF8(text[:maxWitness], "") + "..."
	}
	return text
}

// weigh adds a problem for each way in which the evidence falls short of a pass.
func (r *run) weigh() {
	counts := r.report.Counts
	if r.report.Interrupted {
		r.addProblem("interrupted", nil, fmt.Sprintf("the run was interrupted after %d inputs", counts.Distinct), "run it again")
		return
	}
	if len(r.report.Findings) > 0 || r.IsSearch || r.sourced.unrun > 0 {
		return
	}
	if counts.Refused > 0 {
		r.addProblem("refused", nil, fmt.Sprintf("on %d inputs the callable would have reached the network, another process or your files", counts.Refused),
			"narrow the domain, or make `call` keep to the worker's own directory")
		return
	}
	inside := counts.Drawn - counts.Outside
	// A small domain stands on all its inputs, so none may be lost to a limit.
	isSmallDomain := r.report.Exhausted && counts.Distinct < RequiredInputs
	if counts.Limited*100 > inside || counts.Limited > 0 && (isSmallDomain || r.cutShort) {
		r.addProblem("input-limits", r.firstLimit, fmt.Sprintf("%d of %d inputs ended in a limit of time, memory or fuel", counts.Limited, inside), remedyForLimits)
		return
	}
	switch {
	case isSmallDomain:
	case counts.Distinct < min(r.options.Cases, RequiredInputs):
		r.addProblem("too-few-inputs", nil, fmt.Sprintf("only %d of %d drawn inputs could be compared, and a pass needs %d", counts.Distinct, counts.Drawn, RequiredInputs),
			"widen the domain; or, if it is small, state it with plain bounds on numbers and lengths, so that it can be exhausted")
		return
	case counts.Distinct < RequiredInputs:
		r.addProblem("too-few-inputs", nil, fmt.Sprintf("%d inputs were compared, and a pass needs %d", counts.Distinct, RequiredInputs),
			"run without --cases")
		return
	}
	if needed := map[bool]int{true: 1, false: requiredValues}[isSmallDomain]; counts.Returned < needed {
		r.addProblem("too-few-values", nil, fmt.Sprintf("%d of %d inputs returned a value, and a pass needs %d", counts.Returned, counts.Distinct, needed),
			"give examples that succeed, with (examples := [...]), or narrow the domain; one of under 50,000 inputs is exhausted, and needs only one")
	}
}
