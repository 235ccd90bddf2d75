//! Assignments, and what pupils have done of them.

use super::PositionSolution;
use crate::{Seat, coach::Puzzle};

/// The most tasks in an assignment.
pub const MAX_TASKS: usize = 30;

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

    /// `POST /api/me/assignments/ID/tasks/NUMBER/attempt`, for a teacher's position. Tasks count from 0.
    pub struct PositionVerdict {
        /// Null if the column was wrong.
        pub solution: Option<PositionSolution>,
    }
}
