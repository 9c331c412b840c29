//! Top-tier secrets, which never leave.

mod labelled;
mod numbers;
mod plain;
mod tokens;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::plain::Plain;

const MASK: &str = "••••";
const MAX_MASKING_ROUNDS: usize = 4;

/// A secret, and the bytes that it takes up.
type Found = (Secret, Range<usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Secret {
    #[error("a payment card number")]
    CardNumber,
    #[error("a card's security code")]
    SecurityCode,
    #[error("a password")]
    Password,
    #[error("a one-time code")]
    OneTimeCode,
    #[error("a private key")]
    PrivateKey,
    #[error("an API token")]
    ApiToken,
    #[error("a national ID number")]
    NationalId,
}

/// The first secret in the text.
pub fn find(text: &str) -> Option<Secret> {
    locate(text).first().map(|(secret, _)| *secret)
}

/// The text with dots in place of each secret.
pub fn mask(text: &str) -> String {
    let mut text = text.to_owned();
    // Taking one secret out can lay bare another that it touched.
    for _ in 0..MAX_MASKING_ROUNDS {
        let found = locate(&text);
        if found.is_empty() {
            return text;
        }
        let (mut masked, mut done) = (String::new(), 0);
        for (_, range) in found {
            masked.extend(text.get(done..range.start).into_iter().flat_map(|kept| [kept, MASK]));
            done = done.max(range.end);
        }
        text = masked + text.get(done..).unwrap_or_default();
    }
    MASK.into()
}

/// Every secret, in order of its start.
pub fn locate(text: &str) -> Vec<(Secret, Range<usize>)> {
    let plain = Plain::of(text);
    let mut found = Vec::new();
    numbers::find(&plain, &mut found);
    tokens::find(&plain, &mut found);
    labelled::find(&plain, &mut found);
    found.sort_by_key(|(_, range)| range.start);
    found.into_iter().map(|(secret, range)| (secret, plain.original(range))).collect()
}
