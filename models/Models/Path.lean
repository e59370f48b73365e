import LeanDiff

/-! Taking POSIX paths apart and joining them. Paths are `str` or `bytes`; `os.PathLike` objects are
not modelled. -/

open LeanDiff

namespace Models.PosixPath

/-- A `str` or a `bytes`. The separators have the same numbers in both. -/
structure Path where
  /-- Whether it is a `bytes`. -/
  isBytes : Bool
  /-- Its code points, or its bytes. -/
  units : List Nat
  deriving DecidableEq

instance : PyType Path :=
  PyType.via
    (fun p => if p.isBytes then .inr ⟨(p.units.map UInt8.ofNat).toArray⟩ else .inl ⟨p.units⟩)
    fun (value : PyStr ⊕ ByteArray) => match value with
      | .inl text => some ⟨false, text.codePoints⟩
      | .inr bytes => some ⟨true, bytes.toList.map UInt8.toNat⟩

/-- The separator of a path's components. -/
def slash : Nat := '/'.toNat

/-- The separator of a name and its extension. -/
def dot : Nat := '.'.toNat

/-- The position after the last `c`, or 0 if there is none: one more than `rfind` gives. -/
def afterLast (c : Nat) : List Nat → Nat
  | [] => 0
  | x :: rest =>
    match afterLast c rest with
    | 0 => if x = c then 1 else 0
    | i + 1 => i + 2

/-- Drops the slashes at the end of a head that has anything else. It is the step that `split` and
`dirname` share. -/
def trimHead (head : List Nat) : List Nat :=
  if head.all (· = slash) then head else (head.reverse.dropWhile (· = slash)).reverse

/-- `posixpath.isabs`, from `isabs` in `Lib/posixpath.py`. -/
@[model "posixpath.isabs" (examples := ["'/usr/lib'", "b'/'", "'usr/lib'"])]
def isabs (p : Path) : Bool := [slash].isPrefixOf p.units

/-- `posixpath.basename`, from `basename` in `Lib/posixpath.py`. -/
@[model "posixpath.basename" (examples := ["'/usr/lib'", "b'a//b/'", "'//a'"])]
def basename (p : Path) : Path := { p with units := p.units.drop (afterLast slash p.units) }

/-- `posixpath.dirname`, from `dirname` in `Lib/posixpath.py`. -/
@[model "posixpath.dirname" (examples := ["'/usr/lib'", "b'a//b//'", "'//a'"])]
def dirname (p : Path) : Path :=
  { p with units := trimHead (p.units.take (afterLast slash p.units)) }

/-- `posixpath.split`, from `split` in `Lib/posixpath.py`. -/
@[model "posixpath.split" (examples := ["'/usr/lib'", "b'a//b//'", "'//a'"])]
def split (p : Path) : Path × Path :=
  let i := afterLast slash p.units
  ({ p with units := trimHead (p.units.take i) }, { p with units := p.units.drop i })

/-- `posixpath.splitext`, from `splitext` in `Lib/posixpath.py` and `_splitext` in
`Lib/genericpath.py`. -/
@[model "posixpath.splitext"
  (examples := ["'src/a.tar.gz'", "b'a.d/..rc'", "'a.d/b'", "'/.a.'", "b'a/b.c'"])]
def splitext (p : Path) : Path × Path :=
  let nameStart := afterLast slash p.units
  let afterDot := afterLast dot p.units
  let root := p.units.take (afterDot - 1)
  if afterDot > nameStart ∧ (root.drop nameStart).any (· ≠ dot) then
    ({ p with units := root }, { p with units := p.units.drop (afterDot - 1) })
  else (p, { p with units := [] })

/-- `posixpath.join`, from `join` in `Lib/posixpath.py` and `_check_arg_types` in
`Lib/genericpath.py`. -/
@[model "posixpath.join" (call := "lambda path, parts: posixpath.join(path, *parts)")
  (examples := ["'usr', ['lib/', 'a', '']", "b'a', [b'/b', b'c']", "'a/', ['b']", "'', ['a']"])]
def join (path : Path) (parts : List Path) : Py Path :=
  match parts with
  | [] => .ok path
  | part :: rest =>
    if part.isBytes ≠ path.isBytes then
      raise "TypeError" "Can't mix strings and bytes in path components"
    else if [slash].isPrefixOf part.units ∨ path.units = [] then join part rest
    else if path.units.getLast? = some slash then
      join { path with units := path.units ++ part.units } rest
    else join { path with units := path.units ++ slash :: part.units } rest

end Models.PosixPath
