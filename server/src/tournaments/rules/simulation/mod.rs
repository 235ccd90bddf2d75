//! Whole tournaments from a seed, judged by a checker that shares no code with the rules.

mod checker;
mod world;

use std::collections::{BTreeMap, BTreeSet};

use cuatro_protocol::tournament::TournamentFormat;

use self::world::World;
use super::{pairing::Pairing, standings::Records, tests::asked};

/// `CUATRO_TOURNAMENTS=10000` asks for more, over the three formats together.
const QUICK_SAMPLE: u64 = 360;

fn in_trouble(format: TournamentFormat) {
    let count = std::env::var("CUATRO_TOURNAMENTS").map_or(QUICK_SAMPLE, |it| it.parse().unwrap());
    for seed in 0..count.div_ceil(3) {
        let entrants = match seed {
            0 => 200,
            _ if seed % 25 == 0 => [16, 17, 25, 31][seed as usize / 25 % 4],
            _ => 2 + seed as i64 % 11,
        };
        let mut asked = asked(format);
        asked.games = Some(1 + (seed as u32 / 2) % 2);
        asked.break_s = Some([0, 5, 15][seed as usize % 3]);
        (asked.minutes, asked.rounds) = (Some(3), Some(3 + seed as u32 % 5));
        println!("seed {seed}, {entrants} entrants");
        let ended = World::new(seed, entrants, &asked, true).run();
        if seed % 10 == 1 {
            let steady = World::new(seed, entrants, &asked, true).without_clock_steps().run();
            assert_eq!((ended.pairings, ended.clock_ms), (steady.pairings, steady.clock_ms));
        }
    }
}

#[test]
fn an_arena_ends_with_true_standings() {
    in_trouble(TournamentFormat::Arena);
}

#[test]
fn a_swiss_ends_with_true_standings() {
    in_trouble(TournamentFormat::Swiss);
}

#[test]
fn a_knockout_ends_with_true_standings() {
    in_trouble(TournamentFormat::Knockout);
}

#[test]
fn in_a_small_arena_all_meet_and_each_pair_takes_turns_to_start() {
    for (entrants, seed) in (3..=6).flat_map(|entrants| [(entrants, 1), (entrants, 2)]) {
        let it = World::new(seed, entrants, &asked(TournamentFormat::Arena), false).run();
        let mut starts = BTreeMap::<_, [i32; 2]>::new();
        for [first, second] in it.pairings.iter().filter_map(Pairing::both) {
            starts.entry((first.min(second), first.max(second))).or_default()
                [usize::from(first < second)] += 1;
        }
        assert_eq!(starts.len() as i64, entrants * (entrants - 1) / 2, "{starts:?}");
        assert!(starts.values().all(|[one, other]| one.abs_diff(*other) <= 1), "{starts:?}");
    }
}

#[test]
fn an_untroubled_swiss_never_repeats_and_balances_starts() {
    let small = (2..=12).flat_map(|entrants| [3, 4, 5, 6, 9, 20].map(|rounds| (entrants, rounds)));
    for ((entrants, rounds), seed) in small.chain([(30, 5), (31, 9), (16, 14)]).zip(0..) {
        let mut asked = asked(TournamentFormat::Swiss);
        asked.rounds = Some(rounds);
        let it = World::new(seed, entrants, &asked, false).run();
        let all_play_all = entrants as u32 - 1 + entrants as u32 % 2;
        let case = format!("{entrants} entrants, {rounds} rounds");
        assert_eq!(it.round, rounds.min(all_play_all), "{case}");
        let distinct: BTreeSet<_> = it.pairings.iter().map(|it| BTreeSet::from(it.sides)).collect();
        assert_eq!(distinct.len(), it.pairings.len(), "{case}");
        let records = Records::of(&it);
        let worst = it.each_entrant().map(|(id, _)| records[id].starts.abs()).max().unwrap();
        assert!(worst <= if rounds >= all_play_all { 1 } else { 2 }, "{case}: {worst}");
    }
}

#[test]
fn an_untroubled_arena_never_pairs_the_last_rival() {
    for entrants in [3, 4, 5, 8, 30] {
        let it = World::new(1, entrants, &asked(TournamentFormat::Arena), false).run();
        for (id, _) in it.each_entrant() {
            let rival = |pairing: &Pairing| pairing.sides[1 - pairing.side_of(id)?];
            let rivals: Vec<_> = it.pairings.iter().filter_map(rival).collect();
            assert!(rivals.len() >= 10, "{entrants} entrants: {} games", rivals.len());
            assert!(rivals.windows(2).all(|two| two[0] != two[1]), "{entrants} entrants");
        }
    }
}

#[test]
fn an_untroubled_knockout_has_one_champion() {
    for entrants in (2..=17).chain([33]) {
        let it = World::new(2, entrants, &asked(TournamentFormat::Knockout), false).run();
        assert_eq!(it.pairings.iter().filter_map(Pairing::both).count() as i64, entrants - 1);
        assert!(it.pairings.iter().all(|pairing| pairing.round == 1 || pairing.both().is_some()));
        assert_eq!(it.pairings.last().unwrap().winner(1), Some(it.table().order[0]));
    }
}
