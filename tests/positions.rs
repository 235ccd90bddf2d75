//! `cuatro think` and `cuatro solve`, through the real binary.

mod common;

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc,
    time::Duration,
};

/// The exit status, standard output and standard error.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut command = common::cuatro();
    command.args(arguments.split(' '));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn answers(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let (status, output, errors) = run(arguments, input);
    assert_eq!((status, errors.as_str()), (0, ""));
    output
}

#[test]
fn solve_prints_scores_and_columns() {
    assert_eq!(answers("solve", "-\n4455\n"), "- 1\n4455 18\n");
    assert_eq!(answers("solve --columns", "-"), "- 1 -2,-1,0,1,0,-1,-2\n");
    assert_eq!(answers("solve --no-book --table-mib 1", "4455"), "4455 18\n");
    assert_eq!(answers("solve --no-book --threads 3", "3642756176"), "3642756176 2\n");
    let full_centre = answers("solve --columns", "444444");
    assert_eq!(full_centre.split(',').nth(3), Some("x"), "{full_centre}");
}

#[test]
fn every_level_but_easy_takes_a_win() {
    for level in ["medium", "hard", "perfect"] {
        let answer = answers(&format!("think --level {level}"), "112233");
        let fields: Vec<_> = answer.split_whitespace().collect();
        assert_eq!((&fields[..2], fields.len()), (&["112233", "4"][..], 4), "{level}");
        assert!(fields[2..].iter().all(|count| count.parse::<u64>().is_ok()), "{answer}");
    }
}

#[test]
fn think_takes_a_sparring_strength_in_place_of_a_level() {
    let opening = "4453\n44\n";
    let hard = answers("think --level hard --seed 3", opening);
    assert_eq!(answers("think --strength 10 --seed 3", opening), hard);
    assert_ne!(answers("think --strength 1 --seed 3", opening), hard);
    for bad in ["0", "11", "x", "2.5"] {
        let (status, _, errors) = run(&format!("think --strength {bad}"), "");
        assert!(status == 2 && errors.contains("from 1 to 10"), "{errors}");
    }
    assert_eq!(run("think --strength 3 --level easy", "").0, 2);
}

#[test]
fn a_seed_starts_one_stream_for_the_whole_run() {
    let think = |seed| answers(&format!("think --level easy --seed {seed}"), "44\n".repeat(40));
    let first = think(1);
    assert_eq!(first, think(1));
    assert_ne!(first, think(2));
    assert!(first.lines().any(|line| !first.starts_with(line)), "{first}");
}

#[test]
fn files_are_read_as_people_save_them() {
    let utf16: Vec<u8> =
        "\u{feff}4455\r\n-\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [&[u8]; 6] = [
        b"4455\r\n-\r\n",
        b"4455\r-\r",
        b"\xef\xbb\xbf4455\n\xef\xbb\xbf-",
        b"\n  \n\t4455  \n\n-\t\n\n",
        b"4455\t18\n- the empty board, caf\xe9\n",
        &utf16,
    ];
    for command in ["solve", "think --level medium --seed 1"] {
        let plain = answers(command, "4455\n-\n");
        assert_eq!(plain.lines().count(), 2);
        for file in files {
            assert_eq!(answers(command, file), plain, "{}", file.escape_ascii());
        }
    }
}

#[test]
fn a_bad_line_names_its_number_and_its_move_and_the_rest_goes_on() {
    for command in ["solve", "think --level hard"] {
        let (status, output, errors) = run(command, "448\n\n1111111\n12121212\n1212121\n4455\n");
        assert_eq!((status, output.lines().count()), (1, 1));
        assert!(output.starts_with("4455 "));
        let errors: Vec<_> = errors.lines().collect();
        let expected = ["line 1: move 3", "line 3: move 7", "line 4: move 8", "line 5: the game"];
        assert_eq!(errors.len(), expected.len());
        for (error, start) in errors.iter().zip(expected) {
            assert!(error.starts_with(start), "{error}");
        }
    }
}

#[test]
fn bad_flags_are_refused() {
    for (arguments, named) in [
        ("think --level wise", "wise"),
        ("solve --table-mib 0", "1.."),
        ("solve --threads 0", "1.."),
    ] {
        let (status, output, errors) = run(arguments, "4\n");
        assert_eq!((status, output.as_str()), (2, ""));
        assert!(errors.contains(named), "{errors}");
    }
}

#[test]
fn a_first_line_of_one_character_is_answered_before_more_input_comes() {
    for (arguments, line) in [("solve", "4"), ("think --level easy", "-")] {
        let mut command = common::cuatro();
        command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let (sender, answer) = mpsc::channel();
        let output = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || sender.send(output.lines().next()));
        let answer = answer.recv_timeout(Duration::from_secs(60));
        child.wait().unwrap();
        assert!(answer.unwrap().unwrap().unwrap().starts_with(&format!("{line} ")));
    }
}

#[test]
fn a_spaced_list_is_read_whole_and_a_score_after_the_moves_is_skipped() {
    assert_eq!(answers("solve", "4 4 5 3\n44 53\n4 - 4 - 5 - 3\n"), "4453 -2\n".repeat(3));
    assert!(answers("think --level easy", "4 4 5 3\n").starts_with("4453 "));
    let scored = "4 -1\n3 0\n4455 18\n44 1\n";
    assert_eq!(answers("solve", scored), scored);
    assert_eq!(answers("solve", "4 the centre\n4453 7 13 4521\n"), "4 -1\n4453 -2\n");
}

#[test]
fn a_list_that_cannot_be_read_whole_is_never_answered_in_part() {
    let (status, output, errors) = run("solve", "4 4 5 9\n1 2\n4453 2677\n4453 4 5\n44 5\n");
    assert_eq!((status, output.as_str(), errors.lines().count()), (1, "", 5), "{errors}");
    assert!(errors.contains("line 1: move 4: '9' is not a column"), "{errors}");
    assert!(
        errors.contains("write 12 or 1\n") && errors.contains("write 44532677 or 4453\n"),
        "{errors}"
    );
}

#[test]
fn json_answers_every_line_beside_its_question() {
    let (status, output, errors) = run("solve --json", "4453\n\n4\"9\n-\n1212121\n");
    let expected = [
        r#"{"moves":"4453","score":-2}"#,
        r#"{"input":"4\"9","error":"move 2: '9' is not a column from 1 to 7"}"#,
        r#"{"moves":"","score":1}"#,
        r#"{"input":"1212121","error":"the game is over"}"#,
    ];
    assert_eq!((status, output.lines().collect(), errors.as_str()), (1, expected.to_vec(), ""));
    let full = answers("solve --json --columns --board 4x4", "1111\n");
    assert!(full.starts_with(r#"{"moves":"1111","score":0,"columns":[null,"#), "{full}");
}

#[test]
fn other_boards_have_their_own_columns_and_scores() {
    // The second player wins 6 × 4 with the last disc.
    assert_eq!(answers("solve --board 6x4", "-\n"), "- -1\n");
    assert!(answers("think --board 8x7 --level medium", "818283\n").starts_with("818283 8 "));
    let (status, _, errors) = run("solve --board 6x5", "37\n");
    assert_eq!((status, errors.as_str()), (1, "line 1: move 2: '7' is not a column from 1 to 6\n"));
    let (status, _, errors) = run("solve --board 9x7", "");
    assert!(status == 2 && errors.contains("from 4x4 to 8x7"), "{errors}");
}

#[test]
fn other_notations_are_read_or_refused_with_their_cause() {
    let lines =
        "4,4,5,3\n1. 4 4 2. 5 3\nd1 d2 e1 c1\n\"4453\"\nhttp://localhost/analysis?moves=4453";
    assert_eq!(answers("solve", lines), "4453 -2\n".repeat(5));
    let (status, output, errors) = run("solve", "[3, 3, 0]\nFeb\n");
    assert_eq!((status, output.as_str()), (1, ""));
    assert!(errors.contains("has a 0; write 441\n") && errors.ends_with("write 652\n"), "{errors}");
}
