//! Crowds that want the solver, or Hard.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use cuatro_bench::{Client, Http, Opponent, Table, Target, many};
use cuatro_engine::Level as Strength;
use cuatro_protocol::{
    Column, Level, Mode,
    api::{Analysis, NewRoom, Review},
    room::{ClientMessage, Move},
};
use futures::future::try_join_all;
use tokio::{task::JoinSet, time::sleep};

use super::{Bench, FIGURE, timed, timed_ms};
use crate::{
    games::{duel, move_string},
    rig::scratch,
};

const CLASS: usize = 60;
const GREEDY_ANALYSES: usize = 17;

/// A class that has played weak games opens its reviews together, under the usual limits.
pub async fn reviews(bench: &mut Bench<'_>) -> Result<()> {
    let data = scratch()?;
    let site = bench.without_limits(data.path())?;
    let weak_game = |seed| move_string(&duel(Strength::Easy, Strength::Easy, seed as u64));
    let pupils = many(CLASS / bench.shrink, |seed| play(&site.target, weak_game(seed))).await?;
    drop(site);

    let site = bench.with_limits(data.path())?;
    let all = try_join_all(pupils.iter().map(|pupil| review(site.target.http(), pupil)));
    let row = format!("{} reviews at once, until the last is shown (s)", pupils.len());
    bench.beside_a_game(&site, &row, async { Ok(timed(all).await?.as_secs_f64()) }).await
}

struct Pupil {
    token: String,
    game: String,
    moves: String,
}

async fn play(target: &Target, moves: String) -> Result<Pupil> {
    let token = target.new_player().await?;
    let code = target.new_room(&token, &NewRoom::new(Mode::Local)).await?;
    let mut client = Client::join(target, code, Some(token.clone())).await?;
    for (ply, column) in moves.bytes().filter_map(|digit| Column::new(digit - b'0')).enumerate() {
        client.send(ClientMessage::Move(Move::on(&client.state().game, column))).await?;
        client.until(|state| state.game.moves.len() > ply).await?;
    }
    Ok(Pupil { token, game: client.state().game.id.clone(), moves })
}

/// Asks as the page does, but takes any refusal as a failure.
async fn review(http: &Http, pupil: &Pupil) -> Result<()> {
    let (http, path) = (http.as_player(&pupil.token), format!("/api/games/{}/review", pupil.game));
    let review: Review = loop {
        match http.get_raw(&path).await? {
            (status, body) if status == 200 => break serde_json::from_slice(&body)?,
            (status, _) if status == 202 => {}
            (status, body) => bail!("{path}: {status} {body:?}"),
        }
    };
    let reviewed: String = review.moves.iter().map(|turn| turn.column.digit()).collect();
    ensure!(reviewed == pupil.moves, "{path} reviews {reviewed}, not {}", pupil.moves);
    Ok(())
}

/// One caller keeps dear analyses in flight, and another at the same address asks for cheap ones.
pub async fn analyses(bench: &mut Bench<'_>) -> Result<()> {
    let data = scratch()?;
    let site = bench.with_limits(data.path())?;
    let greedy = site.target.http().as_player(&site.target.new_player().await?);
    let other = site.target.http().as_player(&site.target.new_player().await?);
    let mut in_flight = JoinSet::new();
    let mut wait_ms = 0.0;
    let case = async {
        for n in 0..GREEDY_ANALYSES {
            // Just past the deepest book, and off centre.
            let (greedy, moves) = (greedy.clone(), format!("1271211677{}{}", n % 5 + 2, n / 5 + 3));
            in_flight.spawn(async move { analyse(&greedy, &moves).await });
        }
        sleep(Duration::from_millis(20)).await;
        let empty_board_ms = timed_ms(analyse(&other, "-")).await?;
        wait_ms = timed_ms(analyse(&other, "44444411111177")).await?;
        let mut answered = 0;
        while let Some(analysed) = in_flight.try_join_next() {
            answered += analysed?.map(|()| 1)?;
        }
        ensure!(answered < GREEDY_ANALYSES, "the dear analyses were over too soon");
        Ok(empty_board_ms)
    };
    bench.beside_a_game(&site, "the empty board behind 17 analyses (ms)", case).await?;
    bench.report.add("a position of 14 discs behind them (ms)", FIGURE, wait_ms);
    Ok(())
}

async fn analyse(http: &Http, moves: &str) -> Result<()> {
    let analysis: Analysis = http.get(&format!("/api/analysis?moves={moves}")).await?;
    ensure!(analysis.scores.iter().any(Option::is_some), "{moves} has no scores");
    Ok(())
}

/// A class moves against Hard, and then one more pupil against Easy.
pub async fn hard(bench: &mut Bench<'_>) -> Result<()> {
    let data = scratch()?;
    let site = bench.without_limits(data.path())?;
    let count = CLASS / bench.shrink;
    let mut class = Table::open_many(&site.target, Opponent::Machine(Level::Hard), count).await?;
    let mut easy = Table::open(&site.target, Opponent::Machine(Level::Easy), 0).await?;
    // By the third move their games differ, so that Hard remembers few of them.
    for _ in 0..2 {
        try_join_all(class.iter_mut().map(exchange)).await?;
    }
    let mut hard_ms = 0.0;
    let case = async {
        let start = tokio::time::Instant::now();
        try_join_all(class.iter_mut().map(Table::play)).await?;
        let easy_ms = timed_ms(exchange(&mut easy)).await?;
        try_join_all(class.iter_mut().map(Table::ready)).await?;
        hard_ms = start.elapsed().as_secs_f64() * 1e3;
        Ok(easy_ms)
    };
    let row = format!("Easy's reply behind {count} moves against Hard (ms)");
    bench.beside_a_game(&site, &row, case).await?;
    bench.report.add("the last of Hard's replies (ms)", FIGURE, hard_ms);
    Ok(())
}

/// A move, and the machine's reply.
async fn exchange(table: &mut Table) -> Result<()> {
    table.play().await?;
    Ok(table.ready().await?)
}
