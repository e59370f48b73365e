package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/wrongcopy"
)

// mutants times a run after an edit, with mutants and without. What they add is shared among them.
func (b *bench) mutants() error {
	heading("What mutants cost, after an edit:",
		"Model", "Killed", "A rebuild and run", "With mutants", "For each mutant", "Share of a rebuild")
	dir := filepath.Join(b.scratch, "mutants")
	if err := wrongcopy.CopyWorkspace(dir, "models"); err != nil {
		return err
	}
	for _, subject := range []struct{ callable, module string }{
		{"math.isqrt", "Int"}, {"bisect.bisect_left", "Bisect"}, {"str.splitlines", "Str"}, {"bytes.fromhex", "Bytes"},
	} {
		path := filepath.Join(dir, "Models", subject.module+".lean")
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		var document struct {
			Targets []struct{ Mutants struct{ Total, Killed int } }
		}
		after := func(flags ...string) func(int) (time.Duration, error) {
			return func(int) (time.Duration, error) {
				// Every definition gets a new name, so no cache has its code.
				namespace := fmt.Sprintf(" Models.Edit%d\n", time.Now().UnixMicro())
				renamed := strings.ReplaceAll(string(source), " Models\n", namespace)
				if err := os.WriteFile(path, []byte(renamed), 0o644); err != nil {
					return 0, err
				}
				start := time.Now()
				args := append([]string{b.leandiff, "run", "--json", subject.callable}, flags...)
				output, err := command(dir, args...).Output()
				if err != nil {
					return 0, fmt.Errorf("%w\n%s", err, output)
				}
				return time.Since(start), json.Unmarshal(output, &document)
			}
		}
		times, err := medians(after(), after("--mutants"))
		if err != nil {
			return err
		}
		counts := document.Targets[0].Mutants
		each := (times[1] - times[0]) / time.Duration(counts.Total)
		row(subject.callable, fmt.Sprintf("%d of %d", counts.Killed, counts.Total),
			seconds(times[0]), seconds(times[1]), each.Round(time.Millisecond).String(),
			b.goal(each*10 <= times[0], "%.1f%%", 100*each.Seconds()/times[0].Seconds()))
	}
	return nil
}
