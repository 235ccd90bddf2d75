//! The lowest floor: what every other module may use.

pub mod board;
pub mod errors;
pub mod hooks;
pub mod ids;
pub mod machine;
pub mod memory;
pub mod metrics;
pub mod names;
pub mod rude;
pub mod score;
pub mod tasks;
pub mod time;
pub mod tls;
