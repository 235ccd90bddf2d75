//! Stands between a client and the test's own server, to lose bytes or to speak TLS.

use std::{
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicU8, Ordering},
    },
};

use tokio::{
    io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
};
use tokio_rustls::{TlsAcceptor, rustls::ServerConfig};

/// The direction in which the next move is lost, together with its connection.
#[derive(Clone, Copy)]
pub enum Loss {
    ToServer = 1,
    ToClient,
}

pub struct Proxy {
    pub port: u16,
    loss: Arc<AtomicU8>,
}

impl Proxy {
    pub async fn start(server: SocketAddr, tls: Option<ServerConfig>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self { port: listener.local_addr().unwrap().port(), loss: Arc::default() };
        let (loss, tls) = (proxy.loss.clone(), tls.map(|tls| TlsAcceptor::from(Arc::new(tls))));
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                let (loss, tls) = (loss.clone(), tls.clone());
                tokio::spawn(async move {
                    match tls {
                        Some(tls) => relay(tls.accept(client).await?, server, &loss).await,
                        None => relay(client, server, &loss).await,
                    }
                });
            }
        });
        proxy
    }

    /// Like a balancer with a frozen node: every other connection is taken and never answered.
    pub async fn half_frozen(server: SocketAddr) -> u16 {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        tokio::spawn(async move {
            let mut held = Vec::new();
            loop {
                held.push(listener.accept().await.unwrap());
                let (client, _) = listener.accept().await.unwrap();
                tokio::spawn(async move { relay(client, server, &AtomicU8::new(0)).await });
            }
        });
        port
    }

    pub fn lose(&self, loss: Loss) {
        self.loss.store(loss as u8, Ordering::SeqCst);
    }

    pub fn has_lost(&self) -> bool {
        self.loss.load(Ordering::SeqCst) == 0
    }
}

async fn relay(
    client: impl AsyncRead + AsyncWrite,
    server: SocketAddr,
    loss: &AtomicU8,
) -> io::Result<()> {
    let (from_client, to_client) = io::split(client);
    let (from_server, to_server) = TcpStream::connect(server).await?.into_split();
    let due =
        |way: Loss| loss.compare_exchange(way as u8, 0, Ordering::SeqCst, Ordering::SeqCst).is_ok();
    // A client's frames are masked, but their first byte says that they are text.
    let a_move = |bytes: &[u8]| bytes[0] == 0x81 && due(Loss::ToServer);
    let its_echo = |bytes: &[u8]| bytes.windows(5).any(|w| w == b"moved") && due(Loss::ToClient);
    tokio::select! {
        end = pump(from_client, to_server, a_move) => end,
        end = pump(from_server, to_client, its_echo) => end,
    }
}

async fn pump(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    cut_at: impl Fn(&[u8]) -> bool,
) -> io::Result<()> {
    let mut chunk = vec![0; 1 << 16];
    loop {
        let length = from.read(&mut chunk).await?;
        if length == 0 || cut_at(&chunk[..length]) {
            return to.shutdown().await;
        }
        to.write_all(&chunk[..length]).await?;
        to.flush().await?;
    }
}
