//! Top-tier secrets, which never leave.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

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

pub fn find(_text: &str) -> Option<Secret> {
    None
}

pub fn mask(text: &str) -> String {
    text.to_owned()
}
