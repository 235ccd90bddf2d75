//! Internal: the browser client's files, which the binary hands to the server.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "web"]
#[allow_missing = true]
struct Files;

/// Every file that a browser may ask for, by its path under `web/`.
pub fn assets() -> Vec<(String, Cow<'static, [u8]>)> {
    Files::iter()
        .filter(|path| !path.ends_with(".d.ts"))
        .filter_map(|path| Some((path.to_string(), Files::get(&path)?.data)))
        .collect()
}
