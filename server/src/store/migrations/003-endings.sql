-- Why a room was closed, so that its links can still say so.
CREATE TABLE closed_rooms (
    code       text   PRIMARY KEY,
    watch_code text   NOT NULL UNIQUE,
    cause      text   NOT NULL,
    closed_ms  bigint NOT NULL
);
CREATE INDEX closed_rooms_age ON closed_rooms (closed_ms);

-- What ended while a player was not in its room, until they have read it.
CREATE TABLE endings (
    player   bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    code     text   NOT NULL,
    subject  text   NOT NULL,
    -- As in a finished game, this id names nobody once the rival has deleted their data.
    rival    bigint,
    ended_ms bigint NOT NULL,
    details  text   NOT NULL,
    PRIMARY KEY (player, code, subject)
);
CREATE INDEX endings_age ON endings (ended_ms);
