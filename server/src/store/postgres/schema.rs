//! Bringing the database up to date, while other nodes may be doing the same.

use tokio_postgres::{Client, error::SqlState};

use crate::store::{FORMAT, StoreError, StoreResult, migrations::MIGRATIONS};

pub async fn migrate(db: &Client) -> StoreResult<()> {
    check_encoding(db).await?;
    let mut had = version(db).await?;
    while let Some(migration) = MIGRATIONS.get(had) {
        let migration = migration.for_postgres();
        // One message, and so one transaction that waits for no node. Its first lines are the
        // lock: whoever comes second waits there for the first, and fails.
        let outcome = db
            .batch_execute(&format!(
                "CREATE TABLE IF NOT EXISTS cuatro_migrations (version bigint PRIMARY KEY);
                 INSERT INTO cuatro_migrations VALUES ({had} + 1);
                 {migration}"
            ))
            .await;
        let has = version(db).await?;
        if has == had {
            outcome?;
        }
        had = has;
    }
    Ok(())
}

/// In another encoding, most of the world's names could not be stored.
async fn check_encoding(db: &Client) -> StoreResult<()> {
    let row = db.query_typed_one("SELECT current_setting('server_encoding')", &[]).await?;
    match row.try_get(0)? {
        // The second stores any bytes as they come.
        "UTF8" | "SQL_ASCII" => Ok(()),
        other => {
            Err(StoreError(format!("its encoding is {other}; create it with --encoding UTF8")))
        }
    }
}

pub async fn version(db: &Client) -> StoreResult<usize> {
    let sql = "SELECT coalesce(max(version), 0) FROM cuatro_migrations";
    let version = match db.query_typed_one(sql, &[]).await {
        Err(error) if error.code() == Some(&SqlState::UNDEFINED_TABLE) => 0,
        row => row?.try_get::<_, i64>(0)? as usize,
    };
    if version > FORMAT as usize {
        return Err(StoreError(format!(
            "a newer cuatro has upgraded it to format {version}, and this one reads up to {FORMAT}, so upgrade cuatro"
        )));
    }
    Ok(version)
}
