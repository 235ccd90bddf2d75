//! What went wrong, and what to do about it, in one line.

use cuatro_protocol::{ErrorCode, Failure};

use super::Lang;
use crate::Error;

phrases! {
    unreachable(url, cause) =
        "Cannot reach {url}: {cause}. Check the address, and that cuatro serve is running there.",
        "No se puede conectar con {url}: {cause}. Comprueba la dirección y que cuatro serve esté \
         en marcha allí.";
    not_our_server(url, answer) =
        "{url} does not answer as a Four in a Row server ({answer}). Check the address and its path.",
        "{url} no responde como un servidor de Cuatro en raya ({answer}). Comprueba la dirección y \
         su ruta.";
    bad_address(text) = "\"{text}\" is not a server's address. Write one like http://HOST:4444.",
        "«{text}» no es la dirección de un servidor. Escríbela como http://EQUIPO:4444.";
    not_a_code(text) =
        "\"{text}\" is neither a code nor its link. A code is 8 letters and digits, like K7QM-2XPD.",
        "«{text}» no es un código ni su enlace. Un código son 8 letras y cifras, como K7QM-2XPD.";
    room_full(link) = "Both seats are taken. To watch: cuatro watch {link}",
        "Los dos asientos están ocupados. Para mirar: cuatro watch {link}";
    link_only_watches(link) =
        "That code can only watch. Ask for the invitation, or run: cuatro watch {link}",
        "Ese código solo sirve para mirar. Pide la invitación, o ejecuta: cuatro watch {link}";
    seeking_elsewhere = "This search has ended, because you have started another elsewhere.",
        "Esta búsqueda ha terminado porque has empezado otra en otro sitio.";
    identity_replaced(name) =
        "The server no longer knows who you were, so you are now {name}. Get that player back \
         with cuatro play KEY, or from another device with cuatro pair.",
        "El servidor ya no reconoce quién eras, así que ahora eres {name}. Recupera esa identidad \
         con cuatro play LLAVE, o desde otro dispositivo con cuatro pair.";
    file_damaged(path, line) =
        "{path} is damaged at line {line}. Repair it, or move it away to start as a new player.",
        "{path} está dañado en la línea {line}. Repáralo, o apártalo para empezar con otra identidad.";
    file_unusable(path, cause) =
        "Cannot keep your identity in {path}: {cause}. Fix that, or point XDG_CONFIG_HOME elsewhere.",
        "No se puede guardar tu identidad en {path}: {cause}. Corrígelo, o cambia XDG_CONFIG_HOME.";
    no_config_folder = "There is no home folder to keep your identity in. Set XDG_CONFIG_HOME.",
        "No hay carpeta personal donde guardar tu identidad. Define XDG_CONFIG_HOME.";
    no_local_server(cause) = "Cannot start a server here: {cause}.",
        "No se puede arrancar un servidor aquí (prueba otra carpeta con --data): {cause}.";
    terminal_failed(cause) = "The terminal does not work as a screen: {cause}. Try --plain.",
        "La terminal no funciona como pantalla: {cause}. Prueba con --plain.";

    bad_clock = "A clock is like 3+2 or 45s+1: from 1 s to 180 min, plus up to 180 s a move.",
        "Un reloj se escribe 3+2 o 45s+1: de 1 s a 180 min, más hasta 180 s por jugada.";
    no_answer(seconds) = "no answer in {seconds} s", "sin respuesta en {seconds} s";
    pairing_elsewhere(url, code) = "That link is for another server. Run: cuatro pair {code} --server {url}",
        "Ese enlace es de otro servidor. Ejecuta: cuatro pair {code} --server {url}";
    only_watching = "You are only watching.", "Solo estás mirando.";
    pairing_expired = "The pairing code has expired. Make a new one.",
        "El código de vinculación ha caducado. Crea otro.";
}

impl Lang {
    /// What to tell the user about a failure at the server at `url`.
    pub fn failure(self, url: &str, error: Error) -> String {
        match error {
            Error::BadAddress { text } => self.bad_address(text),
            Error::Unreachable { cause } => self.unreachable(url, cause),
            Error::BadAnswer { detail } => self.not_our_server(url, detail),
            Error::Refused(failure) => self.refusal(&failure),
        }
    }

    /// The words for a refusal. If we have none for its code, the server's English is used.
    pub(crate) fn refusal(self, failure: &Failure) -> String {
        // This code says more than its cause does.
        let cause = failure.cause.filter(|_| failure.code != ErrorCode::ChallengeExpired);
        let words = cause.and_then(|cause| self.cause(cause));
        words.or_else(|| self.error_code(failure.code)).unwrap_or_else(|| failure.message.clone())
    }

    pub(crate) fn error_code(self, code: ErrorCode) -> Option<String> {
        use ErrorCode::*;
        let (english, spanish) = match code {
            UnknownKey => return Some(self.unknown_key()),
            BadClock => return Some(self.bad_clock()),
            ExpiredPairingCode => return Some(self.pairing_expired()),
            RateLimited => {
                ("Too many tries. Wait a moment.", "Demasiados intentos. Espera un momento.")
            }
            NoIdentity => (
                "The server does not know who you are. Start again with cuatro play.",
                "El servidor no sabe quién eres. Vuelve a empezar con cuatro play.",
            ),
            NoSuchPuzzle => return Some(self.no_such_puzzle()),
            NoPuzzleLeft => return Some(self.no_puzzle_left()),
            BadLine => return Some(self.bad_line()),
            Unsolved => return Some(self.unsolved()),
            NoHints => return Some(self.no_hints()),
            NotSeated => return Some(self.only_watching()),
            SeatTaken => return Some(self.watching_instead()),
            WaitingForRival => ("There is no rival yet.", "Todavía no hay rival."),
            StaleMove => (
                "The board changed first. Look again.",
                "El tablero cambió antes. Míralo de nuevo.",
            ),
            GameOver => ("The game is over.", "La partida ha terminado."),
            GameNotOver => ("The game is not over.", "La partida no ha terminado."),
            NotYourTurn => ("It is not your turn.", "No es tu turno."),
            ColumnFull => {
                ("That column is full. Pick another.", "Esa columna está llena. Elige otra.")
            }
            Unavailable | Busy | ServerFull => (
                "The server cannot take that now. Try again shortly.",
                "El servidor no puede atenderlo ahora. Inténtalo en un momento.",
            ),
            NoSuchRoom => (
                "No room has that code on this server. Check the code, or use the link or --server.",
                "Ninguna sala tiene ese código en este servidor. Revísalo, o usa el enlace o --server.",
            ),
            RoomClosed => ("The room has been closed.", "La sala se ha cerrado."),
            WatchOnly => ("This link can only watch.", "Este enlace solo sirve para mirar."),
            WrongMode | NotHost | NotGuest | AlreadyStarted | OfferOutOfPlace | ClaimNotAllowed => {
                return Some(self.not_now());
            }
            NoOffer => return Some(self.offer_ended()),
            TooManyOffers => {
                ("You cannot offer that again now.", "Ahora no puedes repetir esa oferta.")
            }
            ClaimTooEarly => {
                ("It is too early to claim the game.", "Aún es pronto para reclamar la partida.")
            }
            BadName => (
                "A name has 1 to 20 characters, none of them a control character. Choose another.",
                "Un nombre tiene de 1 a 20 caracteres, y ninguno de control. Elige otro.",
            ),
            WrongPairingCode => (
                "No pairing has that code on this server. Check the code, or use the whole link.",
                "Ninguna vinculación tiene ese código en este servidor. Revísalo, o usa el enlace entero.",
            ),
            UsedPairingCode => (
                "That pairing code has been used. Make a new one.",
                "Ese código de vinculación ya se ha usado. Crea otro.",
            ),
            SeatReserved => (
                "That seat is kept for the player who was challenged.",
                "Ese asiento está reservado para quien recibió el reto.",
            ),
            Blocked => {
                ("One of you has blocked the other.", "Uno de los dos ha bloqueado al otro.")
            }
            ChallengeDeclined => ("The challenge was declined.", "El reto ha sido rechazado."),
            ChallengeExpired => ("The challenge has expired.", "El reto ha caducado."),
            NoBots => ("Bots are not allowed there.", "Ahí no se admiten bots."),
            NoSuchTournament => ("No tournament has that code.", "Ningún torneo tiene ese código."),
            TournamentFull => ("The tournament is full.", "El torneo está lleno."),
            TournamentFinished => return Some(self.tournament_over()),
            Removed => return Some(self.removed_by_host()),
            RudeName | NameTaken => (
                "That name cannot be used here. Choose another with --name.",
                "Ese nombre no se puede usar aquí. Elige otro con --name.",
            ),
            NoSuchGame => {
                ("The server has not kept that game.", "El servidor no ha guardado esa partida.")
            }
            NotFound => (
                "The server has nothing at that address. Check its path.",
                "El servidor no tiene nada en esa dirección. Comprueba su ruta.",
            ),
            _ => return None,
        };
        Some(if self == Self::Spanish { spanish } else { english }.into())
    }
}
