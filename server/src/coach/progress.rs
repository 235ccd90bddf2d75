//! What a player's latest reviews say together: their progress, and their mistakes as puzzles.

use std::collections::{BTreeMap, HashMap};

use cuatro_protocol::{
    Mode, Seat,
    api::Review,
    coach::{GameProgress, Mistake, MoveReason, Progress, PuzzleTry},
};

use super::{
    Coach,
    puzzles::{Own, record},
    stored,
};
use crate::{
    base::{board::Moves, ids::PlayerId},
    rooms::games::{self, GameRecord},
    store::StoreResult,
};

/// How many of a player's games are looked at.
const LATEST_GAMES: u32 = 100;
/// How many of them say what to practise.
const LATELY: usize = 10;
/// The shortest game that can end in four. One that was given up sooner says nothing of accuracy.
const SHORTEST_GAME: u8 = 7;

/// Whether a game stopped too early to have an accuracy.
pub fn is_cut_short(moves: &Moves, given: u8) -> bool {
    moves.ply() < given + SHORTEST_GAME && moves.position().outcome().is_none()
}

/// A hinted move is the solver's, so it would flatter the player.
pub fn has_accuracy(game: &GameRecord) -> bool {
    !game.hinted && !is_cut_short(&game.moves, game.given)
}

/// Whether a game's accuracy says how its players play. On one screen nobody knows whose moves they
/// were, and practice replays old positions.
pub fn shows_skill(game: &GameRecord) -> bool {
    !matches!(game.mode, Mode::Local | Mode::Practice)
        && !game.resumed
        && has_accuracy(game)
        // Accuracy is compared between games, and mistakes become puzzles, all on 7 × 6.
        && game.moves.board().is_classic()
}

/// A player's latest games, newest first, each with their seat and its review if it has one.
pub struct History(Vec<(GameRecord, Seat, Option<Review>)>);

impl History {
    pub async fn of(coach: &Coach, player: PlayerId) -> StoreResult<Self> {
        let games = games::queries::of_player(&coach.db, player, i64::MAX, LATEST_GAMES).await?;
        let counted = games.into_iter().map(|(_, game)| game).filter(shows_skill);
        let games: Vec<_> = counted.collect();
        let ids: Vec<_> = games.iter().map(|game| game.id.clone()).collect();
        let mut reviews = stored::explained(&coach.db, ids.iter()).await?;
        let seated = games.into_iter().map(|game| {
            let seat = if game.people()[0] == Some(player) { Seat::One } else { Seat::Two };
            let review = reviews.remove(&game.id);
            (game, seat, review)
        });
        Ok(Self(seated.collect()))
    }

    /// Each reviewed game, with the player's accuracy in it and their mistakes by ply.
    fn reviewed(&self) -> impl Iterator<Item = (&GameRecord, u8, Vec<(u8, &MoveReason)>)> {
        self.0.iter().filter_map(|(game, seat, review)| {
            let review = review.as_ref()?;
            let own =
                (0..).zip(&review.moves).filter(|&(ply, _)| game.starter.at_ply(ply) == *seat);
            let mistakes = own.filter_map(|(ply, step)| Some((ply, step.reason.as_ref()?)));
            Some((game, review.accuracy[seat.index()]?, mistakes.collect()))
        })
    }

    /// The mistakes still to be put right: the untried from the newest, then the longest unseen.
    /// Deep ones come after the named ones that were tried as long ago.
    /// A position that came up in several games is there once.
    pub fn waiting(&self, tries: &[PuzzleTry]) -> Vec<Own> {
        let tries: HashMap<_, _> = tries.iter().map(|tried| (&tried.id, tried)).collect();
        let all = self.reviewed().flat_map(|(game, _, mistakes)| {
            mistakes.into_iter().map(move |(ply, reason)| Own::new(game, ply, reason))
        });
        let mut by_position = HashMap::new();
        for (order, own) in all.enumerate() {
            let (solved, tried_ms) =
                tries.get(&own.id()).map_or((false, 0), |tried| (tried.solved, tried.tried_ms));
            let entry = by_position.entry(own.moves.position()).or_insert((false, 0, order, own));
            (entry.0, entry.1) = (entry.0 || solved, entry.1.max(tried_ms));
        }
        let mut open: Vec<_> = by_position.into_values().filter(|(solved, ..)| !solved).collect();
        open.sort_by_key(|(_, tried_ms, order, own)| {
            (*tried_ms, own.reason.kind == Mistake::Deep, *order)
        });
        open.into_iter().map(|(.., own)| own).collect()
    }

    pub fn progress(&self, tries: &[PuzzleTry], today: u32) -> Progress {
        let mut games: Vec<_> = (self.reviewed())
            .map(|(game, accuracy, reasons)| {
                let mut mistakes = BTreeMap::new();
                for (_, reason) in reasons {
                    *mistakes.entry(reason.kind.as_str().to_owned()).or_default() += 1;
                }
                let (id, ended_ms) = (game.id.clone(), game.ended_ms);
                GameProgress { id, ended_ms, accuracy, mistakes }
            })
            .collect();
        let practise = most_frequent(&games[..games.len().min(LATELY)]);
        games.reverse();
        let unreviewed = self.0.iter().filter(|(.., review)| review.is_none());
        let waiting = self.waiting(tries);
        let deep = waiting.iter().filter(|own| own.reason.kind == Mistake::Deep).count();
        Progress {
            games,
            unreviewed: unreviewed.map(|(game, ..)| game.id.clone()).collect(),
            practise,
            mistakes_waiting: (waiting.len() - deep) as u32,
            deep_waiting: deep as u32,
            puzzles: record::of(tries, today),
        }
    }
}

/// A tie goes to the plainer kind.
fn most_frequent(games: &[GameProgress]) -> Option<Mistake> {
    let count = |kind: Mistake| -> u32 {
        games.iter().filter_map(|game| game.mistakes.get(kind.as_str())).sum()
    };
    // A deep mistake is the thing to practise only for a player who makes no plainer ones.
    let made = Mistake::KNOWN.iter().rev().copied().filter(|&kind| count(kind) > 0);
    made.max_by_key(|&kind| (kind != Mistake::Deep, count(kind)))
}
