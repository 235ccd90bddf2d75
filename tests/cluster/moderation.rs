//! The owner acts through one node, and it takes effect on the other.

use crate::{
    owner::{Owner, each, id_of, live_games},
    prelude::*,
};

#[tokio::test]
async fn every_act_reaches_the_sockets_of_another_node() {
    let pair = Pair::start(LONG_LEASE);
    let owner = Owner::of_cluster(&pair.database.url());
    let browser = owner.browser(pair.b.address).await;
    let act = async |act: Value| {
        assert_eq!(browser.post("/api/admin/acts", act).await.ok()["changed"], true)
    };
    let mut table = pair.table(json!({"mode": "online", "listed": true})).await;
    table.play("4455").await;
    let [ana, luis] = table.guests.clone();
    let (id, mut channel) = (id_of(&ana).await, ana.open("/ws/me").await);
    assert_eq!(luis.post("/api/reports", json!({ "player": id })).await.status, 204);
    eventually(async || (live_games(&luis).await == 1).then_some(())).await;

    let status = owner.status();
    assert_eq!(
        (each(&status["online"], "name"), each(&status["reported"], "name")),
        (vec!["Ana", "Luis"], vec!["Ana"])
    );
    assert_eq!(
        (each(&status["nodes"], "address").len(), &status["games"][0]["discs"]),
        (2, &json!(4))
    );
    assert!(owner.run(&["find", "an"]).contains(&id));

    act(json!({"type": "notice", "text": "Soon"})).await;
    channel.until(|message| message["text"] == "Soon").await;
    act(json!({"type": "rename", "player": id, "name": "Anita"})).await;
    table.luis.until(|message| message["players"][0]["name"] == "Anita").await;
    act(json!({"type": "hide", "player": id})).await;
    assert_eq!((live_games(&ana).await, live_games(&luis).await), (0, 0));
    act(json!({"type": "show", "player": id})).await;
    eventually(async || (live_games(&ana).await == 1).then_some(())).await;

    act(json!({"type": "ban", "player": id})).await;
    channel.until(|message| message["banned"] == true).await;
    table.ana.closed().await;
    table.luis.until(|message| message["game"]["result"]["winner"] == 2).await;
    assert_eq!(ana.get("/api/me/export").await.ok()["moderation"]["banned"], true);
    act(json!({"type": "close_room", "code": table.code})).await;
    assert_eq!(table.luis.closed().await, 4410);
    owner.run(&["delete", &id]);
    ana.get("/api/me").await.assert_refused(401, "no_identity");
}

#[tokio::test]
async fn a_damaged_room_is_found_by_check_spoils_no_list_and_can_be_closed() {
    let database = database();
    let (url, node) = (database.url(), node(&database.url(), LONG_LEASE));
    let ana = Guest::named(node.address, "Ana").await;
    let code = ana.room(json!({"mode": "online"})).await;
    database
        .sql(&format!("UPDATE rooms SET snapshot = '{{', open = true WHERE code = '{code}'"))
        .unwrap();
    let check = || cuatro().args(["check", "--database", &url]).output().unwrap();
    assert!(
        !check().status.success() && check().stdout.starts_with(format!("room {code}").as_bytes())
    );
    assert_eq!(ana.get("/api/me/rooms").await.ok()["rooms"], json!([]));
    Owner::of_cluster(&url).run(&["close-room", &code]);
    assert!(check().status.success());
}
