//! Rooms for the tests, as the JSON that a server sends.

use std::time::Instant;

use cuatro_protocol::{
    Consent, Mode,
    room::{Action, OfferKind, State},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Lang, room_model::RoomModel};

pub fn read<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// Ana's view of an online game against Luis, with `changes` laid over it.
pub fn model(lang: Lang, moves: &str, changes: Value, now: Instant) -> RoomModel {
    let mut state = json!({
        "protocol": 1, "seq": 1, "code": "K7QM2XPD", "url": "http://192.0.2.7:4444/r/K7QM2XPD",
        "mode": "online", "you": [1], "players": [person("Ana"), person("Luis")],
        "watch_code": "W4TCH2ME", "watch_url": "http://192.0.2.7:4444/r/W4TCH2ME",
        "watch_only": false, "reachable": true, "listed": false, "quick": false,
        "started": !moves.is_empty(), "tally": {"wins": [0, 0], "draws": 0}, "build": "",
        "game": {
            "id": "g1", "number": 1, "starter": 1, "moves": moves, "turn": moves.len() % 2 + 1,
            "takebacks": 0, "given": 0, "offers": [],
        },
    });
    overlay(&mut state, changes);
    let mut state: State = read(state);
    if state.actions.is_empty() {
        allow_the_usual(&mut state);
    }
    RoomModel::new(lang, state, now)
}

/// Fills in what a server would allow in that state.
pub fn allow_the_usual(state: &mut State) {
    use Action::*;
    let (seated, waiting) = (!state.you.is_empty(), state.players.contains(&None));
    let (online, over) = (state.mode == Mode::Online, state.game.result.is_some());
    let under_way = !over && state.game.ply() > 0;
    let rules: [(bool, &[Action]); 6] = [
        (state.your_turn(), &[Move]),
        (under_way, &[Resign]),
        (under_way && state.mode == Mode::Local, &[Restart]),
        (over, &[Rematch]),
        (waiting, &[CloseRoom]),
        (online && !waiting, &[Accept, Decline, Withdraw, React, Hover]),
    ];
    let allowed = rules.into_iter().filter(|&(holds, _)| holds && seated);
    state.actions = allowed.flat_map(|(_, actions)| actions).copied().collect();
    if seated && online && under_way {
        state.offerable = vec![OfferKind::Draw, OfferKind::Takeback];
    }
    state.rules.rematch = if online { Consent::Agreed } else { Consent::Free };
}

fn overlay(base: &mut Value, changes: Value) {
    match changes {
        Value::Object(fields) if base.is_object() => {
            fields.into_iter().for_each(|(name, value)| overlay(&mut base[&name], value));
        }
        value => *base = value,
    }
}

pub fn person(name: &str) -> Value {
    json!({"name": name, "level": null})
}

pub fn against_machine() -> Value {
    json!({"mode": "ai", "players": [person("Ana"), {"name": "Machine", "level": "medium"}]})
}

/// How `112244553` ends.
pub fn run_of_five(score: Option<u32>) -> Value {
    let run = json!([[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]);
    json!({"winner": 1, "reason": "line", "lines": [run], "score": score})
}
