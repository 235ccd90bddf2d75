//! Spreadsheets to download: one table, written as `.xlsx` or as CSV. In both, a user's text stays
//! text, and is never run as a formula or read as a number or a date.

use std::fmt::Display;

use axum::{
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use cuatro_protocol::ErrorCode;
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Answer, assets::weighted, extract::bad_request, language::Language};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/// Without it, Excel reads a CSV in the system's code page and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The most characters that Excel takes in a cell.
const LONGEST_TEXT: usize = 32_767;

pub struct Sheet {
    /// The name of the sheet's tab: at most 31 characters, and none of `[]:*?/\`. It must never be a user's text.
    pub title: String,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Number(f64),
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Cell {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// The reader's language, and how numbers are written in their region.
#[derive(Clone, Copy)]
pub struct Locale {
    pub language: Language,
    decimal_comma: bool,
}

impl Locale {
    /// `lang` comes from the query, such as `es` or `es-MX`. Whatever it leaves out is taken from `Accept-Language`.
    pub fn asked_for(lang: Option<&str>, headers: &HeaderMap) -> Answer<Self> {
        let accepted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
        let mut accepted: Vec<_> = weighted(accepted.unwrap_or_default()).collect();
        accepted.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut accepted = accepted.into_iter().map(|(tag, _)| tag);
        let (language, tag) = match lang {
            None => (Language::asked_for(headers), accepted.next().unwrap_or_default()),
            Some(lang) => {
                let language = match &*language_of(lang) {
                    "es" => Language::Spanish,
                    "en" => Language::English,
                    _ => return Err(bad_request("`lang` is es or en, with a region or without")),
                };
                let with_region = accepted.find(|tag| language_of(tag).eq_ignore_ascii_case(lang));
                (language, with_region.unwrap_or(lang))
            }
        };
        Ok(Self { language, decimal_comma: has_decimal_comma(tag) })
    }
}

fn language_of(tag: &str) -> String {
    tag.split('-').next().unwrap_or_default().to_ascii_lowercase()
}

/// Follows Unicode's CLDR, which lists a region only where it differs from its language.
fn has_decimal_comma(tag: &str) -> bool {
    let language = language_of(tag);
    let region = tag.rsplit('-').next().unwrap_or_default().to_ascii_uppercase();
    let known = [format!("{language}-{region}"), language]
        .into_iter()
        .find_map(|name| num_format::Locale::from_name(name).ok());
    known.is_some_and(|locale| locale.decimal() == ",")
}

/// `name` is the file's name without its extension. It must be ASCII, and never a user's text.
pub fn xlsx(name: &str, sheets: &[Sheet]) -> Answer<Response> {
    attachment(format!("{name}.xlsx"), XLSX, write_xlsx(sheets))
}

/// `name` is as for [`xlsx`].
pub fn csv(name: &str, sheet: &Sheet, locale: Locale) -> Answer<Response> {
    attachment(format!("{name}.csv"), "text/csv; charset=utf-8", write_csv(sheet, locale))
}

fn attachment(name: String, kind: &str, file: Result<Vec<u8>, impl Display>) -> Answer<Response> {
    let file = file.map_err(|error| {
        tracing::error!(%error, "cannot write a spreadsheet");
        ErrorCode::Unavailable
    })?;
    let headers = [
        (header::CONTENT_TYPE, kind.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, file).into_response())
}

fn write_xlsx(sheets: &[Sheet]) -> Result<Vec<u8>, XlsxError> {
    let (mut book, bold) = (Workbook::new(), Format::new().set_bold());
    // With this format, a name stays text even when someone edits its cell.
    let as_text = Format::new().set_num_format("@");
    for Sheet { title, headings, rows } in sheets {
        let page = book.add_worksheet().set_name(title)?.set_freeze_panes(1, 0)?;
        for (heading, column) in headings.iter().zip(0..) {
            page.write_string_with_format(0, column, heading, &bold)?;
        }
        for (cells, row) in rows.iter().zip(1..) {
            for (cell, column) in cells.iter().zip(0..) {
                match cell {
                    Cell::Empty => continue,
                    Cell::Number(number) => page.write_number(row, column, *number)?,
                    Cell::Text(text) => {
                        let text: String = text.chars().take(LONGEST_TEXT).collect();
                        page.write_string_with_format(row, column, text, &as_text)?
                    }
                };
            }
        }
        page.autofit();
    }
    book.save_to_buffer()
}

fn write_csv(sheet: &Sheet, locale: Locale) -> csv::Result<Vec<u8>> {
    // Where the decimal sign is a comma, spreadsheets expect semicolons.
    let (delimiter, decimal) = if locale.decimal_comma { (b';', ",") } else { (b',', ".") };
    let mut file = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        // LibreOffice splits at commas and semicolons alike, unless they are within quotes.
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    file.write_record(sheet.headings.iter().map(|heading| as_text(heading)))?;
    for cells in &sheet.rows {
        file.write_record(cells.iter().map(|cell| match cell {
            Cell::Empty => String::new(),
            Cell::Text(text) => as_text(text),
            Cell::Number(number) => number.to_string().replace('.', decimal),
        }))?;
    }
    file.into_inner().map_err(|error| error.into_error().into())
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

    #[test]
    fn the_separators_follow_the_region() {
        let row = vec!["Íñigo \"Z\"; B".into(), 1.5.into(), Cell::Empty];
        let headings = ["a", "b", "c"].map(String::from).into();
        let sheet = Sheet { title: String::new(), headings, rows: vec![row] };
        let (points, commas) = (r#""Íñigo ""Z""; B","1.5","""#, r#""Íñigo ""Z""; B";"1,5";"""#);
        for (lang, accepted, language, line) in [
            (None, "", "en", points),
            (None, "es-ES,es;q=0.9", "es", commas),
            (None, "es-AR", "es", commas),
            (None, "es-mx,es;q=0.9", "es", points),
            (None, "es;q=0.5,es-419", "es", points),
            (None, "de-DE,en;q=0.5", "en", commas),
            (None, "en-ZA", "en", commas),
            (Some("es"), "", "es", commas),
            (Some("es"), "en-US,es-MX;q=0.8", "es", points),
            (Some("es-MX"), "es-ES", "es", points),
            (Some("en"), "es-ES", "en", points),
        ] {
            let headers =
                HeaderMap::from_iter([(header::ACCEPT_LANGUAGE, accepted.parse().unwrap())]);
            let locale = Locale::asked_for(lang, &headers).ok().unwrap();
            let file = String::from_utf8(write_csv(&sheet, locale).unwrap()).unwrap();
            assert!(file.starts_with(BYTE_ORDER_MARK));
            let written = (locale.language.tag(), file.lines().nth(1).unwrap());
            assert_eq!(written, (language, line), "{lang:?} {accepted}");
        }
        assert!(Locale::asked_for(Some("fr"), &HeaderMap::new()).is_err());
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
