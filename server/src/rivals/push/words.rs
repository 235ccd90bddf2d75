//! What a notification says. The service worker shows it as it comes.

use cuatro_protocol::{
    Code,
    rivals::{InboxItem, InboxKind},
};
use serde::Serialize;

/// How long a push service keeps a notification for a device that is switched off.
const KEEP_S: u32 = 24 * 60 * 60;
const KEEP_CLOCKED_S: u32 = 5 * 60;

#[derive(Serialize)]
pub struct Message {
    /// An inbox item's kind, or `time_running_out`.
    kind: &'static str,
    pub code: Code,
    title: &'static str,
    body: String,
    #[serde(skip)]
    pub keep_s: u32,
}

pub fn message(item: &InboxItem, reminder: bool, language: &str) -> Message {
    // Isolated, so that a right-to-left name cannot reorder the sentence.
    let name = format!("\u{2068}{}\u{2069}", item.name);
    let [spanish, english] = match item.kind {
        _ if reminder => [
            ("Se te acaba el tiempo", format!("Te quedan unas horas para mover contra {name}.")),
            (
                "Your time is running out",
                format!("You have a few hours left to move against {name}."),
            ),
        ],
        InboxKind::Challenge => [
            ("Un desafío", format!("{name} te desafía.")),
            ("A challenge", format!("{name} challenges you.")),
        ],
        InboxKind::Rematch => [
            ("Revancha", format!("{name} pide la revancha.")),
            ("Rematch", format!("{name} asks for a rematch.")),
        ],
        _ => [
            ("Te toca", format!("{name} espera tu jugada.")),
            ("Your turn", format!("{name} is waiting for your move.")),
        ],
    };
    let (title, body) = if language == "es" { spanish } else { english };
    Message {
        kind: if reminder { "time_running_out" } else { item.kind.as_str() },
        code: item.code,
        title,
        body,
        keep_s: if item.clock.is_some() { KEEP_CLOCKED_S } else { KEEP_S },
    }
}
