//! What belongs to no room: quick match, the live list and TV.

mod live;
mod quick;

use std::{sync::Arc, time::Duration};

pub use self::{
    live::{LiveList, Place},
    quick::Seekers,
};
use crate::{app::App, chores::every};

/// Followers hear of a change within this, however many moves it holds.
const BROADCAST: Duration = Duration::from_millis(500);
/// Between exchanges of the live list with a cluster's other nodes.
const SHARE: Duration = Duration::from_secs(2);

pub fn start(app: &Arc<App>) {
    app.spawn(quick::make_matches(Arc::clone(app)));
    every(app, BROADCAST, |app| async move {
        app.live.broadcast(app.exhibition);
        Ok(())
    });
    every(app, SHARE, |app| async move { app.live.share(&*app.store).await });
}
