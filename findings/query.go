package findings

import (
	"context"
	"strings"
)

// Filter chooses findings. An empty field chooses any.
type Filter struct {
	Target
	// IDPrefix is the start of the id.
	IDPrefix string
	OnlyOpen bool
}

// Findings returns the findings that a filter chooses, by target and then oldest first.
func (s *Store) Findings(ctx context.Context, filter Filter) ([]Finding, error) {
	// Only a plain comparison lets SQLite use an index, which a sweep needs for each target. So the conditions that
	// have one are left out when they choose any, and are not made to hold by an OR.
	conditions := []string{"?2 IN ('', t.model)", "(open OR NOT ?4)"}
	if filter.Name != "" {
		conditions = append(conditions, "t.name = ?1")
	}
	if filter.IDPrefix != "" {
		conditions = append(conditions, startsWith("f.id", "?3"))
	}
	columns := func(f *Finding) []any {
		return []any{
			&f.ID, &f.Name, &f.Model, &f.Kind, &f.Cause, &f.Open, &f.Count,
			asJSON{&f.Input}, asJSON{&f.Original}, asJSON{&f.Details},
		}
	}
	return collect(ctx, s, columns, `
		SELECT f.id, t.name, t.model, kind, cause, open, count, input, original, details
		FROM targets t JOIN findings f ON f.target_id = t.id
		WHERE `+strings.Join(conditions, " AND ")+`
		ORDER BY t.name, t.model, f.rowid`,
		filter.Name, filter.Model, filter.IDPrefix, filter.OnlyOpen)
}

// Heading is as much of a Finding as is cheap to read.
type Heading struct {
	ID string
	Target
	Kind, Cause string
	Open        bool
}

// Headings returns every finding's, the newest first.
func (s *Store) Headings(ctx context.Context) ([]Heading, error) {
	columns := func(h *Heading) []any { return []any{&h.ID, &h.Name, &h.Model, &h.Kind, &h.Cause, &h.Open} }
	return collect(ctx, s, columns, `
		SELECT f.id, t.name, t.model, kind, cause, open
		FROM findings f JOIN targets t ON f.target_id = t.id
		ORDER BY f.rowid DESC`)
}
