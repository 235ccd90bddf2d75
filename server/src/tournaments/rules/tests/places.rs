//! Passing a place to another phone.

use super::*;

impl Class {
    /// The host gives out a code for the place, and the player brings it.
    fn pass(&mut self, place: i64, to: i64, set_aside: bool) -> Result<(), ErrorCode> {
        let code = Code::draw(|below| (self.it.seq % below as u64) as _);
        self.host(HostAction::Transfer(EntrantId(place as u32), code)).unwrap();
        self.apply(Command::Claim { who: person(to, "Puma 10"), code, set_aside })
    }

    fn place_of(&self, player: i64) -> Option<i64> {
        self.it.entrant_of(PlayerId(player)).map(|id| id.0.into())
    }
}

#[test]
fn a_place_passes_once_to_another_player_in_mid_game() {
    let mut class = Class::started(2, Swiss, |_| {});
    let (game, code) = (class.live()[0], Code::default());
    let claim = |player| Command::Claim { who: person(player, "Puma 10"), code, set_aside: false };
    let order = class.it.room_order(game).unwrap();
    assert_eq!(class.apply(claim(7)), Err(ErrorCode::WrongPlaceCode));
    class.host(HostAction::Transfer(EntrantId(0), code)).unwrap();
    class.join(7, "New phone").unwrap();
    class.apply(claim(7)).unwrap();
    assert_eq!(class.due, [game]);
    assert_eq!((class.place_of(7), class.place_of(0), class.view().entrants), (Some(0), None, 2));
    assert_eq!(class.it.former_holders().collect::<Vec<_>>(), [PlayerId(0)]);
    assert_eq!(class.apply(claim(7)), Ok(()));
    assert_eq!(class.apply(claim(8)), Err(ErrorCode::WrongPlaceCode));

    // The room was made from the order as it stood before.
    class.apply(Command::Rooms(vec![RoomReport::Obeyed { game, room: code, order }])).unwrap();
    assert_eq!(class.due, [game]);

    class.host(HostAction::Transfer(EntrantId(0), code)).unwrap();
    class.wait(PLACE_CODE_LASTS);
    assert_eq!(class.apply(claim(8)), Err(ErrorCode::WrongPlaceCode));
}

#[test]
fn a_classmate_who_is_playing_is_asked_and_gets_their_place_back() {
    let mut class = Class::started(4, Swiss, |_| {});
    let [dead, lender] = [0, 1].map(|nth| class.seated(class.live()[nth])[0]);
    assert_eq!(class.pass(dead, lender, false), Err(ErrorCode::AlreadyEntered));
    assert_eq!(class.live().len(), 2);
    class.pass(dead, lender, true).unwrap();
    assert_eq!(
        (class.place_of(lender), class.live().len(), class.view().entrants),
        (Some(dead), 1, 4)
    );
    class.pass(dead, dead, false).unwrap();
    assert_eq!((class.place_of(lender), class.place_of(dead)), (Some(lender), Some(dead)));
    class.finish_all(FIRST_WINS);
    assert_eq!(class.you(lender).standing.state, EntrantState::Playing);
}

#[test]
fn a_pupil_who_is_out_lends_their_phone_and_keeps_their_results_until_they_are_deleted() {
    let mut class = Class::started(4, Knockout, |_| {});
    let [winner, loser] = class.seated(class.live()[0]);
    class.finish_all(FIRST_WINS);
    class.pass(winner, loser, false).unwrap();
    assert_eq!((class.place_of(loser), class.live().len()), (Some(winner), 1));
    let line = class.you(loser).standing;
    assert_eq!((line.name, line.results), (format!("Pupil {loser}"), vec![ResultMark::Loss]));
    class.apply(Command::Forget(PlayerId(loser))).unwrap();
    assert_eq!(class.you(loser).standing.name, "");
    assert!(class.it.players().all(|player| player != PlayerId(loser)));
}
