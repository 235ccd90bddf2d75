//! What differs between two editions of a list. Most of a list stays the same from one to the next,
//! so a follower who asks for it is sent only the difference.

use cuatro_protocol::{
    api::{LiveRoom, LiveRooms},
    lobby::{LiveChanges, LiveProgress, OpenSeek, SeekChanges, Seeks},
};

/// The seeks that stay are those that begin the new list in their old order. So one that has changed,
/// or that an unblock puts in the middle, is sent with all that follow it.
pub fn in_seeks(before: &Seeks, after: &Seeks) -> SeekChanges {
    let mut added = after.seeks.iter().peekable();
    let is_gone = |seek: &&OpenSeek| added.next_if_eq(seek).is_none();
    let gone = before.seeks.iter().filter(is_gone).map(|seek| seek.id.clone()).collect();
    SeekChanges { gone, added: added.cloned().collect(), online: after.online }
}

pub fn in_live(before: &LiveRooms, after: &LiveRooms) -> LiveChanges {
    let order = |list: &LiveRooms| Vec::from_iter(list.rooms.iter().map(|room| room.code));
    let mut changes = LiveChanges {
        order: Some(order(after)).filter(|it| *it != order(before)),
        next: after.next.clone(),
        ..Default::default()
    };
    for room in after.rooms.iter().filter(|room| !before.rooms.contains(room)) {
        let (code, moves, spectators) = (room.code, room.moves.clone(), room.spectators);
        let known = before.rooms.iter().find(|it| it.code == code);
        let played_on = |it: &LiveRoom| LiveRoom { moves: moves.clone(), spectators, ..it.clone() };
        if known.map(played_on).as_ref() == Some(room) {
            changes.progress.push(LiveProgress { code, moves, spectators });
        } else {
            changes.rooms.push(room.clone());
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::SmallRng, seq::SliceRandom};

    use super::*;
    use crate::base::ids::random_code;

    fn seeks(ids: &str) -> Seeks {
        let seek = |id: char| OpenSeek { id: id.into(), ..Default::default() };
        Seeks { seeks: ids.chars().map(seek).collect(), online: ids.len() as u32 }
    }

    #[test]
    fn a_seek_that_stays_is_not_sent_again() {
        let changes = in_seeks(&seeks("abcd"), &seeks("bde"));
        assert_eq!(changes.gone, ["a", "c"]);
        assert_eq!(changes.added, seeks("e").seeks);
    }

    #[test]
    fn changes_lead_from_any_list_to_any_other() {
        let (mut rng, codes) = (SmallRng::seed_from_u64(1), [(); 5].map(|()| random_code()));
        let (mut waiting, mut live) = (Seeks::default(), LiveRooms::default());
        for _ in 0..500 {
            let mut chosen: Vec<_> = codes.iter().filter(|_| rng.random_bool(0.8)).collect();
            if rng.random_bool(0.3) {
                chosen.shuffle(&mut rng);
            }
            let (mut next_waiting, mut next_live) = (seeks(""), LiveRooms::default());
            next_waiting.online = rng.random_range(0..3);
            next_live.next = rng.random_bool(0.5).then(|| "more".to_owned());
            for &code in chosen {
                let [given, spectators, moves] = [(); 3].map(|()| u8::from(rng.random_bool(0.2)));
                let (moves, spectators) = ("4".repeat(moves.into()), spectators.into());
                let (id, name) = (code.to_string(), moves.clone());
                next_waiting.seeks.push(OpenSeek { id, name, ..Default::default() });
                next_live.rooms.push(LiveRoom {
                    code,
                    given,
                    moves,
                    spectators,
                    ..Default::default()
                });
            }
            waiting.apply(&in_seeks(&waiting, &next_waiting));
            live.apply(&in_live(&live, &next_live));
            assert_eq!((&waiting, &live), (&next_waiting, &next_live));
        }
    }
}
