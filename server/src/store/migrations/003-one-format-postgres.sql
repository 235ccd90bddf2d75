DROP FUNCTION save_extra, create_player, update_player, delete_player, expire, pair_seeks, raise_format;

-- Nodes of formats 1 and 2 write without checking their lease. These are the functions that they
-- write through, so one that wakes after the upgrade finds them gone.
DROP FUNCTION save_rooms, save_rooms_2;
ALTER FUNCTION try_statements RENAME TO write_all;

-- Stores a batch of steps, and gives the places (from 1) of those that passed the fence. The last
-- five arrays describe the steps' extra statements, which run only for a step that passed.
--
-- Planning a statement costs more than running it, so each is planned once a connection. That is
-- done here and not by the node, which behind a pooler cannot know what connection it has. A plan
-- must stay right however its table grows, hence the settings.
CREATE FUNCTION save_rooms(
    ids bigint[], epochs bigint[], seqs bigint[], snapshots text[],
    places bigint[], labels text[], sqls text[], arguments text[], required boolean[])
RETURNS bigint[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
AS $$
DECLARE
    saved bigint[];
    extra record;
    unused text;
    changed bigint;
BEGIN
    WITH done AS (
        UPDATE rooms SET seq = step.seq, snapshot = step.snapshot
        FROM unnest(ids, epochs, seqs, snapshots) WITH ORDINALITY AS step (id, epoch, seq, snapshot, place)
        WHERE rooms.id = step.id AND rooms.epoch = step.epoch AND rooms.seq = step.seq - 1
        RETURNING step.place
    )
    SELECT coalesce(array_agg(place), '{}') INTO saved FROM done;
    IF cardinality(places) = 0 THEN
        RETURN saved;
    END IF;

    FOR extra IN
        SELECT DISTINCT label, sql FROM unnest(labels, sqls) AS extra (label, sql)
        WHERE label NOT IN (SELECT name FROM pg_prepared_statements)
    LOOP
        EXECUTE format('PREPARE %I (text[]) AS %s', extra.label, extra.sql);
    END LOOP;

    -- These rows are locked by now, so no claim can come between a move and its result.
    FOR extra IN
        SELECT * FROM unnest(places, labels, arguments, required) AS extra (place, label, arguments, required)
        WHERE cardinality(saved) = cardinality(ids) OR place = ANY (saved)
    LOOP
        -- SQL's EXECUTE takes no parameters. A setting keeps the values out of the statement's text.
        unused := set_config('cuatro.arguments', extra.arguments, true);
        EXECUTE 'EXECUTE ' || extra.label || $call$ (current_setting('cuatro.arguments')::text[])$call$;
        IF extra.required THEN
            GET DIAGNOSTICS changed = ROW_COUNT;
            IF changed = 0 THEN
                RAISE 'a required statement changed no row' USING ERRCODE = '23Q01';
            END IF;
        END IF;
    END LOOP;
    RETURN saved;
END $$;

-- A seek ends with its node, and no node is running.
DELETE FROM seeks;
ALTER TABLE seeks DROP COLUMN initial_s, DROP COLUMN increment_s, ALTER COLUMN details SET NOT NULL;
