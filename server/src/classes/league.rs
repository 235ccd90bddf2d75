//! A class's tournaments, and the league that they add up to.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use axum::Json;
use cuatro_protocol::{
    Code, ErrorCode,
    classes::{League, LeagueRow},
    tournament::{GameOutcome, Points, TournamentSummary},
};
use futures::future::BoxFuture;

use super::{Classes, Id, access, access::Member, progress::Period, queries};
use crate::{
    base::ids::PlayerId,
    net::{Answer, extract::QueryString},
    store::{self, Db, Sql, StoreResult, sql},
    tournaments::{ClassRules, row_id},
};

pub fn register(classes: &Arc<Classes>) {
    classes.tournaments.set_class_rules(Arc::<Classes>::clone(classes));
}

impl ClassRules for Classes {
    fn assign<'a>(
        &'a self,
        code: Code,
        class: &'a str,
        host: PlayerId,
    ) -> BoxFuture<'a, Result<Sql, ErrorCode>> {
        Box::pin(async move {
            let class = Id::parse(class).ok_or(ErrorCode::NoSuchClass)?;
            if !access::teaches(self, class, host).await? {
                return Err(ErrorCode::ClassOnly);
            }
            let text = "INSERT INTO class_tournaments (tournament, class) VALUES ($1, $2)";
            Ok(sql!(text, row_id(code), class))
        })
    }

    fn announce(&self, code: Code) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            if let Ok(Some(class)) = class_of(&self.db, code).await {
                self.tell_pupils(class).await;
            }
        })
    }

    fn teachers(&self, code: Code) -> BoxFuture<'_, StoreResult<Option<Vec<PlayerId>>>> {
        Box::pin(async move {
            let Some(class) = class_of(&self.db, code).await? else { return Ok(None) };
            queries::teachers(&self.db, class).await.map(Some)
        })
    }

    fn is_member(
        &self,
        code: Code,
        player: PlayerId,
    ) -> BoxFuture<'_, Result<Option<bool>, ErrorCode>> {
        Box::pin(async move {
            let Some(class) = class_of(&self.db, code).await? else { return Ok(None) };
            match access::teaches(self, class, player).await {
                Ok(_) => Ok(Some(true)),
                Err(ErrorCode::NoSuchClass) => Ok(Some(false)),
                Err(error) => Err(error),
            }
        })
    }
}

async fn class_of(db: &Db, code: Code) -> StoreResult<Option<Id>> {
    let text = "SELECT class FROM class_tournaments WHERE tournament = $1";
    Ok(db.one(sql!(text, row_id(code))).await?.map(Id))
}

/// Oldest first.
pub async fn tournaments(db: &Db, class: Id) -> StoreResult<Vec<TournamentSummary>> {
    let text = "SELECT summary FROM class_tournaments JOIN tournaments ON id = tournament
                WHERE class = $1 ORDER BY created_ms, id";
    Ok(db.all(sql!(text, class)).await?.into_iter().map(|store::Json(summary)| summary).collect())
}

/// Each seat's half points in the class's corrected games, by game. None if it counts for nobody.
pub async fn corrections(
    classes: &Classes,
    class: Id,
) -> StoreResult<HashMap<String, Option<[u8; 2]>>> {
    let mut corrections = HashMap::new();
    for tournament in tournaments(&classes.db, class).await? {
        for (game, outcome) in classes.tournaments.corrected_games(tournament.code).await? {
            let half_points = match outcome {
                GameOutcome::FirstWon | GameOutcome::SecondAbsent => Some([2, 0]),
                GameOutcome::SecondWon | GameOutcome::FirstAbsent => Some([0, 2]),
                GameOutcome::Draw => Some([1, 1]),
                GameOutcome::BothAbsent => Some([0, 0]),
                _ => None,
            };
            corrections.insert(game, half_points);
        }
    }
    Ok(corrections)
}

pub async fn read(
    member: Member,
    QueryString(period): QueryString<Period>,
) -> Answer<Json<League>> {
    Ok(Json(league(&member, period).await?))
}

/// The league is added up from the tournaments each time, so a corrected result corrects it too.
pub async fn league(member: &Member, period: Period) -> Answer<League> {
    let period = period.range()?;
    let mut tournaments = tournaments(&member.classes.db, member.class).await?;
    tournaments.retain(|tournament| period.contains(&tournament.created_ms));
    let mut scores = Vec::new();
    for tournament in &tournaments {
        scores.push(member.classes.tournaments.points(tournament.code).await?);
    }
    let rows = member.roster().await?.into_iter().map(|(pupil, name)| {
        let by_tournament: Vec<_> = scores.iter().map(|it| it.get(&pupil).copied()).collect();
        let total: f64 = by_tournament.iter().flatten().map(|points| points.get()).sum();
        let points = Points::from_quarters((total * 4.0) as u32);
        LeagueRow { pupil: pupil.to_string(), name, rank: 0, points, by_tournament }
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|row| Reverse(row.points));
    let totals: Vec<_> = rows.iter().map(|row| row.points).collect();
    for row in &mut rows {
        row.rank = 1 + totals.partition_point(|&total| total > row.points) as u32;
    }
    Ok(League { tournaments, rows })
}
