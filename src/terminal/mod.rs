//! What `play`, `watch` and `pair` share: finding the server, and starting the terminal client.

mod local;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{ValueHint, builder::PossibleValuesParser};
use cuatro_client::{
    Client,
    protocol::Code,
    terminal::{self, Lang, Options, Server, Start, printable},
};

use self::local::Local;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The server to use [default: the one that holds the data folder, started here if need be]
    #[arg(long, env = "CUATRO_SERVER", value_name = "URL", value_hint = ValueHint::Url)]
    server: Option<String>,
    /// The data folder, unless a server or a link leads elsewhere [default: the user's data folder]
    #[arg(long, env = "CUATRO_DATA", value_name = "DIR", value_hint = ValueHint::DirPath)]
    data: Option<PathBuf>,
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
}

/// Reads a code, or a link, which also names its server.
pub type ReadCode = fn(Lang, &str) -> Result<(Option<Client>, Code), String>;

impl Args {
    /// `words` are a code or a link; a code typed with a space in it arrives in pieces.
    pub fn run(
        self,
        words: &[String],
        read: ReadCode,
        start: impl FnOnce(Option<Code>) -> Start,
    ) -> ExitCode {
        let lang = self.lang.as_deref().and_then(Lang::from_tag).unwrap_or_else(Lang::from_locale);
        let target = (!words.is_empty()).then(|| read(lang, &words.join(" "))).transpose();
        let end = target.and_then(|target| {
            let (linked, code) = target.unzip();
            let runtime = tokio::runtime::Runtime::new().map_err(|error| error.to_string())?;
            let end = runtime.block_on(self.launch(lang, linked.flatten(), start(code)));
            // A name lookup that hangs must not keep the user waiting.
            runtime.shutdown_background();
            end
        });
        let Err(line) = end else { return ExitCode::SUCCESS };
        let _ = writeln!(std::io::stderr(), "cuatro: {}", printable(&line));
        ExitCode::FAILURE
    }

    async fn launch(self, lang: Lang, linked: Option<Client>, start: Start) -> Result<(), String> {
        let folders = etcetera::choose_base_strategy().map_err(|_| lang.no_config_folder())?;
        let config_dir = etcetera::BaseStrategy::config_dir(&folders).join("cuatro");
        let Self { name, profile, plain, .. } = self;
        let options = Options { start, name, profile, plain, lang, config_dir };
        let named = self.server.filter(|url| !url.is_empty());
        let named = named.map(|url| Client::new(&url).map_err(|_| lang.bad_address(url)));
        let folder = self.data.unwrap_or_else(crate::serve::default_data_dir);
        let by_link = linked.is_some();
        if let Some(client) = linked.map(Ok).or(named) {
            let local = folder
                .canonicalize()
                .ok()
                .zip(cuatro_server::holder(&folder).map(|holder| holder.url));
            let server = Server::At { client: client?, local };
            // A link to the folder's holder is followed from holder to holder, like no link at all.
            if !(by_link && server.holds_the_folder()) {
                return terminal::run(server, options).await;
            }
        }

        let mut local = Local::find(&folder).await.map_err(|cause| lang.no_local_server(cause))?;
        let end = tokio::select! {
            end = terminal::run(local.server(), options) => end,
            cause = local.stand_by() => Err(lang.no_local_server(cause)),
        };
        local.leave().await;
        end
    }
}
