import LeanDiff

/-! Greatest common divisors, and the sign of a float. -/

open LeanDiff

namespace Models.Math

/-- Euclid's algorithm, from `_PyLong_GCD` in `Objects/longobject.c`. Lehmer's steps, which take
several of these at once on long numbers, are left out. -/
def euclid (a b : Nat) : Nat := if _zero : b = 0 then a else euclid b (a % b)
termination_by b
decreasing_by exact Nat.mod_lt _ (by omega)

/-- `math.gcd`, from `math_integer_gcd_impl` in `Modules/mathintegermodule.c` (`Modules/mathmodule.c`
before 3.15). The fast path for two arguments is left out. -/
@[model "math.gcd" (call := "lambda integers: math.gcd(*integers)")]
def gcd : List Int → Nat
  | [] => 0
  | first :: rest => rest.foldl (fun g n => if g = 1 then g else euclid g n.natAbs) first.natAbs

/-- `math.copysign`, from `math_copysign` in `Modules/mathmodule.c`, which calls C's `copysign`. Each
float is given as its 64 bits, since Lean's `Float` hides the sign and the payload of a NaN. -/
@[model "math.copysign"
  (call := "lambda x, y: struct.unpack('Q', struct.pack('d', math.copysign(*struct.unpack('2d', struct.pack('2Q', x, y)))))[0]")
  (examples := ["0x3ff << 52, 1 << 63", "0xfff << 52, 0", "0x3ff << 52, 0xfff8 << 48", "0xfff0000000000001, 1"])]
def copySign (x y : BitVec 64) : BitVec 64 := BitVec.cons y.msb (x.setWidth 63)

end Models.Math
