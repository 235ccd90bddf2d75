//! Every way in which an offer, a challenge, a game, a room or a search can end, and what each
//! person is told: in the room, elsewhere on the site, or on coming back.

use std::time::{Duration, SystemTime};

use futures::future::join_all;

use crate::{
    owner::{Owner, id_of},
    prelude::*,
};

/// How things stand before the ending. Ana has made the room, and any offer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    Challenge,
    /// Luis has sat down, and no disc is played.
    Invitation,
    Game,
    Offer(&'static str),
    RematchWithClock,
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Says(&'static str),
    ClosesRoom,
    Blocks,
    DeletesData,
    IsBanned,
    Disconnects,
    OwnerClosesRoom,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Whereabouts {
    InTheRoom,
    Elsewhere,
    Away,
}

const ANA: usize = 0;
const LUIS: usize = 1;

/// The scene, who acts and how, and the subject and cause that the other is told.
type Case = (Scene, usize, Act, &'static str, Option<&'static str>);

const CASES: &[Case] = {
    use {Act::*, Scene::*};
    &[
        (Challenge, LUIS, ClosesRoom, "challenge", Some("declined")),
        (Challenge, LUIS, Blocks, "challenge", Some("declined")),
        (Challenge, ANA, ClosesRoom, "challenge", Some("withdrawn")),
        (Challenge, LUIS, DeletesData, "challenge", Some("player_gone")),
        (Challenge, ANA, DeletesData, "challenge", Some("player_gone")),
        (Challenge, LUIS, IsBanned, "challenge", Some("player_gone")),
        (Challenge, ANA, IsBanned, "challenge", Some("player_gone")),
        (Challenge, LUIS, OwnerClosesRoom, "challenge", Some("owner_closed")),
        (Invitation, ANA, ClosesRoom, "room", Some("host_closed")),
        (Invitation, ANA, DeletesData, "room", Some("player_gone")),
        (Invitation, ANA, OwnerClosesRoom, "room", Some("owner_closed")),
        (Invitation, ANA, Says("free_seat"), "seat", Some("seat_freed")),
        (Invitation, LUIS, Says("stand"), "seat", Some("seat_given_up")),
        (Invitation, LUIS, DeletesData, "seat", Some("player_gone")),
        (Invitation, LUIS, IsBanned, "seat", Some("player_gone")),
        (Invitation, ANA, IsBanned, "room", Some("player_gone")),
        (Game, LUIS, IsBanned, "game", Some("player_gone")),
        (Game, LUIS, OwnerClosesRoom, "room", Some("owner_closed")),
        (Game, LUIS, Says("resign"), "game", None),
        (Game, LUIS, DeletesData, "game", Some("player_gone")),
        (Offer("draw"), LUIS, Says("accept"), "game", None),
        (Offer("draw"), LUIS, Says("resign"), "game", None),
        (Offer("draw"), LUIS, Says("decline"), "draw", Some("declined")),
        (Offer("draw"), ANA, Says("withdraw"), "draw", Some("withdrawn")),
        (Offer("takeback"), LUIS, Says("decline"), "takeback", Some("declined")),
        (Offer("takeback"), ANA, Says("withdraw"), "takeback", Some("withdrawn")),
        (Offer("rematch"), LUIS, Says("decline"), "rematch", Some("declined")),
        (Offer("rematch"), ANA, Says("withdraw"), "rematch", Some("withdrawn")),
        (Offer("rematch"), LUIS, Blocks, "rematch", Some("declined")),
        (Offer("rematch"), LUIS, DeletesData, "rematch", Some("player_gone")),
        (Offer("rematch"), ANA, DeletesData, "rematch", Some("player_gone")),
        (Offer("rematch"), LUIS, OwnerClosesRoom, "room", Some("owner_closed")),
        (RematchWithClock, ANA, Disconnects, "rematch", Some("player_left")),
    ]
};

async fn challenge(host: &Guest, rival: &Guest) -> Reply {
    host.post("/api/rooms", json!({"mode": "online", "rival": id_of(rival).await})).await
}

/// They have played, so each can challenge the other. Both saw that game end.
async fn pair(server: &Server) -> [Guest; 2] {
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    table.guests
}

async fn inbox(guest: &Guest) -> Value {
    guest.get("/api/me/inbox").await.ok()
}

async fn set(server: &Server, scene: Scene) -> Table {
    if scene == Scene::Challenge {
        let guests = pair(server).await;
        let code = text(&challenge(&guests[ANA], &guests[LUIS]).await.ok()["code"]).to_owned();
        let (ana, luis) = (guests[ANA].join(&code).await, guests[LUIS].join(&code).await);
        return Table { code, guests, ana, luis };
    }
    let clock = (scene == Scene::RematchWithClock).then(|| json!({"initial_s": 600}));
    let mut table = Table::with(server.address, json!({"mode": "online", "clock": clock})).await;
    let (moves, offer) = match scene {
        Scene::Offer("rematch") | Scene::RematchWithClock => ("1212121", Some("rematch")),
        Scene::Offer(kind) => ("44", Some(kind)),
        Scene::Game => ("44", None),
        Scene::Challenge | Scene::Invitation => ("", None),
    };
    table.play(moves).await;
    if let Some(kind) = offer {
        table.say(1, json!({"type": "offer", "game": 1, "kind": kind})).await;
    }
    table
}

async fn check(server: &Server, case: Case, whereabouts: Whereabouts) {
    let (scene, actor, act, subject, cause) = case;
    let Table { code, guests, ana, luis } = set(server, scene).await;
    let reader = 1 - actor;
    let (mut acting, reading) = if actor == ANA { (ana, luis) } else { (luis, ana) };
    let reading = Some(reading).filter(|_| whereabouts == Whereabouts::InTheRoom);
    if reading.is_none() && !(scene == Scene::Challenge && reader == LUIS) {
        acting.until(|message| message["left"][reader] == true).await;
    }
    let mut channel = None;
    if whereabouts == Whereabouts::Elsewhere {
        channel = Some(guests[reader].open("/ws/me").await);
    }

    let (guest, owner) = (&guests[actor], Owner::of(server));
    match act {
        Act::Says(what) => {
            let kind = if let Scene::Offer(kind) = scene { Some(kind) } else { None };
            acting.send(json!({"type": what, "game": 1, "kind": kind})).await;
        }
        Act::ClosesRoom => drop(guest.call("DELETE", &format!("/api/rooms/{code}"), "").await),
        Act::Blocks => {
            let path = format!("/api/me/blocks/{}", id_of(&guests[reader]).await);
            guest.call("PUT", &path, "").await;
        }
        Act::DeletesData => drop(guest.call("DELETE", "/api/me", "").await),
        Act::IsBanned => drop(owner.run(&["ban", &id_of(guest).await])),
        Act::Disconnects => drop(acting),
        Act::OwnerClosesRoom => drop(owner.run(&["close-room", &code])),
    }

    let is_closed = matches!(subject, "challenge" | "room");
    let (cause, context) = (json!(cause), format!("{case:?} {whereabouts:?}"));
    let told = |message: &Value| match subject {
        _ if is_closed => (message["type"] == "error").then(|| message.clone()),
        "game" => message["game"].get("result").filter(|it| it.is_object()).cloned(),
        "seat" => message["players"].get(1).filter(|guest| guest.is_null()).cloned(),
        _ => message["game"].get("ended_offer").cloned(),
    };
    // A room shows that its seat is free, and only the inbox says why.
    let cause_in_room = if subject == "seat" { &Value::Null } else { &cause };
    if let Some(mut room) = reading {
        let ending = told(&room.until(|message| told(message).is_some()).await).unwrap();
        assert_eq!(&ending["cause"], cause_in_room, "{context}");
        if subject != "seat" {
            let unread = inbox(&guests[reader]).await["endings"].take();
            assert!(is_closed || unread == json!([]), "{context}: told twice");
            return;
        }
    }
    let has_ending = |inbox: &Value| inbox["endings"][0].is_object();
    let unread = match channel {
        Some(mut channel) => channel.until(has_ending).await,
        None => eventually(async || Some(inbox(&guests[reader]).await).filter(has_ending)).await,
    };
    let [ending] = &unread["endings"].as_array().unwrap()[..] else {
        panic!("{context}: {unread}")
    };
    let own_name = ["Ana", "Luis"][actor];
    let name = match act {
        Act::DeletesData => "",
        // A ban puts a made-up name in place of the player's own.
        Act::IsBanned => Some(text(&ending["name"])).filter(|&it| it != own_name).expect(&context),
        _ => own_name,
    };
    let yours = reader == ANA && subject != "game";
    assert_eq!(
        json!([
            ending["code"],
            ending["subject"],
            ending["cause"],
            ending["yours"],
            ending["name"]
        ]),
        json!([code, subject, cause, yours, name]),
        "{context}"
    );
    assert_eq!(unread["sent"], json!([]), "{context}");

    // The room's link says the same, and the ending can be dismissed.
    let first = guests[reader].open(&format!("/ws/{code}")).await.next().await;
    assert_eq!(&told(&first).expect(&context)["cause"], cause_in_room, "{context}");
    let dismissed = guests[reader].call("DELETE", &format!("/api/me/inbox/{code}"), "").await;
    assert_eq!(
        (dismissed.status, inbox(&guests[reader]).await["endings"].take()),
        (204, json!([]))
    );
    if matches!(act, Act::Says(_) | Act::ClosesRoom | Act::Blocks) {
        assert_eq!(inbox(guest).await["endings"], json!([]), "{context}: told of their own act");
    }
}

#[tokio::test]
async fn each_ending_is_told_with_its_cause_wherever_the_other_player_is() {
    use Whereabouts::*;
    let server = Server::start();
    let cases = CASES.iter().flat_map(|&case| [InTheRoom, Elsewhere, Away].map(|at| (case, at)));
    join_all(cases.map(|(case, at)| check(&server, case, at))).await;
}

#[tokio::test]
async fn a_request_that_is_accepted_in_its_makers_absence_becomes_their_turn() {
    let server = Server::start();
    let accepted = |scene| {
        let server = &server;
        async move {
            let Table { code, guests, ana, mut luis } = set(server, scene).await;
            drop(ana);
            luis.until(|message| message["left"][ANA] == true).await;
            let answer = match scene {
                Scene::Offer(kind) => json!({"type": "accept", "game": 1, "kind": kind}),
                _ => json!({"type": "sit"}),
            };
            if luis.ask(answer, "state").await["game"]["turn"] == 2 {
                luis.play(4).await;
            }
            let unread = inbox(&guests[ANA]).await;
            let item = &unread["items"][0];
            assert_eq!(
                json!([item["kind"], item["code"], unread["sent"], unread["endings"]]),
                json!(["your_turn", code, [], []]),
                "{scene:?}"
            );
        }
    };
    join_all([Scene::Challenge, Scene::Offer("takeback"), Scene::Offer("rematch")].map(accepted))
        .await;
}

/// Changes one row of the store while the server is down.
fn edit_store(server: &mut Server, statement: &str) {
    server.kill();
    let store = rusqlite::Connection::open(server.data().join("cuatro.db")).unwrap();
    assert_eq!(store.execute(statement, []), Ok(1));
    drop(store);
    server.restart();
}

/// Ages the one open challenge, so that it has this long left.
fn expire_challenge(server: &mut Server, left: Duration) {
    let due = (SystemTime::UNIX_EPOCH.elapsed().unwrap() + left).as_millis();
    let made = due - Duration::from_secs(7 * 24 * 60 * 60).as_millis();
    let age = format!(
        "UPDATE rooms SET wake_ms = {due}, snapshot = json_set(snapshot, '$.state.created_ms', {made})
         WHERE wake_ms IS NOT NULL"
    );
    edit_store(server, &age);
}

#[tokio::test]
async fn an_expired_challenge_is_told_at_once_in_its_room_and_elsewhere() {
    let mut server = Server::start();
    let [ana, luis] = pair(&server).await;
    // On a loaded machine the challenge may expire before the two have connected.
    for left in [2, 8, 32].map(Duration::from_secs) {
        let code = challenge(&ana, &luis).await.ok()["code"].take();
        expire_challenge(&mut server, left);
        let mut channel = luis.open("/ws/me").await;
        let mut room = ana.open(&format!("/ws/{}", text(&code))).await;
        if room.next().await["type"] != "state" {
            continue;
        }
        let told = room.expect("error").await;
        assert_eq!(json!([told["code"], told["cause"]]), json!(["challenge_expired", "expired"]));
        let unread = channel.until(|inbox| inbox["endings"][0]["code"] == code).await;
        assert_eq!(unread["endings"][0]["cause"], "expired");
        return;
    }
    panic!("the challenge always expired too soon");
}

#[tokio::test]
async fn an_expired_invitation_is_told_to_its_host_and_its_guest() {
    let mut server = Server::start();
    let Table { code, guests, .. } = Table::set(server.address).await;
    edit_store(&mut server, "UPDATE rooms SET expires_ms = 1 WHERE expires_ms IS NOT NULL");
    for guest in &guests {
        let ending = eventually(async || inbox(guest).await["endings"].get(0).cloned()).await;
        assert_eq!(json!([ending["subject"], ending["cause"]]), json!(["room", "expired"]));
        let refusal = guest.open(&format!("/ws/{code}")).await.next().await;
        assert_eq!(refusal["cause"], "expired");
    }
}

#[tokio::test]
async fn a_resignation_that_arrives_late_cannot_end_the_next_game() {
    let server = Server::start();
    let mut table = set(&server, Scene::Offer("rematch")).await;
    let mut dying = table.guests[ANA].join(&table.code).await;
    table.say(2, json!({"type": "rematch", "game": 1})).await;
    table.play("44").await;
    for kind in ["resign", "rematch"] {
        dying.send(json!({"type": kind, "game": 1})).await;
    }
    assert_eq!(dying.until(|it| it["type"] == "error").await["code"], "stale_move");
    let game = dying.expect("state").await["game"].take();
    assert_eq!(json!([game["number"], game["moves"], game["result"]]), json!([2, "44", null]));
}

#[tokio::test]
async fn an_expired_challenge_is_told_to_both_after_a_crash() {
    let mut server = Server::start();
    let guests = pair(&server).await;
    challenge(&guests[ANA], &guests[LUIS]).await.ok();
    let sent = inbox(&guests[ANA]).await["sent"][0].take();
    assert_eq!(json!([sent["kind"], sent["name"]]), json!(["challenge", "Luis"]));

    expire_challenge(&mut server, Duration::ZERO);
    for (guest, yours) in guests.iter().zip([true, false]) {
        let unread = async || inbox(guest).await["endings"].get(0).cloned();
        let ending = eventually(unread).await;
        assert_eq!(json!([ending["cause"], ending["yours"]]), json!(["expired", yours]));
        assert_eq!(guest.get("/api/me/export").await.ok()["endings"], json!([ending]));
    }
}

#[tokio::test]
async fn a_game_that_is_called_off_says_why_in_its_room_and_its_replay() {
    let server = Server::with(&["--first-move-s", "1"]);
    let [ana, luis] = pair(&server).await;
    let code = ana.room(json!({"mode": "online", "clock": {"initial_s": 60}})).await;
    let (mut host, mut guest) = (ana.join(&code).await, luis.join(&code).await);
    guest.send(json!({"type": "sit"})).await;
    let game = host.until(|message| message["game"]["result"].is_object()).await["game"].take();
    assert_eq!(game["result"]["cause"], "no_first_move");
    let replay = ana.get(&format!("/api/games/{}", text(&game["id"]))).await.ok();
    assert_eq!(replay["result"], game["result"]);
}

#[tokio::test]
async fn a_draw_offer_reaches_the_inbox_of_an_absent_player_on_either_turn() {
    let server = Server::start();
    let mut table =
        Table::with(server.address, json!({"mode": "online", "days_per_move": 3})).await;
    table.play("44").await;
    let mut channel = table.guests[LUIS].open("/ws/me").await;
    table.say(1, json!({"type": "offer", "game": 1, "kind": "draw"})).await;
    let offers = |kind| {
        move |inbox: &Value| {
            inbox["items"][0]["offer"] == "draw" && inbox["items"][0]["kind"] == json!(kind)
        }
    };
    channel.until(offers("offer")).await;
    table.play("1").await;
    channel.until(offers("your_turn")).await;
}

#[tokio::test]
async fn a_rival_has_left_only_if_the_room_saw_them_go() {
    let mut server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    server.restart();
    let mut ana = table.guests[ANA].join(&table.code).await;
    let presence = ana.until(|message| message["type"] == "presence").await;
    assert_eq!((&presence["online"], presence.get("left")), (&json!([true, false]), None));
    let luis = table.guests[LUIS].join(&table.code).await;
    ana.until(|message| message["online"] == json!([true, true])).await;
    drop(luis);
    ana.until(|message| message["left"] == json!([false, true])).await;
}

#[tokio::test]
async fn a_search_says_why_it_has_ended() {
    let server = Server::start();
    let [ana, luis] = pair(&server).await;
    let find = json!({"type": "find"});
    for cause in ["withdrawn", "game_started", "sought_elsewhere"] {
        let (mut lobby, mut other_tab) = (ana.open("/ws/lobby").await, ana.open("/ws/lobby").await);
        lobby.ask(find.clone(), "seeking").await;
        match cause {
            "withdrawn" => lobby.send(json!({"type": "cancel_seek"})).await,
            "sought_elsewhere" => other_tab.send(find.clone()).await,
            _ => {
                let code = ana.room(json!({"mode": "online", "clock": {"initial_s": 60}})).await;
                luis.join(&code).await.ask(json!({"type": "sit"}), "state").await;
                assert_eq!(inbox(&ana).await["timed"], json!([{"code": code, "name": "Luis"}]));
            }
        }
        assert_eq!(lobby.expect("seek_ended").await["cause"], cause);
    }
    for is_banned in [true, false] {
        let eva = Guest::named(server.address, "Eva").await;
        let mut lobby = eva.open("/ws/lobby").await;
        lobby.ask(json!({"type": "find", "board": "6x5"}), "seeking").await;
        if is_banned {
            Owner::of(&server).run(&["ban", &id_of(&eva).await]);
        } else {
            eva.call("DELETE", "/api/me", "").await;
        }
        assert_eq!(lobby.expect("seek_ended").await["cause"], "player_gone");
    }
}

#[tokio::test]
async fn the_limit_on_challenges_names_its_cause_and_is_cleared_by_an_unblock_or_a_game() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let [ana, luis] = &table.guests.clone();
    let close = async |closer: &Guest, times| {
        for _ in 0..times {
            let code = challenge(ana, luis).await.ok()["code"].take();
            assert_eq!(challenge(ana, luis).await.json()["cause"], "already_challenged");
            closer.call("DELETE", &format!("/api/rooms/{}", text(&code)), "").await;
        }
        assert_eq!(challenge(ana, luis).await.json()["cause"], "challenged_too_often");
    };
    let block = |guest| format!("/api/me/blocks/{guest}");
    close(luis, 3).await;
    // The challenger cannot lift the limit by a block of their own.
    for (blocker, blocked, status) in [(ana, luis, 429), (luis, ana, 200)] {
        for method in ["PUT", "DELETE"] {
            blocker.call(method, &block(id_of(blocked).await), "").await;
        }
        let reply = challenge(ana, luis).await;
        assert_eq!(reply.status, status);
        if let Some(code) = reply.json()["code"].as_str().filter(|_| status == 200) {
            ana.call("DELETE", &format!("/api/rooms/{code}"), "").await;
        }
    }
    close(ana, 9).await;
    for seat in [1, 2] {
        table.seat(seat).send(json!({"type": "rematch", "game": 1})).await;
    }
    for socket in [&mut table.ana, &mut table.luis] {
        socket.until(|state| state["game"]["number"] == 2).await;
    }
    table.play("1212121").await;
    eventually(async || (challenge(ana, luis).await.status == 200).then_some(())).await;
}

#[tokio::test]
async fn a_bot_shows_why_it_waits_and_is_not_one_of_the_people_online() {
    let server = Server::start();
    let [ana, _] = pair(&server).await;
    let made = Guest::stranger(server.address)
        .post("/api/players", json!({"name": "Robo", "bot": true}))
        .await
        .ok();
    let bot = Guest::stranger(server.address).holding(text(&made["token"]));
    let path = format!("/api/bots/{}", id_of(&bot).await);
    assert_eq!(ana.get(&path).await.ok(), json!({"online": false, "games": 0}));
    let mut channels = [bot.open("/ws/me").await, ana.open("/ws/me").await];
    join_all(channels.iter_mut().map(Socket::next)).await;
    let code = challenge(&ana, &bot).await.ok()["code"].take();
    let seated = bot.join(text(&code)).await.ask(json!({"type": "sit"}), "state").await;
    assert_eq!(seated["rival_bot"], true);
    assert_eq!(ana.get(&path).await.ok(), json!({"online": true, "games": 1}));
    bot.get(&format!("/api/bots/{}", id_of(&ana).await))
        .await
        .assert_refused(404, "no_such_player");

    let seeks = ana.open("/ws/lobby").await.ask(json!({"type": "follow_seeks"}), "seeks").await;
    assert_eq!(seeks["online"], 1);
}
