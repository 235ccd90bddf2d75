//! Tells the rules of each gap that is no player's fault. What a gap is worth is for them to say.

use cuatro_protocol::{ErrorCode, Seat};

use super::RoomActor;
use crate::{
    actor::MemberId,
    base::time::{self, Millis},
    net::socket::Frame,
    rooms::{
        downtime,
        rules::{Command, Gap, Transition},
    },
};

/// Clients can cause reads at will, so only a slow one stops the clock.
const SLOW_READ: Millis = 250;

impl RoomActor {
    /// For a command that changes nothing stored.
    pub(super) fn retime(&mut self, command: &Command) {
        if let Ok(Transition::Retimed(stopwatch)) = self.room.apply(command, &self.moment()) {
            self.room.unstored_mut().retime(stopwatch);
        }
    }

    pub(super) fn credit(&mut self, gap: Gap) {
        if self.room.clock().is_some() {
            self.retime(&Command::Credit(gap));
        }
    }

    /// Comes before anything else that looks at the clocks.
    pub(super) fn credit_pauses(&mut self) {
        if self.room.clock().is_none() {
            return;
        }
        let pauses = self.context.host.pauses.ended_after(self.credited_until);
        let Some(&(_, latest)) = pauses.last() else { return };
        self.credited_until = latest;
        for (from, to) in pauses {
            self.credit(Gap::Pause { from, to });
        }
        if self.room.turn().is_some() {
            self.show_all();
            self.measure_lag();
        }
    }

    /// Pings the players' sockets. An answer also ends that player's hold.
    pub(super) fn measure_lag(&mut self) {
        if self.room.clock().is_some() {
            self.audience.send_to_players(&Frame::Ping);
        }
    }

    pub(super) fn credit_lag(&mut self, member: MemberId, round_trip: Millis) {
        let seats = self.audience.member(member).map_or([false; 2], |member| member.from.seats);
        for seat in Seat::BOTH.into_iter().filter(|seat| seats[seat.index()]) {
            self.credit(Gap::Lag { seat, round_trip });
        }
    }

    pub(super) fn after_reading(&mut self, asked: Millis) {
        if time::steady() > asked + SLOW_READ && self.room.ticking().is_some() {
            self.credit(Gap::Store { from: asked });
            self.show_all();
        }
    }

    /// The node that passed this member on is gone.
    pub(super) fn strand(&mut self, member: MemberId) {
        let Some(seats) = self.audience.member(member).map(|member| member.from.seats) else {
            return;
        };
        self.audience.remove(member);
        let online = self.audience.online(&self.room);
        let cut_off = [0, 1].map(|seat| seats[seat] && !online[seat]);
        self.audience.forget_leaving(cut_off);
        if cut_off.contains(&true) && self.room.clock().is_some() {
            self.take_attendance();
            self.credit(Gap::CutOff(cut_off));
            self.show_all();
        }
    }

    /// Before a deadline in days takes effect, asks whether the service was down for long.
    pub(super) async fn credit_downtime(&mut self) -> Result<(), ErrorCode> {
        let noted = downtime::note_running(&self.context.db, time::wall()).await;
        let until = noted.inspect_err(|_| self.write_failed())?;
        self.run(&Command::Credit(Gap::Downtime { until }), self.moment()).await.map(drop)
    }
}
