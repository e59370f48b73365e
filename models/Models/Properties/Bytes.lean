import Models.Bytes

/-! What `bytes.find` and `bytes.fromhex` do. The properties of each fix its outcome on every input
of a length that Python allows. -/

open LeanDiff

namespace Models

private theorem byteArray_toList (bytes : ByteArray) : bytes.toList = bytes.data.toList := by
  have loop (i : Nat) (r : List UInt8) :
      ByteArray.toList.loop bytes i r = r.reverse ++ bytes.data.toList.drop i := by
    fun_induction ByteArray.toList.loop bytes i r with
    | case1 i r h ih =>
      rw [ih, List.drop_eq_getElem_cons (i := i) (by simpa)]
      simp [ByteArray.get!, getElem!_pos bytes.data i h]
    | case2 i r h => simpa using h
  simp [ByteArray.toList, loop]

/-! ## `bytes.find` -/

/-- The offset that a slice's bound stands for: a negative bound counts from the end. The offset may
be negative still, or past the end. -/
def boundOffset (size : Nat) (bound : Int) : Int := if bound < 0 then size + bound else bound

/-- `sub` occurs in `self` at offset `i`, wholly within `self[start:stop]`. A `start` past the end,
or past `stop`, leaves no room even for an empty `sub`. -/
def occursWithin (self sub : ByteArray) (start stop : Option Int) (i : Nat) : Bool :=
  boundOffset self.size (start.getD 0) ≤ i ∧
    i + sub.size ≤ min self.size (boundOffset self.size (stop.getD self.size)).toNat ∧
    self.extract i (i + sub.size) = sub

/-- `r` is the lowest number that satisfies `p`, or -1 if there is none. -/
private def IsLowest (p : Nat → Prop) (r : Int) : Prop :=
  (r = -1 ∧ ∀ i, ¬p i) ∨ ∃ n : Nat, r = n ∧ p n ∧ ∀ i, p i → n ≤ i

private theorem search_lowest (sub : List UInt8) (position : Nat) (window : List UInt8) :
    IsLowest (fun i => ∃ k ≤ window.length, i = position + k ∧ sub <+: window.drop k)
      (search sub position window) := by
  fun_induction search sub position window with
  | case1 position h => exact .inr ⟨position, rfl, ⟨0, by simpa using h⟩, by grind⟩
  | case2 position h => exact .inl ⟨rfl, by simp_all⟩
  | case3 position b rest h => exact .inr ⟨position, rfl, ⟨0, by simpa using h⟩, by grind⟩
  | case4 position b rest h ih =>
    refine cast (congrArg (IsLowest · _) (funext fun i => propext ⟨?_, ?_⟩)) ih
    · rintro ⟨k, _, _, found⟩
      exact ⟨k + 1, by simpa, by omega, found⟩
    · rintro ⟨_ | k, hk, _, found⟩
      · exact absurd (by simpa using found) h
      · exact ⟨k, by simpa using hk, by omega, found⟩

private theorem prefix_window (self sub : ByteArray) {i stop : Nat} (hi : i ≤ stop) :
    sub.toList <+: (self.toList.take stop).drop i ↔
      i + sub.size ≤ stop ∧ self.extract i (i + sub.size) = sub := by
  rw [byteArray_toList, byteArray_toList, List.drop_take, List.prefix_take_iff,
    List.prefix_iff_eq_take, ByteArray.ext_iff, ← Array.toList_inj, and_comm]
  refine and_congr (by simp; omega) ?_
  simp [eq_comm]

/-- `find`, once its bounds are offsets. -/
private theorem search_window (self sub : ByteArray) (start stop : Nat) (hstop : stop ≤ self.size) :
    IsLowest (fun i => start ≤ i ∧ i + sub.size ≤ stop ∧ self.extract i (i + sub.size) = sub)
      (if (stop : Int) - start < sub.size then -1
       else search sub.toList start ((self.toList.take stop).drop start)) := by
  split
  · exact .inl ⟨rfl, by omega⟩
  have length : ((self.toList.take stop).drop start).length = stop - start := by
    simp [byteArray_toList, hstop]
  refine cast (congrArg (IsLowest · _) (funext fun i => propext ⟨?_, ?_⟩)) (search_lowest ..)
  · rintro ⟨k, _, rfl, found⟩
    rw [List.drop_drop, prefix_window self sub (by omega)] at found
    exact ⟨by omega, found⟩
  · rintro ⟨h, found⟩
    obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le h
    refine ⟨k, by omega, rfl, ?_⟩
    rwa [List.drop_drop, prefix_window self sub (by omega)]

private theorem find_isLowest (self sub : ByteArray) (start stop : Option Int)
    (hsize : self.size < maxsize) :
    IsLowest (occursWithin self sub start stop ·) (find self sub start stop) := by
  unfold find
  extract_lets length saturatedStart saturatedStop last first
  have hlast :
      last = (min self.size (boundOffset self.size (stop.getD self.size)).toNat : Nat) := by
    cases stop <;> simp only [last, saturatedStop, length, asSliceIndex, boundOffset, Option.getD]
      <;> omega
  have hfirst : first = (min maxsize (boundOffset self.size (start.getD 0)).toNat : Nat) := by
    simp only [first, saturatedStart, length, asSliceIndex, boundOffset]
    omega
  rw [hlast, hfirst, Int.toNat_natCast, Int.toNat_natCast]
  refine cast (congrArg (IsLowest · _) (funext fun i => propext ?_))
    (search_window self sub _ _ (Nat.min_le_left ..))
  simp only [occursWithin, decide_eq_true_eq]
  exact and_congr_left fun _ => by omega

private theorem le_of_occursWithin {self sub : ByteArray} {start stop : Option Int} {i : Nat}
    (h : occursWithin self sub start stop i) : i ≤ self.size := by
  simp only [occursWithin, decide_eq_true_eq] at h
  omega

/-- The result is -1 exactly when `sub` does not occur in the slice. -/
@[property]
theorem find_absent (self sub : ByteArray) (start stop : Option Int) (hsize : self.size < maxsize) :
    find self sub start stop = -1 ↔ ∀ i ≤ self.size, ¬occursWithin self sub start stop i := by
  rcases find_isLowest self sub start stop hsize with ⟨eq, absent⟩ | ⟨n, eq, found, _⟩
  · exact iff_of_true eq fun i _ => absent i
  · exact iff_of_false (by omega) fun absent => absent n (le_of_occursWithin found) found

/-- Any other result is an offset in `self` at which `sub` occurs within the slice. -/
@[property]
theorem find_occurs (self sub : ByteArray) (start stop : Option Int) (hsize : self.size < maxsize) :
    let r := find self sub start stop
    r = -1 ∨ 0 ≤ r ∧ occursWithin self sub start stop r.toNat := by
  rcases find_isLowest self sub start stop hsize with ⟨eq, _⟩ | ⟨n, eq, found, _⟩
  · exact .inl eq
  · simp [eq, found]

/-- No occurrence within the slice comes before the result. -/
@[property]
theorem find_lowest (self sub : ByteArray) (start stop : Option Int) (hsize : self.size < maxsize) :
    let r := find self sub start stop
    ∀ i ≤ self.size, occursWithin self sub start stop i → r ≤ i := by
  intro r i _ found
  rcases find_isLowest self sub start stop hsize with ⟨_, absent⟩ | ⟨n, eq, _, lowest⟩
  · exact absurd found (absent i)
  · have := lowest i found
    omega

/-! ## `bytes.fromhex` -/

/-- Whether ASCII whitespace splits the text into words that each consist of an even number of
hexadecimal digits. -/
def isHexText (text : List Nat) : Bool :=
  (text.splitOnP isAsciiSpace).all fun word =>
    word.length % 2 = 0 && word.all (hexDigit? · |>.isSome)

/-- The digits of each byte in base 16, the high one first. -/
def nibbles (bytes : ByteArray) : List Nat :=
  bytes.toList.flatMap fun b => [b.toNat / 16, b.toNat % 16]

/-- What `bytes.hex` returns. -/
def hexText (bytes : ByteArray) : List Nat := (nibbles bytes).map (·.digitChar.toNat)

private theorem hexDigit?_some {c n : Nat} (h : hexDigit? c = some n) :
    n < 16 ∧ c < 128 ∧ isAsciiSpace c = false := by
  simp [hexDigit?, isAsciiSpace] at h ⊢
  grind

private theorem hexDigit?_space {c : Nat} (h : isAsciiSpace c) : hexDigit? c = none := by
  cases digit : hexDigit? c
  · rfl
  · simp [hexDigit?_some digit] at h

private theorem isHexText_space {c : Nat} (h : isAsciiSpace c) (rest : List Nat) :
    isHexText (c :: rest) = isHexText rest := by
  simp [isHexText, List.splitOnP_cons_eq_if_modifyHead, h]

private theorem isHexText_single {c : Nat} (h : ¬isAsciiSpace c) : isHexText [c] = false := by
  simp [isHexText, List.splitOnP_cons_eq_if_modifyHead, h]

private theorem isHexText_pair {c : Nat} (h : ¬isAsciiSpace c) (d : Nat) (rest : List Nat) :
    isHexText (c :: d :: rest) =
      ((hexDigit? c).isSome && (hexDigit? d).isSome && isHexText rest) := by
  obtain ⟨word, words, eq⟩ := List.exists_cons_of_ne_nil (rest.splitOnP_ne_nil isAsciiSpace)
  by_cases space : isAsciiSpace d
  · simp [isHexText, List.splitOnP_cons_eq_if_modifyHead, h, space, hexDigit?_space]
  · have even : (word.length + 1 + 1) % 2 = word.length % 2 := by omega
    simp [isHexText, List.splitOnP_cons_eq_if_modifyHead, h, space, eq, even]
    ac_rfl

private theorem nibbles_push (bytes : ByteArray) {high low : Nat} (hh : high < 16) (hl : low < 16) :
    nibbles (bytes.push (16 * high + low).toUInt8) = nibbles bytes ++ [high, low] := by
  simp [nibbles, byteArray_toList]
  omega

private theorem hexPairs_spec (out : ByteArray) (position : Nat) (text : List Nat) :
    match hexPairs out position text with
    | .ok r => isHexText text ∧ nibbles r = nibbles out ++ text.filterMap hexDigit? ∧
        ∀ c ∈ text, c < 128
    | .error e => isHexText text = false ∧ e.cls = "ValueError" := by
  fun_induction hexPairs out position text with
  | case1 => simp [pure, Except.pure, isHexText]
  | case2 out position c rest space ih =>
    have : c < 128 := by simp [isAsciiSpace] at space; omega
    simpa [isHexText_space space, hexDigit?_space space, this] using ih
  | case3 out position c rest space digit =>
    cases rest <;> simp [notHex, isHexText_single space, isHexText_pair space, digit]
  | case4 out position c space => simp [isHexText_single space]
  | case5 out position c space high d rest hc hd => simp [notHex, isHexText_pair space, hd]
  | case6 out position c space high d rest hc low hd ih =>
    rw [nibbles_push out (hexDigit?_some hc).1 (hexDigit?_some hd).1] at ih
    simpa [isHexText_pair space, hc, hd, hexDigit?_some hc, hexDigit?_some hd] using ih

private theorem fromhex_spec (text : PyStr) :
    match fromhex text with
    | .ok r => isHexText text.codePoints ∧ nibbles r = text.codePoints.filterMap hexDigit?
    | .error e => isHexText text.codePoints = false ∧ e.cls = "ValueError" := by
  have spec := hexPairs_spec .empty 0 text.codePoints
  have empty : nibbles .empty = [] := by simp [nibbles]
  unfold fromhex
  cases wide : text.codePoints.findIdx? (· ≥ 128) with
  | none => cases eq : hexPairs .empty 0 text.codePoints <;> simp_all
  | some position =>
    refine ⟨?_, rfl⟩
    split at spec
    · rw [List.findIdx?_eq_none_iff.2 (by simpa using spec.2.2)] at wide
      contradiction
    · exact spec.1

/-- A text is read exactly when it consists of pairs of hexadecimal digits, with any ASCII
whitespace around the pairs. -/
@[property]
theorem fromhex_accepts (text : PyStr) : (fromhex text).isOk ↔ isHexText text.codePoints := by
  have spec := fromhex_spec text
  split at spec <;> simp_all [Except.isOk, Except.toBool]

/-- The only exception is `ValueError`. -/
@[property]
theorem fromhex_raises (text : PyStr) (e : PyErr) (h : fromhex text = .error e) :
    e.cls = "ValueError" := by
  have spec := fromhex_spec text
  rw [h] at spec
  exact spec.2

/-- The bytes, written in base 16, have the digits of the text in their order. -/
@[property]
theorem fromhex_digits (text : PyStr) (r : ByteArray) (h : fromhex text = .ok r) :
    nibbles r = text.codePoints.filterMap hexDigit? := by
  have spec := fromhex_spec text
  rw [h] at spec
  exact spec.2

private theorem nibbles_injective {a b : ByteArray} (h : nibbles a = nibbles b) : a = b := by
  rw [ByteArray.ext_iff, ← Array.toList_inj, ← byteArray_toList, ← byteArray_toList]
  unfold nibbles at h
  generalize a.toList = xs, b.toList = ys at h
  induction xs generalizing ys with
  | nil => cases ys <;> simp_all
  | cons x xs ih =>
    cases ys with
    | nil => simp at h
    | cons y ys =>
      simp only [List.flatMap_cons, List.cons_append, List.nil_append, List.cons.injEq] at h ⊢
      exact ⟨UInt8.toNat_inj.1 (by omega), ih ys h.2.2⟩

private theorem hexText_append (bytes : ByteArray) (text : List Nat) :
    isHexText (hexText bytes ++ text) = isHexText text ∧
      (hexText bytes).filterMap hexDigit? = nibbles bytes := by
  have digit : ∀ n < 16, hexDigit? n.digitChar.toNat = some n := by decide
  unfold hexText nibbles
  induction bytes.toList with
  | nil => simp
  | cons b rest ih =>
    have high := digit (b.toNat / 16) (by have := b.toNat_lt; omega)
    have low := digit (b.toNat % 16) (by omega)
    have pair := isHexText_pair (Bool.eq_false_iff.1 (hexDigit?_some high).2.2)
    simp only [List.flatMap_cons, List.cons_append, List.nil_append, List.map_cons, pair,
      List.filterMap_cons, high, low, ih]
    simp

/-- `bytes.fromhex` undoes `bytes.hex`, and goes on to read what follows as it would alone. -/
@[property]
theorem fromhex_hex_append (bytes : ByteArray) (text : PyStr) :
    (fromhex text).toOption.map (bytes ++ ·) =
      (fromhex ⟨hexText bytes ++ text.codePoints⟩).toOption := by
  have alone := fromhex_spec text
  have both := fromhex_spec ⟨hexText bytes ++ text.codePoints⟩
  simp only [List.filterMap_append, hexText_append bytes text.codePoints] at both
  split at alone <;> split at both <;> simp_all [Except.toOption]
  apply nibbles_injective
  rw [both.2, ← alone]
  simp [nibbles, byteArray_toList]

end Models
