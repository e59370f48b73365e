import Models.Shlex
import Models.Properties.Outcomes

/-!
`shlex.split` reads a text by the grammar of a shell's words, and undoes `shlex.quote` and `shlex.join`.

In POSIX mode a word is a run of `Piece`s, each with a spelling and a value. The statements say what `split` does with
each thing that a text can start with. 34 is `"`, 35 is `#`, 39 is `'` and 92 is the backslash.
-/

open LeanDiff

namespace Models.Shlex

/-! ## The grammar -/

/-- A character that ends a word: whitespace, or the start of a comment. -/
def isDelimiter (comments : Bool) (c : Nat) : Bool := isBlank c || isCommenter comments c

/-- A character between double quotes, with or without a backslash before it. -/
inductive Inner
  | bare (c : Nat)
  | escaped (c : Nat)
  deriving PyType

/-- A double quote or a backslash cannot stand bare. -/
def Inner.valid : Inner → Bool
  | .bare c => c ≠ 34 && c ≠ 92
  | .escaped _ => true

def Inner.spelling : Inner → List Nat
  | .bare c => [c]
  | .escaped c => [92, c]

/-- The backslash goes only before a double quote or another backslash. -/
def Inner.value : Inner → List Nat
  | .bare c => [c]
  | .escaped c => if c = 34 ∨ c = 92 then [c] else [92, c]

/-- A part of a word. -/
inductive Piece
  | plain (c : Nat)
  | escaped (c : Nat)
  | single (body : PyStr)
  | double (body : List Inner)
  deriving PyType

def Piece.valid (comments : Bool) : Piece → Bool
  | .plain c => !isDelimiter comments c && !isQuote c && c ≠ 92
  | .escaped _ => true
  | .single body => 39 ∉ body.codePoints
  | .double body => body.all Inner.valid

def Piece.spelling : Piece → List Nat
  | .plain c => [c]
  | .escaped c => [92, c]
  | .single body => 39 :: (body.codePoints ++ [39])
  | .double body => 34 :: (body.flatMap Inner.spelling ++ [34])

def Piece.value : Piece → List Nat
  | .plain c | .escaped c => [c]
  | .single body => body.codePoints
  | .double body => body.flatMap Inner.value

/-- A piece that the end of the text cuts short. An open double quote may have a last, lone backslash. -/
inductive Unfinished
  | backslash
  | single (body : PyStr)
  | double (body : List Inner) (backslash : Bool)
  deriving PyType

def Unfinished.valid : Unfinished → Bool
  | .backslash => true
  | .single body => 39 ∉ body.codePoints
  | .double body _ => body.all Inner.valid

def Unfinished.spelling : Unfinished → List Nat
  | .backslash => [92]
  | .single body => 39 :: body.codePoints
  | .double body lone => 34 :: (body.flatMap Inner.spelling ++ if lone then [92] else [])

/-- A word outside POSIX mode that is not quoted: it has no delimiter, and does not start with a quote. -/
def isBareWord (comments : Bool) (word : List Nat) : Bool :=
  word.head?.any (!isQuote ·) && word.all (!isDelimiter comments ·)

/-! ## The lexer on each part of the grammar -/

section
variable {comments posix : Bool} {token rest : List Nat}

private theorem tokens_verbatim {mark : Nat} {body : List Nat} (open_ : mark ∉ body) (plain : posix → mark = 39) :
    tokens comments posix (.quote mark) token (body ++ rest) =
      tokens comments posix (.quote mark) (token ++ body) rest := by
  induction body generalizing token with
  | nil => simp
  | cons c body ih =>
    simp only [List.mem_cons, not_or] at open_
    rw [List.cons_append, tokens, if_neg (Ne.symm open_.1), if_neg (by cases posix <;> simp_all), ih open_.2]
    simp

private theorem tokens_inner {body : List Inner} (valid : body.all Inner.valid) :
    tokens comments true (.quote 34) token (body.flatMap Inner.spelling ++ rest) =
      tokens comments true (.quote 34) (token ++ body.flatMap Inner.value) rest := by
  induction body generalizing token with
  | nil => simp
  | cons item body ih =>
    simp only [List.all_cons, Bool.and_eq_true] at valid
    obtain ⟨first, others⟩ := valid
    cases item with
    | bare c =>
      simp [Inner.valid] at first
      simp [Inner.spelling, Inner.value, tokens, first, ih others]
    | escaped c =>
      by_cases quote : c = 34 <;> by_cases backslash : c = 92 <;>
        simp [Inner.spelling, Inner.value, tokens, quote, backslash, ih others]

private theorem tokens_piece {piece : Piece} (valid : piece.valid comments) :
    tokens comments true .word token (piece.spelling ++ rest) =
      tokens comments true .word (token ++ piece.value) rest := by
  cases piece with
  | plain c =>
    simp [Piece.valid, isDelimiter] at valid
    simp [Piece.spelling, Piece.value, tokens, valid]
  | escaped c => simp [Piece.spelling, Piece.value, tokens, isBlank, isCommenter, isQuote]
  | single body =>
    have open_ : 39 ∉ body.codePoints := by simpa [Piece.valid] using valid
    simp [Piece.spelling, Piece.value, tokens, isBlank, isCommenter, isQuote, tokens_verbatim open_ fun _ => rfl]
  | double body => simp [Piece.spelling, Piece.value, tokens, isBlank, isCommenter, isQuote, tokens_inner valid]

private theorem tokens_pieces {word : List Piece} (valid : ∀ piece ∈ word, piece.valid comments) :
    tokens comments true .word token (word.flatMap Piece.spelling ++ rest) =
      tokens comments true .word (token ++ word.flatMap Piece.value) rest := by
  induction word generalizing token with
  | nil => simp
  | cons piece word ih =>
    rw [List.forall_mem_cons] at valid
    simp only [List.flatMap_cons, List.append_assoc, tokens_piece valid.1, ih valid.2]

private theorem tokens_start {text : List Nat} (starts : text.head?.any (!isDelimiter comments ·)) :
    tokens comments true .space [] text = tokens comments true .word [] text := by
  cases text with
  | nil => simp at starts
  | cons c rest =>
    simp [isDelimiter] at starts
    by_cases backslash : c = 92
    · subst backslash; simp [tokens, starts, isQuote]
    · simp [tokens, starts, backslash]

private theorem Piece.starts {piece : Piece} (valid : piece.valid comments) :
    (piece.spelling ++ rest).head?.any (!isDelimiter comments ·) := by
  cases piece with
  | plain c => simp [Piece.valid] at valid; simp [Piece.spelling, valid]
  | _ => simp [Piece.spelling, isDelimiter, isBlank, isCommenter]

private theorem tokens_end (ends : rest.head?.all (isDelimiter comments)) :
    tokens comments true .word token rest = (⟨token⟩ :: ·) <$> tokens comments true .space [] rest := by
  cases rest with
  | nil => simp only [tokens]; rfl
  | cons c rest =>
    by_cases blank : isBlank c
    · simp [tokens, blank]
    · have comment : isCommenter comments c := by simpa [isDelimiter, blank] using ends
      simp [tokens, blank, comment]

private theorem tokens_unfinished {last : Unfinished} (valid : last.valid) :
    ∃ e, tokens comments true .word token last.spelling = .error e ∧ e.cls = "ValueError" := by
  cases last with
  | backslash => simp [Unfinished.spelling, tokens, isBlank, isCommenter, isQuote]
  | single body =>
    have open_ : 39 ∉ body.codePoints := by simpa [Unfinished.valid] using valid
    have read := tokens_verbatim (comments := comments) (posix := true) (token := token) (rest := []) open_ fun _ => rfl
    rw [List.append_nil] at read
    simp [Unfinished.spelling, tokens, isBlank, isCommenter, isQuote, read]
  | double body lone =>
    rw [Unfinished.spelling, tokens, if_neg (by decide), if_neg (by simp [isCommenter]), if_pos (by decide),
      tokens_inner valid]
    cases lone <;> simp [tokens]

private theorem tokens_run {word : List Nat} (plain : word.all (!isDelimiter comments ·)) :
    tokens comments false .word token (word ++ rest) = tokens comments false .word (token ++ word) rest := by
  induction word generalizing token with
  | nil => simp
  | cons c word ih =>
    simp only [List.all_cons, Bool.and_eq_true] at plain
    have first := plain.1
    simp [isDelimiter] at first
    simp [tokens, first, ih plain.2]

private theorem tokens_bare {word : List Nat} (bare : isBareWord comments word) :
    tokens comments false .space [] (word ++ rest) = tokens comments false .word word rest := by
  cases word with
  | nil => simp [isBareWord] at bare
  | cons c word =>
    simp only [isBareWord, List.all_cons, Bool.and_eq_true] at bare
    obtain ⟨unquoted, first, others⟩ := bare
    simp [isDelimiter] at first unquoted
    simp [tokens, first, unquoted, tokens_run others]

private theorem quote_not_delimiter {mark : Nat} (quote : isQuote mark) :
    isBlank mark = false ∧ isCommenter comments mark = false := by
  simp [isQuote] at quote
  rcases quote with rfl | rfl <;> simp [isBlank, isCommenter]

end

/-! ## `split` -/

/-- `None` is refused. -/
@[property]
theorem split_none (comments posix : Bool) : ∃ e, split none comments posix = .error e ∧ e.cls = "ValueError" :=
  ⟨_, rfl, rfl⟩

/-- The empty text has no words. -/
@[property]
theorem split_empty (comments posix : Bool) : split (some ⟨[]⟩) comments posix = .ok [] := by
  simp [split, tokens]

/-- Whitespace before a word is skipped. -/
@[property]
theorem split_blank (c : Nat) (rest : PyStr) (comments posix : Bool) (blank : c ∈ [32, 9, 13, 10]) :
    split (some ⟨c :: rest.codePoints⟩) comments posix = split (some rest) comments posix := by
  have : isBlank c := by simpa [isBlank, or_assoc] using blank
  simp [split, tokens, this]

/-- A comment is skipped, up to and with the next line feed. -/
@[property]
theorem split_comment (rest : PyStr) (posix : Bool) :
    split (some ⟨35 :: rest.codePoints⟩) true posix = split (some ⟨afterLine rest.codePoints⟩) true posix := by
  simp [split, tokens, isBlank, isCommenter]

/-- In POSIX mode, pieces up to a delimiter or the end give one word, which is their values joined. It may be empty. -/
@[property]
theorem split_word (first : Piece) (others : List Piece) (rest : PyStr) (comments : Bool)
    (valid : (first :: others).all (·.valid comments)) (ends : rest.codePoints.head?.all (isDelimiter comments)) :
    split (some ⟨(first :: others).flatMap Piece.spelling ++ rest.codePoints⟩) comments true =
      (⟨(first :: others).flatMap Piece.value⟩ :: ·) <$> split (some rest) comments true := by
  rw [List.all_eq_true] at valid
  simp only [split]
  rw [tokens_start, tokens_pieces valid, tokens_end ends, List.nil_append]
  rw [List.flatMap_cons, List.append_assoc]
  exact Piece.starts (valid _ List.mem_cons_self)

/-- In POSIX mode, a text may not end within quotes or just after a backslash. -/
@[property]
theorem split_unfinished (word : List Piece) (last : Unfinished) (comments : Bool)
    (valid : word.all (·.valid comments)) (cut : last.valid) :
    ∃ e, split (some ⟨word.flatMap Piece.spelling ++ last.spelling⟩) comments true = .error e ∧
      e.cls = "ValueError" := by
  rw [List.all_eq_true] at valid
  simp only [split]
  rw [tokens_start, tokens_pieces valid]
  · exact tokens_unfinished cut
  · cases word with
    | nil => cases last <;> simp [Unfinished.spelling, isDelimiter, isBlank, isCommenter]
    | cons first others =>
      rw [List.flatMap_cons, List.append_assoc]
      exact Piece.starts (valid _ List.mem_cons_self)

/-- Outside POSIX mode, a word that starts with a quote ends with the next such quote, and keeps both. -/
@[property]
theorem split_quoted (mark : Nat) (body rest : PyStr) (comments : Bool) (quote : mark ∈ [39, 34])
    (open_ : mark ∉ body.codePoints) :
    split (some ⟨mark :: (body.codePoints ++ mark :: rest.codePoints)⟩) comments false =
      (⟨mark :: (body.codePoints ++ [mark])⟩ :: ·) <$> split (some rest) comments false := by
  have quote : isQuote mark := by simpa [isQuote] using quote
  simp [split, tokens, quote, quote_not_delimiter (comments := comments) quote,
    tokens_verbatim (posix := false) open_ nofun]

/-- Outside POSIX mode, a quote that starts a word must be closed. -/
@[property]
theorem split_unclosed (mark : Nat) (body : PyStr) (comments : Bool) (quote : mark ∈ [39, 34])
    (open_ : mark ∉ body.codePoints) :
    ∃ e, split (some ⟨mark :: body.codePoints⟩) comments false = .error e ∧ e.cls = "ValueError" := by
  have quote : isQuote mark := by simpa [isQuote] using quote
  have read := tokens_verbatim (comments := comments) (posix := false) (token := [mark]) (rest := []) open_ nofun
  rw [List.append_nil] at read
  simp [split, tokens, quote, quote_not_delimiter (comments := comments) quote, read]

/-- Outside POSIX mode, any other word runs to whitespace or the end, and keeps its quotes and backslashes. -/
@[property]
theorem split_bare (word rest : PyStr) (comments : Bool) (bare : isBareWord comments word.codePoints)
    (ends : rest.codePoints.head?.all isBlank) :
    split (some ⟨word.codePoints ++ rest.codePoints⟩) comments false =
      (word :: ·) <$> split (some rest) comments false := by
  simp only [split, tokens_bare bare]
  obtain ⟨_ | ⟨c, rest⟩⟩ := rest
  · simp only [tokens]; rfl
  · have blank : isBlank c := by simpa using ends
    simp [tokens, blank]

/-- Outside POSIX mode, a comment does not end such a word: it goes on in the next line. -/
@[property]
theorem split_bare_comment (word rest : PyStr) (bare : isBareWord true word.codePoints) :
    split (some ⟨word.codePoints ++ 35 :: rest.codePoints⟩) true false =
      split (some ⟨word.codePoints ++ afterLine rest.codePoints⟩) true false := by
  simp [split, tokens_bare bare, tokens, isBlank, isCommenter]

/-! ## Every text starts with one of those things -/

/-- A text is a run of characters that pass a test, and then nothing or one that fails it. -/
private theorem exists_run (test : Nat → Bool) (text : List Nat) :
    ∃ run rest, text = run ++ rest ∧ run.all test ∧ rest.head?.all (!test ·) := by
  induction text with
  | nil => exact ⟨[], [], rfl, rfl, rfl⟩
  | cons c text ih =>
    by_cases passes : test c
    · obtain ⟨run, rest, rfl, all, ends⟩ := ih
      exact ⟨c :: run, rest, rfl, by rw [List.all_cons, passes, all]; rfl, ends⟩
    · exact ⟨[], c :: text, rfl, rfl, by simpa using passes⟩

private theorem exists_closing (mark : Nat) (text : List Nat) :
    mark ∉ text ∨ ∃ body rest, text = body ++ mark :: rest ∧ mark ∉ body := by
  by_cases closed : mark ∈ text
  · exact .inr (List.eq_append_cons_of_mem closed)
  · exact .inl closed

private theorem exists_inner : ∀ text : List Nat, ∃ (body : List Inner) (rest : List Nat),
    text = body.flatMap Inner.spelling ++ rest ∧ body.all Inner.valid ∧ (rest = [] ∨ rest = [92] ∨ ∃ r, rest = 34 :: r)
  | [] => ⟨[], [], rfl, rfl, .inl rfl⟩
  | c :: text => by
    by_cases quote : c = 34
    · exact ⟨[], c :: text, rfl, rfl, by simp [quote]⟩
    by_cases backslash : c = 92
    · match text with
      | [] => exact ⟨[], [c], rfl, rfl, by simp [backslash]⟩
      | d :: text =>
        obtain ⟨body, rest, whole, valid, ends⟩ := exists_inner text
        exact ⟨.escaped d :: body, rest, by simp [Inner.spelling, backslash, ← whole], valid, ends⟩
    · obtain ⟨body, rest, whole, valid, ends⟩ := exists_inner text
      exact ⟨.bare c :: body, rest, by simp [Inner.spelling, ← whole],
        by rw [List.all_cons, valid]; simp [Inner.valid, quote, backslash], ends⟩

private theorem exists_piece (comments : Bool) (c : Nat) (text : List Nat) (starts : isDelimiter comments c = false) :
    (∃ (piece : Piece) (rest : List Nat), c :: text = piece.spelling ++ rest ∧ piece.valid comments) ∨
      ∃ last : Unfinished, c :: text = last.spelling ∧ last.valid := by
  by_cases backslash : c = 92
  · subst backslash
    cases text with
    | nil => exact .inr ⟨.backslash, rfl, rfl⟩
    | cons d rest => exact .inl ⟨.escaped d, rest, rfl, rfl⟩
  by_cases single : c = 39
  · subst single
    rcases exists_closing 39 text with open_ | ⟨body, rest, rfl, open_⟩
    · exact .inr ⟨.single ⟨text⟩, rfl, decide_eq_true open_⟩
    · exact .inl ⟨.single ⟨body⟩, rest, by simp [Piece.spelling], decide_eq_true open_⟩
  by_cases double : c = 34
  · subst double
    obtain ⟨body, _, rfl, valid, rfl | rfl | ⟨rest, rfl⟩⟩ := exists_inner text
    · exact .inr ⟨.double body false, rfl, valid⟩
    · exact .inr ⟨.double body true, rfl, valid⟩
    · exact .inl ⟨.double body, rest, by simp [Piece.spelling], valid⟩
  · exact .inl ⟨.plain c, text, rfl, by simp [Piece.valid, isQuote, *]⟩

private theorem Piece.length_pos (piece : Piece) : 0 < piece.spelling.length := by
  cases piece <;> simp [Piece.spelling]

private theorem exists_pieces (comments : Bool) (text : List Nat) : ∃ (word : List Piece) (rest : List Nat),
    text = word.flatMap Piece.spelling ++ rest ∧ word.all (·.valid comments) ∧
      (rest.head?.all (isDelimiter comments) ∨ ∃ last : Unfinished, rest = last.spelling ∧ last.valid) := by
  induction size : text.length using Nat.strongRecOn generalizing text with | _ n ih
  cases text with
  | nil => exact ⟨[], [], rfl, rfl, .inl rfl⟩
  | cons c text =>
    cases starts : isDelimiter comments c
    case true => exact ⟨[], c :: text, rfl, rfl, .inl starts⟩
    rcases exists_piece comments c text starts with ⟨piece, more, whole, first⟩ | last
    · have := piece.length_pos
      obtain ⟨word, rest, rfl, valid, ends⟩ :=
        ih more.length (by rw [← size, whole, List.length_append]; omega) more rfl
      exact ⟨piece :: word, rest, by simp [whole], by rw [List.all_cons, first, valid]; rfl, ends⟩
    · exact ⟨[], c :: text, rfl, rfl, .inr last⟩

private theorem map_congr {α β : Type} (g : α → β) {x y : Py α} (same : x.withoutMessage = y.withoutMessage) :
    (g <$> x).withoutMessage = (g <$> y).withoutMessage := by
  cases x <;> cases y <;> simp_all [Functor.map, Except.map]

@[property]
theorem split_determined : determines% split [split_none, split_empty, split_blank, split_comment, split_word,
    split_unfinished, split_quoted, split_unclosed, split_bare, split_bare_comment] := by
  intro f ofNone ofEmpty ofBlank ofComment ofWord ofUnfinished ofQuoted ofUnclosed ofBare ofBareComment s comments posix
  obtain _ | ⟨⟨text⟩⟩ := s
  · exact both_raise (ofNone ..) (split_none ..)
  induction size : text.length using Nat.strongRecOn generalizing text with | _ n ih
  subst size
  replace ih := fun (rest : List Nat) shorter => ih rest.length shorter rest rfl
  obtain _ | ⟨c, text⟩ := text
  · rw [ofEmpty, split_empty]
  by_cases blank : isBlank c
  · have blank : c ∈ [32, 9, 13, 10] := by simpa [isBlank, or_assoc] using blank
    rw [ofBlank c ⟨text⟩ _ _ blank, split_blank c ⟨text⟩ _ _ blank]
    exact ih _ (by simp)
  by_cases comment : isCommenter comments c
  · obtain ⟨rfl, rfl⟩ : comments = true ∧ c = 35 := by simpa [isCommenter] using comment
    rw [ofComment ⟨text⟩, split_comment ⟨text⟩]
    exact ih _ (Nat.lt_succ_of_le (length_afterLine _))
  have starts : isDelimiter comments c = false := by simp [isDelimiter, blank, comment]
  cases posix
  case true =>
    obtain ⟨word, rest, whole, valid, ends | ⟨last, rfl, cut⟩⟩ := exists_pieces comments (c :: text)
    · obtain _ | ⟨first, others⟩ := word
      · obtain rfl : c :: text = rest := whole
        simp [starts] at ends
      rw [whole] at ih ⊢
      rw [ofWord first others ⟨rest⟩ _ valid ends, split_word first others ⟨rest⟩ _ valid ends]
      have := first.length_pos
      exact map_congr _ (ih _ (by simp only [List.flatMap_cons, List.length_append]; omega))
    · rw [whole]
      exact both_raise (ofUnfinished _ _ _ valid cut) (split_unfinished _ _ _ valid cut)
  by_cases quote : isQuote c
  · have quote : c ∈ [39, 34] := by simpa [isQuote] using quote
    rcases exists_closing c text with open_ | ⟨body, rest, rfl, open_⟩
    · exact both_raise (ofUnclosed c ⟨text⟩ _ quote open_) (split_unclosed c ⟨text⟩ _ quote open_)
    · rw [ofQuoted c ⟨body⟩ ⟨rest⟩ _ quote open_, split_quoted c ⟨body⟩ ⟨rest⟩ _ quote open_]
      exact map_congr _ (ih _ (by simp; omega))
  obtain ⟨run, rest, rfl, plain, ends⟩ := exists_run (!isDelimiter comments ·) text
  have bare : isBareWord comments (c :: run) := by rw [isBareWord, List.all_cons, plain]; simp [quote, starts]
  rw [← List.cons_append]
  by_cases spaced : rest.head?.all isBlank
  · rw [ofBare ⟨c :: run⟩ ⟨rest⟩ _ bare spaced, split_bare ⟨c :: run⟩ ⟨rest⟩ _ bare spaced]
    exact map_congr _ (ih _ (by simp; omega))
  obtain _ | ⟨d, rest⟩ := rest
  · simp at spaced
  simp at spaced
  obtain ⟨rfl, rfl⟩ : comments = true ∧ d = 35 := by simpa [isDelimiter, isCommenter, spaced] using ends
  rw [ofBareComment ⟨c :: run⟩ ⟨rest⟩ bare, split_bare_comment ⟨c :: run⟩ ⟨rest⟩ bare]
  have := length_afterLine rest
  exact ih _ (by simp; omega)

/-! ## `quote` -/

/-- An ASCII letter or digit, or one of `%+,-./:=@_`. -/
def isSafe (c : Nat) : Bool :=
  (48 ≤ c && c ≤ 57) || (65 ≤ c && c ≤ 90) || (97 ≤ c && c ≤ 122) || c ∈ [37, 43, 44, 45, 46, 47, 58, 61, 64, 95]

private theorem mem_safeChars (c : Nat) : decide (c ∈ safeChars) = isSafe c := by
  by_cases ascii : c < 128
  · revert c; decide +kernel
  · have small : ∀ d ∈ safeChars, d < 128 := by decide +kernel
    rw [decide_eq_false fun safe => ascii (small c safe)]
    simp [isSafe]; omega

/-- A text of safe characters needs no quotes. -/
@[property]
theorem quote_safe (s : PyStr) (safe : s.codePoints ≠ [] ∧ s.codePoints.all isSafe) : quote (.str s) = .ok s := by
  simp only [quote, quoteText, mem_safeChars, List.isEmpty_iff, safe, if_true, if_false]

private theorem intercalate_cons_cons (sep a b : List Nat) (rest : List (List Nat)) :
    sep.intercalate (a :: b :: rest) = a ++ sep ++ sep.intercalate (b :: rest) := by
  simp [List.intercalate]

private theorem quoted_parts (s start : List Nat) :
    39 :: start ++ s.flatMap (fun c => if c = 39 then [39, 34, 39, 34, 39] else [c]) ++ [39] =
      [34, 39, 34].intercalate (((s.splitOn 39).modifyHead (start ++ ·)).map fun part => 39 :: part ++ [39]) := by
  induction s generalizing start with
  | nil => simp [List.intercalate]
  | cons c s ih =>
    obtain ⟨part, parts, cut⟩ := List.exists_cons_of_ne_nil (List.splitOn_ne_nil 39 s)
    rw [List.splitOn_cons_eq_if_modifyHead]
    by_cases mark : c = 39
    · have := ih []
      simp [cut] at this
      simp [mark, cut, ← this]
    · simpa [mark, cut] using ih (start ++ [c])

/-- Any other text is cut at its single quotes. Each part is put in single quotes, with `"'"` between the parts. -/
@[property]
theorem quote_unsafe (s : PyStr) (needed : ¬(s.codePoints ≠ [] ∧ s.codePoints.all isSafe)) :
    quote (.str s) = .ok ⟨[34, 39, 34].intercalate ((s.codePoints.splitOn 39).map fun part => 39 :: part ++ [39])⟩ := by
  obtain ⟨s⟩ := s
  by_cases empty : s = []
  · subst empty; rfl
  have parts := quoted_parts s []
  obtain ⟨part, others, cut⟩ := List.exists_cons_of_ne_nil (List.splitOn_ne_nil 39 s)
  simp only [quote, quoteText, mem_safeChars, List.isEmpty_iff]
  rw [if_neg empty, if_neg fun safe => needed ⟨empty, safe⟩]
  rw [cut] at parts ⊢
  exact congrArg (fun text => Except.ok (PyStr.mk text)) parts

/-- The truth of a value that is no `str`. -/
def Argument.truth? : Argument → Option Bool
  | .str _ => Option.none
  | .none => some false
  | .int n => some (n ≠ 0)
  | .bytes b => some (b.size ≠ 0)

/-- A false value of another type gives `''`. -/
@[property]
theorem quote_false (s : Argument) (falsy : s ∈ [.none, .int 0, .bytes .empty]) : quote s = .ok ⟨[39, 39]⟩ := by
  simp only [List.mem_cons, List.not_mem_nil, or_false] at falsy
  rcases falsy with rfl | rfl | rfl <;> rfl

/-- A true one is refused. -/
@[property]
theorem quote_true (s : Argument) (truthy : s.truth? = some true) : ∃ e, quote s = .error e ∧ e.cls = "TypeError" := by
  cases s <;> simp_all [Argument.truth?, quote]

@[property]
theorem quote_determined : determines% quote [quote_safe, quote_unsafe, quote_false, quote_true] := by
  intro f ofSafe ofUnsafe ofFalse ofTrue s
  by_cases truthy : s.truth? = some true
  · exact both_raise (ofTrue s truthy) (quote_true s truthy)
  by_cases falsy : s ∈ [.none, .int 0, .bytes .empty]
  · rw [ofFalse s falsy, quote_false s falsy]
  cases s with
  | str s =>
    by_cases safe : s.codePoints ≠ [] ∧ s.codePoints.all isSafe
    · rw [ofSafe s safe, quote_safe s safe]
    · rw [ofUnsafe s safe, quote_unsafe s safe]
  | _ => simp_all [Argument.truth?]

/-! ## `join`, and the round trips -/

private theorem tokens_replaced {comments : Bool} (s token rest : List Nat) :
    tokens comments true (.quote 39) token
        (s.flatMap (fun c => if c = 39 then [39, 34, 39, 34, 39] else [c]) ++ 39 :: rest) =
      tokens comments true .word (token ++ s) rest := by
  induction s generalizing token with
  | nil => simp [tokens]
  | cons c s ih => by_cases mark : c = 39 <;> simp [mark, tokens, isBlank, isCommenter, isQuote, ih]

private theorem tokens_quoteText {comments : Bool} (s rest : List Nat) :
    tokens comments true .space [] (quoteText s ++ rest) = tokens comments true .word s rest := by
  unfold quoteText
  split
  · simp_all [tokens, isBlank, isCommenter, isQuote]
  split
  · rename_i nonempty safe
    have plain : ∀ c ∈ safeChars, (Piece.plain c).valid comments := by cases comments <;> decide +kernel
    have valid : ∀ piece ∈ s.map Piece.plain, piece.valid comments :=
      List.forall_mem_map.2 fun c member => plain c (of_decide_eq_true (List.all_eq_true.1 safe c member))
    rw [tokens_start]
    · simpa [List.flatMap_map, Piece.spelling, Piece.value] using tokens_pieces (token := []) (rest := rest) valid
    · obtain _ | ⟨c, s⟩ := s
      · simp at nonempty
      · exact Piece.starts (piece := .plain c) (valid _ (by simp))
  · simp [tokens, isBlank, isCommenter, isQuote, tokens_replaced]

/-- `split` gives back the words that were joined, whatever they hold, and even if comments are on. -/
@[property (promisedBy := "Doc/library/shlex.rst, join")]
theorem split_join (words : List PyStr) (comments : Bool) : split (some (join words)) comments true = .ok words := by
  simp only [split, join]
  induction words with
  | nil => simp [List.intercalate, tokens]
  | cons word words ih =>
    cases words with
    | nil => simpa [List.intercalate, tokens] using tokens_quoteText (comments := comments) word.codePoints []
    | cons next words =>
      rw [List.map_cons] at ih
      rw [List.map_cons, List.map_cons, intercalate_cons_cons, List.append_assoc, tokens_quoteText,
        List.singleton_append, tokens, if_pos (by decide), ih]
      rfl

/-- No words give the empty text. -/
@[property]
theorem join_nil : join [] = ⟨[]⟩ := rfl

/-- One word is quoted. -/
@[property]
theorem join_one (word : PyStr) : quote (.str word) = .ok (join [word]) := by
  simp [quote, join, List.intercalate]

/-- One space stands between a word and the next. -/
@[property]
theorem join_more (word next : PyStr) (words : List PyStr) :
    (join (word :: next :: words)).codePoints =
      (join [word]).codePoints ++ 32 :: (join (next :: words)).codePoints := by
  simp [join, List.intercalate]

/-- A quoted text is read as one word, which is that text. -/
@[property (promisedBy := "Doc/library/shlex.rst, quote")]
theorem split_quote (word quoted : PyStr) (comments : Bool) (h : quote (.str word) = .ok quoted) :
    split (some quoted) comments true = .ok [word] := by
  rw [join_one, Except.ok.injEq] at h
  rw [← h, split_join]

@[property]
theorem join_determined : determines% join [join_nil, join_one, join_more, quote_safe, quote_unsafe] := by
  intro f g ofNil ofOne ofMore ofSafe ofUnsafe words
  have one (word : PyStr) : f [word] = join [word] := by
    apply Except.ok.inj (ε := PyErr)
    rw [← ofOne, ← join_one]
    by_cases safe : word.codePoints ≠ [] ∧ word.codePoints.all isSafe
    · rw [ofSafe word safe, quote_safe word safe]
    · rw [ofUnsafe word safe, quote_unsafe word safe]
  induction words with
  | nil => exact ofNil
  | cons word words ih =>
    cases words with
    | nil => exact one word
    | cons next words =>
      have same := ofMore word next words
      rw [one, ih, ← join_more] at same
      exact congrArg PyStr.mk same

end Models.Shlex
