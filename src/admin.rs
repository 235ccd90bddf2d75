//! `cuatro admin`.

use std::{
    error::Error,
    io::{self, Write},
    process::ExitCode,
};

use cuatro_protocol::{
    Code,
    admin::{AliasUse, ModeratedPlayer, Overview, OwnerAct},
};
use cuatro_server::{Owner, PublicUrl};

use crate::location;

pub const EXAMPLES: &str = "\
Examples:
  cuatro admin link
  sudo cuatro admin --data /var/lib/cuatro link --public-url https://example.org
  cuatro admin hide 'Some Name'
  cuatro admin notice 'Restarting at 18:00'

Whoever can write to the server's database is its owner. A PLAYER is an id, or a whole name that
only one player has. An entrant's name and a tournament's title count too.";

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    location: location::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a link to the owner's page, good for one browser within 10 minutes
    Link {
        /// The server's address [default: the one that it gives in invitations]
        #[arg(long, env = "CUATRO_PUBLIC_URL", value_name = "URL")]
        public_url: Option<PublicUrl>,
    },
    /// Sign every browser out of the owner's page, and cancel every link
    Revoke,
    /// Print what the owner's page shows
    Status {
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the players, entrants and tournaments with this text in their name
    Find { text: String },
    /// Give a player, an entrant or a tournament another name, or a random one
    Rename { player: String, name: Option<String> },
    /// Print a new key for a player who has lost theirs; the one before stops working
    Key { player: String },
    /// Keep a player off the public lists, and show others a made-up name
    Hide { player: String },
    /// Put a player back on the public lists, even if the filter thinks their name rude
    Show { player: String },
    /// End a player's games, and let them play no more
    Ban { player: String },
    /// Lift a ban
    Unban { player: String },
    /// Delete a player with their games and scores, for good
    Delete { player: String },
    /// Drop the reports of a player's name
    Dismiss { player: String },
    /// Call a room's game off, and close the room
    CloseRoom { code: Code },
    /// End a tournament
    CloseTournament { code: Code },
    /// Delete a tournament, with its results and its entrants' names
    DeleteTournament { code: Code },
    /// Delete a study, for its author too
    DeleteStudy {
        /// Its link, or the id that ends it
        link: String,
    },
    /// Show everyone a line of text; '' takes it down
    Notice {
        text: String,
        /// How long it stays up [default: 60]
        #[arg(long, value_name = "N")]
        minutes: Option<u32>,
    },
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> ExitCode {
    match carry_out(args).await {
        Ok(lines) => {
            let _ = lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Gives the lines to print.
async fn carry_out(args: Args) -> Outcome<Vec<String>> {
    let owner = Owner::of(args.location.into()).await?;
    let id = async |typed: String| identify(&owner, &typed).await;
    let act = match args.command {
        Command::Link { public_url } => return Ok(vec![owner.link(public_url.as_ref()).await?]),
        Command::Revoke => return owner.revoke().await.map(|()| Vec::new()),
        Command::Status { json: true } => {
            return Ok(vec![serde_json::to_string(&owner.overview().await?)?]);
        }
        Command::Status { json: false } => return Ok(status(&owner.overview().await?)),
        Command::Find { text } => return Ok(owner.find(&text).await?.iter().map(line).collect()),
        Command::Key { player } => return Ok(vec![owner.give_key(id(player).await?).await?.key]),
        Command::Rename { player, name } => OwnerAct::Rename { player: id(player).await?, name },
        Command::Hide { player } => OwnerAct::Hide { player: id(player).await? },
        Command::Show { player } => OwnerAct::Show { player: id(player).await? },
        Command::Ban { player } => OwnerAct::Ban { player: id(player).await? },
        Command::Unban { player } => OwnerAct::Unban { player: id(player).await? },
        Command::Delete { player } => OwnerAct::Delete { player: id(player).await? },
        Command::Dismiss { player } => OwnerAct::Dismiss { player: id(player).await? },
        Command::CloseRoom { code } => OwnerAct::CloseRoom { code },
        Command::CloseTournament { code } => OwnerAct::CloseTournament { code },
        Command::DeleteTournament { code } => OwnerAct::DeleteTournament { code },
        Command::DeleteStudy { link } => OwnerAct::DeleteStudy { id: link },
        Command::Notice { text, minutes } => OwnerAct::Notice { text, minutes },
    };
    if owner.perform(&act).await? {
        eprintln!("done");
    } else {
        eprintln!("nothing changed: {}", why_unchanged(&act));
    }
    Ok(Vec::new())
}

fn why_unchanged(act: &OwnerAct) -> &'static str {
    match act {
        OwnerAct::Rename { .. } => "that is the name already",
        OwnerAct::Hide { .. } => "they are hidden already",
        OwnerAct::Show { .. } => "they are neither hidden nor filtered",
        OwnerAct::Ban { .. } => "they are banned already",
        OwnerAct::Unban { .. } => "they are not banned",
        OwnerAct::Dismiss { .. } => "that name has no reports",
        OwnerAct::CloseTournament { .. } => "it has finished already",
        OwnerAct::Notice { .. } => "no notice is up",
        _ => "it was so already",
    }
}

/// Never guesses, since a deletion cannot be undone.
async fn identify(owner: &Owner, typed: &str) -> Outcome<String> {
    let (found, typed) = (owner.find(typed).await?, typed.trim());
    let meant: Vec<_> =
        found.iter().filter(|player| player.id == typed || player.name == typed).collect();
    match meant[..] {
        [player] => Ok(player.id.clone()),
        [] => {
            Err(format!("no player has the id or the name {typed:?}; try cuatro admin find").into())
        }
        _ => Err(format!(
            "{} players are called {typed:?}; cuatro admin find gives their ids",
            meant.len()
        )
        .into()),
    }
}

fn line(player: &ModeratedPlayer) -> String {
    let reports = format!("reports: {}", player.reports);
    let marks = [
        (player.banned, "banned"),
        (player.hidden, "hidden"),
        (player.filtered, "filtered"),
        (player.reports > 0, &reports),
    ];
    let marks: String =
        marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| format!("  [{mark}]")).collect();
    let used = match &player.alias {
        None => String::new(),
        Some(AliasUse { own_name, tournament: None, .. }) => format!("  (made up for {own_name})"),
        Some(AliasUse { own_name, tournament: Some(code), is_title: true }) => {
            format!("  (tournament {code}, hosted by {own_name})")
        }
        Some(AliasUse { own_name, tournament: Some(code), .. }) => {
            format!("  ({own_name}, in tournament {code})")
        }
    };
    format!("{}  {}{used}{marks}", player.id, player.name)
}

fn status(overview: &Overview) -> Vec<String> {
    let mut lines = vec![match &overview.problem {
        None => "Moves are being stored.".to_owned(),
        Some(problem) => format!("Moves cannot be stored: {problem}"),
    }];
    let hosting = &overview.hosting;
    let backups = hosting.backups.iter().filter_map(|backups| backups.problem.as_ref());
    lines.extend(backups.map(|problem| format!("The last backup failed: {problem}")));
    let certificate = hosting.certificate.iter().filter_map(|served| served.problem.as_ref());
    lines.extend(certificate.map(|problem| format!("The certificate needs attention: {problem}")));
    let mut section = |title: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            lines.push(format!("\n{title}"));
            lines.extend(rows.iter().map(|row| format!("  {row}")));
        }
    };
    let nodes = overview.nodes.iter().map(|node| {
        format!(
            "{}  version {}, {} sockets, {} rooms",
            node.address, node.version, node.sockets, node.rooms
        )
    });
    section("Servers", nodes.collect());
    section("Notice", overview.notice.iter().cloned().collect());
    section("Reported names", overview.reported.iter().map(line).collect());
    section(
        &format!("Who is on ({})", overview.online_count),
        overview.online.iter().map(line).collect(),
    );
    let games = overview.games.iter().map(|game| {
        let names: Vec<_> = game.players.iter().map(|player| player.name.as_str()).collect();
        format!("{}  {}, {} discs: {}", game.code, game.mode, game.discs, names.join(" - "))
    });
    section("Games", games.collect());
    let tournaments =
        overview.tournaments.iter().map(|each| format!("{}  {}", each.code, each.name));
    section("Tournaments", tournaments.collect());
    let suspects = overview.suspects.iter().map(|suspect| {
        format!("{}: {} of {} hard moves", line(&suspect.player), suspect.found, suspect.hard)
    });
    section("Implausible accuracy", suspects.collect());
    section("Hidden and banned", overview.restricted.iter().map(line).collect());
    let acts = overview.log.iter().map(|entry| {
        let arrow = if entry.new_name.is_empty() { "" } else { " -> " };
        format!("{}  {}  {}{arrow}{}", entry.act, entry.subject, entry.name, entry.new_name)
    });
    section("Latest acts", acts.map(|act| act.trim_end().to_owned()).collect());
    lines
}
