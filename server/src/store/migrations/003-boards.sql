-- The boards besides 7 × 6 that a bot has said it can play on.
CREATE TABLE bot_boards (
    player bigint NOT NULL REFERENCES players ON DELETE CASCADE,
    board  text   NOT NULL,
    PRIMARY KEY (player, board)
);
