-- A seek ends with its node, and no node is running.
DELETE FROM ended_seeks;
ALTER TABLE ended_seeks ADD COLUMN cause text NOT NULL;
