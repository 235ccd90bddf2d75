//! The quick-match queue of a server that is alone. A seek ends with its socket, so memory will do.

use std::{
    collections::HashMap,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use cuatro_protocol::{Clock, Code};
use tokio::sync::Notify;

use super::{Exchange, QueueNews, Seek, Ticket};
use crate::{rooms::Live, store::StoreResult};

#[derive(Default)]
pub struct InMemory {
    queue: Mutex<Queue>,
    posted: Notify,
}

#[derive(Default)]
struct Queue {
    /// At most one a clock: a second is paired at once.
    waiting: HashMap<Clock, Seek>,
    news: Vec<QueueNews>,
}

impl InMemory {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Exchange for InMemory {
    async fn join_queue(&self, seek: Seek) -> StoreResult<()> {
        let Queue { waiting, news } = &mut *self.queue();
        let earlier = waiting.extract_if(|_, earlier| earlier.player == seek.player);
        news.extend(earlier.map(|(_, earlier)| QueueNews::Ended(earlier.ticket)));
        match waiting.remove(&seek.clock) {
            Some(rival) => news.push(QueueNews::Paired([rival, seek])),
            None => drop(waiting.insert(seek.clock, seek)),
        }
        self.posted.notify_one();
        Ok(())
    }

    async fn leave_queue(&self, ticket: Ticket) -> StoreResult<bool> {
        Ok(self.queue().waiting.extract_if(|_, seek| seek.ticket == ticket).count() > 0)
    }

    async fn queue_news(&self) -> StoreResult<Vec<QueueNews>> {
        self.posted.notified().await;
        Ok(mem::take(&mut self.queue().news))
    }

    async fn announce_room(&self, pair: [Ticket; 2], room: Option<Code>) -> StoreResult<()> {
        let news = |ticket| {
            room.map_or(QueueNews::Dropped(ticket), |code| QueueNews::Matched(ticket, code))
        };
        self.queue().news.extend(pair.map(news));
        self.posted.notify_one();
        Ok(())
    }

    async fn share_live(&self, _ours: &[Live]) -> StoreResult<Vec<Live>> {
        Ok(Vec::new())
    }
}
