//! What is said in a tournament.

phrases! {
    round_of(round, rounds) = "round {round} of {rounds}", "ronda {round} de {rounds}";
    points = "Points", "Puntos";
    waiting_for_start = "You are in. Stay here: your first game opens by itself.",
        "Ya estás dentro. Quédate aquí: tu primera partida se abrirá sola.";
    waiting_for_games = "Waiting for the other games to end…", "Esperando a que acaben las demás partidas…";
    waiting_for_round = "The next round starts shortly…", "La próxima ronda empieza enseguida…";
    has_bye = "You have no rival this round.", "Esta ronda no tienes rival.";
    paused_by_host = "The host has paused the tournament.", "El organizador ha pausado el torneo.";
    resting = "You are not being paired. Enter the code again to come back.",
        "No se te está emparejando. Vuelve a escribir el código para regresar.";
    knocked_out = "You are out of the tournament.", "Has quedado fuera del torneo.";
    left_tournament = "You have left the tournament.", "Has dejado el torneo.";
    removed_by_host = "The host has removed you from the tournament.",
        "El organizador te ha sacado del torneo.";
    entry_closed = "It is too late to enter, so you are watching.",
        "Ya no se puede entrar, así que estás mirando.";
    tournament_over = "The tournament is over.", "El torneo ha terminado.";
    final_place(place, entrants) = "The tournament is over. Your place: {place} of {entrants}.",
        "El torneo ha terminado. Tu puesto: {place} de {entrants}.";
    tournament_gone = "The tournament has been closed.", "El torneo se ha cerrado.";
}
