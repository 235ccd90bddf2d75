//! The sockets that follow a tournament. What concerns a follower's own place reaches them at once,
//! and the rest at a pace that slows as the crowd grows.

use std::collections::{BTreeMap, HashMap};

use cuatro_protocol::{
    Code,
    tournament::{self as wire, EntrantState, Waiting, You},
};
use serde_json::{Value, json};

use super::{
    requests::Viewer,
    rules::{EntrantId, Moment, Page, Table, Tournament},
};
use crate::{
    actor::MemberId,
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    net::socket::{Frame, Outbox},
};

/// Between two tellings of everyone: this, or a millisecond for each follower if that is more.
const SHORTEST_GAP: Millis = 100;

/// What views are made from, worked out once for each change.
pub struct Views {
    table: Table,
    places: HashMap<PlayerId, EntrantId>,
    /// For each page, the JSON fields that are the same for everyone, and when they were written.
    shared: HashMap<Page, (String, Millis)>,
}

impl Views {
    pub fn of(tournament: &Tournament) -> Self {
        Self {
            table: tournament.table(),
            places: tournament.places().collect(),
            shared: HashMap::new(),
        }
    }

    pub fn entrants(&self) -> usize {
        self.places.len()
    }

    pub fn has_entered(&self, player: PlayerId) -> bool {
        self.places.contains_key(&player)
    }

    fn you(&self, tournament: &Tournament, viewer: &Viewer, moment: &Moment) -> Option<You> {
        Some(tournament.you(&self.table, *self.places.get(&viewer.player?)?, moment))
    }

    pub fn whole(
        &self,
        tournament: &Tournament,
        viewer: &Viewer,
        moment: &Moment,
    ) -> wire::Tournament {
        let mut view = tournament.view(&self.table, viewer.page, moment);
        (view.url, view.reachable) =
            (viewer.site.tournament(tournament.code), viewer.site.reachable);
        (view.you, view.host) = (self.you(tournament, viewer, moment), is_host(tournament, viewer));
        view
    }

    /// As [`Self::whole`], without serialising the standings again for each follower.
    fn frame(
        &mut self,
        tournament: &Tournament,
        viewer: &Viewer,
        you: Option<&You>,
        moment: &Moment,
    ) -> Frame {
        let own = json!({
            "type": "tournament",
            "url": viewer.site.tournament(tournament.code),
            "reachable": viewer.site.reachable,
            "you": you,
            "host": is_host(tournament, viewer),
        });
        // They hold countdowns, and who is present.
        self.shared.retain(|_, (_, written)| moment.now.abs_diff(*written) < SHORTEST_GAP);
        let (shared, _) = self.shared.entry(viewer.page).or_insert_with(|| {
            let mut view = json!(tournament.view(&self.table, viewer.page, moment));
            if let Value::Object(fields) = &mut view {
                fields.retain(|name, _| own.get(name).is_none());
            }
            (view.to_string(), moment.now)
        });
        let own = own.to_string();
        Frame::Text([&own[..own.len() - 1], ",", &shared[1..]].concat().into())
    }
}

fn is_host(tournament: &Tournament, viewer: &Viewer) -> bool {
    viewer.player.is_some() && viewer.player == tournament.host
}

/// The part of `you` that cannot wait.
type Place = Option<(Option<Code>, Option<Waiting>, EntrantState)>;

struct Follower {
    viewer: Viewer,
    /// None once it has been sent away. It still counts until its socket says that it has left.
    outbox: Option<Outbox>,
    /// None until it has been told anything.
    told: Option<Place>,
}

#[derive(Default)]
pub struct Followers {
    members: BTreeMap<MemberId, Follower>,
    last_id: MemberId,
    newcomers: Vec<MemberId>,
    /// Something has changed since places were last compared.
    is_unchecked: bool,
    /// Something has changed since everyone was last told.
    is_behind: bool,
    told_all: Millis,
}

impl Follower {
    fn send(&mut self, frame: Frame) {
        self.outbox.take_if(|outbox| outbox.queue(frame).is_err());
    }

    fn tell(
        &mut self,
        tournament: &Tournament,
        views: &mut Views,
        moment: &Moment,
        in_any_case: bool,
    ) {
        let you = views.you(tournament, &self.viewer, moment);
        let place = you.as_ref().map(|you| (you.room, you.waiting, you.standing.state));
        if self.told.replace(place) != Some(place) || in_any_case {
            self.send(views.frame(tournament, &self.viewer, you.as_ref(), moment));
        }
    }
}

impl Followers {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn add(&mut self, viewer: Viewer, outbox: Outbox) -> MemberId {
        self.last_id += 1;
        self.members.insert(self.last_id, Follower { viewer, outbox: Some(outbox), told: None });
        self.newcomers.push(self.last_id);
        self.last_id
    }

    /// Gives its player.
    pub fn remove(&mut self, member: MemberId) -> Option<PlayerId> {
        self.members.remove(&member)?.viewer.player
    }

    pub fn send(&mut self, member: MemberId, frame: Frame) {
        if let Some(follower) = self.members.get_mut(&member) {
            follower.send(frame);
        }
    }

    pub fn dismiss(&mut self, code: u16, whom: impl Fn(&Viewer) -> bool) {
        for follower in self.members.values_mut().filter(|follower| whom(&follower.viewer)) {
            follower.send(Frame::Close(code));
            follower.outbox = None;
        }
    }

    pub fn note_change(&mut self) {
        (self.is_unchecked, self.is_behind) = (true, true);
    }

    /// Sends what is due, and gives when more will be, by the steady clock.
    pub fn tell(
        &mut self,
        tournament: &Tournament,
        views: &mut Views,
        moment: &Moment,
    ) -> Option<Millis> {
        let (now, due) =
            (time::steady(), self.told_all + SHORTEST_GAP.max(self.members.len() as Millis));
        let everyone = self.is_behind && due <= now;
        if everyone || self.is_unchecked {
            self.members
                .values_mut()
                .for_each(|follower| follower.tell(tournament, views, moment, everyone));
        }
        for newcomer in self.newcomers.drain(..) {
            if let Some(follower) = self.members.get_mut(&newcomer) {
                follower.tell(tournament, views, moment, false);
            }
        }
        self.is_unchecked = false;
        if everyone {
            (self.is_behind, self.told_all) = (false, now);
        }
        self.is_behind.then_some(due)
    }
}
