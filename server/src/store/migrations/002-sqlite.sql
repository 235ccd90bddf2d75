ALTER TABLE rooms ADD COLUMN wake_ms INTEGER;
CREATE INDEX rooms_wake ON rooms (wake_ms) WHERE wake_ms IS NOT NULL;

-- As on PostgreSQL, so that one statement replaces an unused code on both.
CREATE UNIQUE INDEX pairings_unused ON pairings (player) WHERE NOT used;
