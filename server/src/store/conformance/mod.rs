//! What every store must do. Each store runs all of it, with `conformance!`.

pub mod games;
pub mod lobby;
pub mod players;
pub mod rooms;

use cuatro_protocol::{
    Column, Seat,
    room::{ClientMessage, Move},
};

use super::{Newcomer, Save, Slot, Store, Stored};
use crate::{
    ids::{Digest, PlayerId, RoomId, random_code},
    room::{Author, Birth, Command, Kind, Moment, Outcome, Room},
    time::Millis,
};

/// Makes a test of each case. The expression gives an empty store and whatever must outlive it.
macro_rules! conformance {
    ($open:expr) => {
        $crate::store::conformance::conformance! { $open =>
            players::a_token_finds_its_player_until_it_is_revoked,
            players::one_once_makes_one_player_within_its_minute,
            players::an_update_changes_only_what_it_names,
            players::a_pairing_is_used_once,
            players::deleting_a_player_leaves_their_rivals_history_whole,
            players::only_what_never_played_expires,
            rooms::a_room_comes_back_as_it_was_saved,
            rooms::a_slot_holds_one_room,
            rooms::a_code_that_is_taken_is_refused,
            rooms::a_save_out_of_sequence_stores_nothing,
            rooms::the_listing_follows_the_room,
            games::a_finished_game_is_stored_and_counted,
            games::a_history_is_paged_from_the_newest,
            games::a_review_is_kept,
            games::leaders_go_by_score_then_streak_then_who_was_first,
            lobby::two_who_want_one_clock_are_paired,
            lobby::nobody_is_paired_with_themselves_or_after_leaving,
        }
    };
    ($open:expr => $($group:ident::$case:ident,)*) => {$(
        #[tokio::test]
        async fn $case() {
            let (store, _kept) = $open;
            $crate::store::conformance::$group::$case(&store).await;
            $crate::store::Store::close(&store).await;
        }
    )*};
}
pub(crate) use conformance;

const TODAY: Millis = 1_800_000_000_000;

fn newcomer(name: &str, once: Option<Digest>, now: Millis) -> Newcomer {
    Newcomer { id: PlayerId::random(), name: name.to_owned(), token: rand::random(), once, now }
}

async fn player(store: &dyn Store, name: &str) -> PlayerId {
    store.create_player(newcomer(name, None, TODAY)).await.unwrap().id
}

fn new_room(kind: Kind) -> Room {
    Room::new(
        kind,
        Birth {
            code: random_code(),
            watch_code: random_code(),
            secret: rand::random(),
            wall: TODAY,
        },
    )
}

/// A stored room, stepped as its task would step it.
struct Table<'a> {
    store: &'a dyn Store,
    id: RoomId,
    room: Room,
    now: Millis,
}

impl<'a> Table<'a> {
    async fn set(store: &'a dyn Store, kind: Kind) -> Self {
        let (slot, room) = (Slot::of(&kind), new_room(kind));
        assert_eq!(store.create_room(&room, slot.as_ref()).await.unwrap(), Some(room.code));
        let id = store.find_room(room.code).await.unwrap().unwrap();
        Self { store, id, room, now: TODAY }
    }

    async fn between(store: &'a dyn Store, players: [PlayerId; 2]) -> Self {
        Self::set(store, Kind::Quick { players, clock: cuatro_protocol::Clock::new(60, 2) }).await
    }

    async fn try_step(&mut self, command: Command) -> Stored<()> {
        self.now += 1;
        let outcome = self.room.apply(&command, &Moment { wall: self.now, ..Moment::at(0) });
        let Ok(Outcome::Next(next, event)) = outcome else {
            panic!("{command:?} gave {outcome:?}")
        };
        self.store.save_room(Save::between(self.id, &self.room, &next, event)?).await?;
        self.room = next;
        Ok(())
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
