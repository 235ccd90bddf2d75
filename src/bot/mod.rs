//! `cuatro bot`: keeps a program online, for people to challenge.

mod dispatcher;
mod log;
mod pool;
mod seat;

use std::{ffi::OsString, num::NonZero, process::ExitCode, sync::Arc};

use clap::ValueHint;
use cuatro_client::{
    protocol::{Board, Code},
    terminal::{self, Lang, Server, read_room, read_tournament},
};

use self::{dispatcher::Dispatcher, pool::Pools};
use crate::{
    program::Limits,
    terminal::{ServerArgs, config_dir, run_to_end},
};

pub const EXAMPLES: &str = "\
Examples:
  cuatro bot --name Leftie -- python3 mine.py
  cuatro bot --server HOST:4444 --name Hard -- cuatro think --level hard
  cuatro bot --name Leftie --tournament http://HOST:4444/t/K7QM2XPD -- ./mine

A program reads a move string, or - for the empty board, and prints a column, counted from 1.
It keeps running. The same name at the same server is the same bot next time.";

const LANG: Lang = Lang::English;

#[derive(clap::Args)]
pub struct Args {
    /// The name that people see
    #[arg(long)]
    name: String,
    #[command(flatten)]
    server: ServerArgs,
    /// Games to play at once; a further challenge waits
    #[arg(long, value_name = "N", default_value = "4")]
    games: NonZero<u8>,
    /// Also play on these boards, of 6x5 and 8x7. The program finds its board in CUATRO_BOARD
    #[arg(long, value_name = "BOARD,...", value_delimiter = ',', value_parser = crate::terminal::board)]
    boards: Vec<Board>,
    /// Also enter this tournament, which must allow bots
    #[arg(long, value_name = "CODE or LINK")]
    tournament: Option<String>,
    /// Also take the free seat of this invitation
    #[arg(long, value_name = "CODE or LINK", conflicts_with = "tournament")]
    join: Option<String>,
    /// Keep the bot's identity under this label, so that its name can change [default: its name]
    #[arg(long, value_name = "LABEL")]
    profile: Option<String>,
    #[command(flatten)]
    limits: Limits,
    /// The program, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

pub fn run(args: Args) -> ExitCode {
    run_to_end(async {
        let tournament = args.tournament.as_ref().map(|text| read_tournament(LANG, text));
        let invitation = args.join.as_ref().map(|text| read_room(LANG, text));
        let (linked, code) = tournament.or(invitation).transpose()?.unzip();
        let signalled = terminal::stop_signals().map_err(|error| error.to_string())?;
        let pool = Arc::new(Pools::new(&args.command, args.limits, args.games, &args.boards));
        let online = async {
            // Nobody should find a bot in the list that cannot make a move.
            pool.check().await.ok_or("the program does not play, so it stays offline")?;
            let serve = async |server| serve(&args, server, &pool, code).await;
            args.server.with_server(LANG, linked.flatten(), serve).await
        };
        tokio::select! {
            end = online => end,
            () = signalled => Ok(()),
        }
    })
}

async fn serve(
    args: &Args,
    server: Server,
    pool: &Arc<Pools>,
    code: Option<Code>,
) -> Result<(), String> {
    // Apart from the profiles of people, so that a bot never takes over its author's identity.
    let profile = format!("bot:{}", args.profile.as_ref().unwrap_or(&args.name));
    let (client, notice) =
        terminal::sign_in_as_bot(server, &config_dir(LANG)?, profile, &args.name).await?;
    notice.into_iter().for_each(log::warn);
    let mut dispatcher = Dispatcher::new(client.clone(), pool.clone(), args.games);
    let run = async {
        cuatro_client::internal::take_boards(&client, &args.boards).await?;
        match code {
            Some(code) if args.tournament.is_some() => dispatcher.enter_tournament(code).await?,
            Some(code) => dispatcher.take_invitation(code).await?,
            None => {}
        }
        dispatcher.run().await
    };
    let end = run.await;
    end.map_err(|error| LANG.failure(&client.url(), error))
}
