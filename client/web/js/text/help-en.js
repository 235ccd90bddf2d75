/** @type {typeof import('./help-es.js').default} */
export default {
  title: 'How to play',
  contents: 'On this page',
  rules: {
    title: 'Rules',
    items: [
      'The board has 7 columns and 6 rows. Rows are counted from the bottom.',
      'In turn, each side drops one of its 21 discs, which falls to the lowest free cell. A full column takes no more.',
      'Four in a line win: across, up or diagonally. Five or more count too.',
      'If the board fills and nobody has a line, it is a draw. A line made with the very last disc is a win.',
      'Against the machine you always start. Between two people, whoever went second starts the next game.',
      'Each level keeps its own game, and so does the board for two. Switch or leave, and nothing is lost.',
    ],
  },
  controls: {
    title: 'Controls',
    lead: 'Tap or click a column, and the disc drops. You can also slide a finger sideways and lift it where you want to play. With a keyboard:',
    head: ['Keys', 'What they do'],
    rows: [
      [['←', '→', 'A', 'D'], 'Move the disc above the columns.'],
      [['Enter', 'Space', '↓'], 'Drop it. After a game, start the next or ask for a rematch.'],
      [['1', '…', '7'], 'Drop it in that column.'],
      [
        ['N'],
        'New game. If one is under way you resign it (on one screen it is called off), once you confirm.',
      ],
    ],
    note: 'When you watch or review a game, the arrows step through its moves. With a screen reader, tab to the columns: there T reads the rows, and I the turn and the clocks. The board is also a table. Single-key shortcuts can be switched off in Settings.',
  },
  score: {
    title: 'Points',
    text: [
      'Beating the machine scores 100, and 100 more for each disc you have left. With your fourth disc that is 1800; with your seventh, 1500; with your last, 100. A loss, a draw or a resignation scores nothing, and ends your streak.',
      'Each level keeps its own count. Your best score there earns a rank:',
    ],
  },
  tips: {
    title: 'Tips',
    items: [
      'Take the centre early: more lines run through that column than through any other.',
      'Before you drop, look for a win for you, a win for your opponent, and at the cell that your disc opens above it.',
      'Make two threats at once. Your opponent can block only one.',
    ],
  },
  strategy: {
    title: 'Strategy',
    lead: 'A threat is three discs of a line that lacks its fourth. In the diagrams that cell has a dashed outline. Plain started, and is to play.',
    parity: {
      title: 'Odd and even rows',
      text: 'As the board fills, the side that started tends to get the odd rows, and the other side the even ones. If you start, build your threats on rows 3 and 5; if not, on rows 2, 4 and 6.',
    },
    odd: 'Only column 7 is left. Row 3 will fall to Plain, and wins the game.',
    even: 'Here Plain’s threat is on row 2, which it will not get. Striped wins on row 4.',
    stacking: {
      title: 'Stacked threats',
      text: 'Two threats, one right above the other, win on any row: by blocking the lower one, your opponent hands you the upper.',
    },
    stacked: 'Plain plays column 6. Striped has to block on row 3, and Plain wins on row 4.',
    poison: {
      title: 'Poisoned columns',
      text: 'If your opponent has a threat just above the next free cell, that column is poisoned for you.',
    },
    poisoned: 'If Plain plays column 6, Striped wins right on top.',
    counting: {
      title: 'Count the safe moves',
      text: 'Late in the game, add up the cells that can still be played without giving anything away. If it is your turn and their number is odd, the last is yours, and your opponent must take the poison.',
    },
  },
  levels: {
    title: 'Levels',
    text: [
      'Looks at its move and your reply, and no further. About one time in three it plays at random, even if that loses.',
      'Looks five moves ahead, and picks among those that seem nearly as good as its best. If it can win, it does; if not, it blocks.',
      'Weighs up to 600,000 positions each turn, usually 8 to 16 moves deep. It values the centre, and threats on the rows that suit it.',
      'Knows the exact outcome of every position. It wins by the shortest way and, when lost, holds out as long as it can.',
    ],
  },
  questions: {
    title: 'Questions',
    items: [
      {
        title: 'Why do some discs have stripes?',
        text: 'So that nobody depends on colour. Plain and striped can be told apart with colour blindness, in bright sun and in black and white.',
      },
      {
        title: 'Can Hard be beaten?',
        text: 'Yes. It sees far, but not to the end. Open in the centre, get a threat on an odd row, and patiently fill the rest. Perfect can be beaten too, because you start, but only without a single mistake.',
      },
    ],
  },
  history: {
    title: 'History',
    text: [
      'Milton Bradley began selling the game in 1974.',
      'In 1988 James Dow Allen and Victor Allis solved it, each on his own. The starter wins by opening in the centre and making no mistake afterwards. After any other first move, the second player can hold at least a draw.',
    ],
  },
};
