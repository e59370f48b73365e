-- +goose Up
-- The ledger's totals over time: one row for each change, and for each day on which they were worked out.
CREATE TABLE trend (
    id     INTEGER PRIMARY KEY,
    at     TEXT NOT NULL,
    scope  TEXT NOT NULL, -- what gave the functions: "tables" or "interpreter"
    totals TEXT NOT NULL  -- JSON, as in the output of `status --json`
);
