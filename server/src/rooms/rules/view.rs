//! A room as the protocol shows it.

use cuatro_protocol::{
    self as wire, Column, GameResult, Mode, PROTOCOL, Player, Seat, Start,
    api::{LiveRoom, MyRoom},
    room::{self, Moved, State},
};
use serde::{Deserialize, Serialize};

use super::{
    Author, First, Machine, Moment, Origin, Room, Sitter,
    allowed::Allowed,
    offers::Proposal,
    origin::{Consent, NoShow},
};
use crate::{
    base::ids::PlayerId,
    net::address::Site,
    players::{People, Place},
};

const MACHINE: &str = "Machine";

/// What makes one connection's `state` differ from another's.
#[derive(Clone, PartialEq, Eq)]
pub struct Viewpoint {
    pub seats: [bool; 2],
    /// Who is behind the connection, if that makes a difference: see [`Room::distinguishes`].
    pub player: Option<PlayerId>,
    pub watch_only: bool,
    pub site: Site,
}

/// The part of `state` that can change with no stored change. When it does, clients must be told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DerivedState {
    allowed: [Allowed; 2],
    counting: bool,
    held: bool,
}

/// What a room is waiting for a player to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Move,
    AnswerToChallenge,
    AnswerToRematch,
    /// A draw or a takeback, offered during the rival's turn.
    AnswerToOffer,
}

/// One seat as `viewer` sees it. It is nameless if its player has deleted their data.
pub fn player(sitter: Sitter, people: &People, viewer: Option<PlayerId>, place: Place) -> Player {
    match sitter {
        Sitter::Machine(machine) => Player {
            name: MACHINE.to_owned(),
            level: Some(machine.level()),
            strength: Machine::strength(machine).map(u32::from),
            bot: false,
            id: None,
        },
        Sitter::Person(id) => match people.seen(id, viewer, place) {
            Some(seen) => Player {
                name: seen.name,
                id: Some(seen.id),
                bot: id.is_bot(),
                level: None,
                strength: None,
            },
            None => Player::default(),
        },
    }
}

fn listed(seats: [bool; 2]) -> Vec<Seat> {
    Seat::BOTH.into_iter().filter(|seat| seats[seat.index()]).collect()
}

impl Room {
    /// Everyone whose name the room shows.
    pub fn people(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.expected().into_iter().flatten()
    }

    /// Decides under what name the player in this seat appears.
    pub fn place(&self, seat: Seat) -> Place<'_> {
        (self.origin.tournament()).map_or(Place::Game, |game| {
            Place::Tournament(game.arrangement.by, &game.names[seat.index()])
        })
    }

    pub fn players(&self, people: &People, viewer: Option<PlayerId>) -> [Option<Player>; 2] {
        Seat::BOTH
            .map(|seat| Some(player(self.seats()[seat.index()]?, people, viewer, self.place(seat))))
    }

    /// The player to whom a challenge was sent, whether they have sat down or not.
    pub fn challenged(&self, people: &People, viewer: Option<PlayerId>) -> Option<Player> {
        self.origin.rival().map(|rival| player(Sitter::Person(rival), people, viewer, Place::Game))
    }

    /// Whether this player may send anything that a stranger may not. All other connections can
    /// share one `state`.
    pub fn distinguishes(&self, player: PlayerId) -> bool {
        self.people().any(|person| person == player)
            || (!self.is_full() && self.origin.rival().is_none())
    }

    /// Whom the room is waiting for, in a game between two people.
    pub fn awaits(&self) -> Option<(PlayerId, Awaited)> {
        if self.mode() != Mode::Online {
            None
        } else if !self.is_full() {
            Some((self.origin.rival()?, Awaited::AnswerToChallenge))
        } else if let Some(seat) = self.turn() {
            Some((self.person(seat)?, Awaited::Move))
        } else {
            let asker = self.game.offers.asker(Proposal::Rematch)?;
            Some((self.person(asker.other())?, Awaited::AnswerToRematch))
        }
    }

    /// What the room is waiting for this player to do. It may wait for both at once.
    pub fn awaits_from(&self, player: PlayerId) -> Option<Awaited> {
        match self.awaits()? {
            (awaited, what) if awaited == player => Some(what),
            _ => self.offer_to(player).map(|_| Awaited::AnswerToOffer),
        }
    }

    pub fn result(&self) -> Option<GameResult> {
        let result = self.game.ending?.result(self.mode(), self.game.moves.position());
        self.ruling().or(Some(GameResult { cause: self.game.cause, ..result }))
    }

    fn shown_offers(&self) -> Vec<room::Offer> {
        let offers = self.game.offers.waiting.iter();
        offers.map(|offer| room::Offer::new(offer.kind.kind(), offer.seat)).collect()
    }

    pub fn derived_state(&self, moment: &Moment) -> DerivedState {
        let allowed = Seat::BOTH.map(|seat| match self.person(seat) {
            None => Allowed::default(),
            player => self.allowed(Author::Visitor { player, watch_only: false }, moment),
        });
        DerivedState {
            allowed,
            counting: self.timed().is_some(),
            held: self.held_for(moment).is_some(),
        }
    }

    pub fn state(&self, people: &People, from: &Viewpoint, build: &str, moment: &Moment) -> State {
        // Someone who holds a seat may see the invitation, even if they came by the watch-only code.
        let watch_only = from.watch_only && from.seats == [false; 2];
        let code = if watch_only { self.watch_code } else { self.code };
        let allowed =
            self.allowed(Author::Visitor { player: from.player, watch_only }, moment).shown();
        let rival = self.challenged(people, from.player);
        State {
            protocol: PROTOCOL,
            seq: self.seq,
            code,
            url: from.site.room(code),
            mode: self.mode(),
            you: listed(from.seats),
            players: self.players(people, from.player),
            game: self.shown_game(moment),
            watch_code: self.watch_code,
            watch_url: from.site.room(self.watch_code),
            watch_only,
            reachable: from.site.reachable,
            listed: self.listed(),
            quick: matches!(self.origin, Origin::Quick { .. }),
            started: self.started,
            clock: self.clock(),
            tally: self.tally,
            build: build.to_owned(),
            actions: allowed.actions,
            offerable: allowed.offerable,
            origin: self.shown_origin(),
            rules: self.shown_rules(),
            start: match self.game.given {
                0 => Start::Empty,
                _ if self.has_fair_start() => Start::Fair,
                _ => Start::Position,
            },
            rated: self.rated(),
            days_per_move: self.days_per_move(),
            rival: rival.as_ref().and_then(|rival| rival.id.clone()),
            rival_name: rival.map(|rival| rival.name),
            rival_bot: self.origin.rival().is_some_and(PlayerId::is_bot),
            // A tournament's code lets anyone enter it, so spectators are not given it.
            tournament: self.arrangement().filter(|_| from.seats != [false; 2]).map(|it| it.by),
            sparring: self.shown_sparring(),
            board: self.board(),
        }
    }

    fn shown_game(&self, moment: &Moment) -> room::Game {
        let game = &self.game;
        room::Game {
            id: self.game_id(),
            number: game.number,
            starter: game.starter,
            moves: game.moves.as_str().to_owned(),
            turn: self.turn(),
            result: self.result(),
            takebacks: game.takebacks,
            given: game.given,
            offers: self.shown_offers(),
            ended_offer: self.ended_offer(),
            time: self.time(moment),
        }
    }

    fn shown_origin(&self) -> wire::Origin {
        match self.origin {
            Origin::Invitation { .. } => wire::Origin::Invitation,
            Origin::Challenge { .. } => wire::Origin::Challenge,
            Origin::Quick { .. } => wire::Origin::Quick,
            Origin::Tournament(_) => wire::Origin::Tournament,
            _ => wire::Origin::Solo,
        }
    }

    fn shown_rules(&self) -> wire::Rules {
        let rules = self.rules();
        let consent = |consent| match consent {
            Consent::Never => wire::Consent::Never,
            Consent::Agreed => wire::Consent::Agreed,
            Consent::Free => wire::Consent::Free,
        };
        wire::Rules {
            takebacks: consent(rules.takebacks),
            rematch: consent(rules.rematch),
            hints: rules.hints,
            no_show: match rules.no_show {
                NoShow::Abort => wire::NoShow::Abort,
                NoShow::Forfeit => wire::NoShow::Forfeit,
            },
        }
    }

    fn shown_sparring(&self) -> Option<wire::Sparring> {
        let Origin::Sparring { settings: sparring, .. } = self.origin else { return None };
        Some(wire::Sparring {
            strength: sparring.strength.into(),
            adapts: sparring.adapts,
            first: match sparring.first {
                First::Me => wire::First::Me,
                First::Rival => wire::First::Rival,
                First::Random => wire::First::Random,
            },
        })
    }

    /// The move that led to this room, for clients who were last `told` that state. Brings
    /// `told` up to date.
    pub fn moved(
        &self,
        (seat, column, row): (Seat, Column, u8),
        told: &mut DerivedState,
        moment: &Moment,
    ) -> Moved {
        let before = std::mem::replace(told, self.derived_state(moment));
        let news = |state: &DerivedState| state.allowed.map(Allowed::apart_from_moving);
        Moved {
            seq: self.seq,
            game: self.game.number,
            ply: self.game.moves.ply() - 1,
            seat,
            column,
            row,
            turn: self.turn(),
            result: self.result(),
            time: self.time(moment),
            offers: self.shown_offers(),
            allowed: (news(told) != news(&before))
                .then(|| Box::new(told.allowed.map(Allowed::shown))),
        }
    }

    /// Its line on the live list, while it is listed and a game is under way.
    pub fn live(&self, people: &People, spectators: u32) -> Option<LiveRoom> {
        let [Some(one), Some(two)] = self.players(people, None) else { return None };
        let is_public = |player| people.seen(player, None, Place::PublicList).is_some();
        self.people().all(is_public).then_some(())?;
        (self.listed() && self.started && self.game.ending.is_none()).then(|| LiveRoom {
            code: self.code,
            players: [one, two],
            starter: self.game.starter,
            moves: self.game.moves.as_str().to_owned(),
            clock: self.clock(),
            spectators,
            board: self.board(),
            given: self.game.given,
        })
    }

    /// Its line in one player's games.
    pub fn as_seen_by(&self, player: PlayerId, people: &People) -> MyRoom {
        let seats = self.seats_of(Some(player));
        MyRoom {
            code: self.code,
            mode: self.mode(),
            you: listed(seats),
            players: self.players(people, Some(player)),
            starter: self.game.starter,
            moves: self.game.moves.as_str().to_owned(),
            your_turn: self.turn().is_some_and(|seat| seats[seat.index()]),
            clock: self.clock(),
            updated_ms: self.updated_ms,
            given: self.game.given,
            rated: self.rated(),
            days_per_move: self.days_per_move(),
            board: self.board(),
            deadline_ms: self.game.due_ms,
            origin: self.shown_origin(),
        }
    }
}
