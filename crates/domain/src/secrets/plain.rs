//! Text with its disguises taken off, and the way back to the original.

use std::ops::Range;

pub struct Plain {
    pub text: String,
    /// The same bytes, with ASCII in lower case.
    pub lower: String,
    /// Pairs of offsets, here and in the original, from which both run alike.
    anchors: Vec<(usize, usize)>,
}

impl Plain {
    pub fn of(original: &str) -> Self {
        let (mut text, mut anchors, mut rest) = (String::with_capacity(original.len()), Vec::new(), original);
        loop {
            let simple = rest.bytes().position(|byte| byte == b'%' || !byte.is_ascii()).unwrap_or(rest.len());
            let (simple, other) = rest.split_at(simple);
            text.push_str(simple);
            let Some((c, width)) = percent_encoded(other).or_else(|| other.chars().next().map(|c| (c, c.len_utf8())))
            else {
                return Self { lower: text.to_ascii_lowercase(), text, anchors };
            };
            let folded = fold(c);
            text.extend(folded);
            rest = other.split_at(width).1;
            if folded.map(char::len_utf8) != Some(width) {
                anchors.push((text.len(), original.len() - rest.len()));
            }
        }
    }

    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        let map = |at: usize| {
            let passed = self.anchors.partition_point(|&(here, _)| here <= at);
            let (here, there) = passed.checked_sub(1).and_then(|last| self.anchors.get(last)).unwrap_or(&(0, 0));
            there + (at - here)
        };
        map(range.start)..map(range.end)
    }

    /// Up to `reach` bytes before `at`, in lower case.
    pub fn before(&self, at: usize, reach: usize) -> &str {
        self.lower.get(self.lower.ceil_char_boundary(at.saturating_sub(reach))..at).unwrap_or_default()
    }

    /// Up to `reach` bytes from `at` on, in lower case.
    pub fn after(&self, at: usize, reach: usize) -> &str {
        self.lower.get(at..self.lower.floor_char_boundary(at.saturating_add(reach))).unwrap_or_default()
    }

    pub fn slice(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    /// Where the run of `wanted` bytes that starts at `at` ends.
    pub fn end_of(&self, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        at + self.text.as_bytes().iter().skip(at).take_while(|&&byte| wanted(byte)).count()
    }
}

/// Whether `text` holds any of the phrases, which are separated by `|`.
pub fn mentions(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.contains(phrase))
}

pub fn ends_with_any(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| text.ends_with(phrase))
}

/// The character that starts the text as `%34` or `%EF%BC%94`, and how many bytes that takes.
fn percent_encoded(text: &str) -> Option<(char, usize)> {
    let mut bytes = [0; 4];
    for (count, triple) in (1..=4).zip(text.as_bytes().chunks(3)) {
        let &[b'%', high, low] = triple else { return None };
        let value = char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?;
        *bytes.get_mut(count - 1)? = u8::try_from(value).ok()?;
        if let Ok(decoded) = str::from_utf8(bytes.get(..count)?) {
            return Some((decoded.chars().next()?, 3 * count));
        }
    }
    None
}

fn fold(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{20e3}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        // The digits of mathematical type faces.
        '\u{1d7ce}'..='\u{1d7ff}' => char::from_digit((u32::from(c) - 0x1d7ce) % 10, 10),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '·' | '・' => Some('.'),
        '“' | '”' | '‘' | '’' | '「' | '」' | '【' | '】' => Some('"'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
