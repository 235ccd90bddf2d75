//! A bot that plays one game, as near the centre as it can.
//!
//! ```sh
//! cargo run -p cuatro-client --example bot -- http://localhost:4444  # invites, and prints a link
//! cargo run -p cuatro-client --example bot -- LINK                   # takes that free seat
//! ```

use cuatro_client::{
    Client, Error, Room,
    protocol::{Mode, api::NewRoom},
};

/// Takes the free seat of a link's room, or opens a room at a server.
pub async fn enter(target: &str) -> Result<Room, Error> {
    let (mut client, invitation) = match Client::from_link(target) {
        Ok((client, code)) => (client, Some(code)),
        Err(_) => (Client::new(target)?, None),
    };
    client.sign_in(Some("Rust bot")).await?;
    let code = match invitation {
        Some(code) => code,
        None => client.create_room(&NewRoom::new(Mode::Online)).await?.code,
    };
    let mut room = client.join(code).await?;
    room.sit().await?;
    Ok(room)
}

/// Plays to the end, and gives the moves and the winning seat.
pub async fn play(mut room: Room) -> Result<String, Error> {
    while let Some(game) = room.turn().await? {
        let column = game.open_columns().min_by_key(|column| column.get().abs_diff(4));
        room.play(column.expect("a game under way has room"));
    }
    let game = &room.state().game;
    let winner = game.result.as_ref().and_then(|result| result.winner);
    Ok(format!("{} winner {}", game.moves, winner.map_or("none".into(), |seat| seat.to_string())))
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let target = std::env::args().nth(1).ok_or("give a server's address or a room's link")?;
    let room = enter(&target).await?;
    println!("{}", room.state().url);
    println!("{}", play(room).await?);
    Ok(())
}
