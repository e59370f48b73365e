import LeanDiff.Messages

/-!
Lazy iterators, which need not end. A model that returns one is compared with CPython's iterator step by step.

A step is one call of `next`. A pull is one call of `next` on an argument, whatever that answers.
-/

namespace LeanDiff

/-- The end of an iterator. As in Python it is an exception, so a step passes on the end of its source. -/
def PyErr.stop : PyErr := ⟨"StopIteration", some ""⟩

/-- What `next` gives after `n` earlier steps: each item, then the error if there is one, and from then on the end. -/
def PyIter.next (source : PyIter α) (n : Nat) : Py α :=
  match source.items[n]? with
  | some item => .ok item
  | none => .error (if n = source.items.length then source.error.getD .stop else .stop)

/-- An iterator, as all that can be seen of it. Make one with `PyLazy.ofNext` or `PyLazy.ofFn`. -/
structure PyLazy (α : Type) where
  /-- What `next` gives after `n` earlier steps: an item, `PyErr.stop`, or another exception. -/
  next : Nat → Py α
  /-- How often each iterator among the call's arguments has been pulled after `n` steps. -/
  pulls : Nat → List Nat
  /-- The first `n` steps in one pass, which is how a run takes them. Statements speak of `next` and `pulls`. -/
  trace : Nat → List (Py α × List Nat)
  trace_eq : ∀ n, trace n = (List.range n).map fun i => (next i, pulls (i + 1))

/-- One step of an iterator whose state is a `σ`. A change to the state, and a pull, survive an exception. -/
def PyNext (σ α : Type) := σ → List Nat → Py α × σ × List Nat

namespace PyNext

/-- Takes the step from a state and the pulls so far, and gives its outcome with those afterwards. -/
@[inline] def run (step : PyNext σ α) (state : σ) (pulls : List Nat) : Py α × σ × List Nat := step state pulls

instance : Monad (PyNext σ) where
  pure a state pulls := (.ok a, state, pulls)
  bind first rest state pulls := match first.run state pulls with
    | (.ok a, state, pulls) => (rest a).run state pulls
    | (.error e, state, pulls) => (.error e, state, pulls)

instance : MonadStateOf σ (PyNext σ) where
  get state pulls := (.ok state, state, pulls)
  set state _ pulls := (.ok ⟨⟩, state, pulls)
  modifyGet change state pulls := (.ok (change state).1, (change state).2, pulls)

instance : MonadExceptOf PyErr (PyNext σ) where
  throw e state pulls := (.error e, state, pulls)
  tryCatch body handler state pulls := match body.run state pulls with
    | (.ok a, state, pulls) => (.ok a, state, pulls)
    | (.error e, state, pulls) => (handler e).run state pulls

instance : MonadLift Py (PyNext σ) where
  monadLift outcome state pulls := (outcome, state, pulls)

/-- The state and the pulls after some steps. -/
def after (step : PyNext σ α) (start : σ × List Nat) : Nat → σ × List Nat
  | 0 => start
  | n + 1 =>
    let before := after step start n
    (step.run before.1 before.2).2

private def trace (step : PyNext σ α) (before : σ × List Nat) : Nat → List (Py α × List Nat)
  | 0 => []
  | n + 1 =>
    let taken := step.run before.1 before.2
    (taken.1, taken.2.2) :: trace step taken.2 n

private theorem trace_after (step : PyNext σ α) (start : σ × List Nat) (n k : Nat) :
    trace step (after step start k) n = (List.range' k n).map fun i =>
      ((step.run (after step start i).1 (after step start i).2).1, (after step start (i + 1)).2) := by
  induction n generalizing k with
  | zero => rfl
  | succ n ih => exact congrArg (_ :: ·) (ih (k + 1))

end PyNext

/-- Takes the next item of an argument, or raises as that does. `index` is its place among the iterator arguments. -/
def PyIter.pull (source : PyIter α) (index : Nat := 0) : PyNext σ α := fun state pulls =>
  (source.next (pulls.getD index 0), state, pulls.modify index (· + 1))

namespace PyLazy

/-- The iterator that has these outcomes and pulls. -/
def ofFn (next : Nat → Py α) (pulls : Nat → List Nat := fun _ => []) : PyLazy α where
  next
  pulls
  trace n := (List.range n).map fun i => (next i, pulls (i + 1))
  trace_eq _ := rfl

/--
The iterator that starts in a state, and runs `step` for each `next`. `pulls` has a number for each iterator argument:
how often the call itself has pulled it.
-/
def ofNext (pulls : List Nat) (state : σ) (step : PyNext σ α) : PyLazy α where
  next n :=
    let before := step.after (state, pulls) n
    (step.run before.1 before.2).1
  pulls n := (step.after (state, pulls) n).2
  trace := PyNext.trace step (state, pulls)
  trace_eq n := List.range_eq_range' ▸ PyNext.trace_after step (state, pulls) n 0

/-- The outcomes of the first `n` steps. -/
def take (iterator : PyLazy α) (n : Nat) : List (Py α) := (List.range n).map iterator.next

/-- What step `n + 1` gives, or the class of what it raises, and the pulls before it. `determines%` compares these. -/
@[simp, grind] def withoutMessage (iterator : PyLazy α) (n : Nat) : Except String α × List Nat :=
  ((iterator.next n).withoutMessage, iterator.pulls n)

instance : Inhabited (PyLazy α) := ⟨ofFn fun _ => .error .stop⟩

@[ext] theorem ext {a b : PyLazy α} (next : ∀ n, a.next n = b.next n) (pulls : ∀ n, a.pulls n = b.pulls n) : a = b := by
  have trace : a.trace = b.trace := funext fun n => by simp only [trace_eq, next, pulls]
  cases a
  cases b
  exact (mk.injEq ..).mpr ⟨funext next, funext pulls, trace⟩

@[simp, grind =] theorem next_ofFn (next : Nat → Py α) (pulls : Nat → List Nat) : (ofFn next pulls).next = next := (rfl)

@[simp, grind =] theorem pulls_ofFn (next : Nat → Py α) (pulls : Nat → List Nat) :
    (ofFn next pulls).pulls = pulls := (rfl)

/-- To find what an iterator does, say what its state is after `n` steps, and check one step. -/
theorem ofNext_eq_ofFn {start : List Nat} {state : σ} {step : PyNext σ α} {next : Nat → Py α} {pulls : Nat → List Nat}
    (states : Nat → σ) (zero : (state, start) = (states 0, pulls 0))
    (succ : ∀ n, step.run (states n) (pulls n) = (next n, states (n + 1), pulls (n + 1))) :
    ofNext start state step = ofFn next pulls := by
  have after (n : Nat) : step.after (state, start) n = (states n, pulls n) := by
    induction n with
    | zero => exact zero
    | succ n ih => simp only [PyNext.after, ih, succ]
  exact ext (fun n => by simp only [ofNext, ofFn, after, succ]) fun n => by simp only [ofNext, ofFn, after]

end PyLazy

/-! `simp` knows how a step runs. -/

namespace PyNext
variable (s : σ) (pulls : List Nat)

@[simp] theorem run_pure (a : α) : (pure a : PyNext σ α).run s pulls = (.ok a, s, pulls) := (rfl)

@[simp] theorem run_bind (first : PyNext σ α) (rest : α → PyNext σ β) :
    (first >>= rest).run s pulls = match first.run s pulls with
      | (.ok a, s, pulls) => (rest a).run s pulls
      | (.error e, s, pulls) => (.error e, s, pulls) := (rfl)

@[simp] theorem run_map (f : α → β) (step : PyNext σ α) :
    (f <$> step).run s pulls = (step >>= fun a => pure (f a)).run s pulls := (rfl)

@[simp] theorem run_get : (get : PyNext σ σ).run s pulls = (.ok s, s, pulls) := (rfl)

@[simp] theorem run_set (t : σ) : (set t : PyNext σ PUnit).run s pulls = (.ok ⟨⟩, t, pulls) := (rfl)

@[simp] theorem run_modify (f : σ → σ) : (modify f : PyNext σ PUnit).run s pulls = (.ok ⟨⟩, f s, pulls) := (rfl)

@[simp] theorem run_modifyGet (f : σ → α × σ) :
    (modifyGet f : PyNext σ α).run s pulls = (.ok (f s).1, (f s).2, pulls) := (rfl)

@[simp] theorem run_throw (e : PyErr) : (throw e : PyNext σ α).run s pulls = (.error e, s, pulls) := (rfl)

@[simp] theorem run_tryCatch (body : PyNext σ α) (handler : PyErr → PyNext σ α) :
    (tryCatch body handler).run s pulls = match body.run s pulls with
      | (.ok a, s, pulls) => (.ok a, s, pulls)
      | (.error e, s, pulls) => (handler e).run s pulls := (rfl)

@[simp] theorem run_liftM (outcome : Py α) : (liftM outcome : PyNext σ α).run s pulls = (outcome, s, pulls) := (rfl)

@[simp] theorem run_pull (source : PyIter α) (index : Nat) :
    (source.pull index).run s pulls = (source.next (pulls.getD index 0), s, pulls.modify index (· + 1)) := (rfl)

@[simp] theorem run_ite (p : Prop) [Decidable p] (yes no : PyNext σ α) :
    (if p then yes else no).run s pulls = if p then yes.run s pulls else no.run s pulls := by
  split <;> rfl

end PyNext

end LeanDiff
