import Models.Ipv4

/-! `ipaddress.IPv4Address` accepts the three forms that its documentation lists, and no other. Each
address has just one spelling. -/

open LeanDiff

namespace Models.Ipv4

/-- A number in decimal, with no leading zero. -/
def decimal (n : Nat) : List Nat := (Nat.toDigits 10 n).map Char.toNat

/-- The four octets of an address, the most significant first. -/
def octetsOf (n : Nat) : List Nat := [n / 2 ^ 24, n / 2 ^ 16 % 256, n / 2 ^ 8 % 256, n % 256]

/-- An address in dotted notation. -/
def dotted (n : Nat) : List Nat := ['.'.toNat].intercalate ((octetsOf n).map decimal)

/-- Four decimal numbers from 0 to 255, with no leading zeros and with dots between them. -/
def isDotted (text : List Nat) : Bool :=
  let parts := text.splitOn '.'.toNat
  parts.length = 4 ∧ ∀ part ∈ parts, part ∈ (List.range 256).map decimal

/-- The argument, if it is a `str`. -/
def textOf? : Int ⊕ ByteArray ⊕ PyStr → Option PyStr
  | .inr (.inr text) => some text
  | _ => none

private theorem eq_of_textOf? {given : Int ⊕ ByteArray ⊕ PyStr} {text : PyStr}
    (isText : textOf? given = some text) : given = .inr (.inr text) := by
  rcases given with _ | _ | _ <;> cases isText
  rfl

private theorem decimal_octet : ∀ v < 256,
    (parseOctet (decimal v)).toOption = some v ∧ 46 ∉ decimal v ∧ 47 ∉ decimal v ∧
      decimal v = if v < 10 then [48 + v] else if v < 100 then [48 + v / 10, 48 + v % 10]
        else [48 + v / 100, 48 + v / 10 % 10, 48 + v % 10] := by
  decide +kernel

private theorem parseOctet_ok {octet : List Nat} {v : Nat} :
    parseOctet octet = .ok v ↔ v < 256 ∧ octet = decimal v := by
  constructor
  · fun_cases parseOctet octet <;> intro ok <;> try contradiction
    rename_i nonempty digits short noZero value small
    rw [← Except.ok.inj ok]
    clear ok
    have lt : value < 256 := by omega
    refine ⟨lt, ?_⟩
    rw [(decimal_octet _ lt).2.2.2]
    have eq : value = fromDigits 10 (octet.map (· - 48)) := rfl
    clear_value value
    match octet with
    | [] => contradiction
    | [a] =>
      simp [fromDigits] at digits eq
      rw [if_pos (by omega)]
      simp; omega
    | [a, b] =>
      simp [fromDigits] at digits noZero eq
      rw [if_neg (by omega), if_pos (by omega)]
      simp; omega
    | [a, b, c] =>
      simp [fromDigits] at digits noZero eq
      rw [if_neg (by omega), if_neg (by omega)]
      simp; omega
    | _ :: _ :: _ :: _ :: _ => simp at short
  · rintro ⟨lt, rfl⟩
    have := (decimal_octet v lt).1
    cases eq : parseOctet (decimal v) <;> simp_all [Except.toOption]

private theorem parseOctets_ok {octets : List (List Nat)} {values : List Nat} :
    octets.mapM parseOctet = .ok values ↔
      (∀ v ∈ values, v < 256) ∧ octets = values.map decimal := by
  induction octets generalizing values with
  | nil => cases values <;> simp [pure, Except.pure]
  | cons octet rest ih =>
    cases values with
    | nil =>
      cases first : parseOctet octet <;> cases others : rest.mapM parseOctet <;>
        simp [first, others, bind, Except.bind, pure, Except.pure]
    | cons v values =>
      rw [List.forall_mem_cons, List.map_cons, List.cons.injEq, and_and_and_comm, ← ih,
        ← parseOctet_ok]
      cases first : parseOctet octet <;> cases others : rest.mapM parseOctet <;>
        simp [first, others, bind, Except.bind, pure, Except.pure]

private theorem octetsOf_fromDigits {values : List Nat} (four : values.length = 4)
    (small : ∀ v ∈ values, v < 256) :
    fromDigits 256 values < 2 ^ 32 ∧ octetsOf (fromDigits 256 values) = values := by
  match values, four with
  | [a, b, c, d], _ =>
    simp [fromDigits, octetsOf] at small ⊢
    omega

private theorem address_values {text : PyStr} {values : List Nat} (four : values.length = 4)
    (small : ∀ v ∈ values, v < 256) (parts : text.codePoints.splitOn 46 = values.map decimal) :
    address (.inr (.inr text)) = .ok (fromDigits 256 values) := by
  have whole := List.intercalate_splitOn (xs := text.codePoints) 46
  have shape : 47 ∉ text.codePoints ∧ text.codePoints ≠ [] := by
    rw [← whole, parts]
    have noSlash := fun v mem => (decimal_octet v (small v mem)).2.2.1
    match values, four with
    | [a, b, c, d], _ => simpa using noSlash
  simp only [address, parseDotted, Char.reduceToNat, shape, parts, parseOctets_ok.2 ⟨small, rfl⟩]
  simp [four]

private theorem values_of_address {text : PyStr} {n : Nat}
    (returns : address (.inr (.inr text)) = .ok n) :
    n < 2 ^ 32 ∧ text.codePoints.splitOn 46 = (octetsOf n).map decimal := by
  simp only [address, parseDotted, raise, Char.reduceToNat] at returns
  repeat' split at returns
  all_goals cases returns
  rename_i four _ values ok
  obtain ⟨small, parts⟩ := parseOctets_ok.1 ok
  have := octetsOf_fromDigits (by simpa [parts] using four) small
  simp only [this, parts, and_self]

private theorem octetsOf_small {n : Nat} (fits : n < 2 ^ 32) : ∀ v ∈ octetsOf n, v < 256 := by
  simp [octetsOf]
  omega

/-- A text is accepted exactly when it is in dotted notation. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_accepts (given : Int ⊕ ByteArray ⊕ PyStr) (text : PyStr)
    (isText : textOf? given = some text) : (address given).isOk = isDotted text.codePoints := by
  rw [Bool.eq_iff_iff, isDotted, decide_eq_true_iff]
  simp only [eq_of_textOf? isText, Char.reduceToNat]
  constructor
  · cases returns : address (.inr (.inr text)) with
    | error e => nofun
    | ok n =>
      obtain ⟨fits, parts⟩ := values_of_address returns
      rw [parts, List.forall_mem_map]
      exact fun _ => ⟨rfl, fun v mem =>
        List.mem_map_of_mem (List.mem_range.2 (octetsOf_small fits v mem))⟩
  · rintro ⟨four, each⟩
    match parts : text.codePoints.splitOn 46, four with
    | [a, b, c, d], _ =>
      simp only [parts, List.forall_mem_cons, List.mem_map, List.mem_range] at each
      obtain ⟨⟨a, _, rfl⟩, ⟨b, _, rfl⟩, ⟨c, _, rfl⟩, ⟨d, _, rfl⟩, -⟩ := each
      rw [address_values (values := [a, b, c, d]) rfl (by simp [*]) parts]
      rfl

/-- A text that is accepted is the dotted notation of the result. So no two texts give the same
address. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_canonical (given : Int ⊕ ByteArray ⊕ PyStr) (text : PyStr) (n : Nat)
    (isText : textOf? given = some text) (returns : address given = .ok n) :
    n < 2 ^ 32 ∧ text.codePoints = dotted n := by
  obtain ⟨fits, parts⟩ := values_of_address (eq_of_textOf? isText ▸ returns)
  exact ⟨fits, by rw [dotted, ← parts]; exact (List.intercalate_splitOn 46).symm⟩

/-- Each address is read back from its dotted notation. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_dotted (n : Nat) (fits : n < 2 ^ 32) :
    address (.inr (.inr ⟨dotted n⟩)) = .ok n := by
  have small := octetsOf_small fits
  rw [address_values (text := ⟨dotted n⟩) rfl small (List.splitOn_intercalate 46
    (List.forall_mem_map.2 fun v mem => (decimal_octet v (small v mem)).2.1) (by simp [octetsOf]))]
  simp [fromDigits, octetsOf]
  omega

/-- An integer is accepted exactly when it fits into 32 bits, and is its own address. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_number (n : Int) :
    (address (.inl n)).toOption = if 0 ≤ n ∧ n < 2 ^ 32 then some n.toNat else none := by
  grind [address, Except.toOption]

/-- Bytes are accepted exactly when there are four. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_packed_accepts (packed : ByteArray) :
    (address (.inr (.inl packed))).isOk ↔ packed.size = 4 := by
  by_cases four : packed.size = 4 <;> simp [address, four, Except.isOk, Except.toBool]

/-- The bytes are the octets of the address, the most significant first. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")]
theorem address_packed (packed : ByteArray) (n : Nat)
    (returns : address (.inr (.inl packed)) = .ok n) :
    octetsOf n = packed.data.toList.map UInt8.toNat := by
  simp only [address, raise] at returns
  split at returns <;> cases returns
  exact (octetsOf_fromDigits (by omega) (List.forall_mem_map.2 fun c _ => c.toNat_lt)).2

/-- Whatever is no address raises `AddressValueError`. -/
@[property (promisedBy := "Doc/library/ipaddress.rst, IPv4Address")
  (counterexample := "given=10**4300")]
def RaisesAddressValueError : Prop :=
  ∀ (given : Int ⊕ ByteArray ⊕ PyStr) (e : PyErr),
    address given = .error e → e.cls = "AddressValueError"

/-- The exception is `AddressValueError`, except for an integer of over 4,300 digits. -/
@[property]
theorem address_raises (given : Int ⊕ ByteArray ⊕ PyStr) (e : PyErr)
    (raises : address given = .error e) :
    e.cls =
      if given.getLeft?.any (digitLimit ≤ ·.natAbs) then "ValueError" else "AddressValueError" := by
  rcases given with n | packed | text <;>
    simp only [address, parseDotted, badNumber, raise] at raises <;>
    (repeat' split at raises) <;> cases raises <;> simp [badText] <;> omega

theorem raisesAddressValueError_refuted : ¬RaisesAddressValueError := by
  intro claim
  have raises : address (.inl digitLimit) = .error (badNumber ">= 2**32" digitLimit) := by
    rw [address, if_neg (by omega), if_pos (by decide +kernel)]
  simpa [badNumber] using claim _ _ raises

end Models.Ipv4
