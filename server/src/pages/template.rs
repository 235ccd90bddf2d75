//! Filling in the web client's HTML files.

/// The relative path from a page back to the site's root. Being relative, it works under any proxy's sub-path.
pub fn base(path: &str) -> String {
    match path.matches('/').count() {
        0 | 1 => "./".to_owned(),
        slashes => "../".repeat(slashes - 1),
    }
}

/// Replaces each `{{name}}` with its escaped value. One pass, so that a value is never read as a
/// placeholder.
pub fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once("}}").and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => page.extend([&escape(&value), rest]),
            None => page.extend(["{{", piece]),
        }
    }
    page
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_value_is_text_and_nothing_else() {
        let value = |name: &str| (name == "title").then(|| "<b>\"{{title}}'&".to_owned());
        assert_eq!(
            super::fill("a{{title}}b{{other}}", value),
            "a&lt;b&gt;&quot;{{title}}&#39;&amp;b{{other}}"
        );
    }
}
