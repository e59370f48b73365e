import LeanDiff
open LeanDiff

namespace TimeIsoformat.Copy1

def pad (width n : Nat) : String :=
  let digits := Nat.toDigits 10 n
  String.ofList (List.replicate (width - digits.length) '0' ++ digits)

/-- From `datetime_time_isoformat_impl` in `Modules/_datetimemodule.c`. -/
@[model "datetime.time.isoformat"
  (call := "lambda h, m, s, us, spec: datetime.time(h, m, s, us).isoformat(spec)")]
def isoformat (h : Fin 24) (m s : Fin 60) (us : Fin 1000000) (spec : String) : Py String := do
  if spec.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  let spec := if spec != "auto" then spec else if us.val = 0 then "seconds" else "microseconds"
  let clock := s!"{pad 2 h}:{pad 2 m}:{pad 2 s}"
  if spec == "hours" then return pad 2 h
  if spec == "minutes" then return s!"{pad 2 h}:{pad 2 m}"
  if spec == "seconds" then return clock
  if spec == "microseconds" then return s!"{clock}.{pad 6 us}"
  raise "ValueError" "Unknown timespec value"

end TimeIsoformat.Copy1

namespace TimeIsoformat.Copy2

def pad (width n : Nat) : String :=
  let digits := Nat.toDigits 10 n
  String.ofList (List.replicate (width - digits.length) '0' ++ digits)

/-- From `datetime_time_isoformat_impl` in `Modules/_datetimemodule.c`. -/
@[model "datetime.time.isoformat"
  (call := "lambda h, m, s, us, spec: datetime.time(h, m, s, us).isoformat(spec)")]
def isoformat (h : Fin 24) (m s : Fin 60) (us : Fin 1000000) (spec : String) : Py String := do
  if spec.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  let spec := if spec != "auto" then spec else if us.val = 0 then "seconds" else "microseconds"
  let clock := s!"{pad 2 h}:{pad 2 m}:{pad 2 s}"
  if spec == "minutes" then return s!"{pad 2 h}:{pad 2 m}"
  if spec == "seconds" then return clock
  if spec == "milliseconds" then return s!"{clock}.{pad 3 (us.val / 1000)}"
  if spec == "microseconds" then return s!"{clock}.{pad 6 us}"
  raise "ValueError" "Unknown timespec value"

end TimeIsoformat.Copy2
