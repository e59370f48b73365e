import LeanDiff
open LeanDiff

namespace RequestUri.Copy1

def find (environ : PyDict String String) (key : String) : String := (environ.items.lookup key).getD ""

def need (environ : PyDict String String) (key : String) : Py String :=
  match environ.items.lookup key with
  | some value => pure value
  | none => raise "KeyError" s!"'{key}'"

def quote (safe path : String) : Py String := do
  if path.toList.any (·.toNat > 255) then raiseAny "UnicodeEncodeError"
  return String.join <| path.toList.map fun c =>
    if c.isAlphanum || ("_.-~" ++ safe).toList.contains c then c.toString
    else String.ofList ['%', (c.toNat / 16).digitChar.toUpper, (c.toNat % 16).digitChar.toUpper]

/-- From `request_uri` in `Lib/wsgiref/util.py`. -/
@[model "wsgiref.util.request_uri" (examples := ["{'wsgi.url_scheme': 'http', 'HTTP_HOST': 'a', 'PATH_INFO': '/b'},"])]
def requestUri (environ : PyDict String String) : Py String := do
  let scheme ← need environ "wsgi.url_scheme"
  let mut host := find environ "HTTP_HOST"
  if host == "" then
    host ← need environ "SERVER_NAME"
    let port ← need environ "SERVER_PORT"
    if port != (if scheme == "https" then "443" else "80") then host := host ++ ":" ++ port
  let script := find environ "SCRIPT_NAME"
  let root ← quote "/" (if script == "" then "/" else script)
  let path ← quote "/;=," (find environ "PATH_INFO")
  let url := scheme ++ "://" ++ host ++ root ++ (if script == "" then String.ofList (path.toList.drop 1) else path)
  return url

end RequestUri.Copy1
