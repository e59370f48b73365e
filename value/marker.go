package value

// A marker stands in an input or an outcome where a value would, and is no value that Python can hold. So no type
// contains one unless it says so.
const (
	omittedClass = "<omitted>"
	selfClass    = "<self>"
)

var (
	omitted = NewObject(omittedClass, NewNone())
	self    = NewObject(selfClass, NewNone())
)

// Omitted returns the marker of an argument that is left out. It keeps the arguments after it in their places.
func Omitted() Value { return omitted }

// Self returns the marker of an argument or a result that is the very object which is the input's first argument.
func Self() Value { return self }

// MayOmit reports whether the argument at an index may be Omitted, given those after it.
func MayOmit(params []Type, args []Value, i int) bool {
	if !params[i].Omissible {
		return false
	}
	later := params[i].OmittedWith
	if later == 0 || later >= len(args) || args[later] == omitted {
		return true
	}
	isStarred := !params[later].Omissible && !params[later].Optional
	return isStarred && args[later].Len() == 0
}
