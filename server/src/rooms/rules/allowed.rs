//! What each participant may send now. It is worked out by the same guards that check the commands, and the simulation
//! checks that an action is listed exactly when sending it would do something.

use cuatro_protocol::{
    Seat,
    room::{self, Action},
};

use super::{
    Author, Moment, Room,
    command::Seated,
    offers::{Effect, Offer, Proposal},
};

/// The sets are bit masks, because they are worked out after every move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allowed {
    actions: u32,
    offers: u8,
}

impl Allowed {
    fn allow(&mut self, action: Action, allowed: bool) {
        self.actions |= u32::from(allowed) << action as u32;
    }

    /// The set without `move`, which depends only on the turn. Clients can see the turn for themselves.
    pub(super) fn apart_from_moving(self) -> Self {
        Self { actions: self.actions & !(1 << Action::Move as u32), ..self }
    }

    pub(super) fn shown(self) -> room::Allowed {
        let actions =
            Action::KNOWN.iter().filter(|&&action| self.actions >> action as u32 & 1 == 1);
        let offers = Proposal::ALL.into_iter().filter(|&kind| self.offers >> kind as u8 & 1 == 1);
        room::Allowed {
            actions: actions.copied().collect(),
            offerable: offers.map(Proposal::kind).collect(),
        }
    }
}

impl Room {
    pub(super) fn allowed(&self, author: Author, moment: &Moment) -> Allowed {
        let mut allowed = Allowed::default();
        allowed.allow(Action::Ping, true);
        allowed.allow(Action::Sit, matches!(self.may_sit(author), Ok(Some(_))));
        allowed.allow(Action::CloseRoom, self.may_close(author).is_ok());
        let Ok(who) = self.seated(author) else { return allowed };
        allowed.allow(Action::Hover, true);
        allowed.allow(Action::React, true);
        allowed.allow(Action::Stand, self.may_stand(who).is_ok());
        if self.is_full() {
            allowed.allow(Action::FreeSeat, self.may_free_seat(who).is_ok());
            self.allow_play(&mut allowed, who, moment);
            self.allow_offers(&mut allowed, who.seat(self));
        } else {
            allowed.allow(Action::Move, self.allows_early_disc() && self.game.is_untouched());
        }
        allowed
    }

    fn allow_play(&self, allowed: &mut Allowed, who: Seated, moment: &Moment) {
        let Some(turn) = self.turn() else { return };
        allowed.allow(Action::Move, who.holds(turn));
        allowed.allow(Action::Resign, self.has_stakes());
        allowed.allow(Action::Restart, self.rules().restart && !self.game.is_untouched());
        allowed.allow(Action::Claim, self.may_claim(who.seat(self), moment));
    }

    fn allow_offers(&self, allowed: &mut Allowed, seat: Seat) {
        for kind in Proposal::ALL {
            if self.effect_of(Offer { kind, seat }).is_ok_and(|effect| effect != Effect::Nothing) {
                allowed.offers |= 1 << kind as u8;
                allowed.allow(Action::Offer, true);
                allowed.allow(Action::Rematch, kind == Proposal::Rematch);
            }
        }
        for offer in &self.game.offers.waiting {
            let own = offer.seat == seat;
            allowed.allow(Action::Withdraw, own);
            allowed.allow(Action::Decline, !own);
            allowed.allow(Action::Accept, !own && !self.attendance().deleted);
        }
    }
}
