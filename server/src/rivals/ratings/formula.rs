//! Glicko-2 with each game as a rating period, and the two rules against farming.

use cuatro_protocol::rivals::Rating;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use crate::base::time::{DAY, Millis};

/// A rating whose deviation is above this is provisional.
pub const ESTABLISHED: f64 = 110.0;
/// Games against one rival within this time count for less and less, after the first few.
pub const REPEAT_WINDOW: Millis = 7 * DAY;
const FULL_REPEATS: u32 = 4;
/// Everyone with fewer rated games than this counts as one and the same rival.
const NEWCOMER_GAMES: u32 = 3;
/// A rival whose rating is provisional lifts nobody past this.
const PROVISIONAL_CEILING: f64 = 1700.0;
/// The deviation grows once for each such period without a game. With a period of one day, it would grow faster than a
/// game every fortnight can shrink it.
pub const IDLE_PERIOD: Millis = 7 * DAY;
/// Glicko-2's scale, in rating points.
pub const SCALE: f64 = 173.7178;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
    pub rated_ms: Millis,
}

/// A game, from one player's side.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub rival: Skill,
    /// None for a draw.
    pub won: Option<bool>,
    /// The games against this rival within [`REPEAT_WINDOW`].
    pub earlier: u32,
    pub now: Millis,
}

fn glicko2(own: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&own, results, &Glicko2Config { tau: 0.5, ..Glicko2Config::new() })
}

impl Skill {
    pub const NEW: Self =
        Self { value: 1500.0, deviation: 350.0, volatility: 0.06, games: 0, rated_ms: 0 };

    pub fn is_newcomer(self) -> bool {
        self.games < NEWCOMER_GAMES
    }

    fn is_provisional(self) -> bool {
        self.deviation > ESTABLISHED
    }

    pub fn shown(self) -> Rating {
        Rating {
            value: self.value.round() as i32,
            deviation: self.deviation.round() as u32,
            games: self.games,
            provisional: self.is_provisional(),
        }
    }

    /// Less certain for each week without a game.
    pub fn aged(self, now: Millis) -> Self {
        Self { deviation: self.at(now).deviation, ..self }
    }

    fn at(self, now: Millis) -> Glicko2Rating {
        let idle = (now.saturating_sub(self.rated_ms) / IDLE_PERIOD) as f64;
        let deviation = self.deviation.hypot(self.volatility * SCALE * idle.sqrt());
        let deviation = deviation.min(Self::NEW.deviation);
        Glicko2Rating { rating: self.value, deviation, volatility: self.volatility }
    }

    pub fn after(self, Meeting { rival, won, earlier, now }: Meeting) -> Self {
        let outcome = match won {
            Some(true) => Outcomes::WIN,
            Some(false) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let before = self.at(now);
        let full = glicko2(before, &[(rival.at(now), outcome)]);
        let weight = 0.5_f64.powf((earlier + 1).saturating_sub(FULL_REPEATS).into());
        let part = |from: f64, to: f64| from + weight * (to - from);
        let ceiling = if rival.aged(now).is_provisional() {
            PROVISIONAL_CEILING.max(self.value)
        } else {
            f64::INFINITY
        };
        Self {
            value: part(before.rating, full.rating).min(ceiling),
            deviation: part(before.deviation, full.deviation),
            volatility: part(before.volatility, full.volatility),
            games: self.games + 1,
            rated_ms: now,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SETTLED: Skill = Skill { deviation: 60.0, games: 50, ..Skill::NEW };

    fn beat(own: Skill, rival: Skill, earlier: u32) -> Skill {
        own.after(Meeting { rival, won: Some(true), earlier, now: 0 })
    }

    /// From Mark Glickman, "Example of the Glicko-2 system".
    #[test]
    fn the_worked_example_comes_out() {
        let rating = |value, deviation| Skill { value, deviation, ..Skill::NEW }.at(0);
        let results = [
            (rating(1400.0, 30.0), Outcomes::WIN),
            (rating(1550.0, 100.0), Outcomes::LOSS),
            (rating(1700.0, 300.0), Outcomes::LOSS),
        ];
        let after = glicko2(rating(1500.0, 200.0), &results);
        // The paper rounds its steps.
        assert!((after.rating - 1464.06).abs() < 0.02, "{after:?}");
        assert!((after.deviation - 151.52).abs() < 0.01, "{after:?}");
        assert!((after.volatility - 0.05999).abs() < 0.00001, "{after:?}");
    }

    #[test]
    fn a_first_game_is_plain_glicko_2() {
        let rating = beat(Skill::NEW, Skill::NEW, 0).shown();
        assert_eq!((rating.value, rating.deviation, rating.provisional), (1662, 290, true));
    }

    #[test]
    fn a_hundred_wins_over_one_rival_earn_less_than_five_over_different_ones() {
        let farmed = (0..100).fold(SETTLED, |own, earlier| beat(own, SETTLED, earlier));
        let earned = (0..5).fold(SETTLED, |own, _| beat(own, SETTLED, 0));
        assert!(
            1530.0 < farmed.value && farmed.value < earned.value + 1.0,
            "{farmed:?} {earned:?}"
        );
    }

    #[test]
    fn fresh_guests_neither_lift_a_rating_far_nor_establish_it() {
        let farmed = (0..100).fold(Skill::NEW, |own, earlier| beat(own, Skill::NEW, earlier));
        assert_eq!((farmed.shown().value, farmed.shown().provisional), (1700, true));
        let strong = Skill { value: 1900.0, ..SETTLED };
        assert_eq!(beat(strong, Skill::NEW, 0).value, 1900.0);
    }

    #[test]
    fn one_game_a_fortnight_or_a_month_establishes_a_rating() {
        for gap in [14 * DAY, 30 * DAY] {
            let played = (1..=20).fold(Skill::NEW, |own, game| {
                let (now, won) = (game * gap, Some(game % 2 == 0));
                own.after(Meeting {
                    rival: Skill { rated_ms: now, ..SETTLED },
                    won,
                    earlier: 0,
                    now,
                })
            });
            assert!(!played.aged(21 * gap).is_provisional(), "{played:?}");
        }
    }

    #[test]
    fn a_rating_grows_uncertain_while_its_player_is_away() {
        let deviations = [0, 210, 21_000].map(|days| SETTLED.at(days * DAY).deviation.round());
        assert_eq!(deviations, [60.0, 83.0, 350.0]);
    }
}
