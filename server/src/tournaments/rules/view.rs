//! A tournament as its clients are told of it.

use cuatro_protocol::tournament::{
    self as wire, BracketPairing, BracketRound, Contestant, EntrantState, Points, Standing,
    TournamentGame, TournamentGames, TournamentSummary, Waiting, You,
};
use serde::{Deserialize, Serialize};

use super::{
    EntrantId, GameNumber, Moment, Phase, Presence, Table, Tournament,
    entrants::Status,
    pairing::{Outcome, Pairing},
    settings::Format,
};
use crate::base::{ids::PlayerId, time::Millis};

const MAX_BOARDS: usize = 12;
const MAX_BRACKET_PAIRINGS: usize = 16;
const ARENA_RESULTS_SHOWN: usize = 10;

/// Which part of a list is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Page {
    /// The `next` of the page before.
    pub after: Option<u32>,
    pub limit: usize,
}

impl Page {
    pub const ALL: Self = Self { after: None, limit: usize::MAX };
}

impl Tournament {
    /// What everyone is told. `url`, `you` and `host` depend on who asks, and are left empty.
    pub fn view(&self, table: &Table, page: Page, moment: &Moment) -> wire::Tournament {
        let skipped = page.after.unwrap_or(0) as usize;
        let shown = table.order.iter().skip(skipped).take(page.limit);
        let end = skipped.saturating_add(page.limit);
        let until = |at: Millis| match self.phase {
            Phase::Paused { since } => at.saturating_sub(since),
            _ => at.saturating_sub(moment.now),
        };
        let next_at =
            if self.phase == Phase::Open { self.settings.starts_ms } else { self.next_round_at };
        wire::Tournament {
            code: self.code,
            name: self.name.clone(),
            seq: self.seq,
            status: self.status(),
            settings: self.settings.view(),
            round: self.round,
            rounds: self.rounds(moment),
            next_in_ms: next_at.map(until),
            ends_in_ms: self.ends_at.map(until),
            can_enter: self.admits().is_ok(),
            entrants: table.order.len() as u32,
            playing: self.pairings.iter().filter(|pairing| pairing.open).count() as u32,
            standings: shown.map(|&id| self.recent_standing(table, id, moment)).collect(),
            next: (end < table.order.len()).then(|| end.to_string()),
            boards: self.boards(table),
            bracket: self.bracket(),
            host: false,
            you: None,
            url: String::new(),
            reachable: false,
        }
    }

    fn rounds(&self, moment: &Moment) -> Option<u32> {
        match self.settings.format {
            Format::Arena { .. } => None,
            Format::Knockout => Some(self.knockout_rounds()),
            Format::Swiss { .. } if self.phase == Phase::Finished => Some(self.round),
            Format::Swiss { rounds } if self.entrants.len() < 2 => Some(rounds),
            Format::Swiss { .. } => Some(self.swiss_rounds(moment)),
        }
    }

    /// For lists, with the part that `of` has in it. It does not know who is connected.
    pub fn summary(&self, of: Option<PlayerId>) -> TournamentSummary {
        let moment = Moment { now: self.created_ms, presence: &|_| Presence::Away };
        let entrant = of.and_then(|player| self.entrant_of(player));
        TournamentSummary {
            code: self.code,
            name: self.name.clone(),
            status: self.status(),
            settings: self.settings.view(),
            created_ms: self.created_ms,
            entrants: self.entrants.iter().filter(|entrant| entrant.is_listed()).count() as u32,
            host: of.is_some() && of == self.host,
            you: entrant.map(|id| self.standing(&self.table(), id, &moment)),
        }
    }

    /// Every line of the standings, with every result.
    pub fn full_standings(&self, table: &Table, moment: &Moment) -> Vec<Standing> {
        table.order.iter().map(|&id| self.standing(table, id, moment)).collect()
    }

    fn recent_standing(&self, table: &Table, id: EntrantId, moment: &Moment) -> Standing {
        let mut standing = self.standing(table, id, moment);
        if matches!(self.settings.format, Format::Arena { .. }) {
            standing.results.drain(..standing.results.len().saturating_sub(ARENA_RESULTS_SHOWN));
        }
        standing
    }

    fn standing(&self, table: &Table, id: EntrantId, moment: &Moment) -> Standing {
        let (entrant, record) = (self.entrant(id), &table.records[id]);
        let is_swiss = matches!(self.settings.format, Format::Swiss { .. });
        Standing {
            id: entrant.player.map(|player| player.to_string()).unwrap_or_default(),
            entrant: id.0,
            name: entrant.name.clone(),
            bot: entrant.player.is_some_and(PlayerId::is_bot),
            rank: table.ranks[id.index()],
            points: Points::from_halves(record.score),
            buchholz: is_swiss.then(|| Points::from_halves(record.buchholz)),
            sonneborn_berger: is_swiss.then(|| Points::from_quarters(record.sonneborn_berger)),
            results: record.marks.clone(),
            state: self.state(table, id, moment),
        }
    }

    fn last_pairing(&self, table: &Table, id: EntrantId) -> Option<&Pairing> {
        table.records[id].last_pairing.map(|index| &self.pairings[index])
    }

    fn state(&self, table: &Table, id: EntrantId, moment: &Moment) -> EntrantState {
        let last = self.last_pairing(table, id);
        let is_out = || match last {
            Some(last) => last.round < self.round || last.winner(self.settings.games) != Some(id),
            None => !self.bracket_has_room(),
        };
        match self.entrant(id).status {
            Status::Removed => EntrantState::Removed,
            Status::Left | Status::Vacant => EntrantState::Left,
            _ if last.is_some_and(|pairing| pairing.open) => EntrantState::Playing,
            _ if self.settings.format == Format::Knockout && is_out() => EntrantState::Out,
            Status::Resting => EntrantState::Resting,
            _ if self.entrant(id).presence(moment) == Presence::Here => EntrantState::Present,
            _ => EntrantState::Away,
        }
    }

    pub fn you(&self, table: &Table, id: EntrantId, moment: &Moment) -> You {
        let standing = self.recent_standing(table, id, moment);
        let last = self.last_pairing(table, id);
        let leg = last.and_then(Pairing::live_leg);
        let room = last.zip(leg).and_then(|(pairing, leg)| pairing.games[leg].room);
        let waiting = match standing.state {
            _ if room.is_some() => None,
            _ if leg.is_some() => Some(Waiting::Room),
            EntrantState::Playing | EntrantState::Present | EntrantState::Away => {
                self.awaited(last, moment)
            }
            _ => None,
        };
        You { standing, room, leg: leg.map(|leg| leg as u32 + 1), waiting }
    }

    fn awaited(&self, last: Option<&Pairing>, moment: &Moment) -> Option<Waiting> {
        let has_bye = last.is_some_and(|it| it.round == self.round && it.bye().is_some());
        Some(match (self.phase, self.settings.format) {
            (Phase::Open, _) => Waiting::Start,
            (Phase::Paused { .. }, _) => Waiting::Resume,
            (Phase::Finished | Phase::Expired, _) => return None,
            (_, Format::Arena { .. }) if self.arena_is_closing(moment) => Waiting::End,
            (_, Format::Arena { .. }) => Waiting::Rival,
            _ if self.next_round_at.is_some_and(|at| at <= moment.now) => Waiting::Rival,
            _ if self.next_round_at.is_some() => Waiting::NextRound,
            _ if has_bye => Waiting::Bye,
            _ => Waiting::OtherGames,
        })
    }

    fn contestant(&self, id: EntrantId) -> Contestant {
        let entrant = self.entrant(id);
        let bot = entrant.player.is_some_and(|player| player.is_bot());
        Contestant { entrant: id.0, name: entrant.name.clone(), bot }
    }

    fn game_view(&self, number: GameNumber) -> Option<TournamentGame> {
        let pairing = &self.pairings[number.pairing()];
        let game = &pairing.games[number.leg()];
        Some(TournamentGame {
            number: number.0,
            round: pairing.round,
            players: pairing.seated(number.leg())?.map(|id| self.contestant(id)),
            room: game.room.filter(|_| game.outcome.is_none()),
            id: game.id.clone().filter(|_| game.outcome.is_some_and(Outcome::was_played)),
            outcome: game.outcome.map(Outcome::view),
            corrected: game.corrected,
        })
    }

    fn boards(&self, table: &Table) -> Vec<TournamentGame> {
        let live =
            self.each_game().filter(|(_, game)| game.outcome.is_none() && game.room.is_some());
        let mut live: Vec<_> = live.map(|(number, _)| number).collect();
        live.sort_by_key(|number| {
            let sides = self.pairings[number.pairing()].sides.into_iter().flatten();
            sides.map(|id| table.ranks[id.index()]).min()
        });
        live.into_iter().take(MAX_BOARDS).filter_map(|number| self.game_view(number)).collect()
    }

    /// The newest first.
    pub fn games(&self, of: Option<EntrantId>, page: Page) -> TournamentGames {
        let numbers = self.each_game().rev().map(|(number, _)| number).filter(|number| {
            page.after.is_none_or(|after| number.0 < after)
                && of.is_none_or(|id| self.pairings[number.pairing()].side_of(id).is_some())
        });
        let mut views = numbers.filter_map(|number| self.game_view(number));
        let games: Vec<_> = views.by_ref().take(page.limit).collect();
        let next = views.next().and(games.last()).map(|last| last.number.to_string());
        TournamentGames { games, next }
    }

    fn bracket(&self) -> Vec<BracketRound> {
        if self.settings.format != Format::Knockout || self.round == 0 {
            return Vec::new();
        }
        let winner = |pairing: &Pairing| pairing.winner(self.settings.games);
        let view = |pairing: &Pairing| BracketPairing {
            players: pairing.sides.map(|side| side.map(|id| self.contestant(id))),
            points: [0, 1].map(|side| Points::from_halves(pairing.score(side))),
            winner: winner(pairing).map(|id| id.0),
        };
        // A round to come shows those who have reached it.
        let coming = |round: u32, place: usize| {
            let before = self.pairings_of(round - 1);
            let through = [0, 1].map(|side| before.get(2 * place + side).and_then(winner));
            BracketPairing {
                players: through.map(|id| id.map(|id| self.contestant(id))),
                points: Default::default(),
                winner: None,
            }
        };
        let rounds = self.knockout_rounds();
        let sizes = (1..=rounds).map(|round| (round, 1 << (rounds - round)));
        let column = |(round, size): (u32, usize)| {
            let pairings = match self.pairings_of(round) {
                [] => (0..size).map(|place| coming(round, place)).collect(),
                paired => paired.iter().map(view).collect(),
            };
            BracketRound { round, pairings }
        };
        sizes.filter(|&(_, size)| size <= MAX_BRACKET_PAIRINGS).map(column).collect()
    }
}
