//! Why an offer, a game, a room or a search has ended. The server gives the cause.

use cuatro_protocol::{Cause, Seat, room::EndedOffer};

use super::Lang;

phrases! {
    offer_declined(name) = "{name} declined.", "{name} ha dicho que no.";
    you_declined = "You declined.", "Has dicho que no.";
    offer_withdrawn(name) = "{name} withdrew the offer.", "{name} ha retirado su oferta.";
    you_withdrew = "You withdrew your offer.", "Has retirado tu oferta.";
    offer_lapsed(name) = "The offer lapsed while {name} was not connected.",
        "La oferta ha caducado mientras {name} no tenía conexión.";
    your_offer_lapsed = "Your offer lapsed while you were not connected.",
        "Tu oferta ha caducado mientras no tenías conexión.";
    offer_ended = "The offer is off.", "La oferta ya no está en pie.";
}

impl Lang {
    /// `own` is the user's seat, and `name` gives the name of whoever sits in a seat.
    pub(crate) fn ended_offer(
        self,
        EndedOffer { seat, cause, .. }: EndedOffer,
        own: Option<Seat>,
        name: impl Fn(Seat) -> String,
    ) -> String {
        match cause {
            Cause::Declined if own == Some(seat.other()) => self.you_declined(),
            Cause::Declined => self.offer_declined(name(seat.other())),
            Cause::Withdrawn if own == Some(seat) => self.you_withdrew(),
            Cause::Withdrawn => self.offer_withdrawn(name(seat)),
            Cause::PlayerLeft if own == Some(seat) => self.your_offer_lapsed(),
            Cause::PlayerLeft => self.offer_lapsed(name(seat)),
            _ => self.cause(cause).unwrap_or_else(|| self.offer_ended()),
        }
    }

    /// For a game that was called off, a closed room, or a search.
    pub(crate) fn cause(self, cause: Cause) -> Option<String> {
        use Cause::*;
        let (english, spanish) = match cause {
            Declined => ("The challenge was declined.", "El reto ha sido rechazado."),
            Withdrawn => ("The challenge was withdrawn.", "El reto ha sido retirado."),
            Expired => ("The room has expired.", "La sala ha caducado."),
            PlayerLeft => ("A player left.", "Un jugador se ha ido."),
            PlayerGone => {
                ("A player is no longer on this server.", "Un jugador ya no está en este servidor.")
            }
            HostClosed => ("The host has closed the room.", "El anfitrión ha cerrado la sala."),
            OwnerClosed => (
                "This server's owner has closed the room.",
                "Quien administra este servidor ha cerrado la sala.",
            ),
            NoFirstMove => {
                ("A first move was not made in time.", "Faltó una primera jugada a tiempo.")
            }
            NobodyCame => ("Neither player was there.", "No estaba ninguno de los dos."),
            Tournament => ("The tournament decided so.", "Lo ha decidido el torneo."),
            SoughtElsewhere => return Some(self.seeking_elsewhere()),
            GameStarted => (
                "The search has ended, since a timed game of yours has begun.",
                "La búsqueda ha terminado: ha empezado una partida tuya con reloj.",
            ),
            _ => return None,
        };
        Some(if self == Self::English { english } else { spanish }.to_owned())
    }
}
