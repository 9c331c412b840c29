//! Child processes and their ports.

use std::{
    fs::{self, File},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU32, Ordering},
    thread::sleep,
    time::{Duration, Instant},
};

/// The bound on every wait. Generous, since tests share the machine with builds.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A server that ends when this is dropped, or when this process dies in any way.
pub struct Daemon {
    guard: Child,
    log: PathBuf,
}

impl Daemon {
    pub fn start(folder: &Path, command: &str) -> Self {
        // The shell holds the far end of a pipe, and `read` returns when our end closes.
        let script = format!("PATH=$PATH:/usr/sbin; {command} </dev/null & trap '' INT; read _; kill $!; wait");
        let log = folder.join("log");
        let output = File::options().create(true).append(true).open(&log).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(output);
        Self { guard: shell.spawn().unwrap(), log }
    }

    pub fn await_port(&self, port: u16) {
        let start = Instant::now();
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            if start.elapsed() > Duration::from_secs(30) {
                panic!("nothing listens on {port}:\n{}", fs::read_to_string(&self.log).unwrap_or_default());
            }
            sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        self.guard.wait().ok();
    }
}

/// Below the range that the system hands out, so that no connection takes it while its server is down.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next =
        || (12_000 + (std::process::id().wrapping_mul(211) + TAKEN.fetch_add(1, Ordering::Relaxed)) % 20_000) as u16;
    std::iter::repeat_with(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

/// The output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Asks until `probe` gives something, and fails if that takes too long.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        sleep((start.elapsed() / 8).clamp(Duration::from_millis(2), Duration::from_millis(200)));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}

/// Kills the child if it takes too long.
pub fn await_exit(child: &mut Child) -> ExitStatus {
    let start = Instant::now();
    wait_for("the command ends", || {
        if start.elapsed() + Duration::from_secs(1) > PATIENCE {
            child.kill().ok();
        }
        child.try_wait().unwrap()
    })
}
