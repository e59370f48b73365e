-- +goose Up
-- The last word on each subject, with each interpreter.
CREATE TABLE evidence (
    kind    TEXT NOT NULL, -- run, audit, hunt or record
    subject TEXT NOT NULL,
    python  TEXT NOT NULL, -- the interpreter's build
    key     TEXT NOT NULL, -- names all else that it depends on
    verdict TEXT NOT NULL,
    cases   INTEGER NOT NULL,
    at      TEXT NOT NULL,
    summary TEXT NOT NULL, -- JSON: what the ledger needs
    detail  TEXT NOT NULL, -- JSON: all that the command showed
    PRIMARY KEY (python, kind, subject)
);

-- Results that are costly to compute. Any row may be lost.
CREATE TABLE memos (
    name  TEXT PRIMARY KEY,
    key   TEXT NOT NULL,
    value TEXT NOT NULL -- JSON
);

CREATE TABLE sweeps (
    run_id   INTEGER PRIMARY KEY REFERENCES runs,
    name     TEXT NOT NULL, -- random, so that no other database has it
    ended_at TEXT,
    summary  TEXT           -- JSON
);

-- The units that a sweep has finished, until it ends.
CREATE TABLE sweep_units (
    run_id INTEGER NOT NULL REFERENCES sweeps,
    id     TEXT NOT NULL,
    entry  TEXT NOT NULL, -- JSON
    PRIMARY KEY (run_id, id)
);
