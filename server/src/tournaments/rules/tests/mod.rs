mod endings;
mod places;
mod results;

use std::collections::HashMap;

use cuatro_protocol::{
    Clock, ErrorCode, Seat,
    tournament::{
        self as wire, Elimination, EntrantState, GameOutcome, MAX_ENTRANTS, NamePolicy,
        NewTournament, ResultMark, TournamentEnding, TournamentFormat, Waiting, You,
    },
};

use super::{
    command::Step,
    schedule::{DESERTED_AFTER, FORGOTTEN_AFTER, LATECOMERS_WAIT},
    *,
};

pub const HOST: PlayerId = PlayerId(9999);
const FIRST_WINS: Outcome = Outcome::Won(Seat::One);

pub fn asked(format: TournamentFormat) -> NewTournament {
    NewTournament::new("4B", format, Clock::new(60, 2))
}

pub fn tournament(asked: &NewTournament) -> Tournament {
    let seed = TournamentSeed { code: Code::default(), secret: 4, now: 0 };
    Tournament::new(HOST, asked.name.clone(), Settings::new(asked, 0).unwrap(), seed)
}

pub fn person(number: i64, name: &str) -> Applicant {
    Applicant { player: PlayerId(number), name: name.to_owned() }
}

/// Player `n` is entrant `n`, and is here unless `presence` says otherwise.
struct Class {
    it: Tournament,
    now: Millis,
    presence: HashMap<i64, Presence>,
    due: Vec<GameNumber>,
}

impl Class {
    fn of(pupils: i64, format: TournamentFormat, change: impl FnOnce(&mut NewTournament)) -> Self {
        let mut asked = asked(format);
        asked.break_s = Some(0);
        change(&mut asked);
        let mut class =
            Self { it: tournament(&asked), now: 0, presence: HashMap::new(), due: Vec::new() };
        (0..pupils).for_each(|pupil| class.join(pupil, &format!("Pupil {pupil}")).unwrap());
        class
    }

    fn started(
        pupils: i64,
        format: TournamentFormat,
        change: impl FnOnce(&mut NewTournament),
    ) -> Self {
        let mut class = Self::of(pupils, format, change);
        class.host(HostAction::Start).unwrap();
        class
    }

    fn look<T>(&self, look: impl FnOnce(&Moment) -> T) -> T {
        let presence = |player: PlayerId| *self.presence.get(&player.0).unwrap_or(&Presence::Here);
        look(&Moment { now: self.now, wall: self.now, presence: &presence })
    }

    fn apply(&mut self, command: Command) -> Result<(), ErrorCode> {
        self.due.clear();
        if let Some(Step { next, events }) = self.look(|moment| self.it.apply(&command, moment))? {
            self.it = next;
            self.due.extend(events.into_iter().flat_map(|Event::RoomsDue(games)| games));
        }
        Ok(())
    }

    fn join(&mut self, pupil: i64, name: &str) -> Result<(), ErrorCode> {
        self.apply(Command::Join(person(pupil, "Puma 10"), Some(name.to_owned())))
    }

    fn host(&mut self, action: HostAction) -> Result<(), ErrorCode> {
        self.apply(Command::Host(HOST, action))
    }

    fn wait(&mut self, millis: Millis) {
        self.now += millis;
        self.apply(Command::Tick).unwrap();
    }

    fn live(&self) -> Vec<GameNumber> {
        self.it.each_game().filter(|(_, game)| game.outcome.is_none()).map(|it| it.0).collect()
    }

    fn seated(&self, game: GameNumber) -> [i64; 2] {
        self.it.pairings[game.pairing()].seated(game.leg()).unwrap().map(|id| id.0.into())
    }

    fn finish(&mut self, game: GameNumber, outcome: Outcome) {
        self.apply(Command::Rooms(vec![RoomReport::Finished { game, outcome, id: None }])).unwrap();
    }

    fn finish_all(&mut self, outcome: Outcome) {
        self.live().into_iter().for_each(|game| self.finish(game, outcome));
    }

    /// Ends each game under way with a win for the lower number.
    fn lower_numbers_win(&mut self) {
        for game in self.live() {
            let [one, two] = self.seated(game);
            self.finish(game, Outcome::Won(if one < two { Seat::One } else { Seat::Two }));
        }
    }

    fn correct(&mut self, game: GameNumber, outcome: GameOutcome) {
        self.host(HostAction::Correct(GameNumber(game.public()), outcome)).unwrap();
    }

    fn you(&self, pupil: i64) -> You {
        self.look(|moment| self.it.you(&self.it.table(), EntrantId(pupil as u32), moment))
    }

    fn view(&self) -> wire::Tournament {
        self.look(|moment| self.it.view(&self.it.table(), Page { after: None, limit: 100 }, moment))
    }
}

use TournamentFormat::{Arena, Knockout, Swiss};

#[test]
fn each_refusal_has_its_code() {
    let mut class = Class::of(1, Swiss, |_| {});
    assert_eq!(class.host(HostAction::Start), Err(ErrorCode::TooFewEntrants));
    assert_eq!(class.host(HostAction::Pause), Err(ErrorCode::TournamentNotStarted));
    assert_eq!(class.apply(Command::Host(PlayerId(0), HostAction::End)), Err(ErrorCode::NotHost));
    assert_eq!(class.join(1, "PUPIL 0"), Err(ErrorCode::NameTaken));
    assert_eq!(class.join(1, "Gilipollas"), Err(ErrorCode::RudeName));
    let bot = person(-1, "Robot");
    assert_eq!(class.apply(Command::Join(bot, None)), Err(ErrorCode::NoBots));
    let rest = Command::Entrant(PlayerId(1), EntrantAction::Rest);
    assert_eq!(class.apply(rest), Err(ErrorCode::NotEntered));
    class.host(HostAction::Remove(EntrantId(0))).unwrap();
    assert_eq!(class.join(0, "Again"), Err(ErrorCode::Removed));
    class.host(HostAction::End).unwrap();
    assert_eq!(class.join(1, "Ana"), Err(ErrorCode::TournamentFinished));
}

#[test]
fn the_thousand_and_first_is_refused() {
    let mut class = Class::of(1, Arena, |_| {});
    class.it.entrants = vec![class.it.entrants[0].clone(); MAX_ENTRANTS - 1];
    assert_eq!(class.join(1, "Ana"), Ok(()));
    assert_eq!(class.join(2, "Bea"), Err(ErrorCode::TournamentFull));
}

#[test]
fn entering_again_changes_nothing() {
    let mut class = Class::of(2, Swiss, |_| {});
    let before = class.it.clone();
    class.join(1, "Another name").unwrap();
    assert_eq!(class.it, before);
}

#[test]
fn the_host_chooses_how_names_are_given() {
    let class = Class::of(1, Swiss, |asked| asked.names = Some(NamePolicy::Generated));
    assert!(!class.you(0).standing.name.contains("Pupil"));
    let mut class = Class::of(0, Swiss, |asked| asked.names = Some(NamePolicy::Any));
    assert_eq!(class.join(0, "Caca"), Ok(()));

    let mut class = Class::of(1, Swiss, |_| {});
    for (pupil, own) in [(1, "Pupil 0"), (2, "Caca")] {
        class.apply(Command::Join(person(pupil, own), None)).unwrap();
    }
    assert_eq!(class.you(1).standing.name, "Pupil 0 2");
    assert_ne!(class.you(2).standing.name, "Caca");
}

#[test]
fn the_table_tells_lateness_from_byes_and_absences() {
    let mut class = Class::of(8, Swiss, |_| {});
    class.presence.insert(7, Presence::Away);
    class.host(HostAction::Start).unwrap();
    class.join(8, "Latecomer").unwrap();
    assert_eq!(class.live().len(), 3);
    assert_eq!(class.you(7).standing.results, [ResultMark::Absent]);
    assert_eq!(class.you(8).standing.results, [ResultMark::Late]);
    let bye = (0..7).map(|pupil| class.you(pupil)).find(|you| you.waiting == Some(Waiting::Bye));
    let bye = bye.unwrap().standing;
    assert_eq!((bye.results, bye.points.get()), (vec![ResultMark::Bye], 1.0));
    class.finish_all(FIRST_WINS);
    assert_eq!(class.you(8).standing.state, EntrantState::Playing);
}

#[test]
fn a_round_waits_briefly_for_someone_who_is_reconnecting() {
    let mut class = Class::of(4, Swiss, |_| {});
    class.presence.insert(3, Presence::Expected);
    class.host(HostAction::Start).unwrap();
    assert_eq!((class.live().len(), class.it.wake_at(0)), (0, Some(GRACE)));
    class.now = 1000 * GRACE;
    class.apply(Command::Loaded).unwrap();
    assert_eq!(class.live().len(), 0, "a restart does not use the wait up");
    class.wait(GRACE);
    assert_eq!(class.live().len(), 1);
}

#[test]
fn winners_meet_winners_even_if_they_all_started() {
    let mut class = Class::started(16, Swiss, |_| {});
    class.finish_all(FIRST_WINS);
    for game in class.live() {
        let [one, other] = class.seated(game).map(|pupil| class.you(pupil).standing.points);
        assert_eq!(one, other);
    }
}

#[test]
fn ties_are_broken_by_buchholz_then_sonneborn_berger() {
    let mut class = Class::started(4, Swiss, |_| {});
    // 3 beats 2, 2 beats 1 and 0, 3 beats 0, 1 beats 3, and 0 beats 1.
    let beats = [[3, 2], [2, 1], [2, 0], [3, 0], [1, 3], [0, 1]];
    while let Some(&game) = class.live().first() {
        let seat = if beats.contains(&class.seated(game)) { Seat::One } else { Seat::Two };
        class.finish(game, Outcome::Won(seat));
    }
    let line = |it: &wire::Standing| {
        (
            it.entrant,
            [it.points, it.buchholz.unwrap(), it.sonneborn_berger.unwrap()].map(|it| it.get()),
        )
    };
    assert_eq!(
        class.view().standings.iter().map(line).collect::<Vec<_>>(),
        [(3, [2., 4., 3.]), (2, [2., 4., 2.]), (1, [1., 5., 2.]), (0, [1., 5., 1.])]
    );
}

#[test]
fn an_arena_waits_for_its_last_game_and_counts_it() {
    let mut class = Class::started(2, Arena, |asked| asked.minutes = Some(1));
    class.finish_all(Outcome::Draw);
    class.wait(60_000);
    assert_eq!(class.it.status(), TournamentStatus::Running);
    class.finish_all(FIRST_WINS);
    assert_eq!(class.it.status(), TournamentStatus::Finished);
    assert_eq!(class.view().standings[0].points.get(), 1.5);
}

#[test]
fn a_pause_stops_new_games_and_the_arenas_time() {
    let mut class = Class::started(2, Arena, |asked| asked.minutes = Some(1));
    class.wait(20_000);
    class.host(HostAction::Pause).unwrap();
    class.finish_all(FIRST_WINS);
    class.wait(600_000);
    assert_eq!((class.live().len(), class.you(0).waiting), (0, Some(Waiting::Resume)));
    class.host(HostAction::Resume).unwrap();
    assert_eq!((class.live().len(), class.view().ends_in_ms), (1, Some(40_000)));
}

#[test]
fn two_games_have_one_opening_and_each_side_starts_one() {
    let mut class = Class::started(2, Swiss, |asked| {
        (asked.games, asked.start) = (Some(2), Some(cuatro_protocol::Start::Fair));
    });
    let order = |class: &Class| match class.it.room_order(class.due[0]) {
        Some(RoomOrder::Play { players, opening: Some(opening), .. }) => (players, opening),
        other => panic!("{other:?}"),
    };
    let ([one, other], opening) = order(&class);
    class.finish_all(FIRST_WINS);
    assert_eq!(order(&class), ([other, one], opening));
}

#[test]
fn a_no_show_costs_a_second_game_only_if_they_are_away_and_two_in_a_row_rest() {
    let mut class = Class::started(2, Arena, |asked| asked.games = Some(2));
    for (presence, results) in [(Presence::Away, 2), (Presence::Here, 3)] {
        let game = class.live()[0];
        let seat = if class.seated(game)[0] == 0 { Seat::One } else { Seat::Two };
        class.presence.insert(0, presence);
        class.apply(Command::Entrant(PlayerId(0), EntrantAction::Return)).unwrap();
        class.finish(game, Outcome::Absent(seat));
        assert_eq!(class.you(1).standing.results, vec![ResultMark::ForfeitWin; results]);
        class.presence.clear();
        class.wait(0);
    }
    class.finish_all(Outcome::BothAbsent);
    assert_eq!((class.you(0).standing.state, class.live().len()), (EntrantState::Resting, 0));
    class.apply(Command::Entrant(PlayerId(0), EntrantAction::Return)).unwrap();
    assert_eq!(class.live().len(), 1);
}

#[test]
fn a_drawn_decider_goes_to_whoever_did_not_start_it() {
    let mut class = Class::started(2, Knockout, |_| {});
    class.finish_all(Outcome::Draw);
    let [_, second] = class.seated(class.live()[0]);
    class.finish_all(Outcome::Draw);
    assert_eq!(class.it.status(), TournamentStatus::Finished);
    assert_eq!(class.you(second).standing.rank, 1);
}

#[test]
fn a_latecomer_to_a_knockout_takes_a_bye_while_there_is_one() {
    let mut class = Class::started(3, Knockout, |_| {});
    class.join(3, "Latecomer").unwrap();
    assert_eq!(class.live().len(), 2);
    assert_eq!(class.join(4, "Later"), Err(ErrorCode::EntryClosed));
}

#[test]
fn a_correction_changes_who_goes_through_until_they_have() {
    let mut class = Class::started(4, Knockout, |asked| asked.break_s = Some(10));
    let game = class.live()[0];
    let [first, second] = class.seated(game);
    class.finish_all(FIRST_WINS);
    class.host(HostAction::Correct(game, GameOutcome::Draw)).unwrap();
    assert_eq!(class.live().len(), 1, "a decider");
    class.host(HostAction::Correct(game, GameOutcome::SecondWon)).unwrap();
    class.wait(10_000);
    assert!(class.seated(class.live()[0]).contains(&second));
    assert_eq!(class.you(first).standing.state, EntrantState::Out);
    let undo = HostAction::Correct(game, GameOutcome::FirstWon);
    assert_eq!(class.host(undo), Err(ErrorCode::TooLateToCorrect));
}

#[test]
fn deleting_a_player_leaves_the_table_whole_without_the_name() {
    let mut class = Class::started(2, Swiss, |_| {});
    let [winner, _] = class.seated(class.live()[0]);
    class.finish_all(FIRST_WINS);
    class.apply(Command::Forget(PlayerId(winner))).unwrap();
    let top = &class.view().standings[0];
    assert_eq!((&*top.id, &*top.name, top.points.get()), ("", "", 1.0));
    assert!(!serde_json::to_string(&class.it).unwrap().contains(&format!("Pupil {winner}")));
}

#[test]
fn it_starts_at_its_time_or_expires() {
    let mut class = Class::of(2, Swiss, |asked| asked.starts_ms = Some(5000));
    assert_eq!(class.it.wake_date(0), Some(5000));
    class.wait(5000);
    assert_eq!(class.live().len(), 1);

    let mut class = Class::of(1, Swiss, |asked| asked.starts_ms = Some(5000));
    class.wait(5000);
    assert_eq!(class.it.wake_date(5000), Some(5000 + FORGOTTEN_AFTER));
    class.wait(FORGOTTEN_AFTER);
    assert!(class.it.is_deleted());
}

#[test]
fn a_deserted_swiss_ends() {
    let mut class = Class::started(4, Swiss, |_| {});
    class.presence.extend((1..4).map(|pupil| (pupil, Presence::Away)));
    class.finish_all(FIRST_WINS);
    assert_eq!(class.it.status(), TournamentStatus::Running);
    class.wait(DESERTED_AFTER);
    assert_eq!(class.it.status(), TournamentStatus::Finished);
}

#[test]
fn a_knockout_waits_while_all_who_went_through_are_cut_off() {
    let mut class = Class::started(4, Knockout, |_| {});
    class.presence.extend((0..4).map(|pupil| (pupil, Presence::Away)));
    class.finish_all(FIRST_WINS);
    class.wait(5 * 60_000);
    assert_eq!((class.it.round, class.it.is_under_way()), (1, true));
    class.presence.clear();
    class.wait(0);
    assert_eq!((class.it.round, class.live().len()), (2, 1));
}

#[test]
fn a_swiss_that_most_have_not_reached_waits_for_them_but_not_for_ever() {
    for comes in [true, false] {
        let mut class = Class::of(6, Swiss, |_| {});
        class.presence.extend((2..6).map(|pupil| (pupil, Presence::Away)));
        class.host(HostAction::Start).unwrap();
        class.finish_all(FIRST_WINS);
        assert!(class.it.is_under_way());
        class.presence.retain(|_, _| !comes);
        class.wait(LATECOMERS_WAIT);
        assert_eq!(
            (class.it.is_under_way(), class.live().len()),
            (comes, if comes { 3 } else { 0 })
        );
    }
}

#[test]
fn a_newcomer_does_not_inherit_the_number_of_someone_who_left() {
    let mut class = Class::of(1, Swiss, |_| {});
    class.apply(Command::Entrant(PlayerId(0), EntrantAction::Leave)).unwrap();
    class.join(1, "Ana").unwrap();
    assert_eq!(class.host(HostAction::Remove(EntrantId(0))), Err(ErrorCode::NotFound));
}
