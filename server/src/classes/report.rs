//! `report.xlsx`, with a sheet each for progress, homework and the league. `report.csv` is the first.

use axum::{http::HeaderMap, response::Response};
use cuatro_protocol::{
    classes::{ClassProgress, League, Stuck, TaskStatus},
    tournament::Points,
};
use serde::Deserialize;

use super::{
    access::Teacher,
    league,
    progress::{self, Period, Term},
};
use crate::{
    coach::mistake_words,
    net::{
        Answer,
        extract::QueryString,
        language::Language,
        spreadsheet::{self, Cell, Locale, Sheet},
    },
};

const PROGRESS_HEADINGS: [(&str, &str); 10] = [
    ("Nombre", "Name"),
    ("Partidas", "Games"),
    ("Victorias", "Wins"),
    ("Empates", "Draws"),
    ("Derrotas", "Losses"),
    ("Problemas", "Puzzles"),
    ("Lecciones", "Lessons"),
    ("Precisión (%)", "Accuracy (%)"),
    ("Error más frecuente", "Commonest mistake"),
    ("Necesita ayuda", "Needs help"),
];

#[derive(Deserialize)]
pub struct Asked {
    lang: Option<String>,
}

pub async fn xlsx(
    Teacher(teacher): Teacher,
    QueryString(period): QueryString<Period>,
    QueryString(asked): QueryString<Asked>,
    headers: HeaderMap,
) -> Answer<Response> {
    let language = Locale::asked_for(asked.lang.as_deref(), &headers)?.language;
    let term = progress::term(&teacher, period).await?;
    let sheets = [
        progress_sheet(&term.progress, language),
        homework_sheet(&term, language),
        league_sheet(&league::league(&teacher, period).await?, language),
    ];
    spreadsheet::xlsx(language.pick("informe", "report"), &sheets)
}

pub async fn csv(
    Teacher(teacher): Teacher,
    QueryString(period): QueryString<Period>,
    QueryString(asked): QueryString<Asked>,
    headers: HeaderMap,
) -> Answer<Response> {
    let locale = Locale::asked_for(asked.lang.as_deref(), &headers)?;
    let sheet = progress_sheet(&progress::term(&teacher, period).await?.progress, locale.language);
    spreadsheet::csv(locale.language.pick("informe", "report"), &sheet, locale)
}

fn stuck_words(reason: Stuck, language: Language) -> &'static str {
    match reason {
        Stuck::Task => language.pick("no le sale un ejercicio", "stuck on a task"),
        Stuck::Overdue => language.pick("deberes atrasados", "homework overdue"),
        _ => language.pick("cinco derrotas seguidas", "five losses in a row"),
    }
}

fn progress_sheet(progress: &ClassProgress, language: Language) -> Sheet {
    let rows = progress.rows.iter().map(|row| {
        let stuck: Vec<_> = row.stuck.iter().map(|&reason| stuck_words(reason, language)).collect();
        vec![
            row.name.as_str().into(),
            row.games.into(),
            row.wins.into(),
            row.draws.into(),
            (row.games - row.wins - row.draws).into(),
            row.puzzles.into(),
            row.lessons.into(),
            row.accuracy.into(),
            row.mistake.map(|kind| mistake_words(kind, language)).into(),
            (!stuck.is_empty()).then(|| stuck.join(" / ")).into(),
        ]
    });
    Sheet {
        title: language.pick("Progreso", "Progress").to_owned(),
        headings: PROGRESS_HEADINGS.map(|(es, en)| language.pick(es, en).to_owned()).into(),
        rows: rows.collect(),
    }
}

/// How many tasks of each assignment each pupil solved.
fn homework_sheet(term: &Term, language: Language) -> Sheet {
    let of = language.pick("de", "of");
    let titles =
        term.assignments.iter().map(|it| format!("{} ({of} {})", it.title, it.tasks.len()));
    let rows = term.progress.rows.iter().zip(&term.homework).map(|(row, assignments)| {
        let solved = assignments.iter().map(|cells| {
            Cell::from(cells.iter().filter(|cell| cell.status == TaskStatus::Solved).count() as u32)
        });
        [row.name.as_str().into()].into_iter().chain(solved).collect()
    });
    Sheet {
        title: language.pick("Deberes", "Homework").to_owned(),
        headings: [language.pick("Nombre", "Name").to_owned()].into_iter().chain(titles).collect(),
        rows: rows.collect(),
    }
}

fn league_sheet(league: &League, language: Language) -> Sheet {
    let first = language.pick(["Puesto", "Nombre", "Puntos"], ["Rank", "Name", "Points"]);
    let names = league.tournaments.iter().map(|tournament| tournament.name.clone());
    let rows = league.rows.iter().map(|row| {
        let each = row.by_tournament.iter().map(|points| Cell::from(points.map(Points::get)));
        let first = [row.rank.into(), row.name.as_str().into(), row.points.get().into()];
        first.into_iter().chain(each).collect()
    });
    Sheet {
        title: language.pick("Liga", "League").to_owned(),
        headings: first.map(str::to_owned).into_iter().chain(names).collect(),
        rows: rows.collect(),
    }
}
