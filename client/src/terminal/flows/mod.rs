//! The ways through the client, on either face. Going back is returning.

mod home;
mod play;
mod profile;
mod records;
mod watch;

use cuatro_protocol::{Mode, api::NewRoom};

#[cfg(test)]
pub use self::{home::main_menu, records::statistics_sheet, watch::live_menu};
use super::{
    Lang, Start,
    face::{Face, Flow, Stop},
    session::Session,
};

pub struct App<F> {
    pub face: F,
    pub session: Session,
    pub lang: Lang,
}

impl<F: Face> App<F> {
    /// What the command line asked for fails the program; later failures lead back to a menu.
    pub async fn run(&mut self, start: Start, name: Option<&str>) -> Flow {
        let watching = matches!(start, Start::Watch(_) | Start::Live | Start::Tv);
        if (!watching || name.is_some())
            && let Some(line) = self.face.busy(self.session.sign_in(name)).await?
        {
            self.face.notify(line);
        }
        let first = match start {
            Start::Menu | Start::Live => Ok(()),
            Start::Sit(code) => {
                let visit = self.face.busy(self.session.sit(code)).await?;
                self.stay(visit).await
            }
            Start::Against(level) => self.host(NewRoom::against(level)).await,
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

    /// Comes back from a step that a menu led to. Only quitting goes further.
    fn back_from(&mut self, step: Flow) -> Flow {
        match step {
            Err(Stop::Quit) => return step,
            Err(Stop::Failed(line)) => self.face.notify(line),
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
            match read(&self.face.ask(&title, &question).await?) {
                Ok(answer) => return Ok(answer),
                Err(line) => self.face.notify(line),
            }
        }
    }
}
