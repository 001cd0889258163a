//! Making users' text safe to print.

use std::borrow::Cow;

/// `text` with the characters spelled out that a terminal would obey or hide: control characters,
/// marks that reorder a line, and blanks that look like a space or like nothing. The letters and
/// accents of every script stay as they are, and so does a backslash.
///
/// ```
/// assert_eq!(milp_io::printable("süß\x1b[2J\n"), r"süß\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let spell = |c: char| match is_hidden(c) {
        true => c.escape_debug().to_string(),
        false => c.to_string(),
    };
    text.chars().map(spell).collect()
}

fn is_hidden(c: char) -> bool {
    match c {
        // The space, and the wide one of East Asian text.
        ' ' | '\u{3000}' => false,
        // The soft hyphen, the zero-width space, the word joiner and the byte order mark.
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => true,
        // The marks, embeddings, overrides and isolates of bidirectional text.
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            true
        }
        _ => c.is_control() || c.is_whitespace(),
    }
}
