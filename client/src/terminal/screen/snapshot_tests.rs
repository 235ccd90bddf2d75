//! The main screens as text, without colour, in both languages.
//! `INSTA_UPDATE=always cargo test -p cuatro-client --all-features` renews them.

use std::time::{Duration, Instant};

use cuatro_protocol::api::Me;
use ratatui::{buffer::Buffer, layout::Rect, style::Color};
use serde_json::{Value, json};

use super::{
    canvas::{Canvas, cells},
    controls::Controls,
    review,
    room::{PANEL, RoomView},
};
use crate::terminal::{
    Lang,
    fixtures::{against_machine, model, person, read, run_of_five},
    flows::{live_menu, main_menu, statistics_page},
    review::ReviewedGame,
};

fn paint(size: (u16, u16), lang: Lang, colour: bool, page: impl Fn(&mut Canvas)) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.0, size.1));
    if let Some(mut canvas) = Canvas::centred(&mut buffer, lang, colour) {
        page(&mut canvas);
    }
    buffer
}

fn as_text(buffer: &Buffer) -> String {
    let line = |y| {
        let mut line = String::new();
        while cells(&line) < buffer.area.width {
            line += buffer[(cells(&line), y)].symbol();
        }
        line.trim_end().to_owned() + "\n"
    };
    (0..buffer.area.height).map(line).collect()
}

fn snapshot(name: &str, page: impl Fn(&mut Canvas)) {
    let screens = [Lang::English, Lang::Spanish].map(|lang| paint((80, 24), lang, false, &page));
    let rule = "=".repeat(80);
    let both: String =
        screens.iter().map(|screen| format!("{rule}\n{}", as_text(screen))).collect();
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(name, both);
    });
}

/// A room, a second after it was entered.
fn room(moves: &'static str, changes: Value, presence: Value) -> impl Fn(&mut Canvas) {
    move |canvas| {
        let entered = Instant::now();
        let mut model = model(canvas.lang, moves, changes.clone(), entered);
        model.presence = read(presence.clone());
        let mut controls = Controls::new(&model, entered);
        controls.advance(&model, entered);
        RoomView { model: &model, controls: &controls, now: entered + Duration::from_secs(1) }
            .draw(canvas);
    }
}

fn me() -> Me {
    let easy = json!({
        "played": 12, "wins": 9, "draws": 1, "losses": 2, "streak": 3, "best_streak": 5,
        "best_score": 1500, "total_score": 8200, "rank": "pro",
    });
    read(json!({"id": "p", "name": "Ana", "leaderboard": false, "levels": {"easy": easy}}))
}

#[test]
fn the_menu_shows_saved_games_and_best_scores() {
    let saved = json!([{
        "code": "K7QM2XPD", "mode": "ai", "you": [1], "players": against_machine()["players"],
        "starter": 1, "moves": "445362", "your_turn": true, "updated_ms": 0,
    }]);
    snapshot("menu", |canvas| {
        let (mut menu, _) = main_menu(canvas.lang, &me(), &read::<Vec<_>>(saved.clone()));
        menu.cursor = 1;
        canvas.menu(&menu, &mut 0);
    });
}

#[test]
fn an_online_game_shows_clocks_offers_and_absence() {
    let changes = json!({
        "clock": {"initial_s": 180, "increment_s": 2}, "tally": {"wins": [2, 1], "draws": 1},
        "game": {
            "number": 5, "offers": [{"kind": "draw", "seat": 2}],
            "time": {"remaining_ms": [9400, 125_000], "running": 1},
        },
    });
    let presence = json!({"online": [true, false], "spectators": 3, "claim_in_ms": 43_000});
    snapshot("online", room("44536233", changes, presence));
}

#[test]
fn a_fair_start_against_a_bot_marks_the_given_discs_and_a_held_clock() {
    let changes = json!({
        "clock": {"initial_s": 630, "increment_s": 0},
        "players": [person("Ana"), {"name": "Centre", "level": null, "bot": true}],
        "actions": ["resign", "ping"],
        "game": {"given": 6, "time": {"remaining_ms": [4000, 630_000], "running": 2, "held_ms": 20_000}},
    });
    snapshot("fair_start", room("4453621", changes, Value::Null));
}

#[test]
fn a_win_shows_its_whole_run_and_its_score() {
    let mut changes = against_machine();
    changes["game"] = json!({"turn": null, "result": run_of_five(Some(1700))});
    snapshot("win", room("112244553", changes, Value::Null));
}

#[test]
fn an_invitation_shows_its_code_link_and_qr_or_why_no_device_can_join() {
    for (name, reachable) in [("invitation", true), ("invitation_on_loopback", false)] {
        let players = json!([person("Ana"), null]);
        let changes = json!({"players": players, "reachable": reachable, "game": {"turn": null}});
        snapshot(name, room("", changes, Value::Null));
    }
}

#[test]
fn values_from_a_later_server_are_shown_as_well_as_they_can_be() {
    let changes = json!({
        "mode": "league", "you": [], "players": [person(""), {"name": "M", "level": "cosmic"}],
        "game": {
            "turn": null, "offers": [{"kind": "pause", "seat": 1}],
            "result": {"winner": 2, "reason": "verdict", "lines": [[[0, 200]]]},
        },
    });
    snapshot("watching_unknown_values", room("4453", changes, Value::Null));
}

#[test]
fn the_live_list_statistics_and_help() {
    let live = json!([{
        "code": "K7QM2XPD", "players": [person("Ana"), person("漢字")], "starter": 2,
        "moves": "44536", "clock": {"initial_s": 30, "increment_s": 1}, "spectators": 7,
    }]);
    snapshot("live", |canvas| {
        let mut menu = live_menu(canvas.lang, &read::<Vec<_>>(live.clone()));
        menu.cursor = 1;
        canvas.menu(&menu, &mut 0);
    });
    snapshot("statistics", |canvas| canvas.reading(&statistics_page(canvas.lang, &me()), &mut 0));
    snapshot("help", |canvas| canvas.reading(&canvas.lang.help(true), &mut 0));
}

#[test]
fn a_review_shows_where_each_column_led() {
    let game = json!({
        "id": "g", "starter": 1, "moves": "112244553", "result": run_of_five(None), "ended_ms": 0,
        "players": [person("Ana"), person("Luis")], "mode": "online",
    });
    // Made-up scores, of every kind that has to be drawn.
    let scores = json!([-18, -18, 2, 0, -18, null, -3]);
    let played = |(ply, column): (usize, u8)| {
        let verdict = if ply == 5 { "blunder" } else { "best" };
        json!({"column": column - b'0', "scores": scores, "verdict": verdict})
    };
    let moves: Vec<Value> = "112244553".bytes().enumerate().map(played).collect();
    let review = json!({"moves": moves, "accuracy": [100, 75], "deciding_ply": 5});
    snapshot("review", |canvas| {
        let reviewed = ReviewedGame {
            lang: canvas.lang,
            game: read(game.clone()),
            review: read(review.clone()),
        };
        review::draw(canvas, &reviewed, 5);
    });
}

#[test]
fn a_plan_of_the_greatest_length_fits_beside_its_threat() {
    let game = json!({
        "id": "g", "starter": 1, "moves": "6", "result": run_of_five(None), "ended_ms": 0,
        "players": [person("Ana"), person("Luis")], "mode": "online",
    });
    let plan = json!({
        "line": "655556337633354445644432222221661111177777", "start_ply": 1, "ending": "zugzwang",
        "threats": [[7, 6]], "cells": [[7, 6]], "own_row": true, "key_plies": [],
        "quiet_plies": [11, 13, 15, 17], "follow_up_ply": 21, "follow_up_column": 2,
    });
    let reason = json!({
        "kind": "deep", "cells": [], "threats": [], "line": "", "better": "4", "discs": 21,
        "answers": [2, 3, 4, 5], "plan": plan,
    });
    let played = json!({"column": 6, "scores": [-2, 0, 0, 0, 0, -1, -2], "verdict": "blunder", "reason": reason});
    let review = json!({"moves": [played], "accuracy": [null, null], "deciding_ply": 0});
    for lang in [Lang::English, Lang::Spanish] {
        let reviewed =
            ReviewedGame { lang, game: read(game.clone()), review: read(review.clone()) };
        let screen = as_text(&paint((80, 24), lang, false, |it| review::draw(it, &reviewed, 0)));
        let panel = screen.lines().map(|line| line.chars().skip(PANEL.into()).collect::<String>());
        let panel = panel.collect::<Vec<_>>().join(" ");
        assert!(panel.contains(&reviewed.comment(0)) && screen.contains("[!]"), "{screen}");
    }
}

#[test]
fn no_name_touches_the_board_or_carries_an_escape() {
    let draw = |name: &str| {
        let changes = json!({"you": [], "players": [person(name), person(name)]});
        paint((80, 24), Lang::English, true, room("4453", changes, Value::Null))
    };
    let ordinary = draw("Ana");
    for name in
        ["漢".repeat(60), "👨‍👩‍👧‍👦".repeat(20), "\u{202e}سارة".repeat(9), "\x1b[2J\r\n\u{9b}H".into()]
    {
        let screen = draw(&name);
        let mut board = Rect::new(0, 0, PANEL, 24).positions();
        assert!(board.all(|cell| screen[cell] == ordinary[cell]), "{name:?}");
        let raw: String = screen.content.iter().map(|cell| cell.symbol()).collect();
        assert!(!raw.contains(|c: char| c.is_control() || c == '\u{202e}'), "{name:?}");
    }
}

#[test]
fn without_colour_no_cell_has_one() {
    let coloured = |colour| {
        let screen = paint((80, 24), Lang::English, colour, room("4453", json!({}), Value::Null));
        screen.content.iter().any(|cell| cell.fg != Color::Reset || cell.bg != Color::Reset)
    };
    assert_eq!((coloured(true), coloured(false)), (true, false));
}

#[test]
fn a_small_window_says_so_whatever_its_size() {
    let page = room("4453", json!({}), Value::Null);
    for size in [(79, 24), (80, 23), (30, 3)] {
        assert!(as_text(&paint(size, Lang::English, true, &page)).contains("too small"));
    }
    assert_eq!(as_text(&paint((0, 0), Lang::English, true, &page)), "");
    assert_eq!(as_text(&paint((1, 1), Lang::English, true, &page)), "T\n");
}

#[test]
fn every_board_fits_beside_the_panel() {
    for (columns, rows, moves) in [(6, 5, "66666"), (8, 7, "8888888")] {
        let page = room(moves, json!({"board": {"columns": columns, "rows": rows}}), Value::Null);
        let screen = as_text(&paint((80, 24), Lang::English, false, page));
        let left: Vec<String> =
            screen.lines().map(|line| line.chars().take(45).collect()).collect();
        let numbers: String = left[3].chars().filter(char::is_ascii_digit).collect();
        assert_eq!(numbers, "12345678"[..columns], "{screen}");
        let holes = left[4..22].concat().matches('·').count();
        assert_eq!(holes, (columns - 1) * rows, "{screen}");
    }
}
