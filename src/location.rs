//! The flags by which a command finds a server's database.

use std::path::PathBuf;

use cuatro_server::Location;

use crate::serve::default_data_dir;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The server's data folder [default: the user's data folder]
    #[arg(long, global = true, env = "CUATRO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The cluster's PostgreSQL database, instead of a data folder
    #[arg(
        long,
        global = true,
        env = "CUATRO_DATABASE",
        value_name = "URL",
        hide_env_values = true
    )]
    database: Option<String>,
}

impl From<Args> for Location {
    fn from(args: Args) -> Self {
        match args.database {
            Some(url) => Self::Cluster(url),
            None => Self::Folder(args.data.unwrap_or_else(default_data_dir)),
        }
    }
}
