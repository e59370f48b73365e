import LeanDiff

/-- The model that is reviewed, and exported as a task. -/
@[model "operator.neg"] def negated (n : Int) : Int := 0 - n

@[property] theorem negated_cancels (n : Int) : negated n + n = 0 := by unfold negated; omega
