//! The boards that a bot plays on. A program written for 7 × 6 knows of no other, so a bot is
//! seated at one only if it has said that it takes it.

use std::{collections::HashMap, sync::Arc};

use axum::{extract::State, http::StatusCode};
use cuatro_protocol::{Board, BoardName, ErrorCode, bots::BotBoards};

use super::{Known, Players};
use crate::{
    base::{board, ids::PlayerId},
    net::{Answer, extract::Body},
    store::{Db, StoreResult, sql},
};

/// `PUT /api/me/boards`.
pub async fn set(
    State(players): State<Arc<Players>>,
    Known(_, player): Known,
    Body(asked): Body<BotBoards>,
) -> Answer<StatusCode> {
    let named = asked.boards.into_iter().map(|name| board::asked(Some(name)));
    let named = named.collect::<Result<Vec<_>, _>>()?;
    let mut statements = vec![sql!("DELETE FROM bot_boards WHERE player = $1", player.id)];
    for board in Board::ALL.iter().filter(|board| !board.is_classic() && named.contains(board)) {
        let text = "INSERT INTO bot_boards (player, board) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        statements.push(sql!(text, player.id, board.name().as_str()));
    }
    players.db.write_all(statements).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub fn add_to_export(players: &Players) {
    let db = players.db.clone();
    players.export.add("boards", move |player| {
        let db = db.clone();
        async move { Ok(of(&db, &[player]).await?.remove(&player).unwrap_or_default()) }
    });
}

/// The boards besides 7 × 6 that each of `bots` takes. Those that take none are left out.
pub async fn of(db: &Db, bots: &[PlayerId]) -> StoreResult<HashMap<PlayerId, Vec<BoardName>>> {
    let query = sql!("SELECT player, board FROM bot_boards WHERE player IN ($list) ORDER BY board");
    let rows: Vec<(PlayerId, String)> = db.all(query.with_list(bots.iter().copied())).await?;
    let mut boards = HashMap::<_, Vec<_>>::new();
    for (bot, name) in rows {
        boards.entry(bot).or_default().push(BoardName::from_word(&name));
    }
    Ok(boards)
}

/// Refuses a bot that has not said that it plays on `board`. A person sees the board and chooses.
pub async fn may_seat(db: &Db, player: PlayerId, board: Board) -> Result<(), ErrorCode> {
    if board.is_classic() || !player.is_bot() {
        return Ok(());
    }
    let takes = of(db, &[player]).await?.values().flatten().any(|&name| name == board.name());
    if takes { Ok(()) } else { Err(ErrorCode::BoardNotTaken) }
}
