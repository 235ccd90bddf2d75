-- One row: the secret from which aliases' ids are derived, so that nobody can link one to its player.
CREATE TABLE alias_key (
    id     bigint PRIMARY KEY,
    secret bytea  NOT NULL
);

-- A name that a player has in one place, so that it can be blocked, reported and found.
CREATE TABLE aliases (
    id         bigint  PRIMARY KEY,
    player     bigint  NOT NULL REFERENCES players ON DELETE CASCADE,
    name       text    NOT NULL,
    -- Null for the made-up name that a pupil has outside their class.
    tournament bigint  REFERENCES tournaments ON DELETE CASCADE,
    -- The name is the tournament's own, and the player its host.
    is_title   boolean NOT NULL
);
CREATE INDEX aliases_player ON aliases (player);
CREATE INDEX aliases_tournament ON aliases (tournament);

-- A block now records under what id it was made. One person can be blocked under several.
CREATE TABLE blocks_by_id (
    player   bigint  NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked  bigint  NOT NULL REFERENCES players ON DELETE CASCADE,
    -- The blocked player's own id, or an alias's.
    shown_id bigint  NOT NULL,
    -- Whether the blocker has been shown the blocked player's own name.
    named    boolean NOT NULL,
    made_ms  bigint  NOT NULL,
    PRIMARY KEY (player, shown_id)
);
INSERT INTO blocks_by_id SELECT player, blocked, blocked, true, made_ms FROM blocks;
DROP TABLE blocks;
ALTER TABLE blocks_by_id RENAME TO blocks;
CREATE INDEX blocks_blocked ON blocks (blocked);

-- Two who have met only in tournaments have never seen each other's own names.
DELETE FROM rivals
WHERE NOT EXISTS (SELECT 1 FROM games WHERE person1 = rivals.player AND person2 = rivals.rival
                      AND aborted = false AND record NOT LIKE '%"arrangement":%')
  AND NOT EXISTS (SELECT 1 FROM games WHERE person2 = rivals.player AND person1 = rivals.rival
                      AND aborted = false AND record NOT LIKE '%"arrangement":%');

-- A report of an alias counts while the alias has that name.
CREATE TABLE alias_reports (
    alias    bigint NOT NULL REFERENCES aliases ON DELETE CASCADE,
    reporter bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    name     text   NOT NULL,
    at_ms    bigint NOT NULL,
    PRIMARY KEY (alias, reporter)
);
CREATE INDEX alias_reports_reporter ON alias_reports (reporter);

-- The names that a line of the owner's log is about, as they were then. They are kept for 30 days.
CREATE TABLE owner_log_names (
    entry  bigint  NOT NULL REFERENCES owner_log ON DELETE CASCADE,
    nth    bigint  NOT NULL,
    -- Null for a player whom the owner deleted, and for a tournament.
    player bigint  REFERENCES players ON DELETE CASCADE,
    name   text    NOT NULL,
    -- The name that a renaming gave.
    is_new boolean NOT NULL,
    PRIMARY KEY (entry, nth)
);
CREATE INDEX owner_log_names_player ON owner_log_names (player);

-- Browsers sent the cookies that hold these keys to every page of the host.
DELETE FROM owner_keys;
