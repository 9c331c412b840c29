//! Numbers in digits, English words and Chinese numerals.

use rust_decimal::Decimal;

use crate::{
    cursor::{Cursor, Parsed},
    text::Kind,
};

/// More digits than this make a code, not a quantity.
const MAX_DIGITS: usize = 18;
/// The most tokens that a number in words may have.
const MAX_WORDS: usize = 32;

/// A number in digits: `1,250.00`, `1.250,00`, `1'250`, `12,50`, `1,00,000`, and `1 250` if `spaced`.
pub fn decimal(at: Cursor, spaced: bool) -> Parsed<Decimal> {
    if !at.is_kind(Kind::Digits) {
        return None;
    }
    let (mut digits, mut end) = (at.word().to_owned(), at.next());
    let (mut grouping, mut scale) = (None, 0);
    while digits.len() <= MAX_DIGITS {
        let (mark, group) = if end.is_kind(Kind::Digits) { (" ", end) } else { (end.word(), end.next()) };
        let joined = if mark == " " { spaced && !end.opens_line() } else { end.is_glued() && group.is_glued() };
        if !joined || !group.is_kind(Kind::Digits) || !matches!(mark, "," | "." | "'" | " ") {
            break;
        }
        let width = group.word().len();
        let continues = |marks| {
            group.next().is(marks) && group.next().next().is_glued() && group.next().next().is_kind(Kind::Digits)
        };
        let groups = (at.word().len() <= 3 || mark == ",")
            && at.word() != "0"
            && grouping.is_none_or(|known| known == mark)
            && match mark {
                "." => width == 3 && (grouping.is_some() || continues(".|,")),
                "," => width == 3 || (width == 2 && continues(",")),
                _ => width == 3,
            };
        if !(groups || mark == "." || (mark == "," && width <= 3)) {
            break;
        }
        digits.push_str(group.word());
        end = group.next();
        if groups {
            grouping = Some(mark);
        } else {
            scale = u32::try_from(width).ok()?;
            break;
        }
    }
    if digits.len() > MAX_DIGITS {
        return None;
    }
    Some((Decimal::try_new(digits.parse().ok()?, scale).ok()?, end))
}

/// A number word below a hundred, and whether it is an ordinal.
pub fn small_word(word: &str) -> Option<(i32, bool)> {
    macro_rules! words {
        ($($value:literal $cardinal:literal $ordinal:literal)*) => {
            match word {
                $($cardinal => Some(($value, false)), $ordinal => Some(($value, true)),)*
                _ => None,
            }
        };
    }
    words! {
        0 "zero" "zeroth" 1 "one" "first" 2 "two" "second" 3 "three" "third" 4 "four" "fourth" 5 "five" "fifth"
        6 "six" "sixth" 7 "seven" "seventh" 8 "eight" "eighth" 9 "nine" "ninth" 10 "ten" "tenth"
        11 "eleven" "eleventh" 12 "twelve" "twelfth" 13 "thirteen" "thirteenth" 14 "fourteen" "fourteenth"
        15 "fifteen" "fifteenth" 16 "sixteen" "sixteenth" 17 "seventeen" "seventeenth" 18 "eighteen" "eighteenth"
        19 "nineteen" "nineteenth" 20 "twenty" "twentieth" 30 "thirty" "thirtieth" 40 "forty" "fortieth"
        50 "fifty" "fiftieth" 60 "sixty" "sixtieth" 70 "seventy" "seventieth" 80 "eighty" "eightieth"
        90 "ninety" "ninetieth"
    }
}

/// "seven", "twenty-one", "thirty first": the value, and whether it is an ordinal.
pub fn below_hundred(at: Cursor) -> Parsed<(i32, bool)> {
    let (value, ordinal) = small_word(at.word())?;
    if value >= 20 && !ordinal {
        let unit = at.next().skip("-");
        if let Some((ones @ 1..=9, ordinal)) = small_word(unit.word()) {
            return Some(((value + ones, ordinal), unit.next()));
        }
    }
    Some(((value, ordinal), at.next()))
}

pub fn scale_word(word: &str) -> Option<i64> {
    Some(match word {
        "hundred" => 100,
        "thousand" => 1_000,
        "lakh" | "lakhs" => 100_000,
        "million" | "millions" => 1_000_000,
        "crore" | "crores" => 10_000_000,
        "billion" | "billions" => 1_000_000_000,
        "trillion" => 1_000_000_000_000,
        _ => return None,
    })
}

/// "two thousand and eighteen", "a hundred".
pub fn english(at: Cursor) -> Parsed<i64> {
    let cardinal = |at| below_hundred(at).filter(|((_, ordinal), _)| !ordinal).map(|((n, _), end)| (i64::from(n), end));
    let article = at.word() == "a" && scale_word(at.next().word()).is_some();
    let (mut group, mut end) = if article { (1, at.next()) } else { cardinal(at)? };
    let mut total = 0_i64;
    while let Some(scale) = scale_word(end.word()).filter(|_| end.index - at.index < MAX_WORDS) {
        (total, group) = match scale {
            100 => (total, group.checked_mul(100)?),
            _ if group == 0 => (total.checked_mul(scale)?, 0),
            _ => (total.checked_add(group.checked_mul(scale)?)?, 0),
        };
        end = end.next();
        if let Some((more, after)) = cardinal(end.skip("and")) {
            (group, end) = (group.checked_add(more)?, after);
        }
    }
    Some((total.checked_add(group)?, end))
}

pub fn chinese_digit(word: &str) -> Option<i64> {
    Some(match word {
        "零" | "〇" | "○" => 0,
        "一" | "壹" => 1,
        "二" | "两" | "贰" => 2,
        "三" | "叁" => 3,
        "四" | "肆" => 4,
        "五" | "伍" => 5,
        "六" | "陆" => 6,
        "七" | "柒" => 7,
        "八" | "捌" => 8,
        "九" | "玖" => 9,
        _ => return None,
    })
}

pub fn chinese_scale(word: &str) -> Option<i64> {
    Some(match word {
        "十" | "拾" => 10,
        "廿" => 20,
        "百" | "佰" => 100,
        "千" | "仟" => 1_000,
        "万" => 10_000,
        "亿" => 100_000_000,
        _ => return None,
    })
}

/// Digits, Chinese numerals or a mix: `15`, `两千零五`, `3万5`, `1.2亿`, `叁万贰仟`.
pub fn chinese(at: Cursor) -> Parsed<Decimal> {
    let (mut total, mut section) = (Decimal::ZERO, Decimal::ZERO);
    let (mut pending, mut last_scale, mut end) = (None, 1, at);
    while end.index - at.index < MAX_WORDS && (end.index == at.index || !end.opens_line()) {
        if let Some(scale) = chinese_scale(end.word()) {
            let factor = Decimal::from(scale);
            if end.index == at.index && scale > 20 {
                return None;
            } else if scale < 10_000 {
                section = section.checked_add(pending.unwrap_or(Decimal::ONE).checked_mul(factor)?)?;
            } else {
                let part = section.checked_add(pending.unwrap_or_default())?;
                let sum = if total < factor {
                    total.checked_add(part)?.checked_mul(factor)
                } else {
                    total.checked_add(part.checked_mul(factor)?)
                };
                (total, section) = (sum?, Decimal::ZERO);
            }
            (pending, last_scale, end) = (None, scale, end.next());
        } else if pending.is_some() {
            break;
        } else if end.index > at.index && chinese_digit(end.word()) == Some(0) {
            (last_scale, end) = (1, end.next());
        } else if let Some((value, after)) =
            decimal(end, false).or_else(|| Some((chinese_digit(end.word())?.into(), end.next())))
        {
            (pending, end) = (Some(value), after);
        } else {
            break;
        }
    }
    // A last single digit takes the next place down: 一万五 is 15,000.
    let shortened = pending.is_some_and(|digit| digit < Decimal::TEN) && last_scale >= 100;
    let ones =
        pending.unwrap_or_default().checked_mul(if shortened { (last_scale / 10).into() } else { Decimal::ONE })?;
    (end.index > at.index).then_some((total.checked_add(section)?.checked_add(ones)?, end))
}

/// A whole number as [`chinese`] reads it.
pub fn chinese_whole(at: Cursor) -> Parsed<i32> {
    let (value, end) = chinese(at).filter(|(value, _)| value.is_integer())?;
    Some((value.try_into().ok()?, end))
}

/// Whether the digits here go on from something else, as in `A12`, `1.5` or `555-12`.
pub fn is_tail(at: Cursor) -> bool {
    let before = at.back();
    let joined = matches!(before.word(), "." | "/" | "-" | ":" | "_")
        && before.is_glued()
        && before.back().is_kind(Kind::Digits);
    at.is_glued() && (before.is_kind(Kind::Word) || before.word() == "#" || joined)
}
