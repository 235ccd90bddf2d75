//! Reviews under way: each is worked out once, however many ask.

use std::{sync::Arc, time::Duration};

use cuatro_protocol::{
    Board, ErrorCode, Seat,
    api::{Review, ReviewProgress},
};
use dashmap::{DashMap, Entry};
use tokio::{
    sync::{Notify, watch},
    time::{sleep, timeout},
};

use super::{
    asker,
    progress::{has_accuracy, is_cut_short},
    stored::{self, Stored},
    verdicts::{self, Played},
};
use crate::{
    ai::{Ai, Job},
    base::{board::Moves, tasks::Tasks},
    net::Caller,
    rooms::games::GameRecord,
    store::Db,
};

/// How long a request waits for the answer before it reports progress instead.
const HOLD: Duration = Duration::from_secs(1);
/// How long a request waits for a stored review that only lacks its reasons or plans. It is longer, because a client
/// does not expect progress reports for a stored review.
const HOLD_FOR_REASONS: Duration = Duration::from_secs(20);
/// A pasted game's review is not stored, so it stays this long for the next request to find.
const PASTED_KEPT: Duration = Duration::from_secs(5);

pub struct Reviews {
    db: Db,
    ai: Arc<Ai>,
    tasks: Tasks,
    /// A review that nobody has asked about for this long is dropped.
    unwanted: Duration,
    running: DashMap<Subject, Arc<Running>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    /// A finished game, by its id.
    Game(String),
    /// A move string, its board, and who played its first disc.
    Pasted(String, Board, Seat),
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

impl Reviewing {
    /// Accuracy is dropped as a review is read, since earlier releases stored it for every game.
    fn with_accuracy(mut self, measured: bool) -> Self {
        if let (Self::Done(review), false) = (&mut self, measured) {
            review.accuracy = [None; 2];
        }
        self
    }
}

impl Reviews {
    pub fn new(db: Db, ai: Arc<Ai>, tasks: Tasks, unwanted: Duration) -> Self {
        Self { db, ai, tasks, unwanted, running: DashMap::new() }
    }

    /// The game's stored review. Otherwise it starts one or joins it, and waits a moment.
    pub async fn review(
        self: &Arc<Self>,
        caller: &Caller,
        game: GameRecord,
    ) -> Result<Reviewing, ErrorCode> {
        let measured = has_accuracy(&game);
        let scores = match stored::one(&self.db, &game.id).await? {
            Some(Stored { review, planned: true, .. }) => {
                return Ok(Reviewing::Done(review).with_accuracy(measured));
            }
            old => {
                old.map(|old| old.review.moves.into_iter().map(|step| step.column_scores).collect())
            }
        };
        let played = Played { moves: game.moves, starter: game.starter, given: game.given, scores };
        Ok(self.join(caller, Subject::Game(game.id), played).await?.with_accuracy(measured))
    }

    pub async fn review_pasted(
        self: &Arc<Self>,
        caller: &Caller,
        moves: Moves,
        starter: Seat,
    ) -> Result<Reviewing, ErrorCode> {
        let subject = Subject::Pasted(moves.as_str().to_owned(), moves.board(), starter);
        let measured = !is_cut_short(&moves, 0);
        let played = Played { moves, starter, given: 0, scores: None };
        Ok(self.join(caller, subject, played).await?.with_accuracy(measured))
    }

    async fn join(
        self: &Arc<Self>,
        caller: &Caller,
        subject: Subject,
        game: Played,
    ) -> Result<Reviewing, ErrorCode> {
        let hold = if game.scores.is_some() { HOLD_FOR_REASONS } else { HOLD };
        let running = match self.running.entry(subject.clone()) {
            Entry::Occupied(entry) => Arc::clone(entry.get()),
            Entry::Vacant(entry) => Arc::clone(&entry.insert(self.start(caller, subject, game)?)),
        };
        let mut stage = running.stage.subscribe();
        for _ in 0..hold.as_secs() / HOLD.as_secs() {
            running.asked.notify_one();
            let done = stage.wait_for(|stage| matches!(stage, Reviewing::Done(_)));
            if timeout(HOLD, done).await.is_ok() {
                break;
            }
        }
        Ok(stage.borrow().clone())
    }

    fn start(
        self: &Arc<Self>,
        caller: &Caller,
        subject: Subject,
        game: Played,
    ) -> Result<Arc<Running>, ErrorCode> {
        // Only starting a review counts against the limit. A class that waits asks again every second, which costs the
        // solver nothing.
        caller.net.limits.solves.spend(caller.address)?;
        let total = game.moves.ply();
        let solved = move |done| Reviewing::Solved(ReviewProgress { done, total });
        let running =
            Arc::new(Running { stage: watch::Sender::new(solved(0)), asked: Notify::new() });
        let stage = running.stage.clone();
        let job = self.ai.study(asker(caller), move |solver, stop| {
            verdicts::review(game, solver, stop, |done| drop(stage.send_replace(solved(done))))
        })?;
        self.tasks.spawn(Arc::clone(self).finish(subject, job, Arc::clone(&running)));
        Ok(running)
    }

    async fn finish(self: Arc<Self>, subject: Subject, job: Job<Review>, running: Arc<Running>) {
        let unwanted =
            async { while timeout(self.unwanted, running.asked.notified()).await.is_ok() {} };
        let review = tokio::select! {
            review = job => review,
            () = unwanted => None,
        };
        if let Some(review) = review {
            if let Subject::Game(id) = &subject
                && let Err(error) = stored::save(&self.db, id, review.clone()).await
            {
                tracing::error!(%error, "cannot store a review");
            }
            running.stage.send_replace(Reviewing::Done(review));
            if matches!(subject, Subject::Pasted(..)) {
                sleep(PASTED_KEPT).await;
            }
        }
        self.running.remove(&subject);
    }
}
