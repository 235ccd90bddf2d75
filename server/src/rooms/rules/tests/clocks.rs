//! A clock counts only its player's own thinking.

use super::*;

const FLAGGED: Option<Ending> = Some(Ending { winner: Some(Two), reason: Reason::Timeout });

#[test]
fn clocks_start_once_each_side_has_moved() {
    let mut table = TestRoom::clocked();
    for _ in Seat::BOTH {
        assert_eq!(table.wait(29_999), None);
        table.play(4).unwrap();
    }
    assert_eq!(table.remaining(), [10_000, 10_000]);
    table.wait(3000);
    assert_eq!(table.remaining(), [7000, 10_000]);
    table.play(4).unwrap();
    table.wait(500);
    assert_eq!(table.remaining(), [9000, 9500]);
}

#[test]
fn the_flag_falls_at_zero() {
    let mut table = TestRoom::opened();
    assert_eq!(table.wait(9999), None);
    assert_eq!(table.wait(1), FLAGGED);
    assert_eq!(table.remaining(), [0, 10_000]);
}

#[test]
fn a_move_after_the_flag_is_late_even_before_the_tick() {
    let mut table = TestRoom::opened();
    table.pass(10_000);
    assert_eq!(table.play(1), Err(ErrorCode::GameOver));
}

#[test]
fn leaving_and_coming_back_refills_nothing() {
    let mut table = TestRoom::opened();
    table.attend([false, true]);
    table.wait(4000);
    table.attend([true, true]);
    assert_eq!(table.remaining(), [6000, 10_000]);
}

#[test]
fn after_an_outage_the_clock_is_held_until_its_player_is_back() {
    let mut table = TestRoom::opened();
    table.wait(4000);
    table.offer(Two, OfferKind::Draw).unwrap();
    table.restart(30_000);
    table.attend([false, true]);
    assert_eq!(table.wait(15_000), None);
    assert_eq!((table.remaining(), table.time().held_ms), ([10_000, 10_000], Some(5000)));

    table.attend([true, true]);
    table.attend([false, true]);
    table.wait(1000);
    assert_eq!((table.remaining(), table.time().held_ms), ([9000, 10_000], None));
}

#[test]
fn a_hold_ends_for_someone_who_never_comes_back() {
    let mut table = TestRoom::opened();
    table.restart(30_000);
    assert_eq!(table.wait(20_000 + 9999), None);
    assert_eq!(table.wait(1), FLAGGED);
}

#[test]
fn a_server_that_stood_still_flags_nobody() {
    let mut table = TestRoom::opened();
    table.wait(4000);
    table.pass(8000);
    table.credit(Gap::Pause { from: 4000, to: 12_000 });
    // The socket may be dead by now, so the clock waits to hear from it.
    assert_eq!((table.wait(7000), table.remaining()), (None, [6000, 10_000]));
    table.credit(Gap::Lag { seat: One, round_trip: 0 });
    table.wait(1000);
    assert_eq!(table.remaining(), [5000, 10_000]);
}

#[test]
fn a_pause_during_a_slow_write_is_credited_once() {
    let mut table = TestRoom::opened();
    table.wait(4000);
    table.pass(2000);
    table.credit(Gap::Store { from: 4000 });
    table.pass(1000);
    table.credit(Gap::Pause { from: 4500, to: 5500 });
    assert_eq!(table.remaining(), [5000, 10_000]);
}

#[test]
fn each_move_is_credited_its_round_trip_up_to_a_limit() {
    for (round_trip, thinking, left) in
        [(300, 1000, 11_300), (5000, 1000, 11_400), (300, 10, 12_000)]
    {
        let mut table = TestRoom::opened();
        table.credit(Gap::Lag { seat: One, round_trip });
        table.wait(thinking);
        table.play(1).unwrap();
        assert_eq!(table.remaining(), [left, 10_000]);
    }
}

#[test]
fn the_flag_waits_for_a_move_that_may_be_on_its_way() {
    let mut table = TestRoom::opened();
    table.credit(Gap::Lag { seat: One, round_trip: 300 });
    assert_eq!(table.wait(10_299), None);
    assert_eq!(table.wait(1), FLAGGED);
}

#[test]
fn a_takeback_puts_both_clocks_back() {
    let mut table = TestRoom::quick(Clock::new(60, 30));
    table.play_all("44");
    for reply in ["", "", "5"] {
        table.wait(2000);
        table.play(3).unwrap();
        table.wait(1000);
        table.play_all(reply);
        table.agree(One, OfferKind::Takeback);
        assert_eq!((table.room.game.moves.as_str(), table.remaining()), ("44", [60_000; 2]));
    }
}

#[test]
fn a_takeback_mints_nothing_after_an_older_node_dropped_the_history() {
    let mut table = TestRoom::quick(Clock::new(60, 30));
    table.play_all("44");
    table.wait(2000);
    table.play(3).unwrap();
    let mut snapshot = serde_json::to_value(&table.room).unwrap();
    snapshot["game"]["timer"].as_object_mut().unwrap().remove("history").unwrap();
    table.room = serde_json::from_value(snapshot).unwrap();
    table.restart(0);
    table.agree(One, OfferKind::Takeback);
    assert_eq!(table.remaining(), [58_000, 60_000]);
}

fn by_days() -> TestRoom {
    TestRoom::invitation(Terms { time: TimeControl::DaysPerMove(3), ..Terms::default() })
}

#[test]
fn days_a_move_need_no_memory_and_outlast_a_restart() {
    let mut table = by_days();
    table.wait(DAY);
    table.play_all("44");
    table.restart(2 * DAY);
    assert_eq!(table.remaining().map(Millis::from), [DAY, 3 * DAY]);
    assert_eq!(table.room.deadline(&table.moment), None);

    let reminder = table.room.wake_ms().unwrap();
    table.pass(reminder - table.moment.wall);
    let ticked = table.room.apply(&Command::Tick, &table.moment);
    assert!(matches!(ticked, Ok(Transition::Next(_, Event::Reminded))));
    table.wait(0);
    assert_eq!(table.room.wake_ms(), Some(4 * DAY));
    assert_eq!(table.wait(4 * DAY - reminder - 1), None);
    assert_eq!((table.wait(1), table.room.wake_ms()), (FLAGGED, None));
}

#[test]
fn a_first_move_that_takes_too_many_days_aborts() {
    assert_eq!(by_days().wait(3 * DAY), Some(Ending::ABORTED));
}

#[test]
fn a_long_outage_postpones_only_the_moves_that_it_endangers() {
    let mut table = by_days();
    table.play_all("44");
    table.credit(Gap::Downtime { until: DAY });
    assert_eq!(table.room.game.due_ms, Some(3 * DAY));
    table.restart(5 * DAY);
    table.credit(Gap::Downtime { until: 6 * DAY });
    assert_eq!(table.wait(DAY - 1), None);
    assert_eq!(table.wait(1), FLAGGED);
}
