//! Reviews, for the server's other features.

use cuatro_protocol::{ErrorCode, api::Review};

use super::{Coach, reviews::Reviewing, stored};
use crate::{net::Caller, rooms::games, store::StoreResult};

impl Coach {
    pub async fn stored_review(&self, game: &str) -> StoreResult<Option<Review>> {
        Ok(stored::one(&self.db, game).await?.filter(|it| it.explained).map(|it| it.review))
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
}
