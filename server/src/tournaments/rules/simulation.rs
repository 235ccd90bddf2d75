//! Whole tournaments from a seed, among people who come late, drop off, leave and fail to show,
//! with rooms whose reports come late, twice and out of order.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cuatro_protocol::{
    Code, Seat,
    tournament::{GameOutcome, NewTournament, Points, TournamentFormat, TournamentStatus},
};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::{
    command::Step,
    pairing::Pairing,
    standings::Records,
    tests::{HOST, asked, person, tournament},
    *,
};

enum Happening {
    Command(Command),
    Handle(GameNumber),
    Connection(PlayerId, bool),
}

struct World {
    rng: SmallRng,
    tournament: Tournament,
    now: Millis,
    here: BTreeSet<PlayerId>,
    agenda: BTreeMap<(Millis, u32), Happening>,
    /// Each room's code, and how its game will end.
    rooms: HashMap<GameNumber, (Code, Outcome)>,
    corrected: HashMap<GameNumber, Outcome>,
    troubled: bool,
}

impl World {
    fn new(seed: u64, entrants: i64, asked: &NewTournament, troubled: bool) -> Self {
        let mut world = Self {
            rng: SmallRng::seed_from_u64(seed),
            tournament: Tournament { secret: seed, ..tournament(asked) },
            now: 0,
            here: BTreeSet::new(),
            agenda: BTreeMap::new(),
            rooms: HashMap::new(),
            corrected: HashMap::new(),
            troubled,
        };
        (1..=entrants).for_each(|number| world.plan_for(number));
        world.at(1000, Happening::Command(Command::Host(HOST, HostAction::Start)));
        if world.chance(0.3) {
            let at = world.rng.random_range(2000..200_000);
            world.at(at, Happening::Command(Command::Host(HOST, HostAction::Pause)));
            world.at(at + 40_000, Happening::Command(Command::Host(HOST, HostAction::Resume)));
        }
        world
    }

    fn chance(&mut self, odds: f64) -> bool {
        self.troubled && self.rng.random_bool(odds)
    }

    fn at(&mut self, time: Millis, happening: Happening) {
        let order =
            self.agenda.range((time, 0)..(time + 1, 0)).next_back().map_or(0, |it| it.0.1 + 1);
        self.agenda.insert((time, order), happening);
    }

    fn plan_for(&mut self, number: i64) {
        let player = PlayerId(number);
        let is_late = number > 2 && self.chance(0.15);
        let comes = if is_late { self.rng.random_range(2000..200_000) } else { 0 };
        if !self.chance(0.05) {
            self.at(comes, Happening::Connection(player, true));
        }
        let own = format!("Pupil {number}");
        self.at(comes, Happening::Command(Command::Join(person(number, &own), None)));
        let later = comes + self.rng.random_range(2000..200_000);
        if self.chance(0.1) {
            self.at(later, Happening::Connection(player, false));
            self.at(later + 70_000, Happening::Connection(player, true));
        } else if self.chance(0.08) {
            self.at(later, Happening::Command(Command::Entrant(player, EntrantAction::Leave)));
        } else if self.chance(0.03) {
            self.at(later, Happening::Command(Command::Forget(player)));
        } else if self.chance(0.03) {
            let remove = HostAction::Remove(EntrantId(number as u32 - 1));
            self.at(later, Happening::Command(Command::Host(HOST, remove)));
        }
    }

    fn run(mut self) -> Tournament {
        for _ in 0..200_000 {
            let next = self.agenda.first_key_value().map(|(&(time, _), _)| time);
            match (self.tournament.wake_at(self.now), next) {
                (None, None) => return self.judge(),
                (Some(wake), next) if next.is_none_or(|next| wake <= next) => {
                    self.now = wake;
                    self.apply(&Command::Tick);
                }
                _ => self.happen(),
            }
        }
        panic!("it does not end");
    }

    fn happen(&mut self) {
        let ((time, _), happening) = self.agenda.pop_first().unwrap();
        self.now = time;
        match happening {
            Happening::Command(command) => self.apply(&command),
            Happening::Handle(game) => self.serve_room(game),
            Happening::Connection(player, is_up) => {
                let _ = if is_up { self.here.insert(player) } else { self.here.remove(&player) };
                self.apply(&Command::Tick);
            }
        }
    }

    fn serve_room(&mut self, game: GameNumber) {
        let finished =
            |outcome| RoomReport::Finished { game, outcome, id: Some(format!("{game:?}")) };
        match self.tournament.room_order(game) {
            Some(RoomOrder::Play { players, names, .. }) => {
                if !self.rooms.contains_key(&game) {
                    let room = Code::draw(|below| self.rng.random_range(0..below));
                    let outcome = self.play(players);
                    self.rooms.insert(game, (room, outcome));
                    let lasts = self.rng.random_range(1..60_000);
                    self.report(lasts, finished(outcome));
                }
                let room = self.rooms[&game].0;
                self.report(0, RoomReport::Ready { game, room, players, names });
            }
            Some(RoomOrder::Stop { .. }) => self.report(0, finished(Outcome::Void)),
            None => {}
        }
    }

    fn play(&mut self, players: [PlayerId; 2]) -> Outcome {
        match players.map(|player| !self.here.contains(&player) || self.chance(0.05)) {
            [true, true] => Outcome::BothAbsent,
            [true, false] => Outcome::Absent(Seat::One),
            [false, true] => Outcome::Absent(Seat::Two),
            _ => [Outcome::Won(Seat::One), Outcome::Won(Seat::Two), Outcome::Draw]
                [self.rng.random_range(0..3)],
        }
    }

    fn report(&mut self, after: Millis, report: RoomReport) {
        if self.chance(0.1) {
            let again = self.now + after + self.rng.random_range(0..30_000);
            self.at(again, Happening::Command(Command::Rooms(vec![report.clone()])));
        }
        self.at(self.now + after, Happening::Command(Command::Rooms(vec![report])));
    }

    fn apply(&mut self, command: &Command) {
        let here = &self.here;
        let presence =
            |player| if here.contains(&player) { Presence::Here } else { Presence::Away };
        let moment = Moment { now: self.now, presence: &presence };
        let Ok(Some(Step { next, events })) = self.tournament.apply(command, &moment) else {
            return;
        };
        check_step(&self.tournament, &next, &moment);
        self.tournament = next;
        if let Command::Host(_, HostAction::Correct(game, _)) = *command {
            self.corrected.insert(game, Outcome::Draw);
        }
        for Event::RoomsDue(games) in events {
            for game in games {
                let at = self.now + self.rng.random_range(0..500);
                self.at(at, Happening::Handle(game));
            }
        }
        if self.chance(0.005) {
            let stored = serde_json::to_string(&self.tournament).unwrap();
            assert_eq!(serde_json::from_str::<Tournament>(&stored).unwrap(), self.tournament);
            if let Some((game, _)) = self.tournament.each_game().choose(&mut self.rng) {
                let correct = HostAction::Correct(game, GameOutcome::Draw);
                self.at(self.now, Happening::Command(Command::Host(HOST, correct)));
            }
        }
    }

    /// Adds the points up again, from what the rooms and the host said.
    fn judge(self) -> Tournament {
        let it = &self.tournament;
        assert_eq!(it.status(), TournamentStatus::Finished);
        let mut halves = vec![0; it.entrants.len()];
        for (number, game) in it.each_game() {
            let outcome = game.outcome.expect("every game has ended");
            if outcome.was_played() {
                let told = self.corrected.get(&number).or(self.rooms.get(&number).map(|it| &it.1));
                assert_eq!(Some(&outcome), told);
            }
            let scores = match outcome {
                Outcome::Won(Seat::One) | Outcome::Absent(Seat::Two) => [2, 0],
                Outcome::Won(Seat::Two) | Outcome::Absent(Seat::One) => [0, 2],
                Outcome::Draw => [1, 1],
                Outcome::BothAbsent | Outcome::Void => [0, 0],
            };
            let seated = it.pairings[number.pairing()].seated(number.leg()).unwrap();
            seated.into_iter().zip(scores).for_each(|(id, score)| halves[id.index()] += score);
        }
        if matches!(it.settings.format, settings::Format::Swiss { .. }) {
            let byes: BTreeSet<_> = it.pairings.iter().filter_map(Pairing::bye).collect();
            byes.into_iter().for_each(|id| halves[id.index()] += 2 * it.settings.games);
        }
        let moment = Moment { now: self.now, presence: &|_| Presence::Away };
        for (line, rank) in it.full_standings(&it.table(), &moment).iter().zip(1..) {
            assert_eq!(line.points, Points::from_halves(halves[line.entrant as usize]));
            assert_eq!(line.rank, rank);
        }
        self.tournament
    }
}

fn check_step(before: &Tournament, after: &Tournament, moment: &Moment) {
    let mut playing = vec![false; after.entrants.len()];
    for pairing in after.pairings.iter().filter(|pairing| pairing.open) {
        assert!(pairing.games.iter().filter(|game| game.outcome.is_none()).count() <= 1);
        for id in pairing.both().unwrap() {
            assert!(!std::mem::replace(&mut playing[id.index()], true), "two games at once");
        }
    }
    let new = &after.pairings[before.pairings.len()..];
    if new.is_empty() || after.settings.format == settings::Format::Knockout {
        return;
    }
    let paired: Vec<_> = new.iter().flat_map(|pairing| pairing.sides).flatten().collect();
    assert!(paired.iter().all(|&id| after.entrant(id).presence(moment) == Presence::Here));
    let records = Records::of(before);
    let known = |id: EntrantId| (id.index() < before.entrants.len()).then(|| &records[id]);
    let is_fresh = |sides: [Option<EntrantId>; 2]| match sides {
        [Some(one), Some(other)] => known(one).is_none_or(|it| !it.rivals.contains(&other)),
        [one, other] => one.or(other).and_then(known).is_none_or(|it| !it.had_bye),
    };
    if after.round > 0 && !new.iter().all(|pairing| is_fresh(pairing.sides)) {
        let field: Vec<_> = new.iter().flat_map(|pairing| pairing.sides).collect();
        assert!(!can_pair(&field, &is_fresh), "a repeat that could be avoided");
    }
}

/// By trying every way.
fn can_pair(
    field: &[Option<EntrantId>],
    is_fresh: &impl Fn([Option<EntrantId>; 2]) -> bool,
) -> bool {
    let Some((&first, rest)) = field.split_first() else { return true };
    (0..rest.len()).any(|i| {
        is_fresh([first, rest[i]]) && can_pair(&[&rest[..i], &rest[i + 1..]].concat(), is_fresh)
    })
}

fn in_trouble(format: TournamentFormat) {
    let sizes = (2..=12).cycle().take(66).chain([16, 17, 30, 31, 64, 200]);
    for (entrants, seed) in sizes.zip(0..) {
        let mut asked = asked(format);
        asked.games = Some(1 + (seed as u32 / 2) % 2);
        asked.break_s = Some([0, 5, 15][seed as usize % 3]);
        (asked.minutes, asked.rounds) = (Some(3), Some(5));
        println!("seed {seed}, {entrants} entrants");
        World::new(seed, entrants, &asked, true).run();
    }
}

#[test]
fn an_arena_ends_with_true_points() {
    in_trouble(TournamentFormat::Arena);
}

#[test]
fn a_swiss_ends_with_true_points() {
    in_trouble(TournamentFormat::Swiss);
}

#[test]
fn a_knockout_ends_with_true_points() {
    in_trouble(TournamentFormat::Knockout);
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
        let records = Records::of(&it);
        for (id, _) in it.each_entrant() {
            let rivals = &records[id].rivals;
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
