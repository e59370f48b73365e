import Models.Struct

/-! When `pack_into` raises, which bytes it touches, and what they then hold. -/

open LeanDiff LeanDiff.Run

namespace Models.Struct

/-! ## Reading a buffer -/

/-- The number that has these digits in base 256, with the least significant first. -/
def number : List UInt8 → Nat
  | [] => 0
  | byte :: rest => byte.toNat + 256 * number rest

/-- The int in one field. A signed field is in two's complement. -/
def readField (big : Bool) (code : Code) (bytes : List UInt8) : Int :=
  let n : Int := number (if big then bytes.reverse else bytes)
  if code.signed ∧ 256 ^ code.size ≤ 2 * n then n - 256 ^ code.size else n

/-- The ints in the fields, which follow each other with no padding. -/
def readFields (big : Bool) : List Code → List UInt8 → List Int
  | [], _ => []
  | code :: rest, bytes => readField big code (bytes.take code.size) :: readFields big rest (bytes.drop code.size)

/-- The ranges of C's integer types of 8, 16, 32 and 64 bits. -/
def fits : Code × Int → Bool
  | (.b, n) => -128 ≤ n ∧ n < 128
  | (.B, n) => 0 ≤ n ∧ n < 256
  | (.h, n) => -2 ^ 15 ≤ n ∧ n < 2 ^ 15
  | (.H, n) => 0 ≤ n ∧ n < 2 ^ 16
  | (.i, n) | (.l, n) => -2 ^ 31 ≤ n ∧ n < 2 ^ 31
  | (.I, n) | (.L, n) => 0 ≤ n ∧ n < 2 ^ 32
  | (.q, n) => -2 ^ 63 ≤ n ∧ n < 2 ^ 63
  | (.Q, n) => 0 ≤ n ∧ n < 2 ^ 64

/-- What a field holds once its value was refused: 0, except that a big-endian `q` or `Q` has the value's low 64 bits,
unless that was negative for `Q`. -/
def leftover (big : Bool) (field : Code × Int) : Int :=
  if big ∧ field.1 = .q then (field.2 + 2 ^ 63) % 2 ^ 64 - 2 ^ 63
  else if big ∧ field.1 = .Q ∧ 0 ≤ field.2 then field.2 % 2 ^ 64
  else 0

theorem number_lowBytes (count n : Nat) : number (lowBytes count n) = n % 256 ^ count := by
  induction count generalizing n with
  | zero => simp [lowBytes, number, Nat.mod_one]
  | succ count ih => simp [lowBytes, number, ih, Nat.pow_succ', Nat.mod_mul]

@[simp] theorem length_lowBytes (count n : Nat) : (lowBytes count n).length = count := by
  induction count generalizing n <;> simp [lowBytes, *]

theorem number_zeros (count : Nat) : number (.replicate count 0) = 0 := by
  induction count <;> simp [List.replicate_succ, number, *]

theorem number_lt (bytes : List UInt8) : number bytes < 256 ^ bytes.length := by
  induction bytes with
  | nil => decide
  | cons byte rest ih => have := byte.toNat_lt; simp only [number, List.length_cons, Nat.pow_succ]; omega

theorem number_inj {xs ys : List UInt8} (length : xs.length = ys.length) (same : number xs = number ys) : xs = ys := by
  induction xs generalizing ys with
  | nil => exact (List.eq_nil_of_length_eq_zero length.symm).symm
  | cons x xs ih =>
    obtain _ | ⟨y, ys⟩ := ys
    · cases length
    have := x.toNat_lt
    have := y.toNat_lt
    simp only [number] at same
    rw [ih (Nat.succ.inj length) (by omega), UInt8.toNat_inj.1 (show x.toNat = y.toNat by omega)]

variable {big : Bool} {code : Code} {value : Int}

@[simp] theorem totalSize_nil : totalSize [] = 0 := rfl

@[simp] theorem totalSize_cons {rest : List Code} : totalSize (code :: rest) = code.size + totalSize rest := rfl

@[simp] theorem length_fieldBytes : (fieldBytes big code value).length = code.size := by
  cases big <;> simp [fieldBytes]

@[simp] theorem length_spoiledBytes : (spoiledBytes big code value).length = code.size := by
  unfold spoiledBytes; split <;> simp

theorem number_fieldBytes : number (if big then (fieldBytes big code value).reverse else fieldBytes big code value) =
    (value % 256 ^ code.size).toNat % 256 ^ code.size := by
  cases big <;> simp [fieldBytes, number_lowBytes]

theorem fits_iff : fits (code, value) ↔ ¬(value < code.smallest ∨ code.largest < value) := by
  cases code <;> simp [fits, Code.smallest, Code.largest, Code.signed, Code.size] <;> omega

theorem read_fieldBytes (inRange : fits (code, value)) : readField big code (fieldBytes big code value) = value := by
  simp only [readField, number_fieldBytes]
  cases code <;> simp [fits] at inRange <;> simp [Code.signed, Code.size] <;> omega

theorem read_zeros : readField big code (.replicate code.size 0) = 0 := by
  simp only [readField, List.reverse_replicate, ite_self, number_zeros]
  cases code <;> rfl

theorem read_spoiledBytes : readField big code (spoiledBytes big code value) = leftover big (code, value) := by
  unfold spoiledBytes
  split <;> rename_i condition
  · simp only [readField, number_fieldBytes]
    cases code <;> simp [Code.signed, Code.size] at condition <;>
      simp [leftover, condition, Code.signed, Code.size] <;> omega
  · rw [read_zeros]
    cases big <;> cases code <;> simp [Code.signed, Code.size] at condition <;> simp [leftover] <;> omega

theorem readField_inj {xs ys : List UInt8} (left : xs.length = code.size) (right : ys.length = code.size)
    (same : readField big code xs = readField big code ys) : xs = ys := by
  have little {xs ys : List UInt8} (left : xs.length = code.size) (right : ys.length = code.size)
      (same : readField false code xs = readField false code ys) : xs = ys := by
    have one : number xs < 256 ^ code.size := left ▸ number_lt xs
    have other : number ys < 256 ^ code.size := right ▸ number_lt ys
    have cast : ((256 ^ code.size : Nat) : Int) = 256 ^ code.size := Int.natCast_pow 256 _
    simp only [readField, Bool.false_eq_true, if_false] at same
    exact number_inj (by omega) (by split at same <;> split at same <;> omega)
  cases big
  · exact little left right same
  · exact List.reverse_inj.1 (little (by simpa) (by simpa) same)

theorem readFields_inj {codes : List Code} {xs ys : List UInt8} (length : xs.length = ys.length)
    (room : totalSize codes ≤ xs.length) (same : readFields big codes xs = readFields big codes ys)
    (beyond : xs.drop (totalSize codes) = ys.drop (totalSize codes)) : xs = ys := by
  induction codes generalizing xs ys with
  | nil => exact beyond
  | cons code rest ih =>
    rw [totalSize_cons] at room beyond
    obtain ⟨first, later⟩ := List.cons.inj same
    rw [← xs.take_append_drop code.size, readField_inj (List.length_take_of_le (by omega))
      (List.length_take_of_le (by omega)) first,
      ih (by simp only [List.length_drop]; omega) (by simp only [List.length_drop]; omega) later
        (by simpa using beyond), List.take_append_drop]

/-! ## The packed fields -/

theorem length_packFields (fields : List (Code × Int)) :
    (packFields big fields).1.length = totalSize (fields.map (·.1)) := by
  induction fields with
  | nil => rfl
  | cons field rest ih => rw [packFields]; split <;> simp [ih]

theorem readFields_zeros (codes : List Code) (tail : List UInt8) :
    readFields big codes (.replicate (totalSize codes) 0 ++ tail) = .replicate codes.length 0 := by
  induction codes with
  | nil => rfl
  | cons code rest ih =>
    rw [totalSize_cons, ← List.replicate_append_replicate, List.append_assoc, readFields, List.take_left' (by simp),
      List.drop_left' (by simp), read_zeros, ih]
    rfl

theorem packFields_fitting (fields : List (Code × Int)) (tail : List UInt8) (inRange : ∀ f ∈ fields, fits f) :
    (packFields big fields).2 = none ∧
      readFields big (fields.map (·.1)) ((packFields big fields).1 ++ tail) = fields.map (·.2) := by
  induction fields with
  | nil => exact ⟨rfl, rfl⟩
  | cons field rest ih =>
    obtain ⟨first, later⟩ := List.forall_mem_cons.1 inRange
    rw [packFields, if_neg (fits_iff.1 first)]
    simp [readFields, ih later, read_fieldBytes first]

theorem packFields_refused (good rest : List (Code × Int)) (bad : Code × Int) (tail : List UInt8)
    (inRange : ∀ f ∈ good, fits f) (refused : ¬fits bad) :
    (packFields big (good ++ bad :: rest)).2 = some (rangeError bad.1) ∧
      readFields big ((good ++ bad :: rest).map (·.1)) ((packFields big (good ++ bad :: rest)).1 ++ tail) =
        good.map (·.2) ++ leftover big bad :: .replicate rest.length 0 := by
  induction good with
  | nil =>
    rw [List.nil_append, packFields, if_pos (Decidable.not_not.1 (mt fits_iff.2 refused))]
    simp [readFields, read_spoiledBytes, readFields_zeros]
  | cons field good ih =>
    obtain ⟨first, later⟩ := List.forall_mem_cons.1 inRange
    rw [List.cons_append, packFields, if_neg (fits_iff.1 first)]
    simpa [readFields, read_fieldBytes first] using ih later

theorem fields_cases (fields : List (Code × Int)) :
    (∀ f ∈ fields, fits f) ∨ ∃ good bad rest, fields = good ++ bad :: rest ∧ (∀ f ∈ good, fits f) ∧ ¬fits bad := by
  cases found : fields.find? (!fits ·) with
  | none => exact .inl fun f member => by simpa using List.find?_eq_none.1 found f member
  | some bad =>
    obtain ⟨refused, good, rest, split, inRange⟩ := List.find?_eq_some_iff_append.1 found
    exact .inr ⟨good, bad, rest, split, fun f member => by simpa using inRange f member, by simpa using refused⟩

/-! ## `pack_into` -/

abbrev Outcome := EStateM.Result PyErr (List UInt8) Unit

/-- The class of the exception, if there is one. -/
def raised : Outcome → Option String
  | .ok _ _ => none
  | .error e _ => some e.cls

/-- The buffer after the call, whether or not that raised. -/
def after : Outcome → List UInt8
  | .ok _ buffer | .error _ buffer => buffer

/-- A negative offset counts from the end of the buffer. -/
def startOf (buffer : List UInt8) (offset : Int) : Nat := (if offset < 0 then buffer.length + offset else offset).toNat

abbrev IsSsize (offset : Int) : Prop := -2 ^ 63 ≤ offset ∧ offset < 2 ^ 63

/-- There is one value for each code, and the whole struct lies within the buffer. -/
abbrev HasRoom (buffer : List UInt8) (format : Format) (offset : Int) (values : List Int) : Prop :=
  values.length = format.codes.length ∧ -buffer.length ≤ offset ∧
    startOf buffer offset + totalSize format.codes ≤ buffer.length

theorem place_ok {buffer : List UInt8} {size : Nat} {offset : Int} (_ : -buffer.length ≤ offset)
    (room : startOf buffer offset + size ≤ buffer.length) :
    place size buffer.length offset = .ok (startOf buffer offset) := by
  unfold startOf at *
  simp [place]
  grind

theorem place_error {buffer : List UInt8} {size : Nat} {offset : Int}
    (noRoom : ¬(-buffer.length ≤ offset ∧ startOf buffer offset + size ≤ buffer.length)) :
    ∃ message, place size buffer.length offset = .error ⟨"struct.error", message⟩ := by
  unfold startOf at *
  simp only [place, raise, error_bind, pure_eq_ok]
  repeat' split
  all_goals first | exact ⟨_, rfl⟩ | omega

section
variable {buffer : List UInt8} {format : Format} {offset : Int} {values : List Int}

theorem packInto_run (small : IsSsize offset) (room : HasRoom buffer format offset values) :
    let packed := packFields format.order.isBig (format.codes.zip values)
    let outcome := (packInto format offset values).run buffer
    raised outcome = packed.2.map (·.cls) ∧ after outcome = buffer.take (startOf buffer offset) ++
      (packed.1 ++ buffer.drop (startOf buffer offset + totalSize format.codes)) := by
  have : ¬(offset < -2 ^ 63 ∨ 2 ^ 63 ≤ offset) := by omega
  rw [packInto, if_neg this]
  cases error : (packFields format.order.isBig (format.codes.zip values)).2 <;>
    simp [room.1, place_ok room.2.1 room.2.2, error, raised, after]

theorem length_front (room : HasRoom buffer format offset values) :
    (buffer.take (startOf buffer offset)).length = startOf buffer offset := by
  rw [List.length_take]; omega

end

variable (buffer : List UInt8) (format : Format) (offset : Int) (values : List Int)

/-- An offset that is no `Py_ssize_t` raises `OverflowError`, and nothing is written. -/
@[property]
theorem packInto_overflow (huge : ¬IsSsize offset) :
    let outcome := (packInto format offset values).run buffer
    raised outcome = some "OverflowError" ∧ after outcome = buffer := by
  rw [packInto, if_pos (by omega)]
  exact ⟨rfl, rfl⟩

/-- A wrong number of values, or a struct that sticks out at either end, raises `struct.error`. Nothing is written. -/
@[property]
theorem packInto_no_room (small : IsSsize offset) (noRoom : ¬HasRoom buffer format offset values) :
    let outcome := (packInto format offset values).run buffer
    raised outcome = some "struct.error" ∧ after outcome = buffer := by
  rw [packInto, if_neg (by omega)]
  by_cases count : values.length = format.codes.length
  · obtain ⟨_, refused⟩ := place_error fun room => noRoom ⟨count, room⟩
    simp [count, refused, raised, after]
  · simp [count, raised, after]

/-- Only the struct's own bytes change, even if a value is refused. -/
@[property]
theorem packInto_frame (small : IsSsize offset) (room : HasRoom buffer format offset values) :
    let written := after ((packInto format offset values).run buffer)
    let start := startOf buffer offset
    written.length = buffer.length ∧ written.take start = buffer.take start ∧
      written.drop (start + totalSize format.codes) = buffer.drop (start + totalSize format.codes) := by
  have size := length_packFields (big := format.order.isBig) (format.codes.zip values)
  rw [List.map_fst_zip (by omega)] at size
  simp only [(packInto_run small room).2]
  refine ⟨by simp; omega, List.take_left' (length_front room), ?_⟩
  rw [← List.append_assoc, List.drop_left' (by simp; omega)]

/-- If all values are in range, it returns, and they can be read back from the offset on. -/
@[property (promisedBy := "Doc/library/struct.rst, pack_into")]
theorem packInto_stores (small : IsSsize offset) (room : HasRoom buffer format offset values)
    (inRange : ∀ field ∈ format.codes.zip values, fits field) :
    let outcome := (packInto format offset values).run buffer
    raised outcome = none ∧
      readFields format.order.isBig format.codes ((after outcome).drop (startOf buffer offset)) = values := by
  have packed := fun tail => packFields_fitting (big := format.order.isBig) _ tail inRange
  rw [List.map_fst_zip (by omega), List.map_snd_zip (by omega)] at packed
  simp [packInto_run small room, List.drop_left' (length_front room), (packed []).1, (packed _).2]

/-- The first value that is out of range raises `struct.error`. By then the values before it are stored, and the fields
after it are cleared, so the buffer's old bytes are lost. -/
@[property]
theorem packInto_refuses (good rest : List (Code × Int)) (bad : Code × Int) (small : IsSsize offset)
    (room : HasRoom buffer format offset values) (split : format.codes.zip values = good ++ bad :: rest)
    (inRange : ∀ field ∈ good, fits field) (refused : ¬fits bad) :
    let outcome := (packInto format offset values).run buffer
    raised outcome = some "struct.error" ∧
      readFields format.order.isBig format.codes ((after outcome).drop (startOf buffer offset)) =
        good.map (·.2) ++ leftover format.order.isBig bad :: .replicate rest.length 0 := by
  have packed := fun tail => packFields_refused (big := format.order.isBig) good rest bad tail inRange refused
  rw [← split, List.map_fst_zip (by omega)] at packed
  simp [packInto_run small room, List.drop_left' (length_front room), (packed []).1, (packed _).2, rangeError]

theorem same_outcome {x y : Outcome} (cls : raised x = raised y) (state : after x = after y) :
    x.withoutMessage = y.withoutMessage := by
  cases x <;> cases y <;> simp_all [raised, after]

@[property]
theorem packInto_determined :
    determines% packInto [packInto_overflow, packInto_no_room, packInto_frame, packInto_stores, packInto_refuses] := by
  intro f overflow noRoom frame stores refuses buffer format offset values
  by_cases small : IsSsize offset
  case neg =>
    have left := overflow buffer format offset values small
    have right := packInto_overflow buffer format offset values small
    exact same_outcome (left.1.trans right.1.symm) (left.2.trans right.2.symm)
  by_cases room : HasRoom buffer format offset values
  case neg =>
    have left := noRoom buffer format offset values small room
    have right := packInto_no_room buffer format offset values small room
    exact same_outcome (left.1.trans right.1.symm) (left.2.trans right.2.symm)
  let read outcome := readFields format.order.isBig format.codes ((after outcome).drop (startOf buffer offset))
  obtain ⟨cls, fields⟩ :
      raised ((f format offset values).run buffer) = raised ((packInto format offset values).run buffer) ∧
      read ((f format offset values).run buffer) = read ((packInto format offset values).run buffer) := by
    obtain inRange | ⟨good, bad, rest, split, inRange, refused⟩ := fields_cases (format.codes.zip values)
    · have left := stores buffer format offset values small room inRange
      have right := packInto_stores buffer format offset values small room inRange
      exact ⟨left.1.trans right.1.symm, left.2.trans right.2.symm⟩
    · have left := refuses buffer format offset values good rest bad small room split inRange refused
      have right := packInto_refuses buffer format offset values good rest bad small room split inRange refused
      exact ⟨left.1.trans right.1.symm, left.2.trans right.2.symm⟩
  obtain ⟨length, front, back⟩ := frame buffer format offset values small room
  obtain ⟨length', front', back'⟩ := packInto_frame buffer format offset values small room
  have rest := readFields_inj (by simp only [List.length_drop]; omega) (by simp only [List.length_drop]; omega) fields
    (by simp only [List.drop_drop, back, back'])
  refine same_outcome cls ?_
  rw [← List.take_append_drop (startOf buffer offset) (after _), front, rest, ← front', List.take_append_drop]

end Models.Struct
