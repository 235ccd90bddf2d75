//! Rates each finished rated game, once.

mod formula;
pub mod queries;

use std::sync::Arc;

use cuatro_protocol::Seat;

use self::formula::{Meeting, Skill};
use crate::{
    actor::Host,
    base::time::{self, Millis},
    players::{self, Players},
    rooms::{GameFinished, games::GameRecord},
    store::{Db, StoreError, StoreResult},
};

/// How often rating a game is tried. A try fails only if another game of one of the two players was rated meanwhile.
const TRIES: usize = 20;

pub fn counts(game: &GameRecord) -> bool {
    game.rated && !game.is_aborted()
}

pub fn follow_games(db: &Db, host: &Host, players: &Arc<Players>) {
    let (db, channel) = (db.clone(), Arc::clone(&players.channel));
    host.events.subscribe("ratings", move |GameFinished { game, .. }, _| {
        let (db, channel) = (db.clone(), Arc::clone(&channel));
        async move {
            if !counts(&game) {
                return Ok(());
            }
            rate(&db, &game, time::wall()).await?;
            let people: Vec<_> = game.people().into_iter().flatten().collect();
            channel.refresh(Some(&people), players::PROFILE).await
        }
    });
}

/// Reads both ratings, and stores the new ones only if neither has changed since.
pub async fn rate(db: &Db, game: &GameRecord, now: Millis) -> StoreResult<()> {
    let [Some(one), Some(two)] = game.people() else { return Ok(()) };
    // Two writes that lock the same rows must do so in the same order.
    let mut sides = [(one, Seat::One), (two, Seat::Two)];
    sides.sort_by_key(|&(player, _)| player);
    for _ in 0..TRIES {
        let skills = [queries::skill(db, one).await?, queries::skill(db, two).await?];
        if queries::of_game(db, game).await?.iter().any(Option::is_some) {
            return Ok(());
        }
        let mut statements = Vec::new();
        for (player, seat) in sides {
            // Someone who has deleted their data counts as a newcomer, and is not rated.
            let Some(own) = skills[seat.index()] else { continue };
            let rival = skills[seat.other().index()].unwrap_or(Skill::NEW);
            let counted_as = [one, two][seat.other().index()];
            let counted_as = (!rival.is_newcomer()).then_some(counted_as);
            let meeting = Meeting {
                rival,
                won: game.ending.winner.map(|winner| winner == seat),
                earlier: queries::meetings(db, player, counted_as, now).await?,
                now,
            };
            statements.extend(queries::store(
                player,
                [own, own.after(meeting)],
                &game.id,
                counted_as,
            ));
        }
        if statements.is_empty() || db.write_all(statements).await? {
            return Ok(());
        }
    }
    Err(StoreError::Other("a rating kept changing".into()))
}
