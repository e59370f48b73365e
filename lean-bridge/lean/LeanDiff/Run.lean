import LeanDiff.Error

/-! How `Py` and `PyM` actions run, as rules for `simp`. `open LeanDiff.Run` turns them on. -/

namespace LeanDiff.Run

@[scoped simp] theorem run_ok (a : α) (s : σ) : (liftM (.ok a : Py α) : PyM σ α).run s = .ok a s := (rfl)

@[scoped simp] theorem run_error (e : PyErr) (s : σ) :
    (liftM (.error e : Py α) : PyM σ α).run s = .error e s := (rfl)

@[scoped simp] theorem pure_eq_ok (a : α) : (pure a : Py α) = .ok a := (rfl)

@[scoped simp] theorem ok_bind (a : α) (f : α → Py β) : .ok a >>= f = f a := (rfl)

@[scoped simp] theorem error_bind (e : PyErr) (f : α → Py β) : .error e >>= f = .error e := (rfl)

@[scoped simp] theorem run_map_set (f : PUnit → α) (s t : σ) :
    (f <$> set t : PyM σ α).run s = .ok (f ⟨⟩) t := (rfl)

@[scoped simp] theorem run_ite (p : Prop) [Decidable p] (x y : PyM σ α) (s : σ) :
    (if p then x else y).run s = if p then x.run s else y.run s := by
  split <;> rfl

@[scoped simp] theorem run_dite (p : Prop) [Decidable p] (x : p → PyM σ α) (y : ¬p → PyM σ α) (s : σ) :
    (dite p x y).run s = if h : p then (x h).run s else (y h).run s := by
  split <;> rfl

end LeanDiff.Run
