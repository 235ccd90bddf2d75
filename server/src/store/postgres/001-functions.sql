-- Whatever takes several steps is a function, so that it is one statement to the node. A node that
-- froze between BEGIN and COMMIT would hold its locks, and nobody could take its rooms.

-- Stores a batch of steps, and gives the places (from 1) of those that passed the fence.
-- The plan is made once a connection, and must stay right however the table grows.
CREATE FUNCTION save_rooms(ids bigint[], epochs bigint[], seqs bigint[], snapshots text[], extras text[])
RETURNS bigint[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    saved bigint[];
    eventful bigint[];
    nth bigint;
BEGIN
    WITH done AS (
        UPDATE rooms SET seq = step.seq, snapshot = step.snapshot
        FROM unnest(ids, epochs, seqs, snapshots, extras) WITH ORDINALITY
            AS step (id, epoch, seq, snapshot, extra, place)
        WHERE rooms.id = step.id AND rooms.epoch = step.epoch AND rooms.seq = step.seq - 1
        RETURNING step.place, step.extra IS NOT NULL AS has_extra
    )
    SELECT coalesce(array_agg(place), '{}'), coalesce(array_agg(place) FILTER (WHERE has_extra), '{}')
    INTO saved, eventful FROM done;
    -- These rows are locked by now, so no claim can come between a move and its result.
    FOREACH nth IN ARRAY eventful LOOP
        PERFORM save_extra(ids[nth], extras[nth]::jsonb);
    END LOOP;
    RETURN saved;
END $$;

-- What few steps have: a change in what the room is looked up by, a finished game, and its score.
CREATE FUNCTION save_extra(room bigint, extra jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    listing rooms := jsonb_populate_record(NULL::rooms, extra -> 'listing');
    game games := jsonb_populate_record(NULL::games, extra -> 'game');
    one stats := jsonb_populate_record(NULL::stats, extra -> 'stats');
BEGIN
    IF listing.code IS NOT NULL THEN
        UPDATE rooms SET code = listing.code, watch_code = listing.watch_code,
            person1 = listing.person1, person2 = listing.person2, open = listing.open,
            ticking = listing.ticking, expires_ms = listing.expires_ms
        WHERE id = room;
    END IF;
    -- The id is unique, so a game that is already there fails instead of counting twice.
    IF game.id IS NOT NULL THEN
        INSERT INTO games (id, person1, person2, aborted, record)
        VALUES (game.id, game.person1, game.person2, game.aborted, game.record);
    END IF;
    IF one.player IS NOT NULL THEN
        INSERT INTO stats AS had (player, level, played, wins, draws, streak, best_streak,
                                  best_score, total_score, reached_ms, leaderboard)
        SELECT id, one.level, 1, one.wins, one.draws, one.wins, one.wins, one.best_score,
            one.best_score, one.reached_ms, leaderboard
        FROM players WHERE id = one.player FOR SHARE
        ON CONFLICT (player, level) DO UPDATE SET
            played = had.played + 1, wins = had.wins + one.wins, draws = had.draws + one.draws,
            streak = (had.streak + 1) * one.wins,
            best_streak = greatest(had.best_streak, (had.streak + 1) * one.wins),
            best_score = greatest(had.best_score, one.best_score),
            total_score = had.total_score + one.best_score,
            reached_ms = CASE
                WHEN one.best_score > had.best_score OR (had.streak + 1) * one.wins > had.best_streak
                THEN one.reached_ms ELSE had.reached_ms END;
    END IF;
END $$;

CREATE FUNCTION create_player(new_id bigint, new_name text, token bytea, new_once bytea,
                              now_ms bigint, once_lasts_ms bigint)
RETURNS SETOF players LANGUAGE plpgsql AS $$
BEGIN
    UPDATE players SET once = NULL WHERE once = new_once AND created_ms <= now_ms - once_lasts_ms;
    INSERT INTO players (id, name, once, created_ms, seen_ms)
    VALUES (new_id, new_name, new_once, now_ms, now_ms)
    ON CONFLICT (once) WHERE once IS NOT NULL DO NOTHING;
    IF FOUND THEN
        INSERT INTO tokens VALUES (token, new_id, now_ms);
        RETURN QUERY SELECT * FROM players WHERE id = new_id;
    ELSE
        RETURN QUERY SELECT * FROM players WHERE once = new_once;
    END IF;
END $$;

-- The second statement sees a first game that was being counted while the first one waited.
CREATE FUNCTION update_player(who bigint, new_name text, shown boolean, new_seen_ms bigint)
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE players SET name = coalesce(new_name, name), leaderboard = coalesce(shown, leaderboard),
        seen_ms = coalesce(new_seen_ms, seen_ms)
    WHERE id = who;
    UPDATE stats SET leaderboard = shown WHERE player = who AND leaderboard <> shown;
END $$;

CREATE FUNCTION delete_player(who bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    -- Rooms before players, as in a save. It also makes two rivals who leave at once take turns.
    PERFORM FROM rooms WHERE person1 = who OR person2 = who ORDER BY id FOR UPDATE;
    DELETE FROM players WHERE id = who;
    DELETE FROM rooms WHERE (person1 = who OR person2 = who)
        AND NOT EXISTS (SELECT FROM players WHERE players.id IN (person1, person2));
    DELETE FROM games WHERE (person1 = who OR person2 = who)
        AND NOT EXISTS (SELECT FROM players WHERE players.id IN (person1, person2));
END $$;

-- Every node sweeps, and each skips what another is at. Gives whether more may be left.
CREATE FUNCTION expire(now_ms bigint, pairings_before_ms bigint, idle_before_ms bigint, batch bigint)
RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    more boolean;
    idle bigint;
BEGIN
    DELETE FROM pairings WHERE digest = ANY (ARRAY (
        SELECT digest FROM pairings WHERE expires_ms < pairings_before_ms FOR UPDATE SKIP LOCKED));
    DELETE FROM rooms WHERE id = ANY (ARRAY (
        SELECT id FROM rooms WHERE expires_ms < now_ms LIMIT batch FOR UPDATE SKIP LOCKED));
    more := FOUND;
    FOR idle IN
        SELECT id FROM players WHERE NOT kept AND seen_ms < idle_before_ms
        LIMIT batch FOR UPDATE SKIP LOCKED
    LOOP
        more := true;
        IF EXISTS (SELECT FROM games WHERE person1 = idle OR person2 = idle) OR EXISTS (
            SELECT FROM rooms WHERE (person1 = idle OR person2 = idle) AND expires_ms IS NULL)
        THEN
            UPDATE players SET kept = true WHERE id = idle;
        -- Someone who still has an unplayed room will be looked at again once that has expired.
        ELSIF EXISTS (SELECT FROM rooms WHERE person1 = idle OR person2 = idle) THEN
            UPDATE players SET seen_ms = now_ms WHERE id = idle;
        ELSE
            DELETE FROM players WHERE id = idle;
        END IF;
    END LOOP;
    RETURN more;
END $$;

-- Renews a node's seeks, and takes everyone who has a rival out of the queue, two by two in order
-- of arrival. Gives each pair's rows one after the other. A paired seek is renewed no more, so it
-- ends if the node that paired it dies before it has made the room.
CREATE FUNCTION pair_seeks(tickets bigint[], lease interval)
RETURNS TABLE (ticket bigint, player bigint, initial_s bigint, increment_s bigint)
LANGUAGE plpgsql AS $$
#variable_conflict use_column
BEGIN
    DELETE FROM seeks WHERE ticket = ANY (ARRAY (
        SELECT ticket FROM seeks WHERE expires <= now() FOR UPDATE SKIP LOCKED));
    UPDATE seeks SET expires = now() + lease WHERE ticket = ANY (ARRAY (
        SELECT ticket FROM seeks
        WHERE ticket = ANY (tickets) AND NOT paired AND expires < now() + lease * 0.8
        FOR UPDATE SKIP LOCKED));
    RETURN QUERY
    -- A seek that has missed its renewal is probably a dead node's, and would leave a rival waiting.
    WITH waiting AS (
        SELECT * FROM seeks WHERE NOT paired AND expires > now() + lease * 0.6 FOR UPDATE SKIP LOCKED
    ), lined_up AS (
        SELECT ticket, row_number() OVER (clock ORDER BY joined) AS nth, count(*) OVER clock AS seekers
        FROM waiting WINDOW clock AS (PARTITION BY initial_s, increment_s)
    ), taken AS (
        UPDATE seeks SET paired = true, expires = now() + 2 * lease FROM lined_up
        WHERE seeks.ticket = lined_up.ticket AND nth <= seekers - seekers % 2
        RETURNING seeks.*, nth
    )
    SELECT ticket, player, initial_s, increment_s FROM taken ORDER BY initial_s, increment_s, nth;
END $$;
