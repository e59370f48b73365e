import Models.Groups

/-! `writeGroups` joins the pieces of its input. -/

namespace Models

/-- The data in pieces of `width`, of which only the last may be shorter. No data is one piece. -/
def piecesOf (width : Nat) (data : List UInt8) : List (List UInt8) :=
  (List.range ((data.length - 1) / width + 1)).map fun i => (data.drop (i * width)).take width

theorem writeGroups_eq (write : List UInt8 → List UInt8) (sep : UInt8) {width : Nat}
    (positive : 0 < width) (data : List UInt8) :
    writeGroups write sep width ((data.length - 1) / width) data =
      [sep].intercalate ((piecesOf width data).map write) := by
  have enough : data.length ≤ (data.length - 1) / width * width + width := by
    have := Nat.lt_div_mul_add (a := data.length - 1) positive
    omega
  unfold piecesOf
  generalize (data.length - 1) / width = count at enough
  induction count generalizing data with
  | zero => simp [writeGroups, List.take_of_length_le (show data.length ≤ width by omega)]
  | succ count ih =>
    rw [writeGroups, ih _ (by rw [Nat.succ_mul] at enough; rw [List.length_drop]; omega),
      List.range_succ_eq_map (n := count + 1), List.map_cons, List.map_cons,
      List.intercalate_cons_of_ne_nil (by simp)]
    simp [Function.comp_def, Nat.succ_mul, Nat.add_comm]

end Models
