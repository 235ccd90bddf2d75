//! What a notification says. The service worker shows it as it comes.

use cuatro_protocol::{
    Code, Reason,
    rivals::{InboxEnding, InboxItem, InboxKind},
    room::OfferKind,
};
use serde::Serialize;

/// How long a push service keeps a notification for a device that is switched off.
const KEEP_S: u32 = 24 * 60 * 60;
const KEEP_CLOCKED_S: u32 = 5 * 60;

#[derive(Serialize)]
pub struct Message {
    /// An inbox item's kind, `time_running_out` or `game_ended`.
    kind: &'static str,
    pub code: Code,
    title: &'static str,
    body: String,
    #[serde(skip)]
    pub keep_s: u32,
}

pub fn message(item: &InboxItem, reminder: bool, language: &str) -> Message {
    let name = isolated(&item.name);
    let [spanish, english] = match item.kind {
        _ if reminder => [
            ("Se te acaba el tiempo", format!("Te quedan unas horas para mover contra {name}.")),
            (
                "Your time is running out",
                format!("You have a few hours left to move against {name}."),
            ),
        ],
        _ if item.offer == Some(OfferKind::Draw) => [
            ("Oferta de empate", format!("{name} propone un empate.")),
            ("A draw offer", format!("{name} offers a draw.")),
        ],
        _ if item.offer == Some(OfferKind::Takeback) => [
            ("Deshacer", format!("{name} pide deshacer su jugada.")),
            ("A takeback", format!("{name} asks to take a move back.")),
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

pub fn game_ended(ending: &InboxEnding, language: &str) -> Message {
    let result = ending.result.clone().unwrap_or_default();
    let titles = match result.winner {
        Some(winner) if winner == ending.seat => ["Has ganado", "You won"],
        Some(_) => ["Has perdido", "You lost"],
        None if result.reason == Reason::Aborted => ["Partida anulada", "Game called off"],
        None => ["Empate", "Draw"],
    };
    let name = isolated(&ending.name);
    let [spanish, english] = match ending.name.as_str() {
        "" => ["Tu partida ha terminado.", "Your game has ended."].map(String::from),
        _ => [
            format!("Tu partida contra {name} ha terminado."),
            format!("Your game against {name} has ended."),
        ],
    };
    let (title, body) = if language == "es" { (titles[0], spanish) } else { (titles[1], english) };
    Message { kind: "game_ended", code: ending.code, title, body, keep_s: KEEP_S }
}

/// Wraps a name in Unicode isolates, so that a right-to-left name cannot reorder the sentence around it.
fn isolated(name: &str) -> String {
    format!("\u{2068}{name}\u{2069}")
}
