//! Who may use a class's routes. Each handler takes one of these types as an argument, so none can forget the check.

use std::{collections::HashMap, sync::Arc};

use axum::{
    extract::{FromRequestParts, Path},
    http::request::Parts,
};
use cuatro_protocol::ErrorCode;

use super::{Classes, Id, queries};
use crate::{
    base::ids::PlayerId,
    net::{Answer, Caller, Refused, extract::bad_request},
    players::{Known, Place},
    store::sql,
};

/// A pupil or a teacher of the class that the path names. Anyone else is told that it does not exist.
pub struct Member {
    pub classes: Arc<Classes>,
    pub caller: Caller,
    pub player: PlayerId,
    pub class: Id,
    pub teaches: bool,
    path: HashMap<String, String>,
}

pub struct Teacher(pub Member);

/// True if `player` teaches the class, and false if they are a pupil in it. Anyone else is refused.
pub async fn teaches(classes: &Classes, class: Id, player: PlayerId) -> Result<bool, ErrorCode> {
    let text = "SELECT true FROM class_teachers WHERE class = $1 AND player = $2
                UNION ALL SELECT false FROM pupils WHERE class = $1 AND player = $2";
    classes.db.one(sql!(text, class, player)).await?.ok_or(ErrorCode::NoSuchClass)
}

impl FromRequestParts<Arc<Classes>> for Member {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, classes: &Arc<Classes>) -> Answer<Self> {
        let Known(caller, profile) = Known::from_request_parts(parts, &()).await?;
        let Path(path): Path<HashMap<String, String>> =
            Path::from_request_parts(parts, &()).await.map_err(bad_request)?;
        let class = path.get("id").and_then(|id| Id::parse(id)).ok_or(ErrorCode::NoSuchClass)?;
        let teaches = teaches(classes, class, profile.id).await?;
        Ok(Self { classes: Arc::clone(classes), caller, player: profile.id, class, teaches, path })
    }
}

impl FromRequestParts<Arc<Classes>> for Teacher {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, classes: &Arc<Classes>) -> Answer<Self> {
        let member = Member::from_request_parts(parts, classes).await?;
        if member.teaches { Ok(Self(member)) } else { Err(ErrorCode::ClassOnly.into()) }
    }
}

impl Member {
    pub fn segment(&self, name: &str) -> &str {
        self.path.get(name).map_or("", String::as_str)
    }

    /// The pupil that the path goes on to name, who must be in this class.
    pub async fn pupil(&self) -> Answer<PlayerId> {
        let pupil = self.segment("pupil").parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
        let is_ours = queries::class_of(&self.classes.db, pupil).await? == Some(self.class);
        if is_ours { Ok(pupil) } else { Err(ErrorCode::NoSuchPlayer.into()) }
    }

    /// The pupils in the roster's order. A teacher sees the name even of one whom the owner has hidden.
    pub async fn roster(&self) -> Answer<Vec<(PlayerId, String)>> {
        let pupils = queries::pupils(&self.classes.db, self.class).await?;
        let people = self.classes.players.directory.people(pupils.clone()).await?;
        let place = if self.teaches { Place::Moderation } else { Place::Game };
        let named = |pupil| Some((pupil, people.seen(pupil, Some(self.player), place)?.name));
        Ok(pupils.into_iter().filter_map(named).collect())
    }
}
