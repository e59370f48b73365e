import LeanDiff

/-! A binary min-heap kept in a list. -/

open LeanDiff

namespace Models

/-- Moves the item at `pos` towards the root while it is less than its parent. This is `siftdown`
in `Modules/_heapqmodule.c`. -/
def siftDown (heap : Array Int) (pos : Nat) (inside : pos < heap.size) : Array Int :=
  if atRoot : pos = 0 then heap
  else
    let parent := (pos - 1) / 2
    have : parent < pos := by omega
    if heap[pos] < heap[parent] then siftDown (heap.swap pos parent) parent (by simp; omega)
    else heap
termination_by pos

/-- `heapq.heappush`, from `_heapq_heappush_impl` in `Modules/_heapqmodule.c`. The state is the
list, which need not be a heap. -/
@[model "heapq.heappush"]
def heappush (item : Int) : PyM (Array Int) Unit :=
  modify fun heap => siftDown (heap.push item) heap.size (by simp)

end Models
