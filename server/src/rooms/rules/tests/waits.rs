//! First moves, absences and offers.

use super::*;

#[test]
fn a_first_move_has_thirty_seconds_with_both_there() {
    let mut table = TestRoom::clocked();
    table.attend([true, false]);
    assert_eq!(table.wait(500_000), None);
    table.attend([true, true]);
    assert_eq!(table.wait(29_999), None);
    assert_eq!(table.wait(1), Some(Ending::ABORTED));
    assert_eq!(table.room.tally, Tally::default());
}

#[test]
fn reloading_does_not_put_off_a_first_move() {
    let mut table = TestRoom::clocked();
    table.wait(25_000);
    table.attend([false, true]);
    table.wait(500);
    table.attend([true, true]);
    assert_eq!(table.time().first_move_ms, Some(5000));
    assert_eq!(table.wait(5000), Some(Ending::ABORTED));
}

#[test]
fn looking_in_without_making_a_first_move_does_not_put_off_a_claim() {
    let mut table = TestRoom::clocked();
    for _visit in 0..2 {
        table.attend([true, true]);
        table.attend([false, true]);
        assert_eq!(table.claim(Two), Err(ErrorCode::ClaimTooEarly));
        table.wait(30_000);
    }
    table.claim(Two).unwrap();
    assert_eq!(table.room.game.ending, Some(Ending::ABORTED));
}

#[test]
fn a_claim_needs_a_whole_minute_of_absence() {
    let mut table = TestRoom::quick(Clock::new(600, 0));
    table.play_all("44");
    assert_eq!(table.claim(One), Err(ErrorCode::ClaimTooEarly));
    for _visit in 0..2 {
        table.attend([true, true]);
        table.attend([true, false]);
        table.wait(59_999);
    }
    assert_eq!(table.room.claim_in_ms(&table.moment), Some(1));
    assert_eq!(table.claim(One), Err(ErrorCode::ClaimTooEarly));
    table.wait(1);
    table.claim(One).unwrap();
    assert_eq!(table.room.game.ending, Some(Ending::lost_by(Two, Reason::Abandonment)));
}

#[test]
fn reloading_does_not_restart_the_claimers_wait() {
    let mut table = TestRoom::clocked();
    table.attend([true, false]);
    table.wait(50_000);
    table.attend([false, false]);
    table.wait(500);
    table.attend([true, false]);
    assert_eq!(table.room.claim_in_ms(&table.moment), Some(10_000));
}

#[test]
fn whoever_is_back_first_has_not_stayed() {
    let mut table = TestRoom::quick(Clock::new(600, 0));
    table.play_all("44");
    table.attend([false, false]);
    table.wait(500_000);
    table.attend([true, false]);
    assert_eq!(table.claim(One), Err(ErrorCode::ClaimTooEarly));
}

#[test]
fn a_quick_match_that_both_left_is_called_off_but_an_invitation_waits() {
    let time = TimeControl::Clock(Clock::new(10, 2));
    let invitation = TestRoom::invitation(Terms { time, ..Terms::default() });
    for (mut table, ending) in [(TestRoom::clocked(), Some(Ending::ABORTED)), (invitation, None)] {
        assert_eq!(table.room.wake_ms().is_some(), ending.is_some());
        table.attend([false, false]);
        assert_eq!(table.wait(59_999), None);
        assert_eq!(table.wait(1), ending);
    }
}

#[test]
fn after_an_aborted_game_the_same_seat_starts() {
    let mut table = TestRoom::clocked();
    table.wait(30_000);
    table.agree(Two, OfferKind::Rematch);
    assert_eq!((table.room.game.number, table.room.turn()), (2, Some(One)));
}

#[test]
fn with_a_clock_a_rematch_offer_lapses_soon_after_its_asker_leaves() {
    for (mut table, lapses) in
        [(TestRoom::clocked(), true), (TestRoom::invitation(Terms::default()), false)]
    {
        table.play_all("1212121");
        table.offer(Two, OfferKind::Rematch).unwrap();
        table.attend([true, false]);
        table.wait(4999);
        assert_eq!(table.room.awaits(), Some((ANA, Awaited::AnswerToRematch)));
        table.wait(1);
        assert_eq!(table.room.awaits().is_none(), lapses);
    }
}

#[test]
fn an_offer_cannot_be_used_to_pester() {
    let mut table = TestRoom::opened();
    for column in 1..=3 {
        table.offer(One, OfferKind::Draw).unwrap();
        table.say(Two, ClientMessage::Decline(table.naming(OfferKind::Draw))).unwrap();
        assert_eq!(table.offer(One, OfferKind::Draw), Err(ErrorCode::TooManyOffers));
        table.play(column).unwrap();
    }
    assert_eq!(table.offer(One, OfferKind::Draw), Err(ErrorCode::TooManyOffers));
    table.offer(Two, OfferKind::Draw).unwrap();
    table.offer(One, OfferKind::Draw).unwrap();
    assert_eq!(table.room.game.ending, Some(Ending { winner: None, reason: Reason::Agreement }));
}
