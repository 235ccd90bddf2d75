//! The two promises. Each folder of tests/promises/ was recorded from a release, and never changes:
//!
//! - `conversation.jsonl` uses every message and public route that it added, on an empty server.
//! - `stored.jsonl` reads and plays on from `cuatro.db`, which that release wrote.

#[path = "../common/recording.rs"]
mod recording;

use std::{
    fs,
    path::{Path, PathBuf},
};

use self::recording::replay;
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
const NOT_YET_RELEASED: &[&str] = &[
    "all_boards",
    "changes",
    "class",
    "delete_study",
    "delete_tournament",
    "live_changes",
    "seek_changes",
];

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
