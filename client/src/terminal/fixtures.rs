//! Rooms for the tests, as the JSON that a server sends.

use std::time::Instant;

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
    RoomModel::new(lang, read(state), now)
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
