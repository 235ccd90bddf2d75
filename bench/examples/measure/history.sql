-- Grows a database of one player, room and game to `size` games, with a player, a room and a place
-- on the leaderboard for every ten. The real player has every hundredth game.

CREATE TEMP TABLE guests AS
WITH RECURSIVE count (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM count WHERE n + 1 < (SELECT games FROM size) / 10)
SELECT n + 1 AS n, random() & 0x7fffffffffffffff AS guest FROM count;

INSERT INTO players (id, name, leaderboard, created_ms, seen_ms, kept)
SELECT guest, 'Guest ' || n, 1, created_ms, seen_ms, 1
FROM (SELECT * FROM players LIMIT 1), guests;

INSERT INTO stats (player, level, played, wins, draws, streak, best_streak, best_score,
                   total_score, reached_ms, leaderboard)
SELECT guest, 'easy', 10, 5, 0, 0, 1 + n % 5, 100 + 100 * (n % 18), 5000, n, 1
FROM guests;

INSERT INTO rooms (seq, code, watch_code, person1, open, ticking, snapshot)
SELECT seq, 'code' || n, 'watch' || n, guest, 0, 0, snapshot
FROM (SELECT * FROM rooms LIMIT 1), guests;

WITH RECURSIVE count (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM count WHERE n + 1 < (SELECT games FROM size)),
copies AS MATERIALIZED (
    SELECT lower(hex(randomblob(10))) AS id, record,
           iif(count.n % 100 = 0, person1, guest) AS person
    FROM (SELECT * FROM games LIMIT 1)
    CROSS JOIN count
    CROSS JOIN guests ON guests.rowid = 1 + count.n % ((SELECT games FROM size) / 10)
)
INSERT INTO games (id, person1, aborted, record)
SELECT id, person, 0, json_set(record, '$.id', id, '$.sitters[0].person', person) FROM copies;
