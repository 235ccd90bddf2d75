//! Draws, takebacks and rematches: what needs both players' consent.

use cuatro_protocol::{
    ErrorCode, Mode, Reason, Seat,
    room::{Offer, OfferKind, OfferRef},
};
use serde::{Deserialize, Serialize};

use super::{
    Moment, Outcome, Room,
    command::{Decision, Seated},
};
use crate::base::board::Ending;

/// Of each kind, by each seat, in one game. More would be pestering.
const MAX_OFFERS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Offers {
    pub waiting: Vec<Offer>,
    /// Every offer of this game, answered or not.
    made: Vec<Offer>,
    /// How many of those were made on earlier boards.
    lapsed: usize,
}

impl Offers {
    /// The board has changed, so what was offered on the last one no longer stands.
    pub fn lapse(&mut self) {
        self.waiting.clear();
        self.lapsed = self.made.len();
    }

    fn would_pester(&self, offer: Offer) -> bool {
        // No move comes between two requests for a rematch, so only their number limits them.
        let again = offer.kind != OfferKind::Rematch
            && self.made.iter().skip(self.lapsed).any(|made| *made == offer);
        again || self.made.iter().filter(|&&made| made == offer).count() >= MAX_OFFERS
    }
}

impl Room {
    pub(super) fn rematch(&self, who: Seated, game: u32, moment: &Moment) -> Decision {
        if (1..self.game.number).contains(&game) {
            return Ok(Outcome::Same);
        }
        if game != self.game.number {
            return Err(ErrorCode::StaleMove);
        }
        if self.game.ending.is_none() {
            return Err(ErrorCode::GameNotOver);
        }
        if self.mode != Mode::Online {
            return Ok(self.changed(moment, |next| next.begin_next_game(moment)));
        }
        self.propose(Offer::new(OfferKind::Rematch, who.seat(self)), moment)
    }

    pub(super) fn offer(&self, who: Seated, offer: OfferRef, moment: &Moment) -> Decision {
        self.still_stands(offer, moment)?;
        let seat = who.seat(self);
        let makes_sense = match offer.kind {
            OfferKind::Draw => !self.game.is_untouched(),
            OfferKind::Takeback => self.game.last_disc_of(seat).is_some(),
            _ => false,
        };
        if self.mode != Mode::Online || !makes_sense {
            return Err(ErrorCode::OfferOutOfPlace);
        }
        self.propose(Offer::new(offer.kind, seat), moment)
    }

    fn propose(&self, offer: Offer, moment: &Moment) -> Decision {
        let offers = &self.game.offers;
        let rivals = Offer::new(offer.kind, offer.seat.other());
        // Two takebacks are two different wishes; two draws or rematches are an agreement.
        if offer.kind != OfferKind::Takeback && offers.waiting.contains(&rivals) {
            return Ok(self.agree(rivals, moment));
        }
        if offers.waiting.contains(&offer) {
            return Ok(Outcome::Same);
        }
        if offers.would_pester(offer) {
            return Err(ErrorCode::TooManyOffers);
        }
        Ok(self.changed(moment, |next| {
            next.game.offers.waiting.push(offer);
            if offer.kind == OfferKind::Rematch {
                // Someone who now wants one too was not being pestered, and may be asked again.
                next.game.offers.made.retain(|made| *made != rivals);
            }
            next.game.offers.made.push(offer);
        }))
    }

    pub(super) fn accept(&self, who: Seated, offer: OfferRef, moment: &Moment) -> Decision {
        Ok(self.agree(self.waiting(who.seat(self).other(), offer, moment)?, moment))
    }

    pub(super) fn drop_offer(&self, by: Seat, offer: OfferRef, moment: &Moment) -> Decision {
        let dropped = self.waiting(by, offer, moment)?;
        Ok(self.changed(moment, |next| next.game.offers.waiting.retain(|offer| *offer != dropped)))
    }

    fn agree(&self, offer: Offer, moment: &Moment) -> Outcome {
        self.changed(moment, |next| match offer.kind {
            OfferKind::Draw => {
                next.finish(Ending { winner: None, reason: Reason::Agreement }, moment)
            }
            OfferKind::Takeback => next.take_back(offer.seat, moment),
            _ => next.begin_next_game(moment),
        })
    }

    fn take_back(&mut self, seat: Seat, moment: &Moment) {
        self.end_turn(moment, 0);
        let game = &mut self.game;
        game.moves = game.moves.up_to(game.last_disc_of(seat).unwrap_or(game.moves.ply()));
        game.takebacks += 1;
        game.offers.lapse();
    }

    fn waiting(&self, by: Seat, offer: OfferRef, moment: &Moment) -> Result<Offer, ErrorCode> {
        self.still_stands(offer, moment)?;
        let offer = Offer::new(offer.kind, by);
        self.game.offers.waiting.contains(&offer).then_some(offer).ok_or(ErrorCode::NoOffer)
    }

    /// Whether the board is still the one that the sender saw.
    fn still_stands(&self, offer: OfferRef, moment: &Moment) -> Result<(), ErrorCode> {
        let same_ply = offer.ply.is_none_or(|ply| ply == u32::from(self.game.moves.ply()));
        if offer.game != self.game.number || !same_ply {
            return Err(ErrorCode::StaleMove);
        }
        if offer.kind == OfferKind::Rematch { Ok(()) } else { self.under_way(offer.game, moment) }
    }
}
