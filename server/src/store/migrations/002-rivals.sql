-- A player's score against each person whom they have played. A pair has a row each way.
CREATE TABLE rivals (
    player    bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    rival     bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    wins      bigint NOT NULL,
    draws     bigint NOT NULL,
    losses    bigint NOT NULL,
    played_ms bigint NOT NULL,
    PRIMARY KEY (player, rival)
);
CREATE INDEX rivals_latest ON rivals (player, played_ms, rival);
CREATE INDEX rivals_rival ON rivals (rival);

-- The games played so far. The databases share no JSON functions, but a record of format 1 holds
-- no user's text and ends in `ended_ms`, so it can be read as a string.
WITH results AS (
    SELECT person1, person2,
        CASE WHEN record LIKE '%"winner":1%' THEN 1 ELSE 0 END AS won1,
        CASE WHEN record LIKE '%"winner":2%' THEN 1 ELSE 0 END AS won2,
        CASE WHEN record LIKE '%"ended_ms":_____________}'
            THEN CAST(substr(record, length(record) - 13, 13) AS bigint) ELSE 0 END AS ended_ms
    FROM games
    WHERE NOT aborted AND person1 <> person2
        AND person1 IN (SELECT id FROM players) AND person2 IN (SELECT id FROM players)
), sides AS (
    SELECT person1 AS player, person2 AS rival, won1 AS won, won2 AS lost, ended_ms FROM results
    UNION ALL
    SELECT person2, person1, won2, won1, ended_ms FROM results
)
INSERT INTO rivals (player, rival, wins, draws, losses, played_ms)
SELECT player, rival, sum(won), sum(1 - won - lost), sum(lost), max(ended_ms)
FROM sides GROUP BY player, rival;

CREATE TABLE blocks (
    player  bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    made_ms bigint NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_blocked ON blocks (blocked);

-- The last day's challenges, for their limits.
CREATE TABLE challenges (
    host    bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    rival   bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    code    text   NOT NULL,
    made_ms bigint NOT NULL,
    PRIMARY KEY (host, rival, code)
);
CREATE INDEX challenges_rival ON challenges (rival);

CREATE TABLE ratings (
    player     bigint           PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    value      double precision NOT NULL,
    deviation  double precision NOT NULL,
    volatility double precision NOT NULL,
    games      bigint           NOT NULL,
    rated_ms   bigint           NOT NULL
);
CREATE INDEX ratings_best ON ratings (value, player);

CREATE TABLE rating_changes (
    game         text    NOT NULL,
    player       bigint  NOT NULL REFERENCES players ON DELETE CASCADE,
    nth          bigint  NOT NULL,
    rated_ms     bigint  NOT NULL,
    -- Null for a newcomer or someone deleted, since they all count as one rival.
    rival        bigint  REFERENCES players ON DELETE SET NULL,
    value_before bigint  NOT NULL,
    value_after  bigint  NOT NULL,
    provisional  boolean NOT NULL,
    PRIMARY KEY (game, player)
);
CREATE INDEX rating_changes_player ON rating_changes (player, nth);
CREATE INDEX rating_changes_rival ON rating_changes (rival);

-- One row: the key that this server, or cluster, signs its notifications with.
CREATE TABLE push_key (
    id    bigint PRIMARY KEY,
    pkcs8 bytea  NOT NULL
);

-- One a device, so that removing the device ends its notifications.
CREATE TABLE push_subscriptions (
    token    bytea PRIMARY KEY REFERENCES tokens ON DELETE CASCADE,
    endpoint text  NOT NULL UNIQUE,
    p256dh   bytea NOT NULL,
    auth     bytea NOT NULL,
    language text  NOT NULL,
    -- The page's address, by which a push service can tell who is sending.
    site     text  NOT NULL
);
