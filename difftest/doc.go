// Package difftest feeds two sides the same inputs, compares their outcomes, reduces the failures to one finding for
// each cause, and says whether the evidence is enough for a pass. It starts no process and stores nothing.
//
// The rest of this comment follows one input through [Run]. The target is a model of abs with two mistakes:
//
//	def abs (n : Int) : Int :=
//	  if n < -100 then n          -- the minus sign is missing
//	  else if n > 5000 then 5000  -- and so is any reason for this
//	  else n.natAbs
//
// # Drawing
//
// The inputs of earlier findings are replayed first (known.go). Then new ones are drawn in rounds of 500, from the
// types of the parameters or from a [Source] (supply.go). Say that one round holds -73914.
//
// Four rounds are in flight at once, so that both sides are busy (loop.go). Their results are taken in the order of
// drawing, and each steers later rounds. So one seed gives the same inputs however many jobs there are.
//
// # Comparing
//
// The round goes to the model first, and CPython gets only what is inside the model's domain (execution.go). The
// model answers -73914, and CPython 73914. The model's probes also say which way each test went: n < -100 was true.
//
// A judge, chosen once for the target (plan.go), turns the two outcomes into a fault. Here that is a divergence with
// the words "the result differs". The input, the two results and the fault together are called an execution.
//
// # Grouping
//
// A failed execution goes into the bucket for its fault (bucket.go). The input 88000 fails in the same words, so it
// lands in the same bucket, though its cause is the other mistake.
//
// When the drawing is over, each bucket is split into groups by fault localisation (group.go). An execution has
// features: the branches that it took, and traits of its input such as a minus sign. A feature's suspiciousness is the
// share of the inputs with that feature which failed. All that took the branch n < -100 failed, while many with a
// minus sign passed. So the branch is blamed, and the failures that took it become a group. The search is repeated on
// those that are left, and blames n > 5000.
//
// # Shrinking
//
// One member of each group is shrunk, by trying simpler inputs for as long as they show the same fault (shrink.go).
// Left alone, shrinking would slide from one cause to another that has simpler inputs. So a candidate must keep the
// blamed feature, and must not gain one that other failures are blamed on. Thus -73914 ends as -101, and 88000 as
// 5001. Groups that turn out to have one cause are merged.
//
// # Confirming
//
// The smallest input is run again, alone, in fresh processes and with ten times the timeout (confirm.go). If it fails
// there too, and in the same way each time, it becomes a [Finding]. If not, the failure depended on the time, on
// chance or on earlier calls, and it becomes a [Problem].
//
// # Weighing the evidence
//
// With no finding, the model may be right, or the inputs may have been too weak to show otherwise (evidence.go).
// A pass needs 50,000 distinct inputs that both sides answered, of which 1,000 returned a value, and at most one
// input in a hundred lost to a limit. A smaller domain passes if all of it was answered. Each shortfall is a [Problem].
// For example, a model that raises ValueError on all but 12 of 50,000 inputs, just as CPython does, has the
// problem too-few-values: what it computes has hardly been tested. It passes if those 12 seem to be all that there
// are, which package internal/saturation judges.
//
// A target may also have mutants, which are copies of the model with one mistake each (mutants.go). If no input tells
// a mutant from CPython, then the same mistake in the model would have passed too.
package difftest
