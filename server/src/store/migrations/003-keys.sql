-- A player's one key, as a hash.
CREATE TABLE player_keys (
    player     bigint  PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    digest     bytea   NOT NULL UNIQUE,
    -- A pupil's card is also kept as it is typed, because their teacher can read it again.
    card       text,
    made_ms    bigint  NOT NULL,
    from_owner boolean NOT NULL,
    saved      boolean NOT NULL
);

-- The tokens that are meant for one browser session.
CREATE TABLE session_tokens (
    token      bytea  PRIMARY KEY REFERENCES tokens ON DELETE CASCADE,
    expires_ms bigint NOT NULL
);
CREATE INDEX session_tokens_expiry ON session_tokens (expires_ms);

CREATE TABLE finished_lessons (
    player      bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    lesson      text   NOT NULL,
    finished_ms bigint NOT NULL,
    PRIMARY KEY (player, lesson)
);
