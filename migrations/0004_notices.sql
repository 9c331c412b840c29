-- Briefs, pings and outages that the home has told the owner of.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    -- Why the notification could not be shown, or empty.
    failure TEXT NOT NULL,
    news TEXT NOT NULL -- News
) STRICT;
CREATE INDEX notices_by_kind ON notices (kind, at);
CREATE INDEX failed_notices ON notices (at) WHERE failure != '';
