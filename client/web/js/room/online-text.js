import { translated } from '../text/feature.js';

export const es = {
  yourClockRuns: 'Te toca en una partida con reloj.',
  gameGoesOn: 'Tu partida con reloj sigue.',
  backToGame: 'Volver',
  /** @param {number} n */
  days: (n) => (n === 1 ? '1 día por jugada' : `${n} días por jugada`),
  rated: 'Puntuable',
  ratedGame: 'Partida puntuable',
  fairStart: 'Salida igualada',
  /** @param {string} name */
  waitingFor: (name) => `Esperando a ${name}`,
  challengeSent: 'Tu desafío le espera en Gente.',
  /** @param {string} name */
  challengesYou: (name) => `${name} te desafía`,
  firstDisc: 'Soltar la primera ficha',
  backToLink: 'Ver la invitación',
  troubles: {
    challenge_declined: { title: 'Desafío rechazado', text: 'Esta partida no se jugará.' },
    challenge_expired: { title: 'El desafío ha caducado', text: 'Nadie lo aceptó a tiempo.' },
  },
  stayNear: 'No te alejes: cuando llegue tu rival, la primera jugada tendrá cuenta atrás.',
  /** @param {number} s */
  held: (s) => `Hubo un corte. El reloj espera hasta ${s} s.`,
};

/** @type {typeof es} */
export const en = {
  yourClockRuns: 'It is your turn in a timed game.',
  gameGoesOn: 'Your timed game goes on.',
  backToGame: 'Go back',
  days: (n) => (n === 1 ? '1 day a move' : `${n} days a move`),
  rated: 'Rated',
  ratedGame: 'Rated game',
  fairStart: 'Fair start',
  waitingFor: (name) => `Waiting for ${name}`,
  challengeSent: 'Your challenge waits for them under People.',
  challengesYou: (name) => `${name} challenges you`,
  firstDisc: 'Drop the first disc',
  backToLink: 'Show the invitation',
  troubles: {
    challenge_declined: { title: 'Challenge declined', text: 'This game will not be played.' },
    challenge_expired: { title: 'The challenge has expired', text: 'Nobody accepted it in time.' },
  },
  stayNear: 'Stay close: when your opponent joins, the first move has a countdown.',
  held: (s) => `The connection broke. The clock waits up to ${s} s.`,
};

export const words = translated(es, en);
