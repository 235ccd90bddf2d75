//! The list of bots that are online. A bot is otherwise a player like any other, marked by its
//! [id](PlayerId::is_bot), and is online while it holds its channel.

use std::{collections::BTreeSet, future::ready, sync::Arc, time::Duration};

use axum::{Json, Router, extract::State, routing::get};
use cuatro_protocol::bots::{Bot, Bots};
use tokio::{sync::Mutex, time::Instant};

use crate::{
    actor::Host,
    base::ids::PlayerId,
    net::Answer,
    players::{Directory, Place, Players, boards},
    store::Db,
};

/// The broadcast that asks every node for its bots.
const ONLINE: &str = "bots_online";
const MOST_LISTED: usize = 200;
/// Every open list polls, and one answer serves them all for this long.
const CACHED: Duration = Duration::from_secs(1);

pub struct BotList {
    db: Db,
    host: Arc<Host>,
    directory: Arc<Directory>,
    latest: Mutex<Option<(Instant, Bots)>>,
}

impl BotList {
    pub fn new(db: Db, host: &Arc<Host>, players: &Players) -> Arc<Self> {
        let channel = Arc::clone(&players.channel);
        host.listen(ONLINE, move |(): ()| {
            let mut online = channel.online_here();
            online.retain(|player| player.is_bot());
            ready(Ok(online))
        });
        Arc::new(Self {
            db,
            host: Arc::clone(host),
            directory: Arc::clone(&players.directory),
            latest: Mutex::default(),
        })
    }

    async fn read(&self) -> Answer<Bots> {
        let by_node: Vec<Vec<PlayerId>> = self.host.broadcast(ONLINE, &()).await?;
        let online: BTreeSet<_> = by_node.into_iter().flatten().collect();
        let people = self.directory.people(online.clone()).await?;
        let mut boards = boards::of(&self.db, &Vec::from_iter(online.clone())).await?;
        let mut listed: Vec<_> = online
            .into_iter()
            .filter_map(|id| Some((id, people.seen(id, None, Place::PublicList)?)))
            .collect();
        listed.sort_by_cached_key(|(_, bot)| bot.name.to_lowercase());
        let bots = listed.into_iter().map(|(id, bot)| Bot {
            id: bot.id,
            name: bot.name,
            boards: boards.remove(&id).unwrap_or_default(),
        });
        Ok(Bots { bots: bots.take(MOST_LISTED).collect() })
    }
}

pub fn routes(list: Arc<BotList>) -> Router {
    Router::new().route("/api/bots", get(online)).with_state(list)
}

async fn online(State(list): State<Arc<BotList>>) -> Answer<Json<Bots>> {
    let mut latest = list.latest.lock().await;
    if let Some((_, bots)) = latest.as_ref().filter(|(at, _)| at.elapsed() < CACHED) {
        return Ok(Json(bots.clone()));
    }
    let bots = list.read().await?;
    *latest = Some((Instant::now(), bots.clone()));
    Ok(Json(bots))
}
