//! Refusals, the same on sockets and over HTTP.

use std::fmt;

use crate::{Cause, Ref};

open_set! {
    /// Why a message or request was refused.
    pub enum ErrorCode {
        /// Too many messages or requests; wait and try again.
        RateLimited = "rate_limited",
        /// A socket message that cannot be read.
        BadMessage = "bad_message",
        /// This needs a token that the server knows.
        NoIdentity = "no_identity",
        /// Only the room's players may do that.
        NotSeated = "not_seated",
        /// Both seats are taken.
        SeatTaken = "seat_taken",
        /// A seat is still free.
        WaitingForRival = "waiting_for_rival",
        /// The message was meant for another game or another board.
        StaleMove = "stale_move",
        /// The game has ended.
        GameOver = "game_over",
        /// The game has not ended.
        GameNotOver = "game_not_over",
        /// It is the rival's turn.
        NotYourTurn = "not_your_turn",
        /// That column holds six discs.
        ColumnFull = "column_full",
        /// The store does not answer. The change is not acknowledged.
        Unavailable = "unavailable",
        /// No room has that code.
        NoSuchRoom = "no_such_room",
        /// The room has been closed; `cause` says why.
        RoomClosed = "room_closed",
        /// A watch-only link takes no seat.
        WatchOnly = "watch_only",
        /// This kind of room does not have that.
        WrongMode = "wrong_mode",
        /// Only the room's host may do that.
        NotHost = "not_host",
        /// Only the invited player may do that.
        NotGuest = "not_guest",
        /// Only before the room's first disc.
        AlreadyStarted = "already_started",
        /// That offer makes no sense here, such as a takeback with no disc to take.
        OfferOutOfPlace = "offer_out_of_place",
        /// There is no such offer to answer or withdraw.
        NoOffer = "no_offer",
        /// Offered too often, or again on the same board.
        TooManyOffers = "too_many_offers",
        /// The rival has not been away for a minute.
        ClaimTooEarly = "claim_too_early",
        /// A game without a clock cannot be claimed.
        ClaimNotAllowed = "claim_not_allowed",
        /// A request that cannot be read.
        BadRequest = "bad_request",
        /// The request's body is over the limit.
        TooLarge = "too_large",
        /// The name is empty, too long, or holds control characters.
        BadName = "bad_name",
        /// The clock is out of range.
        BadClock = "bad_clock",
        /// The move string is impossible; `move_number` names the move at fault.
        BadMoves = "bad_moves",
        /// No pairing has that code.
        WrongPairingCode = "wrong_pairing_code",
        /// The pairing code has been used.
        UsedPairingCode = "used_pairing_code",
        /// The pairing code is too old.
        ExpiredPairingCode = "expired_pairing_code",
        /// The key is mistyped, has been replaced, or is a deleted player's.
        UnknownKey = "unknown_key",
        /// The browser holds eight players already.
        DeviceFull = "device_full",
        /// A pupil's class does not allow that.
        ClassOnly = "class_only",
        /// The caller is in no class with that id.
        NoSuchClass = "no_such_class",
        /// A teacher in a browser must save a key before adding pupils.
        KeyNeeded = "key_needed",
        /// A list of pupils has no names, or a line that is not one; `unreadable` quotes it.
        BadList = "bad_list",
        /// A list of pupils can be read in more than one way.
        AmbiguousList = "ambiguous_list",
        /// Too many pupils, teachers, assignments or classes; `message` says which.
        ClassFull = "class_full",
        /// A class's only teacher cannot leave it.
        LastTeacher = "last_teacher",
        /// No column changes the outcome of that position.
        NoAnswer = "no_answer",
        /// The class's question takes no more answers, or has been replaced.
        QuestionClosed = "question_closed",
        /// No finished game has that id.
        NoSuchGame = "no_such_game",
        /// No such route, level or device.
        NotFound = "not_found",
        /// A page of another site sent this request.
        ForeignOrigin = "foreign_origin",
        /// The operator has switched the analysis board off.
        AnalysisOff = "analysis_off",
        /// That position stands in one of the caller's unfinished games.
        PositionInPlay = "position_in_play",
        /// The solver's queue is full; try again shortly.
        Busy = "busy",
        /// The server holds as many connections as it takes.
        ServerFull = "server_full",
        /// The server's owner has banned this player.
        Banned = "banned",
        /// Only the server's owner may do that.
        NotOwner = "not_owner",
        /// The owner's link is unknown, used or expired.
        BadOwnerLink = "bad_owner_link",
        /// The owner's notice is too long, or its time is out of range.
        BadNotice = "bad_notice",
        /// No puzzle has that id.
        NoSuchPuzzle = "no_such_puzzle",
        /// The caller has done every puzzle of that kind.
        NoPuzzleLeft = "no_puzzle_left",
        /// The line is illegal, or is not how that puzzle goes.
        BadLine = "bad_line",
        /// No study has that id, or it is not the caller's to change.
        NoSuchStudy = "no_such_study",
        /// A study's title is empty, too long, or not plain text.
        BadStudyTitle = "bad_study_title",
        /// A study has too many lines or comments, or a comment is too long.
        StudyTooLarge = "study_too_large",
        /// The caller has as many studies as a player may.
        TooManyStudies = "too_many_studies",
        /// The study has been saved since that revision.
        StudyChanged = "study_changed",
        /// This kind of room has no hints.
        NoHints = "no_hints",
        /// The free seat is kept for the player who was challenged.
        SeatReserved = "seat_reserved",
        /// A rated game needs a clock or days a move.
        RatedNeedsClock = "rated_needs_clock",
        /// A sparring strength is 1 to 10.
        BadStrength = "bad_strength",
        /// An unknown board, or one that this kind of game is not played on.
        BadBoard = "bad_board",
        /// The bot has not said that it plays on this board.
        BoardNotTaken = "board_not_taken",
        /// The position is too far from the end of a game on 8 × 7 to be solved.
        Unsolved = "unsolved",
        /// No player has that id.
        NoSuchPlayer = "no_such_player",
        /// A player cannot challenge or block themselves.
        NotYourself = "not_yourself",
        /// One of the two players has blocked the other.
        Blocked = "blocked",
        /// Too many challenges are open, or this rival was challenged too often.
        TooManyChallenges = "too_many_challenges",
        /// The challenged player declined, which closed the room.
        ChallengeDeclined = "challenge_declined",
        /// Nobody answered the challenge in time, which closed the room.
        ChallengeExpired = "challenge_expired",
        /// No room, tournament or device has that code.
        UnknownCode = "unknown_code",
        /// That seek has been taken or withdrawn.
        NoSuchSeek = "no_such_seek",
        /// The subscription's address is not one of the push services that the server posts to.
        BadPushAddress = "bad_push_address",
        /// No tournament has that code.
        NoSuchTournament = "no_such_tournament",
        /// A tournament's setting is out of range; `message` names it.
        BadSettings = "bad_settings",
        /// Another entrant has that name.
        NameTaken = "name_taken",
        /// That name is rude.
        RudeName = "rude_name",
        /// The tournament has all the entrants that it takes.
        TournamentFull = "tournament_full",
        /// The tournament is over.
        TournamentFinished = "tournament_finished",
        /// The tournament has not started.
        TournamentNotStarted = "tournament_not_started",
        /// The knockout's bracket has no free place.
        EntryClosed = "entry_closed",
        /// A tournament needs two entrants to start.
        TooFewEntrants = "too_few_entrants",
        /// The caller has not entered the tournament.
        NotEntered = "not_entered",
        /// The caller has another place in the tournament.
        AlreadyEntered = "already_entered",
        /// The host has removed the caller from the tournament.
        Removed = "removed",
        /// That is not for bots: quick match, a rated game, a leaderboard, or this tournament.
        NoBots = "no_bots",
        /// The code for a place is wrong, used or too old.
        WrongPlaceCode = "wrong_place_code",
        /// The knockout has gone on from that result.
        TooLateToCorrect = "too_late_to_correct",
    }
}

open_set! {
    /// What is wrong with a move in a move string.
    pub enum MoveFault {
        /// It is no digit from 1 to 7.
        NotAColumn = "not_a_column",
        /// It is a column's seventh disc.
        ColumnFull = "column_full",
        /// It comes after the game's end.
        GameOver = "game_over",
    }
}

record! {
    /// A refusal: an `error` message, or the body of a failed request.
    pub struct Failure {
        /// What programs act on, and clients translate.
        pub code: ErrorCode,
        /// The reason, in English.
        pub message: String,
        /// With `bad_moves`: the move at fault, counted from 1.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub move_number: Option<u32>,
        /// With `bad_moves`: what is wrong with it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub move_fault: Option<MoveFault>,
        /// With `bad_moves`, where pasted text was read: why it is not one position.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub unreadable: Option<Box<crate::coach::Unreadable>>,
        /// Why a room was closed, even with `no_such_room`, or which limit a challenge met.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub cause: Option<Cause>,
        /// On a socket: the `ref` of the message that is refused, if it had one.
        #[serde(default, rename = "ref", skip_serializing_if = "Option::is_none")]
        pub reference: Option<Ref>,
    }
}

impl Failure {
    /// A refusal with its reason.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), ..Self::default() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
