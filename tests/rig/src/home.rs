//! The `steward` binary on a temporary data folder.

use std::{
    ffi::OsStr,
    fs,
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

use crate::{Running, process::await_exit};

pub struct Home {
    binary: PathBuf,
    /// Commands run here. The data folder is inside it, and is left for Steward to make.
    root: TempDir,
    variables: Vec<(String, String)>,
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn of(binary: impl Into<PathBuf>) -> Self {
        Self { binary: binary.into(), root: TempDir::new().unwrap(), variables: Vec::new() }
    }

    /// Sets an environment variable for every command.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    pub fn folder(&self) -> PathBuf {
        self.root().join("home")
    }

    /// Writes a file that commands can name by its relative path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.root().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_under(&[], arguments)
    }

    /// `wrapper` is a program with its first arguments, to which Steward's command line is added.
    pub fn command_under(&self, wrapper: &[&str], arguments: &[&str]) -> Command {
        let mut words = wrapper.iter().map(OsStr::new).chain([self.binary.as_os_str()]);
        let mut command = Command::new(words.next().unwrap());
        command.args(words).args(arguments).current_dir(self.root()).env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default()).env("HOME", self.root());
        command.env("STEWARD_HOME", self.folder()).envs([
            ("STEWARD_KEYRING", "off"),
            ("TZ", "UTC"),
            ("LANG", "C.UTF-8"),
        ]);
        command.envs(self.variables.iter().cloned());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with_input(arguments, "")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &str) -> Ran {
        Ran::of(&mut self.command(arguments), input)
    }

    /// What a command that must succeed prints with `--json`.
    #[track_caller]
    pub fn lines(&self, arguments: &[&str]) -> Vec<Value> {
        self.run(&[&["--json"], arguments].concat()).succeeded().lines()
    }

    /// The same, for a command that prints one object.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        let [only] = self.lines(arguments).try_into().unwrap();
        only
    }

    /// Starts `steward serve` on a free port, and logs in.
    pub fn serve(&self, options: &[&str]) -> Running {
        Running::start(&mut self.command(&[&["serve", "--listen", "127.0.0.1:0"], options].concat()))
    }
}

impl Ran {
    pub fn of(command: &mut Command, input: &str) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let [out, err] = [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap());
        command.stdin(stdin).stdout(out.reopen().unwrap()).stderr(err.reopen().unwrap());
        let code = await_exit(&mut command.spawn().unwrap()).code();
        Self { code, out: fs::read_to_string(out).unwrap(), err: fs::read_to_string(err).unwrap() }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self
    }

    /// It exited with 1, and said `words` on standard error.
    #[track_caller]
    pub fn failed(self, words: &str) -> Self {
        assert!(self.code == Some(1) && self.err.contains(words), "expected exit 1 with {words:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
