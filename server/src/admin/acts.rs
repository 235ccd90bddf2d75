//! Carrying out what the owner asks. Each act is logged, in the same write where it is one.

use cuatro_protocol::{ErrorCode, admin::OwnerAct};

use super::{
    Admin, log,
    notice::{self, NoticeChanged},
    reports,
};
use crate::{
    base::{ids::PlayerId, names},
    net::{Answer, extract::bad_request},
    players::{
        self, Change,
        keys::{self, Handover, Key},
        marks,
    },
    store::Sql,
};

impl Admin {
    pub(super) async fn perform(&self, act: OwnerAct) -> Answer<()> {
        let db = &self.parts.db;
        let (word, subject) = match act {
            OwnerAct::Rename { player, name } => {
                let name = name.as_deref().map_or_else(|| Ok(names::random()), names::clean)?;
                let rename = |id| vec![players::queries::set_name(id, &name)];
                self.change("rename", player, Change::Renamed, rename).await?
            }
            OwnerAct::Hide { player } => {
                let hide = |id| vec![marks::set_hidden(id, true), reports::dismiss(id)];
                self.change("hide", player, Change::Marked, hide).await?
            }
            OwnerAct::Show { player } => {
                let show = |id| vec![marks::set_hidden(id, false)];
                self.change("show", player, Change::Marked, show).await?
            }
            OwnerAct::Ban { player } => {
                let ban = |id| vec![marks::set_banned(id, true), reports::dismiss(id)];
                self.change("ban", player, Change::Banned, ban).await?
            }
            OwnerAct::Unban { player } => {
                let unban = |id| vec![marks::set_banned(id, false)];
                self.change("unban", player, Change::Marked, unban).await?
            }
            OwnerAct::Delete { player } => {
                let delete = |id| vec![players::queries::delete(id)];
                self.change("delete", player, Change::Deleted, delete).await?
            }
            OwnerAct::Dismiss { player } => {
                self.change("dismiss", player, Change::Marked, |id| vec![reports::dismiss(id)])
                    .await?
            }
            OwnerAct::CloseRoom { code } => {
                self.parts.tournaments.call_off(code).await?;
                self.parts.rooms.close(code).await?;
                db.write(log::entry("close_room", code.as_str())).await?;
                ("close_room", code.to_string())
            }
            OwnerAct::CloseTournament { code } => {
                self.parts.tournaments.close(code).await?;
                db.write(log::entry("close_tournament", code.as_str())).await?;
                ("close_tournament", code.to_string())
            }
            OwnerAct::DeleteTournament { code } => {
                self.parts.tournaments.delete(code).await?;
                db.write(log::entry("delete_tournament", code.as_str())).await?;
                ("delete_tournament", code.to_string())
            }
            OwnerAct::Notice { text, minutes } => {
                let (text, post) = notice::post(&text, minutes)?;
                let statements = vec![post, log::entry("notice", &text)];
                self.parts.host.events.publish(statements, &NoticeChanged).await?;
                ("notice", text)
            }
            _ => return Err(bad_request("`type` names no act")),
        };
        tracing::info!(act = word, subject, "the owner acted");
        Ok(())
    }

    /// For someone who has lost theirs. The key before it stops working, and their devices are told.
    pub(super) async fn give_key(&self, id: String) -> Answer<Key> {
        let player = id.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        let key = keys::replacement(&self.parts.db, player).await?;
        let set = |player| keys::set(player, &key, Handover::FromOwner);
        let (act, subject) = self.change("key", id, Change::Profile, set).await?;
        tracing::info!(act, subject, "the owner acted");
        Ok(key)
    }

    async fn change(
        &self,
        word: &'static str,
        id: String,
        change: Change,
        statements: impl FnOnce(PlayerId) -> Vec<Sql>,
    ) -> Answer<(&'static str, String)> {
        let player = id.parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        players::queries::by_id(&self.parts.db, player).await?.ok_or(ErrorCode::NoSuchPlayer)?;
        let mut statements = statements(player);
        statements.push(log::entry(word, &player.to_string()));
        self.parts.players.change(player, change, statements).await?;
        Ok((word, id))
    }
}
