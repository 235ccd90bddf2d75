//! `cuatro backup`.

use std::{path::PathBuf, process::ExitCode};

use crate::serve::default_data_dir;

pub const EXAMPLES: &str = "\
Examples:
  cuatro backup monday.db
  cuatro backup --data /var/lib/cuatro /backups/cuatro.db

`cuatro restore` puts one back.";

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, which must not exist yet
    file: PathBuf,
    /// The server's data folder [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

pub fn run(args: Args) -> ExitCode {
    match cuatro_server::backup(&args.data.unwrap_or_else(default_data_dir), &args.file) {
        Ok(()) => {
            eprintln!("wrote {}", args.file.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}
