//! The task that owns a tournament. Commands wait in a batch, are applied off the async threads,
//! and share one save.

use std::{mem, sync::Arc};

use cuatro_protocol::{
    ErrorCode, close,
    tournament::{TournamentMessage, TournamentRequest},
};
use tokio::task::spawn_blocking;

use super::{
    aliases,
    attendance::{Attendance, Roll},
    clock::OwnClock,
    followers::Followers,
    queries,
    referee::{EntrantRenamed, RoomsDue, TournamentDeleted},
    requests::{Answer, Request, Viewer},
    rules::{Command, Event, Moment, Page, RoomReport, Tournament},
    views::Views,
};
use crate::{
    actor::{Actor, Durable, Host, Input, MemberId, Reply, Status, events},
    base::{
        errors::refusal,
        ids::PlayerId,
        time::{self, Millis},
    },
    net::socket::{Frame, Outbox, error_frame, parse},
    players::Directory,
    rooms::Rooms,
    store::Db,
};

/// A save rewrites the whole snapshot. So results and changes of presence are gathered into a batch for longer in a
/// larger tournament: a quarter of a second with a thousand entrants.
const ENTRANTS_A_MILLISECOND: usize = 4;

/// While a tournament is waiting on its own clock, it is saved this often. A crash then turns that clock back by no
/// more than this, and a tournament whose server has died is loaded again within this time.
const SAVE_CLOCK_EVERY: Millis = 15_000;

pub struct Context {
    pub db: Db,
    pub host: Arc<Host>,
    pub rooms: Arc<Rooms>,
    pub directory: Arc<Directory>,
}

pub struct TournamentActor {
    context: Arc<Context>,
    tournament: Durable<Tournament>,
    clock: OwnClock,
    /// The next deadline, by the tournament's own clock.
    deadline: Option<Millis>,
    attendance: Attendance,
    /// Who is present, as the followers were last told.
    roll: Roll,
    followers: Followers,
    views: Views,
    batch: Vec<Command>,
    /// One for each command of the batch.
    waiters: Vec<Waiter>,
    /// When the batch is applied, by the steady clock.
    batch_at: Option<Millis>,
    last_batch: Millis,
    /// Since when absences are known. None before the first batch, and after this process has stood still.
    awake_since: Option<Millis>,
}

type Waiter = (Reply<Answer>, Option<Viewer>);

/// The result of applying a batch.
struct Applied {
    next: Tournament,
    events: Vec<Event>,
    verdicts: Vec<Result<(), ErrorCode>>,
}

impl Actor for TournamentActor {
    const KIND: &'static str = "tournament";
    const MISSING: ErrorCode = ErrorCode::NoSuchTournament;

    type State = Tournament;
    type Context = Context;
    type Visitor = Viewer;
    type Request = Request;
    type Answer = Answer;

    async fn load(
        context: Arc<Context>,
        tournament: Durable<Tournament>,
    ) -> Result<Self, ErrorCode> {
        let players: Vec<_> = tournament.players().collect();
        let people = context.directory.people(players).await?;
        Ok(Self {
            context,
            views: Views::of(&tournament, people),
            clock: OwnClock::reading(tournament.clock_ms),
            deadline: None,
            tournament,
            attendance: Attendance::default(),
            roll: Roll::default(),
            followers: Followers::default(),
            batch: Vec::new(),
            waiters: Vec::new(),
            batch_at: Some(time::steady()),
            last_batch: 0,
            awake_since: None,
        })
    }

    async fn join(&mut self, viewer: Viewer, outbox: Outbox) -> Result<MemberId, ErrorCode> {
        if let Some(player) = viewer.player {
            self.attendance.connect(player);
            self.notice(player);
        }
        Ok(self.followers.add(viewer, outbox))
    }

    async fn receive(&mut self, member: MemberId, input: Input) {
        let answer = match input {
            Input::Text(text) => match parse(&text) {
                Ok(TournamentRequest::Ping) => Frame::of(&TournamentMessage::Pong),
                Ok(_) => error_frame(&refusal(ErrorCode::BadMessage), &text),
                Err(failure) => error_frame(&failure, &text),
            },
            Input::Unreadable(failure) => error_frame(&failure, ""),
            Input::RoundTrip(_) | Input::Stranded => return,
            Input::Left => {
                if let Some(player) = self.followers.remove(member) {
                    self.attendance.disconnect(player);
                    self.notice(player);
                }
                return;
            }
        };
        self.followers.send(member, answer);
    }

    async fn request(&mut self, request: Request, reply: Reply<Answer>) {
        let (it, now) = (&*self.tournament, self.clock.read(&self.context.host));
        let answer = match request {
            Request::Command(command, viewer) => {
                self.schedule(matches!(command, Command::Rooms(_)));
                self.batch.push(command);
                return self.waiters.push((reply, viewer));
            }
            Request::View(viewer) => Ok(self.view(&viewer)),
            Request::Games(entrant, page, viewer) => {
                let mut page = it.games(entrant, page);
                self.views.onlooker(it, viewer).show_games(&mut page.games);
                Ok(Answer::Games(page))
            }
            Request::RefreshPeople => self.refresh_people().await,
            Request::Results { player, teaches } if !teaches.unwrap_or(it.host == Some(player)) => {
                Err(ErrorCode::NotHost)
            }
            Request::Results { player: host, .. } => {
                let mut standings =
                    self.attendance.at(now, |at| it.full_standings(&it.table(), at));
                let mut games = it.games(None, Page::ALL).games;
                let onlooker = self.views.onlooker(it, Some(host));
                standings.iter_mut().for_each(|line| onlooker.show_standing(line));
                onlooker.show_games(&mut games);
                Ok(Answer::Results(standings, games))
            }
            Request::Orders(games) => {
                let order = |game| Some((game, it.room_order(game)?));
                Ok(Answer::Orders(games.into_iter().filter_map(order).collect()))
            }
            Request::Revoke(device) => {
                self.followers.dismiss(close::RESTARTING, |viewer| viewer.device == Some(device));
                Ok(Answer::Done)
            }
        };
        reply.send(answer);
    }

    fn refresh(&mut self) -> Status {
        if self.tournament.is_finished() {
            return Status::Finished;
        }
        let (it, views, followers) = (&*self.tournament, &mut self.views, &mut self.followers);
        let now = self.clock.read(&self.context.host);
        let next_telling = self.attendance.at(now, |moment| followers.tell(it, views, moment));
        let (wall, steady) = (time::wall(), time::steady());
        let date = self.tournament.wake_ms().map(|at| steady + at.saturating_sub(wall));
        let deadline = self.deadline.map(|at| steady + at.saturating_sub(now));
        let alarms = [self.batch_at, next_telling, date, deadline, self.attendance.next_check()];
        Status::Alive {
            alarm: alarms.into_iter().flatten().min(),
            // The tournament's clock runs only while it is in memory, so a deadline keeps it there.
            needed: !self.followers.is_empty() || !self.batch.is_empty() || deadline.is_some(),
        }
    }

    async fn wake(&mut self) {
        let now = time::steady();
        let is_due =
            [self.batch_at, self.attendance.next_check()].into_iter().flatten().any(|at| at <= now)
                || self.deadline.is_some_and(|at| at <= self.clock.read(&self.context.host))
                || self.tournament.wake_ms().is_some_and(|at| at <= time::wall());
        if !is_due {
            return;
        }
        let waiters = mem::take(&mut self.waiters);
        let verdicts = self.apply_batch().await;
        (self.batch_at, self.last_batch) = (None, time::steady());
        for (nth, (reply, viewer)) in waiters.into_iter().enumerate() {
            let verdict =
                verdicts.as_ref().map_or_else(|&code| Err(code), |verdicts| verdicts[nth]);
            reply.send(verdict.map(|()| viewer.map_or(Answer::Done, |viewer| self.view(&viewer))));
        }
    }
}

impl TournamentActor {
    fn view(&mut self, viewer: &Viewer) -> Answer {
        let now = self.clock.read(&self.context.host);
        let view = self.attendance.at(now, |at| self.views.whole(&self.tournament, viewer, at));
        Answer::View(Box::new(view))
    }

    async fn refresh_people(&mut self) -> Result<Answer, ErrorCode> {
        let players: Vec<_> = self.tournament.players().collect();
        let people = self.context.directory.people(players).await?;
        self.views = Views::of(&self.tournament, people);
        self.followers.note_change();
        Ok(Answer::Done)
    }

    /// A player has come or gone.
    fn notice(&mut self, player: PlayerId) {
        if self.views.has_entered(player) {
            self.schedule(true);
        }
    }

    fn schedule(&mut self, can_wait: bool) {
        let gap = self.views.entrants() / ENTRANTS_A_MILLISECOND;
        let at = if can_wait { self.last_batch + gap as Millis } else { 0 };
        self.batch_at = Some(self.batch_at.map_or(at, |set| set.min(at)));
    }

    /// Gives each command's verdict, once all that they changed is stored.
    async fn apply_batch(&mut self) -> Result<Vec<Result<(), ErrorCode>>, ErrorCode> {
        let batch = mem::take(&mut self.batch);
        let pauses = &self.context.host.pauses;
        let is_fresh = self.awake_since.is_none_or(|since| !pauses.ended_after(since).is_empty());
        if is_fresh {
            self.awake_since = Some(time::steady());
            self.tournament.players().for_each(|player| self.attendance.expect(player));
        }
        for command in &batch {
            if let Command::Join(who, _) | Command::Claim { who, .. } = command {
                self.attendance.expect(who.player);
            }
        }
        let ending: Vec<_> = reports(&batch).filter_map(RoomReport::finished_game).collect();
        let Context { db, rooms, .. } = &*self.context;
        self.attendance.look_in_rooms(&self.tournament, &ending, db, rooms).await;

        let (before, roll) = (self.tournament.clone(), self.attendance.roll());
        let (now, wall) = (self.clock.read(&self.context.host), time::wall());
        let has_roll_changed = mem::replace(&mut self.roll, roll.clone()) != roll;
        let work = move || {
            apply(
                before,
                is_fresh,
                &batch,
                &Moment { now, wall, presence: &|player| roll.presence(player) },
            )
        };
        let Applied { next, events, verdicts } = match spawn_blocking(work).await {
            Ok(applied) => applied,
            Err(failed) if failed.is_panic() => std::panic::resume_unwind(failed.into_panic()),
            Err(_) => return Err(ErrorCode::Unavailable),
        };

        self.deadline = next.wake_at(now);
        let next_save = self.deadline.map(|_| (wall + 1).next_multiple_of(SAVE_CLOCK_EVERY));
        let wake_ms = next.wake_date(wall).into_iter().chain(next_save).min();
        let has_changed = next.seq != self.tournament.seq;
        if next.is_deleted() {
            let deleted = events::record(&TournamentDeleted::of(&next));
            self.tournament.delete(vec![queries::delete(next.code), deleted]).await?;
            self.followers.dismiss(close::NO_SUCH_ROOM, |_| true);
        } else if has_changed || wake_ms != self.tournament.wake_ms() {
            self.save(next, events, now, wake_ms).await?;
        }
        if has_changed || has_roll_changed {
            self.views = Views::of(&self.tournament, mem::take(&mut self.views.people));
            self.followers.note_change();
        }
        Ok(verdicts)
    }

    async fn save(
        &mut self,
        mut next: Tournament,
        events: Vec<Event>,
        now: Millis,
        wake_ms: Option<Millis>,
    ) -> Result<(), ErrorCode> {
        let directory = &self.context.directory;
        let newcomers: Vec<_> =
            next.players().filter(|&it| !self.views.people.contains(it)).collect();
        self.views.people.extend(directory.people(newcomers).await?);
        let (before, tournament) = (&*self.tournament, next.code);
        let mut extra = queries::update(before, &next);
        extra.extend(aliases::changes(directory.alias_key(), Some(before), &next));
        let rows = next.prepare_save(before, now).into_iter();
        extra.extend(rows.map(|(number, row)| queries::put_pairing(tournament, number, row)));
        let games: Vec<_> = events.into_iter().flat_map(|Event::RoomsDue(games)| games).collect();
        if !games.is_empty() {
            extra.push(events::record(&RoomsDue { tournament, games }));
        }
        let renamed = next.renamed_since(before);
        extra
            .extend(renamed.map(|entrant| events::record(&EntrantRenamed { tournament, entrant })));
        self.tournament.save(&mut next, wake_ms, extra).await
    }
}

fn reports(batch: &[Command]) -> impl Iterator<Item = &RoomReport> {
    batch.iter().flat_map(|command| match command {
        Command::Rooms(reports) => &reports[..],
        _ => &[],
    })
}

fn apply(mut next: Tournament, is_fresh: bool, batch: &[Command], moment: &Moment) -> Applied {
    let mut events = Vec::new();
    let mut step = |command: &Command| {
        if let Some(step) = next.apply(command, moment)? {
            next = step.next;
            events.extend(step.events);
        }
        Ok(())
    };
    if is_fresh {
        let _ = step(&Command::Loaded);
    }
    // The reports are applied as one command, so that all who came free together can be paired with each other.
    let reported = step(&Command::Rooms(reports(batch).cloned().collect()));
    let verdict = |command: &Command| {
        if matches!(command, Command::Rooms(_)) { reported } else { step(command) }
    };
    let verdicts = batch.iter().map(verdict).collect();
    Applied { next, events, verdicts }
}
