//! The pool of connections. Every query is one unnamed statement that commits by itself. It needs
//! no state on its connection, so a pooler such as PgBouncer may run in transaction mode.

use std::{
    error::Error,
    time::{Duration, SystemTime},
};

use deadpool_postgres::{Manager, ManagerConfig, Object, PoolError, Runtime};
use tokio::time;
use tokio_postgres::{
    Row,
    error::SqlState,
    types::{ToSql, Type},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::address::Address;
use crate::store::{StoreError, StoreResult};

#[derive(Clone)]
pub struct Pool {
    connections: deadpool_postgres::Pool,
    tls: MakeRustlsConnect,
    timeout: Duration,
}

impl Pool {
    pub fn new(address: &Address, size: usize, timeout: Duration) -> Self {
        let manager = Manager::from_connect(
            address.config.clone(),
            address.primary.clone(),
            ManagerConfig::default(),
        );
        // Waiting for a connection and running a statement have separate timeouts. With a shared one,
        // a long queue would time every statement out, and reconnecting would add to the overload.
        let connections = deadpool_postgres::Pool::builder(manager)
            .max_size(size)
            .runtime(Runtime::Tokio1)
            .wait_timeout(Some(timeout))
            .create_timeout(Some(timeout))
            .build();
        Self {
            connections: connections.expect("it has a runtime"),
            tls: address.primary.tls.connector.clone(),
            timeout,
        }
    }

    /// The same connections, with a shorter `timeout` for a statement.
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { timeout, ..self.clone() }
    }

    /// A connection whose statements have no timeout, for migrating and copying.
    pub async fn connection(&self) -> StoreResult<Object> {
        self.connections.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error.into(),
            PoolError::Timeout(_) => self.no_answer(),
            error => StoreError::Other(error.to_string()),
        })
    }

    /// The inner error is the statement's own. The outer one means that no primary answered.
    pub async fn attempt(
        &self,
        sql: &str,
        params: &[&dyn Param],
    ) -> StoreResult<Result<Vec<Row>, tokio_postgres::Error>> {
        let connection = self.connection().await?;
        let params: Vec<_> = params.iter().map(|param| param.typed()).collect();
        let answer = time::timeout(self.timeout, connection.query_typed(sql, &params)).await;
        if let Ok(Err(error)) = &answer
            && error.code() == Some(&SqlState::READ_ONLY_SQL_TRANSACTION)
        {
            // Its host has become a standby. The next connection looks for the primary.
            drop(Object::take(connection));
            return Err(StoreError::Other("the database takes no writes".into()));
        }
        answer.map_err(|_| {
            // A backend that waits for a lock does not notice its client go, and they would pile up.
            let (statement, tls) = (connection.cancel_token(), self.tls.clone());
            tokio::spawn(time::timeout(
                self.timeout,
                async move { statement.cancel_query(tls).await },
            ));
            // The next statement would only queue behind this one.
            drop(Object::take(connection));
            self.no_answer()
        })
    }

    pub async fn all(&self, sql: &str, params: &[&dyn Param]) -> StoreResult<Vec<Row>> {
        Ok(self.attempt(sql, params).await??)
    }

    pub async fn one(&self, sql: &str, params: &[&dyn Param]) -> StoreResult<Option<Row>> {
        Ok(self.all(sql, params).await?.pop())
    }

    pub async fn run(&self, sql: &str, params: &[&dyn Param]) -> StoreResult<()> {
        self.all(sql, params).await.map(drop)
    }

    pub fn close(&self) {
        self.connections.close();
    }

    fn no_answer(&self) -> StoreError {
        StoreError::TimedOut(self.timeout)
    }
}

/// A value that knows its SQL type, which spares a round trip to ask for it.
pub trait Param: Sync {
    fn typed(&self) -> (&(dyn ToSql + Sync), Type);
}

macro_rules! params {
    ($($rust:ty => $one:ident $many:ident,)*) => {$(
        params!(@ $rust => $one, Option<$rust> => $one);
        params!(@ Vec<$rust> => $many, Vec<Option<$rust>> => $many);
    )*};
    (@ $($rust:ty => $sql:ident),*) => {$(
        impl Param for $rust {
            fn typed(&self) -> (&(dyn ToSql + Sync), Type) {
                (self, Type::$sql)
            }
        }
    )*};
}

params! {
    bool => BOOL BOOL_ARRAY,
    i64 => INT8 INT8_ARRAY,
    f64 => FLOAT8 FLOAT8_ARRAY,
    String => TEXT TEXT_ARRAY,
    Vec<u8> => BYTEA BYTEA_ARRAY,
    &str => TEXT TEXT_ARRAY,
    SystemTime => TIMESTAMPTZ TIMESTAMPTZ_ARRAY,
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> Self {
        // The detail of the database's own errors quotes rows, and runs over several lines.
        Self::Other(match (error.as_db_error(), error.source()) {
            (Some(error), _) => error.message().replace('\n', " "),
            (None, Some(cause)) => format!("{error}: {cause}"),
            (None, None) => error.to_string(),
        })
    }
}
