//! `cuatro match`, through the real binary.

#![cfg(unix)]

mod common;

use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Command, Stdio},
};

use cuatro_engine::{Outcome, Position, Side, internal::openings};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/client/examples");

fn command(flags: &str, a: &str, b: &str) -> Command {
    let mut command = common::cuatro();
    // A loaded machine must not make a program late.
    let patient = if flags.contains("--move-time") { "" } else { "--move-time 120" };
    command.arg("match").args(flags.split_whitespace().chain(patient.split_whitespace()));
    command.args([a, b]);
    command
}

/// Standard output and error. They end only when every process that inherited them has, so a
/// process left behind shows as a test that does not finish in time.
fn run(flags: &str, a: &str, b: &str) -> (String, String) {
    let mut command = command(flags, a, b);
    let output = in_time(move || command.output().unwrap());
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{err}");
    (out, err)
}

fn in_time<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, done) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(work()));
    done.recv_timeout(common::TIMEOUT).expect("it, or a process that it started, still runs")
}

/// The report, the games that it wrote, and standard error.
fn play(flags: &str, a: &str, b: &str) -> (Value, Vec<Value>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (out, err) = run(&format!("--json --out {} {flags}", file.path().display()), a, b);
    let lines = fs::read_to_string(file.path()).unwrap();
    let games = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (serde_json::from_str(&out).unwrap(), games, err)
}

fn python(arguments: &str) -> String {
    let python = std::env::var("CUATRO_PYTHON").unwrap_or("python3".into());
    format!("'{python}' '{EXAMPLES}'/{arguments}")
}

fn think(flags: &str) -> String {
    format!("'{}' think {flags}", env!("CARGO_BIN_EXE_cuatro"))
}

#[test]
fn each_fair_opening_is_played_from_both_sides_and_the_counts_are_the_games() {
    let (report, games, err) = play("--games 40 --seed 1 --no-solver", "Medium", "easy");
    let pool: Vec<_> = openings::all().map(|moves| Position::from_moves(moves).unwrap()).collect();
    let mut played = Vec::new();
    for pair in games.chunks(2) {
        let [one, two] = [0, 1].map(|at| &pair[at]["moves"].as_str().unwrap()[..6]);
        assert_eq!((one, &pair[0]["first"], &pair[1]["first"]), (two, &json!("a"), &json!("b")));
        let opening = Position::from_moves(one).unwrap();
        assert!(pool.contains(&opening) || pool.contains(&opening.mirrored()), "{one}");
        assert!(!played.contains(&opening));
        played.push(opening);
    }
    for game in &games {
        let winner = match Position::from_moves(game["moves"].as_str().unwrap()).unwrap().outcome()
        {
            Some(Outcome::Win(side)) if (side == Side::First) == (game["first"] == "a") => {
                json!("a")
            }
            Some(Outcome::Win(_)) => json!("b"),
            outcome => json!(outcome.map(|_draw| ()).unwrap()),
        };
        assert_eq!(game["winner"], winner, "{game}");
    }
    for (field, winner) in [("wins", json!("a")), ("draws", Value::Null), ("losses", json!("b"))] {
        assert_eq!(report[field], games.iter().filter(|game| game["winner"] == winner).count());
    }
    assert_eq!((&report["games"], &report["forfeits"], err.as_str()), (&json!(40), &json!(0), ""));
    let (low, elo) = (report["elo_interval"][0].as_f64().unwrap(), report["elo"].as_f64().unwrap());
    assert!(0.0 < low && low < elo, "{report}");
}

#[test]
fn one_seed_gives_one_result_on_any_number_of_cores() {
    let games = |flags: &str, a: &str| play(&format!("--games 9 --no-solver {flags}"), a, "easy").1;
    let first = games("--seed 7 --jobs 1", "medium");
    assert_eq!(first, games("--seed 7 --jobs 3", "medium"));
    assert_ne!(first, games("--seed 8 --jobs 1", "medium"));
    let seeded = think("--level easy --seed 1");
    let with_program = games("--seed 7 --jobs 3 --empty-board", &seeded);
    assert_eq!(with_program, games("--seed 7 --jobs 3 --empty-board", &seeded));
    assert!(with_program.iter().all(|game| game["given"] == 0 && game["forfeit"].is_null()));
}

#[test]
fn perfect_loses_nothing_and_its_rivals_worst_moves_are_real_mistakes() {
    let (report, ..) = play("--games 4 --seed 1", "perfect", "easy");
    let (perfect, easy) = (&report["a"]["accuracy"], &report["b"]["accuracy"]);
    assert_eq!((&report["losses"], &perfect["worst"]), (&json!(0), &json!([])));
    assert!(perfect["judged"].as_u64() > Some(0) && perfect["kept"] == perfect["judged"]);
    // Perfect never gives a loss back, so each game that it won has exactly one mistake.
    let mistakes = easy["judged"].as_u64().unwrap() - easy["kept"].as_u64().unwrap();
    assert_eq!(report["wins"], mistakes);
    let worst = easy["worst"].as_array().unwrap();
    assert_eq!(worst.len() as u64, mistakes.min(3));
    for it in worst {
        let position = Position::from_moves(it["moves"].as_str().unwrap()).unwrap();
        let scores = cuatro_engine::Solver::new(16).columns(position, &false.into()).unwrap();
        let score = |column: &Value| scores[column.as_u64().unwrap() as usize - 1].unwrap();
        assert!(score(&it["played"]) < 0 && score(&it["best"][0]) == 0, "{it}");
    }
}

#[test]
fn the_python_example_plays_and_is_told_its_mistakes() {
    let (out, err) = run("--games 2 --seed 1 --jobs 1", &python("centre.py"), "medium");
    assert_eq!(err, "");
    for part in ["A won 0, drew 0 and lost 2", "95% interval", "A's worst moves", "the best was"] {
        assert!(out.contains(part), "{out}");
    }
}

#[test]
fn a_connectx_agent_sees_kaggles_board_and_may_print() {
    let agent = tempfile::NamedTempFile::new().unwrap();
    let source = "
def helper(): pass
def act(observation, configuration):
    print('saw', observation.mark, observation['step'], ''.join(map(str, observation.board)))
    return max(c for c in range(configuration.columns) if observation.board[c] == 0)
";
    fs::write(agent.path(), source).unwrap();
    let adapter = python(&format!("connectx.py {}", agent.path().display()));
    let (report, games, err) =
        play("--games 1 --empty-board --no-solver", &python("centre.py"), &adapter);
    assert_eq!((&games[0]["moves"], &report["wins"]), (&json!("4747474"), &json!(1)));
    assert!(err.contains(&format!("saw 2 3 {}00010000001002\n", "0".repeat(28))), "{err}");
}

#[test]
fn a_connectx_agent_may_take_no_parameters_or_copy_what_it_sees() {
    let play_as = |source: &str, flags: &str| {
        let agent = tempfile::NamedTempFile::new().unwrap();
        fs::write(agent.path(), source).unwrap();
        let adapter = python(&format!("connectx.py {}", agent.path().display()));
        let flags = format!("--games 1 --empty-board --no-solver {flags}");
        let (_, games, _) = play(&flags, &adapter, "while read it; do echo 2; done");
        games[0]["moves"].clone()
    };
    let copying = "
import copy, pickle
def act(seen, rules):
    seen = pickle.loads(pickle.dumps(copy.deepcopy(seen)))
    return copy.copy(rules).columns - 1 + seen.board[0]
";
    assert_eq!(play_as("def act(): return 0", ""), "1212121");
    assert_eq!(play_as(copying, "--board 8x7"), "8282828");
}

#[test]
fn only_a_program_that_asks_draws_on_its_bank() {
    let flags = "--games 1 --seed 1 --no-solver --move-time 1 --start-time 0 --bank-time";
    let slow_once =
        format!("echo bank; sleep 1.5; exec {}", think("--level easy | sed -u 's/^/bank\\n/'"));
    let (_, games, _) = play(&format!("{flags} 120"), &slow_once, "easy");
    assert_eq!(games[0]["forfeit"], Value::Null);
    let (_, games, _) = play(&format!("{flags} 0.1"), "echo bank; sleep 1000", "easy");
    let message = games[0]["forfeit"].as_str().unwrap();
    assert!(
        message.contains("still thinking after 1.1 s") && !message.contains("flush"),
        "{message}"
    );
    assert_forfeits("--move-time 0.1 --start-time 0 --bank-time 1000", "sleep 1000", "flush");
}

#[test]
fn another_board_has_its_own_columns_and_is_judged_as_far_as_the_solver_sees() {
    let (report, games, _) = play("--games 2 --seed 1 --board 6x5", "perfect", "medium");
    assert_eq!((&report["losses"], &report["board"]), (&json!(0), &json!("6x5")));
    let accuracy = &report["a"]["accuracy"];
    assert!(accuracy["judged"].as_u64() > Some(0) && accuracy["kept"] == accuracy["judged"]);
    assert!(games.iter().all(|game| game["given"] == 0));
    let (_, games, _) = play("--games 1 --board 6x5", "while read it; do echo 7; done", "easy");
    assert!(games[0]["forfeit"].as_str().unwrap().ends_with("not a column from 1 to 6"));
    let output = command("--board 8x7", "perfect", "easy").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

/// The program forfeits both games, each time with a message that names the position and `says`.
#[track_caller]
fn assert_forfeits(flags: &str, program: &str, says: &str) -> String {
    let (report, games, err) = play(&format!("--games 2 --no-solver {flags}"), program, "easy");
    assert_eq!([&report["games"], &report["losses"], &report["forfeits"]], [&json!(2); 3], "{err}");
    for game in games {
        let message = game["forfeit"].as_str().unwrap();
        let position = format!("in position {} ", game["moves"].as_str().unwrap());
        assert!(message.starts_with(&position) && message.contains(says), "{message}");
        assert!(err.contains(&format!("game {}: A ({program}) forfeits: {message}", game["game"])));
    }
    err
}

#[test]
fn a_missing_program() {
    assert_forfeits("--jobs 1", "./no-such-program", "the command was not found");
}

#[test]
fn a_program_that_crashes_and_its_standard_error() {
    let program = "read line; printf half; echo Trace''back >&2; exit 3";
    let err = assert_forfeits("", program, "printed \"half\" and crashed (exit status: 3)");
    assert_eq!(err.matches("Traceback\n").count(), 2);
}

#[test]
fn a_program_that_hangs_is_ended_with_all_that_it_started() {
    let flags = "--move-time 0.1 --start-time 0.1";
    assert_forfeits(flags, "sleep 1000 & sleep 1000", "gave no answer in 0.2 s");
}

#[test]
fn a_program_that_floods() {
    assert_forfeits("", "yes 1", "\"…, which is more than one answer");
    assert_forfeits("", "yes | tr -d '\\n'", "yyy\"…, which is more than one answer");
    assert_forfeits("", "yes ''", "more than one answer");
}

#[test]
fn a_program_that_prints_rubbish() {
    let prints = |text| format!("while read line; do printf '{text}\\n'; done");
    assert_forfeits("", &prints("0"), "printed \"0\", which is not a column from 1 to 7");
    assert_forfeits("", &prints("\\033[2J\\377"), "printed \"\\u{1b}[2J\u{fffd}\", which is not");
}

#[test]
fn a_program_that_plays_a_full_column() {
    let program = "while read line; do echo 4; done";
    let (report, games, err) = play("--games 1 --empty-board --no-solver", program, program);
    assert_eq!((&report["forfeits"], &games[0]["moves"]), (&json!(1), &json!("444444")));
    assert!(err.contains("in position 444444 it printed \"4\", and that column is full"), "{err}");
}

#[test]
fn the_match_goes_on_with_a_fresh_copy_and_the_rivals_forfeit_is_a_win() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("crashed");
    let flaky =
        format!("mkdir {} 2>/dev/null && exit 1; {}", marker.display(), think("--level easy"));
    let (report, games, _) = play("--games 4 --jobs 1 --no-solver", "easy", &flaky);
    let forfeited: Vec<_> = games.iter().map(|game| !game["forfeit"].is_null()).collect();
    assert_eq!((forfeited, &games[0]["winner"]), (vec![true, false, false, false], &json!("a")));
    assert_eq!((&report["forfeits"], &report["b"]["forfeits"]), (&json!(0), &json!(1)));
}

#[test]
fn a_signal_ends_every_process_and_reports_what_was_played() {
    for signal in [Signal::INT, Signal::TERM] {
        let stubborn = "trap '' INT TERM; sleep 1000 & echo thinking >&2; sleep 1000";
        let mut command = command("--jobs 1", stubborn, "easy");
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut errors = BufReader::new(child.stderr.take().unwrap());
        errors.read_line(&mut String::new()).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
        in_time(move || errors.read_to_end(&mut Vec::new()).unwrap());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8(output.stdout).unwrap().contains("after 0 of 100 games"));
    }
}

#[test]
fn bad_flags_are_refused_before_any_game() {
    for (flags, status, says) in [
        ("--games 0", 2, "1.."),
        ("--move-time soon", 2, "seconds"),
        ("--out /no/such/folder/games", 1, "cannot write /no/such/folder/games"),
    ] {
        let output = command(flags, "easy", "easy").output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(status), &b""[..]));
        assert!(String::from_utf8(output.stderr).unwrap().contains(says));
    }
}

/// A league's command, with `--json` and `--out`.
fn league(flags: &str, out: &Path, players: &[String]) -> Command {
    let mut command = command(&format!("--json {flags}"), &players[0], &players[1]);
    command.args(&players[2..]).arg("--out").arg(out);
    command
}

/// The table, once every process has ended. Starting thousands can take minutes on a busy machine,
/// so only nextest's own limit ends the wait for one that was left behind.
fn table_of(mut league: Command) -> Value {
    let output = league.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn games_in(out: &Path) -> Vec<Value> {
    fs::read_to_string(out).unwrap().lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

/// A program for `sh` that plays the first of these columns that has room.
fn preferring(order: &str) -> String {
    let spaced: String = order.chars().flat_map(|column| [column, ' ']).collect();
    let pick = "case $m in *$c*$c*$c*$c*$c*$c*) ;; *) echo $c; break;; esac";
    format!("while read m; do for c in {spaced}; do {pick}; done; done")
}

#[test]
fn a_league_of_forty_programs_leaves_no_process_and_its_table_agrees_with_its_games() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(1));
    let mut order = *b"1234567";
    let mut players = vec!["exit 3".to_owned(), format!("sleep 1000 & {}", preferring("4352617"))];
    players.extend((2..40).map(|_| {
        order.shuffle(&mut rng);
        preferring(str::from_utf8(&order).unwrap())
    }));
    let out = folder.path().join("games");
    let table = table_of(league("--games 2 --no-solver", &out, &players));
    let (rows, games) = (table["players"].as_array().unwrap(), games_in(&out));
    assert_eq!((rows.len(), games.len()), (40, 1560));
    for row in rows {
        let points = |game: &Value| {
            let side = ["a", "b"].into_iter().find(|&side| game[side] == row["name"])?;
            Some(if game["winner"].is_null() { 0.5 } else { f64::from(game["winner"] == side) })
        };
        let points: Vec<f64> = games.iter().filter_map(points).collect();
        assert_eq!((&row["games"], points.len()), (&json!(78), 78));
        assert_eq!(row["points"], points.iter().sum::<f64>());
        assert_eq!(row["forfeits"], if row["name"] == "exit 3" { 78 } else { 0 });
    }
    for field in ["points", "elo"] {
        assert!(rows.is_sorted_by(|a, b| a[field].as_f64().unwrap() >= b[field].as_f64().unwrap() - 0.2));
    }
}

#[test]
fn a_league_goes_on_from_its_file_and_refuses_another_leagues() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    let players = ["easy", "medium", "easy"].map(String::from);
    let flags = "--games 4 --no-solver --jobs 1";
    let whole = table_of(league(flags, &out, &players));
    let text = fs::read_to_string(&out).unwrap();
    // As a kill leaves it: some games, and half a line.
    fs::write(&out, &text[..text.match_indices('\n').nth(4).unwrap().0 + 30]).unwrap();
    assert_eq!(table_of(league(flags, &out, &players)), whole);
    assert_eq!(fs::read_to_string(&out).unwrap(), text);

    // A latecomer adds only its own games, whatever the order of the players.
    let more = ["medium", "easy", "easy", &preferring("1234567")].map(String::from);
    assert_eq!(table_of(league(flags, &out, &more))["games"], 24);
    assert_eq!(games_in(&out).len(), 24);

    for (flags, held) in [("--board 6x5", text.as_str()), ("--empty-board", &text), ("", "notes")] {
        fs::write(&out, held).unwrap();
        let output = league(flags, &out, &players).output().unwrap();
        assert!(String::from_utf8(output.stderr).unwrap().contains("give --out another file"));
        assert_eq!(
            (output.status.code(), fs::read_to_string(&out).unwrap()),
            (Some(1), held.into())
        );
    }
}

#[test]
fn a_leagues_report_is_one_file_in_which_a_name_is_text() {
    let folder = tempfile::tempdir().unwrap();
    let (out, html) = (folder.path().join("games"), folder.path().join("league.html"));
    let marked_up = format!("{} # </script><b>&", preferring("4352617"));
    let players = ["easy".into(), "medium".into(), marked_up];
    let table =
        table_of(league(&format!("--games 2 --seed 1 --html {}", html.display()), &out, &players));
    let page = fs::read_to_string(html).unwrap();
    assert!(page.contains("# &lt;/script&gt;&lt;b&gt;&amp;") && !page.contains("<b>"), "{page}");
    assert_eq!((page.matches("<button data-pair").count(), page.matches("://").count()), (6, 0));
    let worst = table["players"][2]["accuracy"]["worst"][0]["reason"].as_str().unwrap();
    assert!(
        page.contains(worst)
            && games_in(&out).iter().all(|it| page.contains(&it["moves"].to_string()))
    );
}
