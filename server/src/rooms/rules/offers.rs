//! Draws, takebacks and rematches.

use cuatro_protocol::{
    Cause, ErrorCode, Reason, Seat,
    room::{EndedOffer, OfferKind, OfferRef},
};
use serde::{Deserialize, Serialize};

use super::{
    Moment, Room, Transition,
    command::{Decision, Seated},
    origin::Consent,
};
use crate::base::{board::Ending, ids::PlayerId};

/// The most offers of each kind that one seat may make in one game. More would be pestering.
pub const MAX_OFFERS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

impl Proposal {
    pub const ALL: [Self; 3] = [Self::Draw, Self::Takeback, Self::Rematch];

    fn of(kind: OfferKind) -> Option<Self> {
        Self::ALL.into_iter().find(|proposal| proposal.kind() == kind)
    }

    pub fn kind(self) -> OfferKind {
        match self {
            Self::Draw => OfferKind::Draw,
            Self::Takeback => OfferKind::Takeback,
            Self::Rematch => OfferKind::Rematch,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Offer {
    pub kind: Proposal,
    pub seat: Seat,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Offers {
    pub waiting: Vec<Offer>,
    /// Every offer of this game, answered or not.
    made: Vec<Offer>,
    /// How many of the offers were made before the board last changed.
    lapsed: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ended: Option<EndedOffer>,
}

impl Offers {
    /// Ends every offer, since the board that it was about has changed.
    pub fn lapse(&mut self) {
        self.lapse_except(None);
    }

    /// A draw is offered together with a move, so it stands until the rival's move.
    pub fn lapse_at_move_by(&mut self, seat: Seat) {
        self.lapse_except(Some(Offer { kind: Proposal::Draw, seat }));
    }

    fn lapse_except(&mut self, kept: Option<Offer>) {
        self.waiting.retain(|&offer| Some(offer) == kept);
        (self.lapsed, self.ended) = (self.made.len(), None);
    }

    pub fn asker(&self, kind: Proposal) -> Option<Seat> {
        self.waiting.iter().find(|offer| offer.kind == kind).map(|offer| offer.seat)
    }

    fn would_pester(&self, offer: Offer) -> bool {
        // The board never changes between two requests for a rematch, so only their number limits them.
        let again = offer.kind != Proposal::Rematch
            && self.made.iter().skip(self.lapsed).any(|made| *made == offer);
        again || self.made.iter().filter(|&&made| made == offer).count() >= MAX_OFFERS
    }
}

/// What making an offer would do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    /// It has been made already.
    Nothing,
    Waits,
    /// It needs no answer, or the rival wants the same.
    Granted,
}

impl Room {
    pub(super) fn effect_of(&self, offer: Offer) -> Result<Effect, ErrorCode> {
        let (rules, game) = (self.rules(), &self.game);
        let over = game.ending.is_some();
        let (consent, makes_sense) = match offer.kind {
            Proposal::Draw => (rules.draws, !over && !game.is_untouched()),
            Proposal::Takeback => {
                let in_time = !over || rules.takebacks == Consent::Free;
                (rules.takebacks, in_time && self.taken_back_to(offer.seat).is_some())
            }
            Proposal::Rematch => (rules.rematch, over),
        };
        if consent == Consent::Never || !makes_sense || self.attendance().deleted {
            return Err(ErrorCode::OfferOutOfPlace);
        }
        // If both ask for a draw or a rematch, they agree. If both ask for a takeback, each means a different disc.
        let mutual = offer.kind != Proposal::Takeback
            && game.offers.asker(offer.kind) == Some(offer.seat.other());
        if consent == Consent::Free || mutual {
            Ok(Effect::Granted)
        } else if offer.kind == Proposal::Rematch && self.attendance().blocked[offer.seat.index()] {
            Err(ErrorCode::Blocked)
        } else if game.offers.waiting.contains(&offer) {
            Ok(Effect::Nothing)
        } else if game.offers.would_pester(offer) {
            Err(ErrorCode::TooManyOffers)
        } else {
            Ok(Effect::Waits)
        }
    }

    pub(super) fn rematch(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        if (1..self.game.number).contains(&game) {
            return Ok(Transition::Same);
        }
        if game != self.game.number {
            return Err(ErrorCode::StaleMove);
        }
        if self.game.ending.is_none() {
            return Err(ErrorCode::GameNotOver);
        }
        self.propose(Offer { kind: Proposal::Rematch, seat: who.seat(self) }, moment)
    }

    pub(super) fn offer(&self, who: Seated, offer: OfferRef, moment: &Moment) -> Decision {
        self.still_stands(offer, moment)?;
        let kind = Proposal::of(offer.kind).ok_or(ErrorCode::OfferOutOfPlace)?;
        self.propose(Offer { kind, seat: who.seat(self) }, moment)
    }

    fn propose(&self, offer: Offer, moment: &Moment) -> Decision {
        Ok(match self.effect_of(offer)? {
            Effect::Nothing => Transition::Same,
            Effect::Granted => self.grant(offer, moment),
            Effect::Waits => self.changed(moment, |next| {
                let offers = &mut next.game.offers;
                offers.waiting.push(offer);
                offers.ended = None;
                if offer.kind == Proposal::Rematch {
                    // This player now wants the same, so the rival's earlier offers no longer count towards the rival's
                    // limit.
                    offers.made.retain(|made| *made != Offer { seat: offer.seat.other(), ..offer });
                }
                offers.made.push(offer);
            }),
        })
    }

    pub(super) fn accept(&self, who: Seated, offer: OfferRef, moment: &Moment) -> Decision {
        if self.attendance().deleted {
            return Err(ErrorCode::OfferOutOfPlace);
        }
        Ok(self.grant(self.waiting(who.seat(self).other(), offer, moment)?, moment))
    }

    pub(super) fn drop_offer(
        &self,
        by: Seat,
        offer: OfferRef,
        cause: Cause,
        moment: &Moment,
    ) -> Decision {
        let dropped = self.waiting(by, offer, moment)?;
        Ok(self.changed(moment, |next| next.end_offer(dropped, cause)))
    }

    pub(super) fn end_rematch_request(&mut self, cause: Cause) {
        if let Some(seat) = self.game.offers.asker(Proposal::Rematch) {
            self.end_offer(Offer { kind: Proposal::Rematch, seat }, cause);
        }
    }

    fn end_offer(&mut self, ended: Offer, cause: Cause) {
        let offers = &mut self.game.offers;
        offers.waiting.retain(|&offer| offer != ended);
        let (kind, seat) = (ended.kind.kind(), ended.seat);
        offers.ended = Some(EndedOffer { kind, seat, cause, seq: self.seq });
    }

    pub fn ended_offer(&self) -> Option<EndedOffer> {
        self.game.offers.ended
    }

    /// The draw or takeback that waits for this player's answer. A draw comes first.
    pub fn offer_to(&self, player: PlayerId) -> Option<OfferKind> {
        let is_offered = |&kind: &Proposal| {
            Seat::BOTH.into_iter().any(|seat| {
                self.person(seat.other()) == Some(player)
                    && self.game.offers.waiting.contains(&Offer { kind, seat })
            })
        };
        [Proposal::Draw, Proposal::Takeback].into_iter().find(is_offered).map(Proposal::kind)
    }

    fn grant(&self, offer: Offer, moment: &Moment) -> Transition {
        self.changed(moment, |next| match offer.kind {
            Proposal::Draw => {
                next.finish(Ending { winner: None, reason: Reason::Agreement }, moment)
            }
            Proposal::Takeback => next.take_back(offer.seat, moment),
            Proposal::Rematch => next.begin_next_game(moment),
        })
    }

    /// How many discs a takeback leaves, or None if there is nothing to take back.
    fn taken_back_to(&self, asker: Seat) -> Option<u8> {
        match self.origin {
            // On one screen either player may be asking, so only the last disc goes. A finished game has been counted,
            // and cannot be undone.
            super::Origin::OneScreen { .. } => {
                self.game.moves.ply().checked_sub(1).filter(|_| self.game.ending.is_none())
            }
            _ => self.game.last_disc_of(asker),
        }
    }

    fn take_back(&mut self, seat: Seat, moment: &Moment) {
        if self.game.ending.is_some() {
            // The result is stored already, so play goes on as a new game.
            let last = self.clear_board();
            let game = &mut self.game;
            (game.starter, game.given, game.takebacks) = (last.starter, last.given, last.takebacks);
            (game.moves, game.resumed) = (last.moves, true);
        }
        let discs = self.game.moves.ply();
        for ply in (self.taken_back_to(seat).unwrap_or(discs)..discs).rev() {
            self.game.moves = self.game.moves.up_to(ply);
            self.unpress_clock();
        }
        self.game.takebacks += 1;
        self.game.undone = true;
        self.game.offers.lapse();
        self.begin_turn(moment);
    }

    fn waiting(&self, by: Seat, offer: OfferRef, moment: &Moment) -> Result<Offer, ErrorCode> {
        self.still_stands(offer, moment)?;
        let offer = Proposal::of(offer.kind).map(|kind| Offer { kind, seat: by });
        offer.filter(|offer| self.game.offers.waiting.contains(offer)).ok_or(ErrorCode::NoOffer)
    }

    /// Whether the board is still the one that the sender saw.
    fn still_stands(&self, offer: OfferRef, moment: &Moment) -> Result<(), ErrorCode> {
        let same_ply = offer.ply.is_none_or(|ply| ply == u32::from(self.game.moves.ply()));
        if offer.game != self.game.number || !same_ply {
            return Err(ErrorCode::StaleMove);
        }
        match offer.kind {
            OfferKind::Rematch => Ok(()),
            OfferKind::Takeback if self.rules().takebacks == Consent::Free => Ok(()),
            _ => self.under_way(offer.game, moment),
        }
    }
}
