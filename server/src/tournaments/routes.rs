//! The tournaments' routes. Each action answers with the tournament as its caller now sees it.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{FromRequestParts, Path, State},
    http::{StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
    routing::{MethodRouter, get, patch, post, put},
};
use cuatro_protocol::{
    Clock, Code, ErrorCode, Failure,
    tournament::{
        self as wire, Correction, EntrantName, MAX_ENTRANTS, NewTournament, PlaceClaim, PlaceCode,
        TournamentGames, TournamentLink, TournamentSummary,
    },
};
use serde::Deserialize;
use serde_json::Value;

use super::{
    Tournaments, own_data, queries,
    requests::{self, MISMATCH, Request, Viewer},
    results,
    rules::{
        Applicant, Command, EntrantAction, EntrantId, GameNumber, HostAction, PLACE_CODE_LASTS,
        Page,
    },
};
use crate::{
    base::{
        ids::{PlayerId, random_code},
        names,
    },
    net::{
        Answer, Caller, Refused,
        extract::{self, Body, QueryString, Segment, bad_request},
        http::qr_svg,
        socket::Upgrade,
    },
    players::{Known, Place, Profile, boards},
};

const USUAL_PAGE: usize = 100;

type Shared = State<Arc<Tournaments>>;
type Seen = Answer<Json<Box<wire::Tournament>>>;

pub fn routes(tournaments: Arc<Tournaments>) -> Router {
    let one = Router::new()
        .route("/", get(view).delete(delete))
        .route("/games", get(games))
        .route("/qr", get(qr))
        .route("/join", post(join))
        .route("/claim", post(claim))
        .route("/rest", entrants(EntrantAction::Rest))
        .route("/return", entrants(EntrantAction::Return))
        .route("/leave", entrants(EntrantAction::Leave))
        .route("/start", hosts(HostAction::Start))
        .route("/pause", hosts(HostAction::Pause))
        .route("/resume", hosts(HostAction::Resume))
        .route("/finish", hosts(HostAction::Finish(true)).delete(play_on))
        .route("/end", hosts(HostAction::End))
        .route("/entrants/{number}", patch(rename).delete(remove))
        .route("/entrants/{number}/transfer", post(transfer))
        .route("/games/{number}", put(correct))
        .route("/results.csv", get(results::csv))
        .route("/results.xlsx", get(results::xlsx));
    Router::new()
        .route("/api/tournaments", get(listed).post(create))
        .route("/api/me/tournaments", get(mine))
        .route("/ws/t/{code}", get(socket))
        .nest("/api/tournaments/{code}", one)
        .with_state(tournaments)
}

#[derive(Deserialize)]
struct Paging {
    after: Option<u32>,
    limit: Option<usize>,
    /// Narrows the list of games to one entrant's.
    entrant: Option<EntrantId>,
    /// Whether a socket accepts `changes` in place of the whole tournament.
    #[serde(default)]
    changes: bool,
}

impl Paging {
    fn page(&self) -> Page {
        Page { after: self.after, limit: self.limit.unwrap_or(USUAL_PAGE).clamp(1, MAX_ENTRANTS) }
    }
}

/// The tournament that the path names, and who is asking.
struct Visit {
    tournaments: Arc<Tournaments>,
    caller: Caller,
    profile: Option<Profile>,
    /// Whether they teach the tournament's class, if it has one.
    teaches: Option<bool>,
    code: Code,
    /// The entrant or game that the path goes on to name.
    number: Option<u32>,
    paging: Paging,
}

impl FromRequestParts<Arc<Tournaments>> for Visit {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, tournaments: &Arc<Tournaments>) -> Answer<Self> {
        #[derive(Deserialize)]
        struct Named {
            code: String,
            number: Option<u32>,
        }
        let Path(Named { code, number }) =
            Path::from_request_parts(parts, &()).await.map_err(bad_request)?;
        let QueryString(paging) = QueryString::from_request_parts(parts, &()).await?;
        let caller = Caller::of(&parts.extensions).clone();
        // Someone who is banned can still look.
        let profile = if parts.method.is_safe() {
            tournaments.players.identify(&caller).await?
        } else {
            tournaments.players.identify_or_refuse(&caller).await?
        };
        if profile.is_none() && !parts.method.is_safe() {
            return Err(ErrorCode::NoIdentity.into());
        }
        let player = profile.as_ref().map(|it| it.id);
        let code = tournaments.find(&caller, player, &code).await?;
        let teaches = tournaments.teaches(code, player).await?;
        Ok(Self {
            tournaments: Arc::clone(tournaments),
            caller,
            profile,
            teaches,
            code,
            number,
            paging,
        })
    }
}

fn viewer(
    caller: &Caller,
    player: Option<PlayerId>,
    teaches: Option<bool>,
    paging: &Paging,
) -> Viewer {
    Viewer {
        player,
        teaches,
        device: caller.device(),
        site: caller.site(),
        page: paging.page(),
        takes_changes: paging.changes,
    }
}

impl Visit {
    fn player(&self) -> Answer<PlayerId> {
        Ok(self.profile.as_ref().ok_or(ErrorCode::NoIdentity)?.id)
    }

    async fn applicant(&self) -> Answer<Applicant> {
        let player = self.player()?;
        let people = self.tournaments.players.directory.people([player]).await?;
        let own = people.seen(player, Some(player), Place::Game).ok_or(ErrorCode::NoIdentity)?;
        Ok(Applicant { player, name: own.name })
    }

    fn number(&self) -> Answer<u32> {
        Ok(self.number.ok_or(ErrorCode::NotFound)?)
    }

    async fn see(
        &self,
        command: Option<Command>,
    ) -> Result<Json<Box<wire::Tournament>>, ErrorCode> {
        let viewer =
            viewer(&self.caller, self.profile.as_ref().map(|it| it.id), self.teaches, &self.paging);
        let request = match command {
            Some(command) => Request::Command(command, Some(viewer)),
            None => Request::View(viewer),
        };
        match self.tournaments.ask(self.code, request).await? {
            requests::Answer::View(view) => Ok(Json(view)),
            _ => Err(MISMATCH),
        }
    }

    /// A class's tournament obeys whoever teaches the class now, and nobody else.
    fn order(&self, action: HostAction) -> Answer<Command> {
        match self.teaches {
            Some(true) => Ok(Command::Direct(action)),
            Some(false) => Err(ErrorCode::NotHost.into()),
            None => Ok(Command::Host(self.player()?, action)),
        }
    }

    async fn as_host(&self, action: HostAction) -> Seen {
        Ok(self.see(Some(self.order(action)?)).await?)
    }
}

fn hosts(action: HostAction) -> MethodRouter<Arc<Tournaments>> {
    post(move |visit: Visit| async move { visit.as_host(action).await })
}

fn entrants(action: EntrantAction) -> MethodRouter<Arc<Tournaments>> {
    post(move |visit: Visit| async move {
        Seen::Ok(visit.see(Some(Command::Entrant(visit.player()?, action))).await?)
    })
}

async fn create(
    State(tournaments): Shared,
    Known(caller, host): Known,
    Body(asked): Body<Value>,
) -> Answer<Json<TournamentLink>> {
    // A negative or missing number is out of range like any other.
    let clock = asked.get("clock").ok_or(ErrorCode::BadClock)?;
    Option::<Clock>::deserialize(clock).map_err(|_| ErrorCode::BadClock)?;
    let asked = NewTournament::deserialize(asked).map_err(|why| {
        Failure::new(ErrorCode::BadSettings, format!("A setting cannot be read: {why}."))
    })?;
    let code = tournaments.create(&caller, host.id, &asked).await?;
    Ok(Json(TournamentLink { code, url: caller.site().tournament(code) }))
}

fn list(tournaments: Vec<TournamentSummary>, next: Option<Code>) -> Json<wire::Tournaments> {
    Json(wire::Tournaments { tournaments, next: next.map(|code| code.to_string()) })
}

async fn listed(
    State(tournaments): Shared,
    QueryString(page): QueryString<extract::Page>,
) -> Answer<Json<wire::Tournaments>> {
    let mut rows =
        queries::listed(&tournaments.db, page.after()?.map(queries::id), page.limit() + 1).await?;
    let next = extract::Page::cut(&mut rows, page.limit()).map(|last| last.code);
    Ok(list(rows, next))
}

async fn mine(
    State(tournaments): Shared,
    Known(_, player): Known,
    QueryString(page): QueryString<extract::Page>,
) -> Answer<Json<wire::Tournaments>> {
    let after = page.after()?.map(queries::id);
    let (rows, next) = own_data::of_player(&tournaments, player.id, after, page.limit()).await?;
    Ok(list(rows, next))
}

async fn socket(
    State(tournaments): Shared,
    Segment(typed): Segment,
    QueryString(paging): QueryString<Paging>,
    upgrade: Upgrade,
) -> Response {
    upgrade.accept(|connection, caller| async move {
        let found = async {
            let player = tournaments.players.identify(&caller).await?.map(|player| player.id);
            let code = tournaments.find(&caller, player, &typed).await?;
            let teaches = tournaments.teaches(code, player).await?;
            Ok((queries::id(code), viewer(&caller, player, teaches, &paging)))
        };
        tournaments.actors.serve(connection, found.await).await;
    })
}

async fn view(visit: Visit) -> Seen {
    Ok(visit.see(None).await?)
}

async fn delete(visit: Visit) -> Answer<StatusCode> {
    let command = visit.order(HostAction::Delete)?;
    visit.tournaments.delete_by(visit.code, command).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn play_on(visit: Visit) -> Seen {
    visit.as_host(HostAction::Finish(false)).await
}

async fn games(visit: Visit) -> Answer<Json<TournamentGames>> {
    match visit
        .tournaments
        .ask(
            visit.code,
            Request::Games(visit.paging.entrant, visit.paging.page(), visit.player().ok()),
        )
        .await?
    {
        requests::Answer::Games(games) => Ok(Json(games)),
        _ => Err(MISMATCH.into()),
    }
}

async fn qr(visit: Visit) -> Answer<impl IntoResponse> {
    Ok((
        [(header::CONTENT_TYPE, "image/svg+xml")],
        qr_svg(&visit.caller.site().tournament(visit.code))?,
    ))
}

/// A bot enters only if it plays on the tournament's board.
async fn check_board(visit: &Visit) -> Answer<()> {
    let player = visit.player()?;
    if player.is_bot() {
        let board = visit.see(None).await?.settings.board;
        boards::may_seat(&visit.tournaments.db, player, board).await?;
    }
    Ok(())
}

async fn join(visit: Visit, Body(asked): Body<EntrantName>) -> Seen {
    check_board(&visit).await?;
    // In their class's tournament, pupils have the names of its roster.
    let is_of_class = visit.tournaments.check_entry(visit.code, visit.player()?).await?;
    let name = asked.name.as_deref().filter(|_| !is_of_class).map(names::clean).transpose()?;
    Ok(visit.see(Some(Command::Join(visit.applicant().await?, name))).await?)
}

async fn claim(visit: Visit, Body(asked): Body<PlaceClaim>) -> Seen {
    check_board(&visit).await?;
    // The guess is counted before it is tried, because a right guess takes effect at once.
    visit.caller.net.limits.guess(visit.caller.address, false)?;
    let code = asked.code.parse().map_err(|_| ErrorCode::WrongPlaceCode)?;
    visit.tournaments.check_entry(visit.code, visit.player()?).await?;
    visit.tournaments.keep_name_hidden(visit.code, code, visit.player()?).await?;
    let claim = Command::Claim { who: visit.applicant().await?, code, set_aside: asked.set_aside };
    Ok(visit.see(Some(claim)).await?)
}

async fn rename(visit: Visit, Body(asked): Body<EntrantName>) -> Seen {
    let name = names::clean(&asked.name.unwrap_or_default())?;
    visit.as_host(HostAction::Rename(EntrantId(visit.number()?), name)).await
}

async fn remove(visit: Visit) -> Seen {
    visit.as_host(HostAction::Remove(EntrantId(visit.number()?))).await
}

async fn transfer(visit: Visit) -> Answer<Json<PlaceCode>> {
    let (entrant, code) = (EntrantId(visit.number()?), random_code());
    visit.tournaments.check_transfer(visit.code, visit.player()?, entrant).await?;
    let Json(tournament) = visit.as_host(HostAction::Transfer(entrant, code)).await?;
    let url = format!("{}#{code}", tournament.url);
    Ok(Json(PlaceCode {
        code,
        qr_svg: qr_svg(&url)?,
        url,
        expires_in_s: (PLACE_CODE_LASTS / 1000) as u32,
    }))
}

async fn correct(visit: Visit, Body(asked): Body<Correction>) -> Seen {
    visit.as_host(HostAction::Correct(GameNumber(visit.number()?), asked.outcome)).await
}
