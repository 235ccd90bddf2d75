//! Three nodes and a crowd at play, through one disaster after another. The seed decides the
//! order of the disasters, their length and each client's choices; the system decides how they interleave.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Result, bail, ensure};
use cuatro_protocol::{
    Clock, Code, Level, Mode, Seat,
    api::{Me, MyGames, NewRoom},
};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use tokio::{
    sync::mpsc,
    task::{JoinSet, block_in_place},
    time::{Instant, sleep, timeout},
};

use super::{
    Bouncer, Database, Nodes,
    checker::{Checker, Records, Told},
    crowd::{Balancer, Person},
};
use crate::{Client, Fault, Target, fault::TIMEOUT, many};

const NODES: usize = 3;
/// Play has resumed once every client has seen this many changes. The first may be from before.
const CHANGES: u64 = 3;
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
    /// For each time that a disaster struck, the longest that any client saw no change.
    pub pauses: BTreeMap<Disaster, Vec<Duration>>,
}

/// Fails with a [`Violation`](super::Violation) if the checker finds one. Needs a runtime with
/// several threads.
pub async fn run(plan: &Plan) -> Result<Survived> {
    let database = Database::start()?;
    let bouncer = plan.pgbouncer.then(|| Bouncer::start(&database)).transpose()?;
    let url = bouncer.as_ref().map_or_else(|| database.url(), Bouncer::url);
    let nodes = Nodes::start(&plan.binary, &url, NODES, |launch| launch)?;
    if !plan.fenced {
        take_the_fence_out(&database)?;
    }
    let target = Target::cuatro(nodes.addresses());
    let rooms = many(plan.games, |place| insisting(Room::open, &target, place)).await?;

    let mut rng = SmallRng::seed_from_u64(plan.seed);
    let watch = Watch::over(&rooms, &nodes, &mut rng);
    let mut storm = Storm { nodes, database, watch, rng };
    storm.watch.play_resumes().await?;
    let mut pauses = BTreeMap::<_, Vec<_>>::new();
    for _ in 0..plan.rounds {
        let mut round = plan.disasters.to_vec();
        round.shuffle(&mut storm.rng);
        for disaster in round {
            storm.watch.longest_pause = Duration::ZERO;
            storm.strike(disaster).await?;
            storm.watch.play_resumes().await?;
            pauses.entry(disaster).or_default().push(storm.watch.longest_pause);
        }
    }

    let checker = storm.watch.end().await?;
    let records =
        many(rooms.len(), |place| insisting(Room::records, &target, &rooms[place])).await?;
    records.iter().try_for_each(|records| checker.close(records))?;
    let games = records.iter().map(|records| records.games.len()).sum();
    Ok(Survived { moves: checker.moves(), games, pauses })
}

/// The server has no switch for this: it is done to the function in the database.
fn take_the_fence_out(database: &Database) -> Result<()> {
    const FENCE: &str = " AND rooms.epoch = step.epoch AND rooms.seq = step.seq - 1";
    let save = database.sql("SELECT pg_get_functiondef('save_rooms'::regproc)")?;
    ensure!(save.contains(FENCE), "the fence is not where it was");
    database.sql(&save.replace(FENCE, "")).map(drop)
}

struct Storm {
    nodes: Nodes,
    database: Database,
    watch: Watch,
    rng: SmallRng,
}

impl Storm {
    async fn strike(&mut self, disaster: Disaster) -> Result<()> {
        let Self { nodes, database, watch, rng } = self;
        let outage = SHORT_OUTAGE.mul_f64(rng.random());
        let victim = block_in_place(|| busiest(nodes, database))?;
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

/// The crowd, with the checker reading over its shoulders.
struct Watch {
    people: JoinSet<Fault>,
    _health: JoinSet<()>,
    history: mpsc::UnboundedReceiver<(Instant, Told)>,
    checker: Checker,
    /// By client: the highest `seq` that it has been told, and when.
    latest: Vec<Option<(u64, Instant)>>,
    longest_pause: Duration,
}

impl Watch {
    fn over(rooms: &[Room], nodes: &Nodes, rng: &mut SmallRng) -> Self {
        let balancer = Arc::new(Balancer::new(nodes.addresses()));
        let (writer, history) = mpsc::unbounded_channel();
        let mut people = JoinSet::new();
        for room in rooms {
            for token in room.tokens.iter().cloned().map(Some).chain([None]) {
                let (client, rng) = (people.len(), SmallRng::from_rng(rng));
                let (balancer, history) = (Arc::clone(&balancer), writer.clone());
                let person = Person { client, code: room.code, token, rng, balancer, history };
                people.spawn(person.attend());
            }
        }
        Self {
            latest: vec![None; people.len()],
            people,
            _health: [balancer.check_health()].into_iter().collect(),
            history,
            checker: Checker::default(),
            longest_pause: Duration::ZERO,
        }
    }

    async fn play_resumes(&mut self) -> Result<()> {
        let (since, mut changes) = (Instant::now(), vec![0; self.latest.len()]);
        let mut waiting = changes.len();
        while waiting > 0 {
            let (at, told) = tokio::select! {
                biased;
                () = tokio::time::sleep_until(since + TIMEOUT) => {
                    bail!("{waiting} clients saw no play in {TIMEOUT:?}")
                }
                Some(line) = self.history.recv() => line,
                Some(fault) = self.people.join_next() => bail!(fault?),
            };
            let (client, seq) = (told.client, told.state.seq);
            self.checker.read(told)?;
            let last = self.latest[client];
            if last.is_none_or(|(last, _)| seq > last) {
                let pause = last.map_or(Duration::ZERO, |(_, then)| at - then);
                self.longest_pause = self.longest_pause.max(pause);
                self.latest[client] = Some((seq, at));
                changes[client] += u64::from(at > since);
                waiting -= usize::from(at > since && changes[client] == CHANGES);
            }
        }
        Ok(())
    }

    async fn end(mut self) -> Result<Checker> {
        self.people.abort_all();
        while let Some(ended) = self.people.join_next().await {
            ended.map_or(Ok(()), Err)?;
        }
        while let Some((_, told)) = self.history.recv().await {
            self.checker.read(told)?;
        }
        Ok(self.checker)
    }
}

struct Room {
    code: Code,
    /// The host's first.
    tokens: Vec<String>,
}

impl Room {
    async fn open(target: &Target, place: usize) -> Result<Self, Fault> {
        let room = match place % 4 {
            0 => NewRoom::against(Level::Easy),
            1 => NewRoom {
                mode: Mode::Online,
                clock: Some(Clock::new(10_800, 0)),
                ..Default::default()
            },
            _ => NewRoom { mode: Mode::Online, listed: true, ..Default::default() },
        };
        let mut tokens = vec![target.new_player().await?];
        if room.mode == Mode::Online {
            tokens.push(target.new_player().await?);
        }
        Ok(Self { code: target.new_room(&tokens[0], &room).await?, tokens })
    }

    async fn records(target: &Target, room: &Self) -> Result<Records, Fault> {
        let against_machine = room.tokens.len() == 1;
        let look = async || Ok(Client::join(target, room.code, None).await?.state().clone());
        let (state, host) = (look().await?, target.http().as_player(&room.tokens[0]));
        let (mut games, mut next) = (Vec::new(), Some(i64::MAX.to_string()));
        while let Some(after) = next {
            let page: MyGames = host.get(&format!("/api/me/games?after={after}")).await?;
            games.extend(page.games.into_iter().map(|mine| mine.game));
            next = page.next;
        }
        games.reverse();
        let me: Me = host.get("/api/me").await?;
        let stats = against_machine.then(|| me.levels[Level::Easy.as_str()]);
        if look().await?.seq != state.seq || (against_machine && state.game.turn == Some(Seat::Two))
        {
            return Err(Fault::lost("a last move was still on its way"));
        }
        Ok(Records { state, games, stats })
    }
}

/// On a machine that is slow enough, a node loses its lease with no help from us.
async fn insisting<A: Copy, T>(
    ask: impl AsyncFn(&Target, A) -> Result<T, Fault>,
    target: &Target,
    about: A,
) -> Result<T> {
    let tries = async {
        loop {
            match ask(target, about).await {
                Err(Fault::Lost(_)) => sleep(Duration::from_millis(100)).await,
                answer => break answer,
            }
        }
    };
    Ok(timeout(TIMEOUT, tries).await??)
}
