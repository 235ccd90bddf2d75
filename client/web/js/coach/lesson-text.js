import { translated } from '../text/feature.js';

export const es = {
  title: 'Lecciones',
  /** @param {number} n @param {number} all */
  number: (n, all) => `Lección ${n} de ${all}`,
  done: 'Hecha',
  allDone: '¡Has hecho las diez lecciones!',
  right: '¡Eso es!',
  /** @param {number} column */
  goOn: (column) => `Bien. El rival responde en la columna ${column}. Sigue.`,
  /** @param {number} column */
  wrong: (column) => `La columna ${column}, no.`,
  showMe: 'Enséñamelo',
  again: 'Repetir',
  next: 'Siguiente',
  toPuzzles: 'Ir a los problemas',
  lessons: {
    centre: {
      title: 'Empieza por el centro',
      ask: 'Suelta la primera ficha en la columna por la que pasan más líneas.',
      clue: 'Busca la que está más lejos de los dos bordes.',
      done: 'Es la única primera jugada que gana si nadie se equivoca después.',
    },
    four: {
      title: 'Mira si ya ganas',
      ask: 'Antes de soltar, busca tu cuatro en raya. Aquí tienes uno.',
      clue: 'Mira las diagonales.',
      done: 'Las diagonales son las que más se escapan. Míralas en cada turno.',
    },
    block: {
      title: 'Mira si gana tu rival',
      ask: 'Las rayadas están a una ficha de ganar. Tápalas.',
      clue: 'Su línea tiene un hueco en medio.',
      done: 'Tres fichas no tienen que estar juntas para ser una amenaza.',
    },
    door: {
      title: 'No abras la puerta',
      ask: 'Quedan dos columnas, y una está envenenada. Juega en la otra.',
      clue: 'Mira la casilla que dejarías libre encima de tu ficha.',
      done: 'En la columna 6, las rayadas habrían ganado justo encima.',
    },
    double: {
      title: 'Dos amenazas a la vez',
      ask: 'Junta tres fichas con los dos extremos libres, y remata.',
      clue: 'Fíjate en la fila de abajo.',
      done: 'Tu rival solo puede tapar una de las dos.',
    },
    spoil: {
      title: 'Adelántate a la doble amenaza',
      ask: 'Llevas las rayadas. Las lisas tienen dos fichas con sitio a ambos lados: frénalas ya.',
      clue: 'Pega tu ficha a las suyas, en la fila de abajo.',
      done: 'Una jugada más tarde habría habido dos amenazas.',
    },
    stack: {
      title: 'Apila dos amenazas',
      ask: 'Tienes dos amenazas, una encima de la otra. Obliga a tapar la de abajo, y gana.',
      clue: 'Las dos están en la misma columna, en las filas 3 y 4.',
      done: 'Al tapar la de abajo, tu rival te regala la de arriba.',
    },
    count: {
      title: 'Cuenta las jugadas seguras',
      ask: 'Casi no quedan huecos seguros. Quédate con el último, y gana.',
      clue: 'A la columna 2 le quedan tres huecos.',
      done: 'El último fue tuyo, y tu rival tuvo que jugar bajo tu amenaza.',
    },
    odd: {
      title: 'Filas impares para quien empieza',
      ask: 'Empezaste tú. Crea una amenaza en la fila 3, y espera a que te caiga.',
      clue: 'Hay una diagonal que acaba en la columna 1.',
      done: 'Al llenarse el tablero, las filas impares suelen ser de quien empezó.',
    },
    even: {
      title: 'Filas pares para quien responde',
      ask: 'Llevas las rayadas, y no empezaste. Crea una amenaza en la fila 4, y espera.',
      clue: 'Ya tienes dos fichas de esa línea en la fila 4.',
      done: 'Al llenarse el tablero, las filas pares suelen ser de quien no empezó.',
    },
  },
};

/** @type {typeof es} */
export const en = {
  title: 'Lessons',
  number: (n, all) => `Lesson ${n} of ${all}`,
  done: 'Done',
  allDone: 'You have done all ten lessons!',
  right: 'That’s it!',
  goOn: (column) => `Good. The opponent answers in column ${column}. Go on.`,
  wrong: (column) => `Not column ${column}.`,
  showMe: 'Show me',
  again: 'Again',
  next: 'Next',
  toPuzzles: 'On to the puzzles',
  lessons: {
    centre: {
      title: 'Start in the centre',
      ask: 'Drop the first disc in the column that the most lines run through.',
      clue: 'Look for the one farthest from both edges.',
      done: 'It is the only first move that wins if nobody makes a mistake afterwards.',
    },
    four: {
      title: 'Look for your win',
      ask: 'Before you drop, look for four of your own. You have one here.',
      clue: 'Look along the diagonals.',
      done: 'Diagonals are the easiest to miss. Check them every turn.',
    },
    block: {
      title: 'Look for their win',
      ask: 'Striped is one disc from winning. Block it.',
      clue: 'Its line has a gap in the middle.',
      done: 'Three discs need not touch to be a threat.',
    },
    door: {
      title: 'Keep the door shut',
      ask: 'Two columns are left, and one is poisoned. Play the other.',
      clue: 'Look at the cell that your disc would open above it.',
      done: 'In column 6, Striped would have won right on top.',
    },
    double: {
      title: 'Two threats at once',
      ask: 'Line up three discs with both ends open, and then win.',
      clue: 'Look at the bottom row.',
      done: 'Your opponent can block only one of the two.',
    },
    spoil: {
      title: 'Stop a double threat early',
      ask: 'You are Striped. Plain has two discs with room on both sides: stop it now.',
      clue: 'Put your disc right beside them, on the bottom row.',
      done: 'One move later there would have been two threats.',
    },
    stack: {
      title: 'Stack two threats',
      ask: 'You have two threats, one above the other. Force a block of the lower, and win.',
      clue: 'Both are in one column, on rows 3 and 4.',
      done: 'By blocking the lower one, your opponent hands you the upper.',
    },
    count: {
      title: 'Count the safe moves',
      ask: 'Few safe cells are left. Take the last of them, and win.',
      clue: 'Column 2 has three cells left.',
      done: 'The last was yours, so your opponent had to play under your threat.',
    },
    odd: {
      title: 'Odd rows for the starter',
      ask: 'You started. Make a threat on row 3, and wait for it to fall to you.',
      clue: 'There is a diagonal that ends in column 1.',
      done: 'As the board fills, the odd rows tend to go to the side that started.',
    },
    even: {
      title: 'Even rows for the second player',
      ask: 'You are Striped, and went second. Make a threat on row 4, and wait.',
      clue: 'You have two discs of that line on row 4 already.',
      done: 'As the board fills, the even rows tend to go to the side that went second.',
    },
  },
};

export const words = translated(es, en);
