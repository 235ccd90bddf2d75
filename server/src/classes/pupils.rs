//! The roster: adding, renaming and removing pupils, and their cards.

use axum::{Json, http::StatusCode};
use cuatro_protocol::{
    ErrorCode, Failure,
    classes::{
        AddedPupils, Card, Cards, ListPreview, ListReading, MAX_PUPILS, Pupil, PupilList, PupilName,
    },
    keys::IssuedKey,
};

use super::{
    MAX_PASTED_BYTES,
    access::{Member, Teacher},
    fence, pasted, queries,
};
use crate::{
    base::{ids::PlayerId, names, time},
    net::{
        Answer,
        extract::{Body, bad_request},
    },
    players::{
        self, Change, Scope,
        keys::{self, Handover, Key},
    },
    store::{Sql, sql},
    tournaments::name_key,
};

/// This many pupils count as one new player towards an address's limit, so that a teacher can set up
/// all their classes in one sitting.
const PUPILS_AS_A_PLAYER: usize = 5;

pub async fn with_cards(teacher: &Member) -> Answer<Vec<(Pupil, Key)>> {
    let roster = teacher.roster().await?;
    let ids = roster.iter().map(|&(id, _)| id).collect();
    let mut cards = keys::cards_of(&teacher.classes.db, ids).await?;
    let pupils = roster.into_iter().filter_map(|(id, name)| {
        let card = cards.remove(&id)?;
        Some((Pupil { id: id.to_string(), name, key: card.reveal() }, card))
    });
    Ok(pupils.collect())
}

/// Every way to read the list that fits into the class.
async fn readings(teacher: &Member, list: &PupilList) -> Answer<Vec<ListReading>> {
    let present: Vec<_> = teacher.roster().await?.into_iter().map(|(_, name)| name).collect();
    let mut readings = match (&list.text, &list.names) {
        (Some(text), None) => pasted::read(text, &present)?,
        (None, Some(names)) => vec![pasted::exactly(names, &present)?],
        _ => return Err(bad_request("it needs either `text` or `names`")),
    };
    let fewest = readings.iter().map(|reading| reading.pupils.len()).min().unwrap_or(0);
    readings.retain(|reading| present.len() + reading.pupils.len() <= MAX_PUPILS);
    if readings.is_empty() {
        return Err(pasted::too_many(present.len() + fewest).into());
    }
    Ok(readings)
}

pub async fn preview(
    Teacher(teacher): Teacher,
    Body(list): Body<PupilList, MAX_PASTED_BYTES>,
) -> Answer<Json<ListPreview>> {
    Ok(Json(ListPreview { readings: readings(&teacher, &list).await? }))
}

pub async fn add(
    Teacher(teacher): Teacher,
    Body(list): Body<PupilList, MAX_PASTED_BYTES>,
) -> Answer<Json<AddedPupils>> {
    let Member { classes, caller, class, .. } = &teacher;
    // A teacher in a browser needs a key, since they could lose their cookies and the class with them. A program keeps
    // its own token.
    let is_browser = caller.token_cookies().next().is_some();
    if is_browser && !keys::is_saved(&classes.db, teacher.player).await? {
        return Err(ErrorCode::KeyNeeded.into());
    }
    loop {
        let revision =
            queries::revision(&classes.db, *class).await?.ok_or(ErrorCode::NoSuchClass)?;
        let [reading] = <[_; 1]>::try_from(readings(&teacher, &list).await?)
            .map_err(|readings| ambiguous(&readings))?;
        for _ in 0..reading.pupils.len().div_ceil(PUPILS_AS_A_PLAYER) {
            caller.net.limits.players.spend(caller.address)?;
        }
        let (mut statements, mut pupils) = (vec![queries::revise(*class, revision)], Vec::new());
        for listed in reading.pupils {
            let (id, card) = (PlayerId::random(), Key::random_card());
            statements.extend(enrol(&teacher, id, &listed.name, &card));
            pupils.push(Pupil { id: id.to_string(), name: listed.name, key: card.reveal() });
        }
        if fence::change_circle(classes, *class, statements).await? {
            return Ok(Json(AddedPupils { pupils, skipped: reading.skipped }));
        }
    }
}

fn ambiguous(readings: &[ListReading]) -> Failure {
    let ways = readings.iter().map(|reading| {
        let first = reading.pupils.first().map_or("", |pupil| &pupil.name);
        format!("{} beginning with “{first}”", reading.pupils.len())
    });
    let why = format!(
        "That list can be read in more than one way: {}. Send the `names` of one reading in the preview.",
        ways.collect::<Vec<_>>().join(", or ")
    );
    Failure::new(ErrorCode::AmbiguousList, why)
}

/// The pupil's name outside the class.
fn made_up_name(teacher: &Member, pupil: PlayerId) -> String {
    let aliases = teacher.classes.players.directory.alias_key();
    aliases.made_up_name(aliases.id(pupil, Scope::OutsideCircle))
}

/// A tournament keeps its own copy of each entrant's name.
async fn rename_in_tournaments(teacher: &Member, pupil: PlayerId, name: &str) -> Answer<()> {
    let classes = &teacher.classes;
    let text = "SELECT id FROM aliases
                WHERE player = $1 AND tournament IS NOT NULL AND NOT is_title";
    let ids = classes.db.all::<PlayerId>(sql!(text, pupil)).await?;
    for entrant in classes.players.directory.aliases(ids).await? {
        match classes.tournaments.rename(&entrant, name.to_owned()).await {
            Ok(()) | Err(ErrorCode::NoSuchTournament | ErrorCode::NotFound) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn enrol(teacher: &Member, pupil: PlayerId, name: &str, card: &Key) -> Vec<Sql> {
    let aliases = teacher.classes.players.directory.alias_key();
    let made_up = made_up_name(teacher, pupil);
    let text = "INSERT INTO pupils (player, class, number)
                SELECT $1, $2, coalesce(max(number), 0) + 1 FROM pupils WHERE class = $2";
    let mut statements = vec![
        players::queries::add(pupil, name, time::wall()),
        sql!(text, pupil, teacher.class),
        aliases.store(pupil, Scope::OutsideCircle, &made_up),
    ];
    statements.extend(keys::set(pupil, card, Handover::Saved));
    statements
}

pub async fn rename(Teacher(teacher): Teacher, Body(asked): Body<PupilName>) -> Answer<StatusCode> {
    let (pupil, name) = (teacher.pupil().await?, names::clean(&asked.name)?);
    let is_namesake =
        |(other, its): &(_, String)| *other != pupil && name_key(its) == name_key(&name);
    if teacher.roster().await?.iter().any(is_namesake) {
        return Err(Failure::new(ErrorCode::NameTaken, "Another pupil has that name.").into());
    }
    rename_in_tournaments(&teacher, pupil, &name).await?;
    teacher.classes.players.rename(pupil, &name).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub async fn remove(Teacher(teacher): Teacher) -> Answer<StatusCode> {
    teacher.classes.players.delete(teacher.pupil().await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Makes a pupil an ordinary player. Their card stops working, since their teachers can read it, and
/// the answer is the key that replaces it. They take their made-up name, so that a replay which was
/// shared under it does not begin to show the roster's.
pub async fn release(Teacher(teacher): Teacher) -> Answer<Json<IssuedKey>> {
    let (pupil, key) = (teacher.pupil().await?, Key::random());
    let shown = key.to_show(&teacher.caller)?;
    let name = made_up_name(&teacher, pupil);
    rename_in_tournaments(&teacher, pupil, &name).await?;
    let mut statements = vec![
        sql!("DELETE FROM pupils WHERE player = $1", pupil).required(),
        players::queries::set_name(pupil, &name),
    ];
    // The key is marked as unsaved, so that a device on which they are still signed in offers to make them one.
    statements.extend(keys::set(pupil, &key, Handover::Unsaved));
    if !fence::change_circle(&teacher.classes, teacher.class, statements).await? {
        return Err(ErrorCode::NoSuchPlayer.into());
    }
    Ok(Json(shown))
}

pub async fn cards(Teacher(teacher): Teacher) -> Answer<Json<Cards>> {
    let card = |(pupil, key): (Pupil, Key)| {
        Answer::Ok(Card { pupil, qr_svg: key.to_show(&teacher.caller)?.qr_svg })
    };
    let cards = with_cards(&teacher).await?.into_iter().map(card).collect::<Answer<_>>()?;
    Ok(Json(Cards { cards }))
}

/// Also signs the pupil out everywhere, since whoever found the old card may have used it.
pub async fn replace_card(Teacher(teacher): Teacher) -> Answer<Json<IssuedKey>> {
    let (pupil, card) = (teacher.pupil().await?, Key::random_card());
    let (players, shown) = (&teacher.classes.players, card.to_show(&teacher.caller)?);
    players.change(pupil, Change::Profile, keys::set(pupil, &card, Handover::Saved)).await?;
    for (token, _) in players::queries::tokens(&teacher.classes.db, pupil).await? {
        players.revoke(pupil, token).await?;
    }
    Ok(Json(shown))
}
