CREATE TABLE grants (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    scope TEXT NOT NULL,
    granted INTEGER NOT NULL,
    -- 0 until it is first used.
    used INTEGER NOT NULL,
    PRIMARY KEY (source, scope)
) STRICT, WITHOUT ROWID;

CREATE TABLE cards (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    agent TEXT NOT NULL,
    state TEXT NOT NULL,
    created INTEGER NOT NULL,
    -- The action and its target, which stay the same when a request is reworded.
    matter TEXT NOT NULL,
    card TEXT NOT NULL -- Card
) STRICT;
CREATE INDEX cards_by_state ON cards (state, agent, created);
CREATE INDEX cards_by_matter ON cards (matter);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    -- The row exactly as it is exported: an AuditRow, and its hash.
    line TEXT NOT NULL,
    salt BLOB NOT NULL
) STRICT;
