//! The arena: until its time is up, whoever is free is paired at once.

use cuatro_protocol::tournament::TournamentEnding;

use super::{
    EntrantId, Moment, Presence, Tournament,
    matching::{self, neighbours},
    pairing::Pairing,
    standings::Records,
};

/// This limit bounds the memory. An arena that reaches it ends, but only programs play fast enough.
const MAX_PAIRINGS: usize = 30_000;

/// How many of the free entrants next in rank are considered as a rival.
const REACH: usize = 6;

/// Each earlier meeting of two entrants costs as much as this many ranks between them.
const EARLIER_MEETING: u32 = 4;

impl Tournament {
    /// Whether an arena makes no more pairings.
    pub(super) fn arena_is_closing(&self, moment: &Moment) -> bool {
        self.finishing || self.arena_has_run_out(moment)
    }

    fn arena_has_run_out(&self, moment: &Moment) -> bool {
        self.ends_at.is_some_and(|at| at <= moment.now) || self.pairings.len() >= MAX_PAIRINGS
    }

    pub(super) fn advance_arena(&mut self, moment: &Moment) {
        let mut playing = vec![false; self.entrants.len()];
        let open = self.pairings.current().iter().filter(|pairing| pairing.open);
        open.flat_map(|pairing| pairing.sides).flatten().for_each(|id| playing[id.index()] = true);
        if self.arena_is_closing(moment) {
            if playing.contains(&true) {
                return;
            }
            return self.finish(if self.arena_has_run_out(moment) {
                TournamentEnding::Completed
            } else {
                TournamentEnding::EndedByHost
            });
        }
        let mut free = self.present(moment);
        free.retain(|&id| !playing[id.index()] && self.entrant(id).free_at <= moment.now);
        if free.len() < 2 {
            return;
        }
        let around = self.each_entrant().filter(|&(id, entrant)| {
            playing[id.index()] || entrant.presence(moment) != Presence::Away
        });
        let only_two = around.count() == 2;
        self.pair_arena(free, only_two);
        self.begin_games(moment);
    }

    /// With `only_two`, just two entrants are around, so they may meet again at once.
    fn pair_arena(&mut self, mut free: Vec<EntrantId>, only_two: bool) {
        let records = Records::of(self);
        let mut ranks = vec![0_u32; self.entrants.len()];
        self.ranking(&records).into_iter().zip(0..).for_each(|(id, rank)| ranks[id.index()] = rank);
        free.sort_by_key(|id| ranks[id.index()]);
        let mut choices = Vec::new();
        for (a, b) in neighbours(free.len(), REACH) {
            let (one, other) = (free[a], free[b]);
            let just_met = |id, rival| records[id].last_rival() == Some(rival);
            if only_two || !(just_met(one, other) || just_met(other, one)) {
                let distance = ranks[one.index()].abs_diff(ranks[other.index()]);
                let familiar = EARLIER_MEETING * records[one].times_met(other);
                choices.push((a, b, distance + familiar + records.start_clash(one, other).min(2)));
            }
        }
        // With an odd number of free entrants, the one who has waited least goes on waiting.
        let nobody = free.len();
        if nobody % 2 == 1 {
            let free_at = |index: usize| self.entrant(free[index]).free_at;
            let latest = (0..nobody).map(free_at).max();
            let cost = |index| if Some(free_at(index)) == latest { 0 } else { matching::MAX_COST };
            choices.extend((0..nobody).map(|index| (index, nobody, cost(index))));
        }
        for [a, b] in matching::cheapest(choices).into_iter().filter(|&[_, b]| b != nobody) {
            let sides = self.starter_first(&records, [free[a], free[b]]);
            self.pairings.push(Pairing::new(0, sides.map(Some)));
        }
    }
}
