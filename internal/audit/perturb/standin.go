package perturb

import (
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// standInConstants is how many constants are tried. The simplest inputs give the likeliest ones, such as 0 and [].
const standInConstants = 4

// StandIn is a function so simple that the model's side can answer as it, with no help from Go.
type StandIn struct {
	// Text completes the words "a function that".
	Text    string
	Answers bridge.StandIn
}

// StandIns returns functions that return an argument, return a constant, or always raise. Those that return come
// twice, the second time raising where the model does: a statement about the exceptions alone catches the first sort.
func StandIns(samples []bridge.Call, model *bridge.Model) []StandIn {
	unnamed := value.Exception{Class: "Exception", Message: value.NewNone()}
	alwaysRaises := StandIn{
		Text:    "always raises " + unnamed.Class,
		Answers: bridge.StandIn{Constant: value.Result{Status: value.Raised, Exception: unnamed}},
	}
	simple := slices.Concat(argumentStandIns(model), constantStandIns(samples, model.Stateful))

	var always, raisingAlike []StandIn
	for _, s := range simple {
		always = append(always, StandIn{Text: "always " + s.Text, Answers: s.Answers})
		if s.Answers.Constant.Status != value.Raised {
			s.Text = "raises as the model does, and otherwise " + s.Text
			s.Answers.RaisesAlike = true
			raisingAlike = append(raisingAlike, s)
		}
	}
	return slices.Concat(always, raisingAlike, []StandIn{alwaysRaises})
}

func argumentStandIns(model *bridge.Model) []StandIn {
	var standIns []StandIn
	for i := range model.Params {
		standIns = append(standIns, StandIn{
			Text:    fmt.Sprint("returns its argument ", i+1),
			Answers: bridge.StandIn{Argument: i + 1},
		})
	}
	return standIns
}

// constantStandIns give the first few values that the samples return, and each class of exception that they raise.
func constantStandIns(samples []bridge.Call, isStateful bool) []StandIn {
	var standIns []StandIn
	values := map[value.Value]bool{}
	classes := map[string]bool{}
	for _, sample := range samples {
		right := sample.Result
		constant := value.Result{Status: right.Status, Value: right.Value, Exception: right.Exception}
		suffix := ""
		switch {
		case right.Status == value.Returned && !values[right.Value] && len(values) < standInConstants:
			values[right.Value] = true
			if isStateful {
				suffix = ", and changes nothing"
			}
		case right.Status == value.Raised && !classes[right.Exception.Class]:
			classes[right.Exception.Class] = true
		default:
			continue
		}
		standIns = append(standIns, StandIn{
			Text:    judge.Phrase(constant) + suffix,
			Answers: bridge.StandIn{Constant: constant},
		})
	}
	return standIns
}
