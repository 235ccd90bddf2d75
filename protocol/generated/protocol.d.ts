// Generated from the Rust types. Do not edit.

/**
 * The answer to `POST /api/admin/acts`.
 */
export type ActResult = {
/**
 * False if things were already so. Nothing is then logged.
 */
changed: boolean, };

export type Action = "sit" | "stand" | "free_seat" | "close_room" | "move" | "resign" | "restart" | "rematch" | "offer" | "accept" | "decline" | "withdraw" | "claim" | "hover" | "react" | "ping" | (string & {});

/**
 * `POST /api/classes/ID/pupils`.
 */
export type AddedPupils = {
/**
 * The new pupils.
 */
pupils: Array<Pupil>,
/**
 * The lines that were left out.
 */
skipped: Array<string>, };

/**
 * Where a name is used that is not its player's own.
 */
export type AliasUse = {
/**
 * The player's own name.
 */
own_name: string,
/**
 * Null for a pupil's made-up name.
 */
tournament: Code | null,
/**
 * The name is the tournament's, and the player its host.
 */
is_title: boolean, };

/**
 * What the holder of a seat may send.
 */
export type Allowed = {
/**
 * As in `state`.
 */
actions: Array<Action>,
/**
 * As in `state`.
 */
offerable: Array<OfferKind>, };

/**
 * `GET /api/analysis?moves=4453`. Seat 1 plays the first disc.
 */
export type Analysis = {
/**
 * The position.
 */
moves: string,
/**
 * Each column's exact score for the side to move, as in a review; all null after the end.
 */
scores: Array<number | null>,
/**
 * The ending, if the position is one.
 */
result: GameResult | null,
/**
 * The empty cells that would complete a line.
 */
threats: Array<Threat>,
/**
 * With `&line=true`: best play from here to the end.
 */
line?: string | null,
/**
 * The board.
 */
board: Board,
/**
 * Whether the position is too far from the end of a game on 8 × 7 to be solved. Every
 * score is then null.
 */
unsolved?: boolean, };

/**
 * Some tasks, set for the whole class.
 */
export type Assignment = {
/**
 * Its id.
 */
id: string,
/**
 * Its title.
 */
title: string,
/**
 * When it was set. Puzzles and games count from then on.
 */
set_ms: number,
/**
 * When it is due.
 */
due_ms: number | null,
/**
 * The ids of the puzzles among its tasks.
 */
puzzles: Array<string>,
/**
 * Every task.
 */
tasks: Array<HomeworkTask>, };

/**
 * The body of `POST /api/puzzles/ID/attempt`, and of `POST /api/puzzles/ID/hint`.
 */
export type Attempt = {
/**
 * All that was played since the puzzle's position, replies included.
 */
line: string, };

/**
 * `POST /api/puzzles/ID/attempt`.
 */
export type AttemptResult = {
/**
 * What the attempt has come to.
 */
status: AttemptStatus,
/**
 * With `solved`: the solution was shown within the hour, so it is not recorded as solved.
 */
copied: boolean,
/**
 * With `continue`: the defence.
 */
reply: Column | null,
/**
 * With `solved`: the runs that the last disc made, if any.
 */
lines: Array<Array<[number, number]>>,
/**
 * With `failed`, where the goal is to save: how the rival wins after that move.
 */
refutation: string | null,
/**
 * What this attempt did to the puzzle rating. Null unless it was the one that counts.
 */
change: number | null,
/**
 * The caller's record afterwards.
 */
record: PuzzleRecord, };

export type AttemptStatus = "continue" | "solved" | "failed" | (string & {});

export type Availability = "free" | "playing" | "away" | (string & {});

/**
 * A server's own backups.
 */
export type BackupStatus = {
/**
 * Where they are.
 */
folder: string,
/**
 * When the newest was taken, or null.
 */
newest_ms: number | null,
/**
 * Why the last attempt failed, or null.
 */
problem: string | null, };

/**
 * Someone whom the caller blocks.
 */
export type BlockedPlayer = {
/**
 * Their id.
 */
id: string,
/**
 * Their name.
 */
name: string, };

/**
 * `GET /api/me/blocks`.
 */
export type Blocks = {
/**
 * The latest first.
 */
players: Array<BlockedPlayer>, };

export type Board = { columns: number, rows: number };

export type BoardName = "6x5" | "7x6" | "8x7" | (string & {});

/**
 * A bot that is online.
 */
export type Bot = {
/**
 * Its id, for a challenge.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * The boards that it plays on besides `7x6`.
 */
boards: Array<BoardName>, };

/**
 * The body of `PUT /api/me/boards`.
 */
export type BotBoards = {
/**
 * The boards that the bot plays on besides `7x6`. It is seated at no other.
 */
boards: Array<BoardName>, };

/**
 * `GET /api/bots/ID`: why a bot may be slow to accept a challenge.
 */
export type BotStatus = {
/**
 * Whether its program is connected.
 */
online: boolean,
/**
 * How many games it is playing just now.
 */
games: number, };

/**
 * `GET /api/bots`: the bots that hold `/ws/me`.
 */
export type Bots = {
/**
 * By name, 200 at most.
 */
bots: Array<Bot>, };

/**
 * A pairing of a knockout's bracket.
 */
export type BracketPairing = {
/**
 * Null for a bye, and where it is not known yet.
 */
players: [Contestant | null, Contestant | null],
/**
 * What each has scored in it.
 */
points: [Points, Points],
/**
 * The `entrant` who goes through.
 */
winner: number | null, };

/**
 * A column of a knockout's bracket.
 */
export type BracketRound = {
/**
 * The round, from 1.
 */
round: number,
/**
 * From the top. The winners of each two meet in the next round.
 */
pairings: Array<BracketPairing>, };

/**
 * A position of the trainer, and all that were met after it.
 */
export type Branch = {
/**
 * The position. The learner is to move.
 */
moves: string,
/**
 * How many of them the learner never got wrong, or has since got right on two due dates.
 */
known: number,
/**
 * How many others there are.
 */
learning: number, };

/**
 * `GET /api/browser`: the players whose cookies this browser holds.
 */
export type Browser = {
/**
 * Up to eight, by name.
 */
players: Array<BrowserPlayer>,
/**
 * Whether it is a shared computer, which keeps nobody past its session.
 */
shared: boolean, };

/**
 * The body of `PATCH /api/browser`.
 */
export type BrowserChange = {
/**
 * With true, everyone's sign-in ends with the session. With false, only the caller's
 * becomes lasting again.
 */
shared: boolean, };

/**
 * One of a browser's players. A request acts as them with `Cuatro-Player: ID`, or `?as=ID`.
 */
export type BrowserPlayer = {
/**
 * The player's id.
 */
id: string,
/**
 * The player's name.
 */
name: string,
/**
 * Whether they have a saved key to come back with.
 */
key_saved: boolean,
/**
 * Whether their sign-in ends with the browser's session.
 */
session_only: boolean, };

/**
 * A card to print.
 */
export type Card = {
/**
 * The QR code of a link that signs in with it, as an SVG document.
 */
qr_svg: string,
/**
 * Their id as a player.
 */
id: string,
/**
 * Their name in the class.
 */
name: string,
/**
 * Their card's key, for `POST /api/keys`.
 */
key: string, };

/**
 * `GET /api/classes/ID/cards`.
 */
export type Cards = {
/**
 * One for each pupil.
 */
cards: Array<Card>, };

export type Cause = "declined" | "withdrawn" | "expired" | "player_left" | "player_gone" | "host_closed" | "seat_freed" | "seat_given_up" | "owner_closed" | "no_first_move" | "nobody_came" | "restarted" | "tournament" | "sought_elsewhere" | "game_started" | "already_challenged" | "too_many_open" | "challenged_too_often" | (string & {});

/**
 * A server's certificate.
 */
export type CertificateStatus = {
/**
 * When it expires. Null until there is one.
 */
expires_ms: number | null,
/**
 * Why it could not be obtained, renewed or reloaded, or null.
 */
problem: string | null, };

/**
 * A pupil's answer to a question, or to a teacher's position.
 */
export type ChosenColumn = {
/**
 * The column.
 */
column: Column,
/**
 * The id of the question that they saw. If another has replaced it, they are refused.
 */
question?: string | null, };

/**
 * `GET /api/classes/ID`.
 */
export type Class = {
/**
 * Its id.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * Whether its pupils are kept from strangers.
 */
fenced: boolean,
/**
 * Where pupils type their cards today.
 */
url: string,
/**
 * False if other devices cannot reach that address.
 */
reachable: boolean,
/**
 * In the order in which they were added.
 */
pupils: Array<Pupil>,
/**
 * Its teachers.
 */
teachers: Array<Classmate>,
/**
 * Newest first.
 */
assignments: Array<Assignment>, };

/**
 * The body of `PATCH /api/classes/ID`. What is left out stays as it is.
 */
export type ClassChange = {
/**
 * A new name.
 */
name?: string | null,
/**
 * Whether its pupils are kept from strangers.
 */
fenced?: boolean | null, };

/**
 * `GET /api/me/class`: what a pupil's class is doing now.
 */
export type ClassNow = {
/**
 * The question before the class.
 */
question: PupilQuestion | null,
/**
 * Its unfinished tournaments, newest first.
 */
tournaments: Array<TournamentSummary>, };

/**
 * `GET /api/classes/ID/progress`.
 */
export type ClassProgress = {
/**
 * One for each pupil.
 */
rows: Array<PupilProgress>,
/**
 * The mistake that the class makes most.
 */
mistake: Mistake | null,
/**
 * How many of these games the server has yet to review.
 */
unreviewed: number, };

/**
 * A class, in a list or in a pupil's profile. `class` on `/ws/me` says that it has news.
 */
export type ClassSummary = {
/**
 * Its id.
 */
id: string,
/**
 * Its name.
 */
name: string,
/**
 * Whether its pupils are kept from strangers.
 */
fenced: boolean,
/**
 * How many pupils it has.
 */
pupils: number,
/**
 * How many teachers it has. When the last deletes their data, the class goes too.
 */
teachers: number, };

/**
 * `GET /api/me/classes`.
 */
export type Classes = {
/**
 * Those that the caller teaches, oldest first.
 */
classes: Array<ClassSummary>, };

/**
 * A pupil or a teacher, as others in the class see them.
 */
export type Classmate = {
/**
 * Their id as a player, by which they can be challenged.
 */
id: string,
/**
 * Their name.
 */
name: string,
/**
 * Whether they teach the class.
 */
teacher: boolean,
/**
 * Whether they can play now.
 */
availability: Availability, };

/**
 * `GET /api/me/classmates`.
 */
export type Classmates = {
/**
 * Everyone else in the pupil's class, apart from those behind a block.
 */
classmates: Array<Classmate>, };

/**
 * What a client sends to a room. `game` is always the number of the game that is meant.
 */
export type ClientMessage = { "type": "sit" } | { "type": "stand" } | { "type": "free_seat" } | { "type": "close_room" } | { "type": "move" } & Move | { "type": "resign",
/**
 * The game's number.
 */
game: number, } | { "type": "restart",
/**
 * The game's number.
 */
game: number, } | { "type": "rematch",
/**
 * The finished game's number.
 */
game: number, } | { "type": "offer" } & OfferRef | { "type": "accept" } & OfferRef | { "type": "decline" } & OfferRef | { "type": "withdraw" } & OfferRef | { "type": "claim",
/**
 * The game's number.
 */
game: number, } | { "type": "hover",
/**
 * Null hides the disc.
 */
column: Column | null, } | { "type": "react",
/**
 * Which one.
 */
reaction: Reaction, } | { "type": "ping" };

/**
 * The time that each side has.
 */
export type Clock = {
/**
 * Seconds at the start, 1 to 10,800.
 */
initial_s: number,
/**
 * Seconds added after each move, 0 to 180.
 */
increment_s: number, };

export type Code = string;

export type CodeKind = "room" | "tournament" | "place" | "device" | (string & {});

export type Column = number;

export type Consent = "never" | "agreed" | "free" | (string & {});

/**
 * Who holds one side of a game or of a bracket's pairing.
 */
export type Contestant = {
/**
 * As in the standings.
 */
entrant: number,
/**
 * Empty for someone who was removed or has deleted their data.
 */
name: string,
/**
 * Whether a program plays for them.
 */
bot: boolean, };

/**
 * The body of `PUT /api/tournaments/CODE/games/NUMBER`: the host's correction.
 */
export type Correction = {
/**
 * Any outcome. In a knockout, a game that is made `void` is played again.
 */
outcome: GameOutcome, };

/**
 * What someone needs to know after a double click.
 */
export type DesktopStatus = {
/**
 * Where other devices join. Null if the machine is on no network.
 */
join_url: string | null,
/**
 * That address as a QR code.
 */
qr_svg: string | null,
/**
 * The data folder.
 */
data: string, };

/**
 * One of a player's tokens. `DELETE /api/me/devices/ID` revokes it.
 */
export type Device = {
/**
 * Names the token, and does not reveal it.
 */
id: string,
/**
 * When it was made.
 */
created_ms: number,
/**
 * Whether it made this request.
 */
current: boolean,
/**
 * Its browser and system, such as "Firefox · Android", once it has used a key or a pairing code, or made one.
 */
name?: string | null, };

/**
 * `GET /api/me/devices`.
 */
export type Devices = {
/**
 * One for each token, oldest first.
 */
devices: Array<Device>, };

/**
 * The body of `POST /api/trainer/move`.
 */
export type DrillMove = {
/**
 * From the empty board. Its last move is the learner's.
 */
line: string, };

/**
 * `POST /api/trainer/move`.
 */
export type DrillResult = {
/**
 * What the move has come to.
 */
status: DrillStatus,
/**
 * The defence, unless the move slipped or ended the game.
 */
reply: Column | null,
/**
 * The move to learn in the position before the learner's.
 */
taught: Column,
/**
 * Each column's score in that position.
 */
scores: Array<number | null>,
/**
 * With `slipped`: why.
 */
reason: MoveReason | null,
/**
 * When that position comes back, if it does.
 */
due_ms: number | null,
/**
 * The runs that the last disc made, if any.
 */
lines: Array<Array<[number, number]>>, };

export type DrillStatus = "continue" | "slipped" | "finished" | (string & {});

export type Elimination = "lost" | "drawn_decider" | "forfeit" | "no_place" | (string & {});

/**
 * An offer that ended while the board stayed as it was.
 */
export type EndedOffer = {
/**
 * What was proposed.
 */
kind: OfferKind,
/**
 * Who proposed it.
 */
seat: Seat,
/**
 * Why it ended.
 */
cause: Cause,
/**
 * The room's `seq` when it ended.
 */
seq: number, };

/**
 * The body of `POST /api/tournaments/CODE/join`, and of the host's renaming.
 */
export type EntrantName = {
/**
 * Left out on joining, it is the player's own, with a number if that is taken.
 */
name?: string | null, };

export type EntrantState = "present" | "away" | "playing" | "resting" | "out" | "left" | "removed" | (string & {});

export type ErrorCode = "rate_limited" | "bad_message" | "no_identity" | "not_seated" | "seat_taken" | "waiting_for_rival" | "stale_move" | "game_over" | "game_not_over" | "not_your_turn" | "column_full" | "unavailable" | "no_such_room" | "room_closed" | "watch_only" | "wrong_mode" | "not_host" | "not_guest" | "already_started" | "offer_out_of_place" | "no_offer" | "too_many_offers" | "claim_too_early" | "claim_not_allowed" | "bad_request" | "too_large" | "bad_name" | "bad_clock" | "bad_moves" | "wrong_pairing_code" | "used_pairing_code" | "expired_pairing_code" | "unknown_key" | "device_full" | "class_only" | "no_such_class" | "key_needed" | "bad_list" | "ambiguous_list" | "class_full" | "last_teacher" | "no_answer" | "question_closed" | "no_such_game" | "not_found" | "foreign_origin" | "analysis_off" | "position_in_play" | "busy" | "server_full" | "banned" | "not_owner" | "bad_owner_link" | "bad_notice" | "no_such_puzzle" | "no_puzzle_left" | "bad_line" | "no_such_study" | "bad_study_title" | "study_too_large" | "too_many_studies" | "study_changed" | "no_hints" | "seat_reserved" | "rated_needs_clock" | "bad_strength" | "bad_board" | "board_not_taken" | "unsolved" | "no_such_player" | "not_yourself" | "blocked" | "too_many_challenges" | "challenge_declined" | "challenge_expired" | "unknown_code" | "no_such_seek" | "bad_push_address" | "no_such_tournament" | "bad_settings" | "name_taken" | "rude_name" | "tournament_full" | "tournament_finished" | "tournament_not_started" | "entry_closed" | "too_few_entrants" | "not_entered" | "already_entered" | "removed" | "no_bots" | "wrong_place_code" | "too_late_to_correct" | (string & {});

/**
 * `GET /api/me/export`: all that the server holds of a player.
 */
export type Export = {
/**
 * Name, choices and statistics.
 */
player: Me,
/**
 * Their devices.
 */
devices: Array<Device>,
/**
 * Their games under way.
 */
rooms: Array<MyRoom>,
/**
 * Their finished games, newest first.
 */
games: Array<MyGame>,
/**
 * The puzzles that they have tried.
 */
puzzles: Array<PuzzleTry>,
/**
 * The ids of the lessons that they have finished.
 */
lessons: Array<string>,
/**
 * The tournaments that they host or have entered.
 */
tournaments: Array<TournamentSummary>, };

/**
 * A refusal: an `error` message, or the body of a failed request.
 */
export type Failure = {
/**
 * What programs act on, and clients translate.
 */
code: ErrorCode,
/**
 * The reason, in English.
 */
message: string,
/**
 * With `bad_moves`: the move at fault, counted from 1.
 */
move_number?: number | null,
/**
 * With `bad_moves`: what is wrong with it.
 */
move_fault?: MoveFault | null,
/**
 * With `bad_moves`, where pasted text was read: why it is not one position.
 */
unreadable?: Unreadable | null,
/**
 * Why a room was closed, even with `no_such_room`, or which limit a challenge met.
 */
cause?: Cause | null,
/**
 * On a socket: the `ref` of the message that is refused, if it had one.
 */
ref?: Ref | null, };

/**
 * `GET /api/games/ID`.
 */
export type FinishedGame = {
/**
 * The game's id. Its replay is the page `/g/ID`.
 */
id: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * The columns played.
 */
moves: string,
/**
 * How it ended.
 */
result: GameResult,
/**
 * Who played.
 */
players: [Player, Player],
/**
 * The kind of room.
 */
mode: Mode,
/**
 * The room's clock.
 */
clock: Clock | null,
/**
 * When it ended.
 */
ended_ms: number,
/**
 * How many of `moves` stood on the board at the start.
 */
given: number,
/**
 * Whether it counts for ratings.
 */
rated: boolean,
/**
 * The days a move, in place of a clock.
 */
days_per_move?: number | null,
/**
 * The code of the tournament that it was part of. Only its two players are given it.
 */
tournament?: Code | null,
/**
 * The board.
 */
board: Board, };

export type First = "me" | "rival" | "random" | (string & {});

/**
 * `POST /api/codes`: what a code is for.
 */
export type FoundCode = {
/**
 * The code, as it is written in links.
 */
code: Code,
/**
 * What it leads to.
 */
kind: CodeKind,
/**
 * For a `place`: its tournament.
 */
tournament?: Code | null, };

/**
 * `GET /api/admin/players?name=`.
 */
export type FoundPlayers = {
/**
 * Those with that id, or with that text in their name.
 */
players: Array<ModeratedPlayer>, };

/**
 * A room's current game.
 */
export type Game = {
/**
 * Unique on the server; names the replay once the game is over.
 */
id: string,
/**
 * Counts the room's games from 1.
 */
number: number,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * The columns played, in order.
 */
moves: string,
/**
 * Null while a seat is free and once the game is over.
 */
turn: Seat | null,
/**
 * Null while the game goes on.
 */
result: GameResult | null,
/**
 * How many takebacks this game has had.
 */
takebacks: number,
/**
 * How many discs stood on the board at the start; those of a fair start, or of `practice`.
 */
given: number,
/**
 * The offers that wait for an answer. A move clears them, except its own player's draw.
 */
offers: Array<Offer>,
/**
 * The last offer that ended unaccepted, until the next offer or a change on the board.
 */
ended_offer?: EndedOffer | null,
/**
 * The clocks, in a room that has them or days a move.
 */
time: Time | null, };

export type GameOutcome = "first_won" | "second_won" | "draw" | "first_absent" | "second_absent" | "both_absent" | "void" | (string & {});

/**
 * How a player did in one game.
 */
export type GameProgress = {
/**
 * The game's id.
 */
id: string,
/**
 * When it ended.
 */
ended_ms: number,
/**
 * As in its review.
 */
accuracy: number,
/**
 * How often they made each kind of mistake, by its word.
 */
mistakes: { [key in string]: number }, };

/**
 * `GET /api/games/ID/ratings`, with status 200.
 */
export type GameRatings = {
/**
 * For seats 1 and 2. Null for someone who has deleted their data.
 */
changes: [RatingChange | null, RatingChange | null], };

/**
 * A game's ending.
 */
export type GameResult = {
/**
 * Null in a draw and in an aborted game.
 */
winner: Seat | null,
/**
 * How it ended.
 */
reason: Reason,
/**
 * Each winning run whole, as `[column, row]` cells.
 */
lines: Array<Array<[number, number]>>,
/**
 * The person's score in the mode `ai`; null in the others.
 */
score: number | null,
/**
 * Why the game was called off, or `player_gone` with `abandonment`.
 */
cause?: Cause | null, };

export type Goal = "win" | "save" | "better" | (string & {});

/**
 * `GET /api/rooms/CODE/hint`.
 */
export type Hint = {
/**
 * The position that it is for.
 */
moves: string,
/**
 * A best move.
 */
column: Column,
/**
 * Its exact score.
 */
score: number,
/**
 * What speaks for it.
 */
kind: HintKind,
/**
 * With `avoids`: the mistake that `instead_of` would be.
 */
avoids: Mistake | null,
/**
 * With `avoids`: the column to stay out of.
 */
instead_of: Column | null,
/**
 * As in a reason.
 */
cells: Array<[number, number]>,
/**
 * As in a reason.
 */
threats: Array<[number, number]>, };

export type HintKind = "four" | "block" | "double_threat" | "stacked_threats" | "zugzwang" | "avoids" | "deep" | "hopeless" | (string & {});

/**
 * `GET /api/classes/ID/assignments/ID`.
 */
export type HomeworkGrid = {
/**
 * One for each pupil.
 */
rows: Array<HomeworkRow>,
/**
 * Its id.
 */
id: string,
/**
 * Its title.
 */
title: string,
/**
 * When it was set. Puzzles and games count from then on.
 */
set_ms: number,
/**
 * When it is due.
 */
due_ms: number | null,
/**
 * The ids of the puzzles among its tasks.
 */
puzzles: Array<string>,
/**
 * Every task.
 */
tasks: Array<HomeworkTask>, };

/**
 * One pupil's work on an assignment.
 */
export type HomeworkRow = {
/**
 * The pupil's id.
 */
pupil: string,
/**
 * The pupil's name.
 */
name: string,
/**
 * One for each task.
 */
cells: Array<TaskResult>, };

/**
 * One task of an assignment.
 */
export type HomeworkTask = {
/**
 * What it asks.
 */
kind: TaskKind,
/**
 * A puzzle's or a lesson's id.
 */
id?: string | null,
/**
 * A puzzle's or the teacher's position.
 */
moves?: string | null,
/**
 * Who played that position's first disc.
 */
starter: Seat,
/**
 * The strength to beat.
 */
strength?: number | null, };

/**
 * How the server is being run. A part that does not apply is null.
 */
export type HostingStatus = {
/**
 * The backups that it takes by itself.
 */
backups: BackupStatus | null,
/**
 * The certificate that it serves.
 */
certificate: CertificateStatus | null,
/**
 * Present if it was started by a double click.
 */
desktop: DesktopStatus | null, };

/**
 * Where a player's waiting disc is. Not sent back to that player.
 */
export type Hover = {
/**
 * Whose disc.
 */
seat: Seat,
/**
 * Null when it is hidden.
 */
column: Column | null, };

/**
 * A player, with the token that one device knows them by.
 */
export type Identity = {
/**
 * The player's id.
 */
id: string,
/**
 * The player's name.
 */
name: string,
/**
 * The secret to send as `Authorization: Bearer`.
 */
token: string, };

/**
 * `GET /api/me/inbox`, and the `inbox` message of `/ws/me`.
 */
export type Inbox = {
/**
 * The most pressing first.
 */
items: Array<InboxItem>,
/**
 * The player's own challenges and requests for a rematch, which wait for an answer.
 */
sent: Array<InboxItem>,
/**
 * The player's unfinished games with a clock.
 */
timed: Array<TimedGame>,
/**
 * What ended while the player was not in its room: the latest 20, for 14 days or until
 * `DELETE /api/me/inbox/CODE`.
 */
endings: Array<InboxEnding>, };

/**
 * Something that ended while the player was not there.
 */
export type InboxEnding = {
/**
 * The room's code.
 */
code: Code,
/**
 * What ended.
 */
subject: Subject,
/**
 * Whether it was the player who made the challenge, the offer or the room.
 */
yours: boolean,
/**
 * Why it ended. For a game, this is its result's `cause`.
 */
cause: Cause | null,
/**
 * The rival's name. Empty if there was none, or they have deleted their data.
 */
name: string,
/**
 * The player's seat.
 */
seat: Seat,
/**
 * For a game: its id.
 */
game: string | null,
/**
 * For a game: how it ended.
 */
result: GameResult | null,
/**
 * When it ended.
 */
ended_ms: number, };

/**
 * A room that is waiting for the player.
 */
export type InboxItem = {
/**
 * What it is waiting for.
 */
kind: InboxKind,
/**
 * The room's code.
 */
code: Code,
/**
 * The rival's name.
 */
name: string,
/**
 * The rival's id, unless they have deleted their data.
 */
rival: string | null,
/**
 * The room's clock.
 */
clock: Clock | null,
/**
 * Its days a move.
 */
days_per_move: number | null,
/**
 * Whether its games are rated.
 */
rated: boolean,
/**
 * When the challenge expires, or the days for this move run out.
 */
deadline_ms: number | null,
/**
 * The rival's offer of a draw or request for a takeback, if one waits.
 */
offer?: OfferKind | null,
/**
 * The board.
 */
board: Board, };

export type InboxKind = "your_turn" | "challenge" | "rematch" | "tournament" | "offer" | (string & {});

/**
 * The body of `POST /api/me/classes`, which makes the caller a teacher of that class.
 */
export type InvitationSecret = {
/**
 * The fragment of the invitation's link.
 */
secret: string, };

/**
 * A new key. The server keeps only its hash, so it cannot be shown again.
 */
export type IssuedKey = {
/**
 * In groups of four, to read and type.
 */
key: string,
/**
 * Signs in with it. The key is in the fragment, which browsers do not send.
 */
url: string,
/**
 * That link's QR code, as an SVG document.
 */
qr_svg: string, };

/**
 * The body of `POST /api/admin/keys`, which gives a player a new key.
 */
export type KeyRequest = {
/**
 * The player's id.
 */
player: string, };

/**
 * What `GET /api/me` says of the player's key. It never holds the key.
 */
export type KeyStatus = {
/**
 * They have a key, and have saved or used it.
 */
saved: boolean,
/**
 * They have something to lose and no saved key, so a client should offer one.
 */
needed: boolean,
/**
 * Their key is a pupil's card, which only their teacher replaces.
 */
card: boolean,
/**
 * When the server's owner replaced the key, if this device was signed in before that.
 */
from_owner_ms: number | null, };

/**
 * A line of a leaderboard.
 */
export type Leader = {
/**
 * The player's id.
 */
id: string,
/**
 * The place, from 1.
 */
place: number,
/**
 * The player's name.
 */
name: string,
/**
 * Their best single score.
 */
best_score: number,
/**
 * Their longest streak.
 */
best_streak: number,
/**
 * What the score has earned.
 */
rank: Rank | null,
/**
 * Whether this is the caller.
 */
you: boolean, };

/**
 * `GET /api/leaderboards/LEVEL`: by best score, then best streak, then who got there first.
 */
export type Leaderboard = {
/**
 * This page's players.
 */
entries: Array<Leader>,
/**
 * The caller's own line, on whichever page it stands.
 */
you?: Leader | null,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * `GET /api/classes/ID/league`, which the class's pupils may read too.
 */
export type League = {
/**
 * The class's tournaments, oldest first.
 */
tournaments: Array<TournamentSummary>,
/**
 * Best first.
 */
rows: Array<LeagueRow>, };

/**
 * One pupil's line in the league.
 */
export type LeagueRow = {
/**
 * The pupil's id.
 */
pupil: string,
/**
 * The pupil's name.
 */
name: string,
/**
 * From 1. Equal totals share a rank.
 */
rank: number,
/**
 * The sum of their points.
 */
points: Points,
/**
 * Their points in each tournament, or null if they did not enter it.
 */
by_tournament: Array<Points | null>, };

/**
 * `GET /api/me/lessons`, and the body of the `POST` that adds to them.
 */
export type Lessons = {
/**
 * The ids of finished lessons: up to 100, of up to 32 small letters, digits and hyphens.
 */
finished: Array<string>, };

export type Level = "easy" | "medium" | "hard" | "perfect" | (string & {});

/**
 * A player's record against one level.
 */
export type LevelStats = {
/**
 * Finished games.
 */
played: number,
/**
 * Games won.
 */
wins: number,
/**
 * Games drawn.
 */
draws: number,
/**
 * Games lost or resigned.
 */
losses: number,
/**
 * Wins in a row, up to the last game.
 */
streak: number,
/**
 * The longest streak.
 */
best_streak: number,
/**
 * The best single score.
 */
best_score: number,
/**
 * All scores together.
 */
total_score: number,
/**
 * What the best score has earned.
 */
rank: Rank | null, };

export type ListLayout = "given_name_first" | "surname_first" | "first_column" | "several_on_a_line" | (string & {});

/**
 * `POST /api/classes/ID/pupils/preview`, which changes nothing.
 */
export type ListPreview = {
/**
 * Each way to read the list. With more than one, the teacher must choose.
 */
readings: Array<ListReading>, };

/**
 * One way to read a pasted list.
 */
export type ListReading = {
/**
 * How its lines were read.
 */
layout: ListLayout,
/**
 * The pupils that it would add.
 */
pupils: Array<ListedPupil>,
/**
 * The lines that are left out, such as a title or a header.
 */
skipped: Array<string>, };

/**
 * A pupil of a pasted list.
 */
export type ListedPupil = {
/**
 * The name that they would have.
 */
name: string,
/**
 * The line that it came from.
 */
line: string,
/**
 * The whole name was over 20 characters.
 */
shortened: boolean,
/**
 * It has a number, since another pupil has the same name.
 */
numbered: boolean, };

/**
 * Takes the last `live` to the present one.
 */
export type LiveChanges = {
/**
 * The rooms that are new, or have changed in more than `progress` can say.
 */
rooms: Array<LiveRoom>,
/**
 * The other rooms that have changed.
 */
progress: Array<LiveProgress>,
/**
 * Every room's code, in order. Null if the rooms and their order are as they were.
 */
order: Array<Code> | null,
/**
 * As in `live`.
 */
next: string | null, };

/**
 * The fields of a live room that change as its game goes on.
 */
export type LiveProgress = {
/**
 * The room's code.
 */
code: Code,
/**
 * All the columns played.
 */
moves: string,
/**
 * How many watch.
 */
spectators: number, };

/**
 * A game on the live list.
 */
export type LiveRoom = {
/**
 * The room's code.
 */
code: Code,
/**
 * Who plays.
 */
players: [Player, Player],
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * The columns played.
 */
moves: string,
/**
 * The room's clock.
 */
clock: Clock | null,
/**
 * How many watch.
 */
spectators: number,
/**
 * How many of `moves` stood on the board at the start.
 */
given: number,
/**
 * The board.
 */
board: Board, };

/**
 * `GET /api/rooms`: listed games under way, the most watched first.
 */
export type LiveRooms = {
/**
 * This page's rooms.
 */
rooms: Array<LiveRoom>,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * What the lobby sends.
 */
export type LobbyMessage = { "type": "seeking" } & Seeking | { "type": "seek_ended",
/**
 * `withdrawn`, `sought_elsewhere` or `game_started`.
 */
cause: Cause, } | { "type": "matched" } & RoomLink | { "type": "live" } & LiveRooms | { "type": "tv" } & Tv | { "type": "error" } & Failure | { "type": "pong" } | { "type": "seeks" } & Seeks | { "type": "live_changes" } & LiveChanges | { "type": "seek_changes" } & SeekChanges;

/**
 * What a client sends to the lobby.
 */
export type LobbyRequest = { "type": "seek",
/**
 * Only people who want the same clock are paired.
 */
clock: Clock, } | { "type": "cancel_seek" } | { "type": "follow" } | { "type": "ping" } | { "type": "find" } & Wish | { "type": "take_seek",
/**
 * As `seeks` gives it.
 */
id: string, } | { "type": "follow_seeks" } | { "type": "all_boards" };

/**
 * A line of the owner's log.
 */
export type LoggedAct = {
/**
 * When.
 */
at_ms: number,
/**
 * The act's `type`.
 */
act: string,
/**
 * A player's id, a code, or a notice's text.
 */
subject: string,
/**
 * What it was called then: a player, a room's players or a tournament. Empty after 30 days,
 * or once the player has deleted their data.
 */
name: string,
/**
 * The name that a `rename` gave, or empty.
 */
new_name: string, };

/**
 * `GET /api/me`.
 */
export type Me = {
/**
 * The player's id.
 */
id: string,
/**
 * The player's name.
 */
name: string,
/**
 * The statistics of every level, by its word.
 */
levels: { [key in string]: LevelStats },
/**
 * Whether the player appears on the leaderboards.
 */
leaderboard: boolean,
/**
 * Whether the player was made as a bot.
 */
bot: boolean,
/**
 * Whether the server's owner has banned the player.
 */
banned?: boolean,
/**
 * Null until their first rated game.
 */
rating: Rating | null,
/**
 * Whether the player has a key.
 */
has_key: boolean,
/**
 * Whether they have saved it, and whether they should.
 */
key: KeyStatus,
/**
 * The class in which they are a pupil.
 */
class?: ClassSummary | null,
/**
 * Whether they teach a class.
 */
teaches?: boolean, };

/**
 * What the server sends on a player's socket.
 */
export type MeMessage = { "type": "me" } & Me | { "type": "notice" } & Notice | { "type": "error" } & Failure | { "type": "pong" } | { "type": "inbox" } & Inbox | { "type": "class" } & ClassSummary;

/**
 * What a client sends on its player's socket.
 */
export type MeRequest = { "type": "ping" } | { "type": "visibility",
/**
 * False when the socket opens.
 */
hidden: boolean, };

export type Mistake = "missed_four" | "missed_block" | "opened_door" | "allowed_double_threat" | "allowed_stacked_threats" | "allowed_zugzwang" | "missed_double_threat" | "missed_stacked_threats" | "missed_zugzwang" | "deep" | (string & {});

export type Mode = "online" | "ai" | "local" | "practice" | "exhibition" | "sparring" | (string & {});

/**
 * A player under one of their names, as the owner sees them.
 */
export type ModeratedPlayer = {
/**
 * The player's id, or that of their name in a tournament. Every act takes either.
 */
id: string,
/**
 * Empty if they have been deleted.
 */
name: string,
/**
 * The owner keeps them off public lists.
 */
hidden: boolean,
/**
 * The filter of rude names does.
 */
filtered: boolean,
/**
 * Whether they are banned.
 */
banned: boolean,
/**
 * How many people have reported this name.
 */
reports: number,
/**
 * Where the name is used, if it is not the player's own.
 */
alias: AliasUse | null, };

/**
 * A disc to drop, tied to the board that its sender saw.
 */
export type Move = {
/**
 * The game's number.
 */
game: number,
/**
 * The number of discs already on the board.
 */
ply: number,
/**
 * Where to drop it.
 */
column: Column,
/**
 * The game's count of takebacks, which tells apart two boards with the same `ply`.
 */
takebacks?: number | null, };

export type MoveFault = "not_a_column" | "column_full" | "game_over" | (string & {});

/**
 * Why a reviewed move was a mistake.
 */
export type MoveReason = {
/**
 * What the mover did.
 */
kind: Mistake,
/**
 * `threats`, and then the discs that they join. Empty for `deep`.
 */
cells: Array<[number, number]>,
/**
 * The empty cells that complete the fours in question.
 */
threats: Array<[number, number]>,
/**
 * Best play from the position after the move, to the end.
 */
line: string,
/**
 * Best play instead of the move: the whole win if one was missed, else its first move.
 */
better: string,
/**
 * How many discs the win in question takes its winner.
 */
discs: number,
/**
 * The columns that count as finding the better move.
 */
answers: Array<Column>,
/**
 * With `deep`: how the win goes that the move allowed, or else the one that it gave away.
 */
plan?: Plan | null, };

/**
 * A stored move, sent to everyone in the room.
 */
export type Moved = {
/**
 * The room's `seq` with this move.
 */
seq: number,
/**
 * The game's number.
 */
game: number,
/**
 * The number of discs that were on the board before.
 */
ply: number,
/**
 * Who played.
 */
seat: Seat,
/**
 * Where the disc was dropped.
 */
column: Column,
/**
 * Where it landed, from 1 at the bottom.
 */
row: number,
/**
 * Who plays next; null if the game is over.
 */
turn: Seat | null,
/**
 * The ending, if this move made one.
 */
result: GameResult | null,
/**
 * The clocks, in a room that has them.
 */
time?: Time | null,
/**
 * The offers that still stand: a draw that the mover had offered.
 */
offers?: Array<Offer>,
/**
 * What seats 1 and 2 may send from now on. Left out when nothing changes but that `move`
 * passes to `turn`, as after most moves.
 */
allowed?: [Allowed, Allowed] | null, };

/**
 * One of the caller's finished games.
 */
export type MyGame = {
/**
 * The caller's seats in it.
 */
you: Array<Seat>,
/**
 * The game's id. Its replay is the page `/g/ID`.
 */
id: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * The columns played.
 */
moves: string,
/**
 * How it ended.
 */
result: GameResult,
/**
 * Who played.
 */
players: [Player, Player],
/**
 * The kind of room.
 */
mode: Mode,
/**
 * The room's clock.
 */
clock: Clock | null,
/**
 * When it ended.
 */
ended_ms: number,
/**
 * How many of `moves` stood on the board at the start.
 */
given: number,
/**
 * Whether it counts for ratings.
 */
rated: boolean,
/**
 * The days a move, in place of a clock.
 */
days_per_move?: number | null,
/**
 * The code of the tournament that it was part of. Only its two players are given it.
 */
tournament?: Code | null,
/**
 * The board.
 */
board: Board, };

/**
 * `GET /api/me/games`: the caller's finished games, newest first.
 */
export type MyGames = {
/**
 * This page's games.
 */
games: Array<MyGame>,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * One of the caller's games under way.
 */
export type MyRoom = {
/**
 * The room's code.
 */
code: Code,
/**
 * The kind of room.
 */
mode: Mode,
/**
 * The caller's seats.
 */
you: Array<Seat>,
/**
 * Who plays; null for a free seat.
 */
players: [Player | null, Player | null],
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * The columns played.
 */
moves: string,
/**
 * Whether it waits for the caller's move.
 */
your_turn: boolean,
/**
 * The room's clock.
 */
clock: Clock | null,
/**
 * When it last changed.
 */
updated_ms: number,
/**
 * How many of `moves` stood on the board at the start.
 */
given: number,
/**
 * Whether it counts for ratings.
 */
rated: boolean,
/**
 * The days a move, in place of a clock.
 */
days_per_move?: number | null,
/**
 * With days a move: when the side to move runs out of time.
 */
deadline_ms?: number | null,
/**
 * What made the room.
 */
origin: Origin,
/**
 * The board.
 */
board: Board, };

/**
 * `GET /api/me/rooms`: the caller's open invitations and games under way.
 */
export type MyRooms = {
/**
 * Those where it is the caller's turn first, then the latest first.
 */
rooms: Array<MyRoom>, };

export type NamePolicy = "filtered" | "any" | "generated" | (string & {});

/**
 * The body of `POST /api/classes/ID/assignments`: 1 to 30 tasks, in the order of these fields.
 */
export type NewAssignment = {
/**
 * Up to 60 characters.
 */
title: string,
/**
 * Puzzles' ids.
 */
puzzles?: Array<string>,
/**
 * The teacher's own positions, in any notation. Each must have a right and a wrong column.
 */
positions?: Array<string>,
/**
 * Lessons' ids.
 */
lessons?: Array<string>,
/**
 * A sparring strength to beat, from 1 to 10.
 */
strength?: number | null,
/**
 * When it is due. Later work still counts, and is marked late.
 */
due_ms?: number | null, };

/**
 * The body of `POST /api/classes`.
 */
export type NewClass = {
/**
 * Up to 60 characters.
 */
name: string, };

/**
 * The body of `POST /api/me/key`.
 */
export type NewKey = {
/**
 * The key does not count as saved until `PUT /api/me/key/saved`, or its first use.
 */
unsaved?: boolean, };

/**
 * The body of `POST /api/players`.
 */
export type NewPlayer = {
/**
 * Left out, the server picks one.
 */
name?: string | null,
/**
 * A random secret of 22 to 128 characters. Requests with the same one within a minute make
 * only one player, so two tabs that are opened together share a player.
 */
once?: string | null,
/**
 * Makes a bot, which cannot be undone. A bot cannot use quick match, play rated or be on a
 * leaderboard.
 */
bot?: boolean, };

/**
 * The body of `POST /api/classes/ID/question`, which replaces the question before it.
 */
export type NewQuestion = {
/**
 * An unfinished position, in any notation.
 */
moves: string,
/**
 * Who played the first disc.
 */
starter?: Seat | null, };

/**
 * The body of `POST /api/rooms`.
 */
export type NewRoom = {
/**
 * `ai`, `local` and `sparring` give the caller's one room of that kind, and `exhibition` the server's.
 */
mode: Mode,
/**
 * The machine's level, for `ai` and `practice`.
 */
level?: Level | null,
/**
 * For `online`: whether the live list and TV may show it.
 */
listed?: boolean,
/**
 * For `online`: the clock.
 */
clock?: Clock | null,
/**
 * For `practice`: the position to play from. The caller has the side to move.
 */
moves?: string | null,
/**
 * For `practice`: the caller's seat, 1 unless given.
 */
seat?: Seat | null,
/**
 * For `online`: `empty` unless given, or `fair`.
 */
start?: Start | null,
/**
 * For `online`: needs a clock or `days_per_move`, and implies a fair start.
 */
rated?: boolean,
/**
 * For `online`: 1 to 14, in place of `clock`.
 */
days_per_move?: number | null,
/**
 * For `online`: makes it a challenge, in which only the player with this id can sit.
 */
rival?: string | null,
/**
 * Who starts: in `online` the first game, in `sparring` each. `me` unless given.
 */
first?: First | null,
/**
 * For `online` with no clock: the host, if they start, may move before the guest sits.
 */
early_disc?: boolean,
/**
 * For `sparring`: 1 to 10. Left out, it stays as it was. A new rival adapts.
 */
strength?: number | null,
/**
 * For `sparring`: true makes the strength follow the player's results from now on.
 */
adapts?: boolean,
/**
 * For every mode but `ai` and `exhibition`: `7x6` unless given.
 */
board?: BoardName | null, };

/**
 * The body of `POST /api/tournaments`.
 */
export type NewTournament = {
/**
 * Its title, of at most 60 characters.
 */
name: string,
/**
 * How it pairs.
 */
format: TournamentFormat,
/**
 * Every game's clock, or null for none. It cannot be left out.
 */
clock: Clock | null,
/**
 * For `swiss`: 1 to 20, and 5 if left out. Fewer are played once everyone has met.
 */
rounds?: number | null,
/**
 * For `arena`: 1 to 180, and 15 if left out.
 */
minutes?: number | null,
/**
 * Games a pairing: 1, the default, or 2, of which each side starts one.
 */
games?: number | null,
/**
 * What games begin from; `empty` if left out.
 */
start?: Start | null,
/**
 * Seconds between rounds, 0 to 600, and 15 if left out. In an arena: between an
 * entrant's pairings, and 0 if left out.
 */
break_s?: number | null,
/**
 * When it starts by itself, within 30 days. Left out, the host starts it.
 */
starts_ms?: number | null,
/**
 * Whether `GET /api/tournaments` shows it.
 */
listed?: boolean,
/**
 * Which names entrants may have; `filtered` if left out.
 */
names?: NamePolicy | null,
/**
 * Whether players who are marked as bots may enter.
 */
bots?: boolean,
/**
 * The id of a class that the host teaches. Only it can enter, under the names of its roster.
 */
class?: string | null,
/**
 * Every game's board; `7x6` if left out.
 */
board?: BoardName | null, };

export type NoShow = "abort" | "forfeit" | (string & {});

/**
 * One process's figures.
 */
export type NodeStatus = {
/**
 * Where it listens.
 */
address: string,
/**
 * Its release.
 */
version: string,
/**
 * When it started.
 */
started_ms: number,
/**
 * Its open WebSockets.
 */
sockets: number,
/**
 * The rooms in its memory.
 */
rooms: number, };

/**
 * A line from the server's owner, such as a warning of a restart.
 */
export type Notice = {
/**
 * Shown as text, never as markup. Empty while there is none.
 */
text: string,
/**
 * When it ends, in milliseconds since 1970. This also tells apart two with the same text.
 */
until_ms?: number | null, };

/**
 * An offer that waits for its answer.
 */
export type Offer = {
/**
 * What is proposed.
 */
kind: OfferKind,
/**
 * Who proposes it.
 */
seat: Seat, };

export type OfferKind = "draw" | "takeback" | "rematch" | (string & {});

/**
 * Names an offer.
 */
export type OfferRef = {
/**
 * The game's number.
 */
game: number,
/**
 * Which offer.
 */
kind: OfferKind,
/**
 * The number of discs that the sender saw. If given, it must still be right.
 */
ply?: number | null, };

/**
 * Someone who is waiting for a game.
 */
export type OpenSeek = {
/**
 * Names the seek, for `take_seek`.
 */
id: string,
/**
 * Its owner's name.
 */
name: string,
/**
 * Null for any clock.
 */
clock: Clock | null,
/**
 * Whether the game will be rated.
 */
rated: boolean,
/**
 * For a rated seek: its owner's rating, if they have one.
 */
rating: Rating | null,
/**
 * Whether it is the caller's own.
 */
you: boolean,
/**
 * The board.
 */
board: Board, };

export type Origin = "solo" | "invitation" | "challenge" | "quick" | "tournament" | (string & {});

/**
 * `GET /api/admin/overview`. Its lists are cut at 200.
 */
export type Overview = {
/**
 * Why moves cannot be stored, or null.
 */
problem: string | null,
/**
 * Its backups, its certificate, and where others join.
 */
hosting: HostingStatus,
/**
 * The server, or each node of the cluster.
 */
nodes: Array<NodeStatus>,
/**
 * How many players are connected.
 */
online_count: number,
/**
 * Who they are.
 */
online: Array<ModeratedPlayer>,
/**
 * Rooms with a player connected.
 */
games: Array<OverviewGame>,
/**
 * Tournaments that have not finished.
 */
tournaments: Array<OverviewTournament>,
/**
 * Tournaments that have finished, newest first.
 */
finished_tournaments: Array<OverviewTournament>,
/**
 * Players whose name has been reported, the most reported first.
 */
reported: Array<ModeratedPlayer>,
/**
 * Rated players who find implausibly many hard moves.
 */
suspects: Array<Suspect>,
/**
 * Hidden and banned players.
 */
restricted: Array<ModeratedPlayer>,
/**
 * What everyone is being shown, or null.
 */
notice: string | null,
/**
 * The latest acts, newest first.
 */
log: Array<LoggedAct>, };

/**
 * A room in use.
 */
export type OverviewGame = {
/**
 * Opens it for watching.
 */
code: Code,
/**
 * Its kind.
 */
mode: Mode,
/**
 * The people in its seats.
 */
players: Array<ModeratedPlayer>,
/**
 * The discs on its board.
 */
discs: number, };

/**
 * A tournament, listed or not.
 */
export type OverviewTournament = {
/**
 * Its code.
 */
code: Code,
/**
 * Its name.
 */
name: string, };

/**
 * An assignment, with the caller's own work.
 */
export type OwnAssignment = {
/**
 * One for each task.
 */
cells: Array<TaskResult>,
/**
 * Its id.
 */
id: string,
/**
 * Its title.
 */
title: string,
/**
 * When it was set. Puzzles and games count from then on.
 */
set_ms: number,
/**
 * When it is due.
 */
due_ms: number | null,
/**
 * The ids of the puzzles among its tasks.
 */
puzzles: Array<string>,
/**
 * Every task.
 */
tasks: Array<HomeworkTask>, };

/**
 * `GET /api/me/assignments`.
 */
export type OwnAssignments = {
/**
 * Newest first. Empty for someone who is no pupil.
 */
assignments: Array<OwnAssignment>, };

/**
 * `POST /api/admin/acts`: something that the owner does.
 */
export type OwnerAct = { "type": "rename",
/**
 * The `id` of a [`ModeratedPlayer`].
 */
player: string,
/**
 * Left out, the server picks one.
 */
name?: string | null, } | { "type": "hide",
/**
 * The player's id.
 */
player: string, } | { "type": "show",
/**
 * The player's id.
 */
player: string, } | { "type": "ban",
/**
 * The player's id.
 */
player: string, } | { "type": "unban",
/**
 * The player's id.
 */
player: string, } | { "type": "delete",
/**
 * The player's id.
 */
player: string, } | { "type": "dismiss",
/**
 * The player's id.
 */
player: string, } | { "type": "close_room",
/**
 * Either of its codes.
 */
code: Code, } | { "type": "close_tournament",
/**
 * Its code.
 */
code: Code, } | { "type": "delete_tournament",
/**
 * Its code.
 */
code: Code, } | { "type": "delete_study",
/**
 * Its id, or its link.
 */
id: string, } | { "type": "notice",
/**
 * Empty takes the notice down.
 */
text: string,
/**
 * How long it stays up. Left out, an hour.
 */
minutes?: number | null, };

/**
 * The body of `POST /api/admin/link`.
 */
export type OwnerLink = {
/**
 * What follows `#` in the link.
 */
secret: string, };

/**
 * `POST /api/me/pairing`: a single-use code that gives another device this identity.
 */
export type Pairing = {
/**
 * To type on the other device.
 */
code: Code,
/**
 * A link to open on the other device instead. The code is in the fragment, which browsers
 * do not send.
 */
url: string,
/**
 * That link's QR code, as an SVG document.
 */
qr_svg: string,
/**
 * How long the code lasts.
 */
expires_in_s: number, };

/**
 * The body of `POST /api/pairing`, which uses the code, and of `POST /api/pairing/preview`.
 */
export type PairingCode = {
/**
 * As it was typed.
 */
code: string,
/**
 * A random secret of 22 to 128 characters. A retry with the same one gets the same token.
 */
once?: string | null, };

/**
 * `POST /api/pairing/preview`: who this device would become.
 */
export type PairingPreview = {
/**
 * That player's name.
 */
name: string,
/**
 * Whether the caller is that player already.
 */
same_player: boolean, };

/**
 * The body of `POST /api/positions`.
 */
export type PastedText = {
/**
 * A position in any notation.
 */
text: string,
/**
 * The board that it is of. Left out, the one that the text names, or else `7x6`.
 */
board?: BoardName | null, };

/**
 * The body of `POST /api/tournaments/CODE/claim`.
 */
export type PlaceClaim = {
/**
 * The host's one-use code, as it was typed.
 */
code: string,
/**
 * Needed if the caller has another place that has been paired and can still play. That
 * place forfeits a game under way, keeps its points, and can be passed on in its turn.
 */
set_aside?: boolean, };

/**
 * `POST /api/tournaments/CODE/entrants/ENTRANT/transfer`: a one-use code for that place.
 */
export type PlaceCode = {
/**
 * To type on the other device.
 */
code: Code,
/**
 * A link to open on the other device instead. The code is in the fragment, which browsers
 * do not send.
 */
url: string,
/**
 * That link's QR code, as an SVG document.
 */
qr_svg: string,
/**
 * How long the code lasts.
 */
expires_in_s: number, };

/**
 * How a distant win goes. A ply is an index into `line`, from 0.
 */
export type Plan = {
/**
 * From the empty board to the winning disc: the game so far, and then best play.
 */
line: string,
/**
 * The winner's first move of best play.
 */
start_ply: number,
/**
 * How the line ends.
 */
ending: PlanEnding,
/**
 * The cells that decide it. The winning disc falls in one of them.
 */
threats: Array<[number, number]>,
/**
 * `threats`, and then the discs that they join.
 */
cells: Array<[number, number]>,
/**
 * Whether the winning disc's row is one that falls to the winner when columns fill in pairs.
 */
own_row: boolean,
/**
 * The winner's moves that alone keep the win.
 */
key_plies: Array<number>,
/**
 * Those of them that come before `follow_up_ply`, and neither make four nor block one.
 */
quiet_plies: Array<number>,
/**
 * From this move of the winner's, a rule beats every defence. It plays `follow_up_column`.
 * Then it makes four, or else blocks, or else answers each disc in its own column, or if
 * that is full, in any with an odd number of free cells.
 */
follow_up_ply: number | null,
/**
 * The rule's first move. It need not be that of `line`, since the rule may win more slowly.
 */
follow_up_column: Column | null, };

export type PlanEnding = "double_threat" | "stacked_threats" | "zugzwang" | (string & {});

/**
 * Who holds a seat.
 */
export type Player = {
/**
 * Shown as text, never as markup. Empty for someone who has deleted their data.
 */
name: string,
/**
 * The machine's level, or null for a person.
 */
level: Level | null,
/**
 * A person's id, as `GET /api/me` gives it to them. Null for the machine, and for someone
 * who has deleted their data.
 */
id: string | null,
/**
 * Whether this person is a program.
 */
bot: boolean,
/**
 * A sparring rival's strength. Its `level` is then the nearest one.
 */
strength?: number | null, };

export type Points = number;

/**
 * What the solver has proved of a position.
 */
export type PositionSolution = {
/**
 * The right columns.
 */
columns: Array<Column>,
/**
 * The best of them, with the coach's reason.
 */
reason: Hint, };

/**
 * `POST /api/me/assignments/ID/tasks/NUMBER/attempt`, for a teacher's position. Tasks count from 0.
 */
export type PositionVerdict = {
/**
 * Null if the column was wrong.
 */
solution: PositionSolution | null, };

/**
 * Who is connected. Follows the first `state`, and every change within a second.
 */
export type Presence = {
/**
 * Whether each seat has a connection. The machine always has.
 */
online: [boolean, boolean],
/**
 * Whether the room saw each seat's last connection close. After a restart, a seat is
 * neither `online` nor `left` until its player has reconnected.
 */
left?: [boolean, boolean],
/**
 * How many other connections there are.
 */
spectators: number,
/**
 * While one player is away from a game that can be claimed: the milliseconds until the
 * other may `claim` it, 0 once they may.
 */
claim_in_ms?: number | null, };

/**
 * The body of `PATCH /api/me`. What is left out stays.
 */
export type ProfileChange = {
/**
 * A new name.
 */
name?: string | null,
/**
 * Whether to appear on the leaderboards.
 */
leaderboard?: boolean | null, };

/**
 * `GET /api/me/progress`.
 */
export type Progress = {
/**
 * Of the caller's latest games, those that have a review, oldest first.
 */
games: Array<GameProgress>,
/**
 * The ids of the others, newest first. Asking for a review adds its game.
 */
unreviewed: Array<string>,
/**
 * The kind of mistake that has been most frequent lately.
 */
practise: Mistake | null,
/**
 * How many named mistakes of these games are still to be solved as puzzles.
 */
mistakes_waiting: number,
/**
 * How many deep ones are.
 */
deep_waiting: number,
/**
 * The caller's puzzles.
 */
puzzles: PuzzleRecord, };

/**
 * A pupil, as their teacher sees them.
 */
export type Pupil = {
/**
 * Their id as a player.
 */
id: string,
/**
 * Their name in the class.
 */
name: string,
/**
 * Their card's key, for `POST /api/keys`.
 */
key: string, };

/**
 * The body of `POST /api/classes/ID/pupils` and of its preview. Give `text` or `names`.
 */
export type PupilList = {
/**
 * A list as it was pasted. One that can be read in two ways is `ambiguous_list`.
 */
text?: string | null,
/**
 * The names exactly, such as those of one reading in the preview.
 */
names?: Array<string> | null, };

/**
 * The body of `PATCH /api/classes/ID/pupils/ID`.
 */
export type PupilName = {
/**
 * The new name.
 */
name: string, };

/**
 * What one pupil did in a period.
 */
export type PupilProgress = {
/**
 * The pupil's id.
 */
pupil: string,
/**
 * The pupil's name.
 */
name: string,
/**
 * Finished games against people or the machine.
 */
games: number,
/**
 * How many of them they won.
 */
wins: number,
/**
 * How many were drawn.
 */
draws: number,
/**
 * Puzzles solved for the first time. A copied solution does not count.
 */
puzzles: number,
/**
 * Lessons finished.
 */
lessons: number,
/**
 * The mean of their reviewed games, from 0 to 100.
 */
accuracy: number | null,
/**
 * The mistake that they make most.
 */
mistake: Mistake | null,
/**
 * Why they may need help.
 */
stuck: Array<Stuck>, };

/**
 * A question, as a pupil sees it.
 */
export type PupilQuestion = {
/**
 * Its id.
 */
id: string,
/**
 * The position.
 */
moves: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * How much of it the class has been shown.
 */
stage: QuestionStage,
/**
 * Their own answer.
 */
column: Column | null,
/**
 * Null until the teacher shows it.
 */
solution: PositionSolution | null, };

/**
 * `GET /api/push`.
 */
export type PushKey = {
/**
 * The server's public key, in unpadded base64url: a browser's `applicationServerKey`.
 */
key: string, };

/**
 * A subscription's keys, in base64url.
 */
export type PushKeys = {
/**
 * The browser's public key.
 */
p256dh: string,
/**
 * The shared secret.
 */
auth: string, };

/**
 * The body of `PUT /api/me/push`: a browser's subscription, as its `toJSON()` gives it.
 */
export type PushSubscription = {
/**
 * Where to post.
 */
endpoint: string,
/**
 * What to encrypt for.
 */
keys: PushKeys,
/**
 * The language of the notifications: `es`, or `en` unless given.
 */
language?: string | null, };

/**
 * A puzzle, without its answer.
 */
export type Puzzle = {
/**
 * Its id. Its page is `/puzzles/ID`.
 */
id: string,
/**
 * The position. The solver has the side to move.
 */
moves: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * What to do.
 */
goal: Goal,
/**
 * How many discs the solution takes.
 */
discs: number,
/**
 * The mistake that a wrong move would be.
 */
theme: Mistake,
/**
 * How hard it is. Null for one from a player's own game.
 */
rating: number | null,
/**
 * Whether it is today's.
 */
daily: boolean,
/**
 * For one from a player's own game: that game's id.
 */
game: string | null, };

/**
 * `GET /api/classes/ID/puzzles?theme=missed_block&level=1&count=5`. Levels are 1 to 4.
 */
export type PuzzleChoice = {
/**
 * Drawn at random, easiest first.
 */
puzzles: Array<Puzzle>, };

/**
 * `POST /api/puzzles/ID/hint`.
 */
export type PuzzleHint = {
/**
 * The right move after the given line.
 */
column: Column, };

/**
 * `GET /api/me/puzzles`.
 */
export type PuzzleRecord = {
/**
 * The puzzle rating.
 */
rating: number,
/**
 * How many puzzles have counted for it.
 */
rated: number,
/**
 * How many puzzles are solved, at whichever attempt.
 */
solved: number,
/**
 * Days in a row, up to today or yesterday, whose daily puzzle was solved on its day.
 */
streak: number,
/**
 * The longest such run.
 */
best_streak: number,
/**
 * Whether today is one of them.
 */
daily_solved: boolean, };

/**
 * `POST /api/puzzles/ID/solution`, which gives the puzzle up.
 */
export type PuzzleSolution = {
/**
 * The whole solution, replies included.
 */
line: string,
/**
 * The runs that its last disc makes, if any.
 */
lines: Array<Array<[number, number]>>,
/**
 * As in an attempt.
 */
change: number | null,
/**
 * The caller's record afterwards.
 */
record: PuzzleRecord, };

/**
 * What the server holds of one player and one puzzle, in an export.
 */
export type PuzzleTry = {
/**
 * The puzzle.
 */
id: string,
/**
 * What it did to the puzzle rating, once it has counted.
 */
change: number | null,
/**
 * Whether a hint was taken.
 */
hinted: boolean,
/**
 * Whether the solution was shown.
 */
shown: boolean,
/**
 * Whether it was solved.
 */
solved: boolean,
/**
 * If it was solved as the daily puzzle: that day, counted from 1970.
 */
day: number | null,
/**
 * When it was last tried.
 */
tried_ms: number, };

/**
 * `GET /api/classes/ID/question`, which is 204 while there is none. No route says who gave which answer.
 */
export type Question = {
/**
 * Its id.
 */
id: string,
/**
 * The position.
 */
moves: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * How much of it the class has been shown.
 */
stage: QuestionStage,
/**
 * The votes for each column, from the left.
 */
counts: Array<number>,
/**
 * The proved answer.
 */
solution: PositionSolution, };

/**
 * The body of `PATCH /api/classes/ID/question`.
 */
export type QuestionChange = {
/**
 * What to show.
 */
stage: QuestionStage, };

export type QuestionStage = "open" | "votes" | "solution" | (string & {});

export type Rank = "expert" | "pro" | (string & {});

/**
 * A line of the ratings' leaderboard.
 */
export type RatedPlayer = {
/**
 * The place, from 1.
 */
place: number,
/**
 * The player's name.
 */
name: string,
/**
 * Their rating.
 */
rating: Rating,
/**
 * Whether this is the caller.
 */
you: boolean, };

/**
 * A player's Glicko-2 rating.
 */
export type Rating = {
/**
 * 1500 at the start.
 */
value: number,
/**
 * How far off `value` may be: 350 at the start, and less with each game.
 */
deviation: number,
/**
 * Rated games finished.
 */
games: number,
/**
 * Whether it is still too uncertain for the leaderboard.
 */
provisional: boolean, };

/**
 * `GET /api/ratings`: the established ratings of those who chose to be on the leaderboards.
 */
export type RatingBoard = {
/**
 * The best 100.
 */
entries: Array<RatedPlayer>,
/**
 * The caller's own line, wherever it stands, if they have one.
 */
you: RatedPlayer | null, };

/**
 * What one game did to a rating.
 */
export type RatingChange = {
/**
 * The game's id.
 */
game: string,
/**
 * When it was rated.
 */
at_ms: number,
/**
 * The value before.
 */
before: number,
/**
 * The value after.
 */
after: number,
/**
 * Whether the rating was provisional after it.
 */
provisional: boolean, };

/**
 * `GET /api/me/ratings`.
 */
export type RatingHistory = {
/**
 * Null until a rated game.
 */
rating: Rating | null,
/**
 * The latest 500 at most, oldest first.
 */
changes: Array<RatingChange>, };

/**
 * A player's reaction, sent to everyone in the room.
 */
export type Reacted = {
/**
 * Who reacts.
 */
seat: Seat,
/**
 * The reaction.
 */
reaction: Reaction, };

export type Reaction = "hello" | "good_move" | "thinking" | "oops" | "wow" | "good_game" | (string & {});

/**
 * `POST /api/positions`.
 */
export type Reading = {
/**
 * The position.
 */
moves: string,
/**
 * False for a picture: `moves` is then one order that gives its discs.
 */
order_known: boolean,
/**
 * Who played the first disc: seat 1, unless a link or a picture shows otherwise.
 */
starter: Seat,
/**
 * The ending, if the position is one.
 */
result: GameResult | null,
/**
 * The board.
 */
board: Board, };

export type Reason = "line" | "full_board" | "resignation" | "timeout" | "abandonment" | "agreement" | "aborted" | "no_show" | "forfeit" | "ruling" | (string & {});

export type Ref = number;

/**
 * The body of `POST /api/reports`, which asks the server's owner to look at a name.
 */
export type Report = {
/**
 * The id that was shown beside it.
 */
player: string, };

export type ResultMark = "win" | "draw" | "loss" | "forfeit_win" | "forfeit_loss" | "bye" | "unpaired" | "absent" | "late" | (string & {});

/**
 * `GET /api/games/ID/review`, with status 200.
 */
export type Review = {
/**
 * Every move of the game.
 */
moves: Array<ReviewedMove>,
/**
 * For each seat, 0 to 100: a best move counts whole, a slower one half, the others
 * nothing. Null for a seat that made no move.
 */
accuracy: [number | null, number | null],
/**
 * The index in `moves` of the last one that changed the outcome, if any did.
 */
deciding_ply: number | null,
/**
 * For each seat, the index of the mistake that teaches it most.
 */
lesson_ply: [number | null, number | null],
/**
 * The caller's seats in the game. Left out if they have none.
 */
you?: Array<Seat>,
/**
 * The index of the first move that is judged. It is 0 except on 8 × 7, where the earlier
 * moves are too far from the end to be solved, and count in nothing.
 */
judged_from: number, };

/**
 * `GET /api/games/ID/review`, with status 202. Ask again at once: the server holds each
 * request for a moment, and drops a review that nobody asks for.
 */
export type ReviewProgress = {
/**
 * Moves solved so far.
 */
done: number,
/**
 * Moves in the game.
 */
total: number, };

/**
 * One move of a review.
 */
export type ReviewedMove = {
/**
 * The column played.
 */
column: Column,
/**
 * Each column's exact score for the mover, null if full or not judged. 0 is a draw. On a
 * board of C cells a win with the game's nth disc is (C + 2 − n) / 2, rounded down, and
 * a loss is the negative of that.
 */
scores: Array<number | null>,
/**
 * What the move did to the outcome.
 */
verdict: Verdict,
/**
 * Why it was a mistake. Null for a good move, a small slip or a given disc.
 */
reason: MoveReason | null, };

/**
 * Someone whom the caller has played.
 */
export type Rival = {
/**
 * Their id, for a challenge.
 */
id: string,
/**
 * Their name.
 */
name: string,
/**
 * The caller's wins against them.
 */
wins: number,
/**
 * Their drawn games.
 */
draws: number,
/**
 * The caller's losses against them.
 */
losses: number,
/**
 * When their latest game ended.
 */
played_ms: number,
/**
 * Whether they have the page, or another client, open. False if either blocks the other.
 */
online: boolean,
/**
 * Whether the caller blocks them.
 */
blocked: boolean, };

/**
 * `GET /api/me/rivals`: the people whom the caller has played, the latest first.
 */
export type Rivals = {
/**
 * This page's rivals.
 */
rivals: Array<Rival>,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * The way into a room.
 */
export type RoomLink = {
/**
 * For `/ws/CODE`, and to read aloud.
 */
code: Code,
/**
 * The room's page, as another device reaches it.
 */
url: string, };

/** Every route under `/api/`. */
export type Route =
  | { method: "GET", path: "server", body: undefined, answer: ServerInfo }
  | { method: "POST", path: "codes", body: TypedCode, answer: FoundCode }
  | { method: "POST", path: "players", body: NewPlayer, answer: Identity }
  | { method: "GET", path: "me", body: undefined, answer: Me }
  | { method: "PATCH", path: "me", body: ProfileChange, answer: Me }
  | { method: "DELETE", path: "me", body: undefined, answer: null }
  | { method: "GET", path: "me/export", body: undefined, answer: Export }
  | { method: "GET", path: "me/devices", body: undefined, answer: Devices }
  | { method: "DELETE", path: "me/devices/{id}", body: undefined, answer: null }
  | { method: "POST", path: "me/pairing", body: undefined, answer: Pairing }
  | { method: "POST", path: "pairing", body: PairingCode, answer: Identity }
  | { method: "POST", path: "pairing/preview", body: PairingCode, answer: PairingPreview }
  | { method: "POST", path: "me/key", body: NewKey, answer: IssuedKey }
  | { method: "PUT", path: "me/key/saved", body: SavedKey, answer: null }
  | { method: "POST", path: "keys", body: SignIn, answer: Identity }
  | { method: "DELETE", path: "me/session", body: undefined, answer: null }
  | { method: "GET", path: "browser", body: undefined, answer: Browser }
  | { method: "PATCH", path: "browser", body: BrowserChange, answer: null }
  | { method: "GET", path: "rooms", body: undefined, answer: LiveRooms }
  | { method: "POST", path: "rooms", body: NewRoom, answer: RoomLink }
  | { method: "DELETE", path: "rooms/{code}", body: undefined, answer: null }
  | { method: "POST", path: "rooms/{code}/code", body: undefined, answer: RoomLink }
  | { method: "GET", path: "rooms/{code}/qr", body: undefined, answer: null }
  | { method: "PUT", path: "me/boards", body: BotBoards, answer: null }
  | { method: "GET", path: "me/rooms", body: undefined, answer: MyRooms }
  | { method: "GET", path: "me/games", body: undefined, answer: MyGames }
  | { method: "GET", path: "me/games.txt", body: undefined, answer: null }
  | { method: "GET", path: "games/{id}", body: undefined, answer: FinishedGame }
  | { method: "GET", path: "leaderboards/{level}", body: undefined, answer: Leaderboard }
  | { method: "GET", path: "games/{id}/review", body: undefined, answer: Review | ReviewProgress }
  | { method: "GET", path: "analysis", body: undefined, answer: Analysis }
  | { method: "GET", path: "analysis/review", body: undefined, answer: Review | ReviewProgress }
  | { method: "POST", path: "positions", body: PastedText, answer: Reading }
  | { method: "GET", path: "threats", body: undefined, answer: Threats }
  | { method: "GET", path: "rooms/{code}/hint", body: undefined, answer: Hint }
  | { method: "GET", path: "me/progress", body: undefined, answer: Progress }
  | { method: "GET", path: "me/lessons", body: undefined, answer: Lessons }
  | { method: "POST", path: "me/lessons", body: Lessons, answer: Lessons }
  | { method: "GET", path: "me/trainer", body: undefined, answer: TrainerMap }
  | { method: "POST", path: "trainer/move", body: DrillMove, answer: DrillResult }
  | { method: "GET", path: "me/studies", body: undefined, answer: Studies }
  | { method: "POST", path: "studies", body: StudyContent, answer: Study }
  | { method: "GET", path: "studies/{id}", body: undefined, answer: Study }
  | { method: "PUT", path: "studies/{id}", body: StudyContent, answer: Study }
  | { method: "DELETE", path: "studies/{id}", body: undefined, answer: null }
  | { method: "GET", path: "me/puzzles", body: undefined, answer: PuzzleRecord }
  | { method: "GET", path: "puzzles/next", body: undefined, answer: Puzzle }
  | { method: "GET", path: "puzzles/daily", body: undefined, answer: Puzzle }
  | { method: "GET", path: "puzzles/mine", body: undefined, answer: Puzzle }
  | { method: "GET", path: "puzzles/{id}", body: undefined, answer: Puzzle }
  | { method: "POST", path: "puzzles/{id}/attempt", body: Attempt, answer: AttemptResult }
  | { method: "POST", path: "puzzles/{id}/hint", body: Attempt, answer: PuzzleHint }
  | { method: "POST", path: "puzzles/{id}/solution", body: undefined, answer: PuzzleSolution }
  | { method: "GET", path: "me/inbox", body: undefined, answer: Inbox }
  | { method: "DELETE", path: "me/inbox/{code}", body: undefined, answer: null }
  | { method: "GET", path: "me/rivals", body: undefined, answer: Rivals }
  | { method: "GET", path: "me/rivals/{id}", body: undefined, answer: Rival }
  | { method: "GET", path: "me/blocks", body: undefined, answer: Blocks }
  | { method: "PUT", path: "me/blocks/{id}", body: undefined, answer: null }
  | { method: "DELETE", path: "me/blocks/{id}", body: undefined, answer: null }
  | { method: "GET", path: "me/ratings", body: undefined, answer: RatingHistory }
  | { method: "GET", path: "ratings", body: undefined, answer: RatingBoard }
  | { method: "GET", path: "games/{id}/ratings", body: undefined, answer: GameRatings }
  | { method: "GET", path: "push", body: undefined, answer: PushKey }
  | { method: "PUT", path: "me/push", body: PushSubscription, answer: null }
  | { method: "DELETE", path: "me/push", body: undefined, answer: null }
  | { method: "GET", path: "bots", body: undefined, answer: Bots }
  | { method: "GET", path: "bots/{id}", body: undefined, answer: BotStatus }
  | { method: "GET", path: "tournaments", body: undefined, answer: Tournaments }
  | { method: "POST", path: "tournaments", body: NewTournament, answer: TournamentLink }
  | { method: "GET", path: "me/tournaments", body: undefined, answer: Tournaments }
  | { method: "GET", path: "tournaments/{code}", body: undefined, answer: Tournament }
  | { method: "DELETE", path: "tournaments/{code}", body: undefined, answer: null }
  | { method: "GET", path: "tournaments/{code}/games", body: undefined, answer: TournamentGames }
  | { method: "GET", path: "tournaments/{code}/qr", body: undefined, answer: null }
  | { method: "GET", path: "tournaments/{code}/results.csv", body: undefined, answer: null }
  | { method: "GET", path: "tournaments/{code}/results.xlsx", body: undefined, answer: null }
  | { method: "POST", path: "tournaments/{code}/join", body: EntrantName, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/claim", body: PlaceClaim, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/rest", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/return", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/leave", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/start", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/pause", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/resume", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/finish", body: undefined, answer: Tournament }
  | { method: "DELETE", path: "tournaments/{code}/finish", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/end", body: undefined, answer: Tournament }
  | { method: "PATCH", path: "tournaments/{code}/entrants/{number}", body: EntrantName, answer: Tournament }
  | { method: "DELETE", path: "tournaments/{code}/entrants/{number}", body: undefined, answer: Tournament }
  | { method: "POST", path: "tournaments/{code}/entrants/{number}/transfer", body: undefined, answer: PlaceCode }
  | { method: "PUT", path: "tournaments/{code}/games/{number}", body: Correction, answer: Tournament }
  | { method: "POST", path: "classes", body: NewClass, answer: ClassSummary }
  | { method: "GET", path: "me/classes", body: undefined, answer: Classes }
  | { method: "POST", path: "me/classes", body: InvitationSecret, answer: ClassSummary }
  | { method: "GET", path: "classes/{id}", body: undefined, answer: Class }
  | { method: "PATCH", path: "classes/{id}", body: ClassChange, answer: ClassSummary }
  | { method: "DELETE", path: "classes/{id}", body: undefined, answer: null }
  | { method: "GET", path: "classes/{id}/qr", body: undefined, answer: null }
  | { method: "POST", path: "classes/{id}/invitation", body: undefined, answer: TeacherInvitation }
  | { method: "DELETE", path: "classes/{id}/teachers/{teacher}", body: undefined, answer: null }
  | { method: "POST", path: "classes/{id}/pupils", body: PupilList, answer: AddedPupils }
  | { method: "POST", path: "classes/{id}/pupils/preview", body: PupilList, answer: ListPreview }
  | { method: "PATCH", path: "classes/{id}/pupils/{pupil}", body: PupilName, answer: null }
  | { method: "DELETE", path: "classes/{id}/pupils/{pupil}", body: undefined, answer: null }
  | { method: "POST", path: "classes/{id}/pupils/{pupil}/card", body: undefined, answer: IssuedKey }
  | { method: "POST", path: "classes/{id}/pupils/{pupil}/release", body: undefined, answer: IssuedKey }
  | { method: "GET", path: "classes/{id}/cards", body: undefined, answer: Cards }
  | { method: "GET", path: "classes/{id}/puzzles", body: undefined, answer: PuzzleChoice }
  | { method: "POST", path: "classes/{id}/assignments", body: NewAssignment, answer: Assignment }
  | { method: "GET", path: "classes/{id}/assignments/{assignment}", body: undefined, answer: HomeworkGrid }
  | { method: "DELETE", path: "classes/{id}/assignments/{assignment}", body: undefined, answer: null }
  | { method: "GET", path: "classes/{id}/question", body: undefined, answer: Question }
  | { method: "POST", path: "classes/{id}/question", body: NewQuestion, answer: Question }
  | { method: "PATCH", path: "classes/{id}/question", body: QuestionChange, answer: Question }
  | { method: "DELETE", path: "classes/{id}/question", body: undefined, answer: null }
  | { method: "POST", path: "classes/{id}/question/answer", body: ChosenColumn, answer: PupilQuestion }
  | { method: "GET", path: "classes/{id}/progress", body: undefined, answer: ClassProgress }
  | { method: "GET", path: "classes/{id}/league", body: undefined, answer: League }
  | { method: "GET", path: "classes/{id}/report.xlsx", body: undefined, answer: null }
  | { method: "GET", path: "classes/{id}/report.csv", body: undefined, answer: null }
  | { method: "GET", path: "me/class", body: undefined, answer: ClassNow }
  | { method: "GET", path: "me/classmates", body: undefined, answer: Classmates }
  | { method: "GET", path: "me/assignments", body: undefined, answer: OwnAssignments }
  | { method: "POST", path: "me/assignments/{assignment}/tasks/{number}/attempt", body: ChosenColumn, answer: PositionVerdict }
  | { method: "POST", path: "reports", body: Report, answer: null }
  | { method: "GET", path: "notice", body: undefined, answer: Notice }
  | { method: "POST", path: "admin/link", body: OwnerLink, answer: null }
  | { method: "DELETE", path: "admin/session", body: undefined, answer: null }
  | { method: "GET", path: "admin/overview", body: undefined, answer: Overview }
  | { method: "GET", path: "admin/players", body: undefined, answer: FoundPlayers }
  | { method: "POST", path: "admin/acts", body: OwnerAct, answer: ActResult }
  | { method: "POST", path: "admin/keys", body: KeyRequest, answer: IssuedKey }
  | { method: "GET", path: "admin/backup", body: undefined, answer: null }
  | { method: "POST", path: "admin/stop", body: undefined, answer: null };

/**
 * What holds for every game of a room.
 */
export type Rules = {
/**
 * How a move is taken back. Where it is `free`, offering a takeback undoes at once.
 */
takebacks: Consent,
/**
 * How the next game begins.
 */
rematch: Consent,
/**
 * Whether the player may ask the coach about the game under way.
 */
hints: boolean,
/**
 * What a missed first move costs, in a room with a clock or days a move.
 */
no_show: NoShow, };

/**
 * The body of `PUT /api/me/key/saved`.
 */
export type SavedKey = {
/**
 * The key that was saved. It is refused if it has been replaced since.
 */
key: string, };

export type Seat = 1 | 2;

/**
 * Takes the last `seeks` to the present one.
 */
export type SeekChanges = {
/**
 * The ids of the seeks that have left the list.
 */
gone: Array<string>,
/**
 * The seeks that join it, at its end.
 */
added: Array<OpenSeek>,
/**
 * As in `seeks`.
 */
online: number, };

/**
 * A place in the quick-match queue.
 */
export type Seeking = {
/**
 * The clock that was asked for.
 */
clock: Clock,
/**
 * Whether any other would do. `clock` is then the one played if the rival does not mind either.
 */
any_clock: boolean,
/**
 * Whether the game will be rated.
 */
rated: boolean,
/**
 * The board.
 */
board: Board, };

/**
 * The open seeks, without those of anyone whom the caller blocks or who blocks them.
 */
export type Seeks = {
/**
 * The oldest first, 50 at most.
 */
seeks: Array<OpenSeek>,
/**
 * How many people have a client open. Bots do not count.
 */
online: number, };

/**
 * `GET /api/server`.
 */
export type ServerInfo = {
/**
 * The program's version.
 */
version: string,
/**
 * The protocol's version.
 */
protocol: number,
/**
 * Identifies the web client's files, as `build` does in `state`.
 */
build: string,
/**
 * The server's address, as another device reaches it.
 */
url: string,
/**
 * False where the server listens on loopback alone: other devices cannot join.
 */
reachable: boolean,
/**
 * Whether the analysis board is on.
 */
analysis: boolean,
/**
 * The clocks to offer.
 */
clocks: Array<Clock>, };

/**
 * What a room sends to its clients.
 */
export type ServerMessage = { "type": "state" } & State | { "type": "moved" } & Moved | { "type": "presence" } & Presence | { "type": "hover" } & Hover | { "type": "reaction" } & Reacted | { "type": "error" } & Failure | { "type": "pong" };

/**
 * The body of `POST /api/keys`, which gives the key's player a token on this device.
 */
export type SignIn = {
/**
 * A key or its link, in any case, with or without spaces and hyphens.
 */
key: string,
/**
 * False for a sign-in that ends with the browser's session, and after 12 hours at most.
 * Left out, it is false for a pupil's card and true otherwise.
 */
stay?: boolean | null,
/**
 * A random secret of 22 to 128 characters. A retry with the same one adds no second device.
 */
once?: string | null, };

/**
 * The settings of a sparring room.
 */
export type Sparring = {
/**
 * The machine's strength in this game, 1 to 10.
 */
strength: number,
/**
 * Whether the strength follows the player's results.
 */
adapts: boolean,
/**
 * Who starts each game.
 */
first: First, };

/**
 * A line of the standings.
 */
export type Standing = {
/**
 * An id for blocking or reporting them, which belongs to this tournament. On the caller's own
 * line it is their player's id. Empty for someone who has deleted their data.
 */
id: string,
/**
 * Names the place within this tournament, whoever holds it.
 */
entrant: number,
/**
 * Their name in this tournament. Empty for someone who has deleted their data.
 */
name: string,
/**
 * Whether they are a program.
 */
bot?: boolean,
/**
 * The place, from 1. No two share one, unless they are `tied`.
 */
rank: number,
/**
 * The tournament ended before it could separate them from others, who share this rank.
 */
tied?: boolean,
/**
 * 1 for each game won, and a half for each drawn.
 */
points: Points,
/**
 * In a Swiss, the first tie-break: the points of every rival together.
 */
buchholz?: Points | null,
/**
 * In a Swiss, the second: each rival's points, times the points taken from that rival.
 */
sonneborn_berger?: Points | null,
/**
 * Their results in order. In an arena, the last 10.
 */
results: Array<ResultMark>,
/**
 * What they are doing.
 */
state: EntrantState,
/**
 * They are `playing`, but are not connected.
 */
offline?: boolean, };

export type Start = "empty" | "fair" | "position" | (string & {});

/**
 * The whole room. Sent first, and after every change but a move.
 */
export type State = {
/**
 * The protocol's version.
 */
protocol: number,
/**
 * Rises with every stored change. Drop a message whose `seq` is below the one you hold.
 */
seq: number,
/**
 * The code that this connection came by.
 */
code: Code,
/**
 * The link to that code, for another device.
 */
url: string,
/**
 * The kind of room.
 */
mode: Mode,
/**
 * This connection's seats: none for a spectator, both on one screen.
 */
you: Array<Seat>,
/**
 * Who sits in seats 1 and 2; null for a free seat.
 */
players: [Player | null, Player | null],
/**
 * The current game.
 */
game: Game,
/**
 * The code that can only watch.
 */
watch_code: Code,
/**
 * The link that can only watch.
 */
watch_url: string,
/**
 * Whether this connection came by that link, and so cannot sit.
 */
watch_only: boolean,
/**
 * False where the server listens on loopback alone: other devices cannot join.
 */
reachable: boolean,
/**
 * Whether the live list and TV may show this room.
 */
listed: boolean,
/**
 * Whether quick match made this room, which then has no host.
 */
quick: boolean,
/**
 * Whether a disc has ever been played here, which fixes the seats.
 */
started: boolean,
/**
 * The room's clock, if it has one.
 */
clock: Clock | null,
/**
 * The room's finished games.
 */
tally: Tally,
/**
 * Identifies the web client's files. A page with another `build` is out of date.
 */
build: string,
/**
 * The types of message that this connection may send now. Each `moved` says how they
 * change.
 */
actions: Array<Action>,
/**
 * The kinds that this connection may `offer` now.
 */
offerable: Array<OfferKind>,
/**
 * What made the room.
 */
origin: Origin,
/**
 * What holds for each of its games.
 */
rules: Rules,
/**
 * What its games begin from.
 */
start: Start,
/**
 * Whether its games change the players' ratings.
 */
rated: boolean,
/**
 * The days that each move may take, in place of a clock.
 */
days_per_move: number | null,
/**
 * In a challenge: the id of the only player who can sit.
 */
rival: string | null,
/**
 * In a challenge: that player's name.
 */
rival_name?: string | null,
/**
 * In a challenge: whether that player is a bot.
 */
rival_bot?: boolean,
/**
 * The code of the tournament that this game is part of. Only its two players are given it.
 */
tournament?: Code | null,
/**
 * The settings of a sparring room.
 */
sparring?: Sparring | null,
/**
 * The board.
 */
board: Board, };

export type Stuck = "task" | "overdue" | "losing" | (string & {});

/**
 * `GET /api/me/studies`.
 */
export type Studies = {
/**
 * The latest first.
 */
studies: Array<StudyTitle>, };

/**
 * `GET /api/studies/ID`. It does not say who wrote it.
 */
export type Study = {
/**
 * Its id. Its page is `/studies/ID`.
 */
id: string,
/**
 * What it holds.
 */
content: StudyContent,
/**
 * Whether it is the caller's.
 */
yours: boolean,
/**
 * When it was last saved.
 */
saved_ms: number, };

/**
 * What a study holds: the body of `POST /api/studies` and of `PUT /api/studies/ID`.
 */
export type StudyContent = {
/**
 * Plain text.
 */
title: string,
/**
 * `COLUMNSxROWS`. Left out, `7x6`.
 */
board: string,
/**
 * Who played the first disc.
 */
starter: Seat,
/**
 * Each variation from the empty board, the main line first.
 */
lines: Array<string>,
/**
 * Plain text, by the move string of a position on one of the lines.
 */
comments: { [key in string]: string },
/**
 * Counts the saves. A `PUT` gives the one that it changes.
 */
revision: number, };

/**
 * A study in a list.
 */
export type StudyTitle = {
/**
 * Its id.
 */
id: string,
/**
 * Its title.
 */
title: string,
/**
 * When it was last saved.
 */
saved_ms: number, };

export type Subject = "game" | "challenge" | "room" | "seat" | "draw" | "takeback" | "rematch" | (string & {});

/**
 * A player's record in hard positions of rated games.
 */
export type Suspect = {
/**
 * Who.
 */
player: ModeratedPlayer,
/**
 * The hard positions that they met.
 */
hard: number,
/**
 * Those in which they found a right move.
 */
found: number, };

/**
 * A room's running count of results.
 */
export type Tally = {
/**
 * The wins of seats 1 and 2.
 */
wins: [number, number],
/**
 * Drawn games.
 */
draws: number, };

export type TaskKind = "puzzle" | "position" | "lesson" | "win" | (string & {});

/**
 * What one pupil has done of one task.
 */
export type TaskResult = {
/**
 * How far they have come.
 */
status: TaskStatus,
/**
 * The different lines that failed, from the task's position, oldest first.
 */
wrong: Array<string>,
/**
 * They took a hint before solving it. In a game, playing on after an undo of its end counts too.
 */
hinted: boolean,
/**
 * They looked at the solution before solving it.
 */
shown: boolean,
/**
 * They solved it after its date.
 */
late: boolean,
/**
 * For a win: the game that won, or else the latest try.
 */
game: string | null, };

export type TaskStatus = "untried" | "failed" | "solved" | (string & {});

/**
 * `POST /api/classes/ID/invitation`. It works once, for a week, and replaces the one before.
 */
export type TeacherInvitation = {
/**
 * The link for the other teacher. Its fragment is the secret.
 */
url: string, };

/**
 * An empty cell that would complete a line.
 */
export type Threat = {
/**
 * Whose line it is.
 */
seat: Seat,
/**
 * Where.
 */
cell: [number, number], };

/**
 * `GET /api/threats?moves=4453`.
 */
export type Threats = {
/**
 * Playable or not. A finished game has none.
 */
threats: Array<Threat>, };

/**
 * The clocks, as they stood when the message was sent.
 */
export type Time = {
/**
 * What each seat has left, in milliseconds.
 */
remaining_ms: [number, number],
/**
 * Whose clock runs: nobody's until each side has moved, or once the game is over.
 */
running: Seat | null,
/**
 * Milliseconds until a missing first move ends the game; null while that is not counting.
 */
first_move_ms: number | null,
/**
 * After an outage: the running clock, or the first move's countdown, stands still for
 * this many more milliseconds. A `state` says so if its player is back sooner.
 */
held_ms?: number | null, };

/**
 * A game with a clock, in which both seats are taken.
 */
export type TimedGame = {
/**
 * The room's code.
 */
code: Code,
/**
 * The rival's name.
 */
name: string, };

/**
 * `GET /api/tournaments/CODE`, and the answer to every action on a tournament.
 */
export type Tournament = {
/**
 * Its code.
 */
code: Code,
/**
 * The entrants' page, as another device reaches it.
 */
url: string,
/**
 * False where the server listens on loopback alone: other devices cannot enter.
 */
reachable: boolean,
/**
 * Its title.
 */
name: string,
/**
 * Rises with every stored change. Drop a message whose `seq` is below the one you hold.
 */
seq: number,
/**
 * Where it stands.
 */
status: TournamentStatus,
/**
 * Whether the host has asked it to end once the pairings under way have.
 */
finishing: boolean,
/**
 * Null until it has finished.
 */
ending: TournamentEnding | null,
/**
 * The `entrant` who won it. Null until it has finished, and if that left no winner.
 */
winner: number | null,
/**
 * What the host chose.
 */
settings: TournamentSettings,
/**
 * The round under way or last played, from 1; 0 before the first, and in an arena.
 */
round: number,
/**
 * How many rounds there will be, with the entrants that it has; null in an arena.
 */
rounds: number | null,
/**
 * Milliseconds until it starts by itself, or until the next round; null if not known.
 */
next_in_ms: number | null,
/**
 * Milliseconds left in an arena. They run down only while it is `running`.
 */
ends_in_ms: number | null,
/**
 * Whether a newcomer can still enter.
 */
can_enter: boolean,
/**
 * How many are in the standings.
 */
entrants: number,
/**
 * How many pairings are under way.
 */
playing: number,
/**
 * A page of the standings: `?limit=` and `?after=`, on the socket too.
 */
standings: Array<Standing>,
/**
 * Null on the last page.
 */
next: string | null,
/**
 * Up to 12 games under way, the best ranked first.
 */
boards: Array<TournamentGame>,
/**
 * A knockout's rounds of 16 pairings or fewer, those to come included.
 */
bracket: Array<BracketRound>,
/**
 * Null unless the caller has entered.
 */
you: You | null,
/**
 * Whether `you` is null because the caller's place has passed to another player.
 */
passed_on: boolean,
/**
 * An id for reporting its title. Empty if its host has deleted their data.
 */
title_id: string,
/**
 * Whether the caller is the host.
 */
host: boolean, };

/**
 * What differs from the last message. A field that is not here has not changed.
 */
export type TournamentChanges = {
/**
 * As in [`Tournament`].
 */
seq: number,
/**
 * As in [`Tournament`].
 */
next_in_ms: number | null,
/**
 * As in [`Tournament`].
 */
ends_in_ms: number | null,
/**
 * As in [`Tournament`].
 */
entrants: number,
/**
 * As in [`Tournament`].
 */
playing: number,
/**
 * The lines that are new, or have changed in more than their rank.
 */
standings?: Array<Standing>,
/**
 * The `entrant` of each line of the page, best first. Ranks count up from the first line's.
 */
order?: Array<number> | null,
/**
 * The boards that are new, or have changed.
 */
boards?: Array<TournamentGame>,
/**
 * The `number` of each board, in order.
 */
board_order?: Array<number> | null,
/**
 * The caller's own place.
 */
you?: You | null, };

export type TournamentEnding = "completed" | "ended_by_host" | "closed_by_owner" | "abandoned" | (string & {});

export type TournamentFormat = "arena" | "swiss" | "knockout" | (string & {});

/**
 * One of a tournament's games.
 */
export type TournamentGame = {
/**
 * Names it within the tournament.
 */
number: number,
/**
 * Its round; 0 in an arena.
 */
round: number,
/**
 * The first, who starts and sits in seat 1, and the second.
 */
players: [Contestant, Contestant],
/**
 * Its room, while it is under way.
 */
room: Code | null,
/**
 * The finished game's id, for `/api/games/ID` and its review. Null if none was played.
 */
id: string | null,
/**
 * Null while it is under way.
 */
outcome: GameOutcome | null,
/**
 * Whether the host set the outcome.
 */
corrected: boolean,
/**
 * The outcome that the host replaced. Setting it again undoes the correction.
 */
original?: GameOutcome | null, };

/**
 * `GET /api/tournaments/CODE/games`, newest first. `?entrant=` gives one entrant's.
 */
export type TournamentGames = {
/**
 * This page's games.
 */
games: Array<TournamentGame>,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * The way into a tournament.
 */
export type TournamentLink = {
/**
 * For `/ws/t/CODE`, and to read aloud.
 */
code: Code,
/**
 * The entrants' page, as another device reaches it.
 */
url: string, };

/**
 * What a tournament sends.
 */
export type TournamentMessage = { "type": "tournament" } & Tournament | { "type": "changes" } & TournamentChanges | { "type": "error" } & Failure | { "type": "pong" };

/**
 * What a client sends to a tournament. Every action is an HTTP route.
 */
export type TournamentRequest = { "type": "ping" };

/**
 * A tournament's settings, with the defaults filled in.
 */
export type TournamentSettings = {
/**
 * How it pairs.
 */
format: TournamentFormat,
/**
 * Every game's clock. With none, nobody loses on time or by missing a first move.
 */
clock: Clock | null,
/**
 * The most rounds of a Swiss.
 */
rounds: number | null,
/**
 * The length of an arena.
 */
minutes: number | null,
/**
 * Games a pairing.
 */
games: number,
/**
 * What games begin from.
 */
start: Start,
/**
 * Seconds between rounds.
 */
break_s: number,
/**
 * When it starts by itself.
 */
starts_ms: number | null,
/**
 * Whether it is on the public list.
 */
listed: boolean,
/**
 * Which names entrants may have.
 */
names: NamePolicy,
/**
 * Whether bots may enter.
 */
bots: boolean,
/**
 * The board.
 */
board: Board, };

export type TournamentStatus = "open" | "running" | "paused" | "finished" | (string & {});

/**
 * A tournament on a list, or in a player's export.
 */
export type TournamentSummary = {
/**
 * Its code.
 */
code: Code,
/**
 * Its title.
 */
name: string,
/**
 * Where it stands.
 */
status: TournamentStatus,
/**
 * What the host chose.
 */
settings: TournamentSettings,
/**
 * When it was made.
 */
created_ms: number,
/**
 * How many are in the standings.
 */
entrants: number,
/**
 * Whether the caller is the host.
 */
host: boolean,
/**
 * The caller's line of the standings.
 */
you: Standing | null, };

/**
 * `GET /api/tournaments`: listed ones that have not finished. `GET /api/me/tournaments`:
 * those that the caller hosts or has entered. Newest first.
 */
export type Tournaments = {
/**
 * This page's tournaments.
 */
tournaments: Array<TournamentSummary>,
/**
 * Null on the last page.
 */
next: string | null, };

/**
 * `GET /api/me/trainer?moves=`.
 */
export type TrainerMap = {
/**
 * Without `moves`, the seven courses. With it, each move and defence that were met from there.
 */
branches: Array<Branch>,
/**
 * The positions whose time has come, the longest waiting first.
 */
due: Array<string>, };

/**
 * TV's choice: the most watched listed game, or else the exhibition.
 */
export type Tv = {
/**
 * The room to watch.
 */
code: Code,
/**
 * Whether it is the machine against itself.
 */
exhibition: boolean, };

/**
 * The body of `POST /api/codes`.
 */
export type TypedCode = {
/**
 * In any case, with or without spaces and hyphens.
 */
code: string, };

/**
 * Why a text is not one position.
 */
export type Unreadable = {
/**
 * A word from an open set, such as `wrong_row`.
 */
cause: string,
/**
 * The part of the text at fault, where there is one.
 */
found: string,
/**
 * The move strings that the text may have meant.
 */
readings: Array<string>, };

export type Verdict = "best" | "slower" | "missed_win" | "blunder" | "unjudged" | (string & {});

export type Waiting = "start" | "room" | "rival" | "other_games" | "bye" | "next_round" | "resume" | "end" | (string & {});

/**
 * The game that someone is looking for.
 */
export type Wish = {
/**
 * Null for any clock.
 */
clock: Clock | null,
/**
 * Rated seeks meet only each other.
 */
rated: boolean,
/**
 * `7x6` unless given. Only seeks for the same board meet.
 */
board?: BoardName | null, };

/**
 * The caller's own place.
 */
export type You = {
/**
 * The room of their game under way.
 */
room: Code | null,
/**
 * Which game of the pairing that is, from 1. One past `games` is a knockout's decider.
 */
leg: number | null,
/**
 * What they are waiting for; null while they play, and when nothing more is coming.
 */
waiting: Waiting | null,
/**
 * Why they are out of a knockout.
 */
out?: Elimination | null,
/**
 * An id for blocking or reporting them, which belongs to this tournament. On the caller's own
 * line it is their player's id. Empty for someone who has deleted their data.
 */
id: string,
/**
 * Names the place within this tournament, whoever holds it.
 */
entrant: number,
/**
 * Their name in this tournament. Empty for someone who has deleted their data.
 */
name: string,
/**
 * Whether they are a program.
 */
bot?: boolean,
/**
 * The place, from 1. No two share one, unless they are `tied`.
 */
rank: number,
/**
 * The tournament ended before it could separate them from others, who share this rank.
 */
tied?: boolean,
/**
 * 1 for each game won, and a half for each drawn.
 */
points: Points,
/**
 * In a Swiss, the first tie-break: the points of every rival together.
 */
buchholz?: Points | null,
/**
 * In a Swiss, the second: each rival's points, times the points taken from that rival.
 */
sonneborn_berger?: Points | null,
/**
 * Their results in order. In an arena, the last 10.
 */
results: Array<ResultMark>,
/**
 * What they are doing.
 */
state: EntrantState,
/**
 * They are `playing`, but are not connected.
 */
offline?: boolean, };
