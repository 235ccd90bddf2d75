//! Scores, tie-breaks and ranks. They are worked out from the pairings and never stored, so they
//! cannot disagree with the results. Scores are counted in half points.

use std::{cmp::Reverse, ops::Index};

use cuatro_protocol::{Seat, tournament::ResultMark};

use super::{
    EntrantId, Tournament,
    pairing::{Pairing, WIN},
    settings::Format,
};

/// What one entrant has done so far.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub score: u32,
    pub marks: Vec<ResultMark>,
    /// In the order met.
    pub rivals: Vec<EntrantId>,
    pub had_bye: bool,
    /// In half points.
    pub buchholz: u32,
    /// In quarter points.
    pub sonneborn_berger: u32,
    /// Their latest pairing's index.
    pub last_pairing: Option<usize>,
    /// The last round that `marks` accounts for.
    round: u32,
    /// Games started, less games not started.
    pub starts: i32,
    started_last: bool,
    wins: u32,
}

/// Every entrant's record.
pub(super) struct Records(Vec<Record>);

impl Index<EntrantId> for Records {
    type Output = Record;

    fn index(&self, id: EntrantId) -> &Record {
        &self.0[id.index()]
    }
}

/// The standings at one moment, from which any number of views are made.
pub struct Table {
    pub(super) records: Records,
    /// The best first.
    pub(super) order: Vec<EntrantId>,
    /// By entrant, from 1; 0 for one who is not listed.
    pub(super) ranks: Vec<u32>,
}

impl Records {
    pub fn of(tournament: &Tournament) -> Self {
        let mut records = vec![Record::default(); tournament.entrants.len()];
        let is_swiss = matches!(tournament.settings.format, Format::Swiss { .. });
        let bye_score = if is_swiss { WIN * tournament.settings.games } else { 0 };
        for (index, pairing) in tournament.pairings.iter().enumerate() {
            for (side, id) in pairing.sides.into_iter().enumerate() {
                let Some(id) = id else { continue };
                let record = &mut records[id.index()];
                if is_swiss {
                    record.miss_rounds(pairing.round - 1, tournament.entrant(id).late_by);
                }
                (record.round, record.last_pairing) = (pairing.round, Some(index));
                match pairing.sides[1 - side] {
                    Some(rival) => record.meet(rival, pairing, side),
                    None if is_swiss && record.had_bye => record.marks.push(ResultMark::Unpaired),
                    None => {
                        record.marks.push(ResultMark::Bye);
                        record.score += bye_score;
                        record.had_bye = true;
                    }
                }
            }
        }
        if is_swiss {
            for (record, entrant) in records.iter_mut().zip(&tournament.entrants) {
                record.miss_rounds(tournament.round, entrant.late_by);
            }
            break_ties(&mut records, &tournament.pairings);
        }
        Self(records)
    }

    /// How far out of balance one of the two would be left, when both are owed the same side.
    pub fn start_clash(&self, one: EntrantId, other: EntrantId) -> u32 {
        let (one, other) = (self[one].starts, self[other].starts);
        if one * other > 0 { one.unsigned_abs().min(other.unsigned_abs()) + 1 } else { 0 }
    }
}

impl Record {
    fn meet(&mut self, rival: EntrantId, pairing: &Pairing, side: usize) {
        self.rivals.push(rival);
        for (outcome, seat) in pairing.outcomes(side) {
            self.score += outcome.score(seat);
            self.wins += u32::from(outcome.winner() == Some(seat));
            self.marks.extend(outcome.mark(seat));
            if outcome.was_played() {
                self.started_last = seat == Seat::One;
                self.starts += if self.started_last { 1 } else { -1 };
            }
        }
    }

    fn miss_rounds(&mut self, up_to: u32, late_by: u32) {
        let mark = |round| if round <= late_by { ResultMark::Late } else { ResultMark::Absent };
        self.marks.extend((self.round + 1..=up_to).map(mark));
    }
}

fn break_ties(records: &mut [Record], pairings: &[Pairing]) {
    for pairing in pairings {
        let Some(both) = pairing.both() else { continue };
        for side in [0, 1] {
            let rivals_score = records[both[1 - side].index()].score;
            let record = &mut records[both[side].index()];
            record.buchholz += rivals_score;
            record.sonneborn_berger += rivals_score * pairing.score(side);
        }
    }
}

impl Tournament {
    pub fn table(&self) -> Table {
        let records = Records::of(self);
        let order = self.ranking(&records);
        let mut ranks = vec![0; self.entrants.len()];
        order.iter().zip(1..).for_each(|(id, rank)| ranks[id.index()] = rank);
        Table { records, order, ranks }
    }

    /// The listed entrants, the best first. The last tie-break is who entered first.
    pub(super) fn ranking(&self, records: &Records) -> Vec<EntrantId> {
        let listed = self.each_entrant().filter(|(_, entrant)| entrant.is_listed());
        let mut order: Vec<_> = listed.map(|(id, _)| id).collect();
        order.sort_by_cached_key(|&id| {
            let it = &records[id];
            let has_played = !it.rivals.is_empty();
            let ties = (it.buchholz, it.sonneborn_berger, it.wins, has_played);
            (Reverse((self.round_reached(id, it), it.score, ties)), it.rivals.len())
        });
        order
    }

    /// In a knockout, the round that they have earned a place in. In the other formats, 0.
    fn round_reached(&self, id: EntrantId, record: &Record) -> u32 {
        let last = record.last_pairing.filter(|_| self.settings.format == Format::Knockout);
        last.map(|index| &self.pairings[index])
            .map_or(0, |last| last.round + u32::from(last.winner(self.settings.games) == Some(id)))
    }

    /// Whoever has started less often starts; then whoever did not start last; then by lot.
    pub(super) fn starter_first(&self, records: &Records, two: [EntrantId; 2]) -> [EntrantId; 2] {
        let claim = |id: EntrantId| {
            let lot = self.lot("starter", [self.pairings.len() as u32, id.0]);
            (records[id].starts, records[id].started_last, lot)
        };
        if claim(two[0]) <= claim(two[1]) { two } else { [two[1], two[0]] }
    }
}
