//! Writes the JSON Schema and the TypeScript types in `generated/`, and fails when they drift.
//! `UPDATE_GENERATED=1 cargo test --workspace --lib generate` brings them up to date.

use std::{collections::BTreeMap, fs, path::Path};

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{Failure, lobby, me, room, routes, tournament};

pub(crate) struct Generated {
    schema: SchemaGenerator,
    config: Config,
    typescript: BTreeMap<String, String>,
    /// The members of the TypeScript union `Route`.
    routes: String,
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

    /// Adds a route's body or answer, and gives its name in TypeScript.
    pub(crate) fn used_by<T: TS + JsonSchema + 'static>(&mut self, path: &str) -> String {
        // The owner's page needs its types, but the schema does not promise them.
        if path.starts_with("admin/") {
            self.visit::<T>()
        } else {
            self.add::<T>()
        }
        T::name(&self.config)
    }

    pub(crate) fn route(&mut self, method: &str, path: &str, body: &[String], answers: &[String]) {
        let body = body.first().map_or("undefined", String::as_str);
        let answer = if answers.is_empty() { "null".to_owned() } else { answers.join(" | ") };
        self.routes += &format!(
            "\n  | {{ method: \"{method}\", path: \"{path}\", body: {body}, answer: {answer} }}"
        );
    }

    fn all() -> Self {
        let mut all = Self {
            schema: SchemaSettings::draft2020_12().into_generator(),
            config: Config::new().with_large_int("number"),
            typescript: BTreeMap::new(),
            routes: String::new(),
        };
        macro_rules! add {
            ($($root:ty),+ $(,)?) => { $(all.add::<$root>();)+ };
        }
        add!(room::ClientMessage, room::ServerMessage, lobby::LobbyRequest, lobby::LobbyMessage);
        add!(tournament::TournamentRequest, tournament::TournamentMessage);
        add!(me::MeRequest, me::MeMessage, Failure);
        routes::describe(&mut all);
        let table =
            format!("/** Every route under `/api/`. */\nexport type Route ={};\n", all.routes);
        all.typescript.insert("Route".to_owned(), table);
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
        "{file} has drifted: run UPDATE_GENERATED=1 cargo test --workspace --lib generate"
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
