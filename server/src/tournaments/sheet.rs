//! The host's spreadsheet: a row an entrant.

use std::collections::{BTreeMap, HashMap};

use cuatro_protocol::tournament::{Points, ResultMark, Standing};

use crate::net::{
    language::Language,
    spreadsheet::{Cell, Sheet},
};

/// How an entrant played, from the reviews of their games.
#[derive(Default)]
pub struct Play {
    /// One for each reviewed game.
    pub accuracies: Vec<u8>,
    /// How often they made each kind of mistake, by the coach's word for it.
    pub mistakes: BTreeMap<&'static str, u32>,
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

/// From the plainest, which wins a tie because it is the first to teach.
const MISTAKES: [(&str, [&str; 2]); 10] = [
    ("missed_four", ["No hizo cuatro en raya", "Missed a four"]),
    ("missed_block", ["No bloqueó un cuatro", "Did not block a four"]),
    (
        "opened_door",
        ["Jugó bajo la casilla ganadora del rival", "Played under the rival's winning cell"],
    ),
    ("allowed_double_threat", ["Permitió una doble amenaza", "Allowed a double threat"]),
    ("missed_double_threat", ["No vio una doble amenaza", "Missed a double threat"]),
    ("allowed_stacked_threats", ["Permitió amenazas apiladas", "Allowed stacked threats"]),
    ("missed_stacked_threats", ["No vio unas amenazas apiladas", "Missed stacked threats"]),
    ("allowed_zugzwang", ["Se quedó sin columnas seguras", "Ran out of safe columns"]),
    ("missed_zugzwang", ["No dejó al rival sin columnas seguras", "Left the rival a safe column"]),
    ("deep", ["Error de largo plazo", "A long-term mistake"]),
];

fn pick(language: Language, [spanish, english]: [&'static str; 2]) -> &'static str {
    language.pick(spanish, english)
}

/// Words, since a spreadsheet would take `1 1/2` for a number or a date.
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
    let mistake = commonest(&play.mistakes);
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
        mistake.map(|(words, _)| pick(language, words)).into(),
        mistake.map(|(_, times)| times).into(),
    ]
}

/// A mistake with no near reason gives a teacher nothing to say, so it counts only if all are such.
fn commonest(mistakes: &BTreeMap<&str, u32>) -> Option<([&'static str; 2], u32)> {
    let made = MISTAKES
        .iter()
        .rev()
        .filter_map(|&(kind, words)| Some((kind, words, *mistakes.get(kind)?)));
    made.max_by_key(|&(kind, _, times)| (kind != "deep", times))
        .map(|(_, words, times)| (words, times))
}

#[cfg(test)]
mod tests {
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
        let mistakes = [("deep", 9), ("missed_block", 2), ("opened_door", 2)].into();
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
