version: 1
function: fractions.Fraction.__hash__
model: Models.Fraction.hash
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with __hash__ and _hash_algorithm in 3.15.1''s fractions.py: the inverse or 314159, the two nested int hashes as remainders, the sign, and -1 to -2. I had no C for long_invmod, but euclid is proven to give the inverse, which is unique. The statements are the documented rule, h*den = num modulo 2^61-1 and the negation for a negative value, and do not mention Euclid. Agreement with the hash of an equal int, float or Decimal is not stated as such. 64-bit builds only; the lru_cache and subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:14.354213044Z
audit: pass
covers: 2c8dc47a0e218ea8
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
