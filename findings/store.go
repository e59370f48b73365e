package findings

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// connectionOptions let processes share the database, each waiting up to a minute for its turn to write. A commit
// survives our death without a sync. Only a power cut can lose the last few, and it leaves the file whole.
const connectionOptions = "_journal_mode=WAL&_synchronous=NORMAL&_busy_timeout=60000&_txlock=immediate&_foreign_keys=on"

// Store is the database of one workspace. Any number of processes may share it.
type Store struct {
	db   *sql.DB
	path string
}

// Open opens the database at an absolute path, creating or migrating it if need be.
func Open(ctx context.Context, path string) (*Store, error) {
	s := &Store{path: path}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, s.explain(err)
	}
	address := url.URL{Scheme: "file", Path: path, RawQuery: connectionOptions}
	db, err := sql.Open("sqlite3", address.String())
	if err != nil {
		return nil, s.explain(err)
	}
	s.db = db
	// With one connection, goroutines wait for each other here, and only processes wait in SQLite.
	s.db.SetMaxOpenConns(1)
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.db.Close())
	}
	return s, nil
}

var errNewer = errors.New("a newer leandiff wrote it")

// migrate brings the schema up to date.
func (s *Store) migrate(ctx context.Context) error {
	// SQLite does not wait for its turn when it switches to WAL, and goose does not lock it.
	lock := flock.New(s.path + ".lock")
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	migrations, _ := fs.Sub(migrationFiles, "migrations") // the name is valid
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, migrations)
	if err != nil {
		return err
	}
	current, latest, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current == latest:
		return nil
	case current > latest:
		return errNewer
	}
	_, err = provider.Up(ctx)
	return err
}

// Close closes the database.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

// explain adds the database's path to an error, and what to do about it.
func (s *Store) explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return fmt.Errorf("database %s: %w\n  %s", s.path, err, remedyFor(err))
}

func remedyFor(err error) string {
	failure, _ := errors.AsType[sqlite3.Error](err) // Any other error has no code.
	switch {
	case failure.Code == sqlite3.ErrNotADB, failure.Code == sqlite3.ErrCorrupt:
		return "move it aside to start a new one; records and dismissals are not in it"
	case errors.Is(err, errNewer):
		return "upgrade leandiff"
	}
	return "check that the disk has room and that you may write there; what was stored before is whole"
}
