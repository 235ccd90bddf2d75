//! `cuatro serve`.

mod args;
mod desktop;
mod desktop_words;

use std::{
    borrow::Cow,
    error::Error,
    io::{self, IsTerminal, Write},
    num::NonZero,
    path::PathBuf,
    process::ExitCode,
    thread,
};

use cuatro_server::Server;
use etcetera::{BaseStrategy, choose_base_strategy};
use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use tokio::runtime::{Builder, Runtime};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::{
    filter::Targets,
    fmt::{self, MakeWriter},
    prelude::*,
};

pub use self::args::{Args, EXAMPLES};

pub fn default_data_dir() -> PathBuf {
    choose_base_strategy().map(|folders| folders.data_dir()).unwrap_or_default().join("cuatro")
}

pub fn web_assets() -> Vec<(String, Cow<'static, [u8]>)> {
    cuatro_client::web::assets()
}

pub fn run(args: Args) -> ExitCode {
    if desktop::is_double_click() {
        return desktop::run(args);
    }
    start_logging(args.log_level.unwrap_or(LevelFilter::INFO), args.log_json, io::stderr);
    match runtime().map_err(Into::into).and_then(|runtime| runtime.block_on(serve(args))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cuatro: {error}");
            ExitCode::FAILURE
        }
    }
}

/// With one core there is no work to steal, and the plainer scheduler costs less a move.
fn runtime() -> io::Result<Runtime> {
    match thread::available_parallelism().map_or(1, NonZero::get) {
        1 => Builder::new_current_thread().enable_all().build(),
        _ => Runtime::new(),
    }
}

async fn serve(args: Args) -> Result<(), Box<dyn Error>> {
    let json = args.log_json;
    // Listened for before anyone is told that we are up, so that no signal finds us unready.
    let stop = stop_signal()?;
    let config = args.config()?;
    let published = config.public_url.is_some() || config.https.is_some();
    let server = Server::start(config).await?;
    print_addresses(&server);
    if json {
        tracing::info!(address = %server.address(), "listening");
    } else {
        let _ = greet(&server, published, &mut io::stderr().lock());
    }
    stop.await;
    tracing::info!("stopping");
    server.shut_down().await;
    Ok(())
}

/// For programs, which read these lines. A closed pipe is no reason to stop serving.
fn print_addresses(server: &Server) {
    let scheme = if server.is_https() { "https" } else { "http" };
    let _ = writeln!(io::stdout(), "listening on {scheme}://{}", server.address());
    if let Some(address) = server.metrics_address() {
        let _ = writeln!(io::stdout(), "metrics on http://{address}/metrics");
    }
    if let Some(address) = server.redirect_address() {
        let _ = writeln!(io::stdout(), "redirecting http://{address}");
    }
}

/// Windows' classic console would print the colours' codes as text.
fn takes_colours(out: &impl IsTerminal) -> bool {
    cfg!(unix) && out.is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

fn greet(server: &Server, published: bool, out: &mut (impl Write + IsTerminal)) -> io::Result<()> {
    writeln!(out)?;
    // The cookie is tied to the public address, so no other would remember a player.
    if !published {
        writeln!(out, "On this machine, open  {}", server.local_url())?;
    }
    let Some(url) = server.shared_url() else {
        return writeln!(out, "Other devices cannot join: the server has no address on a network.");
    };
    writeln!(out, "On any device, open  {url}  or scan this:\n")?;
    let Ok(code) = QrCode::with_error_correction_level(&url, EcLevel::L) else { return Ok(()) };
    let picture =
        code.render::<Dense1x2>().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    // The blocks are the light parts, so on a light terminal they need colours of their own.
    let (on, off) = if takes_colours(out) { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
    picture.lines().try_for_each(|line| writeln!(out, "  {on}{line}{off}"))
}

fn start_logging(
    level: LevelFilter,
    json: bool,
    to: impl for<'a> MakeWriter<'a> + Send + Sync + 'static,
) {
    // Libraries stay quiet: at their finer levels they would log headers, and so tokens.
    let ours =
        Targets::new().with_target("cuatro", level).with_default(level.min(LevelFilter::WARN));
    let lines = fmt::layer().with_writer(to).with_target(false).log_internal_errors(false);
    let lines = if json {
        lines.json().boxed()
    } else {
        lines.with_ansi(takes_colours(&io::stderr())).boxed()
    };
    tracing_subscriber::registry().with(lines).with(ours).init();
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    // Sent when the window is closed. Under `nohup` there is no window, and it must stay ignored.
    let hangup = io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
            Some(()) = async { hangup?.recv().await } => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    // After its window is closed, a program has 5 s to finish.
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
