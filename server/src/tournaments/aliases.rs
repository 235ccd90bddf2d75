//! Entrants and titles as [`players`](crate::players) knows them: each has an id that belongs to its
//! tournament, by which it can be blocked, reported, found and renamed.

use std::{collections::HashMap, sync::Arc};

use cuatro_protocol::{
    Code, ErrorCode,
    tournament::{self as wire, Contestant, Standing, TournamentGame, TournamentSummary},
};

use super::{
    Tournaments, queries,
    requests::Request,
    rules::{Command, EntrantId, HostAction, Tournament},
};
use crate::{
    base::{ids::PlayerId, time},
    players::{Alias, AliasKey, Change, People, Place, PlayerChanged, Scope, Seen},
    store::{Json, Sql, StoreResult, sql},
};

fn all_of(tournament: &Tournament) -> HashMap<(PlayerId, Scope), &str> {
    let code = tournament.code;
    let title = tournament.host.map(|host| ((host, Scope::Title(code)), tournament.name.as_str()));
    let entrants = (tournament.places())
        .map(|(player, id)| ((player, Scope::Entrant(code)), tournament.name_of(id)));
    let set_aside = (tournament.places_set_aside())
        .map(|(player, id)| ((player, Scope::SetAside(code, id.0)), tournament.name_of(id)));
    title.into_iter().chain(entrants).chain(set_aside).collect()
}

/// What keeps the stored aliases in step with a change. `before` is None for a new tournament.
pub fn changes(key: AliasKey, before: Option<&Tournament>, after: &Tournament) -> Vec<Sql> {
    let (had, has) = (before.map(all_of).unwrap_or_default(), all_of(after));
    let gone = had.keys().filter(|alias| !has.contains_key(alias));
    let changed = has.iter().filter(|&(alias, name)| had.get(alias) != Some(name));
    (gone.map(|&(player, scope)| key.remove(player, scope)))
        .chain(changed.map(|(&(player, scope), name)| key.store(player, scope, name)))
        .collect()
}

/// Has a tournament in this node's memory read its players again when one is hidden or shown.
pub fn follow_players(tournaments: &Arc<Tournaments>) {
    let watcher = Arc::clone(tournaments);
    tournaments.players.watch(move |PlayerChanged { player, change }| {
        let tournaments = Arc::clone(&watcher);
        async move {
            if !matches!(change, Change::Renamed | Change::Marked | Change::Banned) {
                return Ok(());
            }
            let select =
                sql!("SELECT tournament FROM tournament_players WHERE player = $1", player);
            for id in tournaments.db.all::<i64>(select).await? {
                let told = tournaments.actors.tell_if_loaded(id, &Request::RefreshPeople).await;
                super::referee::unless_gone(told.map(drop))?;
            }
            Ok(())
        }
    });
}

impl Tournaments {
    /// Stores the aliases of tournaments from before format 3. SQL cannot derive their ids.
    pub async fn add_missing_aliases(&self) -> StoreResult<()> {
        let text = "SELECT summary FROM tournaments
                    WHERE NOT EXISTS (SELECT 1 FROM aliases WHERE tournament = tournaments.id)
                        AND EXISTS (SELECT 1 FROM tournament_players WHERE tournament = tournaments.id)";
        let key = self.players.directory.alias_key();
        for summary in self.db.all::<String>(sql!(text)).await? {
            // A damaged one is left for `cuatro check`, and must not stop the server from starting.
            if let Ok(TournamentSummary { code, .. }) = serde_json::from_str(&summary)
                && let Some(tournament) = self.read(code).await?
            {
                self.db.write_all(changes(key, None, &tournament)).await?;
            }
        }
        Ok(())
    }

    /// A name is hidden by its bearer's mark, which does not go with the place. So before the place
    /// changes hands, it takes the made-up name that others already see.
    pub(super) async fn keep_name_hidden(
        &self,
        code: Code,
        place_code: Code,
        claimer: PlayerId,
    ) -> Result<(), ErrorCode> {
        let Some(it) = self.read(code).await? else { return Ok(()) };
        let Some(place) = it.place_offered_by(place_code, time::wall()) else { return Ok(()) };
        let Some(bearer) = it.bearer_of(place) else { return Ok(()) };
        let mark = self.players.marks.of(bearer);
        if bearer == claimer || !(mark.hidden || mark.banned) {
            return Ok(());
        }
        let key = self.players.directory.alias_key();
        let name = key.made_up_name(key.id(bearer, Scope::Entrant(code)));
        self.command(code, Command::Direct(HostAction::Rename(place, name))).await
    }

    /// Its line in lists, for the server's owner.
    pub async fn summary(&self, code: Code) -> StoreResult<Option<TournamentSummary>> {
        let select = sql!("SELECT summary FROM tournaments WHERE id = $1", queries::id(code));
        Ok(self.db.one(select).await?.map(|Json(summary)| summary))
    }

    /// For the server's owner. `name` must be clean. If another entrant has it, it gets a number.
    pub async fn rename(&self, alias: &Alias, name: String) -> Result<(), ErrorCode> {
        match alias.scope {
            Scope::Entrant(code) | Scope::SetAside(code, _) => {
                let (player, old) = (alias.player, alias.name.clone());
                self.command(code, Command::RenameEntrant { player, old, new: name }).await
            }
            Scope::Title(code) => self.command(code, Command::RenameTitle(name)).await,
            Scope::OutsideCircle => Err(ErrorCode::NotFound),
        }
    }
}

/// Puts into a view the id and the name under which one viewer sees each entrant.
pub struct Onlooker<'a> {
    pub tournament: &'a Tournament,
    pub people: &'a People,
    pub viewer: Option<PlayerId>,
}

impl Onlooker<'_> {
    fn seen(&self, entrant: u32, name: &str) -> Option<Seen> {
        let player = self.tournament.bearer_of(EntrantId(entrant))?;
        self.people.seen(player, self.viewer, Place::Tournament(self.tournament.code, name))
    }

    pub fn show_standing(&self, line: &mut Standing) {
        if let Some(seen) = self.seen(line.entrant, &line.name) {
            (line.id, line.name) =
                (self.id_if_set_aside(line.entrant).unwrap_or(seen.id), seen.name);
        }
    }

    /// Such a place has an id of its own, since its player's now stands for the place that they took.
    fn id_if_set_aside(&self, entrant: u32) -> Option<String> {
        let (tournament, place) = (self.tournament, EntrantId(entrant));
        let player =
            tournament.bearer_of(place).filter(|_| tournament.holder_of(place).is_none())?;
        Some(self.people.alias_id(player, Scope::SetAside(tournament.code, entrant)))
    }

    fn show_contestant(&self, side: &mut Contestant) {
        // Someone whom the host has removed stays nameless.
        if let Some(seen) = self.seen(side.entrant, &side.name).filter(|_| !side.name.is_empty()) {
            side.name = seen.name;
        }
    }

    pub fn show_games(&self, games: &mut [TournamentGame]) {
        let sides = games.iter_mut().flat_map(|game| &mut game.players);
        sides.for_each(|side| self.show_contestant(side));
    }

    pub fn show_tournament(&self, view: &mut wire::Tournament) {
        if let Some(host) = self.tournament.host {
            view.title_id = self.people.alias_id(host, Scope::Title(view.code));
        }
        view.standings.iter_mut().for_each(|line| self.show_standing(line));
        self.show_games(&mut view.boards);
        let pairings = view.bracket.iter_mut().flat_map(|round| &mut round.pairings);
        let sides = pairings.flat_map(|pairing| pairing.players.iter_mut().flatten());
        sides.for_each(|side| self.show_contestant(side));
    }
}
