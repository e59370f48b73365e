package judge

import "github.com/leandiff/leandiff/value"

// The id of a finding is hashed from its Kind and from Fault.String, and users have stored those ids. So every text
// in this package that goes into a Fault's Kind, Cause or Where must stay exactly as it is.

// Kind says who a fault suspects.
type Kind string

// The kinds of fault. All but KindStall become the difftest.Kind of the same name, which explains them.
const (
	KindDivergence Kind = "divergence"
	KindModelFault Kind = "model-fault"
	KindPromise    Kind = "promise"
	KindCrash      Kind = "crash"
	KindHang       Kind = "hang"
	KindLeak       Kind = "leak"
	KindTwin       Kind = "twin"
	KindProperty   Kind = "property"
	KindAllocator  Kind = "allocator"
	// KindStall is for a model that did not answer a large input that CPython did. That
	// may be an endless loop or mere slowness, so it is no finding, and yet rules out a pass.
	KindStall Kind = "stall"
)

// The causes that other rules ask about.
const (
	causeHang        = "CPython does not return"
	causeLoop        = "the model does not return"
	causeStall       = "the model does not answer a large input"
	causeWrongType   = "the twins differ on an argument of a wrong type or size"
	causeSystemError = "CPython raises SystemError"
)

// Fault is how an input failed. The zero Fault is none.
type Fault struct {
	Kind Kind
	// Cause says what went wrong, in words that do not depend on the input.
	Cause string
	// Aspect is the part in which two answers differ. It is 0 where one side misbehaved, as in a crash.
	Aspect value.Aspect
	// Where names the operation of a call sequence that showed the fault, or the function of a script.
	Where string
}

// Found reports whether there is a fault.
func (f Fault) Found() bool { return f != Fault{} }

// String returns the words that name a finding's cause.
func (f Fault) String() string {
	if f.Where != "" {
		return "in " + f.Where + ", " + f.Cause
	}
	return f.Cause
}

// IsDifference reports whether the fault lies in how two answers compare, and not in how one side ended.
func (f Fault) IsDifference() bool { return f.Aspect != 0 }

// IsTimeout reports whether the fault is that a side did not return. A longer wait may prove it wrong.
func (f Fault) IsTimeout() bool {
	return f.Cause == causeHang || f.Cause == causeLoop || f.Cause == causeStall
}

// IsMinor reports whether twins differ only on an argument that neither is meant for.
func (f Fault) IsMinor() bool { return f.Cause == causeWrongType }

// IsSpecific reports whether the fault's words name one cause, so that its failures need no more telling apart.
// They do if they name a statement, an operation or the function that leaked. All wrong types count as one cause.
func (f Fault) IsSpecific() bool {
	namesFunction := f.Kind == KindLeak && f.Cause != causeSystemError
	return f.Kind == KindProperty || f.Where != "" || namesFunction || f.IsMinor()
}

// Phrase says what a side did, to follow its name in a sentence: "returns 1", "raises KeyError('a')".
func Phrase(result value.Result) string {
	if result.Status == value.Returned {
		return "returns " + result.String()
	}
	return result.String()
}
