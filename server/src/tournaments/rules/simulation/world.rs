//! What happens around a tournament. People come late, drop off, leave, fail to show and are
//! banned. Rooms report late, twice and out of order. The host pauses, corrects, undoes and ends at
//! any moment. The wall clock jumps, and the server restarts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cuatro_protocol::{
    Code, Seat,
    tournament::{GameOutcome, NewTournament, TournamentEnding, TournamentStatus},
};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::{
    super::{
        command::Step,
        settings::Format,
        tests::{HOST, person, tournament},
        *,
    },
    checker,
};

const CLOCK_STEP: Millis = 10 * 60 * 1000;

enum Happening {
    Command(Command),
    Handle(GameNumber),
    Connection(PlayerId, bool),
    /// The wall clock goes to this far ahead of the tournament's own.
    ClockStep(Millis),
    Restart,
    /// The host corrects some game, and may then undo that.
    Correction {
        undoes: bool,
    },
    /// The owner closes some game's room.
    CloseRoom,
}

pub struct World {
    rng: SmallRng,
    tournament: Tournament,
    /// The stored pairings.
    rows: BTreeMap<u32, String>,
    now: Millis,
    wall_ahead: Millis,
    clock_steps: bool,
    /// For how long it has run, without its pauses.
    has_run: Millis,
    here: BTreeSet<PlayerId>,
    agenda: BTreeMap<(Millis, u32), Happening>,
    rooms: HashMap<GameNumber, Code>,
    /// The outcome that each game must have, as its room or the host last gave it.
    told: HashMap<GameNumber, Outcome>,
    troubled: bool,
}

impl World {
    pub fn new(seed: u64, entrants: i64, asked: &NewTournament, troubled: bool) -> Self {
        let mut world = Self {
            rng: SmallRng::seed_from_u64(seed),
            tournament: Tournament { secret: seed, ..tournament(asked) },
            rows: BTreeMap::new(),
            now: 0,
            wall_ahead: CLOCK_STEP,
            clock_steps: true,
            has_run: 0,
            here: BTreeSet::new(),
            agenda: BTreeMap::new(),
            rooms: HashMap::new(),
            told: HashMap::new(),
            troubled,
        };
        (1..=entrants).for_each(|number| world.plan_for(number));
        let host = |action| Happening::Command(Command::Host(HOST, action));
        world.at(1000, host(HostAction::Start));
        if let Some(at) = world.maybe(0.3, host(HostAction::Pause)) {
            world.at(at + 40_000, host(HostAction::Resume));
        }
        world.maybe(0.25, host(HostAction::End));
        world.maybe(0.15, host(HostAction::Finish(true)));
        world.maybe(0.03, Happening::Command(Command::Close));
        world.maybe(0.1, Happening::CloseRoom);
        world.maybe(0.5, Happening::Restart);
        for ahead in [0, 2 * CLOCK_STEP] {
            world.maybe(0.5, Happening::ClockStep(ahead));
        }
        for undoes in [false, true, true] {
            world.maybe(0.5, Happening::Correction { undoes });
        }
        world
    }

    pub fn without_clock_steps(self) -> Self {
        Self { clock_steps: false, ..self }
    }

    fn chance(&mut self, odds: f64) -> bool {
        self.troubled && self.rng.random_bool(odds)
    }

    /// Plans it, with these odds, for some moment after the start.
    fn maybe(&mut self, odds: f64, happening: Happening) -> Option<Millis> {
        let at = self.chance(odds).then(|| self.rng.random_range(1001..200_000))?;
        self.at(at, happening);
        Some(at)
    }

    fn at(&mut self, time: Millis, happening: Happening) {
        let order =
            self.agenda.range((time, 0)..(time + 1, 0)).next_back().map_or(0, |it| it.0.1 + 1);
        self.agenda.insert((time, order), happening);
    }

    fn plan_for(&mut self, number: i64) {
        let player = PlayerId(number);
        let is_late = number > 2 && self.chance(0.2);
        let comes = if is_late { self.rng.random_range(2000..200_000) } else { 0 };
        if !self.chance(0.05) {
            self.at(comes, Happening::Connection(player, true));
        }
        let own = format!("Pupil {number}");
        self.at(comes, Happening::Command(Command::Join(person(number, &own), None)));
        let later = comes + self.rng.random_range(2000..200_000);
        let leave = Happening::Command(Command::Entrant(player, EntrantAction::Leave));
        if self.chance(0.1) {
            self.at(later, Happening::Connection(player, false));
            self.at(later + 70_000, Happening::Connection(player, true));
        } else if self.chance(0.05) {
            self.at(later, leave);
        } else if self.chance(0.04) {
            // A ban takes the player's sockets, and the tournament hears of it twice.
            self.at(later, leave);
            self.at(later + 300, Happening::Connection(player, false));
            self.at(
                later + 600,
                Happening::Command(Command::Entrant(player, EntrantAction::Leave)),
            );
        } else if self.chance(0.03) {
            self.at(later, Happening::Command(Command::Forget(player)));
        } else if self.chance(0.03) {
            let remove = HostAction::Remove(EntrantId(number as u32 - 1));
            self.at(later, Happening::Command(Command::Host(HOST, remove)));
        }
    }

    pub fn run(mut self) -> Tournament {
        for _ in 0..200_000 {
            let next = self.agenda.first_key_value().map(|(&(time, _), _)| time);
            match (self.tournament.wake_at(self.now), next) {
                (None, None) => return self.judge(),
                (Some(wake), next) if next.is_none_or(|next| wake <= next) => {
                    self.move_to(wake);
                    self.apply(&Command::Tick);
                }
                _ => self.happen(),
            }
        }
        panic!("it does not end");
    }

    fn move_to(&mut self, time: Millis) {
        if self.tournament.status() == TournamentStatus::Running {
            self.has_run += time - self.now;
        }
        self.now = time;
    }

    fn happen(&mut self) {
        let ((time, _), happening) = self.agenda.pop_first().unwrap();
        self.move_to(time);
        match happening {
            Happening::Command(command) => drop(self.apply(&command)),
            Happening::Handle(game) => self.serve_room(game),
            Happening::Connection(player, is_up) => {
                let _ = if is_up { self.here.insert(player) } else { self.here.remove(&player) };
                self.apply(&Command::Tick);
            }
            Happening::ClockStep(ahead) if self.clock_steps => self.wall_ahead = ahead,
            Happening::ClockStep(_) => {}
            Happening::Restart => self.restart(),
            Happening::Correction { undoes } => self.correct(undoes),
            Happening::CloseRoom => {
                let live = self.tournament.each_game().filter(|(_, it)| it.outcome.is_none());
                if let Some((game, _)) = live.choose(&mut self.rng) {
                    self.apply(&Command::CallOff(game));
                }
            }
        }
    }

    fn restart(&mut self) {
        let snapshot = serde_json::to_string(&self.tournament).unwrap();
        let mut loaded: Tournament = serde_json::from_str(&snapshot).unwrap();
        loaded.restore_pairings(&self.rows.values().cloned().collect::<Vec<_>>()).unwrap();
        assert_eq!(loaded, self.tournament);
        self.apply(&Command::Loaded);
    }

    fn correct(&mut self, undoes: bool) {
        let Some((number, game)) = self.tournament.each_game().choose(&mut self.rng) else {
            return;
        };
        let (number, before) = (GameNumber(number.public()), game.outcome);
        let outcomes =
            [GameOutcome::FirstWon, GameOutcome::SecondWon, GameOutcome::Draw, GameOutcome::Void];
        let outcome = outcomes[self.rng.random_range(0..4)];
        let correct = |outcome| Command::Host(HOST, HostAction::Correct(number, outcome));
        if self.apply(&correct(outcome))
            && let Some(before) = before.filter(|_| undoes)
        {
            let at = self.now + self.rng.random_range(0..8000);
            self.at(at, Happening::Command(correct(before.view())));
        }
    }

    fn serve_room(&mut self, game: GameNumber) {
        let finished =
            |outcome| RoomReport::Finished { game, outcome, id: Some(format!("{game:?}")) };
        match self.tournament.room_order(game) {
            Some(order @ RoomOrder::Play { players, .. }) => {
                if !self.rooms.contains_key(&game) {
                    let room = Code::draw(|below| self.rng.random_range(0..below));
                    self.rooms.insert(game, room);
                    let (outcome, lasts) = (self.play(players), self.rng.random_range(1..60_000));
                    self.report(lasts, finished(outcome));
                }
                self.report(0, RoomReport::Obeyed { game, room: self.rooms[&game], order });
            }
            Some(RoomOrder::Settle(outcome)) => self.report(0, finished(outcome)),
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

    /// Whether it changed anything.
    fn apply(&mut self, command: &Command) -> bool {
        let here = self.here.clone();
        let presence =
            |player| if here.contains(&player) { Presence::Here } else { Presence::Away };
        let moment =
            Moment { now: self.now, wall: self.now + self.wall_ahead, presence: &presence };
        let Ok(Some(Step { mut next, events })) = self.tournament.apply(command, &moment) else {
            return false;
        };
        self.note_outcome(command);
        self.check_step(&next, &moment);
        self.rows.extend(next.prepare_save(&self.tournament, self.now));
        self.tournament = next;
        for game in events.into_iter().flat_map(|Event::RoomsDue(games)| games) {
            let at = self.now + self.rng.random_range(0..500);
            self.at(at, Happening::Handle(game));
        }
        true
    }

    fn note_outcome(&mut self, command: &Command) {
        let it = &self.tournament;
        self.told.extend(match *command {
            Command::Rooms(ref reports) => match reports[0] {
                RoomReport::Finished { game, outcome, .. } if it.is_being_played(game) => {
                    Some((game, outcome))
                }
                _ => None,
            },
            Command::CallOff(game) => Some((game, Outcome::Void)),
            Command::Host(_, HostAction::Correct(public, outcome)) => {
                let game = it.each_game().find(|(number, _)| number.public() == public.0);
                game.map(|(number, _)| number).zip(Outcome::from_view(outcome))
            }
            _ => None,
        });
    }

    fn check_step(&self, after: &Tournament, moment: &Moment) {
        let before = &self.tournament;
        let mut playing = BTreeSet::new();
        for pairing in after.pairings.iter().filter(|pairing| pairing.open) {
            assert!(pairing.games.iter().filter(|game| game.outcome.is_none()).count() <= 1);
            assert!(
                pairing.both().unwrap().iter().all(|&id| playing.insert(id)),
                "two games at once"
            );
        }
        let sides = |pairing: &super::Pairing| pairing.sides.map(|side| side.map(|id| id.0));
        let all: Vec<_> = after.pairings.iter().cloned().collect();
        let (old, new) = all.split_at(before.pairings.len());
        let is_completed =
            before.ending.is_none() && after.ending == Some(TournamentEnding::Completed);
        let mut paired = new.iter().flat_map(|pairing| pairing.sides).flatten();
        assert!(
            after.is_knockout()
                || paired.all(|id| after.entrant(id).presence(moment) == Presence::Here)
        );
        match after.settings.format {
            Format::Arena { minutes } => {
                let has_time = self.has_run < Millis::from(minutes) * 60_000;
                assert!(if has_time { !is_completed } else { new.is_empty() }, "the arena's time");
            }
            Format::Swiss { rounds } if !new.is_empty() || is_completed => {
                let [old, new] = [old, new].map(|it| it.iter().map(sides).collect::<Vec<_>>());
                checker::check_round(&old, &new);
                if is_completed && after.round < rounds {
                    checker::check_all_have_met(&old, after.present(moment).iter().map(|id| id.0));
                }
            }
            _ => {}
        }
    }

    fn judge(mut self) -> Tournament {
        // One that never started has nothing to judge but its empty table.
        if self.tournament.status() == TournamentStatus::Open {
            self.apply(&Command::Host(HOST, HostAction::End));
        }
        self.restart();
        let it = &self.tournament;
        assert_eq!(it.status(), TournamentStatus::Finished);
        for (number, game) in it.each_game() {
            let outcome = game.outcome.expect("every game has ended");
            match self.told.get(&number) {
                Some(&told) => assert_eq!(outcome, told, "{number:?}"),
                None => assert!(!outcome.was_played(), "{number:?} has a result from nowhere"),
            }
        }
        let moment = Moment { now: self.now, wall: self.now, presence: &|_| Presence::Away };
        let byes = it.pairings.iter().filter_map(|pairing| Some((pairing.round, pairing.bye()?.0)));
        checker::check_standings(
            &it.view(&it.table(), Page::ALL, &moment),
            it.games(None, Page::ALL).games,
            &byes.collect::<Vec<_>>(),
        );
        self.tournament
    }
}
