//! Spectators, who check every message and say when each move reached them.

use cuatro_protocol::{Code, room::State};
use tokio::{sync::watch, task::JoinSet, time::Instant};

use crate::{Client, Fault, Target, fault::with_timeout, many};

/// The moves that have reached spectators, counted once for each, and when the last one did.
#[derive(Clone, Copy)]
struct Arrivals {
    count: usize,
    last: Instant,
}

/// Spectators who keep reading until they are dropped.
pub struct Audience {
    spectators: JoinSet<Fault>,
    arrivals: watch::Receiver<Arrivals>,
    awaited: usize,
}

impl Audience {
    /// Connects one spectator for each of `codes`.
    pub async fn gather(target: &Target, codes: &[Code]) -> Result<Self, Fault> {
        let clients = many(codes.len(), |place| Client::join(target, codes[place], None)).await?;
        let (counter, arrivals) = watch::channel(Arrivals { count: 0, last: Instant::now() });
        let spectators = clients.into_iter().map(|client| spectate(client, counter.clone()));
        Ok(Self { spectators: spectators.collect(), arrivals, awaited: 0 })
    }

    /// Waits until all have been told one more move, and returns when the last of them was.
    pub async fn told(&mut self) -> Result<Instant, Fault> {
        self.awaited += self.spectators.len();
        with_timeout(async {
            tokio::select! {
                arrivals = self.arrivals.wait_for(|arrivals| arrivals.count >= self.awaited) => {
                    Ok(arrivals.map_err(Fault::lost)?.last)
                }
                Some(fault) = self.spectators.join_next() => Err(fault.unwrap_or_else(Fault::wrong)),
            }
        })
        .await
    }

    /// Disconnects them. Fails if one was dropped by the server, or told something wrong.
    pub fn leave(mut self) -> Result<(), Fault> {
        self.spectators.try_join_next().map_or(Ok(()), |fault| Err(fault.map_err(Fault::wrong)?))
    }
}

async fn spectate(mut client: Client, arrivals: watch::Sender<Arrivals>) -> Fault {
    loop {
        let seen = (client.state().game.number, client.state().game.ply());
        let moved =
            |state: &State| state.game.ply() > 0 && (state.game.number, state.game.ply()) != seen;
        if let Err(fault) = client.until(moved).await {
            return fault;
        }
        arrivals.send_modify(|arrivals| {
            arrivals.count += 1;
            arrivals.last = Instant::now();
        });
    }
}
