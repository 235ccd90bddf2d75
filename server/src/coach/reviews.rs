//! The exact truth about a finished game: worked out once, however many ask, and then stored.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use cuatro_engine::{self as engine, Solver};
use cuatro_protocol::{
    ErrorCode, Seat,
    api::{Review, ReviewProgress, ReviewedMove, Verdict},
    build,
};
use dashmap::{DashMap, Entry};
use tokio::{
    sync::{Notify, watch},
    time::timeout,
};

use crate::{
    ai::{Ai, Asker, Job},
    base::{board::to_engine, tasks::Tasks},
    net::Caller,
    rooms::games::GameRecord,
    store::{Db, Json, StoreResult, sql},
};

/// How long a request waits for the answer before it reports progress instead.
const HOLD: Duration = Duration::from_secs(1);

pub struct Reviews {
    db: Db,
    ai: Arc<Ai>,
    tasks: Tasks,
    /// A review that nobody has asked about for this long is dropped.
    unwanted: Duration,
    /// By game.
    running: DashMap<String, Arc<Running>>,
}

struct Running {
    stage: watch::Sender<Reviewing>,
    asked: Notify,
}

#[derive(Clone)]
pub enum Reviewing {
    Solved(ReviewProgress),
    Done(Review),
}

pub async fn stored(db: &Db, game: &str) -> StoreResult<Option<Review>> {
    let text = "SELECT review FROM games WHERE id = $1 AND review IS NOT NULL";
    Ok(db.one(sql!(text, game)).await?.map(|Json(review)| review))
}

impl Reviews {
    pub fn new(db: Db, ai: Arc<Ai>, tasks: Tasks, unwanted: Duration) -> Self {
        Self { db, ai, tasks, unwanted, running: DashMap::new() }
    }

    /// Starts the game's review or joins it, and waits a moment for it.
    pub async fn review(
        self: &Arc<Self>,
        caller: &Caller,
        game: GameRecord,
    ) -> Result<Reviewing, ErrorCode> {
        let running = match self.running.entry(game.id.clone()) {
            Entry::Occupied(entry) => Arc::clone(entry.get()),
            Entry::Vacant(entry) => Arc::clone(&entry.insert(self.start(caller, game)?)),
        };
        running.asked.notify_one();
        let mut stage = running.stage.subscribe();
        let _ = timeout(HOLD, stage.wait_for(|stage| matches!(stage, Reviewing::Done(_)))).await;
        Ok(stage.borrow().clone())
    }

    fn start(
        self: &Arc<Self>,
        caller: &Caller,
        game: GameRecord,
    ) -> Result<Arc<Running>, ErrorCode> {
        // Only here: a class that waits asks again every second, which costs the solver nothing.
        caller.net.limits.solves.spend(caller.address)?;
        let (id, total) = (game.id.clone(), game.moves.ply());
        let solved = move |done| Reviewing::Solved(build!(ReviewProgress { done, total }));
        let running =
            Arc::new(Running { stage: watch::Sender::new(solved(0)), asked: Notify::new() });
        let stage = running.stage.clone();
        let job =
            self.ai.study(Asker::new(caller.address, caller.device()), move |solver, stop| {
                solve(&game, solver, stop, |done| drop(stage.send_replace(solved(done))))
            })?;
        self.tasks.spawn(Arc::clone(self).finish(id, job, Arc::clone(&running)));
        Ok(running)
    }

    async fn finish(self: Arc<Self>, game: String, job: Job<Review>, running: Arc<Running>) {
        let unwanted =
            async { while timeout(self.unwanted, running.asked.notified()).await.is_ok() {} };
        let review = tokio::select! {
            review = job => review,
            () = unwanted => None,
        };
        if let Some(review) = review {
            let json = serde_json::json!(review).to_string();
            let save = sql!("UPDATE games SET review = $2 WHERE id = $1", &game, json);
            if let Err(error) = self.db.write(save).await {
                tracing::error!(%error, "cannot store a review");
            }
            running.stage.send_replace(Reviewing::Done(review));
        }
        self.running.remove(&game);
    }
}

/// From the last move backwards: each position's search finds the later ones in the table.
fn solve(
    game: &GameRecord,
    solver: &mut Solver,
    stop: &AtomicBool,
    progress: impl Fn(u8),
) -> Option<Review> {
    let mut moves = Vec::new();
    for (ply, column) in (0..game.moves.ply()).rev().zip(game.moves.columns().rev()) {
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        let scores = solver.columns(game.moves.up_to(ply).position(), stop).ok()?;
        let verdict = match engine::Verdict::of(&scores, to_engine(column)) {
            engine::Verdict::Best => Verdict::Best,
            engine::Verdict::Slower => Verdict::Slower,
            engine::Verdict::MissedWin => Verdict::MissedWin,
            _ => Verdict::Blunder,
        };
        moves.push(build!(ReviewedMove { column, scores, verdict }));
        progress(game.moves.ply() - ply);
    }
    moves.reverse();
    let played = moves.get(game.given.into()..)?;
    let changed_outcome =
        |step: &ReviewedMove| matches!(step.verdict, Verdict::MissedWin | Verdict::Blunder);
    Some(build!(Review {
        accuracy: Seat::BOTH.map(|seat| accuracy(played, seat == game.starter.at_ply(game.given))),
        deciding_ply: played.iter().rposition(changed_outcome).map(|nth| game.given + nth as u8),
        moves,
    }))
}

fn accuracy(moves: &[ReviewedMove], started: bool) -> Option<u8> {
    let own = moves.iter().skip(usize::from(!started)).step_by(2);
    let count = own.len();
    let points = own.map(|step| match step.verdict {
        Verdict::Best => 100,
        Verdict::Slower => 50,
        _ => 0,
    });
    (points.sum::<usize>() + count / 2).checked_div(count).map(|mean| mean as u8)
}
