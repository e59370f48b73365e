package stage

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
	"unicode"

	"github.com/leandiff/leandiff/internal/protocol"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

const (
	// leastUnicodeTable is how many code points beyond Latin-1 make a table of Unicode. A codec's limits and
	// a calendar's years are fewer.
	leastUnicodeTable = 16
	// charRunsTimeout is far more than the half second that the interpreter takes to go through all code points.
	charRunsTimeout = time.Minute
)

// AddCharRuns asks the interpreter for the stage's Target.CharRuns, if its constants may be a table of Unicode.
func (s *Stage) AddCharRuns(ctx context.Context, start Starter) error {
	if !hasUnicodeTable(s.Target.Constants) {
		return nil
	}
	python, err := start(ctx, oracle.Config{Callable: protocol.CharRuns})
	if err != nil {
		return err
	}
	ignored := value.Call(value.NewText(value.Str, ""))
	outcomes, err := python.Answer(ctx, value.Request{Inputs: []value.Input{ignored}, Timeout: charRunsTimeout})
	if err != nil {
		return err
	}
	result := outcomes[0].Last()
	if result.Status != value.Returned {
		return fmt.Errorf("list the interpreter's classes of character: CPython %s", result)
	}
	return json.Unmarshal([]byte(result.Value.Text()), &s.Target.CharRuns)
}

func hasUnicodeTable(constants []value.Value) bool {
	codePoints := map[int64]bool{}
	add := func(n int64) {
		if unicode.MaxLatin1 < n && n <= unicode.MaxRune {
			codePoints[n] = true
		}
	}
	for _, constant := range constants {
		if n, isSmall := constant.Int64(); isSmall {
			add(n)
		}
		for _, char := range constant.Runes() {
			add(int64(char))
		}
	}
	return len(codePoints) >= leastUnicodeTable
}
