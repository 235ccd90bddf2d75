//! Plays a recording from tests/promises/ against a server.
//!
//! A line is one step by `who`: an `http` request, a socket that it `opens`, or a message that it
//! `sends` or `gets`. What it gets may have more fields than were recorded. `"<string>"` and
//! `"<number>"` stand for any, and `"$name"` for the same string wherever it appears.

use std::{collections::HashMap, fs, path::Path};

use crate::prelude::*;

pub async fn replay(server: &Server, recording: &Path) {
    let mut names = Names::default();
    let mut sockets = HashMap::<String, Socket>::new();
    for (line, number) in fs::read_to_string(recording).unwrap().lines().zip(1..) {
        eprintln!("{}:{number}", recording.display());
        let mut step: Value = serde_json::from_str(&names.filled(line)).unwrap();
        upgrade(&mut step, &names, server).await;
        let who = text(&step["who"]).to_owned();
        let guest =
            Guest::stranger(server.address).holding(step["token"].as_str().unwrap_or("none"));
        if let Some((method, path)) =
            step["http"].as_str().and_then(|request| request.split_once(' '))
        {
            let body = step.get("body").map(Value::to_string).unwrap_or_default();
            let reply = eventually(async || {
                Some(guest.call(method, path, &body).await).filter(|reply| reply.status != 202)
            })
            .await;
            assert_eq!(step["status"], reply.status, "{}", reply.text());
            assert!(
                step.get("gets").is_none_or(|gets| names.fit(gets, &reply.json())),
                "{}",
                reply.text()
            );
        } else if let Some(path) = step["opens"].as_str() {
            sockets.insert(who, guest.open(path).await);
        } else {
            converse(sockets.get_mut(&who).unwrap(), &step, &mut names).await;
        }
    }
}

/// Applies the upgrade steps of CHANGELOG.md to one recorded step, as a program's author would.
async fn upgrade(step: &mut Value, names: &Names, server: &Server) {
    let request = step["http"].as_str().unwrap_or_default().to_owned();
    let guest = |token: &str| Guest::stranger(server.address).holding(&names.filled(token));
    // Only someone who has played a person can challenge them.
    if step["body"]["rival"] == names.filled("$Luis_id") {
        acquaint(&guest("$Ana_token"), &guest("$Luis_token")).await;
    }
    // A game's ratings are for its players.
    if request.starts_with("GET /api/games/")
        && step["who"] == "anyone"
        && request.ends_with("/ratings")
    {
        step["token"] = names.filled("$Ana_token").into();
    }
    // A block does not name someone whom the blocker has never met.
    if request == "GET /api/me/blocks"
        && step["gets"]["players"][0]["id"] == names.filled("$Gone_id")
    {
        step["gets"]["players"][0]["name"] = "".into();
    }
    // An entrant's id belongs to their tournament.
    let standings = step.pointer_mut("/gets/standings").and_then(Value::as_array_mut);
    for entrant in standings.into_iter().flatten() {
        entrant["id"] = "<string>".into();
    }
}

async fn converse(socket: &mut Socket, step: &Value, names: &mut Names) {
    if let Some(message) = step.get("sends") {
        socket.send(message.clone()).await;
    } else if let Some(expected) = step.get("gets") {
        // A later release may send more in between.
        loop {
            let message = socket.receive().await.unwrap();
            if names.fit(expected, &message) {
                break;
            }
            eprintln!("  passed over {message}");
        }
    } else {
        assert_eq!(step["closed"], socket.closed().await);
    }
}

/// Lists to which a later release may add.
const OPEN_SETS: [&str; 2] = ["actions", "offerable"];

#[derive(Default)]
struct Names(Vec<(String, String)>);

impl Names {
    fn filled(&self, line: &str) -> String {
        self.0.iter().fold(line.to_owned(), |line, (name, value)| line.replace(name, value))
    }

    fn fit(&mut self, recorded: &Value, got: &Value) -> bool {
        let known = self.0.len();
        let fits = self.learn(recorded, got);
        if !fits {
            self.0.truncate(known);
        }
        fits
    }

    fn learn(&mut self, recorded: &Value, got: &Value) -> bool {
        match (recorded, got) {
            (Value::Object(recorded), Value::Object(got)) => {
                recorded.iter().all(|(field, recorded)| {
                    got.get(field).is_some_and(|got| match (recorded.as_array(), got.as_array()) {
                        (Some(recorded), Some(got)) if OPEN_SETS.contains(&field.as_str()) => {
                            recorded.iter().all(|word| got.contains(word))
                        }
                        _ => self.learn(recorded, got),
                    })
                })
            }
            (Value::Array(recorded), Value::Array(got)) => {
                recorded.len() == got.len()
                    && recorded.iter().zip(got).all(|(recorded, got)| self.learn(recorded, got))
            }
            (Value::String(name), Value::String(got)) if name.starts_with('$') => {
                self.0.push((name.clone(), got.clone()));
                true
            }
            _ => {
                recorded == got
                    || (recorded == "<string>" && got.is_string())
                    || (recorded == "<number>" && got.is_number())
            }
        }
    }
}
