//! `GET /api/me/games.txt`: a player's games as records in the manner of PGN, which the engine's
//! `notation` reads back.

use std::sync::Arc;

use ::time::UtcDateTime;
use axum::{body::Body, extract::State, http::header, response::IntoResponse};
use cuatro_protocol::{Player, Seat, api::FinishedGame};
use futures::{TryStreamExt, stream};
use tokio::sync::Semaphore;

use super::routes::{EXPORT_PAGE, Shared, history};
use crate::{players::Known, store::StoreResult};

/// All downloads together read one page at a time, so that they leave the store's other threads to games.
static TURNS: Semaphore = Semaphore::const_new(1);

/// If the store fails halfway, the connection is cut, so that half a file is never taken for a whole one.
pub async fn download(
    State((db, players)): Shared,
    Known(caller, player): Known,
) -> impl IntoResponse {
    let (id, site) = (player.id, caller.site().root.to_string());
    let pages = stream::try_unfold(Some(None), move |before| {
        let (db, directory, site) = (db.clone(), Arc::clone(&players.directory), site.clone());
        async move {
            let Some(before) = before else { return StoreResult::Ok(None) };
            let _turn = TURNS.acquire().await;
            let (games, next) = history(&db, &directory, id, before, EXPORT_PAGE).await?;
            let text: String = games.iter().map(|mine| record(&mine.game, &site)).collect();
            Ok(Some((text, next.map(Some))))
        }
    });
    let pages = pages.inspect_err(|error| tracing::error!(%error, "a download of games failed"));
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"cuatro-games.txt\""),
    ];
    (headers, Body::from_stream(pages))
}

fn record(game: &FinishedGame, site: &str) -> String {
    let result = match game.result.winner {
        Some(seat) if seat == game.starter => "1-0",
        Some(_) => "0-1",
        None if game.result.is_draw() => "1/2-1/2",
        None => "*",
    };
    let ended = UtcDateTime::from_unix_timestamp((game.ended_ms / 1000) as i64);
    let (date, time) = ended.map_or((String::new(), String::new()), |at| {
        let date = format!("{}.{:02}.{:02}", at.year(), u8::from(at.month()), at.day());
        (date, format!("{:02}:{:02}:{:02}", at.hour(), at.minute(), at.second()))
    });
    let time_control = match (game.clock, game.days_per_move) {
        (Some(clock), _) => format!("{}+{}", clock.initial_s, clock.increment_s),
        (None, Some(days)) => format!("1/{}", days * 24 * 60 * 60),
        (None, None) => "-".to_owned(),
    };
    let tags = [
        ("Event", format!("{}{}", game.mode, if game.rated { ", rated" } else { "" })),
        ("Site", format!("{site}/g/{}", game.id)),
        ("Date", date),
        ("UTCTime", time),
        ("First", name(&game.players[game.starter.index()])),
        ("Second", name(&game.players[game.starter.other().index()])),
        ("Result", result.to_owned()),
        ("Termination", game.result.reason.to_string()),
        ("TimeControl", time_control),
        ("Board", game.board.to_string()),
        ("Starter", if game.starter == Seat::One { "plain" } else { "striped" }.to_owned()),
        ("Given", game.given.to_string()),
    ];
    let tags = tags.map(|(tag, value)| format!("[{tag} \"{}\"]\n", escape(&value)));
    let moves = game.moves.chars().enumerate().map(|(ply, column)| match ply % 2 {
        0 => format!("{}. {column} ", ply / 2 + 1),
        _ => format!("{column} "),
    });
    format!("{}\n{}{result}\n\n", tags.concat(), moves.collect::<String>())
}

fn name(player: &Player) -> String {
    match player.level {
        Some(level) => format!("Machine ({level})"),
        None if player.name.is_empty() => "?".to_owned(),
        None => player.name.clone(),
    }
}

fn escape(value: &str) -> String {
    value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"")
}
