//! The host, with the smallest durable actor: a counter that can set itself a deadline.

use std::{
    sync::atomic::{AtomicU32, Ordering::SeqCst},
    time::Duration,
};

use serde::Deserialize;
use tokio::{sync::mpsc, time::timeout};

use super::{events::Event, *};
use crate::{
    base::{tasks::Tasks, time},
    store::{Db, sql, testing::on_both_stores},
};

on_both_stores!(
    a_panic_touches_no_other_actor_and_loses_nothing,
    a_deadline_that_passed_while_nothing_ran_fires_once,
    an_event_is_retried_until_all_its_consumers_succeed_and_applies_once,
);

struct Counter(Durable<u32>);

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
    type Context = Host;
    type Visitor = ();
    type Request = Request;
    type Answer = u32;

    async fn load(host: Arc<Host>, id: i64, snapshot: String) -> Result<Self, ErrorCode> {
        Ok(Self(Durable::load(host, id, &snapshot).await?))
    }

    async fn join(&mut self, (): (), _: Outbox) -> Result<MemberId, ErrorCode> {
        Err(ErrorCode::WrongMode)
    }

    async fn receive(&mut self, _: MemberId, _: Input) {}

    async fn request(&mut self, request: Request, reply: Reply<u32>) {
        let Request::Add { wake_ms } = request else { panic!("on purpose") };
        reply.send(self.0.save(*self.0 + 1, wake_ms, Vec::new()).await.map(|()| *self.0));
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
            let _ = self.0.save(*self.0 + 100, None, vec![events::record(&Rang(7))]).await;
        }
    }
}

fn host(db: &Db) -> (Arc<Host>, Actors<Counter>) {
    let alone = Arc::new(Alone(db.clone()));
    let host = Host::new(db.clone(), alone, Tasks::default(), Duration::from_secs(3600));
    let counters = host.register(Arc::clone(&host));
    (host, counters)
}

async fn create(host: &Host, id: i64) -> bool {
    Durable::create(host, Counter::KIND, id, &0, None, Vec::new()).await.unwrap()
}

const ADD: Request = Request::Add { wake_ms: None };

async fn soon<T>(event: impl Future<Output = T>) -> T {
    timeout(Duration::from_secs(120), event).await.expect("it never happened")
}

async fn until_no_events(db: &Db) {
    while db.one::<i64>(sql!("SELECT id FROM events LIMIT 1")).await.unwrap().is_some() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

async fn a_panic_touches_no_other_actor_and_loses_nothing(db: &Db) {
    let (host, counters) = host(db);
    assert_eq!(
        [create(&host, 1).await, create(&host, 2).await, create(&host, 1).await],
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

async fn a_deadline_that_passed_while_nothing_ran_fires_once(db: &Db) {
    let (before, counters) = host(db);
    create(&before, 1).await;
    counters.request(1, &Request::Add { wake_ms: Some(time::wall()) }).await.unwrap();
    before.stop_actors().await;

    // Two hosts race for it, as two nodes would if both believed that they owned it.
    let (heard, mut rings) = mpsc::unbounded_channel();
    let hosts = [host(db).0, host(db).0];
    for host in &hosts {
        let heard = heard.clone();
        host.events.subscribe("test", move |Rang(number), _| {
            heard.send(number).unwrap();
            async { Ok(()) }
        });
        host.start();
    }
    assert_eq!(soon(rings.recv()).await, Some(7));
    assert_eq!(Durable::read(&before, 1).await.unwrap(), Some(101));
    assert_eq!(db.all::<Option<i64>>(sql!("SELECT wake_ms FROM actors")).await.unwrap(), [None]);
    hosts.iter().for_each(|host| host.tasks.stopping.cancel());
}

async fn an_event_is_retried_until_all_its_consumers_succeed_and_applies_once(db: &Db) {
    db.write(sql!("CREATE TABLE effects (n bigint)")).await.unwrap();
    let ((host, _), tries) = (host(db), Arc::new(AtomicU32::new(0)));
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
    host.tasks.stopping.cancel();
}
