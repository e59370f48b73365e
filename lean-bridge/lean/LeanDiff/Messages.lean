import LeanDiff.Value

/-!
Outcomes with the class of each exception, and without its message. `determines%` compares these.

`simp` and `grind` know what each gives for a call that returns, and for one that raises.
-/

open LeanDiff

/-- What a call returns, or the class of what it raises. -/
def Except.withoutMessage [ToPyErr ε] : Except ε α → Except String α
  | .ok a => .ok a
  | .error e => .error (ToPyErr.toPyErr e).cls

/-- What a call returns, or the class of what it raises, and the state that it leaves. -/
def EStateM.Result.withoutMessage [ToPyErr ε] : EStateM.Result ε σ α → EStateM.Result String σ α
  | .ok a s => .ok a s
  | .error e s => .error (ToPyErr.toPyErr e).cls s

namespace LeanDiff

/-- An iterator's items, and the class of what it raised after them. -/
@[simp, grind] def PyIter.withoutMessage (iterator : PyIter α) : List α × Option String :=
  (iterator.items, iterator.error.map (·.cls))

@[simp, grind =] theorem toPyErr_self (e : PyErr) : ToPyErr.toPyErr e = e := (rfl)

@[simp, grind =] theorem withoutMessage_ok [ToPyErr ε] (a : α) :
    (.ok a : Except ε α).withoutMessage = .ok a := (rfl)

@[simp, grind =] theorem withoutMessage_error [ToPyErr ε] (e : ε) :
    (.error e : Except ε α).withoutMessage = .error (ToPyErr.toPyErr e).cls := (rfl)

@[simp, grind =] theorem withoutMessage_result_ok [ToPyErr ε] (a : α) (s : σ) :
    (.ok a s : EStateM.Result ε σ α).withoutMessage = .ok a s := (rfl)

@[simp, grind =] theorem withoutMessage_result_error [ToPyErr ε] (e : ε) (s : σ) :
    (.error e s : EStateM.Result ε σ α).withoutMessage = .error (ToPyErr.toPyErr e).cls s := (rfl)

end LeanDiff
