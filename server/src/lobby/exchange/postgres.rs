//! The quick-match queue and the live list, which nodes share by polling.

use std::{cmp::Reverse, collections::HashSet, sync::Arc, time::Duration};

use async_trait::async_trait;
use cuatro_protocol::{Cause, Code};
use dashmap::DashMap;
use tokio::{sync::Notify, time::timeout};
use tokio_postgres::Row;

use super::{Exchange, QueueNews, Seek, Ticket, take_pairs};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    rooms::Live,
    store::{StoreError, StoreResult, postgres::Postgres},
};

/// Only a node with seekers polls.
const POLL: Duration = Duration::from_millis(200);
/// Every node reads every other's part, so a part is only its most watched games.
const SHARED_GAMES: usize = 500;

pub struct InPostgres {
    store: Arc<Postgres>,
    /// This node's seeks that are in the table. One that is missing there has ended.
    pub(super) tickets: DashMap<Ticket, PlayerId>,
    changed: Notify,
}

#[async_trait]
impl Exchange for InPostgres {
    async fn join_queue(&self, seek: Seek) -> StoreResult<()> {
        self.end_seek(seek.player, Millis::MAX, Cause::SoughtElsewhere).await?;
        let sql = "INSERT INTO seeks (ticket, player, expires, details)
                   VALUES ($1, $2, now() + $3 * interval '1 ms', $4)
                   ON CONFLICT (player) WHERE NOT paired DO UPDATE
                   SET ticket = $1, joined = now(), expires = excluded.expires, details = $4";
        let Seek { ticket, player, .. } = seek;
        let (lease_ms, details) = (self.store.lease.length_ms(), serde_json::to_string(&seek)?);
        self.store.db.run(sql, &[&ticket.0, &player.0, &lease_ms, &&*details]).await?;
        self.tickets.insert(ticket, player);
        self.changed.notify_one();
        Ok(())
    }

    async fn end_seek(&self, player: PlayerId, before: Millis, cause: Cause) -> StoreResult<()> {
        let sql = "WITH ended AS (
                       DELETE FROM seeks WHERE player = $1 AND NOT paired
                           AND (details::jsonb ->> 'joined_ms')::bigint < $2 RETURNING ticket),
                   forgotten AS (DELETE FROM ended_seeks WHERE ticket IN (
                       SELECT ticket FROM ended_seeks WHERE expires < now() FOR UPDATE SKIP LOCKED))
                   INSERT INTO ended_seeks SELECT ticket, now() + interval '10 minutes', $3 FROM ended
                   ON CONFLICT DO NOTHING";
        self.store
            .db
            .run(sql, &[&player.0, &i64::try_from(before).unwrap_or(i64::MAX), &cause.as_str()])
            .await
    }

    async fn set_avoided(&self, player: PlayerId, avoids: Vec<PlayerId>) -> StoreResult<()> {
        let sql = "UPDATE seeks SET details = jsonb_set(details::jsonb, '{avoids}', $2::text::jsonb)::text
                   WHERE player = $1 AND NOT paired";
        self.store.db.run(sql, &[&player.0, &&*serde_json::to_string(&avoids)?]).await
    }

    async fn waiting(&self) -> StoreResult<Vec<Seek>> {
        // A seek that has missed its renewal is probably a dead node's, and would leave a rival waiting.
        let sql = "SELECT details FROM seeks
                   WHERE NOT paired AND expires > now() + $1 * interval '0.6 ms' ORDER BY joined";
        self.store.db.all(sql, &[&self.store.lease.length_ms()]).await?.iter().map(seek).collect()
    }

    async fn take(&self, tickets: &[Ticket]) -> StoreResult<bool> {
        let tickets: Vec<_> = tickets.iter().map(|ticket| ticket.0).collect();
        let sql = "WITH free AS MATERIALIZED (
                       SELECT ticket FROM seeks WHERE ticket = ANY ($1) AND NOT paired ORDER BY ticket FOR UPDATE)
                   UPDATE seeks SET paired = true, expires = now() + $2 * interval '2 ms'
                   WHERE ticket IN (SELECT ticket FROM free) AND (SELECT count(*) FROM free) = cardinality($1)
                   RETURNING ticket";
        Ok(!self.store.db.all(sql, &[&tickets, &self.store.lease.length_ms()]).await?.is_empty())
    }

    async fn leave_queue(&self, ticket: Ticket) -> StoreResult<bool> {
        // Forgotten first, so that if the rest fails the seek is left to expire.
        let Some((_, player)) = self.tickets.remove(&ticket) else { return Ok(false) };
        let sql = "DELETE FROM seeks WHERE ticket = $1 AND NOT paired RETURNING ticket";
        let was_waiting = self.store.db.one(sql, &[&ticket.0]).await?.is_some();
        if !was_waiting {
            // It was paired an instant ago, and its room is still to be told.
            self.tickets.insert(ticket, player);
        }
        Ok(was_waiting)
    }

    async fn queue_news(&self) -> StoreResult<Vec<QueueNews>> {
        loop {
            let _ = timeout(POLL, self.changed.notified()).await;
            let (tickets, players): (Vec<_>, Vec<_>) =
                self.tickets.iter().map(|seek| (seek.key().0, seek.value().0)).unzip();
            if tickets.is_empty() {
                continue;
            }
            let mut news = self.outcomes(&tickets, &players).await?;
            let paired = self.pair(&tickets, &mut news).await;
            if news.is_empty() {
                paired?;
            }
            if !news.is_empty() {
                return Ok(news);
            }
        }
    }

    async fn announce_room(&self, tickets: &[Ticket], room: Option<Code>) -> StoreResult<()> {
        let tickets: Vec<_> = tickets.iter().map(|ticket| ticket.0).collect();
        match room {
            Some(code) => {
                let sql = "UPDATE seeks SET code = $2 WHERE ticket = ANY ($1)";
                self.store.db.run(sql, &[&tickets, &code.as_str()]).await?;
            }
            None => {
                self.store.db.run("DELETE FROM seeks WHERE ticket = ANY ($1)", &[&tickets]).await?
            }
        }
        self.changed.notify_one();
        Ok(())
    }

    async fn share_live(&self, ours: &[Live]) -> StoreResult<Vec<Live>> {
        let sql = "WITH shared AS (
                       INSERT INTO live_lists SELECT id, $2 FROM nodes WHERE id = $1
                       ON CONFLICT (node) DO UPDATE SET rooms = $2 WHERE live_lists.rooms <> $2)
                   SELECT FROM live_nodes WHERE id <> $1";
        let Some(node) = self.store.lease.node() else { return Ok(Vec::new()) };
        let mut best: Vec<_> = ours.iter().collect();
        best.sort_unstable_by_key(|live| (Reverse(live.room.spectators), live.room.code));
        best.truncate(SHARED_GAMES);
        if self.store.db.one(sql, &[&node.0, &&*serde_json::to_string(&best)?]).await?.is_none() {
            return Ok(Vec::new());
        }
        // Apart from the write, whose lock would otherwise last until this long answer was read.
        let sql = "SELECT rooms FROM live_lists JOIN live_nodes ON id = node WHERE node <> $1";
        let mut theirs = Vec::new();
        for row in self.store.db.all(sql, &[&node.0]).await? {
            theirs.extend(serde_json::from_str::<Vec<Live>>(row.try_get(0)?)?);
        }
        // A room that has just changed hands may be in two parts.
        let mut seen: HashSet<_> = ours.iter().map(|live| live.room.code).collect();
        theirs.retain(|live| seen.insert(live.room.code));
        Ok(theirs)
    }
}

impl InPostgres {
    pub fn new(store: Arc<Postgres>) -> Self {
        Self { store, tickets: DashMap::new(), changed: Notify::new() }
    }

    /// Renews this node's seeks, and pairs those that suit someone.
    async fn pair(&self, tickets: &Vec<i64>, news: &mut Vec<QueueNews>) -> StoreResult<()> {
        let sql = "WITH expired AS (DELETE FROM seeks WHERE ticket IN (
                       SELECT ticket FROM seeks WHERE expires <= now() FOR UPDATE SKIP LOCKED))
                   UPDATE seeks SET expires = now() + $2 * interval '1 ms' WHERE ticket IN (
                       SELECT ticket FROM seeks WHERE ticket = ANY ($1) AND NOT paired AND expires > now()
                           AND expires < now() + $2 * interval '0.8 ms' FOR UPDATE SKIP LOCKED)";
        self.store.db.run(sql, &[tickets, &self.store.lease.length_ms()]).await?;
        let mut waiting = self.waiting().await?;
        for pair in
            take_pairs(&mut waiting, time::wall(), |seek| self.tickets.contains_key(&seek.ticket))
        {
            if self.take(&[pair[0].ticket, pair[1].ticket]).await? {
                news.push(QueueNews::Paired(pair));
            }
        }
        Ok(())
    }

    /// Those of `tickets` that have a room or have ended. Their rows are left to expire, so that an
    /// answer which is lost can be asked for again.
    async fn outcomes(
        &self,
        tickets: &Vec<i64>,
        players: &Vec<i64>,
    ) -> StoreResult<Vec<QueueNews>> {
        let sql = "SELECT asked, code, (SELECT cause FROM ended_seeks WHERE ticket = asked),
                       EXISTS (SELECT FROM seeks WHERE player = seeker AND code IS NULL)
                   FROM unnest($1::bigint[], $2::bigint[]) AS ours (asked, seeker) LEFT JOIN seeks ON ticket = asked
                   WHERE ticket IS NULL OR code IS NOT NULL";
        let mut news = Vec::new();
        for row in self.store.db.all(sql, &[tickets, players]).await? {
            let ticket = Ticket(row.try_get(0)?);
            if self.tickets.remove(&ticket).is_some() {
                news.push(match row.try_get::<_, Option<&str>>(1)? {
                    Some(room) => {
                        QueueNews::Matched(ticket, room.parse().map_err(StoreError::damaged)?)
                    }
                    None => match row.try_get(2)? {
                        Some(cause) => QueueNews::Ended(ticket, Cause::from_word(cause)),
                        None if row.try_get(3)? => QueueNews::Ended(ticket, Cause::SoughtElsewhere),
                        None => QueueNews::Dropped(ticket),
                    },
                });
            }
        }
        Ok(news)
    }
}

fn seek(row: &Row) -> StoreResult<Seek> {
    Ok(serde_json::from_str(row.try_get(0)?)?)
}
