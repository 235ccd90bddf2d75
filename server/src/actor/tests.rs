//! The host, with the smallest durable actor: a counter that can set itself a deadline.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::SeqCst},
    },
    time::Duration,
};

use cuatro_protocol::ErrorCode;
use serde::{Deserialize, Serialize};
use tokio::{sync::mpsc, time::timeout};

use super::{events::Event, *};
use crate::{
    base::{
        tasks::Tasks,
        time::{self, Millis},
    },
    net::socket::Outbox,
    store::{Db, FORMAT, StoreResult, sql, testing::on_both_stores},
};

on_both_stores!(
    a_panic_touches_no_other_actor_and_loses_nothing,
    a_deadline_fires_when_its_time_has_come,
    a_deadline_that_passed_while_nothing_ran_fires_once,
    an_event_is_retried_until_all_its_consumers_succeed_and_applies_once,
    rows_beside_a_snapshot_are_stored_with_it_or_not_at_all,
);

struct Counter(Durable<u32>);

impl State for u32 {}

#[derive(Serialize, Deserialize)]
enum Request {
    Add { wake_ms: Option<Millis> },
    Panic,
}

#[derive(Serialize, Deserialize)]
struct Rang(i64);

impl Event for Rang {
    const KIND: &'static str = "rang";
}

impl Actor for Counter {
    const KIND: &'static str = "counter";
    const MISSING: ErrorCode = ErrorCode::NotFound;
    type State = u32;
    type Context = ();
    type Visitor = ();
    type Request = Request;
    type Answer = u32;

    async fn load(_: Arc<()>, count: Durable<u32>) -> Result<Self, ErrorCode> {
        Ok(Self(count))
    }

    async fn join(&mut self, (): (), _: Outbox) -> Result<MemberId, ErrorCode> {
        Err(ErrorCode::WrongMode)
    }

    async fn receive(&mut self, _: MemberId, _: Input) {}

    async fn request(&mut self, request: Request, reply: Reply<u32>) {
        let Request::Add { wake_ms } = request else { panic!("on purpose") };
        reply.send(self.0.save(&mut (*self.0 + 1), wake_ms, Vec::new()).await.map(|()| *self.0));
    }

    fn refresh(&mut self) -> Status {
        if self.0.is_finished() {
            Status::Finished
        } else {
            Status::Alive { alarm: None, needed: false }
        }
    }

    async fn wake(&mut self) {
        if self.0.wake_ms().is_some_and(|due| due <= time::wall()) {
            let _ = self.0.save(&mut (*self.0 + 100), None, vec![events::record(&Rang(7))]).await;
        }
    }
}

fn host(db: &Db, tasks: &Tasks) -> (Arc<Host>, Actors<Counter>) {
    let alone = Arc::new(Alone(db.clone()));
    let host = Host::new(db.clone(), alone, tasks.clone(), Duration::from_secs(3600));
    let counters = host.register(Arc::new(()));
    (host, counters)
}

async fn create(counters: &Actors<Counter>, id: i64) -> bool {
    counters.create(id, &0, None, Vec::new()).await.unwrap()
}

const ADD: Request = Request::Add { wake_ms: None };

async fn soon<T>(event: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(120), event).await.expect("it never happened")
}

/// Skips the waits between retries, and the second until the dispatcher next looks.
async fn until_no_events(db: &Db) {
    while let Some(due) = db.one::<i64>(sql!("SELECT due_ms FROM events LIMIT 1")).await.unwrap() {
        match (due as Millis).checked_sub(time::wall()) {
            Some(wait) => time::skip(Duration::from_millis(wait + 1000)).await,
            None => tokio::time::sleep(Duration::from_millis(10)).await,
        }
    }
}

async fn a_panic_touches_no_other_actor_and_loses_nothing(db: &Db) {
    let (_, counters) = host(db, &Tasks::default());
    assert_eq!(
        [create(&counters, 1).await, create(&counters, 2).await, create(&counters, 1).await],
        [true, true, false]
    );
    for id in [1, 2] {
        assert_eq!(counters.request(id, &ADD).await, Ok(1));
    }
    assert_eq!(counters.request(1, &Request::Panic).await, Err(ErrorCode::Unavailable));
    for id in [1, 2] {
        assert_eq!(counters.request(id, &ADD).await, Ok(2));
    }
    assert_eq!(counters.request(3, &ADD).await, Err(ErrorCode::NotFound));
}

async fn a_deadline_fires_when_its_time_has_come(db: &Db) {
    const HALF_AN_HOUR: Millis = 30 * 60_000;
    let tasks = Tasks::default();
    let (host, counters) = host(db, &tasks);
    let (heard, mut rings) = mpsc::unbounded_channel();
    host.events.subscribe("test", move |Rang(_), _| {
        heard.send(time::wall()).unwrap();
        async { Ok(()) }
    });
    create(&counters, 1).await;
    let due = time::wall() + HALF_AN_HOUR;
    counters.request(1, &Request::Add { wake_ms: Some(due) }).await.unwrap();
    // The first sweep comes just too early, and a later one must find the deadline.
    time::skip(Duration::from_millis(HALF_AN_HOUR - 300)).await;
    host.start();
    assert!(soon(rings.recv()).await >= Some(due));
    assert_eq!(counters.read(1).await.unwrap(), Some(101));
    tasks.stopping.cancel();
}

async fn a_deadline_that_passed_while_nothing_ran_fires_once(db: &Db) {
    let tasks = Tasks::default();
    let (before, counters) = host(db, &tasks);
    create(&counters, 1).await;
    counters.request(1, &Request::Add { wake_ms: Some(time::wall()) }).await.unwrap();
    before.stop_actors().await;

    // Two hosts race for it, as two nodes would if both believed that they owned it.
    let (heard, mut rings) = mpsc::unbounded_channel();
    let hosts = [host(db, &tasks).0, host(db, &tasks).0];
    for host in &hosts {
        let heard = heard.clone();
        host.events.subscribe("test", move |Rang(number), _| {
            heard.send(number).unwrap();
            async { Ok(()) }
        });
        host.start();
    }
    assert_eq!(soon(rings.recv()).await, Some(7));
    assert_eq!(counters.read(1).await.unwrap(), Some(101));
    assert_eq!(db.all::<Option<i64>>(sql!("SELECT wake_ms FROM actors")).await.unwrap(), [None]);
    tasks.stopping.cancel();
}

async fn an_event_is_retried_until_all_its_consumers_succeed_and_applies_once(db: &Db) {
    db.write(sql!("CREATE TABLE effects (n bigint)")).await.unwrap();
    let tasks = Tasks::default();
    let ((host, _), tries) = (host(db, &tasks), Arc::new(AtomicU32::new(0)));
    let (effects, counted) = (db.clone(), Arc::clone(&tries));
    host.events.subscribe("steady", move |Rang(number), delivery: events::Delivery| {
        let (db, effect) = (effects.clone(), sql!("INSERT INTO effects VALUES ($1)", number));
        async move { Ok(db.write_all(vec![delivery.once(), effect]).await.map(drop)?) }
    });
    let plain_runs = Arc::new(AtomicU32::new(0));
    let runs = Arc::clone(&plain_runs);
    host.events.subscribe("plain", move |Rang(_), _| {
        runs.fetch_add(1, SeqCst);
        async { Ok(()) }
    });
    host.events.subscribe("flaky", move |Rang(_), _| {
        let tried = counted.fetch_add(1, SeqCst);
        async move {
            assert!(tried != 1, "on purpose");
            if tried == 0 { Err(ErrorCode::Unavailable) } else { Ok(()) }
        }
    });
    let impossible = sql!("DELETE FROM effects").required();
    assert!(!host.events.publish(vec![impossible], &Rang(1)).await.unwrap());
    assert!(host.events.publish(Vec::new(), &Rang(2)).await.unwrap());
    assert_eq!(tries.load(SeqCst), 1);

    host.start();
    soon(until_no_events(db)).await;
    assert_eq!((tries.load(SeqCst), plain_runs.load(SeqCst)), (3, 1));
    assert_eq!(db.all::<i64>(sql!("SELECT n FROM effects")).await.unwrap(), [2]);
    tasks.stopping.cancel();
}

/// Its lines are in a table of their own, and not in its snapshot.
#[derive(Default, Serialize, Deserialize)]
struct Log {
    #[serde(skip)]
    lines: Vec<i64>,
}

impl State for Log {
    async fn read_rows(&mut self, db: &Db, id: i64) -> StoreResult<()> {
        self.lines = db.all(sql!("SELECT n FROM lines WHERE actor = $1 ORDER BY n", id)).await?;
        Ok(())
    }
}

async fn rows_beside_a_snapshot_are_stored_with_it_or_not_at_all(db: &Db) {
    db.write(sql!("CREATE TABLE lines (actor bigint, n bigint)")).await.unwrap();
    let empty =
        snapshot::encode(&snapshot::Snapshot { seq: 1, wake_ms: None, state: &Log::default() });
    let insert = "INSERT INTO actors (id, kind, seq, snapshot) VALUES (1, 'log', 1, $1)";
    db.write(sql!(insert, empty)).await.unwrap();
    let mut log = Durable::<Log>::unowned(db, 1).await;
    let mut outdated = log.reread().await.unwrap().unwrap();
    let line = |n: i64| vec![sql!("INSERT INTO lines VALUES (1, $1)", n)];
    log.save(&mut Log { lines: vec![7] }, None, line(7)).await.unwrap();
    assert!(outdated.save(&mut Log { lines: vec![8] }, None, line(8)).await.is_err());
    assert!(outdated.is_finished());
    assert_eq!(outdated.reread().await.unwrap().unwrap().lines, [7]);
}

#[test]
fn an_older_snapshot_is_read_and_a_newer_one_refused() {
    let read = |format: u32| {
        let json = format!(r#"{{"format":{format},"seq":1,"state":4}}"#);
        snapshot::decode::<u32>(&json).map(|snapshot| snapshot.state)
    };
    assert_eq!([read(FORMAT - 1).unwrap(), read(FORMAT).unwrap()], [4, 4]);
    assert!(read(FORMAT + 1).unwrap_err().to_string().contains("upgrade"));
}
