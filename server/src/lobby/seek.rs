//! A wish for a game, and who is paired with whom. Nothing here waits or reads a clock.

use async_trait::async_trait;
use cuatro_protocol::{Board, Clock, lobby::Wish, rivals::Rating};
use serde::{Deserialize, Serialize};

use crate::{
    base::{board, ids::PlayerId, time::Millis},
    store::StoreResult,
};

/// Rated seekers this close are paired at once.
const RATING_GAP: u64 = 150;
/// The gap widens by this for each second that the earlier one has waited.
const WIDENING: u64 = 20;
const UNRATED: i32 = 1500;

/// One connection's place in the quick-match queue. Random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ticket(pub i64);

/// Nodes share it as JSON: give a new field a default, and rename nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seek {
    pub ticket: Ticket,
    pub player: PlayerId,
    pub wish: Wish,
    pub rating: Option<Rating>,
    /// Those whom the seeker blocks, or who block them. It is updated at each block and unblock.
    pub avoids: Vec<PlayerId>,
    pub joined_ms: Millis,
}

/// Whoever keeps the ratings.
#[async_trait]
pub trait Ratings: Send + Sync {
    async fn of(&self, player: PlayerId) -> StoreResult<Option<Rating>>;
}

impl Seek {
    fn avoids(&self, player: PlayerId) -> bool {
        self.avoids.contains(&player)
    }

    /// A seek for an unknown board is refused before it is made.
    pub fn board(&self) -> Board {
        board::asked(self.wish.board).unwrap_or_default()
    }

    /// The clock to play, against someone who asks for `theirs`.
    pub fn clock_with(&self, theirs: Option<Clock>) -> Clock {
        self.wish.clock.or(theirs).unwrap_or(Wish::USUAL_CLOCK)
    }

    fn rating_gap(&self, other: &Self) -> u64 {
        let value = |seek: &Self| seek.rating.map_or(UNRATED, |rating| rating.value);
        if self.wish.rated { value(self).abs_diff(value(other)).into() } else { 0 }
    }

    fn suits(&self, other: &Self, now: Millis) -> bool {
        let waited_s = now.saturating_sub(self.joined_ms.min(other.joined_ms)) / 1000;
        self.player != other.player
            && self.board() == other.board()
            && self.wish.rated == other.wish.rated
            && self.wish.clock.zip(other.wish.clock).is_none_or(|(ours, theirs)| ours == theirs)
            && self.rating_gap(other) <= RATING_GAP + WIDENING * waited_s
            && !self.avoids(other.player)
            && !other.avoids(self.player)
    }
}

/// Takes pairs out of `waiting`, which is oldest first. Each seek that is `chosen` gets the nearest
/// in rating of those who suit it, and of equals the one who has waited longest.
pub fn take_pairs(
    waiting: &mut Vec<Seek>,
    now: Millis,
    chosen: impl Fn(&Seek) -> bool,
) -> Vec<[Seek; 2]> {
    let (mut pairs, mut next) = (Vec::new(), 0);
    while let Some(seek) = waiting.get(next) {
        let suitable = || waiting.iter().enumerate().filter(|(_, other)| seek.suits(other, now));
        let best = chosen(seek).then(|| suitable().min_by_key(|(_, other)| seek.rating_gap(other)));
        let Some((rival, _)) = best.flatten() else {
            next += 1;
            continue;
        };
        let later = waiting.remove(next.max(rival));
        pairs.push([waiting.remove(next.min(rival)), later]);
        next -= usize::from(rival < next);
    }
    pairs
}

#[cfg(test)]
mod tests {

    use super::*;

    fn seek(number: i64, initial_s: Option<u32>, rating: Option<i32>) -> Seek {
        let wish = Wish::new(initial_s.map(|seconds| Clock::new(seconds, 0)), rating.is_some());
        let rating = rating.map(|value| Rating { value, ..Default::default() });

        Seek {
            ticket: Ticket(number),
            player: PlayerId(number),
            wish,
            rating,
            avoids: Vec::new(),
            joined_ms: 0,
        }
    }

    fn pairs(waiting: &[Seek], now: Millis) -> Vec<[i64; 2]> {
        let pairs = take_pairs(&mut waiting.to_vec(), now, |_| true);
        pairs.into_iter().map(|pair| pair.map(|seek| seek.ticket.0)).collect()
    }

    #[test]
    fn any_clock_meets_whoever_has_waited_longest() {
        let waiting = [seek(1, Some(180), None), seek(2, Some(300), None), seek(3, None, None)];
        assert!(pairs(&waiting[..2], 0).is_empty());
        assert_eq!(pairs(&waiting, 0), [[1, 3]]);
        assert_eq!(waiting[2].clock_with(waiting[0].wish.clock), Clock::new(180, 0));
    }

    #[test]
    fn rated_seeks_meet_the_nearest_rating_and_further_ones_in_time() {
        let rated = [(1, 1500), (2, 1640), (3, 1520), (4, 1990)]
            .map(|(number, value)| seek(number, None, Some(value)));
        assert_eq!(pairs(&rated, 9999), [[1, 3]]);
        assert_eq!(pairs(&rated, 10_000), [[1, 3], [2, 4]]);
        assert!(pairs(&[seek(1, None, Some(1500)), seek(2, None, None)], 0).is_empty());
    }

    #[test]
    fn a_block_that_either_side_knows_of_keeps_two_apart() {
        for knows in 0..2 {
            let mut waiting = [1, 2, 3].map(|number| seek(number, None, None));
            waiting[knows].avoids.push(PlayerId(2 - knows as i64));
            assert_eq!(pairs(&waiting, 0), [[1, 3]]);
        }
    }
}
