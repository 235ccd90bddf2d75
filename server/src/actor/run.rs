//! An actor's task: claim it, load it, feed it mail and alarms, and let it go.

use std::{future::pending, pin::pin, sync::Arc};

use cuatro_protocol::ErrorCode;
use tokio::{sync::mpsc, time::sleep_until};
use tracing::{Instrument, field::Empty};

use super::{Actor, Mail, Reply, Status, host::from_json, registry::Registry};
use crate::base::time::{self, Millis, millis};

/// Takes the actor out of the map when its task ends, by a panic too.
struct RegistryGuard {
    registry: Arc<Registry>,
    id: i64,
    mail: mpsc::Receiver<Mail>,
}

impl Drop for RegistryGuard {
    fn drop(&mut self) {
        // Before the mailbox closes, and so before another task can claim the actor.
        if !self.mail.is_closed() {
            self.release();
        }
        self.registry.forget(self.id);
    }
}

impl RegistryGuard {
    /// Mail that is still unread is dropped with the guard, which makes its senders ask again.
    fn release(&mut self) {
        self.registry.host.ownership.release(self.registry.key(self.id));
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

pub fn spawn<A: Actor>(
    registry: Arc<Registry>,
    context: &Arc<A::Context>,
    id: i64,
    mail: mpsc::Receiver<Mail>,
) {
    let span = tracing::error_span!(parent: None, "actor", kind = A::KIND, id, code = Empty);
    let (tracker, context) = (registry.host.tasks.tracker.clone(), Arc::clone(context));
    let task = async move {
        let mut guard = RegistryGuard { registry, id, mail };
        // Boxed, like all its work below, so that an idle actor's task stays small.
        let mut actor = match Box::pin(load::<A>(&guard.registry, context, id)).await {
            Ok(actor) => actor,
            Err(code) => return guard.refuse_all(code).await,
        };
        tracing::debug!("loaded");
        serve(&mut *actor, &mut guard).await;
        tracing::debug!("left memory");
    };
    tracker.spawn(task.instrument(span));
}

async fn load<A: Actor>(
    registry: &Registry,
    context: Arc<A::Context>,
    id: i64,
) -> Result<Box<A>, ErrorCode> {
    let snapshot = registry.host.ownership.claim(registry.key(id)).await?.ok_or(A::MISSING)?;
    let actor = A::load(context, id, snapshot).await?;
    // The order to stop may have gone round before this mailbox was there.
    if registry.host.tasks.stopping.is_cancelled() {
        return Err(ErrorCode::Unavailable);
    }
    Ok(Box::new(actor))
}

async fn serve<A: Actor>(actor: &mut A, guard: &mut RegistryGuard) {
    let (mail, idle) = (&mut guard.mail, millis(guard.registry.host.idle));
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
                Mail::From(member, input) => Box::pin(actor.receive(member, input)).await,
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
                actor.receive(member, super::Input::Left).await;
            }
        }
        Mail::Request(request, reply) => match from_json(*request) {
            Ok(request) => actor.request(request, Reply::new(reply)).await,
            Err(code) => drop(reply.send(Err(code))),
        },
        _ => actor.wake().await,
    }
}
