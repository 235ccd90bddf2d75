//! Pairing, tie-breaks, ranks and corrections, where each has gone wrong before.

use std::collections::BTreeSet;

use super::*;

fn tie_breaks(class: &Class, pupil: i64) -> [f64; 3] {
    let line = class.you(pupil).standing;
    [line.points, line.buchholz.unwrap(), line.sonneborn_berger.unwrap()].map(|it| it.get())
}

#[test]
fn a_bye_counts_as_a_game_against_ones_own_score_up_to_half_the_rounds() {
    let mut class = Class::started(3, Swiss, |_| {});
    (0..3).for_each(|_| class.lower_numbers_win());
    // Their scores are 3, 2 and 1, and the cap is 1½.
    let expected = [[3., 4.5, 4.5], [2., 5.5, 2.5], [1., 6., 1.]];
    assert_eq!([0, 1, 2].map(|pupil| tie_breaks(&class, pupil)), expected);
}

#[test]
fn a_forfeit_counts_as_ones_own_score_up_to_the_rivals_and_rounds_after_leaving_as_draws() {
    let mut class = Class::started(6, Swiss, |asked| asked.rounds = Some(3));
    let [winner, leaver] = class.seated(class.live()[0]);
    class.apply(Command::Entrant(PlayerId(leaver), EntrantAction::Leave)).unwrap();
    assert_eq!((tie_breaks(&class, winner), tie_breaks(&class, leaver)), ([1., 0., 0.], [0.; 3]));
    class.finish_all(Outcome::Draw);
    assert_eq!(class.you(winner).standing.state, EntrantState::Playing);
    assert_eq!(tie_breaks(&class, winner), [1., 0.5, 0.5]);
}

#[test]
fn a_swiss_with_a_latecomer_goes_on_until_all_have_met_and_spreads_its_repeats() {
    for comes_in_round in 1..=3 {
        let mut class = Class::started(3, Swiss, |asked| asked.rounds = Some(8));
        (1..comes_in_round).for_each(|_| class.lower_numbers_win());
        class.join(3, "Latecomer").unwrap();
        while class.it.is_under_way() {
            class.lower_numbers_win();
        }
        let met: Vec<_> =
            class.it.pairings.iter().filter_map(|it| it.both()).map(BTreeSet::from).collect();
        assert_eq!(
            (met.iter().collect::<BTreeSet<_>>().len(), class.it.round),
            (6, comes_in_round + 3)
        );
        assert!(met.iter().all(|pair| met.iter().filter(|other| *other == pair).count() <= 2));
    }
}

#[test]
fn those_who_have_met_wait_for_the_rest_and_do_not_play_each_other_again() {
    let mut class = Class::started(4, Swiss, |_| {});
    class.presence.extend(class.seated(class.live()[0]).map(|pupil| (pupil, Presence::Away)));
    class.lower_numbers_win();
    assert_eq!((class.it.is_under_way(), class.it.round), (true, 1));
    class.wait(LATECOMERS_WAIT);
    assert_eq!((class.it.is_under_way(), class.it.round), (false, 1));
}

#[test]
fn whoever_played_and_lost_ranks_above_those_who_never_came() {
    let mut class = Class::started(4, Knockout, |_| {});
    let [empty, played] = class.live()[..] else { panic!() };
    class.finish(empty, Outcome::BothAbsent);
    class.finish(played, FIRST_WINS);
    assert_eq!(class.seated(played).map(|pupil| class.you(pupil).standing.rank), [1, 2]);
    assert_eq!(class.you(class.seated(empty)[0]).out, Some(Elimination::Forfeit));

    let mut class = Class::started(3, Swiss, |asked| asked.rounds = Some(1));
    let [winner, _] = class.seated(class.live()[0]);
    class.finish_all(FIRST_WINS);
    assert_eq!(class.view().winner, Some(winner as u32), "and not the bye");
}

#[test]
fn undoing_a_correction_in_a_knockout_brings_the_decider_back_in_a_new_room() {
    let mut class = Class::started(4, Knockout, |_| {});
    let game = class.live()[0];
    class.finish(game, Outcome::Draw);
    let decider = class.live()[0];
    class.correct(game, GameOutcome::FirstWon);
    assert!(!class.live().contains(&decider));
    class.correct(game, GameOutcome::Draw);
    let again = class.live()[0];
    assert!(again != decider && again.public() == decider.public());
    assert_eq!(class.it.room_order(decider), Some(RoomOrder::Settle(Outcome::Void)));
    assert!(!class.it.game(game).unwrap().corrected);

    class.finish(decider, Outcome::BothAbsent);
    assert!(class.live().contains(&again), "the old room's word is not taken");
    class.finish(again, Outcome::Draw);
    let out = class.seated(again).map(|pupil| class.you(pupil).out);
    assert_eq!(out, [Some(Elimination::DrawnDecider), None]);
}

#[test]
fn a_game_whose_room_is_closed_counts_for_nobody_and_a_knockout_plays_it_again() {
    for (format, replays) in [(Swiss, 0), (Knockout, 1)] {
        let mut class = Class::started(2, format, |_| {});
        let game = class.live()[0];
        class.apply(Command::CallOff(game)).unwrap();
        class.finish(game, Outcome::BothAbsent);
        assert_eq!((class.you(0).standing.results, class.live().len()), (vec![], replays));
    }
}

#[test]
fn an_arena_works_on_few_pairings_however_many_it_has_had_and_though_one_never_ends() {
    let mut class = Class::started(8, TournamentFormat::Arena, |_| {});
    let [endless, first] = [0, 1].map(|nth| class.live()[nth]);
    for _ in 0..50 {
        let ending = class.live().into_iter().filter(|&game| game != endless);
        ending.for_each(|game| class.finish(game, FIRST_WINS));
        class.it.archive_pairings();
    }
    assert!(class.it.pairings.len() > 80 && class.it.pairings.current().len() < 8);

    let (with_archive, latest) = (class.view(), Vec::from_iter(class.it.latest_games()));
    let points = |class: &Class| class.you(class.seated(first)[1]).standing.points.get();
    let before = points(&class);
    class.correct(first, GameOutcome::SecondWon);
    assert_eq!(points(&class), before + 1.0);
    class.correct(first, GameOutcome::FirstWon);

    class.it.pairings = Vec::from_iter(class.it.pairings.iter().cloned()).into();
    assert_eq!(class.view().standings, with_archive.standings);
    assert_eq!(Vec::from_iter(class.it.latest_games()), latest);
}
