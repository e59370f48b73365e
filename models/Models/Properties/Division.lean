import Models.Division

/-! Python's `//` on ints is the floor of the exact quotient. -/

namespace Models

theorem floor_divInt (n : Int) {d : Int} (nonzero : d ≠ 0) : (Rat.divInt n d).floor = n.fdiv d := by
  rcases reduced : Rat.divInt n d with ⟨n', d', _, _⟩
  obtain ⟨k, _, rfl, rfl⟩ := Rat.divInt_num_den nonzero reduced
  rw [Rat.floor_def, ← Int.fdiv_eq_ediv_of_nonneg _ (Int.natCast_nonneg _)]
  by_cases positive : 0 < k
  · exact (Int.mul_fdiv_mul_of_pos_left _ _ positive).symm
  · rw [← Int.neg_fdiv_neg (_ * k), ← Int.mul_neg, ← Int.mul_neg]
    exact (Int.mul_fdiv_mul_of_pos_left _ _ (by omega)).symm

theorem floor_quotient (n : Int) {d : Int} (nonzero : d ≠ 0) : (n / d : Rat).floor = n.fdiv d := by
  rw [← Rat.divInt_eq_div, floor_divInt n nonzero]

end Models
