// Package anchor works out which of a model's answers the proven statements fix.
//
// A law is a clause that relates several calls, such as `f (n + 2) = f n + 4`. It is false of any change to one
// answer, and yet it fixes none: the other answers can change along with that one. So an answer counts as fixed only
// if it is anchored. That is, each wrong answer makes some case false, and every other call in that case is anchored.
//
// # A worked example
//
// Take that law on the natural numbers, and the base case `f 0 = 0`:
//
//	call  a wrong answer is false of     other calls  so it is
//	f 0   the base case                  none         anchored
//	f 2   the law, for n = 0             f 0          anchored
//	f 1   the law, for n = 1             f 3          anchored only if f 3 is
//	f 3   the law, for n = 1 and n = 3   f 1, or f 5  anchored only if one of those is
//
// No chain from f 1 ends in the base case, so f 1 is unanchored.
//
// # Induction
//
// A chain from f 1000000 would be too long to follow. But if any call is unanchored, then there is a simplest one, and
// all that are simpler than it are anchored. So while one call is examined, that is assumed of all simpler ones.
// Most calls are then settled in one step, as f 1000000 is by f 999998. [Graph.Suspects] takes that step for many
// calls at once. It goes on to some of the calls that it assumed, since the simplest unanchored one must be met.
//
// [Graph.Settle] takes one suspect further. It follows chains through calls that are less simple, as from gcd 2 5 to
// gcd 5 2 and on to gcd 2 1. If none ends, it gives the call a wrong answer, and changes other answers until the
// statements hold again. That can end in three ways:
//
//   - Nothing is false any more. The changed answers are a table: a second function that meets the statements.
//   - Every way to go on leads to a contradiction. That wrong answer is ruled out after all.
//   - The table keeps growing. The call is unanchored, and there is no second function to show for it.
//
// All of this rests on the cases that were tried, and on a few wrong answers for each call. It is a search, no proof.
package anchor
