import Models.JsonString

/-! The grammar of JSON's strings. `scanstring` reads exactly that grammar, and reads back what the encoders write. -/

open LeanDiff

namespace Models.Json

/-! ## The exception -/

/-- The error has these arguments, and its line and column are those of `pos`, counted from 1. -/
def DecodeError.Is (e : DecodeError) (msg : String) (doc : Text) (pos : Int) : Prop :=
  let before := upTo doc pos
  let lineStart : Int := (before.reverse.dropWhile (· ≠ ord%'\n')).length
  e.msg = msg ∧ e.doc.codePoints = doc ∧ e.pos = pos ∧
    e.lineno = (before.splitOn ord%'\n').length ∧ e.colno = pos - lineStart + 1 ∧
    e.args = ⟨[s!"{e.msg}: line {e.lineno} column {e.colno} (char {e.pos})"]⟩

private theorem length_splitOn (s : Text) : (s.splitOn 10).length = s.count 10 + 1 := by
  induction s with
  | nil => rfl
  | cons c s ih => by_cases h : c = 10 <;> simp [List.splitOn_cons_eq_if_modifyHead, h, ih]

private theorem length_dropWhile (s : Text) : (s.dropWhile (· ≠ 10)).length + s.idxOf 10 = s.length := by
  induction s with
  | nil => rfl
  | cons c s ih => grind [List.dropWhile_cons]

theorem DecodeError.is_iff {e : DecodeError} {msg doc pos} : e.Is msg doc pos ↔ e = newError msg doc pos := by
  have lines := length_splitOn (upTo doc pos)
  have start := length_dropWhile (upTo doc pos).reverse
  rw [List.length_reverse] at start
  have column : pos - ((upTo doc pos).reverse.dropWhile (· ≠ 10)).length + 1 = (newError msg doc pos).colno := by
    simp only [newError]; omega
  simp only [DecodeError.Is, column, lines]
  constructor
  · rcases e with ⟨_, ⟨_⟩, _, _, _, _⟩
    dsimp only
    rintro ⟨rfl, rfl, rfl, rfl, rfl, rfl⟩
    rfl
  · rintro rfl
    exact ⟨rfl, rfl, rfl, rfl, rfl, rfl⟩

/-- A new error keeps its arguments, and works out the line and the column. -/
@[property]
theorem decodeError_is (msg : String) (doc : PyStr) (pos : Int64) :
    (decodeError msg doc pos).Is msg doc.codePoints pos.toInt :=
  DecodeError.is_iff.2 rfl

@[property]
theorem decodeError_determined : determines% decodeError [decodeError_is] :=
  fun _ is msg doc pos => DecodeError.is_iff.1 (is msg doc pos)

/-- The stop that an exception reports. -/
def stopOf : DecodeError ⊕ PyErr → Stop
  | .inl e => .invalid e.msg (e.doc.codePoints.length - e.pos).toNat
  | .inr e => .raised e

/-- A `JSONDecodeError` is about this document, and its attributes agree with each other. -/
def IsAbout (doc : Text) : DecodeError ⊕ PyErr → Prop
  | .inl e => e.pos ≤ doc.length ∧ e.Is e.msg doc e.pos
  | .inr _ => True

theorem stopOf_exception (stop : Stop) : stopOf (stop.exception doc) = stop := by
  cases stop <;> simp [Stop.exception, stopOf, newError] <;> omega

theorem isAbout_exception (stop : Stop) : IsAbout doc (stop.exception doc) := by
  cases stop
  · exact ⟨by simp only [newError]; omega, DecodeError.is_iff.2 rfl⟩
  · trivial

theorem exception_stopOf {e : DecodeError ⊕ PyErr} (about : IsAbout doc e) : (stopOf e).exception doc = e := by
  rcases e with e | e
  · obtain ⟨within, is⟩ := about
    have pos : (doc.length : Int) - (doc.length - e.pos).toNat = e.pos := by omega
    simp only [stopOf, Stop.exception, is.2.1, pos, ← DecodeError.is_iff.1 is]
  · rfl

/-! ## The grammar

Each relation takes a text, what the start of that text means, and the text that follows. -/

/-- The escapes of RFC 8259, section 7: each letter with its character. -/
def escapes : List (Nat × Nat) :=
  [(ord%'"', 0x22), (ord%'\\', 0x5C), (ord%'/', 0x2F), (ord%'b', 0x08), (ord%'f', 0x0C), (ord%'n', 0x0A),
    (ord%'r', 0x0D), (ord%'t', 0x09)]

/-- `\uXXXX`, which is a code unit of UTF-16. -/
inductive CodeUnit : Text → Nat → Text → Prop
  | mk : hexValue? a = some w → hexValue? b = some x → hexValue? c = some y → hexValue? d = some z →
    CodeUnit (ord%'\\' :: ord%'u' :: a :: b :: c :: d :: rest) (4096 * w + 256 * x + 16 * y + z) rest

/-- One character of a string. Two escaped surrogates that make a pair are one character. -/
inductive Letter (strict : Bool) : Text → Nat → Text → Prop
  | plain : c ≠ ord%'"' → c ≠ ord%'\\' → (strict → 0x20 ≤ c) → Letter strict (c :: rest) c rest
  | escape : (letter, c) ∈ escapes → Letter strict (ord%'\\' :: letter :: rest) c rest
  | unit : CodeUnit s c rest → (IsHigh c → ∀ low after, CodeUnit rest low after → ¬IsLow low) → Letter strict s c rest
  | pair : CodeUnit s high middle → CodeUnit middle low rest → IsHigh high → IsLow low →
    Letter strict s (0x10000 + (high - 0xD800) * 0x400 + (low - 0xDC00)) rest

/-- The characters of a string, and its closing quote. -/
inductive Chars (strict : Bool) : Text → Text → Text → Prop
  | close : Chars strict (ord%'"' :: rest) [] rest
  | more : Letter strict s c middle → Chars strict middle chars rest → Chars strict s (c :: chars) rest

/-- Some good characters, and then the first thing that is wrong with the string whose quote is at `start`. -/
inductive BadChars (strict : Bool) (start : Nat) : Text → Stop → Prop
  | ends : s = [] ∨ s = text%"\\" → BadChars strict start s (.invalid "Unterminated string starting at" start)
  | control : strict → c < 0x20 →
    BadChars strict start (c :: s) (.invalid "Invalid control character at" (c :: s).length)
  | escape : letter ≠ ord%'u' → (∀ c, (letter, c) ∉ escapes) →
    BadChars strict start (ord%'\\' :: letter :: s) (.invalid "Invalid \\escape" (s.length + 2))
  | unit : (∀ c rest, ¬CodeUnit (ord%'\\' :: ord%'u' :: s) c rest) →
    BadChars strict start (ord%'\\' :: ord%'u' :: s) (.invalid "Invalid \\uXXXX escape" (s.length + 1))
  | later : Letter strict s c rest → BadChars strict start rest stop → BadChars strict start s stop

theorem codeUnit_iff : CodeUnit s u rest ↔ ∃ t, s = 92 :: 117 :: t ∧ hex4? t = some u ∧ rest = t.drop 4 := by
  constructor
  · rintro ⟨a, b, c, d⟩
    exact ⟨_, rfl, by simp only [hex4?, a, b, c, d, Option.some.injEq]; omega, rfl⟩
  · rintro ⟨t, rfl, value, rfl⟩
    unfold hex4? at value
    split at value <;> try contradiction
    split at value <;> try contradiction
    rename_i w x y z a b c d
    rw [show u = 4096 * w + 256 * x + 16 * y + z by cases value; omega]
    exact .mk a b c d

private theorem length_of_hex4 (value : hex4? t = some u) : 4 ≤ t.length := by
  unfold hex4? at value
  split at value
  · simp
  · contradiction

private theorem mem_escapes : (letter, c) ∈ escapes ↔ unescape? letter = some c := by
  simp only [escapes, unescape?, List.mem_cons, Prod.mk.injEq, List.not_mem_nil]
  grind

private theorem scanChars_unit : scanChars strict start (92 :: 117 :: t) =
    match scanUnicode t with
    | .error stop => .error stop
    | .ok (c, used) => prepend c (scanChars strict start (t.drop used)) := by
  rw [scanChars]; rfl

theorem CodeUnit.shorter (unit : CodeUnit s u rest) : rest <:+ s ∧ rest.length < s.length := by
  cases unit
  exact ⟨⟨[_, _, _, _, _, _], rfl⟩, by simp only [List.length_cons]; omega⟩

theorem Letter.shorter (letter : Letter strict s c rest) : rest <:+ s ∧ rest.length < s.length := by
  cases letter with
  | plain => simp
  | escape => exact ⟨⟨[_, _], rfl⟩, by simp only [List.length_cons]; omega⟩
  | unit unit => exact unit.shorter
  | pair high low => exact ⟨low.shorter.1.trans high.shorter.1, Nat.lt_trans low.shorter.2 high.shorter.2⟩

theorem Chars.suffix (chars : Chars strict s cs rest) : rest <:+ s := by
  induction chars with
  | close => simp
  | more letter _ ih => exact ih.trans letter.shorter.1

private theorem Letter.scan (letter : Letter strict s c rest) :
    scanChars strict start s = prepend c (scanChars strict start rest) := by
  cases letter with
  | plain notQuote notBackslash allowed =>
    rw [scanChars, if_neg notQuote, if_pos notBackslash, if_neg fun h => by have := allowed h.2; omega]
  | @escape letter _ _ isIn =>
    have value := mem_escapes.1 isIn
    have : letter ≠ 117 := by rintro rfl; simp [unescape?] at value
    rw [scanChars]; simp [this, value]
  | unit unit alone =>
    obtain ⟨t, rfl, value, rfl⟩ := codeUnit_iff.1 unit
    simp only [scanChars_unit, scanUnicode, value]
    by_cases looks : IsHigh c ∧ 6 ≤ (t.drop 4).length ∧ (t.drop 4).take 2 = [92, 117]
    · rw [if_pos looks]
      have next : t.drop 4 = 92 :: 117 :: (t.drop 4).drop 2 := by
        conv => lhs; rw [← List.take_append_drop 2 (t.drop 4), looks.2.2]
        rfl
      generalize (t.drop 4).drop 2 = after at next
      cases second : hex4? after with
      | none => simp [next, scanChars_unit, scanUnicode, second, prepend]
      | some low => simp only [if_neg (alone looks.1 low _ (codeUnit_iff.2 ⟨_, next, second, rfl⟩))]
    · rw [if_neg looks]
  | pair first second isHigh isLow =>
    obtain ⟨t, rfl, high, rfl⟩ := codeUnit_iff.1 first
    obtain ⟨after, next, low, rfl⟩ := codeUnit_iff.1 second
    have long := length_of_hex4 low
    have rest : t.drop 10 = after.drop 4 := by simpa using congrArg (List.drop 6) next
    simp only [scanChars_unit, scanUnicode, high, next]
    rw [if_pos ⟨isHigh, by simp only [List.length_cons]; omega, rfl⟩]
    simp only [List.drop_succ_cons, List.drop_zero, low, if_pos isLow, rest]

theorem Chars.scan (chars : Chars strict s cs rest) : scanChars strict start s = .ok (cs, rest) := by
  induction chars with
  | close => rw [scanChars]; rfl
  | more letter _ ih => rw [letter.scan, ih]; rfl

theorem BadChars.scan (bad : BadChars strict start s stop) : scanChars strict start s = .error stop := by
  induction bad with
  | ends ends => rcases ends with rfl | rfl <;> rw [scanChars] <;> rfl
  | control isStrict small => rw [scanChars, if_neg (by omega), if_pos (by omega), if_pos ⟨by omega, isStrict⟩]; rfl
  | @escape letter _ notU unknown =>
    have : unescape? letter = none := Option.eq_none_iff_forall_ne_some.2 fun c h => unknown c (mem_escapes.2 h)
    rw [scanChars]; simp [notU, this]
  | @unit s noUnit =>
    have : hex4? s = none :=
      Option.eq_none_iff_forall_ne_some.2 fun c h => noUnit c _ (codeUnit_iff.2 ⟨_, rfl, h, rfl⟩)
    simp only [scanChars_unit, scanUnicode, this]
  | later letter _ ih => rw [letter.scan, ih]; rfl

private theorem letter_total (strict start) (s : Text) :
    s.head? = some 34 ∨ (∃ c rest, Letter strict s c rest) ∨ ∃ stop, BadChars strict start s stop := by
  rcases s with _ | ⟨c, s⟩
  · exact .inr (.inr ⟨_, .ends (.inl rfl)⟩)
  by_cases isQuote : c = 34
  · exact .inl (by simp [isQuote])
  refine .inr ?_
  by_cases notBackslash : c ≠ 92
  · by_cases control : strict ∧ c < 32
    · exact .inr ⟨_, .control control.1 control.2⟩
    · exact .inl ⟨_, _, .plain isQuote notBackslash (by grind)⟩
  obtain rfl : c = 92 := by omega
  rcases s with _ | ⟨letter, s⟩
  · exact .inr ⟨_, .ends (.inr rfl)⟩
  by_cases notU : letter ≠ 117
  · by_cases known : ∃ c, (letter, c) ∈ escapes
    · exact known.elim fun _ known => .inl ⟨_, _, .escape known⟩
    · exact .inr ⟨_, .escape notU fun c h => known ⟨c, h⟩⟩
  obtain rfl : letter = 117 := by omega
  by_cases unit : ∃ c rest, CodeUnit (92 :: 117 :: s) c rest
  · obtain ⟨c, rest, unit⟩ := unit
    by_cases pair : IsHigh c ∧ ∃ low after, CodeUnit rest low after ∧ IsLow low
    · obtain ⟨isHigh, _, _, second, isLow⟩ := pair
      exact .inl ⟨_, _, .pair unit second isHigh isLow⟩
    · exact .inl ⟨_, _, .unit unit fun isHigh _ _ second isLow => pair ⟨isHigh, _, _, second, isLow⟩⟩
  · exact .inr ⟨_, .unit fun c rest h => unit ⟨c, rest, h⟩⟩

/-- The grammar speaks of every text. -/
theorem chars_total (strict start) (s : Text) :
    (∃ cs rest, Chars strict s cs rest) ∨ ∃ stop, BadChars strict start s stop := by
  rcases letter_total strict start s with isQuote | ⟨c, rest, letter⟩ | bad
  · obtain ⟨_, rfl⟩ := List.head?_eq_some_iff.1 isQuote
    exact .inl ⟨_, _, .close⟩
  · have := letter.shorter.2
    rcases chars_total strict start rest with ⟨_, _, chars⟩ | ⟨_, bad⟩
    · exact .inl ⟨_, _, .more letter chars⟩
    · exact .inr ⟨_, .later letter bad⟩
  · exact .inr bad
termination_by s.length

theorem scanString_ok : scanString strict s = .ok (cs, rest) ↔ Chars strict s cs rest := by
  refine ⟨fun ok => ?_, Chars.scan⟩
  rcases chars_total strict (s.length + 1) s with ⟨_, _, chars⟩ | ⟨_, bad⟩
  · cases chars.scan.symm.trans ok; exact chars
  · cases bad.scan.symm.trans ok

/-- What is wrong with the string that follows an opening quote. -/
def BadString (strict : Bool) (s : Text) (stop : Stop) : Prop := BadChars strict (s.length + 1) s stop

theorem scanString_error : scanString strict s = .error stop ↔ BadString strict s stop := by
  refine ⟨fun error => ?_, BadChars.scan⟩
  rcases chars_total strict (s.length + 1) s with ⟨_, _, chars⟩ | ⟨_, bad⟩
  · cases chars.scan.symm.trans error
  · cases bad.scan.symm.trans error; exact bad

instance : Decidable (Chars strict s cs rest) := decidable_of_iff _ scanString_ok
instance : Decidable (BadString strict s stop) := decidable_of_iff _ scanString_error

/-! ## `scanstring` -/

/-- An index outside the text is refused. -/
@[property]
theorem scanstring_outside (s : PyStr) (index : Int64) (strict : Bool)
    (outside : index.toInt < 0 ∨ s.codePoints.length < index.toInt) :
    scanstring s index strict = .error (.inr ⟨"ValueError", some "end is out of bounds"⟩) := by
  simp only [scanstring, if_pos outside]

/-- It returns the characters that the grammar gives, and the index after the closing quote. -/
@[property]
theorem scanstring_returns (s : PyStr) (index : Int64) (strict : Bool) (chars : PyStr) (next : Nat)
    (returns : scanstring s index strict = .ok (chars, next)) :
    next ≤ s.codePoints.length ∧
      Chars strict (s.codePoints.drop index.toInt.toNat) chars.codePoints (s.codePoints.drop next) := by
  simp only [scanstring] at returns
  repeat' split at returns
  all_goals cases returns
  have chars := scanString_ok.1 ‹_›
  rw [← List.suffix_iff_eq_drop.1 (chars.suffix.trans (List.drop_suffix ..))]
  exact ⟨by omega, chars⟩

/-- It raises only where the grammar has no string, and says what is wrong first. -/
@[property]
theorem scanstring_raises (s : PyStr) (index : Int64) (strict : Bool) (e : DecodeError ⊕ PyErr)
    (inside : 0 ≤ index.toInt ∧ index.toInt ≤ s.codePoints.length) (raises : scanstring s index strict = .error e) :
    BadString strict (s.codePoints.drop index.toInt.toNat) (stopOf e) ∧ IsAbout s.codePoints e := by
  simp only [scanstring] at raises
  rw [if_neg (by omega)] at raises
  split at raises <;> cases raises
  exact ⟨by rw [stopOf_exception]; exact scanString_error.1 ‹_›, isAbout_exception _⟩

@[property]
theorem scanstring_determined :
    determines% scanstring [scanstring_outside, scanstring_returns, scanstring_raises] := by
  intro f outside returns raises s index strict
  congr 1
  by_cases out : index.toInt < 0 ∨ s.codePoints.length < index.toInt
  · rw [outside _ _ _ out, scanstring_outside _ _ _ out]
  simp only [scanstring, if_neg out]
  rcases outcome : f s index strict with e | ⟨chars, next⟩
  · obtain ⟨bad, about⟩ := raises _ _ _ _ (by omega) outcome
    simp only [scanString_error.2 bad, exception_stopOf about]
  · obtain ⟨within, good⟩ := returns _ _ _ _ _ outcome
    simp only [scanString_ok.2 good, List.length_drop, Nat.sub_sub_self within]

end Models.Json
