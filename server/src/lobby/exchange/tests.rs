//! Both exchanges pass the same cases.

use cuatro_protocol::{Clock, lobby::Wish};

use super::*;
use crate::base::ids::random_code;
#[cfg(unix)]
use crate::store::testing::{database, node};

#[tokio::test]
async fn in_memory() {
    two_who_want_one_clock_are_paired(&InMemory::default()).await;
    nobody_is_paired_with_themselves_or_after_leaving(&InMemory::default()).await;
}

#[cfg(unix)]
#[tokio::test]
async fn in_postgres() {
    let databases = [database(), database()];
    two_who_want_one_clock_are_paired(&InPostgres::new(node(&databases[0]).await)).await;
    let exchange = InPostgres::new(node(&databases[1]).await);
    nobody_is_paired_with_themselves_or_after_leaving(&exchange).await;
}

#[cfg(unix)]
#[tokio::test]
async fn postgres_nodes_that_poll_together_pair_each_seeker_once() {
    const SEEKERS: i64 = 60;
    let database = database();
    let nodes = futures::future::join_all((0..3).map(|_| node(&database))).await;
    let nodes: Vec<_> = nodes.into_iter().map(InPostgres::new).collect();
    for (number, node) in (0..SEEKERS).zip(nodes.iter().cycle()) {
        seek(node, number, PlayerId(number), 60 + number as u32 % 2).await;
    }
    let paired = std::cell::RefCell::new(Vec::new());
    let poll = async |node: &InPostgres| {
        while !node.tickets.is_empty() {
            for news in node.queue_news().await.unwrap() {
                if let QueueNews::Paired(pair) = news {
                    assert_eq!(pair[0].wish, pair[1].wish);
                    paired.borrow_mut().extend(pair.iter().map(|seek| seek.ticket.0));
                    node.announce_room(&pair.map(|seek| seek.ticket), None).await.unwrap();
                }
            }
        }
    };
    futures::future::join_all(nodes.iter().map(poll)).await;
    paired.borrow_mut().sort_unstable();
    assert_eq!(paired.take(), (0..SEEKERS).collect::<Vec<_>>());
}

async fn seek(exchange: &dyn Exchange, ticket: i64, player: PlayerId, initial_s: u32) {
    exchange
        .join_queue(Seek {
            ticket: Ticket(ticket),
            player,
            wish: Wish::new(Some(Clock::new(initial_s, 0)), false),
            rating: None,
            avoids: Vec::new(),
            joined_ms: 0,
        })
        .await
        .unwrap();
}

async fn news(exchange: &dyn Exchange, count: usize) -> Vec<QueueNews> {
    let mut news = Vec::new();
    while news.len() < count {
        news.extend(exchange.queue_news().await.unwrap());
    }
    assert_eq!(news.len(), count, "{news:?}");
    news
}

fn is_pair(news: &QueueNews, tickets: [i64; 2]) -> bool {
    matches!(news, QueueNews::Paired(pair) if tickets.iter().all(|&ticket| pair.iter().any(|seek| seek.ticket.0 == ticket)))
}

async fn two_who_want_one_clock_are_paired(exchange: &dyn Exchange) {
    for (ticket, initial_s) in [(1, 60), (2, 30), (3, 60)] {
        seek(exchange, ticket, PlayerId::random(), initial_s).await;
    }
    assert!(is_pair(&news(exchange, 1).await[0], [1, 3]));
    let code = random_code();
    exchange.announce_room(&[Ticket(1), Ticket(3)], Some(code)).await.unwrap();
    let told = news(exchange, 2).await;
    assert!([1, 3].iter().all(|&ticket| told.contains(&QueueNews::Matched(Ticket(ticket), code))));
}

async fn nobody_is_paired_with_themselves_or_after_leaving(exchange: &dyn Exchange) {
    let (ana, luis) = (PlayerId::random(), PlayerId::random());
    seek(exchange, 1, luis, 60).await;
    assert!(exchange.leave_queue(Ticket(1)).await.unwrap());
    seek(exchange, 2, ana, 60).await;
    seek(exchange, 3, ana, 60).await;
    assert_eq!(news(exchange, 1).await, [QueueNews::Ended(Ticket(2), Cause::SoughtElsewhere)]);
    seek(exchange, 4, luis, 60).await;
    assert!(is_pair(&news(exchange, 1).await[0], [3, 4]));
    assert!(!exchange.leave_queue(Ticket(3)).await.unwrap());
    exchange.announce_room(&[Ticket(3), Ticket(4)], None).await.unwrap();
    let told = news(exchange, 2).await;
    assert!([3, 4].iter().all(|&ticket| told.contains(&QueueNews::Dropped(Ticket(ticket)))));
}

/// Its client would make it again if it were told that it had been dropped.
#[cfg(unix)]
#[tokio::test]
async fn in_postgres_a_seek_replaced_at_another_node_has_ended_even_if_the_new_one_is_matched_at_once()
 {
    let database = database();
    let (here, there) =
        (InPostgres::new(node(&database).await), InPostgres::new(node(&database).await));
    let (ana, luis) = (PlayerId::random(), PlayerId::random());
    seek(&here, 1, ana, 30).await;
    seek(&there, 2, luis, 60).await;
    seek(&there, 3, ana, 60).await;
    assert!(is_pair(&news(&there, 1).await[0], [2, 3]));
    there.announce_room(&[Ticket(2), Ticket(3)], Some(random_code())).await.unwrap();
    assert_eq!(news(&here, 1).await, [QueueNews::Ended(Ticket(1), Cause::SoughtElsewhere)]);
}
