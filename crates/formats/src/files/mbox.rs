//! Splits an mbox into messages, holding one at a time.

use std::io::{self, BufRead, Read};

use jiff::Timestamp;

use crate::mail::{MAX_MESSAGE_BYTES, headers::field};

/// A longer line is read in pieces.
const MAX_LINE_BYTES: u64 = 64 * 1024;
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

pub struct Message {
    /// `None` when it is too large.
    pub bytes: Option<Vec<u8>>,
    pub received: Option<Timestamp>,
    /// Its place in the file, and the line of its postmark, both from 1.
    pub number: u64,
    pub line: u64,
}

pub struct Mbox<R> {
    reader: R,
    /// The next message's postmark, the `From ` line that starts it; empty at the end of the file.
    postmark: Vec<u8>,
    /// The next message, as far as it is read.
    buffer: Vec<u8>,
    messages: u64,
    lines: u64,
    postmark_line: u64,
}

impl<R: BufRead> Mbox<R> {
    /// `reader` starts at the first postmark, after `skipped_lines`.
    pub fn new(mut reader: R, skipped_lines: u64) -> io::Result<Self> {
        let mut postmark = Vec::new();
        reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut postmark)?;
        let lines = skipped_lines + 1;
        Ok(Self { reader, postmark, buffer: Vec::new(), messages: 0, lines, postmark_line: lines })
    }

    pub fn next_message(&mut self) -> io::Result<Option<Message>> {
        if self.postmark.is_empty() {
            return Ok(None);
        }
        self.messages += 1;
        let received = zoned_time(&std::mem::take(&mut self.postmark));
        let mut message = Message { bytes: None, received, number: self.messages, line: self.postmark_line };
        let mut too_large = false;
        // Where the line before starts, if it may be a postmark. The line after it decides.
        let mut candidate = None;
        loop {
            let start = self.buffer.len();
            let starts_line = self.buffer.last().is_none_or(|last| *last == b'\n');
            let length = self.reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.buffer)?;
            let (before, line) = self.buffer.split_at_checked(start).unwrap_or_default();
            self.lines += u64::from(starts_line);
            let split = candidate.take().and_then(|at| before.split_at_checked(at));
            if let Some((body, postmark)) = split.filter(|(body, postmark)| is_postmark(body, postmark, line)) {
                (self.postmark, self.postmark_line) = (postmark.to_vec(), self.lines - 1);
                message.bytes = finish(body, too_large);
                self.buffer.drain(..start);
                return Ok(Some(message));
            }
            if length == 0 {
                message.bytes = finish(before, too_large);
                return Ok(Some(message));
            }
            if starts_line && line.starts_with(b"From ") {
                candidate = Some(start);
            } else if starts_line && is_escaped(line) {
                self.buffer.remove(start);
            }
            if start > MAX_MESSAGE_BYTES {
                too_large = true;
                // The last bytes stay, to show an empty line before a postmark.
                self.buffer.drain(..start - 4);
                candidate = candidate.map(|_| 4);
            }
        }
    }
}

/// The message without the empty line that parts it from the next.
fn finish(body: &[u8], too_large: bool) -> Option<Vec<u8>> {
    let message = without_empty_line(body).unwrap_or(body);
    (!too_large && message.len() <= MAX_MESSAGE_BYTES).then(|| message.to_vec())
}

fn without_empty_line(body: &[u8]) -> Option<&[u8]> {
    body.strip_suffix(b"\r\n").or(body.strip_suffix(b"\n")).filter(|rest| rest.ends_with(b"\n"))
}

fn is_escaped(line: &[u8]) -> bool {
    let marks = line.iter().take_while(|b| **b == b'>').count();
    marks > 0 && line.get(marks..).is_some_and(|rest| rest.starts_with(b"From "))
}

/// Some programs do not escape a body's `From ` lines, so two of three signs must agree: the usual date, an empty line
/// before, and a header after.
fn is_postmark(body: &[u8], line: &[u8], next: &[u8]) -> bool {
    let (after_gap, before_header) = (without_empty_line(body).is_some(), field(next).is_some());
    if is_dated(line) {
        return after_gap || before_header;
    }
    let line = String::from_utf8_lossy(line);
    let mut words = line.split_whitespace().skip(1);
    let is_sender = words.next().is_none_or(|word| word == "-" || word == "MAILER-DAEMON" || word.contains('@'));
    let is_prose = words.any(|word| word.starts_with(char::is_lowercase));
    after_gap && before_header && is_sender && !is_prose
}

/// Whether it ends like `sender Mon Jan  4 07:00:00 2027`.
pub fn is_dated(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    let date: Vec<_> = line.split_whitespace().skip(2).skip_while(|word| !WEEKDAYS.contains(word)).take(9).collect();
    let is_number = |word: &str| word.parse::<u16>().is_ok();
    matches!(date.as_slice(), [_, _, day, time, rest @ ..]
        if is_number(day) && time.contains(':') && rest.len() <= 3 && rest.iter().any(|word| is_number(word)))
}

/// Google Takeout names the offset. Without one, the time could be in any zone.
fn zoned_time(postmark: &[u8]) -> Option<Timestamp> {
    let date = str::from_utf8(postmark).ok()?.trim_end().splitn(3, ' ').nth(2)?;
    Timestamp::strptime("%a %b %d %H:%M:%S %z %Y", date).ok()
}
