//! Every HTTP route under `/api/`, with its body and its answer.
//!
//! The page's calls are type-checked against this table, and a test compares it with the server's
//! router. A type named here is in the generated schema and TypeScript without being listed again.

/// A line is `METHOD "path" (Body) => Answer;`. A route with no answer named gives 204 or a file.
macro_rules! routes {
    ($($method:ident $path:literal $(($body:ty))? $(=> $($answer:ty)|+)?;)+) => {
        /// Each route's method, and its path under `/api/`.
        pub const ROUTES: &[(&str, &str)] = &[$((stringify!($method), $path)),+];

        #[cfg(test)]
        pub(crate) fn describe(all: &mut crate::generate::Generated) {
            use crate::{admin::*, api::*, bots::*, classes::*, coach::*, keys::*, rivals::*, tournament::*, training::*};
            $(
                let body = [$(all.used_by::<$body>($path))?];
                let answers = [$($(all.used_by::<$answer>($path)),+)?];
                all.route(stringify!($method), $path, &body, &answers);
            )+
        }
    };
}

routes! {
    GET "server" => ServerInfo;
    POST "codes" (TypedCode) => FoundCode;

    POST "players" (NewPlayer) => Identity;
    GET "me" => Me;
    PATCH "me" (ProfileChange) => Me;
    DELETE "me";
    GET "me/export" => Export;
    GET "me/devices" => Devices;
    DELETE "me/devices/{id}";
    POST "me/pairing" => Pairing;
    POST "pairing" (PairingCode) => Identity;
    POST "pairing/preview" (PairingCode) => PairingPreview;
    POST "me/key" (NewKey) => IssuedKey;
    PUT "me/key/saved" (SavedKey);
    POST "keys" (SignIn) => Identity;
    DELETE "me/session";
    GET "browser" => Browser;
    PATCH "browser" (BrowserChange);

    GET "rooms" => LiveRooms;
    POST "rooms" (NewRoom) => RoomLink;
    DELETE "rooms/{code}";
    POST "rooms/{code}/code" => RoomLink;
    GET "rooms/{code}/qr";
    PUT "me/boards" (BotBoards);
    GET "me/rooms" => MyRooms;
    GET "me/games" => MyGames;
    GET "me/games.txt";
    GET "games/{id}" => FinishedGame;
    GET "leaderboards/{level}" => Leaderboard;

    GET "games/{id}/review" => Review | ReviewProgress;
    GET "analysis" => Analysis;
    GET "analysis/review" => Review | ReviewProgress;
    POST "positions" (PastedText) => Reading;
    GET "threats" => Threats;
    GET "rooms/{code}/hint" => Hint;
    GET "me/progress" => Progress;
    GET "me/lessons" => Lessons;
    POST "me/lessons" (Lessons) => Lessons;

    GET "me/trainer" => TrainerMap;
    POST "trainer/move" (DrillMove) => DrillResult;
    GET "me/studies" => Studies;
    POST "studies" (StudyContent) => Study;
    GET "studies/{id}" => Study;
    PUT "studies/{id}" (StudyContent) => Study;
    DELETE "studies/{id}";

    GET "me/puzzles" => PuzzleRecord;
    GET "puzzles/next" => Puzzle;
    GET "puzzles/daily" => Puzzle;
    GET "puzzles/mine" => Puzzle;
    GET "puzzles/{id}" => Puzzle;
    POST "puzzles/{id}/attempt" (Attempt) => AttemptResult;
    POST "puzzles/{id}/hint" (Attempt) => PuzzleHint;
    POST "puzzles/{id}/solution" => PuzzleSolution;

    GET "me/inbox" => Inbox;
    DELETE "me/inbox/{code}";
    GET "me/rivals" => Rivals;
    GET "me/rivals/{id}" => Rival;
    GET "me/blocks" => Blocks;
    PUT "me/blocks/{id}";
    DELETE "me/blocks/{id}";
    GET "me/ratings" => RatingHistory;
    GET "ratings" => RatingBoard;
    GET "games/{id}/ratings" => GameRatings;
    GET "push" => PushKey;
    PUT "me/push" (PushSubscription);
    DELETE "me/push";
    GET "bots" => Bots;
    GET "bots/{id}" => BotStatus;

    GET "tournaments" => Tournaments;
    POST "tournaments" (NewTournament) => TournamentLink;
    GET "me/tournaments" => Tournaments;
    GET "tournaments/{code}" => Tournament;
    DELETE "tournaments/{code}";
    GET "tournaments/{code}/games" => TournamentGames;
    GET "tournaments/{code}/qr";
    GET "tournaments/{code}/results.csv";
    GET "tournaments/{code}/results.xlsx";
    POST "tournaments/{code}/join" (EntrantName) => Tournament;
    POST "tournaments/{code}/claim" (PlaceClaim) => Tournament;
    POST "tournaments/{code}/rest" => Tournament;
    POST "tournaments/{code}/return" => Tournament;
    POST "tournaments/{code}/leave" => Tournament;
    POST "tournaments/{code}/start" => Tournament;
    POST "tournaments/{code}/pause" => Tournament;
    POST "tournaments/{code}/resume" => Tournament;
    POST "tournaments/{code}/finish" => Tournament;
    DELETE "tournaments/{code}/finish" => Tournament;
    POST "tournaments/{code}/end" => Tournament;
    PATCH "tournaments/{code}/entrants/{number}" (EntrantName) => Tournament;
    DELETE "tournaments/{code}/entrants/{number}" => Tournament;
    POST "tournaments/{code}/entrants/{number}/transfer" => PlaceCode;
    PUT "tournaments/{code}/games/{number}" (Correction) => Tournament;

    POST "classes" (NewClass) => ClassSummary;
    GET "me/classes" => Classes;
    POST "me/classes" (InvitationSecret) => ClassSummary;
    GET "classes/{id}" => Class;
    PATCH "classes/{id}" (ClassChange) => ClassSummary;
    DELETE "classes/{id}";
    GET "classes/{id}/qr";
    POST "classes/{id}/invitation" => TeacherInvitation;
    DELETE "classes/{id}/teachers/{teacher}";
    POST "classes/{id}/pupils" (PupilList) => AddedPupils;
    POST "classes/{id}/pupils/preview" (PupilList) => ListPreview;
    PATCH "classes/{id}/pupils/{pupil}" (PupilName);
    DELETE "classes/{id}/pupils/{pupil}";
    POST "classes/{id}/pupils/{pupil}/card" => IssuedKey;
    POST "classes/{id}/pupils/{pupil}/release" => IssuedKey;
    GET "classes/{id}/cards" => Cards;
    GET "classes/{id}/puzzles" => PuzzleChoice;
    POST "classes/{id}/assignments" (NewAssignment) => Assignment;
    GET "classes/{id}/assignments/{assignment}" => HomeworkGrid;
    DELETE "classes/{id}/assignments/{assignment}";
    GET "classes/{id}/question" => Question;
    POST "classes/{id}/question" (NewQuestion) => Question;
    PATCH "classes/{id}/question" (QuestionChange) => Question;
    DELETE "classes/{id}/question";
    POST "classes/{id}/question/answer" (ChosenColumn) => PupilQuestion;
    GET "classes/{id}/progress" => ClassProgress;
    GET "classes/{id}/league" => League;
    GET "classes/{id}/report.xlsx";
    GET "classes/{id}/report.csv";
    GET "me/class" => ClassNow;
    GET "me/classmates" => Classmates;
    GET "me/assignments" => OwnAssignments;
    POST "me/assignments/{assignment}/tasks/{number}/attempt" (ChosenColumn) => PositionVerdict;

    POST "reports" (Report);
    GET "notice" => crate::me::Notice;
    POST "admin/link" (OwnerLink);
    DELETE "admin/session";
    GET "admin/overview" => Overview;
    GET "admin/players" => FoundPlayers;
    POST "admin/acts" (OwnerAct) => ActResult;
    POST "admin/keys" (KeyRequest) => IssuedKey;
    GET "admin/backup";
    POST "admin/stop";
}
