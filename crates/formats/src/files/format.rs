//! Tells a file's format from its first bytes.

use super::mbox;
use crate::mail::{self, scan};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Empty,
    Mbox,
    Message,
    Calendar,
    Contacts,
    Table,
    /// Mail whose lines end in a bare carriage return, which would read as one long header.
    CarriageReturns,
}

pub fn detect_with_tables(head: &[u8]) -> Option<Format> {
    let format = detect(head);
    // A statement's title may have `From:` and `To:` lines too, but they hold no address.
    let is_open = format.is_none() || format == Some(Format::Message) && !head.contains(&b'@');
    if is_open && steward_ledgers::may_be(head) { Some(Format::Table) } else { format }
}

pub fn detect(head: &[u8]) -> Option<Format> {
    let start = mail::without_preamble(head);
    let (first, _) = scan::first_line(start);
    // Windows saves some of these as UTF-16, whose letters are ASCII between zeros.
    let letters = start.iter().take(200).filter(|b| b.is_ascii_graphic()).map(u8::to_ascii_uppercase);
    let letters: Vec<_> = letters.take(15).collect();
    if start.is_empty() {
        Some(Format::Empty)
    } else if letters.starts_with(b"BEGIN:VCALENDAR") {
        Some(Format::Calendar)
    } else if letters.starts_with(b"BEGIN:VCARD") {
        Some(Format::Contacts)
    } else if first.trim_ascii_end().contains(&b'\r') {
        let fed: Vec<_> = start.iter().map(|&b| if b == b'\r' { b'\n' } else { b }).collect();
        (mail::usual_fields(&fed) > 1).then_some(Format::CarriageReturns)
    } else if first.starts_with(b"From ") && mail::headers::field(first).is_none() {
        (mbox::is_dated(first) || mail::usual_fields(start) > 0).then_some(Format::Mbox)
    } else {
        // One field alone may be the first line of someone's notes.
        (mail::usual_fields(start) > usize::from(!first.contains(&b'@'))).then_some(Format::Message)
    }
}
