//! The words by which headers and titles are told from names, in Spanish and English.

use crate::tournaments::name_key;

const GIVEN_NAME: &str = "nombre nombres name names firstname forename forenames";
const SURNAME: &str = "apellido apellidos surname surnames lastname last family";
const PUPIL: &str = "alumno alumna alumnos alumnas alumnado estudiante estudiantes pupil pupils \
                     student students child children fullname";
/// These may stand in a header beside the words above.
const QUALIFIERS: &str = "a as s y e and de del la of pila first given full completo legal preferred \
                          primer segundo paterno materno 1 2 1er 2o";
const TITLE: &str = "clase class lista listado list register roster roll curso grupo group year grade \
                     grado primaria secundaria eso bachillerato colegio escuela school ceip ies aula \
                     total trimestre term pagina tutor tutora profesor profesora maestro maestra \
                     teacher fecha date boys girls ninos ninas chicos chicas";

/// What a column holds, by its header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    GivenName,
    Surname,
    WholeName,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
    Certain,
    Possible,
}

/// In small letters, without accents or punctuation.
fn plain_words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || "/_.,:;()#*'’\"-–—&".contains(c));
    words.map(name_key).filter(|word| !word.is_empty()).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    let word = word.trim_end_matches(['1', '2']);
    list.split(' ').any(|each| each.trim_end_matches(['1', '2']) == word)
}

pub fn heading(cell: &str) -> Option<Heading> {
    let words = plain_words(cell);
    let has = |list| words.iter().any(|word| is_in(list, word));
    let is_known =
        |word: &String| [GIVEN_NAME, SURNAME, PUPIL, QUALIFIERS].iter().any(|it| is_in(it, word));
    let has_number = words.iter().any(|word| word.ends_with(|c: char| c.is_ascii_digit()));
    match (has(GIVEN_NAME), has(SURNAME)) {
        _ if !words.iter().all(is_known) => None,
        (false, true) => Some(Heading::Surname),
        (true, true) if has("last family") && !has("first given") => Some(Heading::Surname),
        // "Pupil 2" is a placeholder for a name, whereas "Apellido 2" is a header.
        _ if has_number => None,
        (true, false) if !has("full completo") => Some(Heading::GivenName),
        (false, false) if words == ["first"] => Some(Heading::GivenName),
        (false, false) if !has(PUPIL) => None,
        _ => Some(Heading::WholeName),
    }
}

/// Whether a line is a title such as "Class 4B" or "Total: 28", and not a name.
pub fn title(line: &str) -> Option<Title> {
    let is_number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
    let is_keyword = |word: &String| [TITLE, PUPIL].iter().any(|list| is_in(list, word));
    let is_filler = |word: &String| word.len() == 1 || is_in(QUALIFIERS, word);
    let (all, words) = (plain_words(line), plain_words(without_number(line)));
    let (has_number, has_keyword) = (words.iter().any(is_number), words.iter().any(is_keyword));
    let has_no_name = all.iter().all(|word| is_number(word) || is_keyword(word) || is_filler(word));
    let is_labelled = line.trim_end().ends_with(':') || has_keyword && line.contains(':');
    let begins_as_one =
        words.len() > 1 && is_in("clase class lista listado list colegio ceip ies", &words[0]);
    if is_labelled || begins_as_one || has_no_name && (has_keyword || all.iter().any(is_number)) {
        Some(Title::Certain)
    } else {
        (has_number || has_keyword).then_some(Title::Possible)
    }
}

/// A line without the number or bullet that a list gives it: `1.`, `12)`, `3 -`, `(4)`, `•`.
pub fn without_number(line: &str) -> &str {
    let line = line.trim_start();
    let bare = ["- ", "* ", "+ ", "> "]
        .iter()
        .find_map(|bullet| line.strip_prefix(bullet))
        .unwrap_or(line);
    let bare = bare.trim_start_matches(['•', '·', '◦', '▪', '●', '–', '—', '☐', '\u{f0b7}', ' ']);
    let opened = bare.trim_start_matches(['(', '#', '[']);
    let after_digits = opened.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest =
        after_digits.trim_start_matches(|c: char| c.is_whitespace() || ".)]:-–—º°,;|".contains(c));
    let is_number = after_digits.len() < opened.len() && rest.len() < after_digits.len();
    if is_number && !rest.starts_with(|c: char| c.is_ascii_digit()) { rest } else { bare }
}
