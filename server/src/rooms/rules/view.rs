//! A room as the protocol shows it.

use cuatro_protocol::{
    Column, GameResult, PROTOCOL, Player, Seat,
    api::{LiveRoom, MyRoom},
    build,
    room::{self, Moved, State},
};

use super::{Moment, Room, Sitter};
use crate::{
    base::{ids::PlayerId, names::Names},
    net::address::Site,
};

const MACHINE: &str = "Machine";

/// What makes one connection's `state` differ from another's.
#[derive(Clone, PartialEq, Eq)]
pub struct Viewpoint {
    pub seats: [bool; 2],
    pub watch_only: bool,
    pub site: Site,
}

pub fn players(sitters: [Sitter; 2], names: &Names) -> [Player; 2] {
    sitters.map(|sitter| player(sitter, names))
}

fn player(sitter: Sitter, names: &Names) -> Player {
    let name = match sitter {
        Sitter::Machine(_) => MACHINE,
        Sitter::Person(id) => {
            names.iter().find(|(each, _)| *each == id).map_or("", |(_, name)| name)
        }
    };
    build!(Player { name: name.to_owned(), level: sitter.level() })
}

fn listed(seats: [bool; 2]) -> Vec<Seat> {
    Seat::BOTH.into_iter().filter(|seat| seats[seat.index()]).collect()
}

impl Room {
    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        Seat::BOTH.into_iter().filter_map(|seat| self.person(seat))
    }

    pub fn players(&self, names: &Names) -> [Option<Player>; 2] {
        self.seats.map(|sitter| Some(player(sitter?, names)))
    }

    fn result(&self) -> Option<GameResult> {
        Some(self.game.ending?.result(self.mode, self.game.moves.position()))
    }

    pub fn state(&self, names: &Names, from: &Viewpoint, build: &str, moment: &Moment) -> State {
        // The invitation is no secret from those who hold a seat.
        let watch_only = from.watch_only && from.seats == [false; 2];
        let code = if watch_only { self.watch_code } else { self.code };
        let game = &self.game;
        build!(State {
            protocol: PROTOCOL,
            seq: self.seq,
            code,
            url: from.site.room(code),
            mode: self.mode,
            you: listed(from.seats),
            players: self.players(names),
            game: build!(room::Game {
                id: self.game_id(),
                number: game.number,
                starter: game.starter,
                moves: game.moves.as_str().to_owned(),
                turn: self.turn(),
                result: self.result(),
                takebacks: game.takebacks,
                given: game.given,
                offers: game.offers.waiting.clone(),
                time: self.time(moment),
            }),
            watch_code: self.watch_code,
            watch_url: from.site.room(self.watch_code),
            watch_only,
            reachable: from.site.reachable,
            listed: self.listed,
            quick: self.quick,
            started: self.started,
            clock: self.clock,
            tally: self.tally,
            build: build.to_owned(),
        })
    }

    /// The move that led to this room.
    pub fn moved(&self, seat: Seat, column: Column, row: u8, moment: &Moment) -> Moved {
        build!(Moved {
            seq: self.seq,
            game: self.game.number,
            ply: self.game.moves.ply() - 1,
            seat,
            column,
            row,
            turn: self.turn(),
            result: self.result(),
            time: self.time(moment),
        })
    }

    /// Its line on the live list, while it is listed and a game is under way.
    pub fn live(&self, names: &Names, spectators: u32) -> Option<LiveRoom> {
        let [Some(one), Some(two)] = self.seats else { return None };
        (self.listed && self.started && self.game.ending.is_none()).then(|| {
            build!(LiveRoom {
                code: self.code,
                players: players([one, two], names),
                starter: self.game.starter,
                moves: self.game.moves.as_str().to_owned(),
                clock: self.clock,
                spectators,
            })
        })
    }

    /// Its line in one player's games.
    pub fn as_seen_by(&self, player: PlayerId, names: &Names) -> MyRoom {
        let seats = self.seats_of(Some(player));
        build!(MyRoom {
            code: self.code,
            mode: self.mode,
            you: listed(seats),
            players: self.players(names),
            starter: self.game.starter,
            moves: self.game.moves.as_str().to_owned(),
            your_turn: self.turn().is_some_and(|seat| seats[seat.index()]),
            clock: self.clock,
            updated_ms: self.updated_ms,
        })
    }
}
