//! What the owner is shown.

use std::{
    collections::{BTreeSet, HashMap},
    future::ready,
    sync::Arc,
};

use cuatro_protocol::admin::{
    AliasUse, ModeratedPlayer, NodeStatus, Overview, OverviewGame, OverviewTournament, Suspect,
};
use serde::{Deserialize, Serialize};

use super::{Admin, accuracy, log, reports};
use crate::{
    base::ids::{PlayerId, RoomId},
    net::Answer,
    players::{Alias, Place, Scope, marks::RESTRICTED},
    rooms,
    store::{StoreResult, sql},
    tournaments,
};

/// The most lines in any list. The owner finds the rest by searching.
const LISTED: u32 = 200;

const NODE_REPORT: &str = "node_report";

#[derive(Serialize, Deserialize)]
struct NodeReport {
    status: NodeStatus,
    online: Vec<PlayerId>,
    rooms: Vec<i64>,
}

pub fn answer_for_this_node(admin: &Arc<Admin>) {
    let here = Arc::clone(admin);
    admin.parts.host.listen(NODE_REPORT, move |()| ready(Ok(here.node_report())));
}

impl Admin {
    fn node_report(&self) -> NodeReport {
        let attended = self.parts.rooms.attended();
        let mut online = self.parts.players.channel.online_here();
        online.extend(attended.iter().flat_map(|(_, connected)| connected.iter().flatten()));
        let status = NodeStatus {
            address: self.parts.net.listen.to_string(),
            version: env!("CARGO_PKG_VERSION").to_owned(),
            started_ms: self.started_ms,
            sockets: self.parts.net.limits.sockets.in_use() as u32,
            rooms: self.parts.rooms.loaded() as u32,
        };
        NodeReport { status, online, rooms: attended.iter().map(|(room, _)| room.0).collect() }
    }

    pub(super) async fn overview(&self) -> Answer<Overview> {
        let db = &self.parts.db;
        let problem = db.check().await.err().map(|error| error.to_string());
        // If a node has just died, the page shows this node's report and does not fail.
        let reports = self.parts.host.broadcast(NODE_REPORT, &()).await;
        let mut reports: Vec<NodeReport> = reports.unwrap_or_else(|_| vec![self.node_report()]);
        reports.sort_by_key(|report| report.status.started_ms);
        let online: BTreeSet<_> =
            reports.iter().flat_map(|report| &report.online).copied().collect();
        let rooms: BTreeSet<_> = reports.iter().flat_map(|report| &report.rooms).copied().collect();

        let mut named =
            self.describe(online.iter().copied().take(LISTED as usize).collect()).await?;
        named.sort_by_cached_key(|player| player.name.to_lowercase());
        let restricted = format!("{RESTRICTED} ORDER BY player LIMIT $1");
        Ok(Overview {
            problem,
            hosting: self.parts.hosting.status(&self.parts.net).await,
            online_count: online.len() as u32,
            online: named,
            games: self
                .games(rooms.into_iter().rev().take(LISTED as usize).map(RoomId).collect())
                .await?,
            tournaments: self.tournaments(false).await?,
            finished_tournaments: self.tournaments(true).await?,
            reported: self.describe(reports::most_reported(db, LISTED).await?).await?,
            suspects: self.suspects().await?,
            restricted: self.describe(db.all(sql!(restricted, LISTED)).await?).await?,
            notice: Some(self.notice.text().await).filter(|text| !text.is_empty()),
            log: log::latest(db).await?,
            nodes: reports.into_iter().map(|report| report.status).collect(),
        })
    }

    async fn games(&self, ids: Vec<RoomId>) -> StoreResult<Vec<OverviewGame>> {
        let rooms = rooms::queries::read_many(&self.parts.db, ids).await?;
        let everyone = self.describe(rooms.iter().flat_map(|room| room.people()).collect()).await?;
        let game = |room: &rooms::rules::Room| {
            let mut ids: Vec<_> = room.people().map(|player| player.to_string()).collect();
            ids.dedup();
            let seated =
                ids.iter().filter_map(|id| everyone.iter().find(|player| player.id == *id));
            OverviewGame {
                code: room.watch_code,
                mode: room.mode(),
                players: seated.cloned().collect(),
                discs: room.game.moves.ply(),
            }
        };
        Ok(rooms.iter().map(game).collect())
    }

    async fn tournaments(&self, finished: bool) -> StoreResult<Vec<OverviewTournament>> {
        let newest = self.parts.tournaments.newest(finished, LISTED).await?.into_iter();
        Ok(newest.map(|each| OverviewTournament { code: each.code, name: each.name }).collect())
    }

    async fn suspects(&self) -> StoreResult<Vec<Suspect>> {
        let rows = accuracy::suspects(&self.parts.db, LISTED).await?;
        let players = self.describe(rows.iter().map(|(player, ..)| *player).collect()).await?;
        let suspect = |(id, hard, found): (PlayerId, u32, u32)| {
            let player = players.iter().find(|player| player.id == id.to_string())?.clone();
            Some(Suspect { player, hard, found })
        };
        Ok(rows.into_iter().filter_map(suspect).collect())
    }

    /// The name with that id, or the names that hold that text: players' own, and then those in
    /// tournaments. Whole names come first.
    pub(super) async fn search(&self, typed: &str) -> Answer<Vec<ModeratedPlayer>> {
        let by_id = self.describe(typed.trim().parse().into_iter().collect()).await?;
        if !by_id.is_empty() {
            return Ok(by_id);
        }
        let Ok(name) = tournaments::clean_title(typed) else { return Ok(Vec::new()) };
        let escaped = name.replace('!', "!!").replace('%', "!%").replace('_', "!_");
        // The databases may fold only ASCII, so `ángel` is also sought as `Ángel` and `ÁNGEL`.
        let (lower, upper) = (escaped.to_lowercase(), escaped.to_uppercase());
        let capitalised: String = upper.chars().take(1).chain(lower.chars().skip(1)).collect();
        let holds = |n| format!("lower(name) LIKE '%' || lower(${n}) || '%' ESCAPE '!'");
        let matches = [3, 4, 5, 6].map(holds).join(" OR ");
        let own = format!(
            "SELECT id FROM players WHERE {matches} ORDER BY name = $1 DESC, seen_ms DESC LIMIT $2"
        );
        // An entrant's name is listed once for each player, and not at all if it is their own.
        let others = format!(
            "SELECT min(id) FROM aliases WHERE ({matches})
                 AND (is_title OR name <> (SELECT name FROM players WHERE id = player))
             GROUP BY player, name, CASE WHEN is_title THEN tournament END
             ORDER BY name = $1 DESC, name LIMIT $2"
        );
        let mut found = Vec::new();
        for text in [own, others] {
            let select = sql!(text, &name, LISTED, &escaped, &lower, &upper, &capitalised);
            found.extend(self.parts.db.all::<PlayerId>(select).await?);
        }
        Ok(self.describe(found).await?)
    }

    /// Takes the ids of players and of aliases. Gives them in the same order, less those deleted.
    async fn describe(&self, ids: Vec<PlayerId>) -> StoreResult<Vec<ModeratedPlayer>> {
        let (directory, marks) = (&self.parts.players.directory, &self.parts.players.marks);
        let text = format!(
            "SELECT id, count(*) FROM {} WHERE id IN ($list) GROUP BY id",
            reports::CURRENT
        );
        let reports: Vec<(PlayerId, u32)> =
            self.parts.db.all(sql!(text).with_list(ids.clone())).await?;
        let reports = HashMap::<_, _>::from_iter(reports);
        let aliases = directory.aliases(ids.clone()).await?;
        let aliases: HashMap<_, Alias> =
            aliases.into_iter().map(|alias| (alias.id, alias)).collect();
        let player_of = |id: &PlayerId| aliases.get(id).map_or(*id, |alias| alias.player);
        let people = directory.people(ids.iter().map(player_of).collect::<Vec<_>>()).await?;
        let described = ids.iter().filter_map(|id| {
            let (alias, mark) = (aliases.get(id), marks.of(player_of(id)));
            let own_name = people.seen(player_of(id), None, Place::Moderation)?.name;
            Some(ModeratedPlayer {
                id: id.to_string(),
                name: alias.map_or(&own_name, |alias| &alias.name).clone(),
                filtered: alias.is_none() && marks.filters(&mark, &own_name),
                hidden: mark.hidden,
                banned: mark.banned,
                reports: reports.get(id).copied().unwrap_or(0),
                alias: alias.map(|alias| AliasUse {
                    own_name,
                    tournament: alias.scope.tournament(),
                    is_title: matches!(alias.scope, Scope::Title(_)),
                }),
            })
        });
        Ok(described.collect())
    }
}
