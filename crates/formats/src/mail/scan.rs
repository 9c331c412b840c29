//! Small tests and cuts of text that the mail readers share.

/// The first line with its line feed, and the rest.
pub fn first_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    memchr::memchr(b'\n', bytes).and_then(|end| bytes.split_at_checked(end + 1)).unwrap_or((bytes, &[]))
}

/// Lines with their line feeds.
pub fn lines(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let line;
        (line, rest) = first_line(rest);
        (!line.is_empty()).then_some(line)
    })
}

/// Words with single spaces between them, and no control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_ascii_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// At most the first `bytes` bytes.
pub fn head(text: &str, bytes: usize) -> &str {
    text.get(..text.floor_char_boundary(bytes)).unwrap_or(text)
}

/// At most the last `bytes` bytes.
pub fn tail(text: &str, bytes: usize) -> &str {
    text.get(text.ceil_char_boundary(text.len().saturating_sub(bytes))..).unwrap_or(text)
}

/// What follows the first of `prefixes` that starts `text`, ASCII case aside.
pub fn after_any<'a>(text: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    let first = text.bytes().next()?;
    prefixes.iter().filter(|prefix| prefix.bytes().next().is_some_and(|b| b.eq_ignore_ascii_case(&first))).find_map(
        |prefix| {
            let (start, rest) = text.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        },
    )
}

pub fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    after_any(text, prefixes).is_some()
}

pub fn contains_any(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|b| b.is_ascii_digit())
}

/// Whether it holds a time of day, such as `9:05` or `17.50`.
pub fn has_time(text: &str) -> bool {
    text.as_bytes().windows(4).any(|w| matches!(w, [b'0'..=b'9', b':' | b'.' | b'h', b'0'..=b'5', b'0'..=b'9']))
}

/// Whether it holds a year, or a date such as `3/14/26`.
pub fn has_date(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|number| matches!(number.as_bytes(), [b'1' | b'2', _, _, _]))
        || text
            .split([' ', ','])
            .any(|word| word.split(['/', '.', '-']).filter(|part| part.len() <= 2 && has_digit(part)).count() == 3)
}
