
-- When the solution was last shown. Playing it soon afterwards is copying, not solving.
ALTER TABLE puzzle_tries ADD COLUMN shown_ms bigint;
UPDATE puzzle_tries SET shown_ms = tried_ms WHERE shown;

-- One row for each position in which a player has moved in the trainer.
CREATE TABLE trainer_cards (
    player       bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    position_key bigint NOT NULL,
    -- The order of moves by which they first reached it.
    moves        text   NOT NULL,
    met          bigint NOT NULL,
    -- How often they have been right on a due date since they last slipped.
    step         bigint NOT NULL,
    due_ms       bigint,
    PRIMARY KEY (player, position_key)
);

CREATE TABLE studies (
    id       text   PRIMARY KEY,
    player   bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    title    text   NOT NULL,
    board    text   NOT NULL DEFAULT '7x6',
    -- JSON: who started, the lines and the comments.
    tree     text   NOT NULL,
    revision bigint NOT NULL,
    saved_ms bigint NOT NULL
);
CREATE INDEX studies_by_player ON studies (player);
