package generators

import "github.com/leandiff/leandiff/value"

// This file is for a caller that alters inputs before it runs them, as a class alters the fields of an instance.

// Replace puts another input in the place of one that Draw gave, so that Learn credits it to what made the first.
// It reports false if the other has been given already. Then neither is to be run.
func (s *Source) Replace(drawn, other value.Input) bool {
	from, hasOrigin := s.origins[&drawn.Steps[0]]
	delete(s.origins, &drawn.Steps[0])
	isNew := s.markGiven(other)
	if isNew && hasOrigin {
		s.origins[&other.Steps[0]] = from
	}
	return isNew
}

// Withdraw says that an input which Draw gave cannot be run. Later draws steer away from the like of it.
func (s *Source) Withdraw(drawn value.Input) {
	from := s.origins[&drawn.Steps[0]]
	delete(s.origins, &drawn.Steps[0])
	if s.guidance == nil {
		return
	}
	s.guidance.endings[unanswered]++
	if from.parent != nil {
		s.guidance.learnOfMutation(&Observation{Input: drawn}, from)
	}
}
