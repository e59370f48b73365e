import LeanDiff
open LeanDiff

namespace HopByHop.Copy1

def lower (c : Char) : Char := if c == '\u212a' then 'k' else c.toLower

/-- From `is_hop_by_hop` in `Lib/wsgiref/util.py`. -/
@[model "wsgiref.util.is_hop_by_hop"]
def isHopByHop (name : String) : Bool :=
  ["connection", "keep-alive", "proxy-authenticate", "proxy-authorization", "te",
   "transfer-encoding", "upgrade"].contains (name.map lower)

end HopByHop.Copy1
