//! The result of a league, as text or as JSON.

use std::fmt;

use serde::Serialize;

use super::ratings;
use crate::matches::{
    game::{Game, Schedule, Who},
    judge::Accuracy,
    report::rounded,
};

#[derive(Serialize)]
pub struct LeagueTable {
    /// Best first.
    pub players: Vec<Row>,
    games: usize,
    /// More than `games` after Ctrl-C.
    games_planned: usize,
    seed: u64,
    start: &'static str,
    board: String,
}

#[derive(Default, Serialize)]
pub struct Row {
    /// Its place on the command line.
    #[serde(skip)]
    pub index: usize,
    pub name: String,
    pub games: usize,
    pub points: f64,
    pub elo: f64,
    pub elo_interval: [f64; 2],
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
    pub forfeits: usize,
    /// Its points against each player, in the table's order. Null where they have not met.
    pub against: Vec<Option<f64>>,
    /// Null without the solver's report.
    pub accuracy: Option<Accuracy>,
}

impl LeagueTable {
    pub fn new(
        names: Vec<String>,
        schedule: &Schedule,
        games: &[Game],
        accuracy: Option<Vec<Accuracy>>,
    ) -> Self {
        let count = names.len();
        let mut accuracy = accuracy.into_iter().flatten();
        let row = |(name, index)| Row { index, name, accuracy: accuracy.next(), ..Row::default() };
        let mut players: Vec<Row> = names.into_iter().zip(0..).map(row).collect();
        let mut points = vec![vec![0.0; count]; count];
        for (game, who) in games.iter().flat_map(|game| Who::BOTH.map(|who| (game, who))) {
            let [own, rival] = [who, who.rival()].map(|who| game.players[who as usize]);
            points[own][rival] += game.points(who);
            players[own].add(game, who);
        }
        for (row, rating) in players.iter_mut().zip(ratings::fit(&points)) {
            row.elo = rounded(rating.elo, 1);
            row.elo_interval =
                [-rating.margin, rating.margin].map(|it| rounded(rating.elo + it, 1));
        }
        // While some players have played more games than others, only their ratings can be
        // compared.
        let even = players.iter().all(|row| row.games == players[0].games);
        let merit = |row: &Row| if even { row.points } else { row.elo };
        players.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let order: Vec<usize> = players.iter().map(|row| row.index).collect();
        for row in &mut players {
            let own = row.index;
            let against = |&rival: &usize| {
                Some(points[own][rival]).filter(|won| won + points[rival][own] > 0.0)
            };
            row.against = order.iter().map(against).collect();
        }
        Self {
            players,
            games: games.len(),
            games_planned: schedule.games() * count * (count - 1) / 2,
            seed: schedule.seed,
            start: if schedule.fair { "fair" } else { "empty" },
            board: schedule.board.to_string(),
        }
    }

    /// What was played, in a sentence.
    pub fn summary(&self) -> String {
        let Self { games, games_planned, seed, board, .. } = self;
        let start = if self.start == "fair" { "fair openings" } else { "the empty board" };
        let count = match games < games_planned {
            true => format!("Interrupted after {games} of {games_planned}"),
            false => games.to_string(),
        };
        format!("{count} games on {board} from {start}, with seed {seed}.")
    }

    /// Players with the same points and games share a rank.
    pub fn rank(&self, row: &Row) -> usize {
        let is_level = |it: &Row| (it.points, it.games) == (row.points, row.games);
        self.players.iter().take_while(|it| !is_level(it)).count() + 1
    }
}

impl Row {
    fn add(&mut self, game: &Game, who: Who) {
        self.games += 1;
        self.points += game.points(who);
        match game.winner {
            None => self.draws += 1,
            Some(winner) if winner == who => self.wins += 1,
            Some(_) => {
                self.losses += 1;
                self.forfeits += usize::from(game.forfeit.is_some());
            }
        }
    }

    pub fn interval(&self) -> String {
        format!("{:+.0} to {:+.0}", self.elo_interval[0], self.elo_interval[1])
    }

    pub fn kept(&self) -> String {
        let percent = self.accuracy.as_ref().and_then(Accuracy::percent);
        percent.map_or("-".into(), |percent| format!("{percent:.1}%"))
    }
}

impl fmt::Display for LeagueTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n", self.summary())?;
        writeln!(f, "rank   points  games    Elo    95% interval  forfeits  accuracy  player")?;
        for row in &self.players {
            let Row { points, games, elo, forfeits, name, .. } = row;
            let (rank, interval, kept) = (self.rank(row), row.interval(), row.kept());
            write!(f, "{rank:>4} {points:>8.1} {games:>6} {elo:>+6.0} {interval:>15} ")?;
            writeln!(f, "{forfeits:>9} {kept:>9}  {name}")?;
        }
        Ok(())
    }
}
