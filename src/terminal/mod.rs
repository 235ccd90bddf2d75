//! What `play`, `watch`, `pair` and `bot` share: finding the server, and starting the terminal client.

mod local;

use std::{io::Write, path::PathBuf, process::ExitCode, time::Duration};

use clap::{ValueHint, builder::PossibleValuesParser};
use cuatro_client::{
    Client,
    protocol::Board,
    terminal::{self, Lang, Options, Server, Start, printable},
};

use self::local::Local;

/// The longest wait for tasks at the end.
const SHUTDOWN: Duration = Duration::from_secs(1);

/// Which server to use.
#[derive(clap::Args)]
#[group(skip)]
pub struct ServerArgs {
    /// The server to use [default: the one that holds the data folder, started here if need be]
    #[arg(long, env = "CUATRO_SERVER", value_name = "URL", value_hint = ValueHint::Url)]
    server: Option<String>,
    /// The data folder, unless a server or a link leads elsewhere [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    server: ServerArgs,
    /// Change your name, which is kept
    #[arg(long)]
    name: Option<String>,
    /// Be a separate player, with an identity kept under this label
    #[arg(long, env = "CUATRO_PROFILE", value_name = "LABEL")]
    profile: Option<String>,
    /// Write whole lines and never move the cursor, for screen readers; the default in a pipe
    #[arg(long, env = "CUATRO_PLAIN", value_parser = clap::builder::FalseyValueParser::new())]
    pub plain: bool,
    /// The language [default: from the locale]
    #[arg(long, env = "CUATRO_LANG", value_parser = PossibleValuesParser::new(["en", "es"]))]
    lang: Option<String>,
    /// Set by a command that has the flag.
    #[arg(skip)]
    pub board: Board,
}

/// Reads the board of a room.
pub fn board(text: &str) -> Result<Board, &'static str> {
    let size = text.parse::<cuatro_engine::internal::Board>().ok();
    size.and_then(|size| Board::new(size.columns(), size.rows()))
        .ok_or("a room's board is 6x5, 7x6 or 8x7")
}

/// Reads a code, or a link, which also names its server.
pub type ReadCode<T> = fn(Lang, &str) -> Result<(Option<Client>, T), String>;

impl Args {
    /// `words` are a code or a link; a code typed with a space in it arrives in pieces.
    pub fn run<T>(
        self,
        words: &[String],
        read: ReadCode<T>,
        start: impl FnOnce(Option<T>) -> Start,
    ) -> ExitCode {
        let lang = self.lang.as_deref().and_then(Lang::from_tag).unwrap_or_else(Lang::from_locale);
        run_to_end(async {
            let target = (!words.is_empty()).then(|| read(lang, &words.join(" "))).transpose()?;
            let (linked, code) = target.unzip();
            let Self { server, name, profile, plain, board, .. } = self;
            let (start, config_dir) = (start(code), config_dir(lang)?);
            let options = Options { start, board, name, profile, plain, lang, config_dir };
            let run = async |server| terminal::run(server, options).await;
            server.with_server(lang, linked.flatten(), run).await
        })
    }
}

/// Runs a client. Its error is one line for standard error.
pub fn run_to_end(client: impl Future<Output = Result<(), String>>) -> ExitCode {
    let end =
        tokio::runtime::Runtime::new().map_err(|error| error.to_string()).and_then(|runtime| {
            let end = runtime.block_on(client);
            // Tasks are dropped, which ends a bot's programs. A name lookup that hangs is left behind.
            runtime.shutdown_timeout(SHUTDOWN);
            end
        });
    let Err(line) = end else { return ExitCode::SUCCESS };
    let _ = writeln!(std::io::stderr(), "cuatro: {}", printable(&line));
    ExitCode::FAILURE
}

/// Where identities are kept.
pub fn config_dir(lang: Lang) -> Result<PathBuf, String> {
    let folders = etcetera::choose_base_strategy().map_err(|_| lang.no_config_folder())?;
    Ok(etcetera::BaseStrategy::config_dir(&folders).join("cuatro"))
}

impl ServerArgs {
    /// Finds the server, or starts one, and keeps it for as long as `client` runs. The server of a
    /// link, `linked`, comes before the flags.
    pub async fn with_server(
        &self,
        lang: Lang,
        linked: Option<Client>,
        client: impl AsyncFnOnce(Server) -> Result<(), String>,
    ) -> Result<(), String> {
        let named = self.server.clone().filter(|url| !url.is_empty());
        let named = named.map(|url| Client::new(&url).map_err(|_| lang.bad_address(url)));
        let folder = self.data.clone().unwrap_or_else(crate::serve::default_data_dir);
        let by_link = linked.is_some();
        if let Some(remote) = linked.map(Ok).or(named) {
            let local = folder
                .canonicalize()
                .ok()
                .zip(cuatro_server::holder(&folder).map(|holder| holder.url));
            let server = Server::At { client: remote?, local };
            // A link to the server that holds the data folder is treated like no link, so that the
            // client follows the folder if another server takes it.
            if !(by_link && server.holds_the_folder()) {
                return client(server).await;
            }
        }

        let mut local = Local::find(&folder).await.map_err(|cause| lang.no_local_server(cause))?;
        let end = tokio::select! {
            end = client(local.server()) => end,
            cause = local.stand_by() => Err(lang.no_local_server(cause)),
        };
        local.leave().await;
        end
    }
}
