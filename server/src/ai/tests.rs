//! The pools and their fairness. An endless job stands for a long one, so nothing here is timed.

use std::sync::{
    Barrier, Mutex,
    atomic::{AtomicUsize, Ordering::SeqCst},
    mpsc,
};

use futures::{FutureExt, future::join_all};

use super::{Priority::*, *};

const ANYONE: Asker = Asker::SERVER;

fn start(cores: usize, most_paused: usize) -> Pool {
    Pool::start(Settings { name: "test", cores, most_paused, niceness: 0 }).unwrap()
}

fn endless(stop: &AtomicBool) -> Option<()> {
    while !stop.load(SeqCst) {
        pool::pause();
    }
    None
}

/// Takes every core of `pool` and never pauses, until the result is dropped.
fn block(pool: &Pool, cores: usize) -> Vec<(mpsc::Sender<()>, Job<()>)> {
    let started = Arc::new(Barrier::new(cores + 1));
    let hold = |_| {
        let ((release, released), started) = (mpsc::channel(), Arc::clone(&started));
        let job = pool.run(First, ANYONE, move |_| {
            started.wait();
            released.recv().ok()
        });
        (release, job)
    };
    let held = (0..cores).map(hold).collect();
    started.wait();
    held
}

fn cores() -> usize {
    thread::available_parallelism().unwrap().get()
}

fn position(moves: &str) -> Position {
    Position::from_moves(moves).unwrap()
}

#[tokio::test]
async fn a_job_that_nobody_waits_for_gives_its_thread_up() {
    let pool = start(1, 0);
    let held = block(&pool, 1);
    let dear = pool.run(First, ANYONE, endless);
    let unwanted = pool.run(First, ANYONE, |_| Some(()));
    let wanted = pool.run(First, ANYONE, |_| Some(4));
    drop(unwanted);
    assert_eq!(pool.waiting(None), 2);
    drop((held, dear));
    assert_eq!(wanted.await, Some(4));
}

#[tokio::test]
async fn jobs_go_by_priority_and_then_in_order() {
    let (pool, order) = (start(1, 0), Arc::new(Mutex::new(Vec::new())));
    let held = block(&pool, 1);
    let jobs = [(Later, 3), (First, 1), (Later, 4), (First, 2)].map(|(priority, place)| {
        let order = Arc::clone(&order);
        pool.run(priority, ANYONE, move |_| order.lock().map(|mut order| order.push(place)).ok())
    });
    drop(held);
    join_all(jobs).await;
    assert_eq!(*order.lock().unwrap(), [1, 2, 3, 4]);
}

#[tokio::test]
async fn a_panic_costs_one_job() {
    let pool = start(1, 0);
    assert_eq!(pool.run(First, ANYONE, |_| -> Option<u8> { panic!("on purpose") }).await, None);
    assert_eq!(pool.run(First, ANYONE, |_| Some(4)).await, Some(4));
}

#[tokio::test]
async fn long_jobs_all_end_with_no_more_at_once_than_there_are_cores() {
    for most_paused in [0, 3, 100] {
        let (pool, at_once) = (start(2, most_paused), Arc::new(AtomicUsize::new(0)));
        let jobs = (0..20).map(|device| {
            let at_once = Arc::clone(&at_once);
            pool.run(First, Asker::new(device % 3, device), move |_| {
                let step = |_| {
                    let running = at_once.fetch_add(1, SeqCst) + 1;
                    thread::yield_now();
                    at_once.fetch_sub(1, SeqCst);
                    pool::pause();
                    running
                };
                (0..130).map(step).max()
            })
        });
        for most in join_all(jobs).await {
            assert!(matches!(most, Some(1 | 2)), "{most:?}");
        }
    }
}

#[tokio::test]
async fn closing_a_pool_ends_its_paused_jobs() {
    let pool = start(1, 8);
    let paused = pool.run(Later, ANYONE, endless);
    pool.run(Later, ANYONE, |_| Some(())).await;
    let _held = block(&pool, 1);
    drop(pool);
    assert_eq!(paused.await, None);
}

#[tokio::test]
async fn endless_analyses_hold_up_neither_a_neighbour_nor_their_own_callers_cheap_one() {
    let ai = Ai::start(Some(8), Memory::find().unwrap()).unwrap();
    let [greedy, neighbour] = ["greedy", "neighbour"].map(|device| Asker::new("school", device));
    let _dear: Vec<_> = (0..17).map(|_| ai.study(greedy, |_, stop| endless(stop))).collect();
    let many_slices = ai.study(neighbour, |solver, stop| {
        solver.share().without_book().score(position("4453267712"), stop).ok()
    });
    assert_eq!(many_slices.unwrap().await, Some(-5));
    assert_eq!(ai.study(greedy, |_, _| Some(4)).unwrap().await, Some(4));
}

#[tokio::test]
async fn a_full_queue_refuses_its_address_alone_and_never_the_book() {
    let ai = Ai::start(Some(1), Memory::find().unwrap()).unwrap();
    let _held = block(&ai.studies, cores());
    let ask = |address: usize, moves| ai.columns(Asker::new(address, ()), position(moves));
    let mut waiting = Vec::new();
    for address in 0..MAX_WAITING_STUDIES / MAX_WAITING_AT_AN_ADDRESS {
        for _ in 0..MAX_WAITING_AT_AN_ADDRESS {
            waiting.push(ask(address, "12345671234567").unwrap());
        }
        assert_eq!(ask(address, "12345671234567").err(), Some(ErrorCode::Busy));
    }
    assert_eq!(ask(99, "12345671234567").err(), Some(ErrorCode::Busy));
    let empty_board = ask(0, "").unwrap().now_or_never().flatten();
    assert_eq!(empty_board, Some(Some([-2, -1, 0, 1, 0, -1, -2].map(Some).to_vec())));
    waiting.pop();
    assert!(ask(99, "12345671234567").is_ok());
}

#[tokio::test]
async fn cheap_moves_are_made_while_every_other_pool_is_full() {
    let ai = Ai::start(Some(1), Memory::find().unwrap()).unwrap();
    let _held = [&ai.hard, &ai.perfect, &ai.studies].map(|pool| block(pool, cores()));
    for level in [Machine::Easy, Machine::Medium, Machine::Sparring(9), Machine::Perfect] {
        assert!(ai.choose(position("4"), level, [1; 32], First).await.is_some());
    }
}

#[tokio::test]
async fn hard_plays_from_memory_just_as_it_would_by_searching() {
    let (ai, opening) = (Ai::start(Some(1), Memory::find().unwrap()).unwrap(), position(""));
    let first = ai.choose(opening, Machine::Hard, [0; 32], First).await;
    let _held = block(&ai.hard, cores());
    let mut played = Vec::new();
    for seed in (0..6).map(|byte| [byte; 32]) {
        let searched = engine::think(opening, engine::Level::Hard, &mut StdRng::from_seed(seed));
        played.push(ai.choose(opening, Machine::Hard, seed, First).now_or_never().flatten());
        assert_eq!(played.last(), Some(&searched.map(|thought| from_engine(thought.column))));
    }
    assert_eq!(first, played[0]);
    assert!(played.iter().any(|column| *column != first), "{played:?}");
}
