import LeanDiff
open LeanDiff

/-! Pairs of models that differ only in who answers for one step: Lean, or CPython as an assumed callee. -/

@[cpython "operator.add"] opaque pyAdd (a b : Int) : Int
@[cpython "ord"] opaque pyOrd (char : PyStr) : Nat

@[model "operator.sub"] def Copied.perInput (a b : Int) : Int := a + -b
@[model "operator.sub"] def Assuming.perInput (a b : Int) : Int := pyAdd a (-b)

@[model "str.isascii"] def Copied.perCharacter (text : PyStr) : Bool := text.codePoints.countP (· ≥ 128) = 0
@[model "str.isascii"] def Assuming.perCharacter (text : PyStr) : Bool :=
  text.codePoints.countP (fun c => pyOrd ⟨[c]⟩ ≥ 128) = 0
