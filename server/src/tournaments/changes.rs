//! What differs between two messages to one follower. A result changes two lines of the standings,
//! so sending only those spares a class's Wi-Fi.

use std::collections::HashMap;

use cuatro_protocol::tournament::{self as wire, Standing, TournamentChanges, TournamentStatus};

use super::views::Sight;

/// None if more has changed than [`TournamentChanges`] can say.
pub fn between(before: &Sight, after: &Sight) -> Option<TournamentChanges> {
    let (old, new) = (&before.shared.view, &after.shared.view);
    let role = |it: &Sight| (it.own.you.is_some(), it.own.passed_on, it.own.host);
    // A finished tournament may have shared ranks, which an order cannot give.
    let is_finished = new.status == TournamentStatus::Finished;
    if is_finished || role(before) != role(after) || outline(old) != outline(new) {
        return None;
    }
    let lines: HashMap<_, _> = old.standings.iter().map(|line| (line.entrant, line)).collect();
    let has_changed = |line: &&Standing| match lines.get(&line.entrant) {
        Some(&known) if known.rank == line.rank => known != *line,
        Some(&known) => Standing { rank: line.rank, ..known.clone() } != **line,
        None => true,
    };
    let as_seen = |line: &Standing| Standing {
        id: after.own_id_on(line).unwrap_or(&line.id).to_owned(),
        ..line.clone()
    };
    let order = |it: &wire::Tournament| it.standings.iter().map(|line| line.entrant).collect();
    let board_order = |it: &wire::Tournament| it.boards.iter().map(|game| game.number).collect();
    let if_changed =
        |list: fn(&wire::Tournament) -> Vec<u32>| Some(list(new)).filter(|it| *it != list(old));
    Some(TournamentChanges {
        seq: new.seq,
        next_in_ms: new.next_in_ms,
        ends_in_ms: new.ends_in_ms,
        entrants: new.entrants,
        playing: new.playing,
        standings: new.standings.iter().filter(has_changed).map(as_seen).collect(),
        order: if_changed(order),
        boards: new.boards.iter().filter(|game| !old.boards.contains(game)).cloned().collect(),
        board_order: if_changed(board_order),
        you: after.own.you.clone().filter(|_| after.own.you != before.own.you),
    })
}

/// The part that only a whole message can change. Naming every field makes a new one a compile
/// error here, so it cannot be forgotten.
fn outline(view: &wire::Tournament) -> impl PartialEq {
    let wire::Tournament {
        code: _,
        url: _,
        reachable: _,
        you: _,
        passed_on: _,
        host: _,
        seq: _,
        next_in_ms: _,
        ends_in_ms: _,
        entrants: _,
        playing: _,
        boards: _,
        standings,
        name,
        title_id,
        status,
        finishing,
        ending,
        winner,
        settings,
        round,
        rounds,
        can_enter,
        next,
        bracket,
    } = view;
    let first_rank = standings.first().map(|line| line.rank);
    let course = (status, finishing, ending, winner, round, rounds);
    (name, title_id, settings, course, can_enter, first_rank, next, bracket)
}
