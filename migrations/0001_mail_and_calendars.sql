-- Times are Unix seconds. JSON columns hold the serde form of the domain type named beside them.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE logins (
    token_hash BLOB PRIMARY KEY,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    account TEXT NOT NULL, -- Account
    vault_key TEXT NOT NULL,
    cursor TEXT NOT NULL,
    health TEXT NOT NULL -- Health
) STRICT;

CREATE TABLE mail (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Keys are the first 64 bits of a SHA-256. Senders do reuse Message-IDs, so the fingerprint covers more.
    fingerprint INTEGER NOT NULL UNIQUE,
    root_key INTEGER NOT NULL,
    subject_key INTEGER NOT NULL,
    at INTEGER NOT NULL,
    sender TEXT NOT NULL,
    mine INTEGER NOT NULL,
    bulk INTEGER NOT NULL,
    open INTEGER NOT NULL,
    -- Until when a deadline or a receipt in it can bear on a brief; 0 for most mail.
    matters_until INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    gone INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    -- The last source that delivered it, or 0.
    source INTEGER NOT NULL,
    head TEXT NOT NULL -- Mail
) STRICT;
CREATE INDEX mail_by_time ON mail (at, mine, open);
CREATE INDEX mail_by_root ON mail (root_key, mine, at);
CREATE INDEX mail_by_subject ON mail (subject_key, mine, at);
CREATE INDEX mail_by_sender ON mail (sender, at, subject_key, answered) WHERE NOT bulk;
CREATE INDEX mail_that_matters ON mail (matters_until, at) WHERE matters_until > 0;

CREATE TABLE bodies (
    mail INTEGER PRIMARY KEY REFERENCES mail ON DELETE CASCADE,
    own_text TEXT NOT NULL,
    -- The whole text is own_text followed by rest when `continues`, and rest alone otherwise.
    continues INTEGER NOT NULL,
    rest TEXT NOT NULL,
    links TEXT NOT NULL -- [Link]
) STRICT;

-- Whom the owner has written to.
CREATE TABLE wrote_to (
    mail INTEGER NOT NULL REFERENCES mail ON DELETE CASCADE,
    address TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (mail, address)
) STRICT, WITHOUT ROWID;
CREATE INDEX wrote_to_by_address ON wrote_to (address, at);

-- Where a message lies on a server. A negative uid marks a place whose folder has renumbered its messages.
CREATE TABLE places (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    folder TEXT NOT NULL,
    uid INTEGER NOT NULL,
    mail INTEGER NOT NULL REFERENCES mail ON DELETE CASCADE,
    PRIMARY KEY (source, folder, uid)
) STRICT, WITHOUT ROWID;
CREATE INDEX places_by_mail ON places (mail);
CREATE INDEX places_renumbered ON places (source) WHERE uid < 0;

CREATE TABLE events (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 0 for a file.
    source INTEGER NOT NULL,
    -- Empty for a file or a feed.
    href TEXT NOT NULL,
    uid TEXT NOT NULL,
    sequence INTEGER NOT NULL,
    earliest INTEGER NOT NULL,
    latest INTEGER NOT NULL,
    title TEXT NOT NULL,
    details TEXT NOT NULL,
    ics TEXT NOT NULL,
    UNIQUE (source, href, uid)
) STRICT;
CREATE INDEX events_by_end ON events (latest, earliest);
CREATE INDEX events_by_uid ON events (uid);

CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 0 for a file.
    source INTEGER NOT NULL,
    -- What its app calls it.
    remote TEXT NOT NULL,
    kind TEXT NOT NULL,
    record TEXT NOT NULL, -- Record
    UNIQUE (source, remote)
) STRICT;
CREATE INDEX records_by_kind ON records (kind);

CREATE TABLE record_people (
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    address TEXT NOT NULL,
    PRIMARY KEY (record, address)
) STRICT, WITHOUT ROWID;
CREATE INDEX record_people_by_address ON record_people (address);

CREATE TABLE set_aside (
    key TEXT PRIMARY KEY,
    aside TEXT NOT NULL, -- Aside
    -- When a snooze ends; 0 for Done.
    until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX snoozes ON set_aside (until) WHERE until > 0;

-- The rowid is four times the item's id, plus 0 for mail, 1 for an event or 2 for a record, plus its day
-- shifted left by 36 bits. Events and contacts take the last day, 65535.
CREATE VIRTUAL TABLE search USING fts5 (
    title, people, body, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
INSERT INTO search (search, rank) VALUES ('hashsize', 16777216);
INSERT INTO search (search, rank) VALUES ('automerge', 16);

CREATE TRIGGER unindex_mail AFTER DELETE ON mail BEGIN
    DELETE FROM search WHERE rowid = (max(0, min(old.at / 86400, 65535)) << 36) + old.id * 4;
    DELETE FROM set_aside WHERE key = 'mail:' || old.id;
END;
CREATE TRIGGER unindex_event AFTER DELETE ON events BEGIN
    DELETE FROM search WHERE rowid = (65535 << 36) + old.id * 4 + 1;
END;
CREATE TRIGGER unindex_record AFTER DELETE ON records BEGIN
    DELETE FROM search WHERE rowid = (65535 << 36) + old.id * 4 + 2;
END;
