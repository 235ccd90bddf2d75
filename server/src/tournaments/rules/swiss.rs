//! The Swiss: each round pairs those present by score, with no two meeting twice.

use std::{cmp::Reverse, collections::HashSet};

use rand::{Rng, SeedableRng, rngs::SmallRng};

use super::{
    EntrantId, Moment, Presence, Tournament,
    matching::{self, Choice, MAX_COST, neighbours},
    pairing::Pairing,
    settings::Format,
    standings::Records,
};

/// The cost of pairing two rivals half a point apart. The cost grows with the square of the gap.
const SCORE_GAP: u32 = 10;
/// The cost of leaving someone two starts out of balance. It is less than any gap in score, so that the leaders meet.
const TWO_STARTS_OUT: u32 = 4;
const MORE_STARTS_OUT: u32 = 1000;
/// The most that scores and starts can cost, so that they never outweigh a repeat.
const MAX_MISMATCH: u32 = 10_000;

/// If every way to pair a round has a repeat, these costs prefer the fewest repeats, then no second bye, then repeats
/// between those who have met least often and not just now. Scores and starts come last.
const REPEAT: u32 = MAX_COST / 2;
const SECOND_BYE: u32 = 100_000;
const JUST_MET: u32 = 30_000;
const EACH_TIME: u32 = 10_000;
const MISMATCH_DIVISOR: u32 = 20;

/// How many rounds, and continuations of each, are tried to find one that leads to no repeat.
const TRIES: u32 = 12;

/// Two indices into the field. The one past its end stands for the bye.
type Pair = [usize; 2];

/// Those to be paired in a round.
struct Field<'a> {
    entrants: Vec<EntrantId>,
    records: &'a Records,
}

impl Tournament {
    /// Those who may yet play, except any who signed up and never came.
    fn contenders(&self, moment: &Moment) -> Vec<EntrantId> {
        let paired: HashSet<_> = self.pairings.iter().flat_map(|it| it.sides).flatten().collect();
        let contenders = self.each_entrant().filter(|&(id, entrant)| {
            let has_come = paired.contains(&id) || entrant.presence(moment) != Presence::Away;
            entrant.is_in() && (self.round == 0 || has_come)
        });
        contenders.map(|(id, _)| id).collect()
    }

    fn rounds_asked(&self) -> u32 {
        match self.settings.format {
            Format::Swiss { rounds } => rounds,
            _ => 0,
        }
    }

    /// The rounds that the host asked for, or fewer if everyone can have met by then.
    pub(super) fn swiss_rounds(&self, records: &Records, moment: &Moment) -> u32 {
        let contenders = self.contenders(moment);
        let is_contender: HashSet<_> = contenders.iter().collect();
        let still_to_meet = |&id: &EntrantId| {
            let met: HashSet<_> =
                records[id].rivals().filter(|it| is_contender.contains(it)).collect();
            contenders.len() - 1 - met.len()
        };
        let unmet: Vec<_> = contenders.iter().map(still_to_meet).collect();
        let for_all = (unmet.iter().sum::<usize>() / 2).div_ceil((contenders.len() / 2).max(1));
        let needed = unmet.into_iter().fold(for_all, usize::max) as u32;
        self.rounds_asked().min(self.round + needed).max(1)
    }

    pub(super) fn swiss_is_over(&self, moment: &Moment) -> bool {
        self.round >= self.rounds_asked()
            || (self.round > 0 && self.all_have_met(&self.contenders(moment)))
    }

    pub(super) fn all_have_met(&self, entrants: &[EntrantId]) -> bool {
        let records = Records::of(self);
        neighbours(entrants.len(), entrants.len())
            .all(|(a, b)| records[entrants[a]].times_met(entrants[b]) > 0)
    }

    /// Whether most of those who have come are away now, as when the network has failed.
    pub(super) fn swiss_has_lost_most(&self, moment: &Moment) -> bool {
        2 * self.present(moment).len() < self.contenders(moment).len()
    }

    /// Whether rounds remain, and most of those who entered have never been paired.
    pub(super) fn swiss_lacks_most(&self) -> bool {
        let paired: HashSet<_> = self.pairings.iter().flat_map(|it| it.sides).flatten().collect();
        let missing = self.each_entrant().filter(|(id, it)| it.is_in() && !paired.contains(id));
        self.round < self.rounds_asked() && missing.count() > paired.len()
    }

    pub(super) fn pair_swiss(&mut self, present: &[EntrantId]) {
        let records = Records::of(self);
        let mut field = Field { entrants: present.to_vec(), records: &records };
        let pairs = match field.round_robin(self.round, self.rounds_asked()) {
            Some(pairs) => pairs.into_iter().map(|pair| field.sides(pair)).collect(),
            None => self.pair_by_score(&mut field),
        };
        self.round += 1;
        self.pairings.extend(pairs.into_iter().map(|sides| Pairing::new(self.round, sides)));
    }

    fn pair_by_score(&self, field: &mut Field) -> Vec<[Option<EntrantId>; 2]> {
        let records = field.records;
        let order =
            |id: EntrantId| (Reverse(records[id].score), self.lot("order", [self.round, id.0]));
        field.entrants.sort_by_cached_key(|&id| order(id));
        let rounds = self.rounds_asked().min(round_robin_rounds(field.entrants.len()));
        let mut rng = SmallRng::seed_from_u64(self.lot("plan", [self.round, 0]));
        let pairs = field.best_round(self.round, rounds, &mut rng).into_iter();
        pairs
            .map(|pair| match field.sides(pair) {
                [Some(one), Some(other)] => self.starter_first(records, [one, other]).map(Some),
                bye => bye,
            })
            .collect()
    }
}

fn round_robin_rounds(entrants: usize) -> u32 {
    (entrants.next_multiple_of(2) as u32).saturating_sub(1)
}

impl Field<'_> {
    /// The size of the field, counting the bye if there is one.
    fn size(&self) -> usize {
        self.entrants.len().next_multiple_of(2)
    }

    fn sides(&self, pair: Pair) -> [Option<EntrantId>; 2] {
        pair.map(|index| self.entrants.get(index).copied())
    }

    /// Whether it is neither a repeat nor a second bye.
    fn is_fresh(&self, pair: Pair) -> bool {
        match self.sides(pair) {
            [Some(one), Some(other)] => self.records[one].times_met(other) == 0,
            [one, other] => one.or(other).is_some_and(|id| self.records[id].byes == 0),
        }
    }

    /// The next round of an all-play-all, if there are enough rounds and none of its later pairs has met yet.
    fn round_robin(&self, played: u32, rounds: u32) -> Option<Vec<Pair>> {
        let length = round_robin_rounds(self.entrants.len());
        let round = |number: u32| circle(self.size(), number as usize);
        let fits = || (played..length).flat_map(round).all(|pair| self.is_fresh(pair));
        (played < length && length <= rounds && fits()).then(|| round(played))
    }

    fn best_round(&self, played: u32, rounds: u32, rng: &mut SmallRng) -> Vec<Pair> {
        // In any group of 2 × played + 2 entrants, each has yet to meet half of the others, so all can be paired
        // (Dirac's theorem). So nobody need look further down the order than twice that.
        let reach = 4 * played as usize + 6;
        let fresh = self.choices(reach, false);
        let best = matching::cheapest(fresh.clone());
        if 2 * best.len() < self.size() {
            return matching::cheapest(self.choices(reach, true));
        }
        // For the same reason, only a small field can be led into a round with no fresh pairing.
        let later = rounds.saturating_sub(played + 1);
        if self.size() >= 2 * rounds as usize || self.can_go_on(&best, later, rng) {
            return best;
        }
        for attempt in 1..=TRIES {
            let noise = SCORE_GAP << attempt;
            let blur = |&(a, b, cost): &Choice| (a, b, cost + rng.random_range(0..noise));
            let other = matching::cheapest(fresh.iter().map(blur).collect());
            if self.can_go_on(&other, later, rng) {
                return other;
            }
        }
        best
    }

    /// Whether a way was found to play `rounds` more after `round` without a repeat.
    fn can_go_on(&self, round: &[Pair], rounds: u32, rng: &mut SmallRng) -> bool {
        let all = neighbours(self.size(), self.size()).map(|(a, b)| [a, b]);
        let left: Vec<Pair> = all.filter(|&it| self.is_fresh(it) && !round.contains(&it)).collect();
        (0..TRIES).any(|_| {
            let mut left = left.clone();
            (0..rounds).all(|_| {
                let choices = left.iter().map(|&[a, b]| (a, b, rng.random_range(0..100)));
                let next = matching::cheapest(choices.collect());
                left.retain(|pair| !next.contains(pair));
                2 * next.len() == self.size()
            })
        })
    }

    fn choices(&self, reach: usize, with_repeats: bool) -> Vec<Choice> {
        let count = self.entrants.len();
        let byes = (0..count).filter(|_| count % 2 == 1).map(|index| (index, count));
        let pairs = neighbours(count, reach).chain(byes);
        let allowed = pairs.filter(|&(a, b)| with_repeats || self.is_fresh([a, b]));
        let cost = |pair| match self.mismatch(pair) {
            mismatch if with_repeats => self.staleness(pair) + mismatch / MISMATCH_DIVISOR,
            mismatch => mismatch,
        };
        allowed.map(|(a, b)| (a, b, cost([a, b]))).collect()
    }

    fn staleness(&self, pair: Pair) -> u32 {
        let record = &self.records[self.entrants[pair[0]]];
        match self.entrants.get(pair[1]) {
            _ if self.is_fresh(pair) => 0,
            Some(&rival) => {
                let just_met = u32::from(record.last_rival() == Some(rival));
                REPEAT + JUST_MET * just_met + EACH_TIME * record.times_met(rival)
            }
            None => SECOND_BYE + EACH_TIME * record.byes,
        }
    }

    fn mismatch(&self, pair: Pair) -> u32 {
        let record = &self.records[self.entrants[pair[0]]];
        let mismatch = match self.sides(pair) {
            [Some(one), Some(other)] => {
                let gap = record.score.abs_diff(self.records[other].score);
                let starts = match self.records.start_clash(one, other) {
                    0 => 0,
                    2 => TWO_STARTS_OUT,
                    _ => MORE_STARTS_OUT,
                };
                SCORE_GAP * gap * gap + starts
            }
            // The bye goes to the lowest score.
            _ => 10 * SCORE_GAP * record.score,
        };
        mismatch.min(MAX_MISMATCH)
    }
}

/// One round of the circle method for an even `size`, starters first. Over all the rounds,
/// everyone starts half of their games, give or take one.
fn circle(size: usize, round: usize) -> Vec<Pair> {
    let (fixed, turning) = (size - 1, size - 1);
    let others = (1..size / 2).map(|step| {
        let pair = [(round + step) % turning, (round + turning - step) % turning];
        if step % 2 == 1 { pair } else { [pair[1], pair[0]] }
    });
    others.chain([if round % 2 == 1 { [fixed, round] } else { [round, fixed] }]).collect()
}
