//! A tournament as it is stored: a snapshot, and a row for each pairing. A result rewrites the
//! snapshot and one row, so it costs no more as the games add up.

use cuatro_protocol::tournament::TournamentEnding;
use serde::de::Error;

use super::{
    Phase, Tournament,
    pairing::{Outcome, Pairing},
};
use crate::base::time::Millis;

impl Tournament {
    /// Readies the snapshot, and gives the rows that differ from what `before` has stored.
    pub fn prepare_save(&mut self, before: &Self, now: Millis) -> Vec<(u32, String)> {
        (self.clock_ms, self.pairing_rows) = (now, self.pairings.len());
        let mut changed = self.pairings.differing_from(&before.pairings);
        changed.retain(|&number| number < before.pairing_rows);
        changed.extend(before.pairing_rows..self.pairing_rows);
        self.archive_pairings();
        let row =
            |number: usize| serde_json::to_string(&self.pairings[number]).expect("plain data");
        changed.into_iter().map(|number| (number as u32, row(number))).collect()
    }

    /// Takes in the rows, in order. A reader that does not own the tournament may have read them
    /// after a later save, so whatever the snapshot does not know of is left out.
    pub fn restore_pairings(&mut self, rows: &[String]) -> serde_json::Result<()> {
        let rows = rows
            .get(..self.pairing_rows)
            .ok_or_else(|| serde_json::Error::custom("a pairing is missing"))?;
        for row in rows {
            let mut pairing: Pairing = serde_json::from_str(row)?;
            pairing.sides =
                pairing.sides.map(|side| side.filter(|id| id.index() < self.entrants.len()));
            self.pairings.push(pairing);
        }
        Ok(())
    }

    /// Format 2 kept its deadlines as wall time, and did not say why a tournament had ended.
    pub fn upgrade_from_format_2(&mut self, wall: Millis) {
        self.clock_ms = wall;
        self.active_ms = if let Phase::Paused { since } = self.phase { since } else { wall };
        let was_cut_short = |pairing: &Pairing| {
            let was_needless = self.is_knockout() && pairing.winner(self.settings.games).is_some();
            pairing.last_outcome() == Some(Outcome::Void) && !was_needless
        };
        let ended_early = self.pairings.is_empty()
            || self.pairings.iter().any(was_cut_short)
            || (self.is_knockout() && !self.knockout_is_over());
        self.ending = (self.phase == Phase::Finished).then_some(if ended_early {
            TournamentEnding::EndedByHost
        } else {
            TournamentEnding::Completed
        });
    }
}
