//! What each viewer sees of a tournament: a part that many share, and a part of their own.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, OnceLock},
};

use cuatro_protocol::tournament::{self as wire, Standing, You};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    aliases::Onlooker,
    requests::Viewer,
    rules::{EntrantId, Moment, Page, Table, Tournament},
};
use crate::{
    base::{ids::PlayerId, time::Millis},
    net::socket::Frame,
    players::People,
};

/// A shared view holds countdowns and who is present, so it is made again after this long.
const SHARED_FOR: Millis = 100;

/// What views are made from, worked out once for each change.
pub struct Views {
    table: Table,
    places: HashMap<PlayerId, EntrantId>,
    former_holders: HashSet<PlayerId>,
    /// The views that viewers share. Someone who is shown more names than a visitor has an entry of their own.
    shared: HashMap<(Page, Option<PlayerId>), Arc<Shared>>,
    pub people: People,
}

/// The part that is the same for everyone who looks at one page of the standings.
pub struct Shared {
    pub view: wire::Tournament,
    made_at: Millis,
    /// The view as JSON, without the fields of [`Own`].
    json: OnceLock<String>,
}

/// The fields of [`wire::Tournament`] that depend on who looks.
#[derive(Serialize)]
pub struct Own {
    url: String,
    reachable: bool,
    pub you: Option<You>,
    pub passed_on: bool,
    pub host: bool,
}

/// All that one follower sees at one moment.
pub struct Sight {
    pub shared: Arc<Shared>,
    pub own: Own,
}

impl Sight {
    /// The whole tournament, without serialising the standings again for each follower.
    pub fn frame(&self) -> Frame {
        let own = json!(self.own);
        let shared = self.shared.json.get_or_init(|| {
            let mut view = json!(self.shared.view);
            if let Value::Object(fields) = &mut view {
                fields.retain(|name, _| own.get(name).is_none());
                fields.insert("type".to_owned(), "tournament".into());
            }
            view.to_string()
        });
        let own = own.to_string();
        let mut text = [&own[..own.len() - 1], ",", &shared[1..]].concat();
        let own_line = |line| Some((line, self.own_id_on(line)?));
        if let Some((line, id)) = self.shared.view.standings.iter().find_map(own_line) {
            text = text.replacen(&format!(r#""id":"{}""#, line.id), &format!(r#""id":"{id}""#), 1);
        }
        Frame::Text(text.into())
    }

    /// An entrant's own line has their own id, so that a program can find it.
    pub fn own_id_on(&self, line: &Standing) -> Option<&str> {
        let own = &self.own.you.as_ref()?.standing;
        (own.entrant == line.entrant).then_some(own.id.as_str())
    }
}

impl Views {
    pub fn of(tournament: &Tournament, people: People) -> Self {
        Self {
            table: tournament.table(),
            places: tournament.places().collect(),
            former_holders: tournament.former_holders().collect(),
            shared: HashMap::new(),
            people,
        }
    }

    pub fn entrants(&self) -> usize {
        self.places.len()
    }

    pub fn has_entered(&self, player: PlayerId) -> bool {
        self.places.contains_key(&player)
    }

    pub fn onlooker<'a>(
        &'a self,
        tournament: &'a Tournament,
        viewer: Option<PlayerId>,
    ) -> Onlooker<'a> {
        Onlooker { tournament, people: &self.people, viewer }
    }

    pub fn you(&self, tournament: &Tournament, viewer: &Viewer, moment: &Moment) -> Option<You> {
        let mut you = tournament.you(&self.table, *self.places.get(&viewer.player?)?, moment);
        self.onlooker(tournament, viewer.player).show_standing(&mut you.standing);
        Some(you)
    }

    fn own(&self, tournament: &Tournament, viewer: &Viewer, you: Option<You>) -> Own {
        let held_a_place = viewer.player.is_some_and(|it| self.former_holders.contains(&it));
        Own {
            url: viewer.site.tournament(tournament.code),
            reachable: viewer.site.reachable,
            passed_on: you.is_none() && held_a_place,
            you,
            host: viewer
                .teaches
                .unwrap_or(viewer.player.is_some() && viewer.player == tournament.host),
        }
    }

    pub fn whole(
        &self,
        tournament: &Tournament,
        viewer: &Viewer,
        moment: &Moment,
    ) -> wire::Tournament {
        let you = self.you(tournament, viewer, moment);
        let Own { url, reachable, you, passed_on, host } = self.own(tournament, viewer, you);
        let mut shared = tournament.view(&self.table, viewer.page, moment);
        self.onlooker(tournament, viewer.player).show_tournament(&mut shared);
        wire::Tournament { url, reachable, you, passed_on, host, ..shared }
    }

    pub fn sight(
        &mut self,
        tournament: &Tournament,
        viewer: &Viewer,
        you: Option<You>,
        moment: &Moment,
    ) -> Sight {
        self.shared.retain(|_, shared| moment.now - shared.made_at < SHARED_FOR);
        let people = &self.people;
        let insider = viewer.player.filter(|&player| people.shows_more_names_to(player));
        let shared = self.shared.entry((viewer.page, insider)).or_insert_with(|| {
            let mut view = tournament.view(&self.table, viewer.page, moment);
            Onlooker { tournament, people, viewer: insider }.show_tournament(&mut view);
            Arc::new(Shared { view, made_at: moment.now, json: OnceLock::new() })
        });
        Sight { shared: Arc::clone(shared), own: self.own(tournament, viewer, you) }
    }
}
