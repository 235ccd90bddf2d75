//! The two promises. Each folder of tests/promises/ was recorded from a release, and never changes:
//!
//! - `conversation.jsonl` uses every message and public route that it added, on an empty server.
//! - `stored.jsonl` reads and plays on from `cuatro.db`, which that release wrote.
//!
//! A line is one step by `who`: an `http` request, a socket that it `opens`, or a message that it
//! `sends` or `gets`. What it gets may have more fields than were recorded. `"<string>"` and
//! `"<number>"` stand for any, and `"$name"` for the same string wherever it appears.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use crate::prelude::*;

fn releases() -> Vec<PathBuf> {
    let folders =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises")).unwrap();
    let releases: Vec<_> =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    releases
}

#[tokio::test]
async fn a_program_written_against_any_release_still_works() {
    for release in releases() {
        replay(&Server::start(), &release.join("conversation.jsonl")).await;
    }
}

#[tokio::test]
async fn what_any_release_stored_opens_whole() {
    for release in releases() {
        let restore = |data: &Path| {
            assert!(fs::copy(release.join("cuatro.db"), data.join("cuatro.db")).is_ok())
        };
        replay(
            &Server::prepared(&["--no-rate-limits", "--no-push"], &[], restore),
            &release.join("stored.jsonl"),
        )
        .await;
    }
}

/// The next release records these, and empties the list.
const NOT_YET_RELEASED: &[&str] = &[];

#[test]
fn every_message_has_been_recorded() {
    let recorded: String = releases()
        .iter()
        .map(|release| fs::read_to_string(release.join("conversation.jsonl")).unwrap())
        .collect();
    let schema = include_str!("../../protocol/generated/schema.json");
    let kinds: Vec<_> =
        schema.split("\"const\": ").skip(1).map(|rest| rest.split('"').nth(1).unwrap()).collect();
    assert!(kinds.len() > 30);
    for kind in kinds.into_iter().filter(|kind| !NOT_YET_RELEASED.contains(kind)) {
        assert!(recorded.contains(&format!("\"type\": \"{kind}\"")), "{kind}");
    }
}

async fn replay(server: &Server, recording: &Path) {
    let mut names = Names::default();
    let mut sockets = HashMap::<String, Socket>::new();
    for (line, number) in fs::read_to_string(recording).unwrap().lines().zip(1..) {
        eprintln!("{}:{number}", recording.display());
        let step: Value = serde_json::from_str(&names.filled(line)).unwrap();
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
