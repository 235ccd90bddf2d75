//! Drives a room through random steps, from every role and with lag, pauses and restarts, and
//! checks what must always hold. The test draws its steps from seeds, and the fuzzer chooses its own.

mod draw;
mod ledger;

use std::collections::BTreeMap;

use cuatro_protocol::{
    ErrorCode, Reason,
    room::{Action, ClientMessage, OfferKind, OfferRef, State},
};
use rand::{Rng, seq::IndexedRandom};

use self::{
    draw::{PEOPLE, one_of},
    ledger::Ledger,
};
use super::*;
use crate::{base::time::DAY, net::address::Site, players::People, rooms::queries};

pub struct Simulation<R> {
    pub rng: R,
    room: Room,
    moment: Moment,
    stored: String,
    /// What each of the people holds, having only applied what they were sent.
    clients: [State; 3],
    told: DerivedState,
    ledger: Ledger,
    results: BTreeMap<String, Ending>,
    history: Vec<Command>,
}

fn views(room: &Room, moment: &Moment) -> [State; 3] {
    PEOPLE.map(Some).map(|player| {
        let site = Site { root: "http://example.org".into(), reachable: true };
        let from = Viewpoint { seats: room.seats_of(player), player, watch_only: false, site };
        room.state(&People::default(), &from, "", moment)
    })
}

impl<R: Rng> Simulation<R> {
    pub fn new(mut rng: R) -> Self {
        let (room, moment) = (draw::room(&mut rng), Moment::at(0));
        let mut ledger = Ledger::default();
        ledger.begin_game(&room);
        Self {
            stored: serde_json::to_string(&room).unwrap(),
            clients: views(&room, &moment),
            told: room.derived_state(&moment),
            rng,
            room,
            moment,
            ledger,
            results: BTreeMap::new(),
            history: Vec::new(),
        }
    }

    pub fn step(&mut self) -> Result<(), ErrorCode> {
        let command = match self.rng.random_range(0..100) {
            0..12 => {
                let long = if self.room.clock().is_some() { 61_000 } else { DAY * 4 / 5 };
                let ms = one_of(&mut self.rng, &[1, 300, 400, 3000, 4700, 25_000, long]);
                self.ledger.pass(ms, &self.room);
                self.advance(ms);
                // Sometimes the next command gets there before the alarm does.
                self.rng.random::<bool>().then_some(Command::Tick)
            }
            12..18 => {
                let online = [(); 2].map(|()| self.rng.random_ratio(2, 3));
                let deleted = self.rng.random_ratio(1, 30);
                let blocked = [(); 2].map(|()| self.rng.random_ratio(1, 30));
                Some(Command::Attend(Attendance { online, deleted, blocked }))
            }
            18..24 => Some(Command::Credit(self.gap())),
            24..30 => {
                self.history.last_chunk::<6>().and_then(|it| it.choose(&mut self.rng)).cloned()
            }
            // First moves are slow to come, so that their waits run out too.
            30..55 if self.room.game.is_opening() && self.room.clock().is_some() => None,
            30..68 if self.room.turn().is_some() => {
                Some(draw::sound_move(&mut self.rng, &self.room))
            }
            _ => Some(draw::anything(&mut self.rng, &self.room)),
        };
        let outcome = command.map_or(Ok(()), |command| self.run(command));
        // As the room's actor does after each step.
        if self.told != self.room.derived_state(&self.moment) {
            self.show();
        }
        outcome
    }

    fn advance(&mut self, ms: Millis) {
        self.moment.steady += ms;
        self.moment.wall += ms;
    }

    fn gap(&mut self) -> Gap {
        let ms = one_of(&mut self.rng, &[0, 30, 300, 2999, 8000, 90_000]);
        let (from, seat) = (self.moment.steady, one_of(&mut self.rng, &Seat::BOTH));
        let gap = match self.rng.random_range(0..10) {
            0..4 => return Gap::Lag { seat, round_trip: ms },
            4 => return Gap::CutOff(Seat::BOTH.map(|each| each == seat)),
            5 => return Gap::Downtime { until: self.moment.wall + DAY / 2 },
            6 => Gap::Store { from },
            7 | 8 => Gap::Pause { from, to: from + ms },
            _ => {
                self.room = serde_json::from_str(&self.stored).unwrap();
                self.ledger.restart();
                Gap::CutOff([true; 2])
            }
        };
        self.ledger.skip(ms);
        self.advance(ms);
        gap
    }

    fn show(&mut self) {
        self.clients = views(&self.room, &self.moment);
        self.told = self.room.derived_state(&self.moment);
    }

    fn run(&mut self, command: Command) -> Result<(), ErrorCode> {
        if let Command::Say(..) = command {
            self.history.push(command.clone());
        }
        match self.room.apply(&command, &self.moment)? {
            Transition::Same | Transition::Closed(_) => {}
            Transition::Retimed(stopwatch) => {
                self.ledger.retime(&command, &self.room);
                self.room.retime(stopwatch);
            }
            Transition::Next(next, event) => {
                self.check_step(&command, &next);
                self.ledger.step(&self.room, &next, event);
                self.store(&next, event);
                self.room = next;
                self.tell(event);
            }
        }
        Ok(())
    }

    fn check_step(&self, command: &Command, next: &Room) {
        if let Command::Say(Author::Visitor { player, .. }, message) = command {
            let seated = self.room.seats_of(*player).contains(&true);
            assert!(seated || *message == ClientMessage::Sit, "a spectator changed the room");
        }
        assert_eq!(next.seq, self.room.seq + 1);
        let (game, after) = (&self.room.game, &next.game);
        let board = |game: &Game| (game.number, game.moves.ply(), game.ending);
        let gone = game.offers.waiting.iter().any(|offer| !after.offers.waiting.contains(offer));
        if gone && board(game) == board(after) && next.is_full() {
            let said = next.ended_offer().map(|ended| ended.seq);
            assert_eq!(said, Some(next.seq), "an offer ended without a cause");
        }
        let fixed = self.room.started && !matches!(command, Command::Assign { .. });
        assert!(
            !fixed || next.expected() == self.room.expected(),
            "seats changed hands after the first disc"
        );
    }

    fn store(&mut self, next: &Room, event: Event) {
        let (_, finished) = queries::step(ids::RoomId(1), &self.room, next, event);
        if let Some(game) = finished {
            assert_eq!(self.results.insert(game.id, game.ending), None, "a game had two results");
        }
        self.stored = serde_json::to_string(next).unwrap();
        let mut reloaded: Room = serde_json::from_str(&self.stored).unwrap();
        reloaded.retime(next.stopwatch);
        assert_eq!(reloaded, *next, "a reload would change the room");
    }

    fn tell(&mut self, event: Event) {
        let Event::Moved { seat, column, row } = event else { return self.show() };
        let moved = self.room.moved((seat, column, row), &mut self.told, &self.moment);
        assert!(self.clients.iter_mut().all(|client| client.apply(&moved)));
        assert_eq!(self.clients, views(&self.room, &self.moment));
    }

    pub fn check(&mut self) {
        let (room, game) = (&self.room, &self.room.game);
        let board = crate::base::board::engine_board(room.board());
        let position = board.position(game.moves.as_str()).expect("a legal board");
        assert_eq!(position, game.moves.position());
        let by_discs =
            game.ending.filter(|ending| matches!(ending.reason, Reason::Line | Reason::FullBoard));
        assert_eq!(by_discs, Ending::on(position, game.starter));
        assert_eq!(self.results.get(&room.game_id()), game.ending.as_ref());
        assert!(room.mode() != Mode::Ai || game.starter == Seat::One);
        assert!(
            game.given <= game.moves.ply()
                && (game.given > 0 || !room.has_fair_start() || !room.board().is_classic())
        );
        assert!(game.ending != Some(Ending::ABORTED) || game.cause.is_some());
        assert!(!room.rated() || game.takebacks == 0);
        assert_eq!(game.due_ms.is_some(), room.days_per_move().and(room.turn()).is_some());

        let mut tally = Tally::default();
        self.results.values().for_each(|ending| tally.count(&ending.result(room.mode(), position)));
        assert_eq!(room.tally, tally);

        // Only the clocks move between messages.
        for (client, mut now) in self.clients.iter().zip(views(room, &self.moment)) {
            now.game.time = client.game.time;
            assert_eq!(*client, now);
        }
        if let Some(Ending { winner: Some(winner), reason: Reason::Timeout }) = game.ending {
            assert_eq!(room.time(&self.moment).unwrap().remaining_ms[winner.other().index()], 0);
        }
        let ticked = room.apply(&Command::Tick, &self.moment);
        assert_eq!(room.is_due(&self.moment), !matches!(ticked, Ok(Transition::Same)));
        self.ledger.check(room, &self.moment);
        // The actor ticks a room that is due before it shows it.
        if !room.is_due(&self.moment) {
            self.check_actions(room.seq as usize % PEOPLE.len());
        }
    }

    /// An action is listed exactly when sending it would do something.
    fn check_actions(&self, person: usize) {
        use ClientMessage as Said;
        let state = &self.clients[person];
        let author = Author::Visitor { player: Some(PEOPLE[person]), watch_only: false };
        let works = |message| {
            let outcome = self.room.apply(&Command::Say(author, message), &self.moment);
            !matches!(outcome, Err(_) | Ok(Transition::Same))
        };
        let kinds = |message: fn(OfferRef) -> Said| -> Vec<OfferKind> {
            let known = OfferKind::KNOWN.iter().copied();
            known.filter(|&kind| works(message(OfferRef::on(&state.game, kind)))).collect()
        };
        assert_eq!(state.offerable, kinds(Said::Offer));
        let (game, column) = (state.game.number, state.open_columns().next());
        let disc = Move::on(&state.game, column.unwrap_or_default());
        for (action, possible) in [
            (Action::Sit, works(Said::Sit)),
            (Action::Stand, works(Said::Stand)),
            (Action::FreeSeat, works(Said::FreeSeat)),
            (Action::CloseRoom, works(Said::CloseRoom)),
            (Action::Move, works(Said::Move(disc))),
            (Action::Resign, works(Said::Resign { game })),
            (Action::Restart, works(Said::Restart { game })),
            (Action::Rematch, works(Said::Rematch { game })),
            (Action::Claim, works(Said::Claim { game })),
            (Action::Offer, !state.offerable.is_empty()),
            (Action::Accept, !kinds(Said::Accept).is_empty()),
            (Action::Decline, !kinds(Said::Decline).is_empty()),
            (Action::Withdraw, !kinds(Said::Withdraw).is_empty()),
            (Action::Hover, self.room.voice(author).is_ok()),
        ] {
            assert_eq!(state.allows(action), possible, "{action} in {:?}", self.room);
        }
    }
}

#[test]
fn random_steps_break_no_invariant() {
    use std::collections::BTreeSet;

    use rand::{SeedableRng, rngs::StdRng};

    const ROOMS: u64 = 300;
    const STEPS_A_ROOM: usize = 300;

    let (mut reasons, mut refusals) = (BTreeSet::new(), BTreeSet::new());
    for seed in 0..ROOMS {
        let mut simulation = Simulation::new(StdRng::seed_from_u64(seed));
        for _ in 0..STEPS_A_ROOM {
            refusals.extend(simulation.step().err());
            simulation.check();
        }
        reasons.extend(simulation.results.values().map(|ending| ending.reason));
    }
    // A simulation that never reached these would prove little.
    assert_eq!(reasons, Reason::KNOWN.iter().copied().collect());
    assert!(refusals.len() >= 19, "{refusals:?}");
}
