//! An actor's state as stored JSON, with the format that a node needs in order to keep all of it.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::store::{FORMAT, StoreError, StoreResult};

#[derive(Serialize)]
struct Written<'a, S> {
    format: u32,
    #[serde(flatten)]
    state: &'a S,
}

#[derive(Deserialize)]
struct Header {
    /// Release 1 wrote none.
    format: Option<u32>,
}

pub fn encode(state: &impl Serialize, format: u32) -> String {
    // Enough for most rooms, so the buffer seldom grows.
    let mut json = Vec::with_capacity(512);
    serde_json::to_writer(&mut json, &Written { format, state }).expect("states are plain data");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Refuses a newer format, since saving it again would erase what this build does not know.
pub fn decode<S: DeserializeOwned>(json: &str) -> StoreResult<S> {
    match serde_json::from_str(json)? {
        Header { format: Some(format) } if format > FORMAT => Err(StoreError(format!(
            "a newer cuatro wrote this snapshot (format {format}), so upgrade cuatro"
        ))),
        _ => Ok(serde_json::from_str(json)?),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn an_older_snapshot_is_read_and_a_newer_one_refused() {
        let state = json!({ "seq": 4 });
        assert_eq!(decode::<Value>(&state.to_string()).unwrap(), state);
        assert_eq!(decode::<Value>(&encode(&state, FORMAT)).unwrap()["seq"], 4);
        assert!(decode::<Value>(&encode(&state, FORMAT + 1)).unwrap_err().0.contains("upgrade"));
    }
}
