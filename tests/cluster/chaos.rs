//! A short run of the chaos benchmark, and proof that its checker can fail.

use cuatro_bench::cluster::{
    Violation,
    chaos::{self, Disaster, Plan},
};

fn plan() -> Plan {
    Plan {
        binary: env!("CARGO_BIN_EXE_cuatro").into(),
        games: 200,
        disasters: Disaster::ALL,
        rounds: 1,
        seed: 1,
        haproxy: false,
        pgbouncer: false,
        fenced: true,
    }
}

async fn survive(plan: Plan) {
    let survived = chaos::run(&plan).await.unwrap();
    assert!(survived.games > 0 && survived.moves > 20 * plan.games, "{survived:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn two_hundred_games_survive_every_disaster() {
    survive(plan()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn games_survive_through_haproxy_and_pgbouncer_in_transaction_mode() {
    let disasters =
        &[Disaster::Death, Disaster::Freeze, Disaster::RollingRestart, Disaster::ClockJump];
    survive(Plan { games: 40, disasters, haproxy: true, pgbouncer: true, ..plan() }).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn without_the_fence_the_checker_finds_two_histories() {
    // It ends at the first violation, which seldom takes more than one round.
    let disasters = &[Disaster::ClockJump];
    let plan = Plan { games: 100, disasters, rounds: 50, fenced: false, ..plan() };
    let error = chaos::run(&plan).await.unwrap_err();
    assert!(error.is::<Violation>(), "{error:?}");
}
