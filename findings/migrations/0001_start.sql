-- +goose Up
CREATE TABLE runs (
    id           INTEGER PRIMARY KEY,
    started_at   TEXT NOT NULL, -- RFC 3339, in UTC, as every time here is
    version      TEXT NOT NULL, -- leandiff's
    lean_version TEXT NOT NULL,
    seed         TEXT NOT NULL, -- in decimal, since it may need all of 64 bits
    cases        INTEGER NOT NULL
);

CREATE TABLE targets (
    id    INTEGER PRIMARY KEY,
    name  TEXT NOT NULL,
    model TEXT NOT NULL,
    UNIQUE (name, model)
);

-- What one run made of one target.
CREATE TABLE results (
    id              INTEGER PRIMARY KEY,
    run_id          INTEGER NOT NULL REFERENCES runs,
    target_id       INTEGER NOT NULL REFERENCES targets,
    file            TEXT NOT NULL,
    role            TEXT NOT NULL,
    verdict         TEXT NOT NULL,
    python_version  TEXT NOT NULL,
    python_build    TEXT NOT NULL,
    distinct_inputs INTEGER NOT NULL,
    seconds         REAL NOT NULL,
    seeds           TEXT NOT NULL, -- JSON, as in the output of `run --json`
    counts          TEXT NOT NULL, -- likewise
    problems        TEXT NOT NULL  -- likewise
);
CREATE INDEX results_by_target ON results (target_id, run_id);

CREATE TABLE findings (
    id        TEXT PRIMARY KEY,
    target_id INTEGER NOT NULL REFERENCES targets,
    kind      TEXT NOT NULL,
    cause     TEXT NOT NULL,
    open      INTEGER NOT NULL,
    count     INTEGER NOT NULL,
    input     TEXT NOT NULL, -- JSON, with its own version
    original  TEXT NOT NULL, -- likewise
    details   TEXT NOT NULL  -- JSON
);
CREATE INDEX findings_by_target ON findings (target_id);

CREATE TABLE history (
    id         INTEGER PRIMARY KEY,
    finding_id TEXT NOT NULL REFERENCES findings,
    run_id     INTEGER REFERENCES runs, -- NULL for what a person did
    at         TEXT NOT NULL,
    event      TEXT NOT NULL, -- found, seen, closed, reopened, confirmed or dismissed
    note       TEXT NOT NULL
);
CREATE INDEX history_by_finding ON history (finding_id);
