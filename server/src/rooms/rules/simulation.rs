//! Drives a room through random steps, from every role, and checks what must always hold. The test
//! draws its steps from seeds, and the fuzzer chooses its own.

use std::collections::BTreeMap;

use cuatro_engine::Position;
use cuatro_protocol::{
    Clock, Column, ErrorCode, Level, Mode, Reason, Seat, build,
    room::{ClientMessage, Move, OfferKind, OfferRef, State, Tally},
};
use rand::{Rng, seq::IndexedRandom};

use super::*;
use crate::{base::names::Names, net::address::Site, rooms::queries};

const PEOPLE: [PlayerId; 3] = [PlayerId(1), PlayerId(2), PlayerId(3)];

pub struct Simulation<R> {
    pub rng: R,
    room: Room,
    moment: Moment,
    stored: String,
    /// What a spectator holds who has only applied what they were sent.
    client: State,
    results: BTreeMap<String, Ending>,
    history: Vec<Command>,
}

fn view(room: &Room, moment: &Moment) -> State {
    let site = Site { root: "http://example.org".into(), reachable: true };
    room.state(&Names::new(), &Viewpoint { seats: [false; 2], watch_only: false, site }, "", moment)
}

impl<R: Rng> Simulation<R> {
    pub fn new(mut rng: R) -> Self {
        let [player, rival, _] = PEOPLE;
        let clock = Clock::new(*[5, 60, 600].choose(&mut rng).unwrap(), rng.random_range(0..3));
        let kind = match rng.random_range(0..8) {
            0 => Kind::Ai { player, level: Level::Easy },
            1 => Kind::Local { player },
            2 => Kind::Practice {
                player,
                level: Level::Easy,
                given: "445".to_owned().try_into().unwrap(),
            },
            3 | 4 => Kind::Quick { players: [player, rival], clock },
            5 => Kind::Invitation { host: player, clock: None, listed: false },
            6 => Kind::Invitation { host: player, clock: Some(clock), listed: true },
            _ => Kind::Exhibition,
        };
        let [code, watch_code] = [(); 2].map(|()| Code::draw(|below| rng.random_range(0..below)));
        let room = Room::new(kind, RoomSeed { code, watch_code, secret: rng.random(), wall: 0 });
        let moment = Moment::at(0);
        let (stored, client) = (serde_json::to_string(&room).unwrap(), view(&room, &moment));
        Self { rng, room, moment, stored, client, results: BTreeMap::new(), history: Vec::new() }
    }

    pub fn step(&mut self) -> Result<(), ErrorCode> {
        match self.rng.random_range(0..100) {
            0..8 => {
                self.moment.steady +=
                    *[1, 400, 3000, 31_000, 61_000].choose(&mut self.rng).unwrap();
                // Sometimes the next command gets there before the alarm does.
                if self.rng.random() { self.run(Command::Tick) } else { Ok(()) }
            }
            8..12 => {
                self.moment
                    .attendance
                    .update([(); 2].map(|()| self.rng.random_ratio(2, 3)), self.moment.steady);
                Ok(())
            }
            12 => {
                self.room = serde_json::from_str(&self.stored).unwrap();
                self.moment.attendance = Attendance::nobody(self.moment.steady);
                self.run(Command::Resumed)
            }
            13..20 if !self.history.is_empty() => {
                let recent = &self.history[self.history.len().saturating_sub(6)..];
                let repeat = recent.choose(&mut self.rng).unwrap().clone();
                self.run(repeat)
            }
            20..65 if self.room.turn().is_some() => {
                let command = self.sound_move();
                self.run(command)
            }
            _ => {
                let command = self.anything();
                self.run(command)
            }
        }
    }

    /// Seldom a winning one, so that boards fill up.
    fn sound_move(&mut self) -> Command {
        let (game, seat) = (&self.room.game, self.room.game.side_to_move());
        let ends = |column| {
            game.moves
                .position()
                .play(crate::base::board::to_engine(column))
                .map(|next| next.outcome().is_some())
        };
        let tries = [(); 4].map(|()| *Column::ALL.choose(&mut self.rng).unwrap());
        let column =
            tries.into_iter().find(|&column| ends(column) == Ok(false)).unwrap_or(tries[0]);
        let author = match self.room.person(seat) {
            Some(player) => Author::Visitor { player: Some(player), watch_only: false },
            None => Author::Machine(seat),
        };
        Command::Say(
            author,
            ClientMessage::Move(Move::new(game.number, game.moves.ply().into(), column)),
        )
    }

    fn anything(&mut self) -> Command {
        let (rng, current) = (&mut self.rng, &self.room.game);
        let mut near = |right: u32| match rng.random_range(0..12) {
            0 => right.wrapping_sub(1),
            1 => right + 1,
            2 => *[0, 256, u32::MAX].choose(rng).unwrap(),
            _ => right,
        };
        let (game, ply, takebacks) =
            (near(current.number), near(current.moves.ply().into()), near(current.takebacks));
        let offer =
            build!(OfferRef { game, kind: *OfferKind::KNOWN.choose(rng).unwrap(), ply: Some(ply) });
        let column = *Column::ALL.choose(rng).unwrap();
        let message = match rng.random_range(0..40) {
            0..4 => ClientMessage::Sit,
            4 => ClientMessage::Stand,
            5 => ClientMessage::FreeSeat,
            6 => ClientMessage::CloseRoom,
            7 => ClientMessage::Resign { game },
            8 => ClientMessage::Restart { game },
            9..12 => ClientMessage::Claim { game },
            12..18 => ClientMessage::Rematch { game },
            18..25 => ClientMessage::Offer(offer),
            25..31 => ClientMessage::Accept(offer),
            31..33 => ClientMessage::Decline(offer),
            33..35 => ClientMessage::Withdraw(offer),
            35 if rng.random_ratio(1, 10) => return Command::Forget(*PEOPLE.choose(rng).unwrap()),
            _ => {
                ClientMessage::Move(build!(Move { game, ply, column, takebacks: Some(takebacks) }))
            }
        };
        let author = match rng.random_range(0..10) {
            0 if self.room.seats[1].and_then(Sitter::level).is_some() => Author::Machine(Seat::Two),
            1 => Author::Visitor { player: None, watch_only: false },
            _ => Author::Visitor {
                player: PEOPLE.choose(rng).copied(),
                watch_only: rng.random_ratio(1, 8),
            },
        };
        Command::Say(author, message)
    }

    fn run(&mut self, command: Command) -> Result<(), ErrorCode> {
        self.history.push(command.clone());
        let (next, event) = match self.room.apply(&command, &self.moment)? {
            Outcome::Same | Outcome::Closed => return Ok(()),
            Outcome::Retimed(next) => {
                self.room = next;
                return Ok(());
            }
            Outcome::Next(next, event) => (next, event),
        };
        if let Command::Say(Author::Visitor { player, .. }, message) = &command {
            assert!(
                self.room.seats_of(*player).contains(&true) || *message == ClientMessage::Sit,
                "a spectator changed the room"
            );
        }
        assert_eq!(next.seq, self.room.seq + 1);
        assert!(
            !self.room.started || next.seats == self.room.seats,
            "seats changed hands after the first disc"
        );

        let (save, finished) = queries::step(ids::RoomId(1), &self.room, &next, event);
        if let Some(game) = finished {
            assert_eq!(self.results.insert(game.id, game.ending), None, "a game had two results");
        }
        self.stored = save.snapshot;
        assert_eq!(
            serde_json::from_str::<Room>(&self.stored).unwrap(),
            next,
            "a reload would change the room"
        );
        match event {
            Event::Moved { seat, column, row } => {
                assert!(self.client.apply(&next.moved(seat, column, row, &self.moment)))
            }
            _ => self.client = view(&next, &self.moment),
        }
        assert_eq!(self.client, view(&next, &self.moment));
        self.room = next;
        Ok(())
    }

    pub fn check(&self) {
        let (room, game) = (&self.room, &self.room.game);
        let position = Position::from_moves(game.moves.as_str()).expect("a legal board");
        assert_eq!(position, game.moves.position());
        let by_discs =
            game.ending.filter(|ending| matches!(ending.reason, Reason::Line | Reason::FullBoard));
        assert_eq!(by_discs, Ending::on(position, game.starter));
        assert_eq!(self.results.get(&room.game_id()), game.ending.as_ref());
        assert!(room.mode != Mode::Ai || game.starter == Seat::One);

        let mut tally = Tally::default();
        self.results.values().for_each(|ending| tally.count(&ending.result(Mode::Local, position)));
        assert_eq!(room.tally, tally);

        // Only the clocks move between messages.
        let mut now = view(room, &self.moment);
        let time = std::mem::replace(&mut now.game.time, self.client.game.time);
        assert_eq!(self.client, now);
        if let Some((clock, time)) = room.clock.zip(time) {
            // A clock that went below zero would wrap round to far above this.
            let most = (clock.initial_s + clock.increment_s * (21 + game.takebacks)) * 1000;
            assert!(time.remaining_ms.iter().all(|&ms| ms <= most), "{time:?}");
            if let Some(Ending { winner: Some(winner), reason: Reason::Timeout }) = game.ending {
                assert_eq!(time.remaining_ms[winner.other().index()], 0);
            }
        }
    }
}

#[test]
fn random_steps_break_no_invariant() {
    use std::collections::BTreeSet;

    use rand::{SeedableRng, rngs::StdRng};

    const ROOMS: u64 = 400;
    const STEPS_A_ROOM: usize = 400;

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
    assert!(refusals.len() >= 18, "{refusals:?}");
}
