// Package generators turns types into inputs, and inputs into simpler or nearby ones. It does no I/O.
//
// A [Source] is a coverage-guided fuzzer over typed Python values. Its caller
// takes a round of inputs with [Source.Draw], runs them, and says what came of each
// with [Source.Learn]. When one fails, [Shrink] finds the simplest that fails too.
//
// # A worked example
//
// Take a model of this function, which has a mistake in its last line:
//
//	def check(name: str, size: int):
//	    if not name.startswith("tmp"): raise ValueError("bad name")
//	    if size + 56 == 123456: ...
//
// Uniform random values would never get there. A Source does, in these steps.
//
// Drawing. After the user's examples, the first inputs come from the types alone.
// Numbers lean to edges such as 0 and 2**63. Each input has its own swarm
// configuration, which is a size and a few enabled characters, so that its values
// resemble each other. Nearly all of these inputs raise, as ('b0b', -1) does.
//
// The dictionary. The constants of the code under test, here "tmp", 56 and 123456,
// are kept in a dictionary. A mutation operator is a small random edit, and some
// of them use it. One inserts a word, and makes ('tmpb0b', -1).
//
// The corpus. That input takes a branch that none took before, so it joins the
// corpus, which holds the inputs that later mutations start from. What an input
// can reach, be it a probe in the model or a kind of outcome, is called a feature.
//
// The power schedule. Effort is shared out among features, and not among inputs,
// with more for the rare ones. So the one input that got past the first line is
// mutated at least as often as all those that did not. While few inputs return,
// the schedule also prefers those that do, and the operators that keep them so.
//
// Comparison distance. The second line's probe reports that it compared 55 with
// 123456. Any input that brings the two nearer joins the corpus, and one operator
// moves a number by just the distance that is left. It makes ('tmpb0b', 123400),
// which fails.
//
// Shrinking. Each shrink pass offers simpler inputs of one sort: with a run of
// characters deleted, or with a number lowered. One that still fails takes the
// input's place, until no pass helps. That leaves ('tmp', 123400).
//
// # Branches that the model leaves out
//
// Now say that the model has no trace of this line of CPython:
//
//	if name.partition(".")[0] in ("NUL", "AUX"): ...
//
// CPython's side tells of each line once, with the first input that reaches it. An input
// that is the first to reach any is a discovery, and is mutated with the constants of those
// lines. A first call reaches hundreds, so they are not features, which would crowd out the model's.
//
// Leads. With the line come its constants, and the site of the line after it. That is a
// [value.Lead]. Up to 60% of all inputs are made for leads, and the one that has had the
// least effort is next. An input counts for less effort if the lead is near the callable,
// has words or a table, or is still unreached.
//
// Plans. Each constant is first put at each place of the input that gave the lead, the
// likeliest first. From ('b0b', -1) that makes ('NUL', -1), ('NUL.a', -1) and ('b0bNUL', -1).
// In between, constants are combined at random: one in each of two arguments, one under
// a key that is another, or a prefix with digits and a terminator.
//
// Following up. If an edit makes a discovery, the constants nearby are then tried right after
// that edit, and it is repeated. If the discovery raised, the rest of it is simplified until it returns.
//
// Layouts. A branch may need several numbers at the ends of their ranges, and name none of
// them. So the range of each number in a valid input is learned from those like it that return,
// and inputs are made at those ends: ('9999-W52-7',), from the example ('2021-W10-7',).
//
// # Boundaries
//
// Say that the model counts the name's characters with fuel for 10,000. No comparison asks for such a length, so
// nothing above would make one. With [Config.Boundaries], the second half of a run also goes through a fixed list:
// lengths past the model's numbers, huge ints in every place, deep nests, and the edges of tables. They take
// their turns beside the power schedule, and the oversized ones are never mutated.
//
// # Trees
//
// A member of a [value.Recursion] is a tree. It is drawn by constructor, as a bush or as a chain. A third of its
// mutations replace, wrap, hoist or splice a subtree, and shrinking hoists first. The tree.go of each package has more.
//
// # Other sources of inputs
//
// A domain that is not much larger than the run is enumerated. Every text that is
// one edit from an example is tried in turn. A [Grammar] derives valid texts. Where
// there is no model to give types, [TypesOf] infers them from the examples, and
// [WithWrongTypes] and [WithHostiles] widen them. Once many inputs with some [Trait]
// have failed, fewer are made, which leaves room for a second cause to show.
//
// # What holds of every input
//
// Each is well formed, as [value.Type.Contains] defines that, and the parameters
// accept it. The only exceptions are an example, which is given whatever it is,
// and what a mutation leaves of such an example. No edit changes the text of code.
// The same configuration and the same calls give the same inputs.
//
// # Where things are
//
//	source.go         rounds, and the choice between examples, chance and enumeration
//	schedule.go       the power schedule: how one random input is made
//	guidance.go       what is learned from one outcome, into coverage.go, corpus.go and avoidance.go
//	discovery.go      what is learned of CPython's side
//	lead.go           one lead and its cost; leads.go shares out effort, and pursue.go makes an input for one
//	layouts.go        which layouts are kept, and for how long
//	boundaries.go     when the boundary inputs are due; internal/boundary makes them
//	internal/draw     values from types, the plain ones by gofuzz
//	internal/mutate   the mutation operators, the dictionary, and the planting of constants
//	internal/shrink   the shrink passes, and the order of simplicity
//	internal/domain   what those four ask about types, and enumeration
//	internal/gentest  random types, and the check of well-formedness, for tests
package generators
