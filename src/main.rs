//! The `steward` command: thin doors to the core, for a terminal and for a browser.

mod commands;
mod terminal;
mod web;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::commands::{brief, connect, files, search, serve, settings, sources};

/// Steward reads your mail and calendar and tells you the five things that need you today.
///
/// Start with `steward serve --demo` for a sample business, or `steward connect mail ADDRESS` for your own.
/// The data folder is $STEWARD_HOME, or `steward` in your system's folder for app data.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Show the five things that need you today, each with its reasons
    Brief(brief::Brief),
    /// Search stored mail, events and contacts
    Search(search::Search),
    /// Store and index mbox, eml, Maildir, ics and vcf files
    Import(files::Import),
    /// Show what Steward understands of a file
    Read(files::Read),
    /// Connect a mailbox or a calendar
    Connect(connect::Connect),
    /// Read the connected apps now
    Sync,
    /// Disconnect an app and forget its password
    Disconnect(sources::Disconnect),
    /// Show or change the settings
    Settings(settings::Settings),
    /// Keep watching, and serve the web UI on this machine
    Serve(serve::Serve),
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let out = terminal::Output { json };
    let outcome = match command {
        Command::Brief(command) => command.run(out).await,
        Command::Search(command) => command.run(out).await,
        Command::Import(command) => command.run(out).await,
        Command::Read(command) => command.run(out),
        Command::Connect(command) => command.run(out).await,
        Command::Sync => sources::sync(out).await,
        Command::Disconnect(command) => command.run().await,
        Command::Settings(command) => command.run(out).await,
        Command::Serve(command) => command.run().await,
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has had enough.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::notice(format_args!("steward: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
