import LeanDiff.Assumed
import LeanDiff.Quantifier
import LeanDiff.Run
import LeanDiff.Meta.Deriving
import LeanDiff.Meta.Manifest

/-!
# LeanDiff

Mark a definition with `@[model "math.isqrt"]`, and `leandiff run` tests it against CPython.

This module declares nothing. A running model swaps its initializer for those of `LeanDiff.Quantifier` and
`LeanDiff.Assumed`, which spares it the start-up of Lean's elaborator.
-/
