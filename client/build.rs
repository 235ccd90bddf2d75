//! The compiler notices a change to an embedded file, but not a new one.

fn main() {
    let embeds = std::env::var_os("CARGO_FEATURE_WEB").is_some();
    println!("cargo::rerun-if-changed={}", if embeds { "web" } else { "build.rs" });
}
