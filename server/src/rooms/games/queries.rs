//! Finished games and statistics in the store.

use cuatro_protocol::{Level, api::LevelStats};

use super::{GameFinished, GameRecord, record::Scored};
use crate::{
    actor::events,
    base::{
        ids::{PlayerId, RoomId},
        time::Millis,
    },
    store::{Db, Json, Sql, StoreResult, sql, unless_damaged},
};

/// A place on a leaderboard, and so also where its next page starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub best_score: u32,
    pub best_streak: u32,
    /// When the later of those two was set.
    pub reached_ms: Millis,
    pub player: PlayerId,
}

/// Stores a game, counts it and announces it. Its id is unique, so a second time fails.
pub fn add(room: RoomId, game: &GameRecord) -> Vec<Sql> {
    let record = serde_json::to_string(game).expect("a record is plain data");
    let [one, two] = game.people();
    let text =
        "INSERT INTO games (id, person1, person2, aborted, record) VALUES ($1, $2, $3, $4, $5)";
    let mut statements = vec![sql!(text, &game.id, one, two, game.is_aborted(), record)];
    if game.rated || game.arrangement.is_some() {
        statements.push(events::record(&GameFinished { room, game: game.clone(), counted: true }));
    }
    if let Some(Scored { player, level, won, drew, score }) = game.scored() {
        // This locks the player's row, so that their choice cannot change while it is being copied.
        statements.push(sql!("UPDATE players SET name = name WHERE id = $1", player));
        let text = "
            INSERT INTO stats AS had (player, level, played, wins, draws, streak, best_streak,
                                      best_score, total_score, reached_ms, leaderboard)
            SELECT id, $2, 1, $3, $4, $3, $3, $5, $5, $6, leaderboard FROM players WHERE id = $1
            ON CONFLICT (player, level) DO UPDATE SET
                played = had.played + 1, wins = had.wins + $3, draws = had.draws + $4,
                streak = (had.streak + 1) * $3,
                best_streak = had.best_streak + CASE WHEN had.streak = had.best_streak THEN $3 ELSE 0 END,
                best_score = CASE WHEN $5 > had.best_score THEN $5 ELSE had.best_score END,
                total_score = had.total_score + $5,
                reached_ms = CASE WHEN $5 > had.best_score OR (had.streak + 1) * $3 > had.best_streak
                    THEN $6 ELSE had.reached_ms END";
        let (won, drew) = (u8::from(won), u8::from(drew));
        statements.push(sql!(text, player, level.as_str(), won, drew, score, game.ended_ms));
    }
    statements
}

pub async fn game(db: &Db, id: &str) -> StoreResult<Option<GameRecord>> {
    Ok(db.one(sql!("SELECT record FROM games WHERE id = $1", id)).await?.map(|Json(game)| game))
}

/// A player's games but the aborted ones, newest first, each with the number to go on from.
pub async fn of_player(
    db: &Db,
    player: PlayerId,
    before: i64,
    limit: u32,
) -> StoreResult<Vec<(i64, GameRecord)>> {
    // Two walks down an index, each stopped at the limit.
    let text = "SELECT * FROM (SELECT number, record FROM games
                               WHERE person1 = $1 AND aborted = false AND number < $2
                               ORDER BY number DESC LIMIT $3) AS in_seat_1
                UNION ALL
                SELECT * FROM (SELECT number, record FROM games
                               WHERE person2 = $1 AND aborted = false AND number < $2
                                   AND person1 IS DISTINCT FROM $1
                               ORDER BY number DESC LIMIT $3) AS in_seat_2
                ORDER BY number DESC LIMIT $3";
    let (mut games, mut before) = (Vec::new(), before);
    // More than once only to make up for damaged records.
    loop {
        let wanted = limit - games.len() as u32;
        let rows: Vec<(i64, String)> = db.all(sql!(text, player, before, wanted)).await?;
        for (number, json) in &rows {
            let game =
                unless_damaged("game", *number, serde_json::from_str(json).map_err(Into::into));
            games.extend(game.map(|game| (*number, game)));
            before = *number;
        }
        if rows.len() < wanted as usize || games.len() == limit as usize {
            return Ok(games);
        }
    }
}

/// The levels that the player has finished a game against. Ranks are left out.
pub async fn stats(db: &Db, player: PlayerId) -> StoreResult<Vec<(Level, LevelStats)>> {
    let text = "SELECT level, played, wins, draws, played - wins - draws, streak, best_streak,
                    best_score, total_score FROM stats WHERE player = $1";
    let rows: Vec<(String, _, _, _, _, _, _, _, _)> = db.all(sql!(text, player)).await?;
    let read = rows.into_iter().map(|row| {
        let (level, played, wins, draws, losses, streak, best_streak, best_score, total_score) =
            row;
        let stats = LevelStats {
            played,
            wins,
            draws,
            losses,
            streak,
            best_streak,
            best_score,
            total_score,
            rank: None,
        };
        (Level::from_word(&level), stats)
    });
    Ok(read.collect())
}

/// Those who opted in and have won at this level, best first.
pub async fn leaders(
    db: &Db,
    level: Level,
    after: Option<Standing>,
    limit: u32,
) -> StoreResult<Vec<Standing>> {
    let text = "SELECT best_score, best_streak, reached_ms, player FROM stats
                WHERE level = $1 AND stats.leaderboard AND wins > 0
                    AND (demerit, reached_ms, player) > ($2, $3, $4)
                ORDER BY demerit, reached_ms, player LIMIT $5";
    let (demerit, reached_ms, player) = after.map_or((i64::MIN, 0, PlayerId(0)), |after| {
        let merit = i64::from(after.best_score) << 32 | i64::from(after.best_streak);
        (merit.wrapping_neg(), after.reached_ms, after.player)
    });
    let rows = db.all(sql!(text, level.as_str(), demerit, reached_ms, player, limit)).await?;
    let read = rows.into_iter().map(|(best_score, best_streak, reached_ms, player)| Standing {
        best_score,
        best_streak,
        reached_ms,
        player,
    });
    Ok(read.collect())
}

/// A player's place on a level's leaderboard and what earns it, if they are on it.
pub async fn place(
    db: &Db,
    level: Level,
    player: PlayerId,
) -> StoreResult<Option<(u32, Standing)>> {
    let text = "SELECT best_score, best_streak, reached_ms, (
                    SELECT count(*) FROM stats other
                    WHERE other.level = own.level AND other.leaderboard AND other.wins > 0
                        AND (other.demerit, other.reached_ms, other.player)
                            <= (own.demerit, own.reached_ms, own.player))
                FROM stats own WHERE level = $1 AND player = $2 AND leaderboard AND wins > 0";
    let row = db.one(sql!(text, level.as_str(), player)).await?;
    Ok(row.map(|(best_score, best_streak, reached_ms, place)| {
        (place, Standing { best_score, best_streak, reached_ms, player })
    }))
}
