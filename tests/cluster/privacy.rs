//! Who sees whom, on PostgreSQL and across two nodes.

use crate::{blocks, class, owner::Owner, prelude::*, who_sees_whom};

fn patient_pair() -> Pair {
    Pair::start(&[LONG_LEASE, &["--first-move-s", "600"]].concat())
}

#[tokio::test]
async fn no_route_or_socket_shows_anyone_more_than_they_may_see() {
    let pair = patient_pair();
    who_sees_whom::assert_nothing_leaks(pair.a.address).await;
}

#[tokio::test]
async fn blocks_seeks_and_moderation_reach_across_nodes() {
    let pair = patient_pair();
    let (addresses, owner) =
        ([pair.a.address, pair.b.address], Owner::of_cluster(&pair.database.url()));
    blocks::a_blocked_player_does_not_reach_their_old_room(addresses).await;
    blocks::an_open_seek_follows_a_block_and_an_unblock(addresses).await;
    blocks::an_entrant_is_blocked_reported_and_moderated_under_that_name(addresses, &owner).await;
    blocks::a_banned_host_is_unlisted_and_told_why(addresses, &owner).await;
}

#[tokio::test]
async fn a_class_works_with_its_teacher_and_its_pupils_at_different_nodes() {
    let pair = patient_pair();
    class::a_term_adds_up_and_ends_without_a_trace([pair.a.address, pair.b.address]).await;
}
