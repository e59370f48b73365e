import LeanDiff
open LeanDiff

/-- Its divergence is dismissed. -/
@[model "abs"] def dismissed (n : Int) : Int := n

/-- Its divergence is confirmed, so it has a record. -/
@[model "operator.floordiv"] def confirmed (a b : Int) : Py Int :=
  if b = 0 then raise "ValueError" "no quotient" else pure (a.fdiv b)

/-- It panics, and nobody has decided about that. -/
@[model "operator.not_"] def panics (b : Bool) : Bool := if b then panic! "unfinished" else true

/-- It is mended before the sweep, which closes its finding. -/
@[model "operator.invert"] def mended (n : Int) : Int := -n - 1

/-- The sweep is the first to run it, and writes its record. -/
@[model "sorted" (promisedBy := "a test")] def promised (xs : List Int) := xs

/-- It is right, and the statement about it is false. -/
@[model "operator.pos"] def same (n : Int) : Int := n

@[property] def same_nonneg : Prop := ∀ n, 0 ≤ same n
