import Models.Textwrap

/-!
What it is to fill lines greedily, and the proof that the loop of `_wrap_chunks` does so.

`Filled` describes one line. `Rows` lays all the chunks out, with no thought of `max_lines`. `Shown` then says which of
those rows are printed, and where the placeholder goes. `Wrapped` puts the two together.
-/

open LeanDiff

namespace Models.Textwrap

/-! ## One line -/

/-- The last index below a bound that has a property, or `none` if no index has it. -/
def Last (P : Nat → Prop) (bound : Nat) : Option Nat → Prop
  | some i => i < bound ∧ P i ∧ ∀ j < bound, i < j → ¬P j
  | none => ∀ j < bound, ¬P j

/-- The chunks are `fit` and then `more`. Those of `fit` fit the room, and with one more they would not. -/
def Longest (room : Int) (chunks fit more : List PyStr) : Prop :=
  chunks = fit ++ more ∧ (fit = [] ∨ size fit ≤ room) ∧ ∀ next ∈ more.head?, room < size fit + next.codePoints.length

/-- A word that overruns the space may be cut after index `i`: a hyphen, with something else before it. -/
def SoftHyphen (w : TextWrapper) (word : List Nat) (space i : Nat) : Prop :=
  (w.break_on_hyphens ∧ word.length > space) ∧ word[i]? = some 45 ∧ ∃ c ∈ word.take i, c ≠ 45

/-- A long word is cut after the last such hyphen within the space, or else at the end of the space. -/
def Cut (w : TextWrapper) (word : List Nat) (space stop : Nat) : Prop :=
  ∃ hyphen, Last (SoftHyphen w word space) space hyphen ∧ stop = hyphen.elim space (· + 1)

/-- A line takes as many chunks as fit its room. What follows turns on the next chunk. -/
inductive Filled (w : TextWrapper) (room : Int) (chunks : List PyStr) : (line rest : List PyStr) → Prop
  /-- There is none, or it would fit an empty line: it waits for the next line. -/
  | whole {fit more} : Longest room chunks fit more → (∀ next ∈ more.head?, next.codePoints.length ≤ room) →
    Filled w room chunks fit more
  /-- It is a long word, which is cut to the space that is left. A line with no room has space for one character. -/
  | cut {fit word later} {space stop : Nat} : Longest room chunks fit (word :: later) → room < word.codePoints.length →
    w.break_long_words → 0 < space → space = (if room < 1 then 1 else room - size fit) →
    Cut w word.codePoints space stop →
    Filled w room chunks (fit ++ [⟨word.codePoints.take stop⟩]) (⟨word.codePoints.drop stop⟩ :: later)
  /-- It is a long word, and waits: it may not be cut, or the line is full. -/
  | waits {fit word later} : Longest room chunks fit (word :: later) → room < word.codePoints.length → fit ≠ [] →
    (w.break_long_words → 1 ≤ room ∧ size fit = room) → Filled w room chunks fit (word :: later)
  /-- It is a long word that may not be cut, and the line is empty: it has the line to itself. -/
  | alone {word later} : Longest room chunks [] (word :: later) → room < word.codePoints.length → ¬w.break_long_words →
    Filled w room chunks [word] later

/-! ## All the lines -/

/-- The chunks of a line, and those that are left after it. -/
structure Row where
  (line rest : List PyStr)

/-- The next row. `drop_whitespace` takes one blank chunk from its end, and one from its start unless it is first. -/
def NextRow (w : TextWrapper) (first : Bool) (chunks : List PyStr) (row : Row) : Prop :=
  chunks ≠ [] ∧ ∃ line, Filled w (w.room first) (dropLeading w first chunks) line row.rest ∧
    row.line = dropTrailing w line

/-- Each row starts where the one before it ended, until no chunk is left. A row with no chunks does not count. -/
inductive Rows (w : TextWrapper) : (first : Bool) → List PyStr → List Row → Prop
  | done {first} : Rows w first [] []
  | skip {first chunks row rows} : NextRow w first chunks row → row.line = [] → Rows w first row.rest rows →
    Rows w first chunks rows
  | keep {first chunks row rows} : NextRow w first chunks row → row.line ≠ [] → Rows w false row.rest rows →
    Rows w first chunks (row :: rows)

/-- The text of each row, after its indent. -/
def printed (w : TextWrapper) (rows : List Row) : List PyStr :=
  rows.mapIdx fun i row => w.indent (i == 0) ++ concat row.line

/-- The index of the last row that `max_lines` allows. One row is always allowed. -/
def TextWrapper.lastRow (w : TextWrapper) : Option Nat := w.max_lines.map fun limit => (limit - 1).toNat

/-- No chunk is left, but for a blank one that will be dropped. -/
def Spent (w : TextWrapper) (rest : List PyStr) : Prop :=
  rest = [] ∨ w.drop_whitespace ∧ ∃ chunk, rest = [chunk] ∧ isBlank chunk

/-- Row `n` is the last that is allowed, and either more is to come or it overruns its room. -/
def Overflows (w : TextWrapper) (rows : List Row) (n : Nat) (row : Row) : Prop :=
  w.lastRow = some n ∧ rows[n]? = some row ∧ ¬(Spent w row.rest ∧ size row.line ≤ w.room (n == 0))

/-- The placeholder can follow chunk `i` of a line: that chunk is not blank, and there is room after it. -/
def CanEnd (w : TextWrapper) (first : Bool) (line : List PyStr) (i : Nat) : Prop :=
  (∃ chunk, line[i]? = some chunk ∧ isBlank chunk = false) ∧
    size (line.take (i + 1)) + w.placeholder.codePoints.length ≤ w.room first

/-- The placeholder follows as much of the last line as it can. If it can follow none of it, that line goes, and it
follows the line before if it fits there, or else stands alone. -/
def Truncated (w : TextWrapper) (before line lines : List PyStr) : Prop :=
  ∃ stop, Last (CanEnd w before.isEmpty line) line.length stop ∧ lines = stop.elim (placeholderAlone w before) fun i =>
    before ++ [w.indent before.isEmpty ++ concat (line.take (i + 1)) ++ w.placeholder]

/-- All the rows are printed, unless one overflows. Then it is truncated, and the chunks after it are left over. -/
def Shown (w : TextWrapper) (rows : List Row) (lines left : List PyStr) : Prop :=
  ((∀ n row, ¬Overflows w rows n row) ∧ lines = printed w rows ∧ left = []) ∨
    ∃ n row, Overflows w rows n row ∧ Truncated w (printed w (rows.take n)) row.line lines ∧ left = row.rest

/-- The options are accepted: the width is positive, and the last line that is allowed can hold the placeholder. -/
abbrev TextWrapper.Accepted (w : TextWrapper) : Prop := 0 < w.width ∧ w.placeholderTooLarge = false

/-- The chunks are wrapped as `lines`, and `left` are left over. -/
structure Wrapped (w : TextWrapper) (chunks lines left : List PyStr) : Prop where
  ends : w.ends
  accepted : w.Accepted
  rows : ∃ rows, Rows w true chunks rows ∧ Shown w rows lines left

/-! ## Each description allows just what the model computes -/

variable {w : TextWrapper} {room : Int} {first : Bool} {chunks line lines rest left : List PyStr} {rows : List Row}

@[simp] theorem size_nil : size [] = 0 := rfl

@[simp] theorem size_cons (chunk : PyStr) : size (chunk :: rest) = chunk.codePoints.length + size rest := rfl

@[simp] theorem size_append : size (line ++ rest) = size line + size rest := by simp [size]

theorem Last.unique {P : Nat → Prop} {bound : Nat} {a b : Option Nat} (left : Last P bound a) (right : Last P bound b) :
    a = b := by
  cases a <;> cases b <;> simp only [Last] at left right <;> grind

theorem last_lastBelow {P : Nat → Prop} {test : Nat → Bool} (same : ∀ i, test i ↔ P i) (bound : Nat) :
    Last P bound (lastBelow test bound) := by
  induction bound with
  | zero => exact nofun
  | succ n ih =>
    rw [lastBelow]
    split
    · exact ⟨by omega, (same n).1 ‹_›, by omega⟩
    · have fails : ¬P n := by rwa [← same]
      generalize lastBelow test n = found at ih
      cases found <;> simp only [Last] at ih ⊢ <;> grind

theorem longest_takeFitting (room : Int) (chunks : List PyStr) :
    Longest room chunks (takeFitting room chunks).1 (takeFitting room chunks).2 := by
  induction chunks generalizing room with
  | nil => simp [takeFitting, Longest]
  | cons chunk later ih =>
    rw [takeFitting]
    split
    · obtain ⟨whole, fits, full⟩ := ih (room - chunk.codePoints.length)
      refine ⟨congrArg _ whole, .inr ?_, fun next member => ?_⟩
      · rcases fits with empty | fits
        · simp only [size_cons, empty, size_nil]; omega
        · simp only [size_cons]; omega
      · have := full next member
        simp only [size_cons]; omega
    · simp [Longest]; omega

theorem Longest.eq {fit more : List PyStr} (longest : Longest room chunks fit more) :
    takeFitting room chunks = (fit, more) := by
  obtain ⟨rfl, fits, full⟩ := longest
  induction fit generalizing room with
  | nil =>
    obtain _ | ⟨next, later⟩ := more
    · rfl
    · have := full next rfl
      exact if_neg (by simp only [size_nil] at this; omega)
  | cons chunk fit ih =>
    simp only [size_cons, reduceCtorEq, false_or] at fits full
    rw [List.cons_append, takeFitting, if_pos (by omega),
      ih (.inr (by omega)) fun next member => by have := full next member; omega]

theorem cut_cutAt (w : TextWrapper) (word : List Nat) (space : Nat) : Cut w word space (cutAt w word space) := by
  unfold cutAt
  split
  case isFalse off => exact ⟨none, fun _ _ soft => off soft.1, rfl⟩
  rename_i on
  have last := last_lastBelow (P := (word[·]? = some 45)) (test := (word[·]? = some 45)) (by simp) space
  generalize lastBelow _ space = found at last
  obtain _ | i := found
  · exact ⟨none, fun j below soft => last j below soft.2.1, rfl⟩
  obtain ⟨below, hyphen, later⟩ := last
  dsimp only
  split
  case isTrue other =>
    exact ⟨some i, ⟨below, ⟨on, hyphen, by simpa using other.2⟩, fun j a b soft => later j a b soft.2.1⟩, rfl⟩
  rename_i only
  refine ⟨none, fun j inside ⟨_, soft, c, member, other⟩ => only ?_, rfl⟩
  have earlier : j ≤ i := Nat.le_of_not_lt fun after => later j inside after soft
  have member : c ∈ word.take i := List.take_subset_take_left word earlier member
  exact ⟨Nat.pos_of_ne_zero fun zero => by simp [zero] at member, List.any_eq_true.2 ⟨c, member, by simpa⟩⟩

theorem Cut.eq {word : List Nat} {space stop : Nat} (cut : Cut w word space stop) : cutAt w word space = stop := by
  obtain ⟨a, left, rfl⟩ := cut
  obtain ⟨b, right, same⟩ := cut_cutAt w word space
  rw [same, left.unique right]

theorem Cut.bounds {word : List Nat} {space stop : Nat} (cut : Cut w word space stop) (positive : 0 < space) :
    0 < stop ∧ stop ≤ space := by
  obtain ⟨_ | i, last, rfl⟩ := cut
  · exact ⟨positive, Nat.le_refl _⟩
  · exact ⟨Nat.succ_pos i, last.1⟩

theorem filled_fillLine (w : TextWrapper) (room : Int) (chunks : List PyStr) :
    Filled w room chunks (fillLine w room chunks).1 (fillLine w room chunks).2 := by
  have longest := longest_takeFitting room chunks
  unfold fillLine
  generalize takeFitting room chunks = taken at longest
  obtain ⟨fit, _ | ⟨word, later⟩⟩ := taken
  · exact .whole longest nofun
  dsimp only at longest ⊢
  split
  case isFalse short => exact .whole longest (by simpa using short)
  rename_i long
  unfold handleLongWord
  extract_lets space
  have value : space = if room < 1 then 1 else room - size fit := rfl
  clear_value space
  split
  case isTrue cuts => exact .cut longest long cuts.1 (by omega) (by omega) (cut_cutAt ..)
  rename_i uncut
  split
  case isTrue empty =>
    subst empty
    exact .alone longest long fun breaks => uncut ⟨breaks, by simp only [size_nil] at value; omega⟩
  rename_i nonempty
  refine .waits longest long nonempty fun breaks => ?_
  have : size fit ≤ room := longest.2.1.resolve_left nonempty
  have : ¬space > 0 := fun left => uncut ⟨breaks, left⟩
  dsimp only
  omega

theorem Filled.eq (filled : Filled w room chunks line rest) : fillLine w room chunks = (line, rest) := by
  cases filled with
  | whole longest short =>
    rw [fillLine, longest.eq]
    cases rest with
    | nil => rfl
    | cons next later => exact if_neg (Int.not_lt.2 (short next rfl))
  | cut longest long breaks positive space cut =>
    simp [fillLine, longest.eq, long, handleLongWord, ← space, breaks, positive, cut.eq]
  | waits longest long nonempty full =>
    simp only [fillLine, longest.eq, gt_iff_lt, long, if_true, handleLongWord, nonempty, if_false]
    exact if_neg fun ⟨breaks, left⟩ => by have := full breaks; omega
  | alone longest long whole => simp [fillLine, longest.eq, long, handleLongWord, whole]

theorem truncated_truncate (w : TextWrapper) (before line : List PyStr) :
    Truncated w before line (truncate w before line) := by
  unfold truncate
  extract_lets canEnd
  refine ⟨lastBelow canEnd line.length, last_lastBelow (by simp [canEnd, CanEnd, Option.any_eq_true]) _, ?_⟩
  cases lastBelow canEnd line.length <;> rfl

theorem Shown.unique {lines' left' : List PyStr} (a : Shown w rows lines left) (b : Shown w rows lines' left') :
    lines = lines' ∧ left = left' := by
  rcases a with ⟨never, rfl, rfl⟩ | ⟨n, row, over, ⟨stop, last, rfl⟩, rfl⟩ <;>
    rcases b with ⟨never', rfl, rfl⟩ | ⟨n', row', over', ⟨stop', last', rfl⟩, rfl⟩
  · exact ⟨rfl, rfl⟩
  · exact absurd over' (never _ _)
  · exact absurd over (never' _ _)
  obtain rfl := Option.some.inj (over.1.symm.trans over'.1)
  obtain rfl := Option.some.inj (over.2.1.symm.trans over'.2.1)
  exact ⟨by rw [last.unique last'], rfl⟩

/-! ## The loop ends, since each row uses up a chunk or a character -/

/-- The number of characters and chunks. -/
def weight (chunks : List PyStr) : Nat := size chunks + chunks.length

theorem Filled.lighter (filled : Filled w room chunks line rest) (roomy : w.break_long_words → 0 ≤ room) :
    rest = [] ∨ weight rest < weight chunks := by
  unfold weight
  cases filled with
  | whole longest short =>
    obtain ⟨rfl, _, full⟩ := longest
    obtain _ | ⟨next, later⟩ := rest
    · exact .inl rfl
    have := short next rfl
    have := full next rfl
    right
    cases line <;> simp only [size_append, size_cons, size_nil, List.length_append, List.length_cons] at * <;> omega
  | cut longest long breaks positive _ cut =>
    have := cut.bounds positive
    have := roomy breaks
    simp only [longest.1, size_append, size_cons, List.length_append, List.length_cons, List.length_drop]
    omega
  | waits longest _ nonempty _ =>
    have := List.length_pos_iff.2 nonempty
    simp only [longest.1, size_append, List.length_append]
    omega
  | alone longest _ _ =>
    simp only [longest.1, List.nil_append, size_cons, List.length_cons]
    omega

theorem NextRow.lighter {row : Row} (next : NextRow w first chunks row) (ends : w.ends) (wide : 0 < w.width) :
    weight row.rest < weight chunks := by
  obtain ⟨nonempty, line, filled, _⟩ := next
  obtain ⟨chunk, later, rfl⟩ := List.exists_cons_of_ne_nil nonempty
  have roomy (breaks : w.break_long_words) : 0 ≤ w.room first := by
    simp [TextWrapper.ends, Textwrap.ends, breaks] at ends
    cases first <;> simp [TextWrapper.room, TextWrapper.indent] <;> omega
  rcases filled.lighter roomy with empty | lighter
  · simp only [empty, weight, size_nil, List.length_nil, List.length_cons]; omega
  · refine Nat.lt_of_lt_of_le lighter ?_
    unfold dropLeading
    split <;> simp only [weight, List.tail_cons, size_cons, List.length_cons] <;> omega

theorem exists_rows (ends : w.ends) (wide : 0 < w.width) (first : Bool) (chunks : List PyStr) :
    ∃ rows, Rows w first chunks rows := by
  induction measure : weight chunks using Nat.strongRecOn generalizing first chunks with | _ n ih
  by_cases empty : chunks = []
  · exact ⟨[], empty ▸ .done⟩
  obtain ⟨row, next⟩ : ∃ row, NextRow w first chunks row := ⟨⟨_, _⟩, empty, _, filled_fillLine .., rfl⟩
  have later := fun first => ih _ (measure ▸ next.lighter ends wide) first row.rest rfl
  by_cases blank : row.line = []
  · exact (later first).elim fun _ rows => ⟨_, .skip next blank rows⟩
  · exact (later false).elim fun _ rows => ⟨_, .keep next blank rows⟩

/-! ## The loop shows the rows -/

theorem isEmpty_printed : (printed w rows).isEmpty = (rows.length == 0) := by cases rows <;> simp [printed]

theorem mayStand_iff : mayStand w lines line rest ↔
    ∀ n, w.lastRow = some n → lines.length < n ∨ Spent w rest ∧ size line ≤ w.room lines.isEmpty := by
  have spent : (rest.isEmpty || w.drop_whitespace && rest.length = 1 && rest.all isBlank) ↔ Spent w rest := by
    rcases rest with _ | ⟨_, _ | _⟩ <;> simp [Spent]
  unfold mayStand TextWrapper.lastRow
  cases w.max_lines with
  | none => simp
  | some limit =>
    simp only [Option.all_some, Option.map_some, Option.some.injEq, forall_eq']
    rw [Bool.or_eq_true, Bool.and_eq_true, spent, decide_eq_true_eq, decide_eq_true_eq]
    exact or_congr_left (by omega)

theorem NextRow.of_spent {row : Row} (next : NextRow w false chunks row) (spent : Spent w chunks) :
    row.line = [] ∧ row.rest = [] := by
  obtain ⟨nonempty, line, filled, trimmed⟩ := next
  obtain ⟨drops, chunk, rfl, blank⟩ := spent.resolve_left nonempty
  have same := filled.eq
  simp [dropLeading, drops, blank, fillLine, takeFitting] at same
  simp [trimmed, same, dropTrailing]

/-- `done` are the rows that are printed already. The last that is allowed is among them only if no other can follow. -/
theorem wrapLoop_shown (ends : w.ends) (wide : 0 < w.width) (layout : Rows w first chunks rows) (done : List Row)
    (fuel : Nat) (enough : weight chunks < fuel) (start : first = (done.length == 0))
    (fine : ∀ n row, ¬Overflows w done n row) (more : ∀ n, w.lastRow = some n → n < done.length → Spent w chunks) :
    ∃ lines left, wrapLoop w fuel (printed w done) chunks = some (lines, left) ∧ Shown w (done ++ rows) lines left := by
  have later {first : Bool} {done : List Row} {n : Nat} (start : first = (done.length == 0)) (below : n < done.length) :
      first = false := by rw [start, beq_eq_false_iff_ne]; omega
  induction layout generalizing done fuel with (obtain _ | fuel := fuel; exact absurd enough (Nat.not_lt_zero _))
  | done => exact ⟨_, _, rfl, .inl ⟨by rwa [List.append_nil], by rw [List.append_nil], rfl⟩⟩
  | skip next blank _ ih =>
    have lighter := next.lighter ends wide
    have ⟨nonempty, line, filled, trimmed⟩ := next
    simp only [wrapLoop, nonempty, if_false, isEmpty_printed, ← start, filled.eq, ← trimmed, blank, if_true]
    refine ih done fuel (by omega) start fine fun n last below => .inl ?_
    exact (NextRow.of_spent (later start below ▸ next) (more n last below)).2
  | @keep first chunks row rows next solid _ ih =>
    have lighter := next.lighter ends wide
    have ⟨nonempty, line, filled, trimmed⟩ := next
    have allowed (n : Nat) (last : w.lastRow = some n) : done.length ≤ n := Nat.le_of_not_lt fun below =>
      solid (NextRow.of_spent (later start below ▸ next) (more n last below)).1
    have count : (printed w done).length = done.length := List.length_mapIdx
    rw [wrapLoop, if_neg nonempty, isEmpty_printed, ← start, filled.eq]
    dsimp only
    rw [← trimmed, if_neg solid]
    split
    case isTrue stands =>
      rw [mayStand_iff, count, isEmpty_printed] at stands
      have grown : printed w (done ++ [row]) = printed w done ++ [w.indent first ++ concat row.line] := by
        simp [printed, start]
      rw [← grown, List.append_cons done row rows]
      refine ih (done ++ [row]) fuel (by omega) (by simp) (fun n other ⟨last, found, over⟩ => ?_) fun n last below => ?_
      · have below := (List.getElem?_eq_some_iff.1 found).1
        have := allowed n last
        obtain rfl : n = done.length := by simp at below; omega
        obtain rfl : row = other := by simpa using found
        exact over ((stands _ last).resolve_left (Nat.lt_irrefl _))
      · exact ((stands n last).resolve_left (by simp at below; omega)).1
    case isFalse falls =>
      rw [mayStand_iff, count, isEmpty_printed] at falls
      obtain ⟨n, falls⟩ := Classical.not_forall.1 falls
      obtain ⟨last, falls⟩ := Classical.not_imp.1 falls
      rw [not_or] at falls
      obtain rfl : n = done.length := by have := allowed n last; omega
      refine ⟨_, _, rfl, .inr ⟨_, row, ⟨last, by simp, falls.2⟩, ?_, rfl⟩⟩
      rw [List.take_left]
      exact truncated_truncate ..

theorem layOut_shown (ends : w.ends) (accepted : w.Accepted) (layout : Rows w true chunks rows) :
    ∃ lines left, layOut w chunks = .ok (lines, left) ∧ Shown w rows lines left := by
  obtain ⟨lines, left, loop, shown⟩ := wrapLoop_shown ends accepted.1 layout [] (size chunks + chunks.length + 1)
    (Nat.lt_succ_self _) rfl (by simp [Overflows]) nofun
  refine ⟨lines, left, ?_, shown⟩
  rw [layOut, if_neg (Int.not_le.2 accepted.1), accepted.2, show wrapLoop w _ [] chunks = _ from loop]
  rfl

theorem layOut_refused (chunks : List PyStr) (refused : ¬w.Accepted) :
    ∃ e, layOut w chunks = .error e ∧ e.cls = "ValueError" := by
  unfold layOut
  by_cases narrow : w.width ≤ 0
  · exact ⟨_, if_pos narrow, rfl⟩
  · rw [if_neg narrow, if_pos ((Bool.not_eq_false _).mp fun small => refused ⟨by omega, small⟩)]
    exact ⟨_, rfl, rfl⟩

theorem layOut_accepted (chunks : List PyStr) (ends : w.ends) (accepted : w.Accepted) :
    ∃ lines left, layOut w chunks = .ok (lines, left) ∧ Wrapped w chunks lines left := by
  obtain ⟨rows, layout⟩ := exists_rows ends accepted.1 true chunks
  obtain ⟨lines, left, returns, shown⟩ := layOut_shown ends accepted layout
  exact ⟨lines, left, returns, ends, accepted, rows, layout, shown⟩

theorem Wrapped.eq (wrapped : Wrapped w chunks lines left) : layOut w chunks = .ok (lines, left) := by
  obtain ⟨ends, accepted, rows, layout, shown⟩ := wrapped
  obtain ⟨_, _, returns, other⟩ := layOut_shown ends accepted layout
  obtain ⟨rfl, rfl⟩ := shown.unique other
  exact returns

theorem wrapped_iff : Wrapped w chunks lines left ↔
    w.ends ∧ w.Accepted ∧ (layOut w chunks).toOption = some (lines, left) := by
  refine ⟨fun wrapped => ⟨wrapped.ends, wrapped.accepted, congrArg Except.toOption wrapped.eq⟩, ?_⟩
  intro ⟨ends, accepted, returns⟩
  obtain ⟨_, _, same, wrapped⟩ := layOut_accepted chunks ends accepted
  rw [same] at returns
  cases returns
  exact wrapped

/-- This lets an audit run `Wrapped` on CPython's answers. -/
instance : Decidable (Wrapped w chunks lines left) := decidable_of_iff' _ wrapped_iff

end Models.Textwrap
