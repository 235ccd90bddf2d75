//! `GET /api/tournaments/CODE/results.csv`: the standings, with what the reviews say of each entrant.

use std::{collections::HashMap, sync::Arc, time::Duration};

use axum::{
    extract::State,
    http::{HeaderMap, HeaderName, header},
    response::IntoResponse,
};
use cuatro_protocol::{ErrorCode, api::Review, tournament::TournamentGame};
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};

use super::{
    Tournaments,
    csv::{self, Play},
    requests::{self, MISMATCH, Request},
};
use crate::{
    net::{
        Answer, Caller,
        extract::{QueryString, Segment, bad_request},
        language::Language,
    },
    players::Known,
};

/// Under the time after which clients and proxies commonly give up.
const LONGEST_WAIT_S: u64 = 20;

/// How many games had not been reviewed yet. Asking again goes on with them.
const GAMES_TO_REVIEW: HeaderName = HeaderName::from_static("games-to-review");

#[derive(Deserialize)]
pub struct Asked {
    lang: Option<String>,
    wait_s: Option<u64>,
}

pub async fn download(
    State(tournaments): State<Arc<Tournaments>>,
    Known(caller, player): Known,
    Segment(typed): Segment,
    QueryString(asked): QueryString<Asked>,
    headers: HeaderMap,
) -> Answer<impl IntoResponse> {
    let language = match asked.lang.as_deref() {
        None => Language::asked_for(&headers),
        Some("es") => Language::Spanish,
        Some("en") => Language::English,
        Some(_) => return Err(bad_request("`lang` is es or en")),
    };
    let code = tournaments.find(&caller, Some(player.id), &typed).await?;
    let requests::Answer::Results(standings, games) =
        tournaments.ask(code, Request::Results(player.id)).await?
    else {
        return Err(MISMATCH.into());
    };
    caller.net.limits.solves.spend(caller.address)?;
    let wait = Duration::from_secs(asked.wait_s.unwrap_or(LONGEST_WAIT_S).min(LONGEST_WAIT_S));
    let (plays, left) = review(&tournaments, &caller, &games, wait).await?;
    let file = csv::write(&standings, &plays, language).expect("writing to memory cannot fail");
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{code}.csv\"")),
        (GAMES_TO_REVIEW, left.to_string()),
    ];
    Ok((headers, file))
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
    let deadline = Instant::now() + wait;
    while let Some(&(game, id)) = missing.last() {
        match timeout_at(deadline, tournaments.coach.whole_review(caller, id)).await {
            Ok(Ok(review)) => count(&mut plays, game, &review),
            // Both of its players have deleted their data.
            Ok(Err(ErrorCode::NoSuchGame)) => {}
            Ok(Err(ErrorCode::Busy | ErrorCode::RateLimited)) | Err(_) => break,
            Ok(Err(code)) => return Err(code),
        }
        missing.pop();
    }
    Ok((plays, missing.len()))
}

/// Seat 1 plays the first disc, a fair start's too.
fn count(plays: &mut HashMap<u32, Play>, game: &TournamentGame, review: &Review) {
    for (seat, side) in game.players.iter().enumerate() {
        let play = plays.entry(side.entrant).or_default();
        play.accuracies.extend(review.accuracy[seat]);
        for reason in
            review.moves.iter().skip(seat).step_by(2).filter_map(|step| step.reason.as_ref())
        {
            *play.mistakes.entry(reason.kind.as_str()).or_default() += 1;
        }
    }
}
