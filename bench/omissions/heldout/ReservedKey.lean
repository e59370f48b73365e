import LeanDiff
open LeanDiff

namespace ReservedKey.Copy1

/-- From `Morsel.isReservedKey` in `Lib/http/cookies.py`. -/
@[model "http.cookies.Morsel.isReservedKey"
  (call := "lambda key: http.cookies.Morsel().isReservedKey(key)")]
def isReservedKey (key : String) : Bool :=
  ["expires", "path", "comment", "domain", "max-age", "secure", "httponly", "version", "samesite"].contains key.toLower

end ReservedKey.Copy1
