//! The sockets that follow a tournament. What concerns a follower's own place reaches them at once,
//! and the rest at a pace that slows as the crowd grows.

use std::collections::BTreeMap;

use cuatro_protocol::{
    Code,
    tournament::{EntrantState, TournamentMessage, Waiting},
};

use super::{
    changes,
    requests::Viewer,
    rules::{Moment, Tournament},
    views::{Sight, Views},
};
use crate::{
    actor::MemberId,
    base::{
        ids::PlayerId,
        time::{self, Millis},
    },
    net::socket::{Frame, Outbox},
};

/// The least time between two updates to all followers. With more than a hundred, it is a millisecond for each.
const SHORTEST_GAP: Millis = 100;

/// The part of `you` that is sent to a follower at once.
type Place = Option<(Option<Code>, Option<Waiting>, EntrantState)>;

struct Follower {
    viewer: Viewer,
    /// None once the follower has been disconnected. It still counts until its socket reports that it has left.
    outbox: Option<Outbox>,
    /// The follower's place as last sent. None until its first message.
    told: Option<Place>,
    /// What the follower's last message showed, if it accepts changes in place of whole messages.
    sight: Option<Sight>,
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
            let sight = views.sight(tournament, &self.viewer, you, moment);
            let changes = self.sight.as_ref().and_then(|before| changes::between(before, &sight));
            self.send(match changes {
                Some(changes) => Frame::of(&TournamentMessage::Changes(Box::new(changes))),
                None => sight.frame(),
            });
            self.sight = self.viewer.takes_changes.then_some(sight);
        }
    }
}

impl Followers {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn add(&mut self, viewer: Viewer, outbox: Outbox) -> MemberId {
        self.last_id += 1;
        self.members.insert(
            self.last_id,
            Follower { viewer, outbox: Some(outbox), told: None, sight: None },
        );
        self.newcomers.push(self.last_id);
        self.last_id
    }

    /// Removes a follower, and gives their player.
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
