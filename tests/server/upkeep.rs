//! Damage, health that says so, and `check` and `restore`.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use crate::{common::cuatro, operations::assert_fails_in_one_line, prelude::*};

fn on(data: &Path, words: &[&str]) -> std::io::Result<Output> {
    cuatro().args(words).arg("--data").arg(data).output()
}

#[track_caller]
fn succeeds(output: std::io::Result<Output>) -> String {
    let output = output.unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Gives the faults that `check` prints.
#[track_caller]
fn faults(data: &Path) -> String {
    let output = on(data, &["check"]).unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("is damaged"), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn database(server: &Server) -> rusqlite::Connection {
    rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap()
}

#[tokio::test]
async fn a_damaged_room_or_game_affects_itself_alone() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let lost_game = table.game_id();
    table.say(1, json!({"type": "rematch", "game": 1})).await;
    table.say(2, json!({"type": "rematch", "game": 1})).await;
    table.play("1212121").await;
    let [ana, luis] = table.guests.clone();
    let (lost_room, sound_room) =
        (ana.room(json!({"mode": "online"})).await, ana.room(json!({"mode": "local"})).await);
    luis.join(&lost_room).await.ask(json!({"type": "sit"}), "state").await;
    ana.join(&lost_room).await.play(4).await;
    ana.join(&sound_room).await.play(4).await;
    assert!(succeeds(on(&server.data(), &["check"])).starts_with("sound"));

    server.terminate();
    let db = database(&server);
    db.execute("UPDATE rooms SET snapshot = '{\"seq\":' WHERE code = ?1", [&lost_room]).unwrap();
    db.execute("UPDATE games SET record = '[]' WHERE id = ?1", [&lost_game]).unwrap();
    drop(db);
    server.restart();

    let rooms = ana.get("/api/me/rooms").await.ok();
    assert_eq!(rooms["rooms"].as_array().unwrap().len(), 1);
    assert_eq!(rooms["rooms"][0]["code"], sound_room);
    let games = luis.get("/api/me/games?limit=1").await.ok();
    assert_eq!((text(&games["games"][0]["id"]), &games["next"]), (&*table.game_id(), &Value::Null));
    assert_eq!(ana.get("/api/me/export").await.ok()["games"].as_array().unwrap().len(), 1);
    luis.get("/api/analysis?moves=444444333333222").await.ok();
    assert_eq!(luis.call("DELETE", "/api/me", "").await.status, 204);
    ana.get("/healthz").await.ok();
    assert!(server.log().contains("record=\"room\" id="), "the log names the room");

    let faults = faults(&server.data());
    assert!(faults.contains(&format!("room {lost_room}:")), "{faults}");
    assert!(faults.contains(&format!("game {lost_game}:")), "{faults}");
    assert_eq!(faults.lines().count(), 2);
}

#[cfg(unix)]
#[tokio::test]
async fn no_move_is_acknowledged_into_a_deleted_file() {
    // The first backup could add a file while the folder is being removed.
    let server = Server::with(&["--no-backups"]);
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    fs::remove_dir_all(server.data()).unwrap();
    table.ana.assert_refused(table.ana.disc(4), "unavailable").await;
    table.guests[0].get("/healthz").await.assert_refused(503, "unavailable");
    assert!(server.log().contains("has been removed"));
}

#[tokio::test]
async fn a_zeroed_page_fails_health_check_and_backup() {
    let (mut server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    Table::set(server.address).await.play("1212121").await;
    server.terminate();
    // A table that the server does not read as it starts.
    let place = "SELECT (rootpage - 1) * page_size, page_size FROM sqlite_schema, pragma_page_size
                 WHERE name = 'games'";
    let (start, size): (u32, u32) =
        database(&server).query_row(place, (), |row| row.try_into()).unwrap();
    let file = server.data().join("cuatro.db");
    let mut bytes = fs::read(&file).unwrap();
    bytes[start as usize..][..size as usize].fill(0);
    fs::write(&file, bytes).unwrap();
    server.restart();

    let stranger = Guest::stranger(server.address);
    eventually(async || (stranger.get("/healthz").await.status == 503).then_some(())).await;
    assert!(server.log().contains("see cuatro check"));
    assert!(!faults(&server.data()).is_empty());
    let backup = folder.path().join("backup.db");
    assert_fails_in_one_line(
        on(&server.data(), &["backup", backup.to_str().unwrap()]),
        "cuatro.db is damaged",
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    server.terminate();
    assert_fails_in_one_line(
        on(folder.path(), &["restore", file.to_str().unwrap()]),
        "it is damaged",
    );
}

#[tokio::test]
async fn a_restore_refuses_what_would_lose_moves_and_keeps_what_it_replaces() {
    let (mut server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let (data, file) = (server.data(), folder.path().join("backup.db"));
    let backup = file.to_str().unwrap();
    let mut table = Table::set(server.address).await;
    table.play("12").await;
    succeeds(on(&data, &["backup", backup]));
    succeeds(cuatro().args(["check", backup]).output());
    table.play("34").await;
    assert_fails_in_one_line(on(&data, &["restore", "--replace", backup]), "in use by");

    server.kill();
    assert_fails_in_one_line(on(&data, &["restore", backup]), "cuatro.db is in the way");
    let by_hand = data.join("cuatro.db");
    assert_fails_in_one_line(
        on(folder.path(), &["restore", by_hand.to_str().unwrap()]),
        "cuatro.db-wal may hold",
    );
    fs::rename(&by_hand, folder.path().join("moved.db")).unwrap();
    assert_fails_in_one_line(on(&data, &["restore", backup]), "cuatro.db-wal is in the way");
    fs::rename(folder.path().join("moved.db"), &by_hand).unwrap();

    succeeds(on(&data, &["restore", "--replace", backup]));
    server.restart();
    assert_eq!(table.guests[0].join(&table.code).await.moves(), "12");
    let aside = fs::read_dir(&data)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.to_str().unwrap().contains("replaced-"));
    let old = Server::prepared(&[], &[], |data| fs::rename(aside.unwrap(), data).unwrap());
    assert_eq!(Guest::stranger(old.address).join(&table.code).await.moves(), "1234");
}

#[test]
fn what_is_no_database_is_refused_and_nothing_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("data");
    for (contents, words) in
        [("", "not a database of cuatro's"), ("Dear Ana, this is a letter.", "not a database")]
    {
        let file = folder.path().join("file");
        fs::write(&file, contents).unwrap();
        assert_fails_in_one_line(on(&data, &["restore", file.to_str().unwrap()]), words);
    }
    assert_fails_in_one_line(on(&data, &["restore", "nothing.db"]), "cannot read nothing.db");
    assert_fails_in_one_line(
        on(&data, &["restore", folder.path().to_str().unwrap()]),
        "cannot read",
    );
    assert_fails_in_one_line(on(&data, &["check"]), "there is no database");
    assert!(!data.exists());
}

#[cfg(unix)]
#[test]
fn permissions_are_named_and_a_restored_file_is_the_folders_owners() {
    use std::os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    };
    const NOBODY: u32 = 65534;
    let (server, folder) = (Server::start(), tempfile::tempdir().unwrap());
    let allow =
        |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    let we_are_root = folder.path().metadata().unwrap().uid() == 0;
    let (backup, data) = (folder.path().join("backup.db"), folder.path().join("data"));
    succeeds(on(&server.data(), &["backup", backup.to_str().unwrap()]));

    fs::create_dir(&data).unwrap();
    if we_are_root {
        chown(&data, Some(NOBODY), Some(NOBODY)).unwrap();
    }
    succeeds(on(&data, &["restore", backup.to_str().unwrap()]));
    for entry in fs::read_dir(&data).unwrap() {
        assert_eq!(entry.unwrap().metadata().unwrap().uid(), data.metadata().unwrap().uid());
    }

    // Nothing is denied to root, so root asks as another user, by a path that this user can reach.
    let mut command = cuatro();
    if we_are_root {
        command = Command::new("/proc/self/fd/0");
        command
            .stdin(fs::File::open(env!("CARGO_BIN_EXE_cuatro")).unwrap())
            .env_clear()
            .uid(NOBODY)
            .gid(NOBODY);
    }
    allow(&data, 0);
    let denied =
        command.arg("backup").arg(folder.path().join("again.db")).arg("--data").arg(&data).output();
    allow(&data, 0o700);
    assert_fails_in_one_line(denied, "Permission denied (os error 13); run this with sudo");
}

#[tokio::test]
async fn the_log_has_a_line_of_activity_only_when_there_is_some() {
    let server = Server::with(&["--log-json", "--activity-ms", "100"]);
    Table::set(server.address).await.play("1212121").await;
    let lines = || {
        let log = server.log();
        let all = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        all.map(|line| line["fields"].clone())
            .filter(|line| line["message"] == "activity")
            .collect::<Vec<_>>()
    };
    const COUNTS: [&str; 3] = ["moves", "games", "new_players"];
    let sum = |count: &str| lines().iter().map(|line| line[count].as_u64().unwrap()).sum::<u64>();
    eventually(async || (COUNTS.map(sum) == [7, 1, 2]).then_some(())).await;
    assert!(lines().iter().all(|line| COUNTS.iter().any(|&count| line[count] != 0)));
}

#[tokio::test]
async fn a_damaged_tournament_or_saved_game_locks_nobody_out() {
    let mut server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let settings = json!({"name": "4B", "format": "swiss", "clock": {"initial_s": 60}});
    let tournament = text(&ana.post("/api/tournaments", settings).await.ok()["code"]).to_owned();
    let saved = ana.room(json!({"mode": "local"})).await;
    ana.join(&saved).await.play(4).await;
    server.terminate();
    let spoil = "UPDATE actors SET snapshot = replace(snapshot, 'settings', 'settinqs');
                 UPDATE rooms SET snapshot = CAST(x'7bff7d' AS text) WHERE person1 IS NOT NULL";
    database(&server).execute_batch(spoil).unwrap();
    server.restart();

    let faults = faults(&server.data());
    assert!(faults.contains(&format!("tournament {tournament}:")), "{faults}");
    assert!(faults.contains(&format!("room {saved}:")), "{faults}");
    assert_eq!(ana.get("/api/me/rooms").await.ok()["rooms"], json!([]));
    assert_eq!(ana.get("/api/me/export").await.ok()["tournaments"], json!([]));
    ana.join(&ana.room(json!({"mode": "local"})).await).await.play(4).await;

    let owner = crate::owner::Owner::of(&server);
    owner.run(&["close-tournament", &tournament]);
    owner.run(&["close-room", &saved]);
    assert!(succeeds(on(&server.data(), &["check"])).starts_with("sound"));
}
