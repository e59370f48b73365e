-- +goose Up
-- The inputs that a run left for the next one to start from.
CREATE TABLE corpora (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    target_id INTEGER NOT NULL REFERENCES targets,
    draw      TEXT NOT NULL, -- names all that decided the run's inputs
    inputs    TEXT NOT NULL, -- a JSON array, each with its own version
    UNIQUE (target_id, draw)
);
