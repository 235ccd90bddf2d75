-- Every durable actor but rooms, which have a table of their own. `owner` and `epoch` are as there.
CREATE TABLE actors (
    id       bigint PRIMARY KEY,
    kind     text   NOT NULL,
    owner    bigint NOT NULL DEFAULT 0,
    epoch    bigint NOT NULL DEFAULT 0,
    seq      bigint NOT NULL,
    wake_ms  bigint,
    snapshot text   NOT NULL
);
CREATE INDEX actors_wake ON actors (kind, wake_ms) WHERE wake_ms IS NOT NULL;

-- What has happened, until every consumer has dealt with it.
CREATE TABLE events (
    id       bigint PRIMARY KEY,
    kind     text   NOT NULL,
    format   bigint NOT NULL,
    payload  text   NOT NULL,
    -- Not to be handed out before this: a node is working on it, or it has just failed.
    due_ms   bigint NOT NULL,
    failures bigint NOT NULL DEFAULT 0
);

-- The consumers that have applied an event, so that a second delivery changes nothing.
CREATE TABLE events_applied (
    event    bigint NOT NULL REFERENCES events ON DELETE CASCADE,
    consumer text   NOT NULL,
    PRIMARY KEY (event, consumer)
);
