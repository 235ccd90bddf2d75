//! Takes the comments and the layout out of the page's scripts and style sheets. Nothing is renamed
//! or reordered, so a stack trace still reads like the source.
//!
//! This reads only our own files. `tests/browser/weight.test.js` checks with real parsers that each
//! file means the same afterwards.

/// After one of these words, a slash starts a regular expression and not a division.
const BEFORE_AN_EXPRESSION: &[&str] =
    &["await", "case", "else", "in", "of", "return", "throw", "typeof", "void", "yield"];

pub fn script(source: &str) -> String {
    let mut out = String::with_capacity(source.len());
    for (gap, token) in tokens(source) {
        let (last, next) = (out.chars().next_back().unwrap_or(';'), first_of(token));
        // A line break may end a statement, unless the marks beside it show that it does not matter.
        if gap.contains('\n') && !";,{([=:?&|".contains(last) && !")]}.:?&|".contains(next) {
            out.push('\n');
        } else if !gap.is_empty()
            && (is_word(last) && is_word(next) || last == next && "+-/".contains(next))
        {
            out.push(' ');
        }
        out += token;
    }
    out
}

/// The paths in a module's `import … from` and `export … from` declarations, as they are written.
pub fn imports(source: &str) -> Vec<&str> {
    let tokens = tokens(source);
    let paths = tokens.windows(2).filter(|pair| matches!(pair[0].1, "from" | "import"));
    paths.filter_map(|pair| pair[1].1.strip_prefix('\'')?.strip_suffix('\'')).collect()
}

/// Splits a script into words, literals and single marks, each with the space and comments before it.
fn tokens(source: &str) -> Vec<(&str, &str)> {
    let mut tokens: Vec<(&str, &str)> = Vec::new();
    // For each open brace, whether it is the `${` of a template.
    let mut braces = Vec::new();
    let mut rest = source;
    loop {
        let gap = take(&mut rest, |rest| gap_length(rest, true));
        if rest.is_empty() {
            return tokens;
        }
        let before = tokens.last().map_or("", |(_, token)| token);
        let token = take(&mut rest, |rest| match first_of(rest) {
            '\'' => literal_length(rest, &["'"]),
            '"' => literal_length(rest, &["\""]),
            '`' => literal_length(rest, &["`", "${"]),
            '}' if braces.pop() == Some(true) => literal_length(rest, &["`", "${"]),
            '/' if !ends_a_value(before) => regex_length(rest),
            first if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            mark => mark.len_utf8(),
        });
        if token.ends_with('{') {
            braces.push(token != "{");
        }
        tokens.push((gap, token));
    }
}

pub fn style_sheet(source: &str) -> String {
    let mut out = String::with_capacity(source.len());
    let mut rest = source;
    loop {
        let gap = take(&mut rest, |rest| gap_length(rest, false));
        if rest.is_empty() {
            return out;
        }
        let token = take(&mut rest, |rest| match first_of(rest) {
            '\'' => literal_length(rest, &["'"]),
            '"' => literal_length(rest, &["\""]),
            other => other.len_utf8(),
        });
        if token == "}" && out.ends_with(';') {
            out.pop();
        }
        // A space before a colon matters: `a :hover` is not `a:hover`.
        let after_a_mark = out.is_empty() || out.ends_with(['{', '}', ';', ',', ':']);
        if !gap.is_empty() && !after_a_mark && !matches!(token, "{" | "}") {
            out.push(' ');
        }
        out += token;
    }
}

fn take<'a>(rest: &mut &'a str, length: impl FnOnce(&str) -> usize) -> &'a str {
    let (taken, after) = rest.split_at(length(rest));
    *rest = after;
    taken
}

fn first_of(text: &str) -> char {
    text.chars().next().unwrap_or_default()
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '#')
}

fn ends_a_value(token: &str) -> bool {
    token.ends_with(|c| is_word(c) || ")]'\"`".contains(c))
        && !BEFORE_AN_EXPRESSION.contains(&token)
}

/// The length of the space and comments at the start of `text`.
fn gap_length(text: &str, line_comments: bool) -> usize {
    let mut rest = text.trim_start();
    loop {
        let end = match rest.get(..2) {
            Some("/*") => "*/",
            Some("//") if line_comments => "\n",
            _ => return text.len() - rest.len(),
        };
        rest = rest[2..].split_once(end).map_or("", |(_, after)| after).trim_start();
    }
}

/// The characters after the first, with their offsets, but for those that a backslash escapes.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut escaped = false;
    text.char_indices().skip(1).filter(move |&(_, c)| {
        let plain = !escaped;
        escaped = plain && c == '\\';
        plain
    })
}

/// The length of a string, or of a piece of a template, through the first of its `ends`.
fn literal_length(text: &str, ends: &[&str]) -> usize {
    let end_at = |at: usize| ends.iter().find(|end| text[at..].starts_with(**end));
    unescaped(text).find_map(|(at, _)| Some(at + end_at(at)?.len())).unwrap_or(text.len())
}

/// The length of a regular expression with its flags. A slash between brackets does not end it.
fn regex_length(text: &str) -> usize {
    let mut in_class = false;
    let end = unescaped(text).find(|&(_, c)| {
        in_class = c == '[' || in_class && c != ']';
        c == '/' && !in_class
    });
    let after = end.map_or("", |(at, _)| &text[at + 1..]);
    text.len() - after.trim_start_matches(is_word).len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_loses_only_comments_and_layout() {
        for (source, expected) in [
            ("/** Says why. */\nconst a = 1; // So.\nlet b;", "const a=1;let b;"),
            ("f('a // b', \"/* c */\", 'it\\'s  ');", "f('a // b',\"/* c */\",'it\\'s  ');"),
            ("`a ${ { b: `// ${ c }` }.b }  d`", "`a ${{b:`// ${c}`}.b}  d`"),
            ("x = a / b / c; y = /[/'] \\/ /g;", "x=a/b/c;y=/[/'] \\/ /g;"),
            ("return /a b/.test(c)", "return/a b/.test(c)"),
            ("a + +b - -c; i++ + 1", "a+ +b- -c;i++ +1"),
            ("return\nvalue\nnext()", "return\nvalue\nnext()"),
            ("const /** @type {X} */ ñ = #a in b", "const ñ=#a in b"),
            ("'never closed", "'never closed"),
        ] {
            assert_eq!(script(source), expected);
        }
    }

    #[test]
    fn only_static_imports_are_listed() {
        let source = "import { a } from './a.js';\n/** @import { B } from './b.js' */\n\
                      import './c.js';\nimport('./d.js'); Array.from('e');";
        assert_eq!(imports(source), ["./a.js", "./c.js"]);
    }

    #[test]
    fn a_style_sheet_keeps_the_spaces_that_mean_something() {
        let source = "/* Why. */\na :hover,\nb { content: '/* ★ */ '; top: calc(1px + 2px); }\n";
        assert_eq!(style_sheet(source), "a :hover,b{content:'/* ★ */ ';top:calc(1px + 2px)}");
    }
}
