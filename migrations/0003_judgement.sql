-- What the owner said of items, and how the points have followed.

CREATE TABLE feedback (
    key TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    feedback TEXT NOT NULL -- Feedback
) STRICT, WITHOUT ROWID;
CREATE INDEX feedback_by_time ON feedback (at);

-- Feedback quotes its message, so it goes when the message does.
CREATE TRIGGER forget_feedback AFTER DELETE ON mail BEGIN
    DELETE FROM feedback WHERE key = 'mail:' || old.id;
END;

CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    adjustment TEXT NOT NULL -- Adjustment, but for its id
) STRICT;
