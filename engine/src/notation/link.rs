//! Links that carry a position, such as `…/analysis?moves=4453` and `…/?pos=4453`.

use super::{Cause, Unreadable, is_label};

/// The one link in `lines`, without the punctuation of the sentence around it.
pub fn find<'a>(lines: &[&'a str]) -> Result<Option<&'a str>, Unreadable> {
    let is_link = |word: &&str| {
        let has_query = word.split_once('?').is_some_and(|(_, query)| query.contains('='));
        word.contains("://") || has_query
    };
    let mut links = lines.iter().flat_map(|line| line.split_whitespace()).filter(is_link);
    match (links.next(), links.next()) {
        (_, Some(_)) => Err(Cause::SeveralPositions.into()),
        (link, None) => Ok(link.map(|link| link.trim_end_matches(['.', ',', ')', '>', '"', '!']))),
    }
}

/// Our own links have `starter=2` for a game that seat 2 started.
pub fn names_seat_two(link: &str) -> bool {
    link.split(['?', '&', '#']).any(|parameter| parameter == "starter=2")
}

/// The text of the moves. Digits elsewhere in a link are often a game's id, so only a parameter
/// with a telling name counts, or a fragment of nothing but columns.
pub fn moves(link: &str) -> Result<String, Unreadable> {
    let mut parts = link.split(['?', '#']);
    let path = parts.next().unwrap_or_default();
    let mut parameters = parts.flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    let query = link.split_once('?').map_or("", |(_, query)| query);
    let names = || form_urlencoded::parse(query.as_bytes()).map(|(name, _)| name);
    if let Some((_, moves)) = parameters.find(|(name, _)| is_label(name)) {
        return Ok(moves.into_owned());
    }
    let fragment = link.split_once('#').map_or("", |(_, fragment)| fragment);
    if !fragment.is_empty() && fragment.chars().all(|c| matches!(c, '1'..='8')) {
        return Ok(fragment.into());
    }
    let mut segments = path.trim_end_matches('/').rsplit('/');
    match (segments.next(), segments.next()) {
        (Some("analysis"), _) if names().all(|name| name == "board") => Ok(String::new()),
        (Some(id), Some("g")) => Err(Unreadable { found: id.into(), ..Cause::GameLink.into() }),
        (Some(code), Some("r")) => Err(Unreadable::new(Cause::RoomLink, code)),
        _ => Err(Cause::LinkWithoutMoves.into()),
    }
}
