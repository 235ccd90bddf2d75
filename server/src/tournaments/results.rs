//! `results.xlsx` and `results.csv`: the standings, with what the reviews say of each entrant.

use std::{collections::HashMap, num::NonZero, sync::Arc, thread, time::Duration};

use axum::{
    extract::State,
    http::{HeaderMap, HeaderName},
    response::{IntoResponse, Response},
};
use cuatro_protocol::{Code, ErrorCode, api::Review, tournament::TournamentGame};
use futures::{StreamExt, stream};
use serde::Deserialize;
use tokio::time::{Instant, sleep, timeout_at};

use super::{
    Tournaments,
    requests::{self, MISMATCH, Request},
    sheet::{self, Play},
};
use crate::{
    net::{
        Answer, Caller,
        extract::{QueryString, Segment},
        spreadsheet::{self, Locale, Sheet},
    },
    players::Known,
};

/// How many reviews are kept under way for each core, so that none idles while one is stored.
const REVIEWS_A_CORE: usize = 2;
const MOST_REVIEWS_AT_ONCE: usize = 32;

/// How long a review waits after the solver's queue or the caller's allowance has refused it.
const RETRY_AFTER: Duration = Duration::from_millis(250);

/// The longest that a request waits for reviews. Clients and proxies commonly give up later than this.
const LONGEST_WAIT_S: u64 = 20;

/// The header that says how many games are not reviewed yet. Asking again goes on with them.
const GAMES_TO_REVIEW: HeaderName = HeaderName::from_static("games-to-review");

#[derive(Deserialize)]
pub struct Asked {
    lang: Option<String>,
    wait_s: Option<u64>,
}

type Download = (State<Arc<Tournaments>>, Known, Segment, QueryString<Asked>, HeaderMap);

pub async fn csv(request: Download) -> Answer<Response> {
    download(request, |code, sheet, locale| spreadsheet::csv(code.as_str(), &sheet, locale)).await
}

pub async fn xlsx(request: Download) -> Answer<Response> {
    download(request, |code, sheet, _| spreadsheet::xlsx(code.as_str(), &[sheet])).await
}

async fn download(
    (State(tournaments), Known(caller, player), Segment(typed), QueryString(asked), headers): Download,
    write: impl FnOnce(Code, Sheet, Locale) -> Answer<Response>,
) -> Answer<Response> {
    let locale = Locale::asked_for(asked.lang.as_deref(), &headers)?;
    let code = tournaments.find(&caller, Some(player.id), &typed).await?;
    let teaches = tournaments.teaches(code, Some(player.id)).await?;
    let requests::Answer::Results(standings, games) =
        tournaments.ask(code, Request::Results { player: player.id, teaches }).await?
    else {
        return Err(MISMATCH.into());
    };
    caller.net.limits.solves.spend(caller.address)?;
    let wait = Duration::from_secs(asked.wait_s.unwrap_or(LONGEST_WAIT_S).min(LONGEST_WAIT_S));
    let (plays, left) = review(&tournaments, &caller, &games, wait).await?;
    let file = write(code, sheet::of(&standings, &plays, locale.language), locale)?;
    Ok(([(GAMES_TO_REVIEW, left.to_string())], file).into_response())
}

/// Each entrant's play, and how many games there was no time to review.
async fn review(
    tournaments: &Tournaments,
    caller: &Caller,
    games: &[TournamentGame],
    wait: Duration,
) -> Result<(HashMap<u32, Play>, usize), ErrorCode> {
    let (mut plays, mut missing) = (HashMap::new(), Vec::new());
    for (game, id) in games.iter().filter_map(|game| Some((game, game.id.as_deref()?))) {
        match tournaments.coach.stored_review(id).await? {
            Some(review) => count(&mut plays, game, &review),
            None => missing.push((game, id)),
        }
    }
    let (deadline, mut left) = (Instant::now() + wait, missing.len());
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let work: Vec<_> = missing
        .into_iter()
        .map(|(game, id)| async move { (game, review_game(tournaments, caller, id).await) })
        .collect();
    let mut reviews =
        stream::iter(work).buffer_unordered(MOST_REVIEWS_AT_ONCE.min(REVIEWS_A_CORE * cores));
    while let Ok(Some((game, review))) = timeout_at(deadline, reviews.next()).await {
        if let Some(review) = review? {
            count(&mut plays, game, &review);
        }
        left -= 1;
    }
    Ok((plays, left))
}

/// None if the game is gone, because both of its players have deleted their data.
async fn review_game(
    tournaments: &Tournaments,
    caller: &Caller,
    id: &str,
) -> Result<Option<Review>, ErrorCode> {
    loop {
        match tournaments.coach.whole_review(caller, id).await {
            Err(ErrorCode::Busy | ErrorCode::RateLimited) => sleep(RETRY_AFTER).await,
            Err(ErrorCode::NoSuchGame) => return Ok(None),
            review => return review.map(Some),
        }
    }
}

/// Seat 1 plays the first disc, even when that disc is part of a fair start.
fn count(plays: &mut HashMap<u32, Play>, game: &TournamentGame, review: &Review) {
    for (seat, side) in game.players.iter().enumerate() {
        let play = plays.entry(side.entrant).or_default();
        play.accuracies.extend(review.accuracy[seat]);
        for reason in
            review.moves.iter().skip(seat).step_by(2).filter_map(|step| step.reason.as_ref())
        {
            play.mistakes.add(reason.kind);
        }
    }
}
