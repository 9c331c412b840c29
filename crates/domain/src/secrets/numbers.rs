//! Secrets that are known by their digits: card numbers and national ID numbers.

use std::ops::{Range, RangeInclusive};

use super::{
    Found, Secret,
    plain::{Plain, mentions},
};

/// The first four digits, and the lengths that go with them.
const ISSUERS: [(RangeInclusive<u32>, RangeInclusive<usize>); 13] = [
    (4000..=4999, 16..=16), // Visa
    (5100..=5599, 16..=16), // Mastercard
    (2221..=2720, 16..=16),
    (3400..=3499, 15..=15), // American Express
    (3700..=3799, 15..=15),
    (6011..=6011, 16..=16), // Discover
    (6440..=6599, 16..=16),
    (6200..=6299, 16..=19), // UnionPay
    (3528..=3589, 16..=16), // JCB
    (3000..=3059, 14..=14), // Diners Club
    (3600..=3699, 14..=14),
    (3800..=3899, 14..=14),
    (2200..=2204, 16..=16), // Mir
];
const MAX_DIGITS: usize = 19;
const OTHER_NUMBERS: &str = "order|invoice|tracking|ticket|part|ref|reference|meeting|phone|tel|fax";

pub fn find(plain: &Plain, found: &mut Vec<Found>) {
    // Groups of digits with only a separator between them.
    let mut run: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    loop {
        let start = plain.end_of(at, |byte| !byte.is_ascii_digit());
        let end = plain.end_of(start, |byte| byte.is_ascii_digit());
        let is_separator = start - at <= 3 && plain.slice(at..start).bytes().all(|byte| b" \t\r\n-.+_".contains(&byte));
        if !is_separator || start == end {
            search(plain, &run, found);
            run.clear();
        }
        if start == end {
            return;
        }
        run.push(start..end);
        at = end;
    }
}

fn search(plain: &Plain, run: &[Range<usize>], found: &mut Vec<Found>) {
    if run.iter().map(Range::len).sum::<usize>() < 9 {
        return;
    }
    let mut follows_secret = false;
    let mut rest = run;
    while !rest.is_empty() {
        let (mut digits, mut longest) = (Vec::new(), None);
        for (count, group) in (1..).zip(rest) {
            if digits.len() + group.len() > MAX_DIGITS {
                break;
            }
            digits.extend(plain.slice(group.clone()).bytes().map(|byte| u32::from(byte - b'0')));
            let (groups, is_whole) = (rest.split_at(count).0, count == run.len());
            let span = rest.first().map_or(0, |first| first.start)..group.end;
            let number = Number { plain, groups, span, digits: &digits, is_whole, follows_secret };
            longest = number.judge().map(|secret| (count, secret)).or(longest);
        }
        follows_secret = longest.is_some();
        rest = rest.split_at(longest.as_ref().map_or(1, |(count, _)| *count)).1;
        found.extend(longest.map(|(_, secret)| secret));
    }
}

struct Number<'a> {
    plain: &'a Plain,
    groups: &'a [Range<usize>],
    span: Range<usize>,
    digits: &'a [u32],
    /// No other digits stand next to it.
    is_whole: bool,
    follows_secret: bool,
}

impl Number<'_> {
    fn judge(&self) -> Option<Found> {
        let Range { start, end } = self.span;
        let (secret, end) = match self.digits.len() {
            9 if self.is_ssn() => (Secret::NationalId, end),
            17 if self.plain.after(end, 1) == "x" && self.is_chinese_id(10) => (Secret::NationalId, end + 1),
            18 if self.is_chinese_id(self.value(17..18)) => (Secret::NationalId, end),
            14.. if self.has_card_digits() && self.is_written_as_card() => (Secret::CardNumber, end),
            _ => return None,
        };
        Some((secret, start..end))
    }

    fn value(&self, places: Range<usize>) -> u32 {
        self.digits.get(places).unwrap_or_default().iter().fold(0, |value, digit| value * 10 + digit)
    }

    fn shape(&self) -> Vec<usize> {
        self.groups.iter().map(Range::len).collect()
    }

    /// What stands between the groups, if it is the same throughout.
    fn separator(&self) -> Option<&str> {
        let mut gaps = self.groups.array_windows().map(|[left, right]| self.plain.slice(left.end..right.start));
        let first = gaps.next().unwrap_or_default();
        gaps.all(|gap| gap == first).then_some(first)
    }

    fn has_card_digits(&self) -> bool {
        let (prefix, length) = (self.value(0..4), self.digits.len());
        let doubled = |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
        ISSUERS.iter().any(|(prefixes, lengths)| prefixes.contains(&prefix) && lengths.contains(&length))
            && self.digits.iter().rev().enumerate().map(doubled).sum::<u32>() % 10 == 0
    }

    fn is_written_as_card(&self) -> bool {
        let before = self.plain.before(self.span.start, 24);
        match self.shape().as_slice() {
            [_] => !self.is_inside_code() && !before.strip_suffix('.').is_some_and(ends_in_digit),
            [4, 4, 4, 2..=4] | [4, 4, 4, 4, 1..=3] | [4, 6, 4 | 5] | [6, 10..=13] => {
                self.follows_secret || !self.continues_blocks()
            }
            // A decimal number, a range, or a time stamp.
            [_, _] => self.is_whole && self.separator() == Some(" "),
            _ => self.is_whole && self.separator().is_some() && !before.ends_with('+') && self.digits.len() >= 15,
        }
    }

    /// In a hash or a serial number, letters and further digits surround it.
    fn is_inside_code(&self) -> bool {
        let has_digit = |word: Option<&str>| word.is_some_and(|word| word.contains(|c: char| c.is_ascii_digit()));
        let is_break = |c: char| !c.is_ascii_alphanumeric();
        has_digit(self.plain.before(self.span.start, 12).rsplit(is_break).next())
            || has_digit(self.plain.after(self.span.end, 3).split(is_break).next())
    }

    /// IBANs and tracking codes are printed in blocks of four too, but start earlier.
    fn continues_blocks(&self) -> bool {
        let Some(before) = self.plain.before(self.span.start, 11).strip_suffix(' ') else { return false };
        let mut blocks = before.rsplit(|c: char| !c.is_ascii_alphanumeric()).take_while(|block| block.len() == 4);
        let Some(last) = blocks.next() else { return false };
        let opens_iban = |block: &str| block.starts_with(|c: char| c.is_ascii_alphabetic()) && ends_in_digit(block);
        match blocks.next() {
            None if last.starts_with("20") => false,
            earlier => last.contains(|c: char| c.is_ascii_digit()) || earlier.is_some_and(opens_iban),
        }
    }

    fn is_ssn(&self) -> bool {
        if matches!(self.value(0..3), 0 | 666 | 900..) || self.value(3..5) == 0 || self.value(5..9) == 0 {
            return false;
        }
        let (before, shape) = (self.plain.before(self.span.start, 48), self.shape());
        let mut words = before.split(|c: char| !c.is_ascii_alphanumeric());
        if mentions(before, "social security|ss#|ss #|社会安全|社安号") || words.any(|word| word == "ssn") {
            return matches!(shape.as_slice(), [9] | [3, 2, 4]);
        }
        let is_joined = |c: char| c.is_ascii_alphanumeric() || "-/".contains(c);
        let label = self.plain.before(self.span.start, 20).rsplit(['\n', ',', ';']).next().unwrap_or_default();
        let names_other = |word: &str| OTHER_NUMBERS.split('|').any(|name| word == name);
        shape == [3, 2, 4]
            && self.separator() == Some("-")
            && !before.ends_with(is_joined)
            && !self.plain.after(self.span.end, 1).starts_with(is_joined)
            && !label.split(|c: char| !c.is_ascii_alphabetic()).any(names_other)
            && !mentions(label, "订单|发票|单号")
    }

    /// GB 11643: a region, a date of birth, a serial number, and a check digit for which 10 is written X.
    fn is_chinese_id(&self, check: u32) -> bool {
        let weighted = self.digits.iter().take(17).fold(0, |sum, digit| (sum + digit) * 2 % 11);
        matches!(self.value(0..2), 11..=15 | 21..=23 | 31..=37 | 41..=46 | 50..=54 | 61..=65 | 71 | 81..=83)
            && matches!((self.value(6..10), self.value(10..12), self.value(12..14)), (1900..=2099, 1..=12, 1..=31))
            && (weighted + check) % 11 == 1
    }
}

fn ends_in_digit(text: &str) -> bool {
    text.ends_with(|c: char| c.is_ascii_digit())
}
