//! How to play.

use super::Lang;
use crate::terminal::content::{Block, Page};

phrases! {
    rules = "Rules", "Reglas";
    help_rules =
        "Take turns to drop a disc into a column of your choice; it falls to the lowest free \
         cell. Four of yours across, up or on a diagonal win. A full board with no line is a draw. \
         One side's discs are plain and the other's striped, so nothing depends on colour.",
        "Por turnos, cada cual suelta una ficha en la columna que prefiera, y cae a la casilla \
         libre más baja. Ganan cuatro fichas seguidas en horizontal, vertical o diagonal. Un \
         tablero lleno sin línea es empate. Unas fichas son lisas y las otras rayadas, para que \
         nada dependa del color.";
    controls = "Controls", "Controles";
    help_controls =
        "Keys|What they do\n\
         ← → or A D|move the waiting disc\n\
         Enter, Space or ↓|drop it; after a game, start the next\n\
         A digit or a click|drop in that column\n\
         N|new game; mid-game it resigns or calls off, if you confirm\n\
         Esc, Q|go back, quit; your games are kept",
        "Teclas|Qué hacen\n\
         ← → o A D|mueven la ficha en espera\n\
         Intro, Espacio o ↓|la sueltan; al terminar, empiezan otra partida\n\
         Cifra o un clic|sueltan en esa columna\n\
         N|nueva partida; a medias, te rindes o la anulas\n\
         Esc, Q|volver, salir; tus partidas se guardan";
    help_plain_controls =
        "Type a column's number to drop a disc there, and help for the other commands.",
        "Escribe el número de una columna para soltar una ficha, y ayuda para ver las demás órdenes.";
    scoring = "Score", "Puntos";
    help_score =
        "A win against the machine scores 100, plus 100 for each of your 21 discs left unplayed: \
         1800 at best. Anything else scores 0 and ends a streak. Your best score at a level earns \
         Expert and Pro: 900 and 1500 on Easy, 300 and 900 on Medium, 200 and 600 on Hard. Any win \
         against Perfect is Pro.",
        "Ganar a la máquina da 100 puntos, más 100 por cada una de tus 21 fichas sin jugar: 1800 \
         como máximo. Lo demás da 0 y corta la racha. Tu récord en un nivel da el rango de Experto o Pro: \
         900 y 1500 en Fácil, 300 y 900 en Medio, 200 y 600 en Difícil. Ganar a Perfecto da Pro.";
    tips = "Tips", "Consejos";
    help_tips =
        "Take the centre early: it lies on the most lines. Before each move, look for a win on \
         either side, and at the cell that your disc opens above it. Aim for two threats at once, \
         since only one can be blocked.",
        "Ocupa pronto el centro: por él pasan más líneas. Antes de cada jugada, mira si alguien \
         puede ganar ya, y qué casilla deja libre tu ficha justo encima. Busca dos amenazas a la \
         vez, porque solo se puede tapar una.";
    strategy = "Strategy", "Estrategia";
    help_strategy =
        "A threat is three of a line whose fourth cell is empty. As the board fills, the starter \
         tends to get the odd rows and the other side the even ones, so build threats on yours. \
         Two threats stacked in a column win. The cell under a rival's threat is poisoned: late in \
         the game, count the safe moves to see who runs out first. Such a plan can beat Hard, \
         which sees only so far.",
        "Una amenaza son tres fichas de una línea con la cuarta casilla vacía. Al llenarse el \
         tablero, a quien empezó suelen tocarle las filas impares y al otro las pares: crea tus \
         amenazas en las tuyas. Dos amenazas seguidas en una columna ganan. La casilla bajo una \
         amenaza rival está envenenada: al final, cuenta las jugadas seguras para ver a quién se \
         le acaban antes. Un plan así puede vencer a Difícil, que no lo ve todo.";
    history = "History", "Historia";
    help_history =
        "Milton Bradley sold the game from 1974. In 1988 James Dow Allen and Victor Allis each \
         proved that the starter wins by opening in the centre, and that after any other first \
         move the second player can hold at least a draw.",
        "Milton Bradley vendió el juego desde 1974. En 1988, James Dow Allen y Victor Allis \
         demostraron por separado que quien empieza gana si abre en el centro, y que tras \
         cualquier otra apertura el segundo puede al menos empatar.";
}

impl Lang {
    pub(crate) fn help(self, full_screen: bool) -> Page {
        let controls = if full_screen {
            let row = |line: &str| line.split('|').map(String::from).collect();
            Block::Table(self.help_controls().lines().map(row).collect())
        } else {
            Block::Text(self.help_plain_controls())
        };
        let sections = [
            (self.rules(), Block::Text(self.help_rules())),
            (self.controls(), controls),
            (self.scoring(), Block::Text(self.help_score())),
            (self.tips(), Block::Text(self.help_tips())),
            (self.strategy(), Block::Text(self.help_strategy())),
            (self.history(), Block::Text(self.help_history())),
        ];
        let blocks = sections.into_iter().flat_map(|(name, body)| [Block::Heading(name), body]);
        Page::new(self.how_to_play(), blocks.collect())
    }
}
