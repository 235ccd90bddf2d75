//! `cuatro copy`.

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use cuatro_server::Progress;

use crate::serve::default_data_dir;

pub const EXAMPLES: &str = "\
Examples:
  cuatro copy --database postgres://cuatro:PASSWORD@db.lan/cuatro
  CUATRO_DATABASE=postgres://cuatro:PASSWORD@db.lan/cuatro cuatro copy --data /var/lib/cuatro

Stop the server first. The folder keeps its data, and a copy that fails stores none of it.";

/// Where the line cannot be redrawn, a long table is reported only this often.
const ROWS_A_LINE: u64 = 500_000;

#[derive(clap::Args)]
pub struct Args {
    /// The database to fill, on which no node has run yet
    #[arg(long, env = "CUATRO_DATABASE", value_name = "URL", hide_env_values = true)]
    database: String,
    /// The server's data folder [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

#[tokio::main]
pub async fn run(args: Args) -> ExitCode {
    let folder = args.data.unwrap_or_else(default_data_dir);
    match cuatro_server::copy(&folder, &args.database, show).await {
        Ok(rows) => {
            eprintln!("copied and verified {rows} rows");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

fn show(Progress { verifying, table, done, total, .. }: Progress) {
    let mut out = io::stderr();
    let end = if done == total || (!out.is_terminal() && done > 0 && done % ROWS_A_LINE == 0) {
        '\n'
    } else if out.is_terminal() {
        '\r'
    } else {
        return;
    };
    let step = if verifying { "verifying" } else { "copying" };
    let _ = write!(out, "{step:<9} {table:<8} {done} of {total}{end}");
}
