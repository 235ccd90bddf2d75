//! What a chat app shows for a link. It runs no script, so these few words are the server's.

use cuatro_protocol::{Clock, Level, Mode, Player};

use crate::{
    net::{Caller, language::Language},
    rooms::{self, Rooms, games},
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
}

impl Preview {
    pub fn of_site(language: Language) -> Self {
        let description = language.pick(
            "Juega con quien quieras o contra la máquina, sin cuenta.",
            "Play a friend or the machine, with no account.",
        );
        Self { title: language.product().to_owned(), description: description.to_owned() }
    }

    /// None if there is no such room, or no telling just now: the page then finds out for itself.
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
        Some(Self { title, description: format!("{call} {}", language.clock(room.clock())) })
    }

    pub async fn of_game(db: &Db, rooms: &Rooms, id: &str, language: Language) -> Option<Self> {
        let game = games::finished(db, rooms.directory(), id, None).await.ok()?;
        let result = match game.result.winner.map(|seat| language.name(&game.players[seat.index()]))
        {
            // Its player chose the position, so the result is no feat.
            _ if game.mode == Mode::Practice => language
                .pick("Práctica desde una posición elegida.", "Practice from a chosen position.")
                .to_owned(),
            Some(winner) => language.pick(format!("Ganó {winner}."), format!("{winner} won.")),
            None if game.result.is_draw() => language.pick("Empate.", "A draw.").to_owned(),
            None => language.pick("Partida anulada.", "Called off.").to_owned(),
        };
        let call = language.pick("Repásala jugada a jugada.", "Replay it move by move.");
        Some(Self {
            title: language.versus(game.players.each_ref()),
            description: format!("{result} {call}"),
        })
    }
}
