//! The controls of a room, on a clock that the test moves.

use std::time::{Duration, Instant};

use cuatro_protocol::{
    Column, Seat,
    room::{ClientMessage, ServerMessage},
};
use serde_json::{Value, json};

use super::{
    controls::{Controls, Effect},
    input::{Input, Key, Target},
};
use crate::{
    Event,
    terminal::{
        Lang,
        fixtures::{against_machine, allow_the_usual, model, read, run_of_five},
        flow::Stop,
        room_model::{Announcement, RoomModel},
    },
};

struct Seated {
    model: RoomModel,
    controls: Controls,
    now: Instant,
}

impl Seated {
    fn at(moves: &str, changes: Value) -> Self {
        let now = Instant::now();
        let model = model(Lang::English, moves, changes, now);
        Self { controls: Controls::new(&model, now), model, now }
    }

    /// Lets time pass, a frame at a time. Returns the hovers that were due.
    fn pass(&mut self, ms: u32) -> Vec<ClientMessage> {
        let frame = |_| {
            self.now += Duration::from_millis(10);
            self.controls.advance(&self.model, self.now)
        };
        (0..ms / 10).filter_map(frame).collect()
    }

    fn after(&mut self, ms: u32, input: Input) -> Option<Effect> {
        self.pass(ms);
        self.controls.input(input.lowercase(), &self.model, self.now)
    }

    fn press(&mut self, key: Key) -> Option<Effect> {
        self.after(200, Input::Key(key))
    }

    /// What the last of the keys does.
    fn types(&mut self, keys: &str) -> Option<Effect> {
        keys.chars().fold(None, |_, c| self.press(Key::Char(c)))
    }

    fn moved(&mut self, column: u8, result: Value) {
        let (seq, ply) = (self.model.state.seq + 1, self.model.state.game.ply());
        let turn = result.is_null().then_some(2 - ply % 2);
        let moved = json!({
            "type": "moved", "seq": seq, "game": 1, "ply": ply, "seat": ply % 2 + 1,
            "column": column, "row": 1, "turn": turn, "result": result,
        });
        self.model.follow(Event::Message(read(moved)), self.now);
        allow_the_usual(&mut self.model.state);
    }
}

fn drops(column: u8) -> Option<Effect> {
    Column::new(column).map(Effect::Drop)
}

fn sends(messages: Value) -> Option<Effect> {
    Some(Effect::Send(read(messages)))
}

#[test]
fn the_waiting_disc_stops_at_the_edges_and_three_keys_drop_it() {
    let mut ana = Seated::at("", json!({}));
    assert_eq!(ana.types("aaaaaA "), drops(1));
    ana.press(Key::Right);
    assert_eq!(ana.press(Key::Down), drops(2));
    ana.types("dddddddD");
    ana.press(Key::Left);
    assert_eq!(ana.press(Key::Enter), drops(6));
}

#[test]
fn digits_drop_on_qwerty_and_azerty() {
    for row in ["1234567", "&é\"'(-è"] {
        for (column, key) in (1..).zip(row.chars()) {
            assert_eq!(Seated::at("", json!({})).press(Key::Char(key)), drops(column));
        }
    }
    assert_eq!(Seated::at("", json!({})).types("8"), None);
}

#[test]
fn a_full_column_and_the_rivals_turn_are_explained() {
    let say = |line: &str| Some(Effect::Say(line.into()));
    assert_eq!(
        Seated::at("444444", json!({})).types("4"),
        say("That column is full. Pick another.")
    );
    assert_eq!(Seated::at("4", json!({})).types("4"), say("It is not your turn."));
}

#[test]
fn a_double_click_against_an_instant_machine_is_one_disc() {
    let click = Input::Click(Target::Column(Column::CENTRE));
    for gap in [0, 100, 250, 400] {
        // High in the column, where the fall is shortest.
        let mut ana = Seated::at("4444", against_machine());
        assert_eq!(ana.after(0, click), drops(4));
        ana.moved(4, Value::Null);
        ana.moved(1, Value::Null);
        assert_eq!(ana.after(gap, click), None, "{gap} ms");
        assert_eq!(ana.after(1000, click), drops(4));
    }
}

#[test]
fn a_disc_falls_ever_faster_and_the_answer_waits_for_it() {
    let mut ana = Seated::at("", against_machine());
    ana.moved(4, Value::Null);
    ana.moved(3, Value::Null);
    let [a, b, c] = [(); 3].map(|()| {
        ana.pass(80);
        ana.controls.fall.progress(ana.now).unwrap()
    });
    assert!(c - b > b - a && b > a, "{a} {b} {c}");
    assert_eq!((ana.controls.fall.shown(), a < 0.1), ("4", true));
    ana.pass(1000);
    assert!(ana.controls.fall.at_rest(&ana.model.state.game));
}

#[test]
fn enter_held_on_the_winning_move_leaves_the_result_on_screen() {
    let enter = Input::Key(Key::Enter);
    let mut ana = Seated::at("11224455", against_machine());
    ana.types("a");
    assert_eq!(ana.press(Key::Enter), drops(3));
    ana.moved(3, run_of_five(Some(1700)));
    assert_eq!(ana.after(660, enter), None);
    assert!((0..200).all(|_| ana.after(40, enter).is_none()));
    assert_eq!(ana.after(500, enter), sends(json!([{"type": "rematch", "game": 1}])));
}

#[test]
fn n_asks_first_and_does_what_the_mode_calls_for() {
    let message = |kind| json!({"type": kind, "game": 1});
    for (mode, messages) in [
        (against_machine(), json!([message("resign"), message("rematch")])),
        (json!({}), json!([message("resign")])),
        (json!({"mode": "local", "you": [1, 2]}), json!([message("restart")])),
    ] {
        let mut ana = Seated::at("44", mode.clone());
        assert_eq!((ana.types("n"), ana.press(Key::Enter), ana.types("nn")), (None, None, None));
        assert_eq!(ana.types("Ny"), sends(messages));
        assert!(matches!(Seated::at("", mode).types("n"), Some(Effect::Say(_))));
    }
}

#[test]
fn an_offer_is_answered_for_the_board_that_was_seen() {
    let mut ana = Seated::at("445", json!({"game": {"offers": [{"kind": "draw", "seat": 2}]}}));
    for (key, answer) in [("y", "accept"), ("x", "decline")] {
        assert_eq!(
            ana.types(key),
            sends(json!([{"type": answer, "game": 1, "kind": "draw", "ply": 3}]))
        );
    }
    assert_eq!((ana.types("w"), ana.types("s")), (None, None));
}

#[test]
fn a_spectator_steps_back_and_returns_and_sends_nothing() {
    let mut watcher = Seated::at("4453", json!({"you": []}));
    assert_eq!((watcher.types("aaa"), watcher.controls.looking_at), (None, Some(1)));
    watcher.moved(2, Value::Null);
    assert_eq!((watcher.types("d"), watcher.controls.looking_at), (None, Some(2)));
    assert_eq!((watcher.press(Key::Enter), watcher.controls.looking_at), (None, None));
    assert!("4nouylfkec".chars().all(|key| {
        !matches!(watcher.press(Key::Char(key)), Some(Effect::Send(_) | Effect::Drop(_)))
    }));
}

#[test]
fn hovering_is_throttled_and_ends_on_the_last_column() {
    let mut ana = Seated::at("", json!({}));
    let mut sent = Vec::new();
    for column in Column::ALL.repeat(10) {
        ana.after(0, Input::Point(Target::Column(column)));
        sent.extend(ana.pass(10));
    }
    sent.extend(ana.pass(200));
    assert!(sent.len() <= 8, "{sent:?}");
    assert_eq!(sent.last(), Some(&ClientMessage::Hover { column: Column::new(7) }));
}

#[test]
fn a_held_key_drops_one_disc_and_a_second_press_another() {
    let four = Input::Key(Key::Char('4'));
    for (repeats, second) in [(20, None), (0, drops(4))] {
        let mut both = Seated::at("", json!({"mode": "local", "you": [1, 2]}));
        assert_eq!(both.after(0, four), drops(4));
        both.moved(4, Value::Null);
        assert_eq!(both.after(500, four), None);
        assert!((0..repeats).all(|_| both.after(40, four).is_none()));
        both.pass(200);
        assert_eq!(both.controls.due(&both.model, both.now), second);
    }
}

#[test]
fn a_running_clock_is_not_left_by_a_slip_and_stops_where_it_was_seen() {
    let time = json!({"remaining_ms": [60_000, 60_000], "running": 1});
    let mut ana = Seated::at("44", json!({"game": {"time": time}}));
    assert_eq!(ana.types("qa"), None);
    assert_eq!(ana.types("qy"), Some(Effect::Leave(Err(Stop::Quit))));
    ana.model.follow(Event::Disconnected, ana.now);
    ana.pass(5000);
    assert_eq!(ana.model.time_left(Seat::One, ana.now), Some(Duration::from_millis(59_200)));
}

#[test]
fn the_servers_actions_decide_which_commands_there_are() {
    let commands = |changes| {
        let ana = Seated::at("4453", changes);
        format!("{:?}", ana.model.commands())
    };
    let actions = json!(["move", "resign", "offer", "ping"]);
    assert_eq!(
        commands(json!({"actions": actions, "offerable": ["draw"]})),
        "[New, Draw, Mute, Share]"
    );
    assert_eq!(commands(json!({"actions": ["claim", "ping"]})), "[Claim, Mute, Share]");
    assert!(matches!(
        Seated::at("", json!({"actions": ["ping"]})).types("4"),
        Some(Effect::Say(_))
    ));
}

#[test]
fn a_yes_meant_for_a_takeback_does_not_agree_to_the_draw_that_replaced_it() {
    let offering = |kinds: &[&str]| {
        let offers: Vec<_> = kinds.iter().map(|kind| json!({"kind": kind, "seat": 2})).collect();
        Seated::at("44", json!({"game": {"offers": offers}}))
    };
    let mut ana = offering(&["takeback"]);
    for next in [offering(&[]), offering(&["draw"])] {
        ana.model.follow(Event::Message(ServerMessage::State(next.model.state.into())), ana.now);
    }
    assert!(matches!(ana.after(150, Input::Key(Key::Char('y'))), Some(Effect::Say(_))));
    assert!(matches!(ana.after(1000, Input::Key(Key::Char('y'))), Some(Effect::Send(_))));
}

#[test]
fn only_a_seat_that_is_still_the_users_asks_them_to_pair_again() {
    let [ana, luis, eva] = ["Ana", "Luis", "Eva"].map(|name| json!({"name": name, "id": name}));
    let lang = Lang::English;
    for (sitter, told) in [
        (&Value::Null, lang.seat_lost()),
        (&eva, lang.seat_passed_on()),
        (&luis, lang.seat_forgotten()),
    ] {
        let mut guest = Seated::at("", json!({"you": [2], "players": [ana, luis]}));
        let next = Seated::at("", json!({"you": [], "players": [ana, sitter]})).model.state;
        let news = guest.model.follow(Event::Message(ServerMessage::State(next.into())), guest.now);
        assert_eq!(news, [Announcement::Notice(told)]);
    }
}

#[test]
fn n_does_nothing_while_the_winning_disc_is_on_its_way_or_falling() {
    let n = Input::Key(Key::Char('n'));
    let mut ana = Seated::at("11224455", against_machine());
    ana.model.move_pending = true;
    assert!(ana.after(0, n).is_none() && ana.controls.dialog.is_none());
    ana.model.move_pending = false;
    ana.moved(3, run_of_five(Some(1700)));
    assert_eq!(ana.after(150, n), None);
    assert_eq!(ana.after(1000, n), sends(json!([{"type": "rematch", "game": 1}])));
}

#[test]
fn on_one_screen_quick_clicks_on_one_column_all_count() {
    let mut both = Seated::at("", json!({"mode": "local", "you": [1, 2]}));
    for _ in 0..4 {
        assert_eq!(both.after(250, Input::Click(Target::Column(Column::CENTRE))), drops(4));
        both.moved(4, Value::Null);
    }
}

#[test]
fn a_held_clock_stands_still_and_then_runs() {
    let time = json!({"remaining_ms": [4000, 9000], "running": 1, "held_ms": 10_000});
    let mut ana = Seated::at("44", json!({"game": {"time": time}}));
    let mut after = |ms| {
        ana.pass(ms);
        let held = ana.model.held_for(ana.now).map(|held| held.as_secs());
        (ana.model.time_left(Seat::One, ana.now).unwrap().as_secs(), held)
    };
    assert_eq!([after(7000), after(4000)], [(4, Some(3)), (3, None)]);
}
