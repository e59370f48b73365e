package findings

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// write runs change in one transaction.
func (s *Store) write(ctx context.Context, change func(tx *sql.Tx) error) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	if err := change(tx); err != nil {
		_ = tx.Rollback() // SQLite has often rolled back already.
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// exec runs one statement in a transaction of its own.
func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

// changesRow runs a statement, and reports whether it inserted or changed any row.
func changesRow(ctx context.Context, tx *sql.Tx, statement string, args ...any) (bool, error) {
	result, err := tx.ExecContext(ctx, statement, args...)
	if err != nil {
		return false, err
	}
	count, err := result.RowsAffected()
	return count > 0, err
}

// collect returns a T for each row of a query. columns gives the places in a T that the row's columns are read into.
func collect[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, s.explain(err)
		}
		all = append(all, row)
	}
	return all, s.explain(rows.Err())
}

// startsWith returns the condition that a column starts with a parameter. It is written as a range, up to the last
// code point, because SQLite can answer that from an index.
func startsWith(column, parameter string) string {
	return fmt.Sprintf("%[1]s >= %[2]s AND %[1]s < %[2]s || char(0x10FFFF)", column, parameter)
}

// asJSON passes a value to and from a column as JSON.
type asJSON struct{ of any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.of)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	return json.Unmarshal(fmt.Append(nil, column), j.of)
}

// asRaw reads a column of JSON without decoding it.
func asRaw(into *json.RawMessage) *[]byte {
	return (*[]byte)(into)
}

// asTime reads a column that has a time in RFC 3339.
type asTime struct{ into *time.Time }

func (t asTime) Scan(column any) error {
	// A time that cannot be read is left as zero, which is no reason to lose its row.
	*t.into, _ = time.Parse(time.RFC3339, fmt.Sprint(column))
	return nil
}

// now returns the time as it is stored.
func now() string {
	return time.Now().UTC().Format(time.RFC3339)
}
