//! Menus, pages and key hints.

use cuatro_protocol::Level;

use super::Lang;

phrases! {
    product = "Four in a Row", "Cuatro en raya";
    against_machine = "Against the machine", "Contra la máquina";
    with_someone = "With someone", "Con alguien";
    more = "More", "Más";
    saved_game(discs) = "saved at disc {discs}", "guardada en la ficha {discs}";
    best(score) = "best {score}", "récord {score}";
    your_turn_in(games) = "your turn in {games}", "te toca en {games}";
    your_turn_short = "your turn", "te toca";
    about_easy = "Looks two discs ahead, and plays about one move in three at random.",
        "Prevé dos jugadas y juega al azar una de cada tres veces.";
    about_medium = "Looks five discs ahead, and never misses a win or a block.",
        "Prevé cinco jugadas y siempre remata o tapa un cuatro en raya.";
    about_hard = "Weighs 600,000 positions a move. A patient plan can beat it.",
        "Sopesa 600 000 posiciones por jugada. Un plan paciente puede vencerla.";
    about_perfect = "Has solved the game. You start, so you can win, with no slip at all.",
        "Tiene el juego resuelto. Empiezas tú, así que puedes ganar, sin un solo fallo.";
    same_screen = "Same screen", "Misma pantalla";
    about_same_screen = "Two people take turns at this keyboard.",
        "Dos personas se turnan en este teclado.";
    invite = "Invite someone", "Invitar a alguien";
    about_invite = "Open a room and share its code, link or QR. They can play from a browser.",
        "Abre una sala y comparte su código, enlace o QR. Se puede jugar desde un navegador.";
    join = "Join with a code", "Unirse con un código";
    about_join = "Enter a room or a tournament.", "Entra en una sala o en un torneo.";
    ask_room = "Type the code of the room or tournament, or paste its link.",
        "Escribe el código de la sala o del torneo, o pega su enlace.";
    quick_match = "Quick match", "Partida rápida";
    about_quick_match = "Play whoever is waiting.", "Juega con quien esté esperando.";
    my_games = "My games", "Mis partidas";
    about_my_games = "Go on with a game, or review a finished one.",
        "Sigue una partida o revisa una terminada.";
    watch = "Watch", "Mirar";
    about_watch = "Live games and TV.", "Partidas en directo y TV.";
    statistics = "Statistics", "Estadísticas";
    about_statistics = "Your scores, streaks and rank at each level.",
        "Tus puntos, rachas y rango en cada nivel.";
    leaderboards = "Leaderboards", "Clasificaciones";
    about_leaderboards = "This server's best scores. To appear, say so in your profile.",
        "Los récords de este servidor. Para aparecer, actívalo en tu perfil.";
    profile = "Profile", "Perfil";
    about_profile = "Change your name, or be the same player in a browser.",
        "Cambia tu nombre o usa la misma identidad en un navegador.";
    how_to_play = "How to play", "Cómo se juega";
    about_help = "Rules, controls, score and strategy.", "Reglas, controles, puntos y estrategia.";

    clock = "Clock", "Reloj";
    any_clock = "Any clock", "Cualquier reloj";
    about_any_clock = "Play whoever is waiting, at their clock. This finds a rival soonest.",
        "Juega con quien esté esperando, con su reloj. Es lo más rápido.";
    no_clock = "No clock", "Sin reloj";
    about_no_clock = "The game waits for as long as it takes.",
        "La partida espera lo que haga falta.";
    about_clock(seconds) = "Each side's time for the whole game. Every move adds {seconds} s.",
        "El tiempo de cada lado para toda la partida. Cada jugada añade {seconds} s.";
    other_clock = "Another clock…", "Otro reloj…";
    ask_clock = "Minutes a side, plus seconds a move: 3+2. Or in seconds: 45s+1.",
        "Minutos por lado, más segundos por jugada: 3+2. O en segundos: 45s+1.";
    who_may_watch = "Who may watch", "Quién puede mirar";
    unlisted = "Only with the link", "Solo con el enlace";
    about_unlisted = "The room appears on no list.", "La sala no aparece en ninguna lista.";
    listed = "Anyone", "Cualquiera";
    about_listed = "The live list and TV may show the game.",
        "La partida puede salir en la lista en directo y en la TV.";
    code = "Code", "Código";
    link = "Link", "Enlace";
    share_title = "Let others watch", "Para que otros miren";
    only_this_machine =
        "Other devices cannot join: this server listens on this machine alone. \
         To let them, quit and start cuatro serve first.",
        "Otros dispositivos no pueden entrar: este servidor solo escucha en este equipo. \
         Para que puedan, sal y arranca antes cuatro serve.";
    second_terminal =
        "On this machine, open the link in a browser, or in another terminal give it to cuatro \
         play --profile guest.",
        "En este equipo, abre el enlace en un navegador, o dáselo en otra terminal a cuatro play \
         --profile invitado.";
    seeking(clock) = "Looking for a rival at {clock}…", "Buscando rival con reloj de {clock}…";
    seeking_any = "Looking for a rival, at any clock…", "Buscando rival, con cualquier reloj…";
    still_seeking = "Nobody yet. Still looking…", "Nadie todavía. Seguimos buscando…";
    machine_instead = "Play the machine instead", "Jugar contra la máquina";
    about_machine_instead = "Leaves the queue for a game against Medium.",
        "Sale de la cola y abre una partida de nivel medio.";

    tv = "TV", "TV";
    about_tv = "Follows the most watched game. With none, the machine plays itself.",
        "Sigue la partida más vista. Si no hay ninguna, la máquina juega sola.";
    live_games = "Live games", "En directo";
    nothing_live = "No games are live now", "Ahora no hay partidas en directo";
    under_way = "Under way", "En curso";
    finished = "Finished", "Terminadas";
    older_games = "Older games…", "Partidas anteriores…";
    no_games_yet = "You have no games yet.", "Todavía no tienes partidas.";
    won = "won", "ganada";
    lost = "lost", "perdida";
    drawn = "drawn", "empatada";
    nobody_yet = "Nobody yet.", "Nadie todavía.";
    stat_played = "Played", "Partidas";
    stat_wins = "Wins", "Victorias";
    stat_draws = "Draws", "Empates";
    stat_losses = "Losses", "Derrotas";
    stat_streak = "Streak", "Racha";
    stat_best_streak = "Best streak", "Mejor racha";
    stat_best = "Best score", "Récord";
    stat_total = "Total score", "Puntos en total";
    stat_rank = "Rank", "Rango";

    name = "Name", "Nombre";
    ask_name = "The name that rivals see, of up to 20 characters.",
        "El nombre que ven tus rivales, de hasta 20 caracteres.";
    on_leaderboards = "On the leaderboards", "En las clasificaciones";
    about_opt_in = "Whether others see your name and best scores.",
        "Si los demás ven tu nombre y tus récords.";
    other_device = "Another device", "Otro dispositivo";
    show_pairing = "Pair another device", "Vincular otro dispositivo";
    about_show_pairing = "Shows a code that gives a browser or a terminal your games and scores.",
        "Muestra un código que da tus partidas y puntos a un navegador o a otra terminal.";
    use_pairing = "Use a pairing code", "Usar un código de vinculación";
    about_use_pairing = "Makes this terminal the player that you are on another device.",
        "Convierte esta terminal en el jugador que eres en otro dispositivo.";
    ask_pairing = "Type the pairing code that the other device shows.",
        "Escribe el código de vinculación que muestra el otro dispositivo.";
    pairing_steps(minutes) =
        "Open the link on the other device, or give it to cuatro pair there. It works once, for \
         {minutes} min, and whoever uses it becomes you.",
        "Abre el enlace en el otro dispositivo, o dáselo allí a cuatro pair. Sirve una vez, \
         durante {minutes} min, y quien lo use pasa a ser tú.";
    device_paired = "The other device is paired.", "El otro dispositivo ya está vinculado.";
    confirm_pairing(other, own) =
        "This terminal will become {other}. {own} stays here, under Who is playing? in the \
         profile. Go on?",
        "Esta terminal pasará a ser {other}. {own} sigue aquí, en «¿Quién juega?», dentro del \
         perfil. ¿Seguimos?";
    you_are(name) = "You are {name} here.", "Aquí eres {name}.";

    yes = "Yes", "Sí";
    no = "No", "No";
    yes_key = "Y", "S";
    enter_key = "Enter", "Intro";
    one_moment = "One moment…", "Un momento…";
    hint_choose = "choose", "elegir";
    hint_open = "open", "abrir";
    hint_done = "done", "aceptar";
    hint_back = "back", "volver";
    hint_cancel = "cancel", "cancelar";
    hint_quit = "quit", "salir";
    hint_help = "help", "ayuda";
    hint_scroll = "scroll", "desplazar";
    hint_aim = "aim", "apuntar";
    hint_drop = "drop", "soltar";
    hint_column = "column", "columna";
    hint_step = "step", "recorrer";
    hint_now = "now", "ahora";
    hint_next_game = "next game", "otra partida";
    hint_next_slip = "next mistake", "siguiente error";
    too_small(width, height) = "The window is too small. Make it at least {width} × {height}.",
        "La ventana es demasiado pequeña. Amplíala al menos a {width} × {height}.";

    type_number = "Type a number, back or quit.", "Escribe un número, volver o salir.";
    type_yes_or_no = "Type yes or no.", "Escribe sí o no.";
    type_column(last) = "Type a column from 1 to {last}, or help.",
        "Escribe una columna del 1 al {last}, o ayuda.";
    type_help = "Type help for the commands.", "Escribe ayuda para ver las órdenes.";
    type_one_of(words) = "Type {words}.", "Escribe {words}.";
    or = " or ", " o ";
    not_understood(text) = "I do not know \"{text}\".", "No entiendo «{text}».";
    nothing_changed = "Nothing has changed.", "No ha cambiado nada.";
    not_now = "That is not possible now.", "Eso no es posible ahora.";
    column_holds(column, discs) = "Column {column}, from the bottom: {discs}.",
        "Columna {column}, desde abajo: {discs}.";
    column_empty(column) = "Column {column}: empty.", "Columna {column}: vacía.";
    do_board = "Draw the board (so does an empty line)", "Dibujar el tablero (o una línea vacía)";
    do_columns = "Read the board out by columns", "Leer el tablero por columnas";
    do_help = "List these commands", "Ver estas órdenes";
    do_back = "Back to the menu", "Volver al menú";
    do_quit = "Leave; the game is kept", "Salir; la partida se guarda";
    do_drop = "Drop a disc in that column", "Soltar una ficha en esa columna";
}

impl Lang {
    pub(crate) fn about_level(self, level: Level) -> String {
        match level {
            Level::Easy => self.about_easy(),
            Level::Medium => self.about_medium(),
            Level::Hard => self.about_hard(),
            Level::Perfect => self.about_perfect(),
            _ => String::new(),
        }
    }
}
