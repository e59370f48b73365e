import LeanDiff
open LeanDiff

namespace ReservedKey.Right

/-- From `Morsel.isReservedKey` in `Lib/http/cookies.py`. -/
@[model "http.cookies.Morsel.isReservedKey" (examples := ["'Partitioned'"])
  (call := "lambda key: http.cookies.Morsel().isReservedKey(key)")]
def isReservedKey (key : String) : Bool :=
  ["expires", "path", "comment", "domain", "max-age", "secure", "httponly", "version", "samesite",
   "partitioned"].contains key.toLower

end ReservedKey.Right
