//! Finished games, their reviews, and the statistics that they add up to.

use async_trait::async_trait;
use cuatro_protocol::{
    Level,
    api::{LevelStats, Review},
    build,
};
use tokio_postgres::Row;

use super::{
    Postgres,
    pool::{json, unsigned},
};
use crate::{
    ids::PlayerId,
    store::{GameRecord, Games, Standing, Stored},
};

#[async_trait]
impl Games for Postgres {
    async fn game(&self, id: &str) -> Stored<Option<GameRecord>> {
        let row = self.db.one("SELECT record FROM games WHERE id = $1", &[&id]).await?;
        row.map(|row| json(&row, 0)).transpose()
    }

    async fn games_of(
        &self,
        player: PlayerId,
        before: i64,
        limit: u32,
    ) -> Stored<Vec<(i64, GameRecord)>> {
        let sql = "(SELECT number, record FROM games WHERE person1 = $1 AND number < $2 AND NOT aborted
                    ORDER BY number DESC LIMIT $3)
                   UNION ALL
                   (SELECT number, record FROM games WHERE person2 = $1 AND number < $2 AND NOT aborted
                        AND person1 IS DISTINCT FROM $1
                    ORDER BY number DESC LIMIT $3)
                   ORDER BY number DESC LIMIT $3";
        let rows = self.db.all(sql, &[&player.0, &before, &i64::from(limit)]).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, json(row, 1)?))).collect()
    }

    async fn review(&self, game: &str) -> Stored<Option<Review>> {
        let sql = "SELECT review FROM games WHERE id = $1 AND review IS NOT NULL";
        self.db.one(sql, &[&game]).await?.map(|row| json(&row, 0)).transpose()
    }

    async fn save_review(&self, game: &str, review: &Review) -> Stored<()> {
        let review = serde_json::to_string(review)?;
        self.db.run("UPDATE games SET review = $2 WHERE id = $1", &[&game, &&*review]).await
    }

    async fn stats(&self, player: PlayerId) -> Stored<Vec<(Level, LevelStats)>> {
        let sql = "SELECT level, played, wins, draws, played - wins - draws, streak, best_streak,
                       best_score, total_score FROM stats WHERE player = $1";
        self.db.all(sql, &[&player.0]).await?.iter().map(level_stats).collect()
    }

    async fn leaders(
        &self,
        level: Level,
        after: Option<Standing>,
        limit: u32,
    ) -> Stored<Vec<(Standing, String)>> {
        let sql = "SELECT best_score, best_streak, reached_ms, player, name
                   FROM stats JOIN players ON id = player
                   WHERE level = $1 AND stats.leaderboard AND wins > 0
                       AND (demerit, reached_ms, player) > ($2, $3, $4)
                   ORDER BY demerit, reached_ms, player LIMIT $5";
        let (demerit, reached_ms, player) = Standing::sort_key(after);
        let (level, limit) = (level.as_str(), i64::from(limit));
        let rows = self.db.all(sql, &[&level, &demerit, &reached_ms, &player, &limit]).await?;
        rows.iter().map(leader).collect()
    }
}

fn level_stats(row: &Row) -> Stored<(Level, LevelStats)> {
    let stats = build!(LevelStats {
        played: unsigned(row, 1)?,
        wins: unsigned(row, 2)?,
        draws: unsigned(row, 3)?,
        losses: unsigned(row, 4)?,
        streak: unsigned(row, 5)?,
        best_streak: unsigned(row, 6)?,
        best_score: unsigned(row, 7)?,
        total_score: unsigned(row, 8)?,
    });
    Ok((Level::from_word(row.try_get(0)?), stats))
}

fn leader(row: &Row) -> Stored<(Standing, String)> {
    let standing = Standing {
        best_score: unsigned(row, 0)?,
        best_streak: unsigned(row, 1)?,
        reached_ms: unsigned(row, 2)?,
        player: PlayerId(row.try_get(3)?),
    };
    Ok((standing, row.try_get(4)?))
}
