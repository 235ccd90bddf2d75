//! The store of a cluster: one PostgreSQL database, which also decides who owns each actor.

mod address;
mod certificates;
pub mod copy;
mod heartbeats;
mod lease;
mod owners;
mod pool;
mod primary;
mod saver;
mod schema;
pub(super) mod statements;
mod tls;

#[cfg(all(test, unix))]
mod tests;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use dashmap::DashMap;

use self::{address::Address, owners::FenceToken, saver::Saver};
pub use self::{
    heartbeats::Sighting,
    lease::{Lease, NodeId},
    owners::{Claim, Node},
    pool::Pool,
};
use super::{Backend, Key, Row, Save, Sql, StoreError, StoreResult, Table, sql};

/// The general pool. Rooms' saves and the lease have one more each, so they never wait for it.
const CONNECTIONS: usize = 8;

/// For a command that runs beside the cluster.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Postgres {
    /// For the few queries that only a cluster has.
    pub db: Pool,
    saver: Saver,
    pub lease: Arc<Lease>,
    fences: DashMap<Key, FenceToken>,
}

impl Postgres {
    /// Joins the cluster, as the node that the others reach at `advertised`.
    pub async fn open(url: &str, advertised: String, lease: Duration) -> StoreResult<Self> {
        let address = Address::parse(url)?;
        // Statements time out after one lease, since by then the node's rooms may be another's.
        let pool = |size| Pool::new(&address, size, lease);
        let open = async {
            let db = pool(CONNECTIONS);
            schema::migrate(&*db.connection().await?).await?;
            warn_unless_durable(&db).await?;
            Ok(Self {
                db,
                saver: Saver::spawn(pool(1)),
                lease: Lease::take(pool(1), advertised, lease).await?,
                fences: DashMap::new(),
            })
        };
        open.await.map_err(|error| address.blame(error))
    }

    pub async fn secret(&self) -> StoreResult<Vec<u8>> {
        let row = self.db.one("SELECT secret FROM cluster", &[]).await?;
        Ok(row
            .ok_or_else(|| StoreError::Other("the table `cluster` is empty".into()))?
            .try_get(0)?)
    }

    /// Runs `extra` only if `fenced` finds its row.
    async fn write_fenced(&self, fenced: Sql, mut extra: Vec<Sql>) -> StoreResult<bool> {
        extra.insert(0, fenced.required());
        statements::try_all(&self.db, &extra).await
    }
}

/// Connects without joining the cluster. Also gives the database's format.
pub async fn open_beside(url: &str) -> StoreResult<(Pool, u32)> {
    let address = Address::parse(url)?;
    let db = Pool::new(&address, 1, COMMAND_TIMEOUT);
    let format = async {
        match schema::version(&*db.connection().await?).await? {
            0 => Err(StoreError::Other("no cuatro has run on this database".into())),
            format => Ok(format as u32),
        }
    };
    let format = format.await.map_err(|error| address.blame(error))?;
    Ok((db, format))
}

async fn warn_unless_durable(db: &Pool) -> StoreResult<()> {
    let sql = "SELECT name || ' = ' || setting FROM pg_settings
               WHERE name IN ('fsync', 'synchronous_commit') AND setting IN ('off', 'local')";
    for row in db.all(sql, &[]).await? {
        let setting: &str = row.try_get(0)?;
        tracing::warn!("PostgreSQL has {setting}: a crash or a failover can lose moves");
    }
    Ok(())
}

#[async_trait]
impl Backend for Postgres {
    async fn read(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        statements::query(&self.db, &sql).await
    }

    /// A node with no lease stores nothing: it may have slept through an upgrade.
    async fn write(&self, sql: Sql) -> StoreResult<Vec<Row>> {
        self.lease.held()?;
        statements::query(&self.db, &sql).await
    }

    async fn write_all(&self, all: Vec<Sql>) -> StoreResult<bool> {
        self.lease.held()?;
        statements::try_all(&self.db, &all).await
    }

    async fn save(&self, save: Save) -> StoreResult<()> {
        let (key, epoch) = (save.key, self.epoch(save.key)?);
        let passed = match key.table {
            Table::Rooms => self.saver.save(save, epoch).await?,
            // Other actors' saves are few and can be large, so they stay out of the moves' batches.
            Table::Actors => {
                let text = "UPDATE actors SET seq = $3, snapshot = $4
                            WHERE id = $1 AND epoch = $2 AND seq = $3 - 1";
                self.write_fenced(sql!(text, key.id, epoch, save.seq, save.snapshot), save.extra)
                    .await?
            }
        };
        passed.then_some(()).ok_or_else(|| self.fenced_out(key))
    }

    async fn delete(&self, key: Key, extra: Vec<Sql>) -> StoreResult<()> {
        let text = format!("DELETE FROM {} WHERE id = $1 AND epoch = $2", key.table.name());
        let passed = self.write_fenced(sql!(text, key.id, self.epoch(key)?), extra).await?;
        passed.then_some(()).ok_or_else(|| self.fenced_out(key))
    }

    /// A move needs the lease, a read and a save.
    async fn check(&self) -> StoreResult<()> {
        self.lease.held()?;
        self.db.run("SELECT", &[]).await?;
        self.saver.check().await
    }

    async fn close(&self) {
        self.lease.give_up().await;
        self.db.close();
    }
}
