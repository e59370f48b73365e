import Models.Str

/-! What `str.expandtabs` and `str.splitlines` do. The properties of each fix its outcome on every
input. -/

open LeanDiff

namespace Models

/-! ## `str.expandtabs` -/

/-- The column that a text without tabs ends in: the number of characters after its last line feed
or carriage return. -/
def endColumn (text : List Nat) : Nat :=
  (text.reverse.takeWhile fun c => c ≠ '\n'.toNat ∧ c ≠ '\r'.toNat).length

/-- The spaces that lead from the end of a text without tabs to the next tab stop. -/
def spacesToTabStop (text : List Nat) (tabsize : Nat) : List Nat :=
  List.replicate (tabsize - endColumn text % tabsize) ' '.toNat

private theorem expandtabs_of_fits (self : PyStr) {tabsize : Int}
    (h : -2 ^ 31 ≤ tabsize ∧ tabsize < 2 ^ 31) :
    expandtabs self tabsize = .ok ⟨expandFrom tabsize.toNat 0 self.codePoints⟩ := by
  rw [expandtabs, asCInt, if_pos h]
  rfl

private theorem expandFrom_zero (column : Nat) (text : List Nat) :
    expandFrom 0 column text = text.filter (· ≠ '\t'.toNat) := by
  fun_induction expandFrom 0 column text <;> simp_all +zetaDelta

private theorem expandFrom_of_no_tab (tabsize column : Nat) {text : List Nat}
    (h : '\t'.toNat ∉ text) : expandFrom tabsize column text = text := by
  fun_induction expandFrom tabsize column text <;> simp_all

/-- Only the distance from the last tab stop matters. -/
private theorem expandFrom_congr (tabsize : Nat) (text : List Nat) {i j : Nat}
    (h : i % tabsize = j % tabsize) : expandFrom tabsize i text = expandFrom tabsize j text := by
  induction text generalizing i j with
  | nil => rfl
  | cons c rest ih =>
    have step (k : Nat) : expandFrom tabsize (i + k) rest = expandFrom tabsize (j + k) rest :=
      ih (by rw [Nat.add_mod, h, ← Nat.add_mod])
    simp only [expandFrom, h, step]

private theorem endColumn_concat (text : List Nat) (c : Nat) :
    endColumn (text ++ [c]) =
      if c = '\n'.toNat ∨ c = '\r'.toNat then 0 else endColumn text + 1 := by
  simp [endColumn, List.takeWhile_cons]
  grind

private theorem endColumn_append_spaces (text : List Nat) (n : Nat) :
    endColumn (text ++ List.replicate n ' '.toNat) = endColumn text + n := by
  simp [endColumn, Nat.add_comm]

/-- `done` is the output so far. -/
private theorem expandFrom_append (tabsize column : Nat) (a b done : List Nat)
    (h : endColumn done = column) :
    expandFrom tabsize column (a ++ b) = expandFrom tabsize column a ++
      expandFrom tabsize (endColumn (done ++ expandFrom tabsize column a)) b := by
  fun_induction expandFrom tabsize column a generalizing done with
  | case1 => simp [h]
  | case2 column rest width ih =>
    have := ih (done ++ List.replicate width ' '.toNat) (by rw [endColumn_append_spaces, h])
    simpa [expandFrom, width] using this
  | case3 column c rest tab reset ih =>
    rw [List.cons_append, expandFrom, if_neg tab, if_pos reset,
      ih (done ++ [c]) (by rw [endColumn_concat, if_pos reset])]
    simp
  | case4 column c rest tab reset ih =>
    rw [List.cons_append, expandFrom, if_neg tab, if_neg reset,
      ih (done ++ [c]) (by rw [endColumn_concat, if_neg reset, h])]
    simp

private theorem expandFrom_append_tab {tabsize : Nat} (h : 0 < tabsize) (a b : List Nat) :
    expandFrom tabsize 0 (a ++ '\t'.toNat :: b) = expandFrom tabsize 0 a ++
      spacesToTabStop (expandFrom tabsize 0 a) tabsize ++ expandFrom tabsize 0 b := by
  have stop (n : Nat) : (n + (tabsize - n % tabsize)) % tabsize = 0 % tabsize := by
    rw [← Nat.mod_add_mod, Nat.add_sub_cancel' (Nat.le_of_lt (Nat.mod_lt n h))]
    simp
  rw [expandFrom_append tabsize 0 a _ [] rfl]
  simp [expandFrom, h, spacesToTabStop, expandFrom_congr tabsize b (stop _)]

/-- A tab size that does not fit a C `int` raises `OverflowError`, whatever the text. -/
@[property]
theorem expandtabs_overflow (self : PyStr) (tabsize : Int)
    (h : tabsize < -2 ^ 31 ∨ 2 ^ 31 ≤ tabsize) :
    ∃ e, expandtabs self tabsize = .error e ∧ e.cls = "OverflowError" := by
  rw [expandtabs, asCInt, if_neg (by omega)]
  exact ⟨_, rfl, rfl⟩

/-- A tab size of zero or less deletes the tabs. -/
@[property]
theorem expandtabs_nonpositive (self : PyStr) (tabsize : Int)
    (h : -2 ^ 31 ≤ tabsize ∧ tabsize ≤ 0) :
    expandtabs self tabsize = .ok ⟨self.codePoints.filter (· ≠ '\t'.toNat)⟩ := by
  rw [expandtabs_of_fits self (by omega), Int.toNat_of_nonpos h.2, expandFrom_zero]

/-- A text without tabs stays as it is. -/
@[property]
theorem expandtabs_no_tab (self : PyStr) (tabsize : Int)
    (h : -2 ^ 31 ≤ tabsize ∧ tabsize < 2 ^ 31) (plain : '\t'.toNat ∉ self.codePoints) :
    expandtabs self tabsize = .ok self := by
  rw [expandtabs_of_fits self h, expandFrom_of_no_tab _ _ plain]

/-- Two texts with a tab between them expand as each does alone, with spaces up to the next tab
stop between them. -/
@[property]
theorem expandtabs_join (left right : PyStr) (tabsize : Nat) (h : 0 < tabsize ∧ tabsize < 2 ^ 31) :
    ∃ r, expandtabs right tabsize = .ok r ∧ ∃ l, expandtabs left tabsize = .ok l ∧
      expandtabs ⟨left.codePoints ++ '\t'.toNat :: right.codePoints⟩ tabsize =
        .ok ⟨l.codePoints ++ spacesToTabStop l.codePoints tabsize ++ r.codePoints⟩ := by
  refine ⟨_, expandtabs_of_fits _ (by omega), _, expandtabs_of_fits _ (by omega), ?_⟩
  rw [expandtabs_of_fits _ (by omega), Int.toNat_natCast, expandFrom_append_tab h.1]

private theorem split_at_first {c : Nat} {text : List Nat} (h : c ∈ text) :
    c ∉ text.take (text.idxOf c) ∧
      text.take (text.idxOf c) ++ c :: text.drop (text.idxOf c + 1) = text := by
  induction text with
  | nil => simp at h
  | cons d rest ih => by_cases d = c <;> grind

/-- What precedes the first tab is kept, that tab becomes spaces up to the next tab stop, and what
follows it expands as it would alone. -/
@[property]
theorem expandtabs_first_tab (self : PyStr) (tabsize : Nat) (h : 0 < tabsize ∧ tabsize < 2 ^ 31)
    (tab : '\t'.toNat ∈ self.codePoints) :
    let i := self.codePoints.idxOf '\t'.toNat
    let before := self.codePoints.take i
    ∃ r, expandtabs ⟨self.codePoints.drop (i + 1)⟩ tabsize = .ok r ∧
      expandtabs self tabsize = .ok ⟨before ++ spacesToTabStop before tabsize ++ r.codePoints⟩ := by
  intro i before
  obtain ⟨plain, whole⟩ := split_at_first tab
  have := expandFrom_append_tab h.1 before (self.codePoints.drop (i + 1))
  rw [whole, expandFrom_of_no_tab _ _ plain] at this
  refine ⟨_, expandtabs_of_fits _ (by omega), ?_⟩
  rw [expandtabs_of_fits _ (by omega), Int.toNat_natCast, this]

/-! ## `str.splitlines` -/

/-- A line up to its first line break. -/
def lineBody (line : PyStr) : List Nat := line.codePoints.takeWhile (!isLineBreak ·)

/-- A line from its first line break on. -/
def lineEnding (line : PyStr) : List Nat := line.codePoints.dropWhile (!isLineBreak ·)

private theorem linesFrom_flatten (line text : List Nat) :
    (linesFrom true line text).flatMap (·.codePoints) = line.reverse ++ text := by
  fun_induction linesFrom true line text <;> simp_all [linesFrom.finish]

private theorem lineBody_lineEnding {line : List Nat} (h : ∀ c ∈ line, isLineBreak c = false)
    (ending : List Nat) :
    lineBody ⟨line.reverse ++ ending⟩ = line.reverse ++ lineBody ⟨ending⟩ ∧
      lineEnding ⟨line.reverse ++ ending⟩ = lineEnding ⟨ending⟩ :=
  ⟨List.takeWhile_append_of_pos (by simpa), List.dropWhile_append_of_pos (by simpa)⟩

/-- With their endings kept, the lines make up the text. -/
@[property]
theorem splitlines_join (self : PyStr) :
    (splitlines self true).flatMap (·.codePoints) = self.codePoints :=
  linesFrom_flatten [] _

private theorem linesFrom_shape (line text : List Nat) (h : ∀ c ∈ line, isLineBreak c = false) :
    ∀ l ∈ linesFrom true line text, l.codePoints ≠ [] ∧
      ((lineEnding l).length ≤ 1 ∨ lineEnding l = ['\r'.toNat, '\n'.toNat]) := by
  fun_induction linesFrom true line text with
  | case1 => simp
  | case2 line => have := (lineBody_lineEnding h []).2; simp_all [lineEnding]
  | case3 line rest ih =>
    refine List.forall_mem_cons.2 ⟨?_, ih (by simp)⟩
    simp only [linesFrom.finish, lineBody_lineEnding h]
    exact ⟨by simp, by decide⟩
  | case4 line c rest _ isBreak ih =>
    refine List.forall_mem_cons.2 ⟨?_, ih (by simp)⟩
    simp only [linesFrom.finish, lineBody_lineEnding h]
    simp [lineEnding, isBreak]
  | case5 line c rest _ _ ih => exact ih (by simp_all)

/-- With its ending kept, no line is empty, and none goes on after a line break, except that a line
feed may follow a carriage return. -/
@[property]
theorem splitlines_one_break (self : PyStr) :
    ∀ line ∈ splitlines self true, line.codePoints ≠ [] ∧
      ((lineEnding line).length ≤ 1 ∨ lineEnding line = ['\r'.toNat, '\n'.toNat]) :=
  linesFrom_shape [] _ (by simp)

private theorem linesFrom_head {text : List Nat} {next : PyStr} {more : List PyStr}
    (h : linesFrom true [] text = next :: more) : next.codePoints.head? = text.head? := by
  have whole := linesFrom_flatten [] text
  have nonempty := (linesFrom_shape [] text (by simp) next (by simp [h])).1
  obtain ⟨_ | ⟨c, rest⟩⟩ := next
  · contradiction
  · simp [h] at whole
    simp [← whole]

private theorem linesFrom_cuts (line text : List Nat) (h : ∀ c ∈ line, isLineBreak c = false) :
    ∀ pair ∈ (linesFrom true line text).zip (linesFrom true line text).tail,
      lineEnding pair.1 ≠ [] ∧
        ¬(lineEnding pair.1 = ['\r'.toNat] ∧ pair.2.codePoints.head? = some '\n'.toNat) := by
  fun_induction linesFrom true line text with
  | case1 => simp
  | case2 => simp
  | case3 line rest ih =>
    cases eq : linesFrom true [] rest with
    | nil => simp
    | cons next more =>
      refine List.forall_mem_cons.2 ⟨?_, by simpa [eq, List.zip] using ih (by simp)⟩
      simp only [linesFrom.finish, lineBody_lineEnding h]
      simp [lineEnding, isLineBreak]
  | case4 line c rest single isBreak ih =>
    cases eq : linesFrom true [] rest with
    | nil => simp
    | cons next more =>
      refine List.forall_mem_cons.2 ⟨?_, by simpa [eq, List.zip] using ih (by simp)⟩
      simp only [linesFrom.finish, lineBody_lineEnding h, linesFrom_head eq]
      simpa [lineEnding, isBreak, List.head?_eq_some_iff] using fun cr tail => single tail cr
  | case5 line c rest _ _ ih => exact ih (by simp_all)

/-- The text is cut only after a line break, and never between a carriage return and a line
feed. -/
@[property]
theorem splitlines_cuts (self : PyStr) :
    let lines := splitlines self true
    ∀ pair ∈ lines.zip lines.tail, lineEnding pair.1 ≠ [] ∧
      ¬(lineEnding pair.1 = ['\r'.toNat] ∧ pair.2.codePoints.head? = some '\n'.toNat) :=
  linesFrom_cuts [] _ (by simp)

private theorem linesFrom_false (line text : List Nat) (h : ∀ c ∈ line, isLineBreak c = false) :
    linesFrom false line text = (linesFrom true line text).map (⟨lineBody ·⟩) := by
  have body := fun ending => (lineBody_lineEnding h ending).1
  fun_induction linesFrom true line text with
  | case1 => simp_all [linesFrom]
  | case2 line => have := body []; simp_all [linesFrom, lineBody]
  | case3 line rest ih => simp_all [linesFrom, linesFrom.finish, lineBody, isLineBreak]
  | case4 line c rest _ isBreak ih => simp_all [linesFrom, linesFrom.finish, lineBody]
  | case5 line c rest single plain ih =>
    have h' : ∀ d ∈ c :: line, isLineBreak d = false := by simp_all
    rw [linesFrom.eq_3 _ _ _ _ single, if_neg plain, ih h' fun e => (lineBody_lineEnding h' e).1]

/-- Without `keepends` the lines are the same, less their endings. -/
@[property]
theorem splitlines_drops_endings (self : PyStr) :
    splitlines self false = (splitlines self true).map (⟨lineBody ·⟩) :=
  linesFrom_false [] _ (by simp)

end Models
