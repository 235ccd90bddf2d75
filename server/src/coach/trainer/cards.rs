//! The positions that a player has met in the trainer, and when each comes back.

use std::collections::HashMap;

use cuatro_engine::{Position, internal::coach::trainer};
use cuatro_protocol::training::TrainerCard;

use crate::{
    base::{
        board::Moves,
        ids::PlayerId,
        time::{DAY, Millis},
    },
    coach::keep,
    store::{Db, StoreResult, sql},
};

/// How long a position waits to come back: after a slip, and then after each right answer that was due. After the last
/// wait, it is learnt.
const WAITS: [Millis; 6] = [10 * 60 * 1000, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];
/// A position that slipped counts as known after this many right answers on due dates.
const KNOWN_STEP: u32 = 2;
/// A player's new positions are not recorded beyond this many.
const MAX_CARDS: u32 = 20_000;

type Row = (String, u32, u32, Option<Millis>);

fn card((moves, met, step, due_ms): Row) -> TrainerCard {
    TrainerCard { moves, met, step, due_ms }
}

pub fn key(position: Position) -> i64 {
    trainer::key(position).cast_signed()
}

pub fn is_known(card: &TrainerCard) -> bool {
    card.due_ms.is_none() || card.step >= KNOWN_STEP
}

/// The next step and due date. Being right early, as when trying again at once, changes neither.
fn schedule(card: &TrainerCard, right: bool, now: Millis) -> (u32, Option<Millis>) {
    let step = match card.due_ms {
        _ if !right => 0,
        Some(due) if due <= now => card.step + 1,
        _ => return (card.step, card.due_ms),
    };
    (step, WAITS.get(step as usize).map(|wait| now + wait))
}

pub async fn all(db: &Db, player: PlayerId) -> StoreResult<Vec<TrainerCard>> {
    let text = "SELECT moves, met, step, due_ms FROM trainer_cards WHERE player = $1";
    Ok(db.all(sql!(text, player)).await?.into_iter().map(card).collect())
}

/// How often the player has moved in each of these positions, by key.
pub async fn met(db: &Db, player: PlayerId, keys: Vec<i64>) -> StoreResult<HashMap<i64, u32>> {
    let text = "SELECT position_key, met FROM trainer_cards
                WHERE player = $1 AND position_key IN ($list)";
    let rows: Vec<(i64, u32)> = db.all(sql!(text, player).with_list(keys)).await?;
    Ok(rows.into_iter().collect())
}

/// Records a move in a position, and gives when that position comes back.
pub async fn record(
    db: &Db,
    player: PlayerId,
    moves: &Moves,
    right: bool,
    now: Millis,
) -> StoreResult<Option<Millis>> {
    let key = key(moves.position());
    let read = "SELECT moves, met, step, due_ms FROM trainer_cards
                WHERE player = $1 AND position_key = $2";
    let before = db.one(sql!(read, player, key)).await?.map(card);
    let room = if before.is_some() { u32::MAX } else { MAX_CARDS };
    let (step, due_ms) = schedule(&before.unwrap_or_default(), right, now);
    let write = "
        INSERT INTO trainer_cards AS had (player, position_key, moves, met, step, due_ms)
        SELECT id, $2, $3, 1, $4, $5 FROM players
        WHERE id = $1 AND (SELECT count(*) FROM trainer_cards WHERE player = $1) < $6
        ON CONFLICT (player, position_key) DO UPDATE SET
            met = had.met + 1, step = excluded.step, due_ms = excluded.due_ms";
    let write = sql!(write, player, key, moves.as_str(), step, due_ms, room).required();
    let stored = db.write_all(vec![write, keep(player)]).await?;
    Ok(due_ms.filter(|_| stored))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_comes_back_ever_later_until_it_is_learnt() {
        let (mut card, mut now, mut waits) = (TrainerCard::default(), 0, Vec::new());
        assert_eq!(schedule(&card, true, now), (0, None));
        (card.step, card.due_ms) = schedule(&card, false, now);
        while let Some(due) = card.due_ms {
            assert_eq!(schedule(&card, true, due - 1), (card.step, Some(due)));
            assert_eq!(schedule(&card, false, due), (0, Some(due + WAITS[0])));
            assert_eq!(is_known(&card), waits.len() >= 2);
            waits.push(due - now);
            now = due;
            (card.step, card.due_ms) = schedule(&card, true, now);
        }
        assert_eq!(waits, WAITS);
    }
}
