//! An actor's task: claim it, load it, feed it mail and alarms, and let it go.

use std::{future::pending, pin::pin, sync::Arc, time::Duration};

use cuatro_protocol::ErrorCode;
use tokio::{sync::mpsc, time::sleep_until};
use tracing::{Instrument, field::Empty};

use super::{
    behaviour::{Actor, Status},
    durable::{Durable, Storage},
    mail::{Input, Mail, Reply, from_json},
    snapshot::State,
};
use crate::{
    base::{
        tasks::Tasks,
        time::{self, Millis, millis},
    },
    store::Key,
};

/// What the tasks of all actors share.
#[derive(Clone)]
pub(super) struct Runner {
    pub storage: Arc<Storage>,
    pub tasks: Tasks,
    /// How long an actor that nobody needs stays in memory.
    pub idle: Duration,
}

impl Runner {
    /// `on_exit` is called when the task ends, even by a panic.
    pub fn spawn<A: Actor>(
        &self,
        context: Arc<A::Context>,
        id: i64,
        mail: mpsc::Receiver<Mail>,
        on_exit: impl Fn() + Send + 'static,
    ) {
        let span = tracing::error_span!(parent: None, "actor", kind = A::KIND, id, code = Empty);
        let (storage, idle) = (Arc::clone(&self.storage), millis(self.idle));
        // Boxed, like all its work below but a member's input, so that an idle actor's task stays small.
        let loading = Box::pin(self.clone().load::<A>(context, id));
        let task = async move {
            let key = Key { table: A::State::TABLE, id };
            let mut inbox = Inbox { storage, key, mail, on_exit: Box::new(on_exit) };
            let mut actor = match loading.await {
                Ok(actor) => actor,
                Err(code) => return inbox.refuse_all(code).await,
            };
            tracing::debug!("loaded");
            serve(&mut *actor, &mut inbox.mail, idle).await;
            tracing::debug!("left memory");
        };
        self.tasks.tracker.spawn(task.instrument(span));
    }

    async fn load<A: Actor>(self, context: Arc<A::Context>, id: i64) -> Result<Box<A>, ErrorCode> {
        let state = Durable::claim(self.storage, id).await?.ok_or(A::MISSING)?;
        let actor = A::load(context, state).await?;
        // The order to stop may have been sent before this mailbox existed.
        if self.tasks.stopping.is_cancelled() {
            return Err(ErrorCode::Unavailable);
        }
        Ok(Box::new(actor))
    }
}

/// An actor's end of its mailbox. Dropping it gives up the claim on the actor.
struct Inbox {
    storage: Arc<Storage>,
    key: Key,
    mail: mpsc::Receiver<Mail>,
    on_exit: Box<dyn Fn() + Send>,
}

impl Drop for Inbox {
    fn drop(&mut self) {
        // Before the mailbox closes, and so before another task can claim the actor.
        if !self.mail.is_closed() {
            self.release();
        }
        (self.on_exit)();
    }
}

impl Inbox {
    /// Mail that is still unread is dropped with the inbox, which makes its senders ask again.
    fn release(&mut self) {
        self.storage.ownership.release(self.key);
        self.mail.close();
    }

    async fn refuse_all(&mut self, code: ErrorCode) {
        self.release();
        while let Some(mail) = self.mail.recv().await {
            match mail {
                Mail::Join(_, reply) => drop(reply.send(Err(code))),
                Mail::Request(_, reply) => drop(reply.send(Err(code))),
                _ => {}
            }
        }
    }
}

async fn serve<A: Actor>(actor: &mut A, mail: &mut mpsc::Receiver<Mail>, idle: Millis) {
    let mut timer = pin!(sleep_until(time::instant(0)));
    let (mut timer_at, mut leaves_at): (Option<Millis>, Option<Millis>) = (None, None);
    while let Status::Alive { alarm, needed } = actor.refresh() {
        leaves_at = (!needed).then(|| leaves_at.unwrap_or_else(|| time::steady() + idle));
        // A timer that rings early does no harm, so most moves leave it alone.
        if let Some(due) = alarm.into_iter().chain(leaves_at).min()
            && timer_at.is_none_or(|set| due < set)
        {
            timer.as_mut().reset(time::instant(due));
            timer_at = Some(due);
        }
        tokio::select! {
            Some(mail) = mail.recv() => match mail {
                Mail::From(member, input) => actor.receive(member, input).await,
                Mail::Stop => return,
                mail => Box::pin(open(actor, mail)).await,
            },
            () = actor.background() => Box::pin(actor.wake()).await,
            () = async { if timer_at.is_some() { timer.as_mut().await } else { pending().await } } => {
                timer_at = None;
                if leaves_at.take_if(|at| *at <= time::steady()).is_none() {
                    Box::pin(actor.wake()).await;
                // Anyone else who holds the mailbox is about to write to it.
                } else if mail.is_empty() && mail.sender_strong_count() == 1 {
                    return;
                }
            }
        }
    }
}

async fn open<A: Actor>(actor: &mut A, mail: Mail) {
    match mail {
        Mail::Join(joining, reply) => {
            let (visitor, outbox) = *joining;
            let joined = async { actor.join(from_json(visitor)?, outbox).await };
            // The socket stopped waiting, and will never say that it has left.
            if let Err(Ok(member)) = reply.send(joined.await) {
                actor.receive(member, Input::Left).await;
            }
        }
        Mail::Request(request, reply) => match from_json(*request) {
            Ok(request) => actor.request(request, Reply::new(reply)).await,
            Err(code) => drop(reply.send(Err(code))),
        },
        _ => actor.wake().await,
    }
}
