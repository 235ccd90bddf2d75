//! The knockout. Each round's pairings are stored in the bracket's order, byes included, so the
//! winners of each two meet in the next.

use cuatro_protocol::tournament::Elimination;

use super::{
    EntrantId, Moment, Tournament,
    pairing::{Outcome, Pairing},
    standings::Records,
};

impl Tournament {
    pub(super) fn pairings_of(&self, round: u32) -> &[Pairing] {
        let all = self.pairings.current();
        let first = all.partition_point(|pairing| pairing.round < round);
        let end = all.partition_point(|pairing| pairing.round <= round);
        &all[first..end]
    }

    pub(super) fn knockout_rounds(&self) -> u32 {
        let places = match self.round {
            0 => self.entrants.iter().filter(|entrant| entrant.is_in()).count(),
            _ => 2 * self.pairings_of(1).len(),
        };
        places.max(2).next_power_of_two().ilog2()
    }

    pub(super) fn knockout_is_over(&self) -> bool {
        self.pairings_of(self.round).len() == 1
    }

    /// Why an entrant whose latest pairing is `last` is out. None if they are not.
    pub(super) fn elimination(&self, id: EntrantId, last: Option<&Pairing>) -> Option<Elimination> {
        if !self.is_knockout() {
            return None;
        }
        let Some(last) = last else {
            return (!self.bracket_has_room()).then_some(Elimination::NoPlace);
        };
        let games = self.settings.games;
        let Some(winner) = last.winner(games) else {
            return last.neither_came(games).then_some(Elimination::Forfeit);
        };
        if winner == id {
            // They had left when the next round was paired.
            return (last.round < self.round).then_some(Elimination::Forfeit);
        }
        let outcomes = last.outcomes(last.side_of(id)?);
        Some(match outcomes.filter(|&(outcome, _)| outcome != Outcome::Void).last()? {
            (outcome, seat) if outcome.was_absent(seat) => Elimination::Forfeit,
            (Outcome::Draw, _) if last.score(0) == last.score(1) => Elimination::DrawnDecider,
            _ => Elimination::Lost,
        })
    }

    /// Places those present by lot, with the byes spread evenly.
    pub(super) fn draw_bracket(&mut self, mut present: Vec<EntrantId>) {
        present.sort_by_cached_key(|id| self.lot("bracket", [id.0, 0]));
        let places = present.len().next_power_of_two();
        let mut seeds = vec![0];
        while seeds.len() < places {
            let last = 2 * seeds.len() - 1;
            seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
        }
        self.round = 1;
        let sides = |pair: &[usize]| [0, 1].map(|side| present.get(pair[side]).copied());
        self.pairings.extend(seeds.chunks(2).map(|pair| Pairing::new(1, sides(pair))));
    }

    /// Who goes through from each pairing of the last round.
    pub(super) fn winners(&self) -> Vec<Option<EntrantId>> {
        let through = |pairing: &Pairing| {
            pairing.winner(self.settings.games).filter(|&id| self.entrant(id).is_in())
        };
        self.pairings_of(self.round).iter().map(through).collect()
    }

    pub(super) fn pair_winners(&mut self) {
        let (records, winners) = (Records::of(self), self.winners());
        self.round += 1;
        for two in winners.chunks(2) {
            let sides = match *two {
                [Some(one), Some(other)] => self.starter_first(&records, [one, other]).map(Some),
                _ => [two[0], two[1]],
            };
            self.pairings.push(Pairing::new(self.round, sides));
        }
    }

    /// Those who are not in the bracket, and want to be.
    fn latecomers(&self) -> impl Iterator<Item = EntrantId> {
        let mut placed = vec![false; self.entrants.len()];
        let sides = self.pairings_of(1).iter().flat_map(|pairing| pairing.sides).flatten();
        sides.for_each(|id| placed[id.index()] = true);
        self.each_entrant().filter(move |(id, it)| it.is_in() && !placed[id.index()]).map(|it| it.0)
    }

    /// Until the second round, a latecomer can take the empty side of a bye.
    pub(super) fn bracket_has_room(&self) -> bool {
        self.round == 0 || (self.round == 1 && self.pairings.iter().any(|it| it.bye().is_some()))
    }

    pub(super) fn seat_latecomers(&mut self, moment: &Moment) {
        if self.round != 1 || self.finishing {
            return;
        }
        let present = self.present(moment);
        let here: Vec<_> =
            self.latecomers().filter(|id| present.binary_search(id).is_ok()).collect();
        let byes = self.pairings.current_mut().iter_mut().filter(|pairing| pairing.bye().is_some());
        for (pairing, latecomer) in byes.zip(here) {
            *pairing = Pairing::new(1, [pairing.bye(), Some(latecomer)]);
        }
        self.begin_games(moment);
    }
}
