//! The connection to a certificate authority.

use std::{path::Path, pin::Pin, time::Duration};

use axum::{
    body::Bytes,
    http::{Request, Response},
};
use http_body_util::BodyExt;
use instant_acme::{BodyWrapper, BytesResponse, Error, HttpClient};
use tokio_rustls::rustls::{
    RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};
use url::Url;

use super::files;
use crate::base::tls::{http_client, system_roots};

const ANSWER_WITHIN: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Authority {
    pub directory: Url,
    client: reqwest::Client,
}

impl Authority {
    pub fn new(directory: Url, root: Option<&Path>) -> Result<Self, String> {
        let roots = match root {
            None => system_roots(),
            Some(file) => {
                let (pem, mut roots) = (files::read(file)?, RootCertStore::empty());
                roots.add_parsable_certificates(CertificateDer::pem_slice_iter(&pem).flatten());
                if roots.is_empty() {
                    return Err(format!(
                        "{} holds no certificate; give --acme-root a PEM file",
                        file.display()
                    ));
                }
                roots
            }
        };
        let client = http_client(roots).https_only(true).timeout(ANSWER_WITHIN).build();
        Ok(Self { directory, client: client.map_err(|error| error.to_string())? })
    }
}

impl HttpClient for Authority {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let client = self.client.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let Ok(body) = body.collect().await;
            let request = Request::from_parts(head, body.to_bytes()).try_into();
            let answer = async { client.execute(request?).await }.await;
            Ok(Response::from(answer.map_err(|error| Error::Other(error.into()))?).into())
        })
    }
}
