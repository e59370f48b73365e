import Models.Sort

/-! A sort gives the same items in the order of their keys, and is stable, in reverse too. -/

open LeanDiff LeanDiff.Run

namespace Models.Sorting

/-! ## The algorithm -/

abbrev Ascending (run : List Entry) : Prop := run.Pairwise (·.1 ≤ ·.1)

/-- The entries that have one key, in their order. -/
abbrev having (k : Int) (entries : List Entry) : List Entry := entries.filter (·.1 = k)

theorem having_swap {xs ys : List Entry} (apart : ∀ x ∈ xs, ∀ y ∈ ys, x.1 < y.1) (k : Int) :
    having k xs ++ having k ys = having k ys ++ having k xs := by
  by_cases found : ∃ x ∈ xs, x.1 = k
  · have : having k ys = [] := by simp only [List.filter_eq_nil_iff]; grind
    simp [this]
  · have : having k xs = [] := by simp only [List.filter_eq_nil_iff]; grind
    simp [this]

theorem firstKey_le {run : List Entry} (ordered : Ascending run) : ∀ x ∈ run, firstKey run ≤ x.1 := by
  cases run <;> simp_all [firstKey, Ascending] <;> grind

theorem le_lastKey {run : List Entry} (ordered : Ascending run) : ∀ x ∈ run, x.1 ≤ lastKey run := by
  obtain rfl | ⟨before, last, rfl⟩ := run.eq_nil_or_concat
  · simp
  · simp only [Ascending, List.concat_eq_append, List.pairwise_append] at ordered
    simp only [lastKey, List.concat_eq_append, List.getLastD_concat]
    have := fun x member => ordered.2.2 x member last (by simp)
    grind

theorem ascend_spec (run rest : List Entry) (ordered : Ascending run) :
    Ascending (ascend run rest).1 ∧ (ascend run rest).1 ++ (ascend run rest).2 = run ++ rest ∧
      ∀ next ∈ (ascend run rest).2.head?, next.1 < lastKey (ascend run rest).1 := by
  fun_induction ascend run rest with
  | case1 => exact ⟨ordered, rfl, by simp⟩
  | case2 run next rest smaller => exact ⟨ordered, rfl, by simpa using smaller⟩
  | case3 run next rest _ ih =>
    have := le_lastKey ordered
    rw [List.append_cons run next rest]
    exact ih (List.pairwise_append.2 ⟨ordered, by simp, by grind⟩)

theorem descend_spec (last : Int) (equal larger rest : List Entry) (same : ∀ x ∈ equal, x.1 = last)
    (above : ∀ x ∈ larger, last < x.1) (ordered : Ascending larger) :
    Ascending (descend last equal larger rest).1 ∧
      ∀ k, having k ((descend last equal larger rest).1 ++ (descend last equal larger rest).2) =
        having k (larger ++ equal ++ rest) := by
  induction rest generalizing last equal larger
  all_goals
    have joined : Ascending (equal ++ larger) :=
      List.pairwise_append.2 ⟨List.pairwise_of_forall_mem_list (by grind), ordered, by grind⟩
    have swap := having_swap (xs := equal) (ys := larger) (by grind)
  case nil => exact ⟨joined, fun k => by simp only [descend, List.filter_append, swap]⟩
  case cons next rest ih =>
    unfold descend
    split
    · obtain ⟨sorted, kept⟩ := ih next.1 [next] (equal ++ larger) (by simp) (by grind) joined
      refine ⟨sorted, fun k => ?_⟩
      rw [kept, List.append_cons _ next rest]
      simp only [List.filter_append, swap]
    split
    · exact ⟨joined, fun k => by simp only [List.filter_append, swap]⟩
    · simpa only [List.append_assoc, List.singleton_append] using
        ih last (equal ++ [next]) larger (by grind) above ordered

theorem countRun_spec (first : Entry) (others : List Entry) :
    Ascending (countRun first others).1 ∧
      ∀ k, having k ((countRun first others).1 ++ (countRun first others).2) = having k (first :: others) := by
  obtain ⟨ordered, whole, stopped⟩ := ascend_spec [first] others (by simp)
  rw [List.singleton_append] at whole
  rw [← whole, countRun]
  generalize ascend [first] others = found at *
  obtain ⟨run, _ | ⟨next, rest⟩⟩ := found
  · exact ⟨ordered, fun _ => rfl⟩
  dsimp only at *
  split
  · exact ⟨ordered, fun _ => rfl⟩
  have smaller := stopped next rfl
  have := firstKey_le ordered
  obtain ⟨turned, kept⟩ := descend_spec next.1 [next] run rest (by simp) (by grind) ordered
  obtain ⟨extended, same, -⟩ := ascend_spec _ (descend next.1 [next] run rest).2 turned
  exact ⟨extended, fun k => by rw [same, kept, ← List.append_cons]⟩

theorem key_mono {run : List Entry} (ordered : Ascending run) (i j : Nat) (le : i ≤ j) (bound : j < run.length) :
    (run[i]'(Nat.lt_of_le_of_lt le bound)).1 ≤ run[j].1 := by
  obtain rfl | less := Nat.eq_or_lt_of_le le
  · exact Int.le_refl _
  · exact List.pairwise_iff_getElem.1 ordered i j _ _ less

theorem insertionPoint_spec {run : List Entry} (ordered : Ascending run) (pivot : Int) (low high : Nat)
    (inside : high ≤ run.length) (below : ∀ i (_ : i < run.length), i < low → run[i].1 ≤ pivot)
    (above : ∀ i (_ : i < run.length), high ≤ i → pivot < run[i].1) :
    ∀ i (_ : i < run.length), run[i].1 ≤ pivot ↔ i < insertionPoint run pivot low high := by
  fun_induction insertionPoint run pivot low high with
  | case1 low high _ middle test ih =>
    have within : middle < run.length := by omega
    simp only [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem within, Option.getD_some] at test
    exact ih (by omega) below fun i bound later => by have := key_mono ordered middle i later bound; omega
  | case2 low high _ middle test ih =>
    have within : middle < run.length := by omega
    simp only [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem within, Option.getD_some] at test
    exact ih inside (fun i _ _ => by have := key_mono ordered i middle (by omega) within; omega) above
  | case3 low high =>
    intro i bound
    have := below i bound
    have := above i bound
    omega

theorem binarySort_spec (run rest : List Entry) (ordered : Ascending run) :
    Ascending (binarySort run rest) ∧ ∀ k, having k (binarySort run rest) = having k (run ++ rest) := by
  fun_induction binarySort run rest with
  | case1 => exact ⟨ordered, by simp⟩
  | case2 run pivot rest place ih =>
    have found := insertionPoint_spec ordered pivot.1 0 run.length (Nat.le_refl _) (by omega) (by omega)
    have before : ∀ x ∈ run.take place, x.1 ≤ pivot.1 := by
      intro x member
      obtain ⟨i, _, rfl⟩ := List.mem_take_iff_getElem.1 member
      exact (found i _).2 (by omega)
    have after : ∀ x ∈ run.drop place, pivot.1 < x.1 := by
      intro x member
      obtain ⟨i, _, rfl⟩ := List.mem_drop_iff_getElem.1 member
      have := found (place + i) (by omega)
      omega
    clear found
    obtain ⟨sorted, kept⟩ := ih <| List.pairwise_append.2
      ⟨ordered.take, List.pairwise_cons.2 ⟨by grind, ordered.drop⟩, by clear ih; grind⟩
    refine ⟨sorted, fun k => ?_⟩
    have swap := having_swap (xs := [pivot]) (ys := run.drop place) (by simpa using after) k
    rw [kept, ← List.singleton_append, List.append_cons run]
    conv => rhs; rw [← run.take_append_drop place]
    simp only [List.filter_append, swap]
    simp only [List.append_assoc]

theorem sortEntries_spec (entries : List Entry) :
    Ascending (sortEntries entries) ∧ ∀ k, having k (sortEntries entries) = having k entries := by
  fun_cases sortEntries entries with
  | case1 | case2 => simp
  | case3 first others =>
    obtain ⟨ordered, kept⟩ := countRun_spec first others
    obtain ⟨sorted, same⟩ := binarySort_spec _ (countRun first others).2 ordered
    exact ⟨sorted, fun k => (same k).trans (kept k)⟩

/-! ## Keys -/

/-- What the key does with an item. With no key, items are compared themselves. -/
def keyOf (key : Option (Int → Py Int)) (item : Int) : Py Int := key.getD pure item

/-- An item's key, where that does not raise. -/
def rank (key : Option (Int → Py Int)) (item : Int) : Int := (keyOf key item).toOption.getD 0

/-- Keys never fall, or in reverse never rise. -/
abbrev InOrder (rank : Int → Int) (reverse : Bool) (items : List Int) : Prop :=
  items.Pairwise fun a b => if reverse then rank b ≤ rank a else rank a ≤ rank b

variable {items result : List Int} {key : Option (Int → Py Int)} {reverse : Bool}

theorem sortItems_eq : sortItems items key reverse = (withKeys (keyOf key) items).map fun entries =>
    (if reverse then (sortEntries entries.reverse).reverse else sortEntries entries).map (·.2) := by
  cases key with
  | some key => rfl
  | none =>
    have : withKeys (keyOf none) items = .ok (items.map fun item => (item, item)) := by
      induction items <;> simp [withKeys, keyOf, *] <;> rfl
    rw [this]; rfl

theorem withKeys_ok (fine : ∀ x ∈ items, (keyOf key x).isOk) :
    withKeys (keyOf key) items = .ok (items.map fun x => (rank key x, x)) := by
  induction items with
  | nil => rfl
  | cons x rest ih =>
    rw [List.forall_mem_cons] at fine
    rw [withKeys, ih fine.2, List.map_cons, rank]
    cases outcome : keyOf key x with
    | ok => rfl
    | error => simp [outcome, Except.isOk, Except.toBool] at fine

theorem sortItems_error {before after : List Int} {item : Int} {e : PyErr} (fine : ∀ x ∈ before, (keyOf key x).isOk)
    (raises : keyOf key item = .error e) : sortItems (before ++ item :: after) key reverse = .error e := by
  have : withKeys (keyOf key) (before ++ item :: after) = .error e := by
    induction before with
    | nil => simp [withKeys, raises]
    | cons x rest ih =>
      rw [List.forall_mem_cons] at fine
      rw [List.cons_append, withKeys, ih fine.2]
      cases outcome : keyOf key x with
      | ok => rfl
      | error => simp [outcome, Except.isOk, Except.toBool] at fine
  rw [sortItems_eq, this]; rfl

theorem keys_cases (key : Option (Int → Py Int)) (items : List Int) : (∀ x ∈ items, (keyOf key x).isOk) ∨
    ∃ before item after e, items = before ++ item :: after ∧ (∀ x ∈ before, (keyOf key x).isOk) ∧
      keyOf key item = .error e := by
  induction items with
  | nil => simp
  | cons x rest ih =>
    cases outcome : keyOf key x with
    | error e => exact .inr ⟨[], x, rest, e, rfl, by simp, outcome⟩
    | ok =>
      have first : (keyOf key x).isOk := by rw [outcome]; rfl
      obtain fine | ⟨before, item, after, e, rfl, fine, raises⟩ := ih
      · exact .inl (List.forall_mem_cons.2 ⟨first, fine⟩)
      · exact .inr ⟨x :: before, item, after, e, rfl, List.forall_mem_cons.2 ⟨first, fine⟩, raises⟩

theorem sortItems_spec (returns : sortItems items key reverse = .ok result) :
    InOrder (rank key) reverse result ∧ ∀ k, result.filter (rank key · = k) = items.filter (rank key · = k) := by
  obtain fine | ⟨_, _, _, _, rfl, fine, raises⟩ := keys_cases key items
  case inr => simp [sortItems_error fine raises] at returns
  rw [sortItems_eq, withKeys_ok fine] at returns
  obtain rfl := Except.ok.inj returns
  dsimp only
  generalize given : (items.map fun x => (rank key x, x)) = entries
  generalize made : (if reverse then (sortEntries entries.reverse).reverse else sortEntries entries) = out
  have ordered : out.Pairwise fun a b => if reverse then b.1 ≤ a.1 else a.1 ≤ b.1 := by
    subst made
    cases reverse
    · exact (sortEntries_spec _).1
    · exact List.pairwise_reverse.2 (sortEntries_spec _).1
  have kept (k) : having k out = having k entries := by
    subst made
    cases reverse
    · exact (sortEntries_spec _).2 k
    · simp [List.filter_reverse, (sortEntries_spec _).2 k]
  have keyed : ∀ x ∈ out, rank key x.2 = x.1 := by
    intro x member
    have : x ∈ having x.1 entries := kept _ ▸ List.mem_filter.2 ⟨member, by simp⟩
    obtain ⟨_, _, rfl⟩ := List.mem_map.1 (given ▸ (List.mem_filter.1 this).1)
    rfl
  refine ⟨List.pairwise_map.2 (ordered.imp_of_mem fun a b h => by rwa [keyed _ a, keyed _ b]), fun k => ?_⟩
  rw [List.filter_map, List.filter_congr (q := (·.1 = k)) fun x member => by simp [keyed x member]]
  simp [kept, ← given, List.filter_map, Function.comp_def]

/-- Order and stability allow only one list. -/
theorem stable_unique {rank : Int → Int} {xs ys : List Int} (left : InOrder rank reverse xs)
    (right : InOrder rank reverse ys) (same : ∀ k, xs.filter (rank · = k) = ys.filter (rank · = k)) : xs = ys := by
  induction xs generalizing ys with
  | nil => cases ys with
    | nil => rfl
    | cons y => simpa using same (rank y)
  | cons x xs ih =>
    obtain _ | ⟨y, ys⟩ := ys
    · simpa using same (rank x)
    have members (z) : z ∈ x :: xs ↔ z ∈ y :: ys := by
      simpa only [List.mem_filter, decide_true, and_true, eq_iff_iff] using congrArg (z ∈ ·) (same (rank z))
    rw [InOrder, List.pairwise_cons] at left right
    have level : rank y = rank x := by
      obtain rfl | later := List.mem_cons.1 ((members x).1 (by simp))
      · rfl
      obtain rfl | earlier := List.mem_cons.1 ((members y).2 (by simp))
      · rfl
      have one := left.1 y earlier
      have other := right.1 x later
      cases reverse <;> simp at one other <;> omega
    obtain rfl : x = y := by simpa [level] using congrArg List.head? (same (rank x))
    rw [ih left.2 right.2 fun k => by by_cases h : rank x = k <;> simpa [h] using same k]

/-! ## `sorted` -/

/-- It returns unless the key raises. -/
@[property]
theorem sorted_returns (items : List Int) (key : Option (Int → Py Int)) (reverse : Bool) (_ : items.length < 64)
    (fine : ∀ x ∈ items, (keyOf key x).isOk) : (sorted items key reverse).isOk := by
  rw [sorted, sortItems_eq, withKeys_ok fine]; rfl

/-- The key's first exception is passed on. That is the first in the list's order, in a reverse sort too. -/
@[property]
theorem sorted_raises (items before after : List Int) (item : Int) (key : Option (Int → Py Int)) (reverse : Bool)
    (e : PyErr) (_ : items.length < 64) (split : items = before ++ item :: after)
    (fine : ∀ x ∈ before, (keyOf key x).isOk) (raises : keyOf key item = .error e) :
    sorted items key reverse = .error e := split ▸ sortItems_error fine raises

/-- The result is in the order of the keys. -/
@[property (promisedBy := "Doc/library/functions.rst, sorted")]
theorem sorted_ordered (items result : List Int) (key : Option (Int → Py Int)) (reverse : Bool) (_ : items.length < 64)
    (returns : sorted items key reverse = .ok result) : InOrder (rank key) reverse result :=
  (sortItems_spec returns).1

/-- Items with equal keys keep their order, in a reverse sort too. -/
@[property (promisedBy := "Doc/library/functions.rst, sorted")]
theorem sorted_stable (items result : List Int) (key : Option (Int → Py Int)) (reverse : Bool) (_ : items.length < 64)
    (returns : sorted items key reverse = .ok result) (k : Int) :
    result.filter (rank key · = k) = items.filter (rank key · = k) := (sortItems_spec returns).2 k

/-- The result is a permutation of the items. -/
@[property (promisedBy := "Doc/library/functions.rst, sorted")]
theorem sorted_perm (items result : List Int) (key : Option (Int → Py Int)) (reverse : Bool) (_ : items.length < 64)
    (returns : sorted items key reverse = .ok result) : result.Perm items := by
  refine List.perm_iff_count.2 fun x => ?_
  simpa [List.count_filter] using congrArg (List.count x) ((sortItems_spec returns).2 (rank key x))

@[property]
theorem sorted_determined : determines% sorted [sorted_returns, sorted_raises, sorted_ordered, sorted_stable] := by
  intro f returns raises ordered stable items key reverse short
  have short : items.length < 64 := by simpa using short
  obtain fine | ⟨before, item, after, e, split, fine, raised⟩ := keys_cases key items
  case inr =>
    rw [raises items before after item key reverse e short split fine raised,
      sorted_raises items before after item key reverse e short split fine raised]
  have left := returns items key reverse short fine
  have right := sorted_returns items key reverse short fine
  rcases one : f items key reverse with _ | xs
  · simp [one, Except.isOk, Except.toBool] at left
  rcases other : sorted items key reverse with _ | ys
  · simp [other, Except.isOk, Except.toBool] at right
  obtain ⟨inOrder, kept⟩ := sortItems_spec other
  rw [stable_unique (ordered items xs key reverse short one) inOrder fun k =>
    (stable items xs key reverse short one k).trans (kept k).symm]

/-! ## `list.sort` -/

theorem sort_run : (sort key reverse).run items = match sortItems items key reverse with
    | .ok result => .ok () result
    | .error e => .error e items := by
  cases outcome : sortItems items key reverse <;> simp [sort, outcome]

/-- Unless the key raises, it returns `None`, and leaves the list in the order of the keys. Items with equal keys keep
their order, in a reverse sort too. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, list.sort")]
theorem sort_sorts (items : List Int) (key : Option (Int → Py Int)) (reverse : Bool) (k : Int) (_ : items.length < 64)
    (fine : ∀ x ∈ items, (keyOf key x).isOk) : ∃ result, (sort key reverse).run items = .ok () result ∧
      InOrder (rank key) reverse result ∧ result.filter (rank key · = k) = items.filter (rank key · = k) := by
  obtain ⟨result, returns⟩ : ∃ result, sortItems items key reverse = .ok result :=
    ⟨_, by rw [sortItems_eq, withKeys_ok fine]; rfl⟩
  exact ⟨result, by rw [sort_run, returns], (sortItems_spec returns).1, (sortItems_spec returns).2 k⟩

/-- The key's first exception is passed on, and the list is as it was. -/
@[property]
theorem sort_raises (items before after : List Int) (item : Int) (key : Option (Int → Py Int)) (reverse : Bool)
    (e : PyErr) (_ : items.length < 64) (split : items = before ++ item :: after)
    (fine : ∀ x ∈ before, (keyOf key x).isOk) (raises : keyOf key item = .error e) :
    (sort key reverse).run items = .error e items := by
  rw [sort_run, split, sortItems_error fine raises]

@[property]
theorem sort_determined : determines% sort [sort_sorts, sort_raises] := by
  intro f sorts raises items key reverse short
  have short : items.length < 64 := by simpa using short
  obtain fine | ⟨before, item, after, e, split, fine, raised⟩ := keys_cases key items
  case inr =>
    rw [raises items before after item key reverse e short split fine raised,
      sort_raises items before after item key reverse e short split fine raised]
  obtain ⟨xs, one, left, -⟩ := sorts items key reverse 0 short fine
  obtain ⟨ys, other, right, -⟩ := sort_sorts items key reverse 0 short fine
  rw [one, other, stable_unique left right fun k => ?_]
  obtain ⟨_, again, -, left⟩ := sorts items key reverse k short fine
  obtain ⟨_, more, -, right⟩ := sort_sorts items key reverse k short fine
  cases one.symm.trans again
  cases other.symm.trans more
  exact left.trans right.symm

end Models.Sorting
