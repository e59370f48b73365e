package value

import "fmt"

// A worker's reply is a series of these marks, each followed by one value. A
// returned value has no mark. Of two statuses, the later stands.
const (
	markRaised    = '!' // (class, message)
	markWarning   = '#' // (class, message)
	markAfter     = '@' // the arguments afterwards
	markPanicked  = '%' // the message
	markMemory    = '^' // a detail
	markTooLarge  = '+' // a detail
	markOutside   = '?' // a detail
	markProbes    = '&' // bytes, or None where they would mislead
	markRefused   = '*' // the audit event
	markDeclined  = '-' // a detail
	markGarbled   = '=' // a detail
	markLeak      = '~' // the function that ran into the exception
	markNextStep  = ';' // no value
	markConstants = '$' // a list
)

var markStatuses = [256]Status{
	markPanicked: Panicked, markMemory: OutOfMemory, markTooLarge: TooLarge, markOutside: Outside, markRefused: Refused,
	markDeclined: Declined, markGarbled: Garbled,
}

// UnmarshalWire reads a worker's reply into an outcome that NewOutcomes made.
func (o *Outcome) UnmarshalWire(reply string) (err error) {
	r := o.Last()
	for reply != "" && err == nil {
		mark := reply[0]
		var v Value
		switch {
		case tagKinds[mark] != Invalid:
			r.Status = Returned
			r.Value, reply, err = Cut(reply)
		case mark == markRaised:
			r.Status = Raised
			r.Exception, reply, err = cutException(reply[1:])
		case mark == markNextStep:
			o.Steps, reply = append(o.Steps, Result{}), reply[1:]
			r = o.Last()
		case mark == markLeak:
			if v, reply, err = Cut(reply[1:]); v.Kind() == Str {
				r.Detail = v.Text()
			}
		case mark == markProbes:
			o.Feedback.probes, reply, err = Cut(reply[1:])
		case mark == markConstants:
			o.Feedback.constants, reply, err = Cut(reply[1:])
		case mark == markWarning:
			r.Warnings = append(r.Warnings, Exception{})
			r.Warnings[len(r.Warnings)-1], reply, err = cutException(reply[1:])
		case mark == markAfter:
			r.After, reply, err = Cut(reply[1:])
		case markStatuses[mark] != Skipped:
			r.Status = markStatuses[mark]
			if v, reply, err = Cut(reply[1:]); v.Kind() == Str {
				r.Detail = v.Text()
			}
		default:
			err = fmt.Errorf("unknown mark %q in a worker's reply", mark)
		}
	}
	if err == nil && r.Status == Skipped {
		return errMalformed
	}
	return err
}

func cutException(reply string) (Exception, string, error) {
	pair, rest, err := Cut(reply)
	if err != nil || pair.Kind() != Tuple || pair.Len() != 2 || pair.wire[headerSize] != tagStr {
		return Exception{}, "", errMalformed
	}
	class := first(pair.wire[headerSize:])
	return Exception{Class: class.Text(), Message: Value{pair.wire[headerSize+len(class.wire):]}}, rest, nil
}
