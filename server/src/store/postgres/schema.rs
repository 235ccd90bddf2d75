//! Bringing the database up to date, while other nodes may be doing the same.

use tokio_postgres::{Client, error::SqlState};

use crate::store::{
    FORMAT, StoreError, StoreResult,
    migrations::{MIGRATIONS, Migration},
};

/// Fails if any node has a lease, and otherwise keeps nodes from joining until the transaction ends.
const NO_NODE_IS_RUNNING: &str = "
    LOCK TABLE nodes IN EXCLUSIVE MODE;
    DO $$ BEGIN
        IF EXISTS (SELECT FROM live_nodes) THEN
            RAISE 'nodes of an earlier release are running at %; stop them all, then start this one',
                (SELECT string_agg(address, ', ' ORDER BY address) FROM live_nodes);
        END IF;
    END $$;
    DELETE FROM nodes;";

/// Runs all the missing migrations or none. Afterwards a node of an older format gets no lease.
pub async fn migrate(db: &Client) -> StoreResult<()> {
    check_encoding(db).await?;
    loop {
        let had = version(db).await?;
        if had == MIGRATIONS.len() {
            return Ok(());
        }
        let guard = if had == 0 { "" } else { NO_NODE_IS_RUNNING };
        let missing: String = MIGRATIONS[had..].iter().map(Migration::for_postgres).collect();
        // One message, and so one transaction that waits for no node. Its first lines are the
        // lock: a node that comes second waits there for the first, and then fails.
        let outcome = db
            .batch_execute(&format!(
                "CREATE TABLE IF NOT EXISTS cuatro_migrations (version bigint PRIMARY KEY);
                 INSERT INTO cuatro_migrations SELECT generate_series({had} + 1, {FORMAT});
                 {guard}
                 {missing}
                 UPDATE cluster SET format = {FORMAT}"
            ))
            .await;
        if version(db).await? == had {
            outcome?;
        }
    }
}

/// In another encoding, most of the world's names could not be stored.
async fn check_encoding(db: &Client) -> StoreResult<()> {
    let row = db.query_typed_one("SELECT current_setting('server_encoding')", &[]).await?;
    match row.try_get(0)? {
        // The second stores any bytes as they come.
        "UTF8" | "SQL_ASCII" => Ok(()),
        other => Err(StoreError::Other(format!(
            "its encoding is {other}; create it with --encoding UTF8"
        ))),
    }
}

pub async fn version(db: &Client) -> StoreResult<usize> {
    let sql = "SELECT coalesce(max(version), 0) FROM cuatro_migrations";
    let version = match db.query_typed_one(sql, &[]).await {
        Err(error) if error.code() == Some(&SqlState::UNDEFINED_TABLE) => 0,
        row => row?.try_get::<_, i64>(0)? as usize,
    };
    if version > FORMAT as usize {
        return Err(StoreError::Other(format!(
            "a newer cuatro has upgraded it to format {version}, and this one reads up to {FORMAT}, so upgrade cuatro"
        )));
    }
    Ok(version)
}
