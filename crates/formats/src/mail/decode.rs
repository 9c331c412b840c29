//! The bytes of a part to its text.

use std::borrow::Cow;

use mail_parser::decoders::{
    base64::base64_decode, charsets::map::charset_decoder, quoted_printable::quoted_printable_decode_char,
};

use super::scan;

/// Undoes a `Content-Transfer-Encoding`.
pub fn transfer<'a>(body: &'a [u8], encoding: &str) -> Cow<'a, [u8]> {
    if encoding.contains("quoted") {
        quoted_printable(body).into()
    } else if encoding.contains("base64") {
        base64_decode(body).or_else(|| base64_before_footer(body)).map_or(body.into(), Cow::Owned)
    } else {
        body.into()
    }
}

/// List servers append plain footers to encoded bodies.
fn base64_before_footer(body: &[u8]) -> Option<Vec<u8>> {
    let encoded = |line: &&[u8]| line.trim_ascii().iter().all(|b| b.is_ascii_alphanumeric() || b"+/=".contains(b));
    let length = scan::lines(body).take_while(encoded).map(<[u8]>::len).sum();
    base64_decode(body.get(..length)?).filter(|bytes| !bytes.is_empty())
}

/// mail-parser gives up on a whole part at one stray `=`; RFC 2045 (6.7) advises keeping the sign and going on.
fn quoted_printable(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(rest.len());
    while let Some((plain, [_, escape @ ..])) = memchr::memchr(b'=', rest).and_then(|at| rest.split_at_checked(at)) {
        bytes.extend_from_slice(plain);
        let padding = escape.iter().take_while(|b| matches!(b, b' ' | b'\t' | b'\r')).count();
        rest = if let [high, low, after @ ..] = escape
            && let Some(byte) = quoted_printable_decode_char(*high, *low)
        {
            bytes.push(byte);
            after
        } else if let Some([b'\n', after @ ..] | after @ []) = escape.get(padding..) {
            after
        } else {
            bytes.push(b'=');
            escape
        };
    }
    bytes.extend_from_slice(rest);
    bytes
}

/// Text in the named charset. Mail that names none is UTF-8, or else Windows-1252.
pub fn charset<'a>(bytes: &'a [u8], name: Option<&str>) -> Cow<'a, str> {
    let name = name.map_or("us-ascii", str::trim);
    // Under these names, valid UTF-8 is either ASCII or mislabelled, and needs no copy.
    if scan::starts_with_any(name, &["utf-8", "us-ascii", "iso-8859-1", "windows-1252"])
        && let Ok(text) = str::from_utf8(bytes)
    {
        return text.into();
    }
    charset_decoder(name.as_bytes()).map_or_else(|| String::from_utf8_lossy(bytes), |decode| decode(bytes).into())
}

/// Joins the soft line breaks of `format=flowed` (RFC 3676).
pub fn unflow(text: &str, delete_space: bool) -> String {
    let mut joined = String::with_capacity(text.len());
    let mut open_depth = None;
    for line in text.lines() {
        let unquoted = line.trim_start_matches('>');
        let depth = line.len() - unquoted.len();
        let words = unquoted.strip_prefix(' ').unwrap_or(unquoted);
        if open_depth != Some(depth) || words == "-- " {
            joined.push('\n');
            joined.extend(std::iter::repeat_n('>', depth).chain((depth > 0).then_some(' ')));
        }
        let flowing = words.strip_suffix(' ').filter(|words| *words != "--" && !words.is_empty());
        joined.push_str(flowing.filter(|_| delete_space).unwrap_or(words));
        open_depth = flowing.map(|_| depth);
    }
    joined
}

/// Appends `text` as a paragraph or more: line feeds only, no trailing spaces, runs of empty lines or control codes.
pub fn append_tidy(tidy: &mut String, text: &str) {
    tidy.reserve(text.len());
    let mut gap = "\n\n";
    for line in text.trim_start_matches('\u{feff}').lines().map(str::trim_end) {
        if line.is_empty() {
            gap = "\n\n";
            continue;
        }
        if !tidy.is_empty() {
            tidy.push_str(gap);
        }
        gap = "\n";
        // No early exit, so that the check compiles to vector instructions.
        if line.bytes().fold(false, |found, b| found | (b < b' ' && b != b'\t') | (b == 0xc2)) {
            // Reports from scripts carry terminal colours, such as `ESC[1;31m`.
            let mut pieces = line.split("\u{1b}[");
            let start = pieces.next().unwrap_or_default().chars();
            let rest = pieces.flat_map(|piece| piece.chars().skip_while(|c| c.is_ascii_digit() || *c == ';').skip(1));
            let shown = start.chain(rest).map(|c| if c == '\r' { '\n' } else { c });
            tidy.extend(shown.filter(|c| !c.is_control() || matches!(c, '\t' | '\n')));
        } else {
            tidy.push_str(line);
        }
    }
}
