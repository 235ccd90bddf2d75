//! `cuatro check`.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use cuatro_server::Location;

use crate::location;

pub const EXAMPLES: &str = "\
Examples:
  cuatro check --data /var/lib/cuatro
  cuatro check monday.db

It changes nothing, and the server may be running. The exit status is 0 only if all is sound.";

#[derive(clap::Args)]
pub struct Args {
    /// A backup to check, instead of a server's database
    file: Option<PathBuf>,
    #[command(flatten)]
    location: location::Args,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> ExitCode {
    let location = args.file.map_or_else(|| args.location.into(), Location::File);
    match cuatro_server::check(&location).await {
        Ok(findings) if findings.faults.is_empty() => {
            let _ = writeln!(io::stdout(), "sound: {} records read", findings.records);
            return ExitCode::SUCCESS;
        }
        Ok(findings) => {
            let _ = writeln!(io::stdout(), "{}", findings.faults.join("\n"));
            eprintln!(
                "cuatro: the database is damaged; cuatro restore --latest brings back the newest sound backup"
            );
        }
        Err(error) => eprintln!("cuatro: {error}"),
    }
    ExitCode::FAILURE
}
