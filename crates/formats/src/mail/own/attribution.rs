//! The line that introduces a quote: "On Monday, Mei wrote:".

use super::{Line, ends_sentence};
use crate::mail::scan::{contains_any, has_date, has_digit, has_time, starts_with_any};

const MAX_BYTES: usize = 400;
/// Mail programs wrap it over this many lines at most.
const MAX_LINES: usize = 4;

#[rustfmt::skip]
const OPENERS: &[&str] = &[
    "on ", "at ", "le ", "am ", "el ", "il ", "em ", "op ", "den ", "på ", "w dniu ", "dnia ", "dne ", "in data ",
    "in a message dated ", "vào ", "pada ", "在", "於", "于", "Στις ",
];
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "wrote", "writes", " sent:", "écrit", "schrieb", "escribió", "escreveu", "scritto", "schreef", "geschreven",
    "verzond", "skrev", "kirjoitti", "napisał", "pisze", "napsal", "írta", "a scris", "yazdı", "đã viết", "menulis",
    "написа", "писал", "пишет", "έγραψε", "写道", "寫道", "작성", "書きました", "のメール", "のメッセージ", "quoting ",
    "zitat von ", "كتب", "מאת",
];

pub struct Attribution<'a> {
    pub earlier_lines: usize,
    /// Words of the sender's that stand before it on its line.
    pub own_words: Option<&'a str>,
}

/// The attribution that `line` ends, if it ends one. Less proof is needed when marked quotes follow.
pub fn ending_at<'a>(before: &[Line], line: &'a str, quote_follows: impl Fn() -> bool) -> Option<Attribution<'a>> {
    let bare = line.trim_end_matches(['-', ' ', '*', '\u{200e}', '\u{200f}', '\u{202c}']);
    let date_first = || line.starts_with(|c: char| c.is_ascii_digit()) && has_date(line);
    // Older Gmail writes no verb, and a wrapped "> wrote:" passes for the first line of the quote.
    let cut_short = || (opens(line) || date_first()) && line.contains('<') && !ends_sentence(line) && quote_follows();
    let closes = bare.ends_with([':', '：']) || bare.ends_with("wrote") || cut_short();
    let runs_on = || line.starts_with("On ") && line.contains("> wrote:");
    if !(closes && line.len() <= MAX_BYTES || runs_on()) {
        return None;
    }

    let earlier_lines = if opens(line) && has_date(line) { 0 } else { wrapped_lines(before, line) };
    let earlier = before.iter().skip(before.len() - earlier_lines).map(|line| line.text);
    let whole = earlier.chain([line]).collect::<Vec<_>>().join(" ").to_lowercase();
    let (verb, address, date) = (contains_any(&whole, VERBS), whole.contains('@'), has_date(&whole));
    let stamped = date && has_time(&whole);
    let bracketed = address && whole.trim_end_matches([':', '：', ' ']).ends_with('>');
    let certain = verb && (stamped || address && (has_digit(&whole) || whole.contains('<')))
        || bracketed && (stamped || date_first());
    if !(certain || (verb || stamped || bracketed) && quote_follows()) {
        return None;
    }
    let glued = line.rsplit_once(" On ").filter(|(words, rest)| {
        earlier_lines == 0 && !opens(line) && has_date(rest) && words.contains(char::is_alphabetic)
    });
    Some(Attribution { earlier_lines, own_words: glued.map(|(words, _)| words.trim_end()) })
}

fn opens(line: &str) -> bool {
    starts_with_any(line.trim_start_matches(['-', ' ']), OPENERS) && has_digit(line)
}

/// How many of the lines above hold the start of an attribution that `line` ends.
fn wrapped_lines(before: &[Line], line: &str) -> usize {
    let is_stamp = |text: &str| has_date(text) && has_time(text);
    let unfinished = |text: &&str| {
        let abbreviated = || is_stamp(text) && opens(text);
        !text.is_empty() && !text.starts_with('>') && text.len() <= MAX_BYTES && (!ends_sentence(text) || abbreviated())
    };
    let above = || before.iter().rev().take(MAX_LINES - 1).map(|line| line.text).take_while(unfinished);
    if is_stamp(line) {
        return 0;
    }
    let start = above().position(|text| opens(text) && has_date(text)).or_else(|| above().position(opens));
    let dated = |text: &str| has_date(text) && (has_time(text) || text.contains('<'));
    start.or_else(|| above().position(dated)).map_or(0, |position| position + 1)
}
