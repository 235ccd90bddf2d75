//! Taking a seat, leaving it, and closing the room.

use cuatro_protocol::{Cause, Code, ErrorCode, Mode, Seat};

use super::{
    Author, Moment, Origin, Room, Transition,
    command::{Decision, Seated},
};
use crate::base::ids::PlayerId;

const HOST: Seat = Seat::One;
const GUEST: Seat = Seat::Two;

impl Room {
    /// Gives the player who would take the free seat, or None if they have a seat already.
    pub(super) fn may_sit(&self, author: Author) -> Result<Option<PlayerId>, ErrorCode> {
        let Author::Visitor { player: Some(player), watch_only } = author else {
            return Err(ErrorCode::NoIdentity);
        };
        if self.seats_of(Some(player)) != [false; 2] {
            Ok(None)
        } else if self.is_full() {
            Err(ErrorCode::SeatTaken)
        } else if watch_only {
            Err(ErrorCode::WatchOnly)
        } else if self.origin.rival().is_some_and(|rival| rival != player) {
            Err(ErrorCode::SeatReserved)
        } else if self.rated() && player.is_bot() {
            Err(ErrorCode::NoBots)
        } else {
            Ok(Some(player))
        }
    }

    pub(super) fn sit(&self, author: Author, moment: &Moment) -> Decision {
        let Some(player) = self.may_sit(author)? else { return Ok(Transition::Same) };
        Ok(self.changed(moment, |next| {
            match &mut next.origin {
                Origin::Invitation { guest, .. } => *guest = Some(player),
                Origin::Challenge { accepted, .. } => *accepted = true,
                // No other room has a free seat.
                _ => {}
            }
            next.stopwatch.awaited = [0; 2];
            next.begin_turn(moment);
        }))
    }

    pub(super) fn may_stand(&self, who: Seated) -> Result<(), ErrorCode> {
        self.may_rearrange(who.holds(GUEST), ErrorCode::NotGuest)
    }

    pub(super) fn stand(&self, who: Seated, moment: &Moment) -> Decision {
        self.may_stand(who)?;
        Ok(self.without_guest(moment))
    }

    pub(super) fn may_free_seat(&self, who: Seated) -> Result<(), ErrorCode> {
        self.may_rearrange(who.holds(HOST), ErrorCode::NotHost)
    }

    pub(super) fn free_seat(&self, who: Seated, moment: &Moment) -> Decision {
        self.may_free_seat(who)?;
        Ok(if self.is_full() { self.without_guest(moment) } else { Transition::Same })
    }

    /// Checks that the author may close the room, and gives the cause that everyone would be told.
    pub(super) fn may_close(&self, author: Author) -> Result<Cause, ErrorCode> {
        let Some(rival) = self.origin.rival() else {
            self.may_free_seat(self.seated(author)?)?;
            return Ok(Cause::HostClosed);
        };
        let why = match author {
            Author::Visitor { player, .. } if player == Some(rival) => Cause::Declined,
            _ => self.seated(author).map(|_| Cause::Withdrawn)?,
        };
        if self.started { Err(ErrorCode::AlreadyStarted) } else { Ok(why) }
    }

    fn may_rearrange(&self, entitled: bool, otherwise: ErrorCode) -> Result<(), ErrorCode> {
        if !matches!(self.origin, Origin::Invitation { .. }) {
            Err(ErrorCode::WrongMode)
        } else if !entitled {
            Err(otherwise)
        } else if self.started {
            Err(ErrorCode::AlreadyStarted)
        } else {
            Ok(())
        }
    }

    fn without_guest(&self, moment: &Moment) -> Transition {
        self.changed(moment, |next| {
            if let Origin::Invitation { guest, .. } = &mut next.origin {
                *guest = None;
            }
            // Neither an aborted game nor an offer is left for the next guest.
            if next.game.ending.is_some() {
                next.begin_next_game(moment);
            }
            next.game.offers = Default::default();
            next.begin_turn(moment);
        })
    }

    pub(super) fn replace_codes(
        &self,
        owner: PlayerId,
        codes: [Code; 2],
        moment: &Moment,
    ) -> Decision {
        if self.people().next() != Some(owner) {
            return Err(ErrorCode::NotHost);
        }
        if self.mode() == Mode::Online {
            return Err(ErrorCode::WrongMode);
        }
        Ok(self.changed(moment, |next| [next.code, next.watch_code] = codes))
    }

    /// Removes a player for good, so that no rival is left waiting for them.
    pub(super) fn forget(&self, player: PlayerId, moment: &Moment) -> Transition {
        let expected = self.expected();
        let Some(seat) = Seat::BOTH.into_iter().find(|seat| expected[seat.index()] == Some(player))
        else {
            return Transition::Same;
        };
        match (&self.origin, seat) {
            _ if self.mode() != Mode::Online => Transition::Closed(Cause::PlayerGone),
            (Origin::Quick { .. } | Origin::Tournament(_), _) => self.leave(seat, moment),
            _ if self.started => self.leave(seat, moment),
            (Origin::Invitation { .. }, GUEST) => self.without_guest(moment),
            _ => Transition::Closed(Cause::PlayerGone),
        }
    }

    fn leave(&self, seat: Seat, moment: &Moment) -> Transition {
        let named = self.origin.tournament().is_some_and(|it| !it.names[seat.index()].is_empty());
        if self.game.ending.is_some() && self.game.offers.waiting.is_empty() && !named {
            return Transition::Same;
        }
        self.changed(moment, |next| {
            if next.game.ending.is_none() {
                next.finish(self.abandoned_by(seat), moment);
                next.game.cause = Some(Cause::PlayerGone);
            }
            next.end_rematch_request(Cause::PlayerGone);
            if let Origin::Tournament(game) = &mut next.origin {
                game.names[seat.index()].clear();
            }
        })
    }
}
