//! Studies: an analysis board's variations and comments, saved under a link that cannot be guessed.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json, Router,
    extract::State,
    http::StatusCode,
    routing::{get, post},
};
use cuatro_engine::internal::Board;
use cuatro_protocol::{
    ErrorCode, Failure, Seat,
    training::{Studies, Study, StudyContent, StudyTitle},
};
use rand::distr::{Alphanumeric, SampleString};
use serde::{Deserialize, Serialize};

use super::{Coach, keep};
use crate::{
    base::{
        ids::PlayerId,
        names,
        time::{self, Millis},
    },
    net::{
        Answer, Caller,
        extract::{Body, Segment, bad_request},
    },
    players::{Known, Players},
    store::{self, Db, Sql, StoreResult, sql},
};

const MAX_STUDIES: u32 = 100;
const MAX_TITLE_CHARS: usize = 80;
const MAX_LINES: usize = 200;
const MAX_COMMENT_CHARS: usize = 500;
const MAX_COMMENTS: usize = 100;
/// Enough for a study at every limit, in any script.
const MAX_BYTES: usize = 256 * 1024;
const ID_CHARS: usize = 16;

const COLUMNS: &str = "SELECT id, player, title, board, tree, revision, saved_ms FROM studies";

type Shared = State<Arc<Coach>>;
type Row = (String, PlayerId, String, String, store::Json<Tree>, u32, Millis);

/// Its JSON is stored: give a new field a default, and rename nothing.
#[derive(Serialize, Deserialize)]
struct Tree {
    starter: Seat,
    lines: Vec<String>,
    comments: BTreeMap<String, String>,
}

pub(super) fn routes() -> Router<Arc<Coach>> {
    Router::new()
        .route("/api/me/studies", get(list))
        .route("/api/studies", post(create))
        .route("/api/studies/{id}", get(read).put(replace).delete(delete))
}

pub(super) fn register(db: Db, players: &Players) {
    players.export.add("studies", move |player| {
        let db = db.clone();
        async move {
            let text = format!("{COLUMNS} WHERE player = $1 ORDER BY saved_ms");
            let rows: Vec<Row> = db.all(sql!(text, player)).await?;
            StoreResult::Ok(
                rows.into_iter().map(|row| study(row, Some(player))).collect::<Vec<_>>(),
            )
        }
    });
    players.offer_key_when("EXISTS (SELECT 1 FROM studies WHERE player = $1)");
}

fn study(row: Row, viewer: Option<PlayerId>) -> Study {
    let (id, author, title, board, store::Json(tree), revision, saved_ms) = row;
    let Tree { starter, lines, comments } = tree;
    let content = StudyContent { title, board, starter, lines, comments, revision };
    Study { id, content, yours: viewer == Some(author), saved_ms }
}

/// The study with this id, and its author.
pub async fn find(db: &Db, id: &str) -> Result<(Study, PlayerId), ErrorCode> {
    // PostgreSQL fails on some strings, such as one with a NUL, so anything unlike our ids is not looked up.
    if !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(ErrorCode::NoSuchStudy);
    }
    let row: Option<Row> = db.one(sql!(format!("{COLUMNS} WHERE id = $1"), id)).await?;
    let row = row.ok_or(ErrorCode::NoSuchStudy)?;
    let author = row.1;
    Ok((study(row, None), author))
}

pub fn removal(id: &str) -> Sql {
    sql!("DELETE FROM studies WHERE id = $1", id)
}

/// The content as it is stored, or why it cannot be.
fn checked(mut content: StudyContent) -> Answer<StudyContent> {
    let too_large = |why: String| Err(Failure::new(ErrorCode::StudyTooLarge, why).into());
    if content.lines.len() > MAX_LINES {
        return too_large(format!("A study has up to {MAX_LINES} lines."));
    }
    if content.comments.len() > MAX_COMMENTS {
        return too_large(format!("A study has up to {MAX_COMMENTS} comments."));
    }
    content.title = names::clean_up_to(MAX_TITLE_CHARS, &content.title).map_err(|_| {
        let why = format!("A title is 1 to {MAX_TITLE_CHARS} characters of plain text.");
        Failure::new(ErrorCode::BadStudyTitle, why)
    })?;
    let board: Board = match content.board.as_str() {
        "" => Board::CLASSIC,
        name => name.parse().map_err(bad_request)?,
    };
    content.board = board.to_string();
    for (line, number) in content.lines.iter().zip(1..) {
        board.position(line).map_err(|error| Failure {
            move_number: error.move_number().try_into().ok(),
            ..Failure::new(ErrorCode::BadMoves, format!("Line {number}, {error}."))
        })?;
    }
    for (moves, comment) in &mut content.comments {
        if !moves.is_empty() && !content.lines.iter().any(|line| line.starts_with(moves.as_str())) {
            return Err(bad_request("a comment is on a position that no line reaches"));
        }
        let words = comment.split(|it: char| it.is_whitespace() || it.is_control());
        *comment = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        if comment.chars().count() > MAX_COMMENT_CHARS {
            return too_large(format!("A comment has up to {MAX_COMMENT_CHARS} characters."));
        }
    }
    content.comments.retain(|_, comment| !comment.is_empty());
    Ok(content)
}

fn tree(StudyContent { starter, lines, comments, .. }: StudyContent) -> StoreResult<String> {
    Ok(serde_json::to_string(&Tree { starter, lines, comments })?)
}

async fn create(
    State(coach): Shared,
    Known(caller, player): Known,
    Body(content): Body<StudyContent, MAX_BYTES>,
) -> Answer<Json<Study>> {
    let content = StudyContent { revision: 1, ..checked(content)? };
    caller.net.limits.rooms.spend(caller.address)?;
    let (id, saved_ms) = (Alphanumeric.sample_string(&mut rand::rng(), ID_CHARS), time::wall());
    let text = "INSERT INTO studies (id, player, title, board, tree, revision, saved_ms)
                SELECT $2, id, $3, $4, $5, 1, $6 FROM players
                WHERE id = $1 AND (SELECT count(*) FROM studies WHERE player = $1) < $7";
    let (title, board, tree) = (&content.title, &content.board, tree(content.clone())?);
    let insert = sql!(text, player.id, &id, title, board, tree, saved_ms, MAX_STUDIES);
    if !coach.db.write_all(vec![insert.required(), keep(player.id)]).await? {
        return Err(ErrorCode::TooManyStudies.into());
    }
    Ok(Json(Study { id, content, yours: true, saved_ms }))
}

/// Anyone but the author is told that the study does not exist.
async fn require_author(db: &Db, id: &str, player: PlayerId) -> Result<(), ErrorCode> {
    if find(db, id).await?.1 == player { Ok(()) } else { Err(ErrorCode::NoSuchStudy) }
}

async fn replace(
    State(coach): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
    Body(content): Body<StudyContent, MAX_BYTES>,
) -> Answer<Json<Study>> {
    require_author(&coach.db, &id, player.id).await?;
    let (mut content, saved_ms) = (checked(content)?, time::wall());
    let text = "UPDATE studies SET title = $3, board = $4, tree = $5, saved_ms = $6, revision = revision + 1
                WHERE id = $1 AND revision = $2";
    let (title, board, tree) = (&content.title, &content.board, tree(content.clone())?);
    let update = sql!(text, &id, content.revision, title, board, tree, saved_ms);
    if !coach.db.write_all(vec![update.required()]).await? {
        return Err(ErrorCode::StudyChanged.into());
    }
    content.revision += 1;
    Ok(Json(Study { id, content, yours: true, saved_ms }))
}

async fn read(State(coach): Shared, caller: Caller, Segment(id): Segment) -> Answer<Json<Study>> {
    let (study, author) = find(&coach.db, &id).await?;
    let reader = coach.players.identify(&caller).await?.map(|player| player.id);
    let yours = reader == Some(author);
    // A study by someone whom the owner has hidden or banned is shown to nobody else.
    let mark = coach.players.marks.of(author);
    if !yours && (mark.hidden || mark.banned) {
        return Err(ErrorCode::NoSuchStudy.into());
    }
    // A study is free text, so it crosses a class's fence in neither direction.
    let people = coach.players.directory.people(reader.into_iter().chain([author])).await?;
    match reader {
        Some(reader) => people.may_meet(reader, author)?,
        None => people.may_meet_strangers(author)?,
    }
    Ok(Json(Study { yours, ..study }))
}

async fn delete(
    State(coach): Shared,
    Known(_, player): Known,
    Segment(id): Segment,
) -> Answer<StatusCode> {
    require_author(&coach.db, &id, player.id).await?;
    coach.db.write(removal(&id)).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn list(State(coach): Shared, Known(_, player): Known) -> Answer<Json<Studies>> {
    let text =
        "SELECT id, title, saved_ms FROM studies WHERE player = $1 ORDER BY saved_ms DESC, id";
    let rows = coach.db.all(sql!(text, player.id)).await?.into_iter();
    let studies = rows.map(|(id, title, saved_ms)| StudyTitle { id, title, saved_ms }).collect();
    Ok(Json(Studies { studies }))
}
