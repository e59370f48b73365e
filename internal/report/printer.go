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
	"unicode"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Printer writes results to one stream, and progress and errors to another.
type Printer struct {
	out, log io.Writer
	// colour is set if out is a terminal that may have colour, and showsBar if log is a terminal.
	colour, showsBar bool
	// err is the first failure to write a result.
	err error

	// mu guards the progress bar and the log, which trials write to at the same time.
	mu      sync.Mutex
	bar     *progressbar.ProgressBar
	barName string
	// activity is nil unless an audit is under way. Testing and Building set it.
	activity *activity
}

// New returns a Printer. Out is io.Discard where the results go out as JSON instead.
func New(out, log io.Writer) *Printer {
	return &Printer{
		out:      out,
		log:      log,
		colour:   isTerminal(out) && os.Getenv("NO_COLOR") == "",
		showsBar: isTerminal(log),
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// Err returns the first failure to write a result.
func (p *Printer) Err() error { return p.err }

// Verbatim writes text as it is.
func (p *Printer) Verbatim(text string) {
	_, err := io.WriteString(p.out, text)
	if p.err == nil {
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
	p.logLine(fmt.Sprintf(format, args...))
}

// logLine is Logf for a caller that holds p.mu.
func (p *Printer) logLine(line string) {
	p.clearBar()
	_, _ = fmt.Fprintln(p.log, printable(line)) // there is nowhere to report a failure
	if p.activity != nil {
		p.activity.reminder.Reset(longestSilence)
	}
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

var verdictColours = map[trial.Verdict]string{
	trial.Pass: green, trial.Concerns: yellow, trial.Fail: red, trial.Error: red,
}

// verdictLine writes a verdict in capitals and in its colour, and then the rest of the line.
func (p *Printer) verdictLine(verdict trial.Verdict, format string, args ...any) {
	p.headline(verdictColours[verdict], strings.ToUpper(string(verdict)), format, args...)
}

// headline writes a coloured word, and then the rest of the line.
func (p *Printer) headline(colour, word, format string, args ...any) {
	if p.colour {
		word = "\x1b[" + colour + "m" + word + "\x1b[0m"
	}
	p.Verbatim(word + "  ")
	p.Linef(format, args...)
}

// maxField is how many characters of a value are shown. JSON has all of it.
const maxField = 400

// field writes a labelled line under a finding or a problem.
func (p *Printer) field(label, text string) {
	if runes := []rune(text); len(runes) > maxField {
		start, end := string(runes[:maxField*3/4]), string(runes[len(runes)-maxField/8:])
		text = fmt.Sprintf("%s ... %s (%s characters; --json has all)", start, end, number(len(runes)))
	}
	p.Linef("    %-8s %s", label, strings.ReplaceAll(text, "\n", "\n           "))
}

// table writes rows in aligned columns. It puts each cell on one line, in place.
func (p *Printer) table(rows [][]string) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = singleSpaced(cell)
		}
		_, _ = fmt.Fprintln(columns, strings.Join(row, "\t")) // it writes to memory
	}
	_ = columns.Flush()
	p.Verbatim(printable(text.String()))
}
