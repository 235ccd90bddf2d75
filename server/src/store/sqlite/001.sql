CREATE TABLE players (
    id          INTEGER PRIMARY KEY,
    name        TEXT    NOT NULL,
    leaderboard INTEGER NOT NULL DEFAULT 0,
    once        BLOB,
    created_ms  INTEGER NOT NULL,
    seen_ms     INTEGER NOT NULL,
    -- Set by the expiry sweep on those who have played, so that it looks at each only once.
    kept        INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX players_once ON players (once) WHERE once IS NOT NULL;
CREATE INDEX players_idle ON players (seen_ms) WHERE NOT kept;

CREATE TABLE tokens (
    digest     BLOB    PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_ms INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_player ON tokens (player);

CREATE TABLE pairings (
    digest     BLOB    PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    expires_ms INTEGER NOT NULL,
    used       INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX pairings_player ON pairings (player);

-- The snapshot is the room. The other columns repeat what it is looked up by.
CREATE TABLE rooms (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    seq        INTEGER NOT NULL,
    slot       TEXT,
    code       TEXT    NOT NULL UNIQUE,
    watch_code TEXT    NOT NULL UNIQUE,
    person1    INTEGER,
    person2    INTEGER,
    open       INTEGER NOT NULL,
    ticking    INTEGER NOT NULL,
    expires_ms INTEGER,
    snapshot   TEXT    NOT NULL
) STRICT;
CREATE UNIQUE INDEX rooms_slot ON rooms (slot) WHERE slot IS NOT NULL;
CREATE INDEX rooms_person1 ON rooms (person1);
CREATE INDEX rooms_person2 ON rooms (person2) WHERE person2 IS NOT NULL;
CREATE INDEX rooms_ticking ON rooms (id) WHERE ticking;
CREATE INDEX rooms_expiry ON rooms (expires_ms) WHERE expires_ms IS NOT NULL;

-- A person who deletes their data stays in rivals' games as an id that names nobody.
CREATE TABLE games (
    number  INTEGER PRIMARY KEY,
    id      TEXT    NOT NULL UNIQUE,
    person1 INTEGER,
    person2 INTEGER,
    aborted INTEGER NOT NULL,
    record  TEXT    NOT NULL,
    review  TEXT
) STRICT;
CREATE INDEX games_person1 ON games (person1, aborted) WHERE person1 IS NOT NULL;
CREATE INDEX games_person2 ON games (person2, aborted) WHERE person2 IS NOT NULL;

CREATE TABLE stats (
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    level       TEXT    NOT NULL,
    played      INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    draws       INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    best_score  INTEGER NOT NULL,
    total_score INTEGER NOT NULL,
    reached_ms  INTEGER NOT NULL,
    -- The player's choice, repeated here so that one index is the whole leaderboard.
    leaderboard INTEGER NOT NULL,
    -- Lower is better, so that a page starts with one comparison of rising columns.
    demerit     INTEGER NOT NULL AS (-(best_score << 32 | best_streak)),
    PRIMARY KEY (player, level)
) STRICT, WITHOUT ROWID;
CREATE INDEX stats_leaders ON stats (level, demerit, reached_ms, player)
    WHERE leaderboard AND wins > 0;

-- One row, which the health check writes to.
CREATE TABLE pulse (beats INTEGER NOT NULL) STRICT;
INSERT INTO pulse VALUES (0);
