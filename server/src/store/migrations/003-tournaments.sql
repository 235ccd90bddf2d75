-- A tournament's pairings, with their games, as JSON. They are kept out of its snapshot, so that a
-- result rewrites one of them and not all. `number` counts from 0.
CREATE TABLE tournament_pairings (
    tournament bigint NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number     bigint NOT NULL,
    pairing    text   NOT NULL,
    PRIMARY KEY (tournament, number)
);

-- Leads from a place's code to its tournament. The tournament itself judges the code.
CREATE TABLE tournament_place_codes (
    digest     bigint PRIMARY KEY,
    tournament bigint NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    expires_ms bigint NOT NULL
);
CREATE INDEX tournament_place_codes_tournament ON tournament_place_codes (tournament);
