//! Results go to standard output and notices to standard error. Senders' text cannot steer the terminal.

use std::{
    fmt::Display,
    io::{self, BufRead, IsTerminal, Write},
};

use anyhow::{Context, Result};
use serde::Serialize;
use steward_domain::text::inert;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints `value` as JSON, or the text for people.
    pub fn show(self, value: &impl Serialize, for_people: impl FnOnce() -> String) -> Result<()> {
        let mut text = if self.json { serde_json::to_string(value)? } else { inert(&for_people()) };
        text.push('\n');
        Ok(io::stdout().lock().write_all(text.as_bytes())?)
    }
}

pub fn notice(text: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", inert(&text.to_string()));
}

/// Asks without echo, or takes one line from a pipe.
pub fn ask_secret(prompt: &str) -> Result<String> {
    if io::stdin().is_terminal() {
        return Ok(rpassword::prompt_password(format!("{prompt}: "))?);
    }
    let line = io::stdin().lock().lines().next().transpose()?;
    line.with_context(|| format!("{prompt}: there is no terminal to ask on, and nothing on standard input."))
}

/// The secret and its repetition. A pipe makes no typing mistakes, so it is read once.
pub fn ask_new_secret(prompt: &str) -> Result<(String, String)> {
    let secret = ask_secret(prompt)?;
    let again = if io::stdin().is_terminal() { ask_secret("Once more")? } else { secret.clone() };
    Ok((secret, again))
}
