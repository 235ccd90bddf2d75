//! A room's socket, in each server's dialect.

use std::net::SocketAddr;

use cuatro_protocol::{
    Code,
    room::{ClientMessage, ServerMessage},
};
use futures::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::json;
use tokio::net::TcpStream;
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use crate::{Dialect, Fault, Http, Target, fault::require};

/// Small buffers keep the generator faster than the server that it has to saturate.
const BUFFER_BYTES: usize = 1024;

/// Colyseus's greeting, which the client echoes.
const JOIN_ROOM: u8 = 10;
/// Opens every other Colyseus frame here: `ROOM_DATA`, and the message type 0.
const ROOM_DATA: [u8; 2] = [13, 0];

pub(crate) type Socket = WebSocketStream<TcpStream>;

pub(crate) struct RoomSocket {
    socket: Socket,
    dialect: Dialect,
}

impl RoomSocket {
    pub(crate) async fn open(
        target: &Target,
        code: Code,
        token: Option<&str>,
    ) -> Result<Self, Fault> {
        let (address, http) = target.next_node();
        let dialect = target.dialect;
        if dialect != Dialect::Colyseus {
            let socket = connect(*address, &format!("/ws/{code}"), token).await?;
            return Ok(Self { socket, dialect });
        }
        let mut socket = connect(*address, &reserve_seat(http, code).await?, None).await?;
        let greeting = next_data(&mut socket).await?.into_data();
        require!(greeting.first() == Some(&JOIN_ROOM), "Colyseus greeted with {greeting:?}");
        socket.send(Message::binary(vec![JOIN_ROOM])).await.map_err(Fault::lost)?;
        Ok(Self { socket, dialect })
    }

    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Fault> {
        let frame = if self.dialect == Dialect::Colyseus {
            let mut bytes = ROOM_DATA.to_vec();
            rmp_serde::encode::write_named(&mut bytes, message).map_err(Fault::wrong)?;
            Message::binary(bytes)
        } else {
            Message::text(serde_json::to_string(message).map_err(Fault::wrong)?)
        };
        self.socket.send(frame).await.map_err(Fault::lost)
    }

    /// The next message. Safe to cancel.
    pub(crate) async fn receive(&mut self) -> Result<ServerMessage, Fault> {
        match next_data(&mut self.socket).await? {
            Message::Text(text) => serde_json::from_str(&text)
                .map_err(|error| Fault::Wrong(format!("{error} in {text}"))),
            Message::Binary(bytes) if bytes.starts_with(&ROOM_DATA) => {
                rmp_serde::from_slice(&bytes[ROOM_DATA.len()..]).map_err(Fault::wrong)
            }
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

/// Asks Colyseus's matchmaker for a place in the room, and returns the socket's path.
async fn reserve_seat(http: &Http, code: Code) -> Result<String, Fault> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Reservation {
        process_id: String,
        room_id: String,
        session_id: String,
    }
    let Reservation { process_id, room_id, session_id } =
        http.post("/matchmake/joinOrCreate/game", &json!({ "code": code })).await?;
    Ok(format!("/{process_id}/{room_id}?sessionId={session_id}"))
}
