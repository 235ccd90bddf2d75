import { translated } from '../text/feature.js';

export const es = {
  /** @param {string} name */
  yourClockRuns: (name) => `Te toca contra ${name}, con reloj.`,
  /** @param {string} name */
  gameGoesOn: (name) => `Tu partida con reloj contra ${name} sigue.`,
  /** @param {string} name */
  rematchWaits: (name) => `Has pedido la revancha a ${name}.`,
  /** @param {string} name @param {string} result */
  gameEnded: (name, result) => `Tu partida contra ${name} ha terminado. ${result}`,
  /** @param {string} name */
  secondTimed: (name) => ({
    title: '¿Otra partida con reloj?',
    text: `Ya tienes una contra ${name}, y ese reloj no se detendrá.`,
    yes: 'Jugar las dos',
  }),
  /** @param {string} name */
  notConnected: (name) => `${name} no tiene conexión.`,
  botOffline: 'Este bot está desconectado. Verá tu desafío si vuelve a tiempo.',
  /** @param {number} n */
  botBusy: (n) => `Este bot está jugando ${n === 1 ? 'otra partida' : `otras ${n} partidas`}. Puede tardar.`,
  botAsked: 'Este bot está conectado, y aún no ha respondido.',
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
    closed_declined: { title: 'Desafío rechazado', text: 'Esta partida no se jugará.' },
    challenge_expired: { title: 'El desafío ha caducado', text: 'Nadie lo aceptó a tiempo.' },
    closed_withdrawn: { title: 'Desafío retirado', text: 'Esta partida no se jugará.' },
    closed_expired: { title: 'Este enlace ha caducado', text: 'Aquí ya no se puede jugar.' },
    closed_host_closed: { title: 'La sala está cerrada', text: 'La ha cerrado su anfitrión.' },
    closed_owner_closed: {
      title: 'La sala está cerrada',
      text: 'La ha cerrado quien administra este servidor.',
    },
    closed_player_gone: {
      title: 'La sala está cerrada',
      text: 'Uno de sus jugadores ya no está en este servidor.',
    },
  },
  stayNear: 'No te alejes: cuando llegue tu rival, la primera jugada tendrá cuenta atrás.',
  /** @param {number} s */
  held: (s) => `Hubo un corte. El reloj espera hasta ${s} s.`,
};

/** @type {typeof es} */
export const en = {
  yourClockRuns: (name) => `It is your turn against ${name}, on the clock.`,
  gameGoesOn: (name) => `Your timed game against ${name} goes on.`,
  rematchWaits: (name) => `You have asked ${name} for a rematch.`,
  gameEnded: (name, result) => `Your game against ${name} has ended. ${result}`,
  secondTimed: (name) => ({
    title: 'Another timed game?',
    text: `You already have one against ${name}, and its clock will not stop.`,
    yes: 'Play both',
  }),
  notConnected: (name) => `${name} is not connected.`,
  botOffline: 'This bot is offline. It will see your challenge if it comes back in time.',
  botBusy: (n) =>
    `This bot is playing ${n === 1 ? 'another game' : `${n} other games`}. It may take a while.`,
  botAsked: 'This bot is online, and has not answered yet.',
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
    closed_declined: { title: 'Challenge declined', text: 'This game will not be played.' },
    challenge_expired: { title: 'The challenge has expired', text: 'Nobody accepted it in time.' },
    closed_withdrawn: { title: 'Challenge withdrawn', text: 'This game will not be played.' },
    closed_expired: { title: 'This link has expired', text: 'Nobody can play here now.' },
    closed_host_closed: { title: 'The room is closed', text: 'Its host has closed it.' },
    closed_owner_closed: { title: 'The room is closed', text: 'This server’s owner has closed it.' },
    closed_player_gone: {
      title: 'The room is closed',
      text: 'One of its players is no longer on this server.',
    },
  },
  stayNear: 'Stay close: when your opponent joins, the first move has a countdown.',
  held: (s) => `The connection broke. The clock waits up to ${s} s.`,
};

export const words = translated(es, en);
