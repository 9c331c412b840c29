//! Other people's text, made fit to show.

/// Replaces what could steer a terminal, reorder a line or hide in it with a visible mark. Line breaks and tabs stay.
pub fn inert(text: &str) -> String {
    let is_hidden =
        |c| matches!(c, '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{e0000}'..='\u{e007f}');
    let visible = |c: char| if is_hidden(c) || c.is_control() && c != '\n' && c != '\t' { '\u{fffd}' } else { c };
    text.chars().filter(|&c| c != '\r').map(visible).collect()
}

/// With each run of white space made one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
