import { translated } from '../text/feature.js';

export const es = {
  howItGoes:
    'Juega por turnos con quien tengas al lado. En cada partida empieza quien no empezó la anterior.',
  saveNames: 'Poner los nombres',
  undo: 'Deshacer',
};

/** @type {typeof es} */
export const en = {
  howItGoes:
    'Take turns with whoever is beside you. Each game is started by the side that went second in the last.',
  saveNames: 'Set the names',
  undo: 'Undo',
};

export const words = translated(es, en);
