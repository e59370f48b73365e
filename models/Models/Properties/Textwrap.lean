import Models.Properties.TextwrapChunks
import Models.Properties.TextwrapLines

/-!
`textwrap.wrap` and `fill` cut a text into chunks, and fill each line greedily.

`Chunked` and `Wrapped`, in the two files that this imports, fix every line. It follows that the lines fit, and that
nothing but whitespace is lost.
-/

open LeanDiff

namespace Models.Textwrap

/-! ## `_wrap_chunks` -/

/-- The lines are those of `Wrapped`. The list is left with the chunks that found no line, reversed. -/
@[property]
theorem wrapChunks_wrapped (w : TextWrapper) (chunks : List PyStr) (ends : w.ends) (accepted : w.Accepted) :
    ∃ lines left, (wrapChunks w).run chunks = .ok lines left ∧ Wrapped w chunks lines left.reverse := by
  obtain ⟨lines, left, returns, wrapped⟩ := layOut_accepted chunks ends accepted
  exact ⟨lines, left.reverse, by simp only [EStateM.run, wrapChunks, returns], by rwa [List.reverse_reverse]⟩

/-- A width below 1, or a placeholder that cannot fit, is refused before the list is touched. -/
@[property]
theorem wrapChunks_refused (w : TextWrapper) (chunks : List PyStr) (_ : w.ends) (refused : ¬w.Accepted) :
    ∃ e, (wrapChunks w).run chunks = .error e chunks ∧ e.cls = "ValueError" := by
  obtain ⟨e, raises, cls⟩ := layOut_refused chunks refused
  exact ⟨e, by simp only [EStateM.run, wrapChunks, raises], cls⟩

@[property]
theorem wrapChunks_determined : determines% wrapChunks [wrapChunks_wrapped, wrapChunks_refused] := by
  intro f value refusal chunks w ends
  by_cases accepted : w.Accepted
  · obtain ⟨lines, left, returns, wrapped⟩ := value w chunks ends accepted
    rw [returns]
    simp only [EStateM.run, wrapChunks, wrapped.eq, List.reverse_reverse]
  · obtain ⟨_, left, cls⟩ := refusal w chunks ends accepted
    obtain ⟨_, right, cls'⟩ := wrapChunks_refused w chunks ends accepted
    simp [left, right, cls, cls']

/-! ## The methods `wrap` and `fill` -/

/-- The chunks, with two spaces after each sentence if the options ask for that. -/
def TextWrapper.sentences (w : TextWrapper) (chunks : List PyStr) : List PyStr :=
  if w.fix_sentence_endings then spaced chunks else chunks

/-- The text's whitespace is changed, it is cut into chunks, and those are wrapped as `lines`. -/
structure Wraps (w : TextWrapper) (text : PyStr) (lines : List PyStr) : Prop where
  steps : ∃ chunks left, Chunked w (munged w text) chunks ∧ Wrapped w (w.sentences chunks) lines left

/-- The paragraph is those lines, with a line feed between each and the next. -/
structure Fills (w : TextWrapper) (text paragraph : PyStr) : Prop where
  steps : ∃ lines, Wraps w text lines ∧ paragraph.codePoints = [10].intercalate (lines.map (·.codePoints))

/-- The options are inside the models' domain. -/
abbrev TextWrapper.Tested (w : TextWrapper) : Prop := w.tabsize ≤ 100 ∧ w.ends

/-- The class of the exception that the options cause, if any. The tab size is looked at first. -/
def TextWrapper.refusal (w : TextWrapper) : Option String :=
  if w.BadTabs then some "OverflowError" else if w.Accepted then none else some "ValueError"

section
variable {w : TextWrapper} {text paragraph : PyStr} {chunks line lines rest left : List PyStr} {rows : List Row}

/-- The one list of lines that `Wraps` can allow. -/
def candidate (w : TextWrapper) (text : PyStr) : Option (List PyStr) :=
  (layOut w (w.sentences (chunksFrom w.break_on_hyphens [] (munged w text).codePoints))).toOption.map (·.1)

theorem wraps_iff : Wraps w text lines ↔ w.ends ∧ w.Accepted ∧ candidate w text = some lines := by
  constructor
  · intro ⟨chunks, left, chunked, wrapped⟩
    exact ⟨wrapped.ends, wrapped.accepted, by rw [candidate, chunked_iff.1 chunked, wrapped.eq]; rfl⟩
  · intro ⟨ends, accepted, found⟩
    obtain ⟨⟨_, left⟩, returns, rfl⟩ := Option.map_eq_some_iff.1 found
    exact ⟨_, left, chunked_iff.2 rfl, wrapped_iff.2 ⟨ends, accepted, returns⟩⟩

theorem fills_iff : Fills w text paragraph ↔
    w.ends ∧ w.Accepted ∧ (candidate w text).map joinLines = some paragraph := by
  constructor
  · intro ⟨lines, wraps, joined⟩
    obtain ⟨ends, accepted, found⟩ := wraps_iff.1 wraps
    exact ⟨ends, accepted, by rw [found, Option.map_some, joinLines, ← joined]⟩
  · intro ⟨ends, accepted, joined⟩
    obtain ⟨lines, found, rfl⟩ := Option.map_eq_some_iff.1 joined
    exact ⟨lines, wraps_iff.2 ⟨ends, accepted, found⟩, rfl⟩

/-- This lets an audit run `Wraps` on CPython's answers. -/
instance : Decidable (Wraps w text lines) := decidable_of_iff' _ wraps_iff

/-- This lets an audit run `Fills` on CPython's answers. -/
instance : Decidable (Fills w text paragraph) := decidable_of_iff' _ fills_iff

private theorem wrap_eq (good : ¬w.BadTabs) : w.wrap text =
    (·.1) <$> layOut w (w.sentences (chunksFrom w.break_on_hyphens [] (munged w text).codePoints)) := by
  simp only [TextWrapper.wrap, splitChunks_ok text good, Run.ok_bind, fixEndings_eq, TextWrapper.sentences]

end

/-- Unless the options are refused, the lines are those of `Wraps`. -/
@[property]
theorem TextWrapper.wrap_wraps (w : TextWrapper) (text : PyStr) (tested : w.Tested) (fine : w.refusal = none) :
    ∃ lines, w.wrap text = .ok lines ∧ Wraps w text lines := by
  have good : ¬w.BadTabs := fun bad => by rw [refusal, if_pos bad] at fine; cases fine
  have accepted : w.Accepted := Decidable.by_contra fun refused => by
    rw [refusal, if_neg good, if_neg refused] at fine; cases fine
  obtain ⟨lines, left, returns, wrapped⟩ :=
    layOut_accepted (w.sentences (chunksFrom w.break_on_hyphens [] (munged w text).codePoints)) tested.2 accepted
  exact ⟨lines, by rw [wrap_eq good, returns]; rfl, _, left, chunked_iff.2 rfl, wrapped⟩

/-- Bad options are refused, whatever the text. -/
@[property]
theorem TextWrapper.wrap_refused (w : TextWrapper) (text : PyStr) (_ : w.Tested) (bad : w.refusal ≠ none) :
    ∃ e, w.wrap text = .error e ∧ some e.cls = w.refusal := by
  unfold refusal at bad ⊢
  by_cases tabs : w.BadTabs
  · obtain ⟨e, raises, cls⟩ := splitChunks_error text tabs
    exact ⟨e, by rw [TextWrapper.wrap, raises]; rfl, by rw [if_pos tabs, cls]⟩
  have refused : ¬w.Accepted := fun accepted => bad (by rw [if_neg tabs, if_pos accepted])
  obtain ⟨e, raises, cls⟩ :=
    layOut_refused (w.sentences (chunksFrom w.break_on_hyphens [] (munged w text).codePoints)) refused
  exact ⟨e, by rw [wrap_eq tabs, raises]; rfl, by rw [if_neg tabs, if_neg refused, cls]⟩

/-- Unless the options are refused, the paragraph is that of `Fills`. -/
@[property]
theorem TextWrapper.fill_fills (w : TextWrapper) (text : PyStr) (tested : w.Tested) (fine : w.refusal = none) :
    ∃ paragraph, w.fill text = .ok paragraph ∧ Fills w text paragraph := by
  obtain ⟨lines, returns, wraps⟩ := w.wrap_wraps text tested fine
  exact ⟨joinLines lines, by rw [TextWrapper.fill, returns]; rfl, lines, wraps, rfl⟩

/-- Bad options are refused, whatever the text. -/
@[property]
theorem TextWrapper.fill_refused (w : TextWrapper) (text : PyStr) (tested : w.Tested) (bad : w.refusal ≠ none) :
    ∃ e, w.fill text = .error e ∧ some e.cls = w.refusal := by
  obtain ⟨e, raises, cls⟩ := w.wrap_refused text tested bad
  exact ⟨e, by rw [TextWrapper.fill, raises]; rfl, cls⟩

/-- Two calls agree if the options say which class they raise, and else they meet a description of one value. -/
private theorem agree {α : Type} {x y : Py α} {P : α → Prop} {refusal : Option String}
    (unique : ∀ {a b}, P a → P b → a = b)
    (leftReturns : refusal = none → ∃ a, x = .ok a ∧ P a) (rightReturns : refusal = none → ∃ a, y = .ok a ∧ P a)
    (leftRaises : refusal ≠ none → ∃ e, x = .error e ∧ some e.cls = refusal)
    (rightRaises : refusal ≠ none → ∃ e, y = .error e ∧ some e.cls = refusal) :
    x.withoutMessage = y.withoutMessage := by
  cases refusal with
  | none =>
    obtain ⟨a, rfl, left⟩ := leftReturns rfl
    obtain ⟨b, rfl, right⟩ := rightReturns rfl
    rw [unique left right]
  | some cls => exact both_raise (cls := cls) (by simpa using leftRaises nofun) (by simpa using rightRaises nofun)

theorem Wraps.unique {w text a b} (left : Wraps w text a) (right : Wraps w text b) : a = b :=
  Option.some.inj ((wraps_iff.1 left).2.2.symm.trans (wraps_iff.1 right).2.2)

theorem Fills.unique {w text a b} (left : Fills w text a) (right : Fills w text b) : a = b :=
  Option.some.inj ((fills_iff.1 left).2.2.symm.trans (fills_iff.1 right).2.2)

@[property]
theorem TextWrapper.wrap_determined :
    determines% TextWrapper.wrap [TextWrapper.wrap_wraps, TextWrapper.wrap_refused] := by
  intro f value refused w text domain
  have tested : w.Tested := by simpa using domain
  exact agree Wraps.unique (value w text tested) (w.wrap_wraps text tested) (refused w text tested)
    (w.wrap_refused text tested)

@[property]
theorem TextWrapper.fill_determined :
    determines% TextWrapper.fill [TextWrapper.fill_fills, TextWrapper.fill_refused] := by
  intro f value refused w text domain
  have tested : w.Tested := by simpa using domain
  exact agree Fills.unique (value w text tested) (w.fill_fills text tested) (refused w text tested)
    (w.fill_refused text tested)

/-! ## The functions `wrap` and `fill` -/

/-- `textwrap.wrap`, given each option of `w` under its name. -/
def wrapWith (w : TextWrapper) (text : PyStr) : Py (List PyStr) :=
  wrap text w.width w.initial_indent w.subsequent_indent w.expand_tabs w.replace_whitespace w.fix_sentence_endings
    w.break_long_words w.drop_whitespace w.break_on_hyphens w.tabsize w.max_lines w.placeholder

/-- Unless the options are refused, the result is that of `Wraps`. -/
@[property]
theorem wrap_wraps (w : TextWrapper) (text : PyStr) (tested : w.Tested) (fine : w.refusal = none) :
    ∃ lines, wrapWith w text = .ok lines ∧ Wraps w text lines := w.wrap_wraps text tested fine

/-- Bad options are refused, whatever the text. -/
@[property]
theorem wrap_refused (w : TextWrapper) (text : PyStr) (tested : w.Tested) (bad : w.refusal ≠ none) :
    ∃ e, wrapWith w text = .error e ∧ some e.cls = w.refusal := w.wrap_refused text tested bad

@[property]
theorem wrap_determined : determines% wrap [wrap_wraps, wrap_refused] := by
  intro f value refused text width initial subsequent expand replace fix breaks drop hyphens tabsize limit mark domain
  let w : TextWrapper := ⟨width, initial, subsequent, expand, replace, fix, breaks, drop, hyphens, tabsize, limit, mark⟩
  have tested : w.Tested := by simpa [w, TextWrapper.Tested, TextWrapper.ends] using domain
  exact agree Wraps.unique (value w text tested) (wrap_wraps w text tested) (refused w text tested)
    (wrap_refused w text tested)

/-- `textwrap.fill`, given each option of `w` under its name. -/
def fillWith (w : TextWrapper) (text : PyStr) : Py PyStr :=
  fill text w.width w.initial_indent w.subsequent_indent w.expand_tabs w.replace_whitespace w.fix_sentence_endings
    w.break_long_words w.drop_whitespace w.break_on_hyphens w.tabsize w.max_lines w.placeholder

/-- Unless the options are refused, the result is that of `Fills`. -/
@[property]
theorem fill_fills (w : TextWrapper) (text : PyStr) (tested : w.Tested) (fine : w.refusal = none) :
    ∃ paragraph, fillWith w text = .ok paragraph ∧ Fills w text paragraph := w.fill_fills text tested fine

/-- Bad options are refused, whatever the text. -/
@[property]
theorem fill_refused (w : TextWrapper) (text : PyStr) (tested : w.Tested) (bad : w.refusal ≠ none) :
    ∃ e, fillWith w text = .error e ∧ some e.cls = w.refusal := w.fill_refused text tested bad

@[property]
theorem fill_determined : determines% fill [fill_fills, fill_refused] := by
  intro f value refused text width initial subsequent expand replace fix breaks drop hyphens tabsize limit mark domain
  let w : TextWrapper := ⟨width, initial, subsequent, expand, replace, fix, breaks, drop, hyphens, tabsize, limit, mark⟩
  have tested : w.Tested := by simpa [w, TextWrapper.Tested, TextWrapper.ends] using domain
  exact agree Fills.unique (value w text tested) (fill_fills w text tested) (refused w text tested)
    (fill_refused w text tested)

/-! ## What follows: the lines fit, and only whitespace is lost -/

section
variable {w : TextWrapper} {room : Int} {first : Bool} {text : PyStr} {chunks line lines rest left : List PyStr}
  {rows : List Row}

private theorem wraps_of_ok (tested : w.Tested) (returns : wrapWith w text = .ok lines) : Wraps w text lines := by
  by_cases fine : w.refusal = none
  · obtain ⟨_, same, wraps⟩ := wrap_wraps w text tested fine
    cases returns.symm.trans same
    exact wraps
  · obtain ⟨_, raises, _⟩ := wrap_refused w text tested fine
    cases returns.symm.trans raises

private theorem codePoints_append (s t : PyStr) : (s ++ t).codePoints = s.codePoints ++ t.codePoints := rfl

private theorem length_concat : (concat chunks).codePoints.length = size chunks := List.length_flatMap

private theorem Filled.fits (filled : Filled w room chunks line rest) (breaks : w.break_long_words) (roomy : 1 ≤ room) :
    size line ≤ room := by
  have within {fit more} (longest : Longest room chunks fit more) : size fit ≤ room := by
    rcases longest.2.1 with rfl | fits
    · rw [size_nil]; omega
    · exact fits
  cases filled with
  | whole longest _ => exact within longest
  | waits longest _ _ _ => exact within longest
  | alone _ _ whole => exact absurd breaks whole
  | cut _ _ _ positive space cut =>
    have := cut.bounds positive
    simp only [size_append, size_cons, size_nil, List.length_take]
    omega

/-- A line is what `dropTrailing` keeps, and then chunks that are blank and may be dropped. -/
private theorem dropTrailing_split (w : TextWrapper) (line : List PyStr) :
    ∃ dropped, line = dropTrailing w line ++ dropped ∧ dropped.all isBlank := by
  unfold dropTrailing
  split
  case isFalse => exact ⟨[], by simp, rfl⟩
  rename_i drops
  obtain ⟨last, found, blank⟩ := (Option.any_eq_true ..).1 drops.2
  obtain ⟨start, rfl⟩ := List.getLast?_eq_some_iff.1 found
  exact ⟨[last], by simp, by simpa⟩

private theorem Rows.fit (layout : Rows w first chunks rows) (breaks : w.break_long_words)
    (roomy : ∀ first, 1 ≤ w.room first) : ∀ i row, rows[i]? = some row → size row.line ≤ w.room (first && i == 0) := by
  induction layout with
  | done => simp
  | skip _ _ _ ih => exact ih
  | keep next _ _ ih =>
    rintro (_ | i) row found
    · cases found
      obtain ⟨_, line, filled, trimmed⟩ := next
      obtain ⟨dropped, whole, _⟩ := dropTrailing_split w line
      have fits := filled.fits breaks (roomy _)
      rw [whole, size_append, ← trimmed] at fits
      simp only [beq_self_eq_true, Bool.and_true]
      omega
    · simpa using ih i row found

private theorem Truncated.fits {before : List PyStr} (truncated : Truncated w before line lines)
    (earlier : ∀ l ∈ before, l.codePoints.length ≤ w.width)
    (alone : (w.indent before.isEmpty).codePoints.length + (lstrip w.placeholder).codePoints.length ≤ w.width) :
    ∀ l ∈ lines, l.codePoints.length ≤ w.width := by
  obtain ⟨_ | i, last, rfl⟩ := truncated
  · rw [Option.elim_none, placeholderAlone]
    have shorter := fun l member => earlier l (List.dropLast_subset before member)
    split
    · split <;> simp only [List.forall_mem_append, List.forall_mem_singleton, codePoints_append, List.length_append]
      · exact ⟨shorter, by omega⟩
      · exact ⟨earlier, by omega⟩
    · simp only [List.forall_mem_append, List.forall_mem_singleton, codePoints_append, List.length_append]
      exact ⟨earlier, by omega⟩
  · have fits := last.2.1.2
    simp only [Option.elim_some, List.forall_mem_append, List.forall_mem_singleton, codePoints_append,
      List.length_append, length_concat, TextWrapper.room] at fits ⊢
    exact ⟨earlier, by omega⟩

private theorem Wrapped.fits (wrapped : Wrapped w chunks lines left) (breaks : w.break_long_words)
    (roomy : ∀ first, 1 ≤ w.room first) : ∀ l ∈ lines, l.codePoints.length ≤ w.width := by
  obtain ⟨_, accepted, rows, layout, shown⟩ := wrapped
  have fit (n : Nat) : ∀ l ∈ printed w (rows.take n), l.codePoints.length ≤ w.width := by
    intro l member
    obtain ⟨i, below, rfl⟩ := List.mem_mapIdx.1 member
    have := layout.fit breaks roomy i (rows.take n)[i] (by simp)
    simp only [Bool.true_and, TextWrapper.room] at this
    simp only [codePoints_append, List.length_append, length_concat]
    omega
  rcases shown with ⟨_, rfl, _⟩ | ⟨n, row, ⟨last, found, _⟩, truncated, _⟩
  · simpa using fit rows.length
  refine truncated.fits (fit n) ?_
  obtain ⟨limit, limited, index⟩ := Option.map_eq_some_iff.1 last
  have below := (List.getElem?_eq_some_iff.1 found).1
  have small := accepted.2
  simp only [TextWrapper.placeholderTooLarge, limited, Option.any_some, decide_eq_false_iff_not] at small
  rw [isEmpty_printed, List.length_take, Nat.min_eq_left (Nat.le_of_lt below), TextWrapper.indent]
  by_cases several : limit > 1
  · rw [if_pos several] at small
    rw [if_neg (by simp; omega)]
    omega
  · rw [if_neg several] at small
    rw [if_pos (by simp; omega)]
    omega

/-- The characters of some texts that are not whitespace. -/
def visible (texts : List PyStr) : List Nat := (texts.flatMap (·.codePoints)).filter (!isStripped ·)

/-- The lines without their indents. -/
def unindented (w : TextWrapper) (lines : List PyStr) : List PyStr :=
  lines.mapIdx fun i line => ⟨line.codePoints.drop (w.indent (i == 0)).codePoints.length⟩

private theorem visible_append : visible (line ++ rest) = visible line ++ visible rest := by simp [visible]

private theorem visible_blank (blank : chunks.all isBlank) : visible chunks = [] := by
  simp only [visible, List.filter_eq_nil_iff, List.forall_mem_flatMap]
  simpa [isBlank] using blank

private theorem NextRow.keeps {row : Row} (next : NextRow w first chunks row) :
    visible chunks = visible row.line ++ visible row.rest := by
  obtain ⟨nonempty, line, filled, trimmed⟩ := next
  obtain ⟨dropped, whole, blank⟩ := dropTrailing_split w line
  have trailing : visible line = visible row.line := by
    rw [whole, visible_append, visible_blank blank, trimmed, List.append_nil]
  have leading : visible chunks = visible (dropLeading w first chunks) := by
    obtain ⟨chunk, later, rfl⟩ := List.exists_cons_of_ne_nil nonempty
    unfold dropLeading
    split
    case isFalse => rfl
    rename_i drops
    exact (visible_append (line := [chunk])).trans (by rw [visible_blank (by simpa using drops.2.1)]; rfl)
  rw [leading, ← trailing, ← visible_append]
  generalize row.rest = rest at filled
  cases filled with
  | whole longest _ | waits longest _ _ _ | alone longest _ _ => exact congrArg visible longest.1
  | cut longest _ _ _ _ _ =>
    rw [longest.1, visible, visible]
    simp only [List.flatMap_append, List.flatMap_cons, List.flatMap_nil, List.append_nil, List.append_assoc]
    rw [← List.append_assoc (List.take _ _), List.take_append_drop]

private theorem Rows.keep_all (layout : Rows w first chunks rows) :
    visible (rows.map (concat ·.line)) = visible chunks := by
  induction layout with
  | done => rfl
  | skip next blank _ ih => rw [next.keeps, blank, ih]; rfl
  | keep next _ _ ih => rw [next.keeps, ← ih]; simp [visible, concat]

private theorem visible_spaced (chunks : List PyStr) : visible (spaced chunks) = visible chunks := by
  rw [spaced]
  generalize (⟨[]⟩ : PyStr) = previous
  induction chunks generalizing previous with
  | nil => rfl
  | cons chunk later ih =>
    refine (visible_append (line := [_])).trans (.trans ?_ (visible_append (line := [chunk])).symm)
    rw [ih, widened]
    split
    · rename_i wide; rw [wide.1]; rfl
    · rfl

private theorem visible_munged (w : TextWrapper) (text : PyStr) : visible [munged w text] = visible [text] := by
  have space : isStripped 32 := rfl
  have tab : isStripped 9 := rfl
  have replaced (text : List Nat) :
      (text.map fun c => if w.replace_whitespace ∧ 9 ≤ c ∧ c ≤ 13 then 32 else c).filter (!isStripped ·) =
        text.filter (!isStripped ·) := by
    induction text with
    | nil => rfl
    | cons c text ih =>
      rw [List.map_cons, List.filter_cons, ih]
      by_cases white : w.replace_whitespace ∧ 9 ≤ c ∧ c ≤ 13
      · have : isStripped c := by simp [isStripped, isWhitespace, white]
        simp [white, space, this]
      · rw [if_neg white, List.filter_cons]
  have expanded (tabsize column : Nat) (text : List Nat) :
      (expandFrom tabsize column text).filter (!isStripped ·) = text.filter (!isStripped ·) := by
    fun_induction expandFrom tabsize column text <;> simp_all [List.filter_cons]
  simp only [visible, munged, List.flatMap_singleton, replaced]
  split
  · simp only [foldl_write, List.append_nil, List.reverse_reverse, expanded]
  · rfl

end

/-- No line is longer than `width`, if long words may be broken and each indent leaves room for a character. -/
@[property]
theorem wrap_fits (w : TextWrapper) (text : PyStr) (lines : List PyStr) (tested : w.Tested)
    (breaks : w.break_long_words) (roomy : 1 ≤ w.room true ∧ 1 ≤ w.room false) (returns : wrapWith w text = .ok lines) :
    ∀ line ∈ lines, line.codePoints.length ≤ w.width := by
  obtain ⟨_, _, _, wrapped⟩ := wraps_of_ok tested returns
  exact wrapped.fits breaks (Bool.forall_bool.2 roomy.symm)

/-- With no `max_lines`, the lines hold all of the text but whitespace, in order, and nothing else but their indents. -/
@[property]
theorem wrap_keeps (w : TextWrapper) (text : PyStr) (lines : List PyStr) (tested : w.Tested)
    (unlimited : w.max_lines = none) (returns : wrapWith w text = .ok lines) :
    visible (unindented w lines) = visible [text] := by
  obtain ⟨chunks, _, chunked, _, _, rows, layout, ⟨_, rfl, _⟩ | ⟨_, _, ⟨last, _⟩, _⟩⟩ := wraps_of_ok tested returns
  · have bodies : unindented w (printed w rows) = rows.map (concat ·.line) :=
      List.ext_getElem (by simp [unindented, printed]) (by simp [unindented, printed, codePoints_append])
    rw [bodies, layout.keep_all, ← visible_munged w text, ← chunked.1, TextWrapper.sentences]
    have joined : visible [concat chunks] = visible chunks := by simp [visible, concat]
    split <;> simp only [visible_spaced, joined]
  · simp [TextWrapper.lastRow, unlimited] at last

end Models.Textwrap
