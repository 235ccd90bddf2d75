//! Each entrant's record. It is worked out from the pairings and never stored, so it cannot
//! disagree with the results. Scores are counted in half points.

use std::ops::Index;

use cuatro_protocol::{
    Seat,
    tournament::{ResultMark, TournamentEnding},
};

use super::{
    EntrantId, Tournament,
    pairing::{Outcome, Pairing, WIN},
    settings::Format,
    tie_breaks,
};

/// What one entrant has done so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub score: u32,
    pub marks: Vec<ResultMark>,
    /// One for each rival, with the latest last.
    meetings: Vec<Meetings>,
    /// The pairings in which they have a result.
    pub pairings: u32,
    /// Whether any of their results is a game that was played, and not forfeited.
    pub has_played: bool,
    pub byes: u32,
    /// In half points.
    pub buchholz: u32,
    /// In quarter points.
    pub sonneborn_berger: u32,
    /// Their latest pairing's index.
    pub last_pairing: Option<usize>,
    /// The last round that `marks` accounts for.
    round: u32,
    /// How many more games they have started than not.
    pub starts: i32,
    started_last: bool,
    pub wins: u32,
}

/// An entrant's pairings with one rival.
#[derive(Clone, Copy, Debug)]
struct Meetings {
    rival: EntrantId,
    count: u32,
    /// How many more of their games the entrant started than the rival did.
    starts: i32,
}

/// Every entrant's record.
#[derive(Clone, Debug, Default)]
pub(super) struct Records(Vec<Record>);

impl Index<EntrantId> for Records {
    type Output = Record;

    fn index(&self, id: EntrantId) -> &Record {
        &self.0[id.index()]
    }
}

impl Records {
    pub fn of(tournament: &Tournament) -> Self {
        let mut records = tournament.pairings.archive().records.clone();
        records.add(tournament, tournament.pairings.each_current());
        if matches!(tournament.settings.format, Format::Swiss { .. }) {
            let whole_rounds = tournament.whole_rounds();
            for (record, entrant) in records.0.iter_mut().zip(&tournament.entrants) {
                record.miss_rounds(whole_rounds, entrant.late_by);
            }
            tie_breaks::add(&mut records.0, tournament);
        }
        records
    }

    /// Counts these numbered pairings, which come after all that their entrants have had counted.
    pub fn add<'a>(
        &mut self,
        tournament: &Tournament,
        pairings: impl Iterator<Item = (usize, &'a Pairing)>,
    ) {
        let records = &mut self.0;
        records.resize(tournament.entrants.len(), Record::default());
        let is_swiss = matches!(tournament.settings.format, Format::Swiss { .. });
        let bye_score = if is_swiss { WIN * tournament.settings.games } else { 0 };
        let whole_rounds = tournament.whole_rounds();
        for (index, pairing) in pairings {
            for (side, id) in pairing.sides.into_iter().enumerate() {
                let Some(id) = id else { continue };
                let record = &mut records[id.index()];
                if is_swiss {
                    record.miss_rounds(pairing.round - 1, tournament.entrant(id).late_by);
                }
                (record.round, record.last_pairing) = (pairing.round, Some(index));
                match pairing.sides[1 - side] {
                    Some(rival) => record.meet(rival, pairing, side),
                    None if is_swiss && pairing.round > whole_rounds => {}
                    None if is_swiss && record.byes > 0 => {
                        record.marks.push(ResultMark::Unpaired);
                        record.byes += 1;
                    }
                    None => {
                        record.marks.push(ResultMark::Bye);
                        record.score += bye_score;
                        record.byes += 1;
                    }
                }
            }
        }
    }

    /// If both entrants are owed the same side, how far out of balance the one who does not get it would be. Otherwise
    /// 0.
    pub fn start_clash(&self, one: EntrantId, other: EntrantId) -> u32 {
        let (one, other) = (self[one].starts, self[other].starts);
        if one * other > 0 { one.unsigned_abs().min(other.unsigned_abs()) + 1 } else { 0 }
    }
}

impl Record {
    pub fn rivals(&self) -> impl Iterator<Item = EntrantId> {
        self.meetings.iter().map(|it| it.rival)
    }

    pub fn last_rival(&self) -> Option<EntrantId> {
        self.meetings.last().map(|it| it.rival)
    }

    pub fn times_met(&self, rival: EntrantId) -> u32 {
        self.meetings_with(rival).count
    }

    fn starts_against(&self, rival: EntrantId) -> i32 {
        self.meetings_with(rival).starts
    }

    fn meetings_with(&self, rival: EntrantId) -> Meetings {
        let known = self.meetings.iter().find(|it| it.rival == rival);
        known.copied().unwrap_or(Meetings { rival, count: 0, starts: 0 })
    }

    fn meet(&mut self, rival: EntrantId, pairing: &Pairing, side: usize) {
        let (starts, marks) = (self.starts, self.marks.len());
        for (outcome, seat) in pairing.outcomes(side) {
            self.score += outcome.score(seat);
            self.wins += u32::from(outcome.winner() == Some(seat));
            self.marks.extend(outcome.mark(seat));
            if outcome.was_played() {
                (self.has_played, self.started_last) = (true, seat == Seat::One);
                self.starts += if self.started_last { 1 } else { -1 };
            }
        }
        self.pairings += u32::from(self.marks.len() > marks);
        let mut meetings = self.meetings_with(rival);
        meetings.count += 1;
        meetings.starts += self.starts - starts;
        self.meetings.retain(|it| it.rival != rival);
        self.meetings.push(meetings);
    }

    fn miss_rounds(&mut self, up_to: u32, late_by: u32) {
        let mark = |round| if round <= late_by { ResultMark::Late } else { ResultMark::Absent };
        self.marks.extend((self.round + 1..=up_to).map(mark));
    }
}

impl Tournament {
    /// The rounds in which a bye or an absence counts. A round that an early end cut short is left out.
    pub(super) fn whole_rounds(&self) -> u32 {
        let is_unfinished = |pairing: &Pairing| {
            let results = pairing.outcomes(0).filter(|&(outcome, _)| outcome != Outcome::Void);
            pairing.both().is_some() && results.count() < self.settings.games as usize
        };
        let is_cut_short = self.round > 0
            && self.ending.is_some_and(|ending| ending != TournamentEnding::Completed)
            && self.pairings_of(self.round).iter().any(is_unfinished);
        self.round - u32::from(is_cut_short)
    }

    /// Whoever has started less often against this rival starts. After that it is whoever has
    /// started less often in all, then whoever did not start last, and then by lot.
    pub(super) fn starter_first(&self, records: &Records, two: [EntrantId; 2]) -> [EntrantId; 2] {
        let claim = |id: EntrantId, rival| {
            let (record, lot) =
                (&records[id], self.lot("starter", [self.pairings.len() as u32, id.0]));
            (record.starts_against(rival), record.starts, record.started_last, lot)
        };
        let [one, other] = two;
        if claim(one, other) <= claim(other, one) { two } else { [other, one] }
    }
}
