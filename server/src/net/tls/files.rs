//! A certificate in files that the host names, reloaded when they change.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use tokio::{task::spawn_blocking, time::sleep};

use super::{
    Tls,
    certificate::{Certificate, PemError},
};
use crate::base::{tasks::Tasks, time};

const BETWEEN_READS: Duration = Duration::from_secs(2);

#[derive(Clone)]
struct Files {
    certificate: PathBuf,
    key: PathBuf,
}

/// The files' contents are compared, because swapping a link or copying with the old date changes no timestamp.
type Contents = (Vec<u8>, Vec<u8>);

pub fn start(
    tls: &Arc<Tls>,
    certificate: PathBuf,
    key: PathBuf,
    tasks: &Tasks,
) -> Result<(), String> {
    let (tls, files) = (Arc::clone(tls), Files { certificate, key });
    let mut loaded = files.read()?;
    tls.serve(files.parse(&loaded)?);
    tls.report(files.expiry_problem(&tls));
    tasks.spawn(async move {
        loop {
            sleep(BETWEEN_READS).await;
            let to_read = files.clone();
            let Ok(contents) = spawn_blocking(move || to_read.read()).await else { return };
            let reloaded = contents.and_then(|contents| {
                if contents != loaded {
                    tls.serve(files.parse(&contents)?);
                    loaded = contents;
                }
                Ok(())
            });
            tls.report(match reloaded {
                Ok(()) => files.expiry_problem(&tls),
                Err(why) => Some(format!("still serving the previous certificate: {why}")),
            });
        }
    });
    Ok(())
}

impl Files {
    fn read(&self) -> Result<Contents, String> {
        Ok((read(&self.certificate)?, read(&self.key)?))
    }

    fn parse(&self, (chain, key): &Contents) -> Result<Certificate, String> {
        Certificate::from_pem(chain, key).map_err(|error| match error {
            PemError::NoCertificate => format!("{} {error}", self.certificate.display()),
            PemError::NoKey | PemError::Mismatch => format!("{} {error}", self.key.display()),
        })
    }

    fn expiry_problem(&self, tls: &Tls) -> Option<String> {
        let file = self.certificate.display();
        (tls.status().expires_ms? <= time::wall())
            .then(|| format!("the certificate in {file} has expired; put a new one there"))
    }
}

pub fn read(file: &Path) -> Result<Vec<u8>, String> {
    fs::read(file).map_err(|error| {
        let remedy = match error.kind() {
            io::ErrorKind::PermissionDenied => {
                "let the server's user read it, or under systemd copy it to /var/lib/cuatro"
            }
            _ => "check the path",
        };
        format!("cannot read {}: {error}; {remedy}", file.display())
    })
}
