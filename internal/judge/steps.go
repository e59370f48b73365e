package judge

// This file compares the first steps of two iterators.

import "github.com/leandiff/leandiff/value"

// stepsCause says how the first steps of two iterators differ, at the first step where they do. It is empty if they do
// not, or if one is no value.Steps. It has no step's number, so that shrinking can move the fault to an earlier one.
func (c comparator) stepsCause(model, python value.Value) string {
	if model == python {
		return ""
	}
	modelOutcomes, modelPulls, isModelLazy := model.Steps()
	pythonOutcomes, pythonPulls, isPythonLazy := python.Steps()
	switch {
	case !isModelLazy || !isPythonLazy || len(pythonPulls) != len(modelPulls):
		return ""
	case modelPulls[0].Len() != pythonPulls[0].Len():
		return c.modelName + " does not count the pulls of each iterator argument"
	case modelPulls[0] != pythonPulls[0]:
		return "the pulls of the call itself differ"
	}
	for i, outcome := range modelOutcomes {
		if !sameValue(outcome, pythonOutcomes[i]) {
			return c.outcomeCause(outcome, pythonOutcomes[i])
		}
		if modelPulls[i+1] != pythonPulls[i+1] {
			return "the pulls after a step differ"
		}
	}
	return ""
}

// outcomeCause says how two unequal outcomes of a step differ.
func (c comparator) outcomeCause(model, python value.Value) string {
	modelException, modelRaises := model.RaisedStep()
	pythonException, pythonRaises := python.RaisedStep()
	switch {
	case !modelRaises && !pythonRaises:
		return "an item differs"
	case modelRaises && pythonRaises && namesClass(modelException.Class, pythonException.Class):
		return "the message of " + pythonException.Class + " differs at a step"
	}
	return "at a step " + c.pythonName + " " + stepEnding(python) + ", " + c.modelName + " " + stepEnding(model)
}

func stepEnding(outcome value.Value) string {
	if exception, hasRaised := outcome.RaisedStep(); hasRaised {
		return "raises " + exception.Class
	}
	return "yields"
}

// sameRaisedStep compares the outcomes of two steps that raised, as any exceptions are compared.
func sameRaisedStep(model, python value.Value) bool {
	modelException, modelRaises := model.RaisedStep()
	pythonException, pythonRaises := python.RaisedStep()
	return modelRaises && pythonRaises && sameException(modelException, pythonException)
}

// lastStep returns the last of an iterator's first steps, with no message. Any other value is returned as it is.
//
// That step is all that an audit takes from the answer to an input. Each earlier one is the answer to an input of its
// own, which has fewer steps.
func lastStep(v value.Value) value.Value {
	outcomes, pulls, ok := v.Steps()
	if !ok || len(outcomes) == 0 {
		return v
	}
	outcome := outcomes[len(outcomes)-1]
	if exception, hasRaised := outcome.RaisedStep(); hasRaised {
		exception.Message = value.NewNone()
		outcome = value.NewRaisedStep(exception)
	}
	return value.NewContainer(value.Tuple, outcome, pulls[len(outcomes)])
}
