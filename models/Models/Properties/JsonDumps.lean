import Models.JsonDumps

/-!
What `json.dumps` writes, in two steps that do not know of each other. A value is a series of tokens, whatever the
indent and the separators are. The text is those tokens from left to right, whatever value they came from.
-/

open LeanDiff

namespace Models.Json

/-- A token. An empty container is one word, since nothing is ever put between its brackets. -/
inductive Token
  | word (text : Text) | opening (bracket : Nat) | closing (bracket : Nat) | comma | colon

/-! ## From a value to its tokens -/

/-- The documentation's table for values that are not containers. -/
def atomText (e : Encoder) : Atom → Py Text
  | .null => .ok text%"null"
  | .bool b => .ok (if b then text%"true" else text%"false")
  | .int n =>
    if n.natAbs < 10 ^ maxDigits then .ok (PyStr.ofString (toString n)).codePoints else .error (tooManyDigits "")
  | .float x =>
    match x.isFinite, e.allowNan with
    | true, _ => .ok (floatRepr x)
    | false, true => .ok (if x > 0 then text%"Infinity" else if x < 0 then text%"-Infinity" else text%"NaN")
    | false, false => raise "ValueError" s!"Out of range float values are not JSON compliant: {Assumed.floatRepr x}"
  | .str s => .ok (e.string s.codePoints)

/-- A key that is no `str` is named by the text that it would have as a value. -/
def nameOf (e : Encoder) : Key → Py Text
  | .atom (.str s) => .ok s.codePoints
  | .atom other => atomText e other
  | .bytes _ => raise "TypeError" "keys must be str, int, float, bool or None, not bytes"

/-- `skipkeys` drops the members whose keys have no name. -/
def isKept (e : Encoder) : Key → Bool
  | .atom _ => true
  | .bytes _ => !e.skipKeys

/-- A name, a colon and a value. -/
def memberTokens (e : Encoder) (member : Key × Py (List Token)) : Py (List Token) :=
  (nameOf e member.1).bind fun name => member.2.map fun value => .word (e.string name) :: .colon :: value

/-- Parts between brackets, with commas between them. -/
def enclose (left right : Nat) : List (List Token) → List Token
  | [] => [.word [left, right]]
  | first :: others => .opening left :: (first ++ (others.flatMap (.comma :: ·) ++ [.closing right]))

/-- The tokens of a value, or the error of the first part that has none. -/
def tokens (e : Encoder) : Json → Py (List Token)
  | .atom a => (atomText e a).map ([.word ·])
  | .bytes b =>
    let refuse _ := raise "TypeError" "Object of type bytes is not JSON serializable"
    (e.default.getD refuse b).bind fun a => (atomText e a).map ([.word ·])
  | .array items => ((items.map (tokens e)).mapM id).map (enclose ord%'[' ord%']')
  | .object ⟨members⟩ =>
    (inOrder (e.sortKeys && !members.isEmpty) (members.map fun member => (member.1, tokens e member.2))).bind
      fun members => ((members.filter (isKept e ·.1)).mapM (memberTokens e)).map (enclose ord%'{' ord%'}')
termination_by value => value
decreasing_by
  · decreasing_tactic
  · exact sizeOf_member ‹_›

/-! ## From tokens to a text -/

/-- With an indent, a line ends after each opening bracket and each comma, and before each closing bracket. The next
has one indent for each bracket that is open. -/
def layout (e : Encoder) (depth : Nat) : List Token → Text
  | [] => []
  | .word text :: rest => text ++ layout e depth rest
  | .opening bracket :: rest => bracket :: (e.newline (depth + 1) ++ layout e (depth + 1) rest)
  | .closing bracket :: rest => e.newline (depth - 1) ++ bracket :: layout e (depth - 1) rest
  | .comma :: rest => e.itemSeparator ++ (e.newline depth ++ layout e depth rest)
  | .colon :: rest => e.keySeparator ++ layout e depth rest

/-! ## The encoder takes both steps at once -/

/-- Both raise the same error, or both return, with related values. -/
private def Agree (related : α → β → Prop) : Py α → Py β → Prop
  | .ok a, .ok b => related a b
  | .error one, .error other => one = other
  | _, _ => False

private theorem Agree.bind {x : Py α} {y : Py β} {f : α → Py γ} {g : β → Py δ} (agree : Agree r x y)
    (next : ∀ a b, r a b → Agree s (f a) (g b)) : Agree s (x.bind f) (y.bind g) := by
  cases x <;> cases y <;> first | exact next _ _ agree | exact agree | exact agree.elim

private theorem Agree.map {x : Py α} {y : Py β} {f : α → γ} {g : β → δ} (agree : Agree r x y)
    (next : ∀ a b, r a b → s (f a) (g b)) : Agree s (x.map f) (y.map g) := by
  cases x <;> cases y <;> first | exact next _ _ agree | exact agree | exact agree.elim

private theorem mapM_cons (f : α → Py β) (x : α) (xs : List α) :
    (x :: xs).mapM f = (f x).bind fun y => (xs.mapM f).map (y :: ·) := by
  rw [List.mapM_cons]; cases f x <;> cases xs.mapM f <;> rfl

/-- Some tokens are laid out as this text, and leave the depth as it was. -/
private def Lays (e : Encoder) (level : Nat) (text : Text) (ts : List Token) : Prop :=
  ∀ rest, layout e level (ts ++ rest) = text ++ layout e level rest

/-- The same for the parts of a container that are still to be written, and its closing bracket. -/
private def LaysParts (e : Encoder) (level right : Nat) : Bool → Text → List (List Token) → Prop
  | true, text, parts => ∀ left, Lays e level (left :: text) (enclose left right parts)
  | false, text, parts =>
    ∀ rest, layout e (level + 1) (parts.flatMap (.comma :: ·) ++ .closing right :: rest) = text ++ layout e level rest

private theorem LaysParts.cons (part : Lays e (level + 1) text ts) (others : LaysParts e level right false more parts) :
    LaysParts e level right first (e.lead level first ++ (text ++ more)) (ts :: parts) := by
  unfold Lays at part
  simp only [LaysParts] at others
  cases first <;> simp [LaysParts, Lays, enclose, layout, Encoder.lead, part, others]

theorem intRepr_eq (n : Int) : intRepr n = atomText e (.int n) := by
  have fits := Nat.length_toDigits_le_iff (b := 10) (n := n.natAbs) (k := maxDigits) (by omega) (by decide +kernel)
  simp only [intRepr, atomText, Nat.toList_repr, List.length_map, ← fits, gt_iff_lt, ← Nat.not_le, ite_not]
  congr 2
  rw [Int.toString_eq_repr, Int.repr_eq_if]
  by_cases negative : n < 0
  · simp [PyStr.ofString, Int.not_le.2 negative, negative, show (-n).toNat = n.natAbs by omega]
  · simp [PyStr.ofString, Int.not_lt.1 negative, negative, show n.toNat = n.natAbs by omega]

private theorem atom_eq (e : Encoder) (a : Atom) : e.atom a = atomText e a := by
  rcases a with _ | (_ | _) | n | x | _ <;> try rfl
  · exact intRepr_eq n
  · simp only [Encoder.atom, Encoder.float, atomText]
    cases x.isFinite <;> cases e.allowNan <;> simp [apply_ite Except.ok]

private theorem key_eq (e : Encoder) (key : Key) :
    e.key key = if isKept e key then (nameOf e key).map some else .ok none := by
  rcases key with (_ | (_ | _) | n | x | _) | _ <;> try rfl
  · exact congrArg (Except.map some) (atom_eq e (.int n))
  · exact congrArg (Except.map some) (atom_eq e (.float x))
  · cases skips : e.skipKeys <;> simp [Encoder.key, isKept, nameOf, skips, Except.map]

private theorem agree_atom (e : Encoder) (a : Atom) :
    Agree (Lays e level) (e.atom a) ((atomText e a).map ([.word ·])) := by
  rw [atom_eq]
  cases atomText e a
  · rfl
  · exact fun _ => rfl

private theorem agree_items {e : Encoder} {items : List Json} (some : first = true → items ≠ [])
    (each : ∀ item ∈ items, Agree (Lays e (level + 1)) (e.value (level + 1) item) (tokens e item)) :
    Agree (LaysParts e level 93 first) (e.items level first (items.map (e.value (level + 1))))
      ((items.map (tokens e)).mapM id) := by
  induction items generalizing first with
  | nil =>
    obtain rfl : first = false := by simpa using some
    exact fun rest => by simp [layout]
  | cons item items ih =>
    rw [List.forall_mem_cons] at each
    rw [List.map_cons, List.map_cons, mapM_cons, Encoder.items]
    exact each.1.bind fun _ _ part => (ih (first := false) nofun each.2).map fun _ _ others => .cons part others

private theorem agree_members {e : Encoder} {members : List (Key × Json)}
    (each : ∀ member ∈ members, Agree (Lays e (level + 1)) (e.value (level + 1) member.2) (tokens e member.2)) :
    Agree (LaysParts e level 125 first)
      (e.members level first (members.map fun member => (member.1, e.value (level + 1) member.2)))
      (((members.map fun member => (member.1, tokens e member.2)).filter (isKept e ·.1)).mapM (memberTokens e)) := by
  induction members generalizing first with
  | nil =>
    show LaysParts e level 125 first _ []
    cases first <;> simp [LaysParts, Lays, enclose, layout]
  | cons member members ih =>
    rw [List.forall_mem_cons] at each
    simp only [List.map_cons, Encoder.members, key_eq, List.filter_cons]
    split
    · rw [mapM_cons, memberTokens]
      rcases nameOf e member.1 with _ | name
      · rfl
      have value := each.1
      revert value
      rcases e.value (level + 1) member.2 with _ | text <;> rcases tokens e member.2 with _ | ts <;> intro value <;>
        try first | exact value | exact value.elim
      refine (ih (first := false) each.2).map fun _ _ others => ?_
      have part : Lays e (level + 1) (e.string name ++ (e.keySeparator ++ text))
          (.word (e.string name) :: .colon :: ts) :=
        fun rest => by simp [layout, value rest]
      simpa only [List.append_assoc] using LaysParts.cons part others
    · exact ih each.2

private theorem inOrder_map (f : α → β) (members : List (Key × α)) :
    inOrder sort (members.map fun m => (m.1, f m.2)) = (inOrder sort members).map (·.map fun m => (m.1, f m.2)) := by
  cases sort
  · rfl
  simp only [inOrder, if_true, List.map_map, Function.comp_def]
  cases sortedItems (members.map (·.1)).zipIdx <;> simp [Except.map, List.map_filterMap]

private theorem mem_inOrder {members : List (Key × α)} (ordered : inOrder sort members = .ok result) :
    ∀ member ∈ result, member ∈ members := by
  cases sort
  · cases ordered; exact fun _ => id
  simp only [inOrder, if_true, Except.map] at ordered
  split at ordered <;> cases ordered
  intro member isIn
  obtain ⟨_, -, found⟩ := List.mem_filterMap.1 isIn
  exact List.mem_of_getElem? found

private theorem agree_value (e : Encoder) (level : Nat) :
    (value : Json) → Agree (Lays e level) (e.value level value) (tokens e value)
  | .atom a => by rw [Encoder.value, tokens]; exact agree_atom e a
  | .bytes b => by
    rw [Encoder.value, tokens]
    rcases e.default with _ | default
    · rfl
    simp only [Option.getD_some]
    cases default b
    · rfl
    · exact agree_atom e _
  | .array items => by
    have each := fun item (_ : item ∈ items) => agree_value e (level + 1) item
    rw [Encoder.value, tokens]
    split
    · obtain rfl := List.isEmpty_iff.1 ‹_›
      exact fun _ => rfl
    · exact (agree_items (first := true) (by simp_all) each).map fun _ _ parts => parts _
  | .object ⟨members⟩ => by
    have each := fun member (_ : member ∈ members) => agree_value e (level + 1) member.2
    rw [Encoder.value, tokens]
    split
    · obtain rfl := List.isEmpty_iff.1 ‹_›
      rw [List.isEmpty_nil, Bool.not_true, Bool.and_false]
      exact fun _ => rfl
    rw [Bool.eq_false_iff.2 ‹¬members.isEmpty = true›, Bool.not_false, Bool.and_true, inOrder_map, inOrder_map]
    cases ordered : inOrder e.sortKeys members
    · rfl
    · exact (agree_members (first := true) fun _ isIn => each _ (mem_inOrder ordered _ isIn)).map
        fun _ _ parts => parts _
termination_by value => value
decreasing_by
  · decreasing_tactic
  · exact sizeOf_member ‹_›

/-! ## `dumps` -/

/-- The options that the arguments stand for. With an indent, the usual comma has no space after it. -/
def options (skipKeys ensureAscii allowNan : Bool) (indent : Option (Int8 ⊕ PyStr))
    (separators : Option (PyStr × PyStr)) (default : Option (ByteArray → Py Atom)) (sortKeys : Bool) : Encoder :=
  { skipKeys, ensureAscii, allowNan, sortKeys, default
    indent := indent.map indentText
    itemSeparator := (separators.map (·.1.codePoints)).getD (if indent.isSome then text%"," else text%", ")
    keySeparator := (separators.map (·.2.codePoints)).getD text%": " }

variable (obj : Json) (skipKeys ensureAscii checkCircular allowNan : Bool) (indent : Option (Int8 ⊕ PyStr))
  (separators : Option (PyStr × PyStr)) (default : Option (ByteArray → Py Atom)) (sortKeys : Bool)

theorem dumps_value :
    dumps obj skipKeys ensureAscii checkCircular allowNan () indent separators default sortKeys .omitted =
      ((options skipKeys ensureAscii allowNan indent separators default sortKeys).value 0 obj).map PyStr.mk := by
  have encode (e : Encoder) : e.encode obj = (e.value 0 obj).map PyStr.mk := by
    unfold Encoder.encode
    split
    · rw [Encoder.value, Encoder.atom, Encoder.string]; split <;> rfl
    · rfl
  simp only [dumps, encode]
  split
  · simp_all [options]
  · cases separators <;> cases indent <;> rfl

/-- The text is the layout of the value's tokens, and the error is theirs. `check_circular` changes nothing. -/
@[property]
theorem dumps_tokens :
    let e := options skipKeys ensureAscii allowNan indent separators default sortKeys
    dumps obj skipKeys ensureAscii checkCircular allowNan () indent separators default sortKeys .omitted =
      (tokens e obj).map fun ts => ⟨layout e 0 ts⟩ := by
  intro e
  have agree := agree_value e 0 obj
  rw [dumps_value]
  change (e.value 0 obj).map _ = _
  revert agree
  rcases e.value 0 obj with _ | text <;> rcases tokens e obj with _ | ts <;> intro agree <;> try contradiction
  · exact congrArg Except.error agree
  · simpa [Except.map, layout, eq_comm] using agree []

/-- A string is written as the two encoders of strings write it. -/
@[property]
theorem dumps_string (s : PyStr) :
    dumps (.atom (.str s)) skipKeys ensureAscii checkCircular allowNan () indent separators default sortKeys .omitted =
      .ok (if ensureAscii then encodeBasestringAscii s else encodeBasestring s) := by
  rw [dumps_value, Encoder.value]
  cases ensureAscii <;> rfl

/-- A keyword that `JSONEncoder` does not have is refused. -/
@[property]
theorem dumps_unknown :
    ∃ e, dumps obj skipKeys ensureAscii checkCircular allowNan () indent separators default sortKeys (.given ()) =
      .error e ∧ e.cls = "TypeError" := by
  simp [dumps]

@[property]
theorem dumps_determined : determines% dumps [dumps_tokens, dumps_unknown] := by
  intro f tokens unknown obj sk ea cc an ⟨⟩ indent separators default sort keyword
  rcases keyword with _ | ⟨⟨⟩⟩
  · exact congrArg _ ((tokens ..).trans (dumps_tokens ..).symm)
  · obtain ⟨_, one, cls⟩ := unknown obj sk ea cc an indent separators default sort
    obtain ⟨_, other, same⟩ := dumps_unknown obj sk ea cc an indent separators default sort
    simp [one, other, cls, same]

end Models.Json
