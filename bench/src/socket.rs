//! A room's socket.

use std::net::SocketAddr;

use cuatro_protocol::{
    Code,
    room::{ClientMessage, ServerMessage},
};
use futures::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::{Fault, Target};

/// Small buffers keep the generator faster than the server that it has to saturate.
const BUFFER_BYTES: usize = 1024;

pub(crate) type Socket = WebSocketStream<TcpStream>;

pub(crate) struct RoomSocket(Socket);

impl RoomSocket {
    pub(crate) async fn open(
        target: &Target,
        code: Code,
        token: Option<&str>,
    ) -> Result<Self, Fault> {
        connect(target.next_node().0, &format!("/ws/{code}"), token).await.map(Self)
    }

    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Fault> {
        let text = serde_json::to_string(message).map_err(Fault::wrong)?;
        self.0.send(Message::text(text)).await.map_err(Fault::lost)
    }

    /// The next message. Safe to cancel.
    pub(crate) async fn receive(&mut self) -> Result<ServerMessage, Fault> {
        match next_data(&mut self.0).await? {
            Message::Text(text) => serde_json::from_str(&text)
                .map_err(|error| Fault::Wrong(format!("{error} in {text}"))),
            other => Err(Fault::Wrong(format!("unexpected frame {other:?}"))),
        }
    }
}

pub(crate) async fn connect(
    address: SocketAddr,
    path: &str,
    token: Option<&str>,
) -> Result<Socket, Fault> {
    let url = format!("ws://{address}{path}");
    let mut request = url.into_client_request().map_err(Fault::wrong)?;
    if let Some(token) = token {
        let bearer = format!("Bearer {token}").parse().map_err(Fault::wrong)?;
        request.headers_mut().insert("authorization", bearer);
    }
    let stream = TcpStream::connect(address).await.map_err(Fault::lost)?;
    // While a server is down, the kernel can hand its port to us, and connect it to itself.
    if stream.local_addr().is_ok_and(|local| local == address) {
        return Err(Fault::lost("nothing listens"));
    }
    stream.set_nodelay(true).map_err(Fault::lost)?;
    let config = WebSocketConfig::default().read_buffer_size(BUFFER_BYTES).write_buffer_size(0);
    let upgraded = client_async_with_config(request, stream, Some(config)).await;
    Ok(upgraded.map_err(Fault::lost)?.0)
}

pub(crate) async fn next_data(socket: &mut Socket) -> Result<Message, Fault> {
    loop {
        match socket.next().await.ok_or_else(|| Fault::lost("closed"))?.map_err(Fault::lost)? {
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Close(frame) => return Err(Fault::Lost(format!("closed with {frame:?}"))),
            data => return Ok(data),
        }
    }
}
