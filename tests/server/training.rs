//! Plans in reviews, the trainer and studies.

use crate::{class::Class, coach::MISSED_BLOCK, owner::Owner, prelude::*, reviews::review};

async fn drill(guest: &Guest, line: &str) -> Reply {
    guest.post("/api/trainer/move", json!({"line": line})).await
}

#[tokio::test]
async fn a_deep_mistake_has_a_plan_and_comes_back_as_a_puzzle() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("1212121").await;
    let (ana, id) = (&table.guests[0], table.game_id());
    let reason = &soon(review(ana, &id)).await["moves"][0]["reason"];
    let line = text(&reason["plan"]["line"]);
    assert_eq!((text(&reason["kind"]), line), ("deep", &*format!("1{}", text(&reason["line"]))));
    let column = line.chars().last().unwrap();
    let four = json!([column.to_digit(10), line.matches(column).count()]);
    assert!(reason["plan"]["threats"].as_array().unwrap().contains(&four));

    assert!(ana.get("/api/me/progress").await.ok()["deep_waiting"].as_u64() > Some(0));
    let solved = ana.post(&format!("/api/puzzles/{id}-0/attempt"), json!({"line": "4"})).await;
    assert_eq!(solved.ok()["status"], "solved");
}

#[tokio::test]
async fn a_game_given_up_at_once_is_no_part_of_progress() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play("44").await;
    table.say(1, json!({"type": "resign", "game": 1})).await;
    let progress = table.guests[0].get("/api/me/progress").await.ok();
    assert_eq!((&progress["games"], &progress["unreviewed"]), (&json!([]), &json!([])));
    let reviewed = soon(review(&table.guests[0], &table.game_id())).await;
    assert_eq!(reviewed["accuracy"], json!([null, null]));
}

#[tokio::test]
async fn a_game_with_a_hint_has_no_accuracy() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let code = ana.room(json!({"mode": "practice", "level": "easy", "moves": "121212"})).await;
    ana.get(&format!("/api/rooms/{code}/hint")).await.ok();
    let mut socket = ana.join(&code).await;
    socket.play(1).await;
    let reviewed = soon(review(&ana, text(&socket.state["game"]["id"]))).await;
    assert_eq!(reviewed["accuracy"], json!([null, null]));
}

#[tokio::test]
async fn the_trainer_varies_its_defence_stops_at_a_slip_and_maps_what_is_known() {
    let mut server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let mut replies = Vec::new();
    for _ in 0..8 {
        let line = format!("4{}", drill(&ana, "4").await.ok()["reply"]);
        drill(&ana, &format!("{line}4")).await.ok();
        replies.push(line);
    }
    assert!(replies[0] == "44" && replies.iter().any(|it| it != "44"), "{replies:?}");

    let slip = drill(&ana, "441").await.ok();
    assert_eq!((text(&slip["status"]), &slip["taught"]), ("slipped", &json!(4)));
    assert!(slip["reason"]["plan"]["line"].is_string() && slip["due_ms"].is_u64());
    assert_eq!(drill(&ana, "444").await.ok()["due_ms"], slip["due_ms"]);
    server.restart();
    let map = ana.get("/api/me/trainer?moves=").await.ok();
    let branch = json!({"moves": "44", "known": 0, "learning": 1});
    assert!(map["branches"].as_array().unwrap().contains(&branch), "{map}");
    assert_eq!(ana.get("/api/me/trainer").await.ok()["branches"].as_array().unwrap().len(), 7);
    assert!(ana.get("/api/me/export").await.ok()["trainer"][1]["moves"].is_string());
}

#[tokio::test]
async fn the_trainer_refuses_an_altered_line_and_a_position_in_play() {
    let server = Server::start();
    let mut table = Table::set(server.address).await;
    table.play(&MISSED_BLOCK[..6]).await;
    let ana = &table.guests[0];
    for line in ["", "44", "144"] {
        drill(ana, line).await.assert_refused(400, "bad_line");
    }
    drill(ana, "4444444").await.assert_refused(400, "bad_moves");
    drill(ana, &MISSED_BLOCK[..7]).await.assert_refused(403, "position_in_play");
    assert_eq!(ana.get("/api/me/export").await.ok()["trainer"], json!([]));

    let closed = Server::with(&["--no-analysis"]);
    let eva = Guest::named(closed.address, "Eva").await;
    drill(&eva, "4").await.assert_refused(403, "analysis_off");
}

#[tokio::test]
async fn a_study_is_read_by_its_link_and_changed_only_by_its_author() {
    let mut server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let eva = Guest::named(server.address, "Eva").await;
    let comments = json!({"44": "<b>Why</b>\n not?"});
    let content = json!({"title": " The  centre", "lines": ["4453", "446"], "comments": comments});
    let saved = ana.post("/api/studies", content).await.ok();
    let path = format!("/api/studies/{}", text(&saved["id"]));
    server.restart();
    let read = Guest::stranger(server.address).get(&path).await.ok();
    assert_eq!((&read["content"], &read["yours"]), (&saved["content"], &json!(false)));
    assert_eq!(read["content"]["comments"]["44"], "<b>Why</b> not?");
    assert_eq!(eva.get("/api/me/studies").await.ok()["studies"], json!([]));

    let body = read["content"].to_string();
    eva.call("PUT", &path, &body).await.assert_refused(404, "no_such_study");
    eva.call("DELETE", &path, "").await.assert_refused(404, "no_such_study");
    assert_eq!(ana.call("PUT", &path, &body).await.ok()["content"]["revision"], 2);
    ana.call("PUT", &path, &body).await.assert_refused(409, "study_changed");

    let copy = eva.post("/api/studies", read["content"].clone()).await.ok();
    assert_eq!(ana.get("/api/me/export").await.ok()["studies"][0]["id"], saved["id"]);
    assert_eq!(ana.call("DELETE", "/api/me", "").await.status, 204);
    eva.get(&path).await.assert_refused(404, "no_such_study");
    let copy = format!("/api/studies/{}", text(&copy["id"]));
    assert_eq!(eva.call("DELETE", &copy, "").await.status, 204);
    eva.get(&copy).await.assert_refused(404, "no_such_study");
}

#[tokio::test]
async fn a_study_over_a_limit_or_with_an_illegal_line_is_refused() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    for (content, status, code) in [
        (json!({"title": " "}), 400, "bad_study_title"),
        (json!({"title": "A", "lines": vec!["4"; 201]}), 413, "study_too_large"),
        (json!({"title": "A", "comments": {"": "a".repeat(501)}}), 413, "study_too_large"),
        (json!({"title": "A", "lines": ["4444444"]}), 400, "bad_moves"),
        (json!({"title": "A", "comments": {"4": "a"}}), 400, "bad_request"),
    ] {
        ana.post("/api/studies", content).await.assert_refused(status, code);
    }
    for _ in 0..100 {
        ana.post("/api/studies", json!({"title": "A"})).await.ok();
    }
    ana.post("/api/studies", json!({"title": "A"})).await.assert_refused(409, "too_many_studies");
}

#[tokio::test]
async fn a_study_does_not_cross_a_classs_fence() {
    let server = Server::start();
    let class = Class::of(server.address, &["Ana"]).await;
    let (pupil, eva) = (&class.pupils[0].guest, Guest::named(server.address, "Eva").await);
    let study_by = async |author: &Guest| {
        let saved = author.post("/api/studies", json!({"title": "A"})).await.ok();
        format!("/api/studies/{}", text(&saved["id"]))
    };
    let pupils = study_by(pupil).await;
    class.teacher.get(&pupils).await.ok();
    pupil.get(&study_by(&class.teacher).await).await.ok();
    eva.get(&pupils).await.assert_refused(403, "class_only");
    Guest::stranger(server.address).get(&pupils).await.assert_refused(403, "class_only");
    pupil.get(&study_by(&eva).await).await.assert_refused(403, "class_only");
}

#[tokio::test]
async fn an_embed_does_not_judge_a_pupils_homework_until_it_is_solved() {
    let server = Server::start();
    let class = Class::of(server.address, &["Ana", "Eva"]).await;
    let [ana, eva] = [0, 1].map(|nth| &class.pupils[nth].guest);
    let (id, line, _) = class.puzzle().await;
    let verdict = format!("/embed/puzzles/{id}/verdict?line={line}");
    ana.get(&verdict).await.ok();
    class.post("/assignments", json!({"title": "T", "puzzles": [id]})).await.ok();
    ana.get(&verdict).await.assert_refused(403, "class_only");
    ana.post(&format!("/api/puzzles/{id}/attempt"), json!({"line": line})).await.ok();
    eva.get(&verdict).await.assert_refused(403, "class_only");
    for free in [ana, &class.teacher, &Guest::stranger(server.address)] {
        assert_eq!(free.get(&verdict).await.ok()["status"], "solved");
    }
}

#[tokio::test]
async fn the_owner_deletes_a_study() {
    let server = Server::start();
    let ana = Guest::named(server.address, "Ana").await;
    let owner = Owner::of(&server);
    for typed in ["ID", " https://example.org/games/studies/ID?moves=44"] {
        let saved = ana.post("/api/studies", json!({"title": "A"})).await.ok();
        let (id, link) = (text(&saved["id"]), typed.replace("ID", text(&saved["id"])));
        owner.run(&["delete-study", &link]);
        ana.get(&format!("/api/studies/{id}")).await.assert_refused(404, "no_such_study");
        assert!(!owner.try_to(&["delete-study", &link]).unwrap().status.success());
    }
}
