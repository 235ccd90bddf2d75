//! Pictures of positions, games and puzzles, as PNG, SVG and GIF.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::{
    body::Bytes,
    extract::Query,
    http::{HeaderMap, Uri, header},
    response::{IntoResponse, Response},
};
use cuatro_picture::{Game, Size};
use cuatro_protocol::{ErrorCode, Seat};
use lru::LruCache;
use serde::Deserialize;

use super::{
    Pages,
    preview::Preview,
    subject::{Kind, Subject},
};
use crate::{
    ai::{Ai, Asker},
    net::{Answer, Caller, extract::bad_request, http::tagged, language::Language},
};

const USUAL_WIDTH: u16 = 640;
const WIDTHS: std::ops::RangeInclusive<u16> = 120..=1280;
const CACHE_BYTES: usize = 8 << 20;

/// The caching of a picture that depends only on its address.
const KEEP: &str = "public, max-age=86400";
/// The caching of a picture that can change, as when a player is renamed or deleted, or the daily puzzle changes.
const REVALIDATE: &str = "public, no-cache";
/// An SVG that is opened by itself is a document, which could otherwise run scripts.
const POLICY: &str = "default-src 'none'; frame-ancestors 'none'";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    Png,
    Svg,
    Gif,
}

/// What a picture's address names.
pub enum Named<'a> {
    Position,
    Game(&'a str),
    Puzzle(&'a str),
}

/// Reads a path such as `g/ID.png`. None if it is not a picture's.
pub fn named<'a>(segments: &[&'a str]) -> Option<(Named<'a>, Format)> {
    let (file, folders) = segments.split_last()?;
    let (name, format) = match file.rsplit_once('.')? {
        (name, "png") => (name, Format::Png),
        (name, "svg") => (name, Format::Svg),
        (name, "gif") => (name, Format::Gif),
        _ => return None,
    };
    match (folders, name) {
        ([], "board") => Some((Named::Position, format)),
        (["g"], id) => Some((Named::Game(id), format)),
        (["puzzles"], id) => Some((Named::Puzzle(id), format)),
        _ => None,
    }
}

#[derive(Deserialize)]
struct SizeQuery {
    #[serde(alias = "width")]
    size: Option<String>,
}

fn size(uri: &Uri) -> Answer<Size> {
    let Query(SizeQuery { size }) = Query::try_from_uri(uri).map_err(bad_request)?;
    let (least, most) = WIDTHS.into_inner();
    match size.as_deref() {
        None => Ok(Size::Width(USUAL_WIDTH)),
        Some("card") => Ok(Size::Card),
        Some(width) => (width.parse().ok().filter(|width| WIDTHS.contains(width)).map(Size::Width))
            .ok_or_else(|| {
                bad_request(format!("`size` is a width from {least} to {most} pixels, or `card`"))
            }),
    }
}

pub async fn answer(
    pages: &Pages,
    caller: &Caller,
    (named, format): (Named<'_>, Format),
    uri: &Uri,
    asked: &HeaderMap,
) -> Answer<Response> {
    let size = size(uri)?;
    let (subject, cache) = match named {
        Named::Position => {
            (Subject::position(&Query::try_from_uri(uri).map_err(bad_request)?.0)?, KEEP)
        }
        Named::Game(id) => {
            let names_players = format == Format::Svg;
            (Subject::game(pages, id).await?, if names_players { REVALIDATE } else { KEEP })
        }
        Named::Puzzle(id) => {
            (Subject::puzzle(pages, id).await?, if id == "daily" { REVALIDATE } else { KEEP })
        }
    };
    let title = match format {
        Format::Svg => Preview::of(&subject, Language::asked_for(asked)).title,
        Format::Png | Format::Gif => String::new(),
    };
    let file = pages.pictures.get(caller, Order { game: game(&subject), size, format, title });
    let media_type = match format {
        Format::Png => "image/png",
        Format::Svg => "image/svg+xml",
        Format::Gif => "image/gif",
    };
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, cache),
        (header::CONTENT_SECURITY_POLICY, POLICY),
    ];
    let language = (format == Format::Svg).then_some([(header::VARY, "Accept-Language")]);
    Ok((headers, language, tagged(file.await?, asked)).into_response())
}

fn game(subject: &Subject) -> Game {
    let mut heights = [0; 9];
    let land = |digit: u8| {
        let column = digit - b'0';
        heights[usize::from(column)] += 1;
        [column, heights[usize::from(column)]]
    };
    let mut lines = subject.result.as_ref().map(|it| it.lines.clone()).unwrap_or_default();
    lines.iter_mut().for_each(|line| line.sort_unstable());
    Game {
        columns: subject.board.columns(),
        rows: subject.board.rows(),
        discs: subject.moves.bytes().map(land).collect(),
        striped_started: subject.starter == Seat::Two,
        given: subject.given.into(),
        // In a puzzle, the last disc is often the one that made the threat to answer.
        marks_last: subject.order_known && !matches!(subject.kind, Kind::Puzzle(_)),
        lines,
    }
}

/// Everything that a picture depends on. It is the cache's key, so a cached picture is never stale.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Order {
    game: Game,
    size: Size,
    format: Format,
    title: String,
}

impl Order {
    fn draw(&self) -> Bytes {
        let mut file = match self.format {
            Format::Png => cuatro_picture::png(&self.game, self.size),
            Format::Gif => cuatro_picture::gif(&self.game, self.size),
            Format::Svg => cuatro_picture::svg(&self.game, self.size, &self.title).into_bytes(),
        };
        file.shrink_to_fit();
        file.into()
    }
}

/// Draws on the solver's low-priority threads, where addresses take turns, and keeps the latest pictures.
pub struct Pictures {
    ai: Arc<Ai>,
    cache: Arc<Cache>,
}

impl Pictures {
    pub fn new(ai: Arc<Ai>) -> Self {
        Self { ai, cache: Arc::new(Cache::new(CACHE_BYTES)) }
    }

    async fn get(&self, caller: &Caller, order: Order) -> Result<Bytes, ErrorCode> {
        if let Some(file) = self.cache.get(&order) {
            return Ok(file);
        }
        caller.net.limits.pictures.spend(caller.address)?;
        let cache = Arc::clone(&self.cache);
        // A class asks for one picture together, so it may have been drawn while this job waited.
        let draw = move |_: &mut _, _: &_| {
            cache.get(&order).or_else(|| {
                let file = order.draw();
                cache.put(order, file.clone());
                Some(file)
            })
        };
        self.ai.study(Asker::new(caller.address, ()), draw)?.await.ok_or(ErrorCode::Busy)
    }
}

struct Cache {
    most_bytes: usize,
    /// The files, and their length in all.
    kept: Mutex<(LruCache<Order, Bytes>, usize)>,
}

impl Cache {
    fn new(most_bytes: usize) -> Self {
        Self { most_bytes, kept: Mutex::new((LruCache::unbounded(), 0)) }
    }

    fn lock(&self) -> MutexGuard<'_, (LruCache<Order, Bytes>, usize)> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get(&self, order: &Order) -> Option<Bytes> {
        self.lock().0.get(order).cloned()
    }

    fn put(&self, order: Order, file: Bytes) {
        let (files, bytes) = &mut *self.lock();
        *bytes += file.len();
        *bytes -= files.put(order, file).map_or(0, |replaced| replaced.len());
        while *bytes > self.most_bytes
            && let Some((_, oldest)) = files.pop_lru()
        {
            *bytes -= oldest.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::subject::PositionQuery, *};

    #[test]
    fn the_cache_drops_what_was_used_longest_ago() {
        let order = |moves: &str| {
            let query = PositionQuery { moves: moves.to_owned(), board: None, starter: None };
            let game = game(&Subject::position(&query).ok().unwrap());
            Order { game, size: Size::Card, format: Format::Png, title: String::new() }
        };
        let cache = Cache::new(25);
        for moves in ["1", "2", "1", "1", "3"] {
            cache.put(order(moves), vec![0; 10].into());
        }
        let kept = ["1", "2", "3"].map(|moves| cache.get(&order(moves)).is_some());
        assert_eq!((kept, cache.lock().1), ([true, false, true], 20));
    }
}
