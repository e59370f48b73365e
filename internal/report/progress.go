package report

import (
	"fmt"
	"time"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/schollz/progressbar/v3"
)

// longestSilence is how long a step may go on with no word of it. After much longer, people take it for a hang.
const longestSilence = 5 * time.Second

// activity is a step that is under way. An audit has steps, and a plain run has none, so that stays quiet on a pipe.
type activity struct {
	// text says what is being done, and count how far that has got, if it is known.
	text, count string
	start       time.Time
	// reminder fires once nothing has been shown for longestSilence.
	reminder *time.Timer
}

// Building says that something is being built.
func (p *Printer) Building(what string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.activity != nil {
		p.begin("building " + what)
		return
	}
	p.logLine("building " + what)
}

// Testing says that a step begins, if total is 0. Otherwise it moves the progress bar, where there is one.
func (p *Printer) Testing(name string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if total == 0 {
		p.begin(name)
		return
	}
	if p.activity != nil {
		p.activity.count = fmt.Sprintf(", %s of %s inputs", number(min(done, total)), number(total))
	}
	if p.showsBar {
		p.moveBar(name, done, total)
	}
}

// begin writes a line for a step, and has more follow for as long as it lasts. The caller holds p.mu.
func (p *Printer) begin(text string) {
	p.endActivity()
	a := &activity{text: text, start: time.Now()}
	a.reminder = time.AfterFunc(longestSilence, func() { p.remind(a) })
	p.activity = a
	p.logLine(text)
}

func (p *Printer) remind(a *activity) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.activity == a {
		p.logLine(fmt.Sprintf("%s (%.0f s%s)", a.text, time.Since(a.start).Seconds(), a.count))
	}
}

// endActivity stops the reminders. The caller holds p.mu.
func (p *Printer) endActivity() {
	if p.activity != nil {
		p.activity.reminder.Stop()
		p.activity = nil
	}
}

// moveBar shows a count on the terminal. The caller holds p.mu.
func (p *Printer) moveBar(name string, done, total int) {
	if p.activity != nil {
		p.activity.reminder.Reset(longestSilence)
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

// endProgress ends the step, and takes the progress bar off the terminal, so that a result can be written there.
func (p *Printer) endProgress() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endActivity()
	p.clearBar()
}

// clearBar takes the progress bar off the terminal. The caller holds p.mu.
func (p *Printer) clearBar() {
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
