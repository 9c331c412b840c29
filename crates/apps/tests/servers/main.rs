//! The connections, against real servers on loopback.
#![allow(clippy::unwrap_used, clippy::panic, clippy::indexing_slicing)]

mod acting_calendar;
mod acting_mail;
mod calendars;
mod desk;
mod imap_faults;
mod imap_sync;
mod mailbox;
mod services;
mod vault;

use std::{env, process::Command};

/// Runs the calling test again in a process that `prepare` sets up, and is true in that process alone.
fn in_own_process(wrapper: &[&str], prepare: impl FnOnce(&mut Command) -> &mut Command) -> bool {
    if env::var_os("IN_OWN_PROCESS").is_some() {
        return true;
    }
    let mut command = Command::new("env");
    command.args(wrapper).arg(env::current_exe().unwrap()).args(["--exact", std::thread::current().name().unwrap()]);
    let output =
        prepare(&mut command).env("IN_OWN_PROCESS", "1").env("PATH", env::var_os("PATH").unwrap()).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}{}", String::from_utf8_lossy(&output.stderr));
    false
}
