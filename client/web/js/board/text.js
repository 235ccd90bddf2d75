import { translated } from '../text/feature.js';

export const es = {
  board: 'Tablero',
  names: { '6x5': 'Pequeño', '7x6': 'Clásico', '8x7': 'Grande' },
  about: {
    '6x5': 'Partidas más cortas. Si nadie falla, es empate.',
    '8x7':
      'Nadie puede consultar la apertura perfecta. No tiene salida igualada, y la revisión solo juzga las últimas jugadas.',
  },
  errors: {
    bad_board: 'Eso no se puede hacer en ese tablero.',
    board_not_taken: 'Este bot no juega en ese tablero.',
    unsolved: 'En el tablero grande no hay respuesta exacta tan al principio de la partida.',
  },
};

/** @type {typeof es} */
export const en = {
  board: 'Board',
  names: { '6x5': 'Small', '7x6': 'Classic', '8x7': 'Big' },
  about: {
    '6x5': 'Shorter games. If nobody errs, it is a draw.',
    '8x7':
      'Nobody can look up the perfect opening. It has no fair start, and a review judges only the later moves.',
  },
  errors: {
    bad_board: 'That cannot be done on that board.',
    board_not_taken: 'This bot does not play on that board.',
    unsolved: 'On the big board there is no exact answer so early in the game.',
  },
};

export const words = translated(es, en);
