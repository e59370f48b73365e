import Models.Properties.Outcomes
import Models.StrPad

/-! What `str.ljust`, `str.rjust`, `str.center` and `str.zfill` do. The properties of each fix its
outcome on every input. -/

open LeanDiff

namespace Models.Str

/-- The text given to pad with, or a space if it is left out. -/
def fillText (fillchar : PyOptional PyStr) : List Nat := (fillchar.getD ⟨[' '.toNat]⟩).codePoints

private theorem asFillChar_ok {fillchar : PyOptional PyStr} {c : Nat}
    (h : fillText fillchar = [c]) : asFillChar fillchar = .ok c := by
  rcases fillchar with _ | ⟨⟨text⟩⟩ <;> cases h <;> rfl

private theorem asFillChar_error {fillchar : PyOptional PyStr}
    (h : (fillText fillchar).length ≠ 1) :
    ∃ e, asFillChar fillchar = .error e ∧ e.cls = "TypeError" := by
  rcases fillchar with _ | ⟨⟨_ | ⟨c, _ | _⟩⟩⟩ <;> first | exact absurd rfl h | exact ⟨_, rfl, rfl⟩

private theorem same_margin {c : Nat} {one other : List Nat} (left : ∀ x ∈ one, x = c) (right : ∀ x ∈ other, x = c)
    (length : one.length = other.length) : one = other := by
  rw [List.eq_replicate_of_mem left, List.eq_replicate_of_mem right, length]

attribute [local simp] asSsize pad bind Except.bind pure Except.pure

/-! ## `str.ljust` -/

/-- A width that is no `Py_ssize_t` raises `OverflowError`. -/
@[property]
theorem ljust_overflow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (h : fitsSsize width = false) :
    ∃ e, ljust self width fillchar = .error e ∧ e.cls = "OverflowError" := by
  simp [ljust, h]

/-- A fill that is not one character raises `TypeError`, even if no padding is needed. -/
@[property]
theorem ljust_bad_fill (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (fits : fitsSsize width) (h : (fillText fillchar).length ≠ 1) :
    ∃ e, ljust self width fillchar = .error e ∧ e.cls = "TypeError" := by
  obtain ⟨e, raises, cls⟩ := asFillChar_error h
  simp [ljust, fits, raises, cls]

/-- A text that fills the width stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.ljust")]
theorem ljust_wide (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (wide : width ≤ self.codePoints.length) : ljust self width fillchar = .ok self := by
  simp [ljust, fits, asFillChar_ok fill, wide]

/-- A shorter text starts a result of that width, whose other characters are the fill. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.ljust")]
theorem ljust_narrow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (narrow : self.codePoints.length < width) :
    ∃ r, ljust self width fillchar = .ok r ∧ r.codePoints.length = width ∧
      self.codePoints <+: r.codePoints ∧
      ∀ x ∈ r.codePoints.drop self.codePoints.length, x = c := by
  simp [ljust, fits, asFillChar_ok fill, Int.not_le.2 narrow]
  omega

@[property]
theorem ljust_determined : determines% ljust [ljust_overflow, ljust_bad_fill, ljust_wide, ljust_narrow] := by
  intro f overflow badFill wide narrow self width fillchar _
  cases fits : fitsSsize width
  · exact both_raise (overflow _ _ _ fits) (ljust_overflow _ _ _ fits)
  by_cases single : (fillText fillchar).length = 1
  case neg => exact both_raise (badFill _ _ _ fits single) (ljust_bad_fill _ _ _ fits single)
  obtain ⟨c, fill⟩ := List.length_eq_one_iff.1 single
  obtain short | long := Int.lt_or_le self.codePoints.length width
  case inr => rw [wide _ _ _ c fits fill long, ljust_wide _ _ _ c fits fill long]
  obtain ⟨⟨_⟩, left, leftLength, ⟨margin, rfl⟩, leftFill⟩ := narrow _ _ _ c fits fill short
  obtain ⟨⟨_⟩, right, rightLength, ⟨margin', rfl⟩, rightFill⟩ := ljust_narrow _ _ _ c fits fill short
  have same : margin = margin' :=
    same_margin (by simpa using leftFill) (by simpa using rightFill) (by simp at leftLength rightLength; omega)
  rw [left, right, same]

/-! ## `str.rjust` -/

/-- A width that is no `Py_ssize_t` raises `OverflowError`. -/
@[property]
theorem rjust_overflow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (h : fitsSsize width = false) :
    ∃ e, rjust self width fillchar = .error e ∧ e.cls = "OverflowError" := by
  simp [rjust, h]

/-- A fill that is not one character raises `TypeError`, even if no padding is needed. -/
@[property]
theorem rjust_bad_fill (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (fits : fitsSsize width) (h : (fillText fillchar).length ≠ 1) :
    ∃ e, rjust self width fillchar = .error e ∧ e.cls = "TypeError" := by
  obtain ⟨e, raises, cls⟩ := asFillChar_error h
  simp [rjust, fits, raises, cls]

/-- A text that fills the width stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.rjust")]
theorem rjust_wide (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (wide : width ≤ self.codePoints.length) : rjust self width fillchar = .ok self := by
  simp [rjust, fits, asFillChar_ok fill, wide]

/-- A shorter text ends a result of that width, whose other characters are the fill. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.rjust")]
theorem rjust_narrow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (narrow : self.codePoints.length < width) :
    ∃ r, rjust self width fillchar = .ok r ∧ r.codePoints.length = width ∧
      self.codePoints <:+ r.codePoints ∧
      ∀ x ∈ r.codePoints.take (r.codePoints.length - self.codePoints.length), x = c := by
  simp [rjust, fits, asFillChar_ok fill, Int.not_le.2 narrow]
  omega

@[property]
theorem rjust_determined : determines% rjust [rjust_overflow, rjust_bad_fill, rjust_wide, rjust_narrow] := by
  intro f overflow badFill wide narrow self width fillchar _
  cases fits : fitsSsize width
  · exact both_raise (overflow _ _ _ fits) (rjust_overflow _ _ _ fits)
  by_cases single : (fillText fillchar).length = 1
  case neg => exact both_raise (badFill _ _ _ fits single) (rjust_bad_fill _ _ _ fits single)
  obtain ⟨c, fill⟩ := List.length_eq_one_iff.1 single
  obtain short | long := Int.lt_or_le self.codePoints.length width
  case inr => rw [wide _ _ _ c fits fill long, rjust_wide _ _ _ c fits fill long]
  obtain ⟨⟨_⟩, left, leftLength, ⟨margin, rfl⟩, leftFill⟩ := narrow _ _ _ c fits fill short
  obtain ⟨⟨_⟩, right, rightLength, ⟨margin', rfl⟩, rightFill⟩ := rjust_narrow _ _ _ c fits fill short
  have same : margin = margin' :=
    same_margin (by simpa using leftFill) (by simpa using rightFill) (by simp at leftLength rightLength; omega)
  rw [left, right, same]

/-! ## `str.center` -/

/-- A width that is no `Py_ssize_t` raises `OverflowError`. -/
@[property]
theorem center_overflow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (h : fitsSsize width = false) :
    ∃ e, center self width fillchar = .error e ∧ e.cls = "OverflowError" := by
  simp [center, h]

/-- A fill that is not one character raises `TypeError`, even if no padding is needed. -/
@[property]
theorem center_bad_fill (self : PyStr) (width : Int) (fillchar : PyOptional PyStr)
    (fits : fitsSsize width) (h : (fillText fillchar).length ≠ 1) :
    ∃ e, center self width fillchar = .error e ∧ e.cls = "TypeError" := by
  obtain ⟨e, raises, cls⟩ := asFillChar_error h
  simp [center, fits, raises, cls]

/-- A text that fills the width stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.center")]
theorem center_wide (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (wide : width ≤ self.codePoints.length) : center self width fillchar = .ok self := by
  simp [center, fits, asFillChar_ok fill, wide]

/-- The margins are equal, or differ by one. The spare character goes to the left if the width is
odd, and to the right if it is even. -/
abbrev Balanced (width : Int) (left right : Nat) : Prop :=
  left = right ∨ (left = right + 1 ∧ width % 2 = 1) ∨ (right = left + 1 ∧ width % 2 = 0)

/-- A shorter text is put between balanced margins of the fill, which make up the width. -/
@[property]
theorem center_narrow (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) (c : Nat)
    (fits : fitsSsize width) (fill : fillText fillchar = [c])
    (narrow : self.codePoints.length < width) :
    let margin := width.toNat - self.codePoints.length
    ∃ left ≤ margin, Balanced width left (margin - left) ∧
      center self width fillchar =
        .ok ⟨List.replicate left c ++ self.codePoints ++ List.replicate (margin - left) c⟩ := by
  intro margin
  refine ⟨margin / 2 + if margin % 2 = 1 ∧ width % 2 = 1 then 1 else 0, ?_, ?_, ?_⟩
  · split <;> omega
  · unfold Balanced
    split <;> omega
  · simp [center, fits, asFillChar_ok fill, Int.not_le.2 narrow, margin]
    rfl

@[property]
theorem center_determined : determines% center [center_overflow, center_bad_fill, center_wide, center_narrow] := by
  intro f overflow badFill wide narrow self width fillchar _
  cases fits : fitsSsize width
  · exact both_raise (overflow _ _ _ fits) (center_overflow _ _ _ fits)
  by_cases single : (fillText fillchar).length = 1
  case neg => exact both_raise (badFill _ _ _ fits single) (center_bad_fill _ _ _ fits single)
  obtain ⟨c, fill⟩ := List.length_eq_one_iff.1 single
  obtain short | long := Int.lt_or_le self.codePoints.length width
  case inr => rw [wide _ _ _ c fits fill long, center_wide _ _ _ c fits fill long]
  obtain ⟨i, _, _, left⟩ := narrow _ _ _ c fits fill short
  obtain ⟨j, _, _, right⟩ := center_narrow _ _ _ c fits fill short
  rw [left, right, show i = j by unfold Balanced at *; omega]

/-! ## `str.zfill` -/

/-- A width that is no `Py_ssize_t` raises `OverflowError`. -/
@[property]
theorem zfill_overflow (self : PyStr) (width : Int) (h : fitsSsize width = false) :
    ∃ e, zfill self width = .error e ∧ e.cls = "OverflowError" := by
  simp [zfill, h]

/-- A text that fills the width stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.zfill")]
theorem zfill_wide (self : PyStr) (width : Int) (fits : fitsSsize width)
    (wide : width ≤ self.codePoints.length) : zfill self width = .ok self := by
  simp [zfill, fits, wide]

/-- A shorter text without a sign gets zeros in front, up to the width. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.zfill")]
theorem zfill_unsigned (self : PyStr) (width : Int) (fits : fitsSsize width)
    (narrow : self.codePoints.length < width)
    (unsigned : self.codePoints.head? ≠ some '+'.toNat ∧ self.codePoints.head? ≠ some '-'.toNat) :
    zfill self width =
      .ok ⟨List.replicate (width.toNat - self.codePoints.length) '0'.toNat ++ self.codePoints⟩ := by
  have : ¬(self.codePoints[0]?.getD 0 = 43 ∨ self.codePoints[0]?.getD 0 = 45) := by
    rcases self with ⟨_ | _⟩ <;> simp_all
  simp [zfill, fits, Int.not_le.2 narrow, List.getElem?_append_right, this]

private theorem swap_sign (zero sign n : Nat) (digits : List Nat) (h : 0 < n) :
    ((List.replicate n zero ++ sign :: digits).set 0 sign).set n zero =
      sign :: (List.replicate n zero ++ digits) := by
  obtain _ | n := n
  · omega
  · conv => rhs; rw [List.replicate_succ']
    simp [List.replicate_succ]

/-- A leading sign stays in front, and the zeros come after it. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.zfill")]
theorem zfill_signed (self : PyStr) (width : Int) (sign : Nat) (digits : List Nat)
    (fits : fitsSsize width) (narrow : self.codePoints.length < width)
    (parts : self.codePoints = sign :: digits) (signed : sign = '+'.toNat ∨ sign = '-'.toNat) :
    zfill self width =
      .ok ⟨sign :: (List.replicate (width.toNat - self.codePoints.length) '0'.toNat ++ digits)⟩ := by
  have swap := swap_sign 48 sign (width.toNat - self.codePoints.length) digits (by omega)
  have first : self.codePoints[0]? = some sign := by simp [parts]
  have signed : sign = 43 ∨ sign = 45 := signed
  rw [← parts] at swap
  simp [zfill, fits, Int.not_le.2 narrow, List.getElem?_append_right, first, signed, swap]

@[property]
theorem zfill_determined : determines% zfill [zfill_overflow, zfill_wide, zfill_unsigned, zfill_signed] := by
  intro f overflow wide unsigned signed self width _
  cases fits : fitsSsize width
  · exact both_raise (overflow _ _ fits) (zfill_overflow _ _ fits)
  obtain short | long := Int.lt_or_le self.codePoints.length width
  case inr => rw [wide _ _ fits long, zfill_wide _ _ fits long]
  by_cases plain : self.codePoints.head? ≠ some '+'.toNat ∧ self.codePoints.head? ≠ some '-'.toNat
  · rw [unsigned _ _ fits short plain, zfill_unsigned _ _ fits short plain]
  cases parts : self.codePoints with
  | nil => simp [parts] at plain
  | cons sign digits =>
    have isSign : sign = '+'.toNat ∨ sign = '-'.toNat := by simpa [parts, Decidable.or_iff_not_imp_left] using plain
    rw [signed _ _ sign digits fits short parts isSign, zfill_signed _ _ sign digits fits short parts isSign]

end Models.Str
