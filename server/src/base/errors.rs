//! The words and the HTTP status of each refusal. Clients translate by the code.

use axum::http::StatusCode;
use cuatro_protocol::{ErrorCode, Failure};

pub fn refusal(code: ErrorCode) -> Failure {
    use ErrorCode::*;
    let message = match code {
        RateLimited => "Too much, too fast. Wait a moment and try again.",
        BadMessage => "That message cannot be read.",
        NoIdentity => "This needs a token that the server knows. Get one from POST /api/players.",
        NotSeated => "Only the room's players can do that.",
        SeatTaken => "Both seats are taken. You can watch.",
        WaitingForRival => "The other seat is still free.",
        StaleMove => "That was meant for a board that has changed since.",
        GameOver => "The game is over.",
        GameNotOver => "The game is not over yet.",
        NotYourTurn => "It is not your turn.",
        ColumnFull => "That column is full.",
        Unavailable => "The server cannot reach its store just now. Try again shortly.",
        NoSuchRoom => "No room has that code.",
        RoomClosed => "The host has closed the room.",
        WatchOnly => "This link is for watching only.",
        WrongMode => "That does not apply to this kind of room.",
        NotHost => "Only the host can do that.",
        NotGuest => "Only the invited player can do that.",
        AlreadyStarted => "That is only possible before the room's first disc.",
        OfferOutOfPlace => "That cannot be offered here.",
        NoOffer => "There is no such offer.",
        TooManyOffers => "You have offered that enough.",
        ClaimTooEarly => "Your rival has not been away for long enough.",
        ClaimNotAllowed => "A game without a clock cannot be claimed.",
        TooLarge => "The request's body is too large.",
        BadClock => "A clock has an initial_s from 1 to 10800 and an increment_s from 0 to 180.",
        WrongPairingCode => "No pairing has that code.",
        UsedPairingCode => "That pairing code has been used. Make a new one.",
        ExpiredPairingCode => "That pairing code has expired. Make a new one.",
        NoSuchGame => "No finished game has that id.",
        NotFound => "There is nothing here.",
        ForeignOrigin => "A page of another site cannot make this request.",
        AnalysisOff => "The analysis board is switched off on this server.",
        PositionInPlay => "That position stands in one of your unfinished games.",
        NoSuchPuzzle => "No puzzle has that id.",
        NoPuzzleLeft => "No puzzle of that kind is left for you.",
        NoHints => "Only sparring and practice games have hints.",
        Busy => "The solver is busy. Try again shortly.",
        ServerFull => "The server is full. Try again shortly.",
        NoBots => "That is not for bots.",
        Banned => "This server's owner has banned you. You can still export or delete your data.",
        NoSuchPlayer => "No player has that id.",
        NotOwner => "Only the server's owner can do that. See cuatro admin link.",
        BadOwnerLink => {
            "That link has been used, or has expired. Get another from cuatro admin link."
        }
        BadNotice => "A notice is one line of up to 200 characters.",
        SeatReserved => "That seat is kept for the player who was challenged. You can watch.",
        RatedNeedsClock => "A rated game needs a clock or days_per_move.",
        BadStrength => "A sparring strength is a whole number from 1 to 10.",
        NotYourself => "That needs another player than yourself.",
        Blocked => "One of you has blocked the other.",
        TooManyChallenges => "You have challenged enough. Wait for an answer, or try tomorrow.",
        ChallengeDeclined => "The challenge was declined.",
        ChallengeExpired => "Nobody answered the challenge in time.",
        UnknownCode => "Nothing on this server has that code.",
        NoSuchSeek => "That seek has been taken or withdrawn.",
        BadPushAddress => "This server does not post to that push service.",
        NoSuchTournament => "No tournament has that code.",
        NameTaken => "Another entrant has that name.",
        RudeName => "That name is not allowed here.",
        TournamentFull => "The tournament is full.",
        TournamentFinished => "The tournament is over.",
        TournamentNotStarted => "The tournament has not started.",
        EntryClosed => "The bracket has no free place.",
        TooFewEntrants => "A tournament needs two entrants to start.",
        NotEntered => "You have not entered this tournament.",
        AlreadyEntered => "You have another place in this tournament.",
        Removed => "The host has removed you from this tournament.",
        WrongPlaceCode => "That code is wrong, used or too old. Ask the host for another.",
        TooLateToCorrect => "The bracket has gone on from that result.",
        _ => "That request cannot be read.",
    };
    Failure::new(code, message)
}

pub fn status(code: ErrorCode) -> StatusCode {
    use ErrorCode::*;
    match code {
        NoIdentity => StatusCode::UNAUTHORIZED,
        NotHost | ForeignOrigin | AnalysisOff | PositionInPlay => StatusCode::FORBIDDEN,
        NoSuchRoom | NoSuchGame | NotFound | WrongPairingCode => StatusCode::NOT_FOUND,
        NoSuchPuzzle | NoPuzzleLeft => StatusCode::NOT_FOUND,
        NoHints => StatusCode::FORBIDDEN,
        UsedPairingCode | ExpiredPairingCode => StatusCode::GONE,
        NotSeated | Blocked => StatusCode::FORBIDDEN,
        NoSuchPlayer | UnknownCode => StatusCode::NOT_FOUND,
        TooManyChallenges => StatusCode::TOO_MANY_REQUESTS,
        NotEntered | Removed => StatusCode::FORBIDDEN,
        NoSuchTournament | WrongPlaceCode => StatusCode::NOT_FOUND,
        NameTaken | TooFewEntrants | TournamentFull | TournamentFinished | TournamentNotStarted
        | EntryClosed | AlreadyEntered | TooLateToCorrect => StatusCode::CONFLICT,
        Banned | NotOwner | BadOwnerLink => StatusCode::FORBIDDEN,
        TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        RateLimited => StatusCode::TOO_MANY_REQUESTS,
        Unavailable | Busy | ServerFull => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}
