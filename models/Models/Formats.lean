import LeanDiff

/-! What two readers of formats promise. -/

open LeanDiff

namespace Models

/-- The shapes of an ISO 8601 date that the documentation admits, with `0` for any digit. -/
def isoDateShapes : List String := ["0000-00-00", "00000000", "0000-W00-0", "0000W000", "0000-W00", "0000W00"]

/-- `date.fromisoformat` refuses a text that has none of those shapes. The code held to this is
`parse_isoformat_date` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.fromisoformat" (examples := ["'2019-12-04'", "'20191204'", "'2021-W01-1'"])
  (call := "lambda text: datetime.date.fromisoformat(text) and None")
  (promisedBy := "Doc/library/datetime.rst, date.fromisoformat")]
def refusesOtherDates (text : String) : Py Unit :=
  if isoDateShapes.contains (text.map fun c => if c.isDigit then '0' else c) then throw PyErr.undefined
  else raiseAny "ValueError"

/-- A binary property list gives back the floats that were put in. The code held to this is
`_BinaryPlistWriter` in `Lib/plistlib.py`. -/
@[model "plistlib.dumps"
  (call := "lambda items: plistlib.loads(plistlib.dumps(items, fmt=plistlib.FMT_BINARY))")
  (promisedBy := "Doc/library/plistlib.rst")]
def plistRoundTrip (items : List Float) : List Float := items

end Models
