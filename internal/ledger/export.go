package ledger

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/coverage"
)

// ownReviewPrefix starts the reason of each review that an export writes, so that a later one can take it back.
const ownReviewPrefix = "leandiff: "

// withdrawal matches what withdraw puts ahead of a note.
var withdrawal = regexp.MustCompile(`(?s)^withdrawn: modelled \((.*?)\) with no settled model in leandiff(?:; |$)`)

// Export writes a whole ledger as coverage tables. It changes those that the scope was read from.
func (l *Ledger) Export(dir string) error {
	tables := cmp.Or(l.scope.tables, &coverage.Tables{})
	if err := tables.ReadReviews(); err != nil {
		return err
	}
	methods := l.exportMethods(tables)
	l.exportReviews(tables, methods)
	return tables.Write(dir)
}

// exportMethods gives each function of the scope a row with its status, and returns the rows in the scope's order.
func (l *Ledger) exportMethods(tables *coverage.Tables) []coverage.Method {
	methods := make([]coverage.Method, len(l.scope.functions))
	lastLine := map[string]int{}
	for i := range methods {
		f := &l.Functions[i]
		switch {
		case f.method != nil:
			methods[i] = *f.method
		case f.callable.ownsCode():
			methods[i] = tables.AddMethod(f.File, f.callable.Code.Name, f.callable.Signature, f.Line, f.endLine)
		default:
			// Callables may share a function of C, so the row names the callable, and not the place.
			// Reviews are joined on the file and the line, so it is given a line of its own.
			lastLine[f.Module]++
			line := lastLine[f.Module]
			methods[i] = tables.AddMethod(noPlacePrefix+f.Module, f.Name, f.callable.Signature, line, line)
		}
		f.exportStatus(methods[i])
	}
	return methods
}

func (f *Function) exportStatus(m coverage.Method) {
	unmarkPartial(m)
	switch {
	case m.Status == coverage.Excluded:
		// A person decided that, and no evidence overrules it.
	case f.Step.rank() >= Settled.rank():
		claim(m, f.Models)
		f.markPartial(m)
	case m.Status == coverage.Modelled:
		withdraw(m)
	}
}

// claim marks a row as modelled, and gives it back the entries that withdraw took.
func claim(m coverage.Method, models []string) {
	entries := m.Get("entry")
	if match := withdrawal.FindStringSubmatch(m.Get("note")); match != nil {
		entries = joinFilled(",", match[1], entries)
		m.Set("note", m.Get("note")[len(match[0]):])
	}
	for _, model := range models {
		if !slices.Contains(strings.Split(entries, ","), model) {
			entries = joinFilled(",", entries, model)
		}
	}
	m.Set("entry", entries)
	if m.Status != coverage.Modelled {
		m.Set("status", coverage.Modelled)
	}
}

// withdraw takes a row back to todo. Its entries go into its note, where claim finds them again.
func withdraw(m coverage.Method) {
	note := "withdrawn: modelled (" + m.Get("entry") + ") with no settled model in leandiff"
	m.Set("note", joinFilled("; ", note, m.Get("note")))
	m.Set("entry", "")
	m.Set("status", coverage.Todo)
}

// joinFilled joins the texts that are not empty.
func joinFilled(separator string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// exportReviews gives a row to each function with a review, drops our rows of the others, and keeps everyone else's.
func (l *Ledger) exportReviews(tables *coverage.Tables, methods []coverage.Method) {
	own := map[Place]*coverage.Row{}
	isOwn := func(row *coverage.Row) bool { return strings.HasPrefix(row.Get("reason"), ownReviewPrefix) }
	for _, table := range tables.Reviews() {
		for _, row := range table.Rows {
			if line, err := strconv.Atoi(row.Get("line")); err == nil && isOwn(row) {
				own[Place{row.Get("file"), row.Get("name"), line}] = row
			}
		}
	}
	current := map[*coverage.Row]bool{}
	for i, m := range methods {
		if review := l.Functions[i].review(); review != nil {
			row := own[Place{m.File, m.Name, m.Line}]
			if row == nil {
				row = tables.AddReview(m)
			}
			current[row] = true
			fillReview(row, review)
		}
	}
	for _, table := range tables.Reviews() {
		table.Rows = slices.DeleteFunc(table.Rows, func(row *coverage.Row) bool { return isOwn(row) && !current[row] })
	}
}

// review returns a rejection of any model that decides its step, or an acceptance if all have one.
func (f *Function) review() *Review {
	for _, model := range f.deciding {
		if model.Review != nil && !model.Review.IsAccepted {
			return model.Review
		}
	}
	if f.Step != Reviewed {
		return nil
	}
	return f.deciding[0].Review
}

func fillReview(row *coverage.Row, review *Review) {
	// These two words are the tables' own for a rejection and an acceptance.
	verdict := "HOLLOW"
	if review.IsAccepted {
		verdict = "FAITHFUL"
	}
	reviewer := review.Reviewer
	if review.IsModelLabelled {
		reviewer += " (model-labelled)"
	}
	row.Set("verdict", verdict)
	row.Set("mirror", cmp.Or(review.Mirror, "-"))
	row.Set("property", cmp.Or(review.Property, "-"))
	row.Set("settled", cmp.Or(review.Settled, "-"))
	// Scripts search the tables a line at a time, so the reason is kept to one.
	row.Set("reason", strings.Join(strings.Fields(ownReviewPrefix+reviewer+": "+review.Reason), " "))
}
