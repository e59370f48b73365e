import Models.Textwrap
import Models.Properties.Outcomes

/-! How a `TextWrapper` makes chunks of a text: what becomes of its whitespace, and where it is cut. -/

open LeanDiff

namespace Models.Textwrap

/-! ## `_munge_whitespace` -/

/-- The column that follows an output, which is reversed: the number of characters since its last line ending. -/
def column (output : List Nat) : Nat := (output.takeWhile fun c => c ≠ 10 ∧ c ≠ 13).length

/-- Writes a character to a reversed output. A tab is written as spaces up to the next multiple of `tabsize`. -/
def write (tabsize : Nat) (output : List Nat) (c : Nat) : List Nat :=
  if c = 9 then List.replicate (tabsize - column output % tabsize) 32 ++ output else c :: output

/-- The text with its tabs expanded, and then with a space for each of `\t\n\v\f\r`, as far as the options ask. -/
def munged (w : TextWrapper) (text : PyStr) : PyStr :=
  let expanded := if w.expand_tabs then (text.codePoints.foldl (write w.tabsize.toNat) []).reverse else text.codePoints
  ⟨expanded.map fun c => if w.replace_whitespace ∧ 9 ≤ c ∧ c ≤ 13 then 32 else c⟩

/-- Tabs are to be expanded, and their size does not fit a C `int`. -/
abbrev TextWrapper.BadTabs (w : TextWrapper) : Prop := w.expand_tabs ∧ ¬(-2 ^ 31 ≤ w.tabsize ∧ w.tabsize < 2 ^ 31)

private theorem column_spaces (n : Nat) (output : List Nat) :
    column (List.replicate n 32 ++ output) = column output + n := by
  induction n with
  | zero => rfl
  | succ n ih => rw [← Nat.add_assoc, ← ih]; rfl

theorem foldl_write (tabsize : Nat) (output text : List Nat) :
    text.foldl (write tabsize) output = (expandFrom tabsize (column output) text).reverse ++ output := by
  induction text generalizing output with
  | nil => rfl
  | cons c text ih =>
    rw [List.foldl_cons, ih, write, expandFrom]
    by_cases tab : c = 9
    · by_cases zero : tabsize = 0 <;> simp [tab, column_spaces, zero, Nat.pos_iff_ne_zero]
    · by_cases feed : c = 10 <;> by_cases back : c = 13 <;> simp [tab, feed, back, column]

theorem munge_ok {w : TextWrapper} (text : PyStr) (good : ¬w.BadTabs) :
    mungeWhitespace w text = .ok (munged w text) := by
  have spaces (c : Nat) : (if isWhitespace c then 32 else c) = if 9 ≤ c ∧ c ≤ 13 then 32 else c := by
    by_cases space : c = 32 <;> simp [isWhitespace, space]
  unfold mungeWhitespace munged
  cases expand : w.expand_tabs
  · cases w.replace_whitespace <;> simp [spaces, Run.pure_eq_ok, Run.ok_bind]
  · rw [expandtabs, asCInt, if_pos (Decidable.not_not.1 fun bad => good ⟨expand, bad⟩), foldl_write]
    cases w.replace_whitespace <;> simp [spaces, column, Run.pure_eq_ok, Run.ok_bind]

theorem munge_error {w : TextWrapper} (text : PyStr) (bad : w.BadTabs) :
    ∃ e, mungeWhitespace w text = .error e ∧ e.cls = "OverflowError" := by
  unfold mungeWhitespace
  rw [bad.1, expandtabs, asCInt, if_neg bad.2]
  exact ⟨_, rfl, rfl⟩

/-- Tabs are expanded first, so a line ending still starts a new column before it becomes a space. -/
@[property]
theorem mungeWhitespace_value (w : TextWrapper) (text : PyStr) (_ : w.tabsize ≤ 100) (good : ¬w.BadTabs) :
    mungeWhitespace w text = .ok (munged w text) := munge_ok text good

/-- A huge tab size is refused, even if the text has no tab. -/
@[property]
theorem mungeWhitespace_overflow (w : TextWrapper) (text : PyStr) (_ : w.tabsize ≤ 100) (bad : w.BadTabs) :
    ∃ e, mungeWhitespace w text = .error e ∧ e.cls = "OverflowError" := munge_error text bad

@[property]
theorem mungeWhitespace_determined : determines% mungeWhitespace [mungeWhitespace_value, mungeWhitespace_overflow] := by
  intro f value overflow w text small
  have small : w.tabsize ≤ 100 := by simpa using small
  by_cases bad : w.BadTabs
  · exact both_raise (overflow w text small bad) (munge_error text bad)
  · rw [value w text small bad, munge_ok text bad]

/-! ## `_split` and `_split_chunks` -/

/-- The offset at which each chunk ends. -/
def offsets : List PyStr → List Nat
  | [] => []
  | chunk :: later => chunk.codePoints.length :: (offsets later).map (· + chunk.codePoints.length)

/-- The chunks make up the text, and end at just these offsets: that of its end, and each at which whitespace starts or
stops. With `break_on_hyphens`, they also end on each side of an em-dash, and after the hyphen of a hyphenated word. -/
abbrev Chunked (w : TextWrapper) (text : PyStr) (chunks : List PyStr) : Prop :=
  concat chunks = text ∧
    offsets chunks = (List.range' 1 text.codePoints.length).filter fun i =>
      i = text.codePoints.length || atBreak w.break_on_hyphens (text.codePoints.take i).reverse (text.codePoints.drop i)

private theorem flatMap_chunksFrom (hyphens : Bool) (before text : List Nat) :
    (chunksFrom hyphens before text).flatMap (·.codePoints) = text := by
  induction text generalizing before with
  | nil => rfl
  | cons c rest ih =>
    have whole := ih (c :: before)
    rw [chunksFrom]
    generalize chunksFrom hyphens (c :: before) rest = chunks at whole
    subst whole
    cases chunks with
    | nil => rfl
    | cons next later => dsimp only; split <;> rfl

private theorem offsets_chunksFrom (hyphens : Bool) (before text : List Nat) :
    offsets (chunksFrom hyphens before text) = (List.range' 1 text.length).filter fun i =>
      i = text.length || atBreak hyphens ((text.take i).reverse ++ before) (text.drop i) := by
  induction text generalizing before with
  | nil => rfl
  | cons c rest ih =>
    by_cases last : rest = []
    · subst last; rfl
    have shift : List.range' (1 + 1) rest.length = (List.range' 1 rest.length).map (· + 1) := by
      rw [← List.map_add_range']; simp only [Nat.add_comm]
    have later := congrArg (List.map (· + 1)) (ih (c :: before))
    have whole := flatMap_chunksFrom hyphens (c :: before) rest
    rw [chunksFrom, List.length_cons, List.range'_succ, shift, List.filter_cons, List.filter_map]
    simp only [Function.comp_def, List.take_succ_cons, List.drop_succ_cons, List.reverse_cons, List.append_assoc,
      List.singleton_append, Nat.add_right_cancel_iff, ← later]
    generalize chunksFrom hyphens (c :: before) rest = chunks at whole
    cases chunks with
    | nil => exact absurd whole.symm last
    | cons next others =>
      by_cases cut : atBreak hyphens (c :: before) rest <;> simp [cut, last, offsets, Nat.add_assoc]

private theorem eq_of_offsets {a b : List PyStr} (text : a.flatMap (·.codePoints) = b.flatMap (·.codePoints))
    (same : offsets a = offsets b) : a = b := by
  induction a generalizing b with
  | nil => cases b <;> simp_all [offsets]
  | cons x a ih =>
    obtain _ | ⟨y, b⟩ := b
    · simp [offsets] at same
    obtain ⟨length, others⟩ := List.cons.inj same
    obtain ⟨first, rest⟩ := List.append_inj text length
    rw [length, List.map_inj_right (by omega)] at others
    rw [ih rest others, show x = y from congrArg PyStr.mk first]

theorem chunked_iff {w : TextWrapper} {text : PyStr} {chunks : List PyStr} :
    Chunked w text chunks ↔ chunksFrom w.break_on_hyphens [] text.codePoints = chunks := by
  have whole := flatMap_chunksFrom w.break_on_hyphens [] text.codePoints
  have cuts := offsets_chunksFrom w.break_on_hyphens [] text.codePoints
  simp only [List.append_nil] at cuts
  constructor
  · exact fun ⟨joined, ends⟩ =>
      eq_of_offsets (whole.trans (congrArg PyStr.codePoints joined).symm) (cuts.trans ends.symm)
  · rintro rfl
    exact ⟨congrArg PyStr.mk whole, cuts⟩

/-- `_split` loses nothing, makes no empty chunk, and cuts at each break and nowhere else. -/
@[property]
theorem split_chunked (w : TextWrapper) (text : PyStr) : Chunked w text (split w text) := chunked_iff.2 rfl

@[property]
theorem split_determined : determines% split [split_chunked] :=
  fun _ chunked w text => (chunked_iff.1 (chunked w text)).symm

theorem splitChunks_ok {w : TextWrapper} (text : PyStr) (good : ¬w.BadTabs) :
    splitChunks w text = .ok (chunksFrom w.break_on_hyphens [] (munged w text).codePoints) := by
  rw [splitChunks, munge_ok text good]; rfl

theorem splitChunks_error {w : TextWrapper} (text : PyStr) (bad : w.BadTabs) :
    ∃ e, splitChunks w text = .error e ∧ e.cls = "OverflowError" := by
  obtain ⟨e, raises, cls⟩ := munge_error text bad
  exact ⟨e, by rw [splitChunks, raises]; rfl, cls⟩

/-- `_split_chunks` cuts the text after its whitespace has been changed. -/
@[property]
theorem splitChunks_chunked (w : TextWrapper) (text : PyStr) (_ : w.tabsize ≤ 100) (good : ¬w.BadTabs) :
    ∃ chunks, splitChunks w text = .ok chunks ∧ Chunked w (munged w text) chunks :=
  ⟨_, splitChunks_ok text good, chunked_iff.2 rfl⟩

/-- A huge tab size is refused. -/
@[property]
theorem splitChunks_overflow (w : TextWrapper) (text : PyStr) (_ : w.tabsize ≤ 100) (bad : w.BadTabs) :
    ∃ e, splitChunks w text = .error e ∧ e.cls = "OverflowError" := splitChunks_error text bad

@[property]
theorem splitChunks_determined : determines% splitChunks [splitChunks_chunked, splitChunks_overflow] := by
  intro f value overflow w text small
  have small : w.tabsize ≤ 100 := by simpa using small
  by_cases bad : w.BadTabs
  · exact both_raise (overflow w text small bad) (splitChunks_error text bad)
  · obtain ⟨chunks, returns, chunked⟩ := value w text small bad
    rw [returns, splitChunks_ok text bad, chunked_iff.1 chunked]

/-! ## `_fix_sentence_endings` -/

/-- A chunk that is one space becomes two if the chunk before it ends a sentence. Any other stays. -/
def widened (previous chunk : PyStr) : PyStr := if chunk = ⟨[32]⟩ ∧ endsSentence previous then ⟨[32, 32]⟩ else chunk

/-- Each chunk, widened by the one before it. The first has an empty one before it. -/
def spaced (chunks : List PyStr) : List PyStr := List.zipWith widened (⟨[]⟩ :: chunks) chunks

theorem fixEndings_eq (chunks : List PyStr) : fixEndings chunks = spaced chunks := by
  have after (previous : PyStr) (plain : endsSentence previous = false) (chunks : List PyStr) :
      List.zipWith widened (previous :: chunks) chunks = spaced chunks := by
    cases chunks <;> simp [spaced, widened, plain, show endsSentence ⟨[]⟩ = false from rfl]
  have first (chunk : PyStr) : widened ⟨[]⟩ chunk = chunk := if_neg fun h => nomatch h.2
  fun_induction fixEndings chunks with
  | case1 chunk next later wide ih =>
    rw [ih, ← after next (wide.1 ▸ rfl)]
    simp only [spaced, List.zipWith_cons_cons, first]
    rw [widened, if_pos wide]
  | case2 chunk next later narrow ih =>
    simp only [ih, spaced, List.zipWith_cons_cons, first]
    rw [widened, if_neg narrow]
  | case3 chunks short =>
    match chunks with
    | [] => rfl
    | [chunk] => simp [spaced, first]
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

/-- Each chunk is changed by what stood before it at the start, whatever happens to the others. -/
@[property]
theorem fixSentenceEndings_each (w : TextWrapper) (chunks : List PyStr) :
    (fixSentenceEndings w).run chunks = ((), spaced chunks) := by
  rw [← fixEndings_eq]; rfl

@[property]
theorem fixSentenceEndings_determined : determines% fixSentenceEndings [fixSentenceEndings_each] :=
  fun _ each chunks w => (each w chunks).trans (fixSentenceEndings_each w chunks).symm

end Models.Textwrap
