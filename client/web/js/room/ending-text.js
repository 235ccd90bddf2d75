/** What a player reads when a challenge, an offer or a room has ended. The server gives the cause. */
import { translated } from '../text/feature.js';

/** @typedef {(what: string, name: string) => string} Sentence */

export const es = {
  subjects: {
    challenge: 'el desafío',
    draw: 'el empate',
    takeback: 'la petición de deshacer',
    rematch: 'la revancha',
    room: 'la sala',
  },
  /** @type {Record<string, Sentence>} For the player who asked, or who made the room. */
  yours: {
    declined: (what, name) => `${name} ha rechazado ${what}.`,
    withdrawn: (what) => `Has retirado ${what}.`,
    expired: (_, name) => `${name} no ha respondido a tiempo a tu desafío.`,
    player_left: () => 'Tu petición de revancha ha caducado mientras no tenías conexión.',
  },
  /** @type {Record<string, Sentence>} For the player who was asked. */
  theirs: {
    declined: (what) => `Has rechazado ${what}.`,
    withdrawn: (what, name) => `${name} ha retirado ${what}.`,
    expired: (_, name) => `Un desafío de ${name} ha caducado.`,
    player_left: (_, name) => `La petición de revancha ha caducado mientras ${name} no tenía conexión.`,
    host_closed: (_, name) => `${name} ha cerrado la sala.`,
  },
  /** @type {Record<string, Sentence>} */
  either: {
    player_gone: () => 'No habrá partida: tu rival ya no está en este servidor.',
    owner_closed: () => 'Quien administra este servidor ha cerrado una partida tuya.',
    unknown: (what) => `Ya no está en pie ${what}.`,
  },
  /** @type {Record<string, (name: string) => string>} By subject and cause, where the sentences above do not fit. */
  particular: {
    'seat seat_freed': (name) => `${name} ha liberado tu asiento antes de empezar.`,
    'seat seat_given_up': (name) => `${name} ha dejado su asiento antes de empezar.`,
    'seat player_gone': () => 'Quien aceptó tu invitación ya no está en este servidor.',
    'room expired': () => 'Una sala tuya ha caducado sin que se jugara en ella.',
  },
};

/** @type {typeof es} */
export const en = {
  subjects: {
    challenge: 'the challenge',
    draw: 'the draw',
    takeback: 'the takeback',
    rematch: 'the rematch',
    room: 'the room',
  },
  yours: {
    declined: (what, name) => `${name} declined ${what}.`,
    withdrawn: (what) => `You withdrew ${what}.`,
    expired: (_, name) => `${name} did not answer your challenge in time.`,
    player_left: () => 'Your rematch request lapsed while you were not connected.',
  },
  theirs: {
    declined: (what) => `You declined ${what}.`,
    withdrawn: (what, name) => `${name} withdrew ${what}.`,
    expired: (_, name) => `A challenge from ${name} has expired.`,
    player_left: (_, name) => `The rematch request lapsed while ${name} was not connected.`,
    host_closed: (_, name) => `${name} closed the room.`,
  },
  either: {
    player_gone: () => 'There will be no game: your opponent is no longer on this server.',
    owner_closed: () => 'This server’s owner closed a game of yours.',
    unknown: (what) => `That is the end of ${what}.`,
  },
  particular: {
    'seat seat_freed': (name) => `${name} freed your seat before the game began.`,
    'seat seat_given_up': (name) => `${name} gave up their seat before the game began.`,
    'seat player_gone': () => 'Whoever accepted your invitation is no longer on this server.',
    'room expired': () => 'A room of yours has expired, with no game played in it.',
  },
};

export const words = translated(es, en);
