// Package build compiles Lean files, and the models in them, to native code.
//
// It calls lean and the C compiler itself, which takes half the time that Lake does. Say that Laws.lean imports
// Model.lean, which imports LeanDiff. A model in Laws.lean gets to run in these steps:
//
//  1. [Builder.Read] reads Laws.lean, finds its imports through the lakefile if there is one, and reads those. The
//     result is a [Module], whose Key is a hash of all that was read. Lean is not started, unless a lakefile.lean
//     must be translated.
//  2. [Builder.Manifest] builds the LeanDiff library and the host, and then has Lean compile Model.lean and Laws.lean.
//     It returns the manifest that the library wrote, which has the C code of each model.
//  3. [Builder.Link] compiles one model's C code and that of Model.lean into a shared object. It returns the command
//     that starts a host on it.
//
// Each step keeps its product in a cache, under a hash of what went into it, and does nothing if the product is there.
// So after an edit to Laws.lean, neither the library nor Model.lean is built again.
//
// [Builder.Replay] has the kernel check a compiled module again, and [Builder.Ask] runs a Lean program of ours.
package build
