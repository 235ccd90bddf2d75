use cuatro_protocol::Clock;

use super::*;
use crate::store::{QueueNews, Seek, Ticket};

async fn seek(store: &dyn Store, ticket: i64, player: PlayerId, initial_s: u32) {
    store
        .join_queue(Seek { ticket: Ticket(ticket), player, clock: Clock::new(initial_s, 0) })
        .await
        .unwrap();
}

async fn news(store: &dyn Store, count: usize) -> Vec<QueueNews> {
    let mut news = Vec::new();
    while news.len() < count {
        news.extend(store.queue_news().await.unwrap());
    }
    assert_eq!(news.len(), count, "{news:?}");
    news
}

fn is_pair(news: &QueueNews, tickets: [i64; 2]) -> bool {
    matches!(news, QueueNews::Paired(pair) if tickets.iter().all(|&ticket| pair.iter().any(|seek| seek.ticket.0 == ticket)))
}

pub async fn two_who_want_one_clock_are_paired(store: &dyn Store) {
    for (ticket, initial_s) in [(1, 60), (2, 30), (3, 60)] {
        seek(store, ticket, player(store, "Ana").await, initial_s).await;
    }
    assert!(is_pair(&news(store, 1).await[0], [1, 3]));
    let code = random_code();
    store.settle([Ticket(1), Ticket(3)], Some(code)).await.unwrap();
    let told = news(store, 2).await;
    assert!([1, 3].iter().all(|&ticket| told.contains(&QueueNews::Matched(Ticket(ticket), code))));
}

pub async fn nobody_is_paired_with_themselves_or_after_leaving(store: &dyn Store) {
    let (ana, luis) = (player(store, "Ana").await, player(store, "Luis").await);
    seek(store, 1, luis, 60).await;
    assert!(store.leave_queue(Ticket(1)).await.unwrap());
    seek(store, 2, ana, 60).await;
    seek(store, 3, ana, 60).await;
    assert_eq!(news(store, 1).await, [QueueNews::Ended(Ticket(2))]);
    seek(store, 4, luis, 60).await;
    assert!(is_pair(&news(store, 1).await[0], [3, 4]));
    assert!(!store.leave_queue(Ticket(3)).await.unwrap());
    store.settle([Ticket(3), Ticket(4)], None).await.unwrap();
    let told = news(store, 2).await;
    assert!([3, 4].iter().all(|&ticket| told.contains(&QueueNews::Dropped(Ticket(ticket)))));
}
