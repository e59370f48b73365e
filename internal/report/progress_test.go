package report_test

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/leandiff/leandiff/internal/report"
)

func TestAStepIsToldOnAPipeForAsLongAsItLasts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		observer := report.New(io.Discard, &log).ProgressOnly()
		observer.Testing("abs: building its statements", 0, 0)
		observer.Building("Abs.lean")
		time.Sleep(6 * time.Second)
		observer.Testing("abs: running the model", 0, 0)
		observer.Testing("abs", 1500, 50_000)
		time.Sleep(11 * time.Second)
		observer.Tested(nil)
		time.Sleep(time.Minute)
		const want = `abs: building its statements
building Abs.lean
building Abs.lean (5 s)
abs: running the model
abs: running the model (5 s, 1,500 of 50,000 inputs)
abs: running the model (10 s, 1,500 of 50,000 inputs)
`
		if log.String() != want {
			t.Errorf("got\n%swant\n%s", &log, want)
		}
	})
}

func TestAPlainRunIsQuietOnAPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		report.New(io.Discard, &log).Testing("abs", 1500, 50_000)
		time.Sleep(time.Minute)
		if log.Len() > 0 {
			t.Errorf("got %q", &log)
		}
	})
}
