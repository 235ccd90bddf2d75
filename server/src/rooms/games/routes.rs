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
    text,
};
use crate::{
    base::{ids::PlayerId, score},
    net::{
        Answer, Caller,
        extract::{Page, QueryString, Segment},
    },
    players::{Directory, Known, People, Place, Players, Seen},
    rooms::queries::{self as rooms, Slot},
    store::{Db, StoreResult},
};

pub(super) const EXPORT_PAGE: u32 = 100;
/// Further down than this, a player's own place also counts names that are not shown.
const NAMES_CHECKED: u32 = 1000;

pub(super) type Shared = State<(Db, Arc<Players>)>;

pub fn routes(db: Db, players: Arc<Players>) -> Router {
    Router::new()
        .route("/api/games/{id}", get(game))
        .route("/api/me/games", get(mine))
        .route("/api/me/games.txt", get(text::download))
        .route("/api/leaderboards/{level}", get(leaderboard))
        .with_state((db, players))
}

pub fn add_to_profile_and_export(db: &Db, players: &Players) {
    let (for_profile, for_export) = (db.clone(), (db.clone(), Arc::clone(&players.directory)));
    players.add_to_profile(move |player, me| with_stats(for_profile.clone(), player, me));
    players.export.add_paged("games", move |player, before| {
        let (db, directory) = for_export.clone();
        async move { history(&db, &directory, player, before, EXPORT_PAGE).await }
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
    // PostgreSQL fails on some strings, such as one with a NUL, so anything unlike our ids is not looked up.
    let ours = id.len() <= 64 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let game = if ours { queries::game(db, id).await? } else { None };
    Ok(game.ok_or(ErrorCode::NoSuchGame)?)
}

/// A replay as `viewer` may see it.
pub async fn finished(
    db: &Db,
    directory: &Directory,
    id: &str,
    viewer: Option<PlayerId>,
) -> Answer<FinishedGame> {
    let game = find(db, id).await?;
    let people = directory.people(game.people().into_iter().flatten()).await?;
    Ok(show(db, &game, &people, viewer).await?)
}

async fn show(
    db: &Db,
    game: &GameRecord,
    people: &People,
    viewer: Option<PlayerId>,
) -> StoreResult<FinishedGame> {
    let mut room = None;
    if let Some(arrangement) = game.arrangement
        && let Some(id) = rooms::id_in_slot(db, &Slot::arranged(arrangement)).await?
    {
        room = rooms::read_many(db, vec![id]).await?.pop();
    }
    Ok(game.shown(people, viewer, room.as_ref()))
}

async fn game(
    State((db, players)): Shared,
    caller: Caller,
    Segment(id): Segment,
) -> Answer<Json<FinishedGame>> {
    let viewer = players.identify(&caller).await?.map(|player| player.id);
    finished(&db, &players.directory, &id, viewer).await.map(Json)
}

async fn mine(
    State((db, players)): Shared,
    Known(_, player): Known,
    QueryString(page): QueryString<Page>,
) -> Answer<Json<MyGames>> {
    let (games, next) =
        history(&db, &players.directory, player.id, page.after()?, page.limit()).await?;
    Ok(Json(MyGames { games, next: next.map(|number| number.to_string()) }))
}

/// A page of a player's games, and where the next one starts.
pub(super) async fn history(
    db: &Db,
    directory: &Directory,
    player: PlayerId,
    before: Option<i64>,
    limit: u32,
) -> StoreResult<(Vec<MyGame>, Option<i64>)> {
    let mut games = queries::of_player(db, player, before.unwrap_or(i64::MAX), limit + 1).await?;
    let next = Page::cut(&mut games, limit).map(|(number, _)| *number);
    let people: Vec<_> = games.iter().flat_map(|(_, game)| game.people()).flatten().collect();
    let people = directory.people(people).await?;
    let mut mine = Vec::new();
    for (_, game) in &games {
        let is_own = |seat: &Seat| game.people()[seat.index()] == Some(player);
        let you = Seat::BOTH.into_iter().filter(is_own).collect();
        mine.push(MyGame { game: show(db, game, &people, Some(player)).await?, you });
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

/// Those of `standings` who may be listed.
async fn public(
    players: &Players,
    viewer: Option<PlayerId>,
    standings: Vec<Standing>,
) -> StoreResult<Vec<(Standing, Seen)>> {
    let ids: Vec<_> = standings.iter().map(|standing| standing.player).collect();
    let people = players.directory.people(ids).await?;
    let seen = |it: Standing| Some((it, people.seen(it.player, viewer, Place::PublicList)?));
    Ok(standings.into_iter().filter_map(seen).collect())
}

/// At least `count` of those who may be listed, unless there are no more.
async fn public_leaders(
    db: &Db,
    players: &Players,
    viewer: Option<PlayerId>,
    level: Level,
    mut after: Option<Standing>,
    count: u32,
) -> StoreResult<Vec<(Standing, Seen)>> {
    let mut shown = Vec::new();
    loop {
        let leaders = queries::leaders(db, level, after, count).await?;
        let is_last = leaders.len() < count as usize;
        after = leaders.last().copied();
        shown.extend(public(players, viewer, leaders).await?);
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
    let own = players.identify(&caller).await?.map(|player| player.id);
    let mut leaders = public_leaders(&db, &players, own, level, after, page.limit() + 1).await?;
    let next = Page::cut(&mut leaders, page.limit())
        .map(|(last, _)| Cursor(above.saturating_add(page.limit()), *last).to_string());
    let entry = |((standing, seen), place): ((Standing, Seen), u32)| Leader {
        place,
        id: seen.id,
        name: seen.name,
        best_score: standing.best_score,
        best_streak: standing.best_streak,
        rank: score::rank(level, standing.best_score),
        you: own == Some(standing.player),
    };
    let places = (1..).map(|nth| above.saturating_add(nth));
    let entries: Vec<_> = leaders.into_iter().zip(places).map(entry).collect();
    let mut you = entries.iter().find(|entry| entry.you).cloned();
    if let Some(player) = own.filter(|_| you.is_none())
        && let Some((place, standing)) = queries::place(&db, level, player).await?
        && let Some(line) = public(&players, own, vec![standing]).await?.pop()
    {
        let above = queries::leaders(&db, level, None, (place - 1).min(NAMES_CHECKED)).await?;
        let unshown = above.len() - public(&players, own, above).await?.len();
        you = Some(entry((line, place - unshown as u32)));
    }
    Ok(Json(Leaderboard { entries, you, next }))
}
