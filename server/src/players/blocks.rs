//! Who has blocked whom, and its routes. What a block does is decided in [`visibility`].
//!
//! [`visibility`]: super::visibility

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{get, put},
};
use cuatro_protocol::{
    ErrorCode,
    rivals::{BlockedPlayer, Blocks},
};

use super::{Change, Known, Meeting, Named, Place, Players, Scope};
use crate::{
    base::{ids::PlayerId, time},
    net::{Answer, extract::Segment},
    store::{Db, Sql, StoreResult, sql},
};

/// Past this the oldest block gives way, so that blocking someone always works.
const MAX_BLOCKS: u32 = 1000;

type Shared = State<Arc<Players>>;

pub struct Block {
    pub player: PlayerId,
    pub blocked: PlayerId,
    /// The id that the blocker gave: the blocked player's own, or an alias's.
    shown_id: PlayerId,
}

impl Block {
    pub fn is_of_alias(&self) -> bool {
        self.shown_id != self.blocked
    }
}

pub fn add_to_export(players: &Arc<Players>) {
    let reader = Arc::clone(players);
    players.export.add("blocks", move |player| {
        let players = Arc::clone(&reader);
        async move { made_by(&players, player).await }
    });
}

pub fn routes(players: Arc<Players>) -> Router {
    Router::new()
        .route("/api/me/blocks", get(list))
        .route("/api/me/blocks/{id}", put(block).delete(unblock))
        .with_state(players)
}

/// The blocks that these players have made, and those made of them.
pub async fn involving(db: &Db, players: Vec<PlayerId>) -> StoreResult<Vec<Block>> {
    if players.is_empty() {
        return Ok(Vec::new());
    }
    let text = "SELECT player, blocked, shown_id FROM blocks WHERE player IN ($list)
                UNION SELECT player, blocked, shown_id FROM blocks WHERE blocked IN ($list)";
    let rows = db.all(sql!(text).with_list(players)).await?.into_iter();
    Ok(rows.map(|(player, blocked, shown_id)| Block { player, blocked, shown_id }).collect())
}

/// `named` is whether the player's list of blocks may show the other's own name.
pub fn add(player: PlayerId, other: &Named, named: bool) -> Vec<Sql> {
    let insert = "INSERT INTO blocks (player, blocked, shown_id, named, made_ms)
                  SELECT $1, id, $3, $4, $5 FROM players WHERE id = $2 ON CONFLICT DO NOTHING";
    let trim = "DELETE FROM blocks WHERE player = $1 AND made_ms <
                    (SELECT made_ms FROM blocks WHERE player = $1 ORDER BY made_ms DESC LIMIT 1 OFFSET $2)";
    vec![
        sql!(insert, player, other.player(), other.id(), named, time::wall()),
        sql!(trim, player, MAX_BLOCKS - 1),
    ]
}

/// The latest first, each under the id and the name by which it was made. The name is empty if the
/// blocker has never met that player, or the alias has gone.
async fn made_by(players: &Players, player: PlayerId) -> StoreResult<Vec<BlockedPlayer>> {
    let text =
        "SELECT blocked, shown_id, named FROM blocks WHERE player = $1 ORDER BY made_ms DESC";
    let rows: Vec<(PlayerId, PlayerId, bool)> = players.db.all(sql!(text, player)).await?;
    let (blocked, shown_ids): (Vec<_>, Vec<_>) =
        rows.iter().map(|&(own, shown, _)| (own, shown)).unzip();
    let people = players.directory.people(blocked).await?;
    let aliases = players.directory.aliases(shown_ids).await?;
    let name = |(blocked, shown_id, named): (PlayerId, PlayerId, bool)| {
        let place = match aliases.iter().find(|alias| alias.id == shown_id) {
            Some(alias) => match alias.scope {
                Scope::Entrant(code) | Scope::SetAside(code, _) => {
                    Place::Tournament(code, &alias.name)
                }
                Scope::Title(_) | Scope::OutsideCircle => return Some(alias.name.clone()),
            },
            None => named.then_some(Place::Acquaintances)?,
        };
        Some(people.seen(blocked, Some(player), place)?.name)
    };
    let line = |row: (PlayerId, PlayerId, bool)| BlockedPlayer {
        id: row.1.to_string(),
        name: name(row).unwrap_or_default(),
    };
    Ok(rows.into_iter().map(line).collect())
}

async fn list(State(players): Shared, Known(_, player): Known) -> Answer<Json<Blocks>> {
    Ok(Json(Blocks { players: made_by(&players, player.id).await? }))
}

async fn block(
    State(players): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    let (directory, other) = (&players.directory, players.directory.resolve(&id).await?);
    let pair = [player.id, other.player()];
    if pair[0] == pair[1] {
        return Err(ErrorCode::NotYourself.into());
    }
    let people = directory.people(pair).await?;
    let named = matches!(other, Named::Player(_))
        && (pair[1].is_bot()
            || people.is_on_leaderboards(pair[1])
            || directory.have_met(&people, pair, Meeting::Seated).await?);
    players.change(player.id, Change::Block(pair[1]), add(player.id, &other, named)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn unblock(
    State(players): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    let id: PlayerId = id.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
    let this = "FROM blocks WHERE player = $1 AND shown_id = $2";
    let select = sql!(format!("SELECT blocked {this}"), player.id, id);
    if let Some(other) = players.db.one(select).await? {
        let delete = sql!(format!("DELETE {this}"), player.id, id);
        players.change(player.id, Change::Block(other), vec![delete]).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
