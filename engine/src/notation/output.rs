//! Lines that `cuatro solve` and `cuatro think` print, which start with the position.

use crate::Position;
use crate::solver::book::Book;

/// The first word of `line`, if the rest is an answer about it and cannot well be more moves.
pub fn moves(line: &str) -> Option<&str> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (&moves, answer) = words.split_first()?;
    let position = Position::from_moves(if moves == "-" { "" } else { moves }).ok()?;
    let score = |word: &str| word.parse::<i8>().ok().filter(|score| (-18..=21).contains(score));
    let is_answer = match *answer {
        [word] => score(word).is_some_and(|score| {
            let could_be_moves = moves != "-" && word.chars().all(|c| matches!(c, '1'..='7'));
            let agrees = Book::built_in().score(position).is_none_or(|known| known == score);
            // `4 1` and `44 1` are as likely to be lists, and `4 0` to count from zero.
            match (could_be_moves, moves.len()) {
                (true, 1 | 2) => false,
                (true, _) => agrees,
                (false, _) => agrees || score != 0,
            }
        }),
        [best, columns] => {
            let cells: Vec<&str> = columns.split(',').collect();
            let scored = |cell: &&str| *cell == "x" || score(cell).is_some();
            score(best).is_some() && cells.len() == 7 && cells.iter().all(scored)
        }
        [column, depth, nodes] => {
            let a_list = moves != "-" && words.iter().all(|word| word.len() == 1);
            matches!(column.parse(), Ok(1..=7_u8))
                && matches!(depth.parse(), Ok(0..=42_u8))
                && nodes.parse::<u64>().is_ok()
                && !a_list
        }
        _ => false,
    };
    is_answer.then_some(moves)
}
