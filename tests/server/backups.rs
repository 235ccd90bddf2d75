//! The backups that a server takes by itself, and `restore --latest`.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Output,
    time::{Duration, SystemTime},
};

use crate::{common::cuatro, operations::assert_fails_in_one_line, owner::Owner, prelude::*};

/// Makes a server read the date every 20 ms, and not every minute.
const EAGER: [&str; 3] = ["--no-rate-limits", "--backup-check-ms", "20"];
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn on(data: &Path, words: &[&str]) -> io::Result<Output> {
    cuatro().args(words).arg("--data").arg(data).output()
}

fn serve(data: &Path, flags: &[&str]) -> io::Result<Output> {
    on(data, &[&["serve", "--listen", "127.0.0.1:0"], flags].concat())
}

/// Gives what it says.
#[track_caller]
fn restore_latest(data: &Path, flags: &[&str]) -> String {
    let output = on(data, &[&["restore", "--latest"], flags].concat()).unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// From the oldest.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        all.filter(|file| file.extension() == Some(extension.as_ref())).collect();
    files.sort();
    files
}

async fn backups(folder: &Path, count: usize) -> Vec<PathBuf> {
    eventually(async || Some(files(folder, "db")).filter(|files| files.len() == count)).await
}

fn make_old(file: &Path, days: u32) {
    File::open(file).unwrap().set_modified(SystemTime::now() - DAY * days).unwrap();
}

fn destroy_database(data: &Path) {
    fs::remove_file(data.join("cuatro.db")).unwrap();
    let _ = fs::remove_file(data.join("cuatro.db-wal"));
}

async fn finished_game(server: &Server) -> String {
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    format!("/api/games/{}", table.game_id())
}

#[tokio::test]
async fn a_destroyed_database_comes_back_from_the_newest_sound_backup() {
    let mut server = Server::with(&EAGER);
    let (data, folder) = (server.data(), server.data().join("backups"));
    let mut games = Vec::new();
    for day in 1..=2 {
        let newest = backups(&folder, day).await.pop().unwrap();
        games.push(finished_game(&server).await);
        make_old(&newest, 4 - day as u32);
    }
    let all = backups(&folder, 3).await;
    games.push(finished_game(&server).await);
    let survivors = async |server: &Server| {
        let mut found = Vec::new();
        for game in &games {
            found.push(Guest::stranger(server.address).get(game).await.status == 200);
        }
        found
    };
    assert_fails_in_one_line(on(&data, &["restore", "--latest"]), "in use by");
    server.kill();
    assert_fails_in_one_line(on(&data, &["restore", "--latest"]), "--replace moves it aside");

    destroy_database(&data);
    fs::write(data.join("cuatro.db"), [7; 8192]).unwrap();
    assert_fails_in_one_line(serve(&data, &[]), "cuatro restore --latest");
    restore_latest(&data, &[]);
    server.restart();
    assert_eq!(survivors(&server).await, [true, true, false]);
    server.kill();
    assert_eq!(files(&folder, "db"), all, "a fresh backup is not taken again");

    destroy_database(&data);
    assert_fails_in_one_line(serve(&data, &[]), "is missing or empty");
    File::options().write(true).open(&all[2]).unwrap().set_len(10_000).unwrap();
    assert!(restore_latest(&data, &[]).starts_with("skipped: "));
    server.restart();
    assert_eq!(survivors(&server).await, [true, false, false]);
}

#[tokio::test]
async fn a_new_servers_first_lesson_is_backed_up_within_minutes() {
    let mut server = Server::with(&EAGER);
    let (data, folder) = (server.data(), server.data().join("backups"));
    let empty = backups(&folder, 1).await.remove(0);
    let game = finished_game(&server).await;
    let earlier = SystemTime::now() - Duration::from_secs(5 * 60);
    File::open(&empty).unwrap().set_modified(earlier).unwrap();
    eventually(async || files(&folder, "db").into_iter().find(|file| *file != empty)).await;
    server.kill();
    destroy_database(&data);
    restore_latest(&data, &[]);
    server.restart();
    Guest::stranger(server.address).get(&game).await.ok();
}

#[tokio::test]
async fn a_stop_backs_the_lesson_up_and_keeps_the_backup_from_before_it() {
    let mut server = Server::start();
    let (data, folder) = (server.data(), server.data().join("backups"));
    let morning = backups(&folder, 1).await.remove(0);
    let game = finished_game(&server).await;
    assert!(server.terminate().success());
    let all = files(&folder, "db");
    assert!(all[0] == morning && all[1].to_str().unwrap().ends_with("-at-stop.db"), "{all:?}");
    destroy_database(&data);
    restore_latest(&data, &[]);
    server.restart();
    Guest::stranger(server.address).get(&game).await.ok();
}

#[tokio::test]
async fn only_the_servers_user_reads_the_data_even_in_a_folder_that_others_can_enter() {
    let mut server = Server::prepared(&["--no-push"], &[], |data| {
        fs::set_permissions(data, fs::Permissions::from_mode(0o755)).unwrap();
    });
    let data = server.data();
    let assert_private = |path: &Path| {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    };
    assert_private(&backups(&data.join("backups"), 1).await[0]);
    for name in ["cuatro.db", "cuatro.db-wal", "backups"] {
        assert_private(&data.join(name));
    }
    server.terminate();
    let said = restore_latest(&data, &["--replace"]);
    assert_private(Path::new(said.split_once("is now in ").unwrap().1.trim_end()));
    assert_private(&data.join("cuatro.db"));
}

#[tokio::test]
async fn a_kill_during_a_backup_leaves_the_older_ones_sound() {
    let mut server = Server::start();
    let (data, folder) = (server.data(), server.data().join("backups"));
    let older = backups(&folder, 1).await.remove(0);
    let before = fs::read(&older).unwrap();
    server.kill();
    // So that a backup takes long enough to be caught.
    let ballast = "CREATE TABLE ballast AS SELECT zeroblob(40000000)";
    rusqlite::Connection::open(data.join("cuatro.db")).unwrap().execute(ballast, ()).unwrap();
    make_old(&older, 2);
    while files(&folder, "partial").is_empty() {
        files(&folder, "db")[1..].iter().for_each(|finished| fs::remove_file(finished).unwrap());
        server.restart();
        eventually(async || (fs::read_dir(&folder).unwrap().count() > 1).then_some(())).await;
        server.kill();
    }
    assert!(files(&folder, "db") == [&*older] && fs::read(&older).unwrap() == before);

    server.restart();
    backups(&folder, 2).await;
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the unfinished one is cleared away");
}

#[tokio::test]
async fn an_upgrade_is_backed_up_first_or_not_made() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/release-1/cuatro.db");
    let format = |file: &Path| fs::read(file).unwrap()[63];
    let server = Server::prepared(&["--no-push"], &[], |data| {
        fs::copy(&released, data.join("cuatro.db")).unwrap();
        fs::write(data.join("backups"), "a file where the folder should be").unwrap();
        assert_fails_in_one_line(serve(data, &[]), "could not be backed up first");
        assert_eq!(format(&data.join("cuatro.db")), 1);
        fs::remove_file(data.join("backups")).unwrap();
    });
    let backup = backups(&server.data().join("backups"), 1).await.remove(0);
    assert!(backup.to_str().unwrap().ends_with("-before-upgrade.db") && format(&backup) == 1);
}

#[tokio::test]
async fn a_failed_backup_is_shown_and_tried_again_and_only_the_owner_downloads() {
    let flags = [&EAGER[..], &["--metrics-listen", "127.0.0.1:0"]].concat();
    let server = Server::prepared(&flags, &[], |data| fs::write(data.join("backups"), "").unwrap());
    let (folder, command) = (server.data().join("backups"), Owner::of(&server));
    let owner = command.browser(server.address).await;
    let status = async || owner.get("/api/admin/overview").await.ok()["hosting"]["backups"].take();
    eventually(async || status().await["problem"].is_string().then_some(())).await;
    assert!(command.run(&["status"]).contains("cannot write backups in"));
    let metrics = Guest::stranger(server.metrics.unwrap()).get("/metrics").await;
    let failures = metrics.text().lines().find(|it| it.starts_with("cuatro_backup_failures_total"));
    assert!(!failures.unwrap().ends_with(" 0"));
    owner.get("/api/admin/backup").await.assert_refused(404, "not_found");
    finished_game(&server).await;

    fs::remove_file(&folder).unwrap();
    eventually(async || status().await["problem"].is_null().then_some(())).await;
    let download = owner.get("/api/admin/backup").await;
    assert!(download.body == fs::read(&backups(&folder, 1).await[0]).unwrap());
    let player = Guest::named(server.address, "Eva").await;
    assert_eq!(player.get("/api/admin/backup").await.json()["code"], "not_owner");
    owner.call("POST", "/api/admin/stop", "").await.assert_refused(400, "bad_request");
}

#[tokio::test]
async fn a_chosen_folder_outlives_the_data_folder() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, other) = (scratch.path().join("copias del año"), scratch.path().join("other"));
    let flags = ["--backups", folder.to_str().unwrap()];
    let mut server = Server::with(&flags);
    let first = backups(&folder, 1).await.remove(0);
    let game = finished_game(&server).await;
    assert_fails_in_one_line(serve(&other, &flags), "another server keeps its backups");
    let inside_a_file = first.join("inside");
    let unwritable = serve(&other, &["--backups", inside_a_file.to_str().unwrap()]);
    assert_fails_in_one_line(unwritable, "cannot write backups in");
    assert_fails_in_one_line(on(&other, &["restore", "--latest"]), "there is no sound backup");

    make_old(&first, 2);
    server.restart();
    backups(&folder, 2).await;
    server.kill();
    fs::remove_file(server.data().join("cuatro.db")).unwrap();
    restore_latest(&server.data(), &[]);
    fs::remove_dir_all(server.data()).unwrap();
    restore_latest(&server.data(), &flags);
    server.restart();
    Guest::stranger(server.address).get(&game).await.ok();
}
