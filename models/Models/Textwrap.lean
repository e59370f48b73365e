import Models.Str

/-!
Wrapping a paragraph into lines.

A `TextWrapper` has the types that its documentation gives, so each flag is a `bool`. The list of chunks is kept in
reading order, where CPython reverses it to pop from its end. The classes `\w` and `\d` of the patterns are assumed.
-/

open LeanDiff

namespace Models.Textwrap

/-- The options of a wrapper. -/
@[pyclass "textwrap.TextWrapper"]
structure TextWrapper where
  width : Int
  (initial_indent subsequent_indent : PyStr)
  (expand_tabs replace_whitespace fix_sentence_endings break_long_words drop_whitespace break_on_hyphens : Bool)
  tabsize : Int
  max_lines : Option Int
  placeholder : PyStr

/-! ## Text -/

/-- The module's `_whitespace`, which is that of ASCII. -/
def isWhitespace (c : Nat) : Bool := (9 ≤ c && c ≤ 13) || c = 32

/-- What `str.strip` removes, which is the whitespace of Unicode. -/
def isStripped (c : Nat) : Bool :=
  isWhitespace c || (0x1C ≤ c && c ≤ 0x1F) || (0x2000 ≤ c && c ≤ 0x200A) ||
    c ∈ [0x85, 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000]

/-- `s.strip() == ''`. -/
def isBlank (s : PyStr) : Bool := s.codePoints.all isStripped

/-- `s.lstrip()`. -/
def lstrip (s : PyStr) : PyStr := ⟨s.codePoints.dropWhile isStripped⟩

/-- `s.rstrip()`. -/
def rstrip (s : PyStr) : PyStr := ⟨(s.codePoints.reverse.dropWhile isStripped).reverse⟩

/-- `''.join(chunks)`. -/
def concat (chunks : List PyStr) : PyStr := ⟨chunks.flatMap (·.codePoints)⟩

/-- `sum(map(len, chunks))`. -/
def size (chunks : List PyStr) : Nat := (chunks.map (·.codePoints.length)).sum

/-- A search from the right: the last index below the bound that passes the test. -/
def lastBelow (test : Nat → Bool) : Nat → Option Nat
  | 0 => none
  | i + 1 => if test i then some i else lastBelow test i

/-! ## From a text to its chunks -/

/-- From `TextWrapper._munge_whitespace` in `Lib/textwrap.py`. The domain bounds the size of the result. -/
@[model "textwrap.TextWrapper._munge_whitespace" (domain := fun self _ => self.tabsize ≤ 100)
  (examples := ["textwrap.TextWrapper(), ' foo\\tbar\\n\\nbaz'"])]
def mungeWhitespace (self : TextWrapper) (text : PyStr) : Py PyStr := do
  let text ← if self.expand_tabs then expandtabs text self.tabsize else pure text
  if self.replace_whitespace then return ⟨text.codePoints.map fun c => if isWhitespace c then 32 else c⟩
  return text

/-- `\w`. -/
def isWord (c : Nat) : Bool := c = 95 || Assumed.isalnum ⟨[c]⟩

/-- `letter`, which is `[^\d\W]`. -/
def isLetter (c : Nat) : Bool := isWord c && !Assumed.isdecimal ⟨[c]⟩

/-- `word_punct`, which is `[\w!"'&.,?]`. -/
def isWordPunct (c : Nat) : Bool := c ∈ [33, 34, 39, 38, 46, 44, 63] || isWord c

/-! The patterns match at every place, so the chunks are their matches, end to end. Each test below says whether a match
ends at a place. It sees the text `before` that place, reversed, and the text `after` it. 45 is the hyphen. -/

/-- A run of whitespace starts or ends here. -/
def atWhitespaceEdge (before after : List Nat) : Bool := before.head?.any isWhitespace != after.head?.any isWhitespace

/-- An em-dash starts here: `(?<=word_punct) (?=-{2,}\w)`. -/
def atDashStart (before after : List Nat) : Bool :=
  after.take 2 = [45, 45] && before.head?.any isWordPunct && (after.dropWhile (· = 45)).head?.any isWord

/-- An em-dash ends here: `(?<=word_punct) -{2,} (?=\w)`. -/
def atDashEnd (before after : List Nat) : Bool :=
  before.take 2 = [45, 45] && after.head?.any isWord && (before.dropWhile (· = 45)).head?.any isWordPunct

/-- The text starts with `letter -? letter`. -/
def twoLetters : List Nat → Bool
  | a :: 45 :: b :: _ | a :: b :: _ => isLetter a && isLetter b
  | _ => false

/-- The hyphen of a hyphenated word ends here: it has `letter -? letter` on each side. -/
def atHyphenEnd (before after : List Nat) : Bool :=
  before.head? = some 45 && twoLetters before.tail && twoLetters after

/-- A match of `wordsep_re` ends here, or of `wordsep_simple_re` if `hyphens` is false. -/
def atBreak (hyphens : Bool) (before after : List Nat) : Bool :=
  atWhitespaceEdge before after ||
    hyphens && (atDashStart before after || atDashEnd before after || atHyphenEnd before after)

/-- The chunks of a text that follows `before`, which is reversed. -/
def chunksFrom (hyphens : Bool) : (before text : List Nat) → List PyStr
  | _, [] => []
  | before, c :: rest =>
    match chunksFrom hyphens (c :: before) rest with
    | [] => [⟨[c]⟩]
    | next :: later =>
      if atBreak hyphens (c :: before) rest then ⟨[c]⟩ :: next :: later else ⟨c :: next.codePoints⟩ :: later

/-- From `TextWrapper._split` in `Lib/textwrap.py`. The empty texts that it filters out are never made here. -/
@[model "textwrap.TextWrapper._split" (examples := ["textwrap.TextWrapper(), 'Look, goof-ball -- use the -b option!'",
  "textwrap.TextWrapper(), 'a-b-c-d e--f g.---1 x1-ab ab-c2 ab-c- _é-ß_'"])]
def split (self : TextWrapper) (text : PyStr) : List PyStr := chunksFrom self.break_on_hyphens [] text.codePoints

/-- From `TextWrapper._split_chunks` in `Lib/textwrap.py`. The domain bounds the size of the result. -/
@[model "textwrap.TextWrapper._split_chunks" (domain := fun self _ => self.tabsize ≤ 100)
  (examples := ["textwrap.TextWrapper(), 'Look,\\tgoof-ball--use\\nit'"])]
def splitChunks (self : TextWrapper) (text : PyStr) : Py (List PyStr) := split self <$> mungeWhitespace self text

/-- `sentence_end_re.search`: the chunk ends in `[a-z][.!?]["']?`. -/
def endsSentence (chunk : PyStr) : Bool :=
  match chunk.codePoints.reverse with
  | 34 :: mark :: c :: _ | 39 :: mark :: c :: _ | mark :: c :: _ => mark ∈ [46, 33, 63] && 97 ≤ c && c ≤ 122
  | _ => false

/-- The loop of `_fix_sentence_endings`. -/
def fixEndings : List PyStr → List PyStr
  | chunk :: next :: later =>
    if next = ⟨[32]⟩ ∧ endsSentence chunk then chunk :: ⟨[32, 32]⟩ :: fixEndings later
    else chunk :: fixEndings (next :: later)
  | chunks => chunks

/-- From `TextWrapper._fix_sentence_endings` in `Lib/textwrap.py`. The state is `chunks`. -/
@[model "textwrap.TextWrapper._fix_sentence_endings" (stateAt := 2)
  (examples := ["textwrap.TextWrapper(), ['foo.', ' ', 'so?\"', ' ', 'A.', ' ', \"no!'\", ' ', 'x.', '  ']"])]
def fixSentenceEndings (_self : TextWrapper) : StateM (List PyStr) Unit := modify fixEndings

/-! ## From chunks to lines -/

/-- The indent of the first line, or of a later one. -/
def TextWrapper.indent (self : TextWrapper) (first : Bool) : PyStr :=
  if first then self.initial_indent else self.subsequent_indent

/-- The width that this indent leaves. -/
def TextWrapper.room (self : TextWrapper) (first : Bool) : Int :=
  self.width - (self.indent first).codePoints.length

/-- The inner loop of `_wrap_chunks`: the chunks that it moves to the line, and the others. -/
def takeFitting (room : Int) : List PyStr → List PyStr × List PyStr
  | [] => ([], [])
  | chunk :: later =>
    if chunk.codePoints.length ≤ room then
      let (line, rest) := takeFitting (room - chunk.codePoints.length) later
      (chunk :: line, rest)
    else ([], chunk :: later)

/-- `end` in `_handle_long_word`. -/
def cutAt (self : TextWrapper) (chunk : List Nat) (spaceLeft : Nat) : Nat :=
  if self.break_on_hyphens ∧ chunk.length > spaceLeft then
    match lastBelow (chunk[·]? = some 45) spaceLeft with
    | some hyphen => if hyphen > 0 ∧ (chunk.take hyphen).any (· ≠ 45) then hyphen + 1 else spaceLeft
    | none => spaceLeft
  else spaceLeft

/-- From `TextWrapper._handle_long_word` in `Lib/textwrap.py`: the line and the chunks afterwards. It changes two of its
arguments, so it is tested through its callers. -/
def handleLongWord (self : TextWrapper) (chunk : PyStr) (later line : List PyStr) (room : Int) :
    List PyStr × List PyStr :=
  let spaceLeft : Int := if room < 1 then 1 else room - size line
  if self.break_long_words ∧ spaceLeft > 0 then
    let stop := cutAt self chunk.codePoints spaceLeft.toNat
    (line ++ [⟨chunk.codePoints.take stop⟩], ⟨chunk.codePoints.drop stop⟩ :: later)
  else if line = [] then ([chunk], later)
  else (line, chunk :: later)

/-- The chunks of one line, with a part of a long word, and the chunks that are left. -/
def fillLine (self : TextWrapper) (room : Int) (chunks : List PyStr) : List PyStr × List PyStr :=
  match takeFitting room chunks with
  | (line, []) => (line, [])
  | (line, chunk :: later) =>
    if chunk.codePoints.length > room then handleLongWord self chunk later line room else (line, chunk :: later)

/-- Drops a blank chunk from the start of any line but the first. -/
def dropLeading (self : TextWrapper) (first : Bool) (chunks : List PyStr) : List PyStr :=
  if self.drop_whitespace ∧ chunks.head?.any isBlank ∧ !first then chunks.tail else chunks

/-- Drops a blank chunk from the end of a line. -/
def dropTrailing (self : TextWrapper) (line : List PyStr) : List PyStr :=
  if self.drop_whitespace ∧ line.getLast?.any isBlank then line.dropLast else line

/-- Whether `max_lines` lets a line stand as it is: more lines may follow, or it fits and nothing has to follow. -/
def mayStand (self : TextWrapper) (lines line rest : List PyStr) : Bool :=
  self.max_lines.all fun (limit : Int) => lines.length + 1 < limit ||
    (rest.isEmpty || self.drop_whitespace && rest.length = 1 && rest.all isBlank) &&
      size line ≤ self.room lines.isEmpty

/-- All the lines, if no word of the last one leaves room for the placeholder. -/
def placeholderAlone (self : TextWrapper) (lines : List PyStr) : List PyStr :=
  match lines.getLast?.map rstrip with
  | some previous =>
    if previous.codePoints.length + self.placeholder.codePoints.length ≤ self.width then
      lines.dropLast ++ [previous ++ self.placeholder]
    else lines ++ [self.indent lines.isEmpty ++ lstrip self.placeholder]
  | none => lines ++ [self.indent lines.isEmpty ++ lstrip self.placeholder]

/-- All the lines, if `line` is the last and may not stand. Chunks leave its end until the placeholder can follow. -/
def truncate (self : TextWrapper) (lines line : List PyStr) : List PyStr :=
  let canEnd (i : Nat) : Bool :=
    line[i]?.any (!isBlank ·) &&
      size (line.take (i + 1)) + self.placeholder.codePoints.length ≤ self.room lines.isEmpty
  match lastBelow canEnd line.length with
  | some i => lines ++ [self.indent lines.isEmpty ++ concat (line.take (i + 1)) ++ self.placeholder]
  | none => placeholderAlone self lines

/-- The outer loop of `_wrap_chunks`: all the lines, and the chunks that are left. It is `none` if the fuel runs out. -/
def wrapLoop (self : TextWrapper) : (fuel : Nat) → (lines chunks : List PyStr) → Option (List PyStr × List PyStr)
  | 0, _, _ => none
  | fuel + 1, lines, chunks =>
    if chunks = [] then some (lines, []) else
    let filled := fillLine self (self.room lines.isEmpty) (dropLeading self lines.isEmpty chunks)
    let line := dropTrailing self filled.1
    if line = [] then wrapLoop self fuel lines filled.2
    else if mayStand self lines line filled.2 then
      wrapLoop self fuel (lines ++ [self.indent lines.isEmpty ++ concat line]) filled.2
    else some (truncate self lines line, filled.2)

/-- The message for a width that is not positive. `%r` raises a `ValueError` of its own beyond 4,300 digits. -/
def invalidWidth (width : Int) : String :=
  if width.natAbs < 10 ^ 4300 then s!"invalid width {width} (must be > 0)"
  else "Exceeds the limit (4300 digits) for integer string conversion; " ++
    "use sys.set_int_max_str_digits() to increase the limit"

/-- Whether the last line that `max_lines` allows could not hold the placeholder. -/
def TextWrapper.placeholderTooLarge (self : TextWrapper) : Bool :=
  self.max_lines.any fun (limit : Int) =>
    let indent := if limit > 1 then self.subsequent_indent else self.initial_indent
    indent.codePoints.length + (lstrip self.placeholder).codePoints.length > self.width

/-- From `TextWrapper._wrap_chunks` in `Lib/textwrap.py`: the lines, and the chunks that are left. -/
def layOut (self : TextWrapper) (chunks : List PyStr) : Py (List PyStr × List PyStr) :=
  if self.width ≤ 0 then raise "ValueError" (invalidWidth self.width)
  else if self.placeholderTooLarge then raise "ValueError" "placeholder too large for max width"
  else match wrapLoop self (size chunks + chunks.length + 1) [] chunks with
    | some result => .ok result
    | none => .error PyErr.limit

/-- The options under which `_wrap_chunks` ends on every text. If long words are broken and an indent is wider than the
line, CPython can loop for ever, as in `wrap(' ', 2, initial_indent='>>>')`. That is the record `b31dd6a8`. -/
def ends (width : Int) (initial subsequent : PyStr) (breakLongWords : Bool) : Bool :=
  width ≤ 0 || !breakLongWords || (initial.codePoints.length ≤ width && subsequent.codePoints.length ≤ width)

/-- `ends`, of a wrapper. -/
def TextWrapper.ends (self : TextWrapper) : Bool :=
  Textwrap.ends self.width self.initial_indent self.subsequent_indent self.break_long_words

/-- `TextWrapper._wrap_chunks`. The state is `chunks`, which is left with those that found no line, reversed. -/
@[model "textwrap.TextWrapper._wrap_chunks" (stateAt := 2) (domain := fun _ self => self.ends) (examples := [
  "textwrap.TextWrapper(6, '>'), ['ab', ' ', 'cd-efgh-ij', ' ', 'k', ' ']",
  "textwrap.TextWrapper(2, '>>', '>>'), ['abc', ' ', 'd']",
  "textwrap.TextWrapper(9, max_lines=2), ['abc', ' ', 'defgh', ' ', 'ij', ' ', 'klmno', ' ', 'pq']",
  "textwrap.TextWrapper(9, max_lines=2), ['abc', ' ', 'defghij', ' ', 'klmno']",
  "textwrap.TextWrapper(6, break_long_words=False, max_lines=2), ['abc', ' ', 'defghij', ' ', 'k']"])]
def wrapChunks (self : TextWrapper) : PyM (List PyStr) (List PyStr) := fun chunks =>
  match layOut self chunks with
  | .ok (lines, rest) => .ok lines rest.reverse
  | .error e => .error e chunks

/-! ## The public methods and functions

Their domains bound the size of a tab, and leave out the options under which CPython may never return. -/

/-- From `TextWrapper.wrap` in `Lib/textwrap.py`. -/
@[model "textwrap.TextWrapper.wrap" (domain := fun self _ => self.tabsize ≤ 100 && self.ends) (examples := [
  "textwrap.TextWrapper(6, '>', fix_sentence_endings=True), 'ab. cd-efgh-ij\\tk--l 1-234567'",
  "textwrap.TextWrapper(2, '>>', '>>'), 'abc d'", "textwrap.TextWrapper(9, max_lines=2), 'abc defgh ij klmno pq'",
  "textwrap.TextWrapper(9, max_lines=2), 'abc defghij klmno'",
  "textwrap.TextWrapper(6, break_long_words=False, max_lines=2), 'abc defghij k'"])]
def TextWrapper.wrap (self : TextWrapper) (text : PyStr) : Py (List PyStr) := do
  let chunks ← splitChunks self text
  let chunks := if self.fix_sentence_endings then fixEndings chunks else chunks
  (·.1) <$> layOut self chunks

/-- `'\n'.join(lines)`. -/
def joinLines (lines : List PyStr) : PyStr := ⟨[10].intercalate (lines.map (·.codePoints))⟩

/-- From `TextWrapper.fill` in `Lib/textwrap.py`. -/
@[model "textwrap.TextWrapper.fill" (domain := fun self _ => self.tabsize ≤ 100 && self.ends) (examples := [
  "textwrap.TextWrapper(6, '>', fix_sentence_endings=True), 'ab. cd-efgh-ij\\tk--l 1-234567'",
  "textwrap.TextWrapper(2, '>>', '>>'), 'abc d'", "textwrap.TextWrapper(9, max_lines=2), 'abc defgh ij klmno pq'",
  "textwrap.TextWrapper(9, max_lines=2), 'abc defghij klmno'",
  "textwrap.TextWrapper(6, break_long_words=False, max_lines=2), 'abc defghij k'"])]
def TextWrapper.fill (self : TextWrapper) (text : PyStr) : Py PyStr := joinLines <$> self.wrap text

/-- `textwrap.wrap`, from `wrap` in `Lib/textwrap.py`. Its `**kwargs` are all the options of a `TextWrapper`. -/
@[model "textwrap.wrap"
  (domain := fun _ width initial subsequent _ _ _ breakLongWords _ _ tabsize _ _ =>
    tabsize ≤ 100 && ends width initial subsequent breakLongWords)
  (examples := ["'ab. cd-efgh-ij\\tk--l 1-234567', 6, initial_indent='>', fix_sentence_endings=True",
    "'abc d', 2, initial_indent='>>', subsequent_indent='>>'", "'abc defgh ij klmno pq', 9, max_lines=2",
    "'abc defghij klmno', 9, max_lines=2", "'abc defghij k', 6, break_long_words=False, max_lines=2"])]
def wrap (text : PyStr) (width : Int := 70) (initial_indent subsequent_indent : PyStr := "")
    (expand_tabs replace_whitespace := true) (fix_sentence_endings := false)
    (break_long_words drop_whitespace break_on_hyphens := true) (tabsize : Int := 8) (max_lines : Option Int := none)
    (placeholder : PyStr := " [...]") : Py (List PyStr) :=
  TextWrapper.wrap (text := text) {
    width, initial_indent, subsequent_indent, expand_tabs, replace_whitespace, fix_sentence_endings, break_long_words,
    drop_whitespace, break_on_hyphens, tabsize, max_lines, placeholder }

/-- `textwrap.fill`, from `fill` in `Lib/textwrap.py`. Its `**kwargs` are all the options of a `TextWrapper`. -/
@[model "textwrap.fill"
  (domain := fun _ width initial subsequent _ _ _ breakLongWords _ _ tabsize _ _ =>
    tabsize ≤ 100 && ends width initial subsequent breakLongWords)
  (examples := ["'ab. cd-efgh-ij\\tk--l 1-234567', 6, initial_indent='>', fix_sentence_endings=True",
    "'abc d', 2, initial_indent='>>', subsequent_indent='>>'", "'abc defgh ij klmno pq', 9, max_lines=2",
    "'abc defghij klmno', 9, max_lines=2", "'abc defghij k', 6, break_long_words=False, max_lines=2"])]
def fill (text : PyStr) (width : Int := 70) (initial_indent subsequent_indent : PyStr := "")
    (expand_tabs replace_whitespace := true) (fix_sentence_endings := false)
    (break_long_words drop_whitespace break_on_hyphens := true) (tabsize : Int := 8) (max_lines : Option Int := none)
    (placeholder : PyStr := " [...]") : Py PyStr :=
  TextWrapper.fill (text := text) {
    width, initial_indent, subsequent_indent, expand_tabs, replace_whitespace, fix_sentence_endings, break_long_words,
    drop_whitespace, break_on_hyphens, tabsize, max_lines, placeholder }

end Models.Textwrap
