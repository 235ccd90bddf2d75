//! What a room's origin and terms change.

use super::*;

const EVA: PlayerId = PlayerId(3);

#[test]
fn a_fair_opening_is_played_once_from_each_side() {
    let mut table = TestRoom::invitation(Terms { stakes: Stakes::FairStart, ..Terms::default() });
    let mut games = Vec::new();
    for _ in 0..4 {
        games.push((table.room.game.moves.as_str().to_owned(), table.room.turn().unwrap()));
        table.play_any();
        table.resign(One);
        table.agree(One, OfferKind::Rematch);
    }
    let (first, second) = (games[0].0.clone(), games[2].0.clone());
    assert!(first.len() == 6 && first != second);
    assert_eq!(games, [(first.clone(), One), (first, Two), (second.clone(), One), (second, Two)]);
}

#[test]
fn given_discs_count_for_no_clock_first_move_or_takeback() {
    let time = TimeControl::Clock(Clock::new(10, 0));
    let mut table =
        TestRoom::invitation(Terms { stakes: Stakes::FairStart, time, ..Terms::default() });
    assert_eq!(table.offer(One, OfferKind::Takeback), Err(ErrorCode::OfferOutOfPlace));
    table.play_any();
    assert_eq!((table.wait(29_999), table.time().running), (None, None));
    assert_eq!(table.wait(1), Some(Ending::ABORTED));
}

#[test]
fn a_rated_game_has_a_fair_start_and_no_takebacks() {
    let mut table = TestRoom::of(Origin::Quick {
        players: [ANA, LUIS],
        clock: Clock::new(9, 0),
        rated: true,
        board: Default::default(),
    });
    table.play_any();
    assert_eq!(table.room.game.given, 6);
    assert_eq!(table.offer(One, OfferKind::Takeback), Err(ErrorCode::OfferOutOfPlace));
}

#[test]
fn the_host_may_drop_one_disc_before_the_guest_and_still_close_the_room() {
    let terms = Terms { time: TimeControl::UnlimitedWithEarlyDisc, ..Terms::default() };
    let mut table = TestRoom::of(Origin::invitation(ANA, terms));
    table.play(4).unwrap();
    let second = ClientMessage::Move(Move::new(1, 1, Column::CENTRE));
    assert_eq!(table.hear(ANA, second), Err(ErrorCode::WaitingForRival));
    table.hear(LUIS, ClientMessage::Sit).unwrap();
    assert_eq!((table.room.game.moves.as_str(), table.room.turn()), ("4", Some(Two)));
    table.hear(ANA, ClientMessage::CloseRoom).unwrap();

    let clocked = Terms { time: TimeControl::Clock(Clock::new(9, 0)), ..terms };
    for terms in [clocked, Terms { first: First::Rival, ..terms }, Terms::default()] {
        let mut table = TestRoom::of(Origin::invitation(ANA, terms));
        let disc = ClientMessage::Move(Move::new(1, 0, Column::CENTRE));
        assert_eq!(table.hear(ANA, disc), Err(ErrorCode::WaitingForRival));
    }
}

fn challenge() -> TestRoom {
    TestRoom::of(Origin::challenge(ANA, LUIS, Terms::default()))
}

#[test]
fn a_challenge_is_for_its_rival_alone() {
    let mut table = challenge();
    assert_eq!(table.hear(EVA, ClientMessage::Sit), Err(ErrorCode::SeatReserved));
    assert_eq!(table.hear(EVA, ClientMessage::CloseRoom), Err(ErrorCode::NotSeated));
    assert_eq!(table.room.awaits(), Some((LUIS, Awaited::AnswerToChallenge)));
    table.hear(LUIS, ClientMessage::Sit).unwrap();
    table.wait(100 * DAY);
    assert_eq!((table.room.awaits(), table.closed), (Some((ANA, Awaited::Move)), None));
}

#[test]
fn a_challenge_is_declined_withdrawn_or_expires() {
    let [mut declined, mut withdrawn, mut expired] = [(); 3].map(|()| challenge());
    declined.hear(LUIS, ClientMessage::CloseRoom).unwrap();
    withdrawn.hear(ANA, ClientMessage::CloseRoom).unwrap();
    expired.wait(expired.room.wake_ms().unwrap());
    assert_eq!(
        [declined, withdrawn, expired].map(|table| table.closed.unwrap()),
        [Cause::Declined, Cause::Withdrawn, Cause::Expired],
    );
}

fn arranged() -> TestRoom {
    TestRoom::of(Origin::Tournament(Box::new(TournamentGame {
        players: [ANA, LUIS],
        names: ["A", "L"].map(String::from),
        clock: Some(Clock::new(60, 0)),
        given: Moves::default(),
        paused: false,
        ruling: None,
        arrangement: Arrangement { by: Code::default(), game: 7 },
    })))
}

#[test]
fn a_no_show_forfeits_an_arranged_game_unless_nobody_came() {
    for (online, moves, ending) in [
        ([false, true], "", Ending::lost_by(One, Reason::NoShow)),
        ([false, false], "4", Ending::lost_by(Two, Reason::NoShow)),
        ([false, false], "", Ending::ABORTED),
    ] {
        let mut table = arranged();
        table.play_all(moves);
        table.attend(online);
        assert_eq!((table.wait(29_999), table.wait(1)), (None, Some(ending)));
    }
}

#[test]
fn an_arranged_game_can_be_resigned_at_once_and_has_no_rematch() {
    let mut table = arranged();
    table.resign(Two);
    assert_eq!(table.room.game.ending, Some(Ending::lost_by(Two, Reason::Resignation)));
    assert_eq!(table.offer(One, OfferKind::Rematch), Err(ErrorCode::OfferOutOfPlace));
}

#[test]
fn an_arranged_seat_changes_hands_in_mid_game_and_a_result_can_be_overruled() {
    let mut table = arranged();
    table.play_all("445");
    let assign =
        Command::Assign { players: [ANA, EVA], names: ["A", "L"].map(String::from), paused: false };
    table.run(assign.clone()).unwrap();
    assert!(matches!(table.room.apply(&assign, &table.moment), Ok(Transition::Same)));
    assert_eq!(table.hear(LUIS, ClientMessage::Resign { game: 1 }), Err(ErrorCode::NotSeated));
    let people = crate::players::People::only(EVA, "Eva");
    let shown = table.room.players(&people, None).map(|player| player.unwrap().name);
    assert_eq!(shown, ["", "L"]);

    let forfeit = Ending::lost_by(One, Reason::Forfeit);
    let draw = Ending { winner: None, reason: Reason::Ruling };
    for (ruled, shown) in [
        (forfeit, None),
        (draw, Some(Reason::Ruling)),
        (Ending::lost_by(One, Reason::Ruling), None),
    ] {
        table.run(Command::Adjudicate(ruled)).unwrap();
        assert_eq!(
            (table.room.game.ending, table.room.ruling().map(|it| it.reason)),
            (Some(forfeit), shown)
        );
    }
}

#[test]
fn a_tournaments_pause_stops_the_time_for_a_first_move_which_then_starts_again() {
    for online in [[true, true], [false, false]] {
        let mut table = arranged();
        let pause =
            |paused| Command::Assign { players: [ANA, LUIS], names: Default::default(), paused };
        table.attend(online);
        table.wait(20_000);
        table.run(pause(true)).unwrap();
        assert_eq!((table.wait(600_000), table.time().first_move_ms), (None, None));
        table.run(pause(false)).unwrap();
        assert_eq!((table.wait(29_999), table.wait(1).is_some()), (None, true));
    }
}

#[test]
fn a_tournaments_game_cannot_be_claimed_from_a_rival_who_has_gone() {
    let mut table = arranged();
    table.play_all("44");
    table.attend([true, false]);
    table.wait(40_000);
    table.play_all("4");
    assert_eq!((table.wait(40_000), table.room.claim_in_ms(&table.moment)), (None, None));
    assert_eq!(table.claim(One), Err(ErrorCode::ClaimNotAllowed));
    assert_eq!(table.wait(20_000), Some(Ending::lost_by(Two, Reason::Timeout)));
}

fn sparring(choice: SparringChoice) -> TestRoom {
    TestRoom::of(Origin::Sparring { player: ANA, settings: Sparring::default().with(choice) })
}

#[test]
fn sparring_follows_results_unless_a_strength_was_chosen() {
    for (strength, expected) in [(None, [4, 5, 4]), (Some(7), [7; 3])] {
        let mut table = sparring(SparringChoice { strength, adapts: false, first: None });
        let after = ["1212121", "1212121", "12121232"].map(|moves| {
            table.play_all(moves);
            table.offer(One, OfferKind::Rematch).unwrap();
            table.room.seats()[1].unwrap().machine().unwrap().strength().unwrap()
        });
        assert_eq!(after, expected);
    }
}

#[test]
fn a_hint_keeps_a_win_from_raising_the_strength_and_switching_who_starts_does_not() {
    let starts = |first| SparringChoice { first: Some(first), ..Default::default() };
    for (hinted, expected) in [(false, 4), (true, 3)] {
        let mut table = sparring(starts(First::Rival));
        table.play(4).unwrap();
        table.run(Command::Spar(starts(First::Me))).unwrap();
        if hinted {
            table.run(Command::Hinted { game: 1 }).unwrap();
        }
        table.play_all("1212121");
        table.offer(One, OfferKind::Rematch).unwrap();
        assert_eq!(table.room.seats()[1].unwrap().machine().unwrap().strength(), Some(expected));
        assert!(!table.room.game.hinted);
    }
}

#[test]
fn a_game_remembers_the_lowest_strength_at_which_it_was_played() {
    let at = |strength| SparringChoice { strength: Some(strength), ..Default::default() };
    let mut table = sparring(at(1));
    table.run(Command::Spar(at(2))).unwrap();
    assert_eq!(table.room.game.earlier_strength, None);
    table.play_all("1212");
    for strength in [5, 8] {
        table.run(Command::Spar(at(strength))).unwrap();
    }
    table.play_all("121");
    assert_eq!(table.room.game.earlier_strength, Some(2));
    table.offer(One, OfferKind::Rematch).unwrap();
    assert_eq!(table.room.game.earlier_strength, None);
}

#[test]
fn undo_needs_no_consent_and_after_the_end_goes_on_as_a_new_game() {
    let mut table = sparring(SparringChoice::default());
    table.play_all("1212123");
    table.offer(One, OfferKind::Takeback).unwrap();
    table.play_all("32");
    let lost = table.room.game_id();
    table.offer(One, OfferKind::Takeback).unwrap();
    assert_eq!((table.room.game.moves.as_str(), table.room.turn()), ("121212", Some(One)));
    assert_ne!(table.room.game_id(), lost);
}

#[test]
fn who_starts_a_sparring_game_changes_at_once_only_before_the_players_first_disc() {
    let starts =
        |first| Command::Spar(SparringChoice { strength: None, adapts: false, first: Some(first) });
    let mut table =
        sparring(SparringChoice { strength: None, adapts: false, first: Some(First::Rival) });
    table.play(4).unwrap();
    table.run(starts(First::Me)).unwrap();
    assert_eq!((table.room.game.moves.as_str(), table.room.turn()), ("", Some(One)));
    table.play(3).unwrap();
    table.run(starts(First::Rival)).unwrap();
    assert_eq!(table.room.game.moves.as_str(), "3");
    table.resign(One);
    table.offer(One, OfferKind::Rematch).unwrap();
    assert_eq!(table.room.turn(), Some(Two));
}
