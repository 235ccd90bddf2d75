-- What the owner has decided about a player. `approved` is a name that may pass the filter.
CREATE TABLE marks (
    player   bigint  PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hidden   boolean NOT NULL DEFAULT false,
    banned   boolean NOT NULL DEFAULT false,
    approved text
);

-- The secrets that make someone the owner. A link's is good only for getting a session's.
CREATE TABLE owner_keys (
    digest     bytea   PRIMARY KEY,
    is_link    boolean NOT NULL,
    expires_ms bigint  NOT NULL
);

-- It holds no player's name, so a deletion leaves only an id that names nobody.
CREATE TABLE owner_log (
    id      bigint PRIMARY KEY,
    at_ms   bigint NOT NULL,
    act     text   NOT NULL,
    subject text   NOT NULL
);
CREATE INDEX owner_log_time ON owner_log (at_ms);

-- One row at most.
CREATE TABLE notice (
    id       bigint PRIMARY KEY,
    words    text   NOT NULL,
    until_ms bigint NOT NULL
);

-- A report counts while its player has that name.
CREATE TABLE reports (
    player   bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    reporter bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    name     text   NOT NULL,
    at_ms    bigint NOT NULL,
    PRIMARY KEY (player, reporter)
);
CREATE INDEX reports_reporter ON reports (reporter);

-- Rated games that are still to be solved. `due_ms` keeps other nodes off one that is being solved.
CREATE TABLE accuracy_queue (
    game   text   PRIMARY KEY,
    due_ms bigint NOT NULL
);
CREATE INDEX accuracy_queue_due ON accuracy_queue (due_ms);

-- The hard positions that a player has met in rated games, and how many they got right.
CREATE TABLE accuracy (
    player bigint PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    hard   bigint NOT NULL,
    solved bigint NOT NULL
);
