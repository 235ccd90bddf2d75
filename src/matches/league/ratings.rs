//! Ratings from a league's results, by the Bradley–Terry model, on which Elo's scale is built.

use std::f64::consts::LN_10;

use crate::matches::elo::Z;

const ELO_A_UNIT: f64 = 400.0 / LN_10;
const MOST_ROUNDS: usize = 10_000;
const SETTLED: f64 = 1e-7;

/// A rating, and half the width of its 95% interval. The ratings of a league average zero.
pub struct Rating {
    pub elo: f64,
    pub margin: f64,
}

/// `points[a][b]` is what `a` took from `b`, with half a point for a draw. Everyone also gets one
/// draw against an average player, so that a clean sweep has a finite rating.
pub fn fit(points: &[Vec<f64>]) -> Vec<Rating> {
    let players = 0..points.len();
    let count = points.len() as f64;
    let games = |a: usize, b: usize| points[a][b] + points[b][a];
    // A player's share of the points against another is its share of their two strengths.
    let mut strengths = vec![1.0_f64; points.len()];
    for _ in 0..MOST_ROUNDS {
        let before = strengths.clone();
        for a in players.clone() {
            let against = |b: usize| games(a, b) / (strengths[a] + strengths[b]);
            let weight = players.clone().map(against).sum::<f64>() + 1.0 / (strengths[a] + 1.0);
            strengths[a] = (points[a].iter().sum::<f64>() + 0.5) / weight;
        }
        let average = (strengths.iter().map(|it| it.ln()).sum::<f64>() / count).exp();
        strengths.iter_mut().for_each(|strength| *strength /= average);
        if strengths.iter().zip(before).all(|(now, before)| (now / before - 1.0).abs() < SETTLED) {
            break;
        }
    }
    let rating = |a: usize| {
        let variance = |rival: f64| strengths[a] * rival / (strengths[a] + rival).powi(2);
        let information: f64 = players.clone().map(|b| games(a, b) * variance(strengths[b])).sum();
        // Ratings are measured from the league's average, which includes this player.
        let error = (count - 1.0) / count / (information + variance(1.0)).sqrt();
        Rating { elo: ELO_A_UNIT * strengths[a].ln(), margin: ELO_A_UNIT * Z * error }
    };
    players.clone().map(rating).collect()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn the_intervals_hold_the_truth_about_95_times_in_100() {
        let (mut rng, truth) = (StdRng::seed_from_u64(1), [-250.0, -100.0, 0.0, 50.0, 300.0]);
        let mut held = 0;
        for _ in 0..200 {
            let mut points = vec![vec![0.0; 5]; 5];
            for [a, b] in super::super::pairs(5) {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[b] - truth[a]) / 400.0));
                points[a][b] = (0..20).filter(|_| rng.random_bool(chance)).count() as f64;
                points[b][a] = 20.0 - points[a][b];
            }
            let ratings = fit(&points).into_iter().zip(truth);
            held += ratings.filter(|(it, truth)| (it.elo - truth).abs() <= it.margin).count();
        }
        assert!((925..=985).contains(&held), "{held} of 1000");
    }

    #[test]
    fn clean_sweeps_have_finite_ratings_in_order() {
        let ratings = fit(&[vec![0.0, 10.0, 10.0], vec![0.0, 0.0, 10.0], vec![0.0; 3]]);
        assert!(ratings.iter().all(|it| it.elo.is_finite() && it.margin.is_finite()));
        assert!(ratings[0].elo > 200.0 && ratings[1].elo.abs() < 1.0 && ratings[2].elo < -200.0);
    }
}
