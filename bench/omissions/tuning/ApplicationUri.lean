import LeanDiff
open LeanDiff

namespace ApplicationUri.Copy1

def find (environ : PyDict String String) (key : String) : String := (environ.items.lookup key).getD ""

def need (environ : PyDict String String) (key : String) : Py String :=
  match environ.items.lookup key with
  | some value => pure value
  | none => raise "KeyError" s!"'{key}'"

def quote (path : String) : Py String := do
  if path.toList.any (·.toNat > 255) then raiseAny "UnicodeEncodeError"
  return String.join <| path.toList.map fun c =>
    if c.isAlphanum || "_.-~/".toList.contains c then c.toString
    else String.ofList ['%', (c.toNat / 16).digitChar.toUpper, (c.toNat % 16).digitChar.toUpper]

/-- From `application_uri` in `Lib/wsgiref/util.py`. -/
@[model "wsgiref.util.application_uri" (examples := ["{'wsgi.url_scheme': 'http', 'SERVER_NAME': 'a', 'SERVER_PORT': '80'},"])]
def applicationUri (environ : PyDict String String) : Py String := do
  let scheme ← need environ "wsgi.url_scheme"
  let mut host ← need environ "SERVER_NAME"
  let port ← need environ "SERVER_PORT"
  if port != (if scheme == "https" then "443" else "80") then host := host ++ ":" ++ port
  let script := find environ "SCRIPT_NAME"
  let path ← quote (if script == "" then "/" else script)
  return scheme ++ "://" ++ host ++ path

end ApplicationUri.Copy1

namespace ApplicationUri.Copy2

def find (environ : PyDict String String) (key : String) : String := (environ.items.lookup key).getD ""

def need (environ : PyDict String String) (key : String) : Py String :=
  match environ.items.lookup key with
  | some value => pure value
  | none => raise "KeyError" s!"'{key}'"

/-- From `application_uri` in `Lib/wsgiref/util.py`. -/
@[model "wsgiref.util.application_uri" (examples := ["{'wsgi.url_scheme': 'http', 'SERVER_NAME': 'a', 'SERVER_PORT': '80'},"])]
def applicationUri (environ : PyDict String String) : Py String := do
  let scheme ← need environ "wsgi.url_scheme"
  let mut host := find environ "HTTP_HOST"
  if host == "" then
    host ← need environ "SERVER_NAME"
    let port ← need environ "SERVER_PORT"
    if port != (if scheme == "https" then "443" else "80") then host := host ++ ":" ++ port
  let path := "/"
  return scheme ++ "://" ++ host ++ path

end ApplicationUri.Copy2
