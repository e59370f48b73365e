// Package audit tests the statements about a model. It runs them on CPython's answers, to see whether they are true,
// and on the answers of wrong copies of the model, to see whether they are hollow. It starts no process and writes
// no file.
//
// # A worked example
//
// Take a model of abs, and one theorem about it:
//
//	@[model "abs"] def magnitude (n : Int) : Int := if n < 0 then -n else n
//	@[property] theorem magnitude_nonneg (n : Int) : 0 ≤ magnitude n
//
// The bridge has split each statement into clauses, one for each conjunct, and compiled each clause into a program.
// Given a value for n, the program says whether the hypotheses were met, whether the clause held, and which calls of
// the model it made. Any of those calls can be given another answer than the model's. The audit needs no more of
// Lean than that, and reaches it through a [checker.Runner].
//
// First, [Auditor.Sample] has the model answer about a thousand inputs, the simplest first: 0 for 0, 1 for 1, 1 for
// -1, and so on. Statements start from these samples, and wrong answers are made from them.
//
// Second, [Auditor.Test] asks whether the statement is true of CPython. The clause becomes a side for [difftest.Run],
// which draws values for n and shrinks any that makes the clause false. On n = -3 the clause runs, and reports the call
// magnitude(-3) = 3. CPython is asked for abs(-3), and agrees, so the result stands. Had it answered otherwise, the
// clause would run again with CPython's answer put in. The inputs that met the hypotheses are kept.
//
// Third, [Auditor.Assess] asks whether a broken function would satisfy the statement too. This is mutation testing,
// with proven statements in the place of tests. A wrong copy is a function that differs from the model on some
// input. A clause catches it by being false on its answers:
//
//	wrong copy                       differs on    0 ≤ f n
//	returns its argument             -1            is false for n = -1: caught
//	takes 1 from the model's answer  0             is false for n = 0: caught
//	always returns 0                 1             holds on every input tried: it survives
//
// A survivor is a witness that the statement is hollow, and is reported with an input on which it differs:
//
//	no proven statement is false of a function that always returns 0
//	for abs(1) the model returns 1, and this returns 0
//
// Suppose that the author then proves `magnitude n = n ∨ magnitude n = -n`, but only for n < 1000. That catches every
// copy that is wrong throughout. So the audit also tries copies that are wrong on one input alone. On 5, the answers
// 6, 4 and -5 are all caught. On 4096, the answer 4097 is not, so that input is open. It is shrunk to the simplest
// open input, 1000, and the model with 1001 as its answer there is the witness.
//
// A law such as `magnitude (-n) = magnitude n` catches the answer 4097 too, and still fixes nothing: the answer to
// -4096 could be wrong as well. So where there are laws, the audit last asks whether each answer is anchored, which
// package anchor explains. For one that is not, it looks for a second function that meets all the statements.
//
// # What a pass means
//
// A witness is evidence that a reader can check. A pass only means that none of the wrong copies survived, and that
// every input that was sampled has an anchor. It is no proof that the statements determine the function.
//
// # Where things are
//
//	samples.go                      the first step
//	statement.go, clause.go         the second step
//	cpython.go, divergence.go       putting in CPython's answers, and noting where they are not the model's
//	members.go                      the same for an object's makers and methods, by call sequences
//	assignment.go                   the first inputs of a clause
//	unchecked.go, example           where the second step says nothing of CPython
//	assess.go, specification.go     the third step, and the problems that it reports
//	determined.go                   what is left of it once the statements are proven to allow only the model
//	allocation.go                   a MemoryError of which the model says nothing
//	checker                         running clauses, with the model's answers or with others
//	hollow                          the search for wrong copies
//	object                          the states that call sequences reach, and what those can see of them
//	anchor                          which answers laws fix
//	guess                           values for a clause's variables, where it computes the model's input
//	perturb                         making wrong answers out of right ones
//	fakeproofs                      models and clauses written in Go, for tests
package audit
