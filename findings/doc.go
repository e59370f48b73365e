// Package findings keeps what runs measure, in SQLite, and what people decide, as text. It also writes reproducers.
//
// A [Finding] is one cause of failure of a target. A [Store] holds findings with their history, each target's corpus,
// the [Evidence] that the ledger reads, and a [Sweep] in progress. All of it can be measured again, so the database
// is not committed. All of leandiff's SQL is here, and the schema changes only by a new file in migrations.
//
// A [Decision] is a YAML file that is committed: a record, a dismissal or a kept counterexample. Its [Origin] has the
// finding's target and input, so a fresh clone knows the finding again. People edit these files, so a [Draft] changes
// single keys and leaves the rest as it was.
//
// [Reproducer] turns a finding into a Python script that needs only the standard library, and that tells whether the
// fault is still there. [WriteRecord] puts that into a record.
package findings
