//! A place in a text. Parsers take one and return the place after what they read, so backtracking is free.
//!
//! Phrases are given in the folded spelling of [`Text::folded`], with `|` between alternatives.

use crate::{
    cue::Cues,
    text::{Gap, Kind, Text, Token},
};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a Text<'a>,
    pub index: usize,
}

pub type Parsed<'a, T> = Option<(T, Cursor<'a>)>;

impl<'a> Cursor<'a> {
    pub fn start(text: &'a Text<'a>) -> Self {
        Self { text, index: 0 }
    }

    pub fn token(self) -> Option<&'a Token> {
        self.text.tokens.get(self.index)
    }

    /// The folded token, or "" outside the text.
    pub fn word(self) -> &'a str {
        self.token().and_then(|token| self.text.folded.get(token.folded.0..token.folded.1)).unwrap_or_default()
    }

    pub fn next(self) -> Self {
        Self { index: self.index.wrapping_add(1), ..self }
    }

    /// Stepping back from the first token leaves the text.
    pub fn back(self) -> Self {
        Self { index: self.index.wrapping_sub(1), ..self }
    }

    pub fn is_kind(self, kind: Kind) -> bool {
        self.token().is_some_and(|token| token.kind == kind)
    }

    /// No white space comes before the token.
    pub fn is_glued(self) -> bool {
        self.index > 0 && self.token().is_some_and(|token| token.gap == Gap::None)
    }

    pub fn opens_line(self) -> bool {
        self.index == 0 || self.token().is_some_and(|token| token.gap == Gap::Break)
    }

    pub fn is_capitalised(self) -> bool {
        self.quote(self.next()).starts_with(char::is_uppercase)
    }

    pub fn starts(self, cues: Cues) -> bool {
        self.token().is_some_and(|token| token.starts & cues != 0)
    }

    pub fn ends(self, cues: Cues) -> bool {
        self.token().is_some_and(|token| token.ends & cues != 0)
    }

    /// A run of at most `width` digits.
    pub fn digits(self, width: usize) -> Parsed<'a, i32> {
        if !self.is_kind(Kind::Digits) || self.word().len() > width {
            return None;
        }
        Some((self.word().parse().ok()?, self.next()))
    }

    /// The place after `phrase`, if it stands here as whole tokens.
    pub fn eat_phrase(self, phrase: &[u8]) -> Option<Self> {
        let from = self.token()?.folded.0;
        if !self.text.folded.as_bytes().get(from..)?.starts_with(phrase) {
            return None;
        }
        let end = from + phrase.len();
        let mut last = self;
        while last.token()?.folded.1 < end {
            last = last.next();
        }
        (last.token()?.folded.1 == end).then(|| last.next())
    }

    /// The place after the longest of `phrases` that stands here.
    pub fn eat(self, phrases: &str) -> Option<Self> {
        let first = self.word().as_bytes().first()?;
        phrases
            .as_bytes()
            .split(|byte| *byte == b'|')
            .filter(|phrase| phrase.first() == Some(first))
            .filter_map(|phrase| self.eat_phrase(phrase))
            .max_by_key(|after| after.index)
    }

    pub fn is(self, phrases: &str) -> bool {
        self.eat(phrases).is_some()
    }

    pub fn skip(self, phrases: &str) -> Self {
        self.eat(phrases).unwrap_or(self)
    }

    /// Steps back over at most `limit` tokens, while the token before is one of `words`.
    pub fn rewind(mut self, words: &str, limit: usize) -> Self {
        for _ in 0..limit {
            if self.back().is(words) {
                self = self.back();
            }
        }
        self
    }

    /// The value of the row with the longest phrase that stands here.
    pub fn pick<T: Copy>(self, table: &[(&str, T)]) -> Parsed<'a, T> {
        table.iter().filter_map(|(phrases, value)| Some((*value, self.eat(phrases)?))).max_by_key(|(_, end)| end.index)
    }

    /// The source from here up to `end`, as it was written.
    pub fn quote(self, end: Self) -> &'a str {
        let range = self.token().zip(end.back().token()).map(|(first, last)| first.source.0..last.source.1);
        range.and_then(|range| self.text.source.get(range)).unwrap_or_default()
    }

    pub fn until(self, end: Self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index..end.index).map(move |index| Self { index, ..self })
    }

    /// Everything that `parse` finds from here on, without overlap, each with its first place and the one after it.
    pub fn scan<T>(mut self, mut parse: impl FnMut(Self) -> Parsed<'a, T>) -> Vec<Found<'a, T>> {
        let mut found = Vec::new();
        while self.token().is_some() {
            self = match parse(self) {
                Some((value, end)) => {
                    found.push(Found { value, start: self, end });
                    end
                }
                None => self.next(),
            };
        }
        found
    }
}

pub struct Found<'a, T> {
    pub value: T,
    pub start: Cursor<'a>,
    pub end: Cursor<'a>,
}
