package finder

import (
	"github.com/leandiff/leandiff/internal/gap"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// InAssumptions returns a gap for each callee that a model can reach, whether or not any input has called it.
func InAssumptions(model *bridge.Model) (gaps []gap.Gap) {
	for _, callable := range model.Sketch.Callees {
		text := model.Name + " assumes " + callable + ", for which CPython answers"
		gaps = append(gaps, gap.Gap{Kind: gap.Assumed, Text: text})
	}
	return gaps
}
