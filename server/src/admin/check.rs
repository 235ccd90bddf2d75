//! `cuatro check`: whether a database is sound. It only reads, so a server may be using it.

use crate::{
    actor::snapshot,
    rooms::{games::GameRecord, rules::Room},
    store::{
        Db, StoreError, StoreResult,
        outside::{Access, Location},
        sql, sqlite,
    },
    tournaments,
};

const ROWS_A_READ: u32 = 1000;

/// What a check found.
#[derive(Default)]
#[non_exhaustive]
pub struct Findings {
    /// How many rooms, games and other snapshots were read.
    pub records: u64,
    /// One line for each fault.
    pub faults: Vec<String>,
}

/// An error means that the database could not be read at all.
pub async fn check(location: &Location) -> Result<Findings, String> {
    let mut findings = Findings::default();
    let look = async {
        if let Some(file) = location.file()? {
            findings.faults = sqlite::faults_of(&file)?;
        }
        if !findings.faults.is_empty() {
            return Ok(());
        }
        let (db, format) = location.open(Access::Read).await?;
        let room = |_, code: &str, json: &str| {
            snapshot::decode::<Room>(json)
                .map(drop)
                .map_err(|error| format!("room {code}: {error}"))
        };
        findings.read(&db, "rooms", ["id", "code", "snapshot"], room).await?;
        let game = |_, id: &str, json: &str| {
            let read = serde_json::from_str::<GameRecord>(json).map_err(StoreError::from);
            read.map(drop).map_err(|error| format!("game {id}: {error}"))
        };
        findings.read(&db, "games", ["number", "id", "record"], game).await?;
        if format > 1 {
            let tournament = |id, _: &str, json: &str| tournaments::check(id, json);
            findings.read(&db, "actors", ["id", "kind", "snapshot"], tournament).await?;
        }
        if format > 2 {
            findings.faults.extend(tournaments::check_pairings(&db).await?);
        }
        StoreResult::Ok(())
    };
    look.await.map_err(|error| error.to_string())?;
    Ok(findings)
}

impl Findings {
    async fn read(
        &mut self,
        db: &Db,
        table: &str,
        [key, name, json]: [&str; 3],
        check: impl Fn(i64, &str, &str) -> Result<(), String>,
    ) -> StoreResult<()> {
        let text = format!(
            "SELECT {key}, {name}, {json} FROM {table} WHERE {key} > $1 ORDER BY {key} LIMIT $2"
        );
        let mut after = i64::MIN;
        loop {
            let rows: Vec<(i64, String, String)> =
                db.all(sql!(text.clone(), after, ROWS_A_READ)).await?;
            let Some((last, ..)) = rows.last() else { return Ok(()) };
            after = *last;
            self.records += rows.len() as u64;
            let damaged = rows.iter().filter_map(|(key, name, json)| check(*key, name, json).err());
            self.faults.extend(damaged);
        }
    }
}
