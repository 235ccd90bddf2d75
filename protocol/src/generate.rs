//! Writes the JSON Schema and the TypeScript types in `generated/`, and fails when they drift.
//! `UPDATE_GENERATED=1 cargo test -p cuatro-protocol` brings them up to date.

use std::{collections::BTreeMap, fs, path::Path};

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Failure, admin, api, coach, lobby, room};

struct Generated {
    schema: SchemaGenerator,
    config: Config,
    typescript: BTreeMap<String, String>,
}

impl TypeVisitor for Generated {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() || self.typescript.contains_key(&T::ident(&self.config)) {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        self.typescript.insert(T::ident(&self.config), text);
        T::visit_dependencies(self);
    }
}

impl Generated {
    fn add<T: TS + JsonSchema + 'static>(&mut self) {
        self.schema.subschema_for::<T>();
        self.visit::<T>();
    }

    fn all() -> Self {
        let mut all = Self {
            schema: SchemaSettings::draft2020_12().into_generator(),
            config: Config::new().with_large_int("number"),
            typescript: BTreeMap::new(),
        };
        macro_rules! add {
            ($($root:ty),+ $(,)?) => { $(all.add::<$root>();)+ };
        }
        add!(room::ClientMessage, room::ServerMessage, lobby::LobbyRequest, lobby::LobbyMessage);
        {
            use crate::tournament::*;
            add!(TournamentRequest, TournamentMessage, NewTournament, TournamentLink, EntrantName);
            add!(Correction, PlaceClaim, PlaceCode, TournamentGames, Tournaments);
        }
        add!(crate::bots::Bots);
        add!(crate::me::MeRequest, crate::me::MeMessage);
        add!(api::Report);
        // The owner's page needs these types, and the schema promises none of them.
        all.visit::<admin::OwnerAct>();
        all.visit::<admin::Overview>();
        all.visit::<admin::FoundPlayers>();
        add!(Failure, api::NewPlayer, api::Identity, api::Me, api::ProfileChange, api::Devices);
        add!(api::CodeKind, api::TypedCode, api::FoundCode);
        add!(api::Pairing, api::PairingCode, api::PairingPreview, api::Export, api::NewRoom);
        add!(api::RoomLink, api::LiveRooms, api::MyRooms, api::FinishedGame, api::MyGames);
        add!(coach::Threats, coach::Hint, coach::Puzzle, coach::Attempt, coach::AttemptResult);
        add!(coach::PuzzleHint, coach::PuzzleSolution, coach::Progress);
        add!(coach::PastedText, coach::Reading);
        add!(api::Review, api::ReviewProgress, api::Analysis, api::Leaderboard, api::ServerInfo);
        {
            use crate::rivals::*;
            add!(Inbox, Rivals, Blocks, GameRatings, RatingHistory, RatingBoard);
            add!(PushKey, PushSubscription);
        }
        all
    }
}

fn check(file: &str, fresh: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("generated").join(file);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&path, fresh).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == fresh,
        "{file} has drifted: run UPDATE_GENERATED=1 cargo test -p cuatro-protocol"
    );
}

#[test]
fn the_typescript_types_are_current() {
    let types: Vec<String> = Generated::all().typescript.into_values().collect();
    let text = format!("// Generated from the Rust types. Do not edit.\n\n{}", types.join("\n"));
    check("protocol.d.ts", &text.replace(" \n", "\n"));
}

#[test]
fn the_schema_is_current() {
    let schema = serde_json::json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Cuatro en raya",
        "description": "Every message and HTTP body. Ignore types and fields that are not here.",
        "$defs": Generated::all().schema.take_definitions(true),
    });
    check("schema.json", &format!("{schema:#}\n"));
}
