-- A node of format 1 or 2 that wakes after the upgrade has no lease, but writes single statements
-- without one. It is known by the name that it gives its connections, unless its URL sets another.
CREATE FUNCTION refuse_old_write() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE 'this cluster now holds data of a newer format, so upgrade cuatro';
END $$;

DO $$
DECLARE
    target text;
    writes text;
BEGIN
    FOREACH target IN ARRAY '{
        accuracy_queue, actors, blocks, challenges, ended_seeks, events, games, installation,
        owner_keys, owner_log, pairings, players, push_key, push_subscriptions, puzzle_tries, rooms,
        seeks, tokens, uptime
    }'::text[] LOOP
        -- A move and a game's end are fenced already, and need not pay for a trigger.
        writes := CASE target
            WHEN 'rooms' THEN 'INSERT OR DELETE OR UPDATE OF slot, wake_ms'
            WHEN 'games' THEN 'UPDATE OR DELETE'
            ELSE 'INSERT OR UPDATE OR DELETE' END;
        EXECUTE format(
            'CREATE TRIGGER refuse_old_write BEFORE %s ON %I FOR EACH STATEMENT
             WHEN (current_setting(%L) = %L) EXECUTE FUNCTION refuse_old_write()',
            writes, target, 'application_name', 'cuatro');
    END LOOP;
END $$;
