//! The header block of a message or a part. A field is decoded only when it is asked for.

use std::borrow::Cow;

use jiff::{civil, tz::Offset};
use mail_parser::{HeaderValue, parsers::MessageStream};
use steward_domain::{mail::Person, time::Moment};

use super::{decode, scan};

const MAX_FIELDS: usize = 2_000;
/// Room for a few thousand recipients.
const MAX_FIELD_BYTES: usize = 256 * 1024;
const MAX_PEOPLE: usize = 1_000;

pub struct Headers<'a> {
    /// Names and their values, still folded.
    fields: Vec<(&'a [u8], &'a [u8])>,
}

/// The name and value of a line that starts a field.
pub fn field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = line.split_at_checked(memchr::memchr(b':', line)?)?;
    let name = name.trim_ascii_end();
    (!name.is_empty() && name.iter().all(u8::is_ascii_graphic)).then_some((name, rest.get(1..)?))
}

impl<'a> Headers<'a> {
    /// The headers, and the body that follows them.
    pub fn split(mut rest: &'a [u8]) -> (Self, &'a [u8]) {
        let mut fields = Vec::with_capacity(32);
        loop {
            let (line, after) = scan::first_line(rest);
            if matches!(line, b"" | b"\n" | b"\r\n") {
                return (Self { fields }, after);
            }
            let folded = scan::lines(after).take_while(|line| matches!(line.first(), Some(b' ' | b'\t')));
            let length = line.len() + folded.map(<[u8]>::len).sum::<usize>();
            let (whole, after) = rest.split_at_checked(length).unwrap_or((rest, &[]));
            match field(whole) {
                Some(field) if fields.len() < MAX_FIELDS => fields.push(field),
                // With no field close behind it, a stray line is a body that lacks its empty line.
                None if fields.is_empty() || !resume(after) => return (Self { fields }, rest),
                _ => {}
            }
            rest = after;
        }
    }

    /// The topmost field of this name.
    pub fn raw(&self, name: &str) -> Option<&'a [u8]> {
        self.fields.iter().find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| *value)
    }

    /// Whether the field stands above every `Received`, where a sender cannot put it.
    pub fn added_after_delivery(&self, name: &str) -> bool {
        let mut above = self.fields.iter().take_while(|(found, _)| !found.eq_ignore_ascii_case(b"received"));
        above.any(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.raw(name).is_some()
    }

    /// The value in lower case, for fields that hold keywords. Empty when there is none.
    pub fn keywords(&self, name: &str) -> String {
        String::from_utf8_lossy(self.raw(name).unwrap_or_default().trim_ascii()).to_ascii_lowercase()
    }

    pub fn text(&self, name: &str) -> String {
        let line = self.line(name);
        scan::one_line(MessageStream::new(&line).parse_unstructured().as_text().unwrap_or_default())
    }

    pub fn people(&self, name: &str) -> Vec<Person> {
        let line = self.line(name);
        let HeaderValue::Address(list) = MessageStream::new(&line).parse_address() else { return Vec::new() };
        let people = list.iter().map(|entry| Person {
            name: scan::one_line(entry.name().unwrap_or_default().trim_matches(['\'', '"'])),
            address: scan::one_line(entry.address().unwrap_or_default().trim_matches('\'')).to_lowercase(),
        });
        people.take(MAX_PEOPLE).collect()
    }

    /// Message-IDs, without their angle brackets.
    pub fn ids(&self, name: &str) -> Vec<String> {
        let line = self.line(name);
        let ids = MessageStream::new(&line).parse_id();
        ids.as_text_list().unwrap_or_default().iter().map(|id| scan::one_line(id)).filter(|id| !id.is_empty()).collect()
    }

    /// The date of a field: all of its value, or what follows the last semicolon.
    pub fn moment(&self, name: &str) -> Option<Moment> {
        let line = self.line(name);
        let written = line.rsplit(|b| *b == b';').next()?;
        let HeaderValue::DateTime(date) = MessageStream::new(written).parse_date() else {
            return str::from_utf8(written.trim_ascii()).ok()?.parse().ok();
        };
        let [month, day, hour, minute, second] =
            [date.month, date.day, date.hour, date.minute, date.second.min(59)].map(u8::cast_signed);
        let local = civil::DateTime::new(date.year.try_into().ok()?, month, day, hour, minute, second, 0).ok()?;
        let seconds = i32::from(date.tz_hour) * 3600 + i32::from(date.tz_minute) * 60;
        let offset = Offset::from_seconds(if date.tz_before_gmt { -seconds } else { seconds }).ok()?;
        Some(Moment { at: offset.to_timestamp(local).ok()?, offset }).filter(|_| date.is_valid())
    }

    /// A field with parameters, such as `Content-Type`.
    pub fn parameters(&self, name: &str) -> Parameters {
        let line = self.line(name);
        // mail-parser would keep the space between two encoded words of a file name.
        match str::from_utf8(&line) {
            Ok(text) if text.contains("=?") => {
                Parameters::parse(text.replace("?= =?", "?==?").replace("?=\t=?", "?==?").as_bytes())
            }
            _ => Parameters::parse(&line),
        }
    }

    /// The value unfolded, and ended by the line feed that mail-parser's field parsers wait for.
    fn line(&self, name: &str) -> Vec<u8> {
        let Some(raw) = self.raw(name) else { return Vec::new() };
        let raw = raw.get(..MAX_FIELD_BYTES).unwrap_or(raw);
        let names_charset = || memchr::memmem::find(raw, b"=?").is_some();
        let recoded = (str::from_utf8(raw).is_err() && !names_charset()).then(|| self.in_body_charset(raw));
        let mut line = Vec::with_capacity(raw.len() + 1);
        scan::lines(recoded.as_deref().map_or(raw, str::as_bytes))
            .for_each(|piece| line.extend(piece.trim_ascii_end()));
        line.push(b'\n');
        line
    }

    /// Older Chinese and Russian programs write headers unencoded, in the charset of the body.
    fn in_body_charset<'b>(&self, raw: &'b [u8]) -> Cow<'b, str> {
        decode::charset(raw, Parameters::parse((self.keywords("content-type") + "\n").as_bytes()).get("charset"))
    }
}

fn resume(rest: &[u8]) -> bool {
    scan::lines(rest).take(4).take_while(|line| !line.trim_ascii().is_empty()).any(|line| field(line).is_some())
}

#[derive(Clone, Default)]
pub struct Parameters {
    /// In lower case: `text/plain`, `attachment`. Empty when the field is missing.
    pub kind: String,
    values: Vec<(String, String)>,
}

impl Parameters {
    fn parse(line: &[u8]) -> Self {
        let HeaderValue::ContentType(field) = MessageStream::new(line).parse_content_type() else {
            return Self::default();
        };
        let kind = field.subtype().map_or_else(|| field.ctype().to_owned(), |sub| [field.ctype(), sub].join("/"));
        let values = field.attributes.into_iter().flatten();
        Self { kind, values: values.map(|pair| (pair.name.into_owned(), pair.value.into_owned())).collect() }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    }
}
