//! Steward from outside: the real binary, against real servers.
#![cfg(unix)]
#![allow(clippy::unwrap_used, clippy::indexing_slicing, clippy::panic, reason = "a test fails by panicking")]

mod bad_input;
mod brief;
mod calendars;
mod files;
mod harness;
mod mailbox;
mod serve;
mod web;
