//! What to call a device in its player's list, such as "Firefox · Android".

/// Pairs of a word in a `User-Agent` and the name to show. A browser also names those that it imitates, so the order
/// matters.
type Words = &'static [(&'static str, &'static str)];

const PROGRAMS: Words = &[
    ("cuatro", "cuatro"),
    ("Edg", "Edge"),
    ("OPR/", "Opera"),
    ("SamsungBrowser", "Samsung Internet"),
    ("Firefox", "Firefox"),
    ("FxiOS", "Firefox"),
    ("CriOS", "Chrome"),
    ("Chrome", "Chrome"),
    ("Safari", "Safari"),
];

const SYSTEMS: Words = &[
    ("iPhone", "iPhone"),
    ("iPad", "iPad"),
    ("Android", "Android"),
    ("CrOS", "Chromebook"),
    ("Windows", "Windows"),
    ("Macintosh", "Mac"),
    ("Linux", "Linux"),
];

/// Only words from the tables above, so nothing that a client wrote is stored.
pub fn of(user_agent: &str) -> Option<String> {
    let first = |words: Words| words.iter().find(|(word, _)| user_agent.contains(word));
    let names: Vec<_> = [PROGRAMS, SYSTEMS].into_iter().filter_map(first).map(|it| it.1).collect();
    (!names.is_empty()).then(|| names.join(" · "))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_browser_is_not_taken_for_one_that_it_imitates() {
        for (user_agent, label) in [
            (
                "Mozilla/5.0 (Linux; Android 14) Chrome/126.0 Safari/537.36",
                Some("Chrome · Android"),
            ),
            ("Mozilla/5.0 (Windows NT 10.0) Chrome/126 Safari/537 Edg/126", Some("Edge · Windows")),
            ("Mozilla/5.0 (iPhone; like Mac OS X) Version/17 Safari/604", Some("Safari · iPhone")),
            ("curl/8.0", None),
        ] {
            assert_eq!(super::of(user_agent).as_deref(), label);
        }
    }
}
