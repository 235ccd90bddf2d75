//! What the owner sees of the machine: where others join, the data, its backups and the certificate.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
    sync::Arc,
};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::{get, post},
};
use cuatro_protocol::{
    ErrorCode, Failure,
    admin::{DesktopStatus, HostingStatus},
};
use futures::stream;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use super::{Admin, backups::Backups, keys, log};
use crate::{
    net::{Answer, Net, http::qr_svg},
    store::{Db, StoreResult},
};

const CHUNK_BYTES: u64 = 256 << 10;

pub struct Hosting {
    /// None in a cluster, or with `--no-backups`.
    pub backups: Option<Arc<Backups>>,
    pub desktop: Option<Desktop>,
}

/// A server that was started by a double click. It may have no window, so its page can stop it.
pub struct Desktop {
    pub data: PathBuf,
    pub stop: CancellationToken,
}

impl Hosting {
    pub async fn status(&self, net: &Net) -> HostingStatus {
        let backups = self.backups.clone();
        let backups = spawn_blocking(move || backups.map(|backups| backups.status())).await;
        let desktop = self.desktop.as_ref().map(|desktop| {
            let join_url = net.shared_url();
            DesktopStatus {
                qr_svg: join_url.as_ref().and_then(|url| qr_svg(url).ok()),
                join_url,
                data: desktop.data.display().to_string(),
            }
        });
        HostingStatus {
            backups: backups.ok().flatten(),
            certificate: net.tls.as_ref().map(|tls| tls.status()),
            desktop,
        }
    }
}

/// A link under `root` that makes the browser that first opens it the owner's.
pub async fn owner_link(db: &Db, root: &str) -> StoreResult<String> {
    Ok(format!("{root}/admin#{}", keys::make_link(db).await?.reveal()))
}

/// The caller must put these routes behind the owner's guard.
pub fn routes() -> Router<Arc<Admin>> {
    Router::new().route("/api/admin/backup", get(download)).route("/api/admin/stop", post(stop))
}

async fn download(State(admin): State<Arc<Admin>>) -> Answer<Response> {
    let backups = admin.parts.hosting.backups.clone();
    let open = move || {
        let path = backups?.folder.newest()?.path;
        let file = File::open(&path).ok()?;
        Some((path.file_name()?.to_str()?.to_owned(), file.metadata().ok()?.len(), file))
    };
    let (name, length, file) = (spawn_blocking(open).await.ok().flatten())
        .ok_or_else(|| Failure::new(ErrorCode::NotFound, "This server has no backup."))?;
    // A backup is needed most when the database is failing, so the download goes ahead even if it cannot be logged.
    if let Err(error) = admin.parts.db.write(log::entry("download_backup", "")).await {
        tracing::warn!(%error, "the owner downloaded a backup, and that could not be recorded");
    }
    let headers = [
        (header::CONTENT_TYPE, "application/vnd.sqlite3".to_owned()),
        (header::CONTENT_LENGTH, length.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, Body::from_stream(stream::try_unfold(file, next_chunk))).into_response())
}

async fn next_chunk(file: File) -> io::Result<Option<(Bytes, File)>> {
    spawn_blocking(move || {
        let mut chunk = Vec::new();
        (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        Ok((!chunk.is_empty()).then(|| (chunk.into(), file)))
    })
    .await?
}

async fn stop(State(admin): State<Arc<Admin>>) -> Answer<StatusCode> {
    let why = "Only a server that was started by a double click is stopped from its page.";
    let desktop = admin.parts.hosting.desktop.as_ref();
    desktop.ok_or_else(|| Failure::new(ErrorCode::BadRequest, why))?.stop.cancel();
    Ok(StatusCode::NO_CONTENT)
}
