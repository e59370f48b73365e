/-! The string function of the speed benchmark. -/

/-- `str.expandtabs`, from `unicode_expandtabs_impl` in `Objects/unicodeobject.c`. -/
def expandtabs (text : String) (size : Int) : String := Id.run do
  let mut out := ""
  let mut column := 0
  for c in text.toList do
    if c = '\t' then
      if size > 0 then
        let gap := size.toNat - column % size.toNat
        out := out.pushn ' ' gap
        column := column + gap
    else
      out := out.push c
      column := if c = '\n' ∨ c = '\r' then 0 else column + 1
  return out
