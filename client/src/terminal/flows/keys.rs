//! The player's key, and choosing among the players who have signed in at this terminal.

use cuatro_protocol::{
    api::{Identity, Me},
    keys::{IssuedKey, NewKey, SignIn},
};

use super::App;
use crate::{
    Client,
    terminal::{
        content::{Block, Item, Menu, Page},
        flow::{Flow, Stop},
        session::read_key,
        ui::Ui,
    },
};

impl<F: Ui> App<F> {
    pub(super) async fn make_key(&mut self, me: &Me) -> Flow {
        let lang = self.lang;
        if me.has_key {
            self.ui.confirm(&Page::saying(lang.make_key(), lang.confirm_new_key())).await?;
        }
        // This request must not be cancelled: the old key stops working, and the answer is the only
        // copy of the new one.
        let issued: IssuedKey = self.session.post("/api/me/key", &NewKey::default()).await?;
        let blocks = vec![
            Block::Text(lang.keep_key()),
            Block::Field(lang.key(), issued.key),
            Block::Field(lang.link(), issued.url.clone()),
        ];
        self.ui.show(&Page { qr: Some(issued.url), ..Page::new(lang.make_key(), blocks) }).await
    }

    pub(super) async fn ask_key(&mut self) -> Flow {
        let typed = self.ui.ask(&self.lang.use_key(), &self.lang.ask_key()).await?;
        // The server says what is wrong with a text that does not look like a key.
        let (server, key) = read_key(&typed).unwrap_or((None, typed));
        self.use_key(server, key).await
    }

    /// `server` is the one that the key's link named, if it came as a link.
    pub(super) async fn use_key(&mut self, server: Option<Client>, key: String) -> Flow {
        // The key is a secret of that server, so it must not be sent to any other.
        if let Some(other) = self.session.elsewhere(server) {
            return Err(Stop::Failed(self.lang.key_elsewhere(other.client.url())));
        }
        let body = SignIn { key, stay: None, once: None };
        let identity: Identity = self.session.post("/api/keys", &body).await?;
        self.session.become_player(&identity.token)?;
        self.ui.notify(self.lang.you_are(identity.name));
        Ok(())
    }

    pub(super) async fn switch_player(&mut self) -> Flow {
        let players = self.ui.busy(self.session.stored_players()).await?;
        let items = players.iter().map(|(me, _)| Item::new(me.name.clone(), String::new()));
        let mut menu = Menu::new(self.lang.who_is_playing(), items.collect());
        let (me, token) = &players[self.ui.choose(&mut menu).await?];
        self.session.become_player(token)?;
        self.ui.notify(self.lang.you_are(&me.name));
        Ok(())
    }
}
