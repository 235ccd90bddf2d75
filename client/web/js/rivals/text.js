/** The strings of rivals, challenges, ratings and notifications. */
import { translated } from '../text/feature.js';

export const es = {
  errors: {
    rated_needs_clock: 'Una partida puntuable necesita reloj o días por jugada.',
    no_such_player: 'Esa persona ya no está en este servidor.',
    not_yourself: 'Eso no se puede hacer con uno mismo.',
    blocked: 'No puedes jugar con esa persona.',
    too_many_challenges: 'Ya has desafiado bastante. Espera a que te respondan.',
    no_such_seek: 'Esa persona ya no está esperando.',
    bad_push_address: 'Este servidor no envía avisos al servicio que usa tu navegador.',
  },
};

/** @type {typeof es} */
export const en = {
  errors: {
    rated_needs_clock: 'A rated game needs a clock or days a move.',
    no_such_player: 'That person is no longer on this server.',
    not_yourself: 'You cannot do that to yourself.',
    blocked: 'You cannot play with that person.',
    too_many_challenges: 'You have challenged enough. Wait for an answer.',
    no_such_seek: 'That person is no longer waiting.',
    bad_push_address: 'This server does not send notifications to the service that your browser uses.',
  },
};

export const words = translated(es, en);
