//! `cuatro restore`.

use std::{path::PathBuf, process::ExitCode};

use cuatro_server::{restore, restore_latest};

use crate::serve::default_data_dir;

pub const EXAMPLES: &str = "\
Examples:
  cuatro restore --latest
  cuatro restore monday.db
  sudo cuatro restore --replace --data /var/lib/cuatro monday.db

Stop the server first. The backup is checked, and its copy belongs to the folder's owner.";

#[derive(clap::Args)]
pub struct Args {
    /// A file that the server or `cuatro backup` wrote
    #[arg(required_unless_present = "latest", conflicts_with = "latest")]
    file: Option<PathBuf>,
    /// Restore the newest sound backup that the server took; a damaged database is moved aside
    #[arg(long)]
    latest: bool,
    /// Where --latest looks [default: where the server last put them]
    #[arg(long, env = "CUATRO_BACKUPS", value_name = "DIR")]
    backups: Option<PathBuf>,
    /// The server's data folder [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Move the folder's present database aside, instead of refusing
    #[arg(long)]
    replace: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> ExitCode {
    let folder = args.data.unwrap_or_else(default_data_dir);
    let restored = match args.file {
        Some(file) => restore(&file, &folder, args.replace).await.map(|aside| (file, aside)),
        None => {
            let skipped = |why| eprintln!("skipped: {why}");
            restore_latest(args.backups.as_deref(), &folder, args.replace, skipped).await
        }
    };
    match restored {
        Ok((file, aside)) => {
            eprintln!("restored {} into {}", file.display(), folder.display());
            if let Some(aside) = aside {
                eprintln!("what was there is now in {}", aside.display());
            }
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}
