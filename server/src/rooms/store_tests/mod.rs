//! The rooms' queries, on both stores.

mod cleanup;
mod games;
mod indexes;
mod rooms;

use cuatro_protocol::{
    Column, ErrorCode, Seat,
    room::{ClientMessage, Move},
};

use super::{
    games::queries as game_queries,
    queries::{self, Slot},
    rules::{
        Author, Command, Machine, Moment, Origin, Room, RoomSeed, Terms, TimeControl, Transition,
    },
};
use crate::{
    actor::Durable,
    base::{
        ids::{PlayerId, RoomId, random_code},
        time::Millis,
    },
    players::{
        queries as player_queries,
        store_tests::{TODAY, names, player},
    },
    store::{Db, sql, testing::on_both_stores},
};

fn new_room(origin: Origin) -> Room {
    Room::new(
        origin,
        RoomSeed {
            code: random_code(),
            watch_code: random_code(),
            secret: rand::random(),
            wall: TODAY,
        },
    )
}

/// A stored room, stepped as its task would step it.
struct StoredRoom {
    id: RoomId,
    room: Durable<Room>,
    now: Millis,
}

impl StoredRoom {
    async fn set(db: &Db, origin: Origin) -> Self {
        let (slot, room) = (Slot::of(&origin), new_room(origin));
        assert!(db.write_all(vec![queries::insert(&room, slot.as_ref())]).await.unwrap());
        let id = queries::find(db, room.code).await.unwrap().unwrap();
        Self::load(db, id).await
    }

    async fn load(db: &Db, id: RoomId) -> Self {
        Self { id, room: Durable::unowned(db, id.0).await, now: TODAY }
    }

    async fn between(db: &Db, players: [PlayerId; 2]) -> Self {
        Self::set(
            db,
            Origin::Quick {
                players,
                clock: cuatro_protocol::Clock::new(60, 2),
                rated: false,
                board: Default::default(),
            },
        )
        .await
    }

    async fn try_step(&mut self, command: Command) -> Result<(), ErrorCode> {
        self.now += 1;
        let outcome = self.room.apply(&command, &Moment { wall: self.now, ..Moment::at(0) });
        let Ok(Transition::Next(mut next, event)) = outcome else {
            panic!("{command:?} gave {outcome:?}")
        };
        let (extra, wake_ms) = (queries::step(self.id, &self.room, &next, event).0, next.wake_ms());
        self.room.save(&mut next, wake_ms, extra).await
    }

    async fn say(&mut self, seat: Seat, message: ClientMessage) {
        self.try_step(Command::Say(Author::Machine(seat), message)).await.unwrap();
    }

    async fn play(&mut self, moves: &str) {
        for column in moves.chars().filter_map(Column::from_digit) {
            let disc = Move::new(self.room.game.number, self.room.game.moves.ply().into(), column);
            self.say(self.room.turn().unwrap(), ClientMessage::Move(disc)).await;
        }
    }

    /// Plays a game to its end and begins the next. Gives the finished one's id.
    async fn play_out(&mut self, moves: &str) -> String {
        self.play(moves).await;
        let (id, game) = (self.room.game_id(), self.room.game.number);
        for seat in Seat::BOTH {
            if self.room.game.number == game {
                self.say(seat, ClientMessage::Rematch { game }).await;
            }
        }
        id
    }
}

const WON_WITH_4: &str = "1212121";
const WON_WITH_5: &str = "761212121";
const LOST: &str = "71212121";
const DRAWN: &str = "257771314744647214154617633623313656555222";
