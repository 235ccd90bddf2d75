//! The result of a match, as text or as JSON.

use std::{fmt, time::Duration};

use serde::Serialize;

use super::{
    elo,
    game::{Game, Schedule, Who},
    judge::Accuracy,
};

/// The counts and the Elo are A's.
#[derive(Serialize)]
pub struct Report<'a> {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
    elo: f64,
    elo_interval: [Option<f64>; 2],
    /// The share of the points that went to the side that started.
    first_side_score: f64,
    /// More than `games` after Ctrl-C.
    games_planned: usize,
    seed: u64,
    start: &'static str,
    board: String,
    jobs: usize,
    /// From the first move to the last, without the solver's report.
    seconds: f64,
    a: PlayerReport<'a>,
    b: PlayerReport<'a>,
}

#[derive(Serialize)]
struct PlayerReport<'a> {
    name: &'a str,
    forfeits: usize,
    thinking_s: f64,
    /// Null if no move was timed.
    mean_move_ms: Option<f64>,
    longest_move_ms: Option<f64>,
    /// Null without the solver's report.
    accuracy: Option<Accuracy>,
}

pub fn rounded(value: f64, decimals: i32) -> f64 {
    // Adding zero turns -0 into 0.
    (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals) + 0.0
}

impl<'a> Report<'a> {
    pub fn new(
        names: [&'a str; 2],
        schedule: &Schedule,
        games: &[Game],
        jobs: usize,
        elapsed: Duration,
    ) -> Self {
        let won_by = |winner| games.iter().filter(|game| game.winner == winner).count();
        let points = |games: &[Game]| games.iter().map(|game| game.points(Who::A)).sum::<f64>();
        let pairs = games.chunk_by(|one, next| one.number.div_ceil(2) == next.number.div_ceil(2));
        let pairs: Vec<f64> = pairs.map(|pair| points(pair) / pair.len() as f64).collect();
        let first_side: f64 = games.iter().map(|game| game.points(game.first)).sum();
        let [a, b] = Who::BOTH.map(|who| PlayerReport::new(names[who as usize], who, games));
        Self {
            games: games.len(),
            wins: won_by(Some(Who::A)),
            draws: won_by(None),
            losses: won_by(Some(Who::B)),
            forfeits: a.forfeits,
            elo: rounded(elo::estimate(points(games), games.len()), 1),
            elo_interval: elo::interval(&pairs).map(|end| end.map(|end| rounded(end, 1))),
            first_side_score: rounded(first_side / games.len().max(1) as f64, 4),
            games_planned: schedule.games(),
            seed: schedule.seed,
            start: if schedule.fair { "fair" } else { "empty" },
            board: schedule.board.to_string(),
            jobs,
            seconds: rounded(elapsed.as_secs_f64(), 3),
            a,
            b,
        }
    }

    pub fn add_accuracy(&mut self, accuracy: Option<Vec<Accuracy>>) {
        let mut both = accuracy.into_iter().flatten();
        (self.a.accuracy, self.b.accuracy) = (both.next(), both.next());
    }
}

impl<'a> PlayerReport<'a> {
    fn new(name: &'a str, who: Who, games: &[Game]) -> Self {
        let forfeited = |game: &&Game| game.forfeit.is_some() && game.winner == Some(who.rival());
        let times = || games.iter().flat_map(|game| &game.times[who as usize]);
        let total: Duration = times().sum();
        let ms = |time: Duration| rounded(time.as_secs_f64() * 1000.0, 3);
        Self {
            name,
            forfeits: games.iter().filter(forfeited).count(),
            thinking_s: rounded(total.as_secs_f64(), 3),
            mean_move_ms: total.checked_div(times().count() as u32).map(ms),
            longest_move_ms: times().max().copied().map(ms),
            accuracy: None,
        }
    }

    fn kept(&self) -> Option<String> {
        let accuracy = self.accuracy.as_ref()?;
        Some(format!("{:.1}% of {}", accuracy.percent()?, accuracy.judged))
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, wins, draws, losses, seed, seconds, a, b, .. } = self;
        writeln!(f, "A: {}\nB: {}", a.name, b.name)?;
        let start = if self.start == "fair" { "fair openings" } else { "the empty board" };
        if *games < self.games_planned {
            writeln!(f, "Interrupted after {games} of {} games.", self.games_planned)?;
        }
        writeln!(f, "Games: {games} from {start}, with seed {seed}, in {seconds:.1} s")?;
        if *games == 0 {
            return Ok(());
        }

        let percent = |points: f64| 100.0 * points / *games as f64;
        let points = percent(*wins as f64 + *draws as f64 / 2.0);
        writeln!(f, "\nA won {wins}, drew {draws} and lost {losses}: {points:.1}% of the points")?;
        let [low, high] = self.elo_interval;
        let end =
            |end: Option<f64>, open: &str| end.map_or(open.into(), |end| format!("{end:+.0}"));
        let (low, high) = (end(low, "-∞"), end(high, "+∞"));
        writeln!(f, "A's Elo against B: {:+.0} (95% interval: {low} to {high})", self.elo)?;
        writeln!(f, "The side that started took {:.1}%", 100.0 * self.first_side_score)?;

        writeln!(f, "\n{:<24}{:>16}{:>16}", "", "A", "B")?;
        let mut row =
            |label: &str, cell: fn(&PlayerReport) -> Option<String>| match [a, b].map(cell) {
                [None, None] => Ok(()),
                cells => {
                    let [a, b] = cells.map(|cell| cell.unwrap_or("-".into()));
                    writeln!(f, "{label:<24}{a:>16}{b:>16}")
                }
            };
        row("forfeits", |it| Some(it.forfeits.to_string()))?;
        row("mean time a move", |it| Some(format!("{:.2} ms", it.mean_move_ms?)))?;
        row("longest move", |it| Some(format!("{:.2} ms", it.longest_move_ms?)))?;
        row("moves that kept outcome", |it| it.kept())?;

        for (who, player) in Who::BOTH.into_iter().zip([a, b]) {
            let worst = player.accuracy.as_ref().map_or(&[][..], |accuracy| &accuracy.worst);
            if !worst.is_empty() {
                writeln!(f, "\n{who}'s worst moves")?;
            }
            for it in worst {
                writeln!(f, "  {} (game {})", it.moves, it.game)?;
                writeln!(f, "    {}\n    {}", it.verdict(), it.reason)?;
            }
        }
        Ok(())
    }
}
