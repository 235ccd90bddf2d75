//! A tournament as its clients are told of it.

use cuatro_protocol::tournament::{
    self as wire, BracketPairing, BracketRound, Contestant, EntrantState, Points, ResultMark,
    Standing, TournamentGame, TournamentGames, TournamentSummary, Waiting, You,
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
    /// What everyone is told. The fields that depend on who asks are left empty.
    pub fn view(&self, table: &Table, page: Page, moment: &Moment) -> wire::Tournament {
        let skipped = page.after.unwrap_or(0) as usize;
        let shown = table.order.iter().skip(skipped).take(page.limit);
        let end = skipped.saturating_add(page.limit);
        let until = |at: Millis| match self.phase {
            Phase::Paused { since } => at.saturating_sub(since),
            _ => at.saturating_sub(moment.now),
        };
        let next_in_ms = match self.phase {
            Phase::Open => self.settings.starts_ms.map(|at| at.saturating_sub(moment.wall)),
            _ => self.next_round_at.map(until),
        };
        wire::Tournament {
            code: self.code,
            name: self.name.clone(),
            seq: self.seq,
            status: self.status(),
            finishing: self.finishing,
            ending: self.ending,
            winner: self.winner(table).map(|id| id.0),
            settings: self.settings.view(),
            round: self.round,
            rounds: self.rounds(table, moment),
            next_in_ms,
            ends_in_ms: self.ends_at.map(until),
            can_enter: self.admits().is_ok(),
            entrants: table.order.len() as u32,
            playing: self.pairings.current().iter().filter(|pairing| pairing.open).count() as u32,
            standings: shown.map(|&id| self.recent_standing(table, id, moment)).collect(),
            next: (end < table.order.len()).then(|| end.to_string()),
            boards: self.boards(table),
            bracket: self.bracket(),
            host: false,
            you: None,
            passed_on: false,
            title_id: String::new(),
            url: String::new(),
            reachable: false,
        }
    }

    fn rounds(&self, table: &Table, moment: &Moment) -> Option<u32> {
        match self.settings.format {
            Format::Arena { .. } => None,
            Format::Knockout => Some(self.knockout_rounds()),
            Format::Swiss { .. } if self.phase == Phase::Finished => Some(self.round),
            Format::Swiss { rounds } if self.entrants.len() < 2 => Some(rounds),
            Format::Swiss { .. } => Some(self.swiss_rounds(&table.records, moment)),
        }
    }

    /// For lists, with the part that `of` has in it. It does not know who is connected.
    pub fn summary(&self, of: Option<PlayerId>) -> TournamentSummary {
        let moment =
            Moment { now: self.clock_ms, wall: self.active_ms, presence: &|_| Presence::Away };
        let entrant = of.and_then(|player| self.entrant_of(player));
        let you = entrant.map(|id| self.standing(&self.table(), id, &moment));
        TournamentSummary {
            code: self.code,
            name: self.name.clone(),
            status: self.status(),
            settings: self.settings.view(),
            created_ms: self.created_ms,
            entrants: self.entrants.iter().filter(|entrant| entrant.is_listed()).count() as u32,
            host: of.is_some() && of == self.host,
            you: of.zip(you).map(|(player, you)| Standing {
                id: player.to_string(),
                offline: false,
                ..you
            }),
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
        let state = self.state(table, id, moment);
        let is_away = || entrant.player.is_none_or(|it| (moment.presence)(it) == Presence::Away);
        Standing {
            // It depends on who is looking, and `Onlooker` fills it in.
            id: String::new(),
            entrant: id.0,
            name: entrant.name.clone(),
            bot: entrant.player.is_some_and(PlayerId::is_bot),
            rank: table.ranks[id.index()],
            tied: table.is_tied(id),
            points: Points::from_halves(record.score),
            buchholz: is_swiss.then(|| Points::from_halves(record.buchholz)),
            sonneborn_berger: is_swiss.then(|| Points::from_quarters(record.sonneborn_berger)),
            results: record.marks.clone(),
            state,
            offline: state == EntrantState::Playing && is_away(),
        }
    }

    fn last_pairing(&self, table: &Table, id: EntrantId) -> Option<&Pairing> {
        table.records[id].last_pairing.map(|index| &self.pairings[index])
    }

    fn state(&self, table: &Table, id: EntrantId, moment: &Moment) -> EntrantState {
        let last = self.last_pairing(table, id);
        match self.entrant(id).status {
            Status::Removed => EntrantState::Removed,
            Status::Left | Status::Vacant => EntrantState::Left,
            _ if last.is_some_and(|pairing| pairing.open) => EntrantState::Playing,
            _ if self.elimination(id, last).is_some() => EntrantState::Out,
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
                self.awaited(standing.results.last(), last, moment)
            }
            _ => None,
        };
        let (leg, out) = (leg.map(|leg| leg as u32 + 1), self.elimination(id, last));
        You { standing, room, leg, waiting, out }
    }

    fn awaited(
        &self,
        mark: Option<&ResultMark>,
        last: Option<&Pairing>,
        moment: &Moment,
    ) -> Option<Waiting> {
        let has_bye =
            mark == Some(&ResultMark::Bye) && last.is_some_and(|it| it.round == self.round);
        Some(match (self.phase, self.settings.format) {
            (Phase::Open, _) => Waiting::Start,
            (Phase::Paused { .. }, _) => Waiting::Resume,
            (Phase::Finished | Phase::Deleted, _) => return None,
            (_, Format::Arena { .. }) if self.arena_is_closing(moment) => Waiting::End,
            (_, Format::Arena { .. }) => Waiting::Rival,
            _ if self.finishing => Waiting::End,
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
            number: number.public(),
            round: pairing.round,
            players: pairing.seated(number.leg())?.map(|id| self.contestant(id)),
            room: game.room.filter(|_| game.outcome.is_none()),
            id: game.id.clone().filter(|_| game.outcome.is_some_and(Outcome::was_played)),
            outcome: game.outcome.map(Outcome::view),
            corrected: game.corrected,
            original: game.original.map(Outcome::view),
        })
    }

    fn boards(&self, table: &Table) -> Vec<TournamentGame> {
        let live =
            self.current_games().filter(|(_, game)| game.outcome.is_none() && game.room.is_some());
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
            page.after.is_none_or(|after| number.public() < after)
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
