ALTER TABLE rooms ADD COLUMN wake_ms bigint;
CREATE INDEX rooms_wake ON rooms (wake_ms) WHERE wake_ms IS NOT NULL;

-- The newest format that a node can keep. One of format 1 does not know this column.
ALTER TABLE nodes ADD COLUMN format bigint NOT NULL DEFAULT 1;
-- The newest format in use. A node that would erase a part of it gets no lease.
ALTER TABLE cluster ADD COLUMN format bigint NOT NULL DEFAULT 1;

CREATE FUNCTION refuse_old_node() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.format < (SELECT format FROM cluster FOR SHARE) THEN
        RAISE 'this cluster now holds data of a newer format, so upgrade cuatro';
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER refuse_old_node BEFORE INSERT ON nodes FOR EACH ROW EXECUTE FUNCTION refuse_old_node();

-- Puts a format in use, unless a live node lacks it. The lock makes this and a node's joining take turns.
CREATE FUNCTION raise_format(wanted bigint) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM cluster FOR UPDATE;
    IF EXISTS (SELECT FROM nodes WHERE expires > now() AND format < wanted) THEN
        RETURN false;
    END IF;
    UPDATE cluster SET format = wanted WHERE format < wanted;
    RETURN true;
END $$;

-- Runs several statements as one, so that a node never holds a transaction open. Each reads its
-- values from the array $1. Fails if one that is required changes no row.
CREATE FUNCTION run_statements(statements jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    statement jsonb;
    changed bigint;
BEGIN
    FOR statement IN SELECT jsonb_array_elements(statements) LOOP
        EXECUTE statement ->> 'sql' USING ARRAY (SELECT jsonb_array_elements_text(statement -> 'values'));
        GET DIAGNOSTICS changed = ROW_COUNT;
        IF changed = 0 AND (statement ->> 'required')::boolean THEN
            RAISE 'a required statement changed no row' USING ERRCODE = '23Q01';
        END IF;
    END LOOP;
END $$;

-- The same, but it gives false in place of that failure.
CREATE FUNCTION try_statements(statements jsonb) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM run_statements(statements);
    RETURN true;
EXCEPTION WHEN SQLSTATE '23Q01' THEN
    RETURN false;
END $$;

-- As save_rooms, but each extra is a list of statements.
CREATE FUNCTION save_rooms_2(ids bigint[], epochs bigint[], seqs bigint[], snapshots text[], extras text[])
RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    saved bigint[] := save_rooms(ids, epochs, seqs, snapshots, '{}');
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
