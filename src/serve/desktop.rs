//! `cuatro` started by a double click: it opens the browser as the owner, and talks to someone who
//! may never have used a terminal.

use std::{
    env,
    error::Error,
    io::{self, IsTerminal, Write},
    net::Ipv4Addr,
    path::Path,
    process::ExitCode,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use cuatro_client::terminal::Lang;
use cuatro_server::{FolderError, Holder, Location, Owner, Server, StartError, holder};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::oneshot,
    task::JoinSet,
    time::{sleep, timeout},
};
use tracing::level_filters::LevelFilter;

use super::{Args, desktop_words::Words, print_addresses, runtime, start_logging, stop_signal};

/// A server that has the folder but no address yet is starting, perhaps through an upgrade.
const HOLDER_POLL: Duration = Duration::from_millis(100);
const HOLDER_WITHIN: Duration = Duration::from_secs(60);
/// How long a browser may take to start and to ask for an error's page.
const BROWSER_WITHIN: Duration = Duration::from_secs(60);
/// How many log lines may wait to be written to the window.
const LOG_BACKLOG: usize = 256;

type Failure = Box<dyn Error + Send + Sync>;

/// Whether the program was started with no arguments, by someone at this machine's screen.
pub fn is_double_click() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_screen =
        cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    let is_a_server = ["SSH_CONNECTION", "CUATRO_DATABASE", "CUATRO_DOMAIN", "CUATRO_TLS_CERT"];
    env::args_os().len() == 1 && has_screen && !is_a_server.into_iter().any(is_set)
}

pub fn run(args: Args) -> ExitCode {
    // Routine lines would scroll the instructions out of the window.
    start_logging(args.log_level.unwrap_or(LevelFilter::WARN), args.log_json, Log::start());
    let words = Words(Lang::from_locale());
    let served = runtime().map_err(Into::into).and_then(|it| it.block_on(serve(args, words)));
    let Err(error) = served else { return ExitCode::SUCCESS };
    let message = words.failed(&*error);
    say(&message);
    if io::stdin().is_terminal() {
        // The window closes when the program ends.
        say(words.press_enter());
        let _ = io::stdin().read_line(&mut String::new());
    } else if !io::stderr().is_terminal() {
        // A Linux file manager gives a program no window.
        let _ = runtime().and_then(|runtime| runtime.block_on(show_in_browser(message)));
    }
    ExitCode::FAILURE
}

async fn serve(args: Args, words: Words) -> Result<(), Failure> {
    let stop = stop_signal()?;
    let mut config = args.config()?;
    config.desktop = true;
    let (data, public_url) = (std::path::absolute(&config.data)?, config.public_url.clone());
    let server = match Server::start(config).await {
        Err(error @ StartError::Folder(FolderError::Locked { .. })) => {
            let running = wait_for_holder(&data).await.ok_or(error)?;
            let root = public_url.or_else(|| running.url.parse().ok());
            let link = async { Owner::of(Location::Folder(data)).await?.link(root.as_ref()).await };
            let link = link.await.map_err(|error| words.cannot_join(&*error))?;
            say(&words.already_running(&running.url));
            return if open(link.clone()).await {
                Ok(())
            } else {
                Err(words.open_by_hand(&link).into())
            };
        }
        started => started?,
    };
    print_addresses(&server);
    say(&words.running(&server.local_url(), server.shared_url().as_deref(), &data));
    let link = server.owner_link().await?;
    tokio::spawn(async move {
        if !open(link.clone()).await {
            say(&words.open_by_hand(&link));
        }
    });
    tokio::select! {
        () = stop => {}
        () = server.stop_requested() => {}
    }
    server.shut_down().await;
    Ok(())
}

async fn wait_for_holder(data: &Path) -> Option<Holder> {
    let found = async {
        loop {
            match holder(data) {
                Some(holder) => break holder,
                None => sleep(HOLDER_POLL).await,
            }
        }
    };
    timeout(HOLDER_WITHIN, found).await.ok()
}

fn say(text: &str) {
    let _ = writeln!(io::stderr(), "\n{text}");
}

/// Gives whether a browser was started. A text browser runs until it is closed, so it gets a thread.
async fn open(url: String) -> bool {
    let (done, opened) = oneshot::channel();
    thread::spawn(move || done.send(webbrowser::open(&url).is_ok()));
    opened.await.unwrap_or(false)
}

/// Serves the text once, from a free port. A file would not do: a sandboxed browser cannot read ours.
async fn show_in_browser(text: String) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = format!("http://{}/", listener.local_addr()?);
    // A browser may also open connections on which it asks for nothing.
    let mut answers = JoinSet::new();
    let shown = async {
        loop {
            tokio::select! {
                Ok((stream, _)) = listener.accept() => drop(answers.spawn(answer(stream, text.clone()))),
                Some(Ok(Ok(()))) = answers.join_next() => break,
                else => break,
            }
        }
    };
    if open(url).await {
        timeout(BROWSER_WITHIN, shown).await?;
    }
    Ok(())
}

async fn answer(mut stream: TcpStream, text: String) -> io::Result<()> {
    let mut head = BufReader::new(&mut stream).lines();
    while !head.next_line().await?.ok_or(io::ErrorKind::UnexpectedEof)?.is_empty() {}
    let headers = "content-type: text/plain; charset=utf-8\r\nconnection: close";
    stream.write_all(format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n{text}").as_bytes()).await?;
    stream.shutdown().await
}

/// Carries log lines to the window. Windows blocks writes to a console while text is selected in
/// it, so a thread does the writing, and lines are dropped rather than keep a move waiting.
struct Log(mpsc::SyncSender<Vec<u8>>);

impl Log {
    fn start() -> Arc<Self> {
        let (sender, lines) = mpsc::sync_channel::<Vec<u8>>(LOG_BACKLOG);
        thread::spawn(move || lines.iter().try_for_each(|line| io::stderr().write_all(&line)));
        Arc::new(Self(sender))
    }
}

impl Write for &Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = self.0.try_send(line.to_vec());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
