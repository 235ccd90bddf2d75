//! A player's key, the players that one browser holds, and their finished lessons.

record! {
    /// What `GET /api/me` says of the player's key. It never holds the key.
    #[derive(Copy)]
    pub struct KeyStatus {
        /// They have a key, and have saved or used it.
        pub saved: bool,
        /// They have something to lose and no saved key, so a client should offer one.
        pub needed: bool,
        /// Their key is a pupil's card, which only their teacher replaces.
        pub card: bool,
        /// When the server's owner replaced the key, if this device was signed in before that.
        pub from_owner_ms: Option<u64>,
    }

    /// The body of `POST /api/me/key`.
    pub struct NewKey {
        /// The key does not count as saved until `PUT /api/me/key/saved`, or its first use.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub unsaved: bool,
    }

    /// A new key. The server keeps only its hash, so it cannot be shown again.
    pub struct IssuedKey {
        /// In groups of four, to read and type.
        pub key: String,
        /// Signs in with it. The key is in the fragment, which browsers do not send.
        pub url: String,
        /// That link's QR code, as an SVG document.
        pub qr_svg: String,
    }

    /// The body of `PUT /api/me/key/saved`.
    pub struct SavedKey {
        /// The key that was saved. It is refused if it has been replaced since.
        pub key: String,
    }

    /// The body of `POST /api/keys`, which gives the key's player a token on this device.
    pub struct SignIn {
        /// A key or its link, in any case, with or without spaces and hyphens.
        pub key: String,
        /// False for a sign-in that ends with the browser's session, and after 12 hours at most.
        /// Left out, it is false for a pupil's card and true otherwise.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub stay: Option<bool>,
        /// A random secret of 22 to 128 characters. A retry with the same one adds no second device.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub once: Option<String>,
    }

    /// `GET /api/browser`: the players whose cookies this browser holds.
    pub struct Browser {
        /// Up to eight, by name.
        pub players: Vec<BrowserPlayer>,
        /// Whether it is a shared computer, which keeps nobody past its session.
        pub shared: bool,
    }

    /// One of a browser's players. A request acts as them with `Cuatro-Player: ID`, or `?as=ID`.
    pub struct BrowserPlayer {
        /// The player's id.
        pub id: String,
        /// The player's name.
        pub name: String,
        /// Whether they have a saved key to come back with.
        pub key_saved: bool,
        /// Whether their sign-in ends with the browser's session.
        pub session_only: bool,
    }

    /// The body of `PATCH /api/browser`.
    pub struct BrowserChange {
        /// With true, everyone's sign-in ends with the session. With false, only the caller's
        /// becomes lasting again.
        pub shared: bool,
    }

    /// `GET /api/me/lessons`, and the body of the `POST` that adds to them.
    pub struct Lessons {
        /// The ids of finished lessons: up to 100, of up to 32 small letters, digits and hyphens.
        pub finished: Vec<String>,
    }
}
