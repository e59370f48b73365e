import LeanDiff

/-!
Splitting a command line into words, and quoting words for one.

The lexer is copied as `split` sets it up: it splits at whitespace only, and has no punctuation characters, no source
files and no debugging. Its other branches cannot be reached from `split`, so its methods are not cited as tested.
-/

open LeanDiff

namespace Models.Shlex

/-- The lexer's `whitespace`: a space, a tab, a carriage return or a line feed. -/
def isBlank (c : Nat) : Bool := c = 32 || c = 9 || c = 13 || c = 10

/-- The lexer's `commenters`: `#`, or nothing if comments are off. -/
def isCommenter (comments : Bool) (c : Nat) : Bool := comments && c = 35

/-- The lexer's `quotes`: `'` and `"`. -/
def isQuote (c : Nat) : Bool := c = 39 || c = 34

/-- What `readline` leaves of a text. -/
def afterLine : List Nat → List Nat
  | [] => []
  | c :: rest => if c = 10 then rest else afterLine rest

theorem length_afterLine (text : List Nat) : (afterLine text).length ≤ text.length := by
  fun_induction afterLine text <;> simp only [List.length_cons, List.length_nil] <;> omega

/-- The lexer's `state`. An escape holds its `escapedstate`: the quotation mark that it stands within, if any. -/
inductive State
  | space
  | word
  | quote (mark : Nat)
  | escape (within : Option Nat)

/-- All the tokens that `read_token` gives, one call after another. 92 is the backslash.

Its test `self.token or (self.posix and quoted)` always fails between words, and always holds within one, since only
quotes can leave a word empty. So the state stands for it. A word character is treated like any other plain one. -/
def tokens (comments posix : Bool) (state : State) (token text : List Nat) : Py (List PyStr) :=
  match state, text with
  | .space, [] => .ok []
  | .space, c :: rest =>
    if isBlank c then tokens comments posix .space [] rest
    else if isCommenter comments c then tokens comments posix .space [] (afterLine rest)
    else if posix && c = 92 then tokens comments posix (.escape none) [] rest
    else if isQuote c then tokens comments posix (.quote c) (if posix then [] else [c]) rest
    else tokens comments posix .word [c] rest
  | .quote _, [] => raise "ValueError" "No closing quotation"
  | .quote mark, c :: rest =>
    if c = mark then
      if posix then tokens comments posix .word token rest
      else (⟨token ++ [c]⟩ :: ·) <$> tokens comments posix .space [] rest
    else if posix && c = 92 && mark = 34 then tokens comments posix (.escape (some mark)) token rest
    else tokens comments posix (.quote mark) (token ++ [c]) rest
  | .escape _, [] => raise "ValueError" "No escaped character"
  | .escape none, c :: rest => tokens comments posix .word (token ++ [c]) rest
  | .escape (some mark), c :: rest =>
    tokens comments posix (.quote mark) (token ++ if c ≠ 92 ∧ c ≠ mark then [92, c] else [c]) rest
  | .word, [] => .ok [⟨token⟩]
  | .word, c :: rest =>
    if isBlank c then (⟨token⟩ :: ·) <$> tokens comments posix .space [] rest
    else if isCommenter comments c then
      if posix then (⟨token⟩ :: ·) <$> tokens comments posix .space [] (afterLine rest)
      else tokens comments posix .word token (afterLine rest)
    else if posix && isQuote c then tokens comments posix (.quote c) token rest
    else if posix && c = 92 then tokens comments posix (.escape none) token rest
    else tokens comments posix .word (token ++ [c]) rest
termination_by text.length
decreasing_by all_goals (have := length_afterLine rest; simp only [List.length_cons]; omega)

/-- `shlex.split`, from `split` in `Lib/shlex.py`. A stream in the place of the text is left out. -/
@[model "shlex.split" (examples := ["'a \"b c\" d\\\\ e'", "\"x 'y z'w # note\\nv\", True", "'\"a\\\\\"b\\\\c\"'",
  "'a#b\\nc \"d\"e', True, False", "'\"a\\\\'"])]
def split (s : Option PyStr) (comments := false) (posix := true) : Py (List PyStr) :=
  match s with
  | none => raise "ValueError" "s argument must not be None"
  | some s => tokens comments posix .space [] s.codePoints

/-- What `quote` is given: a `str`, or a value of one of three other types. -/
inductive Argument
  | str (s : PyStr)
  | none
  | int (n : Int)
  | bytes (b : ByteArray)
  deriving PyUnion

/-- `safe_chars`, all of which are ASCII. -/
def safeChars : List Nat :=
  "%+,-./0123456789:=@ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz".toList.map Char.toNat

/-- `quote` of a `str`. 39 is `'`, and 34 is `"`. -/
def quoteText (s : List Nat) : List Nat :=
  if s.isEmpty then [39, 39]
  else if s.all (· ∈ safeChars) then s
  else 39 :: s.flatMap (fun c => if c = 39 then [39, 34, 39, 34, 39] else [c]) ++ [39]

/-- `shlex.quote`, from `quote` in `Lib/shlex.py`. A false value of any type is taken for the empty text. -/
@[model "shlex.quote" (examples := ["'a-b.txt'", "\"it's $5\""])]
def quote (s : Argument) : Py PyStr :=
  match s with
  | .str s => .ok ⟨quoteText s.codePoints⟩
  | .none => .ok ⟨[39, 39]⟩
  | .int n => if n = 0 then .ok ⟨[39, 39]⟩ else raise "TypeError" "expected string object, got 'int'"
  | .bytes b => if b.size = 0 then .ok ⟨[39, 39]⟩ else raise "TypeError" "expected string object, got 'bytes'"

/-- `shlex.join`, from `join` in `Lib/shlex.py`, for a list of `str`. -/
@[model "shlex.join" (examples := ["['echo', '-n', \"it's here\", '']"])]
def join (split_command : List PyStr) : PyStr :=
  ⟨[32].intercalate (split_command.map fun arg => quoteText arg.codePoints)⟩

end Models.Shlex
