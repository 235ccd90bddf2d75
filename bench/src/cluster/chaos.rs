//! Three nodes and a crowd at play, through one disaster after another. The seed decides the
//! order of the disasters, their length and each client's choices; the system decides how they interleave.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use tokio::{task::block_in_place, time::sleep};

use super::{
    Bouncer, Database, Nodes, Pauses,
    haproxy::Haproxy,
    watch::{Room, Watch, insisting},
};
use crate::{Target, many};

const NODES: usize = 3;
/// Short outages last up to a little over a lease, so that some end one and some do not.
const SHORT_OUTAGE: Duration = Duration::from_secs(6);

/// What can happen to a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Disaster {
    /// SIGKILL. The node stays away until play has resumed without it.
    Death,
    /// SIGSTOP, and SIGCONT once play has resumed without the node.
    Freeze,
    /// SIGSTOP, and SIGCONT at any moment up to the end of the node's lease and beyond.
    Stutter,
    /// SIGTERM to each node in turn, which stays away until play has resumed without it.
    RollingRestart,
    /// PostgreSQL is stopped, and started again.
    DatabaseRestart,
    /// The same with no checkpoint, so that it recovers from its log.
    DatabaseCrash,
    /// A lease ends while its node runs on unaware, as when the database's clock jumps or a virtual
    /// machine is paused with its clock. Only the fence stands between the two owners.
    ClockJump,
}

impl Disaster {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Death,
        Self::Freeze,
        Self::Stutter,
        Self::RollingRestart,
        Self::DatabaseRestart,
        Self::DatabaseCrash,
        Self::ClockJump,
    ];
}

/// One run.
pub struct Plan {
    /// The `cuatro` to run.
    pub binary: PathBuf,
    /// Rooms at play, each with a spectator. Every fourth is against the machine.
    pub games: usize,
    /// Each round has each of these once, in an order of its own.
    pub disasters: &'static [Disaster],
    /// How many rounds.
    pub rounds: u32,
    /// Decides all that is left to chance.
    pub seed: u64,
    /// Whether clients come through HAProxy, which closes a frozen node's connections. Otherwise
    /// they connect to a node that passes its health checks, and must notice a freeze themselves.
    pub haproxy: bool,
    /// Whether PgBouncer stands before the database.
    pub pgbouncer: bool,
    /// False takes the fence out of this run's own database, to show that the checker notices.
    pub fenced: bool,
}

/// What a run that passed went through.
#[derive(Debug)]
pub struct Survived {
    /// Moves that clients were told of, each found in the records.
    pub moves: usize,
    /// Finished games, each found counted once.
    pub games: usize,
    /// For each time that a disaster struck.
    pub pauses: BTreeMap<Disaster, Vec<Pauses>>,
}

/// Fails with a [`Violation`](super::Violation) if the checker finds one. Needs a runtime with
/// several threads.
pub async fn run(plan: &Plan) -> Result<Survived> {
    let mut stage = Stage::set(plan).await?;
    let mut pauses = BTreeMap::<_, Vec<_>>::new();
    for _ in 0..plan.rounds {
        let mut round = plan.disasters.to_vec();
        round.shuffle(&mut stage.rng);
        for disaster in round {
            stage.watch.take_pauses();
            stage.strike(disaster).await?;
            stage.watch.play_resumes().await?;
            pauses.entry(disaster).or_default().push(stage.watch.take_pauses());
        }
    }
    let (moves, games) = stage.audit().await?;
    Ok(Survived { moves, games, pauses })
}

/// The server has no switch for this: it is done to the function in the database.
fn take_the_fence_out(database: &Database) -> Result<()> {
    const FENCE: &str = " AND rooms.epoch = step.epoch AND rooms.seq = step.seq - 1";
    let save = database.sql("SELECT pg_get_functiondef('save_rooms'::regproc)")?;
    ensure!(save.contains(FENCE), "the fence is not where it was");
    database.sql(&save.replace(FENCE, "")).map(drop)
}

/// A cluster, and a crowd at play on it.
pub(super) struct Stage {
    pub watch: Watch,
    pub haproxy: Option<Haproxy>,
    nodes: Nodes,
    _bouncer: Option<Bouncer>,
    pub database: Database,
    rooms: Vec<Room>,
    rng: SmallRng,
}

impl Stage {
    pub async fn set(plan: &Plan) -> Result<Self> {
        let database = Database::start()?;
        let bouncer = plan.pgbouncer.then(|| Bouncer::start(&database)).transpose()?;
        let url = bouncer.as_ref().map_or_else(|| database.url(), Bouncer::url);
        let nodes = Nodes::start(&plan.binary, &url, NODES, |launch| launch)?;
        if !plan.fenced {
            take_the_fence_out(&database)?;
        }
        let target = Target::cuatro(nodes.addresses());
        let rooms = many(plan.games, |place| insisting(Room::open, &target, place)).await?;

        let haproxy = plan.haproxy.then(|| Haproxy::start(&nodes.addresses())).transpose()?;
        let doors = haproxy.as_ref().map_or_else(|| nodes.addresses(), |it| vec![it.address]);
        let mut rng = SmallRng::seed_from_u64(plan.seed);
        let mut watch = Watch::over(&rooms, doors, &mut rng);
        watch.play_resumes().await?;
        Ok(Self { watch, haproxy, nodes, _bouncer: bouncer, database, rooms, rng })
    }

    /// Ends play, and checks all that was told against the records. Gives the moves and the games.
    pub async fn audit(self) -> Result<(usize, usize)> {
        let checker = self.watch.end().await?;
        let (target, rooms) = (Target::cuatro(self.nodes.addresses()), &self.rooms);
        let records =
            many(rooms.len(), |place| insisting(Room::records, &target, &rooms[place])).await?;
        records.iter().try_for_each(|records| checker.close(records))?;
        Ok((checker.moves(), records.iter().map(|records| records.games.len()).sum()))
    }

    async fn strike(&mut self, disaster: Disaster) -> Result<()> {
        let Self { nodes, database, watch, rng, .. } = self;
        let outage = SHORT_OUTAGE.mul_f64(rng.random());
        let victim = block_in_place(|| busiest(nodes, database))?;
        watch.victim = Some(nodes.addresses()[victim]);
        match disaster {
            Disaster::Death => {
                nodes.kill(victim);
                watch.play_resumes().await?;
                block_in_place(|| nodes.revive(victim))
            }
            Disaster::Freeze | Disaster::Stutter => {
                nodes.signal(victim, "STOP")?;
                match disaster {
                    Disaster::Freeze => watch.play_resumes().await?,
                    _ => sleep(outage).await,
                }
                nodes.signal(victim, "CONT")
            }
            Disaster::RollingRestart => {
                for node in 0..NODES {
                    block_in_place(|| nodes.shut_down(node))?;
                    watch.play_resumes().await?;
                    block_in_place(|| nodes.revive(node))?;
                    watch.play_resumes().await?;
                }
                Ok(())
            }
            Disaster::DatabaseRestart | Disaster::DatabaseCrash => {
                let crashes = disaster == Disaster::DatabaseCrash;
                block_in_place(|| if crashes { database.crash() } else { database.stop() })?;
                sleep(outage).await;
                block_in_place(|| database.resume())
            }
            Disaster::ClockJump => {
                let address = nodes.addresses()[victim];
                let expire = "UPDATE nodes SET expires = now() - interval '1 s'";
                block_in_place(|| database.sql(&format!("{expire} WHERE address = '{address}'")))?;
                watch.play_resumes().await
            }
        }
    }
}

/// The node that owns the most rooms. One that has just come back owns none, and would prove little.
fn busiest(nodes: &Nodes, database: &Database) -> Result<usize> {
    let sql =
        "SELECT mode() WITHIN GROUP (ORDER BY address) FROM rooms JOIN nodes ON nodes.id = owner";
    let busiest = database.sql(sql)?;
    Ok(nodes.addresses().iter().position(|address| address.to_string() == busiest).unwrap_or(0))
}
