import { translated } from '../text/feature.js';

export const es = {
  versus: 'contra',
  open: 'Abrir en Cuatro en raya, en otra pestaña',
  missing: 'Aquí no hay nada que ver',
  homework: 'Este problema es parte de tus deberes. Resuélvelo allí.',
};

/** @type {typeof es} */
export const en = {
  versus: 'vs',
  open: 'Open in Four in a Row, in a new tab',
  missing: 'There is nothing to show here',
  homework: 'This puzzle is part of your homework. Solve it there.',
};

export const words = translated(es, en);
