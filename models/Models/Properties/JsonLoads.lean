import Models.Properties.JsonGrammar

/-! `json.loads` returns what the grammar says that its text denotes, and otherwise reports the text's first fault. -/

open LeanDiff

namespace Models.Json

/-! ## Encodings -/

/-- The byte order marks, the longest first. -/
def marks : List (List UInt8 × String) :=
  [([0xFF, 0xFE, 0, 0], "utf-32"), ([0, 0, 0xFE, 0xFF], "utf-32"), ([0xEF, 0xBB, 0xBF], "utf-8-sig"),
    ([0xFF, 0xFE], "utf-16"), ([0xFE, 0xFF], "utf-16")]

/-- Which of the first four bytes are 0 in each encoding but UTF-8, after section 3 of RFC 4627. -/
def zeroPatterns : List (String × List String) :=
  [("utf-32-be", ["0000", "000x", "00x0", "00xx"]), ("utf-32-le", ["x000"]),
    ("utf-16-be", ["00", "0x", "0x00", "0x0x", "0xx0", "0xxx"]), ("utf-16-le", ["x0", "x00x", "x0x0", "x0xx"])]

/-- A byte order mark decides. With none, the zeros among the first four bytes do. -/
def encodingOf (bytes : List UInt8) : String :=
  let zeros := String.ofList ((bytes.take 4).map fun byte => if byte = 0 then '0' else 'x')
  ((marks.find? (·.1 <+: bytes)).map (·.2)).getD (((zeroPatterns.find? (zeros ∈ ·.2)).map (·.1)).getD "utf-8")

/-- The encoding is the one in the two tables. -/
@[property]
theorem detectEncoding_tables (b : ByteArray) : detectEncoding b = encodingOf b.data.toList := by
  simp only [detectEncoding, encodingOf, marks]
  generalize b.data.toList = bytes
  by_cases le32 : [0xFF, 0xFE, 0, 0] <+: bytes
  · simp [le32]
  by_cases be32 : [0, 0, 0xFE, 0xFF] <+: bytes
  · simp [le32, be32]
  by_cases utf8 : [0xEF, 0xBB, 0xBF] <+: bytes
  · obtain ⟨_, rfl⟩ := utf8
    simp
  by_cases le16 : [0xFF, 0xFE] <+: bytes
  · simp [le32, be32, utf8, le16]
  by_cases be16 : [0xFE, 0xFF] <+: bytes
  · simp [le32, be32, utf8, le16, be16]
  simp only [List.find?_cons, le32, be32, utf8, le16, be16, or_self, if_false, decide_false, List.find?_nil]
  match bytes with
  | [] => decide
  | [a] => by_cases ha : a = 0 <;> simp [ha] <;> decide
  | [a, b] => by_cases ha : a = 0 <;> by_cases hb : b = 0 <;> simp [ha, hb] <;> decide
  | [a, b, c] => by_cases ha : a = 0 <;> by_cases hb : b = 0 <;> by_cases hc : c = 0 <;> simp [ha, hb, hc] <;> decide
  | a :: b :: c :: d :: _ =>
    by_cases ha : a = 0 <;> by_cases hb : b = 0 <;> by_cases hc : c = 0 <;> by_cases hd : d = 0 <;>
      simp [ha, hb, hc, hd] <;> decide

/-- A text that starts with two characters of ASCII, neither of them NUL, is known in each of the five encodings. -/
@[property]
theorem detectEncoding_ascii (c d : UInt8) (rest : List UInt8) (first : 0 < c ∧ c < 128) (second : 0 < d ∧ d < 128) :
    detectEncoding ⟨⟨c :: d :: rest⟩⟩ = "utf-8" ∧
    detectEncoding ⟨⟨c :: 0 :: d :: 0 :: rest⟩⟩ = "utf-16-le" ∧
    detectEncoding ⟨⟨0 :: c :: 0 :: d :: rest⟩⟩ = "utf-16-be" ∧
    detectEncoding ⟨⟨c :: 0 :: 0 :: 0 :: rest⟩⟩ = "utf-32-le" ∧
    detectEncoding ⟨⟨0 :: 0 :: 0 :: c :: rest⟩⟩ = "utf-32-be" := by
  have : c ≠ 0 ∧ 0 ≠ c ∧ d ≠ 0 ∧ 0xFF ≠ c ∧ 0xFE ≠ c ∧ 0xEF ≠ c := by grind
  rcases rest with _ | ⟨_, _ | _⟩ <;> simp [detectEncoding, this]

@[property]
theorem detectEncoding_determined : determines% detectEncoding [detectEncoding_tables] :=
  fun _ tables b => (tables b).trans (detectEncoding_tables b).symm

/-! ## `loads` -/

/-- The text in a `str` with no byte order mark, or in `bytes` that can be decoded. -/
def textOf? : Source → Option Text
  | .str s => if s.codePoints.head? = some 0xFEFF then none else some s.codePoints
  | .bytes b => (decodeBytes b (encodingOf b.data.toList) "surrogatepass").toOption.map (·.codePoints)
  | .none => none

variable (s : Source) (objectHook : Option (PyDict PyStr Json → Py Json))
  (parseFloat parseInt parseConstant : Option (PyStr → Py Json)) (pairsHook : Option (List (PyStr × Json) → Py Json))
  (arrayHook : Option (List Json → Py Json)) (strict : PyOptional Bool)

theorem loads_text (hasText : textOf? s = some doc) :
    loads s () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict =
      (Decoder.decode ⟨objectHook, parseFloat, parseInt, parseConstant, pairsHook, arrayHook, strict.getD true⟩
        doc).mapError (·.exception doc) := by
  have text : s.text = .ok doc := by
    rcases s with s | b | _ <;> simp only [textOf?, Source.text, detectEncoding_tables] at hasText ⊢
    · grind
    · split <;> simp_all [Except.toOption]
    · contradiction
  simp only [loads, text, Except.bind]
  congr 2
  split
  · simp_all
  · rcases strict with _ | _ | _ <;> rfl

/-- Soundness: what is returned is what the text denotes. -/
@[property]
theorem loads_sound (doc : Text) (value : Json) (hasText : textOf? s = some doc)
    (returns : loads s () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict = .ok value) :
    Document ⟨objectHook, parseFloat, parseInt, parseConstant, pairsHook, arrayHook, strict.getD true⟩ doc value := by
  rw [loads_text (hasText := hasText), Except.mapError.eq_def] at returns
  split at returns <;> cases returns
  exact decode_ok.1 ‹_›

/-- Completeness: a text that denotes a value is read as that value. -/
@[property]
theorem loads_complete (doc : Text) (value : Json) (hasText : textOf? s = some doc)
    (denotes :
      Document ⟨objectHook, parseFloat, parseInt, parseConstant, pairsHook, arrayHook, strict.getD true⟩ doc value) :
    loads s () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict = .ok value := by
  rw [loads_text (hasText := hasText), denotes.decode]; rfl

/-- An exception is the first fault of the text: a `JSONDecodeError` with its message and its place, or what a hook or
a conversion raised. -/
@[property]
theorem loads_raises (doc : Text) (e : DecodeError ⊕ PyErr) (hasText : textOf? s = some doc)
    (raises : loads s () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict = .error e) :
    BadDocument ⟨objectHook, parseFloat, parseInt, parseConstant, pairsHook, arrayHook, strict.getD true⟩ doc
      (stopOf e) ∧ IsAbout doc e := by
  rw [loads_text (hasText := hasText), Except.mapError.eq_def] at raises
  split at raises <;> cases raises
  exact ⟨by rw [stopOf_exception]; exact decode_error.1 ‹_›, isAbout_exception _⟩

/-- A `str` that starts with a byte order mark is refused there. -/
@[property]
theorem loads_marked (rest : PyStr) :
    ∃ e, loads (.str ⟨0xFEFF :: rest.codePoints⟩) () objectHook parseFloat parseInt parseConstant pairsHook arrayHook
      strict = .error (.inl e) ∧ e.Is "Unexpected UTF-8 BOM (decode using utf-8-sig)" (0xFEFF :: rest.codePoints) 0 :=
  ⟨_, rfl, DecodeError.is_iff.2 rfl⟩

/-- Bytes that cannot be decoded raise the codec's error. -/
@[property]
theorem loads_undecodable (b : ByteArray) (e : PyErr)
    (raises : decodeBytes b (encodingOf b.data.toList) "surrogatepass" = .error e) :
    loads (.bytes b) () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict = .error (.inr e) := by
  simp only [loads, Source.text, detectEncoding_tables, raises, Except.bind]

/-- What is neither text nor bytes is refused. -/
@[property]
theorem loads_none :
    ∃ e, loads .none () objectHook parseFloat parseInt parseConstant pairsHook arrayHook strict = .error (.inr e) ∧
      e.cls = "TypeError" :=
  ⟨_, rfl, rfl⟩

@[property]
theorem loads_determined : determines% loads
    [loads_sound, loads_raises, loads_marked, loads_undecodable, loads_none] := by
  intro f sound raises marked undecodable none s ⟨⟩ oh pf pi pc ph ah strict
  cases hasText : textOf? s with
  | some doc =>
    congr 1
    rw [loads_text (hasText := hasText)]
    rcases outcome : f s () oh pf pi pc ph ah strict with e | value
    · obtain ⟨bad, about⟩ := raises _ _ _ _ _ _ _ _ _ _ hasText outcome
      simp only [bad.decode, Except.mapError, exception_stopOf about]
    · rw [(sound _ _ _ _ _ _ _ _ _ _ hasText outcome).decode]; rfl
  | none =>
    rcases s with ⟨⟨s⟩⟩ | b | _
    · obtain ⟨rest, rfl⟩ : ∃ rest, s = 0xFEFF :: rest := List.head?_eq_some_iff.1 (by simpa [textOf?] using hasText)
      obtain ⟨e, outcome, is⟩ := marked oh pf pi pc ph ah strict ⟨rest⟩
      rw [outcome, DecodeError.is_iff.1 is]; rfl
    · cases decoded : decodeBytes b (encodingOf b.data.toList) "surrogatepass" with
      | ok _ => simp [textOf?, decoded, Except.toOption] at hasText
      | error e => rw [undecodable _ _ _ _ _ _ _ _ _ decoded, loads_undecodable (raises := decoded)]
    · obtain ⟨e, outcome, cls⟩ := none oh pf pi pc ph ah strict
      rw [outcome]
      exact congrArg Except.error cls

end Models.Json
