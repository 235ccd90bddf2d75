//! Tournaments that end before their time.

use super::*;

#[test]
fn a_round_that_the_end_cuts_short_gives_no_bye_and_no_tie_break() {
    let mut class = Class::started(31, Swiss, |_| {});
    class.host(HostAction::End).unwrap();
    let view = class.view();
    assert_eq!((view.ending, view.winner), (Some(TournamentEnding::EndedByHost), None));
    for line in view.standings {
        assert_eq!((line.rank, line.tied, line.points.get(), line.results), (1, true, 0., vec![]));
    }

    let mut class = Class::started(9, Swiss, |asked| asked.break_s = Some(10));
    for _ in 0..2 {
        class.wait(10_000);
        class.lower_numbers_win();
    }
    let mut paired =
        Class { it: class.it.clone(), now: class.now, presence: HashMap::new(), due: Vec::new() };
    paired.wait(10_000);
    assert_eq!(paired.live().len(), 4);
    class.host(HostAction::End).unwrap();
    paired.host(HostAction::End).unwrap();
    assert_eq!(paired.view().standings, class.view().standings);
}

#[test]
fn a_knockout_that_is_ended_in_its_final_has_no_winner_until_the_host_names_one() {
    let mut class = Class::started(4, Knockout, |_| {});
    class.finish_all(FIRST_WINS);
    let last = class.live()[0];
    class.host(HostAction::End).unwrap();
    let ranks = |class: &Class| class.view().standings.iter().map(|it| it.rank).collect::<Vec<_>>();
    assert_eq!((class.view().winner, ranks(&class)), (None, vec![1, 1, 3, 3]));
    let [_, second] = class.seated(last);
    assert_eq!(class.you(second).out, None);
    class.correct(last, GameOutcome::SecondWon);
    assert_eq!((class.view().winner, ranks(&class)), (Some(second as u32), vec![1, 2, 3, 3]));
}

#[test]
fn finishing_plays_out_the_pairings_under_way_and_makes_no_more() {
    for format in [Arena, Swiss, Knockout] {
        let mut class = Class::started(8, format, |asked| asked.games = Some(2));
        class.host(HostAction::Pause).unwrap();
        class.lower_numbers_win();
        class.host(HostAction::Finish(true)).unwrap();
        assert_eq!((class.view().finishing, class.live().len()), (true, 4));
        class.lower_numbers_win();
        let view = class.view();
        assert_eq!(
            (view.ending, class.it.pairings.len()),
            (Some(TournamentEnding::EndedByHost), 4)
        );
        assert_eq!(view.standings.iter().map(|line| line.points.get()).sum::<f64>(), 8.);
    }
    let mut class = Class::started(8, Swiss, |_| {});
    class.host(HostAction::Finish(true)).unwrap();
    class.host(HostAction::Finish(false)).unwrap();
    class.lower_numbers_win();
    assert_eq!(class.it.round, 2);
}

#[test]
fn nobody_wins_what_the_owner_closes_and_a_later_end_changes_nothing() {
    let mut class = Class::started(2, Arena, |_| {});
    class.lower_numbers_win();
    class.apply(Command::Close).unwrap();
    class.host(HostAction::End).unwrap();
    assert_eq!(
        (class.view().ending, class.view().winner),
        (Some(TournamentEnding::ClosedByOwner), None)
    );
}

#[test]
fn a_tournament_with_no_clock_sleeps_until_it_is_forgotten() {
    let mut class = Class::started(2, Swiss, |asked| asked.clock = None);
    let game = class.live()[0];
    let order = class.it.room_order(game).unwrap();
    class
        .apply(Command::Rooms(vec![RoomReport::Obeyed { game, room: Code::default(), order }]))
        .unwrap();
    assert_eq!((class.it.wake_at(0), class.it.wake_date(0)), (None, Some(FORGOTTEN_AFTER)));
    class.wait(FORGOTTEN_AFTER);
    assert_eq!(class.view().ending, Some(TournamentEnding::Abandoned));
}

#[test]
fn a_snapshot_of_format_2_goes_on_and_its_pairings_become_rows() {
    let json = r#"{"seq":9,"code":"BFJJYEWW","name":"4B","host":9999,"created_ms":1000,"secret":4,
        "settings":{"format":{"arena":{"minutes":1}},"clock":{"initial_s":60,"increment_s":0},"games":1,
            "fair_start":false,"break_s":0,"starts_ms":null,"listed":false,"names":"any","bots":false},
        "phase":{"paused":{"since":21000}},"entrants":[{"player":0,"name":"A"},{"player":1,"name":"B"}],
        "pairings":[{"s":[0,1],"g":[{"o":"draw","id":"x"}]}],
        "round":0,"next_round_at":null,"ends_at":61000,"check_rooms_at":null}"#;
    let mut old: Tournament = serde_json::from_str(json).unwrap();
    old.upgrade_from_format_2(900_000);
    let mut class =
        Class { it: old.clone(), now: old.clock_ms, presence: HashMap::new(), due: Vec::new() };
    class.host(HostAction::Resume).unwrap();
    assert_eq!((class.view().ends_in_ms, class.you(0).standing.points.get()), (Some(40_000), 0.5));
    assert_eq!(class.it.prepare_save(&old, class.now).len(), 2);
    let saved = class.it.clone();
    class.finish_all(FIRST_WINS);
    let rows: Vec<_> =
        class.it.prepare_save(&saved, class.now).into_iter().map(|row| row.0).collect();
    assert_eq!(rows, [1, 2], "only the game that ended, and the next");
}
