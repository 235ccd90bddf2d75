//! The position reader: what people paste is read rightly, or refused with its cause.

use std::sync::atomic::AtomicBool;

use cuatro_engine::internal::Board;
use cuatro_engine::internal::notation::{self, Cause, Reading, Unreadable, named_board};
use cuatro_engine::{Cell, Column, Position, Side, Solver};
use proptest::prelude::*;

fn read(text: &str) -> Result<Reading, Unreadable> {
    notation::read(text, Board::CLASSIC)
}

#[track_caller]
fn assert_reads(moves: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(text).map(|reading| reading.moves).as_deref(), Ok(moves), "{text}");
    }
}

#[test]
fn lists_in_every_spelling() {
    assert_reads("", &["", " \n", "-", "[]", "{\"moves\": \"\"}"]);
    assert_reads(
        "4453",
        &[
            "4453",
            "\u{feff} 4453\r\n",
            "\"4453\"",
            "“4453”.",
            "```\n4453\n```",
            "４４５３",
            "4 4 5 3",
            "4 4 5 3.",
            "4,4,5,3",
            "4; 4; 5; 3",
            "4-4-5-3",
            "4 – 4 – 5 – 3",
            "4 -> 4 -> 5 -> 3",
            "4.4.5.3",
            "4\t4\t5\t3",
            "4\n4\n5\n3\n",
            "4 4\n5 3",
            "44 53",
            "[4, 4, 5, 3]",
            "(4, 4, 5, 3)",
            "(4, 4) (5, 3)",
            "{4, 4, 5, 3}",
            "['4', '4', '5', '3']",
            "1. 4 4 2. 5 3",
            "1.4 4 2.5 3",
            "1. 44 2. 53",
            "1) 4\n2) 4\n3) 5\n4) 3",
            "1. 4 1... 4 2. 5 2... 3",
            "d1 d2 e1 c1",
            "D1D2E1C1",
            "d6 d5 e6 c6",
            "1. d1 d2 2. e1?! c1 0-1",
            "[Event \"Club 7\"]\n\n1. d1 {the centre, 4} d2 2. e1 c1 *",
            "ddec",
            "D d E c",
            "R4 Y4 R5 Y3",
            "Red: column 4, Yellow: column 4, Red: column 5, Yellow: column 3",
            "Moves: 4453",
            "Jugadas: 4 4\n5 3\nTe toca.",
            "{\"id\": \"17\", \"moves\": \"4453\", \"scores\": [1, 2]}",
            "moves = [4, 4,\n 5, 3]",
        ],
    );
}

#[test]
fn links_that_carry_the_moves() {
    assert_reads(
        "4453",
        &[
            "http://192.0.2.7:4444/analysis?moves=4453",
            "https://example.org/games/cuatro/analysis?lang=es&moves=4%2C4%2C5%2C3#top",
            "example.org/en/?pos=4453",
            "https://example.org/#4453",
            "https://example.org/#/solve?position=d1+d2+e1+c1",
            "Look at move 3 (https://example.org/?pos=4453).",
        ],
    );
}

#[test]
fn our_own_output() {
    assert_reads("", &["- 1", "- 1 -2,-1,0,1,0,-1,-2", "- 4 42 0"]);
    assert_reads("4", &["4 -1", "4 4 13 600000"]);
    assert_reads(
        "4453",
        &[
            "4453 -2",
            "4453 -2 -5,-5,-2,-3,-4,-2,-2",
            "4453 7 13 600000",
            "4453 7 2 56",
            "$ echo 4453 | cuatro solve\n4453 -2\n",
            ". . . . . . .\n. . . o . . .\n. . o x x . .\n1 2 3 4 5 6 7\nMoves: 4453\nYour turn. 2:57",
        ],
    );
}

fn draw(position: Position, [empty, first, second]: [&str; 3], between: &str) -> Vec<String> {
    let cell = |column, row| match position.at(Cell { column, row }) {
        None => empty,
        Some(Side::First) => first,
        Some(Side::Second) => second,
    };
    let line = |row| (1..=7).map(|column| cell(column, row)).collect::<Vec<_>>().join(between);
    (1..=6).rev().map(line).collect()
}

fn pictures(position: Position) -> Vec<String> {
    let plain = draw(position, [".", "x", "o"], " ");
    let array = draw(position, ["0", "1", "2"], ", ");
    let barred = draw(position, [" ", "R", "Y"], " | ");
    let rule = "+---+---+---+---+---+---+---+\n";
    let numbered = |(row, number)| format!("{number} {row}\n");
    vec![
        plain.join("\n") + "\n1 2 3 4 5 6 7",
        plain.join(" "),
        format!("White to play\r\n{}", plain.join("\r\n")),
        plain.iter().zip((1..=6).rev()).map(numbered).collect::<String>() + "  a b c d e f g",
        draw(position, ["-", "X", "O"], "").join("\n") + "\n-------",
        draw(position, ["⚪", "🟡", "🔴"], "").join("\n") + "\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣",
        draw(position, ["", "x", "o"], "\t").join("\r\n"),
        barred.iter().map(|row| format!("{rule}| {row} |\n")).collect::<String>() + rule,
        format!("[{}]", array.join(", ")),
        format!("[[{}]]", array.join("],\n [")),
        draw(position, [" 0", " 1", "-1"], " ").join("\n"),
    ]
}

#[test]
fn a_picture_gives_its_discs_in_some_order() {
    for moves in ["4", "44536", "112244553", "444444333"] {
        let position = Position::from_moves(moves).unwrap();
        for picture in pictures(position) {
            let reading = read(&picture).unwrap_or_else(|error| panic!("{error}:\n{picture}"));
            assert_eq!((reading.position, reading.order_known), (position, false), "{picture}");
            assert_eq!(Position::from_moves(&reading.moves), Ok(position));
        }
    }
    let mut upside_down = draw(Position::from_moves("4453").unwrap(), ["0", "1", "2"], " ");
    upside_down.reverse();
    assert_eq!(Ok(read(&upside_down.join("\n")).unwrap().position), Position::from_moves("4453"));
}

#[test]
fn what_is_wrong_or_ambiguous_names_its_cause() {
    let board = |rows: &[&str]| ".......\n".repeat(6 - rows.len()) + &rows.join("\n");
    let cases: &[(&str, Cause, &str)] = &[
        (&"4".repeat(5000), Cause::TooLong, "too long"),
        ("448", Cause::NotAColumn, "move 3: '8' is"),
        ("4 4 hello", Cause::NotAColumn, "move 3: 'hello' is"),
        ("44a", Cause::NotAColumn, "move 3: 'a' is"),
        ("4x4", Cause::NotAColumn, "move 2: 'x' is"),
        ("4\u{1b}4", Cause::NotAColumn, "'\\u{1b}' is"),
        ("4453,-2", Cause::NotAColumn, "move 5: '-' is"),
        ("d1 h1", Cause::NotAColumn, "move 2: 'h' is"),
        ("4 4 4 4 4 4 4", Cause::ColumnFull, "move 7: column 4 is full"),
        ("12121212", Cause::GameOver, "move 8: "),
        ("d1 d3", Cause::WrongRow, "move 2: a disc in that column does not land on d3"),
        ("[3, 3, 0]", Cause::CountedFromZero, "write 441"),
        ("3. 4 4 4. 5 3", Cause::MoveNumbers, "number 3 "),
        ("1. 4 4 3. 5 3 4. 1", Cause::MoveNumbers, "number 4 "),
        ("R4 R4", Cause::SamePlayerTwice, "move 2: "),
        ("44 1", Cause::AmbiguousGroups, "write 441 or 44"),
        ("41 42 51 31", Cause::AmbiguousGroups, "write 41425131 or 4453"),
        ("4453 2211", Cause::AmbiguousGroups, "write 44532211 or 4453"),
        ("1\t4\t4\n2\t5\t3", Cause::AmbiguousGroups, "write 4453 or 144253"),
        ("4453\n2211", Cause::SeveralPositions, "several"),
        ("4453 -2\n4455 18", Cause::SeveralPositions, "several"),
        ("https://example.org/table?id=4453", Cause::LinkWithoutMoves, "link"),
        ("https://example.org/g/abc123", Cause::GameLink, "game"),
        ("https://example.org/r/K7QM2XPD", Cause::RoomLink, "room"),
        (&"........\n".repeat(6), Cause::BoardSize, "8×6"),
        (".......\n.......\n...x...", Cause::BoardSize, "7×3"),
        (&board(&["..xoz.."]), Cause::BoardSymbols, "oxz"),
        (&board(&["..x....", "...o..."]), Cause::FloatingDisc, "column 3"),
        (&board(&["xxx.o.."]), Cause::DiscCounts, "3:1"),
        (&board(&["x......", "x......", "o......"]), Cause::Unreachable, "no order"),
        (&board(&["...ox.."]), Cause::WhoStarted, "x o started; write 54 or 45"),
    ];
    for (text, cause, message) in cases {
        let error = read(text).expect_err(text);
        assert_eq!(error.cause, *cause, "{text}");
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}

/// Plays those of `columns` that are legal.
fn game(columns: &[u8]) -> (String, Position) {
    let (mut moves, mut position) = (String::new(), Position::default());
    for column in columns.iter().filter_map(|&number| Column::new(number)) {
        if let Ok(next) = position.play(column) {
            (moves, position) = (format!("{moves}{column}"), next);
        }
    }
    (moves, position)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_game_survives_any_list(columns in prop::collection::vec(1..=7_u8, 0..60)) {
        let (moves, _) = game(&columns);
        let digits: Vec<String> = moves.chars().map(String::from).collect();
        let pairs = digits.chunks(2).zip(1..).map(|(pair, n)| format!("{n}. {}\n", pair.join(" ")));
        let letters: String = moves.bytes().map(|digit| char::from(digit - b'1' + b'a')).collect();
        let lists = [digits.join(" "), digits.join("\n"), format!("{digits:?}"), pairs.collect()];
        for text in lists.iter().chain([&moves, &letters]) {
            assert_reads(&moves, &[text]);
        }
    }

    #[test]
    fn no_picture_is_misread(columns in prop::collection::vec(1..=7_u8, 1..60)) {
        let (_, position) = game(&columns);
        for picture in pictures(position) {
            match read(&picture) {
                Ok(reading) => prop_assert_eq!(reading.position, position, "{}", picture),
                Err(error) => {
                    prop_assert_eq!(error.cause, Cause::WhoStarted, "{}", picture);
                    let meant = |moves: &String| Position::from_moves(moves) == Ok(position);
                    prop_assert!(error.readings.iter().any(meant));
                }
            }
        }
    }

    #[test]
    fn no_line_of_solve_is_misread(columns in prop::collection::vec(1..=7_u8, 3..=6)) {
        let (moves, position) = game(&columns);
        let score = Solver::new(1).score(position, &AtomicBool::new(false)).unwrap();
        assert_reads(&moves, &[&format!("{moves} {score}")]);
    }

    #[test]
    fn no_text_panics(text in "[0-9a-hxoé🔴İ .,:=?#|{}()\\[\\]\"/\n\t-]{0,90}|.{0,60}") {
        if let Ok(reading) = read(&text) {
            prop_assert_eq!(Position::from_moves(&reading.moves), Ok(reading.position));
        }
    }
}

#[test]
fn each_board_has_its_own_columns_and_rows() {
    let moves =
        |text, board| notation::read(text, board).map(|it| it.moves).map_err(|e| e.to_string());
    for text in ["8 8 1", "hha", "h1 h2 a1", "h7 h6 a7", "881 -3", "/analysis?board=8x7&moves=881"]
    {
        assert_eq!(moves(text, Board::BIG).as_deref(), Ok("881"), "{text}");
    }
    assert_eq!(moves("/analysis?board=8x7", Board::BIG).as_deref(), Ok(""));
    for (text, board, message) in [
        ("3 3 7", Board::SMALL, "move 3: '7' is not a column from 1 to 6"),
        ("333333", Board::SMALL, "move 6: column 3 is full"),
        ("ddeh", Board::CLASSIC, "move 4: 'h' is not a column from 1 to 7"),
        ("4 4 5 3 10", Board::CLASSIC, "move 5: '10' is not a column from 1 to 7"),
    ] {
        assert_eq!(moves(text, board), Err(message.to_owned()));
    }
}

#[test]
fn a_text_that_names_its_board_is_read_on_no_other() {
    for text in [
        "/analysis?moves=33&board=6x5",
        "[Board \"6x5\"]\n\n1. 3 3",
        r#"{"board": "6x5", "moves": "33"}"#,
    ] {
        assert_eq!(named_board(text), Some(Board::SMALL), "{text}");
        assert_eq!(notation::read(text, Board::SMALL).unwrap().moves, "33", "{text}");
        let error = read(text).unwrap_err();
        assert_eq!((error.cause, error.found.as_str()), (Cause::BoardSize, "6×5"), "{text}");
    }
}

#[test]
fn a_picture_is_read_on_its_own_board_and_on_no_other() {
    for board in Board::all() {
        let position = board.position("2324121").unwrap();
        let disc = |column, row| match position.at(Cell { column, row }) {
            Some(Side::First) => 'x',
            Some(Side::Second) => 'o',
            None => '.',
        };
        let line = |row| (1..=board.columns()).map(|column| disc(column, row)).collect::<String>();
        let picture = (1..=board.rows()).rev().map(line).collect::<Vec<_>>().join("\n");
        for asked in Board::all() {
            let reading = notation::read(&picture, asked).map(|reading| reading.position);
            let expected = if asked == board { Ok(position) } else { Err(Cause::BoardSize) };
            assert_eq!(reading.map_err(|error| error.cause), expected, "{board} as {asked}");
        }
    }
}
