-- One row, which names this database in the browsers' cookie.
CREATE TABLE installation (
    one bigint PRIMARY KEY,
    id  text   NOT NULL
);

-- The device's browser and system, noted when it offers or uses a device link.
ALTER TABLE tokens ADD COLUMN label text;
