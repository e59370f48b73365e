import LeanDiff

-- BEGIN helpers negated
-- END helpers negated
/-- The model that is reviewed, and exported as a task. -/
@[model "operator.neg"] def negated (n : Int) : Int
-- BEGIN code negated
  := sorry
-- END code negated

-- BEGIN helpers negated_cancels
-- END helpers negated_cancels
@[property] theorem negated_cancels (n : Int) : negated n + n = 0
-- BEGIN proof negated_cancels
  := sorry
-- END proof negated_cancels
