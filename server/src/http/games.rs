//! Finished games and what follows from them: history, reviews, analysis and leaderboards.

use std::{collections::BTreeSet, fmt, str::FromStr};

use axum::{
    Json,
    extract::State,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use cuatro_engine::Position;
use cuatro_protocol::{
    ErrorCode, Level, Mode, Seat,
    api::{Analysis, FinishedGame, Leader, Leaderboard, MyGame, MyGames},
    build,
};
use serde::Deserialize;

use super::{
    Answer, Caller, Segment, Shared,
    caller::Known,
    extract::{Asked, Page},
};
use crate::{
    app::App,
    board::{Ending, Moves},
    ids::PlayerId,
    machine::{self, Reviewing},
    room::Names,
    score,
    store::{GameRecord, Standing, Stored},
};

/// Up to here a position stands in so many games that refusing it would only annoy.
const COMMON_PLIES: u8 = 4;

pub async fn names_of(app: &App, players: BTreeSet<PlayerId>) -> Stored<Names> {
    app.store.names(players.into_iter().collect()).await
}

async fn record(app: &App, id: &str) -> Answer<GameRecord> {
    // Not every store takes every string, and no id of ours is anything else.
    let ours = id.len() <= 64 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let game = if ours { app.store.game(id).await? } else { None };
    Ok(game.ok_or(ErrorCode::NoSuchGame)?)
}

pub async fn finished(app: &App, id: &str) -> Answer<FinishedGame> {
    let game = record(app, id).await?;
    Ok(game.shown(&names_of(app, game.people().into_iter().flatten().collect()).await?))
}

pub async fn game(State(app): Shared, Segment(id): Segment) -> Answer<Json<FinishedGame>> {
    finished(&app, &id).await.map(Json)
}

pub async fn mine(
    State(app): Shared,
    Known(_, player): Known,
    Asked(page): Asked<Page>,
) -> Answer<Json<MyGames>> {
    let (games, next) =
        history(&app, player.id, page.after()?.unwrap_or(i64::MAX), page.limit()).await?;
    Ok(Json(build!(MyGames { games, next: next.map(|number| number.to_string()) })))
}

/// A page of a player's games, and where the next one starts.
pub async fn history(
    app: &App,
    player: PlayerId,
    before: i64,
    limit: u32,
) -> Stored<(Vec<MyGame>, Option<i64>)> {
    let mut games = app.store.games_of(player, before, limit + 1).await?;
    let next = cut(&mut games, limit).map(|(number, _)| *number);
    let names =
        names_of(app, games.iter().flat_map(|(_, game)| game.people()).flatten().collect()).await?;
    let mine = |(_, game): &(i64, GameRecord)| {
        let you = Seat::BOTH
            .into_iter()
            .filter(|seat| game.people()[seat.index()] == Some(player))
            .collect();
        build!(MyGame { game: game.shown(&names), you })
    };
    Ok((games.iter().map(mine).collect(), next))
}

/// Cuts off the row that was fetched only to see whether there are more, and if there are gives
/// the page's last.
fn cut<T>(rows: &mut Vec<T>, limit: u32) -> Option<&T> {
    let more = rows.len() > limit as usize;
    rows.truncate(limit as usize);
    rows.last().filter(|_| more)
}

pub async fn review(State(app): Shared, caller: Caller, Segment(id): Segment) -> Answer<Response> {
    let game = record(&app, &id).await?;
    // In these one person can set up any position, so a review would be an analysis board.
    if !app.config.analysis && matches!(game.mode, Mode::Practice | Mode::Local) {
        return Err(ErrorCode::AnalysisOff.into());
    }
    if let Some(review) = app.store.review(&id).await? {
        return Ok(Json(review).into_response());
    }
    app.limits.solves.spend(caller.address)?;
    Ok(match machine::review(&app, game).await? {
        Reviewing::Solved(progress) => (StatusCode::ACCEPTED, Json(progress)).into_response(),
        Reviewing::Done(review) => Json(review).into_response(),
    })
}

#[derive(Deserialize)]
pub struct Line {
    #[serde(default)]
    moves: String,
}

pub async fn analysis(
    State(app): Shared,
    caller: Caller,
    Asked(line): Asked<Line>,
) -> Answer<Json<Analysis>> {
    let moves = Moves::try_from(if line.moves == "-" { String::new() } else { line.moves })?;
    let position = moves.position();
    let mut analysis = build!(Analysis { moves: moves.as_str().to_owned() });
    if let Some(ending) = Ending::on(position, Seat::One) {
        analysis.result = Some(ending.result(Mode::Practice, position));
        return Ok(Json(analysis));
    }
    may_solve(&app, &caller, position).await?;
    // If the caller hangs up, hyper drops this future, and with it the job.
    let job = app.machine.study(move |solver, stop| solver.columns(position, stop).ok())?;
    analysis.scores = job.await.ok_or(ErrorCode::Busy)?;
    Ok(Json(analysis))
}

/// Whether the caller may have the solver's word on a position of their choosing.
pub async fn may_solve(app: &App, caller: &Caller, position: Position) -> Answer<()> {
    if !app.config.analysis {
        return Err(ErrorCode::AnalysisOff.into());
    }
    app.limits.solves.spend(caller.address)?;
    if position.ply() > COMMON_PLIES
        && let Some(player) = caller.profile(app).await?
    {
        let same = [position, position.mirrored()];
        let open = app.store.open_rooms(player.id).await?;
        if open.iter().any(|(_, room)| same.contains(&room.game.moves.position())) {
            return Err(ErrorCode::PositionInPlay.into());
        }
    }
    Ok(())
}

/// Where a leaderboard's page ended: the place, and what it was ordered by.
struct Bookmark(u32, Standing);

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standing { best_score, best_streak, reached_ms, player } = self.1;
        write!(f, "{}.{best_score}.{best_streak}.{reached_ms}.{}", self.0, player.0)
    }
}

impl FromStr for Bookmark {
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

pub async fn leaderboard(
    State(app): Shared,
    caller: Caller,
    Segment(level): Segment,
    Asked(page): Asked<Page>,
) -> Answer<Json<Leaderboard>> {
    let level = Some(Level::from_word(&level))
        .filter(|&level| level != Level::Unknown)
        .ok_or(ErrorCode::NotFound)?;
    let (above, after) =
        page.after()?.map_or((0, None), |Bookmark(place, standing)| (place, Some(standing)));
    let own = caller.profile(&app).await?.map(|player| player.id);
    let mut leaders = app.store.leaders(level, after, page.limit() + 1).await?;
    let next = cut(&mut leaders, page.limit())
        .map(|(last, _)| Bookmark(above.saturating_add(page.limit()), *last).to_string());
    let entry = |((standing, name), nth): ((Standing, String), u32)| {
        build!(Leader {
            place: above.saturating_add(nth),
            name,
            best_score: standing.best_score,
            best_streak: standing.best_streak,
            rank: score::rank(level, standing.best_score),
            you: own == Some(standing.player),
        })
    };
    Ok(Json(build!(Leaderboard {
        entries: leaders.into_iter().zip(1..).map(entry).collect(),
        next
    })))
}
