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

    /// A bot that is online.
    pub struct Bot {
        /// Its id, for a challenge.
        pub id: String,
        /// Its name.
        pub name: String,
    }
}
