package report

import (
	"time"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/schollz/progressbar/v3"
)

// Building says that something is being built.
func (p *Printer) Building(what string) { p.Logf("building %s", what) }

// Testing moves the progress bar, where there is one.
func (p *Printer) Testing(name string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.showsBar {
		return
	}
	if name != p.barName {
		p.clearBar()
	}
	p.barName = name
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.log),
			progressbar.OptionSetDescription(printable(name)),
			progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(24),
			progressbar.OptionThrottle(50*time.Millisecond),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(min(done, total)) // a bar that cannot be drawn harms no result
}

// ProgressOnly returns an observer that shows progress, and no results.
func (p *Printer) ProgressOnly() runner.Observer { return progressOnly{p} }

type progressOnly struct{ *Printer }

func (o progressOnly) Tested(*trial.Report) { o.endProgress() }

// Quiet returns an observer for many targets at once, which shows nothing.
func (p *Printer) Quiet() runner.Observer { return quiet{} }

type quiet struct{}

func (quiet) Building(string)          {}
func (quiet) Testing(string, int, int) {}
func (quiet) Tested(*trial.Report)     {}

// endProgress takes the progress bar off the terminal, so that a result can be written there.
func (p *Printer) endProgress() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clearBar()
}

// clearBar is endProgress for a caller that holds p.mu.
func (p *Printer) clearBar() {
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
