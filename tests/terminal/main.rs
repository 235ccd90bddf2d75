//! The terminal client, the connection library and the example bots, against the real binary.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/wire.rs"]
mod wire;

mod bad_input;
mod bot_command;
mod bots;
mod coach;
mod full_screen;
mod help;
mod identity;
mod library;
mod no_set_up;
mod plain;
mod proxy;
mod tty;
mod user;
