//! Players, their tokens and their pairings.

use async_trait::async_trait;
use tokio_postgres::Row;

use super::{
    Postgres,
    pool::{damaged, unsigned},
};
use crate::{
    ids::{Digest, PlayerId},
    room::Names,
    store::{Newcomer, ONCE_LASTS, Pairing, Players, Profile, ProfileUpdate, StoreError, Stored},
    time::Millis,
};

#[async_trait]
impl Players for Postgres {
    async fn create_player(&self, newcomer: Newcomer) -> Stored<Profile> {
        let sql =
            "SELECT id, name, leaderboard, seen_ms FROM create_player($1, $2, $3, $4, $5, $6)";
        let Newcomer { id, name, token, once, now } = newcomer;
        let (once, now, lasts) =
            (once.as_ref().map(|once| &once[..]), now as i64, ONCE_LASTS as i64);
        let row = self.db.one(sql, &[&id.0, &&*name, &&token[..], &once, &now, &lasts]).await?;
        profile(&row.ok_or_else(|| StoreError("the player was deleted at once".into()))?)
    }

    async fn player_by_token(&self, token: Digest) -> Stored<Option<Profile>> {
        let sql = "SELECT id, name, leaderboard, seen_ms FROM players
                   WHERE id = (SELECT player FROM tokens WHERE digest = $1)";
        self.db.one(sql, &[&&token[..]]).await?.as_ref().map(profile).transpose()
    }

    async fn names(&self, players: Vec<PlayerId>) -> Stored<Names> {
        let ids: Vec<_> = players.iter().map(|player| player.0).collect();
        let rows = self.db.all("SELECT id, name FROM players WHERE id = ANY ($1)", &[&ids]).await?;
        rows.iter().map(|row| Ok((PlayerId(row.try_get(0)?), row.try_get(1)?))).collect()
    }

    async fn update_player(&self, player: PlayerId, change: ProfileUpdate) -> Stored<()> {
        let (name, seen_ms) = (change.name.as_deref(), change.seen_ms.map(|ms| ms as i64));
        let sql = "SELECT FROM update_player($1, $2, $3, $4)";
        self.db.run(sql, &[&player.0, &name, &change.leaderboard, &seen_ms]).await
    }

    async fn delete_player(&self, player: PlayerId) -> Stored<()> {
        self.db.run("SELECT FROM delete_player($1)", &[&player.0]).await
    }

    async fn tokens(&self, player: PlayerId) -> Stored<Vec<(Digest, Millis)>> {
        let sql = "SELECT digest, created_ms FROM tokens WHERE player = $1 ORDER BY created_ms";
        let token = |row: &Row| {
            Ok((row.try_get::<_, &[u8]>(0)?.try_into().map_err(damaged)?, unsigned(row, 1)?))
        };
        self.db.all(sql, &[&player.0]).await?.iter().map(token).collect()
    }

    async fn revoke_token(&self, token: Digest) -> Stored<()> {
        let sql = "WITH revoked AS (DELETE FROM tokens WHERE digest = $1 RETURNING player)
                   DELETE FROM pairings WHERE NOT used AND player IN (SELECT player FROM revoked)";
        self.db.run(sql, &[&&token[..]]).await
    }

    async fn create_pairing(
        &self,
        code: Digest,
        player: PlayerId,
        expires_ms: Millis,
    ) -> Stored<()> {
        let sql = "INSERT INTO pairings (digest, player, expires_ms) VALUES ($1, $2, $3)
                   ON CONFLICT (player) WHERE NOT used DO UPDATE SET digest = $1, expires_ms = $3";
        self.db.run(sql, &[&&code[..], &player.0, &(expires_ms as i64)]).await
    }

    async fn pairing(&self, code: Digest, token: Option<Digest>, now: Millis) -> Stored<Pairing> {
        let (code, now) = (&code[..], now as i64);
        if let Some(token) = token {
            let sql = "WITH spent AS (
                           UPDATE pairings SET used = true
                           WHERE digest = $1 AND NOT used AND expires_ms > $2 RETURNING player
                       ), given AS (INSERT INTO tokens SELECT $3, player, $2 FROM spent)
                       SELECT id, name, leaderboard, seen_ms FROM spent JOIN players ON id = player";
            if let Some(row) = self.db.one(sql, &[&code, &now, &&token[..]]).await? {
                return Ok(Pairing::Good(profile(&row)?));
            }
        }
        let sql = "SELECT id, name, leaderboard, seen_ms, used, expires_ms <= $2
                   FROM pairings JOIN players ON id = player WHERE digest = $1";
        Ok(match self.db.one(sql, &[&code, &now]).await? {
            Some(row) if row.try_get(4)? => Pairing::Used,
            Some(row) if row.try_get(5)? => Pairing::Expired,
            Some(row) if token.is_none() => Pairing::Good(profile(&row)?),
            _ => Pairing::Wrong,
        })
    }
}

fn profile(row: &Row) -> Stored<Profile> {
    Ok(Profile {
        id: PlayerId(row.try_get(0)?),
        name: row.try_get(1)?,
        leaderboard: row.try_get(2)?,
        seen_ms: unsigned(row, 3)?,
    })
}
