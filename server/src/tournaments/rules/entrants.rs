//! Entering and leaving, names, and passing a place to another device.

use std::collections::HashSet;

use cuatro_protocol::{Code, ErrorCode, tournament::MAX_ENTRANTS};
use serde::{Deserialize, Serialize};

use super::{
    Applicant, EntrantAction, Moment, Phase, Presence, Tournament, is_default,
    settings::{Format, Names},
};
use crate::{
    base::{
        ids::{self, PlayerId},
        rude,
        time::Millis,
    },
    tournaments::names,
};

pub const PLACE_CODE_LASTS: Millis = 10 * 60 * 1000;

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
    /// None once they have deleted their data, or taken another place.
    pub player: Option<PlayerId>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Status,
    /// The rounds that had been paired when they came.
    #[serde(default, skip_serializing_if = "is_default")]
    pub late_by: u32,
    /// Pairings forfeited in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_shows: u32,
    /// In an arena: when they came, or when the break after their last pairing ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub free_at: Millis,
    #[serde(default, skip_serializing_if = "is_default")]
    transfer: Option<Transfer>,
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

/// The host's code for a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Transfer {
    digest: u64,
    expires_ms: Millis,
    used: bool,
}

impl Entrant {
    /// Whether the standings show them.
    pub fn is_listed(&self) -> bool {
        !matches!(self.status, Status::Removed | Status::Vacant)
    }

    /// Whether they may yet play.
    pub fn is_in(&self) -> bool {
        matches!(self.status, Status::Active | Status::Resting)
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

    /// Who holds each place.
    pub fn places(&self) -> impl Iterator<Item = (PlayerId, EntrantId)> {
        self.each_entrant().filter_map(|(id, entrant)| Some((entrant.player?, id)))
    }

    /// The host and the entrants.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.host.into_iter().chain(self.places().map(|(player, _)| player))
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
        } else if self.settings.format == Format::Knockout && !self.bracket_has_room() {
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

    fn leave(&mut self, id: EntrantId, moment: &Moment) {
        self.forfeit(id, moment);
        if self.was_paired(id) {
            self.entrants[id.index()].status = Status::Left;
        } else {
            self.entrants[id.index()] = Entrant { status: Status::Vacant, ..Entrant::default() };
        }
    }

    pub(super) fn was_paired(&self, id: EntrantId) -> bool {
        self.first_pairing(id).is_some()
    }

    fn first_pairing(&self, id: EntrantId) -> Option<usize> {
        self.pairings.iter().position(|pairing| pairing.side_of(id).is_some())
    }

    /// Those who have played under a name that they no longer have.
    pub fn renamed_since(&self, before: &Self) -> impl Iterator<Item = EntrantId> {
        let both = self.each_entrant().zip(&before.entrants);
        both.filter(|((id, now), then)| now.name != then.name && self.was_paired(*id))
            .map(|((id, _), _)| id)
    }

    /// An entrant whom the host can act on.
    fn listed(&mut self, id: EntrantId) -> Result<&mut Entrant, ErrorCode> {
        let entrant = self.entrants.get_mut(id.index());
        entrant.filter(|one| one.is_listed() && one.player.is_some()).ok_or(ErrorCode::NotFound)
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

    pub(super) fn offer_place(
        &mut self,
        id: EntrantId,
        code: Code,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        if self.phase == Phase::Finished {
            return Err(ErrorCode::TournamentFinished);
        }
        let (digest, expires_ms) = (digest(code), moment.now + PLACE_CODE_LASTS);
        self.listed(id)?.transfer = Some(Transfer { digest, expires_ms, used: false });
        Ok(())
    }

    pub(super) fn claim(
        &mut self,
        &Applicant { player, .. }: &Applicant,
        code: Code,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        if player.is_bot() && !self.settings.bots {
            return Err(ErrorCode::NoBots);
        }
        let digest = digest(code);
        let (id, transfer) = self
            .each_entrant()
            .find_map(|(id, one)| Some((id, one.transfer.filter(|it| it.digest == digest)?)))
            .ok_or(ErrorCode::WrongPlaceCode)?;
        let held = self.entrant_of(player);
        if held == Some(id) && transfer.used {
            return Ok(());
        }
        if transfer.used || transfer.expires_ms <= moment.now {
            return Err(ErrorCode::WrongPlaceCode);
        }
        if self.phase == Phase::Finished {
            return Err(ErrorCode::TournamentFinished);
        }
        // On the new phone, a pupil has often entered afresh before asking for help.
        if let Some(other) = held.filter(|&other| other != id) {
            let is_second_place = self.first_pairing(other).is_none_or(|theirs| {
                other > id && self.first_pairing(id).is_none_or(|own| own < theirs)
            });
            if self.entrant(other).status != Status::Removed {
                if !is_second_place {
                    return Err(ErrorCode::AlreadyEntered);
                }
                self.leave(other, moment);
            }
            self.entrants[other.index()].player = None;
        }
        let entrant = &mut self.entrants[id.index()];
        (entrant.player, entrant.status, entrant.no_shows) = (Some(player), Status::Active, 0);
        entrant.transfer = Some(Transfer { used: true, ..transfer });
        Ok(())
    }

    /// Their results stay, so that everyone else's do.
    pub(super) fn forget(&mut self, player: PlayerId, moment: &Moment) {
        if let Some(id) = self.entrant_of(player) {
            if self.entrant(id).is_listed() {
                self.leave(id, moment);
            }
            let entrant = &mut self.entrants[id.index()];
            (entrant.player, entrant.name, entrant.transfer) = (None, String::new(), None);
        }
        if self.host == Some(player) {
            self.host = None;
            match self.phase {
                Phase::Open => self.phase = Phase::Expired,
                // Nobody is left who could resume it.
                Phase::Paused { .. } => self.finish(),
                _ => {}
            }
        }
    }
}

fn digest(code: Code) -> u64 {
    let digest = ids::digest("place code", &[code.as_str().as_bytes()]);
    u64::from_le_bytes(std::array::from_fn(|i| digest[i]))
}
