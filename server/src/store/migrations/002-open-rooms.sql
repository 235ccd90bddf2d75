-- A player may have sat in thousands of rooms, of which a few are open.
CREATE INDEX rooms_open1 ON rooms (person1) WHERE open;
CREATE INDEX rooms_open2 ON rooms (person2) WHERE open;
