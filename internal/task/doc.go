// Package task turns models and their statements into a Lean repository with holes, and grades what fills them.
//
// A hole is the lines between two markers. Everything else is fixed text, which a solver may not change:
//
//	@[property]
//	theorem magnitude_nonneg (n : Int) : 0 ≤ magnitude n
//	-- BEGIN proof magnitude_nonneg
//	  := sorry
//	-- END proof magnitude_nonneg
//
// The task is the repository with its holes blank. The reference is the same with the author's own work in the holes,
// and a manifest. A submission is a task that a solver has filled in.
//
// # Exporting
//
// [Export] takes these steps:
//
//  1. The Lean program lean/Cut.lean sorts each command of the author's files: it stays as fixed text, or goes into a
//     hole for helpers, or is split into a signature and a hole for code or a proof.
//  2. The files that no hole and no model needs are dropped.
//  3. Both versions are built, and the reference is checked as a submission would be. Only then are they written.
//
// # Grading
//
// [Judge] trusts the reference alone, and takes these steps:
//
//  1. It puts the text of each of the submission's holes into the reference's own fixed text. A hole is refused, and
//     stays blank, if it has a forbidden word or its signature was edited.
//  2. It builds the result. A hole that Lean rejects is made blank, and the rest is built again.
//  3. The Lean program lean/Check.lean compares each statement with the reference's, and has the kernel replay each
//     proof. That gives each statement a [Standing].
//  4. For a task with holes for code, each model is run against CPython. [GradeSubmission] has trial.Run do that, and
//     turns its verdict into a standing.
//  5. The standings are added up to a [Grade].
package task
