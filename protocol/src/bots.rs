//! The list of programs that people can challenge.

record! {
    /// `GET /api/bots`: the bots that hold `/ws/me`.
    pub struct Bots {
        /// By name, 200 at most.
        pub bots: Vec<Bot>,
    }

    /// A bot that is online.
    pub struct Bot {
        /// Its id, for a challenge.
        pub id: String,
        /// Its name.
        pub name: String,
    }
}
