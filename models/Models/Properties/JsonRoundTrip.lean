import Models.Properties.JsonDumps
import Models.Properties.JsonEscape
import Models.Properties.JsonLoads

/-! `json.loads` reads back what `json.dumps` writes, with any indent and separators that keep the text JSON. -/

open LeanDiff

namespace Models.Json

/-- What is assumed of `repr` and `float` at a finite float: its `repr` is a number of JSON with a fraction or an
exponent, and `float` reads that back. -/
def ReprReadsBack (x : Float) : Prop :=
  Number (floatRepr x) ∧ isReal (floatRepr x) ∧ Assumed.float ⟨floatRepr x⟩ = .ok x

/-- An atom that comes back as it was. -/
def IsPlainAtom (ensureAscii allowNan : Bool) : Atom → Prop
  | .null | .bool _ => True
  | .int n => n.natAbs < 10 ^ maxDigits
  | .float x => x.isFinite ∧ ReprReadsBack x ∨ allowNan ∧ x ∈ [1 / 0, -1 / 0, 0 / 0]
  | .str s => ensureAscii → Survives s.codePoints

/-- A key that comes back as it was. Any other than a `str` comes back as a `str`. -/
def IsPlainKey (ensureAscii : Bool) : Key → Prop
  | .atom (.str s) => ensureAscii → Survives s.codePoints
  | _ => False

/-- A value that is made of such atoms and keys. The keys of a `dict` always differ. -/
inductive IsPlain (ensureAscii allowNan : Bool) : Json → Prop
  | atom : IsPlainAtom ensureAscii allowNan a → IsPlain ensureAscii allowNan (.atom a)
  | array : (∀ item ∈ items, IsPlain ensureAscii allowNan item) → IsPlain ensureAscii allowNan (.array items)
  | object {dict : PyDict Key Json} : (dict.items.map (·.1)).Nodup →
    (∀ member ∈ dict.items, IsPlainKey ensureAscii member.1) →
    (∀ member ∈ dict.items, IsPlain ensureAscii allowNan member.2) → IsPlain ensureAscii allowNan (.object dict)

/-- A separator is one character, with only white space around it. -/
def IsPadded (c : Nat) (separator : Text) : Prop := (skip separator).head? = some c ∧ skip (skip separator).tail = []

/-- The indent is white space, and the separators are a comma and a colon. -/
def KeepsJson (e : Encoder) : Prop :=
  skip (e.indent.getD []) = [] ∧ IsPadded ord%',' e.itemSeparator ∧ IsPadded ord%':' e.keySeparator

/-! ## White space -/

private theorem skip_append (blank : skip space = []) (s : Text) : skip (space ++ s) = skip s := by
  unfold skip at *
  simp [List.dropWhile_append, blank]

private theorem Starts.skip (starts : Starts s) : skip s = s := by
  obtain ⟨c, t, rfl, _⟩ := starts
  exact List.dropWhile_cons_of_neg (by simp [isSpace]; omega)

private theorem IsPadded.skip (padded : IsPadded c separator) (s : Text) :
    ∃ next, skip (separator ++ s) = c :: next ∧ skip next = skip s := by
  obtain ⟨space, starts⟩ := List.head?_eq_some_iff.1 padded.1
  refine ⟨space ++ s, ?_, skip_append (by simpa [starts] using padded.2) s⟩
  unfold Json.skip at *
  simp [List.dropWhile_append, starts]

private theorem skip_newline (keeps : KeepsJson e) (level : Nat) (s : Text) : skip (e.newline level ++ s) = skip s := by
  have blank := keeps.1
  unfold Encoder.newline
  split
  · rename_i indent isIndented
    rw [isIndented, Option.getD_some] at blank
    change skip ((List.replicate level indent).flatten ++ s) = _
    induction level with
    | zero => rfl
    | succ level ih => rw [List.replicate_succ, List.flatten_cons, List.append_assoc, skip_append blank, ih]
  · rfl

private theorem endsNumber_of_skip (starts : skip s = c :: rest) (isMark : c = 44 ∨ c = 93 ∨ c = 125) :
    EndsNumber s := by
  intro first isFirst
  obtain ⟨t, rfl⟩ := List.head?_eq_some_iff.1 isFirst
  by_cases space : isSpace first
  · simp [isSpace, isDigit] at space ⊢; omega
  · rw [skip, List.dropWhile_cons_of_neg space] at starts
    cases starts
    simp [isDigit]; omega

/-! ## Atoms -/

/-- Wherever a value may stand, this text denotes this one. -/
private def Denotes (strict : Bool) (text : Text) (value : Json) : Prop :=
  ∀ rest, EndsNumber rest → Value { strict } (text ++ rest) (.ok value) rest

private theorem denotes_word (isIn : (word, .ok value) ∈ words { strict }) : Denotes strict word value :=
  fun _ _ => .word (.named isIn)

private theorem denotes_number (number : Number text) (means : Decoder.number { strict } text = .ok value) :
    Denotes strict text value :=
  fun _ ends => means ▸ .word (.number (number.longest ends))

private theorem decimal_spec (n : Nat) :
    let digits := (Nat.toDigits 10 n).map Char.toNat
    Digits digits ∧ (n ≠ 0 → digits.head? ≠ some 48) ∧ digits.foldl (fun n digit => 10 * n + (digit - 48)) 0 = n := by
  rw [Nat.toDigits_eq_if (by omega)]
  split
  · simp [Digits, isDigit, Nat.toNat_digitChar_of_lt_ten ‹_›]; omega
  · obtain ⟨⟨some, all⟩, notZero, value⟩ := decimal_spec (n / 10)
    simp only [List.map_append, List.map_singleton, Nat.toNat_digitChar_of_lt_ten (Nat.mod_lt n (by omega))]
    generalize (Nat.toDigits 10 (n / 10)).map Char.toNat = digits at *
    refine ⟨⟨by simp, List.forall_mem_append.2 ⟨all, by simp [isDigit]; omega⟩⟩, fun _ => ?_, by simp [value]; omega⟩
    obtain ⟨_, _, rfl⟩ := List.exists_cons_of_ne_nil some
    exact notZero (by omega)
termination_by n
decreasing_by omega

private theorem denotes_int (fits : n.natAbs < 10 ^ maxDigits) :
    ∃ text, intRepr n = .ok text ∧ Denotes strict text (.atom (.int n)) := by
  have short := (Nat.length_toDigits_le_iff (b := 10) (k := maxDigits) (by omega) (by decide +kernel)).2 fits
  obtain ⟨digits, notZero, value⟩ := decimal_spec n.natAbs
  have whole : Whole ((Nat.toDigits 10 n.natAbs).map Char.toNat) := by
    by_cases zero : n.natAbs = 0
    · exact .inl (by rw [zero]; rfl)
    · exact .inr ⟨digits, notZero zero⟩
  rw [← List.length_map Char.toNat, ← Nat.not_lt] at short
  simp only [intRepr, Nat.toList_repr, gt_iff_lt, if_neg short]
  generalize (Nat.toDigits 10 n.natAbs).map Char.toNat = text at *
  have unsigned : Unsigned text := ⟨text, [], [], whole, .inl rfl, .inl rfl, by simp⟩
  have notReal : isReal text = false := List.any_eq_false.2 fun c isIn => by
    have := isDigit_iff.1 (digits.2 c isIn)
    simp; omega
  refine ⟨_, rfl, ?_⟩
  split
  · have : isReal (45 :: text) = false := notReal
    exact denotes_number (.inr ⟨_, unsigned, rfl⟩)
      (by simp [Decoder.number, this, readInt, short, value, Except.map]; omega)
  · have : text.head? ≠ some 45 := by obtain ⟨_, _, rfl, _⟩ := unsigned.cons; simp; omega
    exact denotes_number (.inl unsigned)
      (by simp [Decoder.number, notReal, this, readInt, short, value, Except.map]; omega)

private theorem chars_string {e : Encoder} (survives : e.ensureAscii → Survives s) (rest : Text) :
    ∃ t, e.string s ++ rest = 34 :: t ∧ Chars strict t s rest := by
  simp only [Encoder.string, quote, List.cons_append, List.append_assoc, List.nil_append]
  split
  · exact ⟨_, rfl, chars_escapeAscii (survives ‹_›)⟩
  · exact ⟨_, rfl, chars_escapeUnicode s⟩

private theorem denotes_atom {e : Encoder} (plain : IsPlainAtom e.ensureAscii e.allowNan a) :
    ∃ text, e.atom a = .ok text ∧ Denotes strict text (.atom a) := by
  rcases a with _ | (_ | _) | n | x | s
  iterate 3 exact ⟨_, rfl, denotes_word (by simp [words])⟩
  · exact denotes_int plain
  · rcases plain with ⟨finite, number, real, back⟩ | ⟨allowed, isIn⟩
    · exact ⟨_, if_pos finite, denotes_number number (by simp [Decoder.number, real, back, Except.map])⟩
    have signs : (1 / 0 : Float).isFinite = false ∧ (-1 / 0 : Float).isFinite = false ∧
        (0 / 0 : Float).isFinite = false ∧ (1 / 0 : Float) > 0 ∧ ¬(-1 / 0 : Float) > 0 ∧ (-1 / 0 : Float) < 0 ∧
        ¬(0 / 0 : Float) > 0 ∧ ¬(0 / 0 : Float) < 0 := by decide +kernel
    simp only [List.mem_cons, List.not_mem_nil, or_false] at isIn
    rcases isIn with rfl | rfl | rfl <;> simp only [Encoder.atom, Encoder.float, signs, allowed] <;>
      exact ⟨_, rfl, denotes_word (by simp [words, Decoder.constant])⟩
  · refine ⟨_, rfl, fun rest _ => ?_⟩
    obtain ⟨_, quoted, chars⟩ := chars_string (strict := strict) plain rest
    exact quoted ▸ .string chars

/-! ## Containers -/

private theorem items_written (keeps : KeepsJson e) (item : Json) (items : List Json)
    (each : ∀ x ∈ item :: items, ∃ text, e.value (level + 1) x = .ok text ∧ Denotes strict text x) :
    ∃ body, (∀ first, e.items level first ((item :: items).map (e.value (level + 1))) =
      .ok (e.lead level first ++ body)) ∧ ∀ rest, Items { strict } (body ++ rest) (item :: items) rest := by
  obtain ⟨⟨text, written, denotes⟩, others⟩ := List.forall_mem_cons.1 each
  simp only [List.map_cons, Encoder.items, written, Except.bind]
  match items with
  | [] =>
    refine ⟨_, fun _ => rfl, fun rest => ?_⟩
    have closes : skip (e.newline level ++ 93 :: rest) = 93 :: rest := skip_newline keeps ..
    simpa using Items.last (denotes _ (endsNumber_of_skip closes (by omega))) closes
  | next :: items =>
    obtain ⟨body, more, reads⟩ := items_written keeps next items others
    refine ⟨_, fun _ => by rw [more]; rfl, fun rest => ?_⟩
    obtain ⟨after, comma, same⟩ := keeps.2.1.skip (e.newline (level + 1) ++ (body ++ rest))
    rw [skip_newline keeps, (reads rest).starts.skip] at same
    simpa [Encoder.lead] using Items.more (denotes _ (endsNumber_of_skip comma (by omega))) comma (same ▸ reads rest)

/-- A pair as the member of a `dict`. -/
private abbrev asMember (pair : PyStr × Json) : Key × Json := (.atom (.str pair.1), pair.2)

private theorem members_written (keeps : KeepsJson e) (pair : PyStr × Json) (pairs : List (PyStr × Json))
    (each : ∀ p ∈ pair :: pairs, (e.ensureAscii → Survives p.1.codePoints) ∧
      ∃ text, e.value (level + 1) p.2 = .ok text ∧ Denotes strict text p.2) :
    ∃ body, (∀ first, e.members level first ((pair :: pairs).map fun p => (.atom (.str p.1), e.value (level + 1) p.2)) =
      .ok (e.lead level first ++ body)) ∧ ∀ rest, Members { strict } (body ++ rest) (pair :: pairs) rest := by
  obtain ⟨⟨survives, text, written, denotes⟩, others⟩ := List.forall_mem_cons.1 each
  have name (rest) (ends : EndsNumber rest) :
      Name strict (e.string pair.1.codePoints ++ (e.keySeparator ++ (text ++ rest))) pair.1 (text ++ rest) := by
    obtain ⟨_, quoted, chars⟩ := chars_string (strict := strict) survives (e.keySeparator ++ (text ++ rest))
    obtain ⟨_, colon, same⟩ := keeps.2.2.skip (text ++ rest)
    have name := Name.mk chars colon
    rwa [same, (denotes rest ends).starts.skip, ← quoted] at name
  simp only [List.map_cons, Encoder.members, Encoder.key, written, Except.bind]
  match pairs with
  | [] =>
    refine ⟨_, fun _ => rfl, fun rest => ?_⟩
    have closes : skip (e.newline level ++ 125 :: rest) = 125 :: rest := skip_newline keeps ..
    have ends := endsNumber_of_skip closes (by omega)
    simpa using Members.last (d := { strict }) (name _ ends) (denotes _ ends) closes
  | next :: pairs =>
    obtain ⟨body, more, reads⟩ := members_written keeps next pairs others
    refine ⟨_, fun _ => by rw [more]; rfl, fun rest => ?_⟩
    obtain ⟨after, comma, same⟩ := keeps.2.1.skip (e.newline (level + 1) ++ (body ++ rest))
    rw [skip_newline keeps, (reads rest).starts.skip] at same
    have ends := endsNumber_of_skip comma (by omega)
    simpa [Encoder.lead] using Members.more (d := { strict }) (name _ ends) (denotes _ ends) comma (same ▸ reads rest)

private theorem exists_pairs {members : List (Key × Json)} (keys : ∀ member ∈ members, IsPlainKey ascii member.1) :
    ∃ pairs : List (PyStr × Json), members = pairs.map asMember := by
  induction members with
  | nil => exact ⟨[], rfl⟩
  | cons member members ih =>
    obtain ⟨key, others⟩ := List.forall_mem_cons.1 keys
    obtain ⟨pairs, rfl⟩ := ih others
    rcases member with ⟨(_ | _ | _ | _ | s) | _, value⟩ <;> try contradiction
    exact ⟨(s, value) :: pairs, rfl⟩

private theorem dictOf_distinct (distinct : pairs.Pairwise (·.1 ≠ ·.1)) : dictOf pairs = pairs := by
  induction distinct with
  | nil => rfl
  | @cons pair pairs differs _ ih =>
    have absent : pairs.lookup pair.1 = none := List.lookup_eq_none_iff.2 fun p isIn => by simpa using differs p isIn
    have kept : pairs.filter (·.1 ≠ pair.1) = pairs :=
      List.filter_eq_self.2 fun p isIn => by simpa using (differs p isIn).symm
    simp only [dictOf, ih, absent, kept, Option.getD_none]

private theorem denotes_value (keeps : KeepsJson e) (unsorted : e.sortKeys = false)
    (plain : IsPlain e.ensureAscii e.allowNan value) (level : Nat) :
    ∃ text, e.value level value = .ok text ∧ Denotes strict text value := by
  induction plain generalizing level with
  | atom plain => rw [Encoder.value]; exact denotes_atom plain
  | @array items _ ih =>
    rw [Encoder.value]
    rcases items with _ | ⟨item, items⟩
    · exact ⟨_, rfl, fun rest _ => .emptyArray (s := 93 :: rest) rfl⟩
    obtain ⟨body, written, reads⟩ := items_written keeps item items fun x isIn => ih x isIn (level + 1)
    refine ⟨91 :: (e.newline (level + 1) ++ body), by rw [written]; rfl, fun rest _ => ?_⟩
    refine Value.array (d := { strict }) (s := e.newline (level + 1) ++ body ++ rest) ?_
    rw [List.append_assoc, skip_newline keeps, (reads rest).starts.skip]
    exact reads rest
  | @object dict distinct keys _ ih =>
    obtain ⟨members⟩ := dict
    obtain ⟨pairs, rfl⟩ := exists_pairs (members := members) keys
    have means : objectOf { strict } pairs = .ok (.object ⟨pairs.map asMember⟩) := by
      have distinct : pairs.Pairwise (·.1 ≠ ·.1) := by simpa [List.Nodup, List.pairwise_map] using distinct
      simp only [objectOf, dictOf_distinct distinct]
    rw [Encoder.value, unsorted, List.map_map]
    rcases pairs with _ | ⟨pair, pairs⟩
    · exact ⟨_, rfl, fun rest _ => .emptyObject (s := 125 :: rest) rfl⟩
    obtain ⟨body, written, reads⟩ := members_written keeps pair pairs fun p isIn =>
      ⟨keys (asMember p) (List.mem_map_of_mem isIn), ih (asMember p) (List.mem_map_of_mem isIn) (level + 1)⟩
    refine ⟨123 :: (e.newline (level + 1) ++ body), congrArg (Except.map (123 :: ·)) (written true), fun rest _ => ?_⟩
    rw [← means]
    refine Value.object (s := e.newline (level + 1) ++ body ++ rest) ?_
    rw [List.append_assoc, skip_newline keeps, (reads rest).starts.skip]
    exact reads rest

/-! ## The round trip -/

/-- A plain value is written with no error, and read back as itself. With `sort_keys` its `dict`s would come back in
another order. -/
@[property]
theorem loads_dumps (value : Json) (skipKeys ensureAscii checkCircular allowNan : Bool) (indent : Option (Int8 ⊕ PyStr))
    (separators : Option (PyStr × PyStr)) (default : Option (ByteArray → Py Atom)) (strict : PyOptional Bool)
    (keeps : KeepsJson (options skipKeys ensureAscii allowNan indent separators default false))
    (plain : IsPlain ensureAscii allowNan value) :
    ∃ text,
      dumps value skipKeys ensureAscii checkCircular allowNan () indent separators default false .omitted = .ok text ∧
      loads (.str text) (strict := strict) = .ok value := by
  obtain ⟨text, written, denotes⟩ := denotes_value (strict := strict.getD true) keeps rfl plain 0
  have reads := List.append_nil text ▸ denotes [] nofun
  refine ⟨⟨text⟩, by rw [dumps_value, written]; rfl, ?_⟩
  refine loads_complete (doc := text) (hasText := ?_) (denotes := ⟨[], by rwa [reads.starts.skip], rfl⟩)
  obtain ⟨c, _, rfl, _⟩ := reads.starts
  exact if_neg (by simp; omega)

/-- The same with no options. -/
@[property]
theorem loads_dumps_usual (value : Json) (plain : IsPlain true true value) :
    ∃ text, dumps value = .ok text ∧ loads (.str text) = .ok value :=
  loads_dumps value _ _ _ _ none none none .omitted ⟨rfl, ⟨rfl, rfl⟩, rfl, rfl⟩ plain

end Models.Json
