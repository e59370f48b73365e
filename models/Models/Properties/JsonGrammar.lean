import Models.Properties.JsonNumber
import Models.Properties.JsonString

/-!
The grammar of JSON's values, with what each denotes, and the grammar of the texts that go wrong, with their first
fault. Each relation takes a text, what the start of that text means, and the text that follows.

Two things are proven of each: the scanner does what the grammar says, and the two grammars cover every text.
-/

open LeanDiff

namespace Models.Json

/-! ## What is denoted -/

/-- The words, with their values. The last three are not in RFC 8259. -/
def words (d : Decoder) : List (Text × Py Json) :=
  [(text%"null", .ok (.atom .null)), (text%"true", .ok (.atom (.bool true))), (text%"false", .ok (.atom (.bool false))),
    (text%"NaN", d.constant text%"NaN" (0 / 0)), (text%"Infinity", d.constant text%"Infinity" (1 / 0)),
    (text%"-Infinity", d.constant text%"-Infinity" (-1 / 0))]

/-- A repeated name stands where it first occurs, and has its last value. -/
def dictOf : List (PyStr × Json) → List (PyStr × Json)
  | [] => []
  | (key, value) :: rest =>
    let later := dictOf rest
    (key, (later.lookup key).getD value) :: later.filter (·.1 ≠ key)

/-- What an object denotes. `object_pairs_hook` takes priority over `object_hook`. -/
def objectOf (d : Decoder) (pairs : List (PyStr × Json)) : Py Json :=
  match d.pairsHook, d.objectHook with
  | some hook, _ => hook pairs
  | none, some hook => hook ⟨dictOf pairs⟩
  | none, none => .ok (.object ⟨(dictOf pairs).map fun pair => (.atom (.str pair.1), pair.2)⟩)

/-! ## Good texts -/

/-- A word or a number. -/
inductive Word (d : Decoder) : Text → Py Json → Text → Prop
  | named : (word, value) ∈ words d → Word d (word ++ rest) value rest
  | number : LongestNumber number rest → Word d (number ++ rest) (d.number number) rest

/-- A member's name and its colon. -/
inductive Name (strict : Bool) : Text → PyStr → Text → Prop
  | mk : Chars strict s key after → skip after = ord%':' :: rest → Name strict (ord%'"' :: s) ⟨key⟩ (skip rest)

mutual

/-- A value. It denotes an exception if its own hook or conversion raises. -/
inductive Value (d : Decoder) : Text → Py Json → Text → Prop
  | word : Word d s value rest → Value d s value rest
  | string : Chars d.strict s chars rest → Value d (ord%'"' :: s) (.ok (.atom (.str ⟨chars⟩))) rest
  | emptyArray : skip s = ord%']' :: rest → Value d (ord%'[' :: s) (d.array []) rest
  | array : Items d (skip s) items rest → Value d (ord%'[' :: s) (d.array items) rest
  | emptyObject : skip s = ord%'}' :: rest → Value d (ord%'{' :: s) (objectOf d []) rest
  | object : Members d (skip s) pairs rest → Value d (ord%'{' :: s) (objectOf d pairs) rest

/-- `value *( "," value ) "]"`. -/
inductive Items (d : Decoder) : Text → List Json → Text → Prop
  | last : Value d s (.ok item) after → skip after = ord%']' :: rest → Items d s [item] rest
  | more : Value d s (.ok item) after → skip after = ord%',' :: next → Items d (skip next) items rest →
    Items d s (item :: items) rest

/-- `member *( "," member ) "}"`. -/
inductive Members (d : Decoder) : Text → List (PyStr × Json) → Text → Prop
  | last : Name d.strict s key t → Value d t (.ok value) after → skip after = ord%'}' :: rest →
    Members d s [(key, value)] rest
  | more : Name d.strict s key t → Value d t (.ok value) after → skip after = ord%',' :: next →
    Members d (skip next) pairs rest → Members d s ((key, value) :: pairs) rest

end

/-- A whole text is one value, with only white space around it. -/
def Document (d : Decoder) (doc : Text) (value : Json) : Prop :=
  ∃ rest, Value d (skip doc) (.ok value) rest ∧ skip rest = []

/-! ## Bad texts -/

/-- What can be wrong where a member starts. -/
inductive BadName (strict : Bool) : Text → Stop → Prop
  | quote : s.head? ≠ some ord%'"' →
    BadName strict s (.invalid "Expecting property name enclosed in double quotes" s.length)
  | string : BadString strict s stop → BadName strict (ord%'"' :: s) stop
  | colon : Chars strict s key after → (skip after).head? ≠ some ord%':' →
    BadName strict (ord%'"' :: s) (.invalid "Expecting ':' delimiter" (skip after).length)

/-- What can be wrong after an item or a member. -/
inductive BadComma (close : Nat) (kind : String) : Text → Stop → Prop
  | missing : s.head? ≠ some close → s.head? ≠ some ord%',' →
    BadComma close kind s (.invalid "Expecting ',' delimiter" s.length)
  | trailing : (skip s).head? = some close →
    BadComma close kind (ord%',' :: s) (.invalid ("Illegal trailing comma before end of " ++ kind) (s.length + 1))

mutual

/-- The first thing that goes wrong where a value is expected. -/
inductive BadValue (d : Decoder) : Text → Stop → Prop
  | missing : (∀ c ∈ s.head?, c ∉ text%"\"[{") → (∀ value rest, ¬Word d s value rest) →
    BadValue d s (.invalid "Expecting value" s.length)
  | raised : Value d s (.error error) rest → BadValue d s (.raised error)
  | string : BadString d.strict s stop → BadValue d (ord%'"' :: s) stop
  | array : (skip s).head? ≠ some ord%']' → BadItems d (skip s) stop → BadValue d (ord%'[' :: s) stop
  | object : (skip s).head? ≠ some ord%'}' → BadMembers d (skip s) stop → BadValue d (ord%'{' :: s) stop

/-- Some good items, and then a fault. -/
inductive BadItems (d : Decoder) : Text → Stop → Prop
  | value : BadValue d s stop → BadItems d s stop
  | comma : Value d s (.ok item) after → BadComma ord%']' "array" (skip after) stop → BadItems d s stop
  | later : Value d s (.ok item) after → skip after = ord%',' :: next → (skip next).head? ≠ some ord%']' →
    BadItems d (skip next) stop → BadItems d s stop

/-- Some good members, and then a fault. -/
inductive BadMembers (d : Decoder) : Text → Stop → Prop
  | name : BadName d.strict s stop → BadMembers d s stop
  | value : Name d.strict s key t → BadValue d t stop → BadMembers d s stop
  | comma : Name d.strict s key t → Value d t (.ok value) after → BadComma ord%'}' "object" (skip after) stop →
    BadMembers d s stop
  | later : Name d.strict s key t → Value d t (.ok value) after → skip after = ord%',' :: next →
    (skip next).head? ≠ some ord%'}' → BadMembers d (skip next) stop → BadMembers d s stop

end

/-- The first thing that goes wrong in a whole text. -/
inductive BadDocument (d : Decoder) (doc : Text) : Stop → Prop
  | value : BadValue d (skip doc) stop → BadDocument d doc stop
  | extra : Value d (skip doc) (.ok value) rest → skip rest ≠ [] →
    BadDocument d doc (.invalid "Extra data" (skip rest).length)

/-! ## The scanner does what the grammar says -/

private theorem dictOf_concat (pairs : List (PyStr × Json)) (key : PyStr) (value : Json) :
    dictOf (pairs ++ [(key, value)]) = setItem key value (dictOf pairs) := by
  have lookup (k) (dict) : (setItem key value dict).lookup k = if k = key then some value else dict.lookup k := by
    fun_induction setItem key value dict <;> grind
  have filter (k) (dict) : (setItem key value dict).filter (·.1 ≠ k) =
      if k = key then dict.filter (·.1 ≠ k) else setItem key value (dict.filter (·.1 ≠ k)) := by
    fun_induction setItem key value dict <;> grind [setItem]
  induction pairs with
  | nil => rfl
  | cons pair pairs ih =>
    simp only [List.cons_append, dictOf, ih, lookup, filter, setItem]
    split <;> rfl

private theorem object_eq (d : Decoder) (pairs : List (PyStr × Json)) : d.object pairs = objectOf d pairs := by
  have fill (before) : pairs.foldl (fun dict pair => setItem pair.1 pair.2 dict) (dictOf before) =
      dictOf (before ++ pairs) := by
    induction pairs generalizing before with
    | nil => simp
    | cons pair pairs ih => rw [List.foldl_cons, ← dictOf_concat, ih]; simp
  have filled : pairs.foldl (fun dict pair => setItem pair.1 pair.2 dict) [] = dictOf pairs := fill []
  simp only [Decoder.object, objectOf, filled]
  cases d.pairsHook <;> cases d.objectHook <;> rfl

private theorem length_skip (s : Text) : (skip s).length ≤ s.length := (List.dropWhile_suffix _).length_le

private theorem length_of_skip (starts : skip s = c :: rest) :
    rest.length < s.length ∧ (skip rest).length < s.length := by
  have := starts ▸ length_skip s
  have := length_skip rest
  simp only [List.length_cons] at *
  omega

/-- A text starts with a character of ASCII that is neither white space nor the end of a container. -/
def Starts (s : Text) : Prop := ∃ c t, s = c :: t ∧ 32 < c ∧ c < 128 ∧ c ≠ 93 ∧ c ≠ 125

private theorem Word.scan (word : Word d s value rest) : scanWord d s = finish value rest ∧ rest.length < s.length ∧
    ∃ c t, s = c :: t ∧ c ∈ text%"ntfNI-0123456789" := by
  cases word with
  | named isIn =>
    simp only [words, List.mem_cons, Prod.mk.injEq, List.not_mem_nil, or_false] at isIn
    rcases isIn with h | h | h | h | h | h <;> obtain ⟨rfl, rfl⟩ := h <;>
      exact ⟨by simp [scanWord, finish], by simp only [List.length_append, List.length_cons]; omega,
        _, _, rfl, by decide⟩
  | number longest =>
    have matched := longest.scan
    rw [scanWord, matched, if_neg longest.1.ne_nil, List.drop_left]
    rcases longest.1 with unsigned | ⟨_, unsigned, rfl⟩ <;> obtain ⟨c, t, rfl, _⟩ := unsigned.cons <;>
      refine ⟨?_, by simp only [List.length_append, List.length_cons]; omega, _, _, rfl, by simp <;> omega⟩ <;>
      repeat rw [if_neg (by simp only [List.cons_append, List.cons_prefix_cons]; omega)]

private theorem scanWord_missing (noWord : ∀ value rest, ¬Word d s value rest) :
    scanWord d s = .error (.invalid "Expecting value" s.length) := by
  have named : ∀ word ∈ words d, ¬word.1 <+: s := by
    rintro word isIn ⟨rest, rfl⟩
    exact noWord word.2 rest (.named isIn)
  have noNumber : matchNumber s = [] := Classical.byContradiction fun some => by
    obtain ⟨rest, whole, longest⟩ := longest_matchNumber some
    have word := Word.number (d := d) longest
    rw [whole] at word
    exact noWord _ _ word
  simp only [words, List.forall_mem_cons] at named
  simp only [scanWord, named, noNumber, if_false, if_true]

theorem Value.starts (value : Value d s x rest) : Starts s := by
  cases value with
  | word word =>
    obtain ⟨-, -, c, t, rfl, isIn⟩ := word.scan
    exact ⟨c, t, rfl, by simp at isIn; omega⟩
  | _ => exact ⟨_, _, rfl, by omega⟩

theorem Items.starts (items : Items d s xs rest) : Starts s := by
  cases items <;> exact Value.starts ‹_›

theorem Members.starts (members : Members d s pairs rest) : Starts s := by
  rcases members with ⟨⟨_, _⟩⟩ | ⟨⟨_, _⟩⟩ <;> exact ⟨_, _, rfl, by omega⟩

private theorem Items.open (items : Items d s xs rest) : s.head? ≠ some 93 := by
  obtain ⟨_, _, rfl, _⟩ := items.starts
  simp; omega

private theorem Members.open (members : Members d s pairs rest) : s.head? ≠ some 125 := by
  obtain ⟨_, _, rfl, _⟩ := members.starts
  simp; omega

private theorem Name.scan (name : Name strict s key rest) :
    scanKey strict s = .ok (key, rest) ∧ rest.length < s.length := by
  obtain ⟨chars, colon⟩ := name
  have := chars.suffix.length_le
  have := length_of_skip colon
  exact ⟨by simp [scanKey, scanString_ok.2 chars, colon], by simp only [List.length_cons]; omega⟩

private theorem BadName.scan (bad : BadName strict s stop) : scanKey strict s = .error stop := by
  cases bad with
  | quote noQuote => exact if_pos noQuote
  | string bad => simp [scanKey, scanString_error.2 bad]
  | colon chars noColon => simp [scanKey, scanString_ok.2 chars, noColon]

private theorem BadComma.scan (bad : BadComma close kind s stop) (other : 44 ≠ close) :
    scanComma close kind s = .error stop := by
  cases bad <;> simp [scanComma, *]

private theorem scan_good (d : Decoder) (fuel : Nat) :
    (∀ {s x rest}, Value d s x rest → 2 * s.length < fuel →
      scanValue d fuel s = finish x rest ∧ rest.length < s.length) ∧
    (∀ {s xs rest}, Items d s xs rest → 2 * s.length + 1 < fuel →
      scanItems d fuel s = .ok (xs, rest) ∧ rest.length < s.length) ∧
    (∀ {s xs rest}, Members d s xs rest → 2 * s.length + 1 < fuel →
      scanMembers d fuel s = .ok (xs, rest) ∧ rest.length < s.length) := by
  induction fuel with
  | zero => simp
  | succ fuel ih =>
    obtain ⟨ofValue, ofItems, ofMembers⟩ := ih
    refine ⟨fun good enough => ?_, fun good enough => ?_, fun good enough => ?_⟩
    · cases good with
      | word word =>
        obtain ⟨scans, shorter, c, t, rfl, isIn⟩ := word.scan
        simp at isIn
        exact ⟨by rw [scanValue, if_neg (by omega), if_neg (by omega), if_neg (by omega), scans], shorter⟩
      | string chars =>
        exact ⟨by simp [scanValue, scanString_ok.2 chars, Except.bind, finish],
          Nat.lt_succ_of_le chars.suffix.length_le⟩
      | emptyArray closes => exact ⟨by simp [scanValue, closes], Nat.lt_succ_of_lt (length_of_skip closes).1⟩
      | emptyObject closes =>
        exact ⟨by simp [scanValue, closes, object_eq], Nat.lt_succ_of_lt (length_of_skip closes).1⟩
      | @array s _ _ items =>
        have := length_skip s
        rw [List.length_cons] at enough ⊢
        obtain ⟨scans, _⟩ := ofItems items (by omega)
        exact ⟨by simp [scanValue, items.open, scans, Except.bind], by omega⟩
      | @object s _ _ members =>
        have := length_skip s
        rw [List.length_cons] at enough ⊢
        obtain ⟨scans, _⟩ := ofMembers members (by omega)
        exact ⟨by simp [scanValue, members.open, scans, Except.bind, object_eq], by omega⟩
    · cases good with
      | last value closes =>
        obtain ⟨scans, _⟩ := ofValue value (by omega)
        have := length_of_skip closes
        exact ⟨by simp [scanItems, scans, finish, Except.bind, scanComma, closes], by omega⟩
      | more value comma items =>
        obtain ⟨scans, _⟩ := ofValue value (by omega)
        have := length_of_skip comma
        obtain ⟨later, _⟩ := ofItems items (by omega)
        exact ⟨by simp [scanItems, scans, finish, Except.bind, scanComma, comma, items.open, later, prepend], by omega⟩
    · cases good with
      | last name value closes =>
        obtain ⟨key, _⟩ := name.scan
        obtain ⟨scans, _⟩ := ofValue value (by omega)
        have := length_of_skip closes
        exact ⟨by simp [scanMembers, key, scans, finish, Except.bind, scanComma, closes], by omega⟩
      | more name value comma members =>
        obtain ⟨key, _⟩ := name.scan
        obtain ⟨scans, _⟩ := ofValue value (by omega)
        have := length_of_skip comma
        obtain ⟨later, _⟩ := ofMembers members (by omega)
        refine ⟨?_, by omega⟩
        simp [scanMembers, key, scans, finish, Except.bind, scanComma, comma, members.open, later, prepend]

private theorem Value.scan (value : Value d s x rest) (enough : 2 * s.length < fuel) :
    scanValue d fuel s = finish x rest :=
  ((scan_good d fuel).1 value enough).1

private theorem Value.shorter (value : Value d s x rest) : rest.length < s.length :=
  ((scan_good d _).1 value (Nat.lt_succ_self _)).2

private theorem scan_bad (d : Decoder) (fuel : Nat) :
    (∀ {s stop}, BadValue d s stop → 2 * s.length < fuel → scanValue d fuel s = .error stop) ∧
    (∀ {s stop}, BadItems d s stop → 2 * s.length + 1 < fuel → scanItems d fuel s = .error stop) ∧
    (∀ {s stop}, BadMembers d s stop → 2 * s.length + 1 < fuel → scanMembers d fuel s = .error stop) := by
  induction fuel with
  | zero => simp
  | succ fuel ih =>
    obtain ⟨ofValue, ofItems, ofMembers⟩ := ih
    refine ⟨fun {s _} bad enough => ?_, fun bad enough => ?_, fun bad enough => ?_⟩
    · cases bad with
      | missing noOpening noWord =>
        rcases s with _ | ⟨c, s⟩
        · rfl
        simp at noOpening
        simp [scanValue, noOpening, scanWord_missing noWord]
      | raised value => exact value.scan enough
      | string bad => simp [scanValue, scanString_error.2 bad, Except.bind]
      | @array s _ isOpen bad =>
        have := length_skip s
        rw [List.length_cons] at enough
        simp [scanValue, isOpen, ofItems bad (by omega), Except.bind]
      | @object s _ isOpen bad =>
        have := length_skip s
        rw [List.length_cons] at enough
        simp [scanValue, isOpen, ofMembers bad (by omega), Except.bind]
    · rw [scanItems]
      cases bad with
      | value bad => rw [ofValue bad (by omega)]; rfl
      | comma value bad => simp only [value.scan (fuel := fuel) (by omega), finish, Except.bind, bad.scan (by omega)]
      | later value comma isOpen bad =>
        have := value.shorter
        have := length_of_skip comma
        rw [value.scan (by omega)]
        simp [finish, Except.bind, scanComma, comma, isOpen, ofItems bad (by omega), prepend]
    · rw [scanMembers]
      cases bad with
      | name bad => rw [bad.scan]; rfl
      | value name bad =>
        obtain ⟨key, _⟩ := name.scan
        simp only [key, Except.bind, ofValue bad (by omega)]
      | comma name value bad =>
        obtain ⟨key, _⟩ := name.scan
        simp only [key, value.scan (fuel := fuel) (by omega), finish, Except.bind, bad.scan (by omega)]
      | later name value comma isOpen bad =>
        obtain ⟨key, _⟩ := name.scan
        have := value.shorter
        have := length_of_skip comma
        simp [key, value.scan (fuel := fuel) (by omega), finish, Except.bind, scanComma, comma, isOpen,
          ofMembers bad (by omega), prepend]

theorem Document.decode (good : Document d doc value) : d.decode doc = .ok value := by
  obtain ⟨rest, value, ends⟩ := good
  simp [Decoder.decode, value.scan (Nat.lt_succ_self _), finish, Except.bind, ends]

theorem BadDocument.decode (bad : BadDocument d doc stop) : d.decode doc = .error stop := by
  cases bad with
  | value bad => rw [Decoder.decode, (scan_bad d _).1 bad (Nat.lt_succ_self _)]; rfl
  | extra value more => simp [Decoder.decode, value.scan (Nat.lt_succ_self _), finish, Except.bind, more]

/-! ## The grammars cover every text -/

private theorem head_cases (c : Nat) (s : Text) : (∃ t, s = c :: t) ∨ s.head? ≠ some c :=
  (Classical.em _).imp_left List.head?_eq_some_iff.1

private theorem name_total (strict) (s : Text) :
    (∃ key rest, Name strict s key rest) ∨ ∃ stop, BadName strict s stop := by
  rcases head_cases 34 s with ⟨s, rfl⟩ | noQuote
  · rcases chars_total strict (s.length + 1) s with ⟨_, after, chars⟩ | ⟨_, bad⟩
    · rcases head_cases 58 (skip after) with ⟨_, colon⟩ | noColon
      · exact .inl ⟨_, _, .mk chars colon⟩
      · exact .inr ⟨_, .colon chars noColon⟩
    · exact .inr ⟨_, .string bad⟩
  · exact .inr ⟨_, .quote noQuote⟩

private theorem comma_total (close kind) (s : Text) : (∃ rest, s = close :: rest) ∨
    (∃ next, s = 44 :: next ∧ (skip next).head? ≠ some close) ∨ ∃ stop, BadComma close kind s stop := by
  refine (head_cases close s).imp_right fun isOpen => ?_
  rcases head_cases 44 s with ⟨next, rfl⟩ | noComma
  · by_cases closes : (skip next).head? = some close
    · exact .inr ⟨_, .trailing closes⟩
    · exact .inl ⟨_, rfl, closes⟩
  · exact .inr ⟨_, .missing isOpen noComma⟩

private theorem Value.settled (value : Value d s x rest) :
    (∃ v rest, Value d s (.ok v) rest) ∨ ∃ stop, BadValue d s stop :=
  match x, value with
  | .ok _, value => .inl ⟨_, _, value⟩
  | .error _, value => .inr ⟨_, .raised value⟩

private theorem total (d : Decoder) (n : Nat) :
    (∀ s, 2 * s.length < n → (∃ v rest, Value d s (.ok v) rest) ∨ ∃ stop, BadValue d s stop) ∧
    (∀ s, 2 * s.length + 1 < n → (∃ xs rest, Items d s xs rest) ∨ ∃ stop, BadItems d s stop) ∧
    (∀ s, 2 * s.length + 1 < n → (∃ xs rest, Members d s xs rest) ∨ ∃ stop, BadMembers d s stop) := by
  induction n with
  | zero => simp
  | succ n ih =>
    obtain ⟨ofValue, ofItems, ofMembers⟩ := ih
    refine ⟨fun s short => ?_, fun s short => ?_, fun s short => ?_⟩
    · rcases head_cases 34 s with ⟨s, rfl⟩ | notString
      · rcases chars_total d.strict (s.length + 1) s with ⟨_, _, chars⟩ | ⟨_, bad⟩
        · exact (Value.string chars).settled
        · exact .inr ⟨_, .string bad⟩
      rcases head_cases 91 s with ⟨s, rfl⟩ | notArray
      · rcases head_cases 93 (skip s) with ⟨_, closes⟩ | isOpen
        · exact (Value.emptyArray closes).settled
        have := length_skip s
        rcases ofItems (skip s) (by rw [List.length_cons] at short; omega) with ⟨_, _, items⟩ | ⟨_, bad⟩
        · exact (Value.array items).settled
        · exact .inr ⟨_, .array isOpen bad⟩
      rcases head_cases 123 s with ⟨s, rfl⟩ | notObject
      · rcases head_cases 125 (skip s) with ⟨_, closes⟩ | isOpen
        · exact (Value.emptyObject closes).settled
        have := length_skip s
        rcases ofMembers (skip s) (by rw [List.length_cons] at short; omega) with ⟨_, _, members⟩ | ⟨_, bad⟩
        · exact (Value.object members).settled
        · exact .inr ⟨_, .object isOpen bad⟩
      by_cases word : ∃ value rest, Word d s value rest
      · obtain ⟨_, _, word⟩ := word
        exact (Value.word word).settled
      · refine .inr ⟨_, .missing (fun c isFirst => ?_) fun _ _ h => word ⟨_, _, h⟩⟩
        rw [Option.mem_def.1 isFirst] at notString notArray notObject
        simp at notString notArray notObject
        simp [notString, notArray, notObject]
    · rcases (ofValue s (by omega)).symm with ⟨_, bad⟩ | ⟨_, after, value⟩
      · exact .inr ⟨_, .value bad⟩
      rcases comma_total 93 "array" (skip after) with ⟨_, closes⟩ | ⟨next, comma, isOpen⟩ | ⟨_, bad⟩
      · exact .inl ⟨_, _, .last value closes⟩
      · have := value.shorter
        have := length_of_skip comma
        rcases ofItems (skip next) (by omega) with ⟨_, _, items⟩ | ⟨_, bad⟩
        · exact .inl ⟨_, _, .more value comma items⟩
        · exact .inr ⟨_, .later value comma isOpen bad⟩
      · exact .inr ⟨_, .comma value bad⟩
    · rcases (name_total d.strict s).symm with ⟨_, bad⟩ | ⟨_, t, name⟩
      · exact .inr ⟨_, .name bad⟩
      have := name.scan.2
      rcases (ofValue t (by omega)).symm with ⟨_, bad⟩ | ⟨_, after, value⟩
      · exact .inr ⟨_, .value name bad⟩
      rcases comma_total 125 "object" (skip after) with ⟨_, closes⟩ | ⟨next, comma, isOpen⟩ | ⟨_, bad⟩
      · exact .inl ⟨_, _, .last name value closes⟩
      · have := value.shorter
        have := length_of_skip comma
        rcases ofMembers (skip next) (by omega) with ⟨_, _, members⟩ | ⟨_, bad⟩
        · exact .inl ⟨_, _, .more name value comma members⟩
        · exact .inr ⟨_, .later name value comma isOpen bad⟩
      · exact .inr ⟨_, .comma name value bad⟩

private theorem document_total (d : Decoder) (doc : Text) :
    (∃ value, Document d doc value) ∨ ∃ stop, BadDocument d doc stop := by
  rcases (total d _).1 (skip doc) (Nat.lt_succ_self _) with ⟨_, rest, value⟩ | ⟨_, bad⟩
  · by_cases ends : skip rest = []
    · exact .inl ⟨_, _, value, ends⟩
    · exact .inr ⟨_, .extra value ends⟩
  · exact .inr ⟨_, .value bad⟩

theorem decode_ok {d : Decoder} : d.decode doc = .ok value ↔ Document d doc value := by
  refine ⟨fun ok => ?_, Document.decode⟩
  rcases document_total d doc with ⟨_, good⟩ | ⟨_, bad⟩
  · cases good.decode.symm.trans ok; exact good
  · cases bad.decode.symm.trans ok

theorem decode_error {d : Decoder} : d.decode doc = .error stop ↔ BadDocument d doc stop := by
  refine ⟨fun error => ?_, BadDocument.decode⟩
  rcases document_total d doc with ⟨_, good⟩ | ⟨_, bad⟩
  · cases good.decode.symm.trans error
  · cases bad.decode.symm.trans error; exact bad

/-! ## Running the grammars

An audit must decide the grammars on CPython's answers. It does so through the two theorems above. -/

mutual

private def decideValues : (a b : Json) → Decidable (a = b)
  | .atom a, .atom b | .bytes a, .bytes b => decidable_of_iff (a = b) (by simp)
  | .array a, .array b => have := decideItems a b; decidable_of_iff (a = b) (by simp)
  | .object ⟨a⟩, .object ⟨b⟩ => have := decideMembers a b; decidable_of_iff (a = b) (by simp)
  | .atom _, .bytes _ | .atom _, .array _ | .atom _, .object _ | .bytes _, .atom _ | .bytes _, .array _
  | .bytes _, .object _ | .array _, .atom _ | .array _, .bytes _ | .array _, .object _ | .object _, .atom _
  | .object _, .bytes _ | .object _, .array _ => isFalse nofun

private def decideItems : (a b : List Json) → Decidable (a = b)
  | [], [] => isTrue rfl
  | x :: a, y :: b => have := decideValues x y; have := decideItems a b; decidable_of_iff (x = y ∧ a = b) (by simp)
  | [], _ :: _ | _ :: _, [] => isFalse nofun

private def decideMembers : (a b : List (Key × Json)) → Decidable (a = b)
  | [], [] => isTrue rfl
  | (k, x) :: a, (l, y) :: b =>
    have := decideValues x y; have := decideMembers a b; decidable_of_iff ((k = l ∧ x = y) ∧ a = b) (by simp)
  | [], _ :: _ | _ :: _, [] => isFalse nofun

end

instance : DecidableEq Json := decideValues
instance : Decidable (Document d doc value) := decidable_of_iff _ decode_ok
instance : Decidable (BadDocument d doc stop) := decidable_of_iff _ decode_error

end Models.Json
