//! The simulation's random rooms and commands.

use cuatro_protocol::{
    Clock, Code, Column, Reason, Seat,
    room::{ClientMessage, Move, OfferKind, OfferRef},
};
use rand::{Rng, seq::IndexedRandom};

use super::super::*;
use crate::base::board::{Ending, to_engine};

pub const PEOPLE: [PlayerId; 3] = [PlayerId(1), PlayerId(2), PlayerId(3)];

pub fn one_of<T: Copy>(rng: &mut impl Rng, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

pub fn room(rng: &mut impl Rng) -> Room {
    let [player, rival, _] = PEOPLE;
    let players = [player, rival];
    let clock = Clock::new(one_of(rng, &[5, 60, 600]), one_of(rng, &[0, 2, 30]));
    let board = one_of(rng, cuatro_protocol::Board::ALL);
    let (machine, given) = (Machine::Easy, Moves::on(board, "445".to_owned()).unwrap());
    let origin = match rng.random_range(0..16) {
        0 => Origin::Level { player, machine },
        1 => Origin::OneScreen { player, board },
        2 => Origin::Practice { player, seat: one_of(rng, &Seat::BOTH), machine, given },
        3 => Origin::Sparring {
            player,
            settings: Sparring { board, ..Sparring::default() }.with(sparring(rng)),
        },
        4 => Origin::Exhibition,
        5..8 => Origin::Quick { players, clock, board, rated: rng.random_ratio(1, 4) },
        8..11 => Origin::Tournament(Box::new(TournamentGame {
            players,
            names: ["A", "B"].map(String::from),
            paused: false,
            ruling: None,
            clock: Some(clock),
            given: if rng.random() { given } else { Moves::empty(board) },
            arrangement: Arrangement { by: Code::default(), game: 1 },
        })),
        _ => {
            use TimeControl::{DaysPerMove, Unlimited, UnlimitedWithEarlyDisc};
            let unlimited = one_of(rng, &[Unlimited, UnlimitedWithEarlyDisc]);
            let terms = Terms {
                time: one_of(rng, &[unlimited, TimeControl::Clock(clock), DaysPerMove(1)]),
                listed: rng.random(),
                board,
                stakes: Stakes::of(rng.random(), rng.random_ratio(1, 6)),
                first: one_of(rng, &[First::Me, First::Rival, First::Random]),
            };
            if rng.random_ratio(1, 3) {
                Origin::challenge(player, rival, terms)
            } else {
                Origin::invitation(player, terms)
            }
        }
    };
    let [code, watch_code] = [(); 2].map(|()| Code::draw(|below| rng.random_range(0..below)));
    Room::new(origin, RoomSeed { code, watch_code, secret: rng.random(), wall: 0 })
}

fn sparring(rng: &mut impl Rng) -> SparringChoice {
    SparringChoice {
        adapts: rng.random(),
        strength: one_of(rng, &[None, Some(1), Some(10)]),
        first: one_of(rng, &[None, Some(First::Me), Some(First::Rival), Some(First::Random)]),
    }
}

/// Seldom a winning one, so that boards fill up.
pub fn sound_move(rng: &mut impl Rng, room: &Room) -> Command {
    let (game, seat) = (&room.game, room.game.side_to_move());
    let ends =
        |column| game.moves.position().play(to_engine(column)).map(|next| next.outcome().is_some());
    let columns: Vec<_> = room.board().each_column().collect();
    let tries = [(); 4].map(|()| one_of(rng, &columns));
    let column = tries.into_iter().find(|&column| ends(column) == Ok(false)).unwrap_or(tries[0]);
    let author = match room.person(seat) {
        Some(player) => Author::Visitor { player: Some(player), watch_only: false },
        None => Author::Machine(seat),
    };
    let disc = Move::new(game.number, game.moves.ply().into(), column);
    Command::Say(author, ClientMessage::Move(disc))
}

fn order(rng: &mut impl Rng) -> Command {
    match rng.random_range(0..4) {
        0 => Command::Forget(one_of(rng, &PEOPLE)),
        1 => Command::Spar(sparring(rng)),
        2 => match one_of(rng, &[None, Some(Seat::One), Some(Seat::Two)]) {
            Some(loser) => {
                let reason = one_of(rng, &[Reason::Forfeit, Reason::Ruling]);
                Command::Adjudicate(Ending::lost_by(loser, reason))
            }
            None => Command::CallOff,
        },
        _ => Command::Assign {
            players: [(); 2].map(|()| one_of(rng, &PEOPLE)),
            names: ["A", "C"].map(String::from),
            paused: false,
        },
    }
}

pub fn anything(rng: &mut impl Rng, room: &Room) -> Command {
    let current = &room.game;
    let mut near = |right: u32| match rng.random_range(0..12) {
        0 => right.wrapping_sub(1),
        1 => right + 1,
        2 => one_of(rng, &[0, 256, u32::MAX]),
        _ => right,
    };
    let (game, ply, takebacks) =
        (near(current.number), near(current.moves.ply().into()), near(current.takebacks));
    let offer = OfferRef { game, kind: one_of(rng, OfferKind::KNOWN), ply: Some(ply) };
    let column = one_of(rng, &Column::ALL);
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
        35 if rng.random_ratio(1, 3) => return order(rng),
        _ => ClientMessage::Move(Move { game, ply, column, takebacks: Some(takebacks) }),
    };
    let author = match rng.random_range(0..10) {
        0 if room.seats()[1].and_then(Sitter::machine).is_some() => Author::Machine(Seat::Two),
        1 => Author::Visitor { player: None, watch_only: false },
        _ => Author::Visitor {
            player: Some(one_of(rng, &PEOPLE)),
            watch_only: rng.random_ratio(1, 8),
        },
    };
    Command::Say(author, message)
}
