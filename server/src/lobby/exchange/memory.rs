//! The quick-match queue of a server that is alone. A seek ends with its socket, so memory will do.

use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use async_trait::async_trait;
use cuatro_protocol::{Cause, Code};
use tokio::{sync::Notify, time::timeout};

use super::{Exchange, QueueNews, Seek, Ticket, take_pairs};
use crate::{
    base::{
        ids::PlayerId,
        time::{self, Millis, millis},
    },
    rooms::Live,
    store::StoreResult,
};

/// Rated seeks come to suit each other by waiting.
const LOOK_AGAIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct InMemory {
    queue: Mutex<Queue>,
    posted: Notify,
}

#[derive(Default)]
struct Queue {
    /// Oldest first.
    waiting: Vec<Seek>,
    news: Vec<QueueNews>,
    looked: Millis,
}

impl Queue {
    fn pair(&mut self, chosen: impl Fn(&Seek) -> bool) {
        let pairs = take_pairs(&mut self.waiting, time::wall(), chosen);
        self.news.extend(pairs.into_iter().map(QueueNews::Paired));
    }

    fn end(&mut self, cause: Cause, meant: impl Fn(&Seek) -> bool) {
        let ended = self.waiting.extract_if(.., |seek| meant(seek));
        self.news.extend(ended.map(|seek| QueueNews::Ended(seek.ticket, cause)));
    }
}

impl InMemory {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Exchange for InMemory {
    async fn join_queue(&self, seek: Seek) -> StoreResult<()> {
        let (mut queue, ticket) = (self.queue(), seek.ticket);
        queue.end(Cause::SoughtElsewhere, |earlier| earlier.player == seek.player);
        queue.waiting.push(seek);
        queue.pair(|seek| seek.ticket == ticket);
        self.posted.notify_one();
        Ok(())
    }

    async fn leave_queue(&self, ticket: Ticket) -> StoreResult<bool> {
        Ok(self.queue().waiting.extract_if(.., |seek| seek.ticket == ticket).count() > 0)
    }

    async fn end_seek(&self, player: PlayerId, before: Millis, cause: Cause) -> StoreResult<()> {
        self.queue().end(cause, |seek| seek.player == player && seek.joined_ms < before);
        self.posted.notify_one();
        Ok(())
    }

    async fn set_avoided(&self, player: PlayerId, avoids: Vec<PlayerId>) -> StoreResult<()> {
        let mut queue = self.queue();
        if let Some(seek) = queue.waiting.iter_mut().find(|seek| seek.player == player) {
            seek.avoids = avoids;
            queue.pair(|seek| seek.player == player);
            self.posted.notify_one();
        }
        Ok(())
    }

    async fn waiting(&self) -> StoreResult<Vec<Seek>> {
        Ok(self.queue().waiting.clone())
    }

    async fn take(&self, tickets: &[Ticket]) -> StoreResult<bool> {
        let waiting = &mut self.queue().waiting;
        let all_wait = tickets.iter().all(|&it| waiting.iter().any(|seek| seek.ticket == it));
        waiting.retain(|seek| !all_wait || !tickets.contains(&seek.ticket));
        Ok(all_wait)
    }

    async fn queue_news(&self) -> StoreResult<Vec<QueueNews>> {
        loop {
            let _ = timeout(LOOK_AGAIN, self.posted.notified()).await;
            let (mut queue, now) = (self.queue(), time::steady());
            if now >= queue.looked + millis(LOOK_AGAIN) {
                queue.looked = now;
                queue.pair(|seek| seek.wish.rated);
            }
            if !queue.news.is_empty() {
                return Ok(mem::take(&mut queue.news));
            }
        }
    }

    async fn announce_room(&self, tickets: &[Ticket], room: Option<Code>) -> StoreResult<()> {
        let news = |&ticket| {
            room.map_or(QueueNews::Dropped(ticket), |code| QueueNews::Matched(ticket, code))
        };
        self.queue().news.extend(tickets.iter().map(news));
        self.posted.notify_one();
        Ok(())
    }

    async fn share_live(&self, _ours: &[Live]) -> StoreResult<Vec<Live>> {
        Ok(Vec::new())
    }
}
