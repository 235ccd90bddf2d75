//! The quick-match queue of a server that is alone. A seek ends with its socket, so memory will do.

use std::{
    collections::HashMap,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use async_trait::async_trait;
use cuatro_protocol::{Clock, Code};
use tokio::sync::Notify;

use super::Sqlite;
use crate::store::{Live, Lobby, QueueNews, Seek, Stored, Ticket};

#[derive(Default)]
pub struct Queue {
    board: Mutex<Board>,
    posted: Notify,
}

#[derive(Default)]
struct Board {
    /// At most one a clock: a second is paired at once.
    waiting: HashMap<Clock, Seek>,
    news: Vec<QueueNews>,
}

impl Queue {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[async_trait]
impl Lobby for Sqlite {
    async fn join_queue(&self, seek: Seek) -> Stored<()> {
        let Board { waiting, news } = &mut *self.queue.board();
        let earlier = waiting.extract_if(|_, earlier| earlier.player == seek.player);
        news.extend(earlier.map(|(_, earlier)| QueueNews::Ended(earlier.ticket)));
        match waiting.remove(&seek.clock) {
            Some(rival) => news.push(QueueNews::Paired([rival, seek])),
            None => drop(waiting.insert(seek.clock, seek)),
        }
        self.queue.posted.notify_one();
        Ok(())
    }

    async fn leave_queue(&self, ticket: Ticket) -> Stored<bool> {
        Ok(self.queue.board().waiting.extract_if(|_, seek| seek.ticket == ticket).count() > 0)
    }

    async fn queue_news(&self) -> Stored<Vec<QueueNews>> {
        self.queue.posted.notified().await;
        Ok(mem::take(&mut self.queue.board().news))
    }

    async fn settle(&self, pair: [Ticket; 2], room: Option<Code>) -> Stored<()> {
        let news = |ticket| {
            room.map_or(QueueNews::Dropped(ticket), |code| QueueNews::Matched(ticket, code))
        };
        self.queue.board().news.extend(pair.map(news));
        self.queue.posted.notify_one();
        Ok(())
    }

    async fn share_live(&self, _ours: &[Live]) -> Stored<Vec<Live>> {
        Ok(Vec::new())
    }
}
