//! The connections of one room. Telling them never waits: one that has fallen behind is dropped,
//! and comes back to a fresh `state`.

use std::ops::Range;

use cuatro_protocol::{
    Seat,
    room::{Presence, ServerMessage},
};

use crate::{
    actor::MemberId,
    base::ids::{DeviceId, PlayerId},
    net::socket::{Frame, Outbox},
    players::People,
    rooms::{
        requests::Visitor,
        rules::{Author, Room, Viewpoint},
    },
};

/// The ids of all members.
pub const EVERYONE: Range<MemberId> = 0..MemberId::MAX;

pub struct Member {
    pub id: MemberId,
    pub player: Option<(PlayerId, DeviceId)>,
    pub from: Viewpoint,
    outbox: Outbox,
    /// The edition of `presence` that it was last sent.
    presence: u32,
    /// What it was last sent, while its rival's presence is hidden from it.
    without_rival: Option<Presence>,
}

impl Member {
    pub fn author(&self) -> Author {
        Author::Visitor {
            player: self.player.map(|(player, _)| player),
            watch_only: self.from.watch_only,
        }
    }

    pub fn is_spectator(&self) -> bool {
        self.from.seats == [false; 2]
    }

    /// Gives whether it is keeping up. Spectators can be a crowd, so their own tasks write.
    fn take(&self, frame: Frame) -> bool {
        let send = if self.is_spectator() { Outbox::queue } else { Outbox::write_or_queue };
        send(&self.outbox, frame).is_ok()
    }

    fn sit_in(&mut self, room: &Room, people: &People) {
        let player = self.player.map(|(player, _)| player);
        self.from.seats = room.seats_of(player);
        self.from.player = player
            .filter(|&player| room.distinguishes(player) || people.shows_more_names_to(player));
    }
}

#[derive(Default)]
pub struct Audience {
    /// In order of id.
    members: Vec<Member>,
    next_id: MemberId,
    seated: [bool; 2],
    /// The seats whose last connection was seen to close.
    left: [bool; 2],
    spectators: u32,
}

impl Audience {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn spectators(&self) -> u32 {
        self.spectators
    }

    /// The machine needs no connection.
    pub fn online(&self, room: &Room) -> [bool; 2] {
        Seat::BOTH.map(Seat::index).map(|seat| {
            self.seated[seat] || room.seats()[seat].is_some_and(|sitter| sitter.machine().is_some())
        })
    }

    pub fn left(&self) -> [bool; 2] {
        self.left
    }

    /// These seats have no connection, but not because their players left.
    pub fn forget_leaving(&mut self, seats: [bool; 2]) {
        self.left = [0, 1].map(|seat| self.left[seat] && !seats[seat]);
    }

    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.get(self.position(id)?)
    }

    fn position(&self, id: MemberId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// The id of the member who comes `count` places after `id`, if there are that many.
    pub fn id_after(&self, id: MemberId, count: usize) -> Option<MemberId> {
        Some(self.members.get(self.count_before(id) + count)?.id)
    }

    fn count_before(&self, id: MemberId) -> usize {
        self.members.partition_point(|member| member.id < id)
    }

    pub fn add(
        &mut self,
        visitor: Visitor,
        outbox: Outbox,
        room: &Room,
        people: &People,
    ) -> MemberId {
        self.next_id += 1;
        let from = Viewpoint {
            seats: [false; 2],
            player: None,
            watch_only: visitor.code != room.code,
            site: visitor.site,
        };
        let mut member = Member {
            id: self.next_id,
            player: visitor.player,
            from,
            outbox,
            presence: 0,
            without_rival: None,
        };
        member.sit_in(room, people);
        self.members.push(member);
        self.recount();
        self.next_id
    }

    pub fn remove(&mut self, id: MemberId) {
        if let Some(position) = self.position(id) {
            self.members.remove(position);
            self.recount();
        }
    }

    /// Makes strangers of a player's spectating connections whose tokens are `revoked`.
    pub fn forget_revoked(&mut self, player: PlayerId, revoked: impl Fn(DeviceId) -> bool) {
        for member in self.members.iter_mut().filter(|member| member.is_spectator()) {
            if member
                .player
                .take_if(|&mut (who, device)| who == player && revoked(device))
                .is_some()
            {
                member.from.player = None;
            }
        }
    }

    /// After the seats have changed hands.
    pub fn reseat(&mut self, room: &Room, people: &People) {
        self.members.iter_mut().for_each(|member| member.sit_in(room, people));
        self.recount();
    }

    fn recount(&mut self) {
        let was_seated = std::mem::take(&mut self.seated);
        self.spectators = 0;
        for member in &self.members {
            self.seated[0] |= member.from.seats[0];
            self.seated[1] |= member.from.seats[1];
            self.spectators += u32::from(member.is_spectator());
        }
        self.left = [0, 1].map(|seat| !self.seated[seat] && (was_seated[seat] || self.left[seat]));
    }

    pub fn tell(&mut self, id: MemberId, message: &ServerMessage) {
        self.send(id, Frame::of(message));
    }

    pub fn send(&mut self, id: MemberId, frame: Frame) {
        if self.member(id).is_some_and(|member| !member.take(frame)) {
            self.remove(id);
        }
    }

    pub fn send_to_players(&mut self, frame: &Frame) {
        self.deliver(EVERYONE, |member| (!member.is_spectator()).then(|| frame.clone()));
    }

    /// One serialisation, shared by all who are `meant`.
    pub fn tell_all(&mut self, message: &ServerMessage, meant: impl Fn(&Member) -> bool) {
        self.tell_among(EVERYONE, message, meant);
    }

    /// The same, but it looks only at the members whose ids are `among` these.
    pub fn tell_among(
        &mut self,
        among: Range<MemberId>,
        message: &ServerMessage,
        meant: impl Fn(&Member) -> bool,
    ) {
        let frame = Frame::of(message);
        self.deliver(among, |member| meant(member).then(|| frame.clone()));
    }

    /// One serialisation for each point of view.
    pub fn show_all(&mut self, state: impl Fn(&Viewpoint) -> ServerMessage) {
        /// Clients choose their `Host`, so there could be as many points of view as members.
        const REMEMBERED: usize = 16;
        let mut made: Vec<(Viewpoint, Frame)> = Vec::new();
        self.deliver(EVERYONE, |member| {
            if let Some((_, frame)) = made.iter().find(|(from, _)| *from == member.from) {
                return Some(frame.clone());
            }
            let frame = Frame::of(&state(&member.from));
            if made.len() < REMEMBERED {
                made.push((member.from.clone(), frame.clone()));
            }
            Some(frame)
        });
    }

    /// Sends this edition of `presence` to those who are `meant` and have not had it. A seat in
    /// `hides_rival` is told that the other is away, and hears nothing when the other comes or goes.
    pub fn tell_presence(
        &mut self,
        presence: Presence,
        edition: u32,
        hides_rival: [bool; 2],
        among: Range<MemberId>,
        meant: impl Fn(&Member) -> bool,
    ) {
        let frame = Frame::of(&ServerMessage::Presence(presence));
        self.deliver(among, |member| {
            if member.presence == edition || !meant(member) {
                return None;
            }
            member.presence = edition;
            let seats = member.from.seats;
            let is_hidden = seats[0] && hides_rival[0] || seats[1] && hides_rival[1];
            let own = is_hidden.then_some(Presence { online: seats, left: [false; 2], ..presence });
            match (own, std::mem::replace(&mut member.without_rival, own)) {
                (None, _) => Some(frame.clone()),
                (Some(own), sent) => {
                    (sent != Some(own)).then(|| Frame::of(&ServerMessage::Presence(own)))
                }
            }
        });
    }

    /// Closes the sockets that are `meant`.
    pub fn dismiss(&mut self, close: u16, meant: impl Fn(&Member) -> bool) {
        for member in self.members.extract_if(.., |member| meant(member)) {
            let _ = member.outbox.queue(Frame::Close(close));
        }
        self.recount();
    }

    fn deliver(
        &mut self,
        among: Range<MemberId>,
        mut frame_for: impl FnMut(&mut Member) -> Option<Frame>,
    ) {
        let places = self.count_before(among.start)..self.count_before(among.end);
        let is_behind = |member: &mut Member| frame_for(member).is_some_and(|it| !member.take(it));
        if self.members.extract_if(places, is_behind).count() > 0 {
            self.recount();
        }
    }
}

#[cfg(test)]
impl Audience {
    /// Their ids count from 1.
    pub fn of_spectators(outboxes: Vec<Outbox>) -> Self {
        let site = crate::net::address::Site { root: "".into(), reachable: false };
        let from = Viewpoint { seats: [false; 2], player: None, watch_only: true, site };
        let member = |(outbox, id)| Member {
            id,
            player: None,
            from: from.clone(),
            outbox,
            presence: 0,
            without_rival: None,
        };
        let mut audience = Self {
            members: outboxes.into_iter().zip(1..).map(member).collect(),
            ..Self::default()
        };
        audience.recount();
        audience
    }
}
