//! Passing a place to another player, as when a phone dies and a classmate lends theirs.

use cuatro_protocol::{Code, ErrorCode};
use serde::{Deserialize, Serialize};

use super::{Applicant, EntrantId, Moment, Phase, Tournament, entrants::Status};
use crate::base::{
    ids::{self, PlayerId},
    time::Millis,
};

pub const PLACE_CODE_LASTS: Millis = 10 * 60 * 1000;

/// The host's code for a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Transfer {
    digest: u64,
    expires_ms: Millis,
    used: bool,
}

/// A place's code as it is stored.
pub fn place_digest(code: Code) -> u64 {
    let digest = ids::digest("place code", &[code.as_str().as_bytes()]);
    u64::from_le_bytes(std::array::from_fn(|i| digest[i]))
}

impl Tournament {
    /// The digests of the codes that have been given out and not used, and when each expires.
    pub fn place_codes(&self) -> impl Iterator<Item = (u64, Millis)> {
        let transfers = self.entrants.iter().filter_map(|entrant| entrant.transfer);
        transfers
            .filter(|it| !it.used && self.phase != Phase::Finished)
            .map(|it| (it.digest, it.expires_ms))
    }

    /// The place that this code can still take over.
    pub fn place_offered_by(&self, code: Code, wall: Millis) -> Option<EntrantId> {
        let digest = place_digest(code);
        let is_good = |it: Transfer| it.digest == digest && !it.used && wall < it.expires_ms;
        let (id, _) = self.each_entrant().find(|(_, one)| one.transfer.is_some_and(is_good))?;
        (self.phase != Phase::Finished).then_some(id)
    }

    /// Those whose place another player holds now.
    pub fn former_holders(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter_map(|entrant| entrant.player.and(entrant.former))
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
        let (digest, expires_ms) = (place_digest(code), moment.wall + PLACE_CODE_LASTS);
        self.listed(id)?.transfer = Some(Transfer { digest, expires_ms, used: false });
        Ok(())
    }

    pub(super) fn claim(
        &mut self,
        &Applicant { player, .. }: &Applicant,
        code: Code,
        set_aside: bool,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        if player.is_bot() && !self.settings.bots {
            return Err(ErrorCode::NoBots);
        }
        let digest = place_digest(code);
        let (id, transfer) = self
            .each_entrant()
            .find_map(|(id, one)| Some((id, one.transfer.filter(|it| it.digest == digest)?)))
            .ok_or(ErrorCode::WrongPlaceCode)?;
        let held = self.entrant_of(player);
        if held == Some(id) && transfer.used {
            return Ok(());
        }
        if transfer.used || transfer.expires_ms <= moment.wall {
            return Err(ErrorCode::WrongPlaceCode);
        }
        if self.phase == Phase::Finished {
            return Err(ErrorCode::TournamentFinished);
        }
        if let Some(other) = held.filter(|&other| other != id) {
            self.release_place(other, set_aside, moment)?;
        }
        let entrant = &mut self.entrants[id.index()];
        let former = entrant.bearer().filter(|&former| former != player);
        (entrant.player, entrant.former) = (Some(player), former);
        (entrant.status, entrant.no_shows) = (Status::Active, 0);
        entrant.transfer = Some(Transfer { used: true, ..transfer });
        if let Some(former) = former {
            self.take_back_place(former);
        }
        Ok(())
    }

    /// Frees a player to take another place. If that would cost them a place that can still play, they must have
    /// `agreed`.
    fn release_place(
        &mut self,
        id: EntrantId,
        agreed: bool,
        moment: &Moment,
    ) -> Result<(), ErrorCode> {
        let (entrant, last) = (self.entrant(id), self.last_pairing_of(id));
        let can_play = entrant.is_in() && self.elimination(id, last).is_none();
        if entrant.status == Status::Removed {
            self.entrants[id.index()].player = None;
        } else if !agreed && last.is_none() {
            // A pupil has often entered again on the new phone before asking for help. That unused place is simply
            // dropped.
            self.leave(id, moment);
        } else if !agreed && can_play {
            return Err(ErrorCode::AlreadyEntered);
        } else {
            let entrant = &mut self.entrants[id.index()];
            entrant.former = entrant.player.take();
            self.forfeit(id, moment);
        }
        Ok(())
    }

    /// A player who holds no place gets back one that they had set aside.
    pub(super) fn take_back_place(&mut self, player: PlayerId) {
        if self.entrant_of(player).is_none()
            && let Some(id) = self.places_of(player).first()
        {
            let entrant = &mut self.entrants[id.index()];
            entrant.player = entrant.former.take();
        }
    }
}
