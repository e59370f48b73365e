package instance

import (
	"context"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// lossesPerInput ends the drawing where a class has few instances, or hardly any that chance can find. At about 20 µs
// for each, the losses of a usual run then take 10 s.
const lossesPerInput = 10

// Source draws valid inputs, and never one twice.
type Source struct {
	maker     *Maker
	generator *generators.Source
	params    []value.Type
	// spare is how many more draws may be lost, because they were refused or were made into an earlier input.
	spare int
}

// Source returns the source of the valid inputs that are made of a generator's, of which about this many are wanted.
func (m *Maker) Source(generator *generators.Source, params []value.Type, wanted int) *Source {
	return &Source{maker: m, generator: generator, params: params, spare: lossesPerInput * wanted}
}

// Draw returns up to n new inputs. It returns none only when it can find no more.
func (s *Source) Draw(ctx context.Context, n int) ([]value.Input, error) {
	if s.maker == nil {
		return s.generator.Draw(n), nil
	}
	var valid []value.Input
	for len(valid) == 0 && (s.spare > 0 || s.generator.Enumerating()) {
		drawn := s.generator.Draw(n)
		if len(drawn) == 0 {
			break
		}
		all, err := s.maker.remake(ctx, drawn, mode{repairs: true})
		if err != nil {
			return nil, err
		}
		for i, made := range all {
			if s.takes(drawn[i], made) {
				valid = append(valid, made.input)
			}
		}
		s.maker.variety.add(drawn, valid)
		s.spare -= len(drawn) - len(valid)
	}
	return valid, nil
}

// takes tells the generator what was made of one of its inputs, and reports whether that is valid and new.
func (s *Source) takes(drawn value.Input, made remade) bool {
	switch {
	case made.input.Wire() == drawn.Wire():
		return true
	case made.fits(s.params):
		return s.generator.Replace(drawn, made.input)
	}
	s.generator.Withdraw(drawn)
	return false
}
