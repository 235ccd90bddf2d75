
-- One row for each puzzle that a player has touched. Their rating and streak are sums of these.
CREATE TABLE puzzle_tries (
    player   bigint  NOT NULL REFERENCES players ON DELETE CASCADE,
    puzzle   text    NOT NULL,
    -- What it did to the rating. It is set once, by the first attempt that ends.
    change   bigint,
    hinted   boolean NOT NULL,
    shown    boolean NOT NULL,
    solved   boolean NOT NULL,
    -- The day, counted from 1970, on which it was solved as the daily puzzle.
    day      bigint,
    tried_ms bigint  NOT NULL,
    PRIMARY KEY (player, puzzle)
);
