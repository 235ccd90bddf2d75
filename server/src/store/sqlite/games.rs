//! Finished games, their reviews, and the statistics that they add up to.

use async_trait::async_trait;
use cuatro_protocol::{
    Level,
    api::{LevelStats, Review},
    build,
};
use rusqlite::{Connection, Error, Result, Row};

use super::{
    Sqlite,
    sql::{Sql, json, unsigned},
};
use crate::{
    ids::PlayerId,
    store::{GameRecord, Games, Scored, Standing, Stored},
};

#[async_trait]
impl Games for Sqlite {
    async fn game(&self, id: &str) -> Stored<Option<GameRecord>> {
        let (sql, id) = ("SELECT record FROM games WHERE id = ?1", id.to_owned());
        self.readers.read(move |db| db.one(sql, [id], |row| json(row, 0))).await
    }

    async fn games_of(
        &self,
        player: PlayerId,
        before: i64,
        limit: u32,
    ) -> Stored<Vec<(i64, GameRecord)>> {
        // Two walks down an index, merged, and stopped at the limit.
        let sql = "SELECT number, record FROM games WHERE person1 = ?1 AND number < ?2 AND aborted = 0
                   UNION ALL
                   SELECT number, record FROM games WHERE person2 = ?1 AND number < ?2 AND aborted = 0
                       AND person1 IS NOT ?1
                   ORDER BY number DESC LIMIT ?3";
        self.readers
            .read(move |db| {
                db.all(sql, (player.0, before, limit), |row| Ok((row.get(0)?, json(row, 1)?)))
            })
            .await
    }

    async fn review(&self, game: &str) -> Stored<Option<Review>> {
        let (sql, game) =
            ("SELECT review FROM games WHERE id = ?1 AND review IS NOT NULL", game.to_owned());
        self.readers.read(move |db| db.one(sql, [game], |row| json(row, 0))).await
    }

    async fn save_review(&self, game: &str, review: &Review) -> Stored<()> {
        let (game, review) = (game.to_owned(), serde_json::to_string(review)?);
        let sql = "UPDATE games SET review = ?2 WHERE id = ?1";
        self.writer.write(move |db| db.run(sql, (&game, &review)).map(drop)).await
    }

    async fn stats(&self, player: PlayerId) -> Stored<Vec<(Level, LevelStats)>> {
        let sql = "SELECT level, played, wins, draws, played - wins - draws, streak, best_streak,
                       best_score, total_score FROM stats WHERE player = ?1";
        self.readers.read(move |db| db.all(sql, [player.0], level_stats)).await
    }

    async fn leaders(
        &self,
        level: Level,
        after: Option<Standing>,
        limit: u32,
    ) -> Stored<Vec<(Standing, String)>> {
        let sql = "SELECT best_score, best_streak, reached_ms, player, name
                   FROM stats JOIN players ON id = player
                   WHERE level = ?1 AND stats.leaderboard AND wins > 0
                       AND (demerit, reached_ms, player) > (?2, ?3, ?4)
                   ORDER BY demerit, reached_ms, player LIMIT ?5";
        let (demerit, reached_ms, player) = Standing::sort_key(after);
        self.readers
            .read(move |db| {
                db.all(sql, (level.as_str(), demerit, reached_ms, player, limit), leader)
            })
            .await
    }
}

fn level_stats(row: &Row) -> Result<(Level, LevelStats)> {
    let stats = build!(LevelStats {
        played: row.get(1)?,
        wins: row.get(2)?,
        draws: row.get(3)?,
        losses: row.get(4)?,
        streak: row.get(5)?,
        best_streak: row.get(6)?,
        best_score: row.get(7)?,
        total_score: unsigned(row, 8)?,
    });
    Ok((Level::from_word(row.get_ref(0)?.as_str()?), stats))
}

fn leader(row: &Row) -> Result<(Standing, String)> {
    let standing = Standing {
        best_score: row.get(0)?,
        best_streak: row.get(1)?,
        reached_ms: unsigned(row, 2)?,
        player: PlayerId(row.get(3)?),
    };
    Ok((standing, row.get(4)?))
}

/// Stores a game and counts it. The id is unique, so a game that is already there fails instead.
pub fn add(db: &Connection, game: &GameRecord) -> Result<()> {
    let record =
        serde_json::to_string(game).map_err(|error| Error::ToSqlConversionFailure(error.into()))?;
    let [one, two] = game.people().map(|person| person.map(|person| person.0));
    db.run(
        "INSERT INTO games (id, person1, person2, aborted, record) VALUES (?1, ?2, ?3, ?4, ?5)",
        (&game.id, one, two, game.is_aborted(), record),
    )?;
    let Some(Scored { player, level, won, drew, score }) = game.scored() else { return Ok(()) };
    db.run(
        "INSERT INTO stats (player, level, played, wins, draws, streak, best_streak, best_score,
                            total_score, reached_ms, leaderboard)
         SELECT id, ?2, 1, ?3, ?4, ?3, ?3, ?5, ?5, ?6, leaderboard FROM players WHERE id = ?1
         ON CONFLICT DO UPDATE SET
             played = played + 1, wins = wins + ?3, draws = draws + ?4,
             streak = (streak + 1) * ?3,
             best_streak = max(best_streak, (streak + 1) * ?3),
             best_score = max(best_score, ?5),
             total_score = total_score + ?5,
             reached_ms = iif(?5 > best_score OR (streak + 1) * ?3 > best_streak, ?6, reached_ms)",
        (player.0, level.as_str(), won, drew, score, game.ended_ms as i64),
    )?;
    Ok(())
}
