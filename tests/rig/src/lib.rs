//! Real mail and calendar servers on loopback, for tests and benchmarks. Every user has the same password.
#![expect(clippy::unwrap_used, clippy::panic, reason = "a rig that fails should fail the test that uses it")]

mod authority;
mod calendar;
mod mail;
mod maildir;
mod process;
mod relay;

pub use self::{
    authority::Authority,
    calendar::{CalendarServer, event},
    mail::{Listed, MailServer, Submitted},
    maildir::Message,
    relay::{Fault, Relay},
};

pub const PASSWORD: &str = "pw";
