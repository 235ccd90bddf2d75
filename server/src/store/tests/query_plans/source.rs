//! Finds every SQL statement in the server's source, and puts together those that are written in parts.

use std::{collections::BTreeSet, fs, path::Path};

use proc_macro2::{TokenStream, TokenTree};

/// What a file's `{holes}` can hold, where no `let` or `const` of that name says. The first values of a
/// file's holes go together, as do the second, and so on.
const FILLINGS: &[(&str, &str, &[&str])] = &[
    ("actor/", "", &["rooms", "actors"]),
    ("actor/", "table", &["rooms", "actors"]),
    ("admin/check.rs", "table", &["rooms", "games", "actors"]),
    ("admin/check.rs", "key", &["id", "number", "id"]),
    ("admin/check.rs", "name", &["code", "id", "kind"]),
    ("admin/check.rs", "json", &["snapshot", "record", "snapshot"]),
    ("admin/overview.rs", "", &["{CURRENT}"]),
    ("admin/overview.rs", "matches", &["lower(name) LIKE '%' || $3"]),
    ("admin/reports.rs", "reports", &["reports", "alias_reports"]),
    ("admin/reports.rs", "key", &["player", "alias"]),
    ("admin/reports.rs", "names", &["players", "aliases"]),
    ("classes/progress.rs", "table", &["pupil_games", "pupil_puzzles", "finished_lessons"]),
    ("classes/progress.rs", "time", &["ended_ms", "solved_ms", "finished_ms"]),
    ("classes/progress.rs", "columns", &["count(*)"]),
    ("classes/progress.rs", "ending", &["GROUP BY player"]),
    // The test of references covers the other tables.
    ("players/expiry.rs", "table", &["tokens"]),
    ("players/expiry.rs", "column", &["player"]),
    ("rooms/cleanup.rs", "has_rows", &["false"]),
    // Each reason is found as a condition of its own.
    ("players/keys/mod.rs", "reasons", &[""]),
    ("rivals/push/queries.rs", "condition", &["", "{lasts}"]),
    ("rooms/cleanup.rs", "table", &["rooms", "games"]),
    ("rooms/cleanup.rs", "key", &["id", "number"]),
    ("store/postgres/", "", &["rooms", "actors"]),
    ("store/postgres/", "table", &["rooms", "actors"]),
    ("store/sqlite/", "", &["rooms", "actors"]),
    ("tournaments/queries.rs", "which", &["finished", "NOT finished"]),
];
const MOST_FILLINGS: usize = 3;

/// Tests, and what runs only to make, copy or read the schema of a database.
const SKIPPED: [&str; 4] =
    ["tests", "postgres/copy.rs", "postgres/schema.rs", "store/references.rs"];

const VERBS: [&str; 5] = ["SELECT ", "INSERT ", "UPDATE ", "DELETE ", "WITH "];

/// A string in the source.
struct Literal {
    file: String,
    /// Of the `let` or `const` whose value it is.
    name: Option<String>,
    text: String,
    /// The name is given to `sql!` as it is.
    is_run: bool,
}

/// Each statement with its file. One that cannot be put together keeps its hole, and so cannot be prepared.
/// The files of the `other_store` are left out.
pub fn statements(other_store: &str) -> BTreeSet<(String, String)> {
    let mut all = Vec::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut all);
    all.retain(|literal| !literal.file.contains(other_store));
    let mut found = BTreeSet::new();
    for (at, literal) in all.iter().enumerate() {
        let may_be_sql =
            |text: &str| text.contains("$1") || VERBS.iter().any(|it| text.contains(it));
        if !(may_be_sql(&literal.text) || literal.text.starts_with('{')) || is_a_part(literal, &all)
        {
            continue;
        }
        for nth in 0..MOST_FILLINGS {
            let text = fill(&literal.text, at, nth, &all);
            if text.starts_with("EXISTS (") || text.starts_with("(SELECT ") {
                found.insert((
                    literal.file.clone(),
                    format!("SELECT {text} FROM players WHERE id = $1"),
                ));
            } else if VERBS.iter().any(|verb| text.starts_with(verb))
                || (text.starts_with('{') && may_be_sql(&text))
            {
                found.insert((literal.file.clone(), text));
            }
        }
    }
    // The fillings make this up. Only rooms have clocks.
    found.retain(|(_, text)| !text.contains("FROM actors WHERE ticking"));
    found
}

fn is_constant(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Whether it is only ever used inside other strings.
fn is_a_part(literal: &Literal, all: &[Literal]) -> bool {
    literal.name.as_ref().filter(|_| !literal.is_run).is_some_and(|name| {
        let hole = format!("{{{name}}}");
        all.iter()
            .any(|it| (it.file == literal.file || is_constant(name)) && it.text.contains(&hole))
    })
}

/// `text` stands at `all[at]`. Its holes get their `nth` fillings.
fn fill(text: &str, at: usize, nth: usize, all: &[Literal]) -> String {
    let Some((head, (hole, tail))) =
        text.split_once('{').and_then(|(head, rest)| Some((head, rest.split_once('}')?)))
    else {
        return text.to_owned();
    };
    let file = &all[at].file;
    let is_named = |it: &Literal| it.name.as_deref() == Some(hole);
    let listed = FILLINGS.iter().find(|(path, name, _)| file.starts_with(path) && *name == hole);
    let own = all[..at].iter().rposition(|it| it.file == *file && is_named(it));
    let filling = match (listed, own) {
        (Some((.., values)), _) => fill(values[nth % values.len()], at, nth, all),
        (None, Some(own)) => fill(&all[own].text, own, nth, all),
        // A constant that is no string is a number.
        _ if is_constant(hole) => {
            all.iter().find(|it| is_named(it)).map_or("1", |it| it.text.as_str()).to_owned()
        }
        _ => format!("{{{hole}}}"),
    };
    format!("{head}{filling}{}", fill(tail, at, nth, all))
}

fn read(folder: &Path, prefix: &str, all: &mut Vec<Literal>) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let file = format!("{prefix}{}", entry.file_name().display());
        if SKIPPED.iter().any(|part| file.contains(part)) {
            continue;
        }
        if entry.path().is_dir() {
            read(&entry.path(), &format!("{file}/"), all);
        } else if file.ends_with(".rs") {
            let source = fs::read_to_string(entry.path()).unwrap().replace('\r', "");
            let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
            if source.contains("sql!") || VERBS.iter().any(|verb| source.contains(verb)) {
                let mut words = Vec::new();
                flatten(source.parse().unwrap(), &mut words);
                all.extend((0..words.len()).filter_map(|at| literal(&file, &words, at)));
            }
        }
    }
}

/// The tokens, without any brackets.
fn flatten(tokens: TokenStream, words: &mut Vec<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => flatten(group.stream(), words),
            other => words.push(other.to_string()),
        }
    }
}

fn literal(file: &str, words: &[String], at: usize) -> Option<Literal> {
    let quoted = words[at].trim_start_matches('r').trim_matches('#');
    let text =
        quoted.strip_prefix('"')?.strip_suffix('"')?.replace("\\\"", "\"").replace("\\\n", "");
    let before: Vec<_> = words[at.saturating_sub(8)..at].iter().map(String::as_str).collect();
    let name = match before.strip_suffix(&["format", "!"]).unwrap_or(&before) {
        [.., "let", name, "="] | [.., "const", name, ":", "&", "str", "="] => Some(*name),
        // The text of a comment.
        [.., "doc", "="] => return None,
        _ => None,
    };
    let is_run = name.is_some_and(|name| words.windows(3).any(|it| *it == ["sql", "!", name]));
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(Literal { file: file.to_owned(), name: name.map(str::to_owned), text, is_run })
}
