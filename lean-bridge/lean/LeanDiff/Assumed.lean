import LeanDiff.Callee

/-!
The callees that models most often assume. CPython answers for each in runs and audits, and proofs know nothing of it.

```
raise "ValueError" s!"invalid name: {Assumed.repr name}"
```

For the code point `c`, write `Assumed.isalpha ⟨[c]⟩`. To assume another callee, use `@[cpython]`.
-/

namespace LeanDiff.Assumed

open Lean in
/--
Declares a callee, which `callableOf?` in `Meta/Callee.lean` then knows. `@[cpython]` cannot be used here, since it is a
part of the elaborator, which a running model does not start.
-/
local macro doc:docComment "callee " name:ident binders:bracketedBinder* " : " result:term " := "
    callable:str args:ident,* : command => do
  let code := mkIdent (name.getId.str "code")
  let values ← args.getElems.mapM fun arg => `(PyType.toPy $arg)
  `(private unsafe def $code $binders* : $result := Internal.callCPython $callable [$values,*]
    $doc:docComment @[implemented_by $code] protected opaque $name $binders* : $result)

/-! ## Text for messages -/

/-- `repr(value)`, which is `%r`. If the value may hold an `int` of over 4,300 digits, use `tryRepr`. -/
callee repr {α : Type} [PyType α] (value : α) : String := "repr" value

/-- `repr(value)`, or the `ValueError` for an `int` of over 4,300 digits. -/
callee tryRepr {α : Type} [PyType α] (value : α) : Py String := "repr" value

/-- `ascii(value)`, which is `%a`. -/
callee ascii {α : Type} [PyType α] (value : α) : String := "ascii" value

/-! ## Numbers -/

/-- `float.__repr__(x)`: the shortest text that reads back as `x`. -/
callee floatRepr (x : Float) : String := "float.__repr__" x

/-- `format(value, spec)`, for a result with no lone surrogate, such as that of a number. -/
callee format {α : Type} [PyType α] (value : α) (spec : String) : Py String := "format" value, spec

/-- `float(text)`. -/
callee float (text : PyStr) : Py Float := "float" text

/-- `int(text)`. -/
callee int (text : PyStr) : Py Int := "int" text

/-- `hash(value)`, for a hashable value with no NaN in it. The hash of a NaN is that of its address. -/
callee hash {α : Type} [PyType α] (value : α) : Int := "hash" value

/-! ## Unicode's classes -/

/-- `text.isalnum()`. -/
callee isalnum (text : PyStr) : Bool := "str.isalnum" text

/-- `text.isalpha()`. -/
callee isalpha (text : PyStr) : Bool := "str.isalpha" text

/-- `text.isdecimal()`. -/
callee isdecimal (text : PyStr) : Bool := "str.isdecimal" text

/-- `text.isdigit()`. -/
callee isdigit (text : PyStr) : Bool := "str.isdigit" text

/-- `text.isidentifier()`. -/
callee isidentifier (text : PyStr) : Bool := "str.isidentifier" text

/-- `text.islower()`. -/
callee islower (text : PyStr) : Bool := "str.islower" text

/-- `text.isnumeric()`. -/
callee isnumeric (text : PyStr) : Bool := "str.isnumeric" text

/-- `text.isprintable()`. -/
callee isprintable (text : PyStr) : Bool := "str.isprintable" text

/-- `text.isspace()`. -/
callee isspace (text : PyStr) : Bool := "str.isspace" text

/-- `text.isupper()`. -/
callee isupper (text : PyStr) : Bool := "str.isupper" text

/-- `unicodedata.category(char)`, such as `"Lu"`, for a text of one character. -/
callee category (char : PyStr) : String := "unicodedata.category" char

/-- `unicodedata.decimal(char)`. -/
callee decimal (char : PyStr) : Py Nat := "unicodedata.decimal" char

/-- `unicodedata.digit(char)`. -/
callee digit (char : PyStr) : Py Nat := "unicodedata.digit" char

/-! ## Unicode's cases and forms -/

/-- `text.casefold()`. -/
callee casefold (text : PyStr) : PyStr := "str.casefold" text

/-- `text.lower()`. -/
callee lower (text : PyStr) : PyStr := "str.lower" text

/-- `text.title()`. -/
callee title (text : PyStr) : PyStr := "str.title" text

/-- `text.upper()`. -/
callee upper (text : PyStr) : PyStr := "str.upper" text

/-- `unicodedata.normalize(form, text)`. -/
callee normalize (form : String) (text : PyStr) : Py PyStr := "unicodedata.normalize" form, text

end LeanDiff.Assumed
