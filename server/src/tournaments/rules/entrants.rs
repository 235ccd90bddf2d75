//! Entering and leaving, and names.

use std::collections::HashSet;

use cuatro_protocol::{
    ErrorCode,
    tournament::{MAX_ENTRANTS, TournamentEnding},
};
use serde::{Deserialize, Serialize};

use super::{
    Applicant, EntrantAction, Moment, Phase, Presence, Tournament, is_default,
    pairing::Pairing,
    places::Transfer,
    settings::{Format, Names},
};
use crate::{
    base::{ids::PlayerId, rude, time::Millis},
    tournaments::names,
};

/// Bounds the snapshot, in which those who have left or been removed keep a record.
const MAX_RECORDS: usize = 3 * MAX_ENTRANTS;

/// A place in one tournament, whoever holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub u32);

impl EntrantId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Entrant {
    /// None once they have deleted their data, and while the place is set aside.
    pub player: Option<PlayerId>,
    /// Who held the place before it was passed on or set aside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub former: Option<PlayerId>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Status,
    /// The rounds that had been paired when they came.
    #[serde(default, skip_serializing_if = "is_default")]
    pub late_by: u32,
    /// First moves missed in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_shows: u32,
    /// In an arena: when they came, or when the break after their last pairing ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free_at: Millis,
    #[serde(default, skip_serializing_if = "is_default")]
    pub transfer: Option<Transfer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    #[default]
    Active,
    Resting,
    Left,
    Removed,
    /// Left before being paired, so no trace of them is shown.
    Vacant,
}

impl Entrant {
    /// Whether the standings show them.
    pub fn is_listed(&self) -> bool {
        !matches!(self.status, Status::Removed | Status::Vacant)
    }

    /// Whether they may yet play.
    pub fn is_in(&self) -> bool {
        self.player.is_some() && matches!(self.status, Status::Active | Status::Resting)
    }

    /// Whose name the place bears: its holder's, or that of the player who set it aside.
    pub fn bearer(&self) -> Option<PlayerId> {
        self.player.or(self.former)
    }

    /// Someone who is not to be paired counts as away, connected or not.
    pub fn presence(&self, moment: &Moment) -> Presence {
        let player = self.player.filter(|_| self.status == Status::Active);
        player.map_or(Presence::Away, moment.presence)
    }
}

impl Tournament {
    pub fn entrant_of(&self, player: PlayerId) -> Option<EntrantId> {
        self.each_entrant().find(|(_, entrant)| entrant.player == Some(player)).map(|(id, _)| id)
    }

    pub fn holder_of(&self, id: EntrantId) -> Option<PlayerId> {
        self.entrants.get(id.index())?.player
    }

    /// Its holder, or the player who has set it aside.
    pub fn bearer_of(&self, id: EntrantId) -> Option<PlayerId> {
        self.entrants.get(id.index())?.bearer()
    }

    pub fn name_of(&self, id: EntrantId) -> &str {
        &self.entrant(id).name
    }

    /// Who holds each place.
    pub fn places(&self) -> impl Iterator<Item = (PlayerId, EntrantId)> {
        self.each_entrant().filter_map(|(id, entrant)| Some((entrant.player?, id)))
    }

    /// Who has set each place aside.
    pub fn places_set_aside(&self) -> impl Iterator<Item = (PlayerId, EntrantId)> {
        let unheld = self.each_entrant().filter(|(_, entrant)| entrant.player.is_none());
        unheld.filter_map(|(id, entrant)| Some((entrant.former?, id)))
    }

    /// The place that a player holds, and any that they have set aside.
    pub fn places_of(&self, player: PlayerId) -> Vec<EntrantId> {
        let own = self.each_entrant().filter(|(_, entrant)| entrant.bearer() == Some(player));
        own.map(|(id, _)| id).collect()
    }

    /// The host, and whoever holds or last held a place. A player may come more than once.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        let entrants = self.entrants.iter().flat_map(|entrant| [entrant.player, entrant.former]);
        self.host.into_iter().chain(entrants.flatten())
    }

    pub(super) fn entrant(&self, id: EntrantId) -> &Entrant {
        &self.entrants[id.index()]
    }

    pub(super) fn each_entrant(&self) -> impl Iterator<Item = (EntrantId, &Entrant)> {
        (0..).map(EntrantId).zip(&self.entrants)
    }

    /// Those who can be paired now, in order of entry.
    pub(super) fn present(&self, moment: &Moment) -> Vec<EntrantId> {
        let here = self.each_entrant().filter(|(_, one)| one.presence(moment) == Presence::Here);
        here.map(|(id, _)| id).collect()
    }

    /// Why a newcomer cannot enter, if they cannot.
    pub(super) fn admits(&self) -> Result<(), ErrorCode> {
        let listed = self.entrants.iter().filter(|entrant| entrant.is_listed()).count();
        if self.phase == Phase::Finished {
            Err(ErrorCode::TournamentFinished)
        } else if listed >= MAX_ENTRANTS || self.free_record().is_none() {
            Err(ErrorCode::TournamentFull)
        } else if self.is_knockout() && !self.bracket_has_room() {
            Err(ErrorCode::EntryClosed)
        } else {
            Ok(())
        }
    }

    pub(super) fn join(
        &mut self,
        &Applicant { player, ref name }: &Applicant,
        typed: Option<&str>,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        self.take_back_place(player);
        if let Some(id) = self.entrant_of(player) {
            return match self.entrant(id).status {
                Status::Removed => Err(ErrorCode::Removed),
                Status::Left if self.phase == Phase::Finished => Err(ErrorCode::TournamentFinished),
                Status::Left => {
                    self.entrants[id.index()].status = Status::Active;
                    Ok(())
                }
                _ => Ok(()),
            };
        }
        self.admits()?;
        if player.is_bot() && !self.settings.bots {
            return Err(ErrorCode::NoBots);
        }
        let is_arena = matches!(self.settings.format, Format::Arena { .. });
        let entrant = Entrant {
            player: Some(player),
            name: self.name_for(typed, name)?,
            late_by: self.round,
            free_at: if is_arena { moment.now } else { 0 },
            ..Entrant::default()
        };
        match self.free_record().and_then(|index| self.entrants.get_mut(index)) {
            Some(vacant) => *vacant = entrant,
            None => self.entrants.push(entrant),
        }
        Ok(())
    }

    /// A vacant one only as a last resort: the host may be about to act on its former holder.
    fn free_record(&self) -> Option<usize> {
        let vacant = || self.entrants.iter().position(|entrant| entrant.status == Status::Vacant);
        Some(self.entrants.len()).filter(|&next| next < MAX_RECORDS).or_else(vacant)
    }

    fn name_for(&self, typed: Option<&str>, own: &str) -> Result<String, ErrorCode> {
        let taken = self.names_taken(None);
        let is_free = |name: &str| !taken.contains(&names::key(name));
        let is_refused = |name| self.settings.names == Names::Filtered && rude::is_rude(name);
        let generated = || names::generated(self.lot("name", [taken.len() as u32, 0]), is_free);
        match typed {
            _ if self.settings.names == Names::Generated => Ok(generated()),
            Some(name) if is_refused(name) => Err(ErrorCode::RudeName),
            Some(name) if !is_free(name) => Err(ErrorCode::NameTaken),
            Some(name) => Ok(name.to_owned()),
            None if is_refused(own) => Ok(generated()),
            None => Ok(names::numbered(own, is_free)),
        }
    }

    fn names_taken(&self, except: Option<EntrantId>) -> HashSet<String> {
        let others = self.each_entrant().filter(|&(id, one)| Some(id) != except && one.is_listed());
        others.map(|(_, entrant)| names::key(&entrant.name)).collect()
    }

    pub(super) fn act(
        &mut self,
        player: PlayerId,
        action: EntrantAction,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        let id = self.entrant_of(player).ok_or(ErrorCode::NotEntered)?;
        let entrant = &mut self.entrants[id.index()];
        match action {
            _ if self.phase == Phase::Finished => return Err(ErrorCode::TournamentFinished),
            _ if entrant.status == Status::Removed => return Err(ErrorCode::Removed),
            EntrantAction::Leave => self.leave(id, moment),
            _ if !entrant.is_in() => return Err(ErrorCode::NotEntered),
            EntrantAction::Rest => entrant.status = Status::Resting,
            EntrantAction::Return => (entrant.status, entrant.no_shows) = (Status::Active, 0),
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, id: EntrantId, moment: &Moment) {
        self.forfeit(id, moment);
        if self.was_paired(id) {
            self.entrants[id.index()].status = Status::Left;
        } else {
            self.entrants[id.index()] = Entrant { status: Status::Vacant, ..Entrant::default() };
        }
    }

    pub(super) fn was_paired(&self, id: EntrantId) -> bool {
        self.last_pairing_of(id).is_some()
    }

    pub(super) fn last_pairing_of(&self, id: EntrantId) -> Option<&Pairing> {
        self.pairings.iter().rfind(|pairing| pairing.side_of(id).is_some())
    }

    /// Those who have played under a name that they no longer have.
    pub fn renamed_since(&self, before: &Self) -> impl Iterator<Item = EntrantId> {
        let both = self.each_entrant().zip(&before.entrants);
        both.filter(|((id, now), then)| now.name != then.name && self.was_paired(*id))
            .map(|((id, _), _)| id)
    }

    /// An entrant whom the host can act on.
    pub(super) fn listed(&mut self, id: EntrantId) -> Result<&mut Entrant, ErrorCode> {
        let entrant = self.entrants.get_mut(id.index());
        entrant.filter(|one| one.is_listed() && one.bearer().is_some()).ok_or(ErrorCode::NotFound)
    }

    /// The host's choice passes no filter, so the host can put a wrong refusal right.
    pub(super) fn rename(&mut self, id: EntrantId, name: &str) -> Result<(), ErrorCode> {
        self.listed(id)?;
        if self.names_taken(Some(id)).contains(&names::key(name)) {
            return Err(ErrorCode::NameTaken);
        }
        self.listed(id)?.name = name.to_owned();
        Ok(())
    }

    /// `old` says which of the player's places is meant. If another entrant has the new name, this
    /// one gets a number after it.
    pub(super) fn rename_player(
        &mut self,
        player: PlayerId,
        old: &str,
        name: &str,
    ) -> Result<(), ErrorCode> {
        let mut places = self.places_of(player).into_iter();
        let id = places.find(|&id| self.name_of(id) == old).ok_or(ErrorCode::NotFound)?;
        let taken = self.names_taken(Some(id));
        self.rename(id, &names::numbered(name, |name| !taken.contains(&names::key(name))))
    }

    pub(super) fn remove(&mut self, id: EntrantId, moment: &Moment) -> Result<(), ErrorCode> {
        if self.entrants.get(id.index()).is_some_and(|one| one.status == Status::Removed) {
            return Ok(());
        }
        let entrant = self.listed(id)?;
        *entrant =
            Entrant { player: entrant.player, status: Status::Removed, ..Entrant::default() };
        self.forfeit(id, moment);
        Ok(())
    }

    /// Their results stay, so that everyone else's do.
    pub(super) fn forget(&mut self, player: PlayerId, moment: &Moment) {
        for id in self.places_of(player) {
            if self.entrant(id).is_listed() {
                self.leave(id, moment);
            }
            let entrant = &mut self.entrants[id.index()];
            (entrant.player, entrant.former, entrant.transfer) = (None, None, None);
            entrant.name.clear();
        }
        for entrant in &mut self.entrants {
            entrant.former.take_if(|former| *former == player);
        }
        if self.host == Some(player) {
            self.host = None;
            match self.phase {
                Phase::Open => self.phase = Phase::Deleted,
                // Nobody is left who could resume it.
                Phase::Paused { .. } => self.finish(TournamentEnding::Abandoned),
                _ => {}
            }
        }
    }
}
