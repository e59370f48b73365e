package value

import "fmt"

// A worker's reply is a series of these marks, each followed by one value. A
// returned value has no mark. Of two statuses, the later stands. For example, a
// call that warns and returns None is None, '#', and the warning's pair.
// docs/protocol.md says which worker sends which.
const (
	markRaised    = '!' // (class, message)
	markInstance  = ':' // that exception, as an instance of a Pyclass
	markWarning   = '#' // (class, message)
	markAfter     = '@' // the arguments afterwards
	markLeak      = '~' // the function that ran into the exception
	markNextStep  = ';' // no value
	markProbes    = '&' // bytes, or None where they would mislead
	markConstants = '$' // a list
	markLeads     = '/' // a list of (site, distance, constants)

	// Each of these sets a status, and has a detail or None.
	markPanicked = '%'
	markMemory   = '^'
	markTooLarge = '+'
	markOutside  = '?'
	markRefused  = '*'
	markDeclined = '-'
	markGarbled  = '='
)

var markStatuses = [256]Status{
	markPanicked: Panicked,
	markMemory:   OutOfMemory,
	markTooLarge: TooLarge,
	markOutside:  Outside,
	markRefused:  Refused,
	markDeclined: Declined,
	markGarbled:  Garbled,
}

// UnmarshalWire reads a worker's reply into an outcome that NewOutcomes made.
func (o *Outcome) UnmarshalWire(reply string) error {
	for reply != "" {
		rest, err := o.readPart(reply)
		if err != nil {
			return err
		}
		reply = rest
	}
	if o.Last().Status == Skipped {
		return errMalformed
	}
	return nil
}

// readPart reads the first mark of a reply and its value, and returns the rest.
func (o *Outcome) readPart(reply string) (rest string, err error) {
	result := o.Last()
	mark := reply[0]
	if tagKinds[mark] != Invalid {
		result.Status = Returned
		result.Value, rest, err = Cut(reply)
		return rest, err
	}
	rest = reply[1:]
	switch mark {
	case markRaised:
		result.Status = Raised
		result.Exception, rest, err = cutException(rest)
	case markInstance:
		result.Exception.Instance, rest, err = Cut(rest)
	case markWarning:
		var warning Exception
		warning, rest, err = cutException(rest)
		result.Warnings = append(result.Warnings, warning)
	case markAfter:
		result.After, rest, err = Cut(rest)
	case markLeak:
		rest, err = result.cutDetail(rest)
	case markNextStep:
		o.Steps = append(o.Steps, Result{})
	case markProbes:
		rest, err = o.Feedback.cutProbes(rest)
	case markConstants:
		o.Feedback.constants, rest, err = Cut(rest)
	case markLeads:
		o.Feedback.leads, rest, err = Cut(rest)
	default:
		if markStatuses[mark] == Skipped {
			return "", fmt.Errorf("unknown mark %q in a worker's reply", mark)
		}
		result.Status = markStatuses[mark]
		rest, err = result.cutDetail(rest)
	}
	return rest, err
}

// cutProbes reads probes, which are added to any that the reply has had so far.
func (f *Feedback) cutProbes(reply string) (rest string, err error) {
	probes, rest, err := Cut(reply)
	if f.probes.Kind() == Bytes && probes.Kind() == Bytes {
		probes = NewText(Bytes, f.probes.Text()+probes.Text())
	}
	f.probes = probes
	return rest, err
}

// cutDetail reads a value, which becomes the detail if it is a Str.
func (r *Result) cutDetail(reply string) (rest string, err error) {
	detail, rest, err := Cut(reply)
	if detail.Kind() == Str {
		r.Detail = detail.Text()
	}
	return rest, err
}

// cutException reads the pair (class, message). Many inputs raise, so it does without Items, which allocates.
func cutException(reply string) (Exception, string, error) {
	pair, rest, err := Cut(reply)
	if err != nil || pair.Kind() != Tuple || pair.Len() != 2 {
		return Exception{}, "", errMalformed
	}
	items := pair.wire[headerSize:]
	class := first(items)
	if class.Kind() != Str {
		return Exception{}, "", errMalformed
	}
	message := Value{wire: items[len(class.wire):]}
	return Exception{Class: class.Text(), Message: message}, rest, nil
}
