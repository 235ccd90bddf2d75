//! Notices that the whole service has been down for long, so that nobody loses a game of days a
//! move before they could come back to it.

use std::time::Duration;

use crate::{
    base::{
        tasks::Tasks,
        time::{self, DAY, Millis},
    },
    store::{Db, StoreResult, sql},
};

const NOTE_EVERY: Duration = Duration::from_secs(60);
/// A restart or an upgrade takes less, and changes no deadline.
const LONG_OUTAGE: Millis = 10 * 60_000;

pub fn keep_noting(db: Db, tasks: &Tasks) {
    tasks.every(NOTE_EVERY, db, |db| async move {
        note_running(&db, time::wall()).await?;
        Ok(())
    });
}

/// Notes that the service is up, and gives the time before which no move is due. After a long outage, that time is as
/// far ahead as the outage was long, up to a day.
pub async fn note_running(db: &Db, now: Millis) -> StoreResult<Millis> {
    let text = "INSERT INTO uptime AS had (id, seen_ms, grace_ms) VALUES (1, $1, 0)
                ON CONFLICT (id) DO UPDATE SET seen_ms = $1, grace_ms = CASE
                    WHEN $1 - had.seen_ms > $3 THEN $1 + $3
                    WHEN $1 - had.seen_ms > $2 AND $1 + $1 - had.seen_ms > had.grace_ms
                        THEN $1 + $1 - had.seen_ms
                    ELSE had.grace_ms END
                RETURNING grace_ms";
    Ok(db.write_returning(sql!(text, now, LONG_OUTAGE, DAY)).await?.pop().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::on_both_stores;

    on_both_stores!(only_a_long_outage_gives_grace);

    async fn only_a_long_outage_gives_grace(db: &Db) {
        const HOUR: Millis = DAY / 24;
        let start = 100 * DAY;
        for (now, grace) in [
            (start, 0),
            (start + LONG_OUTAGE, 0),
            (start + LONG_OUTAGE + HOUR, start + LONG_OUTAGE + 2 * HOUR),
            (start + 9 * DAY, start + 10 * DAY),
            (start + 9 * DAY + HOUR, start + 10 * DAY),
        ] {
            assert_eq!(note_running(db, now).await.unwrap(), grace);
        }
    }
}
