//! Rooms that releases 1 and 2 stored. Each line of `old-rooms.jsonl` has a snapshot, the players in
//! its row, and the `state` that release 2 made of it. The first five snapshots are release 1's.

use std::{collections::HashSet, mem::discriminant};

use serde_json::{Value, json};

use super::*;
use crate::{net::address::Site, players::People};

/// The player to whom the states were sent.
const VIEWER: PlayerId = PlayerId(1_137_656_819_147_690_482);

/// Whether `now` has all that `then` had. Objects may have gained fields.
fn keeps(then: &Value, now: &Value) -> bool {
    match (then, now) {
        (Value::Object(then), _) => then.iter().all(|(field, then)| keeps(then, &now[field])),
        _ => then == now,
    }
}

#[test]
fn an_old_room_of_every_kind_opens_as_it_was() {
    let mut kinds = HashSet::new();
    for line in include_str!("old-rooms.jsonl").lines() {
        let mut recorded: Value = serde_json::from_str(line).unwrap();
        if recorded["state"]["mode"] == "local" {
            // A game on one screen has gained undo since.
            let state = &mut recorded["state"];
            (state["rules"]["takebacks"], state["offerable"]) =
                (json!("free"), json!(["takeback"]));
            state["actions"].as_array_mut().unwrap().insert(3, json!("offer"));
        }
        let mut room = Room::from_format_1_or_2(&recorded["snapshot"].to_string()).unwrap();
        kinds.insert(discriminant(&room.origin));
        assert_eq!(serde_json::from_value::<Room>(json!(room)).unwrap(), room);

        // The one abandoned game is that of a rival who had deleted their data.
        let deleted = room.game.ending.is_some_and(|ending| ending.reason == Reason::Abandonment);
        room.retime(room.attend(Attendance { deleted, ..Attendance::default() }, &Moment::at(0)));
        let (player, site) = (Some(VIEWER), Site { root: "http://a".into(), reachable: true });
        let from = Viewpoint { seats: room.seats_of(player), player, watch_only: false, site };
        let state = json!(room.state(&People::default(), &from, "", &Moment::at(0)));
        assert!(keeps(&recorded["state"], &state), "{line}\nbecame {state}");
        assert_eq!(json!(room.expected()), recorded["people"]);
        assert_eq!(json!(room.seats()), recorded["snapshot"]["seats"]);
        let names = room.origin.tournament().map(|game| &game.names);
        assert_eq!(json!(names), recorded["snapshot"]["arranged"]["names"]);
        let early_disc = room.origin.terms().time == TimeControl::UnlimitedWithEarlyDisc;
        assert_eq!(early_disc, recorded["snapshot"]["early_disc"] == true);
    }
    assert_eq!(kinds.len(), 9);
}
