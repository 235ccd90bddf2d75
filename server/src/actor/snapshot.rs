//! An actor's state as it is stored: JSON, marked with the format that wrote it.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    base::time::Millis,
    store::{Db, FORMAT, StoreError, StoreResult, Table},
};

/// What an actor keeps in its row.
pub trait State: Serialize + DeserializeOwned + Send + Sync + 'static {
    const TABLE: Table = Table::Actors;

    /// Reads a snapshot that an older format wrote. No other code should know of old shapes.
    fn upgrade(_format: u32, json: &str) -> serde_json::Result<Snapshot<Self>> {
        serde_json::from_str(json)
    }

    /// Fills in what is stored beside the snapshot. A part that keeps growing belongs in rows of
    /// its own, which each save adds to through its `extra` statements.
    fn read_rows(&mut self, _db: &Db, _id: i64) -> impl Future<Output = StoreResult<()>> + Send {
        async { Ok(()) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot<S> {
    /// Rises by one with each save. The store refuses a save that does not follow the last one.
    pub seq: u64,
    /// When the actor is to be woken, by the wall clock, whether it is in memory or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wake_ms: Option<Millis>,
    pub state: S,
}

pub fn encode<S: State>(snapshot: &Snapshot<&S>) -> String {
    #[derive(Serialize)]
    struct Marked<'a, S> {
        format: u32,
        #[serde(flatten)]
        snapshot: &'a Snapshot<&'a S>,
    }
    // Enough for most states, so the buffer seldom grows.
    let mut json = Vec::with_capacity(640);
    let marked = Marked { format: FORMAT, snapshot };
    serde_json::to_writer(&mut json, &marked).expect("states are plain data");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Refuses a newer format, since saving it again would erase what this build does not know.
pub fn decode<S: State>(json: &str) -> StoreResult<Snapshot<S>> {
    #[derive(Deserialize)]
    struct Mark {
        /// Format 1 wrote no mark.
        format: Option<u32>,
    }
    match serde_json::from_str::<Mark>(json)?.format.unwrap_or(1) {
        FORMAT => Ok(serde_json::from_str(json)?),
        format @ ..FORMAT => Ok(S::upgrade(format, json)?),
        format => Err(StoreError::Other(format!(
            "a newer cuatro wrote this snapshot (format {format}), so upgrade cuatro"
        ))),
    }
}
