package task

import (
	"context"
	_ "embed"
	"fmt"
)

//go:embed lean/Check.lean
var checkProgram string

// checked is the kernel's word on a declaration that a task asks for. An empty Refusal accepts.
type checked struct {
	Name, Refusal string
	// HasSignature is set if it says what the reference's says, whatever its body.
	HasSignature bool
	Disputes     []struct{ Kind, Refusal string }
}

// check compares a build's declarations with the reference's, and replays them. Its keys are files and names.
func (t *task) check(ctx context.Context, reference, submission *build) (map[[2]string]checked, error) {
	var modules []map[string][]string
	var keys [][2]string
	for i, s := range t.sources {
		asked := s.holes(proofHole, codeHole)
		for _, name := range asked {
			keys = append(keys, [2]string{s.path, name})
		}
		modules = append(modules, map[string][]string{"reference": reference.oleans[i], "submission": submission.oleans[i], "asked": asked})
	}
	var reply []checked
	if err := submission.lean.Ask(ctx, checkProgram, nil, map[string]any{"modules": modules, "models": t.modelNames(), "withCode": t.Mode == Code}, &reply); err != nil {
		return nil, fmt.Errorf("the kernel's replay did not finish: %w\n  raise --timeout or --memory-mb", err)
	}
	if len(reply) != len(keys) {
		return nil, fmt.Errorf("the kernel's replay told of %d declarations, of %d", len(reply), len(keys))
	}
	all := map[[2]string]checked{}
	for i, key := range keys {
		all[key] = reply[i]
	}
	return all, nil
}
