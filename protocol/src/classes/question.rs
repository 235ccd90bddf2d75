//! One position that the whole class answers.

use crate::{Column, Seat, coach::Hint};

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

record! {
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
