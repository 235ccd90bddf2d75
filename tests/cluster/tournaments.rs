//! A tournament whose entrants are on both nodes, and whose owner dies.

use std::time::Duration;

use cuatro_bench::{Class, Target};
use cuatro_protocol::{
    Clock,
    tournament::{NewTournament, TournamentFormat},
};

use crate::prelude::*;

#[tokio::test]
async fn its_owners_deaths_make_no_pairing_twice_and_count_each_result_once() {
    let Pair { mut a, mut b, database } = Pair::start(&["--first-move-s", "600"]);
    let mut asked = NewTournament::new("Failover", TournamentFormat::Swiss, Clock::new(600, 0));
    (asked.rounds, asked.break_s) = (Some(3), Some(1));
    let target = Target::cuatro(vec![a.address, b.address]);
    let mut class = Class::gather(&target, &asked, 9, Duration::from_millis(20)).await.unwrap();
    class.host("start").await.unwrap();
    let kill_owner = || {
        let owner =
            database.sql("SELECT address FROM actors JOIN nodes ON nodes.id = owner").unwrap();
        if owner == a.address.to_string() { a.restart() } else { b.restart() }
    };
    assert_eq!(class.survive(4, 1, kill_owner).await.unwrap(), 4);
    assert_eq!(class.audit().await.unwrap(), 3 * 4);
    let listed = Guest::stranger(a.address).get("/api/tournaments").await.ok();
    assert_eq!(listed["tournaments"], json!([]));
}
