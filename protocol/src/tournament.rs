//! Tournaments: the bodies under `/api/tournaments`, and the WebSocket `/ws/t/CODE`.
//!
//! To play in one: join it, hold its socket, and whenever [`You::room`] names a room that you are
//! not in, play the game at `/ws/ROOM`. Each game has a room of its own.

use std::{fmt, ops::RangeInclusive};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Clock, Code, Failure, Start};

/// The most entrants that a tournament takes.
pub const MAX_ENTRANTS: usize = 1000;

/// The longest name of a tournament, in characters as a reader counts them.
pub const MAX_TITLE_CHARS: usize = 60;

open_set! {
    /// How a tournament pairs its entrants.
    pub enum TournamentFormat {
        /// For a set time, whoever is free is paired at once.
        Arena = "arena",
        /// Rounds between entrants with like scores. With few entrants, a round robin.
        Swiss = "swiss",
        /// A bracket: whoever loses a pairing is out.
        Knockout = "knockout",
    }
}

open_set! {
    /// Where a tournament stands.
    pub enum TournamentStatus {
        /// It has not started.
        Open = "open",
        /// It is being played.
        Running = "running",
        /// Games under way go on, and no new one starts.
        Paused = "paused",
        /// It is over.
        Finished = "finished",
    }
}

open_set! {
    /// Why a tournament is over.
    pub enum TournamentEnding {
        /// It was played to its end.
        Completed = "completed",
        /// Its host ended it early.
        EndedByHost = "ended_by_host",
        /// The server's owner ended it.
        ClosedByOwner = "closed_by_owner",
        /// Too few were left to go on, or nothing happened in it for 14 days.
        Abandoned = "abandoned",
    }
}

open_set! {
    /// Why an entrant is out of a knockout.
    pub enum Elimination {
        /// They lost a pairing.
        Lost = "lost",
        /// They started a decider that was drawn.
        DrawnDecider = "drawn_decider",
        /// They forfeited.
        Forfeit = "forfeit",
        /// The bracket was drawn without them, and has no free place.
        NoPlace = "no_place",
    }
}

open_set! {
    /// Which names a tournament's entrants may have.
    pub enum NamePolicy {
        /// Their own choice, unless it is rude in Spanish or English.
        Filtered = "filtered",
        /// Their own choice.
        Any = "any",
        /// The server names them.
        Generated = "generated",
    }
}

open_set! {
    /// How a tournament's game ended. The first player is the one who started.
    pub enum GameOutcome {
        /// The first player won.
        FirstWon = "first_won",
        /// The second player won.
        SecondWon = "second_won",
        /// Half a point each.
        Draw = "draw",
        /// The first player forfeited.
        FirstAbsent = "first_absent",
        /// The second player forfeited.
        SecondAbsent = "second_absent",
        /// Both forfeited.
        BothAbsent = "both_absent",
        /// It was called off, and counts for nobody.
        Void = "void",
    }
}

open_set! {
    /// One of an entrant's results.
    pub enum ResultMark {
        /// A game won: 1 point.
        Win = "win",
        /// A game drawn: half a point.
        Draw = "draw",
        /// A game lost.
        Loss = "loss",
        /// The rival forfeited: 1 point.
        ForfeitWin = "forfeit_win",
        /// The entrant forfeited.
        ForfeitLoss = "forfeit_loss",
        /// A round without a rival. In a Swiss it scores as a pairing won, once.
        Bye = "bye",
        /// A round without a rival after the entrant's one bye: no points.
        Unpaired = "unpaired",
        /// A round missed by being away, resting or gone: no points.
        Absent = "absent",
        /// A round played before the entrant came: no points.
        Late = "late",
    }
}

open_set! {
    /// What an entrant is doing.
    pub enum EntrantState {
        /// Here, and can be paired.
        Present = "present",
        /// Not connected, so not paired.
        Away = "away",
        /// In a pairing.
        Playing = "playing",
        /// Taking a pause, by choice or after two no-shows in a row.
        Resting = "resting",
        /// Knocked out, or not in the bracket.
        Out = "out",
        /// Has left, and may enter again.
        Left = "left",
        /// Removed by the host. Only the entrant is told.
        Removed = "removed",
    }
}

open_set! {
    /// What an entrant is waiting for.
    pub enum Waiting {
        /// The tournament's start.
        Start = "start",
        /// Their game's room, which is being made.
        Room = "room",
        /// A free rival.
        Rival = "rival",
        /// The round's other games.
        OtherGames = "other_games",
        /// The same, with the bye.
        Bye = "bye",
        /// The end of the break between rounds.
        NextRound = "next_round",
        /// The end of the host's pause.
        Resume = "resume",
        /// The tournament's last games.
        End = "end",
    }
}

/// A score, in steps of a quarter. On the wire it is a plain number, such as `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(u32);

impl Points {
    /// So many half points.
    pub const fn from_halves(halves: u32) -> Self {
        Self(halves.saturating_mul(2))
    }

    /// So many quarter points.
    pub const fn from_quarters(quarters: u32) -> Self {
        Self(quarters)
    }

    /// The score as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 4.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.get())
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        f64::deserialize(deserializer).map(|points| Self((points * 4.0).round() as u32))
    }
}

described_as!(Points, "number", { "type": "number", "minimum": 0, "multipleOf": 0.25 });

// Requests.
record! {
    /// The body of `POST /api/tournaments`.
    pub struct NewTournament {
        /// Its title, of at most 60 characters.
        pub name: String,
        /// How it pairs.
        pub format: TournamentFormat,
        /// Every game's clock, or null for none. It cannot be left out.
        pub clock: Option<Clock>,
        /// For `swiss`: 1 to 20, and 5 if left out. Fewer are played once everyone has met.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub rounds: Option<u32>,
        /// For `arena`: 1 to 180, and 15 if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub minutes: Option<u32>,
        /// Games a pairing: 1, the default, or 2, of which each side starts one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub games: Option<u32>,
        /// What games begin from; `empty` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub start: Option<Start>,
        /// Seconds between rounds, 0 to 600, and 15 if left out. In an arena: between an
        /// entrant's pairings, and 0 if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub break_s: Option<u32>,
        /// When it starts by itself, within 30 days. Left out, the host starts it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub starts_ms: Option<u64>,
        /// Whether `GET /api/tournaments` shows it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub listed: bool,
        /// Which names entrants may have; `filtered` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub names: Option<NamePolicy>,
        /// Whether players who are marked as bots may enter.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub bots: bool,
        /// The id of a class that the host teaches. Only it can enter, under the names of its roster.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub class: Option<String>,
        /// Every game's board; `7x6` if left out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board: Option<crate::BoardName>,
    }

    /// The body of `POST /api/tournaments/CODE/join`, and of the host's renaming.
    pub struct EntrantName {
        /// Left out on joining, it is the player's own, with a number if that is taken.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
    }

    /// The body of `PUT /api/tournaments/CODE/games/NUMBER`: the host's correction.
    pub struct Correction {
        /// Any outcome. In a knockout, a game that is made `void` is played again.
        pub outcome: GameOutcome,
    }

    /// The body of `POST /api/tournaments/CODE/claim`.
    pub struct PlaceClaim {
        /// The host's one-use code, as it was typed.
        pub code: String,
        /// Needed if the caller has another place that has been paired and can still play. That
        /// place forfeits a game under way, keeps its points, and can be passed on in its turn.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub set_aside: bool,
    }
}

// Answers.
record! {
    /// The way into a tournament.
    pub struct TournamentLink {
        /// For `/ws/t/CODE`, and to read aloud.
        pub code: Code,
        /// The entrants' page, as another device reaches it.
        pub url: String,
    }

    /// `GET /api/tournaments/CODE`, and the answer to every action on a tournament.
    pub struct Tournament {
        /// Its code.
        pub code: Code,
        /// The entrants' page, as another device reaches it.
        pub url: String,
        /// False where the server listens on loopback alone: other devices cannot enter.
        pub reachable: bool,
        /// Its title.
        pub name: String,
        /// Rises with every stored change. Drop a message whose `seq` is below the one you hold.
        pub seq: u64,
        /// Where it stands.
        pub status: TournamentStatus,
        /// Whether the host has asked it to end once the pairings under way have.
        #[serde(default)]
        pub finishing: bool,
        /// Null until it has finished.
        #[serde(default)]
        pub ending: Option<TournamentEnding>,
        /// The `entrant` who won it. Null until it has finished, and if that left no winner.
        #[serde(default)]
        pub winner: Option<u32>,
        /// What the host chose.
        pub settings: TournamentSettings,
        /// The round under way or last played, from 1; 0 before the first, and in an arena.
        pub round: u32,
        /// How many rounds there will be, with the entrants that it has; null in an arena.
        pub rounds: Option<u32>,
        /// Milliseconds until it starts by itself, or until the next round; null if not known.
        pub next_in_ms: Option<u64>,
        /// Milliseconds left in an arena. They run down only while it is `running`.
        pub ends_in_ms: Option<u64>,
        /// Whether a newcomer can still enter.
        pub can_enter: bool,
        /// How many are in the standings.
        pub entrants: u32,
        /// How many pairings are under way.
        pub playing: u32,
        /// A page of the standings: `?limit=` and `?after=`, on the socket too.
        pub standings: Vec<Standing>,
        /// Null on the last page.
        pub next: Option<String>,
        /// Up to 12 games under way, the best ranked first.
        pub boards: Vec<TournamentGame>,
        /// A knockout's rounds of 16 pairings or fewer, those to come included.
        pub bracket: Vec<BracketRound>,
        /// Null unless the caller has entered.
        pub you: Option<You>,
        /// Whether `you` is null because the caller's place has passed to another player.
        #[serde(default)]
        pub passed_on: bool,
        /// An id for reporting its title. Empty if its host has deleted their data.
        #[serde(default)]
        pub title_id: String,
        /// Whether the caller is the host.
        pub host: bool,
    }

    /// What differs from the last message. A field that is not here has not changed.
    pub struct TournamentChanges {
        /// As in [`Tournament`].
        pub seq: u64,
        /// As in [`Tournament`].
        pub next_in_ms: Option<u64>,
        /// As in [`Tournament`].
        pub ends_in_ms: Option<u64>,
        /// As in [`Tournament`].
        pub entrants: u32,
        /// As in [`Tournament`].
        pub playing: u32,
        /// The lines that are new, or have changed in more than their rank.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub standings: Vec<Standing>,
        /// The `entrant` of each line of the page, best first. Ranks count up from the first line's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub order: Option<Vec<u32>>,
        /// The boards that are new, or have changed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub boards: Vec<TournamentGame>,
        /// The `number` of each board, in order.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub board_order: Option<Vec<u32>>,
        /// The caller's own place.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub you: Option<You>,
    }

    /// A tournament's settings, with the defaults filled in.
    #[derive(Copy)]
    pub struct TournamentSettings {
        /// How it pairs.
        pub format: TournamentFormat,
        /// Every game's clock. With none, nobody loses on time or by missing a first move.
        pub clock: Option<Clock>,
        /// The most rounds of a Swiss.
        pub rounds: Option<u32>,
        /// The length of an arena.
        pub minutes: Option<u32>,
        /// Games a pairing.
        pub games: u32,
        /// What games begin from.
        pub start: Start,
        /// Seconds between rounds.
        pub break_s: u32,
        /// When it starts by itself.
        pub starts_ms: Option<u64>,
        /// Whether it is on the public list.
        pub listed: bool,
        /// Which names entrants may have.
        pub names: NamePolicy,
        /// Whether bots may enter.
        pub bots: bool,
        /// The board.
        #[serde(default)]
        pub board: crate::Board,
    }

    /// A line of the standings.
    pub struct Standing {
        /// An id for blocking or reporting them, which belongs to this tournament. On the caller's own
        /// line it is their player's id. Empty for someone who has deleted their data.
        pub id: String,
        /// Names the place within this tournament, whoever holds it.
        pub entrant: u32,
        /// Their name in this tournament. Empty for someone who has deleted their data.
        pub name: String,
        /// Whether they are a program.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub bot: bool,
        /// The place, from 1. No two share one, unless they are `tied`.
        pub rank: u32,
        /// The tournament ended before it could separate them from others, who share this rank.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub tied: bool,
        /// 1 for each game won, and a half for each drawn.
        pub points: Points,
        /// In a Swiss, the first tie-break: the points of every rival together.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub buchholz: Option<Points>,
        /// In a Swiss, the second: each rival's points, times the points taken from that rival.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub sonneborn_berger: Option<Points>,
        /// Their results in order. In an arena, the last 10.
        pub results: Vec<ResultMark>,
        /// What they are doing.
        pub state: EntrantState,
        /// They are `playing`, but are not connected.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub offline: bool,
    }

    /// The caller's own place.
    pub struct You {
        /// Their line of the standings. Its `rank` is 0 if they are not in them.
        #[serde(flatten)]
        pub standing: Standing,
        /// The room of their game under way.
        pub room: Option<Code>,
        /// Which game of the pairing that is, from 1. One past `games` is a knockout's decider.
        pub leg: Option<u32>,
        /// What they are waiting for; null while they play, and when nothing more is coming.
        pub waiting: Option<Waiting>,
        /// Why they are out of a knockout.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub out: Option<Elimination>,
    }

    /// Who holds one side of a game or of a bracket's pairing.
    pub struct Contestant {
        /// As in the standings.
        pub entrant: u32,
        /// Empty for someone who was removed or has deleted their data.
        pub name: String,
        /// Whether a program plays for them.
        pub bot: bool,
    }

    /// One of a tournament's games.
    pub struct TournamentGame {
        /// Names it within the tournament.
        pub number: u32,
        /// Its round; 0 in an arena.
        pub round: u32,
        /// The first, who starts and sits in seat 1, and the second.
        pub players: [Contestant; 2],
        /// Its room, while it is under way.
        pub room: Option<Code>,
        /// The finished game's id, for `/api/games/ID` and its review. Null if none was played.
        pub id: Option<String>,
        /// Null while it is under way.
        pub outcome: Option<GameOutcome>,
        /// Whether the host set the outcome.
        pub corrected: bool,
        /// The outcome that the host replaced. Setting it again undoes the correction.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub original: Option<GameOutcome>,
    }

    /// `GET /api/tournaments/CODE/games`, newest first. `?entrant=` gives one entrant's.
    pub struct TournamentGames {
        /// This page's games.
        pub games: Vec<TournamentGame>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A column of a knockout's bracket.
    pub struct BracketRound {
        /// The round, from 1.
        pub round: u32,
        /// From the top. The winners of each two meet in the next round.
        pub pairings: Vec<BracketPairing>,
    }

    /// A pairing of a knockout's bracket.
    pub struct BracketPairing {
        /// Null for a bye, and where it is not known yet.
        pub players: [Option<Contestant>; 2],
        /// What each has scored in it.
        pub points: [Points; 2],
        /// The `entrant` who goes through.
        pub winner: Option<u32>,
    }

    /// `POST /api/tournaments/CODE/entrants/ENTRANT/transfer`: a one-use code for that place.
    pub struct PlaceCode {
        /// To type on the other device.
        pub code: Code,
        /// Or to open there. The code is in the fragment, which browsers do not send.
        pub url: String,
        /// That link's QR code, as an SVG document.
        pub qr_svg: String,
        /// How long the code lasts.
        pub expires_in_s: u32,
    }

    /// `GET /api/tournaments`: listed ones that have not finished. `GET /api/me/tournaments`:
    /// those that the caller hosts or has entered. Newest first.
    pub struct Tournaments {
        /// This page's tournaments.
        pub tournaments: Vec<TournamentSummary>,
        /// Null on the last page.
        pub next: Option<String>,
    }

    /// A tournament on a list, or in a player's export.
    pub struct TournamentSummary {
        /// Its code.
        pub code: Code,
        /// Its title.
        pub name: String,
        /// Where it stands.
        pub status: TournamentStatus,
        /// What the host chose.
        pub settings: TournamentSettings,
        /// When it was made.
        pub created_ms: u64,
        /// How many are in the standings.
        pub entrants: u32,
        /// Whether the caller is the host.
        pub host: bool,
        /// The caller's line of the standings.
        pub you: Option<Standing>,
    }
}

messages! {
    /// What a client sends to a tournament. Every action is an HTTP route.
    pub enum TournamentRequest {
        /// Asks for a `pong`.
        Ping,
    }
}

messages! {
    /// What a tournament sends.
    pub enum TournamentMessage {
        /// The whole of it: at once, and after each change.
        Tournament(Box<Tournament>),
        /// In place of most of those, on a socket that was opened with `?changes=true`.
        Changes(Box<TournamentChanges>),
        /// A refusal.
        Error(Failure),
        /// The answer to `ping`.
        Pong,
    }
}

impl NewTournament {
    /// The rounds that a Swiss may have.
    pub const ROUNDS: RangeInclusive<u32> = 1..=20;
    /// The minutes that an arena may last.
    pub const MINUTES: RangeInclusive<u32> = 1..=180;
    /// The games that a pairing may have.
    pub const GAMES: RangeInclusive<u32> = 1..=2;
    /// The seconds that a break may last.
    pub const BREAK_S: RangeInclusive<u32> = 0..=600;

    /// A tournament with every other setting at its default.
    pub fn new(name: impl Into<String>, format: TournamentFormat, clock: Clock) -> Self {
        Self { name: name.into(), format, clock: Some(clock), ..Self::default() }
    }
}

impl EntrantName {
    /// This name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()) }
    }
}
