import LeanDiff

-- BEGIN helpers negated
-- END helpers negated
/-- The model that is reviewed, and exported as a task. -/
@[model "operator.neg"] def negated (n : Int) : Int
-- BEGIN code negated
  := 0 - n
-- END code negated

-- BEGIN helpers negated_cancels
-- END helpers negated_cancels
@[property] theorem negated_cancels (n : Int) : negated n + n = 0
-- BEGIN proof negated_cancels
  := by unfold negated; omega
-- END proof negated_cancels
