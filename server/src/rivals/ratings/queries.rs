//! Ratings in the store: each player's current one, and what each game did to it.

use cuatro_protocol::rivals::{RatedPlayer, Rating, RatingBoard, RatingChange};

use super::formula::{ESTABLISHED, IDLE_PERIOD, REPEAT_WINDOW, SCALE, Skill};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, DAY, Millis},
    },
    players::{Directory, Place},
    rooms::games::GameRecord,
    store::{Db, Sql, StoreResult, sql},
};

const BOARD_LINES: u32 = 100;
/// A rating leaves the leaderboard after this long without a game.
const ACTIVE: Millis = 90 * DAY;

const CHANGE: &str =
    "SELECT player, game, rated_ms, value_before, value_after, provisional FROM rating_changes";

pub const CLEARINGS: [&str; 2] = [
    "DELETE FROM rating_changes WHERE player = $1 AND game IN
         (SELECT game FROM rating_changes WHERE player = $1 LIMIT $2) RETURNING player",
    "UPDATE rating_changes SET rival = NULL WHERE player <> $1 AND game IN
         (SELECT game FROM rating_changes WHERE rival = $1 LIMIT $2) RETURNING player",
];

/// None for a player who does not exist.
pub(super) async fn skill(db: &Db, player: PlayerId) -> StoreResult<Option<Skill>> {
    if let Some(skill) = stored(db, player).await? {
        return Ok(Some(skill));
    }
    let exists: Option<PlayerId> =
        db.one(sql!("SELECT id FROM players WHERE id = $1", player)).await?;
    Ok(exists.map(|_| Skill::NEW))
}

async fn stored(db: &Db, player: PlayerId) -> StoreResult<Option<Skill>> {
    let text =
        "SELECT value, deviation, volatility, games, rated_ms FROM ratings WHERE player = $1";
    let row = db.one(sql!(text, player)).await?;
    Ok(row.map(|(value, deviation, volatility, games, rated_ms)| Skill {
        value,
        deviation,
        volatility,
        games,
        rated_ms,
    }))
}

/// None until a rated game.
pub async fn shown(db: &Db, player: PlayerId) -> StoreResult<Option<Rating>> {
    Ok(stored(db, player).await?.map(|skill| skill.aged(time::wall()).shown()))
}

/// The player's recent games against this rival, or with None against any newcomer.
pub(super) async fn meetings(
    db: &Db,
    player: PlayerId,
    rival: Option<PlayerId>,
    now: Millis,
) -> StoreResult<u32> {
    let recent = "SELECT count(*) FROM rating_changes WHERE player = $1 AND rated_ms > $2";
    let since = now.saturating_sub(REPEAT_WINDOW);
    // Two statements, because PostgreSQL uses no index for `IS NOT DISTINCT FROM`.
    let count = match rival {
        Some(rival) => sql!(format!("{recent} AND rival = $3"), player, since, rival),
        None => sql!(format!("{recent} AND rival IS NULL"), player, since),
    };
    Ok(db.one(count).await?.unwrap_or(0))
}

/// Both statements are required: they fail if the rating is no longer `before`, or the game is rated already.
pub(super) fn store(
    player: PlayerId,
    [before, after]: [Skill; 2],
    game: &str,
    rival: Option<PlayerId>,
) -> [Sql; 2] {
    let rating =
        "INSERT INTO ratings AS had (player, value, deviation, volatility, games, rated_ms)
                  SELECT id, $2, $3, $4, $5, $6 FROM players WHERE id = $1
                  ON CONFLICT (player) DO UPDATE
                      SET value = $2, deviation = $3, volatility = $4, games = $5, rated_ms = $6
                      WHERE had.games + 1 = $5";
    let change = "INSERT INTO rating_changes (player, game, nth, rated_ms, rival, value_before, value_after, provisional)
                  VALUES ($1, $2, $3, $4, (SELECT id FROM players WHERE id = $5), $6, $7, $8)
                  ON CONFLICT DO NOTHING";
    let Skill { value, deviation, volatility, games, rated_ms } = after;
    let (before, after) = (before.shown(), after.shown());
    [
        sql!(rating, player, value, deviation, volatility, games, rated_ms).required(),
        sql!(
            change,
            player,
            game,
            games,
            rated_ms,
            rival,
            before.value,
            after.value,
            after.provisional
        )
        .required(),
    ]
}

async fn changes(db: &Db, select: Sql) -> StoreResult<Vec<(PlayerId, RatingChange)>> {
    let rows = db.all(select).await?.into_iter();
    let changes = rows.map(|(player, game, at_ms, before, after, provisional)| {
        (player, RatingChange { game, at_ms, before, after, provisional })
    });
    Ok(changes.collect())
}

/// For seats 1 and 2.
pub async fn of_game(db: &Db, game: &GameRecord) -> StoreResult<[Option<RatingChange>; 2]> {
    let changes = changes(db, sql!(format!("{CHANGE} WHERE game = $1"), &game.id)).await?;
    let of = |person| changes.iter().find(|(player, _)| Some(*player) == person);
    Ok(game.people().map(|person| of(person).map(|(_, change)| change.clone())))
}

/// The latest, oldest first.
pub async fn history(db: &Db, player: PlayerId, most: u32) -> StoreResult<Vec<RatingChange>> {
    let text = format!("{CHANGE} WHERE player = $1 ORDER BY nth DESC LIMIT $2");
    Ok(changes(db, sql!(text, player, most))
        .await?
        .into_iter()
        .rev()
        .map(|(_, change)| change)
        .collect())
}

/// A player and the fields of their [`Skill`].
type Line = (PlayerId, f64, f64, f64, u32, Millis);

pub async fn board(
    db: &Db,
    directory: &Directory,
    viewer: Option<PlayerId>,
    now: Millis,
) -> StoreResult<RatingBoard> {
    // The condition on the deviation is the formula of `Skill::aged`, squared.
    let listed = format!(
        "FROM ratings JOIN players ON id = player WHERE leaderboard AND rated_ms + {ACTIVE} > $2
         AND deviation * deviation
             + volatility * volatility * {SCALE} * {SCALE} * (($2 - rated_ms) / {IDLE_PERIOD}) <= $1"
    );
    let select = format!("SELECT player, value, deviation, volatility, games, rated_ms {listed}");
    let most = ESTABLISHED * ESTABLISHED;
    // Twice as many are read, since some names may not be shown.
    let best = format!("{select} ORDER BY value DESC, player DESC LIMIT $3");
    let best: Vec<Line> = db.all(sql!(best, most, now, 2 * BOARD_LINES)).await?;
    let people =
        directory.people(best.iter().map(|line| line.0).chain(viewer).collect::<Vec<_>>()).await?;
    let seen = |player| people.seen(player, viewer, Place::PublicList);
    let is_public = |line: &Line| seen(line.0).is_some();
    let line = |place, (player, value, deviation, volatility, games, rated_ms): Line| {
        let rating = Skill { value, deviation, volatility, games, rated_ms }.aged(now).shown();
        Some(RatedPlayer { place, name: seen(player)?.name, rating, you: Some(player) == viewer })
    };
    let above = best.iter().take_while(|(player, ..)| Some(*player) != viewer);
    let unshown = above.filter(|line| !is_public(line)).count() as u32;
    let shown = best.into_iter().filter(is_public);
    let entries: Vec<_> =
        (1..=BOARD_LINES).zip(shown).filter_map(|(place, row)| line(place, row)).collect();
    if let Some(you) = entries.iter().find(|entry| entry.you).cloned() {
        return Ok(RatingBoard { entries, you: Some(you) });
    }
    let own = db.one(sql!(format!("{select} AND player = $3"), most, now, viewer)).await?;
    let Some(own) = own.filter(is_public) else { return Ok(RatingBoard { entries, you: None }) };
    let ahead = format!("SELECT count(*) {listed} AND (value, player) > ($3, $4)");
    let ahead: Option<u32> = db.one(sql!(ahead, most, now, own.1, viewer)).await?;
    let place = ahead.unwrap_or(0).saturating_sub(unshown) + 1;
    Ok(RatingBoard { entries, you: line(place, own) })
}
