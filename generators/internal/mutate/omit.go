package mutate

import "github.com/leandiff/leandiff/value"

// toggleOmitted leaves out one of the arguments that have a default, or draws one that was left out.
func (m *Mutator) toggleOmitted() bool {
	var omissible []int
	for i := range m.Args {
		if m.Params[i].Omissible {
			omissible = append(omissible, i)
		}
	}
	if len(omissible) == 0 {
		return false
	}
	i := pick(m, omissible)
	if m.Args[i] == value.Omitted() {
		return m.setArg(i, m.Value(&m.Params[i], 0))
	}
	if !value.MayOmit(m.Params, m.Args, i) {
		return false
	}
	m.Args[i] = value.Omitted()
	return true
}
