//! The preview that a chat app shows for a link. Such an app runs no script, so the server writes these few words
//! itself.

use cuatro_protocol::{
    Clock, Level, Mode, Player, Seat,
    api::FinishedGame,
    coach::{Goal, Puzzle},
};

use super::subject::{Kind, PositionQuery, Subject};
use crate::{
    coach::studies,
    net::{Caller, language::Language},
    rooms::{self, Rooms},
    store::Db,
};

impl Language {
    fn product(self) -> &'static str {
        self.pick("Cuatro en raya", "Four in a Row")
    }

    fn name(self, player: &Player) -> String {
        let level = match player.level {
            None if player.name.is_empty() => return self.pick("Anónimo", "Anonymous").to_owned(),
            None => return player.name.clone(),
            Some(Level::Easy) => self.pick("Fácil", "Easy"),
            Some(Level::Medium) => self.pick("Medio", "Medium"),
            Some(Level::Hard) => self.pick("Difícil", "Hard"),
            Some(_) => self.pick("Perfecto", "Perfect"),
        };
        format!("{} ({level})", self.pick("Máquina", "Machine"))
    }

    fn versus(self, [one, two]: [&Player; 2]) -> String {
        format!(
            "{} {} {} · {}",
            self.name(one),
            self.pick("contra", "vs"),
            self.name(two),
            self.product()
        )
    }

    fn turn(self, seat: Seat) -> &'static str {
        match seat {
            Seat::One => self.pick("Juegan las lisas", "Plain to play"),
            Seat::Two => self.pick("Juegan las rayadas", "Striped to play"),
        }
    }

    fn clock(self, clock: Option<Clock>) -> String {
        let Some(Clock { initial_s, increment_s, .. }) = clock else {
            return self.pick("Sin reloj.", "No clock.").to_owned();
        };
        format!(
            "{}: {}:{:02} + {increment_s} s.",
            self.pick("Reloj", "Clock"),
            initial_s / 60,
            initial_s % 60
        )
    }
}

pub struct Preview {
    pub title: String,
    pub description: String,
    /// A picture of the board, from the site's root.
    pub picture: Option<String>,
    /// The page's address, where its path alone does not say what it shows.
    pub page: Option<String>,
}

impl Preview {
    fn in_words(title: String, description: String) -> Self {
        Self { title, description, picture: None, page: None }
    }

    pub fn of_site(language: Language) -> Self {
        let description = language.pick(
            "Juega con quien quieras o contra la máquina, sin cuenta.",
            "Play a friend or the machine, with no account.",
        );
        Self::in_words(language.product().to_owned(), description.to_owned())
    }

    /// None if there is no such room, or if it cannot be read just now. The page then finds out for itself.
    pub async fn of_room(
        db: &Db,
        rooms: &Rooms,
        caller: &Caller,
        typed: &str,
        language: Language,
    ) -> Option<Self> {
        let (code, id) = rooms.find(caller, typed).await.ok()?;
        let room = rooms::queries::read(db, id).await.ok()??;
        let people = rooms.directory().people(room.people()).await.ok()?;
        let watch = language.pick("Mira la partida en directo.", "Watch the game live.");
        let (title, call) = match room.players(&people, None) {
            [Some(one), Some(two)] => (language.versus([&one, &two]), watch),
            [Some(host), None] if code == room.code => {
                let invites = language.pick("te invita a jugar al", "invites you to play");
                let call = language.pick(
                    "Abre el enlace para jugar o mirar.",
                    "Open the link to play or to watch.",
                );
                (format!("{} {invites} {}", language.name(&host), language.product()), call)
            }
            [host, _] => (format!("{} · {}", language.name(&host?), language.product()), watch),
        };
        Some(Self::in_words(title, format!("{call} {}", language.clock(room.clock()))))
    }

    pub fn of(subject: &Subject, language: Language) -> Self {
        let card = Some(format!("{}.png?size=card", subject.page()));
        match &subject.kind {
            Kind::Game(game) => Self { picture: card, ..Self::of_game(game, language) },
            Kind::Puzzle(puzzle) => {
                Self { picture: card, ..Self::of_puzzle(puzzle, subject.to_move(), language) }
            }
            Kind::Position => Self::of_position(subject, language),
        }
    }

    /// A study's preview shows the end of its main line.
    pub async fn of_study(db: &Db, id: &str, language: Language) -> Option<Self> {
        let content = studies::find(db, id).await.ok()?.0.content;
        let moves = content.lines.into_iter().next().unwrap_or_default();
        let end =
            PositionQuery { moves, board: Some(content.board), starter: Some(content.starter) };
        let call = language.pick(
            "Un estudio, con variantes y comentarios.",
            "A study, with variations and comments.",
        );
        Some(Self {
            picture: Self::of_position(&Subject::position(&end).ok()?, language).picture,
            ..Self::in_words(format!("{} · {}", content.title, language.product()), call.to_owned())
        })
    }

    fn of_position(subject: &Subject, language: Language) -> Self {
        let state = match subject.result {
            Some(_) => language.pick("Final de una partida", "The end of a game"),
            None => language.turn(subject.to_move()),
        };
        let call = language.pick("Analiza esta posición.", "Analyse this position.");
        Self {
            picture: Some(format!("board.png?{}&size=card", subject.query())),
            page: Some(format!("/{}", subject.page())),
            ..Self::in_words(format!("{state} · {}", language.product()), call.to_owned())
        }
    }

    /// A puzzle's preview leaves out the theme, which would give away half the answer.
    fn of_puzzle(puzzle: &Puzzle, seat: Seat, language: Language) -> Self {
        let goal = match puzzle.goal {
            Goal::Win => format!("{} {}", language.pick("Gana en", "Win in"), puzzle.discs),
            Goal::Save => {
                language.pick("Solo una jugada te salva", "Only one move saves you").into()
            }
            _ => language.pick("Busca una jugada mejor", "Find a better move").into(),
        };
        let call = language.pick("Resuelve el problema.", "Solve the puzzle.");
        let title = format!("{goal} · {}", language.product());
        Self::in_words(title, format!("{}. {call}", language.turn(seat)))
    }

    fn of_game(game: &FinishedGame, language: Language) -> Self {
        let result = match game.result.winner.map(|seat| language.name(&game.players[seat.index()]))
        {
            // The player chose the position, so the preview names no winner.
            _ if game.mode == Mode::Practice => language
                .pick("Práctica desde una posición elegida.", "Practice from a chosen position.")
                .to_owned(),
            Some(winner) => language.pick(format!("Ganó {winner}."), format!("{winner} won.")),
            None if game.result.is_draw() => language.pick("Empate.", "A draw.").to_owned(),
            None => language.pick("Partida anulada.", "Called off.").to_owned(),
        };
        let call = language.pick("Repásala jugada a jugada.", "Replay it move by move.");
        Self::in_words(language.versus(game.players.each_ref()), format!("{result} {call}"))
    }
}
