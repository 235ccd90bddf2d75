//! Tries every route and socket as people who should learn little about one child.
//!
//! A new route needs nothing here: it is read from the router, and each link is put into its path,
//! its query and its body. A new kind of viewer, link or secret is one more line in [`Scene::set`].

use std::{collections::BTreeSet, net::SocketAddr};

use futures::future::join_all;
use serde_json::{Value, json};

use self::Secret::*;
use crate::{
    class::{self, Class},
    common::Server,
    owner::id_of,
    wire::*,
};

const OWN_NAME: &str = "Zelmira";
const ENTRANT_NAME: &str = "Quokka";
const PUPIL_NAME: &str = "Xiomara";
const CLASS_NAME: &str = "Los Delfines";

/// The page's addresses that preview a link, and the pictures. The router serves them all from its fallback.
const PAGES: &[&str] = &[
    "/r/{code}",
    "/g/{id}",
    "/t/{code}",
    "/studies/{id}",
    "/puzzles/{id}",
    "/g/{id}.svg",
    "/g/{id}.png",
    "/g/{id}.gif",
    "/puzzles/{id}.svg",
    "/board.svg",
];
/// Each socket, with the last message of its greeting.
const SOCKETS: [(&str, &str); 4] = [
    ("/ws/me", "me"),
    ("/ws/lobby", "seeks"),
    ("/ws/{code}", "presence"),
    ("/ws/t/{code}", "tournament"),
];
/// After one of these the viewer has no token, so they are tried at the end.
const SIGNS_OUT: [&str; 2] = ["DELETE /api/me", "DELETE /api/me/session"];

/// Something about the child that not everyone may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Secret {
    OwnName,
    OwnId,
    /// Her name in the tournament, beside her own name or id.
    WhoTheEntrantIs,
    EntryCode,
    InvitationCode,
    Rating,
    Online,
    /// These are about a second child, who is a pupil.
    PupilName,
    PupilId,
    Card,
    ClassName,
}

struct Viewer {
    role: &'static str,
    guest: Guest,
    knows: &'static [Secret],
}

/// An id or a code that a viewer has come by, and what it was made to show.
struct Link {
    what: &'static str,
    value: String,
    shows: &'static [Secret],
}

struct Scene {
    child: Guest,
    id: String,
    entry_code: String,
    invitation_code: String,
    ratings: Vec<Value>,
    class: Class,
    viewers: Vec<Viewer>,
    /// A viewer keeps what a link has shown them, so those that show least come first.
    links: Vec<Link>,
    _child_is_online: Socket,
}

/// The child wins a rated game. Gives its id.
async fn rated_game(child: &Guest, rival: &Guest) -> String {
    let code = child.room(json!({"mode": "online", "rated": true, "days_per_move": 1})).await;
    let mut seat = rival.join(&code).await;
    seat.ask(json!({"type": "sit"}), "state").await;
    let mut host = child.join(&code).await;
    host.play(if host.moves().matches('1').count() < 6 { 1 } else { 2 }).await;
    seat.send(json!({"type": "resign", "game": 1})).await;
    text(&seat.until(|it| it["game"]["result"].is_object()).await["game"]["id"]).to_owned()
}

/// Plays an unlisted tournament of one game. Gives its code, and the game's `state` as the second sees it.
pub async fn tournament_game(teacher: &Guest, entrants: [(&Guest, &str); 2]) -> (String, Value) {
    let settings = json!({"name": "4.º B", "format": "swiss", "clock": {"initial_s": 600}, "rounds": 1, "games": 1, "start": "empty"});
    let code = text(&teacher.post("/api/tournaments", settings).await.ok()["code"]).to_owned();
    let mut feeds = Vec::new();
    for (guest, name) in entrants {
        guest.post(&format!("/api/tournaments/{code}/join"), json!({ "name": name })).await.ok();
        let mut feed = guest.open(&format!("/ws/t/{code}")).await;
        feed.expect("tournament").await;
        feeds.push(feed);
    }
    teacher.post(&format!("/api/tournaments/{code}/start"), json!({})).await.ok();
    let room = feeds[1].until(|it| it["you"]["room"].is_string()).await["you"]["room"].take();
    let mut seat = entrants[1].0.join(text(&room)).await;
    seat.send(json!({"type": "resign", "game": 1})).await;
    let state = seat.until(|it| it["game"]["result"].is_object()).await;
    feeds[1].until(|it| it["status"] == "finished").await;
    (code, state)
}

impl Scene {
    async fn set(address: SocketAddr) -> Self {
        let child = Guest::named(address, OWN_NAME).await;
        let names = ["Teacher", "Entrant", "Stranger", "Rival", "Blocked"];
        let guests = join_all(names.map(|name| Guest::named(address, name))).await;
        let Ok([teacher, entrant, stranger, rival, blocked]) = <[Guest; 5]>::try_from(guests)
        else {
            unreachable!()
        };

        let (entry_code, game) =
            tournament_game(&teacher, [(&child, ENTRANT_NAME), (&entrant, "Okapi")]).await;
        let seats = game["players"].as_array().unwrap();
        let alias = &seats.iter().find(|seat| seat["name"] == ENTRANT_NAME).unwrap()["id"];
        let replays = [rated_game(&child, &rival).await, rated_game(&child, &blocked).await];
        let history = eventually(async || {
            let changes = child.get("/api/me/ratings").await.ok()["changes"].take();
            changes.as_array().filter(|changes| changes.len() == 2).cloned()
        })
        .await;
        let block = format!("/api/me/blocks/{}", id_of(&blocked).await);
        assert_eq!(child.call("PUT", &block, "").await.status, 204);
        let invitation_code = child.room(json!({"mode": "online"})).await;
        let watch_code = child.join(&invitation_code).await.state["watch_code"].take();
        let mut channel = child.open("/ws/me").await;
        let id = text(&channel.until(|it| it["type"] == "me").await["id"]).to_owned();

        let class = Class::named([address; 2], CLASS_NAME, &[PUPIL_NAME, "Classmate"]).await;
        let other_class = Class::named([address; 2], "5A", &["Outsider"]).await;
        let [pupil, classmate] = [0, 1].map(|nth| class.pupils[nth].guest.clone());
        let class_game = class::play(&pupil, &classmate, "1212121").await;
        let class_tournament = class.tournament(0, 1).await;
        let homework = json!({"title": "Blocks", "positions": ["12121"]});
        let homework = class.post("/assignments", homework).await.ok()["id"].take();
        class.post("/question", json!({"moves": "12121"})).await.ok();

        let viewer = |role, guest, knows| Viewer { role, guest, knows };
        let viewers = vec![
            viewer("a visitor", Guest::stranger(address), &[][..]),
            viewer("a stranger", stranger, &[]),
            viewer("her rival in the tournament", entrant, &[EntryCode]),
            viewer("her rival", rival, &[OwnName, OwnId, Rating, Online]),
            viewer("someone she has blocked", blocked, &[OwnName, OwnId]),
            viewer("another class's pupil", other_class.pupils[0].guest.clone(), &[]),
            viewer("another teacher", other_class.teacher.clone(), &[]),
            viewer("the pupil's classmate", classmate, &[PupilName, PupilId, ClassName]),
            // Last, since one of the routes removes her from the tournament.
            viewer("the tournament's host", teacher, &[EntryCode]),
        ];
        let link = |what, value: &str, shows| Link { what, value: value.to_owned(), shows };
        let links = vec![
            link("the class's id", &class.id, &[][..]),
            link("its homework's id", text(&homework), &[]),
            link("its tournament's code", &class_tournament, &[]),
            link("the replay of the pupil's game", text(&class_game["game"]["id"]), &[]),
            link("that game's watch code", text(&class_game["watch_code"]), &[]),
            link("the pupil's own id", &class.pupils[0].id, &[PupilId]),
            link("the tournament game's replay", text(&game["game"]["id"]), &[]),
            link("the tournament game's watch code", text(&game["watch_code"]), &[]),
            link("her id in the tournament", text(alias), &[]),
            link("her own id", &id, &[OwnId]),
            link("the entry code", &entry_code, &[EntryCode]),
            link("her invitation's watch code", text(&watch_code), &[OwnName]),
            link("a rated game's replay", &replays[0], &[]),
            link("another rated game's replay", &replays[1], &[]),
        ];
        let ratings = history.iter().map(|change| change["after"].clone()).collect();
        Self {
            child,
            id,
            entry_code,
            invitation_code,
            ratings,
            class,
            viewers,
            links,
            _child_is_online: channel,
        }
    }

    fn secrets_in(&self, answer: &str) -> BTreeSet<Secret> {
        let texts = [
            (OwnName, OWN_NAME),
            (OwnId, self.id.as_str()),
            (PupilName, PUPIL_NAME),
            (PupilId, self.class.pupils[0].id.as_str()),
            (Card, self.class.pupils[0].key.as_str()),
            (ClassName, CLASS_NAME),
            (EntryCode, self.entry_code.as_str()),
            (InvitationCode, self.invitation_code.as_str()),
        ];
        let mut found: BTreeSet<_> = texts
            .into_iter()
            .filter(|(_, text)| answer.contains(text))
            .map(|(secret, _)| secret)
            .collect();
        let mut values = Vec::from_iter(serde_json::from_str::<Value>(answer));
        while let Some(value) = values.pop() {
            match value {
                Value::Array(items) => values.extend(items),
                Value::Object(fields) => {
                    let has = |wanted: &str| fields.values().any(|it| it == wanted);
                    let is_her = has(OWN_NAME) || has(&self.id);
                    let is_rating =
                        |key| fields.get(key).is_some_and(|it| self.ratings.contains(it));
                    found.extend((is_her && has(ENTRANT_NAME)).then_some(WhoTheEntrantIs));
                    found.extend(
                        (is_her && fields.get("online") == Some(&json!(true))).then_some(Online),
                    );
                    found.extend(
                        ["value", "before", "after", "rating"]
                            .into_iter()
                            .any(is_rating)
                            .then_some(Rating),
                    );
                    values.extend(fields.into_values());
                }
                _ => {}
            }
        }
        found
    }

    /// Gives the secrets that the viewer was shown, and fails at one that they may not see.
    async fn try_everything(&self, viewer: &Viewer, routes: &[(&str, String)]) -> BTreeSet<Secret> {
        let mut allowed = BTreeSet::from_iter(viewer.knows.iter().copied());
        let mut shown = BTreeSet::new();
        let signs_out = |(method, path): &&(&str, String)| {
            SIGNS_OUT.iter().any(|it| *it == format!("{method} {path}"))
        };
        for (nth, link) in self.links.iter().enumerate() {
            allowed.extend(link.shows);
            let last = routes.iter().filter(|it| signs_out(it) && nth + 1 == self.links.len());
            for (method, path) in routes.iter().filter(|it| !signs_out(it)).chain(last) {
                let path = path.replace("{pupil}", &self.class.pupils[0].id);
                let answer = call(&viewer.guest, method, &path, &link.value).await;
                let found = self.secrets_in(&answer);
                let leaked: Vec<_> = found.difference(&allowed).collect();
                assert!(
                    leaked.is_empty(),
                    "{method} {path} shows {leaked:?} to {}, with {}: {answer}",
                    viewer.role,
                    link.what
                );
                shown.extend(found);
            }
            let has_token = !viewer.guest.token.is_empty() && nth + 1 < self.links.len();
            assert!(
                !has_token || viewer.guest.get("/api/me").await.status == 200,
                "add the new route to SIGNS_OUT"
            );
        }
        shown
    }
}

/// Gives the answer's body, or a socket's first messages as a JSON list.
async fn call(guest: &Guest, method: &str, route: &str, link: &str) -> String {
    let filled = route.split(['{', '}']).enumerate().map(|(nth, part)| match part {
        _ if nth % 2 == 0 => part,
        "number" => "0",
        "level" => "easy",
        _ => link,
    });
    let path: String = filled.collect();
    if !route.starts_with("/ws/") {
        let body = json!({"mode": "online", "rival": link, "player": link, "code": link, "key": link, "secret": link});
        let reply = guest.call(method, &format!("{path}?name={link}"), &body.to_string()).await;
        assert!(reply.status < 500, "{method} {path}: {}", reply.text());
        if (method, route, reply.status) == ("POST", "/api/rooms", 200) {
            // A challenge's room says who was challenged.
            return guest.join(text(&reply.json()["code"])).await.state.to_string();
        }
        return String::from_utf8_lossy(&reply.body).into_owned();
    }
    let (_, last) =
        SOCKETS.iter().find(|(it, _)| *it == route).expect("add the new socket to SOCKETS");
    let (mut socket, mut messages) = (guest.open(&path).await, Vec::new());
    if route == "/ws/lobby" {
        socket.send(json!({"type": "follow"})).await;
        socket.send(json!({"type": "follow_seeks"})).await;
    }
    while let Ok(message) = socket.receive().await {
        let is_last = message["type"] == *last || message["type"] == "error";
        messages.push(message);
        if is_last {
            break;
        }
    }
    Value::from(messages).to_string()
}

/// Every method and path, in the order in which they are tried: what a write has changed is then read.
async fn routes() -> Vec<(&'static str, String)> {
    // At this level the server logs its router, with every path in quotes.
    let server = Server::with(&["--no-rate-limits", "--log-level", "trace"]);
    let log = server.log();
    let router = log.lines().find(|line| line.contains("the routes")).expect("the router's line");
    let paths: BTreeSet<_> =
        router.split('"').filter(|it| it.starts_with('/')).chain(PAGES.iter().copied()).collect();
    assert!(SOCKETS.iter().all(|(path, _)| paths.contains(path)), "{paths:?}");
    let (visitor, mut routes) = (Guest::stranger(server.address), Vec::new());
    for method in ["POST", "PATCH", "PUT", "GET", "DELETE"] {
        for &path in &paths {
            if visitor.call(method, &path.replace(['{', '}'], ""), "").await.status != 405 {
                routes.push((method, path.to_owned()));
            }
        }
    }
    routes.retain(|(method, path)| *method == "GET" || !path.starts_with("/ws/"));
    routes
}

/// The server must have no rate limits, and a long wait for a first move.
pub async fn assert_nothing_leaks(address: SocketAddr) {
    let (scene, routes) = tokio::join!(Scene::set(address), routes());
    // Each secret is recognised where it belongs, so the test is able to fail.
    let rival = scene.viewers.iter().find(|viewer| viewer.knows.contains(&Online)).unwrap();
    let listed = eventually(async || {
        let list = rival.guest.get("/api/me/rivals").await;
        list.text().contains(OWN_NAME).then(|| scene.secrets_in(list.text()))
    });
    assert_eq!(listed.await, [OwnName, OwnId, Online].into());
    let own = scene.secrets_in(scene.child.get("/api/me/export").await.text());
    assert_eq!(own, [OwnName, OwnId, WhoTheEntrantIs, EntryCode, InvitationCode, Rating].into());

    let roster = scene.class.get("").await.ok();
    assert_eq!(scene.secrets_in(&roster.to_string()), [PupilName, PupilId, Card, ClassName].into());

    for viewer in &scene.viewers {
        let shown = scene.try_everything(viewer, &routes).await;
        assert!(shown.is_superset(&[OwnName, OwnId, EntryCode].into()), "the links did not work");
    }
    let after = scene.class.get("").await.ok();
    for part in ["name", "fenced", "pupils", "assignments"] {
        assert_eq!(
            after[part], roster[part],
            "someone who does not teach the class has changed it"
        );
    }
}
