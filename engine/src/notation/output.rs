//! Lines that `cuatro solve` and `cuatro think` print, which start with the position.

use crate::Board;
use crate::solver::book::Book;

/// The first word of `line`, if the rest is an answer about it and cannot well be more moves.
pub fn moves(line: &str, board: Board) -> Option<&str> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (&moves, answer) = words.split_first()?;
    let position = board.position(if moves == "-" { "" } else { moves }).ok()?;
    let is_column = |number: u32| (1..=board.columns().into()).contains(&number);
    // The soonest possible loss comes with the eighth disc, which bounds the scores.
    let cells = board.cell_count().cast_signed();
    let score =
        |word: &str| word.parse().ok().filter(|it| (3 - cells / 2..=cells / 2).contains(it));
    let is_answer = match *answer {
        [word] => score(word).is_some_and(|score| {
            let could_be_moves =
                moves != "-" && word.chars().all(|c| c.to_digit(10).is_some_and(is_column));
            let agrees = Book::built_in().score(position).is_none_or(|known| known == score);
            // `4 1` and `44 1` may just as well be lists of moves, and `4 0` may count columns from
            // zero.
            match (could_be_moves, moves.len()) {
                (true, 1 | 2) => false,
                (true, _) => agrees,
                (false, _) => agrees || score != 0,
            }
        }),
        [best, columns] => {
            let cells: Vec<&str> = columns.split(',').collect();
            let scored = |cell: &&str| *cell == "x" || score(cell).is_some();
            score(best).is_some()
                && cells.len() == board.columns().into()
                && cells.iter().all(scored)
        }
        [column, depth, nodes] => {
            let a_list = moves != "-" && words.iter().all(|word| word.len() == 1);
            column.parse().is_ok_and(is_column)
                && depth.parse().is_ok_and(|depth: u8| depth <= board.cell_count())
                && nodes.parse::<u64>().is_ok()
                && !a_list
        }
        _ => false,
    };
    is_answer.then_some(moves)
}
