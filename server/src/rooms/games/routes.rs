//! A finished game, a player's history and statistics, and the leaderboards.

use std::{fmt, str::FromStr, sync::Arc};

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::{
    ErrorCode, Level, Seat,
    api::{FinishedGame, Leader, Leaderboard, LevelStats, Me, MyGame, MyGames},
};

use super::{
    GameRecord,
    queries::{self, Standing},
};
use crate::{
    base::{ids::PlayerId, names::Names, score},
    net::{
        Answer, Caller,
        extract::{Page, QueryString, Segment},
    },
    players::{Known, Players, Profile, queries::names},
    rooms::queries::{self as rooms, Slot},
    store::{Db, StoreResult},
};

const EXPORT_PAGE: u32 = 100;
/// Further down than this, a player's own place also counts names that are not shown.
const NAMES_CHECKED: u32 = 1000;

type Shared = State<(Db, Arc<Players>)>;

pub fn routes(db: Db, players: Arc<Players>) -> Router {
    Router::new()
        .route("/api/games/{id}", get(game))
        .route("/api/me/games", get(mine))
        .route("/api/leaderboards/{level}", get(leaderboard))
        .with_state((db, players))
}

pub fn add_to_profile_and_export(db: &Db, players: &Players) {
    let (for_profile, for_export) = (db.clone(), db.clone());
    players.add_to_profile(move |player, me| with_stats(for_profile.clone(), player, me));
    players.export.add_paged("games", move |player, before| {
        let db = for_export.clone();
        async move { history(&db, player, before, EXPORT_PAGE).await }
    });
}

async fn with_stats(db: Db, player: PlayerId, mut me: Me) -> StoreResult<Me> {
    me.levels =
        Level::KNOWN.iter().map(|level| (level.to_string(), LevelStats::default())).collect();
    for (level, mut stats) in queries::stats(&db, player).await? {
        stats.rank = score::rank(level, stats.best_score);
        me.levels.insert(level.to_string(), stats);
    }
    Ok(me)
}

/// The game whose id a client has given.
pub async fn find(db: &Db, id: &str) -> Answer<GameRecord> {
    // Not every store takes every string, and no id of ours is anything else.
    let ours = id.len() <= 64 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let game = if ours { queries::game(db, id).await? } else { None };
    Ok(game.ok_or(ErrorCode::NoSuchGame)?)
}

pub async fn finished(db: &Db, id: &str) -> Answer<FinishedGame> {
    let game = find(db, id).await?;
    let people: Vec<_> = game.people().into_iter().flatten().collect();
    Ok(show(db, &game, &names(db, people).await?).await?)
}

/// An arranged game is shown under the names that its room was given.
async fn show(db: &Db, game: &GameRecord, names: &Names) -> StoreResult<FinishedGame> {
    let mut shown = game.shown(names);
    if let Some(arrangement) = game.arrangement
        && let Some(id) = rooms::id_in_slot(db, &Slot::arranged(arrangement)).await?
        && let Some(room) = rooms::read_many(db, vec![id]).await?.pop()
    {
        for (player, seated) in shown.players.iter_mut().zip(room.players(names)) {
            player.name = seated.map(|it| it.name).unwrap_or_default();
        }
        shown.result = room.ruling().unwrap_or(shown.result);
    }
    Ok(shown)
}

async fn game(State((db, _)): Shared, Segment(id): Segment) -> Answer<Json<FinishedGame>> {
    finished(&db, &id).await.map(Json)
}

async fn mine(
    State((db, _)): Shared,
    Known(_, player): Known,
    QueryString(page): QueryString<Page>,
) -> Answer<Json<MyGames>> {
    let (games, next) = history(&db, player.id, page.after()?, page.limit()).await?;
    Ok(Json(MyGames { games, next: next.map(|number| number.to_string()) }))
}

/// A page of a player's games, and where the next one starts.
async fn history(
    db: &Db,
    player: PlayerId,
    before: Option<i64>,
    limit: u32,
) -> StoreResult<(Vec<MyGame>, Option<i64>)> {
    let mut games = queries::of_player(db, player, before.unwrap_or(i64::MAX), limit + 1).await?;
    let next = Page::cut(&mut games, limit).map(|(number, _)| *number);
    let people: Vec<_> = games.iter().flat_map(|(_, game)| game.people()).flatten().collect();
    let names = names(db, people).await?;
    let mut mine = Vec::new();
    for (_, game) in &games {
        let is_own = |seat: &Seat| game.people()[seat.index()] == Some(player);
        let you = Seat::BOTH.into_iter().filter(is_own).collect();
        mine.push(MyGame { game: show(db, game, &names).await?, you });
    }
    Ok((mine, next))
}

/// Where a leaderboard's page ended: the place, and what it was ordered by.
struct Cursor(u32, Standing);

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { best_score, best_streak, reached_ms, player } = self.1;
        write!(f, "{}.{best_score}.{best_streak}.{reached_ms}.{}", self.0, player.0)
    }
}

impl FromStr for Cursor {
    type Err = Box<dyn std::error::Error>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parts = text.splitn(5, '.');
        let mut part = || parts.next().unwrap_or_default();
        let place = part().parse()?;
        let standing = Standing {
            best_score: part().parse::<u16>()?.into(),
            best_streak: part().parse::<i32>()?.try_into()?,
            reached_ms: part().parse::<i64>()?.try_into()?,
            player: PlayerId(part().parse()?),
        };
        Ok(Self(place, standing))
    }
}

/// At least `count` of those whose names may be shown, unless there are no more.
async fn public_leaders(
    db: &Db,
    players: &Players,
    level: Level,
    mut after: Option<Standing>,
    count: u32,
) -> StoreResult<Vec<(Standing, String)>> {
    let mut shown = Vec::new();
    loop {
        let leaders = queries::leaders(db, level, after, count).await?;
        let is_last = leaders.len() < count as usize;
        after = leaders.last().map(|(standing, _)| *standing);
        shown.extend(
            leaders
                .into_iter()
                .filter(|(standing, name)| players.marks.is_public(Some(standing.player), name)),
        );
        if is_last || shown.len() >= count as usize {
            return Ok(shown);
        }
    }
}

async fn leaderboard(
    State((db, players)): Shared,
    caller: Caller,
    Segment(level): Segment,
    QueryString(page): QueryString<Page>,
) -> Answer<Json<Leaderboard>> {
    let level = Some(Level::from_word(&level))
        .filter(|&level| level != Level::Unknown)
        .ok_or(ErrorCode::NotFound)?;
    let (above, after) =
        page.after()?.map_or((0, None), |Cursor(place, standing)| (place, Some(standing)));
    let profile = players.identify(&caller).await?;
    let own = profile.as_ref().map(|player| player.id);
    let mut leaders = public_leaders(&db, &players, level, after, page.limit() + 1).await?;
    let next = Page::cut(&mut leaders, page.limit())
        .map(|(last, _)| Cursor(above.saturating_add(page.limit()), *last).to_string());
    let entry = |((standing, name), place): ((Standing, String), u32)| Leader {
        place,
        id: standing.player.to_string(),
        name,
        best_score: standing.best_score,
        best_streak: standing.best_streak,
        rank: score::rank(level, standing.best_score),
        you: own == Some(standing.player),
    };
    let places = (1..).map(|nth| above.saturating_add(nth));
    let entries: Vec<_> = leaders.into_iter().zip(places).map(entry).collect();
    let mut you = entries.iter().find(|entry| entry.you).cloned();
    let listed =
        |player: &Profile| player.leaderboard && players.marks.is_public(own, &player.name);
    if let Some(player) = profile.filter(|player| you.is_none() && listed(player))
        && let Some((place, standing)) = queries::place(&db, level, player.id).await?
    {
        let above = queries::leaders(&db, level, None, (place - 1).min(NAMES_CHECKED)).await?;
        let is_shown =
            |(it, name): &&(Standing, String)| players.marks.is_public(Some(it.player), name);
        let unshown = above.iter().filter(|leader| !is_shown(leader)).count() as u32;
        you = Some(entry(((standing, player.name), place - unshown)));
    }
    Ok(Json(Leaderboard { entries, you, next }))
}
