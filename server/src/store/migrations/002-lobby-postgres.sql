-- The whole seek, as JSON. A node of format 1 neither writes nor reads it.
ALTER TABLE seeks ADD COLUMN details text;

-- Seeks that another node has ended, until their own node has had time to notice. Without this it
-- could not tell them from seeks lost in an outage, which their clients make again.
CREATE UNLOGGED TABLE ended_seeks (
    ticket  bigint      PRIMARY KEY,
    expires timestamptz NOT NULL
);
