//! A certificate authority for tests.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use tempfile::TempDir;

use crate::process::run;

#[derive(Clone)]
pub struct Authority(Arc<TempDir>);

impl Default for Authority {
    fn default() -> Self {
        Self::new()
    }
}

impl Authority {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        run(openssl(folder.path()).args(["-subj", "/CN=Test authority", "-keyout", "ca.key", "-out", "ca.pem"]));
        Self(Arc::new(folder))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join("ca.pem")
    }

    pub fn pem(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    /// Writes `cert.pem` and `key.pem` for the name `localhost` alone: `127.0.0.1` serves as a wrong name.
    pub(crate) fn issue(&self, folder: &Path) {
        run(openssl(folder)
            .args(["-subj", "/CN=localhost", "-keyout", "key.pem", "-out", "cert.pem"])
            .args(["-addext", "basicConstraints=CA:FALSE", "-addext", "subjectAltName=DNS:localhost"])
            .args([Path::new("-CA"), &self.path(), Path::new("-CAkey"), &self.0.path().join("ca.key")]));
    }
}

fn openssl(folder: &Path) -> Command {
    let mut command = Command::new("openssl");
    command
        .current_dir(folder)
        .args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30".split(' '));
    command
}
