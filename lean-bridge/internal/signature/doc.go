// Package signature reads a model's `signature` option, and converts between the Python values that it names and
// those that the model's Lean types stand for.
//
// Without a signature, a model's List Nat is a Python list of ints. Say that a model has the Lean type
// List Nat → List Char and the signature "bytes -> str". [New] then takes two steps:
//
//  1. It parses the text into an annotation for each argument and one for the result.
//  2. It pairs each annotation with the type that Lean's stands for, which gives a view: a Python type, and a
//     conversion in each direction. Here list[int] is viewed as bytes, and a list of characters as str. Views of
//     containers and unions are made from views of their parts.
//
// Inputs are drawn from [Signature.Params], which here has bytes. [Signature.ToLean] turns the input b'hi' into
// [104, 105] for the model, and [Signature.Result] turns its result ['h', 'i'] into 'hi' for the comparison.
//
// In this package, "Lean's" type or value is the Python one that the Lean type stands for with no signature.
package signature
