//! Empty databases for the tests of queries, which run on both.

use std::{sync::Arc, time::Duration};

use super::{Db, sqlite::Sqlite};

/// Makes two tests of each `async fn case(db: &Db)` that is named.
macro_rules! on_both_stores {
    ($($case:ident),* $(,)?) => {
        mod on_sqlite {$(
            #[tokio::test]
            async fn $case() {
                let (db, _folder) = $crate::store::testing::sqlite();
                super::$case(&db).await;
                db.close().await;
            }
        )*}

        #[cfg(unix)]
        mod on_postgres {$(
            #[tokio::test]
            async fn $case() {
                let database = $crate::store::testing::database();
                let db = $crate::store::Db::new($crate::store::testing::node(&database).await);
                super::$case(&db).await;
                db.close().await;
            }
        )*}
    };
}
pub(crate) use on_both_stores;

pub fn sqlite() -> (Db, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Db::new(Arc::new(Sqlite::open(folder.path()).unwrap())), folder)
}

#[cfg(unix)]
pub fn database() -> cuatro_bench::cluster::Database {
    cuatro_bench::cluster::Database::shared().unwrap()
}

/// Its lease outlasts any test, however slow the machine.
#[cfg(unix)]
pub async fn node(database: &cuatro_bench::cluster::Database) -> Arc<super::postgres::Postgres> {
    let lease = Duration::from_secs(3600);
    Arc::new(
        super::postgres::Postgres::open(&database.url(), "node:1".into(), lease).await.unwrap(),
    )
}
