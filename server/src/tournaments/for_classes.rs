//! A tournament may belong to a class. Then only the class enters it, every teacher of the class is
//! its host, and it counts for the league.

use std::{collections::HashMap, sync::Arc};

use cuatro_protocol::{
    Code, ErrorCode,
    tournament::{GameOutcome, Points},
};
use futures::future::BoxFuture;

use super::{
    Tournaments,
    rules::{Command, EntrantId, Moment, Presence},
};
use crate::{
    base::ids::PlayerId,
    store::{Sql, StoreResult},
};

/// What tournaments need to know of classes. It is a trait because tournaments do not import classes.
pub trait ClassRules: Send + Sync {
    /// The statement that makes a new tournament the class's, if `host` teaches it.
    fn assign<'a>(
        &'a self,
        code: Code,
        class: &'a str,
        host: PlayerId,
    ) -> BoxFuture<'a, Result<Sql, ErrorCode>>;

    /// Tells the class of its new tournament.
    fn announce(&self, code: Code) -> BoxFuture<'_, ()>;

    /// The teachers of the tournament's class. None if it has no class.
    fn teachers(&self, code: Code) -> BoxFuture<'_, StoreResult<Option<Vec<PlayerId>>>>;

    /// Whether the player is in the tournament's class. None if it has none.
    fn is_member(
        &self,
        code: Code,
        player: PlayerId,
    ) -> BoxFuture<'_, Result<Option<bool>, ErrorCode>>;
}

impl Tournaments {
    pub fn set_class_rules(&self, rules: Arc<dyn ClassRules>) {
        self.class_rules.get_or_init(|| rules);
    }

    pub(super) fn class_rules(&self) -> &dyn ClassRules {
        self.class_rules.get().expect("classes are wired before any request").as_ref()
    }

    /// Whether the player now teaches the tournament's class. None if it has no class, or for a visitor.
    pub(super) async fn teaches(
        &self,
        code: Code,
        player: Option<PlayerId>,
    ) -> StoreResult<Option<bool>> {
        let Some(player) = player else { return Ok(None) };
        Ok(self.class_rules().teachers(code).await?.map(|teachers| teachers.contains(&player)))
    }

    /// If a class's tournament is in the name of a teacher who is leaving, puts it in another's.
    pub async fn hand_over(&self, code: Code, from: PlayerId) -> Result<(), ErrorCode> {
        if self.read(code).await?.is_none_or(|it| it.host != Some(from)) {
            return Ok(());
        }
        let teachers = self.class_rules().teachers(code).await?.unwrap_or_default();
        let Some(to) = teachers.into_iter().find(|&it| it != from) else { return Ok(()) };
        super::referee::unless_gone(self.command(code, Command::HandOver { from, to }).await)
    }

    /// Refuses a player whom a class keeps out of this tournament. Gives whether it is their class's.
    pub(super) async fn check_entry(
        &self,
        code: Code,
        player: PlayerId,
    ) -> Result<bool, ErrorCode> {
        match self.class_rules().is_member(code, player).await? {
            Some(true) => Ok(true),
            Some(false) => Err(ErrorCode::ClassOnly),
            None => self.players.directory.may_meet_strangers(player).await.map(|()| false),
        }
    }

    /// Refuses to pass a pupil's place to another player, who would show the pupil's name outside the class and get
    /// their points. A pupil signs in on the other device with their card instead.
    pub(super) async fn check_transfer(
        &self,
        code: Code,
        host: PlayerId,
        entrant: EntrantId,
    ) -> Result<(), ErrorCode> {
        // Anyone but the host is refused later, and so does not learn who is a pupil.
        let teaches = self.teaches(code, Some(host)).await?;
        let tournament =
            self.read(code).await?.filter(|it| teaches.unwrap_or(it.host == Some(host)));
        let held = tournament.and_then(|it| it.holder_of(entrant));
        let Some(holder) = held else { return Ok(()) };
        self.players.directory.people([holder]).await?.may_manage_self(holder)
    }

    /// The id and the present outcome of each game that a host has corrected.
    pub async fn corrected_games(&self, code: Code) -> StoreResult<Vec<(String, GameOutcome)>> {
        Ok(self.read(code).await?.map(|it| it.corrected_games()).unwrap_or_default())
    }

    /// Each entrant's points so far.
    pub async fn points(&self, code: Code) -> StoreResult<HashMap<PlayerId, Points>> {
        let Some(it) = self.read(code).await? else { return Ok(HashMap::new()) };
        let moment =
            Moment { now: it.clock_ms, wall: it.created_ms, presence: &|_| Presence::Away };
        let standings = it.full_standings(&it.table(), &moment).into_iter();
        Ok(standings
            .filter_map(|line| Some((it.holder_of(EntrantId(line.entrant))?, line.points)))
            .collect())
    }
}
