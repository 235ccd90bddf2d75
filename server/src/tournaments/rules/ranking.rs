//! Ranks, and the winner.

use std::cmp::Reverse;

use cuatro_protocol::tournament::{Elimination, TournamentEnding};

use super::{
    EntrantId, Tournament,
    pairing::Pairing,
    standings::{Record, Records},
};

/// The standings at one moment, from which any number of views are made.
pub struct Table {
    pub(super) records: Records,
    /// The best first.
    pub(super) order: Vec<EntrantId>,
    /// Each entrant's rank, from 1. It is 0 for an entrant who is not listed.
    pub(super) ranks: Vec<u32>,
    /// For each entrant, whether they share their rank.
    tied: Vec<bool>,
}

impl Table {
    pub(super) fn is_tied(&self, id: EntrantId) -> bool {
        self.tied[id.index()]
    }
}

/// What ranks an entrant. The fields are compared in order, and more is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    run: Run,
    score: u32,
    has_played: bool,
    buchholz: u32,
    sonneborn_berger: u32,
    wins: u32,
    was_paired: bool,
    fewer_pairings: Reverse<u32>,
}

/// How far an entrant got in a knockout. In the other formats it is the same for everyone.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    /// The tournament is over, and nobody put them out of it.
    unbeaten: bool,
    /// False for someone who forfeited without ever playing.
    took_part: bool,
    round_reached: u32,
    /// They did not go out by a forfeit.
    stayed: bool,
}

impl Tournament {
    pub fn table(&self) -> Table {
        let records = Records::of(self);
        let order = self.ranking(&records);
        let (mut ranks, mut tied) =
            (vec![0; self.entrants.len()], vec![false; self.entrants.len()]);
        let is_undecided = self.is_undecided();
        let are_level = |&one: &EntrantId, &other: &EntrantId| {
            is_undecided && self.merit(one, &records[one]) == self.merit(other, &records[other])
        };
        let mut rank = 1;
        for level in order.chunk_by(are_level) {
            level
                .iter()
                .for_each(|id| (ranks[id.index()], tied[id.index()]) = (rank, level.len() > 1));
            rank += level.len() as u32;
        }
        Table { records, order, ranks, tied }
    }

    /// The listed entrants, the best first. Those who are level are in order of entry.
    pub(super) fn ranking(&self, records: &Records) -> Vec<EntrantId> {
        let listed = self.each_entrant().filter(|(_, entrant)| entrant.is_listed());
        let mut order: Vec<_> = listed.map(|(id, _)| id).collect();
        order.sort_by_cached_key(|&id| Reverse(self.merit(id, &records[id])));
        order
    }

    /// There is no winner if the owner closed the tournament, or if the leader has no points.
    pub(super) fn winner(&self, table: &Table) -> Option<EntrantId> {
        self.ending.filter(|&ending| ending != TournamentEnding::ClosedByOwner)?;
        let first = *table.order.first()?;
        let record = &table.records[first];
        let is_unbeaten = !self.is_knockout() || self.run(first, record).unbeaten;
        (!table.is_tied(first) && record.score > 0 && is_unbeaten).then_some(first)
    }

    /// Whether it ended early, or with a final that nobody won. The order of entry then breaks no tie.
    fn is_undecided(&self) -> bool {
        let has_no_winner = |last: &Pairing| last.winner(self.settings.games).is_none();
        self.ending.is_some_and(|ending| {
            ending != TournamentEnding::Completed
                || (self.is_knockout() && self.pairings.last().is_some_and(has_no_winner))
        })
    }

    fn merit(&self, id: EntrantId, record: &Record) -> Merit {
        let run = self.run(id, record);
        if run.unbeaten {
            // Those who are still in share a rank, since only more games could have separated them.
            return Merit { run: Run { unbeaten: true, ..Run::default() }, ..Merit::default() };
        }
        Merit {
            run,
            score: record.score,
            has_played: record.has_played,
            buchholz: record.buchholz,
            sonneborn_berger: record.sonneborn_berger,
            wins: record.wins,
            was_paired: record.pairings > 0,
            fewer_pairings: Reverse(record.pairings),
        }
    }

    fn run(&self, id: EntrantId, record: &Record) -> Run {
        let Some(index) = record.last_pairing.filter(|_| self.is_knockout()) else {
            return Run::default();
        };
        let last = &self.pairings[index];
        let out = self.elimination(id, Some(last));
        let stayed = out != Some(Elimination::Forfeit);
        Run {
            unbeaten: self.ending.is_some() && out.is_none(),
            took_part: stayed || record.has_played,
            round_reached: last.round + u32::from(last.winner(self.settings.games) == Some(id)),
            stayed,
        }
    }
}
