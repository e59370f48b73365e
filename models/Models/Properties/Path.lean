import Models.Path
import Models.Properties.Outcomes

/-! What the functions of `posixpath` that split and join paths do. The properties of each fix its
outcome on every input. A result is `bytes` just if the argument is. -/

open LeanDiff

namespace Models.PosixPath

/-- `name` is the last component of `dir ++ name`: it has no slash, and comes first or after one. -/
abbrev LastComponent (dir name : List Nat) : Prop :=
  (dir = [] ∨ dir.getLast? = some slash) ∧ slash ∉ name

private theorem afterLast_le (c : Nat) (text : List Nat) : afterLast c text ≤ text.length := by
  induction text <;> grind [afterLast]

private theorem afterLast_append {c : Nat} (a : List Nat) {b : List Nat} (h : c ∉ b) :
    afterLast c (a ++ b) = afterLast c a := by
  induction a with
  | nil => induction b <;> grind [afterLast]
  | cons x rest ih => simp [afterLast, ih]

private theorem afterLast_concat (c : Nat) (a : List Nat) :
    afterLast c (a ++ [c]) = a.length + 1 := by
  induction a <;> simp_all [afterLast]

private theorem afterLast_slash {dir name : List Nat} (h : LastComponent dir name) :
    afterLast slash (dir ++ name) = dir.length := by
  rw [afterLast_append _ h.2]
  obtain rfl | ends := h.1
  · rfl
  · obtain ⟨a, rfl⟩ := List.getLast?_eq_some_iff.1 ends
    simp [afterLast_concat]

private theorem trimHead_root {root : List Nat} (h : ∀ c ∈ root, c = slash) :
    trimHead root = root :=
  if_pos (by simpa using h)

private theorem trimHead_append {head slashes : List Nat} (only : ∀ c ∈ slashes, c = slash)
    (ends : head ≠ [] ∧ head.getLast? ≠ some slash) : trimHead (head ++ slashes) = head := by
  obtain rfl | ⟨a, c, rfl⟩ := List.eq_nil_or_concat head
  · simp at ends
  · have : c ≠ slash := by simpa using ends
    rw [trimHead, if_neg (by simp [this]), List.reverse_append,
      List.dropWhile_append_of_pos (by simpa using only)]
    simp [this]

private theorem cut_at_last (p : Nat → Prop) (text : List Nat) :
    (∀ c ∈ text, ¬p c) ∨ ∃ front c back, text = front ++ c :: back ∧ p c ∧ ∀ c ∈ back, ¬p c := by
  induction text with
  | nil => simp
  | cons x rest ih =>
    obtain absent | ⟨front, c, back, rfl, last⟩ := ih
    · by_cases here : p x
      · exact .inr ⟨[], x, rest, rfl, here, absent⟩
      · exact .inl (List.forall_mem_cons.2 ⟨here, absent⟩)
    · exact .inr ⟨x :: front, c, back, rfl, last⟩

private theorem exists_lastComponent (text : List Nat) : ∃ dir name, text = dir ++ name ∧ LastComponent dir name := by
  obtain absent | ⟨front, _, name, rfl, rfl, absent⟩ := cut_at_last (· = slash) text
  · exact ⟨[], text, rfl, .inl rfl, (absent _ · rfl)⟩
  · exact ⟨front ++ [slash], name, by simp, by simp, (absent _ · rfl)⟩

private theorem root_or_head (dir : List Nat) : (∀ c ∈ dir, c = slash) ∨
    ∃ head slashes, dir = head ++ slashes ∧ (∀ c ∈ slashes, c = slash) ∧ head ≠ [] ∧ head.getLast? ≠ some slash := by
  obtain only | ⟨front, c, slashes, rfl, other, only⟩ := cut_at_last (· ≠ slash) dir
  · exact .inl (by simpa using only)
  · exact .inr ⟨front ++ [c], slashes, by simp, by simpa using only, by simpa using other⟩

/-! ## `posixpath.isabs` -/

/-- A path is absolute just if its first character is a slash. -/
@[property (promisedBy := "Doc/library/os.path.rst, isabs")]
theorem isabs_iff (p : Path) : isabs p = true ↔ p.units.head? = some slash := by
  rcases p with ⟨_, _ | _⟩ <;> simp [isabs, eq_comm (a := slash)]

/-! ## `posixpath.basename` -/

/-- The base name is the last component, which is empty after a final slash. -/
@[property (promisedBy := "Doc/library/os.path.rst, basename")]
theorem basename_last (p : Path) (dir name : List Nat) (parts : p.units = dir ++ name)
    (last : LastComponent dir name) : basename p = ⟨p.isBytes, name⟩ := by
  simp [basename, parts, afterLast_slash last]

@[property]
theorem basename_determined : determines% basename [basename_last] := by
  intro f component p
  obtain ⟨dir, name, parts, last⟩ := exists_lastComponent p.units
  rw [component p dir name parts last, basename_last p dir name parts last]

/-! ## `posixpath.dirname` -/

/-- If nothing but slashes comes before the last component, they are all kept. -/
@[property (promisedBy := "Doc/library/os.path.rst, dirname")]
theorem dirname_root (p : Path) (root name : List Nat) (parts : p.units = root ++ name)
    (last : LastComponent root name) (only : ∀ c ∈ root, c = slash) :
    dirname p = ⟨p.isBytes, root⟩ := by
  simp [dirname, parts, afterLast_slash last, trimHead_root only]

/-- Any other directory loses the slashes at its end. -/
@[property (promisedBy := "Doc/library/os.path.rst, dirname")]
theorem dirname_trimmed (p : Path) (dir name head slashes : List Nat)
    (parts : p.units = dir ++ name) (last : LastComponent dir name)
    (dirParts : dir = head ++ slashes) (only : ∀ c ∈ slashes, c = slash)
    (ends : head ≠ [] ∧ head.getLast? ≠ some slash) : dirname p = ⟨p.isBytes, head⟩ := by
  rw [dirname, parts, afterLast_slash last, List.take_left, dirParts, trimHead_append only ends]

@[property]
theorem dirname_determined : determines% dirname [dirname_root, dirname_trimmed] := by
  intro f root trimmed p
  obtain ⟨dir, name, parts, last⟩ := exists_lastComponent p.units
  obtain only | ⟨head, slashes, dirParts, only, ends⟩ := root_or_head dir
  · rw [root p dir name parts last only, dirname_root p dir name parts last only]
  · rw [trimmed p dir name head slashes parts last dirParts only ends,
      dirname_trimmed p dir name head slashes parts last dirParts only ends]

/-! ## `posixpath.split` -/

private theorem split_pair (p : Path) : split p = (dirname p, basename p) := rfl

/-- The tail is the last component. A head of nothing but slashes is kept whole. -/
@[property (promisedBy := "Doc/library/os.path.rst, split")]
theorem split_root (p : Path) (root name : List Nat) (parts : p.units = root ++ name)
    (last : LastComponent root name) (only : ∀ c ∈ root, c = slash) :
    split p = (⟨p.isBytes, root⟩, ⟨p.isBytes, name⟩) := by
  rw [split_pair, dirname_root p root name parts last only, basename_last p root name parts last]

/-- The tail is the last component. Any other head loses the slashes at its end. -/
@[property (promisedBy := "Doc/library/os.path.rst, split")]
theorem split_trimmed (p : Path) (dir name head slashes : List Nat)
    (parts : p.units = dir ++ name) (last : LastComponent dir name)
    (dirParts : dir = head ++ slashes) (only : ∀ c ∈ slashes, c = slash)
    (ends : head ≠ [] ∧ head.getLast? ≠ some slash) :
    split p = (⟨p.isBytes, head⟩, ⟨p.isBytes, name⟩) := by
  rw [split_pair, dirname_trimmed p dir name head slashes parts last dirParts only ends,
    basename_last p dir name parts last]

@[property]
theorem split_determined : determines% split [split_root, split_trimmed] := by
  intro f root trimmed p
  obtain ⟨dir, name, parts, last⟩ := exists_lastComponent p.units
  obtain only | ⟨head, slashes, dirParts, only, ends⟩ := root_or_head dir
  · rw [root p dir name parts last only, split_root p dir name parts last only]
  · rw [trimmed p dir name head slashes parts last dirParts only ends,
      split_trimmed p dir name head slashes parts last dirParts only ends]

/-! ## `posixpath.splitext` -/

/-- The root and the extension make up the path. -/
@[property (promisedBy := "Doc/library/os.path.rst, splitext")]
theorem splitext_append (p : Path) : (splitext p).1.units ++ (splitext p).2.units = p.units := by
  simp only [splitext]
  split <;> simp

/-- A last component without a dot has no extension, whatever dots come before it. -/
@[property (promisedBy := "Doc/library/os.path.rst, splitext")]
theorem splitext_no_dot (p : Path) (dir name : List Nat) (parts : p.units = dir ++ name)
    (last : LastComponent dir name) (plain : dot ∉ name) : splitext p = (p, ⟨p.isBytes, []⟩) := by
  have := Nat.not_lt.2 (afterLast_le dot dir)
  simp [splitext, parts, afterLast_slash last, afterLast_append dir plain, this]

/-- The extension starts at the last dot of the last component, unless that is a leading dot. -/
@[property (promisedBy := "Doc/library/os.path.rst, splitext")]
theorem splitext_last_dot (p : Path) (dir name stem ext : List Nat)
    (parts : p.units = dir ++ name) (last : LastComponent dir name)
    (nameParts : name = stem ++ dot :: ext) (plain : dot ∉ ext) :
    splitext p =
      if ∀ c ∈ stem, c = dot then (p, ⟨p.isBytes, []⟩)
      else (⟨p.isBytes, dir ++ stem⟩, ⟨p.isBytes, dot :: ext⟩) := by
  have nameStart : afterLast slash p.units = dir.length := parts ▸ afterLast_slash last
  have whole : p.units = (dir ++ stem) ++ dot :: ext := by simp [parts, nameParts]
  have afterDot : afterLast dot p.units = (dir ++ stem).length + 1 := by
    rw [whole, List.append_cons, afterLast_append _ plain, afterLast_concat]
  simp only [splitext, nameStart, afterDot, Nat.add_sub_cancel]
  simp only [whole, List.take_left, List.drop_left]
  have : (dir ++ stem).length + 1 > dir.length := by simp; omega
  by_cases leading : ∀ c ∈ stem, c = dot
  · rw [if_pos leading, if_neg fun h => absurd h.2 (by simpa using leading)]
  · rw [if_neg leading, if_pos ⟨this, by simpa using leading⟩]

@[property]
theorem splitext_determined : determines% splitext [splitext_no_dot, splitext_last_dot] := by
  intro f noDot lastDot p
  obtain ⟨dir, name, parts, last⟩ := exists_lastComponent p.units
  obtain absent | ⟨stem, _, ext, nameParts, rfl, absent⟩ := cut_at_last (· = dot) name
  · rw [noDot p dir name parts last (absent _ · rfl), splitext_no_dot p dir name parts last (absent _ · rfl)]
  · rw [lastDot p dir name stem ext parts last nameParts (absent _ · rfl),
      splitext_last_dot p dir name stem ext parts last nameParts (absent _ · rfl)]

/-! ## `posixpath.join` -/

/-- Mixing `str` and `bytes` raises `TypeError`, even in a part that a later one would discard. -/
@[property]
theorem join_mixed (path : Path) (parts : List Path)
    (mixed : ∃ part ∈ parts, part.isBytes ≠ path.isBytes) :
    ∃ e, join path parts = .error e ∧ e.cls = "TypeError" := by
  obtain ⟨part, member, differs⟩ := mixed
  fun_induction join path parts with
  | case1 => cases member
  | case2 => exact ⟨_, rfl, rfl⟩
  | _ => grind

/-- A path alone stays as it is. -/
@[property (promisedBy := "Doc/library/os.path.rst, join")]
theorem join_nothing (path : Path) : join path [] = .ok path := rfl

private theorem join_append (path : Path) (front back : List Path) :
    join path (front ++ back) = join path front >>= (join · back) := by
  fun_induction join path front <;> simp_all [join, bind, Except.bind]

private theorem join_isBytes {path r : Path} {parts : List Path} (h : join path parts = .ok r) :
    r.isBytes = path.isBytes := by
  fun_induction join path parts <;> simp_all

private theorem join_ok {path : Path} {parts : List Path}
    (same : ∀ part ∈ parts, part.isBytes = path.isBytes) : ∃ r, join path parts = .ok r := by
  fun_induction join path parts <;> simp_all

private theorem slash_prefix (text : List Nat) : [slash] <+: text ↔ text.head? = some slash := by
  cases text <;> simp [eq_comm (a := slash)]

/-- An absolute part discards all that comes before it. -/
@[property (promisedBy := "Doc/library/os.path.rst, join")]
theorem join_absolute (path last : Path) (front : List Path)
    (same : ∀ part ∈ front ++ [last], part.isBytes = path.isBytes)
    (absolute : last.units.head? = some slash) : join path (front ++ [last]) = .ok last := by
  obtain ⟨r, joined⟩ := join_ok (path := path) (parts := front) fun p h => same p (by simp [h])
  simp [join_append, joined, bind, Except.bind, join, join_isBytes joined, same last, slash_prefix,
    absolute]

/-- The slash that must follow a path before a name can: none if it is empty or ends in one. -/
def missingSlash (dir : List Nat) : List Nat :=
  if dir = [] ∨ dir.getLast? = some slash then [] else [slash]

/-- A relative part follows what has been joined so far, after a slash if one is missing. -/
@[property (promisedBy := "Doc/library/os.path.rst, join")]
theorem join_relative (path last : Path) (front : List Path)
    (same : ∀ part ∈ front ++ [last], part.isBytes = path.isBytes)
    (relative : last.units.head? ≠ some slash) :
    ∃ r, join path front = .ok r ∧ join path (front ++ [last]) =
      .ok ⟨path.isBytes, r.units ++ missingSlash r.units ++ last.units⟩ := by
  obtain ⟨r, joined⟩ := join_ok (path := path) (parts := front) fun p h => same p (by simp [h])
  have kind := same last (by simp)
  refine ⟨r, joined, ?_⟩
  simp [join_append, joined, bind, Except.bind, join, join_isBytes joined, kind, slash_prefix,
    relative, missingSlash]
  cases last
  grind

@[property]
theorem join_determined : determines% join [join_mixed, join_nothing, join_absolute, join_relative] := by
  intro f mixed nothing absolute relative path parts
  by_cases same : ∀ part ∈ parts, part.isBytes = path.isBytes
  case neg => exact both_raise (mixed _ _ (by simpa using same)) (join_mixed _ _ (by simpa using same))
  congr 1
  rw [← parts.reverse_reverse] at same ⊢
  generalize parts.reverse = backward at same
  induction backward with
  | nil => exact nothing path
  | cons last front ih =>
    rw [List.reverse_cons] at same ⊢
    by_cases head : last.units.head? = some slash
    · rw [absolute _ _ _ same head, join_absolute _ _ _ same head]
    obtain ⟨r, leftFront, left⟩ := relative _ _ _ same head
    obtain ⟨s, rightFront, right⟩ := join_relative _ _ _ same head
    have agree := ih fun part mem => same part (List.mem_append_left _ mem)
    rw [leftFront, rightFront] at agree
    rw [left, right, Except.ok.inj agree]

end Models.PosixPath
