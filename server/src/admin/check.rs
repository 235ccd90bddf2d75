//! `cuatro check`: whether a database is sound. It only reads, so a server may be using it.

use serde::de::IgnoredAny;

use crate::{
    actor::snapshot,
    rooms::{games::GameRecord, rules::Room},
    store::{
        Db, StoreResult,
        outside::{Access, Location},
        sql, sqlite,
    },
};

const ROWS_A_READ: u32 = 1000;

/// What a check found.
#[derive(Default)]
#[non_exhaustive]
pub struct Findings {
    /// The rooms, games and other snapshots that were read.
    pub records: u64,
    /// A line each.
    pub faults: Vec<String>,
}

/// The error is for a database that could not be looked at.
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
        let room = |json: &str| snapshot::decode::<Room>(json).map(drop);
        findings.read(&db, "rooms", ["id", "'room ' || code", "snapshot"], room).await?;
        let game = |json: &str| Ok(serde_json::from_str::<GameRecord>(json).map(drop)?);
        findings.read(&db, "games", ["number", "'game ' || id", "record"], game).await?;
        if format > 1 {
            let any = |json: &str| snapshot::decode::<IgnoredAny>(json).map(drop);
            findings.read(&db, "actors", ["id", "kind || ' ' || id", "snapshot"], any).await?;
        }
        StoreResult::Ok(())
    };
    look.await.map_err(|error| error.0)?;
    Ok(findings)
}

impl Findings {
    async fn read(
        &mut self,
        db: &Db,
        table: &str,
        [key, name, json]: [&str; 3],
        parse: impl Fn(&str) -> StoreResult<()>,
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
            let damaged = rows
                .iter()
                .filter_map(|(_, name, json)| Some(format!("{name}: {}", parse(json).err()?)));
            self.faults.extend(damaged);
        }
    }
}
