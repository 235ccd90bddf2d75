//! Puzzles, for a feature that sets them and wants to know how they went.

use std::sync::Arc;

use cuatro_engine::{self as engine, internal::coach::puzzle};
use cuatro_protocol::coach::{Mistake, Puzzle};
use futures::future::BoxFuture;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{built_in, task::Task};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, DAY},
    },
    coach::{Coach, wire},
    net::Answer,
    store::StoreResult,
};

/// Puzzles are drawn from this many that lie nearest the rating asked for.
const NEAREST: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TryOutcome {
    Solved,
    Failed,
    Hinted,
    Shown,
}

#[derive(Clone)]
pub struct Tried {
    pub player: PlayerId,
    pub puzzle: String,
    pub outcome: TryOutcome,
    /// What was played from the puzzle's position. Empty for a hint or a look at the solution.
    pub line: String,
}

pub type TryWatcher = dyn Fn(Tried) -> BoxFuture<'static, StoreResult<()>> + Send + Sync;
pub type HomeworkCheck =
    dyn Fn(PlayerId, String) -> BoxFuture<'static, StoreResult<bool>> + Send + Sync;

/// In UTC. It decides only whether a puzzle is marked as the daily one.
fn today() -> u32 {
    (time::wall() / DAY) as u32
}

impl Coach {
    pub async fn puzzle(&self, id: &str) -> Answer<Puzzle> {
        Ok(Task::find(self, id).await?.shown(today()))
    }

    /// `watch` runs before the player is answered. If it fails, so does the request, which the client
    /// repeats. So it must be idempotent.
    pub fn watch_tries<F>(&self, watch: impl Fn(Tried) -> F + Send + Sync + 'static)
    where
        F: Future<Output = StoreResult<()>> + Send + 'static,
    {
        self.try_watchers.add(Arc::new(move |tried| Box::pin(watch(tried))));
    }

    /// `check` says whether a player has still to solve a puzzle as homework. An embed, which records nothing, then
    /// refuses to judge their moves.
    pub fn check_homework<F>(&self, check: impl Fn(PlayerId, String) -> F + Send + Sync + 'static)
    where
        F: Future<Output = StoreResult<bool>> + Send + 'static,
    {
        self.homework_checks.add(Arc::new(move |player, puzzle| Box::pin(check(player, puzzle))));
    }

    pub(super) async fn tell_watchers(
        &self,
        player: PlayerId,
        task: &Task,
        outcome: TryOutcome,
        line: &[engine::Column],
    ) -> StoreResult<()> {
        for watch in self.try_watchers.all() {
            watch(Tried { player, puzzle: task.id(), outcome, line: wire::line(line) }).await?;
        }
        Ok(())
    }
}

/// Up to `count` built-in puzzles near a rating, easiest first, and none whose id is in `except`.
pub fn draw_puzzles(
    theme: Option<Mistake>,
    rating: u16,
    count: usize,
    except: &[String],
) -> Vec<Puzzle> {
    let except: Vec<_> = except.iter().filter_map(|id| built_in::find(id)).collect();
    let fits = |it: &&puzzle::Puzzle| {
        theme.is_none_or(|theme| wire::mistake(it.theme) == theme)
            && !except.iter().any(|&other| std::ptr::eq(other, *it))
    };
    let (mut open, mut rng) = (Vec::from_iter(puzzle::all().iter().filter(fits)), rand::rng());
    // Many puzzles share a rating and the sort is stable, so shuffling first varies the choice.
    open.shuffle(&mut rng);
    open.sort_by_key(|it| it.rating.abs_diff(rating));
    open.truncate(NEAREST);
    let mut drawn: Vec<_> = open.choose_multiple(&mut rng, count).copied().collect();
    drawn.sort_by_key(|it| it.rating);
    drawn.into_iter().map(|it| Task::BuiltIn(it).shown(today())).collect()
}
