//! Players, their tokens and their pairings.

use async_trait::async_trait;
use rusqlite::{Connection, Result, Row};

use super::{
    Sqlite,
    sql::{Sql, unsigned},
};
use crate::{
    ids::{Digest, PlayerId},
    room::Names,
    store::{Newcomer, ONCE_LASTS, Pairing, Players, Profile, ProfileUpdate, Stored},
    time::Millis,
};

#[async_trait]
impl Players for Sqlite {
    async fn create_player(&self, newcomer: Newcomer) -> Stored<Profile> {
        self.writer.write(move |db| create(db, &newcomer)).await
    }

    async fn player_by_token(&self, token: Digest) -> Stored<Option<Profile>> {
        let sql = "SELECT id, name, leaderboard, seen_ms FROM tokens JOIN players ON id = player
                   WHERE digest = ?1";
        self.readers.read(move |db| db.one(sql, [token], profile)).await
    }

    async fn names(&self, players: Vec<PlayerId>) -> Stored<Names> {
        let sql = "SELECT name FROM players WHERE id = ?1";
        self.readers
            .read(move |db| {
                let named =
                    |id: PlayerId| db.one(sql, [id.0], |row| Ok((id, row.get(0)?))).transpose();
                players.into_iter().filter_map(named).collect()
            })
            .await
    }

    async fn update_player(&self, player: PlayerId, change: ProfileUpdate) -> Stored<()> {
        self.writer.write(move |db| update(db, player, &change)).await
    }

    async fn delete_player(&self, player: PlayerId) -> Stored<()> {
        self.writer.write(move |db| delete(db, player)).await
    }

    async fn tokens(&self, player: PlayerId) -> Stored<Vec<(Digest, Millis)>> {
        let sql = "SELECT digest, created_ms FROM tokens WHERE player = ?1 ORDER BY created_ms";
        self.readers
            .read(move |db| db.all(sql, [player.0], |row| Ok((row.get(0)?, unsigned(row, 1)?))))
            .await
    }

    async fn revoke_token(&self, token: Digest) -> Stored<()> {
        self.writer
            .write(move |db| {
                db.run(
                    "DELETE FROM pairings
                     WHERE NOT used AND player = (SELECT player FROM tokens WHERE digest = ?1)",
                    [token],
                )?;
                db.run("DELETE FROM tokens WHERE digest = ?1", [token]).map(drop)
            })
            .await
    }

    async fn create_pairing(
        &self,
        code: Digest,
        player: PlayerId,
        expires_ms: Millis,
    ) -> Stored<()> {
        self.writer
            .write(move |db| {
                db.run("DELETE FROM pairings WHERE player = ?1 AND NOT used", [player.0])?;
                let sql = "INSERT INTO pairings (digest, player, expires_ms) VALUES (?1, ?2, ?3)";
                db.run(sql, (code, player.0, expires_ms as i64)).map(drop)
            })
            .await
    }

    async fn pairing(&self, code: Digest, token: Option<Digest>, now: Millis) -> Stored<Pairing> {
        let Some(token) = token else {
            return self.readers.read(move |db| pairing(db, code, now)).await;
        };
        self.writer
            .write(move |db| {
                let pairing = pairing(db, code, now)?;
                if let Pairing::Good(player) = &pairing {
                    db.run("UPDATE pairings SET used = 1 WHERE digest = ?1", [code])?;
                    add_token(db, token, player.id, now)?;
                }
                Ok(pairing)
            })
            .await
    }
}

fn profile(row: &Row) -> Result<Profile> {
    Ok(Profile {
        id: PlayerId(row.get(0)?),
        name: row.get(1)?,
        leaderboard: row.get(2)?,
        seen_ms: unsigned(row, 3)?,
    })
}

fn create(db: &Connection, newcomer: &Newcomer) -> Result<Profile> {
    let Newcomer { id, ref name, token, once, now } = *newcomer;
    let twin =
        "SELECT id, name, leaderboard, seen_ms FROM players WHERE once = ?1 AND created_ms > ?2";
    if let Some(twin) = db.one(twin, (once, now as i64 - ONCE_LASTS as i64), profile)? {
        return Ok(twin);
    }
    db.run(
        "INSERT INTO players (id, name, once, created_ms, seen_ms) VALUES (?1, ?2, ?3, ?4, ?4)",
        (id.0, name, once, now as i64),
    )?;
    add_token(db, token, id, now)?;
    Ok(Profile { id, name: name.clone(), leaderboard: false, seen_ms: now })
}

fn add_token(db: &Connection, token: Digest, player: PlayerId, now: Millis) -> Result<usize> {
    db.run("INSERT INTO tokens VALUES (?1, ?2, ?3)", (token, player.0, now as i64))
}

fn update(db: &Connection, player: PlayerId, change: &ProfileUpdate) -> Result<()> {
    db.run(
        "UPDATE players SET name = coalesce(?2, name), leaderboard = coalesce(?3, leaderboard),
             seen_ms = coalesce(?4, seen_ms) WHERE id = ?1",
        (player.0, &change.name, change.leaderboard, change.seen_ms.map(|ms| ms as i64)),
    )?;
    if let Some(shown) = change.leaderboard {
        db.run("UPDATE stats SET leaderboard = ?2 WHERE player = ?1", (player.0, shown))?;
    }
    Ok(())
}

fn delete(db: &Connection, player: PlayerId) -> Result<()> {
    db.run("DELETE FROM players WHERE id = ?1", [player.0])?;
    for table in ["rooms", "games"] {
        let sql = format!(
            "DELETE FROM {table} WHERE (person1 = ?1 OR person2 = ?1)
                 AND NOT EXISTS (SELECT 1 FROM players WHERE players.id IN (person1, person2))"
        );
        db.run(&sql, [player.0])?;
    }
    Ok(())
}

fn pairing(db: &Connection, code: Digest, now: Millis) -> Result<Pairing> {
    let sql = "SELECT id, name, leaderboard, seen_ms, used, expires_ms
               FROM pairings JOIN players ON id = player WHERE digest = ?1";
    let found = db.one(sql, [code], |row| {
        Ok(match (row.get(4)?, unsigned(row, 5)?) {
            (true, _) => Pairing::Used,
            (false, expires_ms) if expires_ms <= now => Pairing::Expired,
            (false, _) => Pairing::Good(profile(row)?),
        })
    })?;
    Ok(found.unwrap_or(Pairing::Wrong))
}
