//! The commands typed in plain lines. English and Spanish words both work in either language.

use cuatro_protocol::{Board, Column};

use crate::terminal::{Lang, commands::Command, words::is_yes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Drop(Column),
    Do(Command),
    Board,
    Columns,
    Help,
    Rules,
    Back,
    Quit,
}

/// Each word in English and in Spanish, then its other spellings.
const WORDS: &[(Word, &[&str])] = &[
    (Word::Do(Command::Sit), &["sit", "sentarse"]),
    (Word::Do(Command::Accept), &["accept", "aceptar"]),
    (Word::Do(Command::Decline), &["decline", "rechazar", "no"]),
    (Word::Do(Command::Withdraw), &["withdraw", "retirar"]),
    (Word::Do(Command::Claim), &["claim", "reclamar"]),
    (Word::Do(Command::New), &["new", "nueva", "n", "resign", "rendirse", "rematch", "revancha"]),
    (Word::Do(Command::Review), &["review", "revisar"]),
    (Word::Do(Command::Draw), &["draw", "empate", "tablas"]),
    (Word::Do(Command::Takeback), &["takeback", "deshacer", "undo"]),
    (Word::Do(Command::Hint), &["hint", "pista"]),
    (Word::Do(Command::Threats), &["threats", "amenazas"]),
    (Word::Do(Command::Stand), &["stand", "levantarse"]),
    (Word::Do(Command::FreeSeat), &["free", "liberar"]),
    (Word::Do(Command::Close), &["close", "cerrar"]),
    (Word::Do(Command::React), &["react", "reaccionar"]),
    (Word::Do(Command::Mute), &["mute", "silenciar"]),
    (Word::Do(Command::Share), &["share", "compartir", "qr"]),
    (Word::Board, &["board", "tablero", "b"]),
    (Word::Columns, &["columns", "columnas"]),
    (Word::Help, &["help", "ayuda", "?", "h"]),
    (Word::Rules, &["rules", "reglas"]),
    (Word::Back, &["back", "volver", "menu", "menú"]),
    (Word::Quit, &["quit", "salir", "q", "exit"]),
];

impl Word {
    pub fn read(line: &str, board: Board) -> Option<Self> {
        let line = line.to_lowercase();
        if is_yes(&line) {
            return Some(Self::Do(Command::Accept));
        }
        let named = || WORDS.iter().find(|(_, names)| names.contains(&&*line)).map(|entry| entry.0);
        line.parse().ok().and_then(|number| board.column(number)).map(Self::Drop).or_else(named)
    }

    pub fn name(self, lang: Lang) -> &'static str {
        let names = WORDS.iter().find(|entry| entry.0 == self).map(|entry| entry.1);
        names.map_or("", |names| names[usize::from(lang == Lang::Spanish)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_a_word_of_its_own_in_each_language() {
        for word in Command::ALL.map(Word::Do) {
            for lang in [Lang::English, Lang::Spanish] {
                assert_eq!(Word::read(&word.name(lang).to_uppercase(), Board::CLASSIC), Some(word));
            }
        }
        assert_eq!(["0", "8", "44"].map(|line| Word::read(line, Board::CLASSIC)), [None; 3]);
    }
}
