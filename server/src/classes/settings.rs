//! Making a class, reading and changing it, and its teachers.

use std::sync::Arc;

use axum::{
    Json,
    extract::State,
    http::{StatusCode, header},
    response::IntoResponse,
};
use cuatro_protocol::{
    ErrorCode, Failure,
    classes::{
        self as wire, Class, ClassChange, ClassSummary, InvitationSecret, NewClass,
        TeacherInvitation,
    },
};

use super::{
    Classes, Id, MAX_TITLE_CHARS,
    access::{Member, Teacher},
    fence, homework, league, pupils, queries,
};
use crate::{
    base::{
        ids::{PlayerId, Token},
        names,
        time::{self, DAY, Millis},
    },
    net::{Answer, Caller, extract::Body, http::qr_svg},
    players::{self, Change, Known},
    store::{Sql, sql},
};

const MAX_CLASSES_A_TEACHER: usize = 30;
const MAX_TEACHERS: usize = 10;
const INVITATION_LASTS: Millis = 7 * DAY;

type Shared = State<Arc<Classes>>;

fn limit_reached(why: String) -> Failure {
    Failure::new(ErrorCode::ClassFull, why)
}

async fn may_teach_another(classes: &Classes, player: PlayerId) -> Answer<()> {
    if player.is_bot() {
        return Err(ErrorCode::NoBots.into());
    }
    if queries::class_of(&classes.db, player).await?.is_some() {
        return Err(ErrorCode::ClassOnly.into());
    }
    if queries::taught_by(&classes.db, player).await?.len() >= MAX_CLASSES_A_TEACHER {
        let why = format!("A teacher has up to {MAX_CLASSES_A_TEACHER} classes.");
        return Err(limit_reached(why).into());
    }
    Ok(())
}

fn add_teacher(class: Id, player: PlayerId) -> Sql {
    let text = "INSERT INTO class_teachers (class, player) SELECT $1, id FROM players WHERE id = $2
                ON CONFLICT DO NOTHING";
    sql!(text, class, player).required()
}

async fn summary(classes: &Classes, class: Id) -> Answer<ClassSummary> {
    Ok(queries::summary(&classes.db, class).await?.ok_or(ErrorCode::NoSuchClass)?)
}

pub async fn create(
    State(classes): Shared,
    Known(caller, teacher): Known,
    Body(asked): Body<NewClass>,
) -> Answer<Json<ClassSummary>> {
    let name = names::clean_up_to(MAX_TITLE_CHARS, &asked.name)?;
    may_teach_another(&classes, teacher.id).await?;
    caller.net.limits.rooms.spend(caller.address)?;
    let class = Id::random();
    let insert = "INSERT INTO classes (id, name, fenced, created_ms, revision, deleted)
                  VALUES ($1, $2, true, $3, 0, false)";
    let statements = vec![sql!(insert, class, name, time::wall()), add_teacher(class, teacher.id)];
    // Their profile now says that they need a key.
    classes.players.change(teacher.id, Change::Profile, statements).await?;
    Ok(Json(summary(&classes, class).await?))
}

/// A banned teacher may read this, to find a class that they want to delete.
pub async fn list(State(classes): Shared, caller: Caller) -> Answer<Json<wire::Classes>> {
    let teacher = classes.players.holder(&caller).await?.ok_or(ErrorCode::NoIdentity)?;
    Ok(Json(wire::Classes { classes: queries::taught_by(&classes.db, teacher.id).await? }))
}

/// The page on which a card is typed, at the address by which the caller came.
fn sign_in_url(caller: &Caller) -> String {
    format!("{}/key", caller.site().root)
}

pub async fn read(Teacher(teacher): Teacher) -> Answer<Json<Class>> {
    let Member { classes, caller, class, player, .. } = &teacher;
    let ClassSummary { id, name, fenced, .. } = summary(classes, *class).await?;
    let teachers = queries::teachers(&classes.db, *class).await?;
    Ok(Json(Class {
        id,
        name,
        fenced,
        url: sign_in_url(caller),
        reachable: caller.site().reachable,
        pupils: pupils::with_cards(&teacher).await?.into_iter().map(|(pupil, _)| pupil).collect(),
        teachers: fence::classmates(classes, *player, teachers.clone(), &teachers).await?,
        assignments: homework::assignments(&classes.db, *class, None).await?,
    }))
}

pub async fn qr(Teacher(teacher): Teacher) -> Answer<impl IntoResponse> {
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], qr_svg(&sign_in_url(&teacher.caller))?))
}

pub async fn change(
    Teacher(Member { classes, class, .. }): Teacher,
    Body(asked): Body<ClassChange>,
) -> Answer<Json<ClassSummary>> {
    let name = asked.name.map(|name| names::clean_up_to(MAX_TITLE_CHARS, &name)).transpose()?;
    let text =
        "UPDATE classes SET name = coalesce($2, name), fenced = coalesce($3, fenced) WHERE id = $1";
    let mut statements = vec![sql!(text, class, name, asked.fenced)];
    if asked.fenced == Some(true) {
        let pupils = queries::pupils(&classes.db, class).await?.into_iter();
        statements.extend(pupils.flat_map(|it| players::queries::set_leaderboard(it, false)));
    }
    fence::change_circle(&classes, class, statements).await?;
    Ok(Json(summary(&classes, class).await?))
}

pub async fn invite(Teacher(teacher): Teacher) -> Answer<Json<TeacherInvitation>> {
    let (secret, expires_ms) = (Token::random(), time::wall() + INVITATION_LASTS);
    let text = "UPDATE classes SET invitation = $2, invitation_expires_ms = $3 WHERE id = $1";
    teacher.classes.db.write(sql!(text, teacher.class, secret.digest(), expires_ms)).await?;
    let url = format!("{}/classes/join#{}", teacher.caller.site().root, secret.reveal());
    Ok(Json(TeacherInvitation { url }))
}

pub async fn accept(
    State(classes): Shared,
    Known(_, player): Known,
    Body(asked): Body<InvitationSecret>,
) -> Answer<Json<ClassSummary>> {
    let unknown = || Failure::new(ErrorCode::NoSuchClass, "That invitation is used or too old.");
    let secret = Token::parse(asked.secret.trim()).ok_or_else(unknown)?.digest();
    let text = "SELECT id FROM classes
                WHERE invitation = $1 AND invitation_expires_ms > $2 AND NOT deleted";
    let class = Id(classes.db.one(sql!(text, secret, time::wall())).await?.ok_or_else(unknown)?);
    let teachers = queries::teachers(&classes.db, class).await?;
    // Whoever tries their own link does not use it up.
    if !teachers.contains(&player.id) {
        may_teach_another(&classes, player.id).await?;
        if teachers.len() >= MAX_TEACHERS {
            return Err(limit_reached(format!("A class has up to {MAX_TEACHERS} teachers.")).into());
        }
        let spend = "UPDATE classes SET invitation = NULL, revision = revision + 1
                     WHERE invitation = $1 AND NOT deleted";
        let statements = vec![sql!(spend, secret).required(), add_teacher(class, player.id)];
        if !fence::change_circle(&classes, class, statements).await? {
            return Err(unknown().into());
        }
        classes.players.change(player.id, Change::Profile, Vec::new()).await?;
    }
    Ok(Json(summary(&classes, class).await?))
}

/// Any teacher may remove another, or leave. The last one deletes the class instead.
pub async fn remove_teacher(Teacher(teacher): Teacher) -> Answer<StatusCode> {
    let Member { classes, class, .. } = &teacher;
    let leaver: PlayerId =
        teacher.segment("teacher").parse().map_err(|_| ErrorCode::NoSuchPlayer)?;
    loop {
        let revision =
            queries::revision(&classes.db, *class).await?.ok_or(ErrorCode::NoSuchClass)?;
        match queries::teachers(&classes.db, *class).await? {
            teachers if !teachers.contains(&leaver) => return Err(ErrorCode::NoSuchPlayer.into()),
            teachers if teachers.len() == 1 => return Err(ErrorCode::LastTeacher.into()),
            _ => {}
        }
        let statements = vec![
            queries::revise(*class, revision),
            sql!("DELETE FROM class_teachers WHERE class = $1 AND player = $2", *class, leaver),
            // The teacher who leaves may have made the open invitation, and could come back by it.
            sql!("UPDATE classes SET invitation = NULL WHERE id = $1", *class),
        ];
        if fence::change_circle(classes, *class, statements).await? {
            for tournament in league::tournaments(&classes.db, *class).await? {
                classes.tournaments.hand_over(tournament.code, leaver).await?;
            }
            return Ok(StatusCode::NO_CONTENT);
        }
    }
}
