//! Pictures, embeds and records: what takes a game off the site.

use cuatro_engine::{Cell, Position, Side, internal::Board};
use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use crate::{owner::id_of, prelude::*};

/// A drawn game of 42 moves.
const FULL: &str = "547125662261271266215743771576315353334444";

#[derive(Clone)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

fn colour(palette: &[u8], index: u8) -> [u8; 3] {
    palette.as_chunks().0[usize::from(index)]
}

fn png_image(reply: &Reply) -> Image {
    assert_eq!((reply.status, reply.header("content-type")), (200, Some("image/png")));
    let mut reader = png::Decoder::new(std::io::Cursor::new(&reply.body)).read_info().unwrap();
    let mut indexes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut indexes).unwrap().width as usize;
    let palette = reader.info().palette.as_ref().unwrap();
    Image { width, pixels: indexes.iter().map(|&index| colour(palette, index)).collect() }
}

/// What a viewer sees at each frame.
fn gif_images(reply: &Reply) -> Vec<Image> {
    assert_eq!((reply.status, reply.header("content-type")), (200, Some("image/gif")));
    let mut decoder = gif::Decoder::new(&reply.body[..]).unwrap();
    let (width, palette) =
        (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let mut shown = Image { width, pixels: vec![[0; 3]; width * usize::from(decoder.height())] };
    let mut images = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            for (&index, x) in row.iter().zip(usize::from(frame.left)..) {
                if Some(index) != frame.transparent {
                    shown.pixels[y * width + x] = colour(&palette, index);
                }
            }
        }
        images.push(shown.clone());
    }
    images
}

/// A cell's disc, and whether a white ring is around it.
type Seen = (Option<Side>, bool);

impl Image {
    /// Each cell, column by column from the bottom. Red is taken for the first side.
    fn cells(&self, board: Board) -> Vec<Seen> {
        let at = |x: f64, y: f64| self.pixels[y as usize * self.width + x as usize];
        let is_blue = |[red, _, blue]: [u8; 3]| red < 150 && blue > 140;
        let (middle, height) = (self.width as f64 / 2.0, self.pixels.len() / self.width);
        let top = (0..height).find(|&y| is_blue(at(middle, y as f64))).unwrap() as f64;
        let left = (0..self.width).find(|&x| is_blue(at(x as f64, height as f64 / 2.0))).unwrap();
        // As on the page, the rim is 14 hundredths of a cell.
        let side = (middle - left as f64) * 2.0 / (f64::from(board.columns()) + 0.28);
        let read = |Cell { column, row }| {
            let x = left as f64 + side * (f64::from(column) - 0.36);
            let y = top + side * (f64::from(board.rows() - row) + 0.64);
            let across: Vec<_> =
                (-20..=20).map(|it| at(x + side * f64::from(it) / 100.0, y)).collect();
            let count = |is: fn([u8; 3]) -> bool| across.iter().filter(|&&it| is(it)).count();
            let red = count(|[red, green, _]| red > 200 && green < 135);
            let yellow = count(|[red, green, _]| red > 200 && green > 150);
            let stripes = count(|[red, _, blue]| (140..215).contains(&red) && blue < 60);
            let disc = match (red > 30, yellow > 5 && stripes > 5) {
                (true, false) => Some(Side::First),
                (false, true) => Some(Side::Second),
                _ => {
                    assert_eq!(count(|[red, ..]| red < 40), across.len(), "{across:?}");
                    None
                }
            };
            // Between the directions in which a line can leave the cell.
            let slant = |it| side * f64::from(it) / 100.0;
            let mut outwards = (37..=47).map(|it| at(x + 0.924 * slant(it), y - 0.383 * slant(it)));
            (disc, outwards.any(|it| it.iter().all(|&channel| channel > 205)))
        };
        each_cell(board).map(read).collect()
    }
}

fn each_cell(board: Board) -> impl Iterator<Item = Cell> {
    (1..=board.columns())
        .flat_map(move |column| (1..=board.rows()).map(move |row| Cell { column, row }))
}

/// The winning line has rings, or else the last disc.
fn expected(board: Board, moves: &str, striped_started: bool) -> Vec<Seen> {
    let position = board.position(moves).unwrap();
    let mut ringed = position.winning_runs().concat();
    if let Some(column) = moves.bytes().last().filter(|_| ringed.is_empty()).map(|it| it - b'0') {
        ringed.push(Cell { column, row: position.height(board.column(column).unwrap()) });
    }
    let seat =
        |side| if striped_started == (side == Side::First) { Side::Second } else { Side::First };
    each_cell(board).map(|cell| (position.at(cell).map(seat), ringed.contains(&cell))).collect()
}

fn random_moves(board: Board, rng: &mut StdRng) -> String {
    let (mut position, mut moves): (Position, _) = (board.empty(), String::new());
    for _ in 0..rng.random_range(0..=board.cell_count()) {
        let open = board.each_column().filter_map(|it| Some((it, position.play(it).ok()?)));
        let Some((column, next)) = open.choose(rng) else { break };
        moves += &column.get().to_string();
        position = next;
    }
    moves
}

#[tokio::test]
async fn the_cells_of_200_pictures_are_their_positions() {
    let server = Server::start();
    let (visitor, mut rng) = (Guest::stranger(server.address), StdRng::seed_from_u64(30));
    for nth in 0..200 {
        let board =
            if nth % 2 == 0 { Board::CLASSIC } else { Board::all().choose(&mut rng).unwrap() };
        let (moves, starter) = (random_moves(board, &mut rng), rng.random_range(1..=2));
        let size = rng.random_range(55..=62) * usize::from(board.columns());
        let path = format!("/board.png?moves={moves}&board={board}&starter={starter}&size={size}");
        let image = png_image(&visitor.get(&path).await);
        assert_eq!(image.width, size);
        assert_eq!(image.cells(board), expected(board, &moves, starter == 2), "{path}");
    }
}

#[tokio::test]
async fn each_frame_of_a_gif_is_the_game_after_that_move() {
    let server = Server::start();
    let visitor = Guest::stranger(server.address);
    let mut table = Table::set(server.address).await;
    table.play(FULL).await;
    let games = [
        (format!("/g/{}.gif", table.game_id()), Board::CLASSIC, FULL),
        ("/board.gif?moves=8877665&board=8x7".to_owned(), Board::BIG, "8877665"),
    ];
    for (path, board, moves) in games {
        let gif = visitor.get(&path).await;
        let images = gif_images(&gif);
        assert!(gif.body.len() < 300_000 && images.len() == moves.len() + 1);
        for (ply, image) in images.iter().enumerate() {
            assert_eq!(image.cells(board), expected(board, &moves[..ply], false), "move {ply}");
        }
    }
    let card = png_image(&visitor.get(&format!("/g/{}.png?size=card", table.game_id())).await);
    assert_eq!((card.width, card.pixels.len() / card.width), (1200, 630));
    assert_eq!(card.cells(Board::CLASSIC), expected(Board::CLASSIC, FULL, false));
}

#[tokio::test]
async fn a_puzzle_shows_its_position_and_nothing_of_its_answer() {
    let server = Server::start();
    let (visitor, ana) =
        (Guest::stranger(server.address), Guest::named(server.address, "Ana").await);
    let puzzle = visitor.get("/api/puzzles/daily").await.ok();
    let (id, theme) = (text(&puzzle["id"]), text(&puzzle["theme"]));
    let discs = expected(Board::CLASSIC, text(&puzzle["moves"]), false);
    let unmarked: Vec<_> = discs.into_iter().map(|(disc, _)| (disc, false)).collect();
    let image = png_image(&visitor.get(&format!("/puzzles/{id}.png")).await);
    assert_eq!(image.cells(Board::CLASSIC), unmarked);
    let frames = gif_images(&visitor.get(&format!("/puzzles/{id}.gif")).await);
    assert_eq!(frames.last().unwrap().cells(Board::CLASSIC), unmarked);
    for path in
        [format!("/embed/puzzles/{id}"), format!("/puzzles/{id}"), format!("/puzzles/{id}.svg")]
    {
        let page = visitor.get(&path).await;
        assert!(page.status == 200 && !page.text().contains(theme), "{path}");
    }

    let solution = ana.post(&format!("/api/puzzles/{id}/solution"), json!({})).await.ok();
    let (line, before) = (text(&solution["line"]), ana.get("/api/me/puzzles").await.ok());
    let judge =
        async |line: &str| ana.get(&format!("/embed/puzzles/{id}/verdict?line={line}")).await;
    assert_eq!(judge(line).await.ok()["status"], "solved");
    judge("9").await.assert_refused(400, "bad_line");
    assert_eq!(ana.get("/api/me/puzzles").await.ok(), before);
}

#[tokio::test]
async fn links_are_previewed_with_their_board() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let study = json!({"title": "A <trap>", "board": "6x5", "starter": 2, "lines": ["334", "1"]});
    let study = ana.post("/api/studies", study).await.ok();
    for (page, title, board, moves, striped_started) in [
        (format!("/g/{}", table.game_id()), "Ana vs Luis", Board::CLASSIC, "1212121", false),
        (
            "/analysis?moves=4+4+5&starter=2".to_owned(),
            "Plain to play",
            Board::CLASSIC,
            "445",
            true,
        ),
        ("/analysis?moves=88&board=8x7".to_owned(), "Plain to play", Board::BIG, "88", false),
        (format!("/studies/{}", text(&study["id"])), "A &lt;trap&gt;", Board::SMALL, "334", true),
    ] {
        let html = ana.get(&page).await.text().to_owned();
        assert!(html.contains(&format!("og:title\" content=\"{title}")), "{html}");
        let url = html.split("og:image\" content=\"http://").nth(1).unwrap();
        let path = url[url.find('/').unwrap()..url.find('"').unwrap()].replace("&amp;", "&");
        let image = png_image(&ana.get(&path).await);
        assert_eq!(image.cells(board), expected(board, moves, striped_started), "{page}");
    }
    let unreadable = ana.get("/analysis?moves=9").await;
    assert!(unreadable.status == 200 && unreadable.text().contains("icon-512.png"));
}

#[tokio::test]
async fn bad_input_is_refused_with_its_cause() {
    let server = Server::start();
    let visitor = Guest::stranger(server.address);
    for (path, status, cause) in [
        ("/board.png?moves=4444444", 400, "full"),
        ("/board.svg?moves=12121212", 400, "bad_moves"),
        ("/board.gif?moves=8", 400, "bad_moves"),
        ("/board.png?board=99x99", 400, "from 4x4 to 8x7"),
        ("/board.png?starter=3", 400, "starter"),
        ("/board.png?size=100000", 400, "120 to 1280"),
        ("/board.png?width=0", 400, "120 to 1280"),
        ("/g/nothing.png", 404, "no_such_game"),
        ("/g/%00.gif", 404, "no_such_game"),
        ("/puzzles/nothing.png", 404, "no_such_puzzle"),
        ("/embed/board?moves=4444444", 400, "full"),
        ("/embed/g/nothing", 404, "no_such_game"),
        ("/embed/puzzles/nothing", 404, "no_such_puzzle"),
    ] {
        let reply = visitor.get(path).await;
        assert!(reply.status == status && reply.text().contains(cause), "{path}: {}", reply.text());
    }
    for (board, size) in Board::all().flat_map(|board| [(board, "120"), (board, "121")]) {
        assert_eq!(visitor.get(&format!("/board.png?board={board}&size={size}")).await.status, 200);
    }
}

#[tokio::test]
async fn drawing_is_limited_and_what_was_drawn_is_kept() {
    let server = Server::with(&["--people-per-address", "1"]);
    let visitor = Guest::stranger(server.address);
    let first = visitor.get("/board.png?size=120").await;
    assert!(first.header("cache-control").unwrap().contains("max-age"));
    let mut refusal = None;
    for size in 121..140 {
        refusal = Some(visitor.get(&format!("/board.png?size={size}")).await)
            .filter(|it| it.status != 200);
        if refusal.is_some() {
            break;
        }
    }
    refusal.expect("a refusal").assert_refused(429, "rate_limited");
    assert_eq!(visitor.get("/board.png?moves=-&size=120").await.body, first.body);
    let holder = visitor.with("If-None-Match", first.header("etag").unwrap());
    assert_eq!(holder.get("/board.png?size=120").await.status, 304);
}

#[tokio::test]
async fn a_name_is_text_and_goes_when_its_player_does() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let (ana, id) = (&table.guests[0], table.game_id());
    ana.call("PATCH", "/api/me", r#"{"name": "</title><a>&"}"#).await.ok();
    for path in [format!("/g/{id}.svg"), format!("/embed/g/{id}")] {
        let reply = Guest::stranger(server.address).get(&path).await;
        assert!(reply.text().contains("&lt;/title&gt;&lt;a&gt;&amp; vs Luis"), "{path}");
        assert!(
            !reply.text().contains("<a>")
                && reply.header("cache-control").unwrap().contains("no-cache")
        );
    }
    let own_id = id_of(ana).await;
    assert_eq!(ana.call("DELETE", "/api/me", "").await.status, 204);
    for path in [format!("/g/{id}.svg"), format!("/embed/g/{id}")] {
        let reply = Guest::stranger(server.address).get(&path).await;
        assert!(reply.text().contains("Anonymous vs Luis") && !reply.text().contains(&own_id));
    }
}

#[tokio::test]
async fn embeds_alone_can_be_framed_and_only_public_routes_answer_any_origin() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let (ana, game) = (table.guests[0].browser(), table.game_id());
    let may_be_framed = |reply: &Reply| {
        let policy = reply.header("content-security-policy").unwrap_or_default();
        !policy.contains("frame-ancestors") && reply.header("x-frame-options").is_none()
    };
    for path in ["/embed/board?moves=44", &format!("/embed/g/{game}"), "/embed/puzzles/daily"] {
        let (hers, anyones) =
            (ana.get(path).await, Guest::stranger(server.address).get(path).await);
        assert!(hers.status == 200 && may_be_framed(&hers) && hers.header("set-cookie").is_none());
        assert_eq!(hers.text(), anyones.text());
    }
    for path in ["/", "/embed", "/embed/settings", &format!("/g/{game}"), "/board.svg", "/api/me"] {
        assert!(!may_be_framed(&ana.with("Accept", "text/html").get(path).await), "{path}");
    }

    let elsewhere = ana.with("Origin", "https://blog.example");
    let public = [
        &format!("/api/games/{game}"),
        "/api/puzzles/daily",
        "/api/analysis?moves=4",
        "/board.png",
        "/g/none.png",
    ];
    for path in public {
        assert_eq!(
            elsewhere.get(path).await.header("access-control-allow-origin"),
            Some("*"),
            "{path}"
        );
    }
    for path in [
        "/api/me",
        "/api/me/games.txt",
        "/api/browser",
        "/api/puzzles/next",
        "/api/admin/overview",
        "/",
    ] {
        assert_eq!(elsewhere.get(path).await.header("access-control-allow-origin"), None, "{path}");
    }
}

#[tokio::test]
async fn each_downloaded_record_is_read_back_with_who_started() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(FULL).await;
    // The other seat starts each rematch.
    for (game, moves) in [(1, "1212121"), (2, "")] {
        table.say(1, json!({"type": "rematch", "game": game})).await;
        table.say(2, json!({"type": "rematch", "game": game})).await;
        if !moves.is_empty() {
            table.play(moves).await;
        }
    }
    table.play("44").await;
    table.say(1, json!({"type": "resign", "game": 3})).await;
    let ana = &table.guests[0];
    for name in [r#"a://b moves:1 "] \"#, "?board=6x5 🔴 {", "[Board \"8x7\"]"] {
        ana.call("PATCH", "/api/me", &json!({ "name": name }).to_string()).await.ok();
        let (file, listed) =
            (ana.get("/api/me/games.txt").await, ana.get("/api/me/games").await.ok());
        let file = file.text().to_owned();
        let records: Vec<_> =
            file.split("[Event ").skip(1).map(|it| format!("[Event {it}")).collect();
        let games = listed["games"].as_array().unwrap();
        assert_eq!((records.len(), &games[1]["starter"]), (3, &json!(2)), "{file}");
        for ((record, game), result) in records.iter().zip(games).zip(["0-1", "1-0", "1/2-1/2"]) {
            assert!(record.contains(&format!("[Result \"{result}\"]")), "{record}");
            let read = ana.post("/api/positions", json!({ "text": record })).await.ok();
            assert_eq!((&read["moves"], &read["starter"]), (&game["moves"], &game["starter"]));
        }
        let all = ana.post("/api/positions", json!({ "text": file })).await;
        assert_eq!(all.json()["unreadable"]["cause"], "several_positions");
    }
    Guest::stranger(server.address)
        .get("/api/me/games.txt")
        .await
        .assert_refused(401, "no_identity");
}
