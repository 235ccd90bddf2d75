//! The owner's notice to everyone. Players get it on their channel, and visitors ask for it over HTTP.

use std::{ops::RangeInclusive, sync::Arc};

use cuatro_protocol::{
    ErrorCode, Failure,
    me::{MeMessage, Notice},
};
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::{
    actor::{Host, events::Event},
    base::{errors::refusal, time},
    players::Channel,
    store::{Db, Sql, StoreResult, sql},
};

const MAX_CHARS: usize = 200;
const DEFAULT_MINUTES: u32 = 60;
const MINUTES: RangeInclusive<u32> = 1..=30 * 24 * 60;

const NONE: Notice = Notice { text: String::new(), until_ms: None };

#[derive(Serialize, Deserialize)]
pub struct NoticeChanged;

impl Event for NoticeChanged {
    const KIND: &'static str = "notice_changed";
}

pub struct NoticeBoard {
    db: Db,
    channel: Arc<Channel>,
    shown: Mutex<Notice>,
}

impl NoticeBoard {
    pub fn new(db: Db, host: &Arc<Host>, channel: Arc<Channel>) -> Arc<Self> {
        let board = Arc::new(Self { db, channel, shown: Mutex::new(NONE) });
        let sender = Arc::clone(host);
        host.events.subscribe("tell_nodes", move |changed: NoticeChanged, _| {
            let host = Arc::clone(&sender);
            async move { host.broadcast::<()>(NoticeChanged::KIND, &changed).await.map(drop) }
        });
        let listener = Arc::clone(&board);
        host.listen(NoticeChanged::KIND, move |_: NoticeChanged| {
            let board = Arc::clone(&listener);
            async move { Ok(board.reload().await?) }
        });
        let source = Arc::clone(&board);
        board.channel.add_section("notice", move |_| {
            let board = Arc::clone(&source);
            async move { Ok(MeMessage::Notice(board.current().await)) }
        });
        board
    }

    pub async fn text(&self) -> String {
        self.current().await.text
    }

    pub async fn current(&self) -> Notice {
        self.shown.lock().await.clone()
    }

    /// Reads the notice from the store, and tells this node's sockets if it has changed.
    pub async fn reload(&self) -> StoreResult<()> {
        let mut shown = self.shown.lock().await;
        let select = sql!("SELECT words, until_ms FROM notice WHERE until_ms > $1", time::wall());
        let stored = match self.db.one::<(String, u64)>(select).await? {
            Some((text, until_ms)) if !text.is_empty() => Notice { text, until_ms: Some(until_ms) },
            _ => NONE,
        };
        if stored != *shown {
            shown.clone_from(&stored);
            self.channel.send_to_all_here(&MeMessage::Notice(stored));
        }
        Ok(())
    }
}

/// Gives the text as it will be shown, and the statement that posts it.
pub fn post(typed: &str, minutes: Option<u32>) -> Result<(String, Sql), Failure> {
    let words = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if words.chars().count() > MAX_CHARS || words.contains(char::is_control) {
        return Err(refusal(ErrorCode::BadNotice));
    }
    let minutes = minutes.unwrap_or(DEFAULT_MINUTES);
    if !MINUTES.contains(&minutes) {
        return Err(Failure::new(ErrorCode::BadNotice, "A notice lasts from a minute to 30 days."));
    }
    let text = "INSERT INTO notice (id, words, until_ms) VALUES (1, $1, $2)
                ON CONFLICT (id) DO UPDATE SET words = $1, until_ms = $2";
    let store = sql!(text, &words, time::wall() + u64::from(minutes) * 60_000);
    Ok((words, store))
}
