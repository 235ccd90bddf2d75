//! What no client can bring about: a room's task that panics.

use cuatro_protocol::{
    Column,
    room::{ClientMessage, Move, ServerMessage},
};

use super::*;
use crate::{
    Config, Server,
    address::Site,
    ids::{DeviceId, PlayerId},
    socket::{Frame, Outbox},
};

struct Client {
    membership: Membership,
    frames: mpsc::Receiver<Frame>,
}

impl Client {
    async fn on_one_screen(app: &Arc<App>, player: PlayerId) -> Self {
        let code = create(&*app.store, Kind::Local { player }).await.unwrap();
        let id = app.store.find_room(code).await.unwrap().unwrap();
        let site = Site { root: "".into(), reachable: false };
        let visitor = Visitor { code, player: Some((player, DeviceId::of(&[0; 32]))), site };
        let (outbox, frames) = Outbox::new(None);
        Self { membership: join(app, id, &visitor, &outbox).await.unwrap(), frames }
    }

    /// None once the room has let go of this client.
    async fn next(&mut self) -> Option<ServerMessage> {
        loop {
            let Frame::Text(text) = self.frames.recv().await? else { return None };
            match serde_json::from_str(&text).unwrap() {
                ServerMessage::Presence(_) => {}
                message => return Some(message),
            }
        }
    }

    async fn play(&mut self, ply: u32) {
        self.membership.say(Ok(ClientMessage::Move(Move::new(1, ply, Column::CENTRE)))).await;
        while !matches!(self.next().await.unwrap(), ServerMessage::Moved(_)) {}
    }
}

#[tokio::test]
async fn a_panic_in_one_room_touches_no_other_and_loses_no_move() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = Config::new(folder.path());
    config.listen = "127.0.0.1:0".parse().unwrap();
    let server = Server::start(config).await.unwrap();
    let app = &server.app;
    let mut victim = Client::on_one_screen(app, PlayerId(1)).await;
    let mut bystander = Client::on_one_screen(app, PlayerId(2)).await;
    victim.play(0).await;
    bystander.play(0).await;

    victim.membership.mailbox.send(Mail::Panic).await.ok().unwrap();
    assert_eq!(victim.next().await, None);
    bystander.play(1).await;

    let mut back = Client::on_one_screen(app, PlayerId(1)).await;
    assert!(
        matches!(back.next().await, Some(ServerMessage::State(state)) if state.game.moves == "4")
    );
    back.play(1).await;
    server.shut_down().await;
}
