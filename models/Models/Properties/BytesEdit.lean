import Models.BytesEdit
import Models.Properties.ByteLemmas

/-! What `bytes.lstrip` and `bytes.translate` remove, and what they keep. -/

open LeanDiff

namespace Models.Bytes

/-! ## `bytes.lstrip` -/

/-- The bytes to strip: ASCII whitespace, unless others are given. -/
def strippable : PyOptional (Option (List UInt8)) → List UInt8
  | .given (some chars) => chars
  | _ => asciiBytes " \t\n\r\x0b\x0c"

private theorem lstrip_eq (self : List UInt8) (chars : PyOptional (Option (List UInt8))) :
    lstrip self chars = self.dropWhile (strippable chars).contains := by
  have space : ∀ c : UInt8, isAsciiSpace c.toNat = (asciiBytes " \t\n\r\x0b\x0c").contains c :=
    forall_byte (by decide +kernel)
  rcases chars with _ | _ | _ <;> simp only [lstrip, strippable, PyOptional.getD, space]

/-- Only leading bytes are removed, and each of them is one to strip. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.lstrip")]
theorem lstrip_removes (self : List UInt8) (chars : PyOptional (Option (List UInt8))) :
    ∃ removed, self = removed ++ lstrip self chars ∧ ∀ c ∈ removed, c ∈ strippable chars := by
  refine ⟨self.takeWhile (strippable chars).contains, by simp [lstrip_eq], ?_⟩
  simpa using List.all_eq_true.1 (List.all_takeWhile (l := self) (p := (strippable chars).contains))

/-- The result does not begin with a byte to strip. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.lstrip")]
theorem lstrip_stops (self : List UInt8) (chars : PyOptional (Option (List UInt8))) (c : UInt8)
    (first : (lstrip self chars).head? = some c) : c ∉ strippable chars := by
  have stops := List.head?_dropWhile_not (strippable chars).contains self
  rw [← lstrip_eq, first] at stops
  simpa using stops

@[property]
theorem lstrip_determined : determines% lstrip [lstrip_removes, lstrip_stops] := by
  intro f removes stops self chars
  obtain ⟨removed, parts, stripped⟩ := removes self chars
  have stops := stops self chars
  generalize f self chars = rest at parts stops
  rw [lstrip_eq, parts, List.dropWhile_append_of_pos (by simpa using stripped)]
  cases rest <;> simp_all

/-! ## `bytes.translate` -/

private theorem translation_get (table delete : List UInt8) (c : UInt8) :
    (translation table delete)[c.toNat]?.join = if c ∈ delete then none else table[c.toNat]? := by
  have marks (entries : Array (Option UInt8)) :
      (delete.foldl (fun entries c => entries.setIfInBounds c.toNat none) entries)[c.toNat]?.join =
        if c ∈ delete then none else entries[c.toNat]?.join := by
    induction delete generalizing entries with
    | nil => simp
    | cons d rest ih =>
      simp only [List.foldl_cons, ih, Array.getElem?_setIfInBounds, UInt8.toNat_inj, List.mem_cons]
      grind
  rw [translation, marks]
  cases eq : table[c.toNat]? <;> simp [eq]

/-- The bytes to delete are removed, and the rest are then looked up in the table. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.translate")]
theorem translate_table (self table : List UInt8) (delete : PyOptional (List UInt8))
    (full : table.length = 256) :
    translate self (some table) delete =
      .ok ((self.filter (· ∉ delete.getD [])).map fun c => table.getD c.toNat 0) := by
  generalize eq : delete.getD [] = deleted
  simp only [translate, Option.getD_some, full, translation_get, eq, ne_eq, not_true, if_false]
  congr 1
  induction self with
  | nil => rfl
  | cons c rest ih =>
    have : c.toNat < table.length := full ▸ c.toNat_lt
    by_cases gone : c ∈ deleted <;> simp [gone, ih, this]

/-- With no table, bytes are only deleted. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.translate")]
theorem translate_none (self : List UInt8) (delete : PyOptional (List UInt8)) :
    translate self none delete = .ok (self.filter (· ∉ delete.getD [])) := by
  refine (translate_table self ((List.range 256).map UInt8.ofNat) delete (by simp)).trans ?_
  rw [List.map_id'' fun c => by simp [List.getElem?_range c.toNat_lt]]

/-- A table of any other length raises `ValueError`. -/
@[property]
theorem translate_raises (self table : List UInt8) (delete : PyOptional (List UInt8))
    (wrong : table.length ≠ 256) :
    ∃ e, translate self (some table) delete = .error e ∧ e.cls = "ValueError" := by
  simp [translate, wrong]

end Models.Bytes
