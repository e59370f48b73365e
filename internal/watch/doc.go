// Package watch turns what Python workers see of CPython's lines, in Python and in C, into two things: feedback that
// guides the drawing, and a measure of which lines the inputs reached.
//
// A trial has one [Watch]. Each interpreter that it starts is attached as a [Session], which tells the workers what to
// watch and reads their reports. A worker reports a line once: with the first input that runs it there.
//
// # A worked example
//
//	26  def guess_scheme(environ):
//	29      if environ.get("HTTPS") in ('yes', 'on', '1'):
//	30          return 'https'
//	32      return 'http'
//
// The first input, {}, reaches lines 29 and 32. Its feedback gets
//
//   - a probe for each of the two, so that the input joins the corpus;
//   - their constants, "HTTPS", "yes", "on", "1" and "http", for the dictionary;
//   - a lead to line 30, since that follows a line which was reached. The lead has the constants of line 29.
//
// The generator spends effort on each lead, by putting its constants into its input, until some input has the probe
// of line 30. If none ever does, [Watch.Functions] lists that line as unreached.
//
// C is treated in the same way. Its lines and constants come from package native, and Python's from the worker.
//
// # What is left out
//
// Any call runs much of the interpreter's plumbing, such as its allocator. That gives no feedback, and its C is only
// measured if it is cited; plumbing.go says what it is. Feedback depends only on the reports of one lane, and never on
// another's, so one seed gives the same inputs at any number of jobs.
package watch
