// Package report shows the results of commands as text: with colour and a
// progress bar on a terminal, and as plain lines elsewhere.
package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Printer writes results to one stream, and progress and errors to another.
type Printer struct {
	out, log  io.Writer
	colour    bool
	hasScreen bool
	// err is the first failure to write a result.
	err error

	mu      sync.Mutex
	bar     *progressbar.ProgressBar
	barName string
}

// New returns a Printer. Out is io.Discard where the results go out as JSON instead.
func New(out, log io.Writer) *Printer {
	isScreen := func(w io.Writer) bool {
		file, ok := w.(*os.File)
		return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
	}
	return &Printer{out: out, log: log, colour: isScreen(out) && os.Getenv("NO_COLOR") == "", hasScreen: isScreen(log)}
}

// Err returns the first failure to write a result.
func (p *Printer) Err() error { return p.err }

// Verbatim writes text as it is.
func (p *Printer) Verbatim(text string) {
	if _, err := io.WriteString(p.out, text); p.err == nil {
		p.err = err
	}
}

// Linef writes a line of a result.
func (p *Printer) Linef(format string, args ...any) {
	p.Verbatim(printable(fmt.Sprintf(format, args...)) + "\n")
}

// Logf writes a line of progress, or an error.
func (p *Printer) Logf(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clearBar()
	_, _ = fmt.Fprintln(p.log, printable(fmt.Sprintf(format, args...))) // there is nowhere to report a failure
}

// printable keeps text from users and callables from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// ANSI's colours, in bold.
const (
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
)

// headline writes a coloured word, and then the rest of the line.
func (p *Printer) headline(colour, word, format string, args ...any) {
	if p.colour {
		word = "\x1b[" + colour + "m" + word + "\x1b[0m"
	}
	p.Verbatim(word + "  ")
	p.Linef(format, args...)
}

// maxField is how much of a value is shown. JSON has all of it.
const maxField = 400

// field writes a labelled line under a finding or a problem.
func (p *Printer) field(label, text string) {
	if len(text) > maxField {
		text = fmt.Sprintf("%s ... %s (%s characters; --json has all)", text[:maxField*3/4], text[len(text)-maxField/8:], number(len(text)))
	}
	p.Linef("    %-8s %s", label, strings.ReplaceAll(text, "\n", "\n           "))
}

func (p *Printer) table(rows [][]string) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Join(strings.Fields(cell), " ")
		}
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // it writes to memory
	}
	_ = columns.Flush()
	p.Verbatim(printable(text.String()))
}

func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}

// Building says that something is being built.
func (p *Printer) Building(what string) { p.Logf("building %s", what) }

// Testing moves the progress bar, where there is one.
func (p *Printer) Testing(name string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.hasScreen {
		return
	}
	if name != p.barName {
		p.clearBar()
	}
	if p.barName = name; p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(p.log), progressbar.OptionSetDescription(printable(name)),
			progressbar.OptionShowCount(), progressbar.OptionSetWidth(24), progressbar.OptionThrottle(50*time.Millisecond),
			progressbar.OptionSetPredictTime(false), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(min(done, total)) // a bar that cannot be drawn harms no result
}

// Untold returns an observer that shows progress, and no results.
func (p *Printer) Untold() runner.Observer { return untold{p} }

type untold struct{ *Printer }

func (u untold) Tested(*trial.Report) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.clearBar()
}

// Quiet returns an observer for many targets at once, which shows nothing.
func (p *Printer) Quiet() runner.Observer { return quiet{} }

type quiet struct{}

func (quiet) Building(string)          {}
func (quiet) Testing(string, int, int) {}
func (quiet) Tested(*trial.Report)     {}

func (p *Printer) clearBar() {
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}
