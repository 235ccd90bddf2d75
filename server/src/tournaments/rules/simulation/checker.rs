//! An arbiter who has only the manual, the list of games and the byes. It uses nothing from the
//! rules, and works in points where they work in halves.

use std::collections::BTreeMap;

use cuatro_protocol::tournament::{
    GameOutcome::{self, *},
    Tournament, TournamentEnding, TournamentFormat, TournamentGame,
};

/// Two entrants, or one and the bye.
type Sides = [Option<u32>; 2];

fn have_met(earlier: &[Sides], [one, other]: Sides) -> bool {
    earlier.contains(&[one, other]) || earlier.contains(&[other, one])
}

/// A Swiss round must have the fewest repeats there can be, and someone new must meet in it.
pub fn check_round(earlier: &[Sides], round: &[Sides]) {
    let is_repeat = |sides: Sides| !sides.contains(&None) && have_met(earlier, sides);
    let field: Vec<_> = round.iter().flatten().copied().collect();
    let repeats = round.iter().filter(|&&sides| is_repeat(sides)).count();
    if repeats > 0 {
        assert!(!can_pair(&field, &is_repeat, repeats - 1), "a repeat that could be avoided");
        assert!(repeats < field.iter().flatten().count() / 2, "a round of nothing but repeats");
    }
    if round.iter().any(|&sides| have_met(earlier, sides)) {
        assert!(!can_pair(&field, &|sides| have_met(earlier, sides), 0), "a needless second bye");
    }
}

/// Whether the field can be paired with no more than `allowed` bad pairs, by trying every way.
fn can_pair(field: &[Option<u32>], is_bad: &impl Fn(Sides) -> bool, allowed: usize) -> bool {
    let Some((&first, rest)) = field.split_first() else { return true };
    (0..rest.len()).any(|i| {
        let left = allowed.checked_sub(is_bad([first, rest[i]]).into());
        left.is_some_and(|left| can_pair(&[&rest[..i], &rest[i + 1..]].concat(), is_bad, left))
    })
}

pub fn check_all_have_met(earlier: &[Sides], present: impl Iterator<Item = u32> + Clone) {
    for one in present.clone() {
        let mut others = present.clone().filter(|&other| other != one);
        assert!(others.all(|other| have_met(earlier, [Some(one), Some(other)])), "it ended early");
    }
}

/// A game as one of its players had it.
#[derive(Clone, Copy)]
struct Game {
    outcome: GameOutcome,
    started: bool,
}

impl Game {
    fn points(self) -> [f64; 2] {
        let [first, second] = match self.outcome {
            FirstWon | SecondAbsent => [1., 0.],
            SecondWon | FirstAbsent => [0., 1.],
            Draw => [0.5, 0.5],
            _ => [0., 0.],
        };
        if self.started { [first, second] } else { [second, first] }
    }

    fn was_played(self) -> bool {
        matches!(self.outcome, FirstWon | SecondWon | Draw)
    }

    fn is_own_forfeit(self) -> bool {
        !self.was_played() && self.outcome != Void && self.points()[0] == 0.
    }
}

/// A pairing as one of its entrants had it.
struct Match {
    round: u32,
    rival: u32,
    games: Vec<Game>,
}

impl Match {
    fn points(&self) -> f64 {
        self.games.iter().map(|game| game.points()[0]).sum()
    }

    fn counts(&self) -> bool {
        self.games.iter().any(|game| game.outcome != Void)
    }

    fn was_played(&self) -> bool {
        self.games.iter().any(|game| game.was_played())
    }
}

#[derive(PartialEq)]
enum Fate {
    Through,
    Beaten,
    Forfeited,
    Undecided,
}

struct Arbiter<'a> {
    it: &'a Tournament,
    /// By entrant, and then by pairing.
    matches: BTreeMap<u32, BTreeMap<u32, Match>>,
    /// Each with its round first.
    byes: &'a [(u32, u32)],
    /// The rounds that were played out.
    rounds: u32,
    /// What a round is worth.
    stake: f64,
}

impl Arbiter<'_> {
    fn matches(&self, who: u32) -> impl DoubleEndedIterator<Item = &Match> {
        self.matches.get(&who).into_iter().flat_map(BTreeMap::values)
    }

    fn is(&self, format: TournamentFormat) -> bool {
        self.it.settings.format == format
    }

    fn scoring_bye(&self, who: u32) -> Option<u32> {
        let first = self.byes.iter().find(|bye| bye.1 == who)?.0;
        (self.is(TournamentFormat::Swiss) && first <= self.rounds).then_some(first)
    }

    fn points(&self, who: u32) -> f64 {
        self.scoring_bye(who).map_or(0., |_| self.stake)
            + self.matches(who).map(Match::points).sum::<f64>()
    }

    /// Article 16.3.
    fn adjusted_points(&self, who: u32) -> f64 {
        let visits = self.matches(who).filter(|it| it.was_played() || it.points() > 0.);
        let byes = self.byes.iter().filter(|bye| bye.1 == who && bye.0 <= self.rounds);
        let last = visits.map(|it| it.round).chain(byes.map(|bye| bye.0)).max().unwrap_or(0);
        let missed =
            (last + 1..=self.rounds).filter(|&round| self.matches(who).all(|it| it.round != round));
        self.points(who) + missed.count() as f64 * self.stake / 2.
    }

    /// Buchholz and Sonneborn-Berger, by article 16.4.
    fn tie_breaks(&self, who: u32) -> [f64; 2] {
        let own = self.points(who);
        let met = self.matches(who).filter(|it| it.counts()).map(|it| {
            let rival = self.adjusted_points(it.rival);
            (if it.was_played() { rival } else { rival.min(own) }, it.points())
        });
        let unpaired =
            (1..=self.rounds).filter(|&round| self.matches(who).all(|it| it.round != round));
        let dummies = unpaired.map(|round| {
            let scored = if self.scoring_bye(who) == Some(round) { self.stake } else { 0. };
            (own.min(f64::from(self.rounds) * self.stake / 2.), scored)
        });
        met.chain(dummies)
            .fold([0., 0.], |[bh, sb], (rival, scored)| [bh + rival, sb + rival * scored])
    }

    fn fate(&self, it: &Match) -> Fate {
        let regular = self.it.settings.games as usize;
        let Some(&last) = it.games.last().filter(|_| it.games.len() >= regular) else {
            return Fate::Undecided;
        };
        let lead = |game: &Game| game.points()[0] - game.points()[1];
        let mut margin: f64 = it.games[..regular].iter().map(lead).sum();
        let has_decider = it.games.len() > regular;
        if margin == 0. && has_decider {
            margin = if last.outcome != Draw {
                lead(&last)
            } else if last.started {
                -1.
            } else {
                1.
            };
        }
        let forfeited = it
            .games
            .iter()
            .rfind(|game| game.outcome != Void)
            .is_some_and(|it| it.is_own_forfeit());
        match margin {
            _ if last.outcome == Void && !has_decider => Fate::Undecided,
            0. if last.outcome == BothAbsent && (has_decider || it.points() == 0.) => {
                Fate::Forfeited
            }
            0. => Fate::Undecided,
            ..0. if forfeited => Fate::Forfeited,
            ..0. => Fate::Beaten,
            _ => Fate::Through,
        }
    }

    /// An entrant's last round of a knockout, and how it went.
    fn last_round(&self, who: u32) -> Option<(u32, Fate)> {
        let byes = self.byes.iter().filter(|bye| bye.1 == who).map(|bye| (bye.0, Fate::Through));
        byes.chain(self.matches(who).map(|it| (it.round, self.fate(it)))).max_by_key(|it| it.0)
    }

    fn is_still_in(&self, who: u32) -> bool {
        let last = self.last_round(who).filter(|_| self.is(TournamentFormat::Knockout));
        last.is_some_and(|(round, fate)| {
            round == self.it.round && matches!(fate, Fate::Through | Fate::Undecided)
        })
    }

    /// The manual's criteria, in order. More is better.
    fn criteria(&self, who: u32) -> Vec<f64> {
        if self.is_still_in(who) {
            return vec![f64::INFINITY];
        }
        let played = self.matches(who).any(Match::was_played);
        let mut all = vec![0.; 3];
        if let Some((round, fate)) =
            self.last_round(who).filter(|_| self.is(TournamentFormat::Knockout))
        {
            let lost_at_the_board = fate == Fate::Beaten;
            let reached = round + u32::from(fate == Fate::Through);
            all = vec![
                f64::from(played || lost_at_the_board),
                reached.into(),
                lost_at_the_board.into(),
            ];
        }
        all.extend([self.points(who), played.into()]);
        if self.is(TournamentFormat::Swiss) {
            all.extend(self.tie_breaks(who));
        }
        let wins = self.matches(who).flat_map(|it| &it.games).filter(|game| game.points()[0] == 1.);
        let pairings = self.matches(who).filter(|it| it.counts()).count() as f64;
        all.extend([wins.count() as f64, pairings.min(1.), -pairings]);
        all
    }
}

pub fn check_standings(it: &Tournament, mut games: Vec<TournamentGame>, byes: &[(u32, u32)]) {
    games.reverse();
    let mut matches = BTreeMap::<u32, BTreeMap<u32, Match>>::new();
    for game in &games {
        let [first, second] = game.players.each_ref().map(|player| player.entrant);
        for (who, rival) in [(first, second), (second, first)] {
            let new = Match { round: game.round, rival, games: Vec::new() };
            let own = matches.entry(who).or_default().entry(game.number / 3).or_insert(new);
            own.games.push(Game { outcome: game.outcome.unwrap(), started: who == first });
        }
    }
    let is_early = it.ending != Some(TournamentEnding::Completed);
    let is_unfinished = |each: &Match| {
        each.round == it.round
            && each.games.iter().filter(|game| game.outcome != Void).count()
                < it.settings.games as usize
    };
    let is_cut = is_early && matches.values().flat_map(BTreeMap::values).any(is_unfinished);
    let rounds = it.round.saturating_sub(is_cut.into());
    let arbiter = Arbiter { it, matches, byes, rounds, stake: it.settings.games.into() };

    let is_knockout = arbiter.is(TournamentFormat::Knockout);
    let everyone = || arbiter.matches.keys().copied().chain(byes.iter().map(|bye| bye.1));
    if is_knockout {
        for each in everyone()
            .flat_map(|who| arbiter.matches(who))
            .filter(|each| !is_early || each.round < it.round)
        {
            assert!(arbiter.fate(each) != Fate::Undecided, "a pairing was left undecided");
        }
    }
    let shares_ranks = is_early || (is_knockout && !everyone().any(|who| arbiter.is_still_in(who)));
    let all: Vec<_> =
        it.standings.iter().map(|line| (arbiter.criteria(line.entrant), line.entrant)).collect();
    let mut winner = None;
    for (line, (own, who)) in it.standings.iter().zip(&all) {
        assert_eq!(line.points.get(), arbiter.points(*who), "points of {who}");
        let tie_breaks =
            line.buchholz.zip(line.sonneborn_berger).map(|(bh, sb)| [bh.get(), sb.get()]);
        assert_eq!(
            tie_breaks,
            arbiter.is(TournamentFormat::Swiss).then(|| arbiter.tie_breaks(*who)),
            "tie-breaks of {who}"
        );
        let ahead = all.iter().filter(|(theirs, other)| {
            theirs > own || (theirs == own && other < who && !shares_ranks)
        });
        let is_tied =
            shares_ranks && all.iter().any(|(theirs, other)| theirs == own && other != who);
        assert_eq!((line.rank, line.tied), (ahead.count() as u32 + 1, is_tied), "rank of {who}");
        let has_won = line.rank == 1
            && !is_tied
            && line.points.get() > 0.
            && (!is_knockout || arbiter.is_still_in(*who));
        winner = winner.or(has_won.then_some(*who));
    }
    assert_eq!(it.winner, winner.filter(|_| it.ending != Some(TournamentEnding::ClosedByOwner)));
}
