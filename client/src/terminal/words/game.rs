//! What is said in a room and in a review.

use cuatro_protocol::{GameResult, Level, Mode, Player, Rank, Reason, Seat, room::Reaction};

use super::Lang;
use crate::terminal::text::clip;

/// The width of twenty wide characters. Longer names from another server are cut to this.
const NAME_CELLS: usize = 40;

phrases! {
    machine = "Machine", "Máquina";
    easy = "Easy", "Fácil";
    medium = "Medium", "Medio";
    hard = "Hard", "Difícil";
    perfect = "Perfect", "Perfecto";
    expert = "Expert", "Experto";
    plain_side = "Plain", "Lisas";
    striped_side = "Striped", "Rayadas";
    player_number(number) = "Player {number}", "Jugador {number}";
    free_seat = "Free seat", "Asiento libre";
    nameless = "Deleted player", "Jugador eliminado";
    marked_you(name) = "{name} (you)", "{name} (tú)";
    versus(one, two) = "{one} vs {two}", "{one} contra {two}";
    room(code) = "Room {code}", "Sala {code}";
    practice = "Practice", "Práctica";
    tournament = "Tournament", "Torneo";
    rated = "rated", "puntuada";
    days_a_move(days) = "{days} d a move", "{days} d por jugada";
    marked_bot(name) = "BOT {name}", "BOT {name}";
    exhibition = "Exhibition", "Exhibición";
    away = "away", "ausente";
    spectators(count) = "{count} watching", "{count} mirando";
    game_number(number) = "Game {number}", "Partida {number}";
    tally_wins(count) = "wins: {count}", "victorias: {count}";
    tally_draws(count) = "draws: {count}", "empates: {count}";

    your_turn = "Your turn.", "Te toca.";
    turn_of(name) = "{name} to move.", "Turno de {name}.";
    machine_thinks = "The machine is thinking…", "La máquina está pensando…";
    waiting_for_rival = "Waiting for a rival…", "Esperando rival…";
    waiting_for(name) = "Waiting for {name} to accept…", "Esperando a que {name} acepte…";
    bot_offline(name) = "{name} is offline. It will see your challenge if it comes back in time.",
        "{name} está desconectado. Verá tu reto si vuelve a tiempo.";
    bot_busy(name) = "{name} is busy with other games. It may take a while.",
        "{name} está ocupado con otras partidas. Puede tardar.";
    bot_asked(name) = "{name} is online, and has not answered yet.",
        "{name} está conectado, y aún no ha respondido.";
    invites_you(name) = "{name} is waiting for a rival.", "{name} espera rival.";
    reconnecting = "Connection lost. Reconnecting…", "Sin conexión. Reconectando…";
    reconnecting_with_disc = "Reconnecting… Your disc will drop when the connection is back.",
        "Reconectando… Tu ficha caerá cuando vuelva la conexión.";
    seat_lost = "Your seat is free again, and you are watching.",
        "Tu asiento ha quedado libre, y ahora estás mirando.";
    seat_passed_on = "The seat is no longer yours, and you are watching.",
        "El asiento ya no es tuyo, y ahora estás mirando.";
    seat_forgotten = "The server no longer knows you as this seat's player. Pair again with cuatro pair.",
        "El servidor ya no te reconoce en este asiento. Vuelve a vincularte con cuatro pair.";
    last_game(ending) = "Your last game here: {ending}", "Tu última partida aquí: {ending}";
    plain_to_move = "Plain to move.", "Juegan las lisas.";
    striped_to_move = "Striped to move.", "Juegan las rayadas.";
    reconnected = "Connected again.", "Conexión recuperada.";
    played(name, column, row) = "{name}: column {column}, row {row}.",
        "{name}: columna {column}, fila {row}.";
    moves_so_far(moves) = "Moves: {moves}", "Jugadas: {moves}";
    game_begins(number) = "Game {number} begins.", "Empieza la partida {number}.";
    sat_down(name) = "{name} has joined.", "{name} se ha unido.";
    unseated(name) = "{name} no longer has the seat.", "{name} ya no ocupa el asiento.";
    has_left(name) = "{name} has gone.", "{name} se ha ido.";
    is_back(name) = "{name} is here.", "{name} está aquí.";
    claim_in(seconds) = "You may claim the game in {seconds} s.",
        "Podrás reclamar en {seconds} s.";
    may_claim = "Your rival has been away for long enough: type claim to end the game.",
        "Tu rival lleva bastante tiempo fuera: escribe reclamar para terminar la partida.";
    first_move_in(seconds) = "{seconds} s for the first move.", "{seconds} s para la primera jugada.";
    clock_held(seconds) = "After the outage, the clock waits up to {seconds} s.",
        "Tras el corte, el reloj espera hasta {seconds} s.";
    given_discs(count) = "The first {count} discs were given.",
        "Las primeras {count} fichas venían dadas.";
    given_legend = "Discs with = were given.", "Las fichas con = venían dadas.";
    move_unconfirmed = "The server did not confirm your last disc. Open the game to see if it is there.",
        "El servidor no confirmó tu última ficha. Abre la partida para ver si está.";
    resignation_unconfirmed = "The server did not confirm your resignation. The game may be going on.",
        "El servidor no confirmó que te rendías. Puede que la partida siga.";
    looking_back(disc, discs) = "Disc {disc} of {discs}.", "Ficha {disc} de {discs}.";
    watching_instead = "Both seats are taken, so you are watching.",
        "Los dos asientos están ocupados, así que estás mirando.";
    already_empty = "This game is already new.", "Esta partida ya es nueva.";

    you_win = "You win!", "¡Has ganado!";
    wins(name) = "{name} wins.", "Gana {name}.";
    score(points) = "Score: {points}.", "Puntos: {points}.";
    you_resigned = "You resigned.", "Te has rendido.";
    you_timed_out = "You ran out of time.", "Te has quedado sin tiempo.";
    you_abandoned = "You left the game.", "Has abandonado.";
    by_line = "Four in a row.", "Cuatro en raya.";
    by_resignation(loser) = "{loser} resigned.", "{loser} se ha rendido.";
    by_timeout(loser) = "{loser} ran out of time.", "{loser} se ha quedado sin tiempo.";
    by_abandonment(loser) = "{loser} left the game.", "{loser} ha abandonado.";
    by_no_show(loser) = "{loser} made no first move.", "{loser} no hizo su primera jugada.";
    you_no_show = "You made no first move.", "No hiciste tu primera jugada.";
    by_forfeit = "By forfeit.", "Por incomparecencia.";
    by_ruling = "The host set this result.", "Por decisión de quien organiza.";
    draw = "Draw.", "Empate.";
    draw_full_board = "Draw: the board is full.", "Empate: el tablero está lleno.";
    draw_agreed = "Draw by agreement.", "Empate de mutuo acuerdo.";
    aborted = "The game was called off.", "La partida se ha anulado.";
    winning_run(cells) = "Winning run (column, row): {cells}.",
        "Línea ganadora (columna, fila): {cells}.";

    you_offer_draw = "You have offered a draw.", "Has ofrecido empate.";
    you_ask_takeback = "You have asked for a takeback.", "Has pedido deshacer tu jugada.";
    you_ask_rematch = "You have asked for a rematch.", "Has pedido la revancha.";
    offers_draw(name) = "{name} offers a draw.", "{name} ofrece empate.";
    asks_takeback(name) = "{name} asks for a takeback.", "{name} pide deshacer su jugada.";
    asks_rematch(name) = "{name} asks for a rematch.", "{name} pide la revancha.";
    offer_changed = "The offer has just changed. Read it, and answer again.",
        "La oferta acaba de cambiar. Léela y vuelve a responder.";
    taken_back = "The move was taken back.", "Se ha deshecho la jugada.";
    now_muted = "Reactions are muted.", "Reacciones silenciadas.";
    now_unmuted = "Reactions are shown.", "Reacciones visibles.";

    confirm_resign = "Resign this game?", "¿Te rindes?";
    confirm_resign_and_restart = "Resign and start again? It counts as a loss.",
        "¿Te rindes y empiezas otra? Cuenta como derrota.";
    confirm_start_again = "Give this game up and start again?", "¿Dejas esta partida y empiezas otra?";
    confirm_decline = "Decline this challenge?", "¿Rechazar este reto?";
    confirm_abort = "Call this game off and start another?", "¿Anular esta partida y empezar otra?";
    confirm_free_seat = "Take the seat from your rival?", "¿Quitarle el asiento a tu rival?";
    confirm_leave = "Leave? The clock keeps running.", "¿Salir? El reloj sigue corriendo.";
    confirm_close = "Close this room for good?", "¿Cerrar esta sala para siempre?";

    do_sit = "Take the seat", "Ocupar el asiento";
    do_accept = "Accept", "Aceptar";
    do_decline = "Decline", "Rechazar";
    do_withdraw = "Withdraw the offer", "Retirar la oferta";
    do_claim = "Claim the win", "Reclamar la victoria";
    do_call_off = "Call the game off", "Anular la partida";
    do_new = "New game", "Nueva partida";
    do_resign = "Resign", "Rendirse";
    do_rematch = "Rematch", "Revancha";
    do_review = "Review the game", "Revisar la partida";
    do_draw = "Offer a draw", "Ofrecer empate";
    do_takeback = "Ask for a takeback", "Pedir deshacer";
    do_stand = "Leave the seat", "Dejar el asiento";
    do_free_seat = "Free the rival's seat", "Liberar el otro asiento";
    do_close = "Close the room", "Cerrar la sala";
    do_react = "React", "Reaccionar";
    do_mute = "Mute reactions", "Silenciar reacciones";
    do_unmute = "Show reactions", "Mostrar reacciones";
    do_share = "Code, link and QR", "Código, enlace y QR";

    say_hello = "Hello!", "¡Hola!";
    say_good_move = "Good move!", "¡Buena jugada!";
    say_thinking = "Hmm…", "Mmm…";
    say_oops = "Oops!", "¡Uy!";
    say_wow = "Wow!", "¡Guau!";
    say_good_game = "Good game!", "¡Buena partida!";

    review = "Review", "Revisión";
    solving = "Solving every position of the game…", "Resolviendo cada posición de la partida…";
    nothing_to_review = "That game has no moves to review.", "Esa partida no tiene jugadas que revisar.";
    accuracy = "Accuracy", "Precisión";
    move_by(number, name, column) = "{number}. {name}: column {column}.",
        "{number}. {name}: columna {column}.";
    verdict_best = "The best move.", "La mejor jugada.";
    verdict_slower = "Same outcome, less exact.", "Mismo resultado, menos precisa.";
    verdict_missed_win = "It lets the win slip.", "Deja escapar la victoria.";
    verdict_blunder = "A blunder: it loses.", "Error grave: pierde.";
    better_was(columns) = "Best: {columns}.", "Mejor: {columns}.";
    decided_by(number) = "Move {number} decided the game.", "La jugada {number} decidió la partida.";
    outlook_legend =
        "Above each column, for the mover: +3 wins with their third disc, -3 loses to the \
         rival's third, = draws.",
        "Sobre cada columna, para quien mueve: +3 gana con su tercera ficha, -3 pierde con la \
         tercera del rival, = empata.";
}

impl Lang {
    pub(crate) fn level(self, level: Level) -> String {
        match level {
            Level::Easy => self.easy(),
            Level::Medium => self.medium(),
            Level::Hard => self.hard(),
            Level::Perfect => self.perfect(),
            _ => "?".into(),
        }
    }

    pub(crate) fn rank(self, rank: Option<Rank>) -> String {
        match rank {
            Some(Rank::Expert) => self.expert(),
            Some(Rank::Pro) => "Pro".into(),
            _ => String::new(),
        }
    }

    pub(crate) fn player(self, player: &Player) -> String {
        match player.level {
            Some(Level::Unknown) => self.machine(),
            Some(level) => format!("{} ({})", self.machine(), self.level(level)),
            None => self.player_name(&player.name, player.bot),
        }
    }

    pub(crate) fn player_name(self, name: &str, is_bot: bool) -> String {
        match clip(name, NAME_CELLS) {
            name if name.is_empty() => self.nameless(),
            name if is_bot => self.marked_bot(name),
            name => name,
        }
    }

    /// On one screen the seats go by their numbers. Namesakes are told apart by their discs.
    pub(crate) fn seat_name(self, mode: Mode, seat: Seat, players: [Option<&Player>; 2]) -> String {
        let side = if seat == Seat::One { self.plain_side() } else { self.striped_side() };
        let [one, two] = players.map(|player| player.map(|player| self.player(player)));
        let namesakes = one == two;
        match players[seat.index()] {
            _ if mode == Mode::Local => self.player_number(seat.index() + 1),
            Some(player) if namesakes => format!("{} · {side}", self.player(player)),
            Some(player) => self.player(player),
            None => self.free_seat(),
        }
    }

    pub(crate) fn side_to_move(self, seat: Seat) -> String {
        if seat == Seat::One { self.plain_to_move() } else { self.striped_to_move() }
    }

    pub(crate) fn ending(
        self,
        result: &GameResult,
        own: Option<Seat>,
        name: impl Fn(Seat) -> String,
    ) -> String {
        let cause = result.cause.and_then(|cause| self.cause(cause));
        let Some(winner) = result.winner else {
            return match result.reason {
                Reason::FullBoard => self.draw_full_board(),
                Reason::Agreement => self.draw_agreed(),
                Reason::Aborted => match cause {
                    Some(cause) => format!("{} {cause}", self.aborted()),
                    None => self.aborted(),
                },
                _ => self.draw(),
            };
        };
        let who = if own == Some(winner) { self.you_win() } else { self.wins(name(winner)) };
        let beaten = own == Some(winner.other());
        let loser = name(winner.other());
        let how = match result.reason {
            Reason::Line => self.by_line(),
            Reason::Resignation if beaten => self.you_resigned(),
            Reason::Timeout if beaten => self.you_timed_out(),
            Reason::Abandonment if beaten => self.you_abandoned(),
            Reason::Resignation => self.by_resignation(loser),
            Reason::Timeout => self.by_timeout(loser),
            Reason::Abandonment => self.by_abandonment(loser),
            Reason::NoShow if beaten => self.you_no_show(),
            Reason::NoShow => self.by_no_show(loser),
            Reason::Forfeit => self.by_forfeit(),
            Reason::Ruling => self.by_ruling(),
            _ => return who,
        };
        format!("{who} {}", cause.unwrap_or(how))
    }

    pub(crate) fn reaction(self, reaction: Reaction) -> Option<String> {
        Some(match reaction {
            Reaction::Hello => self.say_hello(),
            Reaction::GoodMove => self.say_good_move(),
            Reaction::Thinking => self.say_thinking(),
            Reaction::Oops => self.say_oops(),
            Reaction::Wow => self.say_wow(),
            Reaction::GoodGame => self.say_good_game(),
            _ => return None,
        })
    }
}
