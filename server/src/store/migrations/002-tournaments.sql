-- What lists show of each tournament. The tournament itself is the row of `actors` with this id.
CREATE TABLE tournaments (
    id         bigint PRIMARY KEY,
    created_ms bigint  NOT NULL,
    listed     boolean NOT NULL,
    finished   boolean NOT NULL,
    summary    text    NOT NULL
);
CREATE INDEX tournaments_unfinished ON tournaments (created_ms, id) WHERE NOT finished;

-- Each tournament's host and entrants. A row outlives its player until the tournament has forgotten them.
CREATE TABLE tournament_players (
    player     bigint NOT NULL,
    tournament bigint NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    PRIMARY KEY (player, tournament)
);
CREATE INDEX tournament_players_tournament ON tournament_players (tournament);
