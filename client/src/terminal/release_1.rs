//! What a room allows, for a server of release 1, whose `state` has no `actions`.

use cuatro_protocol::{
    Consent, Mode, Seat,
    room::{Action, Offer, OfferKind, State},
};

/// Whether this `state` comes from such a server. Later ones always allow `ping`.
pub fn sent(state: &State) -> bool {
    state.actions.is_empty()
}

/// `claim` depends on the time, so the caller decides it.
pub fn allows(state: &State, action: Action) -> bool {
    let (game, full) = (&state.game, !state.players.contains(&None));
    let Some(&seat) = state.you.first() else {
        return action == Action::Sit && !state.watch_only && !full;
    };
    let rivals = state.mode == Mode::Online && full;
    let before_start = state.mode == Mode::Online && !state.started && !state.quick;
    let under_way = game.result.is_none() && game.ply() > game.given;
    match action {
        Action::Move => state.your_turn(),
        Action::Resign => under_way,
        Action::Restart => under_way && state.mode == Mode::Local,
        Action::Rematch => {
            game.result.is_some() && !game.offers.contains(&Offer::new(OfferKind::Rematch, seat))
        }
        Action::Accept | Action::Decline | Action::Withdraw | Action::React | Action::Hover => {
            rivals
        }
        Action::Stand => before_start && seat == Seat::Two,
        Action::FreeSeat => before_start && full && seat == Seat::One,
        Action::CloseRoom => before_start && seat == Seat::One,
        _ => false,
    }
}

pub fn may_offer(state: &State, kind: OfferKind) -> bool {
    let (game, Some(&seat)) = (&state.game, state.you.first()) else { return false };
    let own_disc = game.ply() > u8::from(kind == OfferKind::Takeback && seat != game.starter);
    state.mode == Mode::Online
        && game.result.is_none()
        && own_disc
        && !game.offers.contains(&Offer::new(kind, seat))
}

pub fn rematch(state: &State) -> Consent {
    if state.mode == Mode::Online { Consent::Agreed } else { Consent::Free }
}
