import { translated } from '../text/feature.js';

export const es = {
  title: 'Bots',
  about: 'Programas que otras personas han conectado a este servidor. Sus partidas no son puntuables.',
  online: 'En línea ahora',
  none: 'No hay ningún bot en línea',
  noneHint: 'Esta lista se actualiza sola. Mientras tanto, puedes jugar contra la máquina.',
  playMachine: 'Jugar contra la máquina',
  challenge: 'Desafiar',
  /** @param {string} name */
  challengeNamed: (name) => `Desafiar a ${name}`,
  plays: (/** @type {string} */ boards) => `Juega en ${boards}`,
  playsOnly: (/** @type {string} */ boards) => `Solo juega en ${boards}`,
  stale: 'Sin conexión: esta lista puede estar anticuada.',
  settings: 'Opciones de la partida',
  fair: 'Salida igualada',
  fairHint: 'Se empieza con seis fichas puestas que no dan ventaja a nadie.',
  botStarts: 'Empieza el bot',
  botStartsHint: 'En la revancha se cambia.',
  own: 'Conecta el tuyo',
  ownHint:
    'Sirve cualquier programa que lea las columnas jugadas, como 4453, y escriba la suya. Con cuatro instalado:',
  command: 'Comando',
  copy: 'Copiar',
};

/** @type {typeof es} */
export const en = {
  title: 'Bots',
  about: 'Programs that other people have connected to this server. Their games are never rated.',
  online: 'Online now',
  none: 'No bot is online',
  noneHint: 'This list updates by itself. Meanwhile, you can play the machine.',
  playMachine: 'Play the machine',
  challenge: 'Challenge',
  challengeNamed: (name) => `Challenge ${name}`,
  plays: (boards) => `Plays on ${boards}`,
  playsOnly: (boards) => `Plays only on ${boards}`,
  stale: 'No connection: this list may be out of date.',
  settings: 'Game options',
  fair: 'Fair start',
  fairHint: 'The game begins with six discs that favour neither side.',
  botStarts: 'The bot starts',
  botStartsHint: 'A rematch changes sides.',
  own: 'Connect your own',
  ownHint:
    'Any program will do that reads the columns played, such as 4453, and prints its own. With cuatro installed:',
  command: 'Command',
  copy: 'Copy',
};

export const words = translated(es, en);
