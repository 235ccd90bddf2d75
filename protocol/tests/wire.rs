//! The JSON itself, as literals: what programs in other languages rely on.

use cuatro_protocol::{
    ErrorCode, Level, Reason, Seat,
    room::{ClientMessage, ServerMessage},
};
use serde_json::{Value, from_value, json, to_value};

fn moved() -> Value {
    json!({"type": "moved", "seq": 9, "game": 1, "ply": 6, "seat": 1, "column": 4, "row": 4,
        "turn": null, "result": {"winner": 1, "reason": "line",
        "lines": [[[4, 1], [4, 2], [4, 3], [4, 4]]], "score": null}})
}

#[test]
fn a_move_reads_and_writes_the_same() {
    let message: ServerMessage = from_value(moved()).unwrap();
    assert_eq!(to_value(message).unwrap(), moved());
}

#[test]
fn what_a_later_server_adds_is_accepted() {
    let mut later = moved();
    later["confetti"] = json!(true);
    later["result"]["reason"] = json!("earthquake");
    let ServerMessage::Moved(moved) = from_value(later).unwrap() else { panic!("not a move") };
    assert_eq!((moved.seat, moved.result.unwrap().reason), (Seat::One, Reason::Unknown));

    let weather = json!({"type": "weather", "sky": "clear"});
    assert_eq!(from_value::<ServerMessage>(weather).unwrap(), ServerMessage::Unknown);
    assert_eq!(from_value::<Level>(json!("grandmaster")).unwrap(), Level::Unknown);
    assert_eq!(from_value::<ErrorCode>(json!("teapot")).unwrap(), ErrorCode::Unknown);
}

#[test]
fn a_column_off_the_board_is_no_message() {
    for column in [json!(0), json!(9), json!(-1), json!(4.5), json!("4"), json!(null)] {
        let message = json!({"type": "move", "game": 1, "ply": 0, "column": column});
        assert!(from_value::<ClientMessage>(message).is_err(), "{column}");
    }
}
