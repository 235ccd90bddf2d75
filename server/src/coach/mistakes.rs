//! Counting mistakes by kind, and naming them in a spreadsheet.

use cuatro_protocol::coach::Mistake::{self, *};

use crate::net::language::Language;

/// The kinds of mistake, plainest first. The plainer kind wins a tie, because it is the one to teach first.
const MISTAKES: [(Mistake, &str, &str); 10] = [
    (MissedFour, "No hizo cuatro en raya", "Missed a four"),
    (MissedBlock, "No bloqueó un cuatro", "Did not block a four"),
    (
        OpenedDoor,
        "Jugó bajo la casilla ganadora del rival",
        "Played under the rival's winning cell",
    ),
    (AllowedDoubleThreat, "Permitió una doble amenaza", "Allowed a double threat"),
    (MissedDoubleThreat, "No vio una doble amenaza", "Missed a double threat"),
    (AllowedStackedThreats, "Permitió amenazas apiladas", "Allowed stacked threats"),
    (MissedStackedThreats, "No vio unas amenazas apiladas", "Missed stacked threats"),
    (AllowedZugzwang, "Se quedó sin columnas seguras", "Ran out of safe columns"),
    (MissedZugzwang, "No dejó al rival sin columnas seguras", "Left the rival a safe column"),
    (Deep, "Error de largo plazo", "A long-term mistake"),
];

pub fn mistake_words(kind: Mistake, language: Language) -> &'static str {
    let found = MISTAKES.iter().find(|(each, ..)| *each == kind);
    found.map_or("", |&(_, spanish, english)| language.pick(spanish, english))
}

#[derive(Default)]
pub struct MistakeCounts([u32; MISTAKES.len()]);

impl MistakeCounts {
    pub fn add(&mut self, kind: Mistake) {
        if let Some(nth) = MISTAKES.iter().position(|(each, ..)| *each == kind) {
            self.0[nth] += 1;
        }
    }

    /// The commonest mistake, and how often it was made. A deep mistake gives a teacher little to say, so it is chosen
    /// only if there is no other kind.
    pub fn commonest(&self) -> Option<(Mistake, u32)> {
        let counted = MISTAKES.iter().zip(self.0).map(|(&(kind, ..), times)| (kind, times));
        counted
            .rev()
            .filter(|&(_, times)| times > 0)
            .max_by_key(|&(kind, times)| (kind != Deep, times))
    }
}
