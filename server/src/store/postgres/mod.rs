//! The store of a cluster: one PostgreSQL database, which also settles who owns each room.

mod address;
pub mod copy;
mod games;
mod lease;
mod lobby;
mod owners;
mod players;
mod pool;
mod rooms;
mod saver;
mod schema;
mod tls;

#[cfg(all(test, unix))]
mod tests;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use dashmap::DashMap;

use self::{address::Address, lobby::Queue, owners::Deed, pool::Pool, saver::Saver};
pub use self::{
    lease::{Lease, NodeId},
    owners::{Claim, Owner},
};
use super::{IDLE_GUEST_LASTS, OLD_PAIRING_LASTS, Store, StoreError, Stored};
use crate::{ids::RoomId, time::Millis};

/// For everything but saves and the heartbeat, which have one each and so wait behind nothing.
const CONNECTIONS: usize = 8;

/// A save may wait for a row that a sweep holds, so each one is short.
const EXPIRY_BATCH: i64 = 200;

pub struct Postgres {
    db: Pool,
    saver: Saver,
    pub lease: Arc<Lease>,
    deeds: DashMap<RoomId, Deed>,
    queue: Queue,
}

impl Postgres {
    /// Joins the cluster, as the node that the others reach at `advertised`.
    pub async fn open(url: &str, advertised: String, lease: Duration) -> Stored<Self> {
        let address = Address::parse(url)?;
        // A statement that takes longer than a lease is of no use to anyone.
        let pool = |size| Pool::new(&address, size, lease);
        let open = async {
            let db = pool(CONNECTIONS);
            schema::migrate(&*db.connection().await?).await?;
            warn_unless_durable(&db).await?;
            Ok(Self {
                db,
                saver: Saver::spawn(pool(1)),
                lease: Lease::take(pool(1), advertised, lease).await?,
                deeds: DashMap::new(),
                queue: Queue::default(),
            })
        };
        open.await.map_err(|error| address.blame(error))
    }

    pub async fn secret(&self) -> Stored<Vec<u8>> {
        let row = self.db.one("SELECT secret FROM cluster", &[]).await?;
        Ok(row.ok_or_else(|| StoreError("the table `cluster` is empty".into()))?.try_get(0)?)
    }
}

async fn warn_unless_durable(db: &Pool) -> Stored<()> {
    let sql =
        "SELECT WHERE 'off' IN (current_setting('fsync'), current_setting('synchronous_commit'))";
    if db.one(sql, &[]).await?.is_some() {
        tracing::warn!("PostgreSQL has fsync or synchronous_commit off: its crash can lose moves");
    }
    Ok(())
}

#[async_trait]
impl Store for Postgres {
    /// A lease shows that the database took a write moments ago.
    async fn check(&self) -> Stored<()> {
        self.lease.held()?;
        self.db.run("SELECT", &[]).await
    }

    async fn expire(&self, now: Millis) -> Stored<bool> {
        let [now, pairings, idle] =
            [0, OLD_PAIRING_LASTS, IDLE_GUEST_LASTS].map(|age| now as i64 - age as i64);
        let sql = "SELECT WHERE expire($1, $2, $3, $4)";
        Ok(self.db.one(sql, &[&now, &pairings, &idle, &EXPIRY_BATCH]).await?.is_some())
    }

    async fn close(&self) {
        self.lease.give_up().await;
        self.db.close();
    }
}
