//! Types and pure decisions: no I/O and no clock.

pub mod account;
pub mod brief;
pub mod contact;
pub mod event;
pub mod mail;
pub mod meaning;
pub mod problem;
pub mod rank;
pub mod settings;
pub mod signal;
pub mod text;
pub mod thread;
pub mod time;
pub mod action;
pub mod audit;
pub mod card;
pub mod effect;
pub mod mandate;
pub mod policy;
pub mod scope;
pub mod secrets;
pub mod refusal;
pub mod trust;
