//! Playing in a tournament: the standings between games, and each game as it comes.

use std::time::Duration;

use cuatro_protocol::{
    Code, ErrorCode, Failure,
    tournament::{
        EntrantName, EntrantState, Standing, Tournament, TournamentMessage, TournamentStatus,
        Waiting, You,
    },
};
use tokio::time::sleep;

use super::App;
use crate::{
    Error, Event,
    internal::Feed,
    terminal::{
        Lang,
        content::{Block, Page},
        flow::{Flow, Stop},
        room_session::RoomSession,
        session::Session,
        text::clock_label,
        ui::Ui,
    },
};

/// How long a game's result stays on screen. The next game's first move is counting down by then.
const LINGER: Duration = Duration::from_secs(3);
/// How many lines of the standings fit on the screen, with the user's own line under them.
const STANDINGS_SHOWN: usize = 10;

/// A tournament's socket and its latest message. Holding the socket is what makes an entrant
/// present.
struct Follower<'a> {
    session: &'a Session,
    feed: Feed<TournamentMessage>,
    tournament: Tournament,
    connected: bool,
}

impl Follower<'_> {
    /// Waits for the next event. Cancel safe.
    async fn next(&mut self) -> Flow {
        match self.feed.next().await {
            Ok(Event::Message(TournamentMessage::Tournament(tournament))) => {
                (self.tournament, self.connected) = (*tournament, true);
            }
            Ok(Event::Disconnected) => self.connected = false,
            Ok(_) => {}
            Err(_) => return Err(Stop::Failed(self.session.lang.tournament_gone())),
        }
        Ok(())
    }

    fn room(&self) -> Option<Code> {
        self.tournament.you.as_ref()?.room
    }
}

impl<F: Ui> App<F> {
    pub(super) async fn tournament(&mut self, session: &Session, code: Code) -> Flow {
        let mut follower = self.ui.busy(enter(session, code)).await?;
        loop {
            if let Some(room) = follower.room() {
                self.tournament_game(&mut follower, room).await?;
                continue;
            }
            let tournament = &follower.tournament;
            let over = tournament.status == TournamentStatus::Finished;
            // Plain lines would repeat the table at every result, so they show it only at the end.
            let page =
                standings_page(self.lang, tournament, follower.connected, F::REDRAWS || over);
            match over {
                true => return self.ui.show(&page).await,
                false => self.ui.wait(&page, follower.next()).await?,
            }
        }
    }

    async fn tournament_game(&mut self, follower: &mut Follower<'_>, code: Code) -> Flow {
        let mut room = self.ui.busy(RoomSession::open(follower.session, code)).await?;
        let mut browsing = room.browsing.subscribe();
        let moved_on = async {
            while follower.room() == Some(code) {
                follower.next().await?;
            }
            sleep(LINGER).await;
            // The review may stay open until the next game.
            while *browsing.borrow_and_update() && follower.room().is_none() {
                tokio::select! {
                    _ = browsing.changed() => {}
                    news = follower.next() => news?,
                }
            }
            Ok(())
        };
        let end = tokio::select! {
            end = self.show_room(&mut room) => end,
            next = moved_on => return next,
        };
        match self.leave_room(room, end).await {
            // Going back from a finished game leads to the standings.
            Err(Stop::Back) if follower.room() != Some(code) => Ok(()),
            end => end,
        }
    }
}

async fn enter(session: &Session, code: Code) -> Flow<Follower<'_>> {
    let (client, path) = (&session.client, format!("/api/tournaments/{code}"));
    let failed = |error: Error| match error.code() {
        // No room has this code either, and the user more likely meant a room.
        Some(ErrorCode::NoSuchTournament | ErrorCode::NotFound) => {
            session.failed(Error::Refused(Failure::new(ErrorCode::NoSuchRoom, "")))
        }
        _ => session.failed(error),
    };
    let mut tournament: Tournament = client.get(&path).await.map_err(failed)?;
    let state = tournament.you.as_ref().map(|you| you.standing.state);
    if tournament.can_enter && matches!(state, None | Some(EntrantState::Left)) {
        tournament = session.post(&format!("{path}/join"), &EntrantName::default()).await?;
    }
    if state == Some(EntrantState::Resting) && tournament.status != TournamentStatus::Finished {
        tournament = session.post(&format!("{path}/return"), &serde_json::Map::new()).await?;
    }
    let feed = Feed::open(client, &format!("t/{code}")).await.map_err(failed)?;
    Ok(Follower { session, feed, tournament, connected: true })
}

pub fn standings_page(lang: Lang, tournament: &Tournament, connected: bool, table: bool) -> Page {
    let mut facts = vec![lang.tournament()];
    facts.extend(tournament.settings.clock.map(clock_label));
    if let Some(rounds) = tournament.rounds.filter(|_| tournament.round > 0) {
        facts.push(lang.round_of(tournament.round, rounds));
    }
    let status = if connected { status(lang, tournament) } else { lang.reconnecting() };
    let mut blocks = vec![Block::Text(facts.join(" · ")), Block::Heading(status)];
    if table && !tournament.standings.is_empty() {
        let own = tournament.you.as_ref().map(|you| &you.standing).filter(|own| own.rank > 0);
        let row = |it: &Standing| {
            let name = if it.name.is_empty() { lang.nameless() } else { it.name.clone() };
            let name = if it.bot { lang.marked_bot(name) } else { name };
            let is_own = own.is_some_and(|own| own.entrant == it.entrant);
            let name = if is_own { lang.marked_you(name) } else { name };
            vec![it.rank.to_string(), name, it.points.to_string()]
        };
        let below = own.filter(|own| own.rank as usize > STANDINGS_SHOWN);
        let rows = tournament.standings.iter().take(STANDINGS_SHOWN).chain(below).map(row);
        let head = vec!["#".into(), lang.name(), lang.points()];
        blocks.push(Block::Table([head].into_iter().chain(rows).collect()));
    }
    Page::new(tournament.name.clone(), blocks)
}

fn status(lang: Lang, tournament: &Tournament) -> String {
    let finished = tournament.status == TournamentStatus::Finished;
    let Some(You { standing, waiting, .. }) = &tournament.you else {
        return if finished { lang.tournament_over() } else { lang.entry_closed() };
    };
    match (standing.state, waiting) {
        (EntrantState::Removed, _) => lang.removed_by_host(),
        _ if finished && standing.rank > 0 => lang.final_place(standing.rank, tournament.entrants),
        _ if finished => lang.tournament_over(),
        (EntrantState::Out, _) => lang.knocked_out(),
        (EntrantState::Left, _) => lang.left_tournament(),
        (EntrantState::Resting, _) => lang.resting(),
        (_, Some(Waiting::Start)) => lang.waiting_for_start(),
        (_, Some(Waiting::Bye)) => lang.has_bye(),
        (_, Some(Waiting::OtherGames | Waiting::End)) => lang.waiting_for_games(),
        (_, Some(Waiting::NextRound)) => lang.waiting_for_round(),
        (_, Some(Waiting::Resume)) => lang.paused_by_host(),
        _ => lang.waiting_for_rival(),
    }
}
