//! `cuatro restore`.

use std::{path::PathBuf, process::ExitCode};

use crate::serve::default_data_dir;

pub const EXAMPLES: &str = "\
Examples:
  cuatro restore monday.db
  sudo cuatro restore --replace --data /var/lib/cuatro monday.db

Stop the server first. The backup is checked, and its copy belongs to the folder's owner.";

#[derive(clap::Args)]
pub struct Args {
    /// A file that `cuatro backup` wrote
    file: PathBuf,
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
    match cuatro_server::restore(&args.file, &folder, args.replace).await {
        Ok(aside) => {
            eprintln!("restored {} into {}", args.file.display(), folder.display());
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
