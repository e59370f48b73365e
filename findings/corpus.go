package findings

import (
	"context"
	"database/sql"
	"errors"

	"github.com/leandiff/leandiff/value"
)

// keptCorpora is how many runs of a target can be repeated exactly.
const keptCorpora = 8

// Corpus returns the inputs that a run starts from: those that the last run left. A run that
// repeats an earlier one's draw starts from what that one did, and so gets the same inputs.
//
// After runs with the draws a, b and c, a run with a new draw starts from what c left. One that repeats b starts from
// what a left, and one that repeats a from nothing.
func (s *Store) Corpus(ctx context.Context, target Target, draw string) (inputs []value.Input, err error) {
	err = s.db.QueryRowContext(ctx, `
		SELECT inputs FROM corpora c JOIN targets t ON t.id = target_id
		WHERE name = ? AND model = ?
			AND c.id < coalesce((SELECT id FROM corpora WHERE target_id = t.id AND draw = ?), c.id + 1)
		ORDER BY c.id DESC LIMIT 1`,
		target.Name, target.Model, draw).Scan(asJSON{&inputs})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return inputs, s.explain(err)
}

// saveCorpus stores what a run left, unless the run was a repeat, and drops the corpora that no run can start from.
func saveCorpus(ctx context.Context, tx *sql.Tx, target int64, draw string, inputs []value.Input) error {
	_, err := tx.ExecContext(ctx, `INSERT OR IGNORE INTO corpora (target_id, draw, inputs) VALUES (?, ?, ?)`,
		target, draw, asJSON{inputs})
	if err != nil {
		return err
	}
	// The oldest run that can be repeated starts from the corpus before its own, so one more is kept.
	_, err = tx.ExecContext(ctx, `
		DELETE FROM corpora
		WHERE id IN (SELECT id FROM corpora WHERE target_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`,
		target, keptCorpora+1)
	return err
}
