package difftest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/protocol"
)

// RequiredInputs is how many distinct inputs both sides must answer for a pass.
const RequiredInputs = 50_000

// requiredValues is how many of the inputs must return a value for a pass, unless all that do were found.
// Inputs that raise mostly test the checks of the arguments, and not what is computed.
const requiredValues = 1000

// leastSearched is how many inputs a search must get through, where slowness is what keeps it from more. It is as many
// as must meet a statement's hypotheses.
const leastSearched = 100

// maxShown is how many bytes of an input or a result a problem shows, so that it stays a few lines long.
const maxShown = 300

// The values of Problem.Procedure.
const (
	procedureAnswerVaries = "answer-varies"
	procedureDoesNotRecur = "does-not-recur"
	procedureInputLimits  = "input-limits"
	procedureInterrupted  = "interrupted"
	procedureModelStalls  = "model-stalls"
	procedureRefused      = "refused"
	procedureScriptError  = "script-error"
	procedureTooFewInputs = "too-few-inputs"
	procedureTooFewValues = "too-few-values"
	procedureUndefined    = "often-undefined"
)

const remedyForLimits = "bound the large arguments with an option such as (domain := fun n => n ≤ 5000)"

// shortfall is a way in which the evidence falls short. The run's purpose makes it a Problem or a note.
type shortfall struct {
	procedure, text, remedy string
	// example, if set, is an input that shows it.
	example *execution
}

// weigh ends the report, with a problem for each way in which the evidence falls short of a pass.
func (r *run) weigh() {
	for _, s := range r.supply.conclude(&r.report, r.cutShort) {
		r.addShortfall(s)
	}
	if r.report.Interrupted {
		r.addShortfall(&shortfall{
			procedure: procedureInterrupted,
			text:      fmt.Sprintf("the run was interrupted after %d inputs", r.report.Counts.Distinct),
			remedy:    "run it again",
		})
		return
	}
	if len(r.report.Findings) > 0 || r.supply.isBroken() {
		return
	}
	gathered := evidence{
		Counts:          r.report.Counts,
		cases:           r.options.Cases,
		exhausted:       r.report.Exhausted,
		cutShort:        r.cutShort,
		foundAllValues:  r.supply.hasFoundAllValues(),
		simplestLimited: r.simplestLimited,
		simplestGarbled: r.simplestGarbled,
	}
	if s := r.purpose.weigh(gathered); s != nil {
		r.addShortfall(s)
	}
}

// evidence is what a run with no finding has to show for a pass.
type evidence struct {
	Counts
	// cases is how many inputs were asked for.
	cases               int
	exhausted, cutShort bool
	// foundAllValues is set if no more inputs seem to return a value than were found.
	foundAllValues  bool
	simplestLimited *execution
	simplestGarbled *execution
}

// shortfall returns the first way in which the evidence falls short, or nil.
// An earlier one often brings about the later ones, so those would only mislead.
func (e evidence) shortfall() *shortfall {
	return firstShortfall(e.brokenReplies, e.refusals, e.limits, e.undefined, e.tooFewInputs, e.tooFewValues)
}

func firstShortfall(checks ...func() *shortfall) *shortfall {
	for _, check := range checks {
		if s := check(); s != nil {
			return s
		}
	}
	return nil
}

// isSmallDomain reports whether every input was tried, and there are fewer than a pass needs otherwise.
func (e evidence) isSmallDomain() bool { return e.exhausted && e.Distinct < RequiredInputs }

// brokenReplies allows none. A worker replies once for a whole batch, so any input of that may be the cause.
func (e evidence) brokenReplies() *shortfall {
	if e.simplestGarbled == nil {
		return nil
	}
	return &shortfall{
		procedure: procedureRefused,
		text:      "CPython's worker sent a broken reply",
		example:   e.simplestGarbled,
		remedy:    "keep the callable from writing to file descriptors that it did not open, or from closing them",
	}
}

func (e evidence) refusals() *shortfall {
	if e.Refused == 0 {
		return nil
	}
	const text = "on %d inputs the callable would have reached the network, another process or your files"
	return &shortfall{
		procedure: procedureRefused,
		text:      fmt.Sprintf(text, e.Refused),
		remedy:    "narrow the domain, or make `call` keep to the worker's own directory",
	}
}

func (e evidence) limits() *shortfall {
	// A small domain stands on all its inputs, so none may be lost. In a run that was cut short, limits are the reason.
	allowsNone := e.isSmallDomain() || e.cutShort
	isTooMany := e.exceedsLimitShare(e.Limited) || allowsNone && e.Limited > 0
	if !isTooMany {
		return nil
	}
	return e.lostToLimits()
}

// hardlyRan is the least that is asked of a search: limits must not have left it with only a handful of inputs.
func (e evidence) hardlyRan() *shortfall {
	switch {
	case e.Distinct >= leastSearched:
		return nil
	case e.Limited > e.Distinct:
		return e.lostToLimits()
	case e.cutShort:
		return &shortfall{
			procedure: procedureInputLimits,
			text:      fmt.Sprintf("it is so slow that only %d inputs were answered", e.Distinct),
			example:   e.simplestLimited,
			remedy:    remedyForLimits,
		}
	}
	return nil
}

func (e evidence) lostToLimits() *shortfall {
	remedy := remedyForLimits
	if e.Endless > 0 {
		remedy = protocol.EndlessRemedy + "; or else " + remedy
	}
	return &shortfall{
		procedure: procedureInputLimits,
		text:      fmt.Sprintf("%d of %d inputs ended in a limit of time, memory or fuel", e.Limited, e.inside()),
		example:   e.simplestLimited,
		remedy:    remedy,
	}
}

// undefined allows a tenth of the inputs. Undefined behaviour is rare in CPython, so a model that predicts more has
// most likely left a case uncopied.
func (e evidence) undefined() *shortfall {
	if e.Undefined*10 <= e.inside() {
		return nil
	}
	const text = "the model answers PyErr.undefined on %d of %d inputs, and a pass allows a tenth"
	return &shortfall{
		procedure: procedureUndefined,
		text:      fmt.Sprintf(text, e.Undefined, e.inside()),
		remedy:    "say what CPython does on them, or shut them out with a domain",
	}
}

func (e evidence) tooFewInputs() *shortfall {
	if e.isSmallDomain() || e.Distinct >= RequiredInputs {
		return nil
	}
	if e.Distinct >= e.cases {
		return &shortfall{
			procedure: procedureTooFewInputs,
			text:      fmt.Sprintf("%d inputs were compared, and a pass needs %d", e.Distinct, RequiredInputs),
			remedy:    "run without --cases",
		}
	}
	const text = "only %d of %d drawn inputs could be compared, and a pass needs %d"
	return &shortfall{
		procedure: procedureTooFewInputs,
		text:      fmt.Sprintf(text, e.Distinct, e.Drawn, RequiredInputs),
		remedy: "widen the domain; or, if it is small, state it with plain bounds on numbers and lengths, " +
			"so that it can be exhausted",
	}
}

func (e evidence) tooFewValues() *shortfall {
	needed := requiredValues
	if e.isSmallDomain() {
		needed = 1
	}
	if e.Returned >= needed || e.foundAllValues {
		return nil
	}
	return &shortfall{
		procedure: procedureTooFewValues,
		text:      fmt.Sprintf("%d of %d inputs returned a value, and a pass needs %d", e.Returned, e.Distinct, needed),
		remedy: "give examples that succeed, with (examples := [...]), or narrow the domain; " +
			"one of under 50,000 inputs is exhausted, and needs only one",
	}
}

// addShortfall adds a shortfall to the report, unless one with the same procedure is there.
func (r *run) addShortfall(s *shortfall) {
	if slices.ContainsFunc(r.report.Problems, func(p Problem) bool { return p.Procedure == s.procedure }) {
		return
	}
	witness := s.text
	if s.example != nil {
		witness += "; " + r.describe(s.example)
	}
	if r.purpose.isProblem(s) {
		problem := Problem{Procedure: s.procedure, Witness: witness, Remedy: s.remedy}
		r.report.Problems = append(r.report.Problems, problem)
		return
	}
	if !slices.ContainsFunc(r.report.Notes, func(note string) bool { return strings.HasPrefix(note, s.procedure) }) {
		r.report.Notes = append(r.report.Notes, s.procedure+": "+witness)
	}
}

// describe returns a phrase such as "on (1, 2) the model returns 3, and CPython did not return".
func (r *run) describe(e *execution) string {
	text := "on (" + clip(strings.Join(e.input.Literals(), ", ")) + ") "
	if r.target.Against == AgainstStatement {
		return text + describeStatement(e)
	}
	if r.judge.Profile().HasModel {
		text += "the model " + clip(judge.Phrase(*e.Model)) + ", and "
	}
	return text + "CPython " + clip(judge.Phrase(*e.CPython))
}

// describeStatement says what came of a statement. Its side's results only stand for that, and are not CPython's own.
func describeStatement(e *execution) string {
	if e.Fault.Found() {
		return "the statement was false"
	}
	return "the statement was not decided"
}

func clip(text string) string {
	if len(text) > maxShown {
		return strings.ToValidUTF8(text[:maxShown], "") + "..."
	}
	return text
}
