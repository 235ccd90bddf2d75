//! The host's spreadsheet: a row an entrant, as Excel and LibreOffice read it in each language.

use std::collections::{BTreeMap, HashMap};

use cuatro_protocol::tournament::{Points, ResultMark, Standing};

use crate::net::language::Language;

/// Without it, Excel reads the file in the system's code page and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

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

fn number(language: Language, points: Points) -> String {
    points.to_string().replace('.', language.pick(",", "."))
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
pub fn write(
    standings: &[Standing],
    plays: &HashMap<u32, Play>,
    language: Language,
) -> csv::Result<Vec<u8>> {
    // Where the decimal sign is a comma, spreadsheets expect semicolons.
    let delimiter = language.pick(b';', b',');
    let mut file = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        // LibreOffice splits at commas and semicolons alike, unless they are within quotes.
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(HEADINGS.map(|heading| pick(language, heading)))?;
    for line in standings {
        file.write_record(row(
            line,
            plays.get(&line.entrant).unwrap_or(&Play::default()),
            language,
        ))?;
    }
    file.into_inner().map_err(|error| error.into_error().into())
}

fn row(line: &Standing, play: &Play, language: Language) -> [String; HEADINGS.len()] {
    let count = |marks: &[ResultMark]| line.results.iter().filter(|it| marks.contains(it)).count();
    let results: Vec<_> =
        line.results.iter().map(|&mark| pick(language, mark_words(mark))).collect();
    let games = play.accuracies.len();
    let total: usize = play.accuracies.iter().map(|&accuracy| usize::from(accuracy)).sum();
    let mistake = commonest(&play.mistakes);
    [
        line.rank.to_string(),
        as_text(&line.name) + if line.bot { " (bot)" } else { "" },
        number(language, line.points),
        count(&[ResultMark::Win, ResultMark::ForfeitWin]).to_string(),
        count(&[ResultMark::Draw]).to_string(),
        count(&[ResultMark::Loss, ResultMark::ForfeitLoss]).to_string(),
        results.join(" / "),
        line.buchholz.map(|points| number(language, points)).unwrap_or_default(),
        line.sonneborn_berger.map(|points| number(language, points)).unwrap_or_default(),
        games.to_string(),
        (total + games / 2).checked_div(games).map(|mean| mean.to_string()).unwrap_or_default(),
        mistake.map(|(words, _)| pick(language, words).to_owned()).unwrap_or_default(),
        mistake.map(|(_, times)| times.to_string()).unwrap_or_default(),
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

/// Puts an apostrophe before what a spreadsheet would run as a formula, or turn into a value.
fn as_text(name: &str) -> String {
    let is_truth =
        ["true", "false", "verdadero", "falso"].iter().any(|it| name.eq_ignore_ascii_case(it));
    let is_word = name.starts_with(char::is_alphabetic) && !is_truth && !is_date(name);
    if is_word || name.is_empty() { name.to_owned() } else { format!("'{name}") }
}

/// Mar, Julio, Abril and May are names, and with a number after them they are dates too.
fn is_date(name: &str) -> bool {
    const MONTHS: &str = "enero febrero marzo abril mayo junio julio agosto septiembre octubre \
        noviembre diciembre january february march april may june july august september october \
        november december";
    let word = name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let is_month = word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word));
    is_month && name.ends_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {

    use super::*;

    fn sheet(language: Language) -> String {
        let line = Standing {
            rank: 1,
            name: "Íñigo \"Z\"; B".to_owned(),
            points: Points::from_halves(3),
            sonneborn_berger: Some(Points::from_quarters(5)),
            results: vec![ResultMark::Bye, ResultMark::Draw],
            ..Default::default()
        };
        let mistakes = [("deep", 9), ("missed_block", 2), ("opened_door", 2)].into();
        let plays = [(0, Play { accuracies: vec![70, 81], mistakes })].into();
        String::from_utf8(write(&[line], &plays, language).unwrap()).unwrap()
    }

    #[test]
    fn each_language_has_its_separator_and_decimal_sign() {
        let (spanish, english) = (sheet(Language::Spanish), sheet(Language::English));
        assert!(spanish.starts_with("\u{feff}\"Puesto\";\"Nombre\";"));
        assert_eq!(
            spanish.lines().nth(1).unwrap(),
            r#""1";"Íñigo ""Z""; B";"1,5";"0";"1";"0";"descanso / empate";"";"1,25";"2";"76";"No bloqueó un cuatro";"2""#
        );
        assert_eq!(
            english.lines().nth(1).unwrap(),
            r#""1","Íñigo ""Z""; B","1.5","0","1","0","bye / draw","","1.25","2","76","Did not block a four","2""#
        );
    }

    #[test]
    fn a_name_stays_text() {
        for name in
            ["=1+1", "+34", "-Ana", "@Ana", "＝1", "007", "1/2", "TRUE", "Julio 2", "Mar-10"]
        {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        for name in ["Ana", "Ángel 2", "Julio", "Marta 2", "美咲", ""] {
            assert_eq!(as_text(name), name);
        }
    }
}
