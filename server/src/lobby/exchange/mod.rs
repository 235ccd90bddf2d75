//! Where seekers meet, and where nodes share their live games. None of it outlives the nodes.

mod memory;
mod postgres;

#[cfg(test)]
mod tests;

use async_trait::async_trait;
use cuatro_protocol::{Cause, Code};

pub use self::{memory::InMemory, postgres::InPostgres};
use super::seek::{Seek, Ticket, take_pairs};
use crate::{
    base::{ids::PlayerId, time::Millis},
    rooms::Live,
    store::StoreResult,
};

#[async_trait]
pub trait Exchange: Send + Sync {
    /// Puts a seeker in the quick-match queue, and ends that player's earlier seek.
    async fn join_queue(&self, seek: Seek) -> StoreResult<()>;

    /// Gives whether it was still waiting. If not, it has had its news or is about to.
    async fn leave_queue(&self, ticket: Ticket) -> StoreResult<bool>;

    /// Ends the player's seek, on whichever node, if it was made `before` then.
    async fn end_seek(&self, player: PlayerId, before: Millis, cause: Cause) -> StoreResult<()>;

    /// Replaces the list of those whom the player's seek avoids, if they have a seek on any node.
    async fn set_avoided(&self, player: PlayerId, avoids: Vec<PlayerId>) -> StoreResult<()>;

    /// The seeks of every node, oldest first.
    async fn waiting(&self) -> StoreResult<Vec<Seek>>;

    /// Takes seeks out of the queue for a game, which is then to be announced. If one has gone, it
    /// takes none and gives false.
    async fn take(&self, tickets: &[Ticket]) -> StoreResult<bool>;

    /// Waits for news for this node. Each pair is given to one node, once.
    async fn queue_news(&self) -> StoreResult<Vec<QueueNews>>;

    /// Tells these seekers' nodes their room, or with None that it could not be made.
    async fn announce_room(&self, tickets: &[Ticket], room: Option<Code>) -> StoreResult<()>;

    /// Publishes this node's part of the live list, and gives the other nodes' parts.
    async fn share_live(&self, ours: &[Live]) -> StoreResult<Vec<Live>>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QueueNews {
    /// These two have left the queue together: make their room, then announce it.
    Paired([Seek; 2]),
    /// One of this node's seekers has a room.
    Matched(Ticket, Code),
    /// One of this node's seekers has sought elsewhere, or begun a game with a clock.
    Ended(Ticket, Cause),
    /// One of them is out of the queue through no wish of theirs: an outage, or a rival who vanished.
    Dropped(Ticket),
}
