-- One row: when any node last ran, and until when no move is due after a long outage.
CREATE TABLE uptime (
    id       bigint PRIMARY KEY,
    seen_ms  bigint NOT NULL,
    grace_ms bigint NOT NULL
);

-- Quick matches that never began. Once woken, each is called off unless a player comes.
UPDATE rooms SET wake_ms = 0 WHERE open AND NOT ticking AND snapshot LIKE '%"quick":true%';
