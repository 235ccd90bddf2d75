//! The client's menus and steps, for either user interface. Going back returns from a function.

mod coach;
mod home;
mod keys;
mod play;
mod profile;
mod records;
mod tournament;
mod watch;

use cuatro_protocol::{Board, Mode, api::NewRoom};

#[cfg(test)]
pub use self::{home::main_menu, records::statistics_page, watch::live_menu};
use super::{
    Lang, Start,
    flow::{Flow, Stop},
    session::Session,
    ui::Ui,
};

pub struct App<F> {
    pub ui: F,
    pub session: Session,
    pub lang: Lang,
    /// The board of the games that the user starts, where there is a choice.
    pub board: Board,
}

impl<F: Ui> App<F> {
    /// A failure of the first step ends the program. Later ones return to a menu.
    pub async fn run(&mut self, start: Start, name: Option<&str>) -> Flow {
        // The key is used first, so that no guest is made for someone who has come with their key.
        if let Start::UseKey(key) = &start {
            self.use_key(None, key.clone()).await?;
        }
        let watching = matches!(start, Start::Watch(_) | Start::Live | Start::Tv);
        if (!watching || name.is_some())
            && let Some(line) = self.ui.busy(self.session.sign_in(name)).await?
        {
            self.ui.notify(line);
        }
        let first = match start {
            Start::Menu | Start::Live | Start::UseKey(_) => Ok(()),
            Start::Sit(code) => self.enter_code(&self.session.clone(), code, true).await,
            Start::Against(level) => self.host(NewRoom::against(level)).await,
            Start::Sparring(strength) => self.spar(strength).await,
            Start::Puzzles { daily } => {
                self.solve_puzzles(if daily { "daily" } else { "next" }).await
            }
            Start::SameScreen => self.host(NewRoom::new(Mode::Local)).await,
            Start::Invite { clock, listed } => self.invite(clock, listed).await,
            Start::Quick(clock) => self.quick_match(clock).await,
            Start::Watch(code) => self.watch(code).await,
            Start::Tv => self.tv().await,
            Start::ShowPairing => return self.show_pairing().await,
            Start::UsePairing { code, agreed } => return self.use_pairing(code, agreed).await,
        };
        match first {
            Ok(()) | Err(Stop::Back) if watching => self.live_list(true).await,
            Ok(()) | Err(Stop::Back) => self.home().await,
            stop => stop,
        }
    }

    /// Shows a step's failure and returns to its menu. Only quitting is passed on.
    fn recover(&mut self, step: Flow) -> Flow {
        match step {
            Err(Stop::Quit | Stop::Quitting(_)) => return step,
            Err(Stop::Failed(line)) => self.ui.notify(line),
            Ok(()) | Err(Stop::Back) => {}
        }
        Ok(())
    }

    /// Asks until the answer can be read.
    async fn ask_for<T>(
        &mut self,
        title: String,
        question: String,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Flow<T> {
        loop {
            match read(&self.ui.ask(&title, &question).await?) {
                Ok(answer) => return Ok(answer),
                Err(line) => self.ui.notify(line),
            }
        }
    }
}
