//! The list of programs that people can challenge.

record! {
    /// `GET /api/bots`: the bots that hold `/ws/me`.
    pub struct Bots {
        /// By name, 200 at most.
        pub bots: Vec<Bot>,
    }

    /// `GET /api/bots/ID`: why a bot may be slow to accept a challenge.
    pub struct BotStatus {
        /// Whether its program is connected.
        pub online: bool,
        /// How many games it is playing just now.
        pub games: u32,
    }

    /// The body of `PUT /api/me/boards`.
    pub struct BotBoards {
        /// The boards that the bot plays on besides `7x6`. It is seated at no other.
        pub boards: Vec<crate::BoardName>,
    }

    /// A bot that is online.
    pub struct Bot {
        /// Its id, for a challenge.
        pub id: String,
        /// Its name.
        pub name: String,
        /// The boards that it plays on besides `7x6`.
        #[serde(default)]
        pub boards: Vec<crate::BoardName>,
    }
}
