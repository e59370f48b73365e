// Package bridge finds Lean models, builds them to native code, and runs each as one side of a trial.
//
// # From a file to an outcome
//
// Say that Abs.lean has this model:
//
//	@[model "abs"] def magnitude (n : Int) : Int := if n < 0 then -n else n
//
// Four calls run it. Errors are left out here.
//
//	lean, _ := bridge.New(ctx, bridge.Config{Lean: leanPath, Cache: cacheDir, Root: dir})
//	models, _ := lean.Load(ctx, filepath.Join(dir, "Abs.lean"))
//	side, _ := models[0].Start(ctx, 1<<30)
//	outcomes, _ := side.Answer(ctx, value.Request{Inputs: inputs, Timeout: time.Second})
//
// They do this, in order:
//
//  1. [New] checks the version of Lean. [Find] lists the files that may have models, by their text alone.
//  2. [Bridge.Load] has Lean compile the file. At the end of the file the LeanDiff library, which is in the directory
//     lean, writes a manifest: JSON with each model's types, options and C code. Each entry becomes a [Model]. Its
//     Params are Python's types, here one int, and inputs are drawn from them.
//  3. [Model.Start] compiles the C code to a shared object, and starts a process that loads it. That process is the
//     host, whose source is in the directory host.
//  4. [Side.Answer] converts each input from Python's values to Lean's, sends the batch to a host, and converts each
//     reply back. For the input (-3,) the outcome is 3. The two kinds of values differ only where the model has a
//     signature, or makes an object.
//
// Beside each model the library compiles an instrumented copy, which has probes at its branches and can switch on
// mutants. The copy tells what an input reached. The outcome always comes from the model itself, unless a mutant is
// asked for.
//
// # Statements
//
// An audit runs the statements about a model. [Index] knows which files may speak of the model, and [Index.Proofs]
// builds them together. Each [Statement] is split into a [Clause] for each conjunct, and [Proofs.Check] runs clauses
// in the same host. A [StandIn] can answer there in the model's place.
//
// # What is stored
//
// A [Sketch] has the digests that tie evidence and reviews to a model. An [Outline] has the sketches and claims of one
// file, and a [Basis] digests all that an audit depends on. Users have these on disk, so the texts that they are
// hashed from never change.
package bridge
