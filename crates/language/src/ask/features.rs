//! What the ask model sees of a sentence: hashed words, pairs, cues and shape.

use super::{is_order, is_question};
use crate::{cue, sentence::Sentence, text::Kind};

/// Calls `emit` with the index of each feature's weight.
pub fn each(sentence: &Sentence, mut emit: impl FnMut(u16)) {
    let mut feature = |kind: u32, one: u32, other: u32| {
        let mixed =
            (one.rotate_left(13) ^ other.wrapping_mul(0x85eb_ca6b)).wrapping_add(kind.wrapping_mul(0x27d4_eb2f));
        emit((mixed.wrapping_mul(0x9e37_79b1) >> 16) as u16);
    };
    let shape = u32::from(is_order(sentence))
        | u32::from(is_question(sentence)) << 1
        | u32::from(sentence.has(cue::READER)) << 2;
    let (mut previous, mut previous_class, mut before_that, mut cues) = (0, 0, 0, 0);
    for token in sentence.places().filter_map(|place| place.token()) {
        let word = if token.kind == Kind::Digits { 1 } else { token.hash };
        let class = match token.starts & (cue::VERB | cue::AUXILIARY) {
            0 => word,
            class => class,
        };
        feature(1, word, 0);
        feature(2, previous, word);
        if class != word || previous_class != previous {
            feature(3, previous_class, class);
            feature(4, previous_class ^ u32::rotate_left(before_that, 7), class);
        }
        (before_that, previous, previous_class, cues) = (previous_class, word, class, cues | token.starts);
    }
    // Repeating a feature lets it carry more weight under the same penalty.
    for copy in 0..3 {
        feature(5, shape, copy);
        feature(6, sentence.length().max(1).ilog2(), copy);
        feature(7, shape & 3, copy);
    }
    for bit in (0..32).filter(|bit| cues >> bit & 1 == 1) {
        feature(8, bit, 0);
        feature(8, bit, 1);
        feature(9, bit, shape);
        feature(10, bit, cues & (cue::REQUEST | cue::PROPOSAL));
    }
}
