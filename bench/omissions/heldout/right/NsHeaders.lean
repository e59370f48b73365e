import LeanDiff
open LeanDiff

namespace NsHeaders.Right

def isSpace (c : Char) : Bool := c == ' ' || (9 ≤ c.toNat && c.toNat ≤ 13) || (28 ≤ c.toNat && c.toNat ≤ 31)

def strip (s : List Char) : List Char := ((s.dropWhile isSpace).reverse.dropWhile isSpace).reverse

def stripQuotes (s : List Char) : List Char :=
  let s := if s.head? == some '"' then s.drop 1 else s
  if s.getLast? == some '"' then s.dropLast else s

def known : List String := ["domain", "path", "secure", "version", "port", "max-age"]

def pairs (header : String) : List (String × Option String) := Id.run do
  let mut out := #[]
  let mut versioned := false
  for (param, i) in (header.splitOn ";").zipIdx do
    let (name, rest) := param.toList.span (· != '=')
    let mut key := String.ofList (strip name)
    if key == "" then
      if i == 0 then break else continue
    let mut value := if rest.isEmpty then none else some (strip (rest.drop 1))
    if i != 0 then
      if known.contains key.toLower then key := key.toLower
      if key == "version" then
        value := value.map stripQuotes
        versioned := true
    out := out.push (key, value.map String.ofList)
  return if out.isEmpty || versioned then out.toList else out.toList ++ [("version", some "0")]

/-- From `parse_ns_headers` in `Lib/http/cookiejar.py`, for ASCII headers with no date to parse. -/
@[model "http.cookiejar.parse_ns_headers" (examples := ["['a=b; version=\"1\"'],", "['a=b; Max-Age=1'],"])
  (domain := fun headers => headers.all fun h =>
    h.toList.all (·.toNat < 128) && (h.toLower.splitOn "expires").length == 1)]
def parse (headers : List String) : List (List (String × Option String)) :=
  (headers.map pairs).filter (!·.isEmpty)

end NsHeaders.Right
