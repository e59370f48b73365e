import Models.Iterators

/-! `pairwise` and `takewhile` yield what Python documents, and pass exceptions on. -/

open LeanDiff

namespace Models

variable {α : Type}

/-! ## `itertools.pairwise` -/

private theorem pairsAfter_eq (old : α) (items : List α) :
    pairsAfter old items = (old :: items).zip items := by
  induction items generalizing old <;> simp_all [pairsAfter]

/-- Each item is paired with the next. -/
@[property (promisedBy := "Doc/library/itertools.rst, pairwise")]
theorem pairwise_successive (source : PyIter α) :
    (pairwise source).items = source.items.zip source.items.tail := by
  unfold pairwise; split <;> simp_all [pairsAfter_eq]

/-- There is one pair fewer than there are items, and none for fewer than two. -/
@[property (promisedBy := "Doc/library/itertools.rst, pairwise")]
theorem pairwise_length (source : PyIter α) :
    (pairwise source).items.length = source.items.length - 1 := by
  simp [pairwise_successive]

/-- It ends as its source does. -/
@[property]
theorem pairwise_ending (source : PyIter α) : (pairwise source).error = source.error := by
  unfold pairwise; split <;> rfl

/-! ## `itertools.takewhile` -/

/-- It yields the items as long as the predicate is true. -/
@[property (promisedBy := "Doc/library/itertools.rst, takewhile")]
theorem takewhile_items (predicate : α → Py Bool) (source : PyIter α) :
    (takewhile predicate source).items = source.items.takeWhile (predicate · = .ok true) := by
  unfold takewhile
  fun_induction takeAccepted predicate source.error source.items <;> simp_all +zetaDelta

/-- The first item that is not accepted ends it, with the predicate's exception if there is one. If
all are accepted, it ends as its source does. -/
@[property]
theorem takewhile_ending (predicate : α → Py Bool) (source : PyIter α) :
    (takewhile predicate source).error =
      match (source.items.map predicate).find? (· ≠ .ok true) with
      | some (.error e) => some e
      | some (.ok _) => none
      | none => source.error := by
  obtain ⟨items, ending⟩ := source
  simp only [takewhile]
  fun_induction takeAccepted predicate ending items <;> simp_all +zetaDelta

end Models
