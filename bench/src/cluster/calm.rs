//! Three nodes and a crowd at play, with no disaster. Whatever fails over here does so needlessly.

use std::time::Duration;

use anyhow::Result;
use tokio::{task::block_in_place, time::Instant};

use super::chaos::{Plan, Stage};

/// Has the run's own database note each new lease, and each room that leaves an owner.
const NOTE_CHANGES: &str = "
    CREATE TABLE changes (of_table name);
    CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN INSERT INTO changes VALUES (TG_TABLE_NAME); RETURN NULL; END $$;
    CREATE TRIGGER note_change AFTER INSERT ON nodes FOR EACH ROW EXECUTE FUNCTION note_change();
    CREATE TRIGGER note_change AFTER UPDATE OF owner ON rooms FOR EACH ROW
        WHEN (OLD.owner NOT IN (0, NEW.owner)) EXECUTE FUNCTION note_change()";

/// What happened in a run.
#[derive(Debug)]
pub struct Calm {
    /// Moves that clients were told of, each found in the records.
    pub moves: usize,
    /// Leases that expired, or that another node ended.
    pub leases_lost: usize,
    /// How often a room left its owner.
    pub changes_of_owner: usize,
    /// How often the load balancer took a node for dead.
    pub nodes_marked_down: usize,
    /// The longest that any client saw no change.
    pub longest_pause: Duration,
}

/// Plays for `duration`, and leaves out the plan's disasters. Needs a runtime with several threads.
pub async fn run(plan: &Plan, duration: Duration) -> Result<Calm> {
    let mut stage = Stage::set(plan).await?;
    block_in_place(|| stage.database.sql(NOTE_CHANGES))?;
    stage.watch.take_pauses();
    let began = Instant::now();
    while began.elapsed() < duration {
        stage.watch.play_resumes().await?;
    }
    let changes = |table| {
        let count = format!("SELECT count(*) FROM changes WHERE of_table = '{table}'");
        anyhow::Ok(stage.database.sql(&count)?.parse()?)
    };
    let (leases_lost, changes_of_owner) = (changes("nodes")?, changes("rooms")?);
    let nodes_marked_down = stage.haproxy.as_ref().map_or(Ok(0), |it| it.nodes_marked_down())?;
    let longest_pause = stage.watch.take_pauses().in_play;
    let (moves, _) = stage.audit().await?;
    Ok(Calm { moves, leases_lost, changes_of_owner, nodes_marked_down, longest_pause })
}
