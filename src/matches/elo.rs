//! A score as a difference in Elo, with its 95% interval.

/// The normal distribution has 95% of its weight within this many deviations.
pub const Z: f64 = 1.96;

/// The difference at which a player expects this share of the points.
fn of_score(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// A clean sweep has no finite estimate, so it counts as if one more game had been drawn.
pub fn estimate(points: f64, games: usize) -> f64 {
    let games = games as f64;
    of_score(points / games).or(of_score((points + 0.5) / (games + 1.0))).unwrap_or_default()
}

/// The interval, from the mean score of each pair of games. The two games of an opening are not
/// independent, and pairs are. An end is `None` where the games set no bound.
///
/// As in Agresti and Coull's interval, about two won and two lost pairs are added first. That
/// keeps it honest for short and for one-sided matches, whose own variance is near zero.
pub fn interval(pairs: &[f64]) -> [Option<f64>; 2] {
    let added = Z * Z / 2.0;
    let count = pairs.len() as f64 + 2.0 * added;
    let mean = (pairs.iter().sum::<f64>() + added) / count;
    let mean_square = (pairs.iter().map(|score| score * score).sum::<f64>() + added) / count;
    let margin = Z * ((mean_square - mean * mean) / count).sqrt();
    [of_score(mean - margin), of_score(mean + margin)]
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    #[test]
    fn known_scores() {
        assert_eq!(
            [50.0, 75.0, 25.0].map(|points| estimate(points, 100).round()),
            [0., 191., -191.]
        );
        assert!(estimate(100.0, 100) > estimate(99.5, 100));
        assert!(matches!(interval(&[1.0; 50]), [Some(400.0..), None]));
        assert_eq!((estimate(0.0, 0), interval(&[])), (0.0, [None, None]));
    }

    #[test]
    fn the_interval_holds_the_truth_about_95_times_in_100() {
        let mut rng = StdRng::seed_from_u64(1);
        for (win, draw, pairs) in [(0.4, 0.2, 100), (0.6, 0.1, 20), (0.9, 0.05, 100)] {
            let truth = of_score(win + draw / 2.0).unwrap();
            let mut game = || match rng.random::<f64>() {
                luck if luck < win => 1.0,
                luck if luck < win + draw => 0.5,
                _ => 0.0,
            };
            let holds = |_: &u32| {
                let scores: Vec<f64> = (0..pairs).map(|_| (game() + game()) / 2.0).collect();
                let [low, high] = interval(&scores);
                low.is_none_or(|low| low <= truth) && high.is_none_or(|high| truth <= high)
            };
            let held = (0..1000).filter(holds).count();
            assert!((935..=990).contains(&held), "{held} of 1000 at {win}");
        }
    }
}
