//! Finds out why a bot has not accepted the user's challenge yet.

use std::time::Duration;

use cuatro_protocol::{bots::BotStatus, room::State};
use tokio::{sync::mpsc, time::sleep};

use crate::Client;

const BETWEEN_ASKS: Duration = Duration::from_secs(3);

/// Gives the bot's status every few seconds, until the receiver is closed. If the room does not
/// wait for a bot on the user's behalf, it gives nothing.
pub fn follow(client: &Client, state: &State) -> mpsc::Receiver<BotStatus> {
    let (statuses, receiver) = mpsc::channel(1);
    let waits = state.rival_bot && !state.you.is_empty() && state.players.contains(&None);
    if let Some(bot) = state.rival.as_ref().filter(|_| waits) {
        let (client, path) = (client.clone(), format!("/api/bots/{bot}"));
        tokio::spawn(async move {
            while !statuses.is_closed() {
                // A lost connection is reported by the room itself.
                if let Ok(status) = client.get(&path).await {
                    let _ = statuses.send(status).await;
                }
                sleep(BETWEEN_ASKS).await;
            }
        });
    }
    receiver
}
