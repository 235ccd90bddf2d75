//! What can be asked of a tournament, and what comes of it.

use cuatro_protocol::{
    Code, ErrorCode,
    tournament::{GameOutcome, TournamentEnding},
};
use serde::{Deserialize, Serialize};

use super::{EntrantId, GameNumber, Phase, RoomReport, Tournament};
use crate::base::{ids::PlayerId, time::Millis};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// With the name asked for, which is clean.
    Join(Applicant, Option<String>),
    /// Takes over a place, by the host's one-use code.
    Claim {
        who: Applicant,
        code: Code,
        /// They agree to set aside a place that they already hold.
        set_aside: bool,
    },
    Entrant(PlayerId, EntrantAction),
    Host(PlayerId, HostAction),
    /// A host's action whose sender has checked the right to it, as for a teacher of its class.
    Direct(HostAction),
    /// Its host has left its class, and another teacher takes their place.
    HandOver {
        from: PlayerId,
        to: PlayerId,
    },
    /// What became of games' rooms. Reports may come twice, and in any order.
    Rooms(Vec<RoomReport>),
    /// This player has deleted their data.
    Forget(PlayerId),
    /// The tournament has a new owner, so nobody is connected to it yet.
    Loaded,
    /// The server's owner renames one of this player's places.
    RenameEntrant {
        player: PlayerId,
        old: String,
        new: String,
    },
    /// The server's owner renames the tournament.
    RenameTitle(String),
    /// The server's owner ends it.
    Close,
    /// The server's owner deletes it.
    Delete,
    /// The server's owner is about to close this game's room.
    CallOff(GameNumber),
    /// Time has passed, or someone has come or gone.
    Tick,
}

/// A player who asks for a place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Applicant {
    pub player: PlayerId,
    /// Their name outside the tournament.
    pub name: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum EntrantAction {
    /// Not to be paired for now. A game under way goes on.
    Rest,
    Return,
    /// Forfeits a game under way.
    Leave,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum HostAction {
    Start,
    Pause,
    Resume,
    /// Whether to end once the pairings under way have.
    Finish(bool),
    End,
    Delete,
    Rename(EntrantId, String),
    Remove(EntrantId),
    Transfer(EntrantId, Code),
    Correct(GameNumber, GameOutcome),
}

/// Stored with the change that caused it, and handled at least once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// These games' rooms must be brought in line with their [`RoomOrder`](super::RoomOrder)s. The
    /// orders are read when the event is handled, so a late or repeated one does no harm.
    RoomsDue(Vec<GameNumber>),
}

/// All that a tournament knows of the world when a command arrives.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The tournament's own clock, which counts only the time in which a server runs it. Breaks and
    /// an arena's minutes are measured by it.
    pub now: Millis,
    /// The wall clock, for dates. It may jump either way.
    pub wall: Millis,
    pub presence: &'a dyn Fn(PlayerId) -> Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    /// Not connected, but was or could have been a moment ago. A round waits briefly for them.
    Expected,
    Away,
}

/// Store `next` with `events`, adopt it, then tell everyone.
#[derive(Debug)]
pub struct Step {
    pub next: Tournament,
    pub events: Vec<Event>,
}

impl Tournament {
    /// None if nothing changes. [`Self::wake_at`] and [`Self::wake_date`] give the next deadlines.
    pub fn apply(&self, command: &Command, moment: &Moment) -> Result<Option<Step>, ErrorCode> {
        if self.phase == Phase::Deleted {
            return Err(ErrorCode::NoSuchTournament);
        }
        let mut next = self.clone();
        let mut due = Vec::new();
        match *command {
            Command::Join(ref who, ref typed) => next.join(who, typed.as_deref(), moment)?,
            Command::Claim { ref who, code, set_aside } => {
                next.claim(who, code, set_aside, moment)?
            }
            Command::Entrant(player, action) => next.act(player, action, moment)?,
            Command::Host(player, _) if self.host != Some(player) => {
                return Err(ErrorCode::NotHost);
            }
            Command::Host(_, ref action) | Command::Direct(ref action) => {
                next.direct(action, moment)?
            }
            Command::HandOver { from, to } if self.host == Some(from) => next.host = Some(to),
            Command::HandOver { .. } => {}
            Command::Rooms(ref reports) => {
                due.extend(reports.iter().filter_map(|report| next.hear(report, moment)));
            }
            Command::Forget(player) => next.forget(player, moment),
            Command::Loaded => next.reschedule(moment),
            Command::Close => next.finish(TournamentEnding::ClosedByOwner),
            Command::Delete => next.phase = Phase::Deleted,
            Command::CallOff(game) => next.call_off(game, moment),
            Command::RenameEntrant { player, ref old, ref new } => {
                next.rename_player(player, old, new)?
            }
            Command::RenameTitle(ref name) => next.name.clone_from(name),
            Command::Tick => {}
        }
        next.advance(moment);
        due.extend(next.rooms_changed_since(self));
        due.extend(next.rooms_to_check(moment));
        if due.is_empty() && next == *self {
            return Ok(None);
        }
        due.sort_unstable();
        due.dedup();
        next.seq += 1;
        let events = if due.is_empty() { Vec::new() } else { vec![Event::RoomsDue(due)] };
        Ok(Some(Step { next, events }))
    }

    fn direct(&mut self, action: &HostAction, moment: &Moment) -> Result<(), ErrorCode> {
        match *action {
            HostAction::Start => self.start(moment),
            HostAction::Pause => self.pause(moment),
            HostAction::Resume => self.resume(moment),
            HostAction::Finish(finishing) => self.set_finishing(finishing, moment),
            HostAction::Delete => {
                self.phase = Phase::Deleted;
                Ok(())
            }
            HostAction::End => {
                self.finish(TournamentEnding::EndedByHost);
                Ok(())
            }
            HostAction::Rename(entrant, ref name) => self.rename(entrant, name),
            HostAction::Remove(entrant) => self.remove(entrant, moment),
            HostAction::Transfer(entrant, code) => self.offer_place(entrant, code, moment),
            HostAction::Correct(game, outcome) => self.correct(game, outcome, moment),
        }
    }
}
