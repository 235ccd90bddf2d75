//! Reviews and solved positions, for the server's other features.

use cuatro_engine::internal::coach as engine;
use cuatro_protocol::{ErrorCode, Failure, api::Review, coach::Hint};

use super::{
    Coach, asker, positions,
    progress::has_accuracy,
    reviews::Reviewing,
    stored,
    verdicts::{self, Played},
    wire,
};
use crate::{
    ai::Asker,
    base::board::Moves,
    net::{Answer, Caller},
    rooms::games::{self, GameRecord},
    store::StoreResult,
};

impl Coach {
    pub async fn stored_review(&self, game: &str) -> StoreResult<Option<Review>> {
        let stored = stored::one(&self.db, game).await?.filter(|it| it.explained);
        let Some(mut review) = stored.map(|it| it.review) else { return Ok(None) };
        if !games::queries::game(&self.db, game).await?.is_some_and(|it| has_accuracy(&it)) {
            review.accuracy = [None; 2];
        }
        Ok(Some(review))
    }

    /// Has a game reviewed in the caller's turn, and waits until it is.
    pub async fn whole_review(&self, caller: &Caller, game: &str) -> Result<Review, ErrorCode> {
        let record = games::queries::game(&self.db, game).await?.ok_or(ErrorCode::NoSuchGame)?;
        loop {
            if let Reviewing::Done(review) = self.reviews.review(caller, record.clone()).await? {
                return Ok(review);
            }
        }
    }

    /// Reviews a game that nobody is waiting for, in the server's own turn at the solver.
    pub async fn review_unasked(&self, game: &GameRecord) -> Result<Review, ErrorCode> {
        if let Some(review) = self.stored_review(&game.id).await? {
            return Ok(review);
        }
        let (moves, starter, given) = (game.moves.clone(), game.starter, game.given);
        let played = Played { moves, starter, given, scores: None };
        let work = move |solver: &mut _, stop: &_| verdicts::review(played, solver, stop, |_| {});
        let review = self.ai.study(Asker::SERVER, work)?.await.ok_or(ErrorCode::Busy)?;
        stored::save(&self.db, &game.id, review.clone()).await?;
        Ok(review)
    }

    /// Reads a position in any notation, and gives it with each column's score and a hint.
    pub async fn explain(
        &self,
        caller: &Caller,
        text: &str,
    ) -> Answer<(Moves, Vec<Option<i8>>, Hint)> {
        let (moves, reading) =
            positions::read(&self.db, text, Some(cuatro_protocol::BoardName::Classic)).await?;
        if reading.result.is_some() {
            return Err(
                Failure::new(ErrorCode::NoAnswer, "That position is the end of a game.").into()
            );
        }
        let position = moves.position();
        self.rooms.may_solve(caller, position).await?;
        let job = self.ai.study(asker(caller), move |solver, stop| {
            Some((solver.columns(position, stop).ok()?, engine::hint(solver, position, stop).ok()?))
        })?;
        let (scores, hint) = job.await.ok_or(ErrorCode::Busy)?;
        let hint = wire::hint(&moves, hint);
        Ok((moves, scores.into(), hint))
    }
}
