//! A class: its pupils and their cards, homework, a question for everyone, progress and a league.
//!
//! Routes under `/api/classes/ID` are its teachers'. A pupil reads `/api/me/class` and
//! `/api/me/assignments`. Every position here is on the 7 × 6 board.

use crate::{
    Column, Seat,
    coach::{Hint, Mistake, Puzzle},
    tournament::{Points, TournamentSummary},
};

/// The most pupils in a class.
pub const MAX_PUPILS: usize = 100;
/// The most tasks in an assignment.
pub const MAX_TASKS: usize = 30;

open_set! {
    /// How a pasted list was read.
    pub enum ListLayout {
        /// A pupil a line, with the given name first.
        GivenNameFirst = "given_name_first",
        /// A pupil a line, with the surname first.
        SurnameFirst = "surname_first",
        /// A pupil a line, in the first column of text.
        FirstColumn = "first_column",
        /// Several pupils on a line.
        SeveralOnALine = "several_on_a_line",
    }
}

open_set! {
    /// What a task asks of a pupil.
    pub enum TaskKind {
        /// Solve a puzzle, by the usual routes.
        Puzzle = "puzzle",
        /// Find a right column in the teacher's position.
        Position = "position",
        /// Finish a lesson.
        Lesson = "lesson",
        /// Win a sparring game at this strength or a higher one.
        Win = "win",
    }
}

open_set! {
    /// How far a pupil has come with a task.
    pub enum TaskStatus {
        /// No attempt has ended yet.
        Untried = "untried",
        /// Tried, and not solved yet.
        Failed = "failed",
        /// Solved, at whichever attempt.
        Solved = "solved",
    }
}

open_set! {
    /// How much of a question the class has been shown.
    pub enum QuestionStage {
        /// Pupils are answering.
        Open = "open",
        /// Answers are closed, and the votes are shown.
        Votes = "votes",
        /// The solution is shown too.
        Solution = "solution",
    }
}

open_set! {
    /// Why a pupil may need help.
    pub enum Stuck {
        /// They have failed one task three times or given it up, and have not solved it.
        Task = "task",
        /// An assignment is past its date and unfinished.
        Overdue = "overdue",
        /// They lost their last five games.
        Losing = "losing",
    }
}

open_set! {
    /// Whether a classmate can play now.
    pub enum Availability {
        /// Connected, and in no game with a person.
        Free = "free",
        /// In a game with a person.
        Playing = "playing",
        /// Not connected.
        Away = "away",
    }
}

// The class and its people.
record! {
    /// The body of `POST /api/classes`.
    pub struct NewClass {
        /// Up to 60 characters.
        pub name: String,
    }

    /// The body of `PATCH /api/classes/ID`. What is left out stays as it is.
    pub struct ClassChange {
        /// A new name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// Whether its pupils are kept from strangers.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub fenced: Option<bool>,
    }

    /// A class, in a list or in a pupil's profile. `class` on `/ws/me` says that it has news.
    pub struct ClassSummary {
        /// Its id.
        pub id: String,
        /// Its name.
        pub name: String,
        /// Whether its pupils are kept from strangers.
        pub fenced: bool,
        /// How many pupils it has.
        pub pupils: u32,
        /// How many teachers it has. When the last deletes their data, the class goes too.
        pub teachers: u32,
    }

    /// `GET /api/me/classes`.
    pub struct Classes {
        /// Those that the caller teaches, oldest first.
        pub classes: Vec<ClassSummary>,
    }

    /// `GET /api/classes/ID`.
    pub struct Class {
        /// Its id.
        pub id: String,
        /// Its name.
        pub name: String,
        /// Whether its pupils are kept from strangers.
        pub fenced: bool,
        /// Where pupils type their cards today.
        pub url: String,
        /// False if other devices cannot reach that address.
        pub reachable: bool,
        /// In the order in which they were added.
        pub pupils: Vec<Pupil>,
        /// Its teachers.
        pub teachers: Vec<Classmate>,
        /// Newest first.
        pub assignments: Vec<Assignment>,
    }

    /// A pupil, as their teacher sees them.
    pub struct Pupil {
        /// Their id as a player.
        pub id: String,
        /// Their name in the class.
        pub name: String,
        /// Their card's key, for `POST /api/keys`.
        pub key: String,
    }

    /// A pupil or a teacher, as others in the class see them.
    pub struct Classmate {
        /// Their id as a player, by which they can be challenged.
        pub id: String,
        /// Their name.
        pub name: String,
        /// Whether they teach the class.
        pub teacher: bool,
        /// Whether they can play now.
        pub availability: Availability,
    }

    /// `GET /api/me/classmates`.
    pub struct Classmates {
        /// Everyone else in the pupil's class, apart from those behind a block.
        pub classmates: Vec<Classmate>,
    }

    /// The body of `POST /api/classes/ID/pupils` and of its preview. Give `text` or `names`.
    pub struct PupilList {
        /// A list as it was pasted. One that can be read in two ways is `ambiguous_list`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub text: Option<String>,
        /// The names exactly, such as those of one reading in the preview.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub names: Option<Vec<String>>,
    }

    /// `POST /api/classes/ID/pupils/preview`, which changes nothing.
    pub struct ListPreview {
        /// Each way to read the list. With more than one, the teacher must choose.
        pub readings: Vec<ListReading>,
    }

    /// One way to read a pasted list.
    pub struct ListReading {
        /// How its lines were read.
        pub layout: ListLayout,
        /// The pupils that it would add.
        pub pupils: Vec<ListedPupil>,
        /// The lines that are left out, such as a title or a header.
        pub skipped: Vec<String>,
    }

    /// A pupil of a pasted list.
    pub struct ListedPupil {
        /// The name that they would have.
        pub name: String,
        /// The line that it came from.
        pub line: String,
        /// The whole name was over 20 characters.
        pub shortened: bool,
        /// It has a number, since another pupil has the same name.
        pub numbered: bool,
    }

    /// `POST /api/classes/ID/pupils`.
    pub struct AddedPupils {
        /// The new pupils.
        pub pupils: Vec<Pupil>,
        /// The lines that were left out.
        pub skipped: Vec<String>,
    }

    /// The body of `PATCH /api/classes/ID/pupils/ID`.
    pub struct PupilName {
        /// The new name.
        pub name: String,
    }

    /// A card to print.
    pub struct Card {
        /// Whose it is.
        #[serde(flatten)]
        pub pupil: Pupil,
        /// The QR code of a link that signs in with it, as an SVG document.
        pub qr_svg: String,
    }

    /// `GET /api/classes/ID/cards`.
    pub struct Cards {
        /// One for each pupil.
        pub cards: Vec<Card>,
    }

    /// `POST /api/classes/ID/invitation`. It works once, for a week, and replaces the one before.
    pub struct TeacherInvitation {
        /// The link for the other teacher. Its fragment is the secret.
        pub url: String,
    }

    /// The body of `POST /api/me/classes`, which makes the caller a teacher of that class.
    pub struct InvitationSecret {
        /// The fragment of the invitation's link.
        pub secret: String,
    }

    /// `GET /api/me/class`: what a pupil's class is doing now.
    pub struct ClassNow {
        /// The question before the class.
        pub question: Option<PupilQuestion>,
        /// Its unfinished tournaments, newest first.
        pub tournaments: Vec<TournamentSummary>,
    }
}

// Homework.
record! {
    /// The body of `POST /api/classes/ID/assignments`: 1 to 30 tasks, in the order of these fields.
    pub struct NewAssignment {
        /// Up to 60 characters.
        pub title: String,
        /// Puzzles' ids.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub puzzles: Vec<String>,
        /// The teacher's own positions, in any notation. Each must have a right and a wrong column.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub positions: Vec<String>,
        /// Lessons' ids.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub lessons: Vec<String>,
        /// A sparring strength to beat, from 1 to 10.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub strength: Option<u32>,
        /// When it is due. Later work still counts, and is marked late.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub due_ms: Option<u64>,
    }

    /// Some tasks, set for the whole class.
    pub struct Assignment {
        /// Its id.
        pub id: String,
        /// Its title.
        pub title: String,
        /// When it was set. Puzzles and games count from then on.
        pub set_ms: u64,
        /// When it is due.
        pub due_ms: Option<u64>,
        /// The ids of the puzzles among its tasks.
        pub puzzles: Vec<String>,
        /// Every task.
        pub tasks: Vec<HomeworkTask>,
    }

    /// One task of an assignment.
    pub struct HomeworkTask {
        /// What it asks.
        pub kind: TaskKind,
        /// A puzzle's or a lesson's id.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub id: Option<String>,
        /// A puzzle's or the teacher's position.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub moves: Option<String>,
        /// Who played that position's first disc.
        #[serde(default)]
        pub starter: Seat,
        /// The strength to beat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub strength: Option<u32>,
    }

    /// What one pupil has done of one task.
    pub struct TaskResult {
        /// How far they have come.
        pub status: TaskStatus,
        /// The different lines that failed, from the task's position, oldest first.
        pub wrong: Vec<String>,
        /// They took a hint before solving it. In a game, playing on after an undo of its end counts too.
        pub hinted: bool,
        /// They looked at the solution before solving it.
        pub shown: bool,
        /// They solved it after its date.
        pub late: bool,
        /// For a win: the game that won, or else the latest try.
        pub game: Option<String>,
    }

    /// `GET /api/classes/ID/assignments/ID`.
    pub struct HomeworkGrid {
        /// The assignment.
        #[serde(flatten)]
        pub assignment: Assignment,
        /// One for each pupil.
        pub rows: Vec<HomeworkRow>,
    }

    /// One pupil's work on an assignment.
    pub struct HomeworkRow {
        /// The pupil's id.
        pub pupil: String,
        /// The pupil's name.
        pub name: String,
        /// One for each task.
        pub cells: Vec<TaskResult>,
    }

    /// An assignment, with the caller's own work.
    pub struct OwnAssignment {
        /// The assignment.
        #[serde(flatten)]
        pub assignment: Assignment,
        /// One for each task.
        pub cells: Vec<TaskResult>,
    }

    /// `GET /api/me/assignments`.
    pub struct OwnAssignments {
        /// Newest first. Empty for someone who is no pupil.
        pub assignments: Vec<OwnAssignment>,
    }

    /// `GET /api/classes/ID/puzzles?theme=missed_block&level=1&count=5`. Levels are 1 to 4.
    pub struct PuzzleChoice {
        /// Drawn at random, easiest first.
        pub puzzles: Vec<Puzzle>,
    }

    /// A pupil's answer to a question, or to a teacher's position.
    pub struct ChosenColumn {
        /// The column.
        pub column: Column,
        /// The id of the question that they saw. If another has replaced it, they are refused.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub question: Option<String>,
    }

    /// What the solver has proved of a position.
    pub struct PositionSolution {
        /// The right columns.
        pub columns: Vec<Column>,
        /// The best of them, with the coach's reason.
        pub reason: Hint,
    }

    /// `POST /api/me/assignments/ID/tasks/NUMBER/attempt`, for a teacher's position. Tasks count from 0.
    pub struct PositionVerdict {
        /// Null if the column was wrong.
        pub solution: Option<PositionSolution>,
    }
}

// Ask the class.
record! {
    /// The body of `POST /api/classes/ID/question`, which replaces the question before it.
    pub struct NewQuestion {
        /// An unfinished position, in any notation.
        pub moves: String,
        /// Who played the first disc.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub starter: Option<Seat>,
    }

    /// The body of `PATCH /api/classes/ID/question`.
    pub struct QuestionChange {
        /// What to show.
        pub stage: QuestionStage,
    }

    /// `GET /api/classes/ID/question`, which is 204 while there is none. No route says who gave which answer.
    pub struct Question {
        /// Its id.
        pub id: String,
        /// The position.
        pub moves: String,
        /// Who played the first disc.
        pub starter: Seat,
        /// How much of it the class has been shown.
        pub stage: QuestionStage,
        /// The votes for each column, from the left.
        pub counts: Vec<u32>,
        /// The proved answer.
        pub solution: PositionSolution,
    }

    /// A question, as a pupil sees it.
    pub struct PupilQuestion {
        /// Its id.
        pub id: String,
        /// The position.
        pub moves: String,
        /// Who played the first disc.
        pub starter: Seat,
        /// How much of it the class has been shown.
        pub stage: QuestionStage,
        /// Their own answer.
        pub column: Option<Column>,
        /// Null until the teacher shows it.
        pub solution: Option<PositionSolution>,
    }
}

// Progress and the league. Both take `from_ms` and `to_ms`, as the reports do.
record! {
    /// `GET /api/classes/ID/progress`.
    pub struct ClassProgress {
        /// One for each pupil.
        pub rows: Vec<PupilProgress>,
        /// The mistake that the class makes most.
        pub mistake: Option<Mistake>,
        /// How many of these games the server has yet to review.
        pub unreviewed: u32,
    }

    /// What one pupil did in a period.
    pub struct PupilProgress {
        /// The pupil's id.
        pub pupil: String,
        /// The pupil's name.
        pub name: String,
        /// Finished games against people or the machine.
        pub games: u32,
        /// How many of them they won.
        pub wins: u32,
        /// How many were drawn.
        pub draws: u32,
        /// Puzzles solved for the first time. A copied solution does not count.
        pub puzzles: u32,
        /// Lessons finished.
        pub lessons: u32,
        /// The mean of their reviewed games, from 0 to 100.
        pub accuracy: Option<u32>,
        /// The mistake that they make most.
        pub mistake: Option<Mistake>,
        /// Why they may need help.
        pub stuck: Vec<Stuck>,
    }

    /// `GET /api/classes/ID/league`, which the class's pupils may read too.
    pub struct League {
        /// The class's tournaments, oldest first.
        pub tournaments: Vec<TournamentSummary>,
        /// Best first.
        pub rows: Vec<LeagueRow>,
    }

    /// One pupil's line in the league.
    pub struct LeagueRow {
        /// The pupil's id.
        pub pupil: String,
        /// The pupil's name.
        pub name: String,
        /// From 1. Equal totals share a rank.
        pub rank: u32,
        /// The sum of their points.
        pub points: Points,
        /// Their points in each tournament, or null if they did not enter it.
        pub by_tournament: Vec<Option<Points>>,
    }
}
