//! Rooms in the store: one row each, whose snapshot is rewritten whole at every step.

use cuatro_protocol::{Board, Code};

use super::{
    games::{self, GameRecord},
    rules::{Arrangement, Event, Origin, Room, RoomSeed},
};
use crate::{
    actor::{
        State,
        snapshot::{self, Snapshot},
    },
    base::{
        ids::{PlayerId, RoomId, random_code},
        time::{self, DAY, Millis},
    },
    store::{Db, Sql, StoreResult, Table, sql, unless_damaged},
};

/// A room where no disc was ever played, and a practice room, last this long from their making.
const UNPLAYED_ROOM_LASTS: Millis = 30 * DAY;

/// Names a room of which there is only one: a player's saved game, a tournament's game, or the exhibition.
#[derive(Clone)]
pub struct Slot(pub String);

impl Slot {
    pub fn arranged(Arrangement { by, game }: Arrangement) -> Self {
        Self(format!("{by}/game/{game}"))
    }

    pub fn sparring(player: PlayerId, board: Board) -> Self {
        Self::on_board(format!("{player}/sparring"), board)
    }

    /// Each board has a saved game of its own, so choosing another loses nothing.
    fn on_board(name: String, board: Board) -> Self {
        Self(if board.is_classic() { name } else { format!("{name}/{board}") })
    }

    pub fn of(origin: &Origin) -> Option<Self> {
        match origin {
            Origin::Level { player, machine } => {
                Some(Self(format!("{player}/{}", machine.level())))
            }
            Origin::Sparring { player, settings } => Some(Self::sparring(*player, settings.board)),
            Origin::Tournament(game) => Some(Self::arranged(game.arrangement)),
            Origin::OneScreen { player, board } => {
                Some(Self::on_board(format!("{player}/local"), *board))
            }
            Origin::Exhibition => Some(Self("exhibition".to_owned())),
            _ => None,
        }
    }
}

// These columns copy the parts of a room that it is looked up by. Most moves change none of them.
// Setting a column rewrites its index even if the value is the same, so they are set in two groups.

#[derive(PartialEq)]
struct Progress {
    /// Also while a request for a rematch waits, so that an inbox finds it.
    open: bool,
    ticking: bool,
}

#[derive(PartialEq)]
struct Identity {
    codes: [Code; 2],
    people: [Option<PlayerId>; 2],
    expires_ms: Option<Millis>,
}

impl Progress {
    fn of(room: &Room) -> Self {
        Self { open: room.is_open() || room.awaits().is_some(), ticking: room.ticking().is_some() }
    }
}

/// When a room is deleted for its age, if ever.
pub fn expires_ms(room: &Room) -> Option<Millis> {
    let expires = match room.origin {
        Origin::Practice { .. } => true,
        Origin::Exhibition => false,
        _ => !room.started && room.game.due_ms.is_none(),
    };
    expires.then_some(room.created_ms + UNPLAYED_ROOM_LASTS)
}

impl Identity {
    fn of(room: &Room) -> Self {
        Self {
            codes: [room.code, room.watch_code],
            people: room.expected(),
            expires_ms: expires_ms(room),
        }
    }
}

impl State for Room {
    const TABLE: Table = Table::Rooms;

    fn upgrade(_format: u32, json: &str) -> serde_json::Result<Snapshot<Self>> {
        let room = Self::from_format_1_or_2(json)?;
        Ok(Snapshot { seq: room.seq, wake_ms: room.wake_ms(), state: room })
    }
}

fn decode(json: &str) -> StoreResult<Room> {
    Ok(snapshot::decode(json)?.state)
}

/// What is stored beside the snapshot at one step of a room, and the game that the step finished.
pub fn step(
    id: RoomId,
    before: &Room,
    after: &Room,
    event: Event,
) -> (Vec<Sql>, Option<GameRecord>) {
    let mut extra = Vec::new();
    let (progress, identity) = (Progress::of(after), Identity::of(after));
    if progress != Progress::of(before) {
        let text = "UPDATE rooms SET open = $2, ticking = $3 WHERE id = $1";
        extra.push(sql!(text, id, progress.open, progress.ticking));
    }
    if identity != Identity::of(before) {
        let Identity { codes: [code, watch_code], people: [one, two], expires_ms } = identity;
        let text = "UPDATE rooms SET code = $2, watch_code = $3, person1 = $4, person2 = $5,
                        expires_ms = $6 WHERE id = $1";
        extra.push(sql!(text, id, code, watch_code, one, two, expires_ms));
    }
    let finished = GameRecord::finished_between(before, after, event);
    if let Some(game) = &finished {
        extra.extend(games::queries::add(id, game));
    }
    (extra, finished)
}

pub fn draw(origin: Origin) -> Room {
    let (code, watch_code) = (random_code(), random_code());
    Room::new(origin, RoomSeed { code, watch_code, secret: rand::random(), wall: time::wall() })
}

/// Stores a new room, or finds the one in its slot.
pub async fn create(db: &Db, origin: Origin) -> StoreResult<Code> {
    Ok(create_with(db, origin, |_| Vec::new()).await?.0)
}

/// The same, with more statements in the one write. Gives the room too, if it is new.
pub async fn create_with(
    db: &Db,
    origin: Origin,
    extra: impl Fn(&Room) -> Vec<Sql>,
) -> StoreResult<(Code, Option<Room>)> {
    let slot = Slot::of(&origin);
    loop {
        let room = draw(origin.clone());
        if db.write_all([vec![insert(&room, slot.as_ref())], extra(&room)].concat()).await? {
            return Ok((room.code, Some(room)));
        }
        if let Some(slot) = &slot
            && let Some(code) = in_slot(db, slot).await?
        {
            return Ok((code, None));
        }
    }
}

/// It is required, and changes no row if the slot or one of the room's codes is taken.
pub fn insert(room: &Room, slot: Option<&Slot>) -> Sql {
    let text = "INSERT INTO rooms (seq, slot, code, watch_code, person1, person2, expires_ms, open,
                                   ticking, wake_ms, snapshot)
                SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11
                WHERE NOT EXISTS (SELECT 1 FROM rooms WHERE code = $4 OR watch_code = $3)
                ON CONFLICT DO NOTHING";
    let Identity { codes: [code, watch_code], people: [one, two], expires_ms } = Identity::of(room);
    let Progress { open, ticking } = Progress::of(room);
    let (slot, wake_ms) = (slot.map(|slot| &slot.0), room.wake_ms());
    let snapshot = snapshot::encode(&Snapshot { seq: room.seq, wake_ms, state: room });
    sql!(
        text, room.seq, slot, code, watch_code, one, two, expires_ms, open, ticking, wake_ms,
        snapshot
    )
    .required()
}

pub async fn in_slot(db: &Db, slot: &Slot) -> StoreResult<Option<Code>> {
    db.one(sql!("SELECT code FROM rooms WHERE slot = $1", &slot.0)).await
}

pub async fn id_in_slot(db: &Db, slot: &Slot) -> StoreResult<Option<RoomId>> {
    db.one(sql!("SELECT id FROM rooms WHERE slot = $1", &slot.0)).await
}

/// A player's saved game. One that is damaged gives up its slot, so that they can start another.
pub async fn saved(db: &Db, slot: &Slot) -> StoreResult<Option<(RoomId, Room)>> {
    let select = sql!("SELECT id, snapshot FROM rooms WHERE slot = $1", &slot.0);
    let Some((id, json)) = db.one::<(RoomId, String)>(select).await? else { return Ok(None) };
    match decode(&json) {
        Err(error) if error.is_damage() => {
            db.write(sql!("UPDATE rooms SET slot = NULL WHERE id = $1", id)).await?;
            Ok(unless_damaged("room", id.0, Err(error)))
        }
        room => Ok(Some((id, room?))),
    }
}

/// The room that has this code, as its invitation or as its watch-only code.
pub async fn find(db: &Db, code: Code) -> StoreResult<Option<RoomId>> {
    db.one(sql!("SELECT id FROM rooms WHERE code = $1 OR watch_code = $1", code)).await
}

/// The room as it was last stored, read without loading its actor.
pub async fn read(db: &Db, id: RoomId) -> StoreResult<Option<Room>> {
    let found: Option<String> =
        db.one(sql!("SELECT snapshot FROM rooms WHERE id = $1", id)).await?;
    found.as_deref().map(decode).transpose()
}

/// Newest first. Those that are gone or damaged are left out.
pub async fn read_many(db: &Db, ids: Vec<RoomId>) -> StoreResult<Vec<Room>> {
    let select = sql!("SELECT id, snapshot FROM rooms WHERE id IN ($list) ORDER BY id DESC");
    let rows: Vec<(i64, String)> = db.all(select.with_list(ids)).await?;
    Ok(rows.iter().filter_map(|(id, json)| unless_damaged("room", *id, decode(json))).collect())
}

pub fn delete_damaged(id: RoomId) -> Sql {
    sql!("DELETE FROM rooms WHERE id = $1", id)
}

pub async fn is_seated(db: &Db, id: RoomId, player: PlayerId) -> StoreResult<bool> {
    let text = "SELECT id FROM rooms WHERE id = $1 AND (person1 = $2 OR person2 = $2)";
    Ok(db.one::<RoomId>(sql!(text, id, player)).await?.is_some())
}

pub(super) const OPEN: &str = "FROM rooms WHERE (person1 = $1 AND open) OR (person2 = $1 AND open)";

/// The rooms where the player sits that are [open](Room::is_open).
pub async fn open(db: &Db, player: PlayerId) -> StoreResult<Vec<(RoomId, Room)>> {
    let mut rooms = awaiting(db, player).await?;
    rooms.retain(|(_, room)| room.is_open() && room.seats_of(Some(player)).contains(&true));
    Ok(rooms)
}

/// Those, and the player's challenges and requests for a rematch, made or received.
pub async fn awaiting(db: &Db, player: PlayerId) -> StoreResult<Vec<(RoomId, Room)>> {
    let rows: Vec<(RoomId, String)> =
        db.all(sql!(format!("SELECT id, snapshot {OPEN}"), player)).await?;
    Ok(rows
        .into_iter()
        .filter_map(|(id, json)| Some((id, unless_damaged("room", id.0, decode(&json))?)))
        .collect())
}
