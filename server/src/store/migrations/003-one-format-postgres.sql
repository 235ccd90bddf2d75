DROP FUNCTION save_extra, create_player, update_player, delete_player, expire, pair_seeks, raise_format;

-- Nodes of formats 1 and 2 write without checking their lease. These are the functions that they
-- write through, so one that wakes after the upgrade finds them gone.
DROP FUNCTION save_rooms, save_rooms_2;
ALTER FUNCTION try_statements RENAME TO write_all;

-- Stores a batch of steps, and gives the places (from 1) of those that passed the fence.
-- The plan is made once a connection, and must stay right however the table grows.
CREATE FUNCTION save_rooms(ids bigint[], epochs bigint[], seqs bigint[], snapshots text[])
RETURNS bigint[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    saved bigint[];
BEGIN
    WITH done AS (
        UPDATE rooms SET seq = step.seq, snapshot = step.snapshot
        FROM unnest(ids, epochs, seqs, snapshots) WITH ORDINALITY AS step (id, epoch, seq, snapshot, place)
        WHERE rooms.id = step.id AND rooms.epoch = step.epoch AND rooms.seq = step.seq - 1
        RETURNING step.place
    )
    SELECT coalesce(array_agg(place), '{}') INTO saved FROM done;
    RETURN saved;
END $$;

-- The same, and runs the extra statements of each step that passed, with the usual planner settings.
CREATE FUNCTION save_rooms_with_extras(ids bigint[], epochs bigint[], seqs bigint[], snapshots text[], extras text[])
RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    saved bigint[] := save_rooms(ids, epochs, seqs, snapshots);
    nth bigint;
BEGIN
    -- These rows are locked by now, so no claim can come between a move and its result.
    FOREACH nth IN ARRAY saved LOOP
        IF extras[nth] IS NOT NULL THEN
            PERFORM run_statements(extras[nth]::jsonb);
        END IF;
    END LOOP;
    RETURN saved;
END $$;

-- A seek ends with its node, and no node is running.
DELETE FROM seeks;
ALTER TABLE seeks DROP COLUMN initial_s, DROP COLUMN increment_s, ALTER COLUMN details SET NOT NULL;
