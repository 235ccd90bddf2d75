-- Every node has the database's format, so any node may consume any event.
ALTER TABLE events DROP COLUMN format;
