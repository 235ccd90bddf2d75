//! The player's name, and sharing their identity with another device.

use std::time::Duration;

use cuatro_protocol::{
    Code,
    api::{Devices, Identity, Me, Pairing, PairingCode, PairingPreview, ProfileChange, ServerInfo},
};

use super::App;
use crate::terminal::{
    content::{Block, Item, Menu, Page},
    flow::{Flow, Stop},
    session::read_pairing,
    text,
    ui::Ui,
};

/// How often to look whether the pairing code has been used.
const POLL: Duration = Duration::from_secs(2);

impl<F: Ui> App<F> {
    pub(super) async fn profile(&mut self) -> Flow {
        let lang = self.lang;
        let mut cursor = 0;
        loop {
            let me: Me = self.ui.busy(self.session.get("/api/me")).await?;
            let ranked = if me.leaderboard { lang.yes() } else { lang.no() };
            let items = vec![
                Item { detail: me.name.clone(), ..Item::new(lang.name(), lang.ask_name()) },
                Item { detail: ranked, ..Item::new(lang.on_leaderboards(), lang.about_opt_in()) },
                Item::new(lang.show_pairing(), lang.about_show_pairing())
                    .under(lang.other_device()),
                Item::new(lang.use_pairing(), lang.about_use_pairing()),
                Item::new(lang.make_key(), lang.about_make_key()).under(lang.key()),
                Item::new(lang.use_key(), lang.about_use_key()),
                Item::new(lang.who_is_playing(), lang.about_who_is_playing()),
            ];
            cursor =
                self.ui.choose(&mut Menu { cursor, ..Menu::new(lang.profile(), items) }).await?;
            let step = match cursor {
                0 => self.rename().await,
                1 => {
                    self.change(ProfileChange { leaderboard: Some(!me.leaderboard), name: None })
                        .await
                }
                2 => self.show_pairing().await,
                3 => self.ask_pairing().await,
                4 => self.make_key(&me).await,
                5 => self.ask_key().await,
                _ => self.switch_player().await,
            };
            self.recover(step)?;
        }
    }

    async fn change(&mut self, change: ProfileChange) -> Flow {
        self.ui.busy(self.session.change(change)).await.map(drop)
    }

    async fn rename(&mut self) -> Flow {
        let name = Some(self.ui.ask(&self.lang.profile(), &self.lang.ask_name()).await?);
        self.change(ProfileChange { name, leaderboard: None }).await
    }

    /// Shows a pairing code and waits until it is used. Exiting sooner would stop a server that
    /// runs in this process.
    pub(super) async fn show_pairing(&mut self) -> Flow {
        let (lang, session) = (self.lang, &self.session);
        let devices = || session.get::<Devices>("/api/me/devices");
        let known = self.ui.busy(devices()).await?.devices;
        let nothing = serde_json::Map::new();
        let pairing: Pairing = self.ui.busy(session.post("/api/me/pairing", &nothing)).await?;
        let info: ServerInfo = self.ui.busy(session.get("/api/server")).await?;
        let mut blocks = vec![
            Block::Text(lang.pairing_steps(pairing.expires_in_s.div_ceil(60))),
            Block::Field(lang.code(), text::spaced(pairing.code)),
            Block::Field(lang.link(), pairing.url.clone()),
        ];
        blocks.extend((!info.reachable).then(|| Block::Text(lang.only_this_machine())));
        let qr = info.reachable.then_some(pairing.url);
        let page = Page { qr, ..Page::new(lang.show_pairing(), blocks) };
        let used = async {
            while devices()
                .await?
                .devices
                .iter()
                .all(|new| known.iter().any(|old| old.id == new.id))
            {
                tokio::time::sleep(POLL).await;
            }
            Ok(())
        };
        let in_time = async {
            let used = tokio::time::timeout(Duration::from_secs(pairing.expires_in_s.into()), used);
            used.await.map_err(|_| Stop::Failed(lang.pairing_expired()))?
        };
        self.ui.wait(&page, in_time).await?;
        self.ui.notify(lang.device_paired());
        Ok(())
    }

    async fn ask_pairing(&mut self) -> Flow {
        let lang = self.lang;
        let read = |text: &str| read_pairing(lang, text);
        let (server, code) = self.ask_for(lang.use_pairing(), lang.ask_pairing(), read).await?;
        // The code is a secret of that server, so it must not be sent to any other.
        if let Some(other) = self.session.elsewhere(server) {
            return Err(Stop::Failed(lang.pairing_elsewhere(other.client.url(), code)));
        }
        self.use_pairing(code, false).await
    }

    pub(super) async fn use_pairing(&mut self, code: Code, agreed: bool) -> Flow {
        let (lang, session) = (self.lang, &self.session);
        let body = PairingCode { code: code.to_string(), once: None };
        let look = async {
            tokio::try_join!(session.get("/api/me"), session.post("/api/pairing/preview", &body))
        };
        let (me, other): (Me, PairingPreview) = self.ui.busy(look).await?;
        if !other.same_player {
            if !agreed {
                let warning = lang.confirm_pairing(&other.name, me.name);
                self.ui.confirm(&Page::saying(lang.use_pairing(), warning)).await?;
            }
            // This request must not be cancelled: the code works once, and the answer is the only
            // copy of the token.
            let identity: Identity = session.post("/api/pairing", &body).await?;
            self.session.become_player(&identity.token)?;
        }
        self.ui.notify(lang.you_are(other.name));
        Ok(())
    }
}
