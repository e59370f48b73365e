// Package object lets an audit treat the makers and the methods of an object as models of functions. They are its
// members. The bridge gives the hidden state a value, so that a method is a function from a state and arguments to a
// result and a state. This package adds the two things that such a function lacks:
//
//   - Only the states that call sequences reach matter. A [Path] says how one is reached.
//   - Only what call sequences can see matters. An [Exposure] is a sequence that tells a wrong copy from the model.
//
// # A worked example
//
// Take a stack whose state is its list of items, and the statement that pop leaves one item fewer:
//
//	∀ self item after, pop.run self = .ok item after → after.length + 1 = self.length
//
// The variable self is drawn as the sequence `obj = list([1]); obj.append(2)`, and the model runs that to the state
// ([1, 2],). The clause then calls pop on that state, and length on it and on ([1],). CPython cannot be given a state,
// so it is asked for the path to each call, as in `obj = list([1]); obj.append(2); obj.pop(); obj.__len__()`.
//
// A wrong copy of pop may leave ([2],) in the place of ([1],). No clause is false of that. It is a witness only since
// one more obj.pop() returns 2 and not 1. Had it changed a field that no method shows, it would be no wrong copy.
//
// # Where things are
//
//	object.go     the members, and asking the model
//	path.go       following calls from state to state
//	drawn.go      sequences as the values of a clause's variables
//	cpython.go    asking CPython for the calls that a clause made
//	graph.go      the states that are known to be reached, and the calls that lead to them
//	survey.go     finding the first of those, and the samples of each member
//	aim.go        making a clause call a method on a given state
//	expose.go     telling states apart, and wrong copies from the model
//	wrong.go      making wrong states, and wrong copies that relabel states
package object
