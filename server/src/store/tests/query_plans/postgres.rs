//! The same check on PostgreSQL, which also has statements of its own. Told to avoid every scan that
//! it can, its planner shows those for which no index will do.

use tokio_postgres::{Client, NoTls, SimpleQueryMessage};

use super::{SMALL, is_meant, source};
use crate::store::testing;

/// The tables of a cluster, which hold only what is going on now.
const PRESENT: &[&str] = &["cluster", "nodes", "live_lists", "seeks", "ended_seeks"];

/// A scan that only this planner chooses, once as the server starts.
const ALSO_MEANT: (&str, &str) = ("tournaments/aliases.rs", "tournament_players");

const AVOID_SCANS: &str = "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off;
                           SET enable_hashjoin = off; SET enable_mergejoin = off; SET jit = off";

async fn lines(db: &Client, text: &str) -> Result<Vec<String>, tokio_postgres::Error> {
    let line = |message| match message {
        SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
        _ => None,
    };
    Ok(db.simple_query(text).await?.into_iter().filter_map(line).collect())
}

/// The growing tables that a statement goes through. A `partial` index holds only the rows that are wanted.
async fn scanned(
    db: &Client,
    partial: &[String],
    text: &str,
) -> Result<Vec<String>, tokio_postgres::Error> {
    let count = (1..).take_while(|nth| text.contains(&format!("${nth}"))).count();
    let list = format!("${}, ${}", count + 1, count + 2);
    let nulls = vec!["NULL"; count + if text.contains("$list") { 2 } else { 0 }].join(", ");
    let arguments = if nulls.is_empty() { nulls } else { format!("({nulls})") };
    let prepare = format!("DEALLOCATE ALL; PREPARE it AS {}", text.replace("$list", &list));
    db.batch_execute(&prepare).await?;
    let plan = lines(db, &format!("EXPLAIN (COSTS OFF) EXECUTE it {arguments}")).await?;
    let scan = |(at, step): (usize, &String)| {
        let words: Vec<_> = step.split_whitespace().collect();
        let next = plan.get(at + 1).map_or("", |next| next.trim());
        let has_key = next.starts_with("Index Cond:") || next.starts_with("Recheck Cond:");
        let is_partial = partial.iter().any(|index| words.contains(&index.as_str()));
        let table = match words.strip_prefix(&["->"]).unwrap_or(&words) {
            ["Seq" | "Index", ..] | ["Bitmap", "Heap", ..] if !has_key && !is_partial => {
                words[words.iter().position(|&word| word == "on")? + 1]
            }
            _ => return None,
        };
        (!SMALL.contains(&table) && !PRESENT.contains(&table)).then(|| table.to_owned())
    };
    Ok(plan.iter().enumerate().filter_map(scan).collect())
}

#[tokio::test]
async fn no_statement_goes_through_a_table_that_grows() {
    let database = testing::database();
    let _migrated = testing::node(&database).await;
    let (db, connection) = tokio_postgres::connect(&database.url(), NoTls).await.unwrap();
    tokio::spawn(connection);
    db.batch_execute(AVOID_SCANS).await.unwrap();
    let partial = "SELECT indexrelid::regclass FROM pg_index WHERE indpred IS NOT NULL";
    let partial = lines(&db, partial).await.unwrap();
    for text in ["SELECT id FROM players WHERE name = $1", "SELECT number FROM games"] {
        assert_eq!(scanned(&db, &partial, text).await.unwrap().len(), 1, "{text}");
    }

    let mut faults = Vec::new();
    for (file, text) in source::statements("sqlite") {
        match scanned(&db, &partial, &text).await {
            Ok(mut tables) => {
                tables.retain(|table| !is_meant(&file, table) && (&*file, &**table) != ALSO_MEANT);
                faults.extend(tables.iter().map(|it| format!("{file} goes through {it}: {text}")));
            }
            Err(error) => faults
                .push(format!("{file}: {:?}: {text}", error.as_db_error().map(|it| it.message()))),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
