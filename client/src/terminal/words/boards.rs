//! The three boards.

use cuatro_protocol::Board;

phrases! {
    options_heading = "Options", "Opciones";
    board_title = "Board", "Tablero";
    board_small = "Small", "Pequeño";
    board_classic = "Classic", "Clásico";
    board_big = "Big", "Grande";
    about_board = "For sparring, this screen, invitations and quick match. The levels and the puzzles are always 7 × 6.",
        "Para entrenar, esta pantalla, las invitaciones y la partida rápida. Los niveles y los problemas son siempre de 7 × 6.";
    not_judged = "This move is too far from the end to be solved, so it is not judged.",
        "Esta jugada está demasiado lejos del final para resolverla, así que no se juzga.";
    judged_from(number) = "Moves before move {number} are not judged.",
        "Las jugadas anteriores a la {number} no se juzgan.";
    none_judged = "The game ended too early for any move to be judged.",
        "La partida acabó demasiado pronto para juzgar ninguna jugada.";
    unsolved = "On this board there is no exact answer so early in the game.",
        "En este tablero no hay respuesta exacta tan al principio de la partida.";
}

impl super::Lang {
    /// A board's name with its size: `Big 8 × 7`.
    pub(crate) fn board_name(self, board: Board) -> String {
        let name = match board {
            Board::SMALL => self.board_small(),
            Board::BIG => self.board_big(),
            _ => self.board_classic(),
        };
        format!("{name} {} × {}", board.columns(), board.rows())
    }
}
