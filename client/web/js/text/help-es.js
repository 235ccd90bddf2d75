export default {
  title: 'Cómo se juega',
  contents: 'En esta página',
  rules: {
    title: 'Reglas',
    items: [
      'El tablero tiene 7 columnas y 6 filas. Las filas se cuentan desde abajo.',
      'Por turnos, cada cual suelta una de sus 21 fichas, que cae hasta el hueco libre más bajo. En una columna llena no cabe ninguna.',
      'Gana quien junta cuatro en línea: en horizontal, en vertical o en diagonal. Cinco o más también valen.',
      'Si se llena el tablero y nadie lo ha logrado, hay empate. Una línea hecha con la última ficha es victoria.',
      'Contra la máquina siempre empiezas tú. Entre dos personas, empieza quien no empezó la partida anterior.',
      'Cada nivel guarda su partida, y el tablero para dos, la suya. Puedes cambiar o irte sin perder nada.',
    ],
  },
  controls: {
    title: 'Controles',
    lead: 'Toca una columna, o haz clic en ella, y la ficha cae. También puedes deslizar el dedo de lado y levantarlo donde quieras jugar. Con teclado:',
    head: ['Teclas', 'Qué hacen'],
    /** @type {[string[], string][]} */
    rows: [
      [['←', '→', 'A', 'D'], 'Mueven la ficha sobre las columnas.'],
      [['Intro', 'Espacio', '↓'], 'La sueltan. Al acabar, empiezan otra partida o piden la revancha.'],
      [['1', '…', '7'], 'La sueltan en esa columna.'],
      [['N'], 'Nueva partida. Si hay una a medias, te rindes (a dos, se anula), tras confirmarlo.'],
    ],
    note: 'Al mirar o revisar una partida, las flechas recorren las jugadas. Con un lector de pantalla, tabula hasta las columnas: allí T lee las filas, e I el turno y los relojes. El tablero es también una tabla. Los atajos de una tecla se desactivan en Ajustes.',
  },
  score: {
    title: 'Puntos',
    text: [
      'Ganar a la máquina da 100 puntos, y otros 100 por cada ficha que te sobre. Con tu cuarta ficha son 1800; con la séptima, 1500; con la última, 100. Perder, empatar o rendirse no da ninguno, y corta la racha.',
      'Cada nivel lleva su propia cuenta. Tu récord en él te da un rango:',
    ],
  },
  tips: {
    title: 'Consejos',
    items: [
      'Ocupa pronto el centro: por esa columna pasan más líneas que por ninguna.',
      'Antes de soltar, mira si ganas ya, si gana tu rival, y qué casilla dejas libre encima de tu ficha.',
      'Busca dos amenazas a la vez. Tu rival solo puede tapar una.',
    ],
  },
  strategy: {
    title: 'Estrategia',
    lead: 'Una amenaza son tres fichas de una línea a la que le falta la cuarta. En los diagramas, esa casilla lleva un círculo de rayitas. Empezaron las lisas, y les toca.',
    parity: {
      title: 'Filas pares e impares',
      text: 'Cuando el tablero se llena, a quien empezó suelen tocarle las filas impares, y a su rival, las pares. Si empiezas tú, prepara tus amenazas en las filas 3 y 5; si no, en las filas 2, 4 y 6.',
    },
    odd: 'Solo queda la columna 7. A las lisas les tocará la fila 3, y con ella ganan.',
    even: 'Aquí las lisas amenazan en la fila 2, que no será suya. Ganan las rayadas en la fila 4.',
    stacking: {
      title: 'Amenazas apiladas',
      text: 'Dos amenazas, una justo encima de la otra, ganan en cualquier fila: al tapar la de abajo, tu rival te regala la de arriba.',
    },
    stacked:
      'Las lisas juegan en la columna 6. Las rayadas tienen que tapar la fila 3, y las lisas ganan en la 4.',
    poison: {
      title: 'Columnas envenenadas',
      text: 'Si tu rival amenaza justo encima de la próxima casilla libre, esa columna está envenenada para ti.',
    },
    poisoned: 'Si las lisas juegan en la columna 6, las rayadas ganan justo encima.',
    counting: {
      title: 'Cuenta las jugadas seguras',
      text: 'Hacia el final, suma los huecos en los que aún se puede jugar sin regalar nada. Si te toca y son impares, el último será tuyo, y será tu rival quien tenga que probar el veneno.',
    },
  },
  levels: {
    title: 'Niveles',
    text: [
      'Calcula su jugada y tu respuesta, y nada más. Una de cada tres veces, más o menos, juega al azar, aunque pierda por ello.',
      'Calcula cinco jugadas por adelantado y elige entre las que le parecen casi igual de buenas. Si puede ganar, gana; si no, tapa.',
      'Compara hasta 600 000 posiciones en cada turno, que suelen ser de 8 a 16 jugadas. Valora el centro y las amenazas en las filas que le convienen.',
      'Conoce el resultado exacto de cada posición. Gana por el camino más corto y, si pierde, resiste todo lo posible.',
    ],
  },
  questions: {
    title: 'Preguntas',
    items: [
      {
        title: '¿Por qué hay fichas con rayas?',
        text: 'Para que nadie dependa del color. Lisas y rayadas se distinguen con daltonismo, a pleno sol y en blanco y negro.',
      },
      {
        title: '¿Se puede ganar a Difícil?',
        text: 'Sí. Ve lejos, pero no hasta el final. Abre por el centro, consigue una amenaza en una fila impar y llena el resto con paciencia. A Perfecto también se le gana, porque empiezas tú, pero sin un solo error.',
      },
    ],
  },
  history: {
    title: 'Historia',
    text: [
      'Milton Bradley puso el juego a la venta en 1974.',
      'En 1988, James Dow Allen y Victor Allis lo resolvieron, cada uno por su cuenta. Quien empieza gana si abre por el centro y no falla después. Con cualquier otra apertura, su rival puede asegurarse al menos el empate.',
    ],
  },
};
