//! The live list, TV and the exhibition.

use crate::prelude::*;

async fn listed(server: &Server, moves: &str) -> Table {
    let mut table = Table::with(server.address, json!({"mode": "online", "listed": true})).await;
    table.play(moves).await;
    table.ana.assert_quiet().await;
    table
}

#[tokio::test]
async fn the_live_list_shows_only_listed_games_under_way_with_a_player_there() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let mut unlisted = Table::set(server.address).await;
    unlisted.play("4").await;
    let ana = &unlisted.guests[0];
    let mut own = ana.join(&ana.room(json!({"mode": "local", "listed": true})).await).await;
    own.play(4).await;
    let _others = (listed(&server, "").await, listed(&server, "1212121").await);
    let table = listed(&server, "445").await;
    let mut watcher = stranger.join(&table.code).await;
    watcher.assert_quiet().await;

    let players = table.players().await;
    let room = json!({"code": table.code, "players": players, "starter": 1, "moves": "445", "clock": null, "spectators": 1, "given": 0, "board": {"columns": 7, "rows": 6}});
    assert_eq!(stranger.get("/api/rooms").await.ok(), json!({"rooms": [room], "next": null}));
    drop(table);
    watcher.until(|message| message["online"] == json!([false, false])).await;
    watcher.assert_quiet().await;
    assert_eq!(stranger.get("/api/rooms").await.ok()["rooms"], json!([]));
}

#[tokio::test]
async fn tv_follows_the_most_watched_game_and_moves_on_when_it_ends() {
    let server = Server::start();
    let stranger = Guest::stranger(server.address);
    let mut lobby = stranger.open("/ws/lobby").await;
    lobby.ask(json!({"type": "follow"}), "live").await;
    assert_eq!(lobby.expect("tv").await["exhibition"], true);
    let mut shows = async |code: &str| {
        lobby.until(|message| message["type"] == "tv" && message["code"] == code).await
    };

    let mut first = listed(&server, "121212").await;
    shows(&first.code).await;
    let mut second = listed(&server, "121212").await;
    let _fan = stranger.join(&second.code).await;
    shows(&second.code).await;
    second.play("1").await;
    shows(&first.code).await;
    first.play("1").await;
    assert_eq!(
        shows(&stranger.room(json!({"mode": "exhibition"})).await).await["exhibition"],
        true
    );
}

#[tokio::test]
async fn a_follower_who_asks_for_changes_gets_each_list_whole_only_once() {
    let server = Server::start();
    let mut table = listed(&server, "4").await;
    let stranger = Guest::stranger(server.address);
    let (mut whole, mut changes) =
        (stranger.open("/ws/lobby").await, stranger.open("/ws/lobby?changes=true").await);
    for lobby in [&mut whole, &mut changes] {
        lobby.ask(json!({"type": "follow_seeks"}), "seeks").await;
        lobby.ask(json!({"type": "follow"}), "live").await;
        lobby.expect("tv").await;
    }

    table.play("5").await;
    assert_eq!(whole.expect("live").await["rooms"][0]["moves"], "45");
    let progress = json!([{"code": table.code, "moves": "45", "spectators": 0}]);
    assert_eq!(
        changes.next().await,
        json!({"type": "live_changes", "rooms": [], "progress": progress, "order": null, "next": null})
    );

    let mut seeker = Guest::named(server.address, "Eva").await.open("/ws/lobby").await;
    seeker.ask(json!({"type": "find"}), "seeking").await;
    let seeks = whole.until(|list| list["seeks"][0].is_object()).await["seeks"].take();
    assert_eq!(changes.expect("seek_changes").await["added"], seeks);
    drop(seeker);
    let gone = changes.until(|it| it["gone"][0].is_string()).await;
    assert_eq!((&gone["gone"], &gone["added"]), (&json!([seeks[0]["id"]]), &json!([])));
}

#[tokio::test]
async fn the_exhibition_runs_game_after_game_but_only_while_watched() {
    let flags =
        ["--exhibition-pace-ms", "1", "--idle-room-ms", "1", "--metrics-listen", "127.0.0.1:0"];
    let server = Server::with(&flags);
    let stranger = Guest::stranger(server.address);
    let mut watcher = stranger.join(&stranger.room(json!({"mode": "exhibition"})).await).await;
    assert_eq!((watcher.moves(), &watcher.state["players"][0]["level"]), ("", &json!("hard")));
    watcher.until(|message| message["game"]["number"] == 2).await;
    assert_eq!(watcher.expect("moved").await["seat"], 2);
    drop(watcher);
    until_metric(&server, "cuatro_rooms 0").await;
}
