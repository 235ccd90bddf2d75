//! A load generator for Four in a Row servers. Internal: its API may change in any release.
//!
//! A [`Target`] names the servers. A [`Table`] is one room with its players' sockets, and a
//! [`Load`] plays many tables at once. Every message passes a referee with its own board, so a
//! figure from a server that answers wrongly is an error, not a figure.
//!
//! ```no_run
//! use cuatro_bench::{Load, Opponent, Pace, Table, Target};
//! use std::time::Duration;
//!
//! # async fn run() -> anyhow::Result<()> {
//! let target = Target::cuatro(vec!["127.0.0.1:4444".parse()?]);
//! let tables = Table::open_many(&target, Opponent::Person, 100).await?;
//! let load = Load::start(tables, Pace::PerSecond(500.0));
//! let window = load.watch(Duration::from_secs(5)).await;
//! load.stop().await?;
//! println!("p99 {} ms", window.latency_ms.quantile(0.99));
//! # Ok(())
//! # }
//! ```

pub mod arena;
mod audience;
mod client;
#[cfg(unix)]
pub mod cluster;
mod fault;
mod http;
pub mod kills;
mod load;
mod process;
mod referee;
mod samples;
mod socket;
mod table;
mod target;
mod tournament;

pub use audience::Audience;
pub use client::Client;
pub use fault::Fault;
pub use http::Http;
pub use load::{Load, Pace, Window};
pub use process::{Launch, Process};
pub use samples::Samples;
pub use table::{Finished, Opponent, Table};
pub use target::{Dialect, Target};
pub use tournament::{Class, Progress};

/// Runs `count` jobs, a bounded number at a time so that no accept queue overflows.
pub async fn many<T, E, F>(count: usize, job: impl FnMut(usize) -> F) -> Result<Vec<T>, E>
where
    F: Future<Output = Result<T, E>>,
{
    use futures::{StreamExt, TryStreamExt, stream};
    const AT_ONCE: usize = 64;
    stream::iter(0..count).map(job).buffered(AT_ONCE).try_collect().await
}
