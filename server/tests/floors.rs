//! Imports run down the server's floors, and never in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};

/// From the lowest. A module may import those of its own floor and of lower ones.
const FLOORS: &[&[&str]] = &[
    &["base"],
    &["store"],
    &["actor", "net", "ai"],
    &["cluster"],
    &["rooms", "players"],
    &["lobby"],
    &["tournaments", "rivals", "coach", "admin", "bots", "classes"],
    &["pages", "status", "config", "fuzz"],
    &["server"],
];

/// Only `server` may know whether there is a cluster.
const WIRING_ONLY: &[&str] = &["cluster", "config"];

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The first name of every path that starts at `crate`, in a `use` or elsewhere.
fn imported(tokens: TokenStream, found: &mut BTreeSet<String>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..]) {
            (TokenTree::Group(group), _) => imported(group.stream(), found),
            (TokenTree::Ident(word), [TokenTree::Punct(_), TokenTree::Punct(_), next, ..])
                if word == "crate" =>
            {
                let TokenTree::Group(list) = next else {
                    found.insert(next.to_string());
                    continue;
                };
                let list: Vec<_> = list.stream().into_iter().collect();
                let paths = list.split(|token| token.to_string() == ",");
                found.extend(paths.filter_map(|path| Some(path.first()?.to_string())));
            }
            _ => {}
        }
    }
}

fn read(path: &Path, found: &mut BTreeSet<String>) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| read(&entry.unwrap().path(), found));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        imported(fs::read_to_string(path).unwrap().parse().unwrap(), found);
    }
}

fn imports_of_the_server() -> Imports {
    let mut imports = Imports::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
        if module != "lib" {
            read(&path, imports.entry(module).or_default());
        }
    }
    imports
}

fn faults(imports: &Imports) -> Vec<String> {
    let floor = |module: &str| FLOORS.iter().position(|floor| floor.contains(&module));
    let mut faults = Vec::new();
    for (module, others) in imports {
        for other in others.iter().filter(|&other| other != module) {
            match (floor(module), floor(other)) {
                (Some(own), Some(its)) if its > own => {
                    faults.push(format!("{module} imports {other}, which is above it"))
                }
                (None, _) | (_, None) => {
                    faults.push(format!("{module} imports {other}, and one is on no floor"))
                }
                _ if WIRING_ONLY.contains(&&**other)
                    && !["server", "config"].contains(&&**module) =>
                {
                    faults.push(format!("{module} imports {other}, which is for wiring"));
                }
                _ => {}
            }
        }
    }
    // Whatever is left after taking away, again and again, the modules that import none of the rest.
    let mut left = imports.clone();
    while let Some(free) = (left.iter())
        .find(|(module, others)| {
            others.iter().all(|other| other == *module || !left.contains_key(other))
        })
        .map(|(module, _)| module.clone())
    {
        left.remove(&free);
    }
    if !left.is_empty() {
        faults.push(format!("there is a circle among {:?}", left.keys()));
    }
    faults
}

#[test]
fn imports_run_down_and_in_no_circle() {
    let imports = imports_of_the_server();
    assert!(imports["rooms"].contains("store"), "the imports were not read");
    assert_eq!(faults(&imports), Vec::<String>::new());
}

#[test]
fn each_kind_of_fault_is_found() {
    let with = |module: &str, source: &str| {
        let mut imports = imports_of_the_server();
        imported(source.parse().unwrap(), imports.get_mut(module).unwrap());
        faults(&imports).join("; ")
    };
    assert!(with("store", "use crate::{base::ids, rooms::{Rooms, rules}};").contains("above it"));
    assert!(with("players", "fn f() { crate::rooms::routes() }").starts_with("there is a circle"));
    assert!(with("rooms", "use crate::cluster::Cluster;").contains("for wiring"));
    assert!(with("net", "use crate::Config;").contains("on no floor"));
}
