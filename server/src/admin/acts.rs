//! Carrying out what the owner asks. An act that changes something is logged.

use cuatro_protocol::{Code, ErrorCode, admin::OwnerAct, tournament::TournamentStatus};

use super::{
    Admin,
    log::Entry,
    notice::{self, NoticeChanged},
    reports,
};
use crate::{
    base::{ids::PlayerId, names},
    coach::studies,
    net::{Answer, extract::bad_request},
    players::{
        self, Change, Named, Place, Scope,
        keys::{self, Handover, Key},
        marks::{self, Mark},
    },
    rooms,
    store::{Sql, sql},
    tournaments,
};

/// The line that an act has logged, or None if it changed nothing.
type Logged = Answer<Option<Entry>>;

/// The player whom an act is about, under the name by which the owner found them.
struct Target {
    named: Named,
    player: PlayerId,
    name: String,
    own_name: String,
    mark: Mark,
}

impl Target {
    fn entry(&self, act: &'static str) -> Entry {
        Entry::new(act, self.named.id()).about(Some(self.player), &self.name)
    }
}

impl Admin {
    /// Gives whether anything changed.
    pub(super) async fn perform(&self, act: OwnerAct) -> Answer<bool> {
        let logged = match act {
            OwnerAct::Rename { player, name } => {
                self.rename(self.target(&player).await?, name).await
            }
            OwnerAct::Hide { player } => self.hide(self.target(&player).await?).await,
            OwnerAct::Show { player } => self.show(self.target(&player).await?).await,
            OwnerAct::Ban { player } => self.ban(self.target(&player).await?).await,
            OwnerAct::Unban { player } => self.unban(self.target(&player).await?).await,
            OwnerAct::Delete { player } => self.delete(self.target(&player).await?).await,
            OwnerAct::Dismiss { player } => self.dismiss(self.target(&player).await?).await,
            OwnerAct::CloseRoom { code } => self.close_room(code).await,
            OwnerAct::CloseTournament { code } => self.close_tournament(code).await,
            OwnerAct::DeleteTournament { code } => self.delete_tournament(code).await,
            OwnerAct::DeleteStudy { id } => self.delete_study(&id).await,
            OwnerAct::Notice { text, minutes } => self.post_notice(&text, minutes).await,
            _ => Err(bad_request("`type` names no act")),
        }?;
        if let Some(Entry { act, subject, .. }) = &logged {
            tracing::info!(act, subject, "the owner acted");
        }
        Ok(logged.is_some())
    }

    /// Makes a new key for someone who has lost theirs. The old key stops working, and their devices are told.
    pub(super) async fn give_key(&self, id: String) -> Answer<Key> {
        let target = self.target(&id).await?;
        let key = keys::replacement(&self.parts.db, target.player).await?;
        let set = keys::set(target.player, &key, Handover::FromOwner);
        self.change(target.player, Change::Profile, set, target.entry("key")).await?;
        tracing::info!(act = "key", subject = id, "the owner acted");
        Ok(key)
    }

    async fn target(&self, id: &str) -> Answer<Target> {
        let (db, players) = (&self.parts.db, &self.parts.players);
        let named = players.directory.resolve(id).await?;
        let player = named.player();
        let people = players.directory.people([player]).await?;
        let own_name =
            people.seen(player, None, Place::Moderation).ok_or(ErrorCode::NoSuchPlayer)?.name;
        let name = if let Named::Alias(alias) = &named { &alias.name } else { &own_name }.clone();
        // Another node may have changed a mark a moment ago.
        players.marks.reload(db).await?;
        Ok(Target { named, player, name, own_name, mark: players.marks.of(player) })
    }

    async fn log(&self, entry: Entry) -> Logged {
        self.parts.db.write_all(entry.statements()).await?;
        Ok(Some(entry))
    }

    /// Stores a change to a player and its line of the log in one write.
    async fn change(
        &self,
        player: PlayerId,
        change: Change,
        mut statements: Vec<Sql>,
        entry: Entry,
    ) -> Logged {
        statements.extend(entry.statements());
        self.parts.players.change(player, change, statements).await?;
        Ok(Some(entry))
    }

    /// The player's entrants of the same name are renamed too, since a player usually enters under
    /// their own.
    async fn rename(&self, target: Target, typed: Option<String>) -> Logged {
        let (db, tournaments) = (&self.parts.db, &self.parts.tournaments);
        let title = match &target.named {
            Named::Alias(alias) if matches!(alias.scope, Scope::Title(_)) => Some(alias),
            Named::Alias(alias) if alias.scope == Scope::OutsideCircle => {
                return Err(bad_request("the server made that name up"));
            }
            _ => None,
        };
        let clean = if title.is_some() { tournaments::clean_title } else { names::clean };
        let name = typed.as_deref().map_or_else(|| Ok(names::random()), clean)?;
        if name == target.name {
            return Ok(None);
        }
        let entry = target.entry("rename").renamed_to(target.player, &name);
        if let Some(title) = title {
            tournaments.rename(title, name).await?;
            return self.log(entry).await;
        }
        let text = "SELECT id FROM aliases
                    WHERE player = $1 AND name = $2 AND tournament IS NOT NULL AND NOT is_title";
        let same = db.all(sql!(text, target.player, &target.name)).await?;
        for entrant in self.parts.players.directory.aliases(same).await? {
            tournaments.rename(&entrant, name.clone()).await?;
        }
        if target.name != target.own_name {
            return self.log(entry).await;
        }
        let rename = vec![players::queries::set_name(target.player, &name)];
        self.change(target.player, Change::Renamed, rename, entry).await
    }

    async fn hide(&self, target: Target) -> Logged {
        let mut retitled = None;
        // Hiding a host does not hide their tournament's title from its entrants, so the title is replaced.
        if let Named::Alias(alias) = &target.named
            && matches!(alias.scope, Scope::Title(_))
        {
            let name = names::random();
            let entry = target.entry("rename").renamed_to(target.player, &name);
            self.parts.tournaments.rename(alias, name).await?;
            retitled = self.log(entry).await?;
        }
        if target.mark.hidden {
            return Ok(self.dismiss(target).await?.or(retitled));
        }
        let mut statements = reports::dismiss_all(target.player);
        statements.push(marks::set_hidden(target.player, true));
        self.change(target.player, Change::Marked, statements, target.entry("hide")).await
    }

    async fn show(&self, target: Target) -> Logged {
        if !target.mark.hidden && !self.parts.players.marks.filters(&target.mark, &target.own_name)
        {
            return Ok(None);
        }
        let show = vec![marks::set_hidden(target.player, false)];
        self.change(target.player, Change::Marked, show, target.entry("show")).await
    }

    async fn ban(&self, target: Target) -> Logged {
        if target.mark.banned {
            return self.dismiss(target).await;
        }
        let mut statements = reports::dismiss_all(target.player);
        statements.push(marks::set_banned(target.player, true));
        self.change(target.player, Change::Banned, statements, target.entry("ban")).await
    }

    async fn unban(&self, target: Target) -> Logged {
        if !target.mark.banned {
            return Ok(None);
        }
        let unban = vec![marks::set_banned(target.player, false)];
        self.change(target.player, Change::Marked, unban, target.entry("unban")).await
    }

    async fn delete(&self, target: Target) -> Logged {
        self.parts.players.delete(target.player).await?;
        self.log(Entry::new("delete", target.player).about(None, &target.own_name)).await
    }

    async fn dismiss(&self, target: Target) -> Logged {
        let entry = target.entry("dismiss");
        let mut statements = vec![reports::dismiss(&target.named).required()];
        statements.extend(entry.statements());
        Ok(self.parts.db.write_all(statements).await?.then_some(entry))
    }

    async fn close_room(&self, code: Code) -> Logged {
        let db = &self.parts.db;
        let ids = Vec::from_iter(rooms::queries::find(db, code).await?);
        // A damaged room is left out, and can still be closed.
        let room = rooms::queries::read_many(db, ids).await?.pop();
        let mut seated: Vec<_> = room.iter().flat_map(|room| room.people()).collect();
        seated.dedup();
        self.parts.tournaments.call_off(code).await?;
        self.parts.rooms.close(code).await?;
        let people = self.parts.players.directory.people(seated.clone()).await?;
        let mut entry = Entry::new("close_room", code);
        for player in seated {
            if let Some(seen) = people.seen(player, None, Place::Moderation) {
                entry = entry.about(Some(player), &seen.name);
            }
        }
        self.log(entry).await
    }

    async fn close_tournament(&self, code: Code) -> Logged {
        let summary =
            self.parts.tournaments.summary(code).await?.ok_or(ErrorCode::NoSuchTournament)?;
        self.parts.tournaments.close(code).await?;
        // Closing deletes a damaged tournament, even a finished one.
        let still_exists = tournaments::exists(&self.parts.db, code).await?;
        if summary.status == TournamentStatus::Finished && still_exists {
            return Ok(None);
        }
        self.log(Entry::new("close_tournament", code).about(None, &summary.name)).await
    }

    async fn delete_tournament(&self, code: Code) -> Logged {
        let summary =
            self.parts.tournaments.summary(code).await?.ok_or(ErrorCode::NoSuchTournament)?;
        self.parts.tournaments.delete(code).await?;
        self.log(Entry::new("delete_tournament", code).about(None, &summary.name)).await
    }

    /// Takes the study's link as well as its id.
    async fn delete_study(&self, typed: &str) -> Logged {
        let path = typed.split(['?', '#']).next().unwrap_or_default().trim();
        let id = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let (study, author) = studies::find(&self.parts.db, id).await?;
        let entry = Entry::new("delete_study", id).about(Some(author), &study.content.title);
        self.parts.db.write_all([vec![studies::removal(id)], entry.statements()].concat()).await?;
        Ok(Some(entry))
    }

    async fn post_notice(&self, typed: &str, minutes: Option<u32>) -> Logged {
        let (text, post) = notice::post(typed, minutes)?;
        self.notice.reload().await?;
        if text.is_empty() && self.notice.text().await.is_empty() {
            return Ok(None);
        }
        let entry = Entry::new("notice", text);
        let statements = [vec![post], entry.statements()].concat();
        self.parts.host.events.publish(statements, &NoticeChanged).await?;
        Ok(Some(entry))
    }
}
