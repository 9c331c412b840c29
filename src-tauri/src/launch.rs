//! What a launch asks for, and which data folder it means.

use std::{
    env,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    path::{self, PathBuf},
};

use clap::Parser;
use steward_core::{Result, default_folder, demo_folder};

/// Steward's desktop app. It keeps running when its window is closed; launch it again to bring the window back.
#[derive(Parser)]
#[command(version)]
pub struct Launch {
    /// Start on the sample business, in an empty $STEWARD_HOME or a folder of its own
    #[arg(long)]
    pub demo: bool,
    /// Start in the tray, with no window
    #[arg(long)]
    pub hidden: bool,
    /// Ask the app that is running on this data folder to quit
    #[arg(long)]
    pub quit: bool,
}

impl Launch {
    pub fn folder(&self) -> Result<PathBuf> {
        if self.demo { demo_folder() } else { default_folder() }
    }

    /// Whether a bare launch, such as the one at login, opens the same folder.
    pub fn is_usual(&self) -> bool {
        !self.demo && !is_set("STEWARD_HOME")
    }

    /// Tells apart the apps on different folders. The usual one keeps the name by which the system knows Steward.
    pub fn instance_suffix(&self) -> String {
        match self.folder().map(path::absolute) {
            Ok(Ok(folder)) if !self.is_usual() => format!(".home{:x}", fingerprint(folder)),
            _ => String::new(),
        }
    }
}

/// The same in every process.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

pub fn has_display() -> bool {
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}
