//! The host's spreadsheet, with a row for each entrant.

use std::collections::HashMap;

use cuatro_protocol::tournament::{Points, ResultMark, Standing};

use crate::{
    coach::{MistakeCounts, mistake_words},
    net::{
        language::Language,
        spreadsheet::{Cell, Sheet},
    },
};

/// How an entrant played, from the reviews of their games.
#[derive(Default)]
pub struct Play {
    /// One for each reviewed game.
    pub accuracies: Vec<u8>,
    pub mistakes: MistakeCounts,
}

const HEADINGS: [[&str; 2]; 13] = [
    ["Puesto", "Rank"],
    ["Nombre", "Name"],
    ["Puntos", "Points"],
    ["Victorias", "Wins"],
    ["Empates", "Draws"],
    ["Derrotas", "Losses"],
    ["Resultados", "Results"],
    ["Buchholz", "Buchholz"],
    ["Sonneborn-Berger", "Sonneborn-Berger"],
    ["Partidas analizadas", "Games reviewed"],
    ["Precisión (%)", "Accuracy (%)"],
    ["Error más frecuente", "Commonest mistake"],
    ["Veces", "Times"],
];

fn pick(language: Language, [spanish, english]: [&'static str; 2]) -> &'static str {
    language.pick(spanish, english)
}

/// Results are written as words, since a spreadsheet would take `1 1/2` for a number or a date.
fn mark_words(mark: ResultMark) -> [&'static str; 2] {
    match mark {
        ResultMark::Win => ["victoria", "win"],
        ResultMark::Draw => ["empate", "draw"],
        ResultMark::Loss => ["derrota", "loss"],
        ResultMark::ForfeitWin => ["victoria por ausencia", "win by forfeit"],
        ResultMark::ForfeitLoss => ["derrota por ausencia", "loss by forfeit"],
        ResultMark::Bye => ["descanso", "bye"],
        ResultMark::Late => ["llegó después", "came later"],
        ResultMark::Absent => ["ausente", "absent"],
        _ => ["sin rival", "unpaired"],
    }
}

/// `plays` is by entrant.
pub fn of(standings: &[Standing], plays: &HashMap<u32, Play>, language: Language) -> Sheet {
    let unreviewed = Play::default();
    let row =
        |line: &Standing| row(line, plays.get(&line.entrant).unwrap_or(&unreviewed), language);
    Sheet {
        title: language.pick("Resultados", "Results").to_owned(),
        headings: HEADINGS.map(|heading| pick(language, heading).to_owned()).into(),
        rows: standings.iter().map(|line| row(line).into()).collect(),
    }
}

fn row(line: &Standing, play: &Play, language: Language) -> [Cell; HEADINGS.len()] {
    let count =
        |marks: &[ResultMark]| line.results.iter().filter(|it| marks.contains(it)).count() as u32;
    let results: Vec<_> =
        line.results.iter().map(|&mark| pick(language, mark_words(mark))).collect();
    let games = play.accuracies.len() as u32;
    let total: u32 = play.accuracies.iter().map(|&accuracy| u32::from(accuracy)).sum();
    let mistake = play.mistakes.commonest();
    [
        line.rank.into(),
        (line.name.clone() + if line.bot { " (bot)" } else { "" }).into(),
        line.points.get().into(),
        count(&[ResultMark::Win, ResultMark::ForfeitWin]).into(),
        count(&[ResultMark::Draw]).into(),
        count(&[ResultMark::Loss, ResultMark::ForfeitLoss]).into(),
        results.join(" / ").into(),
        line.buchholz.map(Points::get).into(),
        line.sonneborn_berger.map(Points::get).into(),
        games.into(),
        (total + games / 2).checked_div(games).into(),
        mistake.map(|(kind, _)| mistake_words(kind, language)).into(),
        mistake.map(|(_, times)| times).into(),
    ]
}

#[cfg(test)]
mod tests {
    use cuatro_protocol::coach::Mistake;

    use super::*;

    #[test]
    fn a_row_has_the_results_in_words_and_the_plainest_of_the_commonest_mistakes() {
        let line = Standing {
            rank: 1,
            name: "Íñigo".to_owned(),
            points: Points::from_halves(3),
            sonneborn_berger: Some(Points::from_quarters(5)),
            results: vec![ResultMark::Bye, ResultMark::Draw],
            ..Default::default()
        };
        let mut mistakes = MistakeCounts::default();
        for (kind, times) in
            [(Mistake::Deep, 9), (Mistake::MissedBlock, 2), (Mistake::OpenedDoor, 2)]
        {
            (0..times).for_each(|_| mistakes.add(kind));
        }
        let play = Play { accuracies: vec![70, 81], mistakes };
        let (number, text) = (Cell::Number, Cell::from);
        assert_eq!(
            row(&line, &play, Language::Spanish),
            [
                number(1.),
                text("Íñigo"),
                number(1.5),
                number(0.),
                number(1.),
                number(0.),
                text("descanso / empate"),
                Cell::Empty,
                number(1.25),
                number(2.),
                number(76.),
                text("No bloqueó un cuatro"),
                number(2.)
            ]
        );
    }
}
