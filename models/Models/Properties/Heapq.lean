import Models.Heapq

/-!
`heappush` adds its item and keeps a heap a heap. In any list, heap or not, it changes only the
path from the new last position to the root.
-/

open LeanDiff

namespace Models

/-- No item is less than its parent, where the children of `k` are `2 * k + 1` and `2 * k + 2`. -/
abbrev IsHeap (items : Array Int) : Prop := ∀ i < items.size, items[(i - 1) / 2]! ≤ items[i]!

/-- The positions above one in a heap, from its parent up to the root. -/
def heapAncestors : Nat → List Nat
  | 0 => []
  | i + 1 => i / 2 :: heapAncestors (i / 2)

private theorem heapAncestors_eq {pos : Nat} (nonzero : pos ≠ 0) :
    heapAncestors pos = (pos - 1) / 2 :: heapAncestors ((pos - 1) / 2) := by
  obtain ⟨i, rfl⟩ := Nat.exists_eq_succ_of_ne_zero nonzero
  simp [heapAncestors]

private theorem lt_of_mem_heapAncestors {i pos : Nat} (mem : i ∈ heapAncestors pos) : i < pos := by
  fun_induction heapAncestors pos <;> grind

private theorem getElem!_swap (items : Array Int) (i j k : Nat) (hi hj) :
    (items.swap i j hi hj)[k]! =
      if k = i then items[j]! else if k = j then items[i]! else items[k]! := by
  grind

private theorem siftDown_perm (heap : Array Int) (pos inside) :
    (siftDown heap pos inside).Perm heap := by
  fun_induction siftDown heap pos inside with
  | case2 _ _ _ _ _ _ _ ih => exact ih.trans (Array.swap_perm ..)
  | _ => rfl

private theorem siftDown_off_path (heap : Array Int) (pos inside) {i : Nat} (other : i ≠ pos)
    (off : i ∉ heapAncestors pos) : (siftDown heap pos inside)[i]! = heap[i]! := by
  fun_induction siftDown heap pos inside with
  | case2 heap pos _ nonzero parent _ _ ih =>
    rw [heapAncestors_eq nonzero, List.mem_cons, not_or] at off
    rw [ih off.1 off.2, getElem!_swap, if_neg other, if_neg off.1]
  | _ => rfl

private theorem siftDown_on_path (heap : Array Int) (pos inside) :
    (pos :: heapAncestors pos).map ((siftDown heap pos inside)[·]!) =
      ((heapAncestors pos).map (heap[·]!)).takeWhile (heap[pos]! < ·) ++
        heap[pos]! :: ((heapAncestors pos).map (heap[·]!)).dropWhile (heap[pos]! < ·) := by
  fun_induction siftDown heap pos inside with
  | case1 => simp [heapAncestors]
  | case2 heap pos inside nonzero parent above less ih =>
    have less : heap[pos]! < heap[parent]! := by grind
    have same : (heapAncestors parent).map ((heap.swap pos parent)[·]!) =
        (heapAncestors parent).map (heap[·]!) := List.map_congr_left fun i mem => by
      have := lt_of_mem_heapAncestors mem
      rw [getElem!_swap, if_neg (by omega), if_neg (by omega)]
    rw [show heapAncestors pos = parent :: heapAncestors parent from heapAncestors_eq nonzero,
      List.map_cons, ih, same, siftDown_off_path _ _ _ (by omega)
        fun mem => Nat.lt_asymm above (lt_of_mem_heapAncestors mem)]
    simp only [getElem!_swap, Nat.ne_of_lt above, if_true, if_false, List.map_cons,
      List.takeWhile_cons, List.dropWhile_cons, less, decide_true, List.cons_append]
  | case3 heap pos inside nonzero parent above notLess =>
    have notLess : ¬heap[pos]! < heap[parent]! := by grind
    rw [show heapAncestors pos = parent :: heapAncestors parent from heapAncestors_eq nonzero]
    simp only [List.map_cons, List.takeWhile_cons, List.dropWhile_cons, notLess, decide_false,
      Bool.false_eq_true, if_false, List.nil_append]

/-- Only the item at `pos` may be less than its parent, and its children are not less than that
parent. -/
private theorem siftDown_isHeap (heap : Array Int) (pos inside)
    (others : ∀ i < heap.size, i ≠ pos → heap[(i - 1) / 2]! ≤ heap[i]!)
    (children : ∀ i < heap.size, (i - 1) / 2 = pos → heap[(pos - 1) / 2]! ≤ heap[i]!) :
    IsHeap (siftDown heap pos inside) := by
  fun_induction siftDown heap pos inside with
  | case1 heap => exact fun i lt => if root : i = 0 then by simp [root] else others i lt root
  | case2 heap pos inside nonzero parent above less ih =>
    have less : heap[pos]! < heap[parent]! := by
      rwa [getElem!_pos heap pos inside, getElem!_pos heap parent (by omega)]
    have parent_eq : parent = (pos - 1) / 2 := rfl
    have := others parent (by omega) (by omega)
    apply ih <;> clear ih <;> simp only [Array.size_swap, getElem!_swap] <;> intro i lt
    all_goals
      have := others i lt
      have := children i lt
      clear others children
      grind only
  | case3 heap pos inside nonzero parent above notLess =>
    intro i lt
    by_cases same : i = pos
    · rw [same, getElem!_pos heap pos inside, getElem!_pos heap _ (by omega)]
      exact Int.not_lt.1 notLess
    · exact others i lt same

private theorem getElem!_push {heap : Array Int} {item : Int} {i : Nat} (lt : i < heap.size) :
    (heap.push item)[i]! = heap[i]! := by
  grind

/-- It never raises, and the list then holds its old items and the new one. -/
@[property]
theorem heappush_permutation (item : Int) (heap : Array Int) :
    ∃ after, (heappush item).run heap = .ok () after ∧ after.toList.Perm (item :: heap.toList) := by
  refine ⟨_, rfl, (siftDown_perm ..).toList.trans ?_⟩
  simp

/-- A heap stays a heap. -/
@[property]
theorem heappush_keeps_heap (item : Int) (heap after : Array Int)
    (returns : (heappush item).run heap = .ok () after) (ordered : IsHeap heap) : IsHeap after := by
  cases returns
  apply siftDown_isHeap <;> simp only [Array.size_push] <;> intro i lt _
  · rw [getElem!_push (by omega), getElem!_push (by omega)]
    exact ordered i (by omega)
  · rw [show (heap.size - 1) / 2 = i by omega]
    exact Int.le_refl _

/-- An item that is not above the new last position stays where it is. -/
@[property]
theorem heappush_off_path (item : Int) (heap after : Array Int)
    (returns : (heappush item).run heap = .ok () after) :
    ∀ i < heap.size, i ∉ heapAncestors heap.size → after[i]! = heap[i]! := by
  cases returns
  intro i lt off
  rw [siftDown_off_path _ _ _ (by omega) off, getElem!_push lt]

/-- Read from the new last position up to the root, the path holds its old items in their order,
with the new item just before the first that is not greater, or at the root if all are greater. -/
@[property]
theorem heappush_on_path (item : Int) (heap after : Array Int)
    (returns : (heappush item).run heap = .ok () after) :
    let old := (heapAncestors heap.size).map (heap[·]!)
    (heap.size :: heapAncestors heap.size).map (after[·]!) =
      old.takeWhile (item < ·) ++ item :: old.dropWhile (item < ·) := by
  cases returns
  rw [siftDown_on_path,
    List.map_congr_left fun _ mem => getElem!_push (lt_of_mem_heapAncestors mem)]
  simp

end Models
