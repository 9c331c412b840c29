//! Puts messages straight into a Maildir, as a delivery agent does.

use std::{
    fs::{self, File},
    io::Write,
    os::unix::fs::{MetadataExt, chown},
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
    time::UNIX_EPOCH,
};

use jiff::Timestamp;

#[derive(Clone, Debug)]
pub struct Message {
    pub bytes: Vec<u8>,
    /// Maildir letters in alphabetical order: `D`raft, `F`lagged, `R`eplied, `S`een, `T`rashed.
    pub flags: String,
    pub received: Timestamp,
}

impl Message {
    /// Unread, and received now.
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), flags: String::new(), received: Timestamp::now() }
    }

    pub fn flags(self, letters: &str) -> Self {
        Self { flags: letters.into(), ..self }
    }

    pub fn received(self, received: Timestamp) -> Self {
        Self { received, ..self }
    }
}

/// Returns the last file written. All that is made belongs to the owner of `root`, as whom the server reads.
pub fn fill(root: &Path, user: &str, folder: &str, messages: impl IntoIterator<Item = Message>) -> PathBuf {
    static DELIVERED: AtomicU64 = AtomicU64::new(0);
    let owner = fs::metadata(root).unwrap();
    let hand_over = |path: &Path| chown(path, Some(owner.uid()), Some(owner.gid())).unwrap();
    let home = root.join(user.to_lowercase());
    let maildir = if folder == "INBOX" { home.clone() } else { home.join(format!(".{folder}")) };
    for path in [&home, &maildir].into_iter().flat_map(|base| ["", "tmp", "new", "cur"].map(|part| base.join(part))) {
        fs::create_dir_all(&path).unwrap();
        hand_over(&path);
    }
    let mut path = PathBuf::new();
    for Message { bytes, flags, received } in messages {
        // The server gives out UIDs in the order of the names.
        let name = format!("{}.R{:012}.rig", Timestamp::now().as_second(), DELIVERED.fetch_add(1, Ordering::Relaxed));
        let unfinished = maildir.join("tmp").join(&name);
        let mut file = File::create(&unfinished).unwrap();
        file.write_all(&bytes).unwrap();
        file.set_modified(UNIX_EPOCH + received.as_duration().unsigned_abs()).unwrap();
        hand_over(&unfinished);
        path = maildir.join(if flags.is_empty() { format!("new/{name}") } else { format!("cur/{name}:2,{flags}") });
        fs::rename(unfinished, &path).unwrap();
    }
    path
}
