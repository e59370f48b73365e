import Models.BytesIO

/-! A `BytesIO` is a seekable binary stream: what is written can be read back, until it is closed. -/

open LeanDiff LeanDiff.Run

namespace Models.BytesIO

attribute [local simp] checkOpen getvalue tell

/-- A new stream holds the initial bytes. -/
@[property (promisedBy := "Doc/library/io.rst, BytesIO")]
theorem new_holds (initial : ByteArray) : (new initial).getvalue = .ok initial := rfl

/-- It is positioned at their start. -/
@[property]
theorem new_starts (initial : ByteArray) : (new initial).tell = .ok 0 := rfl

/-! ## Reading -/

/-- `read(size)` returns up to `size` bytes from the position, and moves past just those. -/
@[property (promisedBy := "Doc/library/io.rst, BufferedIOBase.read")]
theorem read_some (self : BytesIO) (size : Int) (isOpen : self.closed = false)
    (nonneg : 0 ≤ size) (fits : fitsSsize size) :
    ∃ bytes after, (read (.given (some size))).run self = .ok bytes after ∧
      bytes.data.toList <+: self.data.drop self.position ∧
      bytes.size = min size.toNat (self.data.length - self.position) ∧
      after.tell = .ok (self.position + bytes.size) ∧ after.getvalue = self.getvalue := by
  let taken := (self.data.drop self.position).take size.toNat
  refine ⟨⟨taken.toArray⟩, { self with position := self.position + taken.length }, ?_,
    List.take_prefix .., show taken.length = _ by simp [taken], ?_, by simp [isOpen]⟩
  · unfold read
    generalize given : ((PyOptional.given (some size)).getD none).getD (-1) = n
    have same : n = size := given.symm
    simp [asIndex, same, fits, isOpen, Int.not_lt.mpr nonneg, taken]
  · simp [isOpen]; rfl

/-- With a size that is left out, `None` or negative, `read` returns all that is left. -/
@[property (promisedBy := "Doc/library/io.rst, BufferedIOBase.read")]
theorem read_all (self : BytesIO) (size : PyOptional (Option Int)) (isOpen : self.closed = false)
    (negative : ∀ n ∈ size.getD none, n < 0 ∧ fitsSsize n) :
    ∃ bytes after, (read size).run self = .ok bytes after ∧
      bytes.data.toList = self.data.drop self.position ∧
      after.tell = .ok (max self.position self.data.length) ∧ after.getvalue = self.getvalue := by
  unfold read
  generalize size.getD none = size at *
  have : size.getD (-1) < 0 ∧ fitsSsize (size.getD (-1)) := by
    cases size
    · decide
    · exact negative _ rfl
  simp [asIndex, this, isOpen, and_assoc]
  omega

/-- A size that does not fit a `Py_ssize_t` raises `OverflowError` and changes nothing, even once the
stream is closed. -/
@[property]
theorem read_overflows (self : BytesIO) (size : Int) (big : fitsSsize size = false) :
    ∃ e, (read (.given (some size))).run self = .error e self ∧ e.cls = "OverflowError" := by
  simp [read, asIndex, big]

/-! ## Seeking -/

/-- `seek` counts from the start, the position or the end, and stops at the start. It returns the
new position, and leaves the contents alone. -/
@[property]
theorem seek_moves (self : BytesIO) (offset : Int) (whence : PyOptional Int) (origin : Nat)
    (isOpen : self.closed = false) (fits : fitsSsize offset) (reach : origin + offset ≤ maxsize)
    (counts : whence.getD 0 = 0 ∧ origin = 0 ∧ 0 ≤ offset ∨
      whence.getD 0 = 1 ∧ origin = self.position ∨ whence.getD 0 = 2 ∧ origin = self.data.length) :
    ∃ after, (seek offset whence).run self = .ok (origin + offset).toNat after ∧
      after.tell = .ok (origin + offset).toNat ∧ after.getvalue = self.getvalue := by
  unfold seek
  generalize whence.getD 0 = whence at *
  have reach := Int.not_lt.mpr reach
  obtain ⟨rfl, rfl, nonneg⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ := counts
  · simp [asSsize, asCInt, fits, isOpen, Int.not_lt.mpr nonneg, show ¬maxsize < offset by omega]
  all_goals simp [asSsize, asCInt, fits, isOpen, reach]

/-- Any other `whence`, or a negative offset from the start, raises `ValueError` and changes
nothing. -/
@[property]
theorem seek_refuses (self : BytesIO) (offset : Int) (whence : PyOptional Int)
    (fits : fitsSsize offset) (small : -2147483648 ≤ whence.getD 0 ∧ whence.getD 0 < 2147483648)
    (bad : whence.getD 0 < 0 ∨ 2 < whence.getD 0 ∨ whence.getD 0 = 0 ∧ offset < 0) :
    ∃ e, (seek offset whence).run self = .error e self ∧ e.cls = "ValueError" := by
  unfold seek
  generalize whence.getD 0 = whence at *
  have : whence ≠ 1 ∧ whence ≠ 2 := by omega
  cases closed : self.closed
  · by_cases zero : whence = 0
    · simp [asSsize, asCInt, fits, closed, zero, show offset < 0 by omega]
    · simp [asSsize, asCInt, fits, small, closed, zero, this]
  · simp [asSsize, asCInt, fits, small, closed]

/-- An argument that does not fit its C type, or a position past `sys.maxsize`, raises
`OverflowError` and changes nothing. -/
@[property]
theorem seek_overflows (self : BytesIO) (offset : Int) (whence : PyOptional Int)
    (big : fitsSsize offset = false ∨ ¬(-2147483648 ≤ whence.getD 0 ∧ whence.getD 0 < 2147483648) ∨
      self.closed = false ∧ (whence.getD 0 = 1 ∧ maxsize < self.position + offset ∨
        whence.getD 0 = 2 ∧ maxsize < self.data.length + offset)) :
    ∃ e, (seek offset whence).run self = .error e self ∧ e.cls = "OverflowError" := by
  unfold seek
  generalize whence.getD 0 = whence at *
  cases fits : fitsSsize offset
  · simp [asSsize, fits]
  obtain big | big | ⟨isOpen, ⟨rfl, far⟩ | ⟨rfl, far⟩⟩ := big
  · simp [fits] at big
  · simp [asSsize, asCInt, fits, big]
  all_goals simp [asSsize, asCInt, fits, isOpen, far]

/-! ## Writing -/

/-- What `write` leaves in a stream, for bytes that are not empty. -/
private def written (self : BytesIO) (bytes : ByteArray) : BytesIO where
  data := (self.data.take self.position ++ List.replicate (self.position - self.data.length) 0) ++
    (bytes.data.toList ++ self.data.drop (self.position + bytes.size))
  position := self.position + bytes.size

private theorem write_eq {self : BytesIO} {bytes : ByteArray} (isOpen : self.closed = false)
    (nonempty : bytes.size ≠ 0) (reach : self.position + bytes.size ≤ maxsize) :
    (write bytes).run self = .ok bytes.size (written self bytes) := by
  simp [write, written, isOpen, nonempty, Nat.not_lt.mpr reach, -ByteArray.size_eq_zero_iff]

/-- Writing no bytes changes nothing, even past the end. -/
@[property]
theorem write_nothing (self : BytesIO) (isOpen : self.closed = false) :
    (write .empty).run self = .ok 0 self := by
  simp [write, isOpen]; rfl

/-- `write` returns the number of bytes and moves past them. The stream grows just enough to hold
them, all other bytes stay, and a gap reads as zeros. -/
@[property]
theorem write_overwrites (self : BytesIO) (bytes : ByteArray) (isOpen : self.closed = false)
    (nonempty : bytes.size ≠ 0) (reach : self.position + bytes.size + 34 ≤ maxsize) :
    ∃ after, (write bytes).run self = .ok bytes.size after ∧
      after.tell = .ok (self.position + bytes.size) ∧
      after.data.length = max self.data.length (self.position + bytes.size) ∧
      ∀ i, i < self.position ∨ self.position + bytes.size ≤ i →
        after.data[i]?.getD 0 = self.data[i]?.getD 0 := by
  refine ⟨_, write_eq isOpen nonempty (by omega), rfl, by simp [written]; omega, ?_⟩
  have size : bytes.data.toList.length = bytes.size := rfl
  have before : (self.data.take self.position ++
      List.replicate (self.position - self.data.length) 0).length = self.position := by
    simp; omega
  rintro i (lt | ge) <;> simp only [written]
  · rw [List.getElem?_append_left (by omega)]
    by_cases inside : i < self.data.length
    · rw [List.getElem?_append_left (by simp; omega), List.getElem?_take_of_lt lt]
    · rw [List.getElem?_append_right (by simp; omega), List.getElem?_replicate,
        List.getElem?_eq_none (by omega)]
      split <;> rfl
  · rw [List.getElem?_append_right (by omega), List.getElem?_append_right (by omega),
      List.getElem?_drop]
    congr 2; omega

/-- `getvalue` then returns those contents. -/
@[property]
theorem write_shows (self : BytesIO) (bytes : ByteArray) (isOpen : self.closed = false)
    (nonempty : bytes.size ≠ 0) (reach : self.position + bytes.size + 34 ≤ maxsize) :
    ∃ after contents, (write bytes).run self = .ok bytes.size after ∧
      after.getvalue = .ok contents ∧ contents.data.toList = after.data :=
  ⟨_, _, write_eq isOpen nonempty (by omega), rfl, rfl⟩

/-- Seeking back to where a write began, and reading as many bytes, returns what was written. -/
@[property]
theorem write_seek_read (self : BytesIO) (bytes : ByteArray) (isOpen : self.closed = false)
    (nonempty : bytes.size ≠ 0) (reach : self.position + bytes.size + 34 ≤ maxsize) :
    ∃ after back, (write bytes).run self = .ok bytes.size after ∧
      (seek self.position .omitted).run after = .ok self.position back ∧
      (read (.given (some bytes.size))).run back = .ok bytes after := by
  have fits (n : Nat) (le : n ≤ maxsize) : fitsSsize n := by simp [fitsSsize]; omega
  have nonneg (n : Nat) : ¬(n : Int) < 0 := by omega
  have near : self.position ≤ maxsize := by omega
  have stays : (written self bytes).closed = false := rfl
  have found : ((written self bytes).data.drop self.position).take bytes.size =
      bytes.data.toList := by
    rw [written, List.drop_left' (by simp; omega), List.take_left' (by simp)]
  refine ⟨_, { written self bytes with position := self.position },
    write_eq isOpen nonempty (by omega), ?_, ?_⟩
  · simp [seek, asSsize, asCInt, fits _ near, stays, nonneg, Nat.not_lt.mpr near]
  · simp [read, asIndex, fits bytes.size (by omega), stays, nonneg, found, -List.length_take]
    rfl

/-- A write that is refused changes nothing. It raises `ValueError` on a closed stream, and else
`OverflowError` if it would end past `sys.maxsize`. -/
@[property]
theorem write_refuses (self : BytesIO) (bytes : ByteArray)
    (bad : self.closed = true ∨ bytes.size ≠ 0 ∧ maxsize < self.position + bytes.size) :
    ∃ e, (write bytes).run self = .error e self ∧
      e.cls = if self.closed then "ValueError" else "OverflowError" := by
  cases closed : self.closed
  · obtain ⟨nonempty, far⟩ := bad.resolve_left (by simp [closed])
    simp [write, closed, nonempty, far, -ByteArray.size_eq_zero_iff]
  · simp [write, closed]

/-! ## Closing -/

/-- `close` never raises, and closing again has no effect. -/
@[property (promisedBy := "Doc/library/io.rst, IOBase.close")]
theorem close_twice (self : BytesIO) :
    ∃ after, close.run self = .ok () after ∧ close.run after = .ok () after := ⟨_, rfl, rfl⟩

/-- Once it is closed, every other operation raises `ValueError`. -/
@[property]
theorem closed_refuses (self after : BytesIO) (bytes : ByteArray) (n : Int) (fits : fitsSsize n)
    (closes : close.run self = .ok () after) :
    ∃ e, after.getvalue = .error e ∧ after.tell = .error e ∧
      (read (.given (some n))).run after = .error e after ∧
      (write bytes).run after = .error e after ∧
      (seek n .omitted).run after = .error e after ∧ e.cls = "ValueError" := by
  have closed : after.closed = true := by cases closes; rfl
  simp [read, write, seek, asIndex, asSsize, asCInt, fits, closed]

/-- So does `read` with no size, or with `None`. -/
@[property]
theorem closed_refuses_rest (self after : BytesIO) (closes : close.run self = .ok () after) :
    ∃ e, (read .omitted).run after = .error e after ∧
      (read (.given none)).run after = .error e after ∧ e.cls = "ValueError" := by
  have closed : after.closed = true := by cases closes; rfl
  have fits : fitsSsize (-1) := by decide
  simp [read, asIndex, fits, closed]

/-- So does `seek` with any `whence` that fits a C `int`. -/
@[property]
theorem closed_refuses_whence (self after : BytesIO) (offset whence : Int) (fits : fitsSsize offset)
    (small : -2147483648 ≤ whence ∧ whence < 2147483648) (closes : close.run self = .ok () after) :
    ∃ e, (seek offset (.given whence)).run after = .error e after ∧ e.cls = "ValueError" := by
  have closed : after.closed = true := by cases closes; rfl
  simp [seek, asSsize, asCInt, fits, small, closed]

end Models.BytesIO
